"""Judging an attack again when its total or its difficulty changes while it waits."""

from bot.rules.common.events import Attacked
from bot.rules.common.values import replace
from bot.rules.d6.combat import parry
from bot.rules.d6.combat.attack import D6Attack, D6Resolution
from bot.rules.d6.combat.making import revealed
from bot.rules.d6.difficulty import total_of
from bot.rules.d6.events import BlastDodged, Rejudged
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.fight.attack import Resolution
from bot.rules.fight.combatant import Outcome


def with_defense(attack: D6Attack, target: D6Character) -> D6Attack:
    """Hold the target's dodge or parry against a roll that was made before it. It never makes the attack easier."""
    defense = parry.defense_against(attack.weapon, target)
    if defense is None or not attack.rolled:
        return attack
    undefended = attack.difficulty if attack.undefended is None else attack.undefended
    if attack.weapon.blast:
        dodge = parry.against_a_blast(target, undefended)
        return replace(attack, blast_dodge=dodge, defense_can_lose=0) if dodge > attack.blast_dodge else attack
    old_base = attack.difficulty if attack.base is None else attack.base
    base = total_of(parry.difficulty_with(defense, attack.weapon, (("difficulty", undefended),))) + attack.for_a_dodge
    if base <= old_base:
        return attack
    return replace(
        attack, undefended=undefended, base=base, difficulty=attack.difficulty + base - old_base, defense_can_lose=0
    )


def after_worsening(before: D6Attack, attack: D6Attack, target: D6Character) -> D6Outcome:
    """Say how an attack stands now that its total has fallen or its difficulty has risen."""
    if attack.blast_dodge and (attack.dodged or attack.total == before.total):
        return Outcome(target, (BlastDodged(attack.blast_dodge, attack.total),))
    name = attack.attacker.name if attack.attacker else ""
    outcome = Outcome(target, (Rejudged(name, attack.total, attack.difficulty, attack.hit),))
    if attack.hits_cover and not before.hits_cover:
        return outcome.noting(*revealed(attack, target).events)
    return outcome


def after_improving(before: D6Attack, attack: D6Attack, spent: D6Outcome, target: D6Character) -> D6Resolution:
    """Show what an attack does now that its total has risen, if that has changed."""
    if (attack.hit, attack.hits_cover, attack.dodged) == (before.hit, before.hits_cover, before.dodged):
        return Resolution(attack, (spent,))
    if attack.blow is not None:
        spent = spent.noting(Attacked(attack.target.name, attack.weapon.name, hit=True, stun=attack.stun))
    return Resolution(attack, (spent, revealed(attack, target)))
