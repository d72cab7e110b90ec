"""Reading a line of stats, such as `scale starfighter, hull 4D, space 8, gunnery 4D`, onto a craft's sheet."""

import re
from typing import Any

from bot.rules.common import limits
from bot.rules.common.refusal import Faults, Refusal
from bot.rules.common.typed import find, fold, is_number, is_signed, lookup, quoted
from bot.rules.common.values import replace
from bot.rules.d6 import listed, stats
from bot.rules.d6.codes import Code, number_after, set_or_changed
from bot.rules.d6.sheet import Sheet
from bot.rules.d6.skills import ATTRIBUTES, skill_named
from bot.rules.d6.vehicles import scales
from bot.rules.d6.vehicles.guns import gunnery_for
from bot.rules.d6.vehicles.sheet import LARGEST_CREW, Cover, CraftSheet

HINT = "Try `scale starfighter, hull 4D, shields 1D, maneuverability 2D, space 8, gunnery 4D`."
CREW_ATTRIBUTES = ("Dexterity", "Mechanical", "Perception", "Technical")

_FIELDS = {
    spelling: field
    for field, spellings in {
        "scale": ("scale",),
        "hull": ("hull", "body strength", "body"),
        "shields": ("shields", "shield"),
        "maneuverability": ("maneuverability", "manoeuvrability", "manoeuverability", "maneuver", "man"),
        "space": ("space",),
        "move": ("move", "atmosphere"),
        "cover": ("cover",),
        "crew": ("crew skill", "crew"),
        "skill": ("skill",),
        "skeleton": ("skeleton crew", "skeleton"),
        "hyperdrive": ("hyperdrive",),
        "price": ("price", "cost"),
        "piloting": ("piloting", "pilot"),
        "gunnery": ("gunnery",),
    }.items()
    for spelling in spellings
}
_ENTRY = re.compile(rf"(?P<name>{'|'.join(_FIELDS)})(?![a-z])(?! transports)[ :=]*(?P<value>.*)")
_SKILL = re.compile(r"(?:^|(?<=[,;])) ?(skill (?:(?![0-9] ?D\b)[^,;])++)(?=[,;]|$)", re.IGNORECASE)
_HIGHEST = {"space": limits.NUMBER, "move": limits.NUMBER, "skeleton": limits.NUMBER, "price": limits.CREDITS}
_COVERS: dict[str, Cover] = {
    "none": "none",
    "0": "none",
    "1/4": "1/4",
    "quarter": "1/4",
    "1/2": "1/2",
    "half": "1/2",
    "3/4": "3/4",
    "three quarters": "3/4",
    "full": "full",
}
_IN_OTHER_WORDS = re.compile(r"(?P<value>.+?)[ -](?P<name>scale|cover)|(?P<no>no) (?P<lacking>hyperdrive|shields)")


def with_stats(sheet: Sheet, line: str) -> Sheet:
    """Apply each entry. The stock crew's come last, since `piloting` and `gunnery` depend on the others.

    A change with a sign comes after whatever it changes.
    """
    # The skill is taken out first, since the number in `skill space transports: YT-1300 transport` is no code.
    typed = [*_SKILL.findall(line), *map(_spelled_out, stats.entries_in(_SKILL.sub("", line)))]
    if not typed:
        raise Refusal(f"There are no stats in that. {HINT}")
    faults = Faults("stats")
    for entry in sorted(typed, key=_place):
        with faults.noted():
            sheet = _with_stat(sheet, entry)
    faults.refuse_any()
    return sheet


def _place(entry: str) -> tuple[bool, bool]:
    return stats.is_a_change(entry), fold(entry).startswith(("pilot", "gunnery"))


def names_scale(line: str) -> bool:
    """Tell whether a line of stats says what scale a craft is."""
    return any(fold(_spelled_out(entry)).startswith("scale") for entry in stats.entries_in(line))


def _spelled_out(entry: str) -> str:
    """Rewrite `walker`, `full cover` and `no hyperdrive` as a name and then its value."""
    if lookup(entry, scales.SPELLINGS):
        return f"scale {entry}"
    found = _IN_OTHER_WORDS.fullmatch(fold(entry))
    if found is None or listed.is_listed(entry):
        return entry
    if found["no"]:
        return f"{found['lacking']} 0"
    return f"{found['name']} {'none' if found['value'] == 'no' else found['value']}"


def _with_stat(sheet: Sheet, entry: str) -> Sheet:
    craft = sheet.craft
    assert craft is not None, "it is a craft's"
    found = _ENTRY.fullmatch(fold(entry))
    if found is None:
        return _with_crews_stat(sheet, entry)
    field, value = _FIELDS[found["name"]], found["value"]
    if not value and field != "hyperdrive":
        raise Refusal(f"{quoted(entry)} needs a value.", hint=HINT)
    is_a_head_count = found["name"] == "crew" and is_number(value.replace(",", ""))
    if field in ("piloting", "gunnery", "crew") and not is_a_head_count:
        for skill in _skills_meant(field, sheet, craft, signed=is_signed(value)):
            sheet = stats.with_stats(sheet, f"{skill} {value}")
        return sheet
    changed: dict[str, Any] = {field: _value_of(field, value, craft)}
    return replace(sheet, craft=replace(craft, **changed))


def _skills_meant(field: str, sheet: Sheet, craft: CraftSheet, *, signed: bool) -> list[str]:
    if field == "piloting":
        return [craft.piloting.partition(":")[0]]
    if field == "gunnery":
        return list(dict.fromkeys([gunnery_for(craft.scale), *(gun.skill for gun in sheet.weapons)]))
    if signed:  # An attribute takes its skills along.
        return [name for name in sheet.codes if name in ATTRIBUTES]
    return list(dict.fromkeys([*CREW_ATTRIBUTES, *sheet.codes]))


def _value_of(field: str, value: str, craft: CraftSheet) -> object:
    match field:
        case "scale":
            return scales.scale_named(value)
        case "cover":
            return find(
                value.replace("\N{FRACTION SLASH}", "/"),
                _COVERS,
                "cover",
                "It is `none`, `1/4`, `1/2`, `3/4` or `full`.",
            )
        case "skill":
            return skill_named(value)
        case "hyperdrive":
            return value not in ("0", "no", "none")
        case "hull" | "shields" | "maneuverability":
            return _code(value, getattr(craft, field))
    digits = value.replace(",", "").removesuffix("credits").removesuffix("m")
    if field == "crew":
        return number_after(craft.crew, digits, "A crew", 1, LARGEST_CREW)
    return number_after(getattr(craft, field) or 0, digits, field.capitalize(), high=_HIGHEST[field])


def _code(value: str, held: Code) -> Code:
    """Read a code, or with a sign a change to it. A bare number other than 0 is more likely a slip than pips."""
    code = set_or_changed(held, value)
    if code and not is_signed(value) and "d" not in value:
        raise Refusal(f"{quoted(value)} is not a die code. Try `{value}D`.")
    return code


def _with_crews_stat(sheet: Sheet, entry: str) -> Sheet:
    """Apply a stock crew's skill or points, or a note. Armour is for people."""
    if listed.is_listed(entry) or (re.search(r"[0-9]", entry) and "armo" not in fold(entry)):
        try:
            return stats.with_stats(sheet, entry)
        except Refusal as refusal:
            raise Refusal(refusal.cause, refusal.suggestions, HINT) from None
    raise Refusal(f"{quoted(entry)} is not one of a craft's stats.", hint=HINT)
