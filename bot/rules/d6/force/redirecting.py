"""Sending a parried bolt at someone, which is an attack of its own."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.combat import making, parry, planning, pool, reach
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight import acting, attacking
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer, TurnOffer


def offers(play: D6Play, bolt: D6Attack) -> Iterator[TurnOffer]:
    """Offer a button for a bolt's likeliest target, who is its shooter, and a menu of the other foes."""
    jedi = play[bolt.target.id]
    if not _can_redirect(play, bolt, jedi):
        return
    menu = f"{jedi.name} redirects at someone else"
    for place, foe in enumerate(sorted(acting.foes(play.fight, jedi), key=lambda foe: foe.id != bolt.attacker_id)):
        key, take = f"redirect.{foe.id}", partial(_redirect, bolt, jedi, play[foe.id])
        if place:
            yield Offer(key, f"Redirect at {foe.name}", "", take, menu=menu, command="Redirect")
        else:
            yield Offer(key, "Redirect", f"{jedi.name} at {foe.name}", take, command="Redirect")


def _can_redirect(play: D6Play, bolt: D6Attack, jedi: D6Character) -> bool:
    """Tell whether a lightsaber parry that was not a full one stopped a bolt, and a declared action is left over."""
    standing = jedi.round.parry
    if bolt.state != "missed" or bolt.redirected or standing is None or standing.full:
        return False
    parried = parry.is_bolt(bolt.weapon) and bolt.base == standing.total and bolt.total < standing.total
    if not (parried and parry.defense_against(bolt.weapon, jedi) is standing and parry.can_parry_bolts(jedi)):
        return False
    has_an_action = jedi.round.declared > jedi.round.actions_taken
    return has_an_action and "control" in jedi.sheet.codes and checks.can_react_with(jedi, "control", play.rulings)


def _redirect(bolt: D6Attack, jedi: D6Character, target: D6Character, play: D6Play, _: Chosen) -> None:
    """Roll control to hit with a bolt. Its range bands and its damage are those of the weapon that fired it."""
    play.fight = play.fight.with_attack(replace(bolt, redirected=True, attack_points_left=0))
    options = AttackOptions(stun=bolt.stun)
    known = bolt.range if target.id == bolt.attacker_id and not play.encounter.id else ""
    weapon = replace(bolt.weapon, name="Redirected bolt", ion=bolt.weapon.is_ion)
    distance = reach.of(play, known or None, weapon, jedi, target)
    to_hit = pool.difficulty_to_hit(options, weapon, distance, jedi, target, play.rulings)
    plan = planning.with_weapon(options, weapon, "control", to_hit, jedi, target, play.rulings)
    plan = replace(plan, check=replace(plan.check, ready=Outcome(actions.take_another(jedi))))
    attacking.keep_rolled(play, replace(making.attack(play, plan), damage_points_left=0))
