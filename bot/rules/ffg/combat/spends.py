"""The weapon qualities that an attack's advantage and Triumphs can activate."""

from collections.abc import Iterator, Mapping

from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.ffg import gear, ground, spending
from bot.rules.ffg.combat import criticals
from bot.rules.ffg.combat.attack import DESTROY, DISABLE, ON_TARGET, SECOND_HIT, FfgAttack, Purchase, Spend
from bot.rules.ffg.combat.soak import can_harm
from bot.rules.ffg.play import FfgPlay, present
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import standing, wiped_out
from bot.rules.ffg.weapons import quality_label
from bot.rules.fight import crews
from bot.rules.fight.attack import bystanders
from bot.rules.fight.offers import DO

ON_A_CRAFT = ("Linked",)
USUAL_COST = 2
BLAST_ON_A_MISS_COST = 3
SUNDER_COST = 1
DISABLE_COST = 3
DESTROY_COST = 2  # Triumphs.
NAMES_LENGTH = 40  # On a label, which needs room for its price too.


def typed_spends(typed: Mapping[str, int]) -> tuple[Spend, ...]:
    """Turn the qualities typed into `/hit` into spends that cost nothing."""
    spends = []
    for quality, rating in typed.items():
        if quality in (*ON_TARGET, "Sunder"):
            spends += [Spend(quality)] * _most_uses(quality, rating)
    return tuple(spends)


def _most_uses(quality: str, rating: int) -> int:
    """Count how often one attack can use a quality: once, or as often as Linked's rating."""
    if quality == "Linked":
        return rating
    return min(rating, 1)


def affordable(play: FfgPlay, attack: FfgAttack) -> list[Purchase]:
    """List each thing that what is left of the roll can buy."""
    if not attack.purse and not attack.free and not attack.spends:
        return []
    first = attack.one_weapon(offhand=False)
    return [*_of_one_weapon(play, first), *_of_second_weapon(play, attack), *_on_any_hit(play, attack)]


def _of_one_weapon(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    for purchases in (criticals.affordable, _on_target, _auto_fire, _blast, _sunder):
        yield from purchases(play, attack)


def _of_second_weapon(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer a hit with the second weapon and, once that is bought, its own critical and qualities."""
    target = present(play, attack.target.id)
    if attack.offhand is None or not attack.hit or target is None:
        return
    if attack.times_bought(SECOND_HIT):
        for each in _of_one_weapon(play, attack.one_weapon(offhand=True)):
            yield replace(
                each, key=f"second.{each.key}", name=f"{each.name} (2nd)", spend=replace(each.spend, offhand=True)
            )
    elif not wiped_out(target, play.rulings):
        for each in _priced(attack, SECOND_HIT, USUAL_COST):
            yield replace(each, spend=replace(each.spend, offhand=True))


def _on_any_hit(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer, in the menu, the uses of symbols that change what a hit does."""
    target = present(play, attack.target.id)
    if not attack.hit or target is None:
        return
    menu = spending.rollers_menu(attack.purse)
    if target.is_craft:
        yield from _on_a_component(attack, target, menu)
        return
    if attack.state == "pending" and not attack.times_bought(DISABLE):
        for each in _priced(attack, DISABLE, DISABLE_COST):
            yield replace(each, name="Disable instead of damage", menu=menu)
    could_wound = attack.state == "pending" or attack.wounded
    if attack.purse.triumph >= DESTROY_COST and target.in_hand and could_wound and not attack.times_bought(DESTROY):
        yield Purchase("destroy", "Destroy target's weapon", Spend(DESTROY, triumph=DESTROY_COST), menu=menu)


def _on_a_component(attack: FfgAttack, target: FfgCharacter, menu: str) -> Iterator[Purchase]:
    """Offer to strike a part of a craft in place of the hit's damage."""
    if (
        attack.state != "pending"
        or target.kind == "minion"
        or attack.times_bought(DISABLE) + attack.times_bought(DESTROY)
    ):
        return
    for each in _priced(attack, DISABLE, DISABLE_COST):
        yield replace(each, name="Disable a component instead", menu=menu)
    if attack.purse.triumph >= DESTROY_COST:
        yield Purchase("destroy", "Destroy a component instead", Spend(DESTROY, triumph=DESTROY_COST), menu=menu)


def _sunder(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer a step of damage to the weapon that the target holds, or all that can be had. It works on a miss too."""
    target = present(play, attack.target.id)
    if not attack.weapon.rating("Sunder") or target is None:
        return
    held = target.handheld
    if held is None or held.rating("Cortosis"):
        return
    waiting = sum(spend.extra + 1 for spend in attack.spends if spend.quality == "Sunder" and not spend.done)
    steps_left = gear.DESTROYED - gear.wear_of(target, held).damage - waiting
    if steps_left > 0:
        yield from _priced(attack, "Sunder", SUNDER_COST)
    steps = min(steps_left, attack.purse.advantage // SUNDER_COST)
    if steps > 1:
        spend = Spend("Sunder", advantage=steps * SUNDER_COST, extra=steps - 1)
        yield Purchase(f"sunder.{steps}", f"Sunder ×{steps}", spend)


def _priced(attack: FfgAttack, quality: str, cost: int) -> Iterator[Purchase]:
    """Offer a quality for advantage or, failing that, for a Triumph."""
    if attack.purse.advantage >= cost:
        spend = Spend(quality, advantage=cost)
    elif attack.purse.triumph:
        spend = Spend(quality, triumph=1)
    else:
        return
    yield Purchase(quality.lower(), quality_label(quality, attack.weapon.rating(quality)), spend)


def _on_target(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer each active quality that works on the target of a hit."""
    target = present(play, attack.target.id)
    if not attack.hit or target is None or wiped_out(target, play.rulings):
        return
    if attack.state == "landed" and not can_harm(target, attack.weapon):
        return
    for quality in ON_TARGET if target.body.feels else ON_A_CRAFT:
        rating = attack.weapon.rating(quality)
        if rating and attack.times_bought(quality) < _most_uses(quality, rating):
            cost = USUAL_COST
            if quality == "Knockdown":
                cost += max(target.sheet.silhouette - 1, 0)
            yield from _priced(attack, quality, cost)


def _auto_fire(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer one more hit, on the target or on anyone but the shooter."""
    used = attack.times_bought("Auto-fire")
    if not (attack.hit and attack.autofire and used < limits.DICE):
        return
    shooters = (attack.attacker_id, attack.from_craft and attack.from_craft.id)
    choices = [id_ for id_ in bystanders(attack, play.combatants) if id_ not in shooters]
    if present(play, attack.target.id):
        choices.insert(0, attack.target.id)
    cost = USUAL_COST
    if "Auto-fire" in attack.free and not used:
        cost = 0
    if choices:
        for each in _priced(attack, "Auto-fire", cost):
            yield replace(each, choices=tuple(choices))


def _blast(play: FfgPlay, attack: FfgAttack) -> Iterator[Purchase]:
    """Offer Blast. It asks who is caught only if positions do not say. Once paid for, it takes in more for nothing."""
    if not attack.weapon.rating("Blast"):
        return
    caught = {id_ for spend in attack.spends if spend.quality == "Blast" for id_ in spend.targets}
    if caught or "Blast" in attack.free:
        cost = 0
    elif attack.hit:
        cost = USUAL_COST
    else:
        cost = BLAST_ON_A_MISS_COST
    engaged = _in_the_blast(play, attack)
    near = [*_target_in_the_blast(play, attack), *bystanders(attack, play.combatants)]
    choices = tuple(id_ for id_ in near if id_ not in caught)
    for each in _priced(attack, "Blast", cost):
        asking = replace(each, price="more targets" if caught else "", choices=choices, picks="many")
        if engaged and not caught:
            price = f"{_whom(play, attack, engaged)} · {each.spend.cost.price}".removesuffix(" · ")
            yield replace(each, spend=replace(each.spend, targets=engaged), price=price)
        elif choices and engaged is None:
            yield asking
        elif choices:  # As in a small room.
            yield replace(asking, key="widen", name="Widen Blast", menu=DO)


def _whom(play: FfgPlay, attack: FfgAttack, caught: tuple[int, ...]) -> str:
    """Name as many of those caught as a label has room for, the attacker's own side first."""
    side = play[attack.attacker.id].side if attack.attacker and attack.attacker.id in play.combatants else None
    names = [who.name for who in sorted((play[id_] for id_ in caught), key=lambda who: who.side != side)]
    shown = len(names)
    while shown > 1 and len(", ".join(names[:shown])) > NAMES_LENGTH:
        shown -= 1
    return ", ".join(names[:shown]) + (f" and {len(names) - shown} more" if shown < len(names) else "")


def _target_in_the_blast(play: FfgPlay, attack: FfgAttack) -> list[int]:
    """List the target, if they were missed or are a group with others in it."""
    target = present(play, attack.target.id)
    return [target.id] if target and (not attack.hit or _has_squadmates(target, attack, play.rulings)) else []


def _in_the_blast(play: FfgPlay, attack: FfgAttack) -> tuple[int, ...] | None:
    """List whom a Blast catches by where they stand. That is known of a roll at someone on foot in an encounter."""
    target = play.combatants.get(attack.target.id)
    if not (play.encounter.id and attack.rolled) or target is None or crews.craft_of(target, play.combatants):
        return None
    return (*_target_in_the_blast(play, attack), *(other.id for other in ground.engaged_with(play, target)))


def with_blast_moved(play: FfgPlay, attack: FfgAttack) -> FfgAttack:
    """Have a Blast that is bought go off around the attack's new target, or give its cost back if nobody is there."""
    engaged = _in_the_blast(play, attack)
    blasts = [spend for spend in attack.spends if spend.quality == "Blast"]
    if engaged is None or not blasts:
        return attack
    others = tuple(spend for spend in attack.spends if spend not in blasts)
    return replace(attack, spends=(*others, replace(blasts[0], targets=engaged)) if engaged else others)


def _has_squadmates(target: FfgCharacter, attack: FfgAttack, rulings: Rulings) -> bool:
    """Tell whether a group has anyone left who did not take the hit itself."""
    if attack.state == "landed":
        return standing(target, rulings) > 0 and attack.squadmates > 0
    return standing(target, rulings) > 1
