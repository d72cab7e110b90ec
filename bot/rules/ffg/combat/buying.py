"""The offers of what a weapon can do. What is bought waits for the attack to land."""

from functools import partial

from bot.rules.common.values import replace
from bot.rules.ffg.combat import criticals, landing, spends
from bot.rules.ffg.combat.attack import FfgAttack, Purchase
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay
from bot.rules.fight.offers import Chosen, Offer


def offer_of(attack: FfgAttack, purchase: Purchase) -> AttackOffer:
    """Offer one of the things that an attack can afford."""
    price, take = purchase.price or purchase.spend.cost.price, partial(_take, attack, purchase)
    return Offer(
        purchase.key, purchase.name, price, take, menu=purchase.menu, choices=purchase.choices, picks=purchase.picks
    )


def _take(attack: FfgAttack, purchase: Purchase, play: FfgPlay, chosen: Chosen) -> FfgAttack:
    spend = purchase.spend
    if purchase.tops_up:
        return criticals.topped_up(attack, spend)
    if chosen and (purchase.picks == "many" or chosen != (attack.target.id,)):
        spend = replace(spend, targets=chosen)  # Otherwise it names nobody, and so follows a Retarget.
    return landing.buy(play, attack, spend)


def _offers(play: FfgPlay, attack: FfgAttack) -> list[AttackOffer]:
    return [offer_of(attack, purchase) for purchase in spends.affordable(play, attack)]


FEATURE = FfgFeature(on_attack=_offers)
