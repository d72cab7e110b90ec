"""Rows that wait for the shared commit, because each trip to SQLite's thread costs as much as a rule does."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from aiosqlite import Cursor


class Backlog:
    """Gathers many commands' rows by statement. A table in `tables` must not be read until they are written."""

    def __init__(self) -> None:
        self.tables: set[int] = set()
        self._rows: defaultdict[str, list[tuple[Any, ...]]] = defaultdict(list)

    def __len__(self) -> int:
        return sum(len(rows) for rows in self._rows.values())

    def add(self, statement: str, table: int, rows: Iterable[tuple[Any, ...]]) -> None:
        """Queue rows for a statement whose first parameter is their table."""
        self._rows[statement] += [(table, *row) for row in rows]
        self.tables.add(table)

    def add_aside(self, statement: str, rows: Iterable[tuple[Any, ...]]) -> None:
        """Queue rows that no command loads, so that no table has to be read again for them."""
        self._rows[statement] += rows

    async def write(self, cursor: Cursor) -> None:
        """Run each statement once, for all its rows."""
        for statement, rows in self._rows.items():
            await cursor.executemany(statement, rows)
        self.clear()

    def clear(self) -> None:
        """Forget every row."""
        self.tables.clear()
        self._rows.clear()
