"""What is kept of a character's use of the Force."""

from typing import Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import require_clean
from bot.rules.d6.skills import FORCE_SKILLS

MOST_UP = 10
_LARGEST_TOTAL = 10 * limits.NUMBER


def _require_force_skills(skills: tuple[str, ...]) -> None:
    if len(set(skills)) != len(skills) or not set(skills) <= set(FORCE_SKILLS):
        raise Refusal("A power rolls only control, sense and alter, and each of them once.")


class KeptUp(Struct, frozen=True):
    """A power that is up, and the actions that it takes from every round."""

    name: str
    actions: int


class SkillRoll(Struct, frozen=True):
    """One of a power's rolls. With no difficulty, the GM judges it."""

    skill: str
    total: int
    difficulty: int | None
    points_left: int = 0
    can_lose: int = 0  # What Take lower would take off.
    is_secret: bool = False  # Its difficulty holds a hidden NPC's roll.

    @property
    def shown_difficulty(self) -> int | None:
        """The difficulty that a card may name."""
        return None if self.is_secret else self.difficulty

    @property
    def fails(self) -> bool:
        """Whether it has fallen short."""
        return self.difficulty is not None and self.total < self.difficulty


class Attempt(Struct, frozen=True):
    """The round's latest use of a power, which a Character Point or the GM's Take lower can still change."""

    power: str
    skills: tuple[str, ...]  # All that the power needs.
    rolls: tuple[SkillRoll, ...]
    passed_before: tuple[str, ...] = ()  # The skills that were rolled in earlier rounds.
    target: str = ""
    in_encounter: bool = False
    target_id: int = 0

    @property
    def fails(self) -> bool:
        """Whether any roll has fallen short."""
        return any(roll.fails for roll in self.rolls)

    @property
    def skills_rolled(self) -> tuple[str, ...]:
        """The skills that have been rolled, in this round or before."""
        return (*self.passed_before, *(roll.skill for roll in self.rolls))

    @property
    def is_whole(self) -> bool:
        """Whether no skill is left for a later round."""
        return len(self.skills_rolled) >= len(self.skills)

    @property
    def has_worked(self) -> bool:
        """Whether every skill has been rolled, and has reached a difficulty."""
        return self.is_whole and not self.fails and all(roll.difficulty is not None for roll in self.rolls)

    def margin(self, skill: str) -> int:
        """Give the amount by which a skill beat its difficulty."""
        return sum(roll.total - (roll.difficulty or 0) for roll in self.rolls if roll.skill == skill)

    @property
    def total(self) -> int:
        """The sum of its rolls, by which a card tells that it still shows this attempt."""
        return sum(roll.total for roll in self.rolls)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        for name in (self.power, self.target or self.power):
            require_clean(name, "A power's name or target")
        _require_force_skills(self.skills)
        _require_force_skills(self.skills_rolled)
        for roll in self.rolls:
            for amount in (roll.total, roll.difficulty or 0, roll.points_left, roll.can_lose):
                limits.bounded(amount, "A power's roll", high=_LARGEST_TOTAL)


class ForceState(Struct, frozen=True):
    """What outlasts a round."""

    up: tuple[KeptUp, ...] = ()
    begun: str = ""  # A power whose skills are being rolled a round each,
    passed: tuple[str, ...] = ()  # and those of them that have passed.
    lightsaber_barred: bool = False  # Lightsaber combat has failed in this fight.
    healing: Literal["untried", "failed", "accelerated"] = "untried"  # Today.
    dark_calls: int = 0

    def is_up(self, power: str) -> bool:
        """Tell whether a power is up."""
        return bool(self.up) and any(kept.name == power for kept in self.up)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.at_most(self.up, MOST_UP, "powers up at once")
        for kept in self.up:
            require_clean(kept.name, "A power's name")
            limits.bounded(kept.actions, "A power's actions", 1, len(FORCE_SKILLS))
        if self.begun:
            require_clean(self.begun, "A power's name")
        _require_force_skills(self.passed)
        limits.bounded(self.dark_calls, "Calls on the dark side")


NOTHING_UP = ForceState()
