"""What is chosen in the course of an FFG attack: a Dodge, a Parry, and what the symbols buy."""

from collections.abc import Iterator

from bot.rules.common import limits
from bot.rules.common.options import AttackOptions
from bot.rules.ffg import symbols
from bot.rules.ffg.combat import against_craft, buying, dodging, parrying, spends
from bot.rules.ffg.combat.attack import CRITICAL, FULL_HITS, FfgAttack, Purchase
from bot.rules.ffg.game import Ffg
from bot.rules.ffg.play import AttackOffer
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import can_spare
from bot.rules.fight.fight import Fight
from bot.rules.simulation.hands import AttackChoices, Hands

QUALITIES_WANTED = (*FULL_HITS, CRITICAL, "Blast", "Burn", "Concussive", "Stun", "Knockdown", "Disorient", "Ensnare")


class FfgChoices(AttackChoices):
    """`AttackChoices` says what each method is for."""

    def __init__(self, game: Ffg, hands: Hands) -> None:
        self.game, self.hands = game, hands

    def defend(self, fight: Fight, options: AttackOptions, attacker: FfgCharacter, target: FfgCharacter) -> Fight:
        dodge = dodging.dodge_of(target, self.game.rulings)
        if dodge is None or not can_spare(target, dodge.strain, self.game.rulings):
            return fight
        return self.hands.take(fight, target.id, dodging.offers(self.game.play(fight), target)[-1])

    def meet_hit(self, fight: Fight, id_: int) -> Fight:
        """Parry or Reflect a hit that would get past soak, and take one that waits and is not worth the strain."""
        for offer, answer in parrying.answers(self.game.play(fight), _attack(fight, id_)):
            if offer.is_usual or not answer.parries:
                return self.hands.buy(fight, id_, offer)
        return fight

    def spend(self, fight: Fight, id_: int) -> Fight:
        attack = _attack(fight, id_)
        while bought := self._quality_to_buy(fight, _attack(fight, id_)):
            after = self.hands.buy(fight, id_, bought, (attack.target.id,) if bought.choices else ())
            if after is fight:
                break
            fight = self.hands.answer_hit(self, after, id_)
        if attack.zone:
            fight = self._pick_a_component(fight, id_)
        for key in self._uses_wanted(_attack(fight, id_), self.game.character(fight.combatants[attack.attacker_id])):
            if bought := symbols.most_of(self.game.play(fight), _attack(fight, id_), key):
                fight = self.hands.buy(fight, id_, bought)
        return fight

    def _pick_a_component(self, fight: Fight, id_: int) -> Fight:
        """Have a critical put the first component out of use, which is a gun if one is left."""
        pick = next(against_craft.components(self.game.play(fight), _attack(fight, id_)), None)
        return fight if pick is None else self.hands.buy(fight, id_, pick)

    def _quality_to_buy(self, fight: Fight, attack: FfgAttack) -> AttackOffer | None:
        """Choose what a hit does next to its target: of criticals, the worst that can be paid for."""
        purse, cheapest = attack.purse, min(attack.weapon.crit or spends.USUAL_COST, spends.USUAL_COST)
        if attack.state != "landed" or (purse.advantage < cheapest and not purse.triumph):
            return None
        play = self.game.play(fight)
        target = play[attack.target.id]

        def is_wanted(purchase: Purchase) -> bool:
            if purchase.tops_up or (purchase.choices and target.id not in purchase.choices):
                return False
            quality = purchase.spend.quality
            if any(play[id_].side != target.side for id_ in purchase.spend.targets):  # A Blast that catches a friend.
                return False
            return quality == CRITICAL or (quality in QUALITIES_WANTED and not self.game.state(target))

        wanted = filter(is_wanted, spends.affordable(play, attack))
        best = min(wanted, key=lambda it: (QUALITIES_WANTED.index(it.spend.quality), -it.spend.extra), default=None)
        return None if best is None else buying.offer_of(attack, best)

    def _uses_wanted(self, attack: FfgAttack, who: FfgCharacter) -> Iterator[str]:
        """Name the uses of the symbols that the weapon has left, in order."""
        purse = attack.purse
        if purse.advantage or purse.triumph:
            yield "recover" if who.strain and who.body.feels else "next"
        if purse.despair:
            yield "break" if attack.weapon.is_close else "ammo"
        if purse.threat and who.body.feels:
            yield "strain"
        elif purse.threat and who.strain + purse.threat < (who.strain_threshold or limits.NUMBER):
            yield "system"  # No GM would have a ship shut itself down.


def _attack(fight: Fight, id_: int) -> FfgAttack:
    attack = fight.attacks[id_]
    assert isinstance(attack, FfgAttack), "a table's attacks are all of its game"
    return attack
