"""`/force`. The two games share only its options, so each has a module of its own."""

from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.permissions import require_game
from bot.engine.reports import RollPanel
from bot.games.d6 import force as force_d6
from bot.games.ffg import force as force_ffg
from bot.rules.common.options import ForceOptions
from bot.rules.d6.game import D6
from bot.rules.ffg.game import Ffg


async def use(context: Context, character: str | None, target: str | None, options: ForceOptions) -> RollPanel | None:
    """Use the Force as the table's game does."""
    if isinstance(context.game, Ffg):
        return force_ffg.use(context, context.game, character, target, options)
    game = require_game(context, D6, "`/force`")
    context.bring_on(controlled(context, character), *([] if target is None else [find(context, target)]))
    return force_d6.use(context, game, character, target, options)
