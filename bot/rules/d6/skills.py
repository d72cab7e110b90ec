"""Attributes, the skills under each, and the difficulty bands."""

import re
from collections.abc import Collection, Container, Mapping
from functools import lru_cache

import data
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import clean, either, find, fold, is_number, lookup, number
from bot.rules.d6.codes import Code

_TABLE = data.load("d6/skills.toml", dict[str, list[str]])

ATTRIBUTES = tuple(name for name in _TABLE if name != "Force")
SKILLS: dict[str, str | None] = {skill: attribute for attribute in ATTRIBUTES for skill in _TABLE[attribute]}
SKILLS |= dict.fromkeys(_TABLE["Force"])  # These have no attribute.
FORCE_SKILLS = tuple(_TABLE["Force"])
ADVANCED = "(A) "  # How the name of an advanced skill begins. Medicine is one too, and is stored without it.
PREREQUISITES = {"medicine": "first aid"}
CLOSE_SKILLS = ("brawling", "melee combat", "lightsaber")
PARRIES = ("melee parry", "brawling parry", "lightsaber")

SPELLINGS = (
    {name: name for name in [*ATTRIBUTES, *SKILLS]}
    | {name[:3]: name for name in ATTRIBUTES}
    | {"lightsabre": "lightsaber", "mech": "Mechanical", "tech": "Technical", "(A) medicine": "medicine"}
)
"""Each way that an attribute or skill is written, with its name on a sheet."""

BANDS = {"Very Easy": 5, "Easy": 10, "Moderate": 15, "Difficult": 20, "Very Difficult": 30, "Heroic": 31}
"""The number to reach in each band: its top, or the bottom of Heroic, which has no top."""

PAST_HEROIC_STEP = 10

_BAND_SYNONYMS = {"hard": "difficult"} | dict.fromkeys(["average", "avg", "medium", "normal"], "moderate")
_OLD_NAMES = data.load("d6/old_skills.toml", dict[str, list[str]])
_FAMILIES = {" operation": "Mechanical", " repair": "Technical"}


def is_advanced(name: str) -> bool:
    """Tell whether a skill is an advanced one, which starts at 1D and owes nothing to an attribute."""
    return name.startswith(ADVANCED) or name.partition(":")[0] in PREREQUISITES


def attribute_of(name: str, based_on: Mapping[str, str] | None = None) -> str | None:
    """Give the attribute that a skill or specialisation is listed under. Force skills have none."""
    skill = name.partition(":")[0]
    if based_on and based_on.get(skill) in ATTRIBUTES:
        return based_on[skill]
    if skill in ATTRIBUTES:
        return skill
    if skill in SKILLS:
        return SKILLS[skill]
    for ending, attribute in _FAMILIES.items():
        if skill.endswith(ending):
            return attribute
    return None


def falls_back_on(skill: str, listed: Container[str]) -> list[str]:
    """List the codes on a sheet that a skill could roll: a specialisation's, its skill's, and its attribute's."""
    names = [skill, skill.partition(":")[0]]
    if not is_advanced(skill):
        names.append(attribute_of(skill) or skill)
    return [name for name in dict.fromkeys(names) if name in listed]


def rolled_with(skill: str, codes: Mapping[str, Code]) -> str | None:
    """Name the code that a skill rolls. A specialisation that its skill has overtaken gives way to it."""
    if skill in codes and ":" not in skill:
        return skill
    names = falls_back_on(skill, codes)
    if ":" in skill and names[:1] == [skill]:
        return max(names[:2], key=lambda name: codes[name].in_pips)
    return next(iter(names), None)


def successors_of(typed: str, own: Collection[str] = ()) -> list[str]:
    """List the skills that a first-edition name stands for, unless a sheet has one of its `own` by that name."""
    if lookup(typed, {name: name for name in own}):
        return []
    if fold(typed).startswith("starship pil"):  # Or part of the name would find the archaic skill.
        typed = re.sub(r"pil\w*", "piloting", fold(typed))
    return lookup(typed, _OLD_NAMES) or []


@lru_cache(maxsize=256)  # A simulation asks for the same few, thousands of times.
def skill_named(typed: str, also: tuple[str, ...] = ()) -> str:
    """Spell a typed attribute, skill or `skill: specialisation` as a sheet does. `also` are the sheet's own."""
    known = SPELLINGS | {spelling: name for name in also for spelling in (name, name.removeprefix(ADVANCED))}
    if name := lookup(typed, known):
        return name
    skill, _, specialisation = fold(typed).partition(":")
    skill = skill.strip()
    if successors := successors_of(skill, also):
        if len(successors) > 1:
            cause = f"Which skill is meant? The first edition's {skill} is now {either(successors)}."
            raise Refusal(cause, [Suggestion("skill", name, skill, label=name.capitalize()) for name in successors])
        skill = successors[0]
    elif not skill.endswith(tuple(_FAMILIES)):
        skill = find(skill, known, "skill", "Try `blaster`, `dodge` or `Strength`.")
    if specialisation.strip():
        skill = f"{skill}: {specialisation}"
    return clean(skill, "A skill's name")


def band_number(band: str, easy: int) -> int:
    """Give a band's difficulty at a table where Easy is `easy`."""
    if band == "Easy":
        return easy
    return BANDS[band]


def level_harder(difficulty: int, easy: int) -> int:
    """Give the number of the band after the one that a difficulty lies in. Past Heroic, a level is 10 more."""
    at_or_above = [number for band in BANDS if (number := band_number(band, easy)) >= difficulty]
    if len(at_or_above) > 1:
        return at_or_above[1]
    return difficulty + PAST_HEROIC_STEP


def parse_band(text: str) -> str:
    """Read the name of a difficulty band."""
    hint = "Try `moderate`, or a number such as `15`."
    return find(text, {band: band for band in BANDS}, "difficulty", hint, _BAND_SYNONYMS)


def parse_difficulty(text: str, easy: int) -> int:
    """Read a difficulty: a number, or a band's name."""
    if text.lstrip().startswith("+"):
        raise Refusal("`difficulty` is the whole number to reach, such as `20`. For cover, add it in yourself.")
    if is_number(text):
        return number(text, "`difficulty`")
    return band_number(parse_band(text), easy)
