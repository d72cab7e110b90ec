"""The entries in a line of stats that belong to a campaign: `xp 25`, `obligation debt 10`, `career melee`."""

import re
from collections.abc import Iterable, Mapping
from string import capwords
from typing import Any

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, either, find, fold, lookup, number
from bot.rules.common.values import replace
from bot.rules.ffg.campaign.state import HIGHEST_MORALITY, LEAST_OBLIGATION, is_dark_sider
from bot.rules.ffg.sheet import Sheet
from bot.rules.ffg.skills import SKILL_SPELLINGS
from bot.rules.ffg.talents import names

_NUMBERS = {
    "xp": ("XP", limits.NUMBER),
    "credits": ("Credits", limits.CREDITS),
    "morality": ("Morality", HIGHEST_MORALITY),
    "contribution": ("Contribution rank", limits.NUMBER),
}
_CHARTS = {"obligations": "Obligation", "duties": "Duty"}
_ENTRY = re.compile(
    r"(?P<no>no )?(?:"
    r"(?P<xp>xp|experience)$|(?P<credits>credits?)$|(?P<morality>morality)$|(?P<contribution>contribution(?: rank)?)$"
    r"|(?P<obligations>obligations?)|(?P<duties>duty|duties)"
    r"|(?P<career>career(?: skills?)?)|(?P<specialisations>speciali[sz]ations?)"
    r")\b[ :=]*(?P<name>.*)",
    re.IGNORECASE,
)
_USUAL_MORALITY = 50


class Entry(Struct, frozen=True):
    """A change to one field of a `Campaign`, or to the item with this `name` in it."""

    field: str
    name: str | None = None
    removes: bool = False


def read(label: str, digits: str, sheet: Sheet, after: object = None) -> tuple[Entry, int | None] | None:
    """Read one entry, which comes `after` another stat, with its number as typed. Any other stat is None."""
    if _goes_on(after, label, digits, sheet):
        label = f"career {label}"
    found = _ENTRY.fullmatch(label)
    if found is None or names.published(label) or lookup(label, sheet.talents):
        return None
    field = next(field for field in [*_NUMBERS, *_CHARTS, "career", "specialisations"] if found[field])
    typed, held = found["name"].strip("() "), getattr(sheet.campaign, field)
    if found["no"]:
        return _removal(field, typed, digits, held), None
    if field in _NUMBERS:
        return Entry(field), _amount(digits, *_NUMBERS[field])
    if field in _CHARTS:
        name = _name_on_chart(field, typed, held)
        return Entry(field, name), _amount(digits, _CHARTS[field], limits.NUMBER)
    if digits:
        raise Refusal(f"`{found[field].lower()}` takes a name and no number, as in `career melee, melee 2`.")
    if field == "career":
        return Entry(field, find(typed, _skills(sheet), "skill", "Name each, as in `career melee, cool`.")), None
    return Entry(field, spelled(typed, held)), None


def _removal(field: str, typed: str, digits: str, held: Iterable[str]) -> Entry:
    if digits:
        raise Refusal("`no` takes a whole entry off, so it has no number. To lower one, use a minus, as in `xp -5`.")
    if not typed:
        return Entry(field, removes=True)
    return Entry(field, find(typed, {name: name for name in held}, "entry on the sheet"), removes=True)


def _goes_on(previous: object, label: str, digits: str, sheet: Sheet) -> bool:
    """Tell whether an entry is one more skill in a list such as `career melee, cool, vigilance`."""
    after_career = isinstance(previous, Entry) and previous.field == "career" and not previous.removes
    return after_career and not digits and lookup(label, _skills(sheet)) is not None


def _skills(sheet: Sheet) -> dict[str, str]:
    return SKILL_SPELLINGS | {own: own for own in sheet.rolled_with}


def _amount(digits: str, label: str, highest: int) -> int:
    if not digits:
        raise Refusal(f"{label} needs a number.", hint="Try `xp 25, credits +500, obligation debt 10`.")
    return number(digits, label, -highest if digits.startswith("-") else 0, highest)


def with_change(sheet: Sheet, entry: Entry, amount: int) -> Sheet:
    """Add to an entry, or take from it."""
    held = getattr(sheet.campaign, entry.field)
    if entry.field in _CHARTS:
        label, highest = _CHARTS[entry.field], limits.NUMBER
        entry = replace(entry, name=_name_on_chart(entry.field, entry.name or "", held))
        held = held.get(entry.name)
    else:
        label, highest = _NUMBERS[entry.field]
    if held is None:
        held = _USUAL_MORALITY if entry.field == "morality" else 0
    if held + amount < 0:
        raise Refusal(f"{label} is at {held:,}, so {-amount:,} cannot be taken from it.")
    return with_entry(sheet, entry, limits.bounded(held + amount, label, high=highest))


def require_least_obligation(before: Sheet, after: Sheet, entries: Iterable[Entry]) -> None:
    """Refuse entries that bring a character's Obligation below the least. `no` can still take all of it off."""
    was, now = (sum(sheet.campaign.obligations.values()) for sheet in (before, after))
    taken_off = not now and any(entry.field == "obligations" and entry.removes for entry in entries)
    if now < LEAST_OBLIGATION and now != was and not taken_off:
        raise Refusal(
            f"A character's Obligation is never below {LEAST_OBLIGATION} in all, and that would leave {now}.",
            hint="To play without any, use `no obligation`.",
        )


def _name_on_chart(field: str, typed: str, held: Mapping[str, int]) -> str:
    """Name an Obligation or Duty. With no name, a character's only one is meant."""
    if typed:
        return spelled(typed, held)
    if len(held) > 1 and "" not in held:
        raise Refusal(f"Which {_CHARTS[field]}: {either(held)}? Put its name before the number.")
    return min(held, default="")


def spelled(typed: str, held: Iterable[str]) -> str:
    """Spell a name as the sheet already does, or else with capitals."""
    if typed.islower():
        typed = capwords(typed)
    return lookup(typed, {name: name for name in held}) or clean(typed)


def with_entry(sheet: Sheet, entry: Entry, value: int | None) -> Sheet:
    """Apply an entry. An Obligation at 0 is paid off, while a Duty starts from there."""
    held = getattr(sheet.campaign, entry.field)
    changed: Any = value
    if isinstance(held, dict):
        changed = {name: size for name, size in held.items() if entry.name not in (None, name)}
        if value or (value == 0 and entry.field == "duties"):
            changed = held | {entry.name: value}
    elif isinstance(held, tuple):
        changed = tuple(name for name in held if entry.name is not None and fold(name) != fold(entry.name))
        if not entry.removes:
            changed += (entry.name,)
    if entry.field == "morality" and value is not None:
        sheet = replace(sheet, dark_sider=is_dark_sider(value, was=sheet.dark_sider))
    return replace(sheet, campaign=replace(sheet.campaign, **{entry.field: changed}))
