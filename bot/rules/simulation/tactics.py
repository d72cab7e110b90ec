"""The choices that people make in a fight, made by rule instead."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from bot.rules.common.dice import Dice
from bot.rules.fight import crews
from bot.rules.fight.combatant import C, Combatant, craft_among, people_among
from bot.rules.fight.fight import Fight
from bot.rules.simulation import targets
from bot.rules.simulation.hands import AttackChoices, Hands
from bot.rules.simulation.targets import Seen


class Tactics(ABC, Generic[C]):
    """How anyone plays one game, on either side. docs/simulator.md says the same in words.

    Tactics only choose. They hand each choice to their `hands`, which may turn it down, so a subclass never rolls a
    die or changes a character itself.
    """

    grave_harm: str  # What the game calls the harm that `grave_harms` counts.

    def __init__(self, hands: Hands, choices: AttackChoices) -> None:
        self.hands, self.choices = hands, choices

    def choose_target(self, fight: Fight, who: C, foes: list[C], pick: Dice) -> Combatant:
        """Pick one of some foes. Craft go for craft first, and people for people."""
        alike = craft_among if crews.craft_of(who, fight.combatants) else people_among
        foes = alike(foes) or foes
        if len(foes) == 1:
            return foes[0]
        return fight.combatants[targets.choose(self.look_at(fight, who, foes), who.last_target, pick)]

    def play(self, fight: Fight, who: C, target: C) -> Fight:
        """Play anyone's turn, on foot or aboard a craft."""
        craft: Any = crews.craft_of(who, fight.combatants)
        if craft is None:
            return self.take_turn(fight, who, target)
        if who.aboard and who.id not in gunners_of(craft, fight, self):
            return self.lend_a_hand(fight, who, craft)
        return self.man_a_gun(fight, who, target)

    @abstractmethod
    def look_at(self, fight: Fight, who: C, foes: list[C]) -> list[Seen]:
        """Say what someone can see of some foes."""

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


def gunners_of(craft: Combatant, fight: Fight, tactics: Tactics[Any]) -> list[int]:
    """List who fires a craft's guns, one to each: its gunners, then its pilot, and then the others but passengers."""
    able = [who for who in crews.crew_of(craft, fight.combatants) if not tactics.is_out(who)]
    manning = sorted(able, key=lambda who: crews.station_of(who) != "gunner")
    return [who.id for who in manning if crews.station_of(who) != "passenger"][
        : sum(tactics.plain_guns(craft).values())
    ]
