"""A craft's maneuvers, and what they cost the craft and its pilot."""

from collections.abc import Callable
from functools import partial

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import possessive
from bot.rules.ffg import maneuvers
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import flying, systems
from bot.rules.ffg.vehicles.actions import ActionRow, FfgCrewAction
from bot.rules.ffg.vehicles.gunnery import EVASIVE
from bot.rules.ffg.vehicles.harm import suffer_system_strain
from bot.rules.ffg.vehicles.rows import TRACTOR
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vehicles.zones import MOST_DEFENSE, Zone
from bot.rules.fight.combatant import Outcome

SECOND_MANEUVER_STRAIN = 2
SLOWEST_FOR_EVASION = 3
_TOO_LARGE = "is too large for that: it takes silhouette 4 or less"


def cannot_steer(craft: FfgCharacter) -> str:
    """Say why a craft's pilot can make no maneuver, if so."""
    state = systems.state_of(craft)
    if stuck := state.denied_by("maneuvers"):
        return f"cannot maneuver ({stuck[0]})"
    if state.held(TRACTOR):
        return "is held by a tractor beam, until the pilot can Break Free"
    if state.maneuvers and systems.is_small(craft) and (reason := _cannot_take_strain(craft)):
        return f"has had its maneuver this round, and {reason}"
    return ""


def _cannot_take_strain(craft: FfgCharacter) -> str:
    if craft.kind == "minion":
        return "cannot spend system strain, as minions never can"
    names = systems.state_of(craft).denied_by("voluntary strain")
    return f"cannot spend system strain ({names[0]})" if names else ""


def strain_for_the_next(craft: FfgCharacter) -> int:
    """Return the system strain that the pilot's next maneuver costs."""
    return SECOND_MANEUVER_STRAIN if systems.state_of(craft).maneuvers and systems.is_small(craft) else 0


def price(craft: FfgCharacter, row: ActionRow) -> str:
    """Say what a maneuver costs the craft, if anything."""
    strain = strain_for_the_next(craft) if row.pilot_only else 0
    if row.do is _punch_it:
        strain += systems.top_speed(craft) - systems.speed(craft)
    return f"{strain} system strain" if strain else ""


def has_none_left(craft: FfgCharacter) -> bool:
    """Tell whether a craft has had all of its pilot's maneuvers for this round: two, or one if it is large."""
    return systems.state_of(craft).maneuvers >= (2 if systems.is_small(craft) else 1)


def pay(action: FfgCrewAction, *, pilot_only: bool) -> None:
    """Count a maneuver against its doer's turn and, if it is the pilot's alone, against the craft's round."""
    if not action.in_encounter:
        return
    action.record(maneuvers.count(action.play, action.who.id))
    if not pilot_only:
        return
    taken = systems.state_of(action.craft).maneuvers
    if has_none_left(action.craft):
        action.play.breaks(maneuvers.ONE_TOO_MANY)
    action.change(suffer_system_strain, strain_for_the_next(action.craft), "Second maneuver")
    action.record(Outcome(systems.with_state(action.craft, maneuvers=min(taken + 1, limits.NUMBER))))


def _go_at(action: FfgCrewAction, speed: int) -> None:
    action.change(systems.at_speed, speed)
    action.tell(f"speed {systems.speed(action.craft)}")


def _punch_it(action: FfgCrewAction) -> None:
    gained = systems.top_speed(action.craft) - systems.speed(action.craft)
    _go_at(action, systems.top_speed(action.craft))
    action.change(suffer_system_strain, gained)


def _take_up(action: FfgCrewAction, key: str) -> None:
    action.change(systems.renew, CraftEffect(key))
    action.tell()


def zone_to_angle_from(craft: FfgCharacter, to: Zone) -> Zone | None:
    """Find the zone that gives up a point: the one with the most, if `to` has room for it."""
    others = [zone for zone in systems.zones_of(craft) if zone != to and systems.lasting_defense(craft, zone)]
    if systems.lasting_defense(craft, to) >= MOST_DEFENSE:
        return None
    return max(others, key=lambda zone: systems.lasting_defense(craft, zone), default=None)


def _angle(action: FfgCrewAction) -> None:
    craft = action.craft
    to = systems.zone_wanted(craft, action.arc)
    source = zone_to_angle_from(craft, to)
    if source is None:
        raise Refusal(f"No more of {possessive(craft.name)} defense can be moved to its {to} zone.")
    angled = systems.state_of(craft).angled.plus(source, -1).plus(to, 1)
    action.record(Outcome(systems.with_state(craft, angled=angled)))
    action.tell(f"{source} to {to}")


def _at_top_speed(craft: FfgCharacter) -> str:
    return "is at its top speed already" if systems.speed(craft) >= systems.top_speed(craft) else ""


def _stopped(craft: FfgCharacter) -> str:
    return "" if systems.speed(craft) else "is at speed 0. Accelerate first"


def _cannot_punch_it(craft: FfgCharacter) -> str:
    if not systems.is_small(craft):
        return _TOO_LARGE
    return _at_top_speed(craft) or _cannot_take_strain(craft)


def is_not_nimble(craft: FfgCharacter, slowest: int = SLOWEST_FOR_EVASION) -> str:
    """Say why a craft cannot do what only a small and fast one can, if so."""
    if not systems.is_small(craft):
        return _TOO_LARGE
    if systems.speed(craft) < slowest:
        return f"is at speed {systems.speed(craft)}, and that takes speed {slowest}"
    return ""


def has_no_defense(craft: FfgCharacter) -> str:
    """Say so, if a craft has no defense to move or to boost."""
    return "" if systems.has_defense(craft) else "has no defense"


def _of_the_pilot(
    name: str, do: Callable[[FfgCrewAction], None], obstacle: Callable[[FfgCharacter], str], *spellings: str
) -> ActionRow:
    return ActionRow(name, do, "maneuver", ("pilot",), pilot_only=True, obstacle=obstacle, spellings=spellings)


ACCELERATE = _of_the_pilot(
    "Accelerate", lambda action: _go_at(action, systems.speed(action.craft) + 1), _at_top_speed, "Speed up"
)
EVADE = _of_the_pilot(
    "Evasive Maneuvers", lambda action: _take_up(action, EVASIVE), is_not_nimble, "Evade", "Evasive Manoeuvres"
)
ANGLE = ActionRow(
    "Angle Shields",
    _angle,
    "maneuver",
    ("pilot", "copilot", "gunner", "engineer"),
    aimed_at="zone",
    obstacle=has_no_defense,
    spellings=("Angle Deflector Shields",),
)
# This is no maneuver. It is for a craft that was under way before the encounter began.
FULL_SPEED = ActionRow(
    "Start at Full Speed",
    lambda action: _go_at(action, systems.top_speed(action.craft)),
    "nothing",
    ("pilot",),
    obstacle=_at_top_speed,
    spellings=("Full speed",),
)
TOWARD = _of_the_pilot("Move toward", partial(flying.fly, away=False), _stopped, "Fly", "Drive", "Move")
AWAY = _of_the_pilot("Move away", partial(flying.fly, away=True), _stopped, "Flee")
MANEUVERS = (
    FULL_SPEED,
    ACCELERATE,
    EVADE,
    _of_the_pilot("Punch It", _punch_it, _cannot_punch_it),
    _of_the_pilot("Stay on Target", lambda action: _take_up(action, "on-target"), is_not_nimble),
    TOWARD,
    AWAY,
    _of_the_pilot("Decelerate", lambda action: _go_at(action, systems.speed(action.craft) - 1), _stopped, "Slow down"),
    ANGLE,
)
