"""A hazard that goes on, as a condition holds it."""

from typing import Annotated, Literal, get_args

from bot.rules.common import limits
from bot.rules.common.bounds import Between, Bounded

Lasting = Literal["fire", "acid", "suffocation", "vacuum", "heat", "cold"]
Hazard = Literal["fall", Lasting]

LASTING: tuple[Lasting, ...] = get_args(Lasting)
AIRLESS = ("suffocation", "vacuum")


class Exposure(Bounded, frozen=True):
    """What a character is exposed to, and what it deals each round: `amount`, and in D6 any `dice` as well."""

    kind: Lasting
    amount: int = 0
    dice: Annotated[int, Between("A hazard's dice", high=limits.DICE)] = 0
    breath: Annotated[int, Between("The rounds of breath")] = 0  # The rounds of air that are left.
    rounds_without_air: Annotated[int, Between("The rounds without air")] = 0

    @property
    def name(self) -> str:
        """The name of its condition."""
        return self.kind.capitalize()

    @property
    def is_airless(self) -> bool:
        """Whether there is nothing to breathe in it."""
        return self.kind in AIRLESS

    @property
    def strength(self) -> str:
        """What it deals, as it would be typed: "3", "2D+1", or nothing."""
        if self.dice and self.amount:
            return f"{self.dice}D{self.amount:+}"
        if self.dice:
            return f"{self.dice}D"
        return str(self.amount or "")

    def _validate_the_rest(self) -> None:
        limits.bounded(self.amount, "A hazard's amount", limits.LOWEST_MODIFIER if self.dice else 0)
