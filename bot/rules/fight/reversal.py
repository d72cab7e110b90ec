"""Taking back one change to a value, and leaving whatever has happened to it since."""

from collections.abc import Iterable
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

T = TypeVar("T", bound=Struct)
Item = TypeVar("Item")

Fields = dict[str, Any]


class Difference(Struct, frozen=True):
    """The fields of a value that one step changed, as JSON, before and after."""

    before: Fields
    after: Fields


def difference(before: T, after: T) -> Difference:
    """Note how a value has changed."""
    return Difference(*_differing(_fields_of(before), _fields_of(after)))


def _fields_of(value: Struct) -> Fields:
    fields: Fields = msgspec.json.decode(msgspec.json.encode(value))
    return fields


def _differing(before: Fields, after: Fields) -> tuple[Fields, Fields]:
    was, became = {}, {}
    for name in before:
        old, new = before[name], after[name]
        if old != new and _have_the_same_fields(old, new):
            was[name], became[name] = _differing(old, new)
        elif old != new:
            was[name], became[name] = old, new
    return was, became


def _have_the_same_fields(one: object, other: object) -> bool:
    return isinstance(one, dict) and isinstance(other, dict) and one.keys() == other.keys()


def reverse(value: T, change: Difference) -> T:
    """Take a change back. Counts move by as much as they did, and lists lose what they gained and regain their loss."""
    fields = _reversed(_fields_of(value), change.before, change.after)
    return msgspec.json.decode(msgspec.json.encode(fields), type=type(value))


def _reversed(now: object, before: object, after: object) -> object:
    if now == after:
        return before
    if isinstance(now, dict) and isinstance(before, dict) and isinstance(after, dict):
        shared = now.keys() & before.keys() & after.keys()
        return now | {name: _reversed(now[name], before[name], after[name]) for name in shared}
    if isinstance(now, list) and isinstance(before, list) and isinstance(after, list):
        kept = less(now, less(after, before))
        return kept + less(less(before, after), kept)
    if type(now) is int and type(before) is int and type(after) is int:
        return max(now - (after - before), min(before, 0))
    return now  # It has been replaced since, which stands.


def less(items: Iterable[Item], taken: Iterable[Item]) -> list[Item]:
    """Take one of each of `taken` out of some items, if it is among them."""
    left = list(items)
    for item in taken:
        if item in left:
            left.remove(item)
    return left
