"""Days of rest, bacta, and the start of a new adventure."""

from bot.rules.common.events import CouldNotRest, Reminded
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.conditions import leave_the_scene
from bot.rules.d6.events import PowerActed
from bot.rules.d6.force import dark_side, upkeep
from bot.rules.d6.force.powers import ACCELERATE_HEALING
from bot.rules.d6.recovery.bacta import treat
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome, ThisRound
from bot.rules.d6.tracks.stamina import roll_stamina
from bot.rules.d6.tracks.track import Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome

ROUNDS_A_DAY = 24 * 60 * 12
ACCELERATED_ROLLS = 2
ACCELERATED_BONUS = Code(pips=2)


def next_day(who: D6Character) -> D6Character:
    """Forget the last round, and the day's medpacs."""
    return replace(who, round=ThisRound(), medpacs_today=0, medpacs_useless=False)


def new_adventure(who: D6Character, rolled: str | None, rulings: Rulings) -> D6Outcome:
    """Start afresh, with newly rolled Stamina Points."""
    fresh = dark_side.forget_calls(next_day(who))
    return leave_the_scene(fresh).then(upkeep.end_day).then(conditions.get_up).then(roll_stamina, rolled, rulings)


def rest(
    who: D6Character, days: int | None, track: Track, *, bacta: bool, healer: D6Character | None = None
) -> D6Outcome:
    """Pass days. Rest does the dying no good until they are stabilised; a tank takes them as they are."""
    fresh = next_day(who)
    if not bacta and track.is_dying(who):
        return Outcome(fresh, (CouldNotRest(track.state(who)),))
    outcome = leave_the_scene(fresh).then(conditions.get_up).then(track.end_encounter).then(track.wake, ROUNDS_A_DAY)
    outcome = outcome.then(upkeep.end_day)
    if who.is_droid and track.is_hurt(who):
        return outcome.noting(Reminded("Droid", "Only repairs help: `/recover medpac` rolls droid repair."))
    if bacta:
        return outcome.then(treat, days, healer, track)
    days = days or 1
    if who.force.healing == "accelerated":
        outcome = outcome.then(_accelerated_day, track)
        days -= 1
    if not days:
        return outcome
    return outcome.then(track.rest, days)


def _accelerated_day(who: D6Character, track: Track) -> D6Outcome:
    """Make two rolls of natural healing, twelve hours apart."""
    outcome = Outcome(who, (PowerActed(ACCELERATE_HEALING),))
    for _ in range(ACCELERATED_ROLLS):
        if track.is_hurt(outcome.who) and not outcome.who.dead:
            outcome = outcome.then(track.heal_naturally, ACCELERATED_BONUS)
    return outcome
