"""Awards in D6."""

from bot.rules.common.options import AwardOptions
from bot.rules.common.values import replace
from bot.rules.d6.force import dark_side
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.session import Awarded, Reward


def award(who: D6Character, options: AwardOptions) -> D6Outcome:
    """Give a character credits or Character Points. Points mark an adventure's end, and so of its limits."""
    sheet = who.sheet
    totals: dict[Reward, int] = {}
    if options.points:
        totals["points"] = sheet.character_points + options.points
        sheet = replace(sheet, character_points=totals["points"])
        if options.points > 0:
            who, sheet = dark_side.forget_calls(who), replace(sheet, improved=())
    if options.credits:
        totals["credits"] = (sheet.credits or 0) + options.credits
        sheet = replace(sheet, credits=totals["credits"])
    return Outcome(replace(who, sheet=sheet), (Awarded(totals),))
