"""Reading a table's library. Its entries are records that no ordinary command loads."""

from typing import NamedTuple

from aiosqlite import Connection

_ENTRIES = "FROM records WHERE table_id = ? AND kind = 'library' AND body IS NOT NULL"


class Listed(NamedTuple):
    """Enough of an entry to find it by."""

    id: int
    name: str
    kind: str
    is_craft: bool
    size: int  # Of its JSON, in bytes.


async def listing(db: Connection, table: int) -> list[Listed]:
    """List every entry in order of name, reading no sheet."""
    found = await db.execute_fetchall(
        f"""
        SELECT id, json_extract(body, '$.name') AS name, json_extract(body, '$.kind'),
            json_extract(body, '$.sheet.craft') IS NOT NULL, length(CAST(body AS BLOB))
        {_ENTRIES} ORDER BY name COLLATE NOCASE
        """,
        (table,),
    )
    return list(map(Listed._make, found))


async def bodies(db: Connection, table: int) -> list[str]:
    """Read every entry's JSON."""
    return [body for (body,) in await db.execute_fetchall(f"SELECT body {_ENTRIES} ORDER BY id", (table,))]
