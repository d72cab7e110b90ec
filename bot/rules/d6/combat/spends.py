"""Character Points on a check, and on either side's rolls in an attack."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal

from bot.rules.common.values import replace
from bot.rules.d6 import after_roll, grip
from bot.rules.d6.combat import parry, rejudging
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.making import immunity
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.d6.points import POINT, has_point, spend_point
from bot.rules.d6.sheet import D6Character, Defense, FailedGrip
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import CHARACTER_POINT, Chosen, Offer, RollOffer
from bot.rules.fight.tally import Tally


def _on_roll(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    tally = after_roll.open_tally(play, who, roll)
    if tally and tally.points_left and has_point(who) and not ((tally.treatment or tally.run) and tally.succeeds):
        yield Offer(CHARACTER_POINT, POINT, "", partial(_raise_check, who, roll, tally), speaks_for_itself=True)


def _raise_check(who: D6Character, roll: KeptRoll, tally: Tally, play: D6Play, _: Chosen) -> KeptRoll:
    spent, total = spend_point(who, "roll", tally.total, after_roll.shown_difficulty(tally), play.rulings)
    raised = replace(tally, total=total, points_left=tally.points_left - 1)
    return after_roll.change_total(play, roll, spent, tally, raised)


def _on_attack(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    if target := play.combatants.get(attack.target.id):
        yield from _for_the_target(play, attack, target)
        yield from _for_the_attacker(play, attack, target)


def _for_the_target(play: D6Play, attack: D6Attack, target: D6Character) -> Iterator[AttackOffer]:
    """List what the target can raise. A craft's dodge is its pilot's to pay for."""
    spender = crews.at_the_controls(target, play.combatants)
    if spender is None or not has_point(spender):
        return
    if attack.state == "pending" and attack.blow is not None and not immunity(play, attack):
        if attack.resistance_points_left and not attack.disarms:
            yield _point("resistance", "resist", "target", partial(_raise_resistance, attack))
        defense = parry.defense_against(attack.weapon, target)
        if defense and defense.points_left and attack.rolled:
            offer = _point("raise-defense", defense.skill, "target", partial(_raise_defense, attack, defense, spender))
            yield replace(offer, defends=True)
    if attack.fumble and grip.can_save(target, attack.fumble):
        yield _point("grip", "grip", "target", partial(_raise_grip, attack, attack.fumble))


def _for_the_attacker(play: D6Play, attack: D6Attack, target: D6Character) -> Iterator[AttackOffer]:
    attacker = play.combatants.get(attack.attacker_id)
    if attacker is None or not has_point(attacker):
        return
    harms = attack.hit and not (attack.disarms or attack.dodged or immunity(play, attack))
    if attack.state == "pending" and harms and attack.damage_points_left:
        yield _point("damage", "damage", "attacker", partial(_raise_damage, attack))
    falls_short = attack.total < attack.difficulty or attack.dodged
    goes_wrong = attack.hits_cover or attack.backfires or attack.burst is not None
    still_open = attack.state == "missed" or (attack.state == "pending" and goes_wrong)
    if falls_short and still_open and attack.attack_points_left and not target.dead:
        yield _point("attack", "attack", "attacker", partial(_raise_attack, attack))


def _point(
    key: str, spent_on: str, by: Literal["attacker", "target"], take: Callable[[D6Play, Chosen], D6Attack]
) -> AttackOffer:
    return Offer(key, POINT, spent_on, take, by, holds=by == "target", speaks_for_itself=True)


def _raise_resistance(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    spent, total = spend_point(play[attack.target.id], "resistance", attack.resistance.total, None, play.rulings)
    play.record(spent)
    attack = replace(attack, resistance_points_left=attack.resistance_points_left - 1, resisted_with=None)
    return replace(attack, resistance=replace(attack.resistance, total=total))


def _raise_defense(attack: D6Attack, defense: Defense, spender: D6Character, play: D6Play, _: Chosen) -> D6Attack:
    spent, total = spend_point(spender, "defence", defense.total, None, play.rulings)
    if spender.id != attack.target.id:  # The pilot's part is told apart from their craft's.
        play.record(spent)
        spent = Outcome(play[attack.target.id])
    guarded = parry.stand_by(spent.who, replace(defense, total=total, points_left=defense.points_left - 1)).who
    held = rejudging.with_defense(attack, guarded)
    play.record(Outcome(guarded, (*spent.events, *rejudging.after_worsening(play, attack, held))))
    return held


def _raise_grip(attack: D6Attack, failed: FailedGrip, play: D6Play, _: Chosen) -> D6Attack:
    saved, still_failed = grip.save(play[attack.target.id], failed, play.rulings)
    play.record(saved)
    return replace(attack, fumble=still_failed)


def _raise_damage(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    spent, total = spend_point(play[attack.attacker_id], "damage", attack.damage.total, None, play.rulings)
    play.record(spent)
    return replace(attack, damage=replace(attack.damage, total=total), damage_points_left=attack.damage_points_left - 1)


def _raise_attack(attack: D6Attack, play: D6Play, _: Chosen) -> D6Attack:
    spent, total = spend_point(play[attack.attacker_id], "attack", attack.total, attack.difficulty, play.rulings)
    raised = replace(attack, total=total, attack_points_left=attack.attack_points_left - 1)
    if raised.blow is not None:  # They are not in their own blast as well.
        raised = replace(raised, caught=tuple(other for other in raised.caught if other.character != attack.target.id))
    return rejudging.after_improving(play, attack, raised, spent)


CHARACTER_POINTS = D6Feature(on_roll=_on_roll, on_attack=_on_attack)
