"""Finding the caller's last roll, and changing it."""

from bot.engine.caller import Caller
from bot.engine.commands import attacks, rolls
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.loose_rolls import LooseRoll
from bot.engine.permissions import require_attacker, require_control, require_game, require_gm
from bot.engine.reports import AttackPanel, LooseRollPanel, Report, RollPanel
from bot.rules.common.dice import Dice
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import reroll
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.dice import Source
from bot.rules.ffg.events import PoolRolled, Rerolled
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.notation import spell
from bot.rules.ffg.play import FfgRoll
from bot.rules.ffg.reroll import RerollOptions
from bot.rules.fight import attacking, rolling
from bot.store import journal
from bot.store.journal import Action

ACTIONS_SEARCHED = 20  # Of the caller's own.

_NO_ROLL = "You have no recent roll here. Make one with `/roll`, `/check` or `/attack`."


async def last_roll(engine: Engine, caller: Caller, options: RerollOptions) -> Report:
    """Change the caller's last roll: a check, an attack, or dice for no character, which need no table."""
    loose = engine.loose_rolls.last(caller)
    if await engine.settings(caller) is not None:
        report = await engine.act(caller, _at_a_table, loose, options)
    elif loose is not None:
        report = _of_loose(loose.report, options, engine.dice)
    else:
        raise Refusal(_NO_ROLL)
    if isinstance(report.panel, LooseRollPanel):
        engine.loose_rolls.remember(caller, report)
    return report


async def _at_a_table(
    context: Context, loose: LooseRoll | None, options: RerollOptions
) -> Report | AttackPanel | RollPanel:
    game = require_game(context, Ffg, "`/reroll`", "Spend a Character Point, or click Roll again.")
    action = await _last_rolling(context, after=loose.interaction if loose else 0)
    if action is None and loose is not None:
        return _of_loose(loose.report, options, context.dice)
    if action is None:
        raise Refusal(_NO_ROLL)
    if len([change for change in action.changes if change.kind == "attack"]) > 1:
        raise Refusal(f"#{action.number} is a volley, which is many rolls. Undo it, and fire again.")
    kept = {change.kind: change.id for change in action.changes}
    if "attack" in kept:
        return await _of_attack(context, game, kept["attack"], options)
    if "roll" in kept:
        roll, who = await rolls.recall(context, kept["roll"])
        require_control(context, who)
        if roll.show == "gm":
            require_gm(context, "change a blind roll")
        assert isinstance(roll, FfgRoll), "a table's rolls are all of its game"
        play = game.play(context.fight)
        context.fight = rolling.with_story(play, kept["roll"], reroll.of_check(play, roll, options))
        return rolls.panel(context, kept["roll"])
    raise Refusal(f"Your last roll, #{action.number} ({action.entry.command}), is not one that can be changed.")


async def _last_rolling(context: Context, after: int) -> Action | None:
    """Find the caller's latest action that rolled a pool, if it came after this interaction."""
    for number in await journal.standing(context.db, context.table.id, context.caller.user, after, ACTIONS_SEARCHED):
        action = await journal.fetch(context.db, context.table.id, number)
        if action and any(isinstance(event, PoolRolled) for beat in action.entry.beats for event in beat.events):
            return action
    return None


async def _of_attack(context: Context, game: Ffg, id_: int, options: RerollOptions) -> AttackPanel:
    attack = await attacks.recall(context, id_)
    assert isinstance(attack, FfgAttack), "a table's attacks are all of its game"
    require_attacker(context, attack)
    play = game.play(context.fight)
    context.fight = attacking.revise(play, reroll.of_attack(play, attack, options))
    if attack.state == "missed":
        await attacks.land_or_wait(context, id_)
    return attacks.panel(context, id_)


def _of_loose(report: Report, options: RerollOptions, dice: Dice) -> Report:
    """Change dice that are nobody's, of which nothing is kept but their card."""
    events = [event for beat in report.beats for event in beat.events]
    before = next((event for event in events if isinstance(event, PoolRolled)), None)
    changes = sum(isinstance(event, Rerolled) for event in events)
    thrown, how = reroll.change(reroll.require_changeable(before, changes), options, dice)
    panel = LooseRollPanel(spell(Source("", thrown.pool)), None, None)
    return replace(report, beats=reroll.retold(report.beats, thrown, how), panel=panel)
