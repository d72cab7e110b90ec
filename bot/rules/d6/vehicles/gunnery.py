"""What craft bring to an attack: whose gun fires, its fire control, scale, and the speed of the target."""

from collections.abc import Mapping

from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import find, possessive
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.difficulty import Against
from bot.rules.d6.events import Modifier
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import scales, systems
from bot.rules.d6.vehicles.guns import ARC_SPELLINGS
from bot.rules.d6.vehicles.sheet import ARCS, Arc, Effect
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import crews
from bot.rules.fight.weapons import choose_gun

# The least speed, in Space units and in metres, at which a missile's difficulty rises by so much.
_OUTRUNNING = ((6, 251, 20), (5, 201, 15), (4, 151, 10), (3, 100, 5))
_COVER_DICE = {"none": 0, "1/4": 1, "1/2": 2, "3/4": 4}
_ARCS: dict[str, Arc] = {spelling: arc for arc in ARCS for spelling in ARC_SPELLINGS if ARC_SPELLINGS[spelling] == arc}


def arc_named(typed: str | None) -> Arc:
    """Read the name of an arc. With none, it is the front."""
    return "front" if typed is None else find(typed, _ARCS, "arc", "The arcs are front, left, right and back.")


def usual_gun(who: D6Character, craft: D6Character) -> Weapon | None:
    """Find the gun that is fired when none is named: the chosen one, or else the first plain one that works."""
    chosen = crews.chosen_gun(who, craft)

    def drawbacks(gun: Weapon) -> tuple[bool, ...]:
        mount = systems.mount_of(gun)
        is_special = mount.missile or mount.effect != "damage"
        return bool(_failure_of(craft, gun)), gun.name != chosen, is_special, is_spent(craft, gun)

    return min(craft.sheet.weapons, key=drawbacks, default=None)


def has_a_gun_for(play: D6Play, who: D6Character, craft: D6Character) -> bool:
    """Tell whether someone aboard has a gun to fire. The gunners come first, since each gun fires once a round."""
    crew = crews.crew_of(craft, play.combatants)
    gunners = [each for each in crew if crews.station_of(each) == "gunner" and play.fight.is_up(each)]
    guns = sum(systems.working(craft, gun).total() for gun in craft.sheet.weapons)
    return crews.station_of(who) == "gunner" or not gunners or guns > len(gunners)


def is_spent(holder: D6Character, weapon: Weapon) -> bool:
    """Tell whether a weapon has fired too lately to fire now. Of a craft's guns of one type, each has its shot."""
    fired = sum(name == weapon.name for name, _ in holder.shots)
    return fired > 0 and fired >= (systems.working(holder, weapon).total() if weapon.mount else 1)


def _failure_of(craft: D6Character, gun: Weapon) -> str:
    if not systems.working(craft, gun):
        return "it is out of action"
    return "it has no shots left" if systems.shots_left(craft, gun) == 0 else ""


def gun_used(typed: str | None, who: D6Character, craft: D6Character) -> Weapon:
    """Find the gun of an attack as it fires now, with its scale settled. Refuse one that cannot fire."""
    gun = choose_gun(typed, craft, craft.sheet.weapons, usual_gun(who, craft))
    ionized, mount = len(systems.state_of(craft).ionized), systems.mount_of(gun)
    failure = systems.frozen_as(craft).lower() or _failure_of(craft, gun)
    if not failure and ionized >= gun.damage.dice:
        failure = "ionisation has left it no dice"
    if failure:
        raise Refusal(f"{possessive(craft.name)} {gun.name} cannot fire: {failure}.")
    return replace(
        gun,
        scale=gun.scale or systems.scale_of(craft),
        damage=systems.less(gun.damage, ionized),
        mount=replace(mount, fire_control=systems.less(mount.fire_control, ionized)),
    )


def after_firing(craft: D6Character, gun: Weapon) -> D6Character:
    """Use a shot of a gun whose ammunition is counted."""
    if systems.mount_of(gun).ammunition is None:
        return craft
    fired = dict(systems.state_of(craft).fired)
    return systems.with_state(craft, fired=tuple((fired | {gun.name: fired.get(gun.name, 0) + 1}).items()))


def dice_larger(weapon: Weapon, target: D6Character) -> int:
    """Count the dice by which a weapon's scale is above its target's. They join the damage, and the target's dodge."""
    return scales.dice_larger(weapon.scale or "character", systems.scale_of(target))


def dice_smaller(weapon: Weapon, target: D6Character) -> int:
    """Count the dice by which a weapon's scale is below its target's. They join the roll to hit, and the resistance."""
    return scales.dice_larger(systems.scale_of(target), weapon.scale or "character")


def scale_gap(weapon: Weapon, target: D6Character) -> int:
    """Count the dice by which a weapon's scale is above its target's, or below 0 under it."""
    return scales.DICE[weapon.scale or "character"] - scales.DICE[systems.scale_of(target)]


def to_hit(weapon: Weapon, target: D6Character) -> tuple[Modifier, ...]:
    """List what a gun's fire control and a larger target add to a roll to hit. No Force Point doubles them."""
    fire_control, smaller = weapon.mount and weapon.mount.fire_control, dice_smaller(weapon, target)
    aimed = (Modifier("fire control", fire_control),) if fire_control else ()
    return (*aimed, Modifier("scale", Code(smaller))) if smaller else aimed


def outrunning(weapon: Weapon, target: D6Character) -> Against:
    """Give what a craft's speed adds to the difficulty of a missile, a bomb or a torpedo."""
    if weapon.mount is None or not weapon.mount.missile:
        return ()
    speed, in_space = systems.distance(target), systems.sheet_of(target).is_starship
    for units, metres, added in _OUTRUNNING:
        if speed >= (units if in_space else metres):
            return (("target's speed", added),)
    return ()


def cover_aboard(attacker: D6Character, target: D6Character, combatants: Mapping[int, D6Character]) -> int:
    """Count the dice of cover that a craft gives someone aboard from those outside, refusing if it is full."""
    craft = crews.ridden_by(target, combatants)
    if craft is None or crews.craft_of(attacker, combatants) == craft:
        return 0
    cover = systems.sheet_of(craft).cover
    if cover == "full":
        cause = (
            f"{target.name} is inside {craft.name}, which gives full cover. Attack the craft, or have them leave it."
        )
        raise Refusal(cause, [Suggestion("target", craft.name)])
    return _COVER_DICE[cover]


def effect_of(weapon: Weapon) -> Effect:
    """Name the column of the chart that a weapon uses against a craft."""
    if weapon.mount:
        return weapon.mount.effect
    return "ion" if weapon.is_ion else "damage"


def resistance(craft: D6Character, weapon: Weapon, arc: Arc) -> Code:
    """Take hull, the gap in scale, and the shields on an arc. Those do nothing against ion or a tractor beam."""
    code = systems.sheet_of(craft).hull + Code(dice_smaller(weapon, craft))
    if effect_of(weapon) == "damage":
        return code + systems.shields_on(craft, arc)
    return code
