"""Absorb/dissipate energy, as a reaction to a hit that waits."""

from functools import partial

from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, conditions, surprise
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.events import Absorbed
from bot.rules.d6.force import dark_side
from bot.rules.d6.force.powers import ABSORB_ENERGY
from bot.rules.d6.play import AttackOffer, D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import BANDS
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.offers import Chosen, Offer


def offers(play: D6Play, attack: D6Attack) -> list[AttackOffer]:
    """Offer one try at a shot of energy, to a target who has the power and can still act."""
    target = play.combatants.get(attack.target.id)
    if target is None or not can_absorb(target, play.rulings):
        return []
    weapon = attack.weapon
    is_a_shot_of_energy = not (weapon.is_close or weapon.physical or weapon.blast)
    untried = attack.state == "pending" and attack.absorption == "untried"
    if not (untried and is_a_shot_of_energy) or attack.blow is None or attack.disarms:
        return []
    if surprise.is_surprised(play, target):
        return []
    take = partial(_absorb, attack, attack.blow.total, target)
    return [Offer("absorb", "Absorb", "an action", take, "target", holds=True, speaks_for_itself=True)]


def can_absorb(who: D6Character, track: Track) -> bool:
    """Tell whether a character has the power, and can still react with it."""
    has_it = ABSORB_ENERGY in who.sheet.powers and "control" in who.sheet.codes
    return has_it and checks.can_react_with(who, "control", track)


def roll(who: D6Character, damage: int, track: Track) -> tuple[D6Outcome, bool]:
    """Roll control, which must reach Moderate and exceed the damage. Also tell whether it did, and so stops it all."""
    needed = max(BANDS["Difficult" if dark_side.is_refusing(who) else "Moderate"], damage + 1)
    outcome = conditions.end(who, "aim")
    reasons = checks.modifiers(outcome.who, "control", CheckOptions(), track)
    thrown = checks.throw_for(reasons, None, track)
    told = (*outcome.events, Absorbed(tuple(reasons), thrown, needed))
    return Outcome(actions.take_another(outcome.who), told), thrown.total >= needed


def _absorb(attack: D6Attack, damage: int, target: D6Character, play: D6Play, _: Chosen) -> D6Attack:
    outcome, stopped = roll(target, damage, play.rulings)
    play.record(outcome)
    if stopped:
        return replace(attack, absorption="stopped", attack_points_left=0)
    return replace(attack, absorption="failed")
