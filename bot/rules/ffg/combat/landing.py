"""Landing an attack: the hit itself, then each thing that was bought with it."""

from bot.rules.common.events import Event, Reminded
from bot.rules.common.values import replace
from bot.rules.ffg import gear, spending
from bot.rules.ffg.combat import against_craft, bonuses, criticals, parry, ripostes, spends
from bot.rules.ffg.combat.attack import (
    BARRAGE,
    CRITICAL,
    DESTROY,
    DISABLE,
    FURTHER_HITS,
    Bonus,
    Combatants,
    FfgAttack,
    FfgResolution,
    Spend,
)
from bot.rules.ffg.combat.soak import can_harm, measure, scaled, strike
from bot.rules.ffg.combat.spends import INFLICTS
from bot.rules.ffg.effects import BURNING
from bot.rules.ffg.events import CriticalReturned, Struck, TalentActed
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import inflict_strain, suffer_critical, suffer_strain, suffer_wounds
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents import paying
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.rows import TRACTOR
from bot.rules.ffg.vehicles.spends import with_craft
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vitals import standing, wiped_out
from bot.rules.fight import conditions
from bot.rules.fight.attack import Offer, Resolution, WorkingCopy
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.situation import Situation

DISABLED = "Disabled"
_ON_A_COMPONENT = {DISABLE: "disabled", DESTROY: "wrecked"}


def land(attack: FfgAttack, combatants: Combatants, rulings: Rulings) -> FfgResolution:
    """Apply a pending attack. A parry is paid for after the hit, so that it cannot fell its own user first."""
    working = WorkingCopy(combatants)
    attack = replace(attack, squadmates=max(standing(combatants[attack.target.id], rulings) - 1, 0))
    on_a_craft = combatants[attack.target.id].is_craft
    spares_it = attack.times_bought(DISABLE) or (on_a_craft and attack.times_bought(DESTROY))
    if attack.hit and attack.deals_damage and not spares_it:
        warded = lasting.use_ward(attack.target.id, attack.weapon, combatants, working)
        attack = _first_hit(attack, working, rulings, warded)
    if attack.hit and on_a_craft and attack.weapon.rating("Tractor"):
        working.apply(attack.target.id, _hold, attack.weapon.rating("Tractor"))
    if attack.hit and not on_a_craft:
        for bonus in attack.bonuses:
            if bonus.inflicts:
                working.apply(attack.target.id, conditions.gain, bonus.inflicts, bonus.rounds or None)
    if attack.parried and not spares_it:
        working.apply(attack.target.id, parry.pay, attack, rulings)
    # The target has had their chance to parry the hits that were bought so far.
    bought = [
        replace(each, reaction="settled") if attack.target_of(each) == attack.target.id else each
        for each in attack.spends
    ]
    return _settle(replace(attack, spends=tuple(bought)), working, rulings)


def occasion(attack: FfgAttack, situation: Situation[FfgCharacter], rulings: Rulings) -> spending.Occasion:
    """Describe an attack as a roll whose symbols are being spent."""
    roller, target = spending.present(situation, attack.attacker_id), spending.present(situation, attack.target.id)
    return with_craft(spending.Occasion(attack.purse, roller, target, situation, rulings, attack.weapon))


def offers(attack: FfgAttack, situation: Situation[FfgCharacter], rulings: Rulings) -> list[Offer]:
    """List the target's reaction, what the weapon can do, and what any roll can buy."""
    of_weapon = list(spends.affordable(attack, situation.combatants, rulings))
    return [
        *against_craft.offers(attack, situation, rulings),
        *parry.answers(attack, situation.combatants, rulings),
        *ripostes.offers(attack, situation, rulings),
        *bonuses.after_a_hit(attack, situation, rulings),
        *(offer for offer in of_weapon if not offer.menu),
        *spending.offers(occasion(attack, situation, rulings)),
        *(offer for offer in of_weapon if offer.menu),
    ]


def take(
    attack: FfgAttack, key: str, chosen: tuple[int, ...], situation: Situation[FfgCharacter], rulings: Rulings
) -> FfgResolution:
    """Take an offer. What a weapon does waits for the attack to land, and what any roll can buy does not."""
    combatants = situation.combatants
    if key.startswith(parry.KEY):
        answer = next(each for offer, each in parry.answers(attack, combatants, rulings).items() if offer.key == key)
        attack = parry.declare(attack, answer)
        return _settle(attack, WorkingCopy(combatants), rulings) if attack.state == "landed" else Resolution(attack)
    if key == ripostes.KEY:
        return ripostes.take(attack, chosen, situation, rulings)
    if key.startswith(against_craft.PREFIX):
        taken = against_craft.take(attack, key, situation, rulings)
        if attack.state == "landed" and not taken.outcomes:
            return _settle(taken.attack, WorkingCopy(combatants), rulings)
        return taken
    if key.startswith(paying.PREFIX):
        return _take_talent(attack, key, situation, rulings)
    if key.startswith(spending.PREFIX):
        price, outcomes = spending.take(occasion(attack, situation, rulings), key, chosen)
        return Resolution(replace(attack, spent=attack.spent + price), outcomes)
    spend = next(spend for offer, spend in spends.affordable(attack, combatants, rulings).items() if offer.key == key)
    if spend.quality == criticals.TOP_UP:
        return Resolution(criticals.topped_up(attack, spend))
    if chosen and (spend.quality == "Blast" or chosen != (attack.target.id,)):
        spend = replace(spend, targets=chosen)  # Otherwise it names nobody, and so follows a Retarget.
    attack = replace(attack, spends=(*attack.spends, spend))
    if attack.state == "landed":
        return _settle(attack, WorkingCopy(combatants), rulings)
    return Resolution(attack)


def _take_talent(attack: FfgAttack, key: str, situation: Situation[FfgCharacter], rulings: Rulings) -> FfgResolution:
    """Use a talent on a hit. On one that has landed, it does at once what it would have added."""
    wanted = next(each for offer, each in bonuses.after_a_hit(attack, situation, rulings).items() if offer.key == key)
    attacker, working = situation.combatants[attack.attacker_id], WorkingCopy(situation.combatants)
    attack = bonuses.with_choice(attack, wanted, attacker, rulings)
    bonus = attack.bonuses[-1]
    did = f"+{bonus.damage}" if bonus.damage else ""
    working.apply(attack.target.id, _note, TalentActed(bonus.name, did))
    paid = paying.pay(attacker, wanted, situation, rulings)
    if paid.who != attacker:
        working.apply(attacker.id, paying.pay, wanted, situation, rulings)
    elif paid.events:  # Only Destiny has moved, so the card need not show the attacker.
        working.apply(attack.target.id, _note, *paid.events)
    if attack.state == "landed" and bonus.inflicts:
        working.apply(attack.target.id, conditions.gain, bonus.inflicts, bonus.rounds or None)
    elif attack.state == "landed":
        attack = _top_up(attack, bonus, working, rulings)
    return Resolution(attack, working.outcomes)


def _top_up(attack: FfgAttack, bonus: Bonus, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> FfgAttack:
    """Add damage to a first hit that has landed. It meets only the soak which that hit left unused."""
    for who in working.living(attack.target.id):
        whole = measure(who, attack, "", attack.first_hit)
        taken = max(bonus.damage - attack.spare_soak, 0) if can_harm(who, attack.weapon) else 0
        struck = Struck(bonus.name, bonus.damage, 0, attack.spare_soak, taken, whole.track)
        if scaled(attack.weapon, who):  # The bonus is scaled with the rest of the blow, and not by itself.
            taken = whole.taken - measure(who, attack, "", attack.first_hit - bonus.damage).taken
            struck = Struck(bonus.name, taken, 0, 0, taken, whole.track)
        if attack.wounded:  # It is the same blow, so it brings no second critical, and Resolve has had its say.
            working.apply(who.id, _note, struck)
            working.apply(who.id, suffer_strain if whole.track == who.strain_track else suffer_wounds, taken, rulings)
        else:
            working.apply(who.id, strike, attack, struck, rulings)
            if taken:
                attack = replace(attack, wounded=True, openings=(*attack.openings, who.id))
    return replace(attack, spare_soak=max(attack.spare_soak - bonus.damage, 0))


def _settle(attack: FfgAttack, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> FfgResolution:
    """Carry out the spends that are waiting. One that turns out to be able to do nothing gives its cost back."""
    kept: list[Spend] = []
    for spend in attack.spends:
        target = attack.target_of(spend)
        follows_a_waiting_hit = any(each.reaction == "awaited" and attack.target_of(each) == target for each in kept)
        if spend.done or (spend.quality == CRITICAL and follows_a_waiting_hit):
            kept.append(spend)
        elif spend.reaction != "settled" and _could_be_parried(attack, spend, working, rulings):
            if not spend.reaction:
                talent = parry.talent_against(attack.further_hit(spend))
                working.apply(target, _note, Reminded(spend.quality, f"Lands after {talent} or {parry.TAKE_THE_HIT}."))
            kept.append(replace(spend, reaction="awaited"))
        elif refund := _refund(attack, spend, working, rulings):
            working.apply(target, _note, refund)
        else:
            # Whoever an earlier hit has put down parries no more, and pays nothing.
            parried = spend.parried if spend.parried and _could_be_parried(attack, spend, working, rulings) else 0
            kept.append(replace(spend, done=True, parried=parried, reaction=""))
            attack = _carry_out(attack, kept[-1], working, rulings)
    return Resolution(replace(attack, spends=tuple(kept)), working.outcomes)


def _could_be_parried(attack: FfgAttack, spend: Spend, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> bool:
    if spend.quality not in FURTHER_HITS:
        return False
    return any(
        parry.can_parry(attack.further_hit(spend), who, rulings) for who in working.living(attack.target_of(spend))
    )


def _refund(attack: FfgAttack, spend: Spend, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> Event | None:
    """Say why a spend that needs damage past soak can do nothing, if so."""
    target = attack.target_of(spend)
    if spend.quality == DESTROY and not attack.wounded and attack.zone is None:
        return Reminded("Nothing destroyed", "That needs damage past soak, so the Triumphs are returned.")
    if spend.quality != CRITICAL:
        return None
    if target not in attack.one_weapon(offhand=spend.offhand).openings:
        return CriticalReturned()
    if any(wiped_out(who, rulings) for who in working.living(target)):
        return CriticalReturned(nobody_left=True)
    return None


def _carry_out(attack: FfgAttack, spend: Spend, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> FfgAttack:
    target, single = attack.target_of(spend), attack.one_weapon(offhand=spend.offhand)
    if spend.quality in FURTHER_HITS:
        return _full_hit(attack, spend, working, rulings)
    if spend.quality == CRITICAL:
        for who in working.living(target):
            working.apply(target, suffer_critical, single.critical(who, spend.extra), rulings)
        openings = list(single.openings)
        openings.remove(target)
        return attack.with_openings(tuple(openings), offhand=spend.offhand)
    if spend.quality == BARRAGE and attack.from_craft is not None:
        working.apply(attack.from_craft.id, gear.fire_more, attack.weapon, attack.from_craft.barrage - 1)
        return _top_up(attack, Bonus(BARRAGE, attack.from_craft.barrage), working, rulings)
    if spend.quality == "Blast":
        _blast(single, spend, working, rulings)
    elif spend.quality in _ON_A_COMPONENT and attack.zone is not None:
        working.apply(target, _strike_a_component, _ON_A_COMPONENT[spend.quality])
    elif spend.quality == "Sunder":
        working.apply(target, _sunder, spend.extra + 1)
    elif spend.quality == DESTROY:
        working.apply(target, _damage_weapon, gear.DESTROYED)
    elif spend.quality == DISABLE:
        working.apply(target, _disable)
    else:
        working.apply(target, _afflict, single, spend.quality, rulings)
    return attack


def _note(who: FfgCharacter, *events: Event) -> FfgOutcome:
    return Outcome(who, events)


def _first_hit(attack: FfgAttack, working: WorkingCopy[FfgCharacter], rulings: Rulings, warded: int) -> FfgAttack:
    """Deal the hit itself, which has all of the talents' bonuses."""
    for who in working.living(attack.target.id):
        struck = measure(who, attack, "", attack.first_hit, attack.parried + warded)
        working.apply(who.id, strike, attack, struck, rulings)
        if struck.taken:
            return replace(attack, wounded=True, openings=(*attack.openings, who.id))
        stopped = struck.soak - struck.pierced + struck.parried
        return replace(attack, spare_soak=max(stopped - struck.damage - struck.successes, 0))
    return attack


def _full_hit(attack: FfgAttack, spend: Spend, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> FfgAttack:
    """Deal one more hit of the weapon's whole damage. If any gets past soak, it is an opening for a critical."""
    target, single = attack.target_of(spend), attack.further_hit(spend)
    for who in working.living(target):
        struck = measure(who, single, spend.quality, single.first_hit, spend.parried)
        working.apply(target, strike, single, struck, rulings)
        if spend.parried:
            working.apply(target, parry.pay, single, rulings)
        if struck.taken:
            attack = attack.with_openings((*single.openings, target), offhand=spend.offhand)
            return replace(attack, wounded=attack.wounded or target == attack.target.id)
    return attack


def _sunder(who: FfgCharacter, steps: int) -> FfgOutcome:
    if who.weapon_in_hand and who.weapon_in_hand.rating("Cortosis"):
        return _note(who, Reminded("Cortosis", "That weapon cannot be sundered."))
    return _damage_weapon(who, steps)


def _damage_weapon(who: FfgCharacter, steps: int) -> FfgOutcome:
    if who.weapon_in_hand is None or who.is_craft:
        return _note(who, Reminded("Nothing in hand", "There is no weapon to damage."))
    return gear.damage(who, who.weapon_in_hand, steps)


def _disable(who: FfgCharacter) -> FfgOutcome:
    return conditions.gain(who, DISABLED, 1).noting(Reminded(DISABLED, "Only a note: the GM says what is out of use."))


def _strike_a_component(craft: FfgCharacter, key: str) -> FfgOutcome:
    return systems.gain(craft, CraftEffect(key)).noting(CraftActed("A component is struck"))


def _hold(craft: FfgCharacter, strength: int) -> FfgOutcome:
    held = CraftEffect(TRACTOR, amount=strength)
    return systems.renew(craft, held).then(systems.at_speed, 0).noting(CraftActed(held.name))


def _blast(attack: FfgAttack, spend: Spend, working: WorkingCopy[FfgCharacter], rulings: Rulings) -> None:
    """Hit those caught in a blast. Each minion soaks it apart, other than one that took the hit itself."""
    for who in working.living(*spend.targets):
        times = max(standing(who, rulings), 1)
        if attack.hit and who.id == attack.target.id:
            times = min(standing(who, rulings), attack.squadmates)
        if times:
            struck = measure(who, attack, "Blast", attack.weapon.rating("Blast"), times=times)
            working.apply(who.id, strike, attack, struck, rulings)


def _afflict(who: FfgCharacter, attack: FfgAttack, quality: str, rulings: Rulings) -> Outcome[FfgCharacter]:
    rating = attack.weapon.rating(quality)
    if who.is_craft or not can_harm(who, attack.weapon):
        return Outcome(who)
    if quality == "Stun":
        return inflict_strain(who, rating, rulings, f"Stun {rating}")
    if quality == "Burn":
        return conditions.gain(who, BURNING, rating, attack.damage)
    if quality in INFLICTS:
        return conditions.gain(who, INFLICTS[quality], rating)
    return conditions.gain(who, conditions.PRONE)
