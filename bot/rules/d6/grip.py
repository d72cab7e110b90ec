"""Character Points on a failed roll to keep hold of a weapon."""

from bot.rules.common.values import replace
from bot.rules.d6.dropping import pick_up
from bot.rules.d6.events import GripCanBeSaved, GripRolled
from bot.rules.d6.points import has_point, spend_point
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome, FailedGrip
from bot.rules.fight.combatant import Outcome


def failed_in(outcome: D6Outcome, held: str | None) -> FailedGrip | None:
    """Find the grip roll that a hit made someone fail, if it did."""
    for event in outcome.events:
        if isinstance(event, GripRolled) and event.throw and event.throw.total < event.difficulty:
            return FailedGrip(held, event.throw.total, event.difficulty)
    return None


def failed_if_lower(outcome: D6Outcome, held: str | None) -> FailedGrip | None:
    """Find a grip roll that succeeded only because a Wild Die of 1 was counted, as it would be without."""
    for event in outcome.events:
        if isinstance(event, GripRolled) and event.throw:
            lower = event.throw.lowered().total
            if lower < event.difficulty <= event.throw.total:
                return FailedGrip(held, lower, event.difficulty)
    return None


def can_save(who: D6Character, failed: FailedGrip | None) -> bool:
    """Tell whether a point can be spent: it is still the round of the hit, and nothing has been picked up since."""
    if failed is None or not failed.points_left:
        return False
    return has_point(who) and who.round.actions_lost and who.in_hand is None


def save(who: D6Character, failed: FailedGrip, rulings: Rulings) -> tuple[D6Outcome, FailedGrip | None]:
    """Add a Character Point. If that is enough the weapon was never dropped, and otherwise the roll still fails."""
    spent, total = spend_point(who, "grip", failed.total, failed.difficulty, rulings)
    if total < failed.difficulty:
        return spent, replace(failed, total=total, points_left=failed.points_left - 1)
    held = next((weapon.name for weapon in who.sheet.weapons if weapon.name == failed.weapon), None)
    return replace(spent, who=pick_up(spent.who, held)), None


def keeping_any_failed(harmed: D6Outcome, held: str | None) -> D6Outcome:
    """Remember the grip roll that some harm made a character fail, if it did."""
    failed = failed_in(harmed, held)
    return harmed.then(remember, failed) if failed else harmed


def remember(who: D6Character, failed: FailedGrip | None) -> D6Outcome:
    """Keep a failed roll with the character, for harm that has no attack of its own to keep it."""
    if not can_save(who, failed):
        return Outcome(replace(who, round=replace(who.round, failed_grip=None)))
    return Outcome(replace(who, round=replace(who.round, failed_grip=failed)), (GripCanBeSaved(),))
