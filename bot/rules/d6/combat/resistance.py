"""Resisting damage, with Strength and whatever armour counts against it, or with a craft's hull and shields."""

from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.codes import Code
from bot.rules.d6.combat.attack import D6Attack, D6Resolution
from bot.rules.d6.dice import throw
from bot.rules.d6.events import ResistanceRolled, Unaffected
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import gunnery
from bot.rules.d6.vehicles.sheet import Arc
from bot.rules.d6.weapons import Weapon
from bot.rules.fight.attack import Resolution
from bot.rules.fight.combatant import Outcome


def resistance_to(weapon: Weapon, target: D6Character, track: Track, *, stun: bool, arc: Arc = "front") -> Code:
    """Take the code with which a character or a craft resists a weapon."""
    if target.is_craft:
        return gunnery.resistance(target, weapon, arc)
    strength, armor = checks.strength(target), target.sheet.armor
    if stun and not track.armor_resists_stun():
        return strength
    if weapon.physical:
        return strength + armor.physical
    return strength + armor.energy


def immunity(attack: D6Attack, who: D6Character) -> Unaffected | None:
    """Say why an attack can do nothing to someone, if so. Ion works only on circuits, and other stun only on flesh."""
    if attack.weapon.is_ion:
        return None if who.is_droid or who.is_craft else Unaffected("ion")
    return Unaffected("stun") if attack.stun and who.is_droid else None


def resist_afresh(attack: D6Attack, target: D6Character, track: Track) -> D6Resolution:
    """Roll the target's resistance from their sheet as it is now."""
    code = resistance_to(attack.weapon, target, track, stun=attack.stun, arc=attack.arc)
    thrown = throw(code, track.rulings)
    attack = replace(attack, resistance=thrown, resisted_with=code)
    return Resolution(attack, (Outcome(target, (ResistanceRolled(thrown),)),))
