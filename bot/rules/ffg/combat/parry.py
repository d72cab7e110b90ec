"""Parry and Reflect: who can turn a hit aside, by how much and at what cost. `parrying` offers them."""

from collections.abc import Iterator

from bot.rules.common.events import Reminded
from bot.rules.common.typed import fold
from bot.rules.ffg import gear
from bot.rules.ffg.combat.attack import DISABLE, FURTHER_HITS, FfgAttack
from bot.rules.ffg.elements import E, ParriesUnarmed, TurnsAside, TurnsAsideCheaply
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import can_choose_strain, state
from bot.rules.ffg.weapons import Weapon

TAKE_THE_HIT = "Take the hit"
STRAIN = 3
BASE_REDUCTION = 2

_NEEDS = {"Parry": "a Melee weapon or a lightsaber", "Reflect": "a lightsaber"}


def talent_against(attack: FfgAttack) -> str:
    """Name the talent that answers this kind of attack."""
    if attack.weapon.is_close:
        return "Parry"
    return "Reflect"


def elements_against(attack: FfgAttack, target: FfgCharacter, kind: type[E]) -> list[E]:
    """List the target's effects that bear on this kind of attack."""
    return target.elements_on("melee attack on them" if attack.weapon.is_close else "ranged attack on them", kind)


def _is_lightsaber(weapon: Weapon) -> bool:
    """Go by the name too, since books that have no Lightsaber skill print one under Melee."""
    return weapon.skill == "Lightsaber" or "lightsab" in fold(weapon.name)


def _parries_unarmed(attack: FfgAttack, target: FfgCharacter) -> bool:
    if not (attack.weapon.is_close and target.elements(ParriesUnarmed)):
        return False
    return all(held.skill == "Brawl" for held in gear.wielded(target))


def _is_armed_for(attack: FfgAttack, target: FfgCharacter) -> bool:
    """Tell whether the right weapon is in hand. A sheet with no weapons at all may just not list them."""
    if not target.sheet.weapons or _parries_unarmed(attack, target):
        return True
    return any(
        _is_lightsaber(held) or (attack.weapon.is_close and held.skill == "Melee") for held in gear.wielded(target)
    )


def can_parry(hit: FfgAttack, victim: FfgCharacter, rulings: Rulings) -> bool:
    """Tell whether someone has the talent for a hit, holds the weapon for it, and can pay the strain."""
    if not victim.sheet.talent(talent_against(hit)) or hit.weapon.is_planetary or not hit.deals_damage:
        return False
    if hit.ignores_soak and not hit.weapon.is_close:  # Harm sends nothing that a blade could meet.
        return False
    return _is_armed_for(hit, victim) and not state(victim, rulings) and can_choose_strain(victim)


def cost(attack: FfgAttack, target: FfgCharacter) -> tuple[int, str]:
    """Return the strain that it costs, and the talent that sets that."""
    for talent in elements_against(attack, target, TurnsAsideCheaply):
        if not target.turn_had_attack:
            return talent.strain, talent.name
    if _parries_unarmed(attack, target):
        return STRAIN - 1, target.elements(ParriesUnarmed)[0].name
    return STRAIN, talent_against(attack)


def further_hits(attack: FfgAttack) -> Iterator[tuple[int, FfgAttack]]:
    """List the hits that have been bought, each with the place of its spend."""
    for place, spend in enumerate(attack.spends):
        if spend.quality in FURTHER_HITS:
            yield place, attack.further_hit(spend)


def hits_on_the_target(attack: FfgAttack) -> Iterator[tuple[int | None, FfgAttack, int]]:
    """List the hits on an attack's own target, each with its place and with what has been taken off it."""
    if attack.hit and not attack.times_bought(DISABLE):
        yield None, attack, attack.parried
    for place, hit in further_hits(attack):
        if attack.target_of(attack.spends[place]) == attack.target.id:
            yield place, hit, attack.spends[place].parried


def turned_aside(attack: FfgAttack) -> list[FfgAttack]:
    """List the hits that an attack's own target has parried."""
    return [hit for _, hit, parried in hits_on_the_target(attack) if parried]


def reduction(hit: FfgAttack, victim: FfgCharacter) -> int:
    """Return what a parry takes off a hit: 2 and the talent's ranks."""
    return BASE_REDUCTION + sum(each.amount for each in elements_against(hit, victim, TurnsAside))


def pay(target: FfgCharacter, attack: FfgAttack, rulings: Rulings) -> FfgOutcome:
    """Suffer the strain that it costs."""
    strain, cause = cost(attack, target)
    outcome = suffer_strain(target, strain, rulings, cause)
    if not target.sheet.weapons and not _parries_unarmed(attack, target):
        talent = talent_against(attack)
        return outcome.noting(Reminded(talent, f"Needs {_NEEDS[talent]} in hand, and the sheet lists no weapons."))
    return outcome
