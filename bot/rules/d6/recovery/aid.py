"""First aid: medpacs, and stabilising the dying."""

from typing import Literal

from bot.rules.common.events import Reminded, Treated
from bot.rules.common.options import AidOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, ground
from bot.rules.d6.codes import Code, parse_code
from bot.rules.d6.events import CodeRolled, Modifier
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import POINTS_ON_A_SKILL, D6Character, D6Outcome, Untreated
from bot.rules.d6.skills import BANDS, PAST_HEROIC_STEP, band_number
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import supplies
from bot.rules.fight.belongings import MEDPAC
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import Tally, Treatment

BOTCHED_BY = 10
SELF_TREATMENT = Modifier("treating oneself", Code(-1))

_Aid = Literal["medpac", "stabilize"]


def medpac(play: D6Play, options: AidOptions, patient: D6Character, healer: D6Character | None) -> KeptRoll:
    """Use a medpac. Each further one in a day is a band harder, and one missed by over 10 is the day's last."""
    band = play.rulings.medpac_band(patient)
    if band is None:
        raise Refusal(f"{patient.name} has nothing for a medpac to heal.")
    if patient.medpacs_useless:
        raise Refusal(
            f"A medpac was badly botched on {patient.name}, so none works until a day has passed "
            "with `/recover rest`. A GM can always use `/heal`."
        )
    against = _harder(band, patient.medpacs_today, play.rulings.settings.easy)
    tally = _first_aid(play, options, patient, healer, against)
    if healer is not None and not patient.is_droid:  # A droid is repaired, which takes none.
        play.apply(healer.id, supplies.use, MEDPAC)
    patient = replace(play[patient.id], medpacs_today=patient.medpacs_today + 1)
    return KeptRoll((healer or patient).id, tally=_treat(play, patient, "medpac", tally))


def _harder(band: str, steps: int, easy: int) -> tuple[str, int]:
    """Go up some difficulty bands, and give the number to reach there. Each step past Heroic adds 10."""
    names = list(BANDS)
    place, heroic = names.index(band) + steps, names.index("Heroic")
    if place <= heroic:
        return names[place], band_number(names[place], easy)
    return "Heroic", BANDS["Heroic"] + PAST_HEROIC_STEP * (place - heroic)


def stabilize(play: D6Play, options: AidOptions, patient: D6Character, healer: D6Character | None) -> KeptRoll:
    """Stop the death rolls with Moderate first aid."""
    if not play.rulings.is_dying(patient):
        raise Refusal(f"{patient.name} is not dying, so there is nothing to stabilise. Try `/recover medpac`.")
    tally = _first_aid(play, options, patient, healer, ("Moderate", BANDS["Moderate"]))
    return KeptRoll((healer or patient).id, tally=_treat(play, play[patient.id], "stabilize", tally))


def _first_aid(
    play: D6Play, options: AidOptions, patient: D6Character, healer: D6Character | None, against: tuple[str, int]
) -> Tally:
    """Roll first aid, or for a droid its repair. The roll of a healer who has no sheet is told as the patient's."""
    skill, track = "droid repair" if patient.is_droid else "first aid", play.rulings
    if healer is None:
        reasons = [] if options.dice is None else [Modifier("healer", parse_code(options.dice))]
        thrown = checks.throw_for(reasons, options.rolled, track)
        outcome = Outcome(patient, (CodeRolled(skill, tuple(reasons), thrown, (against,)),))
    else:
        extra = (SELF_TREATMENT,) if healer.id == patient.id else ()
        outcome, thrown = checks.roll(checks.plan(healer, skill, options, track, extra), track, (against,))
        play.take_action(healer.id)
        if play.encounter.round and not ground.is_within_reach(play, healer, patient):
            play.breaks(ground.OUT_OF_REACH)
        if play.encounter.round:
            outcome = replace(outcome, who=actions.take_another(outcome.who))
    play.record(outcome)
    return Tally(thrown.total, against[1], POINTS_ON_A_SKILL if healer else 0, can_lose=thrown.can_lose)


def _treat(play: D6Play, patient: D6Character, aid: _Aid, tally: Tally) -> Tally:
    """Give the patient what the total has earned, remembering how they were if the GM may yet lower it."""
    untreated = None
    if tally.hangs_on_the_wild_die:
        untreated = Untreated(patient.stamina, patient.levels, patient.stable)
    patient = replace(patient, round=replace(patient.round, untreated=untreated))
    if aid == "medpac":
        treated = _medpac_result(patient, tally, play.rulings)
    else:
        treated = Outcome(replace(patient, stable=tally.succeeds), (Treated(aid, tally.succeeds),))
    play.show(treated)
    return replace(tally, treatment=Treatment(aid, patient.id, _summed_up(treated.who)))


def _medpac_result(patient: D6Character, tally: Tally, track: Track) -> D6Outcome:
    botched = (tally.difficulty or 0) - tally.total > BOTCHED_BY
    used = Treated("medpac", tally.succeeds, patient.medpacs_today)
    outcome = Outcome(replace(patient, medpacs_useless=botched), (used,))
    if botched:
        return outcome.noting(Reminded("Botched", f"Missed by over {BOTCHED_BY}, so no medpac works for a day."))
    if tally.succeeds:
        return outcome.then(track.medpac)
    return outcome


def _summed_up(patient: D6Character) -> str:
    return f"{patient.stamina.points} {patient.levels.level} {patient.stable} {patient.medpacs_today} {patient.dead}"


def can_change(play: D6Play, treatment: Treatment, tally: Tally) -> bool:
    """Tell whether first aid is still open to a new total: nothing else has harmed or healed the patient since."""
    patient = play.combatants.get(treatment.patient)
    if patient is None or _summed_up(patient) != treatment.left_as:
        return False
    return not tally.succeeds or patient.round.untreated is not None


def change(play: D6Play, treatment: Treatment, tally: Tally) -> Tally:
    """Treat the patient afresh, now that the total has changed. It is still the same medpac."""
    patient = play[treatment.patient]
    if before := patient.round.untreated:
        patient = replace(patient, stamina=before.stamina, levels=before.levels, stable=before.stable)
    return _treat(play, patient, treatment.aid, tally)
