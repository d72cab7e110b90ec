"""What play does to a craft: lasting damage, ionisation, its speed and its shields."""

from typing import Literal, get_args

from msgspec import Struct

from bot.rules.common import limits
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


class Fault(Struct, frozen=True):
    """One lasting result of damage, which holds its craft at `level` until it is repaired."""

    system: System
    level: Level = ""
    amount: int = 0  # Dice, Moves or guns lost.
    gun: str = ""
    arc: FireArc = "front"  # Of those guns.
    destroyed: bool = False  # They cannot be mended.
    rounds: int = 0  # Round ends until it destroys the craft, if it will.
    tries: int = 0  # Repairs that have failed.

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(LEVELS.index(self.level), "A fault's level", high=LEVELS.index("severe"))
        limits.bounded(self.amount, "What a craft has lost")
        limits.bounded(self.rounds, "A countdown", high=LONGEST_COUNTDOWN)
        limits.bounded(self.tries, "A count of repairs")
        if self.gun or self.system == "weapon":
            require_clean(self.gun, "A gun's name")


class Course(Struct, frozen=True):
    """Where a craft's move in an encounter began and where it ends, in metres, if its roll does not fail."""

    start: int
    end: int


class Handling(Struct, frozen=True):
    """What this round's movement has done."""

    dice_lost: int = 0  # By the pilot, for the rest of this round,
    dice_lost_next: int = 0  # and for the next.
    carried_over: int = 0  # Lost this round, to the last round's slip.
    spinning_rounds: int = 0  # Round ends until it is under control again.
    crash: int | None = None  # The dice added to a collision, which waits to be told what there is to hit.
    missed_by: int | None = None  # What its movement roll fell short by, while that can still be changed.
    speed_was: Speed | None = None  # As the round began, if it has changed since.
    course: Course | None = None  # Once it has moved.

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        for count in (self.dice_lost, self.dice_lost_next, self.carried_over, self.spinning_rounds):
            limits.bounded(count, "A count of dice or rounds", high=limits.DICE)
        for metres in (self.course.start, self.course.end) if self.course else ():
            limits.bounded(metres, "A place on the line", -2 * FARTHEST, 2 * FARTHEST)
        limits.bounded(self.crash or 0, "A collision's dice", -limits.DICE, limits.DICE)
        limits.bounded(self.missed_by or 0, "A movement roll's shortfall", high=10 * limits.NUMBER)


class CraftState(Struct, frozen=True, kw_only=True):
    """How a craft stands. `systems` works out what it can still do. Its dodge is in its `round`, like anyone's."""

    faults: tuple[Fault, ...] = ()
    ionized: tuple[int, ...] = ()  # For each die lost to it, the round ends until it clears.
    frozen_rounds: int = 0
    held: bool = False  # By a tractor beam.
    speed: Speed = "cruising"
    terrain: int = 0  # The difficulty that was typed for its moves, in place of the scene's.
    flees: bool = False  # Its last move in this encounter was away from its target.
    handling: Handling = Handling()
    shields: tuple[tuple[Arc, Code], ...] = ()  # As they were last set.
    fired: tuple[tuple[str, int], ...] = ()  # Shots used, by gun.

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.at_most(self.faults, MOST_FAULTS, "faults on a craft")
        for fault in self.faults:
            fault.validate()
        limits.at_most(self.ionized, limits.DICE, "dice of ionisation")
        for rounds in self.ionized:
            limits.bounded(rounds, "The rounds of ionisation", 1, IONIZED_ROUNDS)
        limits.bounded(self.frozen_rounds, "The rounds of frozen controls", high=FROZEN_ROUNDS)
        limits.bounded(self.terrain, "A terrain's difficulty")
        self.handling.validate()
        limits.at_most(self.shields, len(ARCS), "arcs of shields")
        for _, code in self.shields:
            code.validate("Shields")
        limits.at_most(self.fired, limits.WEAPONS, "guns on a craft")
        for gun, shots in self.fired:
            require_clean(gun, "A gun's name")
            limits.bounded(shots, "A count of shots")
