"""What is kept of a character's use of the Force."""

from typing import Annotated, Literal

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.refusal import Refusal
from bot.rules.d6.skills import FORCE_SKILLS

MOST_UP = 10
_LARGEST_TOTAL = 10 * limits.NUMBER
_A_ROLL = Between("A power's roll", high=_LARGEST_TOTAL)


def _require_force_skills(skills: tuple[str, ...]) -> None:
    if len(set(skills)) != len(skills) or not set(skills) <= set(FORCE_SKILLS):
        raise Refusal("A power rolls only control, sense and alter, and each of them once.")


class KeptUp(Bounded, frozen=True):
    """A power that is up, and the actions that it takes from every round."""

    name: Annotated[str, Clean("A power's name")]
    actions: Annotated[int, Between("A power's actions", 1, len(FORCE_SKILLS))]


class SkillRoll(Bounded, frozen=True):
    """One of a power's rolls. With no difficulty, the GM judges it."""

    skill: str
    total: Annotated[int, _A_ROLL]
    difficulty: Annotated[int | None, _A_ROLL]
    points_left: Annotated[int, _A_ROLL] = 0
    can_lose: Annotated[int, _A_ROLL] = 0  # What Take lower would take off.
    is_secret: bool = False  # Its difficulty holds a hidden NPC's roll.

    @property
    def shown_difficulty(self) -> int | None:
        """The difficulty that a card may name."""
        return None if self.is_secret else self.difficulty

    @property
    def fails(self) -> bool:
        """Whether it has fallen short."""
        return self.difficulty is not None and self.total < self.difficulty


class Attempt(Bounded, frozen=True):
    """The round's latest use of a power, which a Character Point or the GM's Take lower can still change."""

    power: Annotated[str, Clean("A power's name or target")]
    skills: Annotated[tuple[str, ...], _require_force_skills]  # All that the power needs.
    rolls: tuple[SkillRoll, ...]
    passed_before: tuple[str, ...] = ()  # The skills that were rolled in earlier rounds.
    target: Annotated[str, Clean("A power's name or target")] = ""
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

    def _validate_the_rest(self) -> None:
        _require_force_skills(self.skills_rolled)


class ForceState(Bounded, frozen=True):
    """What outlasts a round."""

    up: Annotated[tuple[KeptUp, ...], AtMost(MOST_UP, "powers up at once")] = ()
    begun: Annotated[str, Clean("A power's name")] = ""  # A power whose skills are being rolled a round each,
    passed: Annotated[tuple[str, ...], _require_force_skills] = ()  # and those of them that have passed.
    lightsaber_barred: bool = False  # Lightsaber combat has failed in this fight.
    healing: Literal["untried", "failed", "accelerated"] = "untried"  # Today.
    dark_calls: Annotated[int, Between("Calls on the dark side")] = 0

    def is_up(self, power: str) -> bool:
        """Tell whether a power is up."""
        return bool(self.up) and any(kept.name == power for kept in self.up)


NOTHING_UP = ForceState()
