"""What each public card shows, and what it should show once an action has been taken back or put back."""

from collections.abc import Collection, Iterable
from typing import Literal

from bot.engine import queries, reversing
from bot.engine.caller import Caller
from bot.engine.commands import calls, encounters, rolls
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.loading import DESTINY
from bot.engine.reports import AttackPanel, CallPanel, DestinyPanel, Report, RollPanel, TurnPanel, VolleyPanel
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.store import cards, journal
from bot.store.cards import Message, Note, View
from bot.store.journal import Action
from bot.store.tables import NO_TABLE

Fate = Literal["undone", "reversed"]


def notes_for(report: Report, message: Message, *, in_place: bool) -> list[Note]:
    """Note a message for each action that it shows. A record's stamp will do for all the actions before it."""
    actions = {*report.actions, report.undo}
    if isinstance(report.panel, AttackPanel | RollPanel | VolleyPanel | CallPanel):
        actions.add(report.panel.stamp)
    view = _view(report, in_place=in_place)
    return [Note(message, action, view) for action in actions if action]


def _view(report: Report, *, in_place: bool) -> View:
    if report.show == "gm":
        return View("action", report.number or 0)
    if in_place and isinstance(report.panel, DestinyPanel):
        return View("destiny", 0)
    if in_place and isinstance(report.panel, TurnPanel) and not report.panel.round:
        return View("joining", report.panel.id)
    return View(*report.view)


async def store(engine: Engine, notes: Iterable[Note]) -> None:
    """Store notes, in a commit that commands share."""
    async with engine.database.transaction(NO_TABLE, writes=True):
        cards.write(engine.database.backlog, notes)


async def messages_of(engine: Engine, table: int, view: View) -> list[Message]:
    """List the messages that have shown a view, newest first."""
    async with engine.database.transaction(NO_TABLE, writes=False) as (db, _):
        return await cards.of_view(db, table, view)


async def outdated_by(engine: Engine, table: int, actions: Collection[int]) -> list[Message]:
    """List the messages that still show any of some actions. A click may have put something else on one since."""
    async with engine.database.transaction(NO_TABLE, writes=False) as (db, _):
        notes = await cards.of_actions(db, table, actions)
        messages = []
        for message in dict.fromkeys(note.message for note in notes):
            view = (await cards.of_message(db, message))[-1].view
            if view.kind in _SHARED or any((note.message, note.view) == (message, view) for note in notes):
                messages.append(message)
        for view in {note.view for note in notes if note.view.kind == "call"}:
            messages += await cards.of_view(db, table, view)
        return list(dict.fromkeys(messages))


def onlooker(message: Message) -> Caller:
    """Stand for anyone who can read a message, and so may see nothing that is hidden."""
    return Caller(user=0, channel=message.channel, parent=message.parent, table=message.table)


async def as_it_stands(engine: Engine, message: Message) -> Report | Fate | None:
    """Say what a message should show now. There is nothing to say if its channel has left the table."""
    caller = onlooker(message)
    async with engine.visit(caller, writes=False) as (db, table):
        if table is None or table.id != message.table or not (notes := await cards.of_message(db, message)):
            return None
        context, view = engine.context(db, table, caller), notes[-1].view
        if view.kind in _SHARED:
            return await _SHARED[view.kind](context, view.id) or "undone"
        found = [await journal.fetch(db, table.id, note.action) for note in notes if note.view == view]
        actions = [action for action in found if action is not None]
        for action in actions:
            if action.undone_by is not None:
                return "undone"
            if await reversing.reversed_by(context, action.number):
                return "reversed"
        return await _record(context, view) or _told_again(context, actions)


async def _record(context: Context, view: View) -> Report | None:
    """Look again at the attack, volley or roll of a view, if it is of one that can still be shown."""
    try:
        if view.kind == "attack":
            return await queries.attack(context, view.id)
        if view.kind == "volley":
            return await queries.volley(context, view.id)
        if view.kind == "roll":
            await rolls.recall(context, view.id)
            report = await rolls.as_it_stands(context, view.id)
            return report if report.show == "everyone" else None
    except Refusal:  # As when its roller has been removed.
        return None
    return None


def _told_again(context: Context, actions: list[Action]) -> Report | None:
    """Tell what some actions did. Of a blind roll, a card only says who made it."""
    last = actions[-1]
    if last.entry.show == "me":
        return None
    beats = tuple(beat for action in actions if action.entry.show == "everyone" for beat in action.entry.beats)
    viewer = replace(context.viewer, user=last.user) if last.entry.show == "gm" else context.viewer
    return Report(viewer, beats, show=last.entry.show, number=last.number, undo=last.number if last.undoable else None)


async def _call(context: Context, id_: int) -> Report | None:
    return await calls.show_again(context, id_) if await calls.find(context, id_) else None


async def _joining(context: Context, id_: int) -> Report | None:
    return Report(context.viewer, (), encounters.panel(context)) if context.fight.encounter.id == id_ else None


async def _destiny(context: Context, _: int) -> Report | None:
    if context.ledger.row(DESTINY).body is None:
        return None
    return Report(context.viewer, (), DestinyPanel(context.fight.destiny, context.stamp(DESTINY)))


# Cards on which several people each act. One's undo must leave the others their buttons, so these are redrawn as they
# stand for as long as there is anything to draw.
_SHARED = {"call": _call, "joining": _joining, "destiny": _destiny}
