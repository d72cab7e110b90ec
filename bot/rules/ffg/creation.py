"""Making and changing a sheet: species, stock NPCs, stats and weapons."""

import re

from msgspec import Struct, convert

import data
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.options import Kind, NewFfg, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, find, lookup
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.sheet import FfgCharacter, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.stats import Change, Stat, read_stats, with_stats
from bot.rules.ffg.talents import learning
from bot.rules.ffg.weapons import Weapon, Wear, described_weapon
from bot.rules.fight import belongings
from bot.rules.fight.combatant import usual_side, with_kind
from bot.rules.fight.weapons import carrying, held_after, still_held


class Species(Struct, frozen=True):
    """What a species starts with. Brawn and Willpower are added to its thresholds."""

    wounds: int
    strain: int
    characteristics: tuple[int, int, int, int, int, int]
    skills: tuple[str, ...] = ()  # It has a rank in each of these, and of its talents.
    talents: tuple[str, ...] = ()
    droid: bool = False


_ROWS = [{"name": name, **row} for name, row in data.load("ffg/species.toml", dict[str, Row]).items()]
SPECIES = catalogue_of(_ROWS, lambda row: convert(row, Species))


_SPECIES_IN_STATS = re.compile(r"(?<![^,;\n]) {0,3}species\b[ :=]{0,3}([^,;\n]+)", re.IGNORECASE)


def draft(options: NewFfg, template: FfgCharacter | None) -> FfgCharacter:
    """Build a character from `/character new-ffg`. What is typed wins over a species and a template."""
    if named := _SPECIES_IN_STATS.findall(options.stats or ""):
        rest = _SPECIES_IN_STATS.sub("", options.stats or "").strip(" ,;\n")
        options = replace(options, species=options.species or named[-1], stats=rest or None)
    kind = options.kind or (template.kind if template else "pc")
    stats = _typed_stats(options, kind, template)
    typed = {name: value for name, value in stats if isinstance(name, str) and value is not None}
    species = _species_named(options.species, has_wounds="wound_threshold" in typed)
    sheet = template.sheet if template else _bare_sheet(SPECIES.get(species), typed)
    if species in SPECIES:
        sheet = _with_species(sheet, species, stats, kind)
    elif species:
        sheet = replace(sheet, species=species)
    sheet = with_stats(sheet, stats, minion=kind == "minion")
    who = FfgCharacter(name=options.name, kind=kind, side=usual_side(kind), sheet=sheet)
    who = replace(who, in_hand=still_held(template or who, who.sheet.weapons))
    if options.weapon is not None:
        who = arm(who, WeaponOptions(options.weapon))
    return who


def _typed_stats(options: NewFfg, kind: Kind, template: FfgCharacter | None) -> list[Stat]:
    """List what is in `stats`, and then the numbers that have options of their own."""
    stats = []
    if options.stats is not None:
        stats = read_stats(options.stats, template.sheet if template else None, minion=kind == "minion")
    numbers = {
        "Brawn": options.brawn,
        "Willpower": options.willpower,
        "wound_threshold": options.wounds,
        "strain_threshold": options.strain,
        "soak": options.soak,
        "count": options.count,
    }
    if kind != "minion":
        numbers["count"] = 1
    return stats + [(name, value) for name, value in numbers.items() if value is not None]


def _species_named(typed: str | None, *, has_wounds: bool) -> str:
    """Spell a species. One that is not in the table is only a name, so it needs its thresholds typed."""
    if typed is None:
        return ""
    names = {name: name for name in SPECIES}
    if has_wounds and lookup(typed, names) is None:
        return clean(typed, "A species")
    return find(typed, names, "species", "For any other species, give `wounds` and `strain`.", rare=SPECIES.rare)


def _bare_sheet(species: Species | None, typed: dict[str, int]) -> Sheet:
    if species is not None:
        return Sheet(wound_threshold=0, soak=typed.get("Brawn", species.characteristics[0]))
    if "wound_threshold" not in typed:
        raise Refusal("Give `wounds`, `strain` and `soak`, or a `species`, or a `template`.")
    if "soak" not in typed and "Brawn" not in typed:
        raise Refusal("Give `soak`, as in `soak:3`, or `brawn`, which soak is unless you say otherwise.")
    return Sheet(wound_threshold=0, soak=typed.get("Brawn", 0))


def _with_species(sheet: Sheet, name: str, stats: list[Stat], kind: Kind) -> Sheet:
    """Take a species' thresholds, and whichever of its characteristics, skills and talents the sheet lacks."""
    species = SPECIES[name]
    typed = [
        (stat, value) for stat, value in stats if (stat.of if isinstance(stat, Change) else stat) in CHARACTERISTICS
    ]
    starting = dict(zip(CHARACTERISTICS, species.characteristics, strict=True))
    starting |= {stat: value for stat, value in typed if isinstance(stat, str) and value is not None}
    sheet = replace(sheet, characteristics=starting | sheet.characteristics)
    if kind != "minion":  # A group's skills are those that it is trained in together.
        sheet = replace(sheet, skills=dict.fromkeys(species.skills, 1) | sheet.skills)
    sheet = learning.with_species(sheet, name, species.talents)
    final, by_talents = with_stats(sheet, typed, minion=False).characteristics, learning.totals_from_talents(sheet)
    if kind in ("pc", "nemesis"):
        sheet = replace(sheet, strain_threshold=species.strain + final["Willpower"] + by_talents["strain"])
    return replace(sheet, droid=species.droid, wound_threshold=species.wounds + final["Brawn"] + by_talents["wounds"])


def as_kind(who: FfgCharacter, kind: Kind) -> FfgCharacter:
    """Make a character another kind. Only minions come in groups."""
    if kind == "minion":
        return with_kind(who, kind)
    return replace(with_kind(who, kind), sheet=replace(who.sheet, count=1))


def set_stats(who: FfgCharacter, line: str) -> FfgCharacter:
    """Apply `/character set`."""
    minion = who.kind == "minion"
    return with_sheet(who, with_stats(who.sheet, read_stats(line, who.sheet, minion=minion), minion=minion))


def with_sheet(who: FfgCharacter, sheet: Sheet) -> FfgCharacter:
    """Give a character their changed sheet, which may have other weapons."""
    return gear.with_wear(replace(who, sheet=sheet, in_hand=held_after(who, sheet.weapons)))


def arm(who: FfgCharacter, options: WeaponOptions) -> FfgCharacter:
    """Put a weapon on the sheet and in hand."""
    weapon = described_weapon(options, who.sheet.weapons)
    if gear.wear_of(who, weapon).damage == gear.DESTROYED:  # This is a new one.
        who = gear.with_wear(who, Wear(weapon.name))
    return with_weapons(who, carrying(who.sheet.weapons, weapon), weapon.name)


def with_weapons(who: FfgCharacter, weapons: tuple[Weapon, ...], in_hand: str | None) -> FfgCharacter:
    """Replace what a character carries."""
    sheet = belongings.with_weapons(who.sheet, weapons)
    return gear.with_wear(replace(who, sheet=sheet, in_hand=in_hand))


class _Stock(Struct, frozen=True):
    name: str
    kind: Kind
    stats: str
    weapons: list[str | WeaponOptions]
    published_as: Kind | None = None  # Its `stats` are read as this kind's, so that its ranks are there for `kind`.


def _stock(row: _Stock) -> FfgCharacter:
    who = draft(NewFfg(name=row.name, kind=row.published_as or row.kind, stats=row.stats), None)
    for weapon in row.weapons:
        who = arm(who, WeaponOptions(weapon) if isinstance(weapon, str) else weapon)
    return replace(who, kind=row.kind, in_hand=who.weapon_names[0])


_STOCK_ROWS = [{"name": name, **row} for name, row in data.load("ffg/npcs.toml", dict[str, Row]).items()]
STOCK = catalogue_of(_STOCK_ROWS, lambda row: _stock(convert(row, _Stock)))
