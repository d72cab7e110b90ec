"""What each public card shows, and what it should show once an action has been taken back or put back."""

from collections.abc import Collection, Iterable
from typing import Literal

from msgspec import Struct

from bot.engine import queries, reversing, turn_view
from bot.engine.caller import Caller
from bot.engine.commands import calls, rolls
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.loading import DESTINY, TURN
from bot.engine.reports import (
    CallPanel,
    DestinyPanel,
    MadePanel,
    Report,
    TurnPanel,
)
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.store import cards, codec, journal, records
from bot.store.cards import Message, Note, View
from bot.store.journal import Action
from bot.store.tables import NO_TABLE

Fate = Literal["undone", "reversed", "moved"]
_OF_A_TURN = ("turn", "past turn")


def notes_for(report: Report, message: Message, *, in_place: bool) -> list[Note]:
    """Note a message for each action that it shows. A record's stamp will do for all the actions before it."""
    actions = {*report.actions, report.undo}
    if isinstance(report.panel, MadePanel | CallPanel | TurnPanel):
        actions.add(report.panel.stamp)
    view = _view(report, in_place=in_place)
    return [Note(message, action, view) for action in actions if action]


def _view(report: Report, *, in_place: bool) -> View:
    if report.show == "gm":
        return View("action", report.number or 0)
    if in_place and isinstance(report.panel, DestinyPanel):
        return View("destiny", 0)
    return View(*report.view)


async def store(engine: Engine, notes: Iterable[Note]) -> None:
    """Store notes, in a commit that commands share."""
    async with engine.database.transaction(NO_TABLE, writes=True):
        cards.write(engine.database.backlog, notes)


async def turn_cards(engine: Engine, table: int, actions: Collection[int]) -> list[Message]:
    """List the messages that were last drawn with a turn's controls, after some actions.

    Only the newest of the present turn's in each channel stays live. The rest are listed this once.
    """
    async with engine.database.transaction(NO_TABLE, writes=False) as (db, _):
        found, present = await cards.of_live_turns(db, table), await records.fetch(db, table, TURN)
    now = present.body and codec.decode(present.body, _WithId).id
    live = {message.channel: message for message, turn in reversed(found) if now in (None, turn)}
    if over := [(message, turn) for message, turn in found if message not in live.values()]:
        async with engine.database.transaction(NO_TABLE, writes=True):
            # What landed as the turn passed is on its card, which an undo of that must therefore find.
            notes = [Note(message, action, View("past turn", turn)) for message, turn in over for action in actions]
            cards.write(engine.database.backlog, notes)
            cards.put_away(engine.database.backlog, [message for message, _ in over])
    return [message for message, _ in found]


class _WithId(Struct):
    id: int


async def outdated_by(engine: Engine, table: int, actions: Collection[int]) -> list[Message]:
    """List the messages that still show any of some actions. A click may have put something else on one since."""
    async with engine.database.transaction(NO_TABLE, writes=False) as (db, _):
        notes = await cards.of_actions(db, table, actions)
        messages = []
        for message in dict.fromkeys(note.message for note in notes):
            view = (await cards.of_message(db, message))[-1].view
            if view.kind in (*_SHARED, *_OF_A_TURN) or any(
                (note.message, note.view) == (message, view) for note in notes
            ):
                messages.append(message)
        for view in {note.view for note in notes if note.view.kind == "call"}:
            messages += await cards.of_view(db, table, view)
        return list(dict.fromkeys(messages))


def onlooker(message: Message) -> Caller:
    """Stand for anyone who can read a message, and so may see nothing that is hidden."""
    return Caller(user=0, channel=message.channel, parent=message.parent, table=message.table)


async def as_it_stands(engine: Engine, message: Message, turn: int = 0) -> Report | Fate | None:
    """Say what a message should show now, going by its notes unless a click has said that it is of a `turn`.

    There is nothing to say if its channel has left the table.
    """
    caller = onlooker(message)
    async with engine.visit(caller, writes=False) as (db, table):
        if table is None or table.id != message.table:
            return None
        notes = await cards.of_message(db, message)
        if not notes and not turn:
            return None
        context, view = engine.context(db, table, caller), View("turn", turn) if turn else notes[-1].view
        if view.kind in _OF_A_TURN:
            return await _turn(context, message, view.id, notes)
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


async def _turn(context: Context, message: Message, id_: int, notes: list[Note]) -> Report | Fate:
    """Look at a turn as it stands, unless a newer card in the channel has taken this one's place."""
    for kind in _OF_A_TURN:
        others = await cards.of_view(context.db, message.table, View(kind, id_))
        if any(other.channel == message.channel and other.id > message.id for other in others):
            return "moved"
    panel = await turn_view.of(context, id_)
    if panel.order is None and any([await reversing.reversed_by(context, note.action) for note in notes]):
        return "reversed"
    return Report(context.viewer, (), panel, portrait=context.portrait_on(panel))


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


async def _destiny(context: Context, _: int) -> Report | None:
    if context.ledger.row(DESTINY).body is None:
        return None
    return Report(context.viewer, (), DestinyPanel(context.fight.destiny, context.stamp(DESTINY)))


# Cards on which several people each act. One's undo must leave the others their buttons, so these are redrawn as they
# stand for as long as there is anything to draw.
_SHARED = {"call": _call, "destiny": _destiny}
