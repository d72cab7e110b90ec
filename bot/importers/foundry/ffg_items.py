"""The items of a Foundry StarWarsFFG actor: weapons, armour, talents, species and powers."""

import re

from bot.importers.amounts import quantity_in
from bot.importers.ffg_builder import SheetBuilder
from bot.importers.ffg_gear import take_supply
from bot.importers.ffg_weapons import QUALITIES, WeaponText
from bot.importers.foundry.documents import of_type, system_of
from bot.importers.nodes import MOST_ITEMS, Node
from bot.importers.notes import Notes
from bot.rules.common import limits
from bot.rules.common.typed import entries, fold, is_number, squash
from bot.rules.ffg.sheet import Armor
from bot.rules.ffg.talents import names
from bot.rules.ffg.weapons import named_numbers, quality_label

# Foundry's import of SW Adversaries files a talent under any shorter name within its own, and then finds no rank.
# These three turn out to have been others, such as Starship Adversary, Field Commander and Natural Hunter.
_PARTS_OF_OTHER_NAMES = ("Adversary", "Command", "Hunter")
_GIVES_DEFENSE = re.compile(r"\+([0-9]) defen[cs]e|[(,] ?defen[cs]e ([0-9])")


def add(builder: SheetBuilder, items: list[Node], *, from_adversaries: bool) -> None:
    """Add an actor's items. `from_adversaries` says that Foundry's import of SW Adversaries made them."""
    for item in items:
        system, name = system_of(item), item["name"].text
        match squash(item["type"].text):
            case "weapon":
                held, count = system["equippable.equipped"].flag, quantity_in(system["quantity.value"])
                builder.add_weapon(_weapon(builder, item, from_adversaries), held=held, count=count)
                note_attachments(system, builder.notes)
            case "armour" if system["equippable.equipped"].flag:
                builder.cortosis |= any("cortosis" in fold(quality["name"].text) for quality in _modifiers(system))
                _wear(builder, name, system)
            case "gear":
                _add_gear(builder, name, system, from_adversaries)
            case "specialization":
                _add_tree(builder, system["talents"])
            case "species":
                builder.species = name
            case "ability":
                builder.add_ability(name)
            case "forcepower":
                builder.add_power(name)
    _add_talents(builder, of_type(items, "talent"), from_adversaries)
    if from_adversaries and not builder.melee_defense and not builder.ranged_defense:
        _restore_defense(builder, items)


def _add_gear(builder: SheetBuilder, name: str, system: Node, from_adversaries: bool) -> None:
    if from_adversaries:  # Its count is in its name, as in a stat block.
        take_supply(builder, name)
    else:
        builder.add_gear(name, quantity_in(system["quantity.value"]))


def _wear(builder: SheetBuilder, name: str, system: Node) -> None:
    soak, defense = (
        int(stored.text) if stored.text.isdecimal() else 0 for stored in (system["soak.value"], system["defence.value"])
    )
    if name and soak <= (builder.soak or 0):
        builder.wear(Armor(name, soak, defense), name)


def _add_tree(builder: SheetBuilder, tree: Node) -> None:
    for _, talent in tree.pairs():
        if talent["islearned"].flag:
            builder.add_talent(talent["name"].text, 1)


def _restore_defense(builder: SheetBuilder, items: list[Node]) -> None:
    """Older versions of the import dropped an adversary's defense, but kept the armour that gave it."""
    best, source = 0, ""
    for item in items:
        defense = 0
        stored = system_of(item)["defence.value"]  # Sometimes a stray letter of the armour's description.
        if squash(item["type"].text) == "armour" and is_number(stored.text):
            defense = stored.number or 0
        elif squash(item["type"].text) == "gear" and (found := _GIVES_DEFENSE.search(fold(item["name"].text))):
            defense = int(found[1] or found[2])
        if defense > best:
            best, source = defense, item["name"].text
    if best:
        builder.melee_defense = builder.ranged_defense = best
        builder.defense_includes_weapon = False
        builder.notes.add(f"The file has no defense, so {best} was taken from", source)
    else:
        builder.notes.say("The file has no defense, which Foundry may have dropped.")


def _add_talents(builder: SheetBuilder, talents: list[Node], from_adversaries: bool) -> None:
    """Add talents. One that should have ranks and has none counts once, unless another copy has some."""
    blanks = []
    for talent in talents:
        name, ranks = talent["name"].text, system_of(talent)["ranks"]
        if ranks["ranked"].flag and ranks["current"].number is None:
            blanks.append(name)
            continue
        if name[-1:].isdigit():  # As a stat block prints it.
            builder.add_printed_talent(name)
        else:
            builder.add_talent(name, ranks["current"].number or 1)
        if from_adversaries and not ranks["ranked"].flag and names.published(f"Improved {name}"):
            builder.notes.add("May be Improved or Supreme, which Foundry drops", name)
    for name in blanks:
        if from_adversaries and name in _PARTS_OF_OTHER_NAMES:
            builder.notes.add("Left out, as only a part of some other talent's name", name)
            continue
        if not builder.has_talent(name):
            builder.notes.add("No ranks in the file, so 1 is assumed (correct it with `/character set`)", name)
        builder.add_printed_talent(name)
        if from_adversaries and (improved := names.published(f"Improved {name}")):
            builder.add_printed_talent(improved)
            builder.notes.add("Assumed to be Improved, which is how Foundry usually loses ranks", name)


def _weapon(builder: SheetBuilder, item: Node, from_adversaries: bool) -> WeaponText:
    system = system_of(item)
    crit = system["crit.value"].number
    if mods := mods_to(system, "critical"):
        crit = max((crit or 0) + sum(mods), 1 if crit else 0)
    return WeaponText(
        item["name"].text,
        system["skill.value"].text,
        _damage(builder, item, from_adversaries),
        str(crit),
        system["range.value"].text,
        listed_qualities(system),
        counts_superior=from_adversaries,
    )


def listed_qualities(system: Node) -> tuple[str, ...]:
    """List a weapon's modifiers, or else its line of qualities.

    Where Foundry made the modifiers from that line, it cut Blast 10 to Blast 1, and gave a bare Stun a rating of 1.
    """
    printed = entries(system["special.value"].text)
    qualities = []
    for row in system["itemmodifier"]:
        quality = f"{row['name'].text.removesuffix(' Quality')} {system_of(row)['rank'].number or ''}"
        originals = (entry for entry in printed if quality in (f"{entry} 1", re.sub(r"[0-9]$", "", entry)))
        qualities.append(next(originals, quality))
    return _with_attachments(qualities or printed, system)


def _installed_modifiers(system: Node) -> list[Node]:
    """List the modifiers of an item's attachments that have been installed."""
    attached = [row for one in system["itemattachment"] for row in system_of(one)["itemmodifier"]]
    limits.at_most(attached, MOST_ITEMS, "modifiers on an item")
    return [row for row in attached if system_of(row)["active"].flag]


def _modifiers(system: Node) -> list[Node]:
    return [*system["itemmodifier"], *_installed_modifiers(system)]


def _quality_of(modifier: Node) -> str | None:
    return QUALITIES.get(re.sub(r" (?:Quality|Mod)\b", "", modifier["name"].text))


def _with_attachments(own: list[str], system: Node) -> tuple[str, ...]:
    """Add the attachments' qualities to a weapon's own. Ratings of the same quality add up."""
    qualities = [*own]
    for row in _installed_modifiers(system):
        if (name := _quality_of(row)) is None:
            continue
        rating = system_of(row)["rank"].number or 1
        for held in [*qualities]:
            for label, digits in named_numbers(held)[:1]:
                if QUALITIES.get(label) == name:
                    qualities.remove(held)
                    rating += int(digits or 1)
        is_rated = quality_label(name, 1) != name
        qualities.append(f"{name} {rating}" if is_rated else name)
    return tuple(qualities)


def note_attachments(system: Node, notes: Notes) -> None:
    """Name what a weapon's attachments do, other than to its qualities, its damage and its critical rating."""
    for part in [*system["itemattachment"], *_installed_modifiers(system)]:
        changed = {fold(row["mod"].text) for _, row in system_of(part)["attributes"].pairs()}
        is_counted = changed <= {"damage", "critical"} and (changed or system_of(part)["itemmodifier"])
        if not is_counted and not _quality_of(part):
            notes.add("Attachments whose other effects are left to the table", part["name"].text)


def _damage(builder: SheetBuilder, item: Node, from_adversaries: bool) -> str:
    """Write a weapon's damage: as a bonus if it adds Brawn, and with any other characteristic already added."""
    system = system_of(item)
    stored, mods = system["damage.value"].number, mods_to(system, "damage")
    if stored is None and not mods:
        return ""
    characteristic = system["characteristic.value"].text.capitalize()
    adds_brawn = characteristic == "Brawn" or (not system["characteristic"] and system["skill.useBrawn"].flag)
    damage = (stored or 0) + sum(mods)
    if adds_brawn and stored and stored in _own_mods(system, "damage"):  # Foundry's import writes it in both places.
        damage -= stored
        if not from_adversaries:
            builder.notes.add("The same bonus is both damage and a modifier, and was counted once", item["name"].text)
    if adds_brawn:
        return f"+{damage}"
    return str(damage + builder.characteristics.get(characteristic, 0))


def mods_to(system: Node, mod: str) -> list[int]:
    """List all that changes one of a weapon's numbers. A quality's own change, such as Superior's, is the rules'."""
    mods = _own_mods(system, mod)
    for attachment in system["itemattachment"]:
        mods += _own_mods(system_of(attachment), mod)
    for row in _installed_modifiers(system):
        if not _quality_of(row):
            mods += [value * (system_of(row)["rank"].number or 1) for value in _own_mods(system_of(row), mod)]
    return mods


def _own_mods(system: Node, mod: str) -> list[int]:
    """List an item's own modifiers to one of its numbers. That is where a melee weapon's bonus is often kept."""
    return [row["value"].number or 0 for _, row in system["attributes"].pairs() if fold(row["mod"].text) == mod]
