"""What one hit does against soak, or against a craft's armor."""

from typing import Literal

from bot.rules.common.events import Reminded
from bot.rules.ffg import lapsing
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.events import IonHarmless, Struck
from bot.rules.ffg.harm import inflict_strain, suffer_wounds
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight.combatant import Outcome

SCALE = 10  # A point of planetary damage, of armor or of Breach is worth so many of a person's.


def scaled(weapon: Weapon, who: FfgCharacter) -> Literal["", "up", "down"]:
    """Tell which way a hit crosses between the scale of people and that of craft, if it does."""
    if weapon.is_planetary == who.body.is_planetary:
        return ""
    return "up" if weapon.is_planetary else "down"


def measure(who: FfgCharacter, attack: FfgAttack, cause: str, damage: int, parried: int = 0, times: int = 1) -> Struck:
    """Work out how much of a hit gets past soak."""
    weapon, scale = attack.weapon, scaled(attack.weapon, who)
    blow, soak = damage + attack.successes, who.soak
    if scale == "up":
        blow *= SCALE
    elif scale == "down":
        soak *= SCALE
    if weapon.is_planetary and not scale:
        piercing = min(weapon.rating("Breach"), soak)
    else:
        piercing = min(weapon.rating("Pierce") + SCALE * weapon.rating("Breach"), soak)
    pierced = 0 if who.sheet.cortosis else piercing
    if attack.ignores_soak:
        piercing = pierced = soak
    taken = 0
    if can_harm(who, attack.weapon):
        taken = max(blow - parried - (soak - pierced), 0)
    if scale == "down":
        taken //= SCALE
    return Struck(
        cause,
        damage,
        attack.successes,
        soak,
        taken=taken,
        track=who.body.strain_track if attack.stun or weapon.always_stuns else who.body.wound_track,
        pierced=pierced,
        parried=parried,
        times=times,
        cortosis=pierced < piercing,
        scaled=scale,
    )


def can_harm(who: FfgCharacter, weapon: Weapon) -> bool:
    """Tell whether a weapon does anything to its target: ion harms only droids and craft, and stun no craft."""
    if not who.body.feels:
        return bool(weapon.rating("Ion")) or not weapon.always_stuns
    return who.sheet.droid or not weapon.rating("Ion")


def strike(who: FfgCharacter, attack: FfgAttack, struck: Struck, rulings: Rulings) -> FfgOutcome:
    """Suffer a measured hit."""
    if not can_harm(who, attack.weapon):
        return Outcome(
            who, (IonHarmless() if attack.weapon.rating("Ion") else Reminded("Stun", "It does nothing to a craft."),)
        )
    suffer = inflict_strain if struck.track == who.body.strain_track else suffer_wounds
    outcome = Outcome(who, (struck,)).then(suffer, struck.taken * struck.times, rulings, "", attack.critical(who))
    if who.is_craft and attack.from_craft is not None and attack.from_craft.adds_strain:
        outcome = outcome.then(inflict_strain, 1, rulings, "Fire Discipline")
    if struck.taken:
        outcome = outcome.then(lapsing.lose_by, "damage")
    return outcome
