"""What `/vehicle act` takes, and which of it is on each station's turn card."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec import Struct

from bot.rules.common.options import ActOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, ground
from bot.rules.d6.moving import moves
from bot.rules.d6.moving.moves import Move
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import collisions, dodging, movement, piloting, repairs, shields, systems
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.state import SPEEDS, Speed
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.crew_action import foes_of, require_pilot, require_use_for, to_pick_from
from bot.rules.fight.offers import CRAFT_MENU, Chosen, Offer, TurnOffer
from bot.rules.fight.secrecy import is_hidden

AN_ACTION = "an action"
_ON_A_ROLL = ("dice", "rolled", "difficulty")


def _always(craft: D6Character) -> str:
    return ""


class Action(Struct, frozen=True):
    """Something that `/vehicle act` takes. Anyone aboard may, unless it is the pilot's alone."""

    name: str
    do: Callable[[D6CrewAction], None]
    options: tuple[str, ...] = ()  # Those that mean something to it.
    obstacle: Callable[[D6Character], str] = _always  # Says why a craft cannot do it now, after the craft's name.
    pilot_only: bool = True
    spellings: tuple[str, ...] = ()
    harms_target: bool = False


def _dodge(action: D6CrewAction, *, full: bool) -> None:
    action.kept = dodging.dodge(action.play, action.craft, action.options, full=full)


def _change_speed(action: D6CrewAction, step: int) -> None:
    wanted = movement.next_speed(action.craft, step)
    if wanted is None:
        raise Refusal(f"{action.craft.name} can go no {'faster' if step > 0 else 'slower'}.")
    movement.go_at(action, wanted)


def _has_no_overload(craft: D6Character) -> str:
    return "" if repairs.can_shut_down(craft) else "has no generator that can be shut down"


def _shut_down(action: D6CrewAction) -> None:
    faults = [
        replace(each, rounds=0) if each.system == "generator" else each
        for each in systems.state_of(action.craft).faults
    ]
    action.count_action()
    action.record(Outcome(systems.with_faults(action.craft, faults)))
    action.tell("adrift, but safe")


def _collision(name: str, angle: int, *spellings: str) -> Action:
    do = partial(collisions.collision, angle=angle)
    return Action(name, do, ("rolled", "target"), pilot_only=False, spellings=spellings, harms_target=True)


def _move(name: str, away: bool | None, *spellings: str) -> Action:
    do = partial(movement.move, away=away)
    return Action(name, do, (*_ON_A_ROLL, "target"), movement.cannot_move, spellings=spellings)


MOVE = _move("Move", None, "Fly", "Drive")
TOWARD = _move("Move Toward", False, "Chase")
AWAY = _move("Move Away", True, "Flee")
DODGE = Action("Dodge", partial(_dodge, full=False), ("dice", "rolled"), dodging.cannot_dodge, spellings=("Evade",))
FULL_DODGE = Action("Full Dodge", partial(_dodge, full=True), ("dice", "rolled"), dodging.cannot_dodge)
RAM = Action(
    "Ram", movement.ram, (*_ON_A_ROLL, "target"), lambda it: movement.cannot_steer(it) or movement.cannot_move(it)
)
SHIELDS = Action("Raise Shields", shields.raise_shields, (*_ON_A_ROLL, "arc"), shields.cannot_raise, pilot_only=False)
SHUT_DOWN = Action("Shut Down Generator", _shut_down, (), _has_no_overload, pilot_only=False)
COLLISION = _collision("Collision", 0, "Collide", "Crash")
SPIN = Action("Nothing to Hit", lambda action: action.change(collisions.nothing_to_hit), pilot_only=False)
_AT_SPEED = {
    speed: Action(
        f"Speed: {speed}", partial(movement.go_at, wanted=speed), (), movement.cannot_steer, spellings=(speed,)
    )
    for speed in SPEEDS
}
ACTIONS = (
    MOVE,
    TOWARD,
    AWAY,
    DODGE,
    FULL_DODGE,
    SHIELDS,
    Action("Accelerate", partial(_change_speed, step=1), (), movement.cannot_steer, spellings=("Faster",)),
    Action("Decelerate", partial(_change_speed, step=-1), (), movement.cannot_steer, spellings=("Slower",)),
    *_AT_SPEED.values(),
    RAM,
    COLLISION,
    _collision("Head-on Collision", collisions.HEAD_ON),
    _collision("Sideswipe", collisions.GLANCING, "Collision from behind"),
    SPIN,
    SHUT_DOWN,
)


def carry_out(
    play: D6Play, action: Action, options: ActOptions, who: D6Character, craft: D6Character, target: D6Character | None
) -> None:
    """Take an action, unless it is not theirs to take or the craft cannot do it now."""
    require_use_for(action.name, action.options, options, target)
    if action.pilot_only:
        require_pilot(play, action.name, who, craft)
    if reason := action.obstacle(craft):
        raise Refusal(f"{craft.name} {reason}.")
    under_way = D6CrewAction(action.name, play, who, craft, options, target, options.arc)
    action.do(under_way)
    under_way.finish()


def offers(play: D6Play, who: D6Character, craft: D6Character) -> Iterator[TurnOffer]:
    """List what someone's station can do now. A gunner has only the guns, and a passenger nothing."""
    is_pilot = crews.flies(who, craft, play.combatants)
    if is_pilot:
        yield from _of_the_pilot(play, who, craft)
    if crews.station_of(who) in ("gunner", "passenger") or piloting.objections(who, craft, play.combatants):
        return
    if not SHUT_DOWN.obstacle(craft):
        yield _offer(who, craft, SHUT_DOWN, AN_ACTION)
    # The menu is public, so a hidden craft's has these even if it has no shields.
    if is_hidden(craft, play.rulings.settings) or not SHIELDS.obstacle(craft):
        for arc in ("front", "back", "front, back", shields.ALL_ROUND):
            yield replace(_offer(who, craft, SHIELDS, AN_ACTION, arc), name=f"Shields: {arc}")


def _of_the_pilot(play: D6Play, who: D6Character, craft: D6Character) -> Iterator[TurnOffer]:
    handling, offer = systems.state_of(craft).handling, partial(_offer, who, craft)
    if handling.crash is not None:
        yield replace(offer(COLLISION), name="Collide with terrain")
    if target := moves.measured_from(play, who):
        for away in (False, True):
            yield from (moves.as_offer(move, away=away) for move in moves_of(play, who, craft, target, away=away))
    elif not MOVE.obstacle(craft) and handling.missed_by is None:  # With no foe, there is only the ground to cross.
        yield offer(MOVE, "" if _is_free(play, craft, systems.speed(craft)) else AN_ACTION)
    if not DODGE.obstacle(craft) and craft.round.dodge is None:
        yield offer(DODGE, AN_ACTION)
        if actions.this_round(who) == 1:
            yield offer(FULL_DODGE, "the only action")
    if not movement.cannot_steer(craft) and handling.speed_was is None:
        for speed in filter(None, [movement.next_speed(craft, 1), movement.next_speed(craft, -1)]):
            yield offer(_AT_SPEED[speed])
    foes = [foe for foe in foes_of(play, craft) if movement.can_ram(play, craft, foe)]
    if foes and not RAM.obstacle(craft):
        # Its damage waits for the GM, so the roll itself harms nobody.
        ram = offer(RAM, "two actions", target=foes[0])
        yield replace(ram, choices=to_pick_from(foes), question="which craft?", harms=False)


def _difficulty(play: D6Play, craft: D6Character, speed: Speed) -> int | None:
    return movement.difficulty_at(speed, movement.terrain_for(play, craft), play.rulings.settings.easy)


def _is_free(play: D6Play, craft: D6Character, speed: Speed) -> bool:
    return speed == "cautious" and _difficulty(play, craft, speed) is None


def moves_of(play: D6Play, who: D6Character, craft: D6Character, target: D6Character, *, away: bool) -> Iterator[Move]:
    """List the moves that a pilot can make, slowest first: at the craft's speed, or a level either side of it."""
    state, now = systems.state_of(craft), systems.speed(craft)
    if state.handling.course or state.held or state.handling.spinning_rounds:
        return
    if not crews.flies(who, craft, play.combatants) or checks.cannot_act(who, play.rulings):
        return
    speeds: list[Speed | None] = [now]
    if not movement.cannot_steer(craft) and state.handling.speed_was is None:
        speeds = [movement.next_speed(craft, -1), now, movement.next_speed(craft, 1)]
    for speed in filter(None, speeds):
        metres, difficulty = movement.metres_at(craft, speed), _difficulty(play, craft, speed)
        if not away:
            metres = min(metres, ground.gap(play, craft, target))
        if metres and (speed in (now, *SPEEDS[:-1]) or moves.may_go_all_out(who)):
            make = partial(_move_at, speed, AWAY if away else TOWARD, who.id, craft.id, target.id)
            distance = ground.measure_of(craft).written(metres)
            yield Move(speed.capitalize(), speed, metres, distance, _is_free(play, craft, speed), difficulty, make)


def _move_at(speed: Speed, action: Action, who: int, craft: int, target: int, play: D6Play) -> None:
    if speed != systems.speed(play[craft]):
        carry_out(play, _AT_SPEED[speed], ActOptions(action=speed), play[who], play[craft], None)
    carry_out(play, action, ActOptions(action=action.name), play[who], play[craft], play[target])


def _offer(
    who: D6Character,
    craft: D6Character,
    action: Action,
    price: str = "",
    arc: str | None = None,
    target: D6Character | None = None,
) -> TurnOffer:
    """Offer an action. Whatever has a price uses up the pass."""

    def take(play: D6Play, chosen: Chosen) -> None:
        carry_out(
            play, action, ActOptions(action=action.name, arc=arc), who, craft, play[chosen[0]] if chosen else target
        )

    key = f"craft-act.{action.name}.{arc or ''}"
    return Offer(key, action.name, price, take, menu=CRAFT_MENU, when="as the action" if price else "any time")
