"""Parry and Reflect: a victim's answer to each hit, before it lands.

An attack's target answers its hits while it is pending. A hit on anyone else, or one that is bought after the attack
has landed, waits by itself for its victim's answer.
"""

from collections.abc import Iterator

from msgspec import Struct

from bot.rules.common.events import Reminded
from bot.rules.common.typed import fold
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.combat.attack import DISABLE, FURTHER_HITS, Combatants, FfgAttack
from bot.rules.ffg.elements import E, TurnsAside, TurnsAsideCheaply
from bot.rules.ffg.harm import suffer_strain
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vitals import can_choose_strain, state
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight.attack import Offer

KEY = "react"  # Every key here begins with it.
TAKE_THE_HIT = "Take the hit"
STRAIN = 3
BASE_REDUCTION = 2

_NEEDS = {"Parry": "a Melee weapon or a lightsaber", "Reflect": "a lightsaber"}


class Answer(Struct, frozen=True):
    """One thing that the victim of one hit can do about it."""

    place: int | None  # Of the spend that bought the hit. The first hit has none.
    victim: FfgCharacter
    hit: FfgAttack  # As if it were the attack's only one.
    parries: bool = True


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


def _is_armed_for(attack: FfgAttack, target: FfgCharacter) -> bool:
    """Tell whether the right weapon is in hand. A sheet with no weapons at all may just not list them."""
    if not target.sheet.weapons:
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
    return STRAIN, talent_against(attack)


def _further_hits(attack: FfgAttack) -> Iterator[tuple[int, FfgAttack]]:
    for place, spend in enumerate(attack.spends):
        if spend.quality in FURTHER_HITS:
            yield place, attack.further_hit(spend)


def _on_the_target(attack: FfgAttack) -> Iterator[tuple[int | None, FfgAttack, int]]:
    """List the hits on an attack's own target, each with its place and with what has been taken off it."""
    if attack.hit and not attack.times_bought(DISABLE):
        yield None, attack, attack.parried
    for place, hit in _further_hits(attack):
        if attack.target_of(attack.spends[place]) == attack.target.id:
            yield place, hit, attack.spends[place].parried


def turned_aside(attack: FfgAttack) -> list[FfgAttack]:
    """List the hits that an attack's own target has parried."""
    return [hit for _, hit, parried in _on_the_target(attack) if parried]


def answers(attack: FfgAttack, combatants: Combatants, rulings: Rulings) -> dict[Offer, Answer]:
    """List what can be done about the hits that have yet to land."""
    if attack.state == "pending":
        return dict(_while_pending(attack, combatants, rulings))
    return dict(_to_waiting_hits(attack, combatants, rulings))


def _while_pending(attack: FfgAttack, combatants: Combatants, rulings: Rulings) -> Iterator[tuple[Offer, Answer]]:
    """Offer the target the next hit that each talent could meet. The last of them all also applies the attack."""
    target = combatants.get(attack.target.id)
    if target is None or not (target.sheet.talent("Parry") or target.sheet.talent("Reflect")):
        return
    hits = list(_on_the_target(attack))
    open_ = [
        (nth, Answer(place, target, hit))
        for nth, (place, hit, parried) in enumerate(hits, 1)
        if not parried and can_parry(hit, target, rulings)
    ]
    offered = set()
    for nth, answer in open_:
        offer = _offer(answer, rulings)
        if len(hits) > 1:
            offer = replace(offer, price=f"{offer.price}, hit {nth} of {len(hits)}")
        if offer.name not in offered:
            offered.add(offer.name)
            yield replace(offer, lands=len(open_) == 1), answer


def _to_waiting_hits(attack: FfgAttack, combatants: Combatants, rulings: Rulings) -> Iterator[tuple[Offer, Answer]]:
    """Offer the first hit that waits for each victim."""
    asked = set()
    for place, hit in _further_hits(attack):
        spend = attack.spends[place]
        victim = combatants.get(attack.target_of(spend))
        if spend.reaction != "awaited" or victim is None or victim.dead or victim.id in asked:
            continue
        asked.add(victim.id)
        for parries in (True, False) if can_parry(hit, victim, rulings) else (False,):
            answer = Answer(place, victim, hit, parries)
            offer = _offer(answer, rulings)
            if victim.id != attack.target.id:
                offer = replace(offer, name=f"{offer.name} ({victim.name})", victim=victim.id)
            yield offer, answer


def _offer(answer: Answer, rulings: Rulings) -> Offer:
    key = KEY if answer.place is None else f"{KEY}.{answer.place}"
    if not answer.parries:
        return Offer(f"{key}.no", TAKE_THE_HIT, "", by="target", speaks_for_itself=True)
    price = f"{cost(answer.hit, answer.victim)[0]} strain"
    if rulings.hides(answer.victim):  # A lower price would give a talent away.
        price = "strain"
    return Offer(key, talent_against(answer.hit), price, by="target")


def declare(attack: FfgAttack, answer: Answer) -> FfgAttack:
    """Note an answer. A parry takes 2 and the talent's ranks off its hit."""
    parried = 0
    if answer.parries:
        parried = BASE_REDUCTION + sum(each.amount for each in elements_against(answer.hit, answer.victim, TurnsAside))
    if answer.place is None:
        return replace(attack, parried=parried)
    spends = list(attack.spends)
    spends[answer.place] = replace(spends[answer.place], parried=parried)
    if attack.state == "landed":
        spends[answer.place] = replace(spends[answer.place], reaction="settled")
    return replace(attack, spends=tuple(spends))


def pay(target: FfgCharacter, attack: FfgAttack, rulings: Rulings) -> FfgOutcome:
    """Suffer the strain that it costs."""
    strain, cause = cost(attack, target)
    outcome = suffer_strain(target, strain, rulings, cause)
    if not target.sheet.weapons:
        talent = talent_against(attack)
        return outcome.noting(Reminded(talent, f"Needs {_NEEDS[talent]} in hand, and the sheet lists no weapons."))
    return outcome
