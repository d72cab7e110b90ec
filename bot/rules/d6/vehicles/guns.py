"""A craft's guns: the catalogue, and reading the ranges and qualities that `/character weapon` gives one."""

import re

from msgspec import Struct

import data
from bot.rules.common import limits
from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import clean, entries, find, fold, is_signed, lookup, number, quoted
from bot.rules.common.values import replace
from bot.rules.d6.codes import number_after, parse_code, set_or_changed
from bot.rules.d6.skills import skill_named
from bot.rules.d6.vehicles import scales
from bot.rules.d6.vehicles.scales import Scale
from bot.rules.d6.vehicles.sheet import ARCS, LONGEST_RANGE, Effect, FireArc, Mount
from bot.rules.d6.weapons import Weapon, with_damage_changed, with_fire_rate

ARC_SPELLINGS: dict[str, FireArc] = {
    **{arc: arc for arc in ARCS},
    "turret": "turret",
    "fore": "front",
    "forward": "front",
    "port": "left",
    "starboard": "right",
    "rear": "back",
    "aft": "back",
}

_EFFECTS: dict[str, Effect] = {"ion": "ion", "tractor": "tractor", "tractor beam": "tractor", "no ion": "damage"}
_MISSILES = dict.fromkeys(("missile", "torpedo", "bomb"), True) | {"no missile": False}
_SYNONYMS = {"protontorpedolauncher": "Proton torpedoes"}
_BY_NAME = {"ion": r"\bion\b", "tractor": r"\btractor\b", "missile": r"missile|torpedo|\bbombs?\b"}
_HINT = "A gun's are like `fire control 2D, turret`, `3 front, 1 back`, `ion`, `tractor`, `missile`, `ammo 6`."
_VALUED = re.compile(r"(?P<name>fire[- ]?control|fc|ammo|ammunition|price|cost|count)[ :=]*(?P<value>.+)")
_ARC = re.compile(r"(?:(?:fire )?arc[ :=]*)?(?:(?P<count>[0-9]+) ?)?(?P<arc>[a-z]+)(?: arc)?")
_RANGES = re.compile(r"(?:(?P<nearest>[0-9.]+)-)?(?P<ends>[0-9.]+(?:/[0-9.]+){2,3})(?P<unit>km|m|units?)?")
_FIGURE = re.compile(r"[0-9]{1,7}(?:\.[0-9]{1,3})?")
_METRES_A_KILOMETRE = 1_000


def gunnery_for(scale: Scale) -> str:
    """Name the skill that guns of a scale are usually fired with."""
    if scale == "starfighter":
        return "starship gunnery"
    return "capital ship gunnery" if scales.is_for_space(scale) else "vehicle blasters"


def with_ranges(gun: Weapon, text: str) -> Weapon:
    """Set ranges from `1-3/12/25`, `50-500/1.5/3 km`, or four of them, of which the first is point-blank."""
    found = _RANGES.fullmatch(re.sub(r"[ ,]", "", fold(text)))
    figures = [found["nearest"] or "0", *found["ends"].split("/")] if found else []
    if found is None or not all(_FIGURE.fullmatch(figure) for figure in figures):
        raise Refusal(f"{quoted(text)} is not a gun's ranges. Give Space units or metres, as in `1-3/12/25`.")
    distances = [float(figure) for figure in figures]
    if found["unit"] == "km":
        distances = _in_metres(distances)
    if distances != sorted(distances):
        raise Refusal(f"A gun's ranges must rise, as in `1-3/12/25`, and {quoted(text)} do not.")
    nearest, *ends = (limits.bounded(round(each), "A gun's range", high=LONGEST_RANGE) for each in distances)
    *point_blank, short, medium, long = ends
    mount = replace(gun.mount or Mount(), nearest=nearest, point_blank=sum(point_blank))
    return replace(gun, ranges=(short, medium, long), mount=mount)


def _in_metres(figures: list[float]) -> list[float]:
    """Convert the figures that are kilometres: those after the drop in `50-500/1.5/3`, or with no drop all of them."""
    drop = next((nth for nth in range(1, len(figures)) if figures[nth] < figures[nth - 1]), 0)
    return [*figures[:drop], *(figure * _METRES_A_KILOMETRE for figure in figures[drop:])]


def with_qualities(gun: Weapon, line: str) -> Weapon:
    """Apply a list such as `fire control 3D, 3 front, 1 back, ion`. Any arcs in it replace those that the gun had."""
    gun = replace(gun, mount=gun.mount or Mount())
    arcs: dict[FireArc, int] = {}
    others = []
    faults = Faults("qualities")
    for entry in map(fold, entries(re.sub(r"(?<=[0-9]),(?=[0-9]{3}\b)", "", line))):
        found = _ARC.fullmatch(entry)
        if found and found["arc"] in ARC_SPELLINGS:
            with faults.noted():
                arcs[ARC_SPELLINGS[found["arc"]]] = number(found["count"] or "1", "A count of guns", 1)
        else:
            others.append(entry)
    if arcs:
        gun = replace(gun, mount=replace(gun.mount or Mount(), arcs=tuple(arcs.items())))
    for entry in others:
        with faults.noted():
            gun = _with_quality(gun, entry)
    faults.refuse_any()
    return gun


def _with_quality(gun: Weapon, entry: str) -> Weapon:
    mount = gun.mount or Mount()
    if slowed := with_fire_rate(gun, entry):
        return slowed
    if "scale" in entry:
        return replace(gun, scale=scales.scale_named(entry.removeprefix("scale").strip(" :=")))
    if valued := _VALUED.fullmatch(entry):
        return replace(gun, mount=_with_value(mount, valued["name"], valued["value"]))
    if (missile := lookup(entry, _MISSILES)) is not None:
        return replace(gun, mount=replace(mount, missile=missile))
    if lookup(entry, {"fire-linked": True, "linked": True}):  # Its codes allow for that already.
        return gun
    return replace(gun, mount=replace(mount, effect=find(entry, _EFFECTS, "gun's quality", _HINT)))


def _with_value(mount: Mount, name: str, value: str) -> Mount:
    if name in ("ammo", "ammunition"):
        return replace(mount, ammunition=number_after(mount.ammunition or 0, value, "Ammunition") or None)
    if name in ("price", "cost"):
        return replace(mount, price=number_after(mount.price, value, "A price", high=limits.CREDITS))
    if name == "count":
        arc, count = mount.arcs[0]
        others = mount.arcs[1:] if is_signed(value) else ()
        return replace(mount, arcs=((arc, number_after(count, value, "A count of guns", 1)), *others))
    return replace(mount, fire_control=set_or_changed(mount.fire_control, value))


def _as_described(gun: Weapon, options: WeaponOptions) -> Weapon:
    if options.skill is not None:
        gun = replace(gun, skill=skill_named(options.skill))
    if options.damage is not None and is_signed(options.damage):
        gun = with_damage_changed(gun, options.damage)
    elif options.damage is not None:
        gun = replace(gun, damage=parse_code(options.damage, "A gun's damage"))
    if options.range is not None:
        gun = with_ranges(gun, options.range)
    return with_qualities(gun, options.qualities or "")


def qualities_in(name: str) -> str:
    """List what a gun's name says of it. The books mark an ion cannon or a missile in no other way."""
    return ", ".join(quality for quality, word in _BY_NAME.items() if re.search(word, fold(name)))


def new_gun(options: WeaponOptions, scale: Scale) -> Weapon:
    """Make a gun that is in no catalogue, for a craft of some scale. With no `skill`, it has the usual one."""
    gun = with_qualities(Weapon(clean(options.name), ""), qualities_in(options.name))
    gun = _as_described(gun, options)
    return replace(gun, skill=gun.skill or gunnery_for(gun.scale or scale))


class _Row(Struct, frozen=True):
    scale: Scale
    damage: str
    range: str
    qualities: str
    skill: str | None = None


def _from_row(name: str, row: _Row) -> Weapon:
    options = WeaponOptions(name, row.skill, row.damage, range=row.range, qualities=row.qualities)
    return replace(new_gun(options, row.scale), scale=row.scale)


GUNS = {name: _from_row(name, row) for name, row in data.load("d6/guns.toml", dict[str, _Row]).items()}


def make_gun(options: WeaponOptions, mounted: tuple[Weapon, ...], scale: Scale) -> Weapon:
    """Make the gun that `/character weapon` describes for a craft: a known one, changed or not, or a new one.

    With its own `damage`, a namesake of another scale's gun is a new one.
    """
    own = {gun.name: gun for gun in mounted}
    known = GUNS | own
    of_this_scale = {name: gun for name, gun in GUNS.items() if gun.scale == scale}
    if (
        lookup(options.name, of_this_scale | own) is None
        and options.damage is not None
        and not is_signed(options.damage)
    ):
        gun = new_gun(options, scale)
    else:
        hint = "For a new gun, give its `damage` too."
        gun = _as_described(find(options.name, known, "gun", hint, _SYNONYMS, rare=GUNS.keys() - own), options)
    gun.validate()
    return mounted_at(gun, scale)


def mounted_at(gun: Weapon, scale: Scale) -> Weapon:
    """Fit a gun to a craft of some scale. One of that same scale follows its craft's from now on."""
    return replace(gun, scale=None) if gun.scale == scale else gun
