"""Moving on foot: a step, engaging and disengaging, and closing in on a target who is out of reach."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple

from bot.rules.common.values import replace
from bot.rules.ffg import ground, lapsing, maneuvers
from bot.rules.ffg.elements import IgnoresTerrain
from bot.rules.ffg.events import Maneuvered
from bot.rules.ffg.play import FfgFeature, FfgPlay, allies_of
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vitals import state
from bot.rules.ffg.weapons import Range
from bot.rules.fight import crews, planning
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.conditions import PRONE
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer

Move = Literal["Move toward", "Move away", "Engage", "Disengage", "Stand"]
CLOSE_IN = "Close in"


class Route(NamedTuple):
    """The moves that someone can make toward a target in this turn."""

    moves: Sequence[Move]
    bill: maneuvers.Bill
    arrives: bool


def _cost(play: FfgPlay, who: FfgCharacter, move: Move) -> int:
    """Count a move's maneuvers, which difficult ground doubles."""
    return 2 if play.encounter.terrain and move != "Stand" and not who.elements(IgnoresTerrain) else 1


def _can_move(play: FfgPlay, who: FfgCharacter) -> bool:
    """Tell whether someone is up and on foot. In a chase, its roll does all the moving."""
    return not (play.encounter.fleeing or crews.craft_of(who, play.combatants) or state(who, play.rulings))


def _make(play: FfgPlay, id_: int, move: Move, other: FfgCharacter) -> None:
    """Make one move, and pay for it."""
    outcome = Outcome(play[id_], (Maneuvered(move, "" if move in ("Stand", "Disengage") else other.name),))
    for _ in range(_cost(play, play[id_], move)):
        outcome = outcome.then(maneuvers.pay, play.rulings)
    play.record(outcome.then(lapsing.put_down, PRONE) if move == "Stand" else outcome.then(lapsing.lose_by, "moving"))
    back = ground.way_back(play, play[id_], other)
    if move == "Engage":
        ground.engage(play, id_, other)
    elif move != "Stand":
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


def _offers(play: FfgPlay, who: FfgCharacter) -> Iterator[TurnOffer]:
    """List the moves for a turn card. Whoever is prone stands first, and whoever is in a melee leaves it first."""
    cost = _cost(play, who, "Move toward")
    bill = maneuvers.bill(who, cost)
    if bill is None or who.has(PRONE) or not _can_move(play, who):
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
    found = []
    for count in range(1, len(moves) + 1):
        bill = maneuvers.bill(who, sum(_cost(play, who, move) for move in moves[:count]))
        if bill is None:
            break
        found.append(Route(moves[:count], bill, arrives=count == len(moves)))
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


FEATURE = FfgFeature(on_turn=_offers)
