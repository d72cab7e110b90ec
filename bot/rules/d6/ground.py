"""Distance in an encounter. Every place is in whole metres, and a Space unit counts as 100 of them."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, quoted, squash
from bot.rules.common.values import replace
from bot.rules.d6 import conditions
from bot.rules.d6.conditions import Circumstance
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import band_number
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.weapons import RANGES
from bot.rules.fight import crews
from bot.rules.fight.ground import Ground
from bot.rules.fight.place import FARTHEST, Place, Placed

REACH = 2  # For a blow, for first aid, and for picking something up.
SPACE_UNIT = 100
OUT_OF_REACH = "out of reach"

_OBSCURING = [each for each in conditions.KNOWN.values() if each.kind in ("smoke", "darkness")]
_BANDS = {squash(band): band for band in RANGES} | {"close": "short", "near": "short", "far": "long"}
_BANDS |= {"engaged": "point-blank", "melee": "point-blank"}
_FIGURE = re.compile(r"([0-9]{1,4}) ?(?:(m|met(?:re|er)s?)|((?:space )?units?))?")


class Measure(NamedTuple):
    """How distances are counted among people, vehicles or starships. Its figures are in its own unit."""

    unit: int  # In metres.
    bands: tuple[int, ...]  # What each band stands for where there is no weapon to read it by. Medium is the usual.
    offered: tuple[int, ...]

    def written(self, metres: int) -> str:
        """Write a distance as cards do."""
        if self.unit == 1:
            return f"{metres} m"
        return "1 unit" if metres == self.unit else f"{metres / self.unit:g} units"


ON_FOOT = Measure(1, (REACH, 5, 20, 50), (REACH, 5, 10, 20, 30, 50, 100))
VEHICLES = Measure(1, (REACH, 50, 100, 200), (REACH, 25, 50, 100, 200, 500, 1000))
STARSHIPS = Measure(SPACE_UNIT, (0, 3, 10, 20), (0, 1, 3, 7, 10, 20, 40))


class Distance(NamedTuple):
    """A range as it was typed: a band, or else a figure with the metres in its unit, if it had one."""

    band: str = ""
    figure: int = 0
    unit: int | None = None

    def in_metres(self, measure: Measure) -> int:
        """Settle it. A bare figure is in the measure's own unit."""
        if self.band:
            return measure.bands[list(RANGES).index(self.band)] * measure.unit
        return self.figure * (self.unit or measure.unit)


@lru_cache(256)  # Whoever has not moved is found from the encounter's range each time.
def read(typed: str) -> Distance:
    """Read `25`, `25m`, `25 metres`, `12 units` or a band."""
    if found := _FIGURE.fullmatch(fold(typed).replace(",", "")):
        return Distance(figure=int(found[1]), unit=1 if found[2] else SPACE_UNIT if found[3] else None)
    begun = squash(typed).removesuffix("range")
    meant = {band for spelling, band in _BANDS.items() if begun and spelling.startswith(begun)}
    if len(meant) == 1 or begun == "m":
        return Distance("medium" if begun == "m" else meant.pop())
    raise Refusal(
        f"{quoted(typed)} is not a distance. Give whole metres up to {limits.NUMBER:,}, as in `25`, "
        "Space units, as in `12 units`, or a band such as `short`."
    )


def measure_of(who: D6Character) -> Measure:
    """Tell how a person's or a craft's own moves are counted."""
    if who.sheet.craft is None:
        return ON_FOOT
    return STARSHIPS if who.sheet.craft.is_starship else VEHICLES


def measure_between(play: D6Play, one: D6Character, other: D6Character) -> Measure:
    """Count in Space units between two starships, and otherwise in metres."""
    ours, theirs = map(measure_of, _carriers(play, one, other))
    return ours if ours is theirs else VEHICLES


def _carriers(play: D6Play, one: D6Character, other: D6Character) -> tuple[D6Character, D6Character]:
    """Find what a distance is measured between: anyone's craft, unless both are people aboard the same one."""
    if one.aboard is None and other.aboard is None:
        return one, other
    ours, theirs = crews.ridden_by(one, play.combatants), crews.ridden_by(other, play.combatants)
    return (one, other) if ours is theirs else (ours or one, theirs or other)


def _starting_gap(play: D6Play, measure: Measure) -> int:
    """Give the metres between the sides. Metres that a GM typed are not for starships, nor units for anyone else."""
    typed = read(play.encounter.range or "medium")
    return (typed if typed.unit in (None, measure.unit) else read("medium")).in_metres(measure)


def at(play: D6Play, who: D6Character) -> int:
    """Give a person's or a craft's own place. The party begins at 0."""
    if who.place is not None:
        return who.place.at
    return 0 if who.side == "pc" else _starting_gap(play, measure_of(who))


def gap(play: D6Play, one: D6Character, other: D6Character) -> int:
    """Count the metres between two."""
    one, other = _carriers(play, one, other)
    return abs(at(play, one) - at(play, other))


def heading(play: D6Play, who: D6Character, target: D6Character) -> int:
    """Give 1 or -1, for the way along the line to a target. From the same spot, it is the way that their side faces."""
    who, target = _carriers(play, who, target)
    ahead = at(play, target) - at(play, who) or (1 if who.side == "pc" else -1)
    return 1 if ahead > 0 else -1


def is_within_reach(play: D6Play, one: D6Character, other: D6Character) -> bool:
    """Tell whether two can touch. Outside an encounter, anybody can."""
    return not play.encounter.id or gap(play, one, other) <= REACH


def can_touch(play: D6Play, one: D6Character, other: D6Character) -> bool:
    """Tell whether two people are aboard the same craft, or on foot and within reach."""
    craft = crews.ridden_by(one, play.combatants)
    return crews.ridden_by(other, play.combatants) == craft and bool(craft or is_within_reach(play, one, other))


def standing_at(who: D6Character, metres: int) -> D6Character:
    """Give someone a new place."""
    return replace(who, place=Place(max(-FARTHEST, min(metres, FARTHEST))))


def stand_off(play: D6Play, who: D6Character, target: D6Character, metres: int) -> Placed:
    """Put someone, or their craft, at a distance from a target, on the side where they are. Return what to tell."""
    mover, mark = _carriers(play, who, target)
    if mover.id == mark.id:
        raise Refusal(f"One is aboard the other, so {who.name} is wherever {target.name} is.")
    play.put(standing_at(mover, at(play, mark) - heading(play, who, target) * metres))
    return Placed(measure_between(play, who, target).written(metres), target.name)


def concealment(play: D6Play) -> Circumstance | None:
    """Find the smoke or darkness that lies over the whole scene."""
    return _OBSCURING[play.encounter.concealment - 1] if play.encounter.concealment else None


def terrain(play: D6Play) -> int:
    """Give the difficulty of the scene's ground."""
    return band_number(D6Ground.terrains[play.encounter.terrain].title(), play.rulings.settings.easy)


class D6Ground(Ground[D6Character, Track]):
    """The line, as a fight sees it. `Ground` says what each method is for."""

    concealments = ("none", *(each.name.lower() for each in _OBSCURING))
    terrains = ("easy", "very easy", "moderate", "difficult", "very difficult", "heroic")

    def _measures(self, play: D6Play) -> list[Measure]:
        """List the measures of the foes on stage or, while there are none, of the party."""
        shown = [who for who in (*play.present, *play.craft) if crews.is_in_the_open(who, play.combatants)]
        used = {measure_of(who) for who in [who for who in shown if who.side == "npc"] or shown}
        return [measure for measure in (ON_FOOT, VEHICLES, STARSHIPS) if measure in used] or [ON_FOOT]

    def starting_ranges(self, play: D6Play) -> Sequence[str]:
        return list(dict.fromkeys(each for measure in self._measures(play) for each in _offered(measure)))

    def starting_range(self, play: D6Play) -> str:
        first, *others = dict.fromkeys(each.written(_starting_gap(play, each)) for each in self._measures(play))
        return f"{first}, craft at {' and '.join(others)}" if others else first

    def read_range(self, typed: str) -> str:
        band, figure, unit = read(typed)
        if unit is None:
            return band or str(figure)
        return (ON_FOOT if unit == 1 else STARSHIPS).written(figure * unit)

    def place_of(self, play: D6Play, who: D6Character) -> Place:
        return Place(at(play, crews.carrier_of(who, play.combatants)))

    def between(self, play: D6Play, one: D6Character, other: D6Character) -> str:
        return measure_between(play, one, other).written(gap(play, one, other))

    def ranges_from(self, play: D6Play, who: D6Character, target: D6Character) -> Sequence[str]:
        return _offered(measure_between(play, who, target))

    def put(self, play: D6Play, who: D6Character, target: D6Character, typed: str) -> None:
        metres = read(typed).in_metres(measure_between(play, who, target))
        play.note(who.id, stand_off(play, who, target, metres))


def _offered(measure: Measure) -> list[str]:
    return [measure.written(figure * measure.unit) for figure in measure.offered]
