"""A bacta tank, which heals everything if whoever runs it makes their roll."""

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw
from bot.rules.d6.events import TankRun
from bot.rules.d6.sheet import NEW_ROUND, D6Character, D6Outcome
from bot.rules.d6.skills import ADVANCED, BANDS
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import Outcome

MEDICINE = "medicine"
MEDICAL_DROID = "Medical droid"  # Who runs a tank when nobody is named,
ITS_MEDICINE = Code(9)  # with a 2-1B's skill.


def treat(patient: D6Character, days: int | None, healer: D6Character | None, track: Track) -> D6Outcome:
    """Roll Very Easy medicine, or without that skill Heroic first aid. Failure leaves the patient two levels worse."""
    if not track.is_hurt(patient):
        return Outcome(patient)
    skill = MEDICINE if healer is None or MEDICINE in healer.sheet.codes else "first aid"
    code = ITS_MEDICINE if healer is None else _code_of(healer, patient, skill, track)
    run = TankRun(
        healer.name if healer else MEDICAL_DROID,
        ADVANCED + skill if skill == MEDICINE else skill,
        throw(code, track).total,
        BANDS["Very Easy" if skill == MEDICINE else "Heroic"],
    )
    if run.total < run.difficulty:
        return Outcome(patient, (run,)).then(track.two_levels_worse)
    return Outcome(patient, (run,)).then(track.bacta, days)


def _code_of(healer: D6Character, patient: D6Character, skill: str, track: Track) -> Code:
    """Take the healer's code. The treatment takes hours, so nothing of this round counts."""
    if healer.id == patient.id:
        raise Refusal(f"{healer.name} cannot run their own tank. Name another `healer`, or another `target`.")
    if state := track.out_of_action(healer):
        raise Refusal(f"{healer.name} is {state} and cannot treat anyone. Name another `healer`.")
    return checks.rollable(checks.for_skill(replace(healer, round=NEW_ROUND), skill) + track.penalties(healer))
