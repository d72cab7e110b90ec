"""Making and changing a craft: its line of stats, its stock crew, and the stock craft."""

import re
from typing import Any, NoReturn

from bot.rules.common import limits
from bot.rules.common.options import Kind, NewCraft, WeaponOptions
from bot.rules.common.refusal import Faults, Refusal, Suggestion
from bot.rules.common.typed import entries, find, is_signed, lookup, named_by, number, quoted, squash
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.sheet import FfgCharacter, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS, SKILLS
from bot.rules.ffg.stats import Change, Listed, read_stats, with_stats
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.guns import GUNS, TABLES, StockCraft, described_gun, with_fittings
from bot.rules.ffg.vehicles.state import CraftState, Frame
from bot.rules.ffg.vehicles.zones import FORE_AND_AFT, NO_SHIELDS, ZONES
from bot.rules.ffg.weapons import named_numbers
from bot.rules.fight.combatant import usual_side, with_kind
from bot.rules.fight.weapons import carrying

_HINT = "Try `silhouette 4, speed 3, handling -1, defense 1/1, armor 3, hull 22, strain 15`."
_SPELLED: dict[str, str] = {
    "silhouette": "silhouette, sil, size",
    "speed": "speed, top speed, max speed",
    "current speed": "current speed",
    "handling": "handling",
    "armor": "armor, armour, soak",
    "hull": "hull, hull trauma, hull trauma threshold, hull threshold, ht, htt, ht threshold, wounds",
    "strain": "strain, system strain, system strain threshold, strain threshold, ss, sst, ss threshold",
    "massive": "massive",
    "count": "count",
    "defense": "defense, defence, def, shields",
    **{str(zone): f"{zone}, {zone} defense, {zone} defence, defense {zone}, defence {zone}" for zone in ZONES},
    "starship": "starship",
    "ground vehicle": "ground vehicle, ground, vehicle, planetary vehicle",
}
_STATS = {spelling: stat for stat, spellings in _SPELLED.items() for spelling in spellings.split(", ")}
_NEEDED = ("silhouette", "armor", "hull", "strain")
_ON_THE_SHEET = {"silhouette": "silhouette", "armor": "soak", "hull": "wound_threshold", "strain": "strain_threshold"}
_ON_THE_FRAME = {"speed": "top_speed", "handling": "handling", "massive": "massive"}
_BY_ZONE = re.compile(r"\b(?:defen[cs]e|def|shields)[ :=]*((?:[0-9]+|-)(?: ?/ ?(?:[0-9]+|-))+)", re.IGNORECASE)
_IN_WORDS = re.compile(r"(no )?note\b", re.IGNORECASE)


def blank(name: str, kind: Kind = "pc") -> FfgCharacter:
    """Return a craft with no numbers yet, and no crew."""
    sheet = Sheet(wound_threshold=1, strain_threshold=1, soak=0, craft=Frame())
    return FfgCharacter(name=name, kind=kind, side=usual_side(kind), sheet=sheet, craft=CraftState())


def draft(options: NewCraft, template: FfgCharacter | None) -> FfgCharacter:
    """Build a craft from `/vehicle new`. What is typed wins over a template, whose damage is left behind."""
    craft = blank(options.name)
    if template is not None:
        craft = replace(craft, kind=template.kind, sheet=template.sheet)
    else:
        _require_the_basics(options.stats or "")
    craft = as_kind(craft, options.kind or "pc")
    lines = [] if options.stats is None else [options.stats]
    if options.count is not None and craft.kind == "minion":
        lines.append(f"count {limits.bounded(options.count, '`count`', 1, limits.CHARACTERS)}")
    if lines:
        craft = set_stats(craft, ", ".join(lines))
    if options.weapon is not None:
        craft = replace(arm(craft, WeaponOptions(options.weapon)), in_hand=None)
    return craft


def basics_missing_from(line: str) -> list[str]:
    """Name the stats that no craft can do without, and that a line does not give."""
    given = [_own_stat(label) for label, digits in named_numbers(line) if not is_signed(digits)]
    return [stat for stat in _NEEDED if stat not in given]


def _require_the_basics(line: str) -> None:
    if missing := [f"`{stat}`" for stat in basics_missing_from(line)]:
        if line:
            set_stats(blank("The craft", "rival"), line)  # A misspelt stat is the better thing to hear of.
        raise Refusal(f"Give a `template`, or `stats` with {', '.join(missing)}.", hint=_HINT)


def as_kind(craft: FfgCharacter, kind: Kind) -> FfgCharacter:
    """Give a craft the stock crew of this kind in place of another kind's. The party's own has none."""
    if kind == craft.kind:
        return craft
    sheet = replace(craft.sheet, count=1, characteristics={}, skills={}, rolled_with={}, talents={})
    craft = replace(with_kind(craft, kind), sheet=sheet)
    if kind in TABLES.crews:
        return set_stats(craft, TABLES.crews[kind])
    return craft


def arm(craft: FfgCharacter, options: WeaponOptions) -> FfgCharacter:
    """Mount a gun, or change one. A stock crew mans it."""
    gun = described_gun(options, craft.sheet.weapons)
    sheet = replace(craft.sheet, weapons=carrying(craft.sheet.weapons, gun))
    return gear.with_wear(replace(craft, sheet=sheet, in_hand=gun.name))


def set_stats(craft: FfgCharacter, line: str) -> FfgCharacter:
    """Apply a line of a craft's own stats and its stock crew's. A refusal names every fault."""
    if not entries(line):
        raise Refusal("There are no stats in that.", hint=_HINT)
    faults, own, crews = Faults("stats"), [], []
    for entry in entries(line):
        if _IN_WORDS.match(entry):
            crews.append((entry, ""))
            continue
        with faults.noted():
            for label, digits in named_numbers(_BY_ZONE.sub(_zone_by_zone, entry)):
                if stat := _own_stat(label):
                    own.append((stat, digits))
                else:
                    crews.append((label, digits))
    for stat, digits in sorted(own, key=_place_in_line):
        with faults.noted():
            craft = _with_own_stat(craft, stat, digits)
    for label, digits in sorted(crews, key=lambda pair: is_signed(pair[1])):
        with faults.noted():
            craft = _with_crews_stat(craft, label, digits)
    faults.refuse_any()
    return systems.at_speed(craft, systems.speed(craft)).who


def _place_in_line(pair: tuple[str, str]) -> tuple[bool, ...]:
    """Put each stat after those that it depends on.

    The zones depend on the silhouette, the current speed on the top speed, a change on its total, and one zone on all.
    """
    stat, digits = pair
    return stat != "silhouette", stat == "current speed", is_signed(digits), stat in ZONES


def _zone_by_zone(found: re.Match[str]) -> str:
    """Spell out `defense 1/1`, which is fore and aft, or `defense 2/1/1/2`."""
    points = [part.strip().replace("-", "0") for part in found[1].split("/")]
    if len(points) not in (len(FORE_AND_AFT), len(ZONES)):
        raise Refusal("Defense is fore/aft, as in `defense 1/1`, or fore/port/starboard/aft, as in `defense 2/1/1/2`.")
    named = FORE_AND_AFT if len(points) == len(FORE_AND_AFT) else ZONES
    return ", ".join(f"{zone} {each}" for zone, each in zip(named, points, strict=True)) + ","


def _own_stat(label: str) -> str | None:
    """Name the stat of a craft's own that a label spells, or is the start of."""
    if stat := lookup(label, _STATS):
        return stat
    begun = {stat for spelling, stat in _STATS.items() if squash(spelling).startswith(squash(label))}
    if len(begun) == 1 and len(label) >= len("sil"):
        return begun.pop()
    return None


def _with_own_stat(craft: FfgCharacter, stat: str, digits: str) -> FfgCharacter:
    sheet, frame, state = craft.sheet, systems.frame_of(craft), systems.state_of(craft)
    if stat in ("starship", "ground vehicle"):
        return _on_frame(craft, replace(frame, starship=stat == "starship"))
    if stat == "defense":
        for zone in systems.zones_of(craft):
            craft = _with_own_stat(craft, zone, digits)
        return craft
    if stat == "current speed":
        wanted = limits.bounded(_value(stat, digits, state.speed), "Current speed", high=systems.top_speed(craft))
        return systems.at_speed(craft, wanted).who
    changes: dict[str, Any]
    if stat in _ON_THE_FRAME:
        changes = {_ON_THE_FRAME[stat]: _value(stat, digits, getattr(frame, _ON_THE_FRAME[stat]))}
        return _on_frame(craft, replace(frame, **changes))
    if stat in ZONES:
        defense = replace(frame.defense, **{stat: _value(stat, digits, getattr(frame.defense, stat))})
        return _on_frame(replace(craft, craft=replace(state, angled=NO_SHIELDS)), replace(frame, defense=defense))
    field = _ON_THE_SHEET.get(stat, stat)
    changes = {field: _value(stat, digits, getattr(sheet, field))}
    return replace(craft, sheet=replace(sheet, **changes))


def _on_frame(craft: FfgCharacter, frame: Frame) -> FfgCharacter:
    """Replace a craft's frame. A stock crew goes on knowing how to fly it."""
    was = systems.frame_of(craft).piloting
    skills = {frame.piloting if skill == was else skill: ranks for skill, ranks in craft.sheet.skills.items()}
    return replace(craft, sheet=replace(craft.sheet, craft=frame, skills=skills))


def _value(stat: str, digits: str, held: int) -> int:
    """Read a stat's number. A sign adds or takes away."""
    label = stat.capitalize()
    if not digits:
        raise Refusal(f"{label} needs a number.", hint=_HINT)
    value = number(digits, label, -limits.NUMBER)
    if stat == "handling":
        if held and is_signed(digits):
            _ask_which_handling(digits, value, held + value)
        return value
    if is_signed(digits):
        value += held
    return limits.bounded(value, label, 1 if stat in ("hull", "strain", "count") else 0)


def _ask_which_handling(digits: str, total: int, changed: int) -> NoReturn:
    """Ask what a sign means, since the books print handling with one. Below 0, a total is typed as a change to 0."""
    lines = {each: f"handling {each}" if each >= 0 else f"handling 0, handling {each}" for each in (changed, total)}
    raise Refusal(
        f"Is handling to be {changed:+}, or {total:+}? Write `{lines[changed]}` or `{lines[total]}`.",
        [Suggestion("stats", line, f"handling {digits}", label=f"Handling {each:+}") for each, line in lines.items()],
    )


def _with_crews_stat(craft: FfgCharacter, label: str, digits: str) -> FfgCharacter:
    """Apply a characteristic, a skill or a talent of the stock crew's, or a note."""
    minion = craft.kind == "minion"
    if named_by(label, SKILLS) == named_by("piloting", SKILLS):
        label = systems.frame_of(craft).piloting
    try:
        stats = read_stats(f"{label} {digits}", craft.sheet, minion=minion)
    except Refusal as refusal:
        if refusal.cause.startswith("There is no stat"):  # Suggest a craft's stats too.
            find(label, {name: name for name in [*_SPELLED, *CHARACTERISTICS, *SKILLS]}, "stat of a craft", _HINT)
        raise
    for stat, _ in stats:
        name = stat.of if isinstance(stat, Change) else stat
        kind = name.kind if isinstance(name, Listed) else ""
        if kind == "note":
            continue
        if kind not in ("talent", "skill") and name not in (*CHARACTERISTICS, *SKILLS):
            raise Refusal(f"{quoted(label)} is a character's stat, and {craft.name} is a craft.", hint=_HINT)
        if not craft.has_stock_crew:
            raise Refusal(f"{craft.name} has no crew of its own, so {quoted(label)} belongs on the sheet of a PC.")
    crewed = with_stats(craft.sheet, stats, minion=minion)
    # Only these are taken, since Brawn and talents would add to a character's soak and thresholds as well.
    taken = {name: getattr(crewed, name) for name in ("characteristics", "skills", "rolled_with", "talents", "notes")}
    return replace(craft, sheet=replace(craft.sheet, **taken))


def _stock(name: str, row: StockCraft) -> FfgCharacter:
    craft = set_stats(blank(name), row.stats)
    guns = [replace(with_fittings(GUNS[each.gun], each.qualities), name=each.name or each.gun) for each in row.guns]
    return replace(craft, sheet=replace(craft.sheet, weapons=tuple(guns)))


STOCK = {name: _stock(name, row) for name, row in TABLES.craft.items()}
