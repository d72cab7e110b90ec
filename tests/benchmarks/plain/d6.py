"""Plain D6 tactics: get ready, close to reach, and attack once a round."""

from itertools import chain

from bot.rules.common.options import AttackOptions
from bot.rules.d6 import checks, maneuvers
from bot.rules.d6.combat import reach
from bot.rules.d6.moving import on_foot
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.conditions import PRONE
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.d6.choices import D6Choices
from bot.rules.simulation.d6.tactics import D6Tactics
from bot.rules.simulation.d6.weapons import weapon_for

_USUAL = AttackOptions()


class NoPoints(D6Choices):
    """They dodge and parry as the real tactics do."""

    def improve(self, fight, id_):
        return fight

    def meet_hit(self, fight, id_):
        return fight


class PlainD6(D6Tactics):
    def __init__(self, game, hands):
        super().__init__(game, hands)
        self.choices = NoPoints(game, hands)

    def take_turn(self, fight: Fight, who: D6Character, target: D6Character) -> Fight:
        """Take one action. Whoever has to get ready first declares that too, and attacks in a later pass."""
        if checks.cannot_act(who, self.track):
            return fight
        first = _to_get_ready(self.game.play(fight), who, target)
        if not first:
            return self.attack(fight, _USUAL, who, target)
        if fight.encounter.pass_number == 1:
            fight = self._maneuver(fight, who, f"actions.{who.round.actions_taken + len(first) + 1}")
        return self._maneuver(fight, who, first[0])

    def _maneuver(self, fight: Fight, who: D6Character, key: str) -> Fight:
        play = self.game.play(fight)
        offer = with_key(chain(maneuvers.offers(play, play[who.id]), on_foot.offers(play, play[who.id])), key)
        return self.hands.take(fight, who.id, offer) if offer else fight


def _to_get_ready(play: D6Play, who: D6Character, target: D6Character) -> list[str]:
    """List the keys of the actions that have to come before an attack."""
    weapon, keys = weapon_for(who), []
    if who.in_hand is None and who.sheet.weapons:
        keys.append(f"draw.{who.sheet.weapons.index(weapon)}")
    # Lying down is a help at a distance, so only those who are close get up, and those who have to move.
    if who.has(PRONE):
        distance = reach.of(play, None, weapon, who, target)
        if distance.falls_short or distance.band in ("point-blank", "short"):
            keys.append("posture.Stand" if who.stride.lay_down else "stand")
    return keys
