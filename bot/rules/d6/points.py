"""Force Points and Character Points. A character may spend one kind or the other in a round, never both."""

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.dice import exploding
from bot.rules.d6.events import ForcePointSpent, PointSpent, Purpose
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, POINTS_ON_A_SKILL, D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome

POINT = "Character Point"


def spend_force_point(who: D6Character) -> D6Outcome:
    """Double a character's own codes for the round, unless a Force Point is doing so already."""
    if who.round.force_point:
        return Outcome(who)
    if not who.sheet.force_points:
        raise Refusal(f"{who.name} has no Force Points. Add one with `/character set stats:force points 1`.")
    if who.round.character_points:
        raise Refusal(f"{who.name} spent a Character Point this round, so a Force Point must wait for the next.")
    sheet = replace(who.sheet, force_points=who.sheet.force_points - 1)
    doubled = replace(who, sheet=sheet, round=replace(who.round, force_point=True))
    return Outcome(doubled, (ForcePointSpent(sheet.force_points),))


def has_force_point(who: D6Character) -> bool:
    """Tell whether a character can spend a Force Point: one a round, and never beside a Character Point."""
    return who.sheet.force_points > 0 and not (who.round.force_point or who.round.character_points)


def most_points(skill: str | None, who: D6Character) -> int:
    """Say how many Character Points a roll can take: more for a specialisation, a dodge or a parry."""
    if skill in ("dodge", "melee parry", "brawling parry"):
        return POINTS_ON_A_DEFENSE
    if skill is not None and ":" in skill and skill in who.sheet.codes:
        return POINTS_ON_A_DEFENSE
    return POINTS_ON_A_SKILL


def has_point(who: D6Character) -> bool:
    """Tell whether a character can spend a Character Point: never in the round of a Force Point."""
    return who.sheet.character_points > 0 and not who.round.force_points and not who.dead


def spend_point(
    who: D6Character, purpose: Purpose, total: int, difficulty: int | None, rulings: Rulings
) -> tuple[D6Outcome, int]:
    """Add a die to a total. It explodes on a 6, and a 1 is harmless. Also give the new total."""
    faces = exploding(rulings.dice)
    total += sum(faces)
    sheet = replace(who.sheet, character_points=who.sheet.character_points - 1)
    spent = replace(who, sheet=sheet, round=replace(who.round, character_points=True))
    return Outcome(spent, (PointSpent(purpose, faces, total, difficulty, sheet.character_points),)), total
