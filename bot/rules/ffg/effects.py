"""Effects: whatever changes a character's or a craft's dice, defense or turn for a while."""

from functools import cached_property
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import force_setattr

import data
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source
from bot.rules.ffg.elements import AddsDice, AnyElement, ChangesPool, E, Element, Index, Reminds, Roll
from bot.rules.fight import conditions

Lasts = Literal["now", "check", "turn", "until their turn", "round", "encounter", "healed", "removed", "always"]
Loss = Literal["moving", "maneuvering", "acting", "damage", "being attacked"]


class Effect(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, dict=True):
    """A name, the elements that say what it does, and how long it lasts.

    An effect is only data, read from `data/ffg`. A character has effects through injuries, conditions, owed dice,
    the Force, talents and their species. `FfgCharacter.elements` searches them all, so a rule never asks which.
    """

    name: str
    text: str = ""  # What it does, in words.
    does: tuple[AnyElement, ...] = ()
    lasts: Lasts = "removed"  # "check" and "turn" are the next one, and "always" outlasts an injury's healing.
    lost_by: tuple[Loss, ...] = ()

    def __post_init__(self) -> None:
        """Give each element the words that it shares with its effect, so that it can be read alone."""
        force_setattr(self, "does", tuple(map(self._worded, self.does)))

    def _worded(self, element: Element) -> Element:
        if isinstance(element, Reminds):
            element = replace(element, text=element.text or self.text)
        return replace(element, name=element.name or self.name)

    @cached_property
    def _index(self) -> Index:
        return Index(self.does)

    def elements(self, kind: type[E]) -> tuple[E, ...]:
        """List its elements of one kind."""
        return self._index.of(kind)

    def acts_on(self, roll: Roll) -> bool:
        """Tell whether any of its elements is for this kind of roll."""
        return any(element.on == roll for element in self.does)

    def is_for(self, skill: str | None) -> bool:
        """Tell whether any of its elements can bear on a roll of this skill."""
        return any(element.is_for(skill) for element in self.does)

    def times(self, ranks: int) -> Self:
        """Return what it comes to at so many ranks."""
        return replace(self, does=tuple(element.times(ranks) for element in self.does))

    def dice(self) -> Source:
        """Return what it does to a pool, where it is known to make one such change."""
        (change,) = self.elements(ChangesPool)
        return change.source()


class _Tables(Struct, frozen=True):
    conditions: list[Effect]
    owed: dict[str, Effect]
    damage: list[Effect]


_TABLES = data.load("ffg/effects.toml", _Tables)
CONDITIONS = {effect.name: effect for effect in _TABLES.conditions}
OWED = _TABLES.owed
DAMAGE_STEPS = _TABLES.damage

AIMING = "Aiming"
AIMING_TWICE = "Aiming twice"
CALLED_SHOT = "Called shot"
CALLED_SHOT_TWICE = "Called shot twice"
GUARDED = "Guarded stance"
BURNING = "Burning"

SPELLINGS = (
    conditions.SPELLINGS
    | {name: name for name in CONDITIONS}
    | dict.fromkeys(("Behind cover", "Taking cover", "Take cover", "Under cover"), conditions.IN_COVER)
    | dict.fromkeys(("Aim", "Taking aim", "Take aim"), AIMING)
    | dict.fromkeys(("Aim twice", "Aimed twice", "Double aim"), AIMING_TWICE)
    | dict.fromkeys(("Guarded", "Guarding"), GUARDED)
)
"""Each way to type a condition that acts, with its name."""

USUAL_ROUNDS = {name: 1 for name, effect in CONDITIONS.items() if effect.lasts == "turn"}


class Owed(Struct, frozen=True):
    """One die, or one upgrade, that waits for a check: a row of `OWED`, and whom or what it came from."""

    key: str
    giver: str
    counting: bool = False  # A turn has begun since it was given.

    @property
    def name(self) -> str:
        """What it is, and where it came from."""
        return f"{OWED[self.key].name} from {self.giver}"

    @property
    def dice(self) -> AddsDice:
        """What it adds, under that name."""
        return replace(OWED[self.key].elements(AddsDice)[0], name=self.name)
