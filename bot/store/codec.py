"""Values to JSON and back, with the events that may be among them."""

import operator
from functools import cache, reduce
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from bot.rules import games  # noqa: F401 - Importing the games defines their events.
from bot.rules.common.events import Event, Fact
from bot.rules.fight import calling, session  # noqa: F401 - No game imports these, which have events too.

T = TypeVar("T")

EVENTS = tuple(Fact.__subclasses__())
_AnyEvent = reduce(operator.or_, EVENTS)  # The union `First | Second | ...`, which msgspec tells apart by tag.


class Unstorable(Exception):
    """A value that could be written but never read again. This is a bug, not a user's mistake."""


def encode(value: object) -> str:
    """Write a value as JSON."""
    return msgspec.json.encode(value).decode()


def encode_checked(value: object) -> str:
    """Write a value that is to be stored, having read it back.

    That takes microseconds, and finds an unregistered event, or a field of the wrong type, however deep it lies.
    """
    text = encode(value)
    try:
        decode(text, type(value))
    except msgspec.ValidationError as error:
        raise Unstorable(
            f"This {type(value).__name__} could not be read back: {error}. Is each event a `Fact` that is imported?"
        ) from error
    return text


def decode(text: str | bytes, shape: type[T]) -> T:
    """Read JSON as `shape`. Wherever that says `Event`, any registered event may stand."""
    value: T = _decoder(shape).decode(text)  # type: ignore[arg-type]
    return value


@cache
def _decoder(shape: Any) -> msgspec.json.Decoder[Any]:  # noqa: ANN401 - Any annotation will do.
    return msgspec.json.Decoder(shape, dec_hook=_read_event)


class _OneEvent(Struct):
    """msgspec analyses a bare union on every call, but a class's fields only once."""

    event: _AnyEvent  # type: ignore[valid-type]


def _read_event(wanted: type, fields: object) -> Event:
    if wanted is not Event:
        raise NotImplementedError(wanted)
    event: Event = msgspec.convert({"event": fields}, _OneEvent).event
    return event
