"""`/roll`: any dice, for a character or for nobody."""

from bot.engine.caller import Caller
from bot.engine.commands.rolls import check
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.finding import controlled, own
from bot.engine.permissions import require_seat
from bot.engine.reports import LooseRollPanel, Report, RollPanel
from bot.rules import any_dice
from bot.rules.common.dice import Dice
from bot.rules.common.events import Event
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.fight import rolling
from bot.rules.fight.beats import Beat
from bot.rules.fight.secrecy import Viewer


async def roll(engine: Engine, caller: Caller, options: CheckOptions, character: str | None, show: Show) -> Report:
    """Roll any dice. Only a character's roll and a blind one need a table."""
    dice, quoted_label = any_dice.split_label(options.dice or "")
    if quoted_label and options.label:
        raise Refusal("There are two labels. Give either the `label` option or one in quotes after the dice.")
    options = replace(options, dice=dice, label=options.label or quoted_label or None)
    if any_dice.is_words(dice) and await engine.settings(caller) is not None:
        return await engine.act(caller, _roll_skill, character, options, show)
    if character is not None:
        return await engine.act(caller, _roll_for, character, options, show)
    if show == "gm":
        return await engine.act(caller, _roll_blind, options)
    parsed, events = _loose(options, await engine.settings(caller), engine.dice)
    panel = LooseRollPanel(any_dice.spelled(parsed), options.upgrade, options.upgrade_difficulty)
    report = Report(Viewer(), (Beat(None, events),), panel, show)
    engine.loose_rolls.remember(caller, report)
    return report


def _loose(options: CheckOptions, settings: Settings | None, dice: Dice) -> tuple[any_dice.AnyDice, tuple[Event, ...]]:
    parsed = any_dice.parse_any(options.dice or "", settings, options.upgrade, options.upgrade_difficulty)
    return parsed, (*rolling.label_of(options), any_dice.roll_any(parsed, settings, dice))


def _roll_blind(context: Context, options: CheckOptions) -> None:
    require_seat(context)  # It is kept in the history, which an onlooker could otherwise flush.
    context.show, context.undoable = "gm", False
    context.tell(*_loose(options, context.settings, context.dice)[1])


def _roll_skill(context: Context, name: str | None, options: CheckOptions, show: Show) -> RollPanel:
    """Take words where dice belong for the name of a skill. If they are like none, they are refused as dice."""
    who = own(context) if name is None else controlled(context, name)
    any_dice.require_skill(options.dice or "", context.game.sheets.vocabulary("skill", who), context.settings)
    return check(context, name, replace(options, skill=options.dice, dice=None), show)


def _roll_for(context: Context, name: str, options: CheckOptions, show: Show) -> RollPanel:
    any_dice.refuse_plain(options.dice or "", context.settings)
    return check(context, name, options, show)
