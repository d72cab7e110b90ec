"""Cutting a D6 stat block at its headings, which a PDF leaves anywhere on a line."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from bot.importers.d6_builder import STAT_NAMES
from bot.importers.d6_equipment import CODE, stock_armor
from bot.importers.markup import BULLET
from bot.importers.stat_blocks import BRACKET, named_groups, whole_lines
from bot.rules.d6.skills import ATTRIBUTES, SPELLINGS

ATTRIBUTE = rf"(?:{'|'.join(name for name, stat in SPELLINGS.items() if stat in ATTRIBUTES)}|know|perc)"

# What each section holds, with the headings that begin it.
_HEADINGS = {
    "stats": r"(?:force |key )?skills",
    "equipment": r"equipment|equipped with|gear|weapons?",
    "abilities": r"special abilities|special skills|natural (?:abilities|weapons)|abilities|story factors",
    "powers": r"force powers",
    "detail": r"type|template|species|gender|sex|age|height|weight|size|scale|orneriness|availability|cost|source",
    "prose": (
        r"capsule|(?:physical )?description|background|personality|objectives|(?:a )?quote|(?:game |equipment )?notes?"
    ),
}
_ANY_HEADING = "|".join(_HEADINGS.values())
HEADING = rf"\b(?:{_ANY_HEADING}|armou?r) ?:|^(?:skills|equipment|gear|weapons|special abilities|force powers)$"
_NUMBERED = r"(?:(?:character|force|dark\sside)\spoints?|move)[\s:]{1,3}\d|force[-\s]sensitive\??:|this\scharacter\sis"
_START = re.compile(
    rf"{BRACKET}|\b(?:{named_groups(_HEADINGS)}) ?(?::|$)"
    rf"|\b(?P<number>{_NUMBERED})|\b(?P<attribute>{ATTRIBUTE})[\s:]{{1,3}}(?:{CODE}|\+[12] (?=[A-Z]{{4}}))",
    re.IGNORECASE | re.MULTILINE,
)
_END_OF_DETAIL = re.compile(rf"\n|[.;] (?!\d)|, (?=[a-z ]{{1,30}} {CODE})")
_SKILL_AND_CODE = re.compile(rf"([^:()]{{1,40}}?)(?:: [a-z -]{{1,40}})? {CODE}(?:[,.]|$)")
_ITEM_AND_CODE = re.compile(rf"[^:().,]{{1,40}}\((?:str|\+?{CODE})", re.IGNORECASE)


def sections(body: str) -> Iterator[tuple[str, str]]:
    """Yield each section's kind and its text. What stands under no heading is stats."""
    cuts = [("stats", 0, 0)]
    for found in _START.finditer(body):
        kind, within = found.lastgroup, cuts[-1][0]
        if kind in _HEADINGS and _is_heading(found):
            cuts.append((kind, found.start(), found.end()))
        elif within != "stats" and kind is not None and _resumes_stats(found, within):
            cuts.append(("stats", found.start(), found.start()))
    for (kind, heading, start), (_, end, _) in pairwise([*cuts, ("", len(body), 0)]):
        if kind == "detail":
            stop = _END_OF_DETAIL.search(body, start, end)
            middle = stop.start() if stop else end
            yield kind, body[heading:middle]
            yield "stats", body[middle:end]
        elif kind == "prose":
            yield from _words_and_stats(kind, body[heading:end])
        elif kind in ("abilities", "powers"):
            yield from _words_and_stats(kind, body[start:end])
        else:
            yield kind, body[start:end]


def _words_and_stats(kind: str, text: str) -> Iterator[tuple[str, str]]:
    """Take any line of skills or equipment out of a section of words, since nothing marks where one ends."""
    for are_stats, lines in groupby(whole_lines(text), _is_line_of_stats):
        yield "stats" if are_stats else kind, "\n".join(lines)


def _is_line_of_stats(line: str) -> bool:
    line = line.strip(f" {BULLET}")
    if (skill := _SKILL_AND_CODE.match(line)) and STAT_NAMES.get(skill[1]):
        return True
    is_item = line[:1].isupper() and _ITEM_AND_CODE.match(line)
    return bool(is_item or stock_armor(line.rpartition(":")[2]))


def _begins_a_phrase(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 3, 0) : found.start()]
    return re.search(r"(?:^|[\n.,;:|)•\d]|\d[dD]) ?$", before) is not None


def _is_heading(found: re.Match[str]) -> bool:
    """Tell a heading from the same word in a sentence, such as `one of these skills:`."""
    return _begins_a_phrase(found) or (found[0][0].isupper() and found[0].endswith(":"))


def _resumes_stats(found: re.Match[str], within: str) -> bool:
    """Tell whether a stat ends a section of words, or is only spoken of in it, as in `tentacles of Strength 6D`."""
    if found.lastgroup == "number":
        return _begins_a_phrase(found) or ":" in found[0]
    if found.lastgroup == "attribute":
        starts_line = found.string[found.start() - 1] == "\n"
        return (
            within in ("detail", "equipment")
            or starts_line
            or found["attribute"].upper() == found["attribute"] != "STR"
        )
    return False
