"""The rows of the talents and species abilities that act, at the ranks that a character has."""

from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Struct

import data
from bot.rules.common.bounds import Between, Bounded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted, squash
from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import AnyElement, E, Index
from bot.rules.ffg.weapons import Weapon

_REMEMBERED = 4096


Timing = Literal[
    "before the roll",
    "in place of a maneuver",
    "as a maneuver",
    "at any time",
    "after a hit",
    "when targeted",
    "to reroll",
]
Once = Literal["", "round", "encounter", "session"]


class Cost(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """What it takes to use a talent."""

    strain: int = 0
    each_rank: bool = False  # The owner picks how many ranks to use, and pays `strain` for each.
    destiny: bool = False
    advantage: int = 0
    triumph: int = 0
    once: Once = ""


class ChosenTalent(Effect, frozen=True, kw_only=True):
    """A talent or an ability that acts only once its owner has chosen it, and paid for it."""

    chosen: Timing
    cost: Cost = Cost()

    @property
    def is_an_aim(self) -> bool:
        """Whether any maneuver but another aim spoils it."""
        return "maneuvering" in self.lost_by


class _Tables(Struct, frozen=True, forbid_unknown_fields=True):
    talents: dict[str, tuple[AnyElement, ...]]
    chosen_talents: list[ChosenTalent]
    abilities: dict[str, tuple[AnyElement, ...]]
    chosen_abilities: list[ChosenTalent]
    weapons: list[Weapon]
    species: dict[str, list[str]]
    also_called: dict[str, str]


_TABLES = data.load("ffg/talents.toml", _Tables)
UNASKED = {name: Effect(name=name, does=does) for name, does in (_TABLES.talents | _TABLES.abilities).items()}
_CHOSEN = [*_TABLES.chosen_talents, *_TABLES.chosen_abilities]
_ALL = [*UNASKED.values(), *_CHOSEN]
ROWS = {row.name: tuple(other for other in _ALL if other.name == row.name) for row in _ALL}
CHOSEN = {name: tuple(row for row in _CHOSEN if row.name == name) for name in ROWS}
NATURAL_WEAPONS = {weapon.name: weapon for weapon in _TABLES.weapons}
_BORN_WITH = {squash(species): abilities for species, abilities in _TABLES.species.items()}
_ABILITIES = {squash(name): name for name in [*_TABLES.abilities, *(row.name for row in _TABLES.chosen_abilities)]} | {
    squash(other): name for other, name in _TABLES.also_called.items()
}


def ability_named(text: str) -> str | None:
    """Spell an ability that acts. What a stat block says of it in brackets is ignored."""
    return _ABILITIES.get(squash(text.partition("(")[0]))


@lru_cache(_REMEMBERED)
def abilities_of(species: str, listed: tuple[str, ...]) -> tuple[str, ...]:
    """Name a species' abilities and those that a sheet lists, each once."""
    own = [ability_named(name) or name for name in listed]
    return tuple(dict.fromkeys([*_BORN_WITH.get(squash(species), ()), *own]))


def elements_of(name: str, kind: type[E]) -> list[E]:
    """List a talent's elements of one kind, whether it has to be chosen or not."""
    return [element for row in ROWS.get(name, ()) for element in row.elements(kind)]


@lru_cache(_REMEMBERED)
def unasked(ranks: tuple[tuple[str, int], ...]) -> Index:
    """Gather what talents do by themselves, each at its ranks."""
    return Index(element.times(held) for name, held in ranks if name in UNASKED for element in UNASKED[name].does)


@lru_cache(_REMEMBERED)
def at_ranks(name: str, ranks: int, chosen: Timing) -> tuple[ChosenTalent, ...]:
    """Return those of a talent's rows that are chosen in one way."""
    return tuple(row.times(ranks) for row in CHOSEN.get(name, ()) if row.chosen == chosen)


class InPlay(Bounded, frozen=True):
    """A talent that its owner has chosen to use, with so many `ranks`, and that has not lapsed yet."""

    name: str
    chosen: Timing
    ranks: Annotated[int, Between("A talent's ranks", 1)] = 1
    ward: int = 0  # The id of the ally whom it protects.

    @property
    def effect(self) -> ChosenTalent:
        """Its row."""
        return at_ranks(self.name, self.ranks, self.chosen)[0]

    def _validate_the_rest(self) -> None:
        if not at_ranks(self.name, 1, self.chosen):
            raise Refusal(f"{quoted(self.name)} is not a talent that can be in play.")
