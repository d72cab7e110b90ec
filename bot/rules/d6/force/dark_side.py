"""Dark Side Points: the dice that they lend, and the risk of turning."""

from bot.rules.common.dice import Dice
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import SIDES
from bot.rules.d6.events import DarkSideGained, Modifier
from bot.rules.d6.sheet import MOST_DARK_SIDE_POINTS, D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome


def has_turned(who: D6Character) -> bool:
    """Tell whether the dark side has nothing more to offer. A villain's printed codes are whole, so an NPC has."""
    return who.sheet.dark_side == "turned" or who.is_npc


def bonus(who: D6Character) -> list[Modifier]:
    """Add a die to a Force skill for each point, unless its holder refuses them."""
    if who.sheet.dark_side_points and who.sheet.dark_side == "accepted" and not has_turned(who):
        return [Modifier("dark side", Code(who.sheet.dark_side_points))]
    return []


def is_refusing(who: D6Character) -> bool:
    """Tell whether a character is turning the dice down, which makes their powers a level harder."""
    return who.sheet.dark_side_points > 0 and who.sheet.dark_side == "refused" and not has_turned(who)


def gain_point(who: D6Character, dice: Dice) -> D6Outcome:
    """Gain a point, and turn if a plain die is below the new total. No die is below 1, so the first needs none."""
    points = min(who.sheet.dark_side_points + 1, MOST_DARK_SIDE_POINTS)
    sheet = replace(who.sheet, dark_side_points=points)
    if has_turned(who) or points == 1:
        return Outcome(replace(who, sheet=sheet), (DarkSideGained(points),))
    die = dice(SIDES)
    if die < points:
        sheet = replace(sheet, dark_side="turned")
    return Outcome(replace(who, sheet=sheet), (DarkSideGained(points, die, turned=die < points),))


def forget_calls(who: D6Character) -> D6Character:
    """Begin a new adventure, in which earlier calls on the dark side make the next no harder."""
    return replace(who, force=replace(who.force, dark_calls=0))
