"""What an attacker's talents and abilities do to an attack: those that act unasked, and those chosen after a hit."""

from collections.abc import Collection, Iterator

from bot.rules.common.events import Event
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.combat.attack import DISABLE, Bonus, FfgAttack, FfgResolution
from bot.rules.ffg.effects import Effect, When
from bot.rules.ffg.events import DamageAdded, TalentActed
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.talents import paying
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import ROWS
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vitals import state, wiped_out
from bot.rules.ffg.weapons import RANGES, Weapon
from bot.rules.fight.attack import Offer, Resolution
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import DISORIENTED
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.situation import Situation

BARE_HANDS = "Unarmed"


def facts(weapon: Weapon, band: str, attacker: FfgCharacter, target: FfgCharacter, encounter: Encounter) -> set[When]:
    """List what is so of an attack, of all that a row's `when` can ask."""
    holds: dict[When, bool] = {
        "bare hands": weapon.name == BARE_HANDS,
        "not thrown": not (weapon.skill == "Ranged (Light)" and weapon.rating("Limited Ammo") == 1),
        "only wounded": attacker.wounds > 0 and not attacker.unhealed,
        "injured": bool(attacker.unhealed),
        "target disoriented": target.has(DISORIENTED),
        "target yet to act": bool(encounter.id) and encounter.round <= 1 and target.id not in encounter.acted,
        "no encounter": not encounter.id,
        "craft's gun": weapon.mount is not None,
    }
    return {fact for fact in holds if holds[fact]} | {known for known in RANGES if known == band}


def applying(attacker: FfgCharacter, weapon: Weapon, known: Collection[When]) -> list[Effect]:
    """List the attacker's effects that bear on an attack."""
    own = [effect for effect in attacker.talent_effects if effect.on in ("check", "attack")]
    if not own:
        return []
    characteristic = checks.characteristic_for(weapon.skill, attacker)
    return [effect for effect in own if effect.applies(weapon.skill, characteristic, known)]


def bonus_of(effect: Effect, attacker: FfgCharacter, rulings: Rulings) -> Bonus:
    """Work out what a row adds to a hit."""
    damage = effect.damage
    if effect.damage_from:
        value, ranks = checks.ratings(attacker, effect.damage_from, rulings)
        damage += value if effect.damage_from in CHARACTERISTICS else ranks
    return Bonus(effect.name, damage, effect.critical, effect.inflicts, effect.rounds)


def shaped(attack: FfgAttack, attacker: FfgCharacter, effects: list[Effect], rulings: Rulings) -> FfgAttack:
    """Give a new attack all that these effects do to it, apart from its dice."""
    for effect in effects:
        weapon = attack.weapon
        if effect.critical_rating:
            weapon = replace(weapon, crit=min(weapon.crit or effect.critical_rating, effect.critical_rating))
        if effect.linked_by_force and attacker.sheet.force_rating > weapon.rating("Linked"):
            weapon = replace(weapon, qualities=weapon.qualities | {"Linked": attacker.sheet.force_rating})
        attack = replace(
            attack,
            weapon=weapon,
            stun=attack.stun or effect.deals_strain,
            ignores_soak=attack.ignores_soak or effect.ignores_soak,
        )
        bonus = bonus_of(effect, attacker, rulings)
        if bonus.damage or bonus.critical:
            attack = replace(attack, bonuses=(*attack.bonuses, bonus))
    return attack


def told(attack: FfgAttack, effects: list[Effect]) -> Iterator[Event]:
    """Name the talents that changed an attack, other than by dice."""
    if any(bonus.damage for bonus in attack.bonuses):
        yield damage_added(attack)
    for effect in effects:
        if effect.deals_strain:
            yield TalentActed(effect.name, "deals strain")
        if effect.linked_by_force and attack.weapon.rating("Linked"):
            yield TalentActed(effect.name, f"Linked {attack.weapon.rating('Linked')}")


def damage_added(attack: FfgAttack) -> DamageAdded:
    """Return the event that lists an attack's bonuses. A miss has none, though a reroll may yet make it a hit."""
    return DamageAdded(tuple((bonus.name, bonus.damage) for bonus in attack.bonuses if bonus.damage and attack.hit))


def require_living(attack: FfgAttack, target: FfgCharacter) -> None:
    """Refuse a droid as the target of Pressure Point or Harm, which are the attacks that pass all soak."""
    if attack.ignores_soak and target.is_craft:
        raise Refusal(f"That works only on the living, and {target.name} is a craft.")
    if not (attack.ignores_soak and target.sheet.droid):
        return
    if attack.weapon.is_close:
        raise Refusal(f"Only a living target has pressure points, and {target.name} is a droid.")
    raise Refusal(f"Harm works only on the living, and {target.name} is a droid.")


def retargeted(attack: FfgAttack, situation: Situation[FfgCharacter], rulings: Rulings) -> FfgResolution:
    """Judge again the bonuses that depend on the target. What the last one had chosen to parry is forgotten."""
    attacker, target = situation.combatants.get(attack.attacker_id), situation.combatants[attack.target.id]
    require_living(attack, target)
    attack = replace(attack, zone=systems.usual_zone(target) if target.is_craft else None)
    attack = replace(attack, parried=0, spends=tuple(replace(spend, parried=0) for spend in attack.spends))
    if attacker is None:
        return Resolution(attack)
    was = [bonus for bonus in attack.bonuses if any("target disoriented" in row.when for row in ROWS[bonus.name])]
    known = facts(attack.weapon, attack.range, attacker, target, situation.encounter)
    effects = [effect for effect in applying(attacker, attack.weapon, known) if "target disoriented" in effect.when]
    now = [bonus_of(effect, attacker, rulings) for effect in effects]
    changes: list[Event] = [TalentActed(bonus.name, "no longer counts") for bonus in was if bonus not in now]
    changes += [TalentActed(bonus.name, f"+{bonus.damage}") for bonus in now if bonus not in was]
    if not changes:
        return Resolution(attack)
    kept = [bonus for bonus in attack.bonuses if bonus not in was]
    return Resolution(replace(attack, bonuses=(*kept, *now)), (Outcome(attacker, tuple(changes)),))


def after_a_hit(attack: FfgAttack, situation: Situation[FfgCharacter], rulings: Rulings) -> dict[Offer, Choice]:
    """List the talents that the attacker can still choose for a hit, before or after it lands."""
    attacker = situation.combatants.get(attack.attacker_id)
    if attacker is None or not attack.hit or not (talents := paying.choices(attacker, "after a hit")):
        return {}
    target = situation.combatants.get(attack.target.id)
    if target is None or not target.is_present or wiped_out(target, rulings) or state(attacker, rulings):
        return {}
    fitting = [each for each in talents if _is_open(each, attack, target)]
    return dict(paying.offers(attacker, fitting, situation, rulings))


def _is_open(wanted: Choice, attack: FfgAttack, target: FfgCharacter) -> bool:
    effect = wanted.effect
    if not effect.is_for(attack.weapon.skill) or any(bonus.name == effect.name for bonus in attack.bonuses):
        return False
    if effect.personal and attack.weapon.mount is not None:
        return False
    if (effect.cost.destiny and attack.destiny_spent) or (effect.inflicts and target.is_craft):
        return False
    if effect.damage_from and attack.times_bought(DISABLE):
        return False
    if wanted.symbols and not attack.purse.buys(wanted.symbols):
        return False
    # A weapon's own quality of the same name and strength would only be a second button for the same thing.
    return attack.weapon.rating(effect.name) < max(effect.rounds, 1) or target.sheet.silhouette > 1


def with_choice(attack: FfgAttack, wanted: Choice, attacker: FfgCharacter, rulings: Rulings) -> FfgAttack:
    """Add a talent that was chosen for a hit."""
    return replace(
        attack,
        bonuses=(*attack.bonuses, bonus_of(wanted.effect, attacker, rulings)),
        spent=attack.spent + wanted.symbols,
        destiny_spent=attack.destiny_spent or wanted.effect.cost.destiny,
    )
