"""Making text safe to show, and making it fit."""

import re
import string
from collections.abc import Iterable, Sequence
from functools import lru_cache

from bot.rules.common.events import NOBODY

LINE_LENGTH = 1_000
BAR_CELLS = 10
PHONE_COLUMNS = 38
MARKDOWN_ELEMENTS = 190  # Discord's clients stop drawing a message after about 200.

# Markdown, links, mentions and emoji codes all need one of these, as do lists and quotes at a line's start.
_ACTIVE = re.compile(r"[\\*_~`|\[\]<>#]|:(?=\S)|^[-+]|(?:(?<=^\d)|(?<=^\d\d))\.|\.(?=gg/|com/)")
_CODE = re.compile(r"(`[^`\n]+`)")
_ICON = re.compile(r"<:\w+:[0-9]+>")
# What a client draws as one element. A pair of marks is one, so each mark of the last kind counts for a half.
_ELEMENT = re.compile(
    r"""
      \\(?P<escaped>.)
    | `[^`\n]+` | <[^<>\n\\]+> | ^(?:-\#|[->]|\#+|[0-9]+\.)[ ]
    | (?P<mark>(?P<emphasis>\*\*?) | __? | ~~ | \|\|)
    """,
    re.MULTILINE | re.VERBOSE,
)
_TO_FULL_WIDTH = 0xFEE0  # From an ASCII sign to its wide twin, which is no markdown.
_NO_PING = "@\u200b"


@lru_cache(maxsize=1024)  # A card escapes the same few names many times.
def escape(text: str) -> str:
    """Make a user's text show as text: no markdown, links or pings."""
    return _ACTIVE.sub(r"\\\g<0>", text).replace("@", _NO_PING)


def unescape(text: str) -> str:
    """Give back the text that `escape` was given."""
    return re.sub(r"\\(.)", r"\1", text).replace(_NO_PING, "@")


def prose(text: str) -> str:
    """Escape a sentence, apart from its `examples`, inside which Discord renders nothing."""
    return "".join(part if nth % 2 else escape(part) for nth, part in enumerate(_CODE.split(text)))


def bold(text: str) -> str:
    """Escape text and embolden it."""
    return f"**{escape(text)}**"


def mention(user: int | None) -> str:
    """Name a user, who may have had their id erased."""
    if user is None or user == NOBODY:
        return "someone"
    return f"<@{user}>"


def small(text: str) -> str:
    """Set a line in Discord's small grey type."""
    if text:
        return f"-# {text}"
    return ""


def first_sentence(text: str) -> str:
    """Cut text after its first full stop."""
    sentence, stop, _ = text.partition(". ")
    return sentence + stop.strip()


def columns(line: str) -> int:
    """Measure how wide a line of text reads, without its markdown. An icon is nearly as wide as three letters."""
    return len(re.sub(r"[*`\\]", "", _ICON.sub("###", line)))


def folded(parts: Sequence[str], separator: str = " · ") -> str:
    """Join parts on one line. If that is too wide for a phone and two lines will do, break between parts."""
    whole = separator.join(parts)
    if columns(whole) > PHONE_COLUMNS:
        for cut in reversed(range(1, len(parts))):
            halves = separator.join(parts[:cut]), separator.join(parts[cut:])
            if all(columns(half) <= PHONE_COLUMNS for half in halves):
                return "\n".join(halves)
    return whole


def size(text: str) -> int:
    """Measure text as the strictest of Discord's clients does, in UTF-16 units."""
    return len(text.encode("utf-16-le", "replace")) // 2


def clip(text: str, limit: int) -> str:
    """Cut text down to a limit, marking the cut."""
    if len(text) <= limit // 2 or size(text) <= limit:
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def elements(text: str) -> float:
    """Count the markdown elements in text, escapes included."""
    return sum(map(_weight, _ELEMENT.finditer(text)))


def _weight(element: re.Match[str]) -> float:
    return 0.5 if element["mark"] else 1


def drawable(text: str, most: float) -> str:
    """Bring text down to so many markdown elements, giving up its looks before any of its words.

    Emphasis goes first. Then escaped signs become wide ones that need no escape. Only then is the text cut.
    """
    if len(text) <= most or elements(text) <= most:
        return text
    text = _ELEMENT.sub(lambda found: "" if found["emphasis"] else found[0], text)
    if elements(text) > most:
        text = _ELEMENT.sub(lambda found: _wide(found["escaped"]) if found["escaped"] else found[0], text)
    for found in _ELEMENT.finditer(text):
        if (most := most - _weight(found)) < 0:
            return text[: found.start()] + "…"
    return text


def _wide(sign: str) -> str:
    return chr(ord(sign) + _TO_FULL_WIDTH) if sign in string.punctuation else sign


def left_of(now: object, as_built: object) -> str:
    """Write "2 (of 4)" for a number that damage has changed."""
    return str(now) if now == as_built else f"{now} (of {as_built})"


def signed(amount: int) -> str:
    """Write a term of a sum: "+ 2", "− 4"."""
    return f"{'−' if amount < 0 else '+'} {abs(amount)}"


def dotted(parts: Iterable[str]) -> str:
    """Join the parts that are not empty, on one line."""
    return " · ".join(filter(None, parts))


def bar(value: float, maximum: float) -> str:
    """Draw a bar, which is empty only at nothing and full only at the maximum."""
    if value <= 0 or value >= maximum:
        filled = BAR_CELLS if value > 0 else 0
    else:
        filled = min(max(round(BAR_CELLS * value / maximum), 1), BAR_CELLS - 1)
    return "▰" * filled + "▱" * (BAR_CELLS - filled)


def paginate(blocks: Iterable[list[str]], limit: int, gap: str = "\n\n") -> list[str]:
    """Lay blocks of lines out on pages, splitting a block only if it is longer than a page."""
    pages = [""]
    for block in filter(None, blocks):
        lines = [clip(line, LINE_LENGTH) for line in block]
        whole = "\n".join(lines)
        for nth, piece in enumerate([whole] if size(whole) <= limit else lines):
            separator = "\n" if nth else gap
            joined = separator.join(filter(None, [pages[-1], piece]))
            if size(joined) <= limit:
                pages[-1] = joined
            else:
                pages.append(piece)
    return pages


def page_number(page: int, pages: int) -> str:
    """Write "page 2 of 3", or nothing if there is only one."""
    if pages > 1:
        return f"page {page + 1} of {pages}"
    return ""
