"""What a character carries, in either game: weapons, counted supplies, and gear that is only a name.

A supply is counted only for someone whose sheet has a count of it, which may be 0. Anyone else never runs out.
"""

import re
from collections.abc import Container, Iterable, Mapping
from functools import lru_cache
from typing import Any, Literal, Protocol, TypeVar

from msgspec import Struct, structs

from bot.rules.common import likeness, limits
from bot.rules.common.catalogue import Catalogue
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import capitalised, clean, counted, either, find, fold, quoted, require_clean, squash
from bot.rules.fight.weapons import carrying

STIMPACK, PATCH, MEDPAC, RELOAD = "stimpack", "repair patch", "medpac", "reload"
_PLURALS = {STIMPACK: "stimpacks", PATCH: "repair patches", MEDPAC: "medpacs", RELOAD: "reloads"}
SUPPLIES = {name: name for name in _PLURALS} | {
    "stim": STIMPACK,
    "stimpak": STIMPACK,
    "stimpac": STIMPACK,
    "patch": PATCH,
    "emergency repair patch": PATCH,
    "medpack": MEDPAC,
    "medpak": MEDPAC,
    "extra reload": RELOAD,
}
"""Each way that a supply is written, with its name on a sheet. Grenades are counted too, under the weapon's name."""

_COUNT = r"(?P<count>[-+]?[0-9]{1,9})"
_WAYS_TO_COUNT = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?)(?: x|×| ?\*) ?{_COUNT}",
        rf"(?P<name>.+?) ?[(\[] ?[x×]? ?{_COUNT} ?[)\]]",
        rf"{_COUNT}(?: ?[x×] | ?×| )(?P<name>\D.*)",
    )
]
_COUNT_LAST = re.compile(rf"(?P<name>.*[^\W\d])[ :=]{{1,3}}{_COUNT}")
_LABELLED = re.compile(r"(?P<no>no )?(?P<label>weapon|gear)(?: ?: ?| )(?P<text>.+)", re.IGNORECASE)

T = TypeVar("T")


class Arm(Protocol):
    """A weapon of either game."""

    @property
    def name(self) -> str:
        """Its name."""

    @property
    def is_used_up(self) -> bool:
        """Whether each attack takes one, as with a grenade."""


class Kit(Protocol):
    """The part of either game's sheet that lists what is carried."""

    @property
    def weapons(self) -> tuple[Arm, ...]:
        """The weapons."""

    @property
    def supplies(self) -> dict[str, int]:
        """How many are left of each thing that is counted."""

    @property
    def gear(self) -> tuple[str, ...]:
        """Everything else, as it was typed."""


K = TypeVar("K", bound=Kit)


class Item(Struct, frozen=True):
    """Something that was typed. A `count` that `is_a_change` adds to the sheet's."""

    kind: Literal["weapon", "supply", "gear"]
    name: str
    count: int = 1
    is_a_change: bool = False
    removes: bool = False


def with_fields(sheet: T, /, **fields: object) -> T:
    """Change a sheet or a character of whichever game."""
    struct: Any = sheet
    changed: T = structs.replace(struct, **fields)
    return changed


def validate(kit: Kit) -> None:
    """Refuse values that no command could have made."""
    limits.at_most(kit.gear, limits.GEAR, "items of gear on a character")
    for text in kit.gear:
        require_clean(text, "Each of a character's items of gear", limits.LABEL_LENGTH)
    limits.at_most(kit.supplies, limits.WEAPONS + len(_PLURALS), "counted things on a character")
    for name, count in kit.supplies.items():
        require_clean(name, "A supply's name")
        limits.bounded(count, f"The count of {name}")


def plural(name: str) -> str:
    """Name several of a supply: "repair patches"."""
    return _PLURALS.get(name) or f"{name.removesuffix('s')}s"


def amount_of(name: str, count: int) -> str:
    """Write "2 stimpacks", or "Frag grenade ×2"."""
    return counted(count, name, _PLURALS[name]) if name in _PLURALS else f"{name} ×{count}"


def split_count(text: str) -> tuple[str, str]:
    """Separate a name from its count, if it has one: `2 stimpacks`, `stimpack x2` or `stimpack (2)`."""
    for way in _WAYS_TO_COUNT:
        if found := way.fullmatch(text):
            return found["name"].strip(), found["count"]
    return text, ""


def called(typed: str, things: Mapping[str, T]) -> T | None:
    """Find the thing that has just this name, in the singular or the plural."""
    spellings = likeness.singulars(_key(typed))
    return things.get(typed) or next((thing for name, thing in things.items() if _known_key(name) in spellings), None)


def _key(name: str) -> str:
    return squash(name).replace("sabre", "saber").replace("armour", "armor").replace("axe", "ax")


_known_key = lru_cache(maxsize=2_048)(_key)  # Each piece of a typed line is compared with a whole catalogue.


def weapons_known(kit: Kit | None, catalogue: Mapping[str, Arm]) -> dict[str, Arm]:
    """List a sheet's own weapons, and then the catalogue's."""
    own = {weapon.name: weapon for weapon in kit.weapons} if kit else {}
    return own | {name: weapon for name, weapon in catalogue.items() if name not in own}


def known_item(text: str, weapons: Mapping[str, Arm]) -> Item | None:
    """Read a supply or a weapon, with its count, if the text is just that."""
    readings = [(text, ""), split_count(text)]
    if found := _COUNT_LAST.fullmatch(text):
        readings.append((found["name"], found["count"]))
    for name, digits in dict.fromkeys(readings):
        count, is_a_change = int(digits or 1), digits.startswith(("+", "-"))
        if supply := called(name, SUPPLIES):
            if not digits and fold(name).endswith("s"):  # "Some medpacs" is no count.
                return None
            return Item("supply", supply, count, is_a_change)
        if weapon := called(name, weapons):
            return Item("weapon", weapon.name, count, is_a_change)
    return None


def is_labelled(entry: str) -> bool:
    """Tell whether an entry begins with `weapon` or `gear`, so that any numbers in it are no stat's."""
    return _LABELLED.fullmatch(entry) is not None


def read(entry: str, weapons: Mapping[str, Arm], skills: Container[str]) -> Item | None:
    """Read an entry in a line of stats, if it is something to carry.

    A weapon that has the name of one of the `skills`, which are folded, needs `weapon` before it.
    """
    found = _LABELLED.fullmatch(entry)
    if found is None:
        name, _ = split_count(entry.removeprefix("no ").rstrip("0123456789 :=+-"))
        item = None if fold(name) in skills else known_item(entry.removeprefix("no "), weapons)
        return item and structs.replace(item, removes=entry.startswith("no "))
    if found["label"].lower() == "gear":
        return gear_item(found["text"], weapons, removes=bool(found["no"]))
    item = known_item(found["text"], weapons)
    if item is None:
        name, digits = split_count(found["text"])
        item = Item(
            "weapon", find(name, weapons, "weapon", "Add your own with `/character weapon`.").name, int(digits or 1)
        )
    return structs.replace(item, removes=bool(found["no"]))


def gear_item(text: str, weapons: Mapping[str, Arm], *, removes: bool = False) -> Item:
    """Read what follows `gear`. It is only a name, unless it is a supply or a count of grenades."""
    item = known_item(text, weapons)
    if item is None or (item.kind == "weapon" and not (weapons[item.name].is_used_up and split_count(text)[1])):
        item = Item("gear", clean(text, "An entry under gear", limits.LABEL_LENGTH))
    return structs.replace(item, removes=removes)


def with_item(kit: K, item: Item, catalogue: Mapping[str, Arm]) -> K:
    """Put an item on a sheet, or take it off."""
    if item.removes:
        return _without_typed(kit, item)
    if item.kind == "gear":
        is_held = any(fold(text) == fold(item.name) for text in kit.gear)
        return kit if is_held else with_fields(kit, gear=(*kit.gear, item.name))
    if item.kind == "weapon":
        weapon = weapons_known(kit, catalogue)[item.name]
        if not weapon.is_used_up and item.count <= 0:
            return without(kit, "weapon", item.name)
        kit = with_fields(kit, weapons=carrying(kit.weapons, weapon))
        if not weapon.is_used_up:
            return kit
    held = kit.supplies.get(item.name, 0) if item.is_a_change else 0
    return with_count(kit, item.name, limits.bounded(held + item.count, f"The count of {plural(item.name)}"))


def with_count(kit: K, name: str, count: int) -> K:
    """Count a supply, in place of any gear that was only its name."""
    names = {spelling: True for spelling, supply in {**SUPPLIES, name: name}.items() if supply == name}
    gear = tuple(text for text in kit.gear if not called(split_count(text)[0], names))
    return with_fields(kit, supplies=kit.supplies | {name: count}, gear=gear)


def _without_typed(kit: K, item: Item) -> K:
    if item.kind == "weapon" or item.name in kit.supplies:
        return without(kit, item.kind, item.name)
    gone = find(item.name, {text: text for text in kit.gear}, "entry under gear", "`/character show` lists them.")
    return without(kit, "gear", gone)


def without(kit: K, kind: str, name: str) -> K:
    """Take something off a sheet, along with its count."""
    if kind == "gear":
        return with_fields(kit, gear=tuple(text for text in kit.gear if text != name))
    weapons = tuple(weapon for weapon in kit.weapons if kind != "weapon" or weapon.name != name)
    return with_fields(kit, weapons=weapons, supplies={each: n for each, n in kit.supplies.items() if each != name})


def with_weapons(kit: K, weapons: tuple[Arm, ...]) -> K:
    """Replace a sheet's weapons, forgetting the count of any that has gone."""
    names = {*_PLURALS, *(weapon.name for weapon in weapons)}
    return with_fields(kit, weapons=weapons, supplies={name: n for name, n in kit.supplies.items() if name in names})


def over(kit: K, older: Kit) -> K:
    """Give an imported sheet the counts that its file is silent on, and the older gear if it has none."""
    return with_weapons(
        with_fields(kit, supplies=older.supplies | kit.supplies, gear=kit.gear or older.gear), kit.weapons
    )


def as_counted(kit: K, own: Kit) -> tuple[K, list[str]]:
    """Give an imported sheet the table's `own` counts, which play has kept. Also name those that differ."""
    kept = [amount_of(name, count) for name, count in own.supplies.items() if kit.supplies.get(name, count) != count]
    return with_weapons(with_fields(kit, supplies=kit.supplies | own.supplies), kit.weapons), kept


def meant_by(text: str, weapons: Catalogue[Any], armor: Catalogue[Any], kit: Kit | None) -> str | None:
    """Spell the weapon, armour or supply that something in a list of gear is, if any. Refuse a slip, or a doubt.

    Part of a name will do if it is whole words, since `heavy pistol` is plain enough and `rope` is no part of anything.
    """
    own = [weapon.name for weapon in kit.weapons] if kit else []
    names = {name: name for name in [*own, *weapons, *armor]} | SUPPLIES
    if name := called(text, names):
        return name
    common = [name for name in [*weapons, *armor] if name not in weapons.rare | armor.rare]
    fitting = _with_the_words(text, own) or _with_the_words(text, common)
    if len(fitting) == 1:
        return fitting[0]
    hint = f"For something else of that name, write `gear {text[: limits.NAME_LENGTH].replace('`', '')}`."
    if fitting:
        raise Refusal(f"{quoted(text)} could be {either(fitting)}.", hint=hint)
    spelled = {_key(spelling): name for spelling, name in names.items()}
    wanted = _key(text)[: limits.NAME_LENGTH]
    if slips := [slip for slip in likeness.slips_from(wanted, spelled) if _is_a_slip(wanted, slip)]:
        raise Refusal(f"I know of no {quoted(text)}. Did you mean {capitalised(spelled[slips[0]])}?", hint=hint)
    return None


def _with_the_words(text: str, names: Iterable[str]) -> list[str]:
    typed = [likeness.singulars(_key(word)) for word in likeness.words_of(fold(text))]
    words = {name: likeness.words_of(fold(name)) for name in names}
    # The last word says what a thing is: a `shield` or `heavy shield` is no heavy pistol, and `light` is no weapon.
    return [
        name
        for name, own in words.items()
        if typed and own and own[-1] in typed[-1] and all(word.intersection(own) for word in typed)
    ]


def _is_a_slip(typed: str, name: str) -> bool:
    """Tell a misspelling from another thing with a like name: a `stick` is no `stim`, nor a `medkit` a `medpac`."""
    return len(name) > len("patch") and abs(len(typed) - len(name.removesuffix("s"))) <= 2
