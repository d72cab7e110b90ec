"""Refusing what a table's rules do not have."""

from functools import cache
from typing import NoReturn

from msgspec import Struct

from bot.rules.common.declaring import Option, options_of
from bot.rules.common.options import Options
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Rules


def refuse_foreign(rules: Rules, what: str, instead: str = "") -> NoReturn:
    """Refuse something that these rules do not have, saying what to use in its place."""
    raise Refusal(f"{what} means nothing under this table's rules (`{rules}`). {instead}")


@cache
def _foreign(kind: type[Options], rules: Rules) -> dict[str, Option]:
    return {name: option for name, option in options_of(kind).items() if rules not in option.rules}


class Accepted(Struct, frozen=True):
    """The options that some rules accept, which are those whose declarations name them."""

    rules: Rules

    def require(self, options: Options) -> None:
        """Refuse all at once the options that were given and are not accepted. A switch that is off is none."""
        foreign = _foreign(type(options), self.rules)
        if given := [name for name in foreign if (value := getattr(options, name)) is not None and value is not False]:
            advice = dict.fromkeys(foreign[name].advice(self.rules) for name in given)
            what = ", ".join(f"`{name}`" for name in given)
            if len(given) > 1:
                what = f"Each of {what}"
            refuse_foreign(self.rules, what, " ".join(filter(None, advice)))
