"""A craft's speed, its move through terrain, and what a failed roll does to it."""

from bot.rules.common.events import Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import ground
from bot.rules.d6.difficulty import Against, split_typed, total_of
from bot.rules.d6.moving import moves
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import BANDS, band_number, level_harder, parse_difficulty
from bot.rules.d6.vehicles import piloting, systems
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.state import SPEEDS, Course, Speed
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.tally import CraftTask

RAMMING_DIFFICULTY = 10
SPINNING_ROUNDS = 2  # This one and the next.
# The bands by which each speed changes the terrain's difficulty: up to Moderate, and past it. None needs no roll.
_BANDS_HARDER: dict[Speed, tuple[int | None, int]] = {
    "stopped": (None, -1),
    "cautious": (None, -1),
    "cruising": (None, 0),
    "high": (0, 1),
    "all-out": (1, 2),
}
# The least that a roll is missed by, for a collision with so many more dice.
_CRASHES = ((21, 4), (16, 0), (11, -3))


def cannot_steer(craft: D6Character) -> str:
    """Say why a craft's speed cannot be changed, if so, in words that follow its name."""
    if frozen := systems.frozen_as(craft):
        return f"holds its speed and heading: {frozen.lower()}"
    if systems.state_of(craft).handling.spinning_rounds:
        return f"is {systems.OUT_OF_CONTROL.lower()}"
    return ""


def cannot_move(craft: D6Character) -> str:
    """Say the same of a move. One with frozen controls goes on, and its pilot has to roll."""
    if systems.state_of(craft).held:
        return "is held by a tractor beam. Once that is off or destroyed, end it with `/condition remove`"
    if systems.state_of(craft).handling.spinning_rounds:
        return f"is {systems.OUT_OF_CONTROL.lower()}"
    return "is stopped" if systems.speed(craft) == "stopped" else ""


def go_at(action: D6CrewAction, wanted: Speed) -> None:
    """Change speed, which takes no action, with a warning if it is by more than one level in a round."""
    craft = action.craft
    if SPEEDS.index(wanted) > SPEEDS.index(systems.top_speed(craft)):
        raise Refusal(
            f"{craft.name} can go no faster than {systems.top_speed(craft)}, with the Moves that it has lost."
        )
    if wanted == systems.speed(craft):
        raise Refusal(f"That is the speed of {craft.name} already.")
    was = systems.state_of(craft).handling.speed_was or systems.speed(craft)
    craft = systems.with_state(craft, speed=wanted)
    action.record(Outcome(systems.with_handling(craft, speed_was=was) if action.in_encounter else craft))
    action.name = "Speed"
    action.tell(wanted)
    if action.in_encounter and abs(SPEEDS.index(wanted) - SPEEDS.index(was)) > 1:
        action.note(Reminded("Speed", "It should change by one level a round at most."))


def next_speed(craft: D6Character, step: int) -> Speed | None:
    """Name the speed that is one level up or down, if the craft can go at it."""
    place = SPEEDS.index(systems.speed(craft)) + step
    return SPEEDS[place] if 0 <= place <= SPEEDS.index(systems.top_speed(craft)) else None


def difficulty_at(speed: Speed, terrain: int, easy: int) -> int | None:
    """Return what a move through some terrain has to reach, or None if it needs no roll."""
    gentle, rough = _BANDS_HARDER[speed]
    bands = gentle if terrain <= BANDS["Moderate"] else rough
    if bands is None:
        return None
    if bands < 0:
        return max(number for band in BANDS if (number := band_number(band, easy)) < terrain)
    for _ in range(bands):
        terrain = level_harder(terrain, easy)
    return terrain


def terrain_for(play: D6Play, craft: D6Character) -> int:
    """Give the difficulty of the ground that a craft moves through: what was last typed for it, or else the scene's."""
    return systems.state_of(craft).terrain or ground.terrain(play)


def metres_at(craft: D6Character, speed: Speed) -> int:
    """Count the metres of a round's move at some speed."""
    return int(systems.distance(systems.with_state(craft, speed=speed)) * ground.measure_of(craft).unit)


def _terrain(action: D6CrewAction) -> int:
    """Read the terrain's difficulty, if one is typed."""
    named, added = split_typed(action.options.difficulty)
    if added:
        raise Refusal("Give the terrain's whole `difficulty`, as in `moderate` or `20`. Its speed is added for you.")
    return terrain_for(action.play, action.craft) if named is None else parse_difficulty(named, action.easy)


def _against(craft: D6Character, difficulty: int) -> Against:
    parts = (("terrain at this speed", difficulty), ("skeleton crew", systems.sheet_of(craft).skeleton))
    return tuple(part for part in parts if part[1])


def _steer(action: D6CrewAction, against: Against, task: CraftTask) -> int:
    extra = piloting.at_the_controls(action.who, action.craft, action.play.combatants)
    return action.roll(piloting.skill_for(action.who, action.craft), against, task, extra).total


def move(action: D6CrewAction, away: bool | None = None) -> None:
    """Make the round's move, with a roll if the speed and the terrain call for one.

    In an encounter it is toward a target or `away` from them. If that is not said, it is as the last one was.
    """
    play = action.play
    target = action.target if action.has_target else moves.measured_from(play, action.who)
    away = systems.state_of(action.craft).flees if away is None else away
    if target and play.encounter.id:
        _set_course(action, target, away=away)
    terrain, speed = _terrain(action), systems.speed(action.craft)
    difficulty = difficulty_at(speed, terrain, action.easy)
    missed_by = 0
    if difficulty is not None:
        against = _against(action.craft, difficulty)
        missed_by = total_of(against) - _steer(action, against, CraftTask("move", action.craft.id))
    elif action.options.rolled is not None or action.options.dice is not None:
        raise Refusal(f"At {speed} speed that terrain needs no roll. Give its `difficulty`, or leave the dice out.")
    elif speed != "cautious":
        action.count_action()
    typed = terrain if action.options.difficulty else systems.state_of(action.craft).terrain
    action.record(judged(systems.with_state(action.craft, terrain=typed), missed_by))
    if target and play.encounter.id:
        gap = play.fight.game.ground.between(play, action.craft, target)
        action.note(moves.Moved("", away, target.name, gap))


def _set_course(action: D6CrewAction, target: D6Character, *, away: bool) -> None:
    """Lay out a move from where the craft is. One toward a target draws level at most."""
    play, craft = action.play, action.craft
    if systems.state_of(craft).handling.course and play.encounter.round:
        play.breaks("second move")
    start, metres = ground.at(play, craft), metres_at(craft, systems.speed(craft))
    ahead = -metres if away else min(metres, ground.gap(play, craft, target))
    course = Course(start, start + ground.heading(play, craft, target) * ahead)
    play.put(systems.with_handling(systems.with_state(craft, flees=away), course=course))
    play.put(replace(action.who, last_target=target.id))


def _travelled(craft: D6Character, share: float) -> tuple[D6Character, str]:
    """Cover a share of the round's move, and say how far that is."""
    course = systems.state_of(craft).handling.course
    if course is None:
        return craft, _covered(craft, systems.distance(craft) * share)
    metres = int((course.end - course.start) * share)
    return ground.standing_at(craft, course.start + metres), _covered(
        craft, abs(metres) / ground.measure_of(craft).unit
    )


def judged(craft: D6Character, missed_by: int) -> D6Outcome:
    """Apply what a movement roll has come to, in place of what it came to before."""
    missed_by = max(missed_by, 0)
    craft = systems.with_handling(
        craft, missed_by=missed_by, dice_lost=0, dice_lost_next=0, spinning_rounds=0, crash=None
    )
    craft, result = _travelled(craft, 1 / 4 if missed_by >= 7 else 1 / 2 if missed_by >= 4 else 1)
    if crash := [dice for least, dice in _CRASHES if missed_by >= least]:
        craft, result = systems.with_handling(craft, crash=crash[0]), "about to collide"
    elif missed_by >= 7:
        craft, result = spin(craft), f"{result}, then out of control"
    elif missed_by >= 4:
        craft, result = systems.with_handling(craft, dice_lost=3, dice_lost_next=1), f"{result}, slipping −3D"
    elif missed_by:
        craft, result = systems.with_handling(craft, dice_lost=1), f"{result}, slipping −1D"
    return Outcome(craft, (CraftActed("Move", result),))


def spin(craft: D6Character) -> D6Character:
    """Go out of control, through the next round."""
    return systems.with_handling(craft, spinning_rounds=SPINNING_ROUNDS, crash=None)


def _covered(craft: D6Character, distance: float) -> str:
    unit = "unit" if systems.sheet_of(craft).is_starship else "metre"
    return counted(round(distance), unit) if distance == round(distance) else f"{distance:g} {unit}s"


def can_ram(play: D6Play, craft: D6Character, target: D6Character) -> bool:
    """Tell whether a craft is in contact with another, or would be after the move that it has yet to make."""
    has_moved = systems.state_of(craft).handling.course is not None
    left = 0 if has_moved else metres_at(craft, systems.speed(craft))
    return not play.encounter.id or ground.gap(play, craft, target) <= left + ground.REACH


def ram(action: D6CrewAction) -> None:
    """Roll a move that is 10 harder and one action more, and that has to beat the target's dodge too."""
    craft, target, terrain = action.craft, action.target, _terrain(action)
    against = _against(craft, difficulty_at(systems.speed(craft), terrain, action.easy) or terrain)
    against += (("ramming", RAMMING_DIFFICULTY),)
    if dodge := target.round.dodge:
        beyond = dodge.total if dodge.full else dodge.total - total_of(against)
        against += (("target's dodge", beyond),) if beyond > 0 else ()
    if action.in_encounter:
        if not can_ram(action.play, craft, target):
            action.play.breaks(ground.OUT_OF_REACH)
        course = Course(ground.at(action.play, craft), ground.at(action.play, target))
        action.play.put(ground.standing_at(systems.with_handling(craft, course=course), course.end))
    action.count_action()
    total = _steer(action, against, CraftTask("ram", craft.id, target=target.id))
    action.record(rammed(action.craft, target, hit=total >= total_of(against)))


def rammed(craft: D6Character, target: D6Character, *, hit: bool) -> D6Outcome:
    """Say whether a ram is on course. The damage waits for the GM."""
    return Outcome(craft, (CraftActed("Ram", f"on course for {target.name}" if hit else "misses"),))
