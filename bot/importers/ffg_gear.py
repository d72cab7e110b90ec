"""The armour in a pasted FFG stat block, and the weapons that it only names."""

from bot.importers import ffg_armor
from bot.importers.ffg_builder import SheetBuilder
from bot.importers.ffg_weapons import CATALOGUE
from bot.importers.stat_blocks import (
    count_of,
    in_brackets,
    item_name,
    singular,
    split_outside_brackets,
    without_brackets,
    without_count,
)
from bot.rules.common.typed import tidy
from bot.rules.ffg.stats import ARMOR


def take(builder: SheetBuilder, piece: str, heading: str) -> bool:
    """Take armour, or weapons that are only named. Tell whether the piece was that."""
    is_gear = heading in ("equipment", "weapons")
    items = [piece] if _stock(piece) else split_outside_brackets(piece, " (?:or|and|&) ")
    if not any(_is_for_fighting(item, heading) for item in items):
        return False
    for item in items:
        name = tidy(without_brackets(item))
        if armor := ffg_armor.armor_in(item):
            builder.wear(armor, item)
            builder.notes.unused(in_brackets(item), but_for=ffg_armor.WORDS)
        elif (stock := _stock(item)) or (is_gear and _is_for_fighting(item, heading)):
            builder.add_stock_weapon(stock or without_count(name), count=count_of(name))
            if name != item:
                builder.notes.add("Taken from the catalogue, without what is in brackets", item)
        else:
            builder.notes.unused(item)
    return True


def _stock(item: str) -> str | None:
    """Give the name of the catalogue's weapon that an item is."""
    name = item_name(item)
    weapon = CATALOGUE.get(name) or CATALOGUE.get(singular(name))
    return weapon.name if weapon else None


def _is_for_fighting(item: str, heading: str) -> bool:
    if _stock(item) or heading == "weapons":
        return True
    if heading == "equipment" and CATALOGUE.under_a_model(item_name(item)):
        return True
    armor = ffg_armor.armor_in(item)
    return armor is not None and (heading in ("", "equipment") or armor.name in ARMOR)
