"""Bringing one table's JSON to the newest shape: reading all of it, working out the new rows, and writing those."""

import zlib
from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from aiosqlite import Connection

from bot.store.packing import pack, unpack
from bot.store.shapes import chain
from bot.store.shapes.chain import Chain
from bot.store.shapes.migration import Records

# A row that is not JSON stays as it is. No command can read it either way, and it must not close its whole table.
_DAMAGED = (msgspec.DecodeError, zlib.error, UnicodeDecodeError)

Updates = dict[str, list[tuple[object, ...]]]  # The parameters for each statement.


class Contents(NamedTuple):
    """All of a table's JSON, as it is stored."""

    shape: int
    records: list[Any]
    actions: list[Any]  # Newest first.
    previews: list[Any]


async def read(db: Connection, table: int) -> Contents | None:
    """Read a table, unless it is gone or has the newest shape already."""

    async def rows(sql: str) -> list[Any]:
        return list(await db.execute_fetchall(sql, (table,)))

    found = await rows("SELECT shape FROM tables WHERE id = ?")
    if not found or found[0][0] >= chain.newest():
        return None
    return Contents(
        found[0][0],
        await rows("SELECT rowid, kind, id, body, packed_body FROM records WHERE table_id = ? ORDER BY kind, id"),
        await rows("SELECT rowid, packed_entry, packed_changes FROM actions WHERE table_id = ? ORDER BY number DESC"),
        await rows("SELECT id, body FROM previews WHERE table_id = ? ORDER BY id"),
    )


def work_out(contents: Contents) -> Updates:
    """Migrate a table in memory, and list the rows that come out different."""
    in_play: Records = {}
    for _, kind, id_, body, _ in contents.records:
        with suppress(*_DAMAGED):
            if body is not None:
                in_play[kind, id_] = msgspec.json.decode(body)
    migrations = Chain(contents.shape, in_play)

    updates: Updates = defaultdict(list)
    for rowid, kind, _, body, packed_body in contents.records:
        with suppress(*_DAMAGED):
            if body is not None and (new := _migrated(migrations, kind, body)) != body:
                updates["UPDATE records SET body = ? WHERE rowid = ?"].append((new, rowid))
            if packed_body is not None and (packed := _repacked(migrations, kind, packed_body)) != packed_body:
                updates["UPDATE records SET packed_body = ? WHERE rowid = ?"].append((packed, rowid))
    for id_, body in contents.previews:
        with suppress(*_DAMAGED):
            updates["UPDATE previews SET body = ? WHERE id = ?"].append((_preview(migrations, body), id_))
    for rowid, entry, changes in contents.actions:  # Last, since this winds the table back.
        with suppress(*_DAMAGED):
            if (packed := _repacked(migrations, "entry", entry)) != entry:
                updates["UPDATE actions SET packed_entry = ? WHERE rowid = ?"].append((packed, rowid))
        with suppress(*_DAMAGED):
            if (packed := _undo_images(migrations, changes)) != changes:
                updates["UPDATE actions SET packed_changes = ? WHERE rowid = ?"].append((packed, rowid))
    return updates


async def write(db: Connection, table: int, updates: Updates) -> None:
    """Store the migrated rows. The shape changes in the same transaction, so a kill leaves all old or all new."""
    for sql, rows in updates.items():
        await db.executemany(sql, rows)
    await db.execute("UPDATE tables SET shape = ? WHERE id = ?", (chain.newest(), table))


def _encode(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _migrated(migrations: Chain, kind: str, body: str) -> str:
    return _encode(migrations.migrate(kind, msgspec.json.decode(body)))


def _repacked(migrations: Chain, kind: str, packed: bytes) -> bytes:
    body = unpack(packed)
    new = _migrated(migrations, kind, body)
    return packed if new == body else pack(new)


def _preview(migrations: Chain, body: str) -> str:
    reading = msgspec.json.decode(body)
    for draft in reading["drafts"]:
        draft["who"] = migrations.migrate("character", draft["who"])
    if whole := reading.get("whole"):
        whole["entries"] = [migrations.migrate("library", entry) for entry in whole["entries"]]
    return _encode(reading)


def _undo_images(migrations: Chain, packed: bytes) -> bytes:
    """Go back past an action, and migrate its records as they were before it. Each `before` is a stamp and a body."""
    text = unpack(packed)
    changes = msgspec.json.decode(text)
    images = {(change["kind"], change["id"]): msgspec.json.decode(change["before"][1] or "null") for change in changes}
    migrations.put_back(images)
    for change in changes:
        if (image := images[change["kind"], change["id"]]) is not None:
            change["before"][1] = _encode(migrations.migrate(change["kind"], image))
    new = _encode(changes)
    return packed if new == text else pack(new)
