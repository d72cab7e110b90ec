"""What autocomplete offers for `use`: FFG's talents, or the abilities of a D6 species."""

from bot.engine.context import Context
from bot.engine.finding import controlled
from bot.games.ffg import talents
from bot.games.ffg.talents import Rolling
from bot.rules.d6 import bonuses
from bot.rules.d6.game import D6


async def usable(context: Context, name: str | None, roll: Rolling, skill: str | None, weapon: str | None) -> list[str]:
    """List what `use` could name, as the table's game has it."""
    if isinstance(context.game, D6):
        return bonuses.to_choose(context.game.character(controlled(context, name))) if roll == "check" else []
    return await talents.usable(context, name, roll, skill, weapon)
