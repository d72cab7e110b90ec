"""A weapon's profile in an FFG stat block, in brackets as the books print it or along a line as GMs note it."""

import re

from bot.importers.ffg_names import is_skill, near_skill, skills_in
from bot.importers.ffg_weapons import CATALOGUE, NO_DAMAGE, WeaponText
from bot.importers.markup import BULLET
from bot.importers.notes import Notes
from bot.importers.stat_blocks import (
    BRACKET,
    NATURAL_WEAPON,
    pieces,
    singular,
    split_outside_brackets,
    without_brackets,
)
from bot.rules.common.typed import fold
from bot.rules.common.values import replace

_AMOUNT = r"(?:br(?:awn)? ?)?\+? ?\d{1,4}"
_DAMAGE = r"(?:damage|dam|dmg)"
PROFILE = re.compile(
    rf"\b{_DAMAGE}(?![^\W\d])(?: of| -(?= \d))?[ :]{{0,3}}({_AMOUNT}|{NO_DAMAGE})|(?<!\w)({_AMOUNT}|no) {_DAMAGE}\b",
    re.IGNORECASE,
)
_CRIT = r"crit(?:ical)?(?: rating)?(?![^\W\d])"
_BAND = "engaged|close|short|medium|long|extreme"
_ARC = r"(?:fir(?:e|ing) )?arcs?\b"
_PART = rf"(?:skill|{_DAMAGE}|{_CRIT}|range|special|qualities|{_ARC})"
_STOP = re.compile(r"\b(dam|dmg|crit|rng)\.(?= ?[-+:\d]| (?-i:[A-Z]\w++[,;)]))", re.IGNORECASE)
_PART_ABOVE_ITS_VALUE = re.compile(rf"^({_PART}):?\n\n?(?!{_PART}\b)", re.IGNORECASE | re.MULTILINE)
_A_PART_A_LINE = re.compile(
    rf"(?:\n\n?(?:{BULLET} )?{_PART}: (?![^\n]{{0,120}}?\b{_CRIT}[ :]{{1,2}}\d)[^\n]{{1,120}}+){{3,7}}+", re.IGNORECASE
)
_MORE_THAN_DAMAGE = re.compile(
    rf"\b(?:{_CRIT}(?: of)?[ :]{{0,3}}(?:[-\d]|n/a|none)|\d {_CRIT}|range[ :(\[]{{1,3}}(?:{_BAND})|fire arc)",
    re.IGNORECASE,
)
_FIRST_PART = re.compile(rf"\b(?:{_ARC}|{_DAMAGE}\b|{_CRIT}|(?:skill|range):)|\b\d{{1,4}} {_DAMAGE}\b", re.IGNORECASE)
_END_OF_NAME = re.compile(r"[,;|(]| (?:that|which|dealing|doing|with) ")
_BRACKET_AFTER_A_NAME = re.compile(r"\([^()]{0,80}\)$")
_NEXT_PART = re.compile(
    rf" [/|] |(?:(?<=[\d-])|(?<=damage)),? (?={_CRIT}|range\b|{_BAND}|and |with |at )"
    rf"|(?<!\d) (?={_DAMAGE}[ :]{{1,2}}[-+\d])|(?<!damage)(?<!range) - (?=[^\W\d]|\d{{1,4}} {_DAMAGE})",
    re.IGNORECASE,
)
_LEADING_WORDS = re.compile(r"^(?:(?:and|with|at|an?|that|which|deals?|dealing|does|doing) ){1,4}", re.IGNORECASE)
_PARTS = {
    "damage": PROFILE,
    "crit": re.compile(rf"{_CRIT}(?: of| -)?[ :]*+(\d++|{NO_DAMAGE}|$)|(\d|no) {_CRIT}", re.IGNORECASE),
    "range": re.compile(rf"(?:range|rng)\b[- :(\[]*+(\w*+)\W*+|({_BAND})(?: range)?", re.IGNORECASE),
}
_SKILL_BY_WORD = {
    "Lightsaber": "lightsab",
    "Brawl": NATURAL_WEAPON,
    "Ranged (Light)": "pistol|grenade|hold-?out",
    "Ranged (Heavy)": "rifle|carbine",
    "Melee": "kni[fv]e|sword|blade|club|staff|spear|axe?\\b",
}


def on_one_line(body: str) -> str:
    """Put a profile that has a line for each of its parts in brackets, after the name on the line above."""

    def in_brackets(profile: re.Match[str]) -> str:
        parts = filter(None, profile[0].replace(f"{BULLET} ", "").split("\n"))
        return f" ({'; '.join(parts)});"

    return _A_PART_A_LINE.sub(in_brackets, _PART_ABOVE_ITS_VALUE.sub(r"\1: ", body))


def without_stops(text: str) -> str:
    """Drop the stop in `Dam. 6`, which would end a sentence."""
    return _STOP.sub(r"\1", text)


def is_whole(text: str) -> bool:
    """Tell whether text has a critical rating, a range or an arc, as a profile does and talk of damage does not."""
    return _MORE_THAN_DAMAGE.search(text) is not None


def bracketed(line: str) -> str:
    """Rewrite `Knife: Melee, Damage +1, Crit 3` with its profile in brackets. Leave any other line as it is."""
    line = without_stops(line)
    outside = without_brackets(line)
    first_part = _FIRST_PART.search(line)
    if first_part is None or len(PROFILE.findall(outside)) != 1 or not is_whole(outside):
        return line
    before = line[: first_part.start()]
    name, *after_a_colon = split_outside_brackets(before, ": | - ")
    last_words = re.split("[,;|]", name)[-1]
    # A name may have commas if a colon ends it, but the colon of `Rifle, Ranged: Heavy` is the skill's.
    is_ended = after_a_colon and not is_skill(last_words + re.split("[,;|]", after_a_colon[0])[0])
    if end := (_BRACKET_AFTER_A_NAME if is_ended else _END_OF_NAME).search(name):
        name = name[: end.start()]
    profile = line[len(name) :].lstrip(" :-,;|.").rstrip(" :,;|.")
    if skill := re.match(BRACKET, profile):
        profile = f"{skill[0][1:-1]};{profile[skill.end() :]}"
    return f"{name} ({profile});"


def parts_of(name: str, inside: str, notes: Notes) -> WeaponText:
    """Sort out `Ranged [Heavy]; Damage 9; Critical 3; Range [Long]; Stun setting`, in any order."""
    values: dict[str, str] = {}
    qualities = []
    for written in pieces(_NEXT_PART.sub(";", inside), frozenset()):
        part = _LEADING_WORDS.sub("", written)
        if (labelled := _labelled_part(part)) is None:
            qualities.append(re.sub(r"^(?:special|qualities):? ", "", part, flags=re.IGNORECASE))
        elif values.setdefault(*labelled) != labelled[1] or len(skills_in(labelled[1])) > 1:
            notes.add(f"Only the first {labelled[0]} of a weapon is kept, not all of", written)
    skill = skills_in(values.get("skill", ""))[0]
    damage, crit, band = (values.get(label, "") for label in _PARTS)
    return WeaponText(name, skill, damage, crit, band, tuple(qualities), counts_superior=True)


def _labelled_part(part: str) -> tuple[str, str] | None:
    for label, pattern in _PARTS.items():
        if found := pattern.fullmatch(part):
            return label, found[1] or found[2] or ""
    skill = re.sub(r"^skill:? ", "", part, flags=re.IGNORECASE)
    if skill != part or all(map(is_skill, skills_in(skill))):
        return "skill", skill
    return None


def read(name: str, inside: str, notes: Notes) -> WeaponText:
    """Read a character's weapon. The catalogue, or else its name, gives a skill that the profile leaves out."""
    written = parts_of(name, inside, notes)
    if (
        not written.skill
        and written.qualities
        and inside.startswith(first := written.qualities[0])
        and near_skill(first)
    ):
        written = replace(written, skill=first, qualities=written.qualities[1:])
    if not (written.skill and written.range) and (stock := CATALOGUE.get(singular(name))):
        written = replace(written, name=stock.name)  # So that it lends what is missing.
    if written.skill or CATALOGUE.get(written.name):
        return written
    return _with_likely_skill(written, notes)


def _with_likely_skill(written: WeaponText, notes: Notes) -> WeaponText:
    for skill, words in _SKILL_BY_WORD.items():
        if re.search(words, fold(written.name)):
            notes.add("Skills assumed from a weapon's name", written.name, f"uses {skill}")
            return replace(written, skill=skill)
    return written
