"""The talents that an attacker chooses once they have hit, before or after the attack lands."""

from functools import partial

from bot.rules.ffg.combat import bonuses, landing
from bot.rules.ffg.combat.attack import DISABLE, FfgAttack
from bot.rules.ffg.elements import Inflicts
from bot.rules.ffg.events import TalentActed
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay, present
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.vitals import state, wiped_out
from bot.rules.fight import conditions
from bot.rules.fight.offers import Chosen


def _offers(play: FfgPlay, attack: FfgAttack) -> list[AttackOffer]:
    attacker, target = play.combatants.get(attack.attacker_id), present(play, attack.target.id)
    if attacker is None or not attack.hit or not (talents := paying.choices(attacker, "after a hit")):
        return []
    if target is None or wiped_out(target, play.rulings) or state(attacker, play.rulings):
        return []
    fitting = [each for each in talents if _is_open(each, attack, target)]
    return [offer for offer, _ in paying.offers(play, attacker, fitting, partial(_take, attack))]


def _is_open(wanted: Choice, attack: FfgAttack, target: FfgCharacter) -> bool:
    change = bonuses.change_of(wanted)
    if not change.is_for(attack.weapon.skill) or any(bonus.name == change.name for bonus in attack.bonuses):
        return False
    if change.personal and attack.weapon.mount is not None:
        return False
    if wanted.effect.cost.destiny and attack.destiny_spent:
        return False
    if wanted.symbols and not attack.purse.buys(wanted.symbols):
        return False
    if not isinstance(change, Inflicts):
        return not attack.times_bought(DISABLE)
    if not target.body.feels:
        return False
    # A weapon's own quality of the same name and strength would only be a second button for the same thing.
    return attack.weapon.rating(change.name) < max(change.rounds, 1) or target.sheet.silhouette > 1


def _take(attack: FfgAttack, wanted: Choice, play: FfgPlay, _: Chosen) -> FfgAttack:
    """Use a talent on a hit. On one that has landed, it does at once what it would have added."""
    attacker = play[attack.attacker_id]
    attack = bonuses.with_choice(attack, wanted, attacker, play.rulings)
    bonus = attack.bonuses[-1]
    play.note(attack.target.id, TalentActed(bonus.name, f"+{bonus.damage}" if bonus.damage else ""))
    paid = paying.pay(attacker, wanted, play)
    if paid.who != attacker:
        play.record(paid)
    elif paid.events:  # Only Destiny has moved, so the card need not show the attacker.
        play.note(attack.target.id, *paid.events)
    if attack.state != "landed":
        return attack
    if bonus.inflicts:
        play.apply(attack.target.id, conditions.gain, bonus.inflicts, bonus.rounds or None)
        return attack
    return landing.add_damage(play, attack, bonus)


FEATURE = FfgFeature(on_attack=_offers)
