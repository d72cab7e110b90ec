"""Which weapon an FFG character uses."""

from collections.abc import Collection

from bot.rules.ffg import gear, ground, maneuvers
from bot.rules.ffg.combat.soak import can_harm
from bot.rules.ffg.effects import DAMAGE_STEPS
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import standing
from bot.rules.ffg.weapons import Weapon
from bot.rules.fight import supplies

USUAL_SOAK = 4  # What a foe is taken to have, since nobody can see it.


def choose(play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> Weapon | None:
    """Choose a grenade where it does more than the usual weapon, and never one that could catch a friend."""
    held = who.weapon_in_hand
    if len(who.sheet.weapons) == 1 and held and not _is_a_grenade(held):
        return held if is_of_use(held, who, target) else None
    carried = [
        each
        for each in who.sheet.weapons[: maneuvers.MOST_DRAWS]
        if each.name not in who.on_the_ground or maneuvers.lies_at_hand(play, who, each)
    ]
    grenades = [each for each in who.sheet.weapons if _is_a_grenade(each)]
    usual = weapon_for(
        who, target, [each for each in who.sheet.weapons if each in grenades or each not in (held, *carried)]
    )
    at_hand = [each for each in grenades if each in (held, *carried) and is_of_use(each, who, target)]
    throwable = [each for each in at_hand if usual is None or ground.is_within(play, who, target, each.range)]
    if not throwable:
        return usual
    beside = ground.engaged_with(play, target)
    if any(other.side == who.side for other in beside):
        return usual
    others = len([other for other in beside if play.fight.is_up(other)])
    others += target.kind == "minion" and standing(target, play.rulings) > 1

    def harm(weapon: Weapon) -> float:
        """Guess at it. About half of all throws have the advantage for Blast."""
        return _damage(who, weapon) + others * max(weapon.rating("Blast") - USUAL_SOAK, 0) / 2

    best = max(throwable, key=harm)
    return best if usual is None or best == held or harm(best) > harm(usual) else usual


def weapon_for(who: FfgCharacter, target: FfgCharacter, ruled_out: Collection[Weapon] = ()) -> Weapon | None:
    """Keep to the weapon in hand while it is of any use, and otherwise choose the most damaging that is."""
    held = who.weapon_in_hand
    if held is not None and held not in ruled_out and is_of_use(held, who, target):
        return held
    at_hand = [weapon for weapon in who.sheet.weapons[: maneuvers.MOST_DRAWS] if weapon not in ruled_out]
    useful = [weapon for weapon in at_hand if is_of_use(weapon, who, target)]
    return max(useful, key=lambda weapon: _damage(who, weapon), default=None)


def _damage(who: FfgCharacter, weapon: Weapon) -> int:
    return weapon.damage + (who.characteristic("Brawn") or 0) if weapon.adds_brawn else weapon.damage


def _is_a_grenade(weapon: Weapon) -> bool:
    return bool(weapon.rating("Blast") and weapon.rating("Limited Ammo"))


def is_of_use(weapon: Weapon, who: FfgCharacter, target: FfgCharacter) -> bool:
    """Tell whether a weapon works, and is of a kind that can harm the target."""
    wear = gear.wear_of(who, weapon)
    broken = wear.damage and DAMAGE_STEPS[wear.damage - 1].text
    is_spent = wear.empty or gear.needs_reloading(who, weapon) or supplies.is_out_of(who, weapon.name)
    return not (broken or is_spent) and can_harm(target, weapon)
