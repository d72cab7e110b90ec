"""Timers, of which a table has one at most."""

from aiosqlite import Connection
from msgspec import Struct

from bot.store import codec
from bot.store.backlog import Backlog


class Timer(Struct, frozen=True):
    """A wait, and the channel in which to speak of it."""

    table: int
    channel: int
    parent: int | None
    awaits: str
    due: int | None
    has_reminded: bool
    unattended: dict[int, int]  # The round in which orders played each character, since a person last acted.


_COLUMNS = "table_id, channel, parent, awaits, due, has_reminded, unattended"


async def of_table(db: Connection, table: int) -> Timer | None:
    """Read a table's timer."""
    return await _first(db, "table_id = ?", table)


async def soonest(db: Connection) -> Timer | None:
    """Read the timer that is due first."""
    return await _first(db, "due NOTNULL ORDER BY due")


async def _first(db: Connection, where: str, *values: int) -> Timer | None:
    found = await db.execute_fetchall(f"SELECT {_COLUMNS} FROM timers WHERE {where} LIMIT 1", values)
    for table, channel, parent, awaits, due, has_reminded, unattended in found:
        return Timer(table, channel, parent, awaits, due, bool(has_reminded), codec.decode(unattended, dict[int, int]))
    return None


def write(backlog: Backlog, timer: Timer) -> None:
    """Set a table's timer, with the commit."""
    row = (timer.channel, timer.parent, timer.awaits, timer.due, timer.has_reminded, codec.encode(timer.unattended))
    backlog.add(f"REPLACE INTO timers ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", timer.table, [row])


async def stop(db: Connection, timer: Timer) -> None:
    """Take a timer away, unless it has been set again since it was read."""
    await db.execute("DELETE FROM timers WHERE table_id = ? AND due = ?", (timer.table, timer.due))
