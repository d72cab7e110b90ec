"""A craft's guns: the catalogue, and the gun that `/character weapon` describes."""

from collections.abc import Iterable

from msgspec import Struct, field

import data
from bot.rules.common import limits
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, find, is_signed, lookup, number, squash
from bot.rules.common.values import replace
from bot.rules.ffg.skills import SKILL_SPELLINGS
from bot.rules.ffg.vehicles import zones
from bot.rules.ffg.weapons import (
    MOST_IN_A_BATTERY,
    PLANETARY_RANGES,
    Mount,
    Range,
    Weapon,
    named_numbers,
    parse_qualities,
    parse_range,
    with_qualities,
    with_typed_damage,
)

_ARCS = {name: (zone,) for name, zone in zones.SPELLINGS.items()} | dict.fromkeys(("turret", "allarcs"), zones.ZONES)
_SYNONYMS = {"protontorpedolauncher": "Proton torpedoes", "concussionmissilelauncher": "Concussion missiles"}
_IS_PERSONAL = {"personalscale": True, "personal": True, "planetaryscale": False, "planetary": False}


class _Profile(Struct, frozen=True):
    damage: int
    range: str
    crit: int | None = None
    qualities: str = ""


class StockGun(Struct, frozen=True):
    """A gun of the catalogue, as a stock craft carries it."""

    gun: str
    name: str = ""
    qualities: str = ""


class StockCraft(Struct, frozen=True):
    """A stock craft, as it would be typed."""

    stats: str
    guns: list[StockGun] = field(default_factory=list)


class _Tables(Struct, frozen=True):
    guns: dict[str, _Profile]
    crews: dict[str, str]
    craft: dict[str, StockCraft]


TABLES = data.load("ffg/craft.toml", _Tables)


def band_named(typed: str, gun: Weapon) -> Range:
    """Read a range band, on a gun's own scale. Close range holds every personal band, so it is engaged too."""
    if not gun.is_planetary:
        return parse_range(typed, close="short")
    synonyms = {"engaged": "close", "near": "close", "pointblank": "close", "far": "long"}
    hint = f"Planetary ranges are {', '.join(PLANETARY_RANGES)}."
    return find(typed, {band: band for band in PLANETARY_RANGES}, "range", hint, synonyms)


def with_fittings(gun: Weapon, line: str) -> Weapon:
    """Apply a line of qualities, among which may be `count 4`, arcs such as `aft` or `turret`, and `personal scale`."""
    mount, arcs, qualities = gun.mount or Mount(), set[zones.Zone](), []
    for label, digits in sorted(named_numbers(line), key=lambda pair: is_signed(pair[1])):
        word = squash(label)
        if word in ("count", "x", "×"):
            count = number(digits, "A gun's count", -MOST_IN_A_BATTERY if is_signed(digits) else 1, MOST_IN_A_BATTERY)
            if is_signed(digits):
                count = limits.bounded(mount.count + count, "A gun's count", 1, MOST_IN_A_BATTERY)
            mount = replace(mount, count=count)
        elif word in _ARCS:
            arcs.update(_ARCS[word])
        elif word in _IS_PERSONAL:
            mount = replace(mount, personal_scale=_IS_PERSONAL[word])
        else:
            qualities.append(f"{label} {digits}")
    mount = replace(mount, arcs=tuple(zone for zone in zones.ZONES if zone in arcs) or mount.arcs)
    gun = with_qualities(replace(gun, mount=mount), parse_qualities(", ".join(qualities), gun))
    return replace(gun, range=band_named(gun.range, gun))  # Its scale may have changed.


def _changed(gun: Weapon, options: WeaponOptions) -> Weapon:
    gun = with_fittings(gun, options.qualities or "")
    if options.skill is not None:
        gun = replace(gun, skill=find(options.skill, SKILL_SPELLINGS, "skill", "Most guns use Gunnery."))
    if options.damage is not None:
        gun = with_typed_damage(gun, options.damage)
    if gun.adds_brawn:
        raise Refusal("A gun's damage adds no Brawn. Give a number, such as `damage:6`.")
    if options.crit is not None:
        gun = replace(gun, crit=options.crit or None)
    if options.range is not None:
        gun = replace(gun, range=band_named(options.range, gun))
    gun.validate()
    return gun


def _new(name: str) -> Weapon:
    return Weapon(name, "Gunnery", 0, range="close", mount=Mount())


GUNS = {
    name: _changed(_new(name), WeaponOptions(name, None, str(row.damage), row.crit, row.range, row.qualities))
    for name, row in TABLES.guns.items()
}


def described_gun(options: WeaponOptions, mounted: Iterable[Weapon]) -> Weapon:
    """Make the gun that `/character weapon` describes: a known one, changed or not, or with `damage` a new one."""
    own = {gun.name: gun for gun in mounted}
    gun = lookup(options.name, GUNS | own)
    if gun is None and options.damage is not None and not options.damage.lstrip().startswith(("+", "-")):
        gun = _new(clean(options.name))
    hint = "For a new gun, give its `damage` too."
    return _changed(
        gun or find(options.name, GUNS | own, "gun", hint, _SYNONYMS, rare=GUNS.keys() - own.keys()), options
    )
