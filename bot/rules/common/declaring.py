"""How an option of a slash command is declared: `name: Annotated[its type, Option(...)] = its default`.

The command that Discord shows (`cogs/slash.py`), the check of its bounds, and its refusal under other rules
(`accepting.py`) all follow from that.
"""

from collections.abc import Mapping
from typing import get_type_hints

from msgspec import Struct

from bot.rules.common import limits

FFG = ("ffg", "ffg-core")
D6 = ("d6", "d6-wounds")

Suggestions = str | tuple[str, ...]  # The name of one of the `SOURCES` in `cogs/suggestions.py`, or the very words.


class Option(Struct, frozen=True):
    """All there is to say of an option, apart from its name, type and default."""

    help: str
    suggest: Suggestions = ()
    choices: tuple[str, ...] = ()  # For a `Literal` of which only some values can be typed.
    rules: tuple[str, ...] = FFG + D6  # Those that take it. This counts only on a field of `Options`.
    instead: str | Mapping[str, str] = ""  # What to advise under any other rules: the same for all, or for each.
    low: int = 0
    high: int = limits.NUMBER
    longest: int = limits.LABEL_LENGTH

    def require_in_bounds(self, name: str, value: object) -> None:
        """Refuse a number or a text that is past this option's limit."""
        if type(value) is int:
            limits.bounded(value, f"`{name}`", self.low, self.high)
        elif isinstance(value, str):
            limits.at_most(value, self.longest, f"characters in `{name}`")

    def advice(self, rules: str) -> str:
        """Say what to use in its place, under rules that do not take it."""
        return self.instead if isinstance(self.instead, str) else self.instead[rules]


def options_of(owner: object) -> dict[str, Option]:
    """Give the options among a struct's fields or a function's parameters, by name."""
    return {
        name: mark
        for name, hint in get_type_hints(owner, include_extras=True).items()
        for mark in getattr(hint, "__metadata__", ())
        if isinstance(mark, Option)
    }
