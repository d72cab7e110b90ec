"""Characters' forms that are open, or were refused and wait to be mended, for a week at most."""

from aiosqlite import Connection

LIFETIME_S = 7 * 24 * 60 * 60
MOST_FOR_A_USER = 10
TABLE_BYTES = 1_000_000

# Those with something typed in them are the last to go, since any other can be opened again.
_MAKE_ROOM = """
DELETE FROM forms WHERE id IN (
    SELECT id FROM (
        SELECT id, row_number() OVER (PARTITION BY user ORDER BY refused DESC, id DESC) AS nth,
            sum(size) OVER (ORDER BY refused DESC, id DESC) AS size_so_far
        FROM (
            SELECT id, user, length(CAST(body AS BLOB)) AS size, json_extract(body, '$.typed') != '{}' AS refused
            FROM forms WHERE table_id = ? AND id != ?
        )
    )
    WHERE nth >= ? OR size_so_far > ?
)
"""


async def keep(db: Connection, table: int, user: int, body: str, now: int, id_: int | None = None) -> int:
    """Keep a new form, or one in place of `id_`, and give its id. The expired go, and the oldest past the limits."""
    await db.execute("DELETE FROM forms WHERE expires <= ?", (now,))
    ((kept,),) = await db.execute_fetchall(
        "REPLACE INTO forms (id, table_id, user, expires, body) VALUES (?, ?, ?, ?, ?) RETURNING id",
        (id_, table, user, now + LIFETIME_S, body),
    )
    await db.execute(_MAKE_ROOM, (table, kept, MOST_FOR_A_USER, TABLE_BYTES - len(body.encode())))
    return int(kept)


async def fetch(db: Connection, table: int, user: int, id_: int, now: int) -> str | None:
    """Read a user's own form, unless it has expired."""
    found = await db.execute_fetchall(
        "SELECT body FROM forms WHERE id = ? AND table_id = ? AND user = ? AND expires > ?", (id_, table, user, now)
    )
    return next((str(body) for (body,) in found), None)


async def discard(db: Connection, id_: int) -> None:
    """Forget a form."""
    await db.execute("DELETE FROM forms WHERE id = ?", (id_,))
