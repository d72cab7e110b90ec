"""How a weapon reads the distance to its target."""

from typing import NamedTuple

from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import find, fold, is_number, number
from bot.rules.common.values import replace
from bot.rules.d6 import ground
from bot.rules.d6.conditions import Circumstance
from bot.rules.d6.ground import ON_FOOT, REACH, STARSHIPS, VEHICLES, Measure
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles.scales import is_for_space
from bot.rules.d6.vehicles.sheet import LONGEST_RANGE, Mount
from bot.rules.d6.weapons import RANGES, Weapon
from bot.rules.fight import crews

TOO_CLOSE = "too close"  # For a gun whose point-blank range begins at a distance.
# For a weapon whose ranges nobody has given: those of a blaster pistol, a bike's cannon and a starship's laser.
_USUAL_RANGES = {ON_FOOT: (10, 30), VEHICLES: (50, 100), STARSHIPS: (3, 12)}


class Reach(NamedTuple):
    """The range of an attack. Only its `band` is known outside an encounter."""

    band: str
    distance: str = ""  # As in "25 m".
    falls_short: int = 0  # The metres by which the target, where the attacker stands, is out of reach.
    puts_at: int | None = None  # The metres from the target at which making the attack puts the attacker.
    concealment: Circumstance | None = None

    @property
    def named(self) -> str:
        """The range as a card gives it, such as "25 m, medium"."""
        return f"{self.distance}, {self.band}" if self.distance else self.band


def of(play: D6Play, typed: str | None, weapon: Weapon, attacker: D6Character, target: D6Character) -> Reach:
    """Read the distance between two by a weapon's ranges. A range that is typed is believed."""
    if not play.encounter.id:
        return Reach(range_band(typed, weapon))
    measure, now = _measure_of(play, weapon, attacker), ground.gap(play, attacker, target)
    if not weapon.ranges and not weapon.is_close:
        weapon = replace(weapon, ranges=(*_USUAL_RANGES[measure], LONGEST_RANGE))
    longest = REACH if weapon.is_close else weapon.ranges[-1] * measure.unit
    if typed is not None:
        metres, falls_short = _believed(typed, weapon, measure, now), 0
        band = _band(metres, weapon, measure)
    else:
        metres, falls_short = now, max(now - longest, 0)
        band = _band(min(now, longest), weapon, measure)
        if weapon.is_close:  # Whoever swings has closed in.
            metres = min(now, REACH)
    distance = ground.measure_between(play, attacker, target).written(metres)
    return Reach(band, distance, falls_short, None if metres == now else metres, ground.concealment(play))


def _measure_of(play: D6Play, weapon: Weapon, attacker: D6Character) -> Measure:
    """Tell what a weapon's ranges are in. A starship's small guns have theirs in metres."""
    craft = crews.craft_of(attacker, play.combatants) if weapon.mount else None
    if craft is None:
        return ON_FOOT
    return ground.measure_of(craft) if weapon.scale is None or is_for_space(weapon.scale) else VEHICLES


def _band(metres: int, weapon: Weapon, measure: Measure) -> str:
    if weapon.mount:
        return _guns_band_at(-(-metres // measure.unit), weapon, weapon.mount)
    return _within_a_swing(_band_at(metres, weapon), weapon)


def _believed(typed: str, weapon: Weapon, measure: Measure, now: int) -> int:
    """Turn a typed range into metres. A band is the weapon's own, and moves the attacker no more than it must."""
    said = ground.read(typed)
    if not said.band:
        return said.in_metres(measure)
    band = range_band(typed if fold(typed) in ("close", "near") else said.band, weapon)
    if weapon.is_close:
        return min(now, REACH)
    mount = weapon.mount
    point_blank = mount.point_blank or max(mount.nearest - 1, 0) if mount else REACH
    edges = (mount.nearest - 1 if mount and mount.point_blank else -1, point_blank, *weapon.ranges)
    nth = list(RANGES).index(band)
    nearest, farthest = (edges[nth] + 1) * measure.unit, edges[nth + 1] * measure.unit
    return min(max(now, nearest), farthest)


def range_band(typed: str | None, weapon: Weapon) -> str:
    """Read a band or a distance in metres, refusing a target that the weapon cannot reach."""
    if typed is None:
        return "point-blank" if weapon.is_close else "medium"
    if typed in RANGES and not weapon.is_close:
        return typed
    distance = fold(typed).removesuffix("metres").removesuffix("meters").removesuffix("m")
    if weapon.mount is not None and is_number(units := distance.removesuffix("s").removesuffix("unit")):
        band = _guns_band_at(number(units, "`range`", high=LONGEST_RANGE), weapon, weapon.mount)
    elif is_number(distance):
        band = _band_at(number(distance, "`range`"), weapon)
    else:
        names = {band: band for band in RANGES} | {"engaged": "point-blank", "melee": "point-blank"}
        close = "point-blank" if weapon.is_close else "short"
        hint = "Use `point-blank`, `short`, `medium`, `long`, or metres such as `25`."
        band = find(typed, names, "range", hint, {"close": close, "near": close, "far": "long"})
    return _within_a_swing(band, weapon)


def _within_a_swing(band: str, weapon: Weapon) -> str:
    if weapon.is_close and band != "point-blank":
        cause = f"{weapon.name} is a melee weapon, so its target must be within reach. Leave `range` out."
        raise Refusal(cause, [Suggestion("range", "point-blank")])
    return band


def _band_at(metres: int, weapon: Weapon) -> str:
    if metres <= REACH:
        return "point-blank"
    if weapon.is_close:
        return "short"
    if not weapon.ranges:
        cause = f"{weapon.name} has no ranges in metres. Use `range:medium`, or set them in `/character weapon`."
        raise Refusal(cause, [Suggestion("range", "medium")])
    for band, end in zip(("short", "medium", "long"), weapon.ranges, strict=True):
        if metres <= end:
            return band
    raise Refusal(f"{weapon.name} reaches {weapon.ranges[-1]} m, not {metres} m.")


def _guns_band_at(distance: int, gun: Weapon, mount: Mount) -> str:
    """Find the band of a distance in the gun's own measure, which is Space units or metres."""
    if not gun.ranges:
        cause = f"{gun.name} has no ranges in figures. Use `range:medium`, or set them in `/character weapon`."
        raise Refusal(cause, [Suggestion("range", "medium")])
    if distance < mount.nearest:
        return TOO_CLOSE if mount.point_blank else "point-blank"
    for band, end in zip(RANGES, (mount.point_blank, *gun.ranges), strict=True):
        if distance <= end:
            return band
    raise Refusal(f"{gun.name} reaches {gun.ranges[-1]}, not {distance}.")
