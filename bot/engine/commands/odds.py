"""`/odds`: read the table under the lock, then do the sums outside it."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.finding import controlled, find
from bot.rules import any_dice
from bot.rules.common.odds import Odds, idle_dice
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.attacking import require_possible
from bot.rules.fight.combatant import alive
from bot.rules.games import game_for


class Forecast(Struct, frozen=True):
    """Odds, and the names of those they are about."""

    odds: Odds
    character: str = ""
    target: str = ""


class _Question(Struct, frozen=True):
    work_out: Callable[[], Odds]
    character: str = ""
    target: str = ""


async def forecast(
    engine: Engine, caller: Caller, options: AttackOptions, character: str | None, target: str | None
) -> Forecast:
    """Work out an attack on a target, or else some dice. Dice that are nobody's need no table.

    The most dice take a few milliseconds, so they never wait in the queue. An attack can take a hundred times that.
    """
    if target is not None and options.skill is not None:
        raise Refusal("An attack's skill is its weapon's, so give `skill` or `target`, and not both.")
    if target is not None:
        with engine.work_queue.join(caller) as worker:
            question = await engine.look(caller, _attack, options, character, target)
            return Forecast(await worker.run(question.work_out), question.character, question.target)
    options = _dice_alone(options)
    if character is not None or options.skill is not None:
        question = await engine.look(caller, _roll_for, options, character)
        return Forecast(question.work_out(), question.character)
    settings = await engine.settings(caller)
    parsed = any_dice.parse_any(options.dice or "", settings, options.upgrade, options.upgrade_difficulty)
    return Forecast(any_dice.odds_of_any(parsed, settings, options.difficulty))


def _dice_alone(options: AttackOptions) -> AttackOptions:
    """Refuse what only an attack has. A label is let through, so that a roll can be pasted as it is."""
    for option in ("weapon", "range", "called", "arc"):
        if getattr(options, option) is not None:
            raise Refusal(f"`{option}` is for the odds of an attack, so name a `target` too.")
    if options.skill is not None:
        return options
    if options.use is not None:
        raise Refusal("`use` is for the odds of a check or an attack, so name a `skill` or a `target` too.")
    if options.dice is None:
        raise Refusal("Give `dice`, as in `dice:yygpp` or `dice:4D+2`, or a `target` to attack.")
    return replace(options, dice=any_dice.split_label(options.dice)[0])


async def _roll_for(context: Context, options: AttackOptions, name: str | None) -> _Question:
    who = alive(controlled(context, name))
    if options.skill is None:
        any_dice.refuse_plain(options.dice or "", context.settings)
    return _Question(partial(context.game.roll_odds, context.game.play(context.fight), who, options), who.name)


async def _attack(context: Context, options: AttackOptions, character: str | None, target: str) -> _Question:
    attacker, victim = controlled(context, character, or_craft=True), find(context, target, or_craft=True)
    require_possible(context.fight, options, attacker, victim)
    game = game_for(context.settings, idle_dice())  # The table's own dice stay in this process.
    play, hidden = game.play(replace(context.fight, game=game)), not context.viewer.sees_sheet(victim)
    work_out = partial(game.attack_odds, play, options, attacker, victim, hidden=hidden)
    return _Question(work_out, attacker.name, victim.name)
