"""What is kept of someone's moves on foot."""

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.d6.vehicles.state import Speed
from bot.rules.fight.place import FARTHEST


class Stride(Struct, frozen=True):
    """How someone on foot is moving in an encounter, and what a failed running roll still costs them."""

    speed: Speed = "stopped"  # Until they make this round's move.
    speed_was: Speed = "stopped"  # In the last round.
    dice_lost: int = 0  # For the rest of this round,
    dice_lost_next: int = 0  # and for the next.
    loses_next_round: bool = False
    lay_down: bool = False  # They are prone by choice, so getting up is free.
    left_weapon_at: int | None = None  # Where they were when they moved off from what they had dropped.

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        for dice in (self.dice_lost, self.dice_lost_next):
            limits.bounded(dice, "A count of dice or rounds", high=limits.DICE)
        limits.bounded(self.left_weapon_at or 0, "A place on the line", -FARTHEST, FARTHEST)


STILL = Stride()
