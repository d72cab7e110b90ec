"""An FFG craft, filled in by whichever format is being read."""

from collections import Counter
from dataclasses import dataclass, field

from bot.importers.craft.ffg_guns import GunText, by_arc, in_catalogue, make_gun, with_mount
from bot.importers.drafting import MOST_PROFILES, Builder, ImportOptions, ask_for
from bot.importers.ffg_weapons import IncompleteWeapon
from bot.importers.notes import NOT_FOUND, NOT_USED
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import building
from bot.rules.ffg.vehicles.state import LARGEST_SMALL_CRAFT
from bot.rules.ffg.vehicles.zones import FORE_AND_AFT, ZONES
from bot.rules.ffg.weapons import Mount, Weapon

_EXAMPLES = {"silhouette": 3, "armor": 2, "hull": 10, "strain": 8}


@dataclass
class CraftBuilder(Builder[Weapon]):
    """What a file says of a craft. `numbers` are named as in a line of stats."""

    count: int | None = None
    starship: bool | None = None
    numbers: dict[str, int | None] = field(default_factory=dict)
    defense: int = 0  # Of each zone that has no number of its own.
    crew: list[str] = field(default_factory=list)  # The stock crew's ratings, such as `Gunnery 2`.
    _guns: list[Weapon] = field(default_factory=list)

    def add_gun(self, written: GunText) -> None:
        """Add a gun whose profile the file gives."""
        try:
            for facing in by_arc(written):
                self._mount(make_gun(facing, self.notes))
        except IncompleteWeapon as missing:
            why = f"has no usable {missing} {written.profile}"
            self.notes.add("Guns left out (add them with `/character weapon`)", written.name or "Gun", why)

    def add_stock_gun(self, written: GunText) -> None:
        """Add a gun that the file only names."""
        if gun := in_catalogue(written.name):
            for facing in by_arc(written):
                self._mount(with_mount(gun, facing, self.notes))
        else:
            self.notes.add("Guns that are not in the catalogue (add them with `/character weapon`)", written.name)

    def _mount(self, gun: Weapon) -> None:
        self._guns.append(gun)
        limits.at_most(self._guns, MOST_PROFILES, "guns listed for a craft")

    def build(self, name: str, options: ImportOptions) -> FfgCharacter:
        """Make the craft, asking for whatever it cannot do without."""
        line = self._line_of_stats()
        missing = building.basics_missing_from(f"{line}, {options.stats or ''}")
        ask_for([f"{stat} {_EXAMPLES[stat]}" for stat in missing], name)
        kind = self.settled_kind(options, for_a_gm="minion" if self.count else "rival")
        craft = building.set_stats(building.as_kind(building.blank(name), kind), line)
        for entry in self.crew:
            try:
                craft = building.set_stats(craft, entry)
            except Refusal:
                self.notes.add(NOT_USED, entry)
        if options.stats is not None:
            craft = building.set_stats(craft, options.stats)
        for battery in _told_apart(_in_batteries(self._guns)):
            self.carry(battery)
        sheet = replace(craft.sheet, weapons=tuple(self.weapons))
        if craft.kind == "minion" and self.count:
            sheet = replace(sheet, count=self.count)
        elif self.count:
            self.notes.say(f"Only minions come in groups, so this is one craft and not {self.count}.")
        return replace(craft, sheet=sheet)

    def _line_of_stats(self) -> str:
        numbers = {stat: value for stat, value in self.numbers.items() if value is not None}
        for threshold in ("hull", "strain"):
            if numbers.get(threshold) == 0:  # That is how tools write one that they do not know.
                del numbers[threshold]
        for stat in ("speed", "handling"):
            if stat not in numbers:
                self.notes.add(NOT_FOUND, stat.capitalize())
        is_small = numbers.get("silhouette", 0) <= LARGEST_SMALL_CRAFT
        for zone in FORE_AND_AFT if is_small else ZONES:
            numbers.setdefault(zone, self.defense)
        if is_small:
            for side in ("port", "starboard"):
                if points := numbers.pop(side, 0):
                    heading = "Left out, since so small a craft has only fore and aft defense"
                    self.notes.add(heading, side.capitalize(), str(points))
        if self.starship is None:
            self.notes.say("It was taken for a starship. If it is not, use `/character set stats:ground vehicle`.")
        frame = "ground vehicle" if self.starship is False else "starship"
        return ", ".join([frame, *(f"{stat} {value}" for stat, value in numbers.items())])


def _in_batteries(guns: list[Weapon]) -> list[Weapon]:
    """Join the guns that differ only in where they face, so that a capital ship's menu stays short."""
    batteries: list[Weapon] = []
    for gun in guns:
        nth = next((nth for nth, battery in enumerate(batteries) if _can_join(battery, gun)), None)
        if nth is None:
            batteries.append(gun)
            continue
        one, other = batteries[nth].mount or Mount(), gun.mount or Mount()
        arcs = tuple(zone for zone in ZONES if zone in (*one.arcs, *other.arcs))
        batteries[nth] = replace(batteries[nth], mount=replace(one, count=one.count + other.count, arcs=arcs))
    return batteries if len(batteries) == len(guns) else _in_batteries(batteries)  # Two of them may now be alike.


def _told_apart(batteries: list[Weapon]) -> list[Weapon]:
    """Add its arc to the name of each battery that faces one way and has a namesake."""
    names = Counter(squash(battery.name) for battery in batteries)
    named = []
    for battery in batteries:
        arc, *others = (battery.mount or Mount()).arcs
        needs_arc = names[squash(battery.name)] > 1 and not others
        named.append(replace(battery, name=f"{battery.name} ({arc})") if needs_arc else battery)
    return named


def _can_join(battery: Weapon, gun: Weapon) -> bool:
    """Tell whether joining leaves as many guns in each arc, since the rules share a battery out evenly."""
    one, other = battery.mount or Mount(), gun.mount or Mount()
    is_even = one.count * len(other.arcs) == other.count * len(one.arcs) and not {*one.arcs} & {*other.arcs}
    return _profile(battery) == _profile(gun) and (one.arcs == other.arcs or is_even)


def _profile(gun: Weapon) -> tuple[Weapon, bool]:
    return replace(gun, name=squash(gun.name).removesuffix("s"), mount=None), gun.is_planetary
