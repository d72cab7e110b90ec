"""What the Force leaves on a character: committed dice, a ward from Protect, and Conflict."""

from typing import Annotated

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.typed import counted
from bot.rules.ffg.elements import Element
from bot.rules.ffg.force.powers import COMMITMENTS

MOST_COMMITMENTS = 6


class Commitment(Bounded, frozen=True):
    """Force dice that are set aside to keep something up. Its upgrades are those owned when it was made."""

    name: Annotated[str, Clean("A power's name")]
    dice: Annotated[int, Between("Committed dice", 1, limits.DICE)] = 1
    strength: Annotated[int, Between("A commitment's upgrades", 1, 2)] = 1  # Upgrades that Sense gives each time.
    uses: Annotated[int, Between("A commitment's uses", 1, 2)] = 1  # Attacks a round that Sense works on.
    used: int = 0

    @property
    def elements(self) -> list[Element]:
        """What it does now, which is nothing once this round's uses are gone."""
        if self.used >= self.uses or self.name not in COMMITMENTS:
            return []
        return [element.times(self.strength) for element in COMMITMENTS[self.name].does]

    @property
    def status(self) -> str:
        """Its name in `/status`."""
        return f"{self.name} ({counted(self.dice, 'die', 'dice')})"


class Ward(Bounded, frozen=True):
    """Protect, waiting for an energy hit on someone. Its user holds it, since it lapses as their turn begins."""

    on: int
    name: Annotated[str, Clean("A protected character's name")]
    amount: Annotated[int, Between("The damage that Protect stops")]

    @property
    def status(self) -> str:
        """Its name in `/status`."""
        return f"Protecting {self.name}"


class ForceState(Bounded, frozen=True, cache_hash=True):
    """All that a character's use of the Force has changed."""

    committed: Annotated[
        tuple[Commitment, ...], AtMost(MOST_COMMITMENTS, "powers with committed dice on a character")
    ] = ()
    ward: Ward | None = None
    conflict: Annotated[int, Between("Conflict")] = 0
    ever_warded: bool = False  # Otherwise a hit on them need not search every sheet for a ward.

    @property
    def elements(self) -> list[Element]:
        """What their committed dice do now."""
        return [element for commitment in self.committed for element in commitment.elements]

    @property
    def statuses(self) -> list[str]:
        """The names of all that they are keeping up."""
        return [kept.status for kept in (*self.committed, self.ward) if kept is not None]

    def _validate_the_rest(self) -> None:
        for commitment in self.committed:
            limits.bounded(commitment.used, "A commitment's uses", high=commitment.uses)
