"""`/force` in the FFG game, and the turn card's menu of powers. Force points are spent through `rolls.take`."""

from bot.engine.commands import recovery, rolls
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.reports import RollPanel
from bot.rules.common.options import ForceOptions
from bot.rules.ffg.force import powers, turn, using
from bot.rules.ffg.game import Ffg
from bot.rules.fight import acting, rolling, stage
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.secrecy import is_hidden
from bot.rules.fight.turn_order import take_if_open


def use(
    context: Context, game: Ffg, character: str | None, target: str | None, options: ForceOptions
) -> RollPanel | None:
    """Use the Force with the character and the target that were typed."""
    who = alive(controlled(context, character))
    other = None if target is None else find(context, target)
    return use_on(context, game, who, other, options)


def use_on(
    context: Context, game: Ffg, user: Combatant, other: Combatant | None, options: ForceOptions
) -> RollPanel | None:
    """Commit dice, or roll them and keep the roll. Either is an action, and takes a slot that is open."""
    if other is not None and options.power is not None:
        power = powers.POWERS.get(powers.named(options.power, game.character(user).sheet.powers))
        if power is not None and power.does in ("heal", "protect"):
            recovery.require_leave_to_aid(context, other)
    start = context.fight
    context.fight = take_if_open(stage.reveal_all(start, user, other), user)
    situation = game.situation(context.fight)
    who, target = situation.combatants[user.id], None
    if other is not None:
        target = situation.combatants[other.id]
    if using.commits(who, options):
        context.record(using.commit(who, target, options, game.rulings), with_vitals=False)
        return None
    checked = using.roll(who, target, options, situation, game.rulings)
    roll = KeptRoll(who.id, None, "everyone", context.fight.beats_since(start))
    if target is not None and target.side != who.side:
        roll = KeptRoll(who.id, None, "everyone", roll.story, opponent=target.id)
    context.fight, id_ = rolling.keep(context.fight, roll, checked)
    context.undoable = context.has_changed_anything()
    return rolls.panel(context, id_)


def on_turn(context: Context, who: Combatant) -> list[turn.Choice]:
    """List the powers for a turn card. That is public, so it lists none from a hidden sheet."""
    game = context.game
    if not isinstance(game, Ffg) or not game.character(who).sheet.force_rating or is_hidden(who, context.settings):
        return []
    people = [each for each in context.fight.living if not each.is_craft and each.id != who.id]
    allies = [game.character(ally) for ally in people if ally.side == who.side]
    foes = [game.character(foe) for foe in acting.foes(context.fight, who) if not foe.is_craft]
    return turn.choices(game.character(who), allies, foes)
