"""Moving on foot: a step, engaging and disengaging, and closing in on a target who is out of reach."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from bot.rules.common.values import replace
from bot.rules.ffg import ground, lapsing, maneuvers
from bot.rules.ffg.elements import IgnoresTerrain, StrainsEachMove
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import Range
from bot.rules.fight import crews, planning
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import PRONE
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer

Move = Literal["Move toward", "Move away", "Engage", "Disengage", "Stand", "Start a move"]
MID_STRIDE = "Mid-stride"
CLOSE_IN = "Close in"


class Route(NamedTuple):
    """The moves that someone can make toward a target in this turn."""

    moves: Sequence[Move]
    bill: maneuvers.Bill
    arrives: bool


def _cost(play: FfgPlay, who: FfgCharacter, move: Move) -> int:
    """Count a move's maneuvers. Difficult ground doubles them, unless the first was made as Start a move."""
    if move == "Stand":
        return 0 if maneuvers.saving(who, "stand") else 1
    return 2 if play.encounter.terrain and move != "Start a move" and not who.elements(IgnoresTerrain) else 1


def _can_move(play: FfgPlay, who: FfgCharacter) -> bool:
    """Tell whether someone is up and on foot. In a chase, its roll does all the moving."""
    return not (play.encounter.fleeing or crews.craft_of(who, play.combatants) or state(who, play.rulings))


def _make(play: FfgPlay, id_: int, move: Move, other: FfgCharacter) -> None:
    """Make one move, and pay for it."""
    who, is_relative = play[id_], move in ("Move toward", "Move away", "Engage")
    outcome = Outcome(who, (Maneuvered(move, other.name if is_relative else ""),))
    for _ in range(_cost(play, who, move)):
        outcome = outcome.then(maneuvers.pay, play.rulings)
    if move == "Stand":
        if talent := maneuvers.saving(who, "stand"):
            outcome = outcome.then(maneuvers.save, talent, play)
        play.record(outcome.then(lapsing.put_down, PRONE))
        return
    outcome = outcome.then(lapsing.put_down, MID_STRIDE).then(lapsing.lose_by, "moving")
    if move == "Start a move":
        play.record(outcome.then(lapsing.take_up, MID_STRIDE))
        return
    for toll in who.elements(StrainsEachMove):
        outcome = outcome.then(inflict_strain, toll.amount, play.rulings, toll.name)
    play.record(outcome)
    back = ground.way_back(play, play[id_], other)
    if move == "Engage":
        ground.engage(play, id_, other)
    else:
        ground.move(play, id_, {"Move toward": -back, "Move away": back, "Disengage": 0}[move])


def forget_picked_range(play: FfgPlay) -> None:
    """Drop a range that was picked under Adjust, which a move has made untrue."""
    turn = play.fight.turn
    if turn.plan.options.range is not None:
        plan = replace(turn.plan, options=replace(turn.plan.options, range=None))
        play.fight = play.fight.with_turn(replace(turn, plan=plan))


def _take(id_: int, moves: Sequence[Move], other: int, play: FfgPlay, chosen: Chosen) -> None:
    forget_picked_range(play)
    for move in moves:
        if play.fight.is_up(play[id_]):  # The strain of one move can be too much.
            _make(play, id_, move, play[chosen[0] if chosen else other])


def offers(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """List the moves for a turn card. Whoever is prone stands first, and whoever is in a melee leaves it first."""
    cost = _cost(play, who, "Move toward")
    if who.has(PRONE) or not _can_move(play, who):
        return
    if cost > 1:
        start = partial(_take, who.id, ["Start a move"], who.id)
        yield from maneuvers.priced(who, Offer("start-a-move", "Start a move", "", start, menu=DO))
    if (bill := maneuvers.bill(who, cost)) is None:
        return

    def offer(move: Move, other: int) -> TurnOffer:
        take = partial(_take, who.id, [move], other)
        return bill.on(Offer(move.lower().replace(" ", "-"), move, "", take, menu=DO), counts=cost > 1)

    if foes := ground.foes_engaged_with(play, who):
        yield offer("Disengage", foes[0].id)
        return
    if target := planning.measured_from(play.fight, who):
        if ground.steps_to(play, who, play[target.id]):
            yield offer("Move toward", target.id)
        elif ground.between(play, who, play[target.id]) != "engaged":
            yield offer("Engage", target.id)
        yield offer("Move away", target.id)
    allies = [play[id_] for id_ in allies_of(play, who) if not crews.craft_of(play[id_], play.combatants)]
    if near := tuple(ally.id for ally in allies if ground.between(play, who, ally) == "short"):
        yield replace(offer("Engage", 0), key="join", name="Go to an ally", choices=near, question="whom?", harms=False)


def _moves_to(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, reach: Range) -> list[Move]:
    """List the moves that would bring a target within reach, or the first few of them."""
    moves: list[Move] = ["Stand"] if who.has(PRONE) else []
    if ground.foes_engaged_with(play, who):
        moves.append("Disengage")
    steps = abs(ground.steps_to(play, who, target)) - ground.ON_FOOT.get(reach, 0)
    moves.extend("Move toward" for _ in range(min(steps, maneuvers.MOST_MANEUVERS + 1)))
    return [*moves, "Engage"] if reach == "engaged" else moves


def routes(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, reach: Range) -> list[Route]:
    """List how far someone could go this turn toward a target who is out of reach, shortest first."""
    moves = _moves_to(play, who, target, reach) if _can_move(play, who) else []
    found, mover, spent = [], who, 0
    for count, move in enumerate(moves, 1):
        cost = _cost(play, mover, move)
        if cost > 1 and (half := maneuvers.bill(who, spent + 1)) and not maneuvers.bill(who, spent + cost):
            found.append(Route([*moves[: count - 1], "Start a move"], half, arrives=False))
        spent += cost
        if (bill := maneuvers.bill(who, spent)) is None:
            break
        found.append(Route(moves[:count], bill, arrives=count == len(moves)))
        if move != "Stand":
            mover = lapsing.put_down(mover, MID_STRIDE).who
    return found


def offer_of(route: Route, who: FfgCharacter, target: FfgCharacter) -> TurnOffer:
    """Offer a route as Close in."""
    take = partial(_take, who.id, route.moves, target.id)
    return route.bill.on(Offer("close-in", CLOSE_IN, "" if route.arrives else "part of the way", take), counts=True)


def close_in(play: FfgPlay, who: FfgCharacter, target: FfgCharacter, reach: Range) -> TurnOffer | None:
    """Offer to go as far as leaves the action. Only when no move does is the action the price."""
    found = routes(play, who, target, reach)
    best = [route for route in found if not route.bill.takes_the_action][-1:] or found[:1]
    return offer_of(best[0], who, target) if best else None


FEATURE = FfgFeature(on_turn=offers)
