"""The XML of OggDude's character generator, and of its GM Tools."""

import data
from bot.importers.amounts import quantity_in
from bot.importers.craft.ffg_builder import CraftBuilder
from bot.importers.craft.ffg_guns import GunText
from bot.importers.ffg_builder import KINDS, SheetBuilder
from bot.importers.nodes import Node
from bot.rules.common.typed import lookup, squash
from bot.rules.ffg.creation import SPECIES
from bot.rules.ffg.stats import ARMOR
from bot.rules.ffg.vehicles.zones import ZONES

# Non-career ranks repeat those purchased. Every other bucket adds.
_WEIGHTS = {"noncareerranks": 0, "injuryranks": -1}
_KEYS = data.load("ffg/oggdude.toml", dict[str, dict[str, str]])
_VEHICLE_TAGS: dict[str, str] = {
    "silhouette": "Silhouette",
    "speed": "Speed",
    "handling": "Handling",
    "armor": "Armor",
    "hull": "HullTrauma",
    "strain": "SystemStrain",
    "massive": "Massive",
    **{str(zone): f"Def{zone}" for zone in ZONES},
}


def name_of_key(table: str, key: str) -> str:
    """Give the name that a table of `oggdude.toml` has for a key, or else the key. Hyperdrive uses these keys too."""
    return _KEYS[table].get(key.upper(), key)


def is_character(document: Node) -> bool:
    """Tell whether a document is a character or an adversary."""
    return not document["Vehicle"] and bool(_root(document)["Characteristics.CharCharacteristic"])


def is_vehicle(document: Node) -> bool:
    """Tell whether a document is a vehicle."""
    return bool(document["Vehicle.Silhouette"])


def name(document: Node) -> str:
    """Give the name of the character, adversary or vehicle."""
    return _root(document)["Description.CharName"].text or _root(document)["Name"].text


def read_character(document: Node) -> SheetBuilder:
    """Read a character or an adversary."""
    root = _root(document)
    attributes = root["Attributes"]
    kind = KINDS.get(root["Type"].text)
    if document["Character"]:
        kind = "pc"
    builder = SheetBuilder(
        name(document),
        identity=root["Key"].text,
        kind=kind,
        wounds=_total(attributes["WoundThreshold"]),
        strain=_total(attributes["StrainThreshold"]),
        soak=_total(attributes["SoakValue"]),
        melee_defense=_total(attributes["DefenseMelee"]),
        ranged_defense=_total(attributes["DefenseRanged"]),
        droid="DROID" in root["Species.SpeciesKey"].text.upper(),
        species=_species(root["Species.SpeciesKey"].text),
        force_rating=_total(attributes["ForceRating"]) or 0,
    )
    for row in root["Characteristics.CharCharacteristic"]:
        builder.set_characteristic(name_of_key("characteristics", row["Key"].text), _total(row["Rank"]))
    for row in root["Skills.CharSkill"]:
        ranks = 1 if kind == "minion" else _total(row["Rank"])  # A minion's file lists group skills, without ranks.
        rolled_with = name_of_key("characteristics", row["CharKeyOverride"].text)
        builder.add_skill(name_of_key("skills", row["Key"].text), ranks, rolled_with)
    for row in root["Weapons.CharWeapon"]:
        _add_weapon(builder, row)
    _add_gear(builder, root)
    for row in root["Armor.CharArmor"]:
        if row["Equipped"].flag:
            builder.armor = ARMOR.get(name_of_key("armor", row["ItemKey"].text), builder.armor)
    _add_talents(builder, root)
    _add_powers(builder, root)
    for row in root["Abilities.AdvAbility"]:
        builder.add_ability(row["Name"].text)
    if kind == "pc":
        _add_campaign(builder, root)
    return builder


def _add_campaign(builder: SheetBuilder, root: Node) -> None:
    campaign = builder.campaign
    buckets = [bucket for key, bucket in root["Experience.ExperienceRanks"].pairs() if squash(key).endswith("ranks")]
    if earned := sum(campaign.number(bucket, "XP") for bucket in buckets):
        campaign.set_xp(earned - campaign.number(root["Experience.UsedExperience"], "XP"))
    campaign.set_credits(root["Credits"])
    if root["Morality.MoralityPairs"]:  # Every file has a value, and only those who use it have a strength too.
        campaign.set_morality(root["Morality.MoralityValue"])
    for row in root["Obligations.CharObligation"]:
        campaign.add_entry("Obligation", row["Name"].text, row["Size"])
    for row in root["Duties.CharDuty"]:
        campaign.add_entry("Duty", row["Name"].text, row["Size"])
    for tree in root["Specializations.CharSpecialization"]:
        campaign.add_specialisation(tree["Name"].text or tree["Key"].text.capitalize())
    for row in root["Skills.CharSkill"]:
        if row["isCareer"].flag:
            builder.add_career_skill(name_of_key("skills", row["Key"].text))


def _root(document: Node) -> Node:
    return document["Character"] or document["Adversary"] or document["Vehicle"]


def power_of_key(key: str) -> str:
    """Give the name of a Force power."""
    return _KEYS["powers"].get(key.upper(), key.capitalize())


def _species(key: str) -> str:
    name = name_of_key("species", key)
    return lookup(name, {known: known for known in SPECIES}) or name.capitalize()


def _total(buckets: Node) -> int | None:
    """Add up a number's buckets, of which a missing one is 0."""
    if buckets.value is None or buckets.text:
        return buckets.number
    counted = ((squash(key), bucket) for key, bucket in buckets.pairs())
    return sum(_WEIGHTS.get(key, 1) * (bucket.number or 0) for key, bucket in counted if key.endswith("ranks"))


def _add_weapon(builder: SheetBuilder, row: Node) -> None:
    key = row["ItemKey"].text
    weapon = name_of_key("weapons", key)
    if key or row["Key"].text.upper() != "UNARMED":
        builder.add_stock_weapon(
            weapon or row["Key"].text,
            called=row["Rename"].text,
            held=row["Equipped"].flag,
            count=quantity_in(row["Count"]),
        )
    if row["PurchasedAttachments"]:
        builder.notes.add("Attachments are not counted (see `/character weapon`) on", row["Rename"].text or weapon)


def _add_gear(builder: SheetBuilder, root: Node) -> None:
    """Add the supplies. The file has only keys, so other gear is kept only where its player has named it."""
    for row in root["Gear.CharGear"]:
        if called := _KEYS["gear"].get(row["ItemKey"].text.upper()) or row["Rename"].text:
            builder.add_gear(called, quantity_in(row["Count"]))


def _add_talents(builder: SheetBuilder, root: Node) -> None:
    for tree in root["Specializations.CharSpecialization"]:
        for row in tree["Talents.CharTalent"]:
            if row["Purchased"].flag:
                builder.add_talent(name_of_key("talents", row["Key"].text), 1)
    for row in root["Talents.CharTalent"]:
        builder.add_talent(name_of_key("talents", row["Key"].text), row["Ranks"].number or 1)


def _add_powers(builder: SheetBuilder, root: Node) -> None:
    """Add powers and their upgrades. A character's file lists each whole tree, and an adversary's only what it has."""
    for tree in root["ForcePowers.CharForcePower"]:
        if bought := [row for row in tree["ForceAbilities.CharForceAbility"] if row["Purchased"].flag]:
            builder.add_bought_power(power_of_key(tree["Key"].text))
            _add_upgrades(builder, bought)
    listed = [*root["ForceAbilities.CharForceAbility"]]
    for row in listed:
        power, basic, _ = row["Key"].text.upper().partition("BASIC")
        if basic:
            builder.add_bought_power(power_of_key(power))
    _add_upgrades(builder, listed)


def _add_upgrades(builder: SheetBuilder, rows: list[Node]) -> None:
    for row in rows:
        if upgrade := _KEYS["upgrades"].get(row["Key"].text.upper()):
            builder.add_upgrade(upgrade)


def read_vehicle(document: Node) -> CraftBuilder:
    """Read a vehicle, whose file names its guns by key and leaves out every 0."""
    root = document["Vehicle"]
    builder = CraftBuilder(name(document), identity=root["Key"].text)
    builder.starship = root["Starship"].flag or any("Starship" in row.text for row in root["Categories.Category"])
    builder.numbers = {stat: root[tag].number or 0 for stat, tag in _VEHICLE_TAGS.items()}
    for row in root["VehicleWeapons.VehicleWeapon"]:
        builder.add_stock_gun(_gun(row))
    for row in root["WeaponModifiers.WeaponModifier"]:
        builder.notes.add("Built-in weapons left out (add them with `/character weapon`)", row["UnarmedName"].text)
    return builder


def _gun(row: Node) -> GunText:
    qualities = (f"{quality['Key'].text} {quality['Count'].number or ''}" for quality in row["Qualities.Quality"])
    return GunText(
        name_of_key("guns", row["Key"].text),
        qualities=tuple(qualities),
        arcs=" ".join(arc for arc, faces in row["FiringArcs"].pairs() if faces.flag),
        count=row["Count"].number or 1,
    )
