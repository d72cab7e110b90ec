"""The GM's choice after a Wild Die of 1: to take the total without it and the highest other die."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeVar

from bot.rules.common.typed import possessive
from bot.rules.common.values import replace
from bot.rules.d6 import after_roll, dropping
from bot.rules.d6.body import body_of
from bot.rules.d6.combat import parry, rejudging
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.making import immunity
from bot.rules.d6.events import TookLower
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.d6.sheet import D6Character, FailedGrip
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer
from bot.rules.fight.tally import Tally

T = TypeVar("T")


def _offer(key: str, lower: str, take: Callable[[D6Play, Chosen], T]) -> Offer[T]:
    return Offer(key, "Take lower", lower, take, "gm", speaks_for_itself=True)


def _on_roll(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    tally = after_roll.open_tally(play, who, roll)
    if tally and tally.hangs_on_the_wild_die:
        yield _offer("lower", str(tally.total - tally.can_lose), partial(_lower_check, who, roll, tally))


def _lower_check(who: D6Character, roll: KeptRoll, tally: Tally, play: D6Play, _: Chosen) -> KeptRoll:
    lowered = replace(tally, total=tally.total - tally.can_lose, can_lose=0)
    told = TookLower("roll", lowered.total, after_roll.shown_difficulty(tally))
    return after_roll.change_total(play, roll, Outcome(who, (told,)), tally, lowered)


def _on_attack(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    """Offer each lower total that would change what an attack does.

    A button must not give an NPC's resistance away. So against one, lower damage and lower resistance are offered
    whether or not they matter, the second with no number, and their grip never is.
    """
    target, has_attacker = play.combatants.get(attack.target.id), attack.attacker_id in play.combatants
    if target is None:
        return
    grip = attack.lower_grip
    if grip and grip.weapon and target.in_hand == grip.weapon and target.round.actions_lost and not attack.target.npc:
        yield _offer("lower-grip", f"{grip.total} to grip", partial(_lower_grip, attack, grip))
    if _hangs_on_the_defense(attack) and has_attacker and not target.dead:
        yield _offer("lower-defense", f"{possessive(target.name)} defence", partial(_lower_defense, attack))
    if attack.state != "pending":
        return
    lowered = replace(attack, total=attack.total - attack.can_lose, can_lose=0)
    if lowered.blow != attack.blow and has_attacker:
        offer = _offer("lower-attack", f"{lowered.total} to hit", partial(_lower_attack, attack, lowered))
        yield replace(offer, holds=True)
    yield from _on_the_harm(play, attack)


def _on_the_harm(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    if attack.blow is None or attack.disarms or immunity(play, attack):
        return
    damage, resistance, body = attack.blow, attack.resistance, body_of(play[attack.target.id], play.rulings)
    margin = damage.total - resistance.total

    def matters(change: int) -> bool:
        return body.severity(margin + change, stun=attack.stun) != body.severity(margin, stun=attack.stun)

    if attack.hit and damage.can_lose and (attack.target.npc or matters(-damage.can_lose)):
        yield _offer("lower-damage", f"{damage.lowered().total} damage", partial(_lower_damage, attack))
    if resistance.can_lose and (attack.target.npc or matters(resistance.can_lose)):
        lower = "resistance" if attack.target.npc else f"{resistance.lowered().total} to resist"
        yield _offer("lower-resistance", lower, partial(_lower_resistance, attack))


def _hangs_on_the_defense(attack: D6Attack) -> bool:
    """Tell whether a miss would be a hit, were the reaction that stopped it taken lower."""
    lowered = _against_lower(attack)
    was_stopped = attack.dodged or not attack.hit
    return attack.state == "missed" and not attack.redirected and was_stopped and lowered.hit and not lowered.dodged


def _against_lower(attack: D6Attack) -> D6Attack:
    lost = attack.defense_can_lose
    if attack.blast_dodge:
        return replace(attack, blast_dodge=attack.blast_dodge - lost, defense_can_lose=0)
    return replace(attack, difficulty=attack.difficulty - lost, base=(attack.base or 0) - lost, defense_can_lose=0)


def _lower_defense(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    """Judge one attack against the lower total, which also stands for the rest of the round if that is not over."""
    lowered, target = _against_lower(attack), play[attack.target.id]
    defense = parry.defense_against(attack.weapon, target)
    if defense and defense.can_lose == attack.defense_can_lose:
        target = parry.stand_by(target, replace(defense, total=defense.total - defense.can_lose, can_lose=0)).who
    play.record(Outcome(target, (TookLower("defence", lowered.blast_dodge or lowered.base or 0),)))
    # The roll is the attacker's part of the story, so it is the attacker who is said to hit after all.
    return rejudging.after_improving(play, attack, lowered, Outcome(play[attack.attacker_id]))


def _lower_grip(attack: D6Attack, failed: FailedGrip, play: D6Play, _: Chosen) -> D6Attack:
    play.record(Outcome(play[attack.target.id], (TookLower("grip", failed.total),)).then(dropping.drop))
    return replace(attack, fumble=failed, lower_grip=None)


def _lower_attack(attack: D6Attack, lowered: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    judged = rejudging.after_worsening(play, attack, lowered)
    play.record(Outcome(play[attack.target.id], (TookLower("attack", lowered.total), *judged)))
    return lowered


def _lower_damage(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    lowered = attack.damage.lowered()
    play.record(Outcome(play[attack.target.id], (TookLower("damage", lowered.total),)))
    return replace(attack, damage=lowered)


def _lower_resistance(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    lowered = attack.resistance.lowered()
    play.record(Outcome(play[attack.target.id], (TookLower("resistance", lowered.total),)))
    return replace(attack, resistance=lowered, resisted_with=None)


WILD_DIE = D6Feature(on_roll=_on_roll, on_attack=_on_attack)
