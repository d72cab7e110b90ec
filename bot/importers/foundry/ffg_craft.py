"""A vehicle exported from Foundry VTT's StarWarsFFG system.

Many were made by that system's own import of OggDude's data, which marks them and loses things on the way.
"""

from bot.importers.craft.ffg_builder import CraftBuilder
from bot.importers.craft.ffg_guns import GunText, in_catalogue
from bot.importers.craft.names import GROUND_VEHICLE
from bot.importers.foundry.documents import added_by, of_type, system_of, total
from bot.importers.foundry.ffg_items import listed_qualities, mods_to, note_attachments
from bot.importers.nodes import Node
from bot.importers.oggdude import name_of_key
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.ffg.vehicles.zones import ZONES

_PATHS = {
    "silhouette": "stats.silhouette.value",
    "speed": "stats.speed.max",
    "handling": "stats.handling.value",
    "armor": "stats.armour.value",
    "hull": "stats.hullTrauma.max",
    "strain": "stats.systemStrain.max",
    **{str(zone): f"stats.shields.{zone}" for zone in ZONES},
}
_MARK = "flags.starwarsffg.ffgimportid"


def recognises(actor: Node) -> bool:
    """Tell whether a record is one of this system's vehicles."""
    return bool(system_of(actor)["stats.hullTrauma"])


def read(actor: Node) -> CraftBuilder:
    """Read a vehicle. Each number is the one stored, plus what the effects in force add to it."""
    system, items = system_of(actor), [*actor["items"]]
    added = added_by(actor, *items)
    builder = CraftBuilder(actor["name"].text, starship=_is_starship(actor))
    builder.numbers = {stat: total(system, path, added) for stat, path in _PATHS.items()}
    guns = [_gun(builder, item) for item in of_type(items, "shipweapon")]
    if actor[_MARK]:
        builder.notes.say(
            "Foundry's copy of an OggDude vehicle lacks Massive, personal weapons, and how many there are of each gun. "
            "OggDude's own file is surer."
        )
        guns = _once(builder, guns)
    else:
        builder.notes.say("Foundry records neither Massive nor a gun's scale, so give any with `/character`.")
    for gun in guns:
        builder.add_gun(gun)
    for item in of_type(items, "shipattachment"):
        if system_of(item)["attributes"]:
            builder.notes.add("Attachments that may not be counted", item["name"].text)
    return builder


def _is_starship(actor: Node) -> bool | None:
    """Tell from the flag of newer versions, or else from the compendium that it came from, or its name."""
    source = fold(actor["flags.core.sourceId"].text)
    if system_of(actor)["spaceShip"].flag or "vehiclesspace" in source:
        return True
    if "vehiclesplanetary" in source or GROUND_VEHICLE.search(actor["name"].text):
        return False
    return None


def _once(builder: CraftBuilder, guns: list[GunText]) -> list[GunText]:
    """Drop the copy of every gun that importing OggDude's data a second time leaves."""
    half = guns[: len(guns) // 2]
    if not guns or guns != half * 2:
        return guns
    builder.notes.say("Every gun is listed twice over, and was counted once.")
    return half


def _modified(system: Node, path: str, mod: str) -> str:
    """Write one of a gun's numbers, with what its modifiers and attachments add."""
    stored = system[path].text
    if stored.isdecimal() and int(stored):
        return str(max(int(stored) + sum(mods_to(system, mod)), 1))
    return stored


def _gun(builder: CraftBuilder, item: Node) -> GunText:
    system = system_of(item)
    gun = GunText(
        item["name"].text,
        damage=_modified(system, "damage.value", "damage"),
        crit=_modified(system, "crit.value", "critical"),
        range=system["range.value"].text,
        qualities=listed_qualities(system),
        arcs=" ".join(arc for arc, faces in system["firingarc"].pairs() if faces.flag),
        skill=system["skill.value"].text,
        count=system["quantity.value"].number,
    )
    note_attachments(system, builder.notes)
    stock = in_catalogue(name_of_key("guns", item[_MARK].text))
    if stock is None:
        return gun
    if stock.is_planetary and fold(gun.range) != stock.range:
        there = f"is {stock.range} there"
        builder.notes.add("Ranges kept as in the file, though the catalogue differs", gun.name, there)
    return replace(gun, personal=not stock.is_planetary)
