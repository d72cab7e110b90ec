"""What the Force leaves on a character: committed dice, a ward from Protect, and Conflict."""

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.typed import counted, require_clean
from bot.rules.ffg.elements import Element
from bot.rules.ffg.force.powers import COMMITMENTS

MOST_COMMITMENTS = 6


class Commitment(Struct, frozen=True):
    """Force dice that are set aside to keep something up. Its upgrades are those owned when it was made."""

    name: str
    dice: int = 1
    strength: int = 1  # Upgrades that Sense gives each time.
    uses: int = 1  # Attacks a round that Sense works on.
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


class Ward(Struct, frozen=True):
    """Protect, waiting for an energy hit on someone. Its user holds it, since it lapses as their turn begins."""

    on: int
    name: str
    amount: int

    @property
    def status(self) -> str:
        """Its name in `/status`."""
        return f"Protecting {self.name}"


class ForceState(Struct, frozen=True):
    """All that a character's use of the Force has changed."""

    committed: tuple[Commitment, ...] = ()
    ward: Ward | None = None
    conflict: int = 0
    ever_warded: bool = False  # Otherwise a hit on them need not search every sheet for a ward.

    @property
    def elements(self) -> list[Element]:
        """What their committed dice do now."""
        return [element for commitment in self.committed for element in commitment.elements]

    @property
    def statuses(self) -> list[str]:
        """The names of all that they are keeping up."""
        return [kept.status for kept in (*self.committed, self.ward) if kept is not None]

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.conflict, "Conflict")
        limits.at_most(self.committed, MOST_COMMITMENTS, "powers with committed dice on a character")
        for commitment in self.committed:
            require_clean(commitment.name, "A power's name")
            limits.bounded(commitment.dice, "Committed dice", 1, limits.DICE)
            limits.bounded(commitment.strength, "A commitment's upgrades", 1, 2)
            limits.bounded(commitment.uses, "A commitment's uses", 1, 2)
            limits.bounded(commitment.used, "A commitment's uses", high=commitment.uses)
        if self.ward is not None:
            require_clean(self.ward.name, "A protected character's name")
            limits.bounded(self.ward.amount, "The damage that Protect stops")
