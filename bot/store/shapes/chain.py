"""Every migration in order, and taking a table's JSON through those that it has yet to have."""

import importlib
import pkgutil
import re
from collections.abc import Mapping
from typing import Any

from bot.store import shapes
from bot.store.shapes import nested
from bot.store.shapes.migration import Json, Migration, Records, Table

FILES = sorted(module.name for module in pkgutil.iter_modules(shapes.__path__) if re.match(r"m\d{3}_", module.name))
MIGRATIONS: list[Migration] = [importlib.import_module(f"{shapes.__name__}.{name}").MIGRATION for name in FILES]

_IN_VIEW = ("settings", "character", "encounter", "destiny", "session")
_EXPORTED_ALONE = ("settings", "encounter", "turn", "destiny", "session")
_EXPORTED_IN_LISTS = {"characters": "character", "attacks": "attack", "volleys": "volley", "library": "library"}


def newest() -> int:
    """Give the shape that this Bacta writes. A shape's number is how many migrations lead to it."""
    return len(MIGRATIONS)


class Chain:
    """Takes one table's values from an old shape to the newest, showing each migration the table in its own shape."""

    def __init__(self, shape: int, records: Records) -> None:
        self._steps = [(migration, Table({})) for migration in MIGRATIONS[shape:]]
        self.put_back(records)

    def migrate(self, kind: str, value: Any) -> Any:  # noqa: ANN401 - Any JSON.
        """Migrate a record of some kind, or an "entry" of the journal."""
        if not isinstance(value, dict):  # The GMs and the seats are only ids.
            return value
        for migration, table in self._steps:
            value = nested.migrate(migration, kind, value, table)
        return value

    def put_back(self, records: Mapping[tuple[str, int], Json | None]) -> None:
        """Show the migrations these records from now on, as when going back past an action. None removes one."""
        present = {key: value for key, value in records.items() if key[0] in _IN_VIEW and value is not None}
        # A restored table's history is older than its settings, and was played under the same game.
        gone = [key for key, value in records.items() if value is None and key[0] != "settings"]
        for migration, table in self._steps:
            table.records.update(present)
            for key in gone:
                table.records.pop(key, None)
            present = {key: nested.migrate(migration, key[0], value, table) for key, value in present.items()}


def migrate_export(export: Json, shape: int) -> Json:
    """Bring an export to the newest shape."""
    alone = {kind: export[kind] for kind in _EXPORTED_ALONE if kind in export}
    records: Records = {(kind, 0): value for kind, value in alone.items()}
    chain = Chain(shape, records | {("character", who["id"]): who for who in export["characters"]})
    migrated = {kind: chain.migrate(kind, value) for kind, value in alone.items()}
    for field, kind in _EXPORTED_IN_LISTS.items():
        migrated[field] = [chain.migrate(kind, value) for value in export.get(field, [])]
    migrated["history"] = [past | {"entry": chain.migrate("entry", past["entry"])} for past in export["history"]]
    return export | migrated | {"shape": newest()}
