"""What a fight asks of a game about distance."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Generic

from bot.rules.fight.combatant import C
from bot.rules.fight.place import Place
from bot.rules.fight.play import Play, R


class Ground(ABC, Generic[C, R]):
    """How one game measures the line. Moving along it is one of the game's features.

    Someone aboard a craft is wherever the craft is. A range is text, as it is typed and shown: "medium", or "25 m".
    """

    concealments: ClassVar[Sequence[str]]  # The first of each of these is the usual one, and changes nothing.
    terrains: ClassVar[Sequence[str]]

    @abstractmethod
    def starting_ranges(self, play: Play[C, R]) -> Sequence[str]:
        """List how far apart the sides might begin, for a menu."""

    @abstractmethod
    def starting_range(self, play: Play[C, R]) -> str:
        """Say how far apart they do begin: as the encounter's `range` has it, or else as usual."""

    @abstractmethod
    def read_range(self, typed: str) -> str:
        """Tidy a range, refusing one that makes no sense with an example of one that does."""

    @abstractmethod
    def place_of(self, play: Play[C, R], who: C) -> Place:
        """Find where someone is. Until they move, that is where their side began."""

    @abstractmethod
    def between(self, play: Play[C, R], one: C, other: C) -> str:
        """Name the range between two."""

    @abstractmethod
    def ranges_from(self, play: Play[C, R], who: C, target: C) -> Sequence[str]:
        """List ranges at which someone might be put from a target, nearest first, for a menu."""

    @abstractmethod
    def put(self, play: Play[C, R], who: C, target: C, typed: str) -> None:
        """Put someone at a range from a target, at no cost, and tell it as `Placed`. Only their own record changes."""

    def are_engaged(self, play: Play[C, R], one: C, other: C) -> bool:
        """Tell whether two are in one melee, in a game that has engagements."""
        return False
