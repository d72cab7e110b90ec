"""A table's records: whatever an action can change."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, get_args

from aiosqlite import Connection
from msgspec import Struct

from bot.store import codec
from bot.store.backlog import Backlog
from bot.store.packing import pack, unpack

# Every kind of record that can be stored. Those that every command needs come with the table, and the others are
# fetched one at a time. A fetched record is dropped with the action that last wrote it, unless it is a pending attack
# or an entry of the library.
LoadedKind = Literal[
    "settings", "gms", "gm_role", "character", "seat", "encounter", "turn", "destiny", "session", "orders"
]
FetchedKind = Literal["attack", "roll", "volley", "call", "reversal", "past_turn", "library"]
Kind = Literal[LoadedKind, FetchedKind]
Key = tuple[Kind, int]

LOADED_KINDS: tuple[Kind, ...] = get_args(LoadedKind)
KINDS: tuple[Kind, ...] = get_args(Kind)


class Row(Struct, frozen=True, array_like=True, gc=False):
    """A record's JSON, and the number of the action that last wrote it."""

    stamp: int = 0
    body: str | None = None


async def fetch(db: Connection, table: int, key: Key) -> Row:
    """Read one record."""
    found = await db.execute_fetchall(
        "SELECT stamp, body, packed_body FROM records WHERE table_id = ? AND kind = ? AND id = ?", (table, *key)
    )
    for stamp, body, packed_body in found:
        if packed_body is not None:
            return Row(stamp, unpack(packed_body))
        return Row(stamp, body)
    return Row()


async def fetch_many(db: Connection, table: int, keys: Sequence[Key]) -> dict[Key, Row]:
    """Read any number of records in one query."""
    found = await db.execute_fetchall(
        """
        SELECT kind, records.id, stamp, body, packed_body FROM json_each(?) CROSS JOIN records
        ON table_id = ? AND kind = json_extract(value, '$[0]') AND records.id = json_extract(value, '$[1]')
        """,
        (codec.encode(keys), table),
    )
    rows = {(kind, id_): Row(stamp, unpack(packed) if packed else body) for kind, id_, stamp, body, packed in found}
    return dict.fromkeys(keys, Row()) | rows


async def _pending(db: Connection, table: int, columns: str, rest: str = "", *values: int) -> list[Any]:
    """Select among the attacks that wait for Apply. `rest` follows the condition, with its `values`."""
    sql = f"""
        SELECT {columns} FROM records INDEXED BY pending_attacks
        WHERE table_id = ? AND kind = 'attack' AND json_extract(body, '$.state') = 'pending' {rest}
    """
    return list(await db.execute_fetchall(sql, (table, *values)))


async def pending_attacks(db: Connection, table: int, limit: int) -> dict[Key, Row]:
    """Read the attacks that wait for Apply, newest first."""
    found = await _pending(db, table, "id, stamp, body", "ORDER BY id DESC LIMIT ?", limit)
    return {("attack", id_): Row(stamp, body) for id_, stamp, body in found}


async def pending_attacks_on(db: Connection, table: int, target: int) -> list[int]:
    """List the ids of the attacks that wait to land on a character, oldest first."""
    found = await _pending(db, table, "id", "AND json_extract(body, '$.target.id') = ? ORDER BY id", target)
    return [id_ for (id_,) in found]


async def newest_pending(db: Connection, table: int, limit: int) -> list[str]:
    """Read the attacks that wait for Apply, newest first, with one shot standing for each volley."""
    by_volley = "GROUP BY coalesce(nullif(json_extract(body, '$.volley'), 0), id) ORDER BY max(id) DESC LIMIT ?"
    return [body for body, _ in await _pending(db, table, "body, max(id)", by_volley, limit)]


async def pending_shots(db: Connection, table: int, volley: int) -> list[int]:
    """List the ids of a volley's hits that wait for Apply, in order."""
    found = await _pending(db, table, "id", "AND json_extract(body, '$.volley') = ? ORDER BY id", volley)
    return [id_ for (id_,) in found]


async def declared_volleys(db: Connection, table: int) -> dict[Key, Row]:
    """Read the volleys that wait for reactions, newest first."""
    found = await db.execute_fetchall(
        """
        SELECT id, stamp, body FROM records
        WHERE table_id = ? AND kind = 'volley' AND body IS NOT NULL ORDER BY id DESC
        """,
        (table,),
    )
    return {("volley", id_): Row(stamp, body) for id_, stamp, body in found}


async def count_pending_attacks(db: Connection, table: int) -> int:
    """Count the attacks that wait for Apply."""
    ((count,),) = await _pending(db, table, "count(*)")
    return int(count)


def write(backlog: Backlog, table: int, rows: Mapping[Key, Row]) -> None:
    """Write records, with the commit."""
    backlog.add(
        """
        INSERT INTO records (table_id, kind, id, stamp, body, packed_body) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT (table_id, kind, id)
        DO UPDATE SET stamp = excluded.stamp, body = excluded.body, packed_body = excluded.packed_body
        """,
        table,
        [_columns(key, row) for key, row in rows.items()],
    )


class _AttackState(Struct):
    state: str = ""


def _columns(key: Key, row: Row) -> tuple[Kind, int, int, str | None, bytes | None]:
    """Keep what is in play as JSON, which SQL can search, and pack what has become history."""
    kind, id_ = key
    if row.body is None or _is_in_play(kind, row.body):
        return kind, id_, row.stamp, row.body, None
    return kind, id_, row.stamp, None, pack(row.body)


def _is_in_play(kind: Kind, body: str) -> bool:
    if kind == "attack":
        return codec.decode(body, _AttackState).state == "pending"
    if kind == "volley":
        return codec.decode(body, _AttackState).state == "declared"
    return kind in LOADED_KINDS or kind == "library"
