"""Landing an attack on its target and on those whom its blast caught, or turning it on someone else."""

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import conditions, grip
from bot.rules.d6.combat import parry, rejudging
from bot.rules.d6.combat.attack import Caught, Combatants, D6Attack, D6Resolution
from bot.rules.d6.combat.resistance import immunity, resist_afresh, resistance_to
from bot.rules.d6.dice import Throw, throw
from bot.rules.d6.events import BlastDodged, DamageRolled, ResistanceRolled, Resisted
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.vehicles import harm as craft_harm
from bot.rules.fight.attack import Resolution, WorkingCopy
from bot.rules.fight.attack_states import moved
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import drop


def suffer(who: D6Character, attack: D6Attack, damage: int, resistance: int, track: Track) -> D6Outcome:
    """Take what gets past resistance, as stun or as harm. Being hit at all spoils an aim."""
    if unaffected := immunity(attack, who):
        return Outcome(who, (unaffected,))
    outcome = Outcome(who, (Resisted(damage, resistance),))
    if who.is_craft:
        effect = gunnery.effect_of(attack.weapon)
        return outcome if attack.stun else outcome.then(craft_harm.suffer, damage - resistance, effect, track.rulings)
    if attack.stun:
        outcome = outcome.then(track.stun, damage - resistance)
    else:
        typed_grip = attack.grip if who.id == attack.target.id else None
        outcome = outcome.then(track.hurt, damage - resistance, lightsaber=attack.weapon.lightsaber, grip=typed_grip)
    return outcome.then(conditions.end, "aim")


def wound(who: D6Character, amount: int, track: Track) -> D6Outcome:
    """Take damage that nothing resists. For a craft, that is a margin on its chart."""
    if who.is_craft:
        return craft_harm.suffer(who, amount, "damage", track.rulings)
    return _with_grip_kept(who, track.hurt(who, amount).then(conditions.end, "aim"))


def _with_grip_kept(before: D6Character, outcome: D6Outcome) -> D6Outcome:
    if failed := grip.failed_in(outcome, before.in_hand):
        return outcome.then(grip.remember, failed)
    return outcome


def _disarm(who: D6Character) -> D6Outcome:
    return drop(who).then(conditions.end, "aim")


def land(attack: D6Attack, combatants: Combatants, track: Track) -> D6Resolution:
    """Apply a pending attack. Resistance is rolled again only if the target's code for it has changed."""
    working, target = WorkingCopy(combatants), combatants[attack.target.id]
    if attack.backfires:
        working.apply(attack.attacker_id, _resist, attack, attack.damage, track)
    elif attack.blow and attack.disarms:
        working.apply(target.id, _disarm)
    elif blow := attack.blow:
        if attack.resisted_with not in (
            None,
            resistance_to(attack.weapon, target, track, stun=attack.stun, arc=attack.arc),
        ):
            resisted = resist_afresh(attack, target, track)
            attack, working.outcomes = resisted.attack, resisted.outcomes
        working.apply(target.id, suffer, attack, blow.total, attack.resistance.total, track)
        suffered, held = working.outcomes[-1], target.in_hand
        attack = replace(attack, fumble=grip.failed_in(suffered, held), lower_grip=grip.failed_if_lower(suffered, held))
    return blast_the_caught(attack, working, track)


def retarget(attack: D6Attack, combatants: Combatants, track: Track) -> D6Resolution:
    """Have the new target resist, and not be hit twice. The roll to hit stands, against their defence."""
    target = combatants[attack.target.id]
    if gunnery.dice_larger(attack.weapon, target) - gunnery.dice_smaller(attack.weapon, target) != attack.scale_gap:
        raise Refusal(f"{target.name} is of another scale, which changes the dice. Discard this, and attack afresh.")
    caught = tuple(other for other in attack.caught if other.character != attack.target.id)
    points = 0 if target.is_craft else POINTS_ON_A_DEFENSE
    attack = replace(attack, resistance_points_left=points, caught=caught, absorption="untried")
    if attack.cover and (blow := attack.blow):  # The cover was the former target's.
        attack = replace(attack, damage=blow, difficulty=attack.difficulty - attack.cover.added, cover=None)
    resisted = resist_afresh(replace(attack, blast_dodge=0), target, track)
    held = rejudging.with_defense(resisted.attack, target)
    if held == resisted.attack:
        return resisted
    judged = rejudging.after_worsening(resisted.attack, held, target)
    return Resolution(held if held.connects else moved(held, "miss"), (*resisted.outcomes, judged))


def dodge_against(attack: D6Attack, who: D6Character) -> int:
    """Give what someone's dodge comes to against a grenade. A `/hit` has no throw for it to beat."""
    if not attack.rolled:
        return 0
    return parry.against_a_blast(who, attack.difficulty if attack.undefended is None else attack.undefended)


def blast_the_caught(attack: D6Attack, working: WorkingCopy[D6Character], track: Track) -> D6Resolution:
    """Harm those in a grenade's bands whom it has not harmed yet."""
    for other in attack.caught:
        if not other.done:
            working.apply(other.character, _blast, attack, other, track)
    return Resolution(replace(attack, caught=tuple(replace(c, done=True) for c in attack.caught)), working.outcomes)


def _blast(who: D6Character, attack: D6Attack, caught: Caught, track: Track) -> D6Outcome:
    dodge = max(caught.dodge, dodge_against(attack, who))
    outcome = Outcome(who, (BlastDodged(dodge, attack.total),) if dodge else ())
    if dodge > attack.total:
        return outcome
    return outcome.then(_resist, attack, throw(attack.weapon.blast[caught.band], track.rulings), track)


def _resist(who: D6Character, attack: D6Attack, damage: Throw, track: Track) -> D6Outcome:
    """Harm someone other than the target, whose resistance is rolled only now."""
    resistance = throw(resistance_to(attack.weapon, who, track, stun=attack.stun), track.rulings)
    outcome = Outcome(who, (DamageRolled(damage, attack.stun), ResistanceRolled(resistance)))
    return _with_grip_kept(who, outcome.then(suffer, attack, damage.total, resistance.total, track))
