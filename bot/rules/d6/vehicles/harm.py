"""What a craft suffers: the chart of damage, ionisation and tractor beams, and what reaches those aboard."""

from collections.abc import Sequence

from bot.rules.common import limits
from bot.rules.common.events import Event, Reminded
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.checks import damage_against
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import SIDES
from bot.rules.d6.events import NoDamage
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import systems, tables
from bot.rules.d6.vehicles.events import CraftDamaged, GunnersCaught
from bot.rules.d6.vehicles.sheet import Effect
from bot.rules.d6.vehicles.state import FROZEN_ROUNDS, IONIZED_ROUNDS, LEVELS, MOST_FAULTS, Fault, Level
from bot.rules.d6.vehicles.vitals import HELD, IONIZED, LEVEL_NAMES, name_of
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome

LEAST_MARGINS = (0, 4, 9, 13, 16)  # For each row of the chart.
DICE_ABOARD: dict[Level, int] = {"": 0, "light": 1, "heavy": 3, "severe": 6, "destroyed": 12}
MOVES_THAT_DESTROY = 5
SHIELDS_BLOWN = "Shields blown"


def row_of(margin: int) -> int:
    """Find a margin's row on the chart, from 1 to 5, or 0 if the damage fell short. A tie counts against a craft."""
    return len([least for least in LEAST_MARGINS if margin >= least])


def suffer(craft: D6Character, margin: int, effect: Effect, rulings: Rulings) -> D6Outcome:
    """Suffer damage that beat a craft's resistance by `margin`, which may be less than nothing."""
    row = row_of(margin)
    if effect == "tractor":
        return _tractored(craft, row)
    if not row:
        return Outcome(craft, (NoDamage(),))
    if effect == "ion" and row == len(LEAST_MARGINS):
        return _gain(craft, Fault("controls")).noting(CraftDamaged(systems.CONTROLS_DEAD, "until repaired"))
    if effect == "ion":
        return _told_of_ionisation(ionize(craft, row), row)
    if row == 1:
        return _blow_shields(craft)
    return _damaged(craft, level_after(systems.level(craft), LEVELS[row - 1]), rulings)


def level_after(was: Level, result: Level) -> Level:
    """Add a result to the damage that a craft has. Light damage can repeat without limit."""
    if was == "severe":
        return "destroyed"
    if was == "heavy" and result in ("light", "heavy"):
        return "severe"
    return result


def ionize(craft: D6Character, dice: int) -> D6Character:
    """Ionize the controls. They freeze once as many dice are running as maneuverability has, or one if it has none."""
    ionized = (*systems.state_of(craft).ionized, *[IONIZED_ROUNDS] * dice)[-limits.DICE :]
    craft = systems.with_state(craft, ionized=ionized)
    if len(ionized) >= max(systems.lasting_maneuverability(craft).dice, 1):
        return systems.with_state(craft, frozen_rounds=FROZEN_ROUNDS)
    return craft


def _told_of_ionisation(craft: D6Character, dice: int) -> D6Outcome:
    is_frozen = systems.state_of(craft).frozen_rounds == FROZEN_ROUNDS
    return Outcome(craft, (CraftDamaged(systems.FROZEN if is_frozen else IONIZED, f"{dice}D ionized"),))


def _blow_shields(craft: D6Character) -> D6Outcome:
    if not systems.lasting_shields(craft).dice:
        return _told_of_ionisation(ionize(craft, 1), 1)
    fault = Fault("shields", amount=1)
    return _gain(craft, fault).noting(CraftDamaged(SHIELDS_BLOWN, name_of(fault)))


def _gain(craft: D6Character, fault: Fault) -> D6Outcome:
    """Record a fault. Past the limit the mildest is forgotten, and too many lost Moves tear the craft apart."""
    faults = [*systems.state_of(craft).faults, fault]
    if len(faults) > MOST_FAULTS:
        faults.remove(min(faults, key=lambda each: LEVELS.index(each.level)))
    craft = systems.with_faults(craft, faults)
    return Outcome(replace(craft, dead=systems.lost(craft, "moves") >= MOVES_THAT_DESTROY))


def _damaged(craft: D6Character, level: Level, rulings: Rulings) -> D6Outcome:
    """Roll on the table of a craft's new level of damage."""
    if level == "destroyed":
        return Outcome(replace(craft, dead=True), (CraftDamaged(LEVEL_NAMES[level], ""),))
    roll = rulings.dice(SIDES)
    table = tables.STARSHIP if systems.sheet_of(craft).is_starship else tables.VEHICLE
    fault = table[level][roll - 1](craft, rulings.dice) or Fault("hull")
    if fault.level == "destroyed":
        return Outcome(replace(craft, dead=True), (CraftDamaged(LEVEL_NAMES[level], "it breaks apart", roll),))
    result = name_of(replace(fault, level=level))
    if fault.system == "shields" and not systems.lasting_shields(craft).dice:
        craft, fault, result = ionize(craft, fault.amount), Fault("hull"), f"{fault.amount}D ionized"
    if fault.rounds:
        result += f": {counted(fault.rounds - 1, 'round')} after this"
    outcome = _gain(craft, replace(fault, level=level))
    outcome = outcome.noting(CraftDamaged(LEVEL_NAMES[level], result, roll, DICE_ABOARD[level]))
    if fault.system == "weapon" and fault.destroyed:
        outcome = outcome.noting(GunnersCaught(fault.gun, fault.amount, DICE_ABOARD[level]))
    return outcome.noting(*_to_come_down(craft, fault))


def _to_come_down(craft: D6Character, fault: Fault) -> list[Reminded]:
    """Say what a vehicle's driver has to do about severe damage."""
    if systems.sheet_of(craft).is_starship:
        return []
    if fault.system == "drive":
        return [Reminded("No power", "At high speed or more it crashes. A flyer needs a Moderate roll to land.")]
    return [Reminded("Get out", "Stopping or landing safely is a Moderate roll.")] if fault.rounds else []


def _tractored(craft: D6Character, row: int) -> D6Outcome:
    if not row:
        return Outcome(systems.with_state(craft, held=False), (CraftDamaged("Breaks free", ""),))
    craft, units = systems.with_state(craft, held=True), row - 1
    if not units:
        return Outcome(craft, (CraftDamaged(HELD, "held where it is"),))
    fault = Fault("moves", amount=units)
    return _gain(craft, fault).noting(CraftDamaged(HELD, f"drawn in {counted(units, 'unit')}, {name_of(fault)}"))


def befalls(
    member: D6Character, craft: D6Character, crew: Sequence[D6Character], events: Sequence[Event], track: Track
) -> D6Outcome:
    """Hurt someone aboard a craft that is destroyed, or who was at a gun that blew up."""
    if craft.dead:
        return _hurt(member, DICE_ABOARD["destroyed"], track)
    outcome = Outcome(member)
    for event in events:
        if isinstance(event, GunnersCaught) and member.id in _manning(event.gun, craft, crew)[: event.guns]:
            outcome = outcome.then(_hurt, event.dice, track)
    return outcome


def _manning(gun: str, craft: D6Character, crew: Sequence[D6Character]) -> list[int]:
    """List who is at a type of gun: those who chose it, then gunners who chose none, or with no gunner the pilot."""
    chose = [who.id for who in crew if crews.chosen_gun(who, craft) == gun]
    gunners = [who for who in crew if crews.station_of(who) == "gunner"]
    at_large = gunners or [who for who in crew if crews.station_of(who) == "pilot"]
    return chose + [who.id for who in at_large if crews.chosen_gun(who, craft) is None]


def _hurt(who: D6Character, dice: int, track: Track) -> D6Outcome:
    """Take damage of character scale, on the table's own track."""
    rolls, margin = damage_against(Code(dice), checks.strength(who) + who.sheet.armor.physical, track)
    return Outcome(who, rolls).then(track.hurt, margin)
