"""What an attacker's talents and abilities do to an attack."""

from collections.abc import Collection, Iterator

from bot.rules.common.events import Event
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.combat.attack import Bonus, FfgAttack
from bot.rules.ffg.elements import (
    AddsDamage,
    AddsToCriticals,
    ChangesAttack,
    DealsStrain,
    GivesCriticalRating,
    GivesLinked,
    Inflicts,
    When,
)
from bot.rules.ffg.events import DamageAdded, TalentActed
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.talents.paying import Choice
from bot.rules.ffg.talents.rows import elements_of
from bot.rules.ffg.vehicles import gunnery
from bot.rules.ffg.weapons import RANGES, Weapon
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import DISORIENTED
from bot.rules.fight.encounter import Encounter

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


def manner(options: AttackOptions, weapons: list[Weapon]) -> set[When]:
    """List what is so of the way in which an attack is made."""
    holds: dict[When, bool] = {
        "auto-fire": bool(options.autofire),
        "two pistols": [weapon.skill for weapon in weapons] == ["Ranged (Light)"] * 2,
    }
    return {fact for fact in holds if holds[fact]}


def applying(attacker: FfgCharacter, weapon: Weapon, known: Collection[When]) -> list[ChangesAttack]:
    """List what the attacker's effects do to an attack, apart from its dice."""
    if not attacker.elements(ChangesAttack):
        return []
    characteristic = checks.characteristic_for(weapon.skill, attacker)
    return attacker.elements_on("attack", ChangesAttack, weapon.skill, characteristic, known)


def bonus_of(change: ChangesAttack, attacker: FfgCharacter, rulings: Rulings) -> Bonus:
    """Work out what an element adds to a hit."""
    match change:
        case AddsDamage(equal_to=""):
            return Bonus(change.name, change.amount)
        case AddsDamage():
            value, ranks = checks.ratings(attacker, change.equal_to, rulings)
            return Bonus(change.name, change.amount + (value if change.equal_to in CHARACTERISTICS else ranks))
        case AddsToCriticals():
            return Bonus(change.name, critical=change.amount)
        case Inflicts():
            return Bonus(change.name, inflicts=change.condition, rounds=change.rounds)
    return Bonus(change.name)


def shaped(attack: FfgAttack, attacker: FfgCharacter, changes: list[ChangesAttack], rulings: Rulings) -> FfgAttack:
    """Make these changes to a new attack."""
    for change in changes:
        weapon = attack.weapon
        match change:
            case GivesCriticalRating(rating=rating):
                attack = replace(attack, weapon=replace(weapon, crit=min(weapon.crit or rating, rating)))
            case GivesLinked() if attacker.sheet.force_rating > weapon.rating("Linked"):
                linked = weapon.qualities | {"Linked": attacker.sheet.force_rating}
                attack = replace(attack, weapon=replace(weapon, qualities=linked))
            case DealsStrain():
                attack = replace(attack, stun=True, ignores_soak=attack.ignores_soak or change.ignores_soak)
            case AddsDamage() | AddsToCriticals() | Inflicts():
                bonus = bonus_of(change, attacker, rulings)
                if bonus.damage or bonus.critical or bonus.inflicts:
                    attack = replace(attack, bonuses=(*attack.bonuses, bonus))
    return attack


def told(attack: FfgAttack, changes: list[ChangesAttack]) -> Iterator[Event]:
    """Name the talents that changed an attack, other than by dice."""
    if any(bonus.damage for bonus in attack.bonuses):
        yield damage_added(attack)
    for change in changes:
        if isinstance(change, DealsStrain):
            yield TalentActed(change.name, "deals strain")
        if isinstance(change, GivesLinked) and attack.weapon.rating("Linked"):
            yield TalentActed(change.name, f"Linked {attack.weapon.rating('Linked')}")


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


def retargeted(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Judge again the bonuses that depend on the target. What the last one had chosen to parry is forgotten."""
    attacker, target = play.combatants.get(attack.attacker_id), play[attack.target.id]
    require_living(attack, target)
    unparried = tuple(replace(spend, parried=0) for spend in attack.spends)
    attack = replace(attack, zone=gunnery.zone_struck(None, None, target), parried=0, spends=unparried)
    if attacker is None:
        return attack
    was = [bonus for bonus in attack.bonuses if any(map(_depends_on_target, elements_of(bonus.name, AddsDamage)))]
    known = facts(attack.weapon, attack.range, attacker, target, play.encounter)
    now = [
        bonus_of(each, attacker, play.rulings)
        for each in applying(attacker, attack.weapon, known)
        if _depends_on_target(each)
    ]
    changes: list[Event] = [TalentActed(bonus.name, "no longer counts") for bonus in was if bonus not in now]
    changes += [TalentActed(bonus.name, f"+{bonus.damage}") for bonus in now if bonus not in was]
    if not changes:
        return attack
    play.record(Outcome(attacker, tuple(changes)))
    return replace(attack, bonuses=(*(bonus for bonus in attack.bonuses if bonus not in was), *now))


def _depends_on_target(change: ChangesAttack) -> bool:
    return "target disoriented" in change.when


def change_of(wanted: Choice) -> ChangesAttack:
    """Return the one thing that a talent chosen after a hit does."""
    (change,) = wanted.effect.elements(ChangesAttack)
    return change


def with_choice(attack: FfgAttack, wanted: Choice, attacker: FfgCharacter, rulings: Rulings) -> FfgAttack:
    """Add a talent that was chosen for a hit."""
    return replace(
        attack,
        bonuses=(*attack.bonuses, bonus_of(change_of(wanted), attacker, rulings)),
        spent=attack.spent + wanted.symbols,
        destiny_spent=attack.destiny_spent or wanted.effect.cost.destiny,
    )
