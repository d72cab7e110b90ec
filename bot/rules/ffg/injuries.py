"""The Critical Injury table, and an injury as a character carries it."""

from functools import cached_property
from typing import Annotated

from msgspec import Struct

import data
from bot.rules.common import limits
from bot.rules.common.bounds import Between, Bounded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import quoted
from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import Bleeds, CountsDown, Imposes
from bot.rules.ffg.events import Cause, Modifiers
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.vehicles.zones import Zone

STEP = 10  # What each unhealed injury, and each further payment, adds to the roll.
DAYS_A_WEEK = 7
RANDOM_CHARACTERISTIC = (*["Brawn"] * 3, *["Agility"] * 3, "Intellect", "Cunning", "Presence", "Willpower")


class Critical(Struct, frozen=True):
    """How a Critical Injury or a Critical Hit is to be rolled, apart from what the victim brings to it."""

    cause: Cause = "rolled"
    modifiers: Modifiers = ()
    at_least: int = 1
    roll: int | None = None
    by_hand: bool = False
    zone: Zone | None = None  # Of a craft, if it is known where it was struck.
    has_attacker: bool = False  # Who can pick the component that fails.


class InjuryRow(Effect, frozen=True, kw_only=True):
    """One result on the table: an effect, with what only an injury has."""

    key: str
    lowest: int  # The least roll that gives it.
    severity: int  # Difficulty dice to treat it.
    decide: str = ""  # What a person has to settle when it is suffered.

    @cached_property
    def condition(self) -> str:
        """The condition that holds while it does, if any."""
        return next((each.condition for each in self.elements(Imposes)), "")

    @cached_property
    def rounds_to_live(self) -> int:
        """How long its victim has, this round included, if it sets a time."""
        return sum(each.rounds for each in self.elements(CountsDown))

    @property
    def is_deadly(self) -> bool:
        """Whether it kills if left alone."""
        return bool(self.elements(Bleeds) or self.elements(CountsDown))


ROWS = {row.key: row for row in data.load("ffg/injuries.toml", dict[str, list[InjuryRow]])["injury"]}


def row_for(total: int) -> InjuryRow:
    """Look up a modified d100 roll."""
    return next(row for row in reversed(ROWS.values()) if row.lowest <= max(total, 1))


class Injury(Bounded, frozen=True, cache_hash=True):
    """A Critical Injury suffered. Its effect can end before it is healed, and a permanent one outlasts the healing."""

    key: str
    active: bool = True
    healed: bool = False
    counting: bool = False  # A turn has begun since it was suffered.
    characteristic: str | None = None
    rounds_left: int = 0
    days_to_retry: Annotated[int, Between("Days until an injury's next treatment", high=DAYS_A_WEEK)] = 0

    @property
    def row(self) -> InjuryRow:
        """Its place on the table."""
        return ROWS[self.key]

    @property
    def name(self) -> str:
        """Its name, with the characteristic that it struck."""
        if self.characteristic:
            return f"{self.row.name} ({self.characteristic})"
        return self.row.name

    def _validate_the_rest(self) -> None:
        if self.key not in ROWS or self.characteristic not in (None, *CHARACTERISTICS):
            raise Refusal(f"{quoted(self.key)} is not a Critical Injury that I know.")
        limits.bounded(self.rounds_left, "An injury's rounds left", high=self.row.rounds_to_live)
