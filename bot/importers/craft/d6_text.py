"""A pasted D6 craft: `Label: value` pairs, often run together on one line.

A gun's name has no label. It is whatever stands before the gun's first one, at the end of the value above.
"""

import re
from dataclasses import dataclass

from bot.importers.craft.d6_builder import CraftBuilder
from bot.importers.craft.d6_guns import GunText
from bot.importers.craft.d6_labels import HULL, LABEL, NUMBERS, SCALES
from bot.importers.craft.names import AFTER_A_CRAFT, BEFORE_A_GUN
from bot.importers.d6_text import KINDS
from bot.importers.markup import BULLET
from bot.importers.notes import NOT_USED, has_only
from bot.importers.stat_blocks import BRACKET, Block, without_brackets
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import entries, fold, tidy

_CODE = re.compile(r"(?:[\dO]{1,3} ?D(?: ?\+ ?\d(?!\w))?|\+\d)(?!\w)", re.IGNORECASE)
_RANGES = re.compile(r"\d(?:[\d.,/ -]|(?<=[\d ])k?m\b)*+", re.IGNORECASE)
_FIRST_NUMBER = re.compile(r"^[1-9]\d{0,8}+(?:,\d{3})*+(?!\.\d| ?[mb]illion)")
_AFTER_A_VALUE = re.compile(rf" ?(?:{BRACKET})?")
_BEFORE_A_NAME = re.compile(rf"[.;]\s|{BULLET}|\n(?![(a-z])|(?i:{BEFORE_A_GUN})")
_SCALE = re.compile(rf"(?:{SCALES})\b", re.IGNORECASE)
_SPEED = re.compile(r"\d{1,3}(?:,\d{3})?\b(?! ?D)")
# The part of a value that a sheet keeps. The books add remarks, such as the gunners or the price when used.
_BEGINNINGS = {
    "space": _SPEED,
    "move": _SPEED,
    "crew": _FIRST_NUMBER,
    "price": _FIRST_NUMBER,
    "scale": _SCALE,
    "cover": re.compile(r"[13].[24]|full|none|half", re.IGNORECASE),
    "skill": re.compile(r"(?=[^,;(\n]{1,40}+(?:[,;(\n]|$))[^,;(\n]++|[^,;:(\n]{1,40}"),
}
_OF_A_GUN_BEGINNINGS = {"scale": _SCALE, "range": _RANGES, "air_range": _RANGES, "ammo": _FIRST_NUMBER}
_OF_A_GUN = ("arc", "fire_control", "damage", "range", "air_range", "ammo", "count")
_OF_EITHER = ("scale", "skill", "crew")

# For `pasted`: to tell craft apart, and find their names.
ONCE_A_BLOCK = re.compile(rf"\b(?:{HULL})[\s:=]{{1,3}}\d{{1,3}} ?D", re.IGNORECASE)
END_OF_NAME = re.compile(rf"{LABEL.pattern}|{AFTER_A_CRAFT}", re.IGNORECASE)


@dataclass
class _Pair:
    """A label, by its key in `d6_labels`, and all the text up to the next."""

    label: str
    written: str
    value: str


def read(block: Block) -> CraftBuilder:
    """Read a block."""
    builder = CraftBuilder(block.name, kind=KINDS.get(block.kind))
    if block.count:
        builder.notes.say(f"This is one craft, and not {block.count}.")
    own, guns = _grouped(_pairs(block.body))
    if [pair.label for pair in own].count("hull") > 1:
        raise Refusal("That gives a hull twice. If it holds two craft, put a blank line between them.")
    for pair in own:
        _take(builder, pair)
    if not guns and any(pair.label == "weapons" and not pair.value.strip() for pair in own):
        builder.notes.say("It ends before its weapons. Paste them too, or add them with `/character weapon`.")
    for name, pairs in guns:
        builder.add_gun(_gun(builder, name, pairs))
    return builder


def _pairs(body: str) -> list[_Pair]:
    pairs = [_Pair("remark", "", "")]
    start = 0
    for found in LABEL.finditer(body):
        is_prose = pairs[-1].label == "remark" and pairs[-1].written and not found[0].endswith(":")
        if is_prose:
            continue
        pairs[-1].value = body[start : found.start()]
        pairs.append(_Pair((found.lastgroup or "").replace("bare", "scale"), found[0], ""))
        start = found.end()
    pairs[-1].value = body[start:]
    return pairs


def _grouped(pairs: list[_Pair]) -> tuple[list[_Pair], list[tuple[str, list[_Pair]]]]:
    """Sort pairs into the craft's own and each gun's, and cut each gun's name from the value before it."""
    own: list[_Pair] = []
    guns: list[tuple[str, list[_Pair]]] = []
    armed = False
    for nth, pair in enumerate(pairs):
        armed = armed or pair.label in (*_OF_A_GUN, "weapons")
        if not armed or pair.label not in (*_OF_A_GUN, *_OF_EITHER):
            own.append(pair)
            continue
        if not guns or _begins_another(pair, pairs[nth - 1], [held.label for held in guns[-1][1]]):
            guns.append((_cut_name(pairs[nth - 1]), []))
        guns[-1][1].append(pair)
    return own, guns


def _begins_another(pair: _Pair, before: _Pair, labels: list[str]) -> bool:
    """Tell whether a label is the next gun's: it is a repeat, or follows this one's damage and then a name."""
    follows_a_name = before.label == "damage" and re.search(r"[^\W\d]{3}", without_brackets(before.value))
    follows_a_bracket = re.search(r";\s.*[^\W\d]{3}", before.value[-200:], re.DOTALL) and "damage" in labels
    return pair.label in labels or bool(follows_a_bracket or (follows_a_name and pair.label in ("arc", "fire_control")))


def _cut_name(before: _Pair) -> str:
    text, start = before.value.rstrip(f" \n(:,-{BULLET}"), 0
    if before.label in NUMBERS and (value := _CODE.match(text.lstrip()) or _RANGES.match(text.lstrip())):
        start = len(text) - len(text.lstrip()) + value.end()
        start += len(text[start:]) - len(_AFTER_A_VALUE.sub("", text[start:], count=1))
    start = max([start, *(mark.end() for mark in _BEFORE_A_NAME.finditer(text))])
    before.value = text[:start]
    return re.sub(
        r"^(?:(?:and|plus|an?) ){1,2}|,? (?:with|that has|doing|dealing)$",
        "",
        tidy(text[start:]).lstrip(" ),;"),
        flags=re.IGNORECASE,
    )


def _code(builder: CraftBuilder, pair: _Pair) -> str:
    """Read the code that a value begins with, and note anything else in it."""
    value = tidy(pair.value)
    found = _CODE.match(value)
    if found is None:
        if fold(value).strip(" .,;-") not in ("", "none", "0", "n/a"):
            builder.notes.add(NOT_USED, f"{pair.written} {value}")
        return ""
    _note_rest(builder, value[found.end() :])
    return found[0].upper().replace("O", "0")


def _note_rest(builder: CraftBuilder, text: str) -> None:
    builder.notes.unused(re.sub(BEFORE_A_GUN, "", text, flags=re.IGNORECASE).strip(" *"))


def _take(builder: CraftBuilder, pair: _Pair) -> None:
    """Take what a value begins with, and note the rest. A label that comes a second time is not used."""
    value = tidy(pair.value).strip(f" .,;|{BULLET}")
    match pair.label:
        case label if label in builder.stats:
            builder.notes.add(NOT_USED, f"{pair.written} {value}")
        case "hull" | "shields" | "maneuverability":
            builder.stats[pair.label] = _code(builder, pair)
        case "craft" if not builder.name or fold(value) == fold(builder.name):
            builder.name = builder.name or value
        case "hyperdrive" if fold(value) in ("none", "no", "n/a"):
            builder.stats["hyperdrive"] = "none"
        case "crew_skill":
            _take_crew_skills(builder, pair.value)
        case "weapons":
            builder.notes.unused(pair.written, but_for="weapons?|armament|guns")
            _note_rest(builder, value)
        case label if label in _BEGINNINGS and (found := _BEGINNINGS[label].match(pair.value.lstrip())):
            builder.stats[label] = found[0].replace(",", "").strip()
            rest = pair.value.lstrip()[found.end() :]
            if label == "scale":  # The books' short form gives the crew's skills next.
                _take_crew_skills(builder, rest)
            else:
                _note_rest(builder, rest)
        case _ if value:
            _note_rest(builder, f"{pair.written} {value}")


def _take_crew_skills(builder: CraftBuilder, line: str) -> None:
    for entry in entries(tidy(line)):
        code = _CODE.search(entry)
        if code is None:  # It often says only that it varies.
            _note_rest(builder, entry)
            continue
        skill = entry[: code.start()]
        if has_only(skill, "all|skills|typically"):
            skill = "crew skill "
        builder.add_crew_skill(skill + code[0])
        _note_rest(builder, entry[code.end() :])


def _gun(builder: CraftBuilder, name: str, pairs: list[_Pair]) -> GunText:
    values = {pair.label: tidy(pair.value).strip(f" .,;|{BULLET}") for pair in pairs}
    codes = {pair.label: _code(builder, pair) for pair in pairs if pair.label in ("fire_control", "damage")}
    for pair in pairs:
        if pair.label == "crew" or (pair.label == "air_range" and "range" in values):
            _note_rest(builder, f"{pair.written} {values[pair.label]}")
        elif pair.label in _OF_A_GUN_BEGINNINGS and (
            found := _OF_A_GUN_BEGINNINGS[pair.label].match(values[pair.label])
        ):
            _note_rest(builder, values[pair.label][found.end() :])
            values[pair.label] = found[0]
    return GunText(
        f"{values.get('count', '')} {name}".strip(),
        damage=codes.get("damage", ""),
        fire_control=codes.get("fire_control", ""),
        ranges=values.get("range", ""),
        air_ranges=values.get("air_range", ""),
        arcs=values.get("arc", ""),
        skill=values.get("skill", ""),
        scale=values.get("scale", ""),
        ammo=values.get("ammo", ""),
    )
