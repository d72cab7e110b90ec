"""The steps of making a draft that both games share."""

import hashlib
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from bot.importers.notes import Notes
from bot.rules.common import limits
from bot.rules.common.typed import capitalised, fold, squash
from bot.rules.common.values import replace
from bot.rules.d6.weapons import Weapon as D6Weapon
from bot.rules.ffg.weapons import Weapon as FfgWeapon
from bot.rules.fight.drafts import Draft

W = TypeVar("W", FfgWeapon, D6Weapon)

_ORIGIN_BYTES = 8


class ImportOptions(Struct, frozen=True):
    """What came with a file: a name, stats that win over the file's, and whether a GM sent it."""

    name: str | None = None
    stats: str | None = None
    by_gm: bool = False


class Builder(Protocol):
    """What a file says of one character or craft."""

    notes: Notes

    def draft(self, options: ImportOptions, /) -> Draft[Any]:
        """Make the character or craft."""


def origin(identity: str) -> str:
    """Reduce a file's key or name for a character to a mark by which a later import finds them."""
    return hashlib.blake2s(fold(identity).encode(), digest_size=_ORIGIN_BYTES).hexdigest()


def add_weapon(carried: list[W], weapon: W, notes: Notes) -> str | None:
    """Add a weapon to `carried` and return its name on the sheet, or None if there is no room.

    An exact copy is dropped. A different weapon with the same name is numbered, as in `Knife 2`.
    """
    weapon = replace(weapon, name=notes.fit_name(capitalised(weapon.name)))
    room_for_number = len(f" {limits.WEAPONS}")
    stem = weapon.name[: limits.NAME_LENGTH - room_for_number].strip()
    by_name = {squash(held.name): held for held in carried}
    copies = 1
    while namesake := by_name.get(squash(weapon.name)):
        if namesake == replace(weapon, name=namesake.name):
            return namesake.name
        copies += 1
        weapon = replace(weapon, name=f"{stem} {copies}")
    if len(carried) == limits.WEAPONS:
        notes.add(f"Weapons past the limit of {limits.WEAPONS}", weapon.name)
        return None
    carried.append(weapon)
    return weapon.name
