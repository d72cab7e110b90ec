"""What play does to a craft: lasting damage, ionisation, its speed and its shields."""

from typing import Annotated, Literal, get_args

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded
from bot.rules.common.typed import require_clean
from bot.rules.d6.codes import Code
from bot.rules.d6.vehicles.sheet import ARCS, Arc, FireArc
from bot.rules.fight.place import FARTHEST

Level = Literal["", "light", "heavy", "severe", "destroyed"]
LEVELS: tuple[Level, ...] = get_args(Level)
Speed = Literal["stopped", "cautious", "cruising", "high", "all-out"]
SPEEDS: tuple[Speed, ...] = get_args(Speed)
System = Literal[
    "maneuverability", "moves", "shields", "weapon", "weapons", "hyperdrive", "drive", "generator", "hull", "controls"
]

MOST_FAULTS = 60
LONGEST_COUNTDOWN = 7
IONIZED_ROUNDS = 2  # This round and the next.
FROZEN_ROUNDS = 3  # The rest of this round and two more.
_ROUNDS_IONIZED = Between("The rounds of ionisation", 1, IONIZED_ROUNDS)
_Count = Annotated[int, Between("A count of dice or rounds", high=limits.DICE)]


class Fault(Bounded, frozen=True):
    """One lasting result of damage, which holds its craft at `level` until it is repaired."""

    system: System
    level: Level = ""
    amount: Annotated[int, Between("What a craft has lost")] = 0  # Dice, Moves or guns lost.
    gun: str = ""
    arc: FireArc = "front"  # Of those guns.
    destroyed: bool = False  # They cannot be mended.
    # Round ends until it destroys the craft, if it will.
    rounds: Annotated[int, Between("A countdown", high=LONGEST_COUNTDOWN)] = 0
    tries: Annotated[int, Between("A count of repairs")] = 0  # Repairs that have failed.

    def _validate_the_rest(self) -> None:
        limits.bounded(LEVELS.index(self.level), "A fault's level", high=LEVELS.index("severe"))
        if self.gun or self.system == "weapon":
            require_clean(self.gun, "A gun's name")


_Metres = Annotated[int, Between("A place on the line", -2 * FARTHEST, 2 * FARTHEST)]


class Course(Bounded, frozen=True):
    """Where a craft's move in an encounter began and where it ends, in metres, if its roll does not fail."""

    start: _Metres
    end: _Metres


class Handling(Bounded, frozen=True):
    """What this round's movement has done."""

    dice_lost: _Count = 0  # By the pilot, for the rest of this round,
    dice_lost_next: _Count = 0  # and for the next.
    carried_over: _Count = 0  # Lost this round, to the last round's slip.
    spinning_rounds: _Count = 0  # Round ends until it is under control again.
    # The dice added to a collision, which waits to be told what there is to hit.
    crash: Annotated[int | None, Between("A collision's dice", -limits.DICE, limits.DICE)] = None
    # What its movement roll fell short by, while that can still be changed.
    missed_by: Annotated[int | None, Between("A movement roll's shortfall", high=10 * limits.NUMBER)] = None
    speed_was: Speed | None = None  # As the round began, if it has changed since.
    course: Course | None = None  # Once it has moved.


class CraftState(Bounded, frozen=True, kw_only=True):
    """How a craft stands. `systems` works out what it can still do. Its dodge is in its `round`, like anyone's."""

    faults: Annotated[tuple[Fault, ...], AtMost(MOST_FAULTS, "faults on a craft")] = ()
    # For each die lost to it, the round ends until it clears.
    ionized: Annotated[tuple[int, ...], AtMost(limits.DICE, "dice of ionisation"), _ROUNDS_IONIZED] = ()
    frozen_rounds: Annotated[int, Between("The rounds of frozen controls", high=FROZEN_ROUNDS)] = 0
    held: bool = False  # By a tractor beam.
    speed: Speed = "cruising"
    terrain: Annotated[int, Between("A terrain's difficulty")] = 0  # Typed for its moves, in place of the scene's.
    flees: bool = False  # Its last move in this encounter was away from its target.
    handling: Handling = Handling()
    # As they were last set.
    shields: Annotated[tuple[tuple[Arc, Code], ...], AtMost(len(ARCS), "arcs of shields")] = ()
    fired: Annotated[tuple[tuple[str, int], ...], AtMost(limits.WEAPONS, "guns on a craft")] = ()  # Shots used, by gun.

    def _validate_the_rest(self) -> None:
        for _, code in self.shields:
            code.validate("Shields")
        for gun, shots in self.fired:
            require_clean(gun, "A gun's name")
            limits.bounded(shots, "A count of shots")
