"""The JSON of Star Wars: Adversaries."""

from bot.importers.ffg_armor import armor_in
from bot.importers.ffg_builder import KINDS, SheetBuilder
from bot.importers.ffg_weapons import WeaponText
from bot.importers.nodes import Node
from bot.importers.stat_blocks import split_outside_brackets
from bot.rules.common.values import replace

_NOT_AS_IN_THE_BOOKS = ("Combat knife", "Cortosis shield")


def recognises(record: Node) -> bool:
    """Tell whether a record is an adversary, and not one of the site's vehicles."""
    return "derived" in record.fields and "hull" not in record["derived"].fields


def name(record: Node) -> str:
    """Give a record's name."""
    return record["name"].text


def read(record: Node) -> SheetBuilder:
    """Read one adversary."""
    derived = record["derived"]
    defenses = derived["defence"] or derived["defense"]
    melee, ranged, *_ = [*defenses, Node(), Node()]  # Either may be missing.
    builder = SheetBuilder(
        name(record),
        kind=KINDS.get(record["type"].text),
        wounds=derived["wounds"].number,
        strain=derived["strain"].number,
        soak=derived["soak"].number,
        melee_defense=melee.number,
        ranged_defense=ranged.number,
    )
    for characteristic, value in record["characteristics"].pairs():
        builder.set_characteristic(characteristic, value.number)
    for skill, ranks in record["skills"].pairs():
        if builder.kind == "minion":
            builder.add_skill(skill, 1)
        else:
            builder.add_skill(skill, ranks.number)
    for group_skill in record["skills"]:
        builder.add_skill(group_skill.text, 1)
    _add_equipment(builder, record)
    for talent in record["talents"]:
        builder.add_printed_talent(talent.text or talent["name"].text)
    for ability in record["abilities"]:
        builder.add_ability(ability.text or ability["name"].text)
    return builder


def _add_equipment(builder: SheetBuilder, record: Node) -> None:
    for weapon in record["weapons"]:
        if weapon.fields:
            builder.add_weapon(_weapon(weapon))
        else:
            builder.add_stock_weapon(weapon.text)
        if weapon.text in _NOT_AS_IN_THE_BOOKS:
            builder.notes.add("As in the catalogue, which differs from the site", weapon.text)
    for gear in (item for line in record["gear"] for item in split_outside_brackets(line.text, ", ")):
        if armor := armor_in(gear):  # To the site, a record with no defense has none.
            builder.wear(replace(armor, defense=0) if builder.melee_defense is None else armor, gear)


def _weapon(weapon: Node) -> WeaponText:
    damage = weapon["damage"].text
    if "damage" in weapon.fields and not damage and weapon["qualities"]:  # A null, which the site shows as a dash.
        damage = "-"
    if (bonus := weapon["plus-damage"].number) is not None:
        damage = f"+{bonus}"
    return WeaponText(
        weapon["name"].text,
        weapon["skill"].text,
        damage,
        weapon["critical"].text,
        weapon["range"].text,
        tuple(quality.text for quality in weapon["qualities"]),
        counts_superior=True,
    )
