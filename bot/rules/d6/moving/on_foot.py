"""Moving on foot: the four speeds, the running roll, crouching and lying down."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, conditions, ground
from bot.rules.d6.body import body_of
from bot.rules.d6.codes import Code
from bot.rules.d6.ground import ON_FOOT
from bot.rules.d6.moving import moves
from bot.rules.d6.moving.moves import Move, Moved
from bot.rules.d6.moving.state import STILL, Stride
from bot.rules.d6.play import D6Feature, D6Play, applying
from bot.rules.d6.points import most_points
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles.movement import difficulty_at
from bot.rules.d6.vehicles.state import SPEEDS, Speed
from bot.rules.d6.vehicles.systems import MULTIPLES
from bot.rules.fight import crews, rolling
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import PRONE, gain, lose
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import DO, Offer, TurnOffer
from bot.rules.fight.tally import Run, Tally

USUAL_MOVE = 10
CRAWL = 2
MOST_STEPS = 2  # By which speed changes from one round to the next.
_NAMES: dict[Speed, str] = {"cautious": "Half Move", "cruising": "Full Move", "high": "Run", "all-out": "All-out"}


class Mishap(NamedTuple):
    """What comes of missing a running roll by at least so much."""

    least: int
    words: str
    share: float = 1  # Of the distance.
    dice_lost: int = 0
    dice_lost_next: int = 0
    rounds_lost: int = 0  # To a fall.
    collision: int | None = None  # The dice added to those for the speed.


_FALL = "falls, and loses this round and the next"
MISHAPS = (
    Mishap(21, _FALL, 1 / 4, rounds_lost=2, collision=2),
    Mishap(16, _FALL, 1 / 4, rounds_lost=2, collision=0),
    Mishap(11, _FALL, 1 / 4, rounds_lost=2, collision=-3),
    Mishap(7, "falls: this round is lost, and −2D in the next", 1 / 2, dice_lost_next=2, rounds_lost=1),
    Mishap(4, "stumbles: −3D this round, and −1D in the next", 1 / 2, dice_lost=3, dice_lost_next=1),
    Mishap(1, "stumbles: −1D this round", dice_lost=1),
    Mishap(0, ""),
)


def possible(play: D6Play, who: D6Character, target: D6Character, *, away: bool) -> Iterator[Move]:
    """List the moves that someone can make, slowest first. One toward a target stops within reach of them."""
    if who.stride.speed != "stopped" or checks.cannot_act(who, play.rulings):
        return
    if crews.craft_of(who, play.combatants) not in (None, crews.ridden_by(target, play.combatants)):
        return
    room = None if away else ground.gap(play, who, target) - ground.REACH
    farthest = 0
    for speed in _speeds(who):
        metres = _metres(who, speed) if room is None else min(_metres(who, speed), room)
        difficulty = difficulty_at(speed, ground.terrain(play), play.rulings.settings.easy)
        if metres > farthest and (difficulty is None or checks.can_react_with(who, "running", play.rulings)):
            farthest = metres
            make = partial(_move, who.id, target.id, speed, metres, difficulty, away)
            name = "Crawl" if who.has(PRONE) else _NAMES[speed]
            yield Move(name, speed, metres, ON_FOOT.written(metres), speed == "cautious", difficulty, make)


def _speeds(who: D6Character) -> list[Speed]:
    if who.has(PRONE):
        return ["cautious"]
    was = SPEEDS.index(who.stride.speed_was)
    within = [speed for speed in _NAMES if abs(SPEEDS.index(speed) - was) <= MOST_STEPS]
    return [speed for speed in within if speed != "all-out" or moves.may_go_all_out(who)]


def _metres(who: D6Character, speed: Speed) -> int:
    metres = (USUAL_MOVE if who.sheet.move is None else who.sheet.move) * MULTIPLES[speed]
    if who.has(PRONE):
        return min(int(metres), CRAWL)
    return int(metres / 2 if conditions.worst("posture", who) else metres)


def _move(mover: int, mark: int, speed: Speed, metres: int, difficulty: int | None, away: bool, play: D6Play) -> None:
    """Make the round's move. It leaves any cover behind, and spoils an aim."""
    track, tally = play.rulings, None
    play.apply(mover, conditions.end, "aim", "cover")
    if difficulty is not None:
        planned = checks.plan(play[mover], "running", CheckOptions(), track)
        outcome, thrown = checks.roll(planned, track, (("ground at this speed", difficulty),))
        play.record(outcome)
        tally = Tally(thrown.total, difficulty, most_points("running", play[mover]), can_lose=thrown.can_lose)
    who = play[mover] if speed == "cautious" else actions.take_another(play[mover])
    start, stride = ground.at(play, who), replace(who.stride, speed=speed)
    if who.on_the_ground and stride.left_weapon_at is None:
        stride = replace(stride, left_weapon_at=start)
    along = ground.heading(play, who, play[mark]) * (-metres if away else metres)
    run = Run(mark, away, start, along, stride.dice_lost, who.has(PRONE))
    run = _cover_the_ground(
        play, replace(who, stride=stride, last_target=who.last_target if away else mark), run, tally
    )
    if tally is not None:
        rolling.keep(play, KeptRoll(mover, tally=replace(tally, run=run)))


def _cover_the_ground(play: D6Play, who: D6Character, run: Run, tally: Tally | None) -> Run:
    """Take someone as far as their roll has earned, with any mishap. A collision is final."""
    missed_by = max((tally.difficulty or 0) - tally.total, 0) if tally else 0
    mishap, target = next(each for each in MISHAPS if missed_by >= each.least), play[run.mark]
    covered = int(run.metres * mishap.share)
    who = ground.standing_at(who, run.start + covered)
    gap = ON_FOOT.written(ground.gap(play, who, target))
    told = Moved(ON_FOOT.written(abs(covered)), run.away, target.name, gap, mishap.words)
    play.record(Outcome(who, (told,)).then(_suffer, mishap, play.rulings))
    return replace(run, left_as="" if _collision_dice(who, mishap) else _summed_up(play, play[who.id]))


def _collision_dice(who: D6Character, mishap: Mishap) -> int:
    return 0 if mishap.collision is None else max(SPEEDS.index(who.stride.speed) + mishap.collision, 0)


def _summed_up(play: D6Play, who: D6Character) -> str:
    when = f"{play.fight.turn.id} {who.round.actions_taken} {who.round.actions_lost}"
    return f"{when} {ground.at(play, who)} {who.has(PRONE)} {who.stamina.points} {who.levels.level}"


def can_change(play: D6Play, who: D6Character, run: Run) -> bool:
    """Tell whether a running roll is still open to a new total: it is that turn, and nothing has followed from it."""
    return run.mark in play.combatants and _summed_up(play, who) == run.left_as


def change(play: D6Play, mover: int, run: Run, tally: Tally) -> Run:
    """Make the same move afresh, now that its total has changed."""
    who = play[mover] if run.was_prone else lose(play[mover], PRONE).who
    stride, now = replace(who.stride, dice_lost=run.dice_lost), replace(who.round, actions_lost=False)
    return _cover_the_ground(play, replace(who, stride=stride, round=now), run, tally)


def _suffer(who: D6Character, mishap: Mishap, track: Track) -> D6Outcome:
    stride = replace(
        who.stride,
        dice_lost=who.stride.dice_lost + mishap.dice_lost,
        dice_lost_next=mishap.dice_lost_next,
        loses_next_round=mishap.rounds_lost > 1,
    )
    if not mishap.rounds_lost:
        return Outcome(replace(who, stride=stride))
    outcome = gain(replace(who, stride=stride, round=replace(who.round, actions_lost=True)), PRONE)
    dice = _collision_dice(who, mishap)
    if not dice:
        return outcome
    rolls, margin = checks.damage_against(Code(dice), checks.strength(who), track)
    return outcome.noting(*rolls).then(lambda fallen: body_of(fallen, track).wound(margin))


def offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """List the moves each way, and then the postures."""
    if who.is_craft or checks.cannot_act(who, play.rulings):
        return
    if target := moves.measured_from(play, who):
        for away in (False, True):
            yield from (moves.as_offer(move, away=away) for move in possible(play, who, target, away=away))
    yield from postures(play, who)


def postures(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """List the postures that someone who can act could take, all of which are free."""
    if crews.ridden_by(who, play.combatants) or (who.has(PRONE) and not who.stride.lay_down):
        return
    is_low = who.has(PRONE) or conditions.worst("posture", who)
    for name, posture in (("Stand", ""), ("Crouch", conditions.CROUCHING), ("Lie down", PRONE)):
        if not who.has(posture) if posture else is_low:
            yield Offer(f"posture.{name}", name, "free", applying(_take_posture, who, posture), menu=DO)


def _take_posture(who: D6Character, posture: str) -> D6Outcome:
    upright = conditions.end(replace(who, stride=replace(who.stride, lay_down=posture == PRONE)), "posture")
    upright = upright.then(lose, PRONE)
    return gain(upright.who, posture) if posture else upright


def _end_round(who: D6Character, _: Track) -> D6Outcome:
    """Carry a speed and a stumble into the next round. Whoever is on the ground has stopped."""
    was = who.stride
    if was == STILL:
        return Outcome(who)
    stride = Stride(
        speed_was="stopped" if who.has(PRONE) else was.speed,
        dice_lost=was.dice_lost_next,
        lay_down=was.lay_down and who.has(PRONE),
        left_weapon_at=was.left_weapon_at,
    )
    return Outcome(replace(who, stride=stride, round=replace(who.round, actions_lost=was.loses_next_round)))


def _stop(who: D6Character, _: Track) -> D6Outcome:
    """Forget it all. Whoever lay down by choice gets up."""
    return lose(replace(who, stride=STILL), *([PRONE] if who.stride.lay_down else []))


MOVING = D6Feature(on_turn=offers, at={"round ends": _end_round, "encounter begins": _stop, "encounter ends": _stop})
