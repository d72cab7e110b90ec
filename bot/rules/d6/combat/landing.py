"""Landing an attack on its target and on those whom its blast caught, or turning it on someone else."""

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import conditions, dropping, grip
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import parry, rejudging, zones
from bot.rules.d6.combat.attack import Caught, D6Attack
from bot.rules.d6.dice import Throw, throw
from bot.rules.d6.events import BlastDodged, DamageRolled, ResistanceRolled, Resisted
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.vehicles import gunnery
from bot.rules.fight.attack_states import moved
from bot.rules.fight.combatant import Outcome


def land(play: D6Play, attack: D6Attack) -> D6Attack:
    """Apply a pending attack. Resistance is rolled again only if the target's code for it has changed."""
    target = play[attack.target.id]
    if attack.backfires:
        play.apply(attack.attacker_id, _resist, play, attack, attack.damage)
    elif attack.blow and attack.disarms:
        play.record(dropping.drop(target).then(conditions.end, "aim"))
    elif blow := attack.blow:
        if attack.resisted_with not in (None, _resistance(play, attack)):
            attack = _resist_afresh(play, attack)
        suffered, held = _suffer(target, play, attack, blow.total, attack.resistance.total), target.in_hand
        play.record(suffered)
        attack = replace(attack, fumble=grip.failed_in(suffered, held), lower_grip=grip.failed_if_lower(suffered, held))
    return blast_the_caught(play, attack)


def _suffer(who: D6Character, play: D6Play, attack: D6Attack, damage: int, resistance: int) -> D6Outcome:
    body = body_of(who, play.rulings)
    if unaffected := body.immunity(attack.weapon, stun=attack.stun):
        return Outcome(who, (unaffected,))
    has_acted, typed_grip = play.encounter.has_had_a_turn(who.id), attack.grip if who.id == attack.target.id else None
    hurt = body.suffer(attack.weapon, damage - resistance, stun=attack.stun, has_acted=has_acted, grip_total=typed_grip)
    return Outcome(hurt.who, (Resisted(damage, resistance), *hurt.events))


def _resistance(play: D6Play, attack: D6Attack) -> Code:
    return body_of(play[attack.target.id], play.rulings).resistance(attack.weapon, stun=attack.stun, arc=attack.arc)


def _resist_afresh(play: D6Play, attack: D6Attack) -> D6Attack:
    """Roll the target's resistance from their sheet as it is now."""
    code = _resistance(play, attack)
    thrown = throw(code, play.rulings)
    play.note(attack.target.id, ResistanceRolled(thrown))
    return replace(attack, resistance=thrown, resisted_with=code)


def retarget(play: D6Play, attack: D6Attack) -> D6Attack:
    """Have the new target resist, and not be hit twice. The roll to hit stands, against their defence."""
    target = play[attack.target.id]
    if gunnery.scale_gap(attack.weapon, target) != attack.scale_gap:
        raise Refusal(f"{target.name} is of another scale, which changes the dice. Discard this, and attack afresh.")
    caught = tuple(other for other in attack.caught if other.character != attack.target.id)
    points = body_of(target, play.rulings).points_to_resist
    attack = replace(attack, resistance_points_left=points, caught=caught, absorption="untried")
    if attack.cover and (blow := attack.blow):  # The cover was the former target's.
        attack = replace(attack, damage=blow, difficulty=attack.difficulty - attack.cover.added, cover=None)
    attack = _resist_afresh(play, replace(attack, blast_dodge=0))
    if attack.burst:
        attack = replace(attack, burst=zones.burst(play, attack, attack.burst.deviation))
        play.note(target.id, *zones.told(play, attack))
    held = rejudging.with_defense(attack, target)
    if held == attack:
        return attack
    play.note(target.id, *rejudging.after_worsening(play, attack, held))
    return held if held.connects else moved(held, "miss")


def dodge_against(attack: D6Attack, who: D6Character) -> int:
    """Give what someone's dodge comes to against a grenade. A `/hit` has no throw for it to beat."""
    if not attack.rolled:
        return 0
    return parry.against_a_blast(who, attack.difficulty if attack.undefended is None else attack.undefended)


def blast_the_caught(play: D6Play, attack: D6Attack) -> D6Attack:
    """Harm those in a grenade's bands whom it has not harmed yet."""
    for other in attack.in_the_blast:
        if not other.done:
            play.apply(other.character, _blast, play, attack, other)
    return replace(attack, caught=tuple(replace(other, done=True) for other in attack.in_the_blast))


def _blast(who: D6Character, play: D6Play, attack: D6Attack, caught: Caught) -> D6Outcome:
    dodge = max(caught.dodge, dodge_against(attack, who))
    outcome = Outcome(who, (BlastDodged(dodge, attack.total),) if dodge else ())
    if dodge > attack.total:
        return outcome
    return outcome.then(_resist, play, attack, throw(attack.weapon.blast[caught.band], play.rulings))


def _resist(who: D6Character, play: D6Play, attack: D6Attack, damage: Throw) -> D6Outcome:
    """Harm someone other than the target, whose resistance is rolled only now."""
    resistance = throw(body_of(who, play.rulings).resistance(attack.weapon, stun=attack.stun), play.rulings)
    outcome = Outcome(who, (DamageRolled(damage, attack.stun), ResistanceRolled(resistance)))
    return grip.keeping_any_failed(outcome.then(_suffer, play, attack, damage.total, resistance.total), who.in_hand)
