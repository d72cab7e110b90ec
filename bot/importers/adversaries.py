"""The JSON of Star Wars: Adversaries."""

from bot.importers.craft.ffg_builder import CraftBuilder
from bot.importers.craft.ffg_guns import GunText, says_personal_scale
from bot.importers.craft.names import GROUND_VEHICLE
from bot.importers.ffg_armor import armor_in
from bot.importers.ffg_builder import KINDS, SheetBuilder
from bot.importers.ffg_gear import take_supply
from bot.importers.ffg_weapons import WeaponText
from bot.importers.nodes import Node
from bot.importers.stat_blocks import split_outside_brackets
from bot.rules.common.values import replace
from bot.rules.ffg.vehicles.zones import ZONES

_NOT_AS_IN_THE_BOOKS = ("Combat knife", "Cortosis shield")


def is_adversary(record: Node) -> bool:
    """Tell whether a record is an adversary."""
    return "derived" in record.fields and not is_vehicle(record)


def is_vehicle(record: Node) -> bool:
    """Tell whether a record is a vehicle."""
    return "hull" in record["derived"].fields


def read_adversary(record: Node) -> SheetBuilder:
    """Read one adversary."""
    derived = record["derived"]
    defenses = derived["defence"] or derived["defense"]
    melee, ranged, *_ = [*defenses, Node(), Node()]  # Either may be missing.
    builder = SheetBuilder(
        record["name"].text,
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
        builder.add_skill(skill, 1 if builder.kind == "minion" else ranks.number)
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
        else:
            take_supply(builder, gear)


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


def vehicle_name(record: Node) -> str:
    """Give a vehicle's name."""
    return record["name"].text or record["fullName"].text


def read_vehicle(record: Node) -> CraftBuilder:
    """Read one vehicle."""
    derived = record["derived"]
    defenses = derived["defence"] or derived["defense"]
    builder = CraftBuilder(vehicle_name(record))
    if record["info.type"]:
        builder.starship = not (record["info.altitude"] or GROUND_VEHICLE.search(record["info.type"].text))
    builder.numbers = {
        "silhouette": record["characteristics.Silhouette"].number,
        "speed": record["characteristics.Speed"].number,
        "handling": record["characteristics.Handling"].number,
        "armor": (derived["armour"] or derived["armor"]).number,
        "hull": derived["hull"].number,
        "strain": derived["system"].number,
        **{zone: defenses[zone].number for zone in ZONES},
    }
    for weapon in record["weapons"]:
        if weapon.fields:
            builder.add_gun(_gun(weapon))
        else:
            builder.add_stock_gun(GunText(weapon.text))
    return builder


def _gun(weapon: Node) -> GunText:
    return GunText(
        weapon["name"].text,
        damage=weapon["damage"].text,
        crit=weapon["critical"].text,
        range=weapon["range"].text,
        qualities=tuple(quality.text for quality in weapon["qualities"]),
        arcs=weapon["arc"].text,
        personal=says_personal_scale(weapon["notes"].text),
    )
