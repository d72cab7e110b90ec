"""Recognising the names of FFG skills, talents and Force powers, as files and stat blocks write them."""

import re

from bot.importers.ffg_labels import CHARACTERISTIC_SPELLINGS, stat_named
from bot.importers.notes import Notes, Spellings
from bot.importers.stat_blocks import split_outside_brackets
from bot.rules.ffg.skills import SKILL_SPELLINGS
from bot.rules.ffg.talents import names

# Without "Knowledge", which would make any two of those skills look like misspellings of each other.
_SKILL_NAMES = Spellings({name: skill for name, skill in SKILL_SPELLINGS.items() if not name.startswith("Knowledge")})
_KNOWLEDGE = re.compile(r"^\W*knowledge\W*", re.IGNORECASE)
_ROLLED_WITH = re.compile(
    rf"(?:[(\[] ?|(?<=\w) ?[-/:] ?)({'|'.join(CHARACTERISTIC_SPELLINGS.values())})\.?(?: ?[)\]]|$)", re.IGNORECASE
)
_EITHER = r",? (?:or|and|&) | ?/ ?|, "
_GRADE = re.compile(r"\(?\b(?:improved|supreme)\b\)?", re.IGNORECASE)
# A power's name with its tag on either side, or SW Adversaries' key.
_POWER = re.compile(
    r"force power\b[- :(\[]*+([^()\[\]]++)[)\]]?|force-power-([a-z]+).*"
    r"|([^()\[\]]{1,40}?)(?: ?[(\[](?:force power|force|power)[)\]]|(?: -|:)? force power)",
    re.IGNORECASE,
)


def skill_spelled(text: str) -> str | None:
    """Spell a skill as a sheet does, if the text is one."""
    return _SKILL_NAMES.get(_KNOWLEDGE.sub("", _ROLLED_WITH.sub("", text)))


def skill_meant(text: str, notes: Notes) -> str | None:
    """Spell a skill as a sheet does, mending a plain misspelling."""
    return _SKILL_NAMES.closest(_KNOWLEDGE.sub("", _ROLLED_WITH.sub("", text)), notes)


def rolled_with_in(text: str) -> str | None:
    """Give the characteristic in `Lightsaber (Agility)` or `Lightsaber (Ag)`."""
    written = _ROLLED_WITH.search(text)
    return stat_named(written[1]) if written else None


def is_skill(text: str) -> bool:
    """Tell whether text is a skill, rightly spelled."""
    return skill_spelled(text) is not None


def near_skill(text: str) -> bool:
    """Tell whether text is a skill, or a plain misspelling of one."""
    return skill_meant(text, Notes()) is not None


def skills_in(text: str) -> list[str]:
    """List both of `Melee or Brawl`, or of `Ranged (Light/Heavy)`. Any other text is given back as the only one."""
    listed = split_outside_brackets(text, _EITHER)
    if family := re.fullmatch(r"(ranged|piloting|knowledge)[ :(\[-]{1,3}(.{1,80}?)[)\]]?", text, re.IGNORECASE):
        kinds = [f"{family[1]} ({kind})" for kind in re.split(_EITHER, family[2])]
        listed = kinds if all(map(is_skill, kinds)) else listed
    if len(listed) > 1 and not is_skill(text) and all(map(is_skill, listed)):
        return listed
    return [text]


def power_in(text: str) -> str | None:
    """Give the name in `Force Power: Heal` or `Heal (Force power)`."""
    if found := _POWER.fullmatch(text):
        return found[1] or found[3] or found[2].capitalize()
    return None


def is_talent(text: str) -> bool:
    """Tell whether text is a published talent, of any grade."""
    return names.published(_GRADE.sub("", text)) is not None
