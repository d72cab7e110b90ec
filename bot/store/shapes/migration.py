"""What a migration is: functions from JSON of one shape to JSON of the next.

Its file ends with `MIGRATION = Migration(attack=...)`, naming a function for each kind of value that changes. Each is
given every such value, wherever it is kept: in a record, in what undo would put back, in an import that waits for Save,
or in an export. It returns the new value, and changes neither of its arguments.

A field that was added with a default is missing from older values, so read it with `get`.
"""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

Json = dict[str, Any]
Records = dict[tuple[str, int], Json]  # By kind and id.


class Table(Struct, frozen=True):
    """The table around a value, in the shape from before the migration.

    For a value from the history, it is the table as it stood then. It has the settings, characters, encounter, Destiny
    pool and session, and no attacks or rolls.
    """

    records: Records

    @property
    def rules(self) -> str:
        """The ruleset: "ffg", "ffg-core", "d6" or "d6-wounds"."""
        return str(self.records["settings", 0]["rules"])

    @property
    def characters(self) -> dict[int, Json]:
        """Everyone at the table, by id."""
        return {id_: record for (kind, id_), record in self.records.items() if kind == "character"}


Change = Callable[[Json, Table], Json]


class Migration(Struct, frozen=True, kw_only=True):
    """One change of shape. The fields are the kinds of record, and then events, which several kinds hold."""

    settings: Change | None = None
    character: Change | None = None  # Also the library's entries and an import's drafts, whose `id` is 0.
    encounter: Change | None = None
    turn: Change | None = None  # The present one, and those that have passed.
    destiny: Change | None = None
    session: Change | None = None
    attack: Change | None = None
    roll: Change | None = None
    volley: Change | None = None
    call: Change | None = None
    event: Change | None = None


def without(value: Json, field: str) -> Json:
    """Leave a field out, if it is there."""
    return {name: held for name, held in value.items() if name != field}
