"""What is kept of someone's moves on foot."""

from typing import Annotated

from bot.rules.common import limits
from bot.rules.common.bounds import Between, Bounded
from bot.rules.d6.vehicles.state import Speed
from bot.rules.fight.place import FARTHEST

_Dice = Annotated[int, Between("A count of dice or rounds", high=limits.DICE)]


class Stride(Bounded, frozen=True):
    """How someone on foot is moving in an encounter, and what a failed running roll still costs them."""

    speed: Speed = "stopped"  # Until they make this round's move.
    speed_was: Speed = "stopped"  # In the last round.
    dice_lost: _Dice = 0  # For the rest of this round,
    dice_lost_next: _Dice = 0  # and for the next.
    loses_next_round: bool = False
    lay_down: bool = False  # They are prone by choice, so getting up is free.
    # Where they were when they moved off from what they had dropped.
    left_weapon_at: Annotated[int | None, Between("A place on the line", -FARTHEST, FARTHEST)] = None


STILL = Stride()
