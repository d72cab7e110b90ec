"""Reloading and repairing FFG weapons."""

from bot.engine.commands import rolls
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.permissions import require_control, require_game
from bot.engine.reports import RollPanel
from bot.rules.common.options import CheckOptions
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.recovery import repair
from bot.rules.fight import rolling
from bot.rules.fight.combatant import alive
from bot.rules.fight.turn_order import take_if_open


def reload(context: Context, character: str | None, weapon: str | None) -> None:
    """Give a character's weapon a fresh supply."""
    game = require_game(context, Ffg, "`/gear reload`")
    play = game.play(context.fight)
    repair.reload(play, game.character(alive(controlled(context, character, or_craft=True))), weapon)
    context.fight = play.fight


def mend(
    context: Context, character: str | None, target: str | None, weapon: str | None, options: CheckOptions
) -> RollPanel:
    """Roll a character's Mechanics on a weapon: their own, or that of anyone whose sheet the caller may see."""
    game = require_game(context, Ffg, "`/gear repair`")
    mechanic = owner = game.character(alive(controlled(context, character)))
    if target is not None:
        owner = game.character(find(context, target))
    if not context.viewer.sees_sheet(owner):
        require_control(context, owner)
    play = game.play(take_if_open(context.fight, mechanic))
    id_ = rolling.keep(play, repair.repair(play, play[mechanic.id], play[owner.id], weapon, options))
    context.fight = play.fight
    return rolls.panel(context, id_)
