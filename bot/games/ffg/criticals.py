"""Rolling a Critical Injury, for a character or for nobody."""

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.finding import all_controlled
from bot.engine.permissions import guard_typed, require_game
from bot.engine.reports import CriticalPanel, Report
from bot.rules.common.refusal import Refusal
from bot.rules.ffg import harm
from bot.rules.ffg.game import Ffg
from bot.rules.fight.beats import Beat
from bot.rules.fight.combatant import alive
from bot.rules.fight.secrecy import Viewer


def critical(context: Context, name: str | None, modifier: int, rolled: int | None, *, by_hand: bool) -> None:
    """Roll and record a Critical Injury."""
    game = _require_criticals(context)
    victims = all_controlled(context, name, or_craft=True)
    if rolled is not None and len(victims) > 1:
        raise Refusal("`rolled` is one roll, so name only one `target`.")
    called = harm.called_for(modifier, rolled, by_hand=by_hand)
    for who in victims:
        guard_typed(context, who, rolled, modifier or None)  # Beside the total, they would give Durable away.
        context.record(harm.suffer_called_critical(game.character(alive(who)), called, game.rulings))


async def loose_critical(engine: Engine, caller: Caller, modifier: int, rolled: int | None) -> Report:
    """Roll a Critical Injury for nobody. At a table, anyone can then take it."""
    by_hand = rolled is not None
    _, event = harm.roll_critical(harm.called_for(modifier, rolled, by_hand=by_hand), engine.dice)
    beats = (Beat(None, (event,)),)
    async with engine.visit(caller, writes=False) as (db, table):
        if table is None:
            return Report(Viewer(), beats)
        context = engine.context(db, table, caller)
        _require_criticals(context)
        return Report(context.viewer, beats, CriticalPanel(event.roll, modifier, by_hand=by_hand))


def _require_criticals(context: Context) -> Ffg:
    return require_game(context, Ffg, "`/crit`", "Use `/hit`, or `/roll dice:d100`.")
