"""Erasing a user's id, and the tables of servers that have removed the bot. Both take turns with other commands."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.engine.core import Engine
from bot.rules.common.typed import counted
from bot.store import erasing, journal, removals, tables
from bot.store.errands import Errand
from bot.store.tables import NO_TABLE

DAY_S = 24 * 60 * 60


async def forget_user(engine: Engine, user: int) -> int:
    """Erase a user's id everywhere, and give the number of tables that held it."""
    changed = await erasing.forget_user(engine.database.path, user, partial(_write, engine))
    await engine.database.empty_log()
    return changed


async def run_errand(engine: Engine, errand: Errand) -> str:
    """Do what `bacta forget` was asked, and say what was done."""
    if errand.what == "user":
        return f"Erased that id from {counted(await forget_user(engine, errand.id), 'table')}."
    erased = await erasing.forget_server(engine.database.path, errand.id, partial(_write, engine))
    await engine.database.empty_log()
    return f"Erased {counted(erased, 'table')}."


async def _write(engine: Engine, statements: Sequence[erasing.Statement]) -> None:
    async with engine.database.transaction(NO_TABLE, writes=True) as (db, _):
        for sql, values in statements:
            await db.execute(sql, values)


async def note_servers(engine: Engine, is_spared: Callable[[int], bool], now: int) -> list[int]:
    """Stop the clock for each server that is spared, and start it for the rest. Give those whose clock started."""
    async with engine.database.transaction(NO_TABLE, writes=True) as (db, _):
        servers = await removals.servers(db)
        away = {guild for guild in servers if not is_spared(guild)}
        left = [guild for guild in away if not servers[guild]]
        await removals.start_clocks(db, list(away), now)
        await removals.stop_clocks(db, [guild for guild, removed in servers.items() if removed and guild not in away])
        return left


async def erase_one_abandoned(engine: Engine, is_spared: Callable[[int], bool], days: int, now: int) -> int | None:
    """Erase one table that has had neither the bot nor an action for `days`, if there is any, and give its server.

    A server can have the commands without the bot's user. The bot is then not in it, and yet its tables are in play.
    """
    long_ago = now - days * DAY_S
    while True:
        async with engine.database.transaction(NO_TABLE, writes=True) as (db, _):
            found = await removals.first_before(db, long_ago)
            if found is None or is_spared(found.guild):
                return None
            played_at = await journal.last_played(db, found.table)
            if played_at <= long_ago:
                await tables.delete(db, found.table)
                break
            await removals.restart_clock(db, found.table, played_at)
    await engine.database.empty_log()
    return found.guild
