"""The entries in a line of stats that are words and not numbers: powers, special abilities, gear and notes."""

import re
from typing import Any

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, find, fold, lookup
from bot.rules.common.values import replace
from bot.rules.d6 import species
from bot.rules.d6.force import powers
from bot.rules.d6.sheet import Sheet, Stance
from bot.rules.d6.weapons import WEAPONS
from bot.rules.fight import belongings

_HEADINGS = {
    "powers": r"(?:force )?powers?",
    "abilities": r"talents?|(?:special )?abilit(?:y|ies)",
    "gear": r"gear|equipment",
    "notes": r"notes?",
}
_LISTED = re.compile(
    rf"(?P<no>no )?(?:{'|'.join(f'(?P<{field}>{heading})' for field, heading in _HEADINGS.items())})"
    r"(?: ?: ?| |$)(?P<text>.*)",
    re.IGNORECASE,
)
_SENSITIVE = re.compile(
    r"(?:this character is )?(no |not )?force[- ]?sensitiv(?:e|ity)\??[ :=]*(yes|y|true|1|no|n|false|0)?"
)
# The books list powers under their skills: "Control and Sense: lightsaber combat".
_SKILLS_BEFORE_A_POWER = re.compile(r"^(?:(?:control|sense|alter|and)[ &/]*)+: ?", re.IGNORECASE)
_DROID = re.compile(r"(?:species[ :=]*|is )?(no |not )?(?:a )?droid")
_SPECIES = re.compile(r"no species|(?P<other>other )?species\b[ :=]*(?P<name>.*)", re.IGNORECASE)
_STANCES: dict[str, Stance] = {
    "turned": "turned",
    "not turned": "accepted",
    "accepts dark side": "accepted",
    "accepts the dark side": "accepted",
    "refuses dark side": "refused",
    "refuses the dark side": "refused",
}


def is_listed(entry: str) -> bool:
    """Tell whether an entry begins with a word such as `note`, so that all the rest of it is text."""
    return _LISTED.fullmatch(entry) is not None


def list_opened_by(entry: str) -> str:
    """Name the list that the next entries may go on with: gear, or any heading in the plural or with a colon."""
    found = _LISTED.fullmatch(entry)
    if found is None or found["no"]:
        return ""
    field = next(field for field in _HEADINGS if found[field])
    if field == "gear" or found[field].lower().endswith("s") or ":" in entry[: found.start("text")]:
        return field
    return ""


def is_a_switch(entry: str) -> bool:
    """Tell whether an entry is `force sensitive`, `turned` or their like."""
    return bool(_SENSITIVE.fullmatch(fold(entry)) or _SPECIES.fullmatch(entry) or lookup(entry, _STANCES))


def is_a_power(entry: str) -> bool:
    """Tell whether an entry is just the name of a well-known power."""
    power = lookup(entry, powers.SPELLINGS)
    return power is not None and not powers.POWERS[power].unlearned


def with_words(sheet: Sheet, entry: str) -> Sheet | None:
    """Apply `note owes Teemo`, `no gear comlink`, `control pain` or `force sensitive`. Return None for any other."""
    if sensitive := _SENSITIVE.fullmatch(fold(entry)):
        denied = sensitive[1] or sensitive[2] in ("no", "n", "false", "0")
        return replace(sheet, force_sensitive=not denied)
    if droid := _DROID.fullmatch(fold(entry)):
        return replace(sheet, droid=not droid[1])
    if born := _SPECIES.fullmatch(entry):
        name = "" if born["name"] is None else species.spelled(born["name"])
        if name and not born["other"]:
            species.refuse_misspelt(name)
        return with_species(sheet, name)
    if stance := lookup(entry, _STANCES):
        return replace(sheet, dark_side=stance)
    if is_a_power(entry):
        entry = f"power {entry}"
    found = _LISTED.fullmatch(entry)
    if found is None:
        return None
    field = next(field for field in _HEADINGS if found[field])
    if field == "gear" and found["text"]:
        weapons = belongings.weapons_known(sheet, WEAPONS)
        return belongings.with_item(
            sheet, belongings.gear_item(found["text"], weapons, removes=bool(found["no"])), WEAPONS
        )
    change = _without if found["no"] else _with
    changed: dict[str, Any] = {field: change(getattr(sheet, field), field, found["text"])}
    return replace(sheet, **changed)


def with_species(sheet: Sheet, name: str) -> Sheet:
    """Name a sheet's species. It brings its Move, unless the sheet has one that is not just its last species'."""
    old, new = (row.move if (row := species.SPECIES.get(each)) else None for each in (sheet.species, name))
    return replace(sheet, species=name, move=new if sheet.move in (None, old) else sheet.move)


def _with(held: tuple[str, ...], field: str, text: str) -> tuple[str, ...]:
    if field == "powers":
        text = powers.spelled(_SKILLS_BEFORE_A_POWER.sub("", text))
        powers.refuse_misspelt(text)
    text = clean(text, f"An entry under {field}", limits.LABEL_LENGTH)
    if any(fold(other) == fold(text) for other in held):
        return held
    return (*held, text)


def _without(held: tuple[str, ...], field: str, text: str) -> tuple[str, ...]:
    if not text:
        raise Refusal(f"Say which entry to take out of {field}, as in `no gear comlink`.")
    gone = find(text, {other: other for other in held}, f"entry under {field}", "`/character show` lists them.")
    return tuple(other for other in held if other != gone)
