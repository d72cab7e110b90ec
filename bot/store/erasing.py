"""Erasing a user's id, or a server's tables, while play goes on.

History is packed, so no index can say where an id is, and every table has to be read. That is done on a connection
and a thread of its own, with no lock. Only the rewritten rows are then stored, a few at a time.
"""

import asyncio
import re
import sqlite3
from collections.abc import Awaitable, Callable, Iterator, Sequence
from pathlib import Path

from bot.rules.common.events import NOBODY
from bot.rules.common.refusal import Refusal
from bot.store import codec, files
from bot.store.packing import pack, unpack

# Discord's ids are all larger, and no number in a game comes near. So wherever these digits stand, they are the id.
SMALLEST_ID = 2**44
ROWS_AT_A_TIME = 20
PASSES = 5

Statement = tuple[str, tuple[object, ...]]
Writer = Callable[[Sequence[Statement]], Awaitable[None]]


async def forget_user(path: Path, user: int, write: Writer) -> int:
    """Take a user's id out of every table, and give the number that held it. `write` commits some statements."""
    changed = 0
    for table in await asyncio.to_thread(_table_ids, path):
        if await _forget_at(path, table, user, write):
            changed += 1
    return changed


async def forget_server(path: Path, guild: int, write: Writer) -> int:
    """Erase a server's tables, one at a time, and give their number."""
    with files.connected(path) as connection:
        tables = connection.execute("SELECT id FROM tables WHERE guild = ?", (guild,)).fetchall()
    for (table,) in tables:
        await write([("DELETE FROM tables WHERE id = ?", (table,))])
    return len(tables)


async def _forget_at(path: Path, table: int, user: int, write: Writer) -> bool:
    """Erase until a search finds nothing. Play goes on meanwhile, and may copy the id from a row not yet reached."""
    for passes_made in range(PASSES):
        statements = await asyncio.to_thread(_search, path, table, user)
        if not statements:
            return passes_made > 0
        for start in range(0, len(statements), ROWS_AT_A_TIME):
            await write(statements[start : start + ROWS_AT_A_TIME])
    raise Refusal(f"That id is still being used at table {table}, so try again later.")


def _table_ids(path: Path) -> list[int]:
    with files.connected(path) as connection:
        return [id_ for (id_,) in connection.execute("SELECT id FROM tables")]


def _search(path: Path, table: int, user: int) -> list[Statement]:
    """List what would erase an id from a table as it is now. A statement passes over a row that has changed since."""
    with files.connected(path) as connection:
        connection.execute("BEGIN")
        # Records go first, since every action copies them into the journal.
        return [
            *_in_records(connection, table, user),
            *_in_journal(connection, table, user),
            *_in_previews(connection, table, user),
            *_in_forms(connection, table, user),
        ]


def _in_records(connection: sqlite3.Connection, table: int, user: int) -> Iterator[Statement]:
    this_record = "table_id = ? AND kind = ? AND id = ?"
    found = connection.execute("SELECT kind, id, body, packed_body FROM records WHERE table_id = ?", (table,))
    for kind, id_, body, packed_body in found:
        key = (table, kind, id_)
        if kind == "seat" and id_ == user:
            yield f"DELETE FROM records WHERE {this_record}", key
        elif body is not None and (erased := _record_without(user, kind, body)) != body:
            yield f"UPDATE records SET body = ? WHERE {this_record} AND body = ?", (erased, *key, body)
        elif packed_body is not None and (packed := _packed_without(user, packed_body)) != packed_body:
            sql = f"UPDATE records SET packed_body = ? WHERE {this_record} AND packed_body = ?"
            yield sql, (packed, *key, packed_body)


def _in_journal(connection: sqlite3.Connection, table: int, user: int) -> Iterator[Statement]:
    sql = """
        UPDATE actions SET user = ?, packed_entry = ?, packed_changes = ?
        WHERE table_id = ? AND number = ? AND user = ? AND packed_entry = ? AND packed_changes = ?
    """
    found = connection.execute(
        "SELECT number, user, packed_entry, packed_changes FROM actions WHERE table_id = ?", (table,)
    )
    for number, actor, entry, changes in found:
        before = (actor, entry, changes)
        after = (NOBODY if actor == user else actor, _packed_without(user, entry), _packed_without(user, changes))
        if after != before:
            yield sql, (*after, table, number, *before)


def _in_forms(connection: sqlite3.Connection, table: int, user: int) -> Iterator[Statement]:
    for (id_,) in connection.execute("SELECT id FROM forms WHERE table_id = ? AND user = ?", (table, user)):
        yield "DELETE FROM forms WHERE id = ?", (id_,)


def _in_previews(connection: sqlite3.Connection, table: int, user: int) -> Iterator[Statement]:
    """Drop the user's own imports, and any that a GM is making for them."""
    found = connection.execute(
        "SELECT id FROM previews WHERE table_id = ? AND (user = ? OR instr(body, ?))", (table, user, str(user))
    )
    for (id_,) in found:
        yield "DELETE FROM previews WHERE id = ?", (id_,)


def _record_without(user: int, kind: str, body: str) -> str:
    if kind == "gms":
        return codec.encode([gm for gm in codec.decode(body, list[int]) if gm != user])
    return _without(user, body)


def _packed_without(user: int, packed: bytes) -> bytes:
    text = unpack(packed)
    erased = _without(user, text)
    if erased == text:
        return packed
    return pack(erased)


def _without(user: int, text: str) -> str:
    """Erase an id from JSON: what they owned is the GM's, and whatever else they did was done by nobody.

    This works on the text, so that it also reaches a field that is added later, and a mention typed into a label.
    """
    if str(user) not in text:
        return text
    # A record inside an action's changes is JSON within a string, so its quotes have backslashes.
    text = re.sub(rf'("owner\\?":){user}(?![0-9])', r"\1null", text)
    return re.sub(rf"(?<![0-9]){user}(?![0-9])", str(NOBODY), text)
