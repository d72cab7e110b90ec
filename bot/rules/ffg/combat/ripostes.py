"""Improved Parry and Improved Reflect: a hit that was turned aside is answered, with its own threat or Despair."""

from bot.rules.common.options import HitOptions
from bot.rules.common.values import replace
from bot.rules.ffg.combat import making, parry
from bot.rules.ffg.combat.attack import FfgAttack, FfgResolution
from bot.rules.ffg.combat.soak import measure, strike
from bot.rules.ffg.elements import StrikesBack
from bot.rules.ffg.events import TalentActed
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.vitals import state
from bot.rules.fight.attack import Offer, Resolution
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.purse import Purse
from bot.rules.fight.situation import Situation

KEY = "strike-back"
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


def offers(attack: FfgAttack, situation: Situation[FfgCharacter], rulings: Rulings) -> list[Offer]:
    """Offer the answer, once, to a target who turned a hit aside and is still up."""
    if attack.state != "landed" or attack.struck_back or not _price(attack):
        return []
    target = situation.combatants.get(attack.target.id)
    if target is None or state(target, rulings) or (found := _answerable(attack, target)) is None:
        return []
    hit, talent = found
    offer = replace(paying.offer_of(target, talent.name, _price(attack).price, rulings), key=KEY, by="target")
    attacker = [who.id for who in situation.present if who.id == attack.attacker_id]
    if hit.weapon.is_close:
        return [offer] if attacker and target.weapon_in_hand else []
    foes = [who.id for who in situation.present if who.side != target.side and not state(who, rulings)]
    choices = tuple(dict.fromkeys([*attacker, *foes]))
    return [replace(offer, choices=choices)] if choices else []


def take(
    attack: FfgAttack, chosen: tuple[int, ...], situation: Situation[FfgCharacter], rulings: Rulings
) -> FfgResolution:
    """Hit the attacker with the weapon in hand, or send the shot on at whoever was `chosen`."""
    owner = situation.combatants[attack.target.id]
    victim = situation.combatants[chosen[0] if chosen else attack.attacker_id]
    found = _answerable(attack, owner)
    assert found is not None, "it is offered only to someone who has it"
    hit, talent = found
    told = Outcome(victim, (TalentActed(talent.name),))
    blow = replace(hit, ignores_soak=False)
    if hit.weapon.is_close:
        made = making.hit(HitOptions(), victim, owner, rulings)
        blow = made.attack
        told = told.noting(*(event for outcome in made.outcomes for event in outcome.events))
    struck = measure(victim, blow, "", blow.first_hit)
    answered = replace(attack, spent=attack.spent + _price(attack), struck_back=True)
    return Resolution(answered, (told.then(strike, blow, struck, rulings),))
