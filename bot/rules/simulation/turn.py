"""One character's turn on foot, as it is being played."""

from typing import Generic, cast

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.fight.combatant import C
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Chosen, TurnOffer
from bot.rules.fight.play import Play, R
from bot.rules.simulation.hands import AttackChoices, Hands


class Turn(Generic[C, R]):
    """Keeps the fight, the character and their target up to date, so that a game's turn can be a list of priorities.

    Each method that does something tells whether it was done, since the hands may turn it down.
    """

    def __init__(self, hands: Hands, choices: AttackChoices, fight: Fight, who: C, target: C) -> None:
        self.hands, self._choices = hands, choices
        self.fight, self.who, self.target = fight, who, target
        self.play = cast("Play[C, R]", fight.game.play(fight))  # Only to look at.

    def _go_on_from(self, fight: Fight) -> bool:
        if fight is self.fight:
            return False
        self.fight, self.play = fight, cast("Play[C, R]", fight.game.play(fight))
        self.who, self.target = self.play[self.who.id], self.play[self.target.id]
        return True

    def choose(self, offer: TurnOffer | None, chosen: Chosen = ()) -> bool:
        """Take an offer of the turn's, if there is one."""
        return offer is not None and self._go_on_from(self.hands.take(self.fight, self.who.id, offer, chosen))

    def treat(self, offer: TurnOffer, patients: list[C]) -> bool:
        """Take an offer of aid, for the first of some patients whom it lists."""
        if not offer.choices:
            return self.choose(offer)
        return any(self.choose(offer, (each.id,)) for each in patients if each.id in offer.choices)

    def attack(self, options: AttackOptions) -> bool:
        """Attack the target."""
        try:
            return self._go_on_from(self.hands.attack(self._choices, self.fight, options, self.who, self.target))
        except Refusal:  # No dice are left to roll, or `Tactics.trouble_attacking` says why.
            return False

    def foes(self) -> list[C]:
        """List those on stage who are up, and on the other side."""
        return [each for each in self.play.present if each.side != self.who.side and self.fight.is_up(each)]
