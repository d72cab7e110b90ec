"""One connection, used by one command at a time. Commands that queue up share a durable commit."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import aiosqlite
from aiosqlite import Connection, Cursor

from bot.rules.common.refusal import Refusal
from bot.store import files, migrating, trimming
from bot.store.backlog import Backlog
from bot.store.lookahead import Lookahead
from bot.store.tables import NO_TABLE, Place, Table

log = logging.getLogger(__name__)

# Together these leave time to say no within Discord's three seconds.
QUEUE_PATIENCE_S = 1.8
LOCK_PATIENCE_S = 0.5

_BUSY = "is locked or too busy"
_PRIMARY_CODE = 0xFF  # The rest of an error code is detail.
_TROUBLES = {
    sqlite3.SQLITE_BUSY: _BUSY,
    sqlite3.SQLITE_LOCKED: _BUSY,
    sqlite3.SQLITE_FULL: "is full",
    sqlite3.SQLITE_READONLY: "is read-only",
    sqlite3.SQLITE_IOERR: "cannot be written, perhaps because its disk is full",
    sqlite3.SQLITE_CANTOPEN: "cannot be opened",
}


class Unavailable(Refusal):
    """The database cannot take a command just now."""

    def __init__(self, trouble: str) -> None:
        super().__init__(
            f"My database {trouble}, so nothing was changed. Try again, and if this goes on tell whoever hosts me."
        )


class Database:
    """The open database, which commands use one at a time through `transaction`.

    The first command that writes begins a transaction, and queues its commit behind the commands that are waiting.
    Those make up a *batch*: each sees what the ones before it did, and none returns until the commit is on disk.
    """

    def __init__(self, path: Path, connection: Connection, cursor: Cursor, closing: AsyncExitStack) -> None:
        self.path = path
        self.backlog = Backlog()
        self._connection = connection
        self._cursor = cursor  # The backlog's. To close a new one after each statement would double its trips.
        self._lookahead = Lookahead(connection)
        self._lock = asyncio.Lock()
        self._migrating = asyncio.Lock()  # One table at a time, which bounds the memory and the threads.
        self._closing = closing
        self._closed = False
        self._commit: asyncio.Task[bool] | None = None  # Set while a batch is open.
        # How things stood when the command in hand got its table. Anything more is that command's own writing.
        self._changes_before = 0
        self._backlog_before = 0

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Claim a database and open it, creating or migrating it first."""
        async with AsyncExitStack() as closing:
            closing.enter_context(files.claim(path))
            files.prepare(path)
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=LOCK_PATIENCE_S)
            closing.push_async_callback(connection.close)
            # Left open, a cursor would keep SQLite from folding its log into the file on exit.
            cursor = await closing.enter_async_context(connection.cursor())
            await cursor.executescript(files.PRAGMAS)
            with files.explaining(f"The database {path} cannot be written"):
                await trimming.trim_all(connection)
            return cls(path, connection, cursor, closing.pop_all())

    async def aclose(self) -> None:
        """Close it, after the commands that are already queued. Closing it again does nothing."""
        while not self._closed:
            async with self._lock:
                if self._commit is None and not self._closed:  # An open batch's commit is queued behind this.
                    self._closed = True
                    await self._closing.aclose()

    async def empty_log(self) -> None:
        """Empty the write-ahead log, which would otherwise hold erased rows until it was next written over."""
        while not self._closed:
            async with self._lock:
                if self._commit is None and not self._closed:
                    # If a backup is reading or the disk is failing, the log is emptied when the bot stops.
                    with suppress(sqlite3.OperationalError):
                        await self._connection.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")
                    return

    @asynccontextmanager
    async def transaction(self, place: Place, *, writes: bool) -> AsyncIterator[tuple[Connection, Table | None]]:
        """Lend the connection, with a place's table. When the block has ended, all that it wrote or read is on disk.

        A block writes last, once nothing is left to refuse. If it fails after writing, the shared
        transaction is rolled back, and every command in it is told that nothing was changed.
        """
        await self._wait_for_turn(place)
        try:
            self._mark()
            if writes and self._commit is None:
                await self._begin()
            commit = self._commit
            table = await self.load(place)
            if writes and table is not None and table.size > trimming.TRIM_ABOVE_BYTES:
                await self._trim(table)
            yield self._connection, table
        except sqlite3.Error as error:
            await self._roll_back()
            _raise_if_trouble(error)
            raise
        except BaseException:
            if self._wrote_directly() or len(self.backlog) != self._backlog_before:
                await self._roll_back()
            raise
        else:
            if self._wrote_directly():
                self._lookahead.forget_all()
        finally:
            self._lock.release()
        if commit is not None and not await asyncio.shield(commit):
            raise Unavailable("had to drop a batch of changes")

    async def migrate(self, table: int) -> None:
        """Bring a table's JSON to the newest shape. Other tables wait only while it is read and written."""
        async with self._migrating:
            while True:
                async with self.transaction(NO_TABLE, writes=False) as (db, _):
                    contents = await migrating.read(db, table)
                if contents is None:
                    return
                updates = await asyncio.to_thread(migrating.work_out, contents)
                async with self.transaction(NO_TABLE, writes=True) as (db, _):
                    if await migrating.read(db, table) == contents:  # Or `bacta forget` has been here meanwhile.
                        await migrating.write(db, table, updates)
                        return

    async def load(self, place: Place) -> Table | None:
        """Find a table as earlier commands have left it. Call this in a transaction, before writing anything."""
        if not self._is_loaded(place):
            await self._write_backlog()
            await self._lookahead.load(place)
        return self._lookahead.loaded.pop(place)

    def _is_loaded(self, place: Place) -> bool:
        if place not in self._lookahead.loaded:
            return False
        table = self._lookahead.loaded[place]
        return table is None or table.id not in self.backlog.tables

    async def _wait_for_turn(self, place: Place) -> None:
        """Take the lock, or refuse if that took so long that Discord will hardly wait for an answer."""
        arrived = time.monotonic()
        self._lookahead.waiting.append(place)
        try:
            await self._lock.acquire()
        finally:
            self._lookahead.waiting.remove(place)
        if time.monotonic() - arrived > QUEUE_PATIENCE_S:
            self._lookahead.loaded.pop(place, None)
            self._lock.release()
            raise Unavailable(_BUSY)

    def _mark(self) -> None:
        self._changes_before = self._connection.total_changes
        self._backlog_before = len(self.backlog)

    def _wrote_directly(self) -> bool:
        """Tell whether the command in hand has written past the backlog, as linking a channel does."""
        return self._connection.total_changes != self._changes_before

    async def _begin(self) -> None:
        self._lookahead.forget_all()  # Until now, another process was free to write.
        async with self._rolling_back():
            await self._connection.execute("BEGIN IMMEDIATE")
        self._commit = asyncio.create_task(self._commit_in_turn())

    async def _write_backlog(self) -> None:
        self._lookahead.forget(self.backlog.tables)
        async with self._rolling_back():
            await self.backlog.write(self._cursor)
        self._mark()

    async def _trim(self, table: Table) -> None:
        """Make room before a command, so that the room stays made even if the command is refused."""
        self._lookahead.forget({table.id})
        await trimming.trim(self._connection, table.id)
        self._mark()

    async def _commit_in_turn(self) -> bool:
        """Queue behind the commands that are waiting now, and commit for them all. Each gets what this raises.

        Return False if the batch was rolled back before its turn came.
        """
        async with self._lock:
            if self._commit is not asyncio.current_task():
                return False
            self._commit = None
            await self._write_backlog()
            async with self._rolling_back():
                await self._connection.commit()
            return True

    @asynccontextmanager
    async def _rolling_back(self) -> AsyncIterator[None]:
        """Drop the whole batch if the block fails, whatever the reason."""
        try:
            yield
        except BaseException as error:
            await self._roll_back()
            _raise_if_trouble(error)
            raise

    async def _roll_back(self) -> None:
        self._commit = None
        self.backlog.clear()
        self._lookahead.forget_all()
        await self._connection.rollback()


def _raise_if_trouble(error: BaseException) -> None:
    """Turn a trouble with the file or its disk into a refusal. Any other error is a bug, for the caller to raise."""
    trouble = _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE)
    if trouble is not None:
        log.warning("The database %s: %s", trouble, error)
        raise Unavailable(trouble) from error
