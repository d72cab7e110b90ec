"""What a rule needs to know of the table."""

from bot.rules.common.dice import Dice
from bot.rules.common.settings import Settings


class Rulings:
    """A table's settings and its dice. Every rule that rolls, or that a setting changes, is given them.

    In a fight they are the table's `Track`, which adds its rules for harm.
    """

    def __init__(self, settings: Settings, dice: Dice) -> None:
        self.settings, self.dice = settings, dice
