"""The GM's choice after a Wild Die of 1 in an attack: to take the total without it and the highest other die."""

from collections.abc import Iterator

from bot.rules.common.typed import possessive
from bot.rules.common.values import replace
from bot.rules.d6.combat import parry, rejudging
from bot.rules.d6.combat.attack import Combatants, D6Attack, D6Resolution
from bot.rules.d6.combat.resistance import immunity
from bot.rules.d6.events import TookLower
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles.harm import row_of
from bot.rules.fight.attack import Offer, Resolution
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import drop

LOWER_ATTACK = "lower-attack"
LOWER_DAMAGE = "lower-damage"
LOWER_RESISTANCE = "lower-resistance"
LOWER_GRIP = "lower-grip"
LOWER_DEFENSE = "lower-defense"
KEYS = (LOWER_DEFENSE, LOWER_ATTACK, LOWER_DAMAGE, LOWER_RESISTANCE, LOWER_GRIP)


def offers(attack: D6Attack, combatants: Combatants, track: Track) -> Iterator[Offer]:
    """Offer each lower total that would change what an attack does.

    A button must not give an NPC's resistance away. So against one, lower damage and lower resistance are offered
    whether or not they matter, the second with no number, and their grip never is.
    """
    target = combatants.get(attack.target.id)
    if target is None:
        return
    grip = attack.lower_grip
    if grip and grip.weapon and target.in_hand == grip.weapon and target.round.actions_lost and not attack.target.npc:
        yield _offer(LOWER_GRIP, f"{grip.total} to grip")
    if _hangs_on_the_defense(attack) and attack.attacker_id in combatants and not target.dead:
        yield _offer(LOWER_DEFENSE, f"{possessive(target.name)} defence")
    if attack.state != "pending":
        return
    lowered = _with_lower_total(attack)
    if lowered.blow != attack.blow and attack.attacker_id in combatants:
        yield replace(_offer(LOWER_ATTACK, f"{lowered.total} to hit"), holds=True)
    if not immunity(attack, target):
        yield from _on_the_harm(attack, track, on_a_craft=target.is_craft)


def _on_the_harm(attack: D6Attack, track: Track, *, on_a_craft: bool) -> Iterator[Offer]:
    if attack.blow is None or attack.disarms:
        return
    damage, resistance = attack.blow, attack.resistance
    margin = damage.total - resistance.total

    def matters(change: int) -> bool:
        if on_a_craft:
            return row_of(margin + change) != row_of(margin)
        return track.severity(margin + change, stun=attack.stun) != track.severity(margin, stun=attack.stun)

    if attack.hit and damage.can_lose and (attack.target.npc or matters(-damage.can_lose)):
        yield _offer(LOWER_DAMAGE, f"{damage.lowered().total} damage")
    if attack.target.npc and resistance.can_lose:
        yield _offer(LOWER_RESISTANCE, "resistance")
    elif matters(resistance.can_lose):
        yield _offer(LOWER_RESISTANCE, f"{resistance.lowered().total} to resist")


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


def _lower_defense(attack: D6Attack, attacker: D6Character, target: D6Character) -> D6Resolution:
    """Judge one attack against the lower total, which also stands for the rest of the round if that is not over."""
    lowered, outcome = _against_lower(attack), Outcome(target)
    defense = parry.defense_against(attack.weapon, target)
    if defense and defense.can_lose == attack.defense_can_lose:
        outcome = Outcome(
            parry.stand_by(target, replace(defense, total=defense.total - defense.can_lose, can_lose=0)).who
        )
    outcome = outcome.noting(TookLower("defence", lowered.blast_dodge or lowered.base or 0))
    # The roll is the attacker's part of the story, so it is the attacker who is said to hit after all.
    improved = rejudging.after_improving(attack, lowered, Outcome(attacker), outcome.who)
    return replace(improved, outcomes=(outcome, *improved.outcomes))


def _offer(key: str, lower: str) -> Offer:
    return Offer(key, "Take lower", lower, "gm", speaks_for_itself=True)


def _with_lower_total(attack: D6Attack) -> D6Attack:
    return replace(attack, total=attack.total - attack.can_lose, can_lose=0)


def take(attack: D6Attack, key: str, combatants: Combatants) -> D6Resolution:
    """Take one of the `offers`."""
    target = combatants[attack.target.id]
    if key == LOWER_GRIP and attack.lower_grip:
        dropped = Outcome(target, (TookLower("grip", attack.lower_grip.total),)).then(drop)
        return Resolution(replace(attack, fumble=attack.lower_grip, lower_grip=None), (dropped,))
    if key == LOWER_DEFENSE:
        return _lower_defense(attack, combatants[attack.attacker_id], target)
    if key == LOWER_DAMAGE:
        attack = replace(attack, damage=attack.damage.lowered())
        return Resolution(attack, (Outcome(target, (TookLower("damage", attack.damage.total),)),))
    if key == LOWER_RESISTANCE:
        attack = replace(attack, resistance=attack.resistance.lowered(), resisted_with=None)
        return Resolution(attack, (Outcome(target, (TookLower("resistance", attack.resistance.total),)),))
    lowered = _with_lower_total(attack)
    judged = rejudging.after_worsening(attack, lowered, target)
    return Resolution(lowered, (replace(judged, events=(TookLower("attack", lowered.total), *judged.events)),))
