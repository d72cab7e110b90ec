"""Making an attack: from a hit that is known to have landed, or by rolling it."""

from bot.rules.common.events import Attacked, Reminded
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold, is_number, named_by, number
from bot.rules.common.values import replace
from bot.rules.d6 import checks, points
from bot.rules.d6.codes import Code, is_signed, parse_modifier
from bot.rules.d6.combat import parry, pool
from bot.rules.d6.combat.attack import Combatants, D6Attack, D6Resolution
from bot.rules.d6.combat.called_shots import called_shot
from bot.rules.d6.combat.cover import roll_cover
from bot.rules.d6.combat.resistance import immunity, resistance_to
from bot.rules.d6.dice import throw_or_take, throw_plain, total_or_code
from bot.rules.d6.difficulty import at_least_one, total_of
from bot.rules.d6.events import BlastDodged, CoverHit, DamageRolled, Modifier, PowerActed, ResistanceRolled
from bot.rules.d6.force.powers import LIGHTSABER_COMBAT
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, POINTS_ON_A_SKILL, D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery, guns, piloting, systems
from bot.rules.d6.vehicles.sheet import Mount
from bot.rules.d6.weapons import WEAPONS, Weapon, respelled, with_damage, with_qualities
from bot.rules.fight import crews
from bot.rules.fight.attack import Resolution
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.weapons import choose_weapon, take_up

LIGHTSABER_BACKFIRES_BY = 10

# What a `/hit` with no weapon is dealt by. Its damage is always typed.
_UNNAMED = Weapon("Hit", "blaster", Code(1), stun="setting")
_UNNAMED_GUN = replace(_UNNAMED, mount=Mount())


def revealed(attack: D6Attack, target: D6Character) -> D6Outcome:
    """Show what an attack does: its damage if it hit the target or the cover, and their resistance if it needs any."""
    outcome = Outcome(target)
    if attack.blast_dodge:
        outcome = outcome.noting(BlastDodged(attack.blast_dodge, attack.total))
    if attack.dodged:
        return outcome
    if attack.blow is not None and not attack.disarms and (unaffected := immunity(attack, target)):
        return outcome.noting(unaffected)
    if attack.cover and attack.hits_cover:
        if attack.cover.body:
            outcome = outcome.noting(DamageRolled(attack.damage, attack.stun))
        outcome = outcome.noting(CoverHit(attack.damage.total, attack.cover.body, attack.blow is not None))
    if attack.blow is not None and not attack.disarms:
        outcome = outcome.noting(DamageRolled(attack.blow, attack.stun), ResistanceRolled(attack.resistance))
    return outcome


def hit(options: HitOptions, target: D6Character, attacker: D6Character | None, track: Track) -> D6Resolution:
    """Make the record of `/hit` or `/stun`."""
    weapon = _weapon_of_hit(options, attacker, target)
    fitted = guns.with_qualities if weapon.mount else with_qualities
    weapon, damage = damage_of(fitted(weapon, options.qualities or ""), options.damage, attacker)
    stun = _is_on_stun(weapon, track, asked=bool(options.stun))
    attack = _with_damage_rolled(weapon, damage, options, attacker, target, track, stun=stun)
    outcome = revealed(attack, target)
    if _from_lightsaber_combat(weapon, options.damage, attacker):
        outcome = outcome.noting(PowerActed(LIGHTSABER_COMBAT))
    return Resolution(replace(attack, grip=options.grip), (outcome,))


def _weapon_of_hit(options: HitOptions, attacker: D6Character | None, target: D6Character) -> Weapon:
    if options.weapon is None and options.damage is not None and not is_signed(options.damage):
        if fold(options.damage).startswith("str"):  # Damage that is added to Strength is a blow, and any other a shot.
            return replace(_UNNAMED, physical=True)
        return replace(_UNNAMED_GUN, scale=systems.scale_of(target)) if target.is_craft else _UNNAMED
    if options.weapon is None and attacker is None and options.damage is not None:
        raise Refusal("A `damage` with a sign adds to a weapon's. Name the `weapon`, or give the whole, as in `5D`.")
    if options.weapon is None and attacker is None:
        raise Refusal("Give the `damage`, as a code such as `5D` or a total such as `17`, or name a `weapon`.")
    if attacker is not None and attacker.is_craft:
        return gunnery.gun_used(options.weapon, attacker, attacker)
    personal = [*(attacker.weapon_names if attacker else ()), *WEAPONS]
    if options.weapon is not None and named_by(options.weapon, guns.GUNS) and not named_by(options.weapon, personal):
        return find(options.weapon, guns.GUNS, "gun")
    return weapon_used(options.weapon, attacker)


def weapon_fired(typed: str | None, attacker: D6Character, target: D6Character, combatants: Combatants) -> Weapon:
    """Find the weapon of an attack, which for someone aboard a craft may be one of its guns."""
    craft = crews.firing_from(attacker, typed, target, combatants)
    return weapon_used(typed, attacker) if craft is None else gunnery.gun_used(typed, attacker, craft)


def difficulty_of(
    options: AttackOptions,
    weapon: Weapon,
    attacker: D6Character,
    target: D6Character,
    track: Track,
    combatants: Combatants,
) -> pool.ToHit:
    """Work out what an attack has to reach."""
    aboard = gunnery.cover_aboard(attacker, target, combatants) if target.aboard else 0
    return pool.difficulty_to_hit(options, weapon, attacker, target, track.rulings.settings.easy, aboard)


def attack(
    options: AttackOptions, attacker: D6Character, target: D6Character, track: Track, combatants: Combatants
) -> D6Resolution:
    """Roll `/attack`: the dice in its difficulty, the attack, its damage, the resistance, and any cover's body."""
    weapon = weapon_fired(options.weapon, attacker, target, combatants)
    to_hit = difficulty_of(options, weapon, attacker, target, track, combatants)
    options = replace(options, stun=_wants_stun(options, weapon, attacker))
    skill = pool.skill_for(weapon, attacker)
    craft = crews.craft_of(attacker, combatants) if weapon.mount else None
    if craft is None:
        return _rolled(options, weapon, skill, to_hit, take_up(attacker, weapon, attacker.sheet.weapons), target, track)
    craft = gunnery.after_firing(craft, weapon)
    flying = piloting.distractions(attacker, craft, combatants)
    made = _rolled(options, weapon, skill, to_hit, craft if attacker.is_craft else attacker, target, track, flying)
    rolled, *rest = made.outcomes
    rolled = rolled.noting(*piloting.objections(attacker, craft, combatants))
    return replace(made, outcomes=(rolled, *rest) if attacker.is_craft else (rolled, Outcome(craft), *rest))


def redirected(
    options: AttackOptions, bolt: D6Attack, jedi: D6Character, target: D6Character, track: Track
) -> D6Resolution:
    """Roll control to hit with a parried bolt. Its range bands and its damage are those of the weapon that fired it."""
    weapon = replace(bolt.weapon, name="Redirected bolt", ion=bolt.weapon.is_ion)
    to_hit = pool.difficulty_to_hit(options, weapon, jedi, target, track.rulings.settings.easy)
    made = _rolled(replace(options, stun=bolt.stun), weapon, "control", to_hit, jedi, target, track)
    return replace(made, attack=replace(made.attack, damage_points_left=0))


def _rolled(
    options: AttackOptions,
    weapon: Weapon,
    skill: str,
    to_hit: pool.ToHit,
    attacker: D6Character,
    target: D6Character,
    track: Track,
    extra: tuple[Modifier, ...] = (),
) -> D6Resolution:
    rulings = track.rulings
    if options.called is not None and target.is_craft:
        raise Refusal(f"`called` aims at a part of a person, and {target.name} is a craft. Leave it out.")
    against = at_least_one(to_hit.difficulty.rolled(rulings.dice))
    cover_added = 0
    if to_hit.cover and to_hit.cover.dice:
        cover_added = throw_plain(Code(to_hit.cover.dice), rulings.dice).total
    if to_hit.cover:
        against += ((to_hit.cover.name.lower(), cover_added),)
    outcome, thrown = checks.roll(attacker, skill, options, track, against, (*gunnery.to_hit(weapon, target), *extra))

    mark = called_shot(options.called)
    weapon, damage = damage_of(weapon, options.damage, outcome.who, mark.damage)
    stun = _is_on_stun(weapon, track, asked=bool(options.stun))
    made = replace(
        _with_damage_rolled(weapon, damage, options, outcome.who, target, track, stun=stun),
        total=thrown.total,
        can_lose=thrown.can_lose,
        difficulty=total_of(against),
        undefended=to_hit.undefended,
        base=to_hit.base,
        defense_can_lose=to_hit.defense_can_lose,
        range=to_hit.band,
        disarms=mark.disarms,
        attack_points_left=points.most_points(skill, attacker),
        damage_points_left=POINTS_ON_A_SKILL,
        resistance_points_left=0 if target.is_craft else POINTS_ON_A_DEFENSE,
    )
    if weapon.blast:
        made = replace(made, blast_dodge=parry.against_a_blast(target, to_hit.undefended))
    if weapon.lightsaber and weapon.is_close:
        made = replace(made, backfires_below=to_hit.undefended - LIGHTSABER_BACKFIRES_BY)
    if made.scale_gap > 0 and parry.defense_against(weapon, target) is None:
        made = replace(made, for_a_dodge=throw_plain(Code(made.scale_gap), rulings.dice).total)
    if to_hit.cover:
        code = made.damage.code or weapon.damage
        made = replace(made, cover=roll_cover(to_hit.cover, cover_added, made.damage, code, rulings))

    attacked = Attacked(target.name, weapon.name, made.blow is not None, stun=made.stun)
    outcome = replace(outcome, events=(attacked, *outcome.events))
    if made.hit or made.hits_cover:
        return Resolution(made, (outcome, revealed(made, target)))
    if made.backfires:
        effect = f"Under {made.backfires_below}, the blade cuts its wielder."
        outcome = outcome.noting(Reminded(weapon.name, effect))
    return Resolution(made, (outcome,))


def weapon_used(typed: str | None, attacker: D6Character | None) -> Weapon:
    """Find the weapon that is named, or else the one in hand."""
    carried = attacker.sheet.weapons if attacker else ()
    return choose_weapon(typed and respelled(typed, carried), attacker, carried, WEAPONS)


def _wants_stun(options: AttackOptions, weapon: Weapon, attacker: D6Character) -> bool:
    if options.stun is not None:
        return options.stun
    return weapon.name == attacker.on_stun and weapon.stun == "setting"


def _with_damage_rolled(
    weapon: Weapon,
    damage: int | Code,
    options: HitOptions | AttackOptions,
    attacker: D6Character | None,
    target: D6Character,
    track: Track,
    *,
    stun: bool,
) -> D6Attack:
    """Start an attack's record with its damage and resistance. A gap in scale joins one of them, unless it is typed."""
    if stun and target.is_craft:
        raise Refusal(f"{target.name} is a craft, and stun does nothing to one. An ion weapon freezes its controls.")
    if (
        weapon.mount
        and weapon.mount.effect != "damage"
        and not (target.is_craft or (weapon.is_ion and target.is_droid))
    ):
        raise Refusal(f"{weapon.name} works only on a craft, and {target.name} is not one.")
    resist, arc, larger = options.resist, gunnery.arc_named(options.arc), gunnery.dice_larger(weapon, target)
    if larger and isinstance(damage, Code):
        damage += Code(larger)
    code = resistance_to(weapon, target, track, stun=stun, arc=arc)
    resistance: int | Code = code
    if resist is not None and is_signed(resist):
        resistance = code + parse_modifier(resist)
        resistance.validate("Resistance", 1)
    elif resist is not None:
        resistance = total_or_code(resist, "resist")
    return D6Attack(
        target=Subject.of(target),
        attacker=Subject.of(attacker) if attacker else None,
        weapon=weapon,
        damage=throw_or_take(damage, track.rulings),
        resistance=throw_or_take(resistance, track.rulings),
        resisted_with=code if resist is None else None,
        stun=stun,
        arc=arc,
        scale_gap=larger - gunnery.dice_smaller(weapon, target),
    )


def _from_lightsaber_combat(weapon: Weapon, typed: str | None, attacker: D6Character | None) -> Code:
    """Give the damage that the power adds, unless the whole of it was typed."""
    if attacker is None or (typed is not None and not is_signed(typed)):
        return Code()
    return checks.lightsaber_damage(attacker, weapon.skill)


def damage_of(
    weapon: Weapon, typed: str | None, attacker: D6Character | None, bonus: Code = Code()
) -> tuple[Weapon, int | Code]:
    """Give the weapon as it is used, and its damage: a total typed by hand, or a code to roll.

    The code is the weapon's with Strength, held to its maximum, and then with the `bonus` and any that was typed.
    """
    bonus += _from_lightsaber_combat(weapon, typed, attacker)
    if typed is not None and is_signed(typed):
        bonus += parse_modifier(typed)
    elif typed is not None and is_number(typed):
        return weapon, number(typed, "`damage`")
    elif typed is not None:
        weapon = with_damage(weapon, typed)
        weapon.validate()
    code = weapon.damage
    if weapon.adds_strength:
        if attacker is None:
            raise Refusal("That damage is added to Strength. Name the `attacker`, or give the whole `damage`.")
        code += checks.strength(attacker)
    if weapon.maximum and code.in_pips > weapon.maximum.in_pips:
        code = weapon.maximum
    code += bonus
    code.validate("Damage", 1)
    return weapon, code


def _is_on_stun(weapon: Weapon, track: Track, *, asked: bool) -> bool:
    """Tell whether a hit is on stun, refusing a weapon that has no such setting. A typed total is taken on trust."""
    if weapon.stun == "only":
        return True
    if not asked:
        return False
    if not weapon.adds_strength:
        track.require_stun_setting(weapon.damage)
    if weapon.stun == "no":
        raise Refusal(f"{weapon.name} has no stun setting. Attack without stun, or with a weapon that has one.")
    return True
