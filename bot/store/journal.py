"""The journal: who did what, and each record as it was before."""

from collections.abc import Iterable
from typing import Any

import msgspec
from aiosqlite import Connection
from msgspec import Struct

from bot.rules.common.options import Show
from bot.rules.fight.beats import Beat
from bot.store import codec
from bot.store.backlog import Backlog
from bot.store.packing import pack, unpack
from bot.store.records import Kind, Row

# Packed history can unpack to a hundred times its size. This is more than an export or a page of the log can hold.
LINES_BYTES = 20_000_000


class Entry(Struct, frozen=True):
    """What an action was, and what it took to be allowed."""

    command: str
    at: int  # Unix seconds.
    beats: tuple[Beat, ...]
    show: Show = "everyone"
    as_gm: bool = False
    owned: tuple[int, ...] = ()
    reverts: int | None = None  # The action that this one undid or redid.


class Change(Struct, frozen=True):
    """A record as it was before an action, and the stamp that the action left on it."""

    kind: Kind
    id: int
    before: Row
    stamp: int


class Action(Struct, frozen=True):
    """One numbered step of a table's history."""

    number: int
    user: int
    entry: Entry
    undoable: bool = False
    undone_by: int | None = None
    changes: tuple[Change, ...] = ()


def append(backlog: Backlog, table: int, interaction: int | None, actions: Iterable[Action]) -> None:
    """Add actions with the commit, each with the receipt for the interaction that made it."""
    backlog.add(
        """
        INSERT INTO actions
            (table_id, interaction, number, user, undoable, undone_by, subjects, packed_entry, packed_changes)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        table,
        [(interaction, *_columns(action)) for action in actions],
    )


def _columns(action: Action) -> tuple[Any, ...]:
    subject_ids = {beat.subject.id for beat in action.entry.beats if beat.subject}
    subjects = "," + "".join(f"{id_}," for id_ in subject_ids)
    entry = pack(codec.encode_checked(action.entry))
    changes = pack(codec.encode(action.changes))
    return action.number, action.user, action.undoable, action.undone_by, subjects, entry, changes


async def mark_undone(db: Connection, table: int, number: int, undone_by: int | None) -> None:
    """Note which action undid another, or that it stands again."""
    await db.execute("UPDATE actions SET undone_by = ? WHERE table_id = ? AND number = ?", (undone_by, table, number))


async def fetch(db: Connection, table: int, number: int) -> Action | None:
    """Read one action, with its changes."""
    found = await db.execute_fetchall(
        "SELECT user, packed_entry, undoable, undone_by, packed_changes FROM actions WHERE table_id = ? AND number = ?",
        (table, number),
    )
    for user, entry, undoable, undone_by, changes in found:
        before = codec.decode(unpack(changes), tuple[Change, ...])
        return Action(number, user, codec.decode(unpack(entry), Entry), bool(undoable), undone_by, before)
    return None


async def last_undoable(db: Connection, table: int, user: int) -> int | None:
    """Find the number of a user's latest action that still stands."""
    found = await db.execute_fetchall(
        """
        SELECT number FROM actions WHERE table_id = ? AND user = ? AND undoable AND undone_by IS NULL
        ORDER BY number DESC LIMIT 1
        """,
        (table, user),
    )
    for (number,) in found:
        return int(number)
    return None


async def standing(db: Connection, table: int, user: int, after: int, limit: int) -> list[int]:
    """List the numbers of a user's latest actions that are not undone, and came after an interaction."""
    found = await db.execute_fetchall(
        """
        SELECT number FROM actions WHERE table_id = ? AND user = ? AND undone_by IS NULL AND interaction > ?
        ORDER BY number DESC LIMIT ?
        """,
        (table, user, after, limit),
    )
    return [number for (number,) in found]


async def about(db: Connection, table: int, character: int, limit: int) -> list[int]:
    """List the numbers of the latest actions that tell of a character and can still be undone, newest first."""
    found = await db.execute_fetchall(
        """
        SELECT number FROM actions WHERE table_id = ? AND undoable AND undone_by IS NULL AND instr(subjects, ?)
        ORDER BY number DESC LIMIT ?
        """,
        (table, f",{character},", limit),
    )
    return [number for (number,) in found]


class Line(Struct, frozen=True):
    """An action without its changes. The entry stays JSON until it is wanted."""

    number: int
    user: int
    undone_by: int | None
    entry: msgspec.Raw


async def lines(
    db: Connection, table: int, limit: int, offset: int = 0, character: int | None = None, most_bytes: int = LINES_BYTES
) -> list[Line]:
    """Read the history, newest first: all of it, or one character's. It stops early once past `most_bytes`."""
    among_subjects = ","  # Every list of subjects has a comma, even an empty one.
    if character is not None:
        among_subjects = f",{character},"
    found = await db.execute_fetchall(
        """
        SELECT number, user, undone_by, packed_entry FROM actions WHERE table_id = ? AND instr(subjects, ?)
        ORDER BY number DESC LIMIT ? OFFSET ?
        """,
        (table, among_subjects, limit, offset),
    )
    read: list[Line] = []
    size = 0
    for number, user, undone_by, packed_entry in found:
        entry = unpack(packed_entry)
        read.append(Line(number, user, undone_by, msgspec.Raw(entry)))
        size += len(entry)
        if size > most_bytes:
            break
    return read


class _When(Struct):
    at: int


async def last_played(db: Connection, table: int) -> int:
    """Give the time of a table's latest action, in Unix seconds. The table may be of any shape."""
    return max((codec.decode(bytes(line.entry), _When).at for line in await lines(db, table, 1)), default=0)


async def count(db: Connection, table: int) -> int:
    """Count the actions that are still in a table's history."""
    ((actions,),) = await db.execute_fetchall("SELECT count(*) FROM actions WHERE table_id = ?", (table,))
    return int(actions)
