"""The ways in which books and GMs give an FFG craft's numbers, and their rewriting as `label number`."""

import re

from bot.importers import ffg_profiles
from bot.importers.craft.names import NUMBER_WORD, value_of
from bot.importers.grids import Grid
from bot.importers.stat_blocks import without_outer_brackets
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, quoted
from bot.rules.ffg.vehicles.zones import FORE_AND_AFT, ZONES

_THRESHOLD = r"\s(?:threshold|thresh|thr)\b"
_DEFENSE = r"(?:def(?:en[cs]es?)?|shields?)\b\.?"
_ZONE = r"(?:fore|forward|front|fwd|port|starboard|stbd|aft|rear)\b"
# Not the start of a model number, as in `HT-2200`.
_HULL = rf"(?:hull(?:\s(?:trauma|integrity|points))?|h\.?tt?\b\.?(?!-\d)|trauma)(?:{_THRESHOLD})?"
_STRAIN = rf"(?:(?:sys(?:tems?|\.)?\s)?strain|s\.?st?\b\.?(?!-\d))(?:{_THRESHOLD})?|sys(?:tems?|\.)?(?:{_THRESHOLD})?"
_NUMBERS = {
    "silhouette": r"silhouette|sil\b\.?",
    "speed": r"(?:(?:top|max\.?|maximum)\s)?speed|spd",
    "handling": "handling|hand|hdl",
    "armor": "armou?r|arm",
    "hull": _HULL,
    "strain": _STRAIN,
    "massive": "massive",
}
# Each number with its spellings.
SPELLINGS = _NUMBERS | {
    "fore": rf"(?:fore|forward|front|fwd)(?: {_DEFENSE})?",
    "port": rf"port(?: {_DEFENSE})?",
    "starboard": rf"(?:starboard|stbd)(?: {_DEFENSE})?",
    "aft": rf"(?:aft|rear)(?: {_DEFENSE})?",
    "defense": _DEFENSE,
}
LABEL = rf"(?<![\w-])(?:{'|'.join(SPELLINGS.values())})(?![^\W\d])"
# What the books list and no rule here uses.
DETAIL = (
    r"(?:(?:hull|vehicle) type(?: ?/ ?(?:class|model))?|type|class|model|manufacturer|hyperdrive|primary|backup"
    r"|navicomputer|sensors?(?: range)?|max(?:imum)? altitude|(?:(?:ship|station)'s )?complement|crew|consumables"
    r"|(?:encumbrance|passengers?|cargo)(?: capacity)?|(?:price|cost)(?: ?/ ?rarity)?|rarity"
    r"|(?:starfighter|vehicle) complement|(?:customi[sz]ation )?hard ?points)"
)

_VALUE = r"(?:[-+]?\d{1,4}\b|-(?![^\s/|,;.]))"
_ZONES_BY_COUNT: dict[int, list[str]] = {2: [*FORE_AND_AFT], 4: [*ZONES]}
_DETAIL_ABOVE_ITS_VALUE = re.compile(
    rf"^({DETAIL}):?\n\n?(?!{LABEL}:?$|{DETAIL}:?$|weapons)", re.IGNORECASE | re.MULTILINE
)
_LABEL_ABOVE_A_GAP = re.compile(
    rf"^({LABEL}(?:[ :/(]{{1,3}}{_ZONE}){{0,4}}\)?:?)\n\n(?=[-+]?\d|-)", re.IGNORECASE | re.MULTILINE
)
# As in `an armor rating of three` and `handling is minus 1`.
_IN_A_SENTENCE = re.compile(
    rf"({LABEL})(?:\s(?:rating|value|score))?(?:\s(?:of|is|are|at))?(?:-(?=\d [a-z])|:?\s)(minus |plus )?"
    rf"(?:(?=[-+]?\d)|(zero|{NUMBER_WORD})(?=[,.;]|\sand\b|$))",
    re.IGNORECASE | re.MULTILINE,
)
# As in `with 3 armor and 20 hull`.
_NUMBER_FIRST = re.compile(
    rf"((?:^|[,;:]|\b(?:and|with|has|have|an?))\s?)(?<![\w-][-+])([-+]?\d{{1,4}}) (?:points? of )?"
    rf"((?:{'|'.join(_NUMBERS.values())}|(?:{_ZONE} )?{_DEFENSE}))(?=[,.;]|\sand\b|$)",
    re.IGNORECASE | re.MULTILINE,
)
_SIDES = rf"(?:to the |in the |at the )?\(?({_ZONE}(?:(?:,?\sand\s|, | & |/){_ZONE}){{0,3}})\)?(?![- ]mounted)"
_NUMBER_AND_SIDES = re.compile(rf"(\d)\s?{_SIDES}", re.IGNORECASE)
_DEFENSE_NUMBER_FIRST = re.compile(
    rf"\b{_DEFENSE}[\s:=]{{0,3}}(?=\d)((?:[\s,;/|]{{0,3}}(?:and\s)?\d\s?{_SIDES}){{1,4}}+)"
    rf"(?!(?: {_DEFENSE})?[ :]{{1,2}}\d\b(?! {LABEL}))",
    re.IGNORECASE,
)
_ZONES_OF_DEFENSE = re.compile(rf"\b{_DEFENSE}[\s:(,-]{{1,3}}({_ZONE}(?: ?/ ?{_ZONE}){{0,3}})\)?", re.IGNORECASE)
_INITIALS_OF_ZONES = re.compile(rf"\b{_DEFENSE}[ :(]{{1,3}}f/(p/s/)?a\b\)?", re.IGNORECASE)
_ROW_OF_DEFENSES = re.compile(
    rf"\b(?:{_DEFENSE}|({_ZONE}(?: ?/ ?{_ZONE}){{1,3}}))[\s:=]{{0,3}}({_VALUE}(?:[ /|,]{{1,3}}{_VALUE}){{1,3}})",
    re.IGNORECASE,
)
# The 4 of `Hull 4/18`. After a slash, as in `HT/SS 18/14`, the two numbers are the two thresholds.
_HARM_SO_FAR = re.compile(
    rf"(?<![\w/])(?<!/ )((?:{_HULL}|{_STRAIN})[ :=]{{1,3}})(\d{{1,4}})(?: ?/ ?| of )(\d{{1,4}})", re.IGNORECASE
)
_STOP_IN_LABEL = re.compile(rf"{LABEL}(?=[ :]{{1,2}}[-+]?\d)", re.IGNORECASE)


def recognises(text: str) -> bool:
    """Tell whether text has a craft's numbers, wherever they stand. A character has no handling and no hull."""
    words = set(re.findall(r"[a-z]+", fold(text)))
    has_own_stat = words & {"handling", "hdl", "hull", "ht", "htt"}
    has_another = words & {"silhouette", "sil", "trauma"} or {"hull", "handling"} <= words
    return bool(has_own_stat and has_another and re.search(r"\d", text))


def labelled(text: str) -> str:
    """Rewrite text so that each number, and each zone's defense, follows a label of its own."""
    text = ffg_profiles.on_one_line(
        without_outer_brackets(text, recognises)
    )  # First, since an arc alone on a line looks like a zone.
    text = _LABEL_ABOVE_A_GAP.sub(r"\1\n", _DETAIL_ABOVE_ITS_VALUE.sub(r"\1: ", text))
    text = _STOP_IN_LABEL.sub(lambda label: label[0].replace(".", ""), text)
    text = _IN_A_SENTENCE.sub(_plain_number, text)
    text = _DEFENSE_NUMBER_FIRST.sub(_zones_first, text)
    text = _NUMBER_FIRST.sub(r"\1\3 \2", text)
    text = _HARM_SO_FAR.sub(_threshold, text)
    text = _INITIALS_OF_ZONES.sub(lambda found: "/".join(ZONES if found[1] else FORE_AND_AFT), text)
    text = _GRID.paired(_ZONES_OF_DEFENSE.sub(r"\1", text))
    return _ROW_OF_DEFENSES.sub(_defenses, text)


def _plain_number(found: re.Match[str]) -> str:
    sign = {"minus ": "-", "plus ": "+"}.get((found[2] or "").lower(), "")
    digits = ""
    if found[3]:
        digits = "0" if fold(found[3]) == "zero" else str(value_of(found[3]))
    gap = "\n" if found[0].endswith("\n") else " "
    return f"{found[1]}{gap}{sign}{digits}"


def _zones_first(found: re.Match[str]) -> str:
    """Rewrite `Defense 2 fore, 1 port and starboard`."""
    pairs = _NUMBER_AND_SIDES.findall(found[1])
    return ", ".join(f"{zone} {value}" for value, zones in pairs for zone in re.findall(_ZONE, zones, re.IGNORECASE))


def _threshold(found: re.Match[str]) -> str:
    """Keep the threshold of `Hull 4/18`, and leave any harm where it will be listed as not used."""
    harm = f" ({found[2]} of {found[3]})" if int(found[2]) else ""
    return f"{found[1]}{found[3]}{harm}"


def _spread(labels: list[str], values: int) -> list[str]:
    """Give a bare `Defense` a label for each of its numbers. Four zones with two numbers are a small craft's."""
    if len(labels) == values + len(FORE_AND_AFT):
        return [label for label in labels if not re.match("port|starboard|stbd", label, re.IGNORECASE)]
    spread = []
    for label in labels:
        if re.fullmatch(_DEFENSE, label, re.IGNORECASE):
            spread += _ZONES_BY_COUNT.get(values - len(labels) + 1, [label])
        else:
            spread.append(label)
    return spread


_GRID = Grid(LABEL, rf"(?<!\w){_VALUE}", _spread)


def _defenses(row: re.Match[str]) -> str:
    values = re.findall(_VALUE, row[2])
    zones = re.findall(r"\w+", row[1] or "") or _ZONES_BY_COUNT.get(len(values), [])
    if len(zones) > len(values) == len(_ZONES_BY_COUNT[2]):  # A small craft has no sides.
        zones = _ZONES_BY_COUNT[2]
    if len(zones) != len(values):
        raise Refusal(f"I can't tell which zone is which in {quoted(row[0])}. Write it as `Defense 1/-/-/1`.")
    return ", ".join(f"{zone} {value}" for zone, value in zip(zones, values, strict=True))
