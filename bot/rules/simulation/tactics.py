"""The choices that people make in a fight, made by rule instead."""

from abc import ABC, abstractmethod
from typing import Generic

from bot.rules.fight import crews
from bot.rules.fight.combatant import C, Combatant
from bot.rules.fight.fight import Fight


class Tactics(ABC, Generic[C]):
    """How anyone plays one game, on either side. docs/simulator.md says the same in words.

    Tactics only choose. All that comes of a choice is left to the steps that real commands call, so a subclass never
    rolls a die or changes a character itself.
    """

    grave_harm: str  # What the game calls the harm that `grave_harms` counts.

    @abstractmethod
    def is_out(self, who: C) -> bool:
        """Tell whether someone can fight no more, and so is no longer a target."""

    @abstractmethod
    def take_turn(self, fight: Fight, who: C, target: C) -> Fight:
        """Play the turn that a character has begun."""

    @abstractmethod
    def man_a_gun(self, fight: Fight, who: C, target: C) -> Fight:
        """Play the turn of a stock crew, or of someone aboard a craft who has a gun to fire."""

    @abstractmethod
    def lend_a_hand(self, fight: Fight, who: C, craft: C) -> Fight:
        """Play the turn of anyone else aboard."""

    @abstractmethod
    def plain_guns(self, craft: C) -> dict[str, int]:
        """Count a craft's guns of each type that these tactics fire: those with no ammunition to run out of."""

    @abstractmethod
    def is_starship(self, craft: C) -> bool:
        """Tell whether a craft fights in space."""

    @abstractmethod
    def trouble_attacking(self, who: C, target: C) -> str:
        """Say what is missing from a sheet, if that leaves its owner with a poor attack or none."""

    @abstractmethod
    def grave_harms(self, who: C) -> int:
        """Count a character's Critical Injuries, or the nearest thing that the game has."""

    @abstractmethod
    def is_dying(self, who: C) -> bool:
        """Tell whether someone may yet die if they are left as they are."""

    @abstractmethod
    def tend(self, fight: Fight, patient: C, healers: list[C]) -> Fight:
        """Have the best of some healers try to save a dying character, if the rules allow another try."""

    @abstractmethod
    def left_out(self, who: C) -> list[str]:
        """Name what a character has that could matter in a fight, and that these tactics never use."""


AnyTactics = Tactics[Combatant]


def gunners_of(craft: Combatant, fight: Fight, tactics: AnyTactics) -> list[int]:
    """List who fires a craft's guns, one to each: its gunners, then its pilot, and then the others but passengers."""
    able = [who for who in crews.crew_of(craft, fight.combatants) if not tactics.is_out(who)]
    manning = sorted(able, key=lambda who: crews.station_of(who) != "gunner")
    return [who.id for who in manning if crews.station_of(who) != "passenger"][
        : sum(tactics.plain_guns(craft).values())
    ]
