"""Refusing what a table's rules do not have."""

from collections.abc import Mapping
from functools import cache
from typing import NoReturn

from msgspec import Struct

from bot.rules.common.options import Options
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Rules


def refuse_foreign(rules: Rules, what: str, instead: str = "") -> NoReturn:
    """Refuse something that these rules do not have, saying what to use in its place."""
    raise Refusal(f"{what} means nothing under this table's rules (`{rules}`). {instead}")


@cache
def _others(kind: type[Options], accepted: str) -> list[str]:
    return [name for name in kind.__struct_fields__ if name not in accepted.split()]


def _is_given(value: object) -> bool:
    return value is not None and value is not False


class Accepted(Struct, frozen=True):
    """The options that some rules accept.

    Any other option is refused, so one that is added for one game can never be ignored in silence by the other.
    """

    rules: Rules
    names: Mapping[type[Options], str]  # For each command's options, those that are accepted, with spaces between.
    instead: Mapping[str, str]  # What to suggest in place of an option that is not.

    def require(self, options: Options) -> None:
        """Refuse all at once the options that were given and are not accepted. A switch that is off is none."""
        accepted = self.names[type(options)]
        foreign = [name for name in _others(type(options), accepted) if _is_given(getattr(options, name))]
        if foreign:
            advice = dict.fromkeys(self.instead[name] for name in foreign if name in self.instead)
            what = ", ".join(f"`{name}`" for name in foreign)
            if len(foreign) > 1:
                what = f"Each of {what}"
            refuse_foreign(self.rules, what, " ".join(advice))
