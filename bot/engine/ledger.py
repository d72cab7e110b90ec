"""A table's records as one command reads and changes them, and the actions that this makes."""

from collections.abc import Iterable
from typing import TypeVar

from aiosqlite import Connection

from bot.rules.common import limits
from bot.store import codec, journal, records
from bot.store.backlog import Backlog
from bot.store.journal import Action, Change, Entry
from bot.store.records import Key, Kind, Row
from bot.store.tables import Table

T = TypeVar("T")


class Ledger:
    """Keeps every change in memory until `save`, so that a refusal at any point changes nothing.

    A command reads records, `write`s those that it changes, and calls `close` to make one numbered action of them.
    It may make several actions. Each remembers its records as they were before it, which is all that undo needs.
    """

    def __init__(self, db: Connection, backlog: Backlog, table: Table) -> None:
        self.db, self.backlog = db, backlog
        self.table = table.id
        self.number = table.last_action + 1  # Of the action in hand.
        self.actions: list[Action] = []
        self._rows = dict(table.rows)
        self._before: dict[Key, Row] = {}

    def row(self, key: Key) -> Row:
        """Give a record that came with the table, or that has been fetched."""
        return self._rows.get(key, Row())

    def read(self, key: Key, shape: type[T]) -> T | None:
        """Decode a record that came with the table, or that has been fetched."""
        body = self.row(key).body
        if body is None:
            return None
        return codec.decode(body, shape)

    def bodies(self, kind: Kind) -> dict[int, str]:
        """Give the JSON of every record of a kind that comes with the table, in order of id."""
        found = {id_: row.body for (its_kind, id_), row in self._rows.items() if its_kind == kind and row.body}
        return dict(sorted(found.items()))

    async def fetch(self, key: Key) -> Row:
        """Bring in a record that does not come with the table: an attack, a roll or something removed."""
        if key not in self._rows:
            self._rows[key] = await records.fetch(self.db, self.table, key)
        return self._rows[key]

    async def fetch_many(self, keys: Iterable[Key]) -> None:
        """Bring in any number of such records at once."""
        if missing := [key for key in keys if key not in self._rows]:
            self._rows |= await records.fetch_many(self.db, self.table, missing)

    async def fetch_waiting_attacks(self) -> None:
        """Bring in the attacks that wait for Apply, or for reactions."""
        self._rows = await records.pending_attacks(self.db, self.table, limits.WAITING_ATTACKS) | self._rows
        self._rows = await records.declared_volleys(self.db, self.table) | self._rows

    def write(self, key: Key, value: object | None) -> None:
        """Change a record, or with None remove it."""
        self.restore(key, self.row_for(key, value))

    def row_for(self, key: Key, value: object | None) -> Row:
        """Give the row that a value would be written as. A kind or an event that is not registered is `Unstorable`."""
        kind, _ = key
        if kind not in records.KINDS:
            raise codec.Unstorable(f"The record kind {kind!r} is not listed in bot/store/records.py.")
        body = None if value is None else codec.encode_checked(value)
        before = self._before.get(key, self.row(key))
        # One that is as it was keeps its stamp, so that this action blocks no undo of an earlier one.
        return before if body == before.body else Row(self.number, body)

    def restore(self, key: Key, row: Row) -> None:
        """Put a record back as it was, stamp and all."""
        self._before.setdefault(key, self.row(key))
        self._rows[key] = row

    def changed(self) -> list[Key]:
        """List the records that the action in hand has changed."""
        return [key for key, before in self._before.items() if before != self._rows[key]]

    def close(self, user: int, entry: Entry, *, undoable: bool) -> None:
        """Finish the action in hand."""
        changes = tuple(Change(*key, self._before[key], self._rows[key].stamp) for key in self.changed())
        self.actions.append(Action(self.number, user, entry, undoable, changes=changes))
        self._before = {}
        self.number += 1

    def save(self, receipt: int | None) -> None:
        """Queue the finished actions, and the records that they changed, for the commit."""
        if not self.actions:
            return
        # The journal goes first: if it refuses an event, nothing is queued, and the rest of the batch is unharmed.
        journal.append(self.backlog, self.table, receipt, self.actions)
        keys = [(change.kind, change.id) for action in self.actions for change in action.changes]
        if keys:
            records.write(self.backlog, self.table, {key: self._rows[key] for key in keys})
