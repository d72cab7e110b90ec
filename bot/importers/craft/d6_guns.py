"""A D6 craft's gun from the words that a file has for it."""

import re

from msgspec import Struct
from msgspec.structs import astuple

from bot.importers.craft.names import counts_in, without_counts
from bot.importers.notes import NOT_USED, UNKNOWN_SKILLS, Notes, profile_in_words
from bot.importers.stat_blocks import BRACKET, without_brackets
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, tidy
from bot.rules.common.values import replace
from bot.rules.d6.skills import skill_named
from bot.rules.d6.vehicles import guns
from bot.rules.d6.vehicles.scales import Scale
from bot.rules.d6.weapons import Weapon

_LINKED = re.compile(r"\blinked\b", re.IGNORECASE)
_ARC = re.compile(rf"(?:(\d{{1,4}}) (?:batter(?:y|ies) )?)?\b({'|'.join(guns.ARC_SPELLINGS)}|all)\b")
_OF_ARCS = rf"{'|'.join(guns.ARC_SPELLINGS)}|all|\d{{1,3}}|batter(?:y|ies)|arcs?"
_OF_A_NAME = rf"{_OF_ARCS}|fire|linked|ion|missiles?|torpedo(?:es)?|bombs?|grenades?|shots|rounds|each|per"
_SHOTS = re.compile(r"\((\d{1,3}) (?:missiles?|torpedo(?:es)?|bombs?|grenades?|shots|rounds)\b( each| per)?")


class GunText(Struct, frozen=True):
    """A gun as a file has it. `ranges` are in space, if it has `air_ranges` too."""

    name: str
    damage: str = ""
    fire_control: str = ""
    ranges: str = ""
    air_ranges: str = ""
    arcs: str = ""
    skill: str = ""
    scale: str = ""
    ammo: str = ""

    @property
    def profile(self) -> str:
        """All but its name, for a note on a gun that is left out."""
        return profile_in_words(*astuple(self)[1:])


def make_gun(written: GunText, scale: Scale, notes: Notes) -> Weapon:
    """Make a gun. Any part but its damage that cannot be read is noted and left out."""
    name = notes.fit_name(tidy(without_counts(without_brackets(written.name))) or "Gun")
    for bracket in re.findall(BRACKET, written.name):
        notes.unused(bracket[1:-1], but_for=_OF_A_NAME)
    ranges = written.ranges or written.air_ranges
    for bracket in re.findall(BRACKET, ranges):
        notes.unused(bracket[1:-1])
    notes.unused(written.arcs, but_for=_OF_ARCS)
    gun = guns.new_gun(WeaponOptions(name, damage=written.damage), scale)
    for quality in _qualities(written, notes):
        try:
            gun = guns.with_qualities(gun, quality)
        except Refusal:
            notes.add(NOT_USED, quality)
    gun = replace(gun, skill=_skill(written, notes) or guns.gunnery_for(gun.scale or scale))
    gun = guns.mounted_at(gun, scale)
    try:
        return guns.with_ranges(gun, _figures(ranges))
    except Refusal:
        notes.add("Guns with no ranges that can be read (give them with `/character weapon`)", name, ranges)
        return gun


def _figures(ranges: str) -> str:
    """Leave a unit only at the end of ranges, as `100-300 m/1.2 km/2.5 km` does not."""
    figures = re.sub(r" ?(?:k?m|meters|kilometers)\b\.?", "", fold(without_brackets(ranges)))
    if re.search(r"km|kilo", fold(ranges)):
        return f"{figures} km"
    return figures


def _skill(written: GunText, notes: Notes) -> str | None:
    if not written.skill:
        return None
    skill, _, specialisation = written.skill.partition(":")
    notes.unused(specialisation)
    try:
        return skill_named(skill)
    except Refusal:
        notes.add(UNKNOWN_SKILLS, skill)
        return None


def _qualities(written: GunText, notes: Notes) -> list[str]:
    valued = {
        "fire control": written.fire_control,
        "scale": written.scale,
        "ammo": written.ammo or _shots(written.name),
    }
    named = guns.qualities_in(written.name)  # From the whole name, since the sheet's has lost its brackets.
    return [_arcs(written, notes), named, *(f"{quality} {value}" for quality, value in valued.items() if value)]


def _shots(name: str) -> str:
    """Count the ammunition in `2 Torpedo Launchers (3 torpedoes each)`."""
    found = _SHOTS.search(fold(name))
    if found is None:
        return ""
    launchers = sum(counts_in(name)) if found[2] else 1
    return str(int(found[1]) * max(launchers, 1))


def _arcs(written: GunText, notes: Notes) -> str:
    """Write how many guns face each way. Guns that are fire-linked are one gun."""
    facing = [(count, arc.replace("all", "turret")) for count, arc in _ARC.findall(fold(written.arcs or written.name))]
    count = 1
    if not _LINKED.search(written.name):
        count = sum(counts_in(written.name)) or 1
    if any(arc == "turret" for _, arc in facing) and not any(counted for counted, _ in facing):
        return f"{count} turret"
    if len(facing) <= 1:
        return f"{count} {facing[0][1] if facing else 'front'}"
    listed = ", ".join(f"{counted or 1} {arc}" for counted, arc in facing)
    if sum(int(counted or 1) for counted, _ in facing) != count:
        notes.add("Guns whose number was taken from their arcs", written.name)
    return listed
