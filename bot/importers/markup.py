"""Undoing what a PDF, Markdown, a wiki or a forum adds to a stat block, so that only its words are left."""

import html
import re
import unicodedata

from bot.importers import tables
from bot.importers.notes import Notes
from bot.rules.common.typed import straighten, tidy

BULLET = "•"

# Each kind of mark with what takes its place, in the order that they come off.
_WRITTEN = (
    (r"^[ \t]*+(?:> ?)++", ""),  # A quotation.
    (r"^ *+(?:```|~~~)\w*+ *+$", ""),  # A code fence.
    (r"\x1b\[[\d;]{0,12}m", ""),  # The colours of Discord's `ansi` fence.
    (r"<br ?/?>", "\n"),
    (r"</?(?:b|i|u|p|em|strong|div|span|h\d)\b[^<>\n]{0,80}>", ""),
    (r"\[/?(?:b|i|u|code|quote|center|size|color|list)(?:=[^\[\]\n]{1,20})?\]|\[!\w{1,20}\]", ""),
    (r"\[\[(?:[^\[\]|\n]{1,80}\|)?([^\[\]\n]{1,80})\]\]", r"\1"),  # A wiki's link.
    (r"\[([^\[\]\n]{1,80})\]\((?:http|#|\.{0,2}/)[^()\s]{0,200}\)", r"\1"),  # Markdown's link.
    (r"^ *+(?:[-=_*] ?){3,}+$", ""),  # A rule across the page.
    (r"^[ \t]*+[-+*] (?=\D)|[●▪◦■·]", f"{BULLET} "),
    (r"^ *+(?:#++|={2,6})|={2,6} *+$", ""),  # A heading.
    (r"[*`\ue000-\uf8ff]|'{2,5}|(?<![^\W_])_|_(?![^\W_])", ""),  # Emphasis, and a PDF's private symbols.
)
MARKS = [(re.compile(mark, re.IGNORECASE | re.MULTILINE), instead) for mark, instead in _WRITTEN]
# It takes two lines to make a list, since a sentence that wraps may leave its last number at the start of one.
_NUMBERED_LIST = re.compile(r"^ *+1[.)] .*+\n *+2[.)] .*+(?:\n *+\d[.)] .*+)*+", re.MULTILINE)
_ENTITY = re.compile(r"&#?\w{1,8};")
_STRUCK_OUT = re.compile(r"(?<!~)~~([^~\n]{1,80})~~")
_BROKEN_WORD = re.compile(r"(?<=[^\W\d])[-\u00ad] ?\n ?(?=[a-z])")


def plain(text: str, notes: Notes) -> str:
    """Leave only words, one `BULLET` for every kind of bullet, and tables written out as labelled values."""
    text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    text = "\n".join(straighten(unicodedata.normalize("NFKC", text)).splitlines())
    for words in _STRUCK_OUT.findall(text):
        notes.add("Struck out, so not used", words)
    text = _STRUCK_OUT.sub("", text)
    for mark, instead in MARKS:
        text = mark.sub(instead, text)
    text = _NUMBERED_LIST.sub(lambda items: re.sub(r"(?m)^ *+\d[.)]", BULLET, items[0]), text)
    lines = tables.written_out(text.split("\n"), notes)
    text = _BROKEN_WORD.sub("", "\n".join(" ".join(line.split()) for line in lines))
    return "\n".join(tidy(line) for line in text.split("\n"))
