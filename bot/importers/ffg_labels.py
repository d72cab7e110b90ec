"""The many ways in which GMs label an FFG character's numbers, and their rewriting as `label: number`."""

import re

from bot.importers.grids import Grid
from bot.importers.stat_blocks import named_groups
from bot.rules.ffg.skills import CHARACTERISTICS

_THRESHOLD = r"(?:threshold|thresh|thr|th|t)\b\.?"
_DEFENSE = r"def(?:en[cs]es?)?\b\.?"
_MELEE, _RANGED = r"m(?:elee)?", r"r(?:anged?)?"


def _both_defenses(first: str, second: str) -> str:
    both = rf"{first} ?[/|] ?{second}"
    return rf"{both} {_DEFENSE}|{_DEFENSE}:? ?(?:\({both}\)|{both}\b)"


CHARACTERISTIC_SPELLINGS = {
    "Brawn": "brawn|brn|bra|br",
    "Agility": "agility|agil|agi|agl|ag",
    "Intellect": "intellect|intelligence|int",
    "Cunning": "cunning|cunn|cun|cu",
    "Willpower": "willpower|will|wil|wp",
    "Presence": "presence|pres|pre|prs|pr",
}
# Each stat with its spellings. Where one label begins another, the longer comes first.
_SPELLINGS = CHARACTERISTIC_SPELLINGS | {
    "soak": r"soak(?:[\s_]value)?",
    "wounds": rf"(?:wounds?|w\.?)[\s_]?{_THRESHOLD}|wounds?|wt",
    "strain": rf"(?:strain|s\.?)[\s_]?{_THRESHOLD}|strain|st",
    "melee_then_ranged": _both_defenses(_MELEE, _RANGED),
    "ranged_then_melee": _both_defenses(_RANGED, _MELEE),
    "melee_defense": rf"{_MELEE}\.?[\s_-]?{_DEFENSE}|{_DEFENSE} ?\({_MELEE}\)",
    "ranged_defense": rf"{_RANGED}\.?[\s_-]?{_DEFENSE}|{_DEFENSE} ?\({_RANGED}\)",
    "defense": _DEFENSE,
    "silhouette": "silhouette|sil",
    "force_rating": r"force\srating|fr",
    "count": r"count|group\ssize|group\sof",
}
LABEL = rf"(?<![\w-])(?:{'|'.join(_SPELLINGS.values())})(?![^\W\d])"
_STAT_BY_GROUP = re.compile(named_groups(_SPELLINGS), re.IGNORECASE)
_SINGLY = {
    "melee_then_ranged": ["Melee defense", "Ranged defense"],
    "ranged_then_melee": ["Ranged defense", "Melee defense"],
    "defense": ["Defense", "/"],
}

_TITLE = r"(?:characteristics|(?:derived )?(?:attributes|stats|statistics)|derived)"
_TITLE_LINE = re.compile(rf"^(?:• )?{_TITLE}(?: ?:[ \n]?|$\n?)", re.IGNORECASE | re.MULTILINE)
_INITIALS = re.compile(
    r"\b" + r"[ ,;/|]{1,3}".join(rf"{name[0]}[ :]{{0,2}}(\d)" for name in CHARACTERISTICS), re.IGNORECASE
)
_ROW_OF_INITIALS = re.compile(r"\b" + r"[ /|]{1,3}".join(name[0] for name in CHARACTERISTICS) + r"\b", re.IGNORECASE)
_SIX_AFTER_A_NAME = re.compile(r"(?<=[^\s\d/|,-]):? (?=[1-7](?:[ /][1-7]){5}$)", re.MULTILINE)
_NUMBER_IN_BRACKETS = re.compile(rf"({LABEL}) ?[(\[](\d{{1,3}})[)\]](?![ :]{{0,2}}\d)", re.IGNORECASE)
_RANGED_SKILL = r"\b(?:ranged|rng)[ :(-]{1,3}"
_HEAVY = re.compile(rf"{_RANGED_SKILL}(?:hvy|h)\b\)?", re.IGNORECASE)
_LIGHT = re.compile(rf"{_RANGED_SKILL}(?:lt|l)\b\)?", re.IGNORECASE)
_ADVERSARY = re.compile(r"(?:(?<=[:,;] )|^)adv\.?(?= ?\d(?:[,.;]|$))", re.IGNORECASE | re.MULTILINE)
_SHORTHAND = {_HEAVY: "Ranged (Heavy)", _LIGHT: "Ranged (Light)", _ADVERSARY: "Adversary"}
_SIDE = rf"(?:{_MELEE}|{_RANGED})\b"
_SIDE_FIRST = re.compile(
    rf"\b{_DEFENSE}[\s:(]{{1,3}}({_SIDE})[ :]{{0,2}}(\d)(?:[ ,;/|]{{1,3}}({_SIDE})[ :]{{0,2}}(\d))?\)?", re.IGNORECASE
)
_NUMBER_AND_SIDE = rf"(\d) ?\(?({_SIDE})\)?"
# Not in `Defense 1 Melee 2` or `Defense 1 Ranged (Light) 2`, where the word is a skill.
_SIDE_LAST = re.compile(
    rf"\b{_DEFENSE}[ :]{{1,3}}{_NUMBER_AND_SIDE}(?:[ ,;/|]{{1,3}}{_NUMBER_AND_SIDE})?(?!\.? ?def| ?[-:(\[\w])",
    re.IGNORECASE,
)
_DEFENSE_AND_COMMA = re.compile(
    rf"(\b{_DEFENSE}(?: ?\([^()]{{3,14}}\))?[\s:]{{0,3}}\d)(?:, ?|\s)(?=\d(?:(?! ?\w)| {LABEL}| skills))", re.IGNORECASE
)
_BOTH_THRESHOLDS = re.compile(
    rf"\b(?:wounds?|wt?)\.? ?(?:[/|&]|and) ?(?:strain|st?)\b\.?(?: thresholds| {_THRESHOLD})?", re.IGNORECASE
)
_THRESHOLD_INITIALS = re.compile(r"\bW[ :]{1,2}(\d{1,3})[ ,;/|]{1,3}S[ :]{1,2}(?=\d)")
_STOP_IN_LABEL = re.compile(LABEL, re.IGNORECASE)


def stat_named(label: str) -> str | None:
    """Give the key of `_SPELLINGS` for a label."""
    if found := _STAT_BY_GROUP.fullmatch(label.strip(" .:=-")):
        return found.lastgroup
    return None


def _spread(labels: list[str], values: int) -> list[str]:
    """Give each defense a label for both of its numbers, if there are numbers enough."""
    if values <= len(labels):
        return labels
    return [single for label in labels for single in _SINGLY.get(stat_named(label) or "", [label])]


_GRID = Grid(LABEL, r"(?<![\w+])\d{1,4}\b|(?<![^\s/])-(?![^\s,;]| \d)", _spread)


def labelled(text: str) -> str:
    """Rewrite text so that each number follows a label of its own."""
    text = _TITLE_LINE.sub("", text)
    text = _BOTH_THRESHOLDS.sub("Wounds/Strain", _THRESHOLD_INITIALS.sub(r"Wounds \1, Strain ", text))
    text = _SIX_AFTER_A_NAME.sub("\n", text)
    text = _NUMBER_IN_BRACKETS.sub(r"\1 \2", text)
    for short, in_full in _SHORTHAND.items():
        text = short.sub(in_full, text)
    text = _ROW_OF_INITIALS.sub(" ".join(CHARACTERISTICS), text)
    text = _INITIALS.sub(_characteristics, text)
    text = _SIDE_FIRST.sub(lambda found: _defenses(found.group(1, 2), found.group(3, 4)), text)
    text = _SIDE_LAST.sub(lambda found: _defenses(found.group(2, 1), found.group(4, 3)), text)
    text = _GRID.paired(text).replace("\n/: ", "/")
    text = _DEFENSE_AND_COMMA.sub(r"\1/", text)
    # The stop in `W. Threshold` would end a piece, as would the bar in `M|R Defense`.
    return _STOP_IN_LABEL.sub(lambda label: label[0].replace(".", " ").replace("|", "/").replace("  ", " "), text)


def _characteristics(found: re.Match[str]) -> str:
    return ", ".join(f"{name} {value}" for name, value in zip(CHARACTERISTICS, found.groups(), strict=True))


def _defenses(*sides: tuple[str, ...]) -> str:
    return ", ".join(f"{side} defense {value}" for side, value in sides if side)
