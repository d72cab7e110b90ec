"""The state of a carried weapon: ammunition, Prepare, Slow-Firing and damage.

Only weapons on the sheet are tracked. A weapon that should not be fired still is, with a warning.
"""

from collections.abc import Iterator
from functools import lru_cache

from bot.rules.common.events import Event, Reminded
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source
from bot.rules.ffg.effects import DAMAGE_STEPS
from bot.rules.ffg.events import WeaponChanged
from bot.rules.ffg.play import FfgFeature
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.weapons import Mount, Weapon, Wear
from bot.rules.fight import supplies
from bot.rules.fight.belongings import RELOAD
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.turn import RuleBroken
from bot.rules.fight.vitals import Status

DESTROYED = len(DAMAGE_STEPS)
UNUSABLE = DESTROYED - 1
DROPPED, HAS_FIRED = "weapon dropped", "gun has fired this round"
NOT_READY = "weapon not ready"  # All that is said of one on a hidden sheet.


def carries(who: FfgCharacter, weapon: Weapon) -> bool:
    """Tell whether a weapon is on a character's sheet."""
    return weapon.name in who.weapon_names


def in_off_hand(who: FfgCharacter) -> Weapon | None:
    """Find what a free hand holds: the second weapon of the last attack with two, or else a shield that is carried."""
    weapons, held = who.sheet.weapons, who.weapon_in_hand
    if len(weapons) <= 1 or (held is not None and held.is_two_handed):
        return None
    others = [each for each in weapons if each.name != who.in_hand and (each.name == who.off_hand or each.is_shield)]
    others = [each for each in others if each.name not in who.on_the_ground]
    usable = [each for each in others if not each.is_two_handed and wear_of(who, each).damage < UNUSABLE]
    return max(usable, key=lambda weapon: weapon.name == who.off_hand, default=None)


def wielded(who: FfgCharacter) -> list[Weapon]:
    """List the weapons in a character's two hands."""
    return [weapon for weapon in (who.weapon_in_hand, in_off_hand(who)) if weapon is not None]


def wear_of(who: FfgCharacter, weapon: Weapon) -> Wear:
    """Return the state of a character's weapon."""
    for wear in who.wear:
        if wear.weapon == weapon.name:
            return wear
    return _as_new(weapon.name)


@lru_cache(256)  # Every attack asks several times.
def _as_new(weapon: str) -> Wear:
    return Wear(weapon)


def with_wear(who: FfgCharacter, *changed: Wear) -> FfgCharacter:
    """Record the state of weapons. Nothing is kept for one that is as new, or is no longer carried."""
    carried = [weapon.name for weapon in who.sheet.weapons]
    by_name = {wear.weapon: wear for wear in (*who.wear, *changed)}
    return replace(who, wear=tuple(wear for name, wear in by_name.items() if name in carried and wear != Wear(name)))


def damage_dice(who: FfgCharacter, weapon: Weapon) -> list[Source]:
    """Return what a weapon's damage adds to an attack with it."""
    steps = wear_of(who, weapon).damage
    if not steps:
        return []
    return [DAMAGE_STEPS[steps - 1].dice()]


def maneuvers_to_prepare(who: FfgCharacter, weapon: Weapon) -> int:
    """Count the maneuvers that a weapon still needs before it can attack."""
    return max(weapon.rating("Prepare") - wear_of(who, weapon).prepared, 0)


def needs_reloading(who: FfgCharacter, weapon: Weapon) -> bool:
    """Tell whether a weapon has used all of its Limited Ammo."""
    return weapon.name not in who.sheet.supplies and 0 < weapon.rating("Limited Ammo") <= wear_of(who, weapon).shots


def fire(who: FfgCharacter, weapon: Weapon, *, in_encounter: bool) -> FfgOutcome:
    """Use a weapon for one attack roll, hit or miss. Maneuvers and rounds are only counted in an encounter."""
    if not carries(who, weapon):
        return Outcome(who)
    warnings: tuple[Event, ...] = tuple(
        RuleBroken(text) if text in (DROPPED, HAS_FIRED) else Reminded(weapon.name, text)
        for text in objections(who, weapon, in_encounter=in_encounter)
    )
    before = wear_of(who, weapon)
    if weapon.name in who.sheet.supplies:  # Its count stands in for its Limited Ammo.
        return Outcome(with_wear(who, replace(before, shots=0)), warnings).then(supplies.use, weapon.name)
    wear = replace(before, shots=min(before.shots + 1, weapon.rating("Limited Ammo")), dropped=False, fell_at=None)
    if in_encounter and weapon.mount is not None:
        wear = _with_guns_fired(wear, weapon, min(guns_ready(who, weapon), 1))
    elif in_encounter and weapon.rating("Slow-Firing"):
        wear = replace(wear, cooling=weapon.rating("Slow-Firing") + 1)  # This round has to end as well.
    if wear == before:
        return Outcome(who, warnings)
    return Outcome(with_wear(who, wear), warnings)


def guns_ready(craft: FfgCharacter, gun: Weapon) -> int:
    """Count those of a craft's like guns that have not fired this round, and are not cooling."""
    return max((gun.mount or Mount()).count - sum(wear_of(craft, gun).fired), 0)


def _with_guns_fired(wear: Wear, gun: Weapon, guns: int) -> Wear:
    idle = gun.rating("Slow-Firing")  # Rounds, after this one.
    fired = [*wear.fired, *[0] * (idle + 1 - len(wear.fired))]
    fired[idle] += guns
    return replace(wear, fired=tuple(fired) if guns else wear.fired)


def fire_more(craft: FfgCharacter, gun: Weapon, guns: int) -> FfgOutcome:
    """Fire more of a craft's like guns along with the first."""
    return Outcome(with_wear(craft, _with_guns_fired(wear_of(craft, gun), gun, min(guns, guns_ready(craft, gun)))))


def _rounds_until_ready(wear: Wear) -> int:
    return next(rounds for rounds, guns in enumerate(wear.fired, 1) if guns)


def objections(who: FfgCharacter, weapon: Weapon, *, in_encounter: bool) -> Iterator[str]:
    """Say what the rules have against an attack with a weapon now."""
    wear = wear_of(who, weapon)
    if wear.damage and (unusable := DAMAGE_STEPS[wear.damage - 1].text):
        yield unusable
    if wear.dropped:
        yield DROPPED
    if wear.empty:
        yield "Out of ammo for this encounter."
    elif needs_reloading(who, weapon):
        yield "None left. `/gear reload` takes a fresh supply."
    if in_encounter and (needed := maneuvers_to_prepare(who, weapon)):
        yield f"Needs {counted(needed, 'maneuver')} to prepare first."
    if wear.cooling:
        yield f"Slow-Firing: not ready for {counted(wear.cooling, 'round')}."
    if in_encounter and not guns_ready(who, weapon) and weapon.rating("Slow-Firing"):
        yield f"Slow-Firing: not ready for {counted(_rounds_until_ready(wear), 'round')}."
    elif in_encounter and not guns_ready(who, weapon):
        yield HAS_FIRED


def let_go(who: FfgCharacter) -> FfgOutcome:
    """Lose hold of the weapon in hand. In an encounter it lies where it fell."""
    if who.is_in_the_order and (held := who.handheld):
        who = with_wear(who, replace(wear_of(who, held), dropped=True, fell_at=who.place.at if who.place else None))
    return Outcome(replace(who, in_hand=None))


def pick_up(who: FfgCharacter, weapon: Weapon) -> FfgOutcome:
    """Take a dropped weapon in hand."""
    held = replace(who, in_hand=weapon.name, off_hand="")
    return Outcome(with_wear(held, replace(wear_of(who, weapon), dropped=False, fell_at=None)))


def reload(who: FfgCharacter, weapon: Weapon) -> FfgOutcome:
    """Load a fresh supply. An extra reload is used up on what a Despair emptied, and never on Limited Ammo."""
    wear = wear_of(who, weapon)
    loaded = Outcome(with_wear(who, replace(wear, shots=0, empty=False)))
    return loaded.then(supplies.use, RELOAD) if wear.empty else loaded


def run_dry(who: FfgCharacter, weapon: Weapon) -> FfgOutcome:
    """Leave a weapon empty for the encounter."""
    return Outcome(with_wear(who, replace(wear_of(who, weapon), empty=True)))


def prepare(who: FfgCharacter, weapon: Weapon) -> FfgOutcome:
    """Spend one maneuver on setting a weapon up."""
    wear = wear_of(who, weapon)
    return Outcome(with_wear(who, replace(wear, prepared=wear.prepared + 1)))


def damage(who: FfgCharacter, weapon: Weapon, steps: int) -> FfgOutcome:
    """Damage a weapon by some steps. One that is destroyed is no longer in hand."""
    wear = wear_of(who, weapon)
    wear = replace(wear, damage=min(wear.damage + steps, DESTROYED))
    if wear.damage == DESTROYED and who.in_hand == weapon.name:
        who = replace(who, in_hand=None)
    return Outcome(with_wear(who, wear), (WeaponChanged(weapon.name, DAMAGE_STEPS[wear.damage - 1].name),))


def mend(who: FfgCharacter, weapon: Weapon) -> FfgOutcome:
    """Take away all of a weapon's damage."""
    mended = with_wear(who, replace(wear_of(who, weapon), damage=0))
    return Outcome(mended, (WeaponChanged(weapon.name, "repaired"),))


def end_round(who: FfgCharacter) -> FfgOutcome:
    """Bring slow weapons a round nearer to firing."""
    if not who.wear:
        return Outcome(who)
    cooler = [replace(wear, cooling=max(wear.cooling - 1, 0), fired=wear.fired[1:]) for wear in who.wear]
    return Outcome(with_wear(who, *cooler))


def end_encounter(who: FfgCharacter) -> FfgOutcome:
    """Pick up what was dropped, let slow weapons cool, and refill those that a Despair emptied."""
    who = replace(who, in_hand=who.in_hand or next(iter(who.on_the_ground), None), is_in_the_order=False)
    fresh = [replace(wear, cooling=0, empty=False, fired=(), dropped=False, fell_at=None) for wear in who.wear]
    return Outcome(with_wear(who, *fresh))


FEATURE = FfgFeature(
    at={"round ends": lambda who, _: end_round(who), "encounter ends": lambda who, _: end_encounter(who)}
)


def states(who: FfgCharacter) -> Iterator[tuple[Status, Wear]]:
    """List how each weapon is not as new, each with what the weapon would be without that."""
    for weapon in who.sheet.weapons:
        wear, name = wear_of(who, weapon), weapon.name
        if name in who.on_the_ground:
            yield Status(f"Dropped {name}"), replace(wear, dropped=False, fell_at=None)
        if wear.damage:
            yield Status(f"{name}: {DAMAGE_STEPS[wear.damage - 1].name}"), replace(wear, damage=0)
        if wear.empty or needs_reloading(who, weapon):
            yield Status(f"{name}: empty"), replace(wear, empty=False, shots=0)
        elif wear.shots and (ammo := weapon.rating("Limited Ammo")):
            yield Status(f"{name}: ammo", ammo - wear.shots, unit="", secret=True), replace(wear, shots=0)
        if wear.prepared and maneuvers_to_prepare(who, weapon):
            yield Status(f"{name}: partly prepared"), replace(wear, prepared=0)
        elif wear.prepared:
            yield Status(f"{name}: prepared"), replace(wear, prepared=0)
        if wear.cooling:
            yield Status(f"{name}: cooling", wear.cooling, secret=True), replace(wear, cooling=0)
        if weapon.rating("Slow-Firing") and not guns_ready(who, weapon):
            yield Status(f"{name}: cooling", _rounds_until_ready(wear), secret=True), replace(wear, fired=())
