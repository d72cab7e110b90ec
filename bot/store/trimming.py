"""Keeping a table within its share of the disk, by forgetting its oldest history rather than refusing play."""

from collections.abc import Iterable
from sqlite3 import Row

from aiosqlite import Connection

from bot.store import cards

# A table is promised to stay under 25 MB of the file. That leaves room for pages that are half empty, for the command
# that crosses this line, and for the `TABLE_BYTES` of `previews` and `forms`.
TRIM_ABOVE_BYTES = 10_000_000
TRIM_TO_BYTES = 9_000_000  # Lower, so that the next command need not trim again.


async def trim_all(db: Connection) -> None:
    """Trim every table that is too large. One from format 1 may be so large that no command should wait for it."""
    for (table,) in await db.execute_fetchall("SELECT id FROM tables WHERE size > ?", (TRIM_ABOVE_BYTES,)):
        await trim(db, table)


async def trim(db: Connection, table: int) -> None:
    """Drop a table's oldest history and, if that is not enough, its oldest pending attacks.

    The newest action always stays, so that it can be undone and so that numbering goes on from it.
    """
    history = await db.execute_fetchall(
        """
        SELECT number, size FROM (
            SELECT number, size FROM actions WHERE table_id = :table
            UNION ALL SELECT stamp, size FROM records WHERE table_id = :table AND body IS NULL
            UNION ALL SELECT action, :card FROM cards WHERE table_id = :table
        )
        WHERE number < (SELECT max(number) FROM actions WHERE table_id = :table) ORDER BY number
        """,
        {"table": table, "card": cards.ROW_BYTES},
    )
    last = _last_to_drop(history, await _excess(db, table))
    await db.execute("DELETE FROM actions WHERE table_id = ? AND number <= ?", (table, last))
    await db.execute("DELETE FROM records WHERE table_id = ? AND body IS NULL AND stamp <= ?", (table, last))

    pending = "FROM records WHERE table_id = ? AND kind = 'attack' AND body IS NOT NULL"
    attacks = await db.execute_fetchall(f"SELECT id, size {pending} ORDER BY id", (table,))
    last = _last_to_drop(attacks, await _excess(db, table))
    await db.execute(f"DELETE {pending} AND id <= ?", (table, last))


async def _excess(db: Connection, table: int) -> int:
    ((size,),) = await db.execute_fetchall("SELECT size FROM tables WHERE id = ?", (table,))
    return int(size) - TRIM_TO_BYTES


def _last_to_drop(oldest_first: Iterable[Row], excess: int) -> int:
    """Go through numbers and their sizes until `excess` bytes are made up. Give the number reached, or 0 for none."""
    last = 0
    for number, size in oldest_first:
        if excess <= 0:
            break
        last = number
        excess -= size
    return last
