"""Time an upgrade from format 2, and the migration of a full table: `uv run python -m tests.benchmarks.migrating`."""

import asyncio
import shutil
import sqlite3
import tempfile
import time
from contextlib import aclosing, closing
from pathlib import Path

from bot.store import files, tables, trimming
from bot.store.database import Database
from bot.store.tables import Place

FORMAT_2 = Path(__file__).parents[1] / "fixtures" / "format-2.db"
TABLES = 10_000
ACTIONS_AT_MOST = 2_000
OTHER = Place(61599643721735047)  # The channel of the fixture's second table.

COPY_RECORDS = """
    INSERT INTO records (table_id, kind, id, stamp, body, packed_body)
    SELECT :table, kind, id + :offset, stamp, body, packed_body FROM game WHERE :offset = 0 OR packed_body NOTNULL
"""
COPY_ACTIONS = """
    INSERT INTO actions (table_id, number, user, undoable, subjects, packed_entry, packed_changes)
    SELECT :table, number + :offset, user, TRUE, subjects, packed_entry, packed_changes FROM history
"""


def fill(path, copies):
    """Copy the 60 actions of the fixture's first table, and its records, to each table and offset given."""
    shutil.copy(FORMAT_2, path)
    with closing(sqlite3.connect(path)) as db, db:
        db.executescript("""
            PRAGMA synchronous = OFF;
            CREATE TEMP TABLE game AS SELECT * FROM records WHERE table_id = 1;
            CREATE TEMP TABLE history AS SELECT * FROM actions WHERE table_id = 1;
            DROP TRIGGER drop_old_action; DROP TRIGGER drop_oldest_for_undoable; DROP TRIGGER sweep;
        """)
        copies = [{"table": table, "offset": offset} for table, offset in copies]
        db.executemany("INSERT OR IGNORE INTO tables (id, guild) VALUES (:table, 1)", copies)
        db.executemany(COPY_RECORDS, copies)
        db.executemany(COPY_ACTIONS, copies)


async def start(path):
    fill(path, [(table, 0) for table in range(4, TABLES + 1)])
    began = time.perf_counter()
    async with aclosing(await Database.open(path)):
        took = time.perf_counter() - began
    print(f"{TABLES:,} tables, {path.stat().st_size / 1e6:.0f} MB: open in {took:.1f} s, with the copy")


async def migrate(path, actions):
    """Migrate one table while another writes as fast as it can."""
    fill(path, [(4, 100_000 * nth) for nth in range(actions // 60)])
    with files.connected(path) as db:
        (size,) = db.execute("SELECT min(size, ?) FROM tables WHERE id = 4", (trimming.TRIM_TO_BYTES,)).fetchone()
    async with aclosing(await Database.open(path)) as database:
        began, waits = time.perf_counter(), []
        migration = asyncio.create_task(database.migrate(4))
        while not migration.done():
            asked = time.perf_counter()
            async with database.transaction(OTHER, writes=True) as (db, table):
                await tables.link(db, table.id, len(waits))
            waits.append(time.perf_counter() - asked)
        await migration
        took = time.perf_counter() - began
    print(f"{actions:,} actions, {size / 1e6:.1f} MB: migrated in {took:.2f} s; another waited {max(waits):.2f} s")


async def main(folder):
    # The last has more actions than a table keeps, in order to reach the most bytes that it may hold.
    for actions in (60, ACTIONS_AT_MOST, 5 * ACTIONS_AT_MOST):
        await migrate(folder / f"{actions}.db", actions)
    await start(folder / "crowd.db")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
