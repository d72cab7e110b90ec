"""Making and changing a sheet: stock NPCs, stats and weapons."""

from functools import partial

from msgspec import Struct, convert

import data
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.options import NewD6, WeaponOptions
from bot.rules.common.typed import is_signed
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.force import dark_side
from bot.rules.d6.sheet import Armor, D6Character, Sheet
from bot.rules.d6.stats import armor_named, with_armor, with_code, with_stats
from bot.rules.d6.weapons import Weapon, make_weapon
from bot.rules.fight import belongings
from bot.rules.fight.combatant import usual_side
from bot.rules.fight.weapons import carrying, held_after, still_held


def draft(options: NewD6, template: D6Character | None) -> D6Character:
    """Build a character from `/character new-d6`. What is typed wins over a template."""
    sheet = template.renamed(options.name).sheet if template else Sheet()
    if options.stats is None:
        sheet = _with_options(options, sheet)
    else:
        sheet = with_stats(sheet, options.stats, partial(_with_options, options))
    kind = options.kind or (template.kind if template else "pc")
    who = D6Character(name=options.name, kind=kind, side=usual_side(kind), sheet=sheet)
    who = replace(who, in_hand=still_held(template or who, sheet.weapons))
    if options.weapon is not None:
        who = arm(who, WeaponOptions(options.weapon))
    return who


def _with_options(options: NewD6, sheet: Sheet) -> Sheet:
    for name, code in (("Strength", options.strength), ("Dexterity", options.dexterity), ("stamina", options.stamina)):
        if code is not None:
            sheet = with_code(sheet, name, code)
    return replace(sheet, armor=_armor_typed(options.armor, options.armor_energy, sheet.armor))


def _armor_typed(typed: str | None, energy: str | None, worn: Armor) -> Armor:
    """Read armour's name, or its code. That is for both kinds of damage, unless `energy` has its own."""
    if typed is not None and typed.strip()[:1].isalpha():
        worn = armor_named(typed)
    elif typed is not None:
        worn = worn if is_signed(typed) else replace(worn, energy=Code())
        worn = with_armor(worn, "both" if energy is None else "physical", typed)
    return worn if energy is None else with_armor(worn, "energy", energy)


def arm(who: D6Character, options: WeaponOptions) -> D6Character:
    """Put a weapon on the sheet and in hand."""
    weapon = make_weapon(options, who.sheet.weapons)
    return with_weapons(who, carrying(who.sheet.weapons, weapon), weapon.name)


def with_weapons(who: D6Character, weapons: tuple[Weapon, ...], in_hand: str | None) -> D6Character:
    """Replace what a character carries."""
    return replace(who, sheet=belongings.with_weapons(who.sheet, weapons), in_hand=in_hand)


def with_sheet(who: D6Character, sheet: Sheet) -> D6Character:
    """Give a character their changed sheet, which may have other weapons."""
    return replace(who, sheet=sheet, in_hand=held_after(who, sheet.weapons))


def set_stats(who: D6Character, line: str) -> D6Character:
    """Apply `/character set`."""
    sheet = with_stats(who.sheet, line)
    if sheet.character_points > who.sheet.character_points:  # As an award does, that ends an adventure.
        who = dark_side.forget_calls(who)
    return with_sheet(who, sheet)


class _Stock(Struct, frozen=True):
    name: str
    stats: str
    weapons: list[str | WeaponOptions]


def _stock(row: _Stock) -> D6Character:
    who = draft(NewD6(name=row.name, kind="npc", stats=row.stats), None)
    weapons = tuple(make_weapon(WeaponOptions(each) if isinstance(each, str) else each, ()) for each in row.weapons)
    return with_weapons(who, weapons, weapons[0].name)


_STOCK_ROWS = [{"name": name, **row} for name, row in data.load("d6/npcs.toml", dict[str, Row]).items()]
STOCK = catalogue_of(_STOCK_ROWS, lambda row: _stock(convert(row, _Stock)))
