"""How a choice is carried out, apart from what is chosen.

These hands are the simulator's, where one mind plays both sides. `bot/rules/orders/playing.py` has those for a real
table, which keep to a character's orders and stop for other people.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any

from bot.rules.common.options import AttackOptions
from bot.rules.fight import acting, attacking
from bot.rules.fight.attack import Attack
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Chosen, Offer, TurnOffer


class AttackChoices(ABC):
    """What is chosen in the course of an attack. At a real table its target answers for themself."""

    @abstractmethod
    def defend(self, fight: Fight, options: AttackOptions, attacker: Any, target: Any) -> Fight:  # noqa: ANN401
        """Have the target react before the dice."""

    def improve(self, fight: Fight, id_: int) -> Fight:
        """Have the attacker add to a roll that has just been made."""
        return fight

    @abstractmethod
    def meet_hit(self, fight: Fight, id_: int) -> Fight:
        """Have a victim answer a hit that has yet to land."""

    def spend(self, fight: Fight, id_: int) -> Fight:
        """Spend what a roll has left, once it has landed or missed."""
        return fight


class Hands:
    """Carries choices out. A method that turns a choice down returns the very fight that it was given."""

    def attempt(self, fight: Fight, who: int, step: Callable[[Fight], Fight]) -> Fight:
        """Have a character take any step."""
        return step(fight)

    def may_add_an_action(self, who: Combatant) -> bool:
        """Tell whether a D6 character may declare an action that they could do without, for a later pass."""
        return True

    def take(self, fight: Fight, who: int, offer: TurnOffer, chosen: Chosen = ()) -> Fight:
        """Have them take one of their turn's offers."""
        return self.attempt(fight, who, lambda fight: acting.take(fight, who, offer, chosen))

    def buy(self, fight: Fight, id_: int, offer: Offer[Attack], chosen: Chosen = ()) -> Fight:
        """Take one of an attack's offers."""
        return attacking.take(fight, id_, offer, chosen)

    def answer_hit(self, choices: AttackChoices, fight: Fight, id_: int) -> Fight:
        """Let an attack's victims answer the hits that wait for them."""
        return choices.meet_hit(fight, id_)

    def attack(
        self, choices: AttackChoices, fight: Fight, options: AttackOptions, who: Combatant, target: Combatant
    ) -> Fight:
        """Make one attack, from the target's reaction to the last spend. One that cannot be made is refused."""
        fight = choices.defend(fight, options, who, target)
        fight, id_ = attacking.attack(fight, options, who, fight.combatants[target.id])
        fight = choices.improve(fight, id_)
        if fight.attacks[id_].state == "pending":
            fight = attacking.land(self.answer_hit(choices, fight, id_), id_)
        return choices.spend(fight, id_)


SIMULATED = Hands()
