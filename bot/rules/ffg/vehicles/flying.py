"""How far one maneuver takes a craft along its line."""

from bot.rules.common.events import Reminded
from bot.rules.ffg import ground, moving
from bot.rules.ffg.ground import PLANETARY
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.actions import FfgCrewAction
from bot.rules.fight import crews, planning, positions
from bot.rules.fight.combatant import craft_among
from bot.rules.fight.crew_action import foes_of

FAST, VERY_FAST = 2, 5


def _stops(speed: int) -> list[int]:
    """List the distances between which one maneuver goes. Beyond the last, a band takes two."""
    if speed >= VERY_FAST:
        return [PLANETARY["close"], PLANETARY["medium"], PLANETARY["long"]]
    return [PLANETARY["close"], PLANETARY["short"], PLANETARY["medium"]] if speed >= FAST else [0]


def gap_after(gap: int, speed: int, *, away: bool) -> int:
    """Give the steps between two craft once one of them has made a maneuver."""
    stops = _stops(speed)
    if away:
        return next((stop for stop in stops if stop > gap), gap + 1)
    return gap - 1 if gap > stops[-1] else max((stop for stop in stops if stop < gap), default=0)


def measured_from(play: FfgPlay, who: FfgCharacter, craft: FfgCharacter) -> FfgCharacter | None:
    """Find the craft that a move is toward or away from: the target, or else the nearest foe."""
    picked = craft_among(planning.targets(play.fight, who))
    manned = [foe for foe in foes_of(play, craft) if crews.is_in_the_open(foe, play.combatants)]
    nearest = positions.nearest_first(play.fight, craft, picked or manned)
    return play[nearest[0].id] if nearest else None


def fly(action: FfgCrewAction, *, away: bool) -> None:
    """Open or close the gap to another craft. With none to measure from, say how far the craft gets."""
    play, craft, speed = action.play, action.craft, systems.speed(action.craft)
    other = action.target if action.has_target else measured_from(play, action.who, craft)
    if other is None or not action.in_encounter:
        action.tell()
        action.note(Reminded(f"Speed {speed}", _ground_covered(speed)))
        return
    if play.encounter.fleeing:
        play.breaks("a move in a chase")
    gap = abs(ground.steps_to(play, craft, other))
    ground.move(play, craft.id, ground.way_back(play, craft, other) * (gap_after(gap, speed, away=away) - gap))
    moving.forget_picked_range(play)
    action.tell(f"{ground.between(play, action.craft, other)} range from {other.name}")


def _ground_covered(speed: int) -> str:
    if speed >= VERY_FAST:
        return "One maneuver goes between close and medium range, and two between close and long."
    if speed >= FAST:
        return "One maneuver goes between close and short range, and two between close and medium."
    return "One maneuver moves within close range, and two change the range band."
