"""How a stored field's limit is declared: `name: Annotated[its type, Between(...)] = its default`.

Limits are checked on input, by `validate`, and never on load.
"""

from collections.abc import Collection
from functools import cache
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from bot.rules.common import limits
from bot.rules.common.typed import require_clean


def each_of(value: Any) -> Collection[Any]:  # noqa: ANN401 - It is any field's.
    """List a tuple's items or a dict's keys, or else the value alone."""
    return value if isinstance(value, tuple | dict) else (value,)


class Between(Struct, frozen=True):
    """The range of a number, or of each number in a tuple."""

    what: str
    low: int = 0
    high: int = limits.NUMBER

    def __call__(self, value: int | tuple[int, ...]) -> None:
        """Refuse a number that is out of range."""
        for number in each_of(value):
            limits.bounded(number, self.what, self.low, self.high)


class AtMost(Struct, frozen=True):
    """How long a collection may be."""

    limit: int
    what: str

    def __call__(self, items: Collection[object]) -> None:
        """Refuse one that is longer."""
        limits.at_most(items, self.limit, self.what)


class Clean(Struct, frozen=True):
    """Text that could have been typed, or a collection of it."""

    what: str
    longest: int = limits.NAME_LENGTH

    def __call__(self, value: Collection[str]) -> None:
        """Refuse any other text."""
        for text in each_of(value):
            require_clean(text, self.what, self.longest)


class Bounded(Struct, frozen=True):
    """A value whose fields declare their limits."""

    def validate(self) -> None:
        """Refuse values that no command could have made, here or in any part. None and defaults always pass."""
        for name, default, checks in _declared(type(self)):
            if (value := getattr(self, name)) not in (None, default):
                for check in checks:
                    check(value)
                for part in each_of(value):
                    if isinstance(part, Bounded):
                        part.validate()
        self._validate_the_rest()

    def _validate_the_rest(self) -> None:
        """Refuse what no one field's limit can, such as two fields that disagree."""


@cache
def _declared(kind: type[Bounded]) -> list[tuple[str, object, tuple[Any, ...]]]:
    return [(field.name, field.default, getattr(field.type, "__metadata__", ())) for field in fields(kind)]
