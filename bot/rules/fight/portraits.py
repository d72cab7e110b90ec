"""A character's portrait: an address that Discord shows on their cards. The bot itself never fetches it."""

import re
import string
from urllib.parse import quote

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, quoted, tidy

# An address may have commas in it, so one ends it only where another entry plainly follows.
_ENTRY = re.compile(
    r"(?:^|(?<=[,;\n])) {0,3}portrait\b[ :=]{0,3}(.*?)(?=[,;][^\s,;]{0,40} |[,;]?(?:[\r\n]|$))", re.IGNORECASE
)
# Discord refuses a whole card for a malformed address, so only a plain one is kept.
_ADDRESS = re.compile(
    r"https://(?:[a-z0-9](?:[-a-z0-9]{0,61}[a-z0-9])?\.)+[a-z]{2,63}(?::[1-9][0-9]{0,3})?"
    r"(?:[/?#](?:[-\w.~:/?#@!$&'()*+,;=]|%[0-9a-f]{2})*)?",
    re.IGNORECASE | re.ASCII,
)
_NO_PORTRAIT = ("none", "off", "no")
_KEPT_AS_TYPED = "".join(sign for sign in string.punctuation if sign not in '"<>[\\]^`{|}')


def split_portrait(line: str | None) -> tuple[str | None, str | None]:
    """Take `portrait ADDRESS` out of a line of stats. Return the address and the rest, each None if there is none.

    `portrait none` gives an empty address.
    """
    found = _ENTRY.search(line or "")
    if line is None or found is None:
        return None, line
    rest = f"{line[: found.start()]}{line[found.end() :]}".strip(" ,;\r\n") or None
    typed = tidy(found[1]).strip('<>"“”')
    if fold(typed) in _NO_PORTRAIT:
        return "", rest
    address = re.sub("(?i)^https:", "https:", quote(typed, safe=f"{_KEPT_AS_TYPED} "))
    require_address(address)
    return address, rest


def require_address(address: str) -> None:
    """Refuse anything but an https address."""
    limits.at_most(address, limits.ADDRESS_LENGTH, "characters in a portrait's address")
    if not address.startswith("https://") or not _ADDRESS.fullmatch(address):
        raise Refusal(
            f"A portrait is a picture's address that begins with `https://`, and {quoted(address)} is not. "
            "`portrait none` takes one off."
        )
