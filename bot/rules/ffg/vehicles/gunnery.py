"""What craft bring to an attack: whose gun fires, how hard the shot is, and which zone it strikes."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import possessive
from bot.rules.common.values import replace
from bot.rules.ffg import gear
from bot.rules.ffg.dice import Source, pool_of
from bot.rules.ffg.elements import AddsCraftDefense, AddsDice, E, Element, ShrinksSilhouette
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.zones import MOST_DEFENSE, ZONES, Zone
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import Mount, Weapon
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.weapons import choose_gun

SILHOUETTE = "Silhouette"
EVASIVE = "evasive"
ADVANTAGE = "advantage"
FIRE_DISCIPLINE = "fire-discipline"
FIRE_CONTROL = "fire-control"
PUNISHING_FIRE = "punishing-fire"
SPOOFING = "spoofing"
FASTEST_BARRAGE = 3


def usual_gun(who: FfgCharacter, craft: FfgCharacter) -> Weapon | None:
    """Find the gun that is fired when none is named: the chosen one, or else the first plain one that is ready.

    A pilot reaches for the fixed guns first, and anyone else for a turret.
    """
    chosen = crews.chosen_gun(who, craft)
    is_pilot = crews.station_of(who) == "pilot"

    def drawbacks(gun: Weapon) -> tuple[bool, ...]:
        is_special = bool(gun.rating("Limited Ammo")) or not gun.deals_damage
        is_turret = (gun.mount or Mount()).arcs == ZONES
        is_busy = not gear.guns_ready(craft, gun)
        return bool(_failure_of(craft, gun)), gun.name != chosen, is_special, is_busy, is_turret == is_pilot

    return min(craft.sheet.weapons, key=drawbacks, default=None)


def gun_used(typed: str | None, who: FfgCharacter, craft: FfgCharacter, rulings: Rulings) -> Weapon:
    """Find the gun of an attack, refusing one that cannot fire."""
    gun = choose_gun(typed, craft, craft.sheet.weapons, usual_gun(who, craft))
    if down := state(craft, rulings):
        raise Refusal(f"{craft.name} is {down.lower()}, so its guns have no power. `/vehicle repair` may restore it.")
    if failure := _failure_of(craft, gun):
        raise Refusal(
            f"{possessive(craft.name)} {gun.name} cannot fire: {failure}. `/condition remove` overrules that."
        )
    return gun


def can_fire_at(play: FfgPlay, who: FfgCharacter, target: FfgCharacter) -> bool:
    """Tell whether someone has anything to attack a target with. From a starship, only its guns reach outside."""
    craft = crews.craft_of(who, play.combatants)
    if craft is None or crews.ridden_by(target, play.combatants) == craft:
        return True
    if crews.station_of(who) == "passenger" or not craft.guns:
        return not (who.is_craft or systems.frame_of(craft).starship)
    ready = [gun for gun in craft.guns if not any(gear.objections(craft, gun, in_encounter=True))]
    return not state(craft, play.rulings) and any(not _failure_of(craft, gun) for gun in ready)


def _failure_of(craft: FfgCharacter, gun: Weapon) -> str:
    """Name what has put a gun out of use, if anything has. A battery is out once each of its guns is."""
    if for_all := systems.state_of(craft).denied_by("guns"):
        return for_all[0]
    struck = [effect for effect in systems.state_of(craft).active if effect.gun == gun.name]
    return struck[0].name if len(struck) >= (gun.mount or Mount()).count else ""


def _has_the_advantage(craft: FfgCharacter | None, target: FfgCharacter) -> bool:
    held = None if craft is None else systems.state_of(craft).held(ADVANTAGE)
    return held is not None and held.foe == target.id


def zone_struck(arc: str | None, craft: FfgCharacter | None, target: FfgCharacter) -> Zone | None:
    """Settle where a craft is struck: as typed, or where an attacker with the advantage would choose."""
    if not target.is_craft:
        return None
    if arc is not None:
        return systems.zone_on(target, arc)
    if _has_the_advantage(craft, target):
        return min(systems.zones_of(target), key=lambda zone: systems.defense(target, zone))
    return systems.usual_zone(target)


def _pilots_talents(play: FfgPlay, target: FfgCharacter, kind: type[E]) -> list[E]:
    """List the talents with which a craft's pilot guards it. Those that cost something guard only a person."""
    pilot = crews.pilot_of(target, play.combatants)
    if pilot is None:
        return []
    return [each for each in pilot.sheet.unasked.of(kind) if each.on in ("attack on them", "attack on their craft")]


def by_silhouette(play: FfgPlay, firer: int, target: FfgCharacter, craft: FfgCharacter | None = None) -> list[Source]:
    """Take a gun's difficulty from the two silhouettes, and then whatever makes the target seem smaller or larger."""
    size = target.sheet.silhouette
    dice_for = partial(silhouette_difficulty, firer)
    found = [Source(SILHOUETTE, pool_of(difficulty=dice_for(size)))]
    for talent in _pilots_talents(play, target, ShrinksSilhouette):
        found.append(Source(talent.name, pool_of(difficulty=dice_for(size - talent.amount) - dice_for(size))))
        size -= talent.amount
    if craft is not None and (control := systems.state_of(craft).held(FIRE_CONTROL)):
        found.append(Source(control.name, removed=pool_of(difficulty=dice_for(size) - dice_for(size + 1))))
    return [source for source in found if source.changes_pool]


def silhouette_difficulty(firer: int, target: int) -> int:
    """Count the difficulty dice of a shot: the larger the firer is than its target, the more."""
    larger_by = firer - target
    if larger_by <= -2:
        return 1
    if larger_by <= 1:
        return 2
    return min(larger_by + 1, 5)


def from_firing_craft(craft: FfgCharacter, target: FfgCharacter) -> Iterator[Source]:
    """Take what a craft's maneuvers, crew and damage add to a shot from it."""
    for effect in systems.state_of(craft).active:
        if not (effect.key == EVASIVE and _has_the_advantage(craft, target)):
            yield from (each.source() for each in effect.row.elements(AddsDice) if each.on == "attack")


def from_target_craft(
    play: FfgPlay, weapon: Weapon, craft: FfgCharacter | None, target: FfgCharacter, zone: Zone
) -> Iterator[Source]:
    """Take what a craft's shields, pilot and maneuvers add to a shot at it. With no power, it has none of them."""
    if state(target, play.rulings):
        return
    defense = systems.defense(target, zone)
    yield Source(f"{zone.capitalize()} defense", pool_of(setback=defense))
    for talent in _pilots_talents(play, target, Element):
        if isinstance(talent, AddsCraftDefense):
            yield Source(talent.name, pool_of(setback=min(talent.amount, MOST_DEFENSE - defense)))
        elif isinstance(talent, AddsDice):
            yield talent.source()
    for effect in systems.state_of(target).active:
        if not (effect.key == EVASIVE and _has_the_advantage(craft, target)):
            yield from (each.source() for each in effect.row.elements(AddsDice) if each.on == "attack on them")
        if effect.key == SPOOFING and weapon.rating("Guided"):
            yield effect.row.times(effect.amount).dice()


def guns_in_a_barrage(craft: FfgCharacter, gun: Weapon, target: FfgCharacter) -> int:
    """Count the like guns of one arc that could join a shot between capital ships, if two or more could."""
    if systems.is_small(craft) or systems.is_small(target):
        return 0
    mount = gun.mount or Mount()
    in_one_arc = mount.count if mount.arcs == ZONES else mount.count // max(len(mount.arcs), 1)
    guns = min(in_one_arc, gear.guns_ready(craft, gun))
    return guns if guns > 1 and systems.speed(craft) <= FASTEST_BARRAGE else 0


def after_firing(craft: FfgCharacter) -> FfgOutcome:
    """Use up one gunner's share of Fire Discipline."""
    drill = systems.state_of(craft).held(FIRE_DISCIPLINE)
    if drill is None:
        return Outcome(craft)
    if drill.amount > 1:
        return systems.change(craft, drill, replace(drill, amount=drill.amount - 1))
    return systems.change(craft, drill)
