"""Delete the largest table that can be, while another plays: `uv run python -m tests.benchmarks.largest`."""

import asyncio
import tempfile
import time
from pathlib import Path

from bot.store import files, previews, tables, trimming
from bot.store.database import Database
from bot.store.tables import Place

LARGE, OTHER = Place(1), Place(2)
WASTEFUL_BYTES = 2_050  # Just over half a page, so that each row takes a whole one.


def fill(path):
    """Bring table 1 to its limit with rows that waste the most room, and add all the previews that it may keep."""
    with files.connected(path) as db:
        db.executescript(f"""
            INSERT INTO tables (id, guild) VALUES (1, 1), (2, 1);
            INSERT INTO channels (id, table_id, linked) VALUES (1, 1, FALSE), (2, 2, FALSE);
            WITH RECURSIVE n (id) AS (
                SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < {trimming.TRIM_ABOVE_BYTES // (WASTEFUL_BYTES + 100)}
            )
            INSERT INTO records (table_id, kind, id, stamp, packed_body)
            SELECT 1, 'roll', id, id, randomblob({WASTEFUL_BYTES}) FROM n;
            INSERT INTO previews VALUES (1, 1, 1, 0, hex(randomblob({previews.TABLE_BYTES // 2})));
        """)


async def delete(database):
    async with database.transaction(LARGE, writes=True) as (db, table):
        await tables.delete(db, table.id)


async def write_elsewhere(database):
    """Time two commits in a row: the one shared with the deletion, and the next."""
    start = time.perf_counter()
    for channel in (3, 4):
        async with database.transaction(OTHER, writes=True) as (db, table):
            await tables.link(db, table.id, channel)
    return time.perf_counter() - start


async def main(folder):
    for nth in range(5):
        files.prepare(path := folder / f"{nth}.db")
        fill(path)
        database = await Database.open(path)
        _, waited = await asyncio.gather(delete(database), write_elsewhere(database))
        await database.aclose()
        print(f"a table of {path.stat().st_size / 1e6:.1f} MB: another waited {waited:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
