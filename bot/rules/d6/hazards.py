"""Falls, and the hazards that act as each round ends. Strength alone resists them all."""

import re

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, number, quoted
from bot.rules.common.values import replace
from bot.rules.d6 import checks, conditions
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw_plain, total_or_code
from bot.rules.d6.events import (
    ActionsLost,
    FallBroken,
    StaminaLost,
    SuffocationRolled,
)
from bot.rules.d6.play import D6Feature
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import DEATH_ROLL, Track
from bot.rules.fight import hazards
from bot.rules.fight.combatant import Outcome, only_for
from bot.rules.fight.exposure import Exposure, Lasting
from bot.rules.fight.hazards import Examples, Fell, HazardActed, HazardOptions

FALLS = {3: Code(2), 7: Code(3), 13: Code(4), 19: Code(5), 31: Code(7), 51: Code(9)}  # From so many metres.
ACROBATICS = "acrobatics"
ACROBATICS_DIFFICULTY = 10
ACROBATICS_STEP = 5
VACUUM = "4D"
EXAMPLES: dict[Lasting, Examples] = {
    "fire": {"torch": "1D", "bonfire": "3D", "inferno": "5D"},
    "acid": {"industrial acid": "2D+1"},
    "suffocation": {"no damage": "0"},
    "vacuum": {"open space": VACUUM},
    "heat": {"extreme": "1D"},
    "cold": {"extreme": "1D"},
}
_USUAL = {"suffocation": "0", "vacuum": VACUUM}
_METRES = re.compile(r"([0-9]+)(?:\.[0-9]+)? ?(?:m|met(?:re|er)s?)?")


def amounts(kind: Lasting | None) -> list[str]:
    """List examples of a hazard that lasts or, for a fall, the least height of each step of the table."""
    return hazards.suggestions(EXAMPLES[kind]) if kind else [f"{metres} m ({code})" for metres, code in FALLS.items()]


def fall(who: D6Character, options: HazardOptions, track: Track) -> D6Outcome:
    """Fall some metres. Acrobatics is rolled for anyone who has the skill and can react."""
    metres = _metres(options.amount)
    outcome, cushioned = Outcome(who), 0
    if options.rolled is not None or (ACROBATICS in who.sheet.codes and checks.can_react_with(who, ACROBATICS, track)):
        outcome, thrown = checks.roll(checks.plan(who, ACROBATICS, CheckOptions(rolled=options.rolled), track), track)
        cushioned = taken_off_by(thrown.total)
        outcome = outcome.noting(FallBroken(cushioned))
    code = FALLS[max(least for least in FALLS if least <= metres)]
    rolls, margin = checks.damage_against(code, checks.strength(outcome.who), track, cushioned)
    outcome = outcome.noting(*rolls).then(lambda fallen: body_of(fallen, track).wound(margin))
    lost = sum(event.points for event in outcome.events if isinstance(event, StaminaLost))
    return replace(outcome, events=(Fell(f"{metres} m", damage_points=lost), *outcome.events))


def _metres(typed: str | None) -> int:
    hint = "A fall's `amount` is in metres, as in `amount:10`."
    if typed is None:
        raise Refusal(f"Say how far. {hint}")
    found = _METRES.fullmatch(fold(typed).partition("(")[0].strip())
    if found is None:
        raise Refusal(f"{quoted(typed)} is not a height. {hint}")
    metres = number(found[1], "A fall's metres", high=limits.NUMBER)
    if metres < min(FALLS):
        raise Refusal(f"A fall of less than {min(FALLS)} metres does no damage.")
    return metres


def taken_off_by(acrobatics: int) -> int:
    """Return what an acrobatics total takes off a fall's damage: 1 at the difficulty, and 1 for each full 5 above."""
    if acrobatics < ACROBATICS_DIFFICULTY:
        return 0
    return 1 + (acrobatics - ACROBATICS_DIFFICULTY) // ACROBATICS_STEP


def expose(who: D6Character, kind: Lasting, options: HazardOptions) -> D6Outcome:
    """Begin a hazard, whose `amount` is a code or a total. A breath lasts a round for each die of stamina."""
    typed = options.amount or _USUAL.get(kind)
    if typed is None:
        examples = " or ".join(hazards.suggestions(EXAMPLES[kind]))
        raise Refusal(f"Give the `amount` of damage that {kind} deals each round, such as {examples}.")
    damage = total_or_code(hazards.amount_in(typed, EXAMPLES[kind]), "amount")
    if isinstance(damage, Code):
        exposure = Exposure(kind, damage.pips, damage.dice)
    else:
        exposure = Exposure(kind, damage)
    if not exposure.strength and not exposure.is_airless:
        raise Refusal(f"That {kind} would do nothing. Give a code, as in `amount:2D`.")
    full_breath = checks.own_code(who, "stamina").code.dice
    return hazards.expose(who, exposure, "damage", full_breath=full_breath, breath=options.breath)


def _end_round(who: D6Character, track: Track) -> D6Outcome:
    """Suffer each hazard."""
    outcome = Outcome(who)
    for exposure in hazards.exposures(who):
        if not outcome.who.dead and not (exposure.is_airless and who.is_droid):
            outcome = outcome.noting(HazardActed(exposure.kind)).then(_suffer, exposure, track)
    return outcome


def _suffer(who: D6Character, exposure: Exposure, track: Track) -> D6Outcome:
    """Take a hazard's damage, which suffocation holds back while breath lasts. With none left, roll for death."""
    outcome = Outcome(who)
    if exposure.strength and not (exposure.kind == "suffocation" and exposure.breath):
        outcome = outcome.then(_take_damage, exposure, track)
    if not exposure.is_airless or outcome.who.dead:
        return outcome
    outcome = outcome.then(hazards.use_air, exposure)
    if exposure.breath:
        return outcome
    return outcome.then(_roll_to_live, exposure.rounds_without_air + 1, track)


def _take_damage(who: D6Character, exposure: Exposure, track: Track) -> D6Outcome:
    damage = Code(exposure.dice, exposure.amount) if exposure.dice else exposure.amount
    rolls, margin = checks.damage_against(damage, checks.strength(who), track)
    hurt = track.hurt(who, margin).then(conditions.end, "aim")
    # The round is over, so it has no actions left to lose.
    return Outcome(hurt.who, (*rolls, *(event for event in hurt.events if not isinstance(event, ActionsLost))))


def _roll_to_live(who: D6Character, rounds: int, track: Track) -> D6Outcome:
    """Roll 2D, and die if it is below the rounds without air, unless the table leaves death to the GM."""
    if track.settings.death != "roll":
        return Outcome(who, (SuffocationRolled(None, rounds),))
    total = throw_plain(DEATH_ROLL, track.dice).total
    return Outcome(replace(who, dead=total < rounds), (SuffocationRolled(total, rounds),))


HAZARDS = D6Feature(at={"round ends": only_for("character", _end_round)})
