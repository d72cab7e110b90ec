"""Reading a character's kind and side out of a line of stats."""

import re

from bot.rules.common.events import Side
from bot.rules.common.options import Kind
from bot.rules.common.typed import either, find

_KIND = re.compile(r"(?<![^\s,;])kind[ :=]{1,3}(\w{1,20})", re.IGNORECASE)
# Only with its own two words, since `dark side 2` and Side Step are other entries.
_SIDE = re.compile(r"(?<![^\s,;])side[ :=]{1,3}(ally|enemy)\b", re.IGNORECASE)
_SIDES: dict[str, Side] = {"ally": "pc", "enemy": "npc"}


def split_kind(line: str | None, kinds: tuple[Kind, ...]) -> tuple[Kind | None, str | None]:
    """Take `kind nemesis` out of a line. Return that kind and the rest of the line, each None if there is none."""
    found = _KIND.search(line or "")
    if line is None or found is None:
        return None, line
    kind = find(found[1], {kind: kind for kind in kinds}, "kind", f"It is {either(kinds)}.")
    return kind, _without(found)


def split_side(line: str | None) -> tuple[Side | None, str | None]:
    """Take `side ally` or `side enemy` out of a line, in the same way."""
    found = _SIDE.search(line or "")
    if found is None:
        return None, line
    return find(found[1], _SIDES, "side"), _without(found)


def _without(found: re.Match[str]) -> str | None:
    return f"{found.string[: found.start()]},{found.string[found.end() :]}".strip(" ,;.\n") or None
