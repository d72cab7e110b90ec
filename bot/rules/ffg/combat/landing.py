"""Landing an attack: the hit itself, then each thing that was bought with it."""

from collections.abc import Callable

from bot.rules.common.events import Event, Reminded
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.combat import parry
from bot.rules.ffg.combat.attack import (
    BARRAGE,
    CRITICAL,
    DESTROY,
    DISABLE,
    FURTHER_HITS,
    INFLICTS,
    Bonus,
    FfgAttack,
    Spend,
)
from bot.rules.ffg.combat.soak import can_harm, measure, scaled, strike
from bot.rules.ffg.effects import BURNING
from bot.rules.ffg.events import CriticalReturned, Struck
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import inflict_strain, suffer_critical, suffer_strain, suffer_wounds
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.rows import TRACTOR
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vitals import standing, wiped_out
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed

DISABLED = "Disabled"


def land(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Apply a pending attack. A parry is paid for after the hit, so that it cannot fell its own user first."""
    target = play[attack.target.id]
    attack = replace(attack, squadmates=max(standing(target, play.rulings) - 1, 0))
    on_a_craft = target.is_craft
    spares_it = attack.times_bought(DISABLE) or (on_a_craft and attack.times_bought(DESTROY))
    if attack.hit and attack.deals_damage and not spares_it:
        attack = _first_hit(play, attack, lasting.use_ward(play, target, attack.weapon))
    if attack.hit and on_a_craft and attack.weapon.rating("Tractor"):
        play.apply(target.id, _hold, attack.weapon.rating("Tractor"))
    if attack.hit and not on_a_craft:
        for bonus in attack.bonuses:
            if bonus.inflicts and (attack.wounded or not bonus.needs_damage):
                play.apply(target.id, conditions.gain, bonus.inflicts, bonus.rounds or None)
    if attack.parried and not spares_it:
        play.apply(target.id, parry.pay, attack, play.rulings)
    # The target has had their chance to parry the hits that were bought so far.
    bought = [
        replace(each, reaction="settled") if attack.target_of(each) == target.id else each for each in attack.spends
    ]
    return settle(play, replace(attack, spends=tuple(bought)))


def land_the_rest(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Land the further hits that wait for an answer, with none."""
    taken = [replace(each, reaction="settled") if each.reaction == "awaited" else each for each in attack.spends]
    return settle(play, replace(attack, spends=tuple(taken)))


def buy(play: FfgPlay, attack: FfgAttack, spend: Spend) -> FfgAttack:
    """Add a spend, which is carried out at once if the attack has landed."""
    attack = replace(attack, spends=(*attack.spends, spend))
    return settle(play, attack) if attack.state == "landed" else attack


def add_damage(play: FfgPlay, attack: FfgAttack, bonus: Bonus) -> FfgAttack:
    """Add damage to a first hit that has landed. It meets only the soak which that hit left unused."""
    for who in play.living(attack.target.id):
        whole = measure(who, attack, "", attack.first_hit)
        taken = max(bonus.damage - attack.spare_soak, 0) if can_harm(who, attack.weapon) else 0
        struck = Struck(bonus.name, bonus.damage, 0, attack.spare_soak, taken, whole.track)
        if scaled(attack.weapon, who):  # The bonus is scaled with the rest of the blow, and not by itself.
            taken = whole.taken - measure(who, attack, "", attack.first_hit - bonus.damage).taken
            struck = Struck(bonus.name, taken, 0, 0, taken, whole.track)
        if attack.wounded:  # It is the same blow, so it brings no second critical, and Resolve has had its say.
            play.note(who.id, struck)
            play.apply(
                who.id, suffer_strain if whole.track == who.body.strain_track else suffer_wounds, taken, play.rulings
            )
        else:
            play.apply(who.id, strike, attack, struck, play.rulings)
            if taken:
                attack = replace(attack, wounded=True, openings=(*attack.openings, who.id))
    return replace(attack, spare_soak=max(attack.spare_soak - bonus.damage, 0))


def settle(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Carry out the spends that are waiting. One that turns out to be able to do nothing gives its cost back."""
    kept: list[Spend] = []
    for spend in attack.spends:
        target = attack.target_of(spend)
        follows_a_waiting_hit = any(each.reaction == "awaited" and attack.target_of(each) == target for each in kept)
        if spend.done or (spend.quality == CRITICAL and follows_a_waiting_hit):
            kept.append(spend)
        elif spend.reaction != "settled" and _could_be_parried(play, attack, spend):
            if not spend.reaction:
                talent = parry.talent_against(attack.further_hit(spend))
                play.note(target, Reminded(spend.quality, f"Lands after {talent} or {parry.TAKE_THE_HIT}."))
            kept.append(replace(spend, reaction="awaited"))
        elif refund := _refund(play, attack, spend):
            play.note(target, refund)
        else:
            # Whoever an earlier hit has put down parries no more, and pays nothing.
            parried = spend.parried if spend.parried and _could_be_parried(play, attack, spend) else 0
            kept.append(replace(spend, done=True, parried=parried, reaction=""))
            attack = _EFFECTS[spend.quality](play, attack, kept[-1])
    return replace(attack, spends=tuple(kept))


def _could_be_parried(play: FfgPlay, attack: FfgAttack, spend: Spend) -> bool:
    if spend.quality not in FURTHER_HITS:
        return False
    victims = play.living(attack.target_of(spend))
    return any(parry.can_parry(attack.further_hit(spend), who, play.rulings) for who in victims)


def _refund(play: FfgPlay, attack: FfgAttack, spend: Spend) -> Event | None:
    """Say why a spend that needs damage past soak can do nothing, if so."""
    target = attack.target_of(spend)
    if spend.quality == DESTROY and not attack.wounded and attack.zone is None:
        return Reminded("Nothing destroyed", "That needs damage past soak, so the Triumphs are returned.")
    if spend.quality != CRITICAL:
        return None
    if target not in attack.one_weapon(offhand=spend.offhand).openings:
        return CriticalReturned()
    if any(wiped_out(who, play.rulings) for who in play.living(target)):
        return CriticalReturned(nobody_left=True)
    return None


def _first_hit(play: FfgPlay, attack: FfgAttack, warded: int) -> FfgAttack:
    """Deal the hit itself, which has all of the talents' bonuses."""
    who = play[attack.target.id]
    struck = measure(who, attack, "", attack.first_hit, attack.parried + warded)
    play.record(strike(who, attack, struck, play.rulings))
    if struck.taken:
        return replace(attack, wounded=True, openings=(*attack.openings, who.id))
    stopped = struck.soak - struck.pierced + struck.parried
    return replace(attack, spare_soak=max(stopped - struck.damage - struck.successes, 0))


def _hold(craft: FfgCharacter, strength: int) -> FfgOutcome:
    held = CraftEffect(TRACTOR, amount=strength)
    return systems.renew(craft, held).then(systems.at_speed, 0).noting(CraftActed(held.name))


# What each spend does

SpendEffect = Callable[[FfgPlay, FfgAttack, Spend], FfgAttack]
OnVictim = Callable[[FfgCharacter, FfgAttack, Spend, Rulings], FfgOutcome]
"""A spend that changes only its victim. It is given the attack as if made with the one weapon that it is for."""


def _full_hit(play: FfgPlay, attack: FfgAttack, spend: Spend) -> FfgAttack:
    """Deal one more hit of the weapon's whole damage. If any gets past soak, it is an opening for a critical."""
    target, single = attack.target_of(spend), attack.further_hit(spend)
    for who in play.living(target):
        struck = measure(who, single, spend.quality, single.first_hit, spend.parried)
        play.apply(target, strike, single, struck, play.rulings)
        if spend.parried:
            play.apply(target, parry.pay, single, play.rulings)
        if struck.taken:
            attack = attack.with_openings((*single.openings, target), offhand=spend.offhand)
            return replace(attack, wounded=attack.wounded or target == attack.target.id)
    return attack


def _critical(play: FfgPlay, attack: FfgAttack, spend: Spend) -> FfgAttack:
    target, single = attack.target_of(spend), attack.one_weapon(offhand=spend.offhand)
    for who in play.living(target):
        play.record(suffer_critical(who, single.critical(who, spend.extra), play.rulings))
    openings = list(single.openings)
    openings.remove(target)
    return attack.with_openings(tuple(openings), offhand=spend.offhand)


def _barrage(play: FfgPlay, attack: FfgAttack, _: Spend) -> FfgAttack:
    if attack.from_craft is None:
        return attack
    play.apply(attack.from_craft.id, gear.fire_more, attack.weapon, attack.from_craft.barrage - 1)
    return add_damage(play, attack, Bonus(BARRAGE, attack.from_craft.barrage))


def _blast(play: FfgPlay, attack: FfgAttack, spend: Spend) -> FfgAttack:
    """Hit those caught in a blast. Each minion soaks it apart, other than one that took the hit itself."""
    single = attack.one_weapon(offhand=spend.offhand)
    for who in play.living(*spend.targets):
        times = max(standing(who, play.rulings), 1)
        if attack.hit and who.id == attack.target.id:
            times = min(standing(who, play.rulings), attack.squadmates)
        if times:
            struck = measure(who, single, "Blast", single.weapon.rating("Blast"), times=times)
            play.apply(who.id, strike, single, struck, play.rulings)
    return attack


def _on_its_victim(rule: OnVictim) -> SpendEffect:
    def carry_out(play: FfgPlay, attack: FfgAttack, spend: Spend) -> FfgAttack:
        play.apply(attack.target_of(spend), rule, attack.one_weapon(offhand=spend.offhand), spend, play.rulings)
        return attack

    return carry_out


def _affliction(rule: OnVictim) -> SpendEffect:
    """Make a spend that does nothing to a craft, or to someone whom the weapon cannot harm."""

    def afflict(who: FfgCharacter, attack: FfgAttack, spend: Spend, rulings: Rulings) -> FfgOutcome:
        return rule(who, attack, spend, rulings) if who.body.feels and can_harm(who, attack.weapon) else Outcome(who)

    return _on_its_victim(afflict)


def _stun(who: FfgCharacter, attack: FfgAttack, _: Spend, rulings: Rulings) -> FfgOutcome:
    rating = attack.weapon.rating("Stun")
    return inflict_strain(who, rating, rulings, f"Stun {rating}")


def _burn(who: FfgCharacter, attack: FfgAttack, *_: object) -> FfgOutcome:
    return conditions.gain(who, BURNING, attack.weapon.rating("Burn"), attack.damage)


def _inflict(who: FfgCharacter, attack: FfgAttack, spend: Spend, _: Rulings) -> FfgOutcome:
    return conditions.gain(who, INFLICTS[spend.quality], attack.weapon.rating(spend.quality))


def _sunder(who: FfgCharacter, _attack: FfgAttack, spend: Spend, _: Rulings) -> FfgOutcome:
    if who.weapon_in_hand and who.weapon_in_hand.rating("Cortosis"):
        return Outcome(who, (Reminded("Cortosis", "That weapon cannot be sundered."),))
    return _damage_weapon(who, spend.extra + 1)


def _destroy(who: FfgCharacter, attack: FfgAttack, *_: object) -> FfgOutcome:
    return _damage_weapon(who, gear.DESTROYED) if attack.zone is None else _strike_a_component(who, "wrecked")


def _disable(who: FfgCharacter, attack: FfgAttack, *_: object) -> FfgOutcome:
    if attack.zone is not None:
        return _strike_a_component(who, "disabled")
    return conditions.gain(who, DISABLED, 1).noting(Reminded(DISABLED, "Only a note: the GM says what is out of use."))


def _damage_weapon(who: FfgCharacter, steps: int) -> FfgOutcome:
    if who.handheld is None:
        return Outcome(who, (Reminded("Nothing in hand", "There is no weapon to damage."),))
    return gear.damage(who, who.handheld, steps)


def _strike_a_component(craft: FfgCharacter, key: str) -> FfgOutcome:
    return systems.gain(craft, CraftEffect(key)).noting(CraftActed("A component is struck"))


_EFFECTS: dict[str, SpendEffect] = {
    **dict.fromkeys(FURTHER_HITS, _full_hit),
    **dict.fromkeys(INFLICTS, _affliction(_inflict)),
    CRITICAL: _critical,
    BARRAGE: _barrage,
    DESTROY: _on_its_victim(_destroy),
    DISABLE: _on_its_victim(_disable),
    "Blast": _blast,
    "Sunder": _on_its_victim(_sunder),
    "Stun": _affliction(_stun),
    "Burn": _affliction(_burn),
    "Knockdown": _affliction(lambda who, *_: conditions.gain(who, conditions.PRONE)),
}
"""A spend is stored until its attack lands, so it names its row here."""
