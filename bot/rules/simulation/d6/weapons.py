"""Which weapon a D6 character uses."""

from bot.rules.d6 import ground
from bot.rules.d6.combat import reach, zones
from bot.rules.d6.maneuvers import MOST_WEAPONS_OFFERED
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.weapons import WEAPONS, Weapon
from bot.rules.fight import supplies

USUAL_DICE = 3  # Of a foe's Strength, which nobody can see, and of a weapon that is in no catalogue.


def firepower(in_hand: str | None) -> int:
    """Guess the dice of damage of a foe's weapon, from its name alone."""
    known = WEAPONS.get(in_hand or "Unarmed")
    return USUAL_DICE if known is None else known.damage.dice + USUAL_DICE * known.adds_strength


def choose(play: D6Play, who: D6Character, target: D6Character) -> Weapon:
    """Choose a grenade that the sheet counts, for foes who stand together, or else the usual weapon."""
    grenades = [each for each in _at_hand(play, who) if each.blast and _can_throw(play, who, each, target)]
    for grenade in grenades:
        near = [each for each in play.present if ground.gap(play, each, target) <= _radii(grenade)[0]]
        is_worth_one = who.sheet.supplies.get(grenade.name) and sum(map(play.fight.is_up, near)) > 1
        if is_worth_one or grenade.name == who.in_hand:
            return grenade
    if (held := who.weapon_in_hand) is not None and not held.blast:
        return held
    return next((each for each in _at_hand(play, who) if not each.blast), next(iter(grenades), WEAPONS["Unarmed"]))


def weapon_for(who: D6Character) -> Weapon:
    """Keep to the weapon in hand, and otherwise choose the first on the sheet that is no grenade."""
    if (held := who.weapon_in_hand) is not None:
        return held
    carried = who.sheet.weapons[:MOST_WEAPONS_OFFERED]
    return min(carried, key=lambda weapon: bool(weapon.blast), default=WEAPONS["Unarmed"])


def could_catch_a_friend(play: D6Play, who: D6Character, weapon: Weapon, target: D6Character) -> bool:
    """Tell whether a blast could reach anyone of the attacker's side, themself included, on the worst miss there is."""
    if not weapon.blast:
        return False
    worst_miss = 6 * zones.DEVIATION_DICE.get(reach.of(play, None, weapon, who, target).band, 1)
    danger = _radii(weapon)[-1] + worst_miss
    return any(each.side == who.side and ground.gap(play, each, target) <= danger for each in play.present)


def _can_throw(play: D6Play, who: D6Character, grenade: Weapon, target: D6Character) -> bool:
    if supplies.is_out_of(who, grenade.name) or not grenade.ranges or not play.encounter.id:
        return False
    return ground.gap(play, who, target) <= grenade.ranges[-1] and not could_catch_a_friend(play, who, grenade, target)


def _radii(grenade: Weapon) -> tuple[int, ...]:
    return grenade.radii or zones.USUAL_RADII[: len(grenade.blast)]


def _at_hand(play: D6Play, who: D6Character) -> list[Weapon]:
    """List a character's weapons, but for any that they dropped and have walked away from."""
    lies_at = who.stride.left_weapon_at
    left_behind = () if lies_at is None or abs(lies_at - ground.at(play, who)) <= ground.REACH else who.on_the_ground
    return [each for each in who.sheet.weapons[:MOST_WEAPONS_OFFERED] if each.name not in left_behind]
