"""Setting, rolling for and spending the Destiny pool."""

from bot.engine.context import Context
from bot.engine.loading import DESTINY
from bot.engine.permissions import require_game, require_gm, require_seat
from bot.engine.reports import DestinyPanel, Report
from bot.rules.common.events import Side
from bot.rules.ffg.dice import roll_for_destiny
from bot.rules.ffg.game import Ffg
from bot.rules.fight.destiny import Colour


def show(context: Context, light: int | None, dark: int | None) -> DestinyPanel:
    """Show the pool, after a GM has set it."""
    _require_destiny(context)
    if (light, dark) != (None, None):
        require_gm(context, "set the Destiny pool")
        context.fight = context.fight.with_destiny(*context.fight.destiny.set_to(light, dark))
    return _panel(context)


def roll(context: Context) -> DestinyPanel:
    """Add the caller's Force die to the pool."""
    _require_destiny(context)
    require_seat(context)
    colour, points = roll_for_destiny(context.dice)
    context.fight = context.fight.with_destiny(*context.fight.destiny.add_roll(colour, points, context.caller.user))
    return _panel(context)


def spend(context: Context, colour: Colour, stamp: int, *, hindering: Side | None = None) -> DestinyPanel | Report:
    """Turn a point over, for the story or to hinder the other side's next check. Players spend light, and GMs dark.

    A stale click only refreshes the card.
    """
    if colour == "dark":
        require_gm(context, "spend dark side points")
    require_seat(context)
    panel, user = _panel(context), context.caller.user
    pool = panel.destiny
    if stamp != panel.stamp or not pool.points(colour) or hindering in pool.hindered:
        return Report(context.viewer, (), panel, undo=panel.stamp)
    if hindering is None:
        context.fight = context.fight.with_destiny(*pool.spend(colour, user))
    else:
        context.fight = context.fight.with_destiny(*pool.hinder(hindering, user))
    return _panel(context)


def _require_destiny(context: Context) -> None:
    require_game(context, Ffg, "`/destiny`", "Use Character Points and Force Points.")


def _panel(context: Context) -> DestinyPanel:
    return DestinyPanel(context.fight.destiny, context.stamp(DESTINY))
