"""An actor exported from Foundry VTT's OpenD6 Space system (od6s), in which every code is a count of pips."""

import re
from collections import Counter

from bot.importers import d6_equipment
from bot.importers.amounts import credits_in, quantity_in
from bot.importers.d6_builder import SheetBuilder
from bot.importers.foundry.documents import changes_of, system_of
from bot.importers.nodes import Node
from bot.importers.notes import NOT_USED, UNKNOWN_SKILLS, Spellings
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, is_number, quoted
from bot.rules.common.values import replace
from bot.rules.d6.codes import PIPS_A_DIE, Code
from bot.rules.d6.sheet import Armor
from bot.rules.d6.skills import BANDS, is_advanced
from bot.rules.d6.weapons import Weapon, blank

_KINDS: dict[str, Kind] = {"character": "pc", "npc": "npc", "creature": "npc"}
ATTRIBUTES = {
    "agi": "Dexterity",
    "kno": "Knowledge",
    "mec": "Mechanical",
    "per": "Perception",
    "str": "Strength",
    "tec": "Technical",
}
_DIFFICULTIES = Spellings({f"OD6S.DIFFICULTY_{band}": band for band in BANDS})
_ADD = "2"  # The mode of an effect's change that adds to a number.
_ABILITIES = ("specialability", "advantage", "disadvantage", "cybernetic")


def recognises(actor: Node) -> bool:
    """Tell whether a record is one of this system's characters. A craft has attributes too, which are its pilot's."""
    return bool(system_of(actor)["attributes.agi"]) and not system_of(actor)["toughness"]


def read(actor: Node) -> SheetBuilder:
    """Read an actor. A skill or specialisation is stored as the pips that it adds to its attribute."""
    kind = _KINDS.get(fold(actor["type"].text))
    if kind is None:
        raise Refusal(f"That actor is a {quoted(actor['type'].text)}, not a character, NPC or creature.")
    system = system_of(actor)
    builder = SheetBuilder(
        actor["name"].text,
        kind,
        character_points=system["characterpoints.value"].number,
        force_points=system["fatepoints.value"].number,
        force_sensitive=system["metaphysicsextranormal.value"].flag,
        move=system["move.value"].number,
    )
    builder.name_species(system["species.content"].text)
    builder.credits = credits_in(system["credits.value"], builder.notes)
    pips = {key: system["attributes"][key]["base"].number or 0 for key in (*ATTRIBUTES, "met")}
    for key, attribute in ATTRIBUTES.items():
        if pips[key]:
            builder.set_code(attribute, code_of(pips[key]))
    for item in skills_first(actor):
        _take_item(builder, item, pips)
    _note_effects(builder, actor)
    return builder


def code_of(pips: int) -> Code:
    """Turn a count of pips into a code."""
    return Code(*divmod(pips, PIPS_A_DIE))


def skills_first(actor: Node) -> list[Node]:
    """List an actor's items, skills before the weapons and specialisations that name them."""
    return sorted(actor["items"], key=lambda item: item["type"].text != "skill")


def ranges_of(system: Node) -> str:
    """Write a weapon's ranges, as in `10/30/120`."""
    return "/".join(system["range"][band].text for band in ("short", "medium", "long"))


def _take_item(builder: SheetBuilder, item: Node, pips: dict[str, int]) -> None:
    kind, label, system = fold(item["type"].text), item["name"].text, system_of(item)
    stowed = bool(system["equipped"]) and not system["equipped.value"].flag
    if kind == "skill":
        _take_skill(builder, label, system, pips)
    elif kind == "specialization":
        _take_skill(builder, f"{system['skill'].text}: {label}", system, pips)
    elif kind == "weapon":
        _take_weapon(builder, label, system, held=not stowed)
    elif kind == "armor" and (system["pr"].number or system["er"].number):
        _take_armor(builder, item, stowed=stowed)
    elif kind == "manifestation":
        builder.add_power(label)
    elif kind in _ABILITIES:
        builder.abilities.append(label)
    elif kind in ("gear", "armor"):
        builder.add_gear(label, quantity_in(system["quantity"]))
    else:
        builder.notes.add(NOT_USED, label)


def _take_skill(builder: SheetBuilder, label: str, system: Node, pips: dict[str, int]) -> None:
    added, key = system["base"].number or 0, fold(system["attribute"].text)
    if added <= 0:  # A sheet lists every skill, trained or not.
        return
    skill = builder.stat_named(label)
    if system["isAdvancedSkill"].flag or is_advanced(skill or ""):
        total = added
    else:
        total = added + pips.get(key, 0)
        if key in ATTRIBUTES and not pips[key]:
            builder.notes.add("Skills that may be too low, since their attribute has no code", label)
    if skill:
        builder.set_code(skill, code_of(total))
    elif key in ATTRIBUTES and label.strip(": "):
        builder.add_own_skill(label.strip(": "), code_of(total), ATTRIBUTES[key])
    else:
        builder.notes.add(UNKNOWN_SKILLS, label)


def _take_armor(builder: SheetBuilder, item: Node, *, stowed: bool) -> None:
    label, system = item["name"].text or "Armor", system_of(item)
    if stowed:
        builder.gear.append(label)
        builder.notes.add("Armour that is not equipped, so not worn", label)
        return
    added = _pips_added_by(item)
    armor = Armor(
        builder.notes.fit_name(label),
        physical=code_of(system["pr"].number or 0),
        energy=code_of(system["er"].number or 0),
        penalty=code_of(max(-added["agi"], 0)),
        dulls=added["per"] < 0,
    )
    builder.wear(armor)


def _pips_added_by(item: Node) -> Counter[str]:
    """Total the pips that an item's effects add to each attribute."""
    added: Counter[str] = Counter()
    for _, change in changes_of(item):
        attribute = re.fullmatch(r"\w+\.attributes\.(\w+)\.mod", change["key"].text)
        if attribute and change["mode"].text == _ADD and is_number(change["value"].text):
            added[attribute[1]] += change["value"].number or 0
    return added


def _note_effects(builder: SheetBuilder, actor: Node) -> None:
    """Name every effect but the penalty of the armour that is worn, which the sheet has."""
    for effect, change in changes_of(actor, *actor["items"]):
        key, value = change["key"].text, change["value"].text
        is_penalty = key.endswith(".agi.mod") and value.startswith("-") and builder.armor and builder.armor.penalty
        if not is_penalty:
            builder.notes.add("Effects that are not counted", effect or key)


def _take_weapon(builder: SheetBuilder, label: str, system: Node, *, held: bool) -> None:
    weapon = _with_damage(_base_weapon(builder, label or "Weapon", system), system)
    if not weapon.adds_strength and weapon.damage.dice < 1:
        builder.gear.append(label)
        builder.notes.add("Weapons with no damage, kept as gear", label)
        return
    if weapon.blast:
        builder.notes.add("Blast damage was taken to be in dice", label)
    if any(value.number for _, value in system["mods"].pairs()):
        builder.notes.add("Weapons whose modifiers are not counted", label)
    if system["scale.score"].number:
        builder.notes.add("Weapons whose scale is left to the table", label)
    builder.carry(_with_reach(builder, weapon, system), held=held, count=quantity_in(system["quantity"]))


def _base_weapon(builder: SheetBuilder, label: str, system: Node) -> Weapon:
    """Start from the catalogue, which knows what Foundry does not record, such as a stun setting or a maximum."""
    in_order = " ".join(reversed(label.split(", ")))  # As in `Grenade, Stun`.
    likely = replace(d6_equipment.likely_weapon(in_order, adds_strength=False), name=label)
    skill = builder.stat_named(system["stats.skill"].text)
    if skill is None:
        builder.notes.add("Skills assumed from a weapon's name", label, f"uses {likely.skill}")
    if skill is None or skill == likely.skill:
        return likely
    return blank(label, skill)


def _with_damage(weapon: Weapon, system: Node) -> Weapon:
    """Set damage. The system adds Strength to a melee weapon's, and to any that is marked as muscle-powered."""
    damage = system["damage"]
    is_melee = fold(system["subtype"].text).endswith("melee") and not weapon.lightsaber
    weapon = replace(
        weapon,
        damage=code_of(damage["score"].number or 0),
        adds_strength=is_melee or damage["muscle"].flag,
        physical=damage["type"].text == "p",
        blast=(),
        radii=(),
    )
    bands = [band for _, band in system["blast_radius"].pairs() if band["damage"].number]
    if not weapon.adds_strength:
        weapon = replace(weapon, maximum=None)
    if len(bands) < 2 or weapon.damage:
        return weapon
    blast = tuple(Code(band["damage"].number or 0) for band in bands)
    return replace(weapon, damage=blast[0], blast=blast, radii=tuple(band["range"].number or 0 for band in bands))


def _with_reach(builder: SheetBuilder, weapon: Weapon, system: Node) -> Weapon:
    if weapon.is_close:
        return replace(weapon, difficulty=_DIFFICULTIES.get(system["difficulty"].text) or weapon.difficulty)
    ranges = ranges_of(system)
    if not ranges.strip("0/"):
        return weapon
    return d6_equipment.with_detail(weapon, ranges, builder.notes)
