"""Reading a line of stats, such as `agility 3, ranged heavy 2, padded armor`, onto a sheet."""

import re
from collections.abc import Iterable
from string import capwords
from typing import Any, Literal

from msgspec import Struct, convert

import data
from bot.rules.common import likeness, limits
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.refusal import Faults, Refusal, Suggestion
from bot.rules.common.typed import (
    capitalised,
    clean,
    either,
    find,
    fold,
    is_signed,
    lookup,
    named_by,
    nearest,
    number,
    pieces,
    quoted,
    squash,
    with_bare_values_named,
    with_plain_amounts,
)
from bot.rules.common.values import replace
from bot.rules.ffg.campaign import stats as campaign
from bot.rules.ffg.force import powers
from bot.rules.ffg.sheet import ASSUMED_CHARACTERISTIC, Armor, Sheet
from bot.rules.ffg.skills import CHARACTERISTICS, SKILL_SPELLINGS, SKILLS
from bot.rules.ffg.talents import learning, names
from bot.rules.ffg.talents.rows import ability_named
from bot.rules.ffg.weapons import WEAPONS, named_numbers
from bot.rules.fight import belongings
from bot.rules.fight.belongings import Item

ARMOR = catalogue_of(data.load("ffg/armor.toml", dict[str, list[Row]])["armor"], lambda row: convert(row, Armor))
TALENTS = ("Adversary", "Durable", "Lethal Blows", "Parry", "Reflect", "Toughened", "Grit")
"""The talents that can be typed by their first letters, as any stat can. The others need their whole names."""

_HIGHEST_DEDICATION = 6
_FIELDS = {
    "wounds": "wound_threshold",
    "wound threshold": "wound_threshold",
    "strain": "strain_threshold",
    "strain threshold": "strain_threshold",
    "melee defense": "melee_defense",
    "ranged defense": "ranged_defense",
    "silhouette": "silhouette",
    "count": "count",
}
_FLAGS = ("droid", "cortosis", "dark_sider")
_ARMOR_SPELLINGS = ARMOR | {"no armor": Armor(), "none": Armor()}
_STATS = (
    {name: name for name in [*CHARACTERISTICS, *TALENTS, *_FLAGS, *_ARMOR_SPELLINGS, "soak", "defense", "armor"]}
    | _FIELDS
    | SKILL_SPELLINGS
    | {"wt": "wound_threshold", "st": "strain_threshold"}
)
_HINT = "Try `agility 3, ranged heavy 2, defense 1`."
_SQUASHED = {squash(name): stat for name, stat in _STATS.items()} | {
    "forcerating": "force_rating",
    "fr": "force_rating",
    "darkside": "dark_sider",
}
_BUT_ARMOR = {name: stat for name, stat in _STATS.items() if name not in _ARMOR_SPELLINGS}
_DEFENSES = {
    "defense": ("melee_defense", "ranged_defense"),
    "melee_defense": ("melee_defense",),
    "ranged_defense": ("ranged_defense",),
}
_TOTALS = ("soak", "wound_threshold", "strain_threshold", *_DEFENSES)
_GIVES = r"\+? ?([0-9]{1,4}) (soak|defen[cs]e)"
_PRINTED_ARMOR = re.compile(rf"(?<![^,;\n])([^,;\n(0-9]+)\( ?{_GIVES}(?:(?:[,;]| and) ?{_GIVES})? ?\)", re.IGNORECASE)
_IN_WORDS = re.compile(r"(no )?(note|ability)\b[ :=]*(.*)", re.IGNORECASE)
_LABELLED = re.compile(r"(no )?(?:force )?(talent|power|skill)\b[ :=]*(.*)", re.IGNORECASE)
_SKILL_NAMES = frozenset(map(fold, SKILL_SPELLINGS))
RANKS = re.compile(r"(?: [xX]| ?×) ?([0-9]+)$| ?\([xX×]?([0-9]+)\)$")  # As in `Grit x2` and `Grit (2)`.
_ROLLED_WITH = re.compile(rf"(.+?) ?[(\[] ?({'|'.join(CHARACTERISTICS)}) ?[)\]]", re.IGNORECASE)


class Listed(Struct, frozen=True):
    """An entry in one of a sheet's lists. Its name can be anything, so it is kept apart from the names of stats."""

    kind: Literal["talent", "power", "ability", "note", "skill"]
    name: str
    rolled_with: str = ""  # A skill's characteristic. With none, the skill is taken off the sheet.


class Change(Struct, frozen=True):
    """A stat whose number was typed with a sign. What it adds to is known only once the rest of the line is applied."""

    of: str | Listed | campaign.Entry


Stat = tuple[str | Listed | campaign.Entry | Armor | Item | Change, int | None]
"""What was named, and its number if one was typed. A 0 takes away."""


def read_stats(line: str, sheet: Sheet | None, *, minion: bool) -> list[Stat]:
    """Name each stat in a line, a sheet's own too, with its number if it has one. A refusal names every fault."""
    line, stats = _printed_armor(with_plain_amounts(with_bare_values_named(line, CHARACTERISTICS)))
    weapons = belongings.weapons_known(sheet, WEAPONS)
    faults = Faults("stats")
    so_far = sheet or Sheet(wound_threshold=1, soak=0)  # With the line's earlier campaign entries on it.
    for entry in pieces(line):
        if _is_carried(entry, weapons, sheet):
            with faults.noted():
                stats += [(item, None) for item in [belongings.read(entry, weapons, _SKILL_NAMES)] if item]
            continue
        if words := _IN_WORDS.fullmatch(entry):  # Any numbers in these are a part of the text.
            with faults.noted():
                stats.append(_read_words(words[2].lower(), words[3], sheet, removing=bool(words[1])))
            continue
        for label, digits in named_numbers(RANKS.sub(r" \1\2", entry)):
            with faults.noted():
                kept = campaign.read(label, digits, so_far, after=stats[-1][0] if stats else None)
                if kept is None:
                    stats.append(_read_stat(label, digits, sheet, minion=minion))
                elif is_signed(digits):
                    stats.append((Change(kept[0]), kept[1]))
                else:
                    so_far = campaign.with_entry(so_far, *kept)
                    stats.append(kept)
    try:
        faults.refuse_any()
    except Refusal:  # A change that goes too far shows only when it is applied, and should be named with the rest.
        if sheet is not None:
            with faults.noted():
                with_stats(sheet, stats, minion=minion)
        faults.refuse_any()
    if not stats:
        raise Refusal(f"There are no stats in that. {_HINT}")
    return stats


def _is_carried(entry: str, weapons: dict[str, belongings.Arm], sheet: Sheet | None) -> bool:
    """Tell whether an entry is a weapon, a supply or gear. A sheet's own talents and skills keep their names."""
    own = {name: name for name in [*sheet.talents, *sheet.rolled_with]} if sheet else {}
    if names.published(name := RANKS.sub("", entry).rstrip("0123456789 +-")) or lookup(name, own):
        return False
    return belongings.is_labelled(entry) or belongings.read(entry, weapons, _SKILL_NAMES) is not None


def _printed_armor(line: str) -> tuple[str, list[Stat]]:
    """Take out of a line any armour as a stat block lists it: `padded armour (+2 soak)`. A typed soak includes it."""
    found: list[Stat] = []

    def take(printed: re.Match[str]) -> str:
        name = printed[1].strip()
        if not name or _IN_WORDS.match(name) or _LABELLED.match(name) or names.published(name):
            return printed[0]
        gives = {word.lower(): int(amount) for amount, word in (printed.group(2, 3), printed.group(4, 5)) if word}
        defense = gives.get("defense", gives.get("defence", 0))
        found.append((Armor(clean(capitalised(name), "The armour's name"), gives.get("soak", 0), defense), None))
        return ","

    return _PRINTED_ARMOR.sub(take, line), found


def _own_spelling(typed: str, held: Iterable[str], what: str, *, removing: bool) -> str:
    """Spell a name as the sheet already does. One that is being taken away has to be there."""
    spellings = {name: name for name in held}
    if removing:
        return find(typed, spellings, f"{what} on the sheet")
    if typed.islower():
        typed = capwords(typed)
    return lookup(typed, spellings) or clean(typed, f"The {what}'s name")


def _read_words(kind: str, text: str, sheet: Sheet | None, *, removing: bool) -> Stat:
    """Read `note owes Teemo` or `ability Amphibious`, or either with `no` before it."""
    value = 0 if removing else None
    if kind == "ability":
        return Listed("ability", _own_spelling(text, sheet.abilities if sheet else (), kind, removing=removing)), value
    if removing:
        return Listed("note", _own_spelling(text, sheet.notes if sheet else (), kind, removing=True)), value
    return Listed("note", clean(text, "A note", limits.LABEL_LENGTH)), value


def _read_stat(entry: str, digits: str, sheet: Sheet | None, *, minion: bool) -> Stat:
    """Read one stat. `+1` adds to the sheet's, and `-1` takes from it."""
    name: str | Listed
    if talent := names.published(entry):
        name = Listed("talent", talent)
    elif not digits and (ability := ability_named(entry)):
        name = Listed("ability", ability)
    elif power := _bare_power(entry, digits, sheet):
        name = Listed("power", power)
    elif labelled := _LABELLED.fullmatch(entry):
        name = _labelled(labelled[2].lower(), labelled[3], sheet, removing=bool(labelled[1]))
        if labelled[1]:
            return name, 0
    elif skill := _ROLLED_WITH.fullmatch(entry):
        name = _skill_with(skill[1], skill[2].capitalize(), sheet)
    else:
        name = _stat_named(entry, sheet)
    label = _label(name)
    if not digits:
        if isinstance(name, Listed) or name in (*_ARMOR_SPELLINGS, *_FLAGS) or (minion and _is_skill(name, sheet)):
            return name, None
        raise Refusal(f"{label} needs a number.", hint=_HINT)
    value = number(digits, label, low=-limits.NUMBER if digits.startswith("-") else 0)
    return Change(name) if is_signed(digits) else name, value


def _label(name: str | Listed) -> str:
    return name.name if isinstance(name, Listed) else name.replace("_", " ").capitalize()


def _bare_power(entry: str, digits: str, sheet: Sheet | None) -> str | None:
    """Read a power with no `power` before it, as a sheet lists it, unless the words could mean another stat."""
    own = [*sheet.talents, *sheet.rolled_with] if sheet else []
    if named_by(entry, [*_STATS, *own]):
        return None
    return powers.exactly(entry, counted=bool(digits))


def _labelled(kind: str, typed: str, sheet: Sheet | None, *, removing: bool) -> Listed:
    """Read what follows `talent`, `power` or `skill`."""
    if kind == "talent":
        name = names.published(typed) or _own_spelling(typed, sheet.talents if sheet else (), kind, removing=removing)
        return Listed("talent", name)
    if kind == "power":
        if not removing and not lookup(typed, sheet.powers if sheet else {}):
            typed = powers.sheet_name(typed) or typed
        return Listed("power", _own_spelling(typed, sheet.powers if sheet else (), kind, removing=removing))
    if removing:
        held = [*sheet.skills, *sheet.rolled_with] if sheet else []
        return Listed("skill", _own_spelling(typed, held, kind, removing=True))
    if skill := _ROLLED_WITH.fullmatch(typed):
        return Listed("skill", _own_skill(skill[1], sheet), skill[2].capitalize())
    raise Refusal("A skill of the table's own needs its characteristic, as in `shipwright (intellect) 1`.")


def talent_spelled(typed: str, sheet: Sheet) -> str:
    """Spell a talent that is to be added, whether it is published or the table's own."""
    return _labelled("talent", typed, sheet, removing=False).name


def _own_skill(typed: str, sheet: Sheet | None) -> str:
    if known := lookup(typed, SKILL_SPELLINGS):
        return known
    if squash(typed) in _SQUASHED:
        raise Refusal(f"{quoted(typed)} is a stat already, so it cannot be a skill's name.")
    return _own_spelling(typed, sheet.rolled_with if sheet else (), "skill", removing=False)


def _skill_with(typed: str, characteristic: str, sheet: Sheet | None) -> Listed:
    """Read `lightsaber (presence)`. A new name is a skill of the table's own, unless it looks like a slip."""
    name = _own_skill(typed, sheet)
    spelled = {squash(spelling): skill for spelling, skill in SKILL_SPELLINGS.items()}
    if not _is_skill(name, sheet) and (slips := likeness.slips_from(squash(typed), spelled)):
        meant = spelled[slips[0]]
        raise Refusal(
            f"There is no skill called {quoted(typed)}. Did you mean {meant}?",
            [Suggestion("stats", meant, typed)],
            "For a skill of the table's own, put `skill` before its name.",
        )
    return Listed("skill", name, characteristic)


def _stat_named(entry: str, sheet: Sheet | None) -> str | Listed:
    """Find a stat by any part of its name. The published talents are only suggested, so none is ever a guess."""
    typed = re.sub(r"^armor:? (?=.)", "", fold(entry).replace("armour", "armor").replace("defence", "defense"))
    known: dict[str, str | Listed] = {}
    if sheet is not None:
        known |= {name: Listed("talent", name) for name in sheet.talents}
        known |= {name: name for name in sheet.rolled_with}
    name = _SQUASHED.get(squash(typed)) or lookup(typed, known)
    if name is None:
        # Neither armour nor a talent that is learnt later may take an abbreviation from a stat.
        if named_by(typed, _BUT_ARMOR):
            known = dict(_BUT_ARMOR)
        elif named_by(typed, _STATS) or not named_by(typed, known):
            known = dict(_STATS)
        if not named_by(typed, known) and not nearest(typed, known):
            _refuse_near_talent(typed)
        name = find(typed, known, "stat", _HINT)
    if isinstance(name, str) and name in TALENTS:
        return Listed("talent", name)
    return name


def _refuse_near_talent(typed: str) -> None:
    if near := nearest(typed, [*names.PUBLISHED, "Force rating"]):
        raise Refusal(
            f"There is no stat called {quoted(typed)}. Did you mean {either(near)}?",
            [Suggestion("stat", name, typed) for name in near],
            "For a talent of the table's own, put `talent` before its name.",
        )


def with_stats(sheet: Sheet, stats: Iterable[Stat], *, minion: bool) -> Sheet:
    """Apply stats, with the same result in whatever order they were typed."""
    before, stats = sheet, sorted(stats, key=_place_in_line)
    for stat, value in stats:
        earlier, name = sheet, stat.of if isinstance(stat, Change) else stat
        if isinstance(stat, Change):
            sheet = _with_change(sheet, stat.of, value or 0, minion=minion)
        else:
            sheet = _with_stat(sheet, stat, value, minion=minion)
        if isinstance(name, Listed) and (raised := learning.raised_by(name.name)) and raised not in dict(stats):
            sheet = _dedicated(sheet, raised, sheet.talent(name.name) - earlier.talent(name.name))
    campaign.require_least_obligation(before, sheet, [name for name, _ in stats if isinstance(name, campaign.Entry)])
    return sheet


def _place_in_line(stat: Stat) -> tuple[bool, ...]:
    """Put totals last, so that they are what the sheet ends with, and each change after what it adds to."""
    name = stat[0].of if isinstance(stat[0], Change) else stat[0]
    return name in _TOTALS, isinstance(stat[0], Change), name in ("melee_defense", "ranged_defense")


def _with_stat(
    sheet: Sheet, name: str | Listed | campaign.Entry | Armor | Item, value: int | None, *, minion: bool
) -> Sheet:
    if isinstance(name, Item):
        return belongings.with_item(sheet, name, WEAPONS)
    if isinstance(name, Listed):
        return _with_listed(sheet, name, value, minion=minion)
    if isinstance(name, campaign.Entry):
        return campaign.with_entry(sheet, name, value)
    if isinstance(name, Armor):
        return learning.with_armor(sheet, name)
    if name in _ARMOR_SPELLINGS:
        return learning.with_armor(sheet, _ARMOR_SPELLINGS[name])
    if name in _FLAGS or (minion and _is_skill(name, sheet)):
        return _with_number(sheet, name, 0 if value == 0 else 1)
    assert value is not None, "`read_stats` refuses any other stat that has no number"
    return _with_number(sheet, name, value)


def _with_change(sheet: Sheet, name: str | Listed | campaign.Entry, amount: int, *, minion: bool) -> Sheet:
    """Add to a stat, or take from it."""
    if isinstance(name, campaign.Entry):
        return campaign.with_change(sheet, name, amount)
    if isinstance(name, str) and name in _DEFENSES:
        for kind in _DEFENSES[name]:
            limits.bounded(learning.sheet_defense(sheet, close=kind == "melee_defense") + amount, _label(kind))
            sheet = replace(sheet, **{f"{kind}_change": getattr(sheet, f"{kind}_change") + amount})
        return sheet
    total = limits.bounded(_held(sheet, name) + amount, _label(name))
    if name == "armor" and sheet.armor.name:
        return learning.with_armor(sheet, replace(sheet.armor, soak=total))
    return _with_stat(sheet, name, total, minion=minion)


def _held(sheet: Sheet, name: str | Listed) -> int:
    """Give the number that a `+` adds to, or a `-` takes from."""
    if isinstance(name, Listed) and name.kind == "talent":
        return sheet.talent(name.name)
    if isinstance(name, Listed):
        return (sheet.powers if name.kind == "power" else sheet.skills).get(name.name, 0)
    held = dict.fromkeys([*SKILL_SPELLINGS.values(), *sheet.rolled_with], 0) | sheet.characteristics | sheet.skills
    held |= {field: getattr(sheet, field) for field in [*_FIELDS.values(), "force_rating"]}
    held |= {"soak": sheet.soak + sheet.armor.soak, "armor": sheet.armor.soak}
    if held.get(name) is None:
        raise Refusal(f"{_label(name)} has no single number to add to. Give the total, with no `+` or `-`.")
    return held[name]


def _dedicated(sheet: Sheet, characteristic: str, gained: int) -> Sheet:
    held = sheet.characteristics.get(characteristic, ASSUMED_CHARACTERISTIC)
    return _with_number(sheet, characteristic, max(min(held + gained, max(held, _HIGHEST_DEDICATION)), 1))


def _with_listed(sheet: Sheet, entry: Listed, value: int | None, *, minion: bool) -> Sheet:
    name = entry.name
    match entry.kind:
        case "talent":
            return learning.with_typed_talent(sheet, name, _ranks(value))
        case "power":
            return replace(sheet, powers=_ranked(sheet.powers, name, _ranks(value)))
        case "ability":
            return replace(sheet, abilities=_kept(sheet.abilities, name, value))
        case "note":
            return replace(sheet, notes=_kept(sheet.notes, name, value))
        case "skill":
            rolled_with = {skill: other for skill, other in sheet.rolled_with.items() if skill != name}
            if entry.rolled_with not in ("", SKILLS.get(name)):
                rolled_with[name] = entry.rolled_with
            if minion and value != 0:
                value = 1
            if value is None:
                value = sheet.skills.get(name, 0)
            return replace(sheet, rolled_with=rolled_with, skills=_ranked(sheet.skills, name, value))


def _ranks(value: int | None) -> int:
    """Take a name with no number as one rank."""
    if value is None:
        return 1
    return value


def _kept(held: tuple[str, ...], text: str, value: int | None) -> tuple[str, ...]:
    others = tuple(other for other in held if other != text)
    if value == 0:
        return others
    return (*others, text)


def _is_skill(name: str, sheet: Sheet | None) -> bool:
    return name in SKILL_SPELLINGS or (sheet is not None and name in sheet.rolled_with)


def _with_number(sheet: Sheet, name: str, value: int) -> Sheet:
    if name in CHARACTERISTICS:
        soak = sheet.soak
        if name == "Brawn":  # Soak includes Brawn, so it follows a change.
            gained = value - sheet.characteristics.get(name, value)
            soak = max(soak + gained, -sheet.armor.soak)
        return replace(sheet, characteristics=sheet.characteristics | {name: value}, soak=soak)
    if _is_skill(name, sheet):
        return replace(sheet, skills=_ranked(sheet.skills, name, value))
    if name == "armor":
        return learning.with_armor(sheet, Armor("Armor", value) if value else Armor())
    if name in _DEFENSES:
        for kind in _DEFENSES[name]:
            total: dict[str, Any] = {kind: value, f"{kind}_change": 0}
            sheet = replace(sheet, **total)
        return sheet
    changes: dict[str, dict[str, Any]] = {
        "soak": {"soak": value - sheet.armor.soak},
        "strain_threshold": {"strain_threshold": value or None},
        **{flag: {flag: bool(value)} for flag in _FLAGS},
    }
    return replace(sheet, **changes.get(name, {name: value}))


def _ranked(ranks: dict[str, int], name: str, value: int) -> dict[str, int]:
    if value:
        return ranks | {name: value}
    return {other: held for other, held in ranks.items() if other != name}
