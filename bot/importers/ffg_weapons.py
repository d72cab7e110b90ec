"""An FFG weapon from the words that a file has for it."""

import re
from collections.abc import Iterable

from msgspec import Struct

from bot.importers.notes import Notes, Spellings, profile_in_words
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import entries, fold, is_number, number, quoted
from bot.rules.common.values import replace
from bot.rules.ffg.skills import CLOSE_SKILLS
from bot.rules.ffg.weapons import (
    QUALITY_SPELLINGS,
    RANGES,
    WEAPONS,
    Range,
    Weapon,
    named_numbers,
    parse_qualities,
    with_damage,
    with_qualities,
)

CATALOGUE = Spellings(WEAPONS | {name.replace("rmor", "rmour"): weapon for name, weapon in WEAPONS.items()})
QUALITIES = Spellings(QUALITY_SPELLINGS | {"Stun Damage (Droid Only)": "Ion", "STUNDAMAGEDROID": "Ion"})
_MOST_LISTED = 2 * limits.QUALITIES  # Some will be attachments, which are not kept.
_RANGES = Spellings({band: band for band in RANGES})
NO_DAMAGE = r"-{1,3}+(?! ?\d)|n/a\b|none\b|no\b"  # As a net or a tangle gun has it.


class WeaponText(Struct, frozen=True):
    """A weapon as a file has it. `damage` is `7`, or `+2` on top of Brawn; a quality is `Pierce 2`."""

    name: str
    skill: str = ""
    damage: str = ""
    crit: str = ""
    range: str = ""
    qualities: tuple[str, ...] = ()
    counts_superior: bool = False  # Flat damage has Superior or Inferior in it, as in a printed stat block.

    @property
    def profile(self) -> str:
        """All but its name, for a note on a weapon that is left out."""
        return profile_in_words(self.skill, self.damage, self.crit, self.range, *self.qualities)

    @property
    def critical_rating(self) -> int | None:
        """Its critical rating, unless the file has a dash or a 0."""
        if not is_number(self.crit):
            return None
        return number(self.crit, f"The critical rating of {quoted(self.name)}") or None


class IncompleteWeapon(Exception):
    """A weapon cannot be used without this part of its profile."""


def make_weapon(written: WeaponText, skill: str | None, notes: Notes) -> Weapon:
    """Make a weapon. One of the catalogue's name lends it a skill or range that the file leaves out."""
    stock = CATALOGUE.get(written.name)
    if skill is None and stock and not written.skill:
        skill = stock.skill
    if skill is None:
        raise IncompleteWeapon("skill")
    weapon = Weapon(written.name, skill, 0, range=_range(written, skill, notes))
    try:
        if not re.fullmatch(NO_DAMAGE, fold(written.damage)):
            weapon = with_damage(weapon, written.damage)
    except Refusal:
        raise IncompleteWeapon("damage") from None
    weapon = replace(weapon, crit=written.critical_rating)
    qualities = qualities_of(written.name, written.qualities, notes)
    if "disruptor" in fold(weapon.name):
        qualities["Disruptor"] = 1
    weapon = with_qualities(weapon, qualities)
    bonus = weapon.rating("Superior") - weapon.rating("Inferior")
    if bonus and written.counts_superior and not weapon.adds_brawn:
        notes.add("Shown without Superior or Inferior, which each hit counts", weapon.name, f"deals {weapon.damage}")
        return replace(weapon, damage=max(weapon.damage - bonus, 0))
    return weapon


def _range(written: WeaponText, skill: str, notes: Notes) -> Range:
    if written.range:
        if fold(written.range) == "close":  # A craft's band, which GMs write for the nearest that a weapon can have.
            notes.add("Taken for the nearest personal range", written.name, "is close")
            return "engaged" if skill in CLOSE_SKILLS else "short"
        if band := _RANGES.closest(written.range, notes):
            return band
    elif stock := CATALOGUE.get(written.name):
        return stock.range
    elif skill in CLOSE_SKILLS:
        return "engaged"
    raise IncompleteWeapon("range")


def qualities_of(weapon: str, lines: Iterable[str], notes: Notes) -> dict[str, int]:
    """Read a weapon's qualities, noting those that no rule here knows."""
    qualities: dict[str, int] = {}
    listed = [entry for line in lines for entry in entries(line)]
    limits.at_most(listed, _MOST_LISTED, "qualities listed for a weapon")
    for label, digits in named_numbers(",".join(listed)):
        name = QUALITIES.closest(label, notes)
        if name is None:
            notes.add("Weapon qualities left to the table", f"{label} {digits}")
            continue
        try:
            qualities |= parse_qualities(f"{name} {digits}")
        except Refusal:
            heading = "Qualities left out for want of a rating (add it with `/character weapon`)"
            notes.add(heading, f"{name} {digits}", f"of {quoted(weapon)}")
    return qualities
