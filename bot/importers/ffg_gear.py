"""The armour in a pasted FFG stat block, and the weapons that it only names."""

from bot.importers import ffg_armor
from bot.importers.ffg_builder import SheetBuilder
from bot.importers.ffg_weapons import CATALOGUE
from bot.importers.stat_blocks import (
    credits_among_gear,
    in_brackets,
    item_name,
    singular,
    split_outside_brackets,
    stated_count,
    without_brackets,
    without_count,
)
from bot.rules.common.typed import tidy
from bot.rules.ffg.stats import ARMOR
from bot.rules.fight.belongings import split_count


def take(builder: SheetBuilder, piece: str, heading: str) -> bool:
    """Take armour, or weapons that are only named. Tell whether the piece was that."""
    is_gear = heading in ("equipment", "weapons")
    items = [piece] if _stock(piece) else split_outside_brackets(piece, " (?:or|and|&) ")
    if not any(_is_for_fighting(item, heading) for item in items):
        return heading in ("", "equipment") and take_supply(builder, piece)
    for item in items:
        name = tidy(without_brackets(item))
        if armor := ffg_armor.armor_in(item):
            builder.wear(armor, item)
            builder.notes.unused(in_brackets(item), but_for=ffg_armor.WORDS)
        elif (stock := _stock(item)) or (is_gear and _is_for_fighting(item, heading)):
            builder.add_stock_weapon(stock or without_count(name), count=stated_count(name))
            if name != item:
                builder.notes.add("Taken from the catalogue, without what is in brackets", item)
        elif not take_supply(builder, item):
            builder.notes.unused(item)
    return True


def take_supply(builder: SheetBuilder, item: str) -> bool:
    """Take `2 stimpacks` or `500 credits`. Tell whether the item was that."""
    if (money := credits_among_gear(item)) is not None:
        builder.campaign.credits = money
        return True
    name, digits = split_count(tidy(item))
    return builder.add_supply(without_count(name), int(digits) if digits else stated_count(item))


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
