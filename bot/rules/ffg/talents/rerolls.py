"""The talents that roll a whole check again, once a session."""

from collections.abc import Callable
from typing import TypeVar

from bot.rules.common.values import replace
from bot.rules.ffg import checks, reroll
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay, FfgRoll
from bot.rules.ffg.reroll import RerollOptions
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.fight.offers import Chosen, Offer

T = TypeVar("T")


def _offers(
    play: FfgPlay, who: FfgCharacter, thrown: PoolRolled | None, again: Callable[[FfgPlay, RerollOptions], T]
) -> list[Offer[T]]:
    def take(wanted: Choice, play: FfgPlay, _: Chosen) -> T:
        play.record(paying.pay(who, wanted, play))
        return again(play, RerollOptions(talent=wanted.effect.name))

    if thrown is None or thrown.by_hand or thrown.pool.force:  # Pips may have been spent already.
        return []
    talents = [each for each in paying.choices(who, "to reroll") if each.effect.is_for(thrown.skill)]
    return [replace(offer, key=f"reroll.{offer.key}") for offer, _ in paying.offers(play, who, talents, take)]


def _on_check(play: FfgPlay, who: FfgCharacter, roll: FfgRoll) -> list[Offer[FfgRoll]]:
    """Offer a reroll of a check from which nothing has come yet."""
    if roll.thrown is None or roll.options is None or roll.listeners is not None:
        return []
    if roll.purse != checks.purse_of(roll.thrown.symbols):
        return []
    return _offers(play, who, roll.thrown, lambda play, options: reroll.of_check(play, roll, options))


def _on_attack(play: FfgPlay, attack: FfgAttack) -> list[AttackOffer]:
    """Offer a reroll of an attack that has not landed, and from which nothing has been spent."""
    who = play.combatants.get(attack.attacker_id)
    if who is None or who.dead or attack.state == "landed" or attack.is_spent_from:
        return []
    return _offers(play, who, attack.thrown, lambda play, options: reroll.of_attack(play, attack, options))


FEATURE = FfgFeature(on_roll=_on_check, on_attack=_on_attack)
