"""The Force powers and their upgrades, and which of them a sheet lists."""

from collections.abc import Iterator, Mapping
from string import capwords
from typing import Literal

from msgspec import Struct

import data
from bot.rules.common import likeness
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import clean, fold, lookup, named_by, quoted, squash
from bot.rules.ffg.effects import Effect


class Power(Struct, frozen=True):
    """One use of the Force. With nothing that it `does`, it is a roll and a name."""

    tree: str = ""  # Powers that are learnt together share their upgrades.
    does: Literal["", "heal", "harm", "hurl", "protect", "unleash", "enhance"] = ""
    points: int = 1  # Force points, to work at all.
    rating: int = 1  # The Force rating that it takes to learn.
    skill: str | None = None  # Of its combined check.
    difficulty: str | None = None
    characteristic: str = ""  # That it heals, deals or stops.
    upgrade: str = ""  # That it needs.
    conflict: int = 0

    @property
    def is_attack(self) -> bool:
        """Whether spending its points makes an attack."""
        return self.does in ("harm", "hurl", "unleash")


class _Tables(Struct, frozen=True):
    others: list[str]
    physical: list[str]
    also_called: dict[str, str]
    powers: dict[str, Power]
    upgrades: dict[str, dict[str, list[str]]]
    commitments: dict[str, Effect]


_TABLES = data.load("ffg/force.toml", _Tables)
POWERS = _TABLES.powers | dict.fromkeys(_TABLES.others, Power())
COMMITMENTS = _TABLES.commitments
PHYSICAL_WEAPONS = tuple(_TABLES.physical)
HURL = "Hurl"


class _Entry(Struct, frozen=True):
    """A line of a sheet's powers: some of a tree's powers, and perhaps one of its upgrades."""

    name: str
    powers: tuple[str, ...]
    tree: str = ""
    upgrade: str = ""


def _spellings() -> Iterator[tuple[str, _Entry]]:
    for name in _TABLES.others:
        yield name, _Entry(name, (name,))
    for tree, upgrades in _TABLES.upgrades.items():
        for head in dict.fromkeys([tree, *tree.split("/")]):
            powers = tuple(head.split("/"))
            yield head, _Entry(head, powers, tree)
            for upgrade, others in upgrades.items():
                for word in (upgrade, *others):
                    yield f"{head} {word}", _Entry(f"{head} {upgrade}", powers, tree, upgrade)


_ENTRIES = {squash(spelling): entry for spelling, entry in _spellings()}
_ENTRIES |= {squash(other): _ENTRIES[squash(name)] for other, name in _TABLES.also_called.items()}


def _entry(name: str) -> _Entry | None:
    return _ENTRIES.get(squash(_bare(name)))


def _bare(name: str) -> str:
    """Drop the first word of "Force Heal"."""
    return fold(name).removeprefix("force ")


def exactly(typed: str, *, counted: bool) -> str | None:
    """Spell a power or an upgrade that is named in full. Only upgrades are counted, so `endure 2` is no power."""
    entry = _entry(typed)
    if entry is None or (counted and not entry.upgrade):
        return None
    return entry.name


def sheet_name(typed: str) -> str | None:
    """Spell a power or an upgrade for a sheet, if it is known. A slip from one is refused, as it would not act."""
    if entry := _entry(typed):
        return entry.name
    # After a power's name only the upgrade is compared, or any two upgrades of Enhance would look alike.
    head = max((key for key, entry in _ENTRIES.items() if _heads(key, entry, typed)), key=len, default="")
    endings = {key.removeprefix(head): entry for key, entry in _ENTRIES.items() if key.startswith(head)}
    if slips := likeness.slips_from(squash(_bare(typed)).removeprefix(head), endings):
        meant = endings[slips[0]].name
        raise Refusal(
            f"There is no power called {quoted(typed)}. Did you mean {meant}?", [Suggestion("power", meant, typed)]
        )
    return None


def _heads(key: str, entry: _Entry, typed: str) -> bool:
    """Tell whether text is a power's name and then another word."""
    words = likeness.words_of(_bare(typed))
    return not entry.upgrade and any("".join(words[:count]) == key for count in range(1, len(words)))


def acts(name: str) -> bool:
    """Tell whether the bot does anything with an entry in a sheet's powers."""
    entry = _entry(name)
    return entry is not None and bool(entry.tree)


def ranks(listed: Mapping[str, int], tree: str, upgrade: str) -> int:
    """Count how many of an upgrade a sheet's powers have."""
    entries = [(_entry(name), count) for name, count in listed.items()]
    return max((n for entry, n in entries if entry and (entry.tree, entry.upgrade) == (tree, upgrade)), default=0)


def range_upgrades(listed: Mapping[str, int], power: str) -> int:
    """Count the Range upgrades that a sheet lists for a power, alone or as half of a tree such as Heal/Harm."""
    trees = {name: _bare(name).removesuffix(" range") for name in listed if _bare(name).endswith(" range")}
    return max((listed[name] for name, tree in trees.items() if fold(power) in tree.split("/")), default=0)


def learnt(listed: Mapping[str, int]) -> list[str]:
    """Name all that a sheet's powers let its owner roll or commit. Having an upgrade means having its power."""
    names: list[str] = []
    for name in listed:
        entry = _entry(name)
        if entry is not None:
            names += entry.powers
            names += [use for use in COMMITMENTS if use == entry.name]
        elif name.partition(" ")[0] in _TABLES.powers:  # An upgrade that is left to the table.
            names.append(name.partition(" ")[0])
        else:
            names.append(name)
    if ranks(listed, POWERS[HURL].tree, POWERS[HURL].upgrade):
        names.append(HURL)
    return list(dict.fromkeys(names))


def suggested(listed: Mapping[str, int]) -> list[str]:
    """List what `/force` suggests: a sheet's own powers, or if it has none, all that are known."""
    return learnt(listed) or [*POWERS, *COMMITMENTS]


def named(typed: str, listed: Mapping[str, int]) -> str:
    """Find the power or the commitment that `/force` names. A name that is like no other is the table's own."""
    own = learnt(listed)
    if same := lookup(typed, {name: name for name in [*own, *POWERS]}):
        return same
    if entry := _entry(typed):
        return _use_of(entry)
    if len(begun := named_by(typed, own) or named_by(typed, POWERS)) == 1:
        return begun[0]
    if not begun:
        sheet_name(typed)
        return clean(capwords(typed), "A power's name")
    meant = min(begun, key=len)
    raise Refusal(f"{quoted(typed)} could be several powers. Did you mean {meant}?", [Suggestion("power", meant)])


def _use_of(entry: _Entry) -> str:
    if entry.name in COMMITMENTS:
        return entry.name
    if not entry.upgrade and len(entry.powers) == 1:
        return entry.powers[0]
    if entry.upgrade == POWERS[HURL].upgrade:
        return HURL
    hint = "Its upgrades apply by themselves."
    if entry.tree == "Enhance":
        hint = "Name the skill in `skill`."
    suggestions = [Suggestion("power", name) for name in entry.powers]
    raise Refusal(f"Name one power: {' or '.join(entry.powers)}.", suggestions, hint)
