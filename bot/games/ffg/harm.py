"""Strain by a stated amount."""

from bot.engine.context import Context
from bot.engine.finding import all_controlled
from bot.engine.permissions import guard_typed, require_game
from bot.rules.common import limits
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.harm import inflict_strain
from bot.rules.fight.combatant import alive, people_first


def strain(context: Context, names: str | None, amount: int) -> None:
    """Deal strain that nothing soaks."""
    game = require_game(context, Ffg, "`/strain`", "Use `/stun` or `/wound`.")
    limits.bounded(amount, "`amount`", 1)
    for who in people_first(all_controlled(context, names, or_craft=True)):
        guard_typed(context, who, amount)
        context.record(inflict_strain(game.character(alive(who)), amount, game.rulings, "Not soaked"))
