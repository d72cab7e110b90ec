"""What `/odds` finds in either game, and the odds of plain dice."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.dice import Dice, PlainDice
from bot.rules.common.distributions import Distribution, add_up
from bot.rules.common.refusal import Refusal


class Odds(Struct, frozen=True):
    """The chances of a roll, or of an attack."""


class PlainOdds(Odds, frozen=True):
    """The totals of numbered dice, and the one to reach if there is one."""

    dice: PlainDice
    totals: Distribution
    difficulty: int | None = None


class AttackOdds(Odds, frozen=True):
    """One attack, before anything is spent by either side. Every figure counts the misses too."""

    weapon: str
    roll: Odds
    hit: Fraction
    damage: Fraction
    unit: Literal["wounds", "strain", "hull", "system strain", "stamina", "stun", "margin", "unresisted"]
    critical: Fraction | None = None
    down: Fraction | None = None  # None for a target who is down already, or whose numbers are hidden.
    results: tuple[tuple[str, Fraction], ...] = ()  # Each new state that the target may be left in, mildest first.
    minion_falls: Fraction | None = None  # At least one, of a group with several standing.
    bonuses: tuple[tuple[str, int], ...] = ()  # The talents that add to the damage.
    counts_defense: bool = False  # Although the target's numbers are hidden, since the roll's open dice would show it.


def plain_odds(plain: PlainDice, difficulty: int | None) -> PlainOdds:
    """Work out numbered dice."""
    totals = 1 + sum(group.count * (group.sides - 1) * abs(group.times) for group in plain.groups)
    if totals > limits.PLAIN_TOTALS:
        raise Refusal(
            f"I work out plain dice that span up to {limits.PLAIN_TOTALS:,} different totals, such as `10d100`, "
            f"and {plain} spans {totals:,}."
        )
    dice = [
        (Distribution.of(face * group.times for face in range(1, group.sides + 1)), group.count)
        for group in plain.groups
    ]
    return PlainOdds(plain, add_up(dice, plain.bonus), difficulty)


def idle_dice() -> Dice:
    """Make dice for rolls that change no figure, such as a grip. They count up, so that a reroll comes to an end."""
    return _IdleDice()


class _IdleDice:
    """A class rather than a closure, so that it can be pickled for the worker process."""

    _throws = -1

    def __call__(self, sides: int) -> int:
        self._throws += 1
        return self._throws % sides + 1
