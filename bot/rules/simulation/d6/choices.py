"""What is chosen in the course of a D6 attack: a dodge or parry, and Character Points."""

from bot.rules.common.options import AttackOptions
from bot.rules.d6 import points
from bot.rules.d6.combat import defending, planning, pool, reach
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.reach import Reach
from bot.rules.d6.game import D6
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import attacking
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import with_key
from bot.rules.simulation.hands import AttackChoices, Hands

NEAR_MISS = 3  # A Character Point's die makes up this much two times in three.
HARD_HIT = 4  # Damage this far past resistance wounds, or nearly knocks down.

_USUAL = AttackOptions()


class D6Choices(AttackChoices):
    """`AttackChoices` says what each method is for."""

    def __init__(self, game: D6, hands: Hands) -> None:
        self.game, self.track, self.hands = game, game.rulings, hands

    def defend(self, fight: Fight, options: AttackOptions, attacker: D6Character, target: D6Character) -> Fight:
        play = self.game.play(fight)
        weapon = planning.weapon_fired(play, options.weapon, attacker, target)
        self._defend(play, weapon, reach.of(play, None, weapon, attacker, target), attacker, target)
        return play.fight

    def _defend(
        self, play: D6Play, weapon: Weapon, distance: Reach, attacker: D6Character, target: D6Character
    ) -> None:
        """React to the round's first shot or blow. The roll replaces the difficulty, so it has to promise more."""
        ways = defending.ways(play, target, defending.reaction_to(weapon, target))
        best = max(ways, key=lambda way: way.promise(weapon), default=None)
        if (
            best
            and best.promise(weapon)
            > pool.difficulty_to_hit(_USUAL, weapon, distance, attacker, target, self.track).undefended
        ):
            defending.react(play, target.id, best)

    def improve(self, fight: Fight, id_: int) -> Fight:
        """Spend a Character Point on a near miss."""
        attack = _attack(fight, id_)
        if attack.state == "missed" and 0 < attack.difficulty - attack.total <= NEAR_MISS:
            return self._spend_a_point(fight, attack, attack.attacker_id, "attack")
        return fight

    def meet_hit(self, fight: Fight, id_: int) -> Fight:
        """Spend Character Points to resist, for as long as the hit is a hard one."""
        while (attack := _attack(fight, id_)).blow and attack.blow.total - attack.resistance.total >= HARD_HIT:
            before, fight = fight, self._spend_a_point(fight, attack, attack.target.id, "resistance")
            if fight is before:
                break
        return fight

    def _spend_a_point(self, fight: Fight, attack: D6Attack, spender: int, key: str) -> Fight:
        if not points.has_point(self.game.character(fight.combatants[spender])):
            return fight
        offer = with_key(attacking.offers(fight, attack), key)
        return self.hands.buy(fight, attack.id, offer) if offer else fight


def _attack(fight: Fight, id_: int) -> D6Attack:
    attack = fight.attacks[id_]
    assert isinstance(attack, D6Attack), "a table's attacks are all of its game"
    return attack
