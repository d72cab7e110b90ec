"""Which public messages show which actions."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from aiosqlite import Connection

from bot.store import codec
from bot.store.backlog import Backlog

ROW_BYTES = 50
MOST_MESSAGES = 100  # That one search gives: the newest.


class Message(NamedTuple):
    """Where one of a table's cards is."""

    table: int
    channel: int
    parent: int | None  # A thread's channel.
    id: int


class View(NamedTuple):
    """What a card is drawn from, such as an "attack" and its id."""

    kind: str
    id: int


class Note(NamedTuple):
    """A message shows an action, as part of a view."""

    message: Message
    action: int
    view: View


def write(backlog: Backlog, notes: Iterable[Note]) -> None:
    """Store notes with the commit, but for those whose action has gone meanwhile."""
    backlog.add_aside(
        """
        INSERT INTO cards (table_id, channel, parent, message, action, view, view_id)
        SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 FROM actions WHERE table_id = ?1 AND number = ?5
        ON CONFLICT (table_id, action, message) DO UPDATE SET view = excluded.view, view_id = excluded.view_id
        """,
        [(*note.message, note.action, *note.view) for note in notes],
    )


async def of_actions(db: Connection, table: int, actions: Collection[int]) -> list[Note]:
    """List the notes of some actions, the newest message's first."""
    found = await db.execute_fetchall(
        """
        SELECT channel, parent, message, action, view, view_id FROM cards
        WHERE table_id = ? AND action IN (SELECT value FROM json_each(?)) ORDER BY message DESC LIMIT ?
        """,
        (table, codec.encode(list(actions)), MOST_MESSAGES),
    )
    return [Note(Message(table, *place), action, View(kind, id_)) for *place, action, kind, id_ in found]


async def of_view(db: Connection, table: int, view: View) -> list[Message]:
    """List the messages that have shown a view, newest first."""
    found = await db.execute_fetchall(
        """
        SELECT DISTINCT channel, parent, message FROM cards
        WHERE table_id = ? AND view = ? AND view_id = ? ORDER BY message DESC LIMIT ?
        """,
        (table, *view, MOST_MESSAGES),
    )
    return [Message(table, *place) for place in found]


async def of_live_turns(db: Connection, table: int) -> list[tuple[Message, int]]:
    """List the messages that were last drawn with a turn's controls, newest first, each with that turn's id."""
    found = await db.execute_fetchall(
        """
        SELECT DISTINCT channel, parent, message, view_id FROM cards
        WHERE table_id = ? AND view = 'turn' ORDER BY message DESC LIMIT ?
        """,
        (table, MOST_MESSAGES),
    )
    return [(Message(table, *place), turn) for *place, turn in found]


def put_away(backlog: Backlog, messages: Iterable[Message]) -> None:
    """Note, with the commit, that some turns' cards are no longer to be kept up to date."""
    sql = "UPDATE cards SET view = 'past turn' WHERE table_id = ? AND message = ? AND view = 'turn'"
    backlog.add_aside(sql, [(message.table, message.id) for message in messages])


async def of_message(db: Connection, message: Message) -> list[Note]:
    """List a message's notes, oldest first. The last has the view that it shows now."""
    found = await db.execute_fetchall(
        "SELECT action, view, view_id FROM cards WHERE table_id = ? AND message = ? ORDER BY action",
        (message.table, message.id),
    )
    return [Note(message, action, View(kind, id_)) for action, kind, id_ in found]
