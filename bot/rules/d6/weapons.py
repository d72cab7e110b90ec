"""Weapons, the ways their damage is written, and the catalogue."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Struct, convert

import data
from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import clean, entries, find, fold, is_signed, lookup, number, quoted, squash
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code, Standing, in_whole_dice, parse_code, parse_modifier
from bot.rules.d6.skills import BANDS, CLOSE_SKILLS, parse_band, skill_named
from bot.rules.d6.vehicles.scales import Scale
from bot.rules.d6.vehicles.sheet import LONGEST_RANGE, Mount

RANGES = {"point-blank": "Very Easy", "short": "Easy", "medium": "Moderate", "long": "Difficult"}
QUALITIES = ("lightsaber", "physical", "energy", "stun only", "stun setting", "no stun", "ion", "no ion")
MOST_BANDS = 4

_ION = r"\bion(?:i[sz](?:ation|ing|er))?\b"


@lru_cache(256)
def _is_named_ion(name: str) -> bool:
    return re.search(_ION, name, re.IGNORECASE) is not None


class Weapon(Bounded, frozen=True):
    """A weapon's profile. Its `skill` decides whether it is a melee weapon, which is parried rather than dodged."""

    name: Annotated[str, Clean("A weapon's name")]
    skill: Annotated[str, Clean("A skill's name")]
    damage: Code = Code()
    adds_strength: bool = False
    maximum: Annotated[Code | None, Standing("Damage", 1)] = None
    # A grenade's damage in each band, the first being `damage`.
    blast: Annotated[tuple[Code, ...], AtMost(MOST_BANDS, "blast bands"), Standing("Damage", 1)] = ()
    radii: tuple[int, ...] = ()  # Metres to the edge of each band, where known.
    ranges: tuple[int, ...] = ()  # Metres to the end of short, medium and long range, where known.
    difficulty: str = "Moderate"  # To hit in melee.
    physical: bool = False
    lightsaber: bool = False
    stun: Literal["no", "setting", "only"] = "no"
    ion: bool | None = None  # With none, its name tells.
    # 2 for a fire rate of 1/2. A rate of 1 or more binds only a craft's gun, as once a round.
    rounds_a_shot: Annotated[int, Between("A fire rate", 1)] = 1
    scale: Scale | None = None  # With none, it is that of whoever has it.
    mount: Mount | None = None  # If it is a craft's gun. In space, its `ranges` are in Space units.

    @property
    def is_close(self) -> bool:
        """Whether it is used in melee."""
        return self.skill.partition(":")[0] in CLOSE_SKILLS

    @property
    def is_hurled(self) -> bool:
        """Whether it is something that telekinesis throws."""
        return self.skill == "control" and self.name.startswith("Hurled ")

    @property
    def is_used_up(self) -> bool:
        """Whether each attack takes one, as with a grenade or a mine."""
        return self.mount is None and self.skill.partition(":")[0] in ("grenade", "demolitions")

    @property
    def is_ion(self) -> bool:
        """Whether it works on circuits alone."""
        if self.mount:
            return self.mount.effect == "ion"
        if self.ion is None:
            return _is_named_ion(self.name)
        return self.ion

    def _validate_the_rest(self) -> None:
        self.damage.validate("Damage", 0 if self.adds_strength else 1)
        limits.at_most(self.radii, len(self.blast), "blast radii")
        for metres in [*self.ranges, *self.radii]:
            limits.bounded(metres, "A range in metres", high=LONGEST_RANGE if self.mount else limits.NUMBER)
        if len(self.ranges) not in (0, 3) or any(near > far for near, far in pairwise(self.ranges)):
            raise Refusal("A weapon's ranges are three rising distances in metres, as in `3-10/30/120`.")
        if self.difficulty not in BANDS:
            raise Refusal(f"{quoted(self.difficulty)} is not a difficulty.")


def with_fire_rate(weapon: Weapon, entry: str) -> Weapon | None:
    """Apply a quality such as `fire rate 1/2`, or give None for any other."""
    found = re.fullmatch(r"fire[- ]?rate[ :=]*(?:1 ?/ ?([0-9]+)|[0-9]+)", fold(entry))
    return found and replace(weapon, rounds_a_shot=number(found[1] or "1", "A fire rate", 1))


def with_damage(weapon: Weapon, text: str) -> Weapon:
    """Replace a weapon's damage with `5D`, `STR+1D (maximum: 6D)`, `8D (stun)`, `4D (ion)` or `5D/4D/3D/2D`."""
    typed, stuns = re.subn(r"\(?stun(?: damage)?\)?", "", fold(text))
    typed, ionizes = re.subn(rf"\(?{_ION}(?: damage)?\)?", "", typed)
    typed, *cap = (part.strip(" ,;.:()") for part in re.split(r"max(?:imum)?", typed, maxsplit=1))
    bonus, adds_strength = re.subn(r"^str(?:ength)?", "", typed)
    if adds_strength:
        bands = [parse_modifier(bonus or "0")]
    else:
        bands = [parse_code(band, "Damage") for band in typed.split("/")]
    limits.at_most(bands, MOST_BANDS, "blast bands")
    blast = tuple(bands) if len(bands) > 1 else ()
    weapon = replace(weapon, damage=bands[0], adds_strength=bool(adds_strength), maximum=None)
    if cap:
        weapon = replace(weapon, maximum=parse_code(cap[0], "A maximum"))
    if stuns:
        weapon = replace(weapon, stun="only")
    if ionizes:
        weapon = replace(weapon, ion=True)
    return replace(weapon, blast=blast, radii=weapon.radii[: len(blast)])


def with_damage_changed(weapon: Weapon, text: str) -> Weapon:
    """Raise or lower a weapon's damage by `+1D` or its like, in every band of a blast."""
    if not weapon.damage and not weapon.adds_strength:
        raise Refusal(f"{weapon.name} has no damage to add to. Give the whole `damage`, as in `4D` or `STR+1D`.")
    change = parse_modifier(text)
    return replace(
        weapon,
        damage=in_whole_dice(weapon.damage + change),
        blast=tuple(in_whole_dice(band + change) for band in weapon.blast),
    )


def damage_label(weapon: Weapon) -> str:
    """Write a weapon's damage as the books do."""
    text = "/".join(map(str, weapon.blast or [weapon.damage]))
    if weapon.adds_strength and weapon.damage:
        text = f"STR+{text.removeprefix('+')}"
    elif weapon.adds_strength:
        text = "STR"
    if weapon.maximum:
        text += f" (max {weapon.maximum})"
    return text


def with_qualities(weapon: Weapon, line: str) -> Weapon:
    """Apply a list such as `lightsaber` or `physical, stun only`."""
    spellings = {name: name for name in QUALITIES} | {"lightsabre": "lightsaber"}
    hint = f"They are {', '.join(f'`{name}`' for name in QUALITIES)}, `fire rate 1/2`."
    qualities, faults = [], Faults("qualities")
    for entry in entries(line):
        with faults.noted():
            if slowed := with_fire_rate(weapon, entry):
                weapon = slowed
            else:
                qualities.append(find(entry, spellings, "D6 quality", hint))
    faults.refuse_any()
    for quality in qualities:
        match quality:
            case "lightsaber":
                weapon = replace(weapon, lightsaber=True, physical=False)
            case "stun only":
                weapon = replace(weapon, stun="only")
            case "stun setting":
                weapon = replace(weapon, stun="setting")
            case "no stun":
                weapon = replace(weapon, stun="no")
            case "ion" | "no ion":
                weapon = replace(weapon, ion=quality == "ion")
            case damage_type:
                weapon = replace(weapon, physical=damage_type == "physical")
    return weapon


def with_range(weapon: Weapon, text: str) -> Weapon:
    """Set ranges from `3-10/30/120` or, for a melee weapon, its difficulty."""
    if weapon.is_close:
        return replace(weapon, difficulty=parse_band(text))
    found = re.fullmatch(r"(?:[0-9]+-)?([0-9]+)/([0-9]+)/([0-9]+)m?", fold(text).replace(" ", ""))
    if not found:
        raise Refusal(f"{quoted(text)} is not a weapon's ranges. Give them in metres, as in `3-10/30/120`.")
    return replace(weapon, ranges=tuple(number(metres, "A range in metres") for metres in found.groups()))


def blank(name: str, skill: str) -> Weapon:
    """Start a new weapon as those of its skill usually are."""
    family = skill.partition(":")[0]
    if family == "lightsaber":
        return Weapon(name, skill, lightsaber=True, difficulty="Difficult")
    if family == "blaster":
        return Weapon(name, skill, stun="setting")
    physical = family in ("brawling", "melee combat", "firearms", "archaic guns", "bows", "thrown weapons")
    return Weapon(name, skill, physical=physical)


class _Row(Struct, frozen=True):
    name: str
    skill: str
    damage: str
    range: str = ""  # A mine has none.
    qualities: str = ""
    radii: tuple[int, ...] = ()
    scale: Scale | None = None


def _from_row(row: _Row) -> Weapon:
    weapon = with_damage(blank(row.name, row.skill), row.damage)
    if row.range:
        weapon = with_range(weapon, row.range)
    return replace(with_qualities(weapon, row.qualities), radii=row.radii, scale=row.scale)


_ROWS = data.load("d6/weapons.toml", dict[str, list[Row]])["weapons"]
WEAPONS = catalogue_of(_ROWS, lambda row: _from_row(convert(row, _Row)))


def respelled(typed: str, carried: tuple[Weapon, ...]) -> str:
    """Take "lightsabre" for "Lightsaber", unless a character's own weapon is spelled so."""
    if squash(typed) == "lightsabre" and not lookup(typed, {weapon.name: weapon for weapon in carried}):
        return "Lightsaber"
    return typed


def make_weapon(options: WeaponOptions, carried: tuple[Weapon, ...]) -> Weapon:
    """Make the weapon that `/character weapon` describes: a known one, changed or not, or a new one."""
    own = {weapon.name: weapon for weapon in carried}
    known = WEAPONS | own
    hint = "For a new weapon, give `skill` and `damage` too."
    weapon = lookup(respelled(options.name, carried), known)
    if weapon is None and options.skill is not None and options.damage is not None:
        weapon = blank(clean(options.name), skill_named(options.skill))
    weapon = weapon or find(options.name, known, "weapon", hint, rare=WEAPONS.rare.difference(own))
    if options.skill is not None:
        weapon = replace(weapon, skill=skill_named(options.skill))
    if options.damage is not None:
        weapon = (with_damage_changed if is_signed(options.damage) else with_damage)(weapon, options.damage)
    if options.range is not None:
        weapon = with_range(weapon, options.range)
    weapon = with_qualities(weapon, options.qualities or "")
    weapon.validate()
    return weapon
