"""Working out an attack before any die is rolled. Declaring one, rolling it and its odds all begin here."""

from msgspec import Struct

from bot.rules.common.dice import within_budget
from bot.rules.common.events import ActedAnyway
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold, is_number, is_signed, named_by, number
from bot.rules.common.values import replace
from bot.rules.d6 import actions, bonuses, checks
from bot.rules.d6.body import UNNAMED, body_of
from bot.rules.d6.checks import PlannedCheck
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.combat import fire_rate, parry, pool, reach
from bot.rules.d6.combat.called_shots import called_shot
from bot.rules.d6.dice import total_or_code
from bot.rules.d6.dropping import pick_up
from bot.rules.d6.events import Modifier
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery, guns, piloting
from bot.rules.d6.vehicles.sheet import Arc
from bot.rules.d6.weapons import WEAPONS, Weapon, respelled, with_damage, with_qualities
from bot.rules.fight import crews
from bot.rules.fight.weapons import choose_weapon, take_up


class Harm(Struct, frozen=True):
    """What a hit would pit against its target. A number is a total that was typed."""

    target: D6Character
    weapon: Weapon
    stun: bool
    arc: Arc
    damage: int | Code
    resistance: int | Code
    resisted_with: Code | None  # The sheet's code, unless resistance was typed or added to.


class Plan(Struct, frozen=True):
    """An attack that is known to be possible: the code that it rolls, what that must reach, and what a hit does."""

    check: PlannedCheck
    to_hit: pool.ToHit
    harm: Harm
    disarms: bool
    blast_dodge: int
    craft: D6Character | None = None  # The one whose gun someone aboard fires, as the shot leaves it.
    objections: tuple[ActedAnyway, ...] = ()  # To its pilot firing just now.
    breaks: str = ""  # A rule about the weapon, which only a typed attack may break.


def attack(play: D6Play, options: AttackOptions, attacker: D6Character, target: D6Character) -> Plan:
    """Work out `/attack`, refusing one that cannot be made."""
    weapon = weapon_fired(play, options.weapon, attacker, target)
    plan = _attack_with(play, options, weapon, attacker, target)
    is_dropped = weapon.name in attacker.on_the_ground
    return replace(plan, breaks="weapon dropped" if is_dropped else fire_rate.objection(play, attacker, weapon))


def _attack_with(
    play: D6Play, options: AttackOptions, weapon: Weapon, attacker: D6Character, target: D6Character
) -> Plan:
    track, everyone = play.rulings, play.combatants
    aboard = gunnery.cover_aboard(attacker, target, everyone)
    distance = reach.of(play, options.range, weapon, attacker, target)
    to_hit = pool.difficulty_to_hit(options, weapon, distance, attacker, target, track, aboard)
    if options.stun is None and weapon.name == attacker.on_stun and weapon.stun == "setting":
        options = replace(options, stun=True)
    skill = pool.skill_for(weapon, attacker)
    craft = crews.craft_of(attacker, everyone) if weapon.mount else None
    if craft is None:
        if options.readies:
            attacker = _readied(attacker, weapon, stun=bool(options.stun))
        armed = take_up(attacker, weapon, attacker.sheet.weapons)
        if weapon.name in attacker.on_the_ground:
            armed = pick_up(attacker, weapon.name)
        return with_weapon(options, weapon, skill, to_hit, armed, target, track)
    craft = gunnery.after_firing(craft, weapon)
    flying = piloting.distractions(attacker, craft, everyone)
    if craft.id == attacker.id:  # A stock crew, which has other hands for the controls.
        return with_weapon(options, weapon, skill, to_hit, craft, target, track, flying)
    plan = with_weapon(options, weapon, skill, to_hit, attacker, target, track, flying)
    return replace(plan, craft=craft, objections=piloting.objections(attacker, craft, everyone))


def _readied(who: D6Character, weapon: Weapon, *, stun: bool) -> D6Character:
    """Draw a weapon and set it to stun, for an action each. A grenade leaves in hand what was there."""
    if weapon.name != who.in_hand and weapon.name in who.weapon_names:
        who = actions.take_another(who if weapon.is_used_up else replace(who, in_hand=weapon.name))
    if stun and weapon.stun == "setting" and weapon.name != who.on_stun:
        who = actions.take_another(replace(who, on_stun=weapon.name))
    return who


def with_weapon(
    options: AttackOptions,
    weapon: Weapon,
    skill: str,
    to_hit: pool.ToHit,
    attacker: D6Character,
    target: D6Character,
    track: Track,
    extra: tuple[Modifier, ...] = (),
) -> Plan:
    """Work out the rest of an attack whose weapon, skill and difficulty are settled."""
    check = checks.plan(attacker, skill, options, track, (*gunnery.to_hit(weapon, target), *extra))
    mark = called_shot(options.called)
    harm = _harm(options, weapon, check.ready.who, target, track, mark.damage, called=options.called is not None)
    blast_dodge = parry.against_a_blast(target, to_hit.undefended) if weapon.blast else 0
    return Plan(check, to_hit, harm, mark.disarms, blast_dodge)


def hit(options: HitOptions, target: D6Character, attacker: D6Character | None, track: Track) -> Harm:
    """Work out `/hit` or `/stun`."""
    weapon = _weapon_of_hit(options, attacker, target, track)
    fitted = guns.with_qualities if weapon.mount else with_qualities
    return _harm(options, fitted(weapon, options.qualities or ""), attacker, target, track)


def _weapon_of_hit(options: HitOptions, attacker: D6Character | None, target: D6Character, track: Track) -> Weapon:
    if options.weapon is None and options.damage is not None and not is_signed(options.damage):
        if fold(options.damage).startswith("str"):  # Damage that is added to Strength is a blow, and any other a shot.
            return replace(UNNAMED, physical=True)
        return body_of(target, track).unnamed_weapon()
    if options.weapon is None and attacker is None and options.damage is not None:
        raise Refusal("A `damage` with a sign adds to a weapon's. Name the `weapon`, or give the whole, as in `5D`.")
    if options.weapon is None and attacker is None:
        raise Refusal("Give the `damage`, as a code such as `5D` or a total such as `17`, or name a `weapon`.")
    if attacker is not None and attacker.is_craft:
        return gunnery.gun_used(options.weapon, attacker, attacker)
    personal = [*(attacker.weapon_names if attacker else ()), *WEAPONS]
    if options.weapon is not None and named_by(options.weapon, guns.GUNS) and not named_by(options.weapon, personal):
        return find(options.weapon, guns.GUNS, "gun")
    return _personal_weapon(options.weapon, attacker)


def weapon_fired(play: D6Play, typed: str | None, attacker: D6Character, target: D6Character) -> Weapon:
    """Find the weapon of an attack, which for someone aboard a craft may be one of its guns."""
    craft = crews.firing_from(attacker, typed, target, play.combatants)
    return _personal_weapon(typed, attacker) if craft is None else gunnery.gun_used(typed, attacker, craft)


def _personal_weapon(typed: str | None, attacker: D6Character | None) -> Weapon:
    """Find the weapon that is named, or else the one in hand."""
    carried = attacker.sheet.weapons if attacker else ()
    return choose_weapon(typed and respelled(typed, carried), attacker, carried, WEAPONS)


def _harm(
    options: HitOptions | AttackOptions,
    weapon: Weapon,
    attacker: D6Character | None,
    target: D6Character,
    track: Track,
    bonus: Code = Code(),
    *,
    called: bool = False,
) -> Harm:
    """Work out damage and resistance. A gap in scale joins one of them, unless it is typed."""
    weapon, damage = _damage(weapon, options.damage, attacker, bonus)
    stun, body = _is_on_stun(weapon, track, asked=bool(options.stun)), body_of(target, track)
    body.require_open_to(weapon, stun=stun, called=called)
    resist, arc, larger = options.resist, gunnery.arc_named(options.arc), gunnery.dice_larger(weapon, target)
    if larger and isinstance(damage, Code):
        damage += Code(larger)
    code = body.resistance(weapon, stun=stun, arc=arc)
    resistance: int | Code = code
    if resist is not None and is_signed(resist):
        resistance = code + parse_modifier(resist)
        resistance.validate("Resistance", 1)
    elif resist is not None:
        resistance = total_or_code(resist, "resist")
    for amount in (damage, resistance):
        if isinstance(amount, Code):
            within_budget(amount.dice)
    return Harm(target, weapon, stun, arc, damage, resistance, code if resist is None else None)


def from_lightsaber_combat(weapon: Weapon, typed: str | None, attacker: D6Character | None) -> Code:
    """Give the damage that the power adds, unless the whole of it was typed."""
    if attacker is None or (typed is not None and not is_signed(typed)):
        return Code()
    return checks.lightsaber_damage(attacker, weapon.skill)


def _damage(weapon: Weapon, typed: str | None, attacker: D6Character | None, bonus: Code) -> tuple[Weapon, int | Code]:
    """Give the weapon as it is used, and its damage: a total typed by hand, or a code to roll.

    The code is the weapon's with Strength, held to its maximum, and then with the `bonus` and any that was typed.
    """
    bonus += from_lightsaber_combat(weapon, typed, attacker)
    if typed is None or is_signed(typed):
        bonus += bonuses.to_damage(attacker, weapon.skill)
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
