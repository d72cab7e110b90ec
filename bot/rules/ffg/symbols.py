"""The menus of a check's and an attack's symbols, which hold what any roll can buy and what a craft adds."""

from bot.rules.common.values import replace
from bot.rules.ffg import spending
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.force import points
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay, FfgRoll, present
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.spending import RollToSpend
from bot.rules.ffg.vehicles.spends import with_craft
from bot.rules.fight.offers import RollOffer
from bot.rules.fight.purse import Purse


def _on_roll(play: FfgPlay, who: FfgCharacter, kept: FfgRoll) -> list[RollOffer]:
    purse = kept.purse or Purse()
    roll = RollToSpend(play, purse, who, present(play, kept.opponent), menu=points.menu(play, who, kept))
    return spending.offers(with_craft(roll, kept.extras), lambda price: replace(kept, purse=purse - price))


def _to_spend(play: FfgPlay, attack: FfgAttack) -> RollToSpend:
    roller, target = present(play, attack.attacker_id), present(play, attack.target.id)
    return with_craft(RollToSpend(play, attack.purse, roller, target, attack.weapon))


def _on_attack(play: FfgPlay, attack: FfgAttack) -> list[AttackOffer]:
    return spending.offers(_to_spend(play, attack), attack.charged)


def most_of(play: FfgPlay, attack: FfgAttack, use_key: str) -> AttackOffer | None:
    """Find the offer on an attack that buys as much of one use as can be had."""
    return spending.most_of(_to_spend(play, attack), use_key, attack.charged)


FEATURE = FfgFeature(on_roll=_on_roll, on_attack=_on_attack)
