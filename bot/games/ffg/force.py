"""`/force` in the FFG game. Force points are spent through `rolls.take`."""

from bot.engine.commands import recovery, rolls
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.reports import RollPanel
from bot.rules.common.options import ForceOptions
from bot.rules.ffg.force import powers, using
from bot.rules.ffg.game import Ffg
from bot.rules.fight import stage
from bot.rules.fight.combatant import alive
from bot.rules.fight.turn_order import take_if_open


def use(
    context: Context, game: Ffg, character: str | None, target: str | None, options: ForceOptions
) -> RollPanel | None:
    """Commit dice, or roll them and keep the roll. Either is an action, and takes a slot that is open."""
    who = game.character(alive(controlled(context, character)))
    other = None if target is None else game.character(find(context, target))
    if other is not None and options.power is not None:
        power = powers.POWERS.get(powers.named(options.power, who.sheet.powers))
        if power is not None and power.does in ("heal", "protect"):
            recovery.require_leave_to_aid(context, other)
    fight = context.fight if using.commits(who, options) else stage.reveal_all(context.fight, who, other)
    play = game.play(take_if_open(fight, who))
    play.story = play.fight.beats_since(context.fight)
    id_ = using.use(play, play[who.id], other and play[other.id], options)
    context.fight = play.fight
    return None if id_ is None else rolls.recorded(context, id_)
