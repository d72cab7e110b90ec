"""Which weapon an FFG character uses."""

from bot.rules.ffg import checks, gear, ground, maneuvers
from bot.rules.ffg.combat.soak import can_harm
from bot.rules.ffg.effects import DAMAGE_STEPS
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import standing
from bot.rules.ffg.weapons import WEAPONS, Weapon
from bot.rules.fight import supplies

# What a foe is taken to have, since nobody can see their numbers.
USUAL_SOAK = 4
USUAL_BRAWN = 3
USUAL_DAMAGE = 6  # For a weapon that is in no catalogue.

WORTH_A_DRAW = 2  # Damage.


def firepower(in_hand: str | None) -> int:
    """Guess the damage of a foe's weapon, from its name alone."""
    if in_hand is None:
        return 0
    known = WEAPONS.get(in_hand)
    return USUAL_DAMAGE if known is None else known.damage + USUAL_BRAWN * known.adds_brawn


def choose(play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> Weapon | None:
    """Choose the weapon that promises most from here. Whoever holds one that stuns means to, and keeps to it."""
    held = who.weapon_in_hand
    carried = [
        each
        for nth, each in enumerate(who.sheet.weapons)
        if each is held or nth < maneuvers.MOST_DRAWS
        if each.name not in who.on_the_ground or maneuvers.lies_at_hand(play, who, each)
        if is_of_use(each, who, target) and not (_is_a_grenade(each) and _is_beside_a_friend(play, who, target))
    ]
    if len(carried) < 2:
        return next(iter(carried), None)
    if held and held.rating("Stun Damage") and held in carried:
        return held
    band = ground.between(play, who, target)

    def promise(weapon: Weapon) -> tuple[bool, float]:
        is_in_reach = not ground.is_beyond(band, weapon.range)
        harm: float = _harm(who, weapon, play.rulings) + WORTH_A_DRAW * (weapon is held)
        if is_in_reach and weapon.rating("Blast") > USUAL_SOAK:  # About half of all hits have the advantage for it.
            harm += _others_caught(play, target) * (weapon.rating("Blast") - USUAL_SOAK) / 2
        if weapon.rating("Limited Ammo"):  # Something else will have to be drawn afterwards.
            harm -= WORTH_A_DRAW
        # Whoever holds a blade has chosen to close in.
        return is_in_reach or (weapon is held and weapon.is_close), harm

    return max(carried, key=promise)


def weapon_for(who: FfgCharacter, target: FfgCharacter, rulings: Rulings) -> Weapon | None:
    """Give the weapon in hand if it is of any use, and otherwise the best that is, wherever anyone stands."""
    held = who.weapon_in_hand
    if held is not None and is_of_use(held, who, target):
        return held
    useful = [weapon for weapon in who.sheet.weapons[: maneuvers.MOST_DRAWS] if is_of_use(weapon, who, target)]
    return max(useful, key=lambda weapon: _harm(who, weapon, rulings), default=None)


def is_of_use(weapon: Weapon, who: FfgCharacter, target: FfgCharacter) -> bool:
    """Tell whether a weapon works, and is of a kind that can harm the target."""
    wear = gear.wear_of(who, weapon)
    broken = wear.damage and DAMAGE_STEPS[wear.damage - 1].text
    is_spent = wear.empty or gear.needs_reloading(who, weapon) or supplies.is_out_of(who, weapon.name)
    return not (broken or is_spent) and can_harm(target, weapon)


def _harm(who: FfgCharacter, weapon: Weapon, rulings: Rulings) -> int:
    """Rate a weapon by its damage, the soak that it ignores, and its wielder's dice."""
    brawn = who.characteristic("Brawn") or 0 if weapon.adds_brawn else 0
    ignored = USUAL_SOAK if weapon.rating("Breach") else min(weapon.rating("Pierce"), USUAL_SOAK)
    return weapon.damage + brawn + ignored + sum(checks.ratings(who, weapon.skill, rulings))


def _is_a_grenade(weapon: Weapon) -> bool:
    return bool(weapon.rating("Blast") and weapon.rating("Limited Ammo"))


def _is_beside_a_friend(play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> bool:
    return any(other.side == who.side for other in ground.engaged_with(play, target))


def _others_caught(play: FfgPlay, target: FfgCharacter) -> int:
    has_squadmates = target.kind == "minion" and standing(target, play.rulings) > 1
    beside = ground.engaged_with(play, target)
    return has_squadmates + len([other for other in beside if other.side == target.side and play.fight.is_up(other)])
