"""Applying one migration to a value, and to the events and parts of other records that lie inside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from bot.store.shapes.migration import Change, Json, Migration, Table

_SHAPED_LIKE = {"past_turn": "turn", "library": "character"}


def migrate(migration: Migration, kind: str, value: Json, table: Table) -> Json:
    """Migrate a record of some kind, or an "entry" of the journal. What lies inside it goes first."""
    if (change_event := migration.event) is not None:
        value = _with_events(value, lambda event: change_event(event, table))
        if kind in ("attack", "roll"):
            value = _with_kept_events(value, lambda event: change_event(event, table))
    if kind == "attack":
        value = _with_each(value, "refunds", partial(_refund, migration, table))
    change: Change | None = getattr(migration, _SHAPED_LIKE.get(kind, kind), None)
    return value if change is None else change(value, table)


def _with_each(value: Json, field: str, change: Callable[[Json], Json]) -> Json:
    if not value.get(field):
        return value
    return value | {field: [change(item) for item in value[field]]}


def _with_events(value: Json, change: Callable[[Json], Json]) -> Json:
    """Reach an entry's `beats`, any `story`, a volley's `preamble`, and those of a turn's steps and of refunds."""
    for field in ("beats", "story", "told"):
        value = _with_each(value, field, lambda beat: _with_each(beat, "events", change))
    value = _with_each(value, "preamble", change)
    value = _with_each(value, "steps", lambda step: _with_events(step, change))
    return _with_each(value, "refunds", lambda refund: _with_events(refund, change))


def _with_kept_events(value: Json, change: Callable[[Json], Json]) -> Json:
    """Reach the events that an attack or a roll keeps in fields of their own."""
    value = value | {field: change(value[field]) for field in ("thrown", "led") if value.get(field)}
    if force := value.get("force"):
        return value | {"force": force | {"used": change(force["used"])}}
    return value


def _refund(migration: Migration, table: Table, refund: Json) -> Json:
    """Migrate what a choice on a waiting attack did to characters and to the Destiny pool."""
    characters = {
        id_: _difference(migration.character, table.records.get(("character", int(id_))), difference, table)
        for id_, difference in refund["characters"].items()
    }
    refund = refund | {"characters": characters}
    if destiny := refund.get("destiny"):
        refund["destiny"] = _difference(migration.destiny, table.records.get(("destiny", 0)), destiny, table)
    return refund


def _difference(change: Change | None, record: Json | None, difference: Json, table: Table) -> Json:
    """Migrate the few fields that a choice changed, by way of the whole record, so that no migration meets a part.

    With the record gone there is nothing to refund, and the fields stay as they are.
    """
    if change is None or record is None:
        return difference
    before, after = _filled_in(record, difference["before"], difference["after"])
    before, after = _differing(change(before, table), change(after, table))
    return {"before": before, "after": after}


def _filled_in(record: Json, before: Json, after: Json) -> tuple[Json, Json]:
    was, became = record | before, record | after
    for name in before:
        if _have_the_same_fields(before[name], after[name]) and isinstance(record.get(name), dict):
            was[name], became[name] = _filled_in(record[name], before[name], after[name])
    return was, became


def _differing(before: Json, after: Json) -> tuple[Json, Json]:
    was, became = {}, {}
    for name in before | after:
        old: Any = before.get(name)
        new: Any = after.get(name)
        if old != new:
            was[name], became[name] = _differing(old, new) if _have_the_same_fields(old, new) else (old, new)
    return was, became


def _have_the_same_fields(one: object, other: object) -> bool:
    return isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys()
