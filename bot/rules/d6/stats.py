"""Reading a line of stats, such as `blaster 5D+1, dodge 4D, character points 5`, onto a sheet."""

import re
from collections.abc import Callable, Container, Iterator
from typing import Any

import data
from bot.rules.common import limits
from bot.rules.common.catalogue import Row, catalogue_of
from bot.rules.common.refusal import Faults, Refusal, Suggestion
from bot.rules.common.typed import (
    clean,
    find,
    fold,
    is_signed,
    lookup,
    number,
    pieces,
    quoted,
    with_bare_values_named,
    with_plain_amounts,
)
from bot.rules.common.values import replace
from bot.rules.d6 import listed
from bot.rules.d6.codes import Code, in_whole_dice, parse_code, parse_modifier, set_or_changed
from bot.rules.d6.sheet import Armor, Sheet
from bot.rules.d6.skills import (
    ADVANCED,
    ATTRIBUTES,
    PREREQUISITES,
    SPELLINGS,
    attribute_of,
    falls_back_on,
    is_advanced,
    skill_named,
    successors_of,
)
from bot.rules.d6.weapons import WEAPONS
from bot.rules.fight import belongings

_HINT = "Try `blaster 5D+1, dodge 4D, character points 5`."
_WORDS_HINT = "Begin anything else with `power`, `talent`, `gear` or `note`."
_NUMBERS = {
    spelling: field
    for field, spellings in {
        "character_points": ("character points", "character point", "cp"),
        "force_points": ("force points", "force point", "fp"),
        "dark_side_points": ("dark side points", "dark side point", "dark side", "dsp"),
        "credits": ("credits", "credit"),
        "move": ("move", "movement"),
    }.items()
    for spelling in spellings
}
USUAL_MOVE = 10
_CODE_THEN_WORD = re.compile(r"(?<=[0-9])([dD]?) (?=[^\W\d]{2}|\([aAsS]\))")
_SKILL_NAMES = frozenset(map(fold, SPELLINGS))
_CODE_IN_BRACKETS = re.compile(r" ?\( ?([0-9]+ ?[dD](?: ?\+ ?[0-9])?) ?\)$")
_SKILLS_HEADING = re.compile(r"^(?:force )?skills ?: ?(?=.)", re.IGNORECASE)
_SKILL = re.compile(r"(?:\((?P<mark>[as])\) ?)?(?P<skill>[^()]+?)(?: ?\((?P<bracket>[^()]+)\))?")
_ARMOR_PARTS = {"armor": "both"} | {
    spelling: part for part in ("physical", "energy", "penalty") for spelling in (f"armor {part}", f"{part} armor")
}


def _armor(name: str, physical: str, energy: str, penalty: str = "0", dulls: bool = False) -> Armor:
    return Armor(name, parse_modifier(physical), parse_modifier(energy), parse_modifier(penalty), dulls)


ARMOR = catalogue_of(data.load("d6/armor.toml", dict[str, list[Row]])["armor"], lambda row: _armor(**row))


def with_stats(sheet: Sheet, line: str, other_options: Callable[[Sheet], Sheet] | None = None) -> Sheet:
    """Apply each entry. A sign adds to a number or a code, or takes from it, and a skill at 0 is taken off.

    Those with a sign come last, after the command's `other_options` too, so that nothing overwrites them.
    """
    typed = list(entries_in(with_bare_values_named(line, ATTRIBUTES)))
    if not typed:
        raise Refusal(f"There are no stats in that. {_HINT}")
    faults = Faults("stats")
    heading, before, changes = "", sheet, []
    for given in typed:
        entry = f"{heading}: {given}" if heading and _goes_on(sheet, heading, given) else given
        heading = listed.list_opened_by(entry)
        if is_a_change(entry):
            changes.append((entry, sheet.codes))
            continue
        with faults.noted():
            sheet = listed.with_words(sheet, entry) or _with_stat(sheet, entry)
    whole = sheet = other_options(sheet) if other_options else sheet
    for entry, codes_then in changes:
        given_since = [name for name, code in whole.codes.items() if code is not codes_then.get(name)]
        with faults.noted():
            sheet = _with_stat(sheet, entry, given_since)
    with faults.noted():
        _ask_which_medicine(before, sheet, line)
    faults.refuse_any()
    return sheet


def is_a_change(entry: str) -> bool:
    """Tell whether an entry raises or lowers something, as `blaster +1D` does."""
    return not listed.is_listed(entry) and is_signed(_split(with_plain_amounts(fold(entry)))[1])


def _ask_which_medicine(before: Sheet, after: Sheet, line: str) -> None:
    """Ask about a new `medicine` with no first aid beside it, since that is the first edition's name for first aid."""
    is_new = "medicine" in after.codes and "medicine" not in before.codes
    if is_new and "first aid" not in after.codes and not re.search(r"\(a\) ?med|medicine ?\(a\)", fold(line)):
        suggestions = [Suggestion("stats", name, "medicine", label=name) for name in ("first aid", "(A) medicine")]
        cause = "Is that medicine the basic skill, or the advanced one? Write `first aid` or `(A) medicine`."
        raise Refusal(cause, suggestions)


def entries_in(line: str) -> Iterator[str]:
    """Split a line. Except in a note and its like, a code followed by a word ends an entry even with no comma."""
    for entry in pieces(line):
        rest = _SKILLS_HEADING.sub("", entry)
        while (
            not listed.is_listed(rest)
            and not belongings.is_labelled(rest)
            and not rest[:1].isdigit()
            and (end := _CODE_THEN_WORD.search(_without_models(rest)))
        ):
            yield rest[: end.end(1)]
            rest = rest[end.end() :]
        yield rest


def _without_models(entry: str) -> str:
    """Blank out the number in a specialisation such as `blaster: DL-44`, which is not its code."""
    if not re.search(r"[:(]", entry):
        return entry
    return re.sub(r"(?<=[^\W\d])-[0-9]+\b(?=.*[0-9] ?[dD])", lambda model: "x" * len(model[0]), entry)


def _goes_on(sheet: Sheet, heading: str, entry: str) -> bool:
    """Tell whether an entry after `gear comlink` or its like is more of that list, and not a stat, even misspelt."""
    if listed.is_listed(entry) or listed.is_a_switch(entry) or belongings.is_labelled(entry):
        return False
    text = fold(entry).replace("armour", "armor")
    name, _ = _split(with_plain_amounts(text))
    if text in ("credits", "no credits"):  # With no amount, they are only an item.
        return text == "credits"
    if lookup(name, _NUMBERS) or lookup(name, SPELLINGS | {own: own for own in sheet.codes}):
        return False
    if re.search(r"(?:[ :=+][-+]?[0-9]+|[0-9] ?d(?: ?- ?[0-9]+)?)$", text):
        return False
    if heading == "gear":
        return "armor" not in text and lookup(text, ARMOR) is None and not listed.is_a_power(entry)
    return lookup(text, ARMOR) is None


def _with_stat(sheet: Sheet, entry: str, spared: Container[str] = ()) -> Sheet:
    skills = _SKILL_NAMES.union(sheet.codes)
    if item := belongings.read(entry, belongings.weapons_known(sheet, WEAPONS), skills):
        return belongings.with_item(sheet, item, WEAPONS)
    name, value = _split(with_plain_amounts(fold(_CODE_IN_BRACKETS.sub(r" \1", entry))).replace("armour", "armor"))
    if (name, value) == ("no credits", ""):
        return replace(sheet, credits=None)
    if not name:
        raise Refusal(f"{quoted(entry)} does not say what it is for. {_HINT}")
    if field := lookup(name, _NUMBERS):
        return _with_number(sheet, field, name, value)
    if not value:
        return replace(sheet, armor=armor_named(name))
    if part := lookup(name, _ARMOR_PARTS):
        return replace(sheet, armor=with_armor(sheet.armor, part, value))
    for each in successors_of(name, sheet.codes) or [name]:
        sheet, skill = skill_on(sheet, each)
        sheet = with_code(sheet, skill, value, spared)
    return sheet


def _with_number(sheet: Sheet, field: str, name: str, value: str) -> Sheet:
    """Set or change points, credits or Move. Of a species' `10/12`, the first is the Move."""
    if field == "move":
        value = value.partition("/")[0].removesuffix("m")
    held = getattr(sheet, field)
    if held is None:
        held = USUAL_MOVE if field == "move" else 0
    highest = limits.CREDITS if field == "credits" else limits.NUMBER
    amount = number(value, quoted(name), -highest, highest)
    if is_signed(value):
        if held + amount < 0:
            raise Refusal(f"{quoted(name)} is at {held}, so {-amount} cannot be taken from it.")
        amount += held
    if field == "character_points" and amount > held:  # As after an award, any skill may rise again.
        sheet = replace(sheet, improved=())
    changed: dict[str, Any] = {field: amount}
    return replace(sheet, **changed)


def skill_on(sheet: Sheet, typed: str) -> tuple[Sheet, str]:
    """Name the skill that an entry is for, and note on the sheet what a new one is based on.

    A bracket holds an attribute, as in `shipwright (technical)`, the prerequisite of an advanced skill, as in
    `(A) droid engineering (droid repair)`, or else a specialisation.
    """
    own = tuple(sheet.codes)
    found = _SKILL.fullmatch(re.sub(r"^(.+?) ?(\([as]\))$", r"\2 \1", typed))  # Some write `medicine (A)`.
    if found is None:
        return sheet, skill_named(typed, own)
    name, bracket = found["skill"], found["bracket"]
    known = lookup(name, SPELLINGS | {skill: skill for skill in own})
    if found["mark"] == "a":
        if name.partition(":")[0] in PREREQUISITES:
            return sheet, skill_named(name, own)
        skill = clean(ADVANCED + name, "A skill's name")
        if bracket is None:
            return sheet, skill
        return replace(sheet, based_on=sheet.based_on | {skill: skill_named(bracket, own)}), skill
    if bracket is None:
        return sheet, skill_named(name, own)
    attribute = lookup(bracket, SPELLINGS)
    if attribute is None or attribute not in ATTRIBUTES:
        return sheet, skill_named(f"{name}: {bracket}", own)
    skill = known or clean(name, "A skill's name")
    if attribute_of(skill) == attribute and skill not in sheet.based_on:
        return sheet, skill
    return replace(sheet, based_on=sheet.based_on | {skill: attribute}), skill


def changed_by(sheet: Sheet, name: str, change: Code, spared: Container[str] = ()) -> Sheet:
    """Raise or lower a code, or the one that it has been rolled with until now.

    An attribute takes its skills along, but for those that are `spared`.
    """
    base = next(iter(falls_back_on(name, sheet.codes)), sheet.based_on.get(name, name))
    if base not in sheet.codes or (is_advanced(name) and not is_advanced(base)):
        raise Refusal(f"{quoted(name)} has no code to add to. Give the whole code, with no sign before it.")
    starting = {name: sheet.codes[base]}
    if name in ATTRIBUTES:
        starting |= {
            skill: code
            for skill, code in sheet.codes.items()
            if attribute_of(skill, sheet.based_on) == name and not is_advanced(skill) and skill not in spared
        }
    changed = {skill: in_whole_dice(code + change) for skill, code in starting.items()}
    return replace(sheet, codes=sheet.codes | changed)


def _split(entry: str) -> tuple[str, str]:
    """Separate a stat's name from its code or number."""
    start = re.search(r"(?:[-+] ?)?[0-9]", _without_models(entry))
    if start is None:
        return entry, ""
    return entry[: start.start()].strip(" :="), entry[start.start() :]


def with_code(sheet: Sheet, name: str, value: str, spared: Container[str] = ()) -> Sheet:
    """Set an attribute or skill or, with a sign, change it as `changed_by` does."""
    if is_signed(value):
        return changed_by(sheet, name, parse_modifier(value), spared)
    if fold(value) in ("0", "0d"):
        codes = {other: code for other, code in sheet.codes.items() if other != name}
        return replace(
            sheet, codes=codes, based_on={own: basis for own, basis in sheet.based_on.items() if own != name}
        )
    return replace(sheet, codes=sheet.codes | {name: parse_code(value, quoted(name))})


def armor_named(typed: str) -> Armor:
    """Find armour in the catalogue."""
    name = re.sub(r"^armou?r:? ", "", fold(typed)).replace("armour", "armor")
    hint = f"A stat needs its code, and armour its name or code. {_HINT} {_WORDS_HINT}"
    return find(name, ARMOR | {"no armor": Armor(), "none": Armor()}, "armour", hint, rare=ARMOR.rare)


def with_armor(armor: Armor, part: str, value: str) -> Armor:
    """Set armour's "physical" or "energy" code, "both" of them, or its "penalty". A sign changes what is worn."""
    if part == "penalty":
        return replace(armor, penalty=_penalty(armor.penalty, value))
    if not is_signed(value):
        armor = replace(armor, name="")
    if part != "energy":
        armor = replace(armor, physical=set_or_changed(armor.physical, value))
    if part != "physical":
        armor = replace(armor, energy=set_or_changed(armor.energy, value))
    return armor


def _penalty(held: Code, value: str) -> Code:
    """Read a penalty. The books write one with a minus, so beside another that could mean two things."""
    code = parse_modifier(value)
    if code.in_pips >= 0:
        return set_or_changed(held, value)
    lessened = in_whole_dice(held + code)
    if lessened.in_pips < 0 or lessened == -code:
        return -code
    suggestions = [Suggestion("stats", str(each), value, label=f"Penalty {each}") for each in (-code, lessened)]
    raise Refusal(f"Is the armour's penalty to be {-code}, or {lessened}? Give it with no minus.", suggestions)
