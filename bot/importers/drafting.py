"""The steps of making a draft that both games share, for characters and for craft."""

import hashlib
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from msgspec import Struct

from bot.importers.notes import LISTED_ONCE, Notes
from bot.rules.common import limits
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import capitalised, fold, quoted, squash, tidy
from bot.rules.common.values import replace
from bot.rules.d6.weapons import Weapon as D6Weapon
from bot.rules.ffg.weapons import Weapon as FfgWeapon
from bot.rules.fight import belongings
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
    supplies: dict[str, int] = field(default_factory=dict)
    gear: list[str] = field(default_factory=list)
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

    def add_supply(self, name: str, count: int | None = None) -> bool:
        """Count stimpacks or their like, or grenades that are carried. Tell whether it was that.

        A plural with no number gives no count.
        """
        thrown = {weapon.name: weapon.name for weapon in self.weapons if weapon.is_used_up}
        supply = belongings.called(name, belongings.SUPPLIES | thrown if count is not None else belongings.SUPPLIES)
        if supply is None or (count is None and fold(name).endswith("s")):
            return False
        self._count(supply, 1 if count is None else count)
        return True

    def _count(self, name: str, count: int) -> None:
        self.supplies[name] = min(self.supplies.get(name, 0) + max(count, 0), limits.NUMBER)

    def add_gear(self, name: str, count: int | None = None) -> None:
        """Add something that is carried and is no weapon or armour."""
        if not self.add_supply(name, count):
            self.gear.append(name if count in (None, 1) else f"{name} x{count}")

    def within_limits(self, texts: list[str], most: int, what: str) -> tuple[str, ...]:
        """Fit a list to the sheet's limits, noting what that costs."""
        kept: list[str] = []
        for text in dict.fromkeys(tidy(text) for text in texts if re.search(r"\w", text)):
            if len(kept) == most:
                self.notes.add(f"{what} past the limit of {most}", text)
            elif len(text) > limits.LABEL_LENGTH:
                start = text[: limits.LABEL_LENGTH - 1].rpartition(" ")[0] or text[: limits.LABEL_LENGTH - 1]
                self.notes.add(
                    f"Cut to {limits.LABEL_LENGTH} characters, which leaves out", f"…{text[len(start) :].strip()}"
                )
                kept.append(f"{start}…")
            else:
                kept.append(text)
        return tuple(kept)

    def carry(self, weapon: W, *, held: bool = False, count: int | None = None) -> None:
        """Add a weapon, with its `count` if it is used up and the file has one. The first that is `held` is in hand.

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
        if count is not None and weapon.is_used_up:
            self._count((namesake or weapon).name, count)
        elif count is not None and count > 1:
            self.notes.add(LISTED_ONCE, f"{count} {weapon.name}")
        if held and self.in_hand is None:
            self.in_hand = (namesake or weapon).name

    def held_among(self, weapons: tuple[W, ...]) -> str | None:
        """Name what is in hand once typed stats have had their say, since they can add a weapon or take one off."""
        names = [weapon.name for weapon in weapons]
        return self.weapon_in_hand if self.weapon_in_hand in names else next(iter(names), None)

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
