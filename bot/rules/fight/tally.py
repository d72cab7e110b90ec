"""What is kept of a D6 roll."""

from typing import Literal

from msgspec import Struct


class Treatment(Struct, frozen=True):
    """The first aid that a roll was for. `left_as` sums up the patient after it, to tell if they have changed since."""

    aid: Literal["medpac", "stabilize"]
    patient: int
    left_as: str


class CraftTask(Struct, frozen=True):
    """What a roll was for aboard a craft, so that a changed total can change what came of it."""

    task: Literal["dodge", "move", "ram", "shields", "repair"]
    craft: int
    detail: str = ""  # The arcs, or the system.
    target: int = 0  # Of a ram.


class Run(Struct, frozen=True):
    """The move that a roll was for. `left_as` sums up the mover after it, to tell if they have changed since."""

    mark: int  # Whom it was toward, or `away` from.
    away: bool
    start: int
    metres: int  # Along the line, were all of it covered. It is negative for the other way.
    dice_lost: int  # Before it.
    was_prone: bool
    left_as: str = ""


class Tally(Struct, frozen=True):
    """A total that Character Points can still raise, and that the GM may lower after a Wild Die of 1."""

    total: int
    difficulty: int | None
    points_left: int
    defends: str = ""  # The skill, where the total is this round's dodge or parry.
    can_lose: int = 0  # What Take lower would take off.
    opponent: str = ""  # In an opposed check, whose roll the difficulty is. It may be a secret.
    treatment: Treatment | None = None
    power: str = ""  # The Force power that it was for. Its rolls are kept with their roller's round.
    aboard: CraftTask | None = None
    run: Run | None = None

    @property
    def succeeds(self) -> bool:
        """Whether it has reached a difficulty."""
        return self.difficulty is not None and self.total >= self.difficulty

    @property
    def hangs_on_the_wild_die(self) -> bool:
        """Whether taking the lower total would change the result. With no difficulty, the total is the result."""
        if self.difficulty is None:
            return self.can_lose > 0
        return self.total - self.can_lose < self.difficulty <= self.total
