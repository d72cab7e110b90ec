"""The steps of making a draft that both games share, for characters and for craft."""

import hashlib
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.importers.notes import Notes
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import capitalised, fold, quoted, squash, tidy
from bot.rules.common.values import replace
from bot.rules.d6.weapons import Weapon as D6Weapon
from bot.rules.ffg.weapons import Weapon as FfgWeapon
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.drafts import Draft

W = TypeVar("W", FfgWeapon, D6Weapon)

MOST_PROFILES = 3 * limits.WEAPONS  # A file may list more than a sheet holds, since copies are joined or dropped.
_ORIGIN_BYTES = 8


class ImportOptions(Struct, frozen=True):
    """What came with a file: a name, stats that win over the file's, and whether a GM sent it."""

    name: str | None = None
    stats: str | None = None
    by_gm: bool = False


@dataclass
class Builder(ABC, Generic[W]):
    """What a file says of one character or craft, gathered until `draft` makes them.

    None means that the file does not say. The methods take names as the file spells them, and put whatever the sheet
    cannot hold in `notes`. `identity` is the file's own key, if it has one.
    """

    name: str
    kind: Kind | None = None
    identity: str = ""
    weapons: list[W] = field(default_factory=list)
    in_hand: str | None = None
    notes: Notes = field(default_factory=Notes)

    def draft(self, options: ImportOptions) -> Draft[Any]:
        """Make the character or craft, with the mark by which a later import finds them."""
        name = options.name or self.name
        if not tidy(name):
            raise Refusal("That character has no name. Give one, as in `name:Kira` or in the form's Name box.")
        name = self.notes.fit_name(name)
        mark = hashlib.blake2s(fold(self.identity or self.name or name).encode(), digest_size=_ORIGIN_BYTES)
        who = replace(self.build(name, options), origin=mark.hexdigest())
        who.validate()
        return Draft(who, self.notes.sentences(), kind_stated=self.kind is not None)

    @abstractmethod
    def build(self, name: str, options: ImportOptions) -> Combatant:
        """Make the character or craft, asking for whatever they cannot do without."""

    def settled_kind(self, options: ImportOptions, *, for_a_gm: Kind) -> Kind:
        """Settle the kind. Unless the file says, a player's is a PC."""
        return self.kind or (for_a_gm if options.by_gm else "pc")

    def carry(self, weapon: W, *, held: bool = False) -> None:
        """Add a weapon. The first that is `held` is in hand.

        An exact copy is dropped. A different weapon with the same name is numbered, as in `Knife 2`.
        """
        weapon = replace(weapon, name=self.notes.fit_name(capitalised(weapon.name)))
        room_for_number = len(f" {limits.WEAPONS}")
        stem = weapon.name[: limits.NAME_LENGTH - room_for_number].strip()
        by_name = {squash(carried.name): carried for carried in self.weapons}
        copies = 1
        while (namesake := by_name.get(squash(weapon.name))) and namesake != replace(weapon, name=namesake.name):
            copies += 1
            weapon = replace(weapon, name=f"{stem} {copies}")
        if namesake is None and len(self.weapons) == limits.WEAPONS:
            self.notes.add(f"Weapons past the limit of {limits.WEAPONS}", weapon.name)
            return
        if namesake is None:
            self.weapons.append(weapon)
        if held and self.in_hand is None:
            self.in_hand = (namesake or weapon).name

    @property
    def weapon_in_hand(self) -> str | None:
        """The name of the weapon that is held, or else of the first."""
        return self.in_hand or next((weapon.name for weapon in self.weapons), None)


def ask_for(examples: list[str], name: str) -> None:
    """Refuse a sheet that lacks numbers, given an example of each, such as `soak 3`."""
    if examples:
        raise Refusal(
            f"I found no {' or '.join(example.split()[0] for example in examples)} for {quoted(name)}. "
            f"Add your own numbers to the stat block, or to `/character import` as `stats:{', '.join(examples)}`."
        )
