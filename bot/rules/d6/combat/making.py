"""Making an attack: from a hit that is known to have landed, or by rolling what has been planned."""

from bot.rules.common.events import Attacked, Event, Reminded
from bot.rules.common.options import HitOptions
from bot.rules.common.values import replace
from bot.rules.d6 import checks, points
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import parry, planning, zones
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.combat.cover import roll_cover
from bot.rules.d6.combat.planning import Harm, Plan
from bot.rules.d6.dice import throw_or_take, throw_plain
from bot.rules.d6.difficulty import at_least_one, total_of
from bot.rules.d6.events import BlastDodged, CoverHit, DamageRolled, PowerActed, ResistanceRolled, Unaffected
from bot.rules.d6.force import dark_side
from bot.rules.d6.force.powers import LIGHTSABER_COMBAT
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import POINTS_ON_A_SKILL, D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import supplies
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Outcome

LIGHTSABER_BACKFIRES_BY = 10


def hit(play: D6Play, options: HitOptions, target: D6Character, attacker: D6Character | None) -> D6Attack:
    """Make the record of `/hit` or `/stun`."""
    harm = planning.hit(options, target, attacker, play.rulings)
    made = replace(_with_damage_rolled(harm, attacker, play.rulings), grip=options.grip)
    told = revealed(play, made)
    if planning.from_lightsaber_combat(harm.weapon, options.damage, attacker):
        told.append(PowerActed(LIGHTSABER_COMBAT))
    play.note(target.id, *told)
    return made


def _pay_for(who: D6Character, weapon: Weapon, track: Track) -> D6Outcome:
    """Use up a grenade, or take the Dark Side Point for hurling something at someone."""
    outcome = supplies.use(who, weapon.name) if weapon.is_used_up else Outcome(who)
    return outcome.then(dark_side.gain_point, track.dice) if weapon.is_hurled else outcome


def attack(play: D6Play, plan: Plan) -> D6Attack:
    """Roll the dice in an attack's difficulty, the attack, its damage, the resistance, and any cover's body."""
    track, to_hit, weapon, target = play.rulings, plan.to_hit, plan.harm.weapon, plan.harm.target
    against, cover_added = at_least_one(to_hit.difficulty.rolled(track.dice)), 0
    if to_hit.cover:
        cover_added = throw_plain(Code(to_hit.cover.dice), track.dice).total
        against += ((to_hit.cover.name.lower(), cover_added),)
    outcome, thrown = checks.roll(plan.check, track, against)
    outcome = outcome.then(_pay_for, weapon, track)
    made = replace(
        _with_damage_rolled(plan.harm, outcome.who, track),
        total=thrown.total,
        by_hand=thrown.by_hand,
        can_lose=thrown.can_lose,
        difficulty=total_of(against),
        undefended=to_hit.undefended,
        base=to_hit.base,
        defense_can_lose=to_hit.defense_can_lose,
        range=to_hit.reach.band,
        disarms=plan.disarms,
        blast_dodge=plan.blast_dodge,
        attack_points_left=points.most_points(plan.check.skill, outcome.who),
        damage_points_left=POINTS_ON_A_SKILL,
        resistance_points_left=body_of(target, track).points_to_resist,
    )
    if weapon.lightsaber and weapon.is_close:
        made = replace(made, backfires_below=to_hit.undefended - LIGHTSABER_BACKFIRES_BY)
    if made.scale_gap > 0 and parry.defense_against(weapon, target) is None:
        made = replace(made, for_a_dodge=throw_plain(Code(made.scale_gap), track.dice).total)
    if to_hit.cover:
        code = made.damage.code or weapon.damage
        made = replace(made, cover=roll_cover(to_hit.cover, cover_added, made.damage, code, track))
    if weapon.blast and play.encounter.id:  # A hit has its deviation rolled too, since the GM may yet lower it.
        made = replace(made, burst=zones.burst(play, made, zones.roll_deviation(play, made.range)))

    told = [
        Attacked(target.name, weapon.name, made.blow is not None, stun=made.stun),
        *outcome.events,
        *plan.objections,
        *zones.told(play, made),
    ]
    if made.backfires and not made.hits_cover:
        told.append(Reminded(weapon.name, f"Under {made.backfires_below}, the blade cuts its wielder."))
    play.record(Outcome(outcome.who, tuple(told)))
    if plan.craft:
        play.record(Outcome(plan.craft))
    if made.hit or made.hits_cover:
        play.note(target.id, *revealed(play, made))
    return made


def _with_damage_rolled(harm: Harm, attacker: D6Character | None, track: Track) -> D6Attack:
    return D6Attack(
        target=Subject.of(harm.target),
        attacker=Subject.of(attacker) if attacker else None,
        weapon=harm.weapon,
        damage=throw_or_take(harm.damage, track),
        resistance=throw_or_take(harm.resistance, track),
        resisted_with=harm.resisted_with,
        stun=harm.stun,
        arc=harm.arc,
        scale_gap=gunnery.scale_gap(harm.weapon, harm.target),
    )


def immunity(play: D6Play, attack: D6Attack) -> Unaffected | None:
    """Say why an attack can do nothing to its target, if so."""
    return body_of(play[attack.target.id], play.rulings).immunity(attack.weapon, stun=attack.stun)


def revealed(play: D6Play, attack: D6Attack) -> list[Event]:
    """Show what an attack does: its damage if it hit the target or the cover, and their resistance if it needs any."""
    told: list[Event] = [BlastDodged(attack.blast_dodge, attack.total)] if attack.blast_dodge else []
    if attack.dodged:
        return told
    if attack.blow is not None and not attack.disarms and (unaffected := immunity(play, attack)):
        return [*told, unaffected]
    if attack.cover and attack.hits_cover:
        if attack.cover.body:
            told.append(DamageRolled(attack.damage, attack.stun))
        told.append(CoverHit(attack.damage.total, attack.cover.body, attack.blow is not None))
    if attack.blow is not None and not attack.disarms:
        told += [DamageRolled(attack.blow, attack.stun), ResistanceRolled(attack.resistance)]
    return told
