"""The actions of a craft's crew, besides flying, shooting and repairs."""

from bot.rules.common.options import Station
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.elements import Burns
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import harm, systems
from bot.rules.ffg.vehicles.actions import ActionRow, FfgCrewAction, difficulty
from bot.rules.ffg.vehicles.events import Scanned
from bot.rules.ffg.vehicles.gunnery import FIRE_CONTROL, FIRE_DISCIPLINE, SPOOFING
from bot.rules.ffg.vehicles.maneuvers import has_no_defense
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.weapons import quality_labels
from bot.rules.fight.combatant import Outcome

AVERAGE, HARD = 2, 3


def _boost_shields(action: FfgCrewAction) -> None:
    zone = systems.zone_wanted(action.craft, action.arc)
    if rounds := action.successes(Mechanics=HARD):
        action.change(systems.gain, CraftEffect("boosted", rounds=rounds, by=action.who.id, zone=zone))
        action.change(harm.suffer_system_strain, 1)
        action.tell(f"{zone} +1 for {counted(rounds, 'round')}")


def _copilot(action: FfgCrewAction) -> None:
    if successes := action.successes_at(systems.frame_of(action.craft).piloting, [difficulty(AVERAGE)]):
        action.change(systems.renew, CraftEffect("copilot", amount=successes))
        action.tell(f"{counted(successes, 'downgrade')} for the pilot")


def _plot_course(action: FfgCrewAction) -> None:
    if successes := action.successes(Astrogation=AVERAGE, Perception=HARD):
        action.change(systems.renew, CraftEffect("course", amount=successes))
        action.tell(f"{successes} less setback for terrain")


def _fire_discipline(action: FfgCrewAction) -> None:
    if successes := action.successes(Leadership=HARD, Discipline=HARD):
        gunners = 1 + (successes - 1) // 2
        action.change(systems.renew, CraftEffect(FIRE_DISCIPLINE, amount=gunners))
        action.tell(f"a boost for {counted(gunners, 'shot')}")


def _fire_control(action: FfgCrewAction) -> None:
    action.play.take_action(action.who.id)
    action.apply(action.who.id, checks.pay_for_action, action.rulings)
    action.change(systems.renew, CraftEffect(FIRE_CONTROL, by=action.who.id))
    action.tell("targets count as one silhouette larger")


def _slice(action: FfgCrewAction) -> None:
    foe = action.target
    zone = systems.usual_zone(foe) if action.arc is None else systems.zone_on(foe, action.arc)
    if rounds := action.successes(Computers=HARD):
        sliced = CraftEffect("sliced", rounds=rounds + 1, zone=zone)  # This round has to end as well.
        action.apply(foe.id, systems.gain, sliced)
        action.tell(f"{foe.name} {zone} −1 for {counted(rounds, 'round')}")


def _spoof(action: FfgCrewAction) -> None:
    if action.successes(Computers=AVERAGE, Vigilance=HARD):
        action.change(systems.renew, CraftEffect(SPOOFING, amount=1, by=action.who.id))
        action.tell("Guided attacks are harder")


def scanned(foe: FfgCharacter, *, with_harm: bool) -> Scanned:
    """Return what a scan learns of a craft."""
    guns = tuple(f"{gun.name} ({', '.join([str(gun.damage), *quality_labels(gun)])})" for gun in foe.sheet.weapons)
    harm_taken = (foe.wounds, foe.strain) if with_harm else None
    return Scanned(foe.name, guns, foe.wound_pool, foe.strain_threshold, harm_taken)


def _scan(action: FfgCrewAction) -> None:
    foe = action.target
    if action.successes(Perception=HARD):
        action.tell(foe.name)
        action.record(Outcome(action.who, (scanned(foe, with_harm=False),)))  # Even aboard a hidden craft.


def _jam(action: FfgCrewAction) -> None:
    foe = action.target
    if action.successes(Computers=AVERAGE):
        action.apply(foe.id, systems.renew, CraftEffect("jammed"))
        action.tell(f"{foe.name} needs Average Computers for comms")


def _fires(craft: FfgCharacter) -> list[CraftEffect]:
    return [hit for hit in systems.state_of(craft).active if hit.row.elements(Burns)]


def _has_no_fire(craft: FfgCharacter) -> str:
    return "" if _fires(craft) else "is not on fire"


def _fight_the_fire(action: FfgCrewAction) -> None:
    fire = _fires(action.craft)[0]
    if not action.successes(Cool=AVERAGE, Vigilance=AVERAGE):
        return
    if fire.amount > 1:
        action.change(systems.change, fire, replace(fire, amount=fire.amount - 1))
        action.tell(f"{counted(fire.amount - 1, 'more round')} of it")
    else:
        action.change(systems.change, fire, replace(fire, active=False))
        action.tell("it is out")


_OFFICERS: tuple[Station, ...] = ("copilot", "passenger")
FIGHT_THE_FIRE = ActionRow(
    "Fight the Fire",
    _fight_the_fire,
    "action",
    ("pilot", "copilot", "gunner", "engineer", "passenger"),
    obstacle=_has_no_fire,
    spellings=("Put out fire", "Fight fire"),
)
SLICE = ActionRow(
    "Slice Systems",
    _slice,
    "action",
    (*_OFFICERS, "engineer"),
    aimed_at="foe",
    spellings=("Slice Enemy Systems",),
    extras="slice",
)
CREW_ACTIONS = (
    FIGHT_THE_FIRE,
    ActionRow(
        "Boost Shields", _boost_shields, "action", ("engineer", "copilot"), aimed_at="zone", obstacle=has_no_defense
    ),
    ActionRow("Copilot", _copilot, "action", ("copilot",), spellings=("Co-pilot",)),
    ActionRow("Plot Course", _plot_course, "action", _OFFICERS),
    ActionRow("Fire Discipline", _fire_discipline, "action", (*_OFFICERS, "gunner"), extras="fire-discipline"),
    ActionRow("Fire Control", _fire_control, "action", (*_OFFICERS, "pilot", "gunner", "engineer"), is_a_talent=True),
    SLICE,
    ActionRow("Spoof Missiles", _spoof, "action", (*_OFFICERS, "engineer"), extras="spoof"),
    ActionRow("Scan", _scan, "action", _OFFICERS, aimed_at="foe", spellings=("Scan the Enemy",), extras="scan"),
    ActionRow("Jam", _jam, "action", (*_OFFICERS, "engineer"), aimed_at="foe", spellings=("Jamming",)),
)
