"""The actions of a craft's crew, besides flying, shooting and repairs."""

from bot.rules.common.options import Station
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg.elements import Burns
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import harm, systems
from bot.rules.ffg.vehicles.deeds import Action, FfgDeed, difficulty
from bot.rules.ffg.vehicles.events import Scanned
from bot.rules.ffg.vehicles.gunnery import FIRE_DISCIPLINE, SPOOFING
from bot.rules.ffg.vehicles.maneuvers import has_no_defense
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.weapons import quality_labels
from bot.rules.fight.combatant import Outcome

AVERAGE, HARD = 2, 3


def _boost_shields(deed: FfgDeed) -> None:
    zone = systems.zone_wanted(deed.craft, deed.arc)
    if rounds := deed.successes(Mechanics=HARD):
        deed.change(systems.gain, CraftEffect("boosted", rounds=rounds, by=deed.who.id, zone=zone))
        deed.change(harm.suffer_system_strain, 1)
        deed.tell(f"{zone} +1 for {counted(rounds, 'round')}")


def _copilot(deed: FfgDeed) -> None:
    if successes := deed.successes_at(systems.frame_of(deed.craft).piloting, [difficulty(AVERAGE)]):
        deed.change(systems.renew, CraftEffect("copilot", amount=successes))
        deed.tell(f"{counted(successes, 'downgrade')} for the pilot")


def _plot_course(deed: FfgDeed) -> None:
    if successes := deed.successes(Astrogation=AVERAGE, Perception=HARD):
        deed.change(systems.renew, CraftEffect("course", amount=successes))
        deed.tell(f"{successes} less setback for terrain")


def _fire_discipline(deed: FfgDeed) -> None:
    if successes := deed.successes(Leadership=HARD, Discipline=HARD):
        gunners = 1 + (successes - 1) // 2
        deed.change(systems.renew, CraftEffect(FIRE_DISCIPLINE, amount=gunners))
        deed.tell(f"a boost for {counted(gunners, 'shot')}")


def _slice(deed: FfgDeed) -> None:
    foe = deed.target
    zone = systems.usual_zone(foe) if deed.arc is None else systems.zone_on(foe, deed.arc)
    if rounds := deed.successes(Computers=HARD):
        sliced = CraftEffect("sliced", rounds=rounds + 1, zone=zone)  # This round has to end as well.
        deed.working.apply(foe.id, systems.gain, sliced)
        deed.tell(f"{foe.name} {zone} −1 for {counted(rounds, 'round')}")


def _spoof(deed: FfgDeed) -> None:
    if deed.successes(Computers=AVERAGE, Vigilance=HARD):
        deed.change(systems.renew, CraftEffect(SPOOFING, amount=1, by=deed.who.id))
        deed.tell("Guided attacks are harder")


def scanned(foe: FfgCharacter, *, with_harm: bool) -> Scanned:
    """Return what a scan learns of a craft."""
    guns = tuple(f"{gun.name} ({', '.join([str(gun.damage), *quality_labels(gun)])})" for gun in foe.sheet.weapons)
    harm_taken = (foe.wounds, foe.strain) if with_harm else None
    return Scanned(foe.name, guns, foe.wound_pool, foe.strain_threshold, harm_taken)


def _scan(deed: FfgDeed) -> None:
    foe = deed.target
    if deed.successes(Perception=HARD):
        deed.tell(foe.name)
        deed.working.record(Outcome(deed.who, (scanned(foe, with_harm=False),)))  # Even aboard a hidden craft.


def _jam(deed: FfgDeed) -> None:
    foe = deed.target
    if deed.successes(Computers=AVERAGE):
        deed.working.apply(foe.id, systems.renew, CraftEffect("jammed"))
        deed.tell(f"{foe.name} needs Average Computers for comms")


def _fires(craft: FfgCharacter) -> list[CraftEffect]:
    return [hit for hit in systems.state_of(craft).active if hit.row.elements(Burns)]


def _has_no_fire(craft: FfgCharacter) -> str:
    return "" if _fires(craft) else "is not on fire"


def _fight_the_fire(deed: FfgDeed) -> None:
    fire = _fires(deed.craft)[0]
    if not deed.successes(Cool=AVERAGE, Vigilance=AVERAGE):
        return
    if fire.amount > 1:
        deed.change(systems.change, fire, replace(fire, amount=fire.amount - 1))
        deed.tell(f"{counted(fire.amount - 1, 'more round')} of it")
    else:
        deed.change(systems.change, fire, replace(fire, active=False))
        deed.tell("it is out")


_OFFICERS: tuple[Station, ...] = ("copilot", "passenger")
FIGHT_THE_FIRE = Action(
    "Fight the Fire",
    _fight_the_fire,
    "action",
    ("pilot", "copilot", "gunner", "engineer", "passenger"),
    obstacle=_has_no_fire,
    spellings=("Put out fire", "Fight fire"),
)
DRILL = Action("Fire Discipline", _fire_discipline, "action", (*_OFFICERS, "gunner"))
SLICE = Action(
    "Slice Systems", _slice, "action", (*_OFFICERS, "engineer"), aimed_at="foe", spellings=("Slice Enemy Systems",)
)
SPOOF = Action("Spoof Missiles", _spoof, "action", (*_OFFICERS, "engineer"))
SCAN = Action("Scan", _scan, "action", _OFFICERS, aimed_at="foe", spellings=("Scan the Enemy",))
CREW_ACTIONS = (
    FIGHT_THE_FIRE,
    Action(
        "Boost Shields", _boost_shields, "action", ("engineer", "copilot"), aimed_at="zone", obstacle=has_no_defense
    ),
    Action("Copilot", _copilot, "action", ("copilot",), spellings=("Co-pilot",)),
    Action("Plot Course", _plot_course, "action", _OFFICERS),
    DRILL,
    SLICE,
    SPOOF,
    SCAN,
    Action("Jam", _jam, "action", (*_OFFICERS, "engineer"), aimed_at="foe", spellings=("Jamming",)),
)
