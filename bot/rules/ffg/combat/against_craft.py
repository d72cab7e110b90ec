"""What can be chosen only when a craft fires or is hit: a component to fail, a Guided second try, and a barrage."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.combat import landing, making
from bot.rules.ffg.combat.attack import BARRAGE, FfgAttack, FromCraft, Spend
from bot.rules.ffg.dice import Pool, Source
from bot.rules.ffg.play import AttackOffer, FfgFeature, FfgPlay, present
from bot.rules.ffg.vehicles import gunnery, harm
from bot.rules.ffg.vehicles.rows import COMPONENTS
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer
from bot.rules.fight.purse import Purse

GUIDED_COST = 3
BARRAGE_COST = 1


def components(play: FfgPlay, attack: FfgAttack) -> Iterator[AttackOffer]:
    """Offer each part that could fail, while a Critical Hit waits for the attacker to pick one."""
    target = present(play, attack.target.id)
    if target is None or attack.state != "landed":
        return
    waiting = next((effect for effect in target.craft_effects if effect.awaits_a_pick), None)
    if waiting is None:
        return
    for place, (key, gun) in enumerate(harm.working_parts(target), 1):
        name = f"Weapon {place}" if gun and play.rulings.hides(target) else gun or COMPONENTS[key].name
        fail = partial(_fail, attack, waiting, (key, gun))
        yield Offer(
            f"craft.fail.{place}",
            name,
            "",
            fail,
            menu=f"{waiting.name}: what fails?",
            is_owed=True,
            speaks_for_itself=True,
        )


def _offers(play: FfgPlay, attack: FfgAttack) -> Iterator[AttackOffer]:
    yield from components(play, attack)
    guns = attack.from_craft
    if guns is None or present(play, attack.target.id) is None:
        return
    may_home_in = attack.state == "missed" and attack.weapon.rating("Guided") and not guns.homed_in
    if may_home_in and attack.attacker_id in play.combatants and (price := _price(attack, GUIDED_COST)):
        name = f"Guided {attack.weapon.rating('Guided')}"
        yield Offer("craft.guided", name, price.price, partial(_home_in, attack, guns))
    may_join = attack.hit and guns.barrage and not attack.times_bought(BARRAGE)
    if may_join and (price := _price(attack, BARRAGE_COST)):
        barrage = Spend(BARRAGE, price.advantage, price.triumph)
        name = f"{BARRAGE} +{guns.barrage}"
        yield Offer("craft.barrage", name, price.price, lambda play, _: landing.buy(play, attack, barrage))


def _price(attack: FfgAttack, advantage: int) -> Purse:
    """Pay in advantage if there is enough, and otherwise with a Triumph if there is one."""
    if attack.purse.advantage >= advantage:
        return Purse(advantage=advantage)
    return Purse(triumph=min(attack.purse.triumph, 1))


def _fail(attack: FfgAttack, waiting: CraftEffect, part: harm.Part, play: FfgPlay, _: Chosen) -> FfgAttack:
    play.apply(attack.target.id, harm.fail, waiting, part)
    return attack


def _home_in(attack: FfgAttack, guns: FromCraft, play: FfgPlay, _: Chosen) -> FfgAttack:
    """Let a missile that missed attack by itself, as silhouette 0. Its roll takes the place of the gunner's."""
    target = play[attack.target.id]
    reasons = [Source("Guided", Pool(ability=attack.weapon.rating("Guided"))), *gunnery.by_silhouette(play, 0, target)]
    if attack.zone is not None:
        reasons += gunnery.from_target_craft(play, attack.weapon, None, target, attack.zone)
    thrown = checks.throw("Guided", [source for source in reasons if source.changes_pool], None, play.rulings)
    again = replace(making.scored(attack, thrown), spent=Purse(), from_craft=replace(guns, homed_in=True))
    play.record(Outcome(play[attack.attacker_id], (making.announced(again), thrown)))
    return again


FEATURE = FfgFeature(on_attack=_offers)
