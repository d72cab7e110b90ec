"""When each table's server removed the bot."""

from collections.abc import Sequence
from typing import NamedTuple

from aiosqlite import Connection

from bot.store import codec


class Abandoned(NamedTuple):
    """A table whose server has removed the bot."""

    table: int
    guild: int


async def servers(db: Connection) -> dict[int, bool]:
    """List the servers that have tables, each with whether it is marked as having removed the bot."""
    found = await db.execute_fetchall("SELECT guild, count(removed_at) > 0 FROM tables GROUP BY guild")
    return {guild: bool(removed) for guild, removed in found}


async def start_clocks(db: Connection, guilds: Sequence[int], at: int) -> None:
    """Note that these servers are without the bot, in Unix seconds. A table whose clock is running keeps its time."""
    await db.execute(
        "UPDATE tables SET removed_at = ? WHERE removed_at ISNULL AND guild IN (SELECT value FROM json_each(?))",
        (at, codec.encode(guilds)),
    )


async def stop_clocks(db: Connection, guilds: Sequence[int]) -> None:
    """Note that these servers have the bot."""
    await db.execute(
        "UPDATE tables SET removed_at = NULL WHERE guild IN (SELECT value FROM json_each(?))", (codec.encode(guilds),)
    )


async def restart_clock(db: Connection, table: int, at: int) -> None:
    """Count one table's days from a later time."""
    await db.execute("UPDATE tables SET removed_at = ? WHERE id = ?", (at, table))


async def first_before(db: Connection, at: int) -> Abandoned | None:
    """Find a table whose server removed the bot no later than this."""
    for table, guild in await db.execute_fetchall("SELECT id, guild FROM tables WHERE removed_at <= ? LIMIT 1", (at,)):
        return Abandoned(table, guild)
    return None
