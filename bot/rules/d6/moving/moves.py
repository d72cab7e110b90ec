"""What moves on foot and in craft have in common: whom they are measured from, and how they are offered."""

from collections.abc import Callable
from typing import NamedTuple

from bot.rules.common.events import Fact
from bot.rules.common.values import replace
from bot.rules.d6 import actions
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles.state import Speed
from bot.rules.fight import planning
from bot.rules.fight.offers import Chosen, Offer, TurnOffer, When


class Moved(Fact, tag="d6.moved"):
    """Someone went a `distance` toward or away from a target, which left a `gap`. A failed roll has a `mishap`."""

    distance: str
    away: bool
    target: str
    gap: str
    mishap: str = ""


class Move(NamedTuple):
    """The round's move, as it could be made at one speed."""

    name: str
    speed: Speed
    metres: int
    distance: str  # The same, in words.
    is_free: bool
    difficulty: int | None  # Of its roll, if it needs one.
    make: Callable[[D6Play], None]

    @property
    def price(self) -> str:
        """How far it goes, and what that takes."""
        cost = "the only action" if self.speed == "all-out" else "free" if self.is_free else "an action"
        return ", ".join([self.distance, cost, *([f"roll {self.difficulty}"] if self.difficulty else [])])

    @property
    def when(self) -> When:
        """Whether it uses up the pass."""
        return "any time" if self.is_free else "as the action"

    def take(self, play: D6Play, _: Chosen) -> None:
        """Make it. A range that was picked under Adjust no longer holds."""
        turn = play.fight.turn
        if turn.plan.options.range is not None:
            plan = replace(turn.plan, options=replace(turn.plan.options, range=None))
            play.fight = play.fight.with_turn(replace(turn, plan=plan))
        self.make(play)


def may_go_all_out(who: D6Character) -> bool:
    """Tell whether someone has done nothing else this round, and means to do nothing else."""
    return actions.this_round(who) == 1


def measured_from(play: D6Play, who: D6Character) -> D6Character | None:
    """Find whom a move is toward or away from."""
    found = planning.measured_from(play.fight, who) if play.encounter.id else None
    return None if found is None else play[found.id]


def as_offer(move: Move, *, away: bool) -> TurnOffer:
    """List a move under Move toward or Move away."""
    menu = "Move away" if away else "Move toward"
    return Offer(f"{menu}.{move.speed}", move.name, move.price, move.take, menu=menu, command=menu, when=move.when)
