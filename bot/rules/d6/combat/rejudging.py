"""Judging an attack again when its total or its difficulty changes while it waits."""

from bot.rules.common.events import Attacked, Event
from bot.rules.common.values import replace
from bot.rules.d6.combat import parry, zones
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.making import revealed
from bot.rules.d6.difficulty import total_of
from bot.rules.d6.events import BlastDodged, Rejudged
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome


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


def after_worsening(play: D6Play, before: D6Attack, attack: D6Attack) -> list[Event]:
    """Say how an attack stands now that its total has fallen or its difficulty has risen."""
    astray = zones.told(play, attack) if attack.strays != before.strays else []
    if attack.blast_dodge and (attack.dodged or attack.total == before.total):
        return [BlastDodged(attack.blast_dodge, attack.total), *astray]
    judged = Rejudged(attack.attacker.name if attack.attacker else "", attack.total, attack.difficulty, attack.hit)
    return [judged, *revealed(play, attack)] if attack.hits_cover and not before.hits_cover else [judged, *astray]


def after_improving(play: D6Play, before: D6Attack, attack: D6Attack, raised: D6Outcome) -> D6Attack:
    """Record the attacker's outcome that `raised` an attack, and show what it now does if that has changed."""
    if (attack.hit, attack.hits_cover, attack.dodged) == (before.hit, before.hits_cover, before.dodged):
        play.record(raised)
        return attack
    if attack.blow is not None:
        raised = raised.noting(Attacked(attack.target.name, attack.weapon.name, hit=True, stun=attack.stun))
    if before.strays and not attack.strays:
        raised = raised.noting(*zones.told(play, attack) or [zones.GrenadeBurst(0, ())])
    play.record(raised)
    play.note(attack.target.id, *revealed(play, attack))
    return attack
