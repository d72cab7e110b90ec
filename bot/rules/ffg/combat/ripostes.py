"""Improved Parry and Improved Reflect: a hit that was turned aside is answered, with its own threat or Despair."""

from functools import partial

from bot.rules.common.options import HitOptions
from bot.rules.common.values import replace
from bot.rules.ffg.combat import making, parry
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.combat.soak import measure, strike
from bot.rules.ffg.elements import StrikesBack
from bot.rules.ffg.events import TalentActed
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.vitals import state
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen
from bot.rules.fight.purse import Purse

THREAT = 3


def _price(attack: FfgAttack) -> Purse:
    """Pay in threat if there is enough, and otherwise with a Despair if there is one."""
    if attack.purse.threat >= THREAT:
        return Purse(threat=THREAT)
    return Purse(despair=min(attack.purse.despair, 1))


def _answerable(attack: FfgAttack, target: FfgCharacter) -> tuple[FfgAttack, StrikesBack] | None:
    """Find the first hit that was turned aside and that the target can answer, with the talent for it."""
    for hit in parry.turned_aside(attack):
        if talents := parry.elements_against(hit, target, StrikesBack):
            return hit, talents[0]
    return None


def _offers(play: FfgPlay, attack: FfgAttack) -> list[AttackOffer]:
    """Offer the answer, once, to a target who turned a hit aside and is still up."""
    if attack.state != "landed" or attack.struck_back or not _price(attack):
        return []
    target = play.combatants.get(attack.target.id)
    if target is None or state(target, play.rulings) or (found := _answerable(attack, target)) is None:
        return []
    hit, talent = found
    take = partial(_strike_back, attack, hit, talent)
    offer = paying.offer_of(target, talent.name, _price(attack).price, take, play.rulings)
    offer = replace(offer, key="strike-back", by="target", holds=True)
    attacker = [who.id for who in play.present if who.id == attack.attacker_id]
    if hit.weapon.is_close:
        return [offer] if attacker and target.weapon_in_hand else []
    foes = [who.id for who in play.present if who.side != target.side and not state(who, play.rulings)]
    choices = tuple(dict.fromkeys([*attacker, *foes]))
    return [replace(offer, choices=choices)] if choices else []


def _strike_back(attack: FfgAttack, hit: FfgAttack, talent: StrikesBack, play: FfgPlay, chosen: Chosen) -> FfgAttack:
    """Hit the attacker with the weapon in hand, or send the shot on at whoever was `chosen`."""
    victim = play[chosen[0] if chosen else attack.attacker_id]
    told = Outcome(victim, (TalentActed(talent.name),))
    blow = replace(hit, ignores_soak=False)
    if hit.weapon.is_close:
        blow = making.record_of_hit(HitOptions(), victim, play[attack.target.id], play.rulings)
        told = told.noting(*making.talents_behind(blow))
    play.record(told.then(strike, blow, measure(victim, blow, "", blow.first_hit), play.rulings))
    return replace(attack.charged(_price(attack)), struck_back=True)


FEATURE = FfgFeature(on_attack=_offers)
