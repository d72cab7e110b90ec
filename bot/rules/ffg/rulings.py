"""Where the `ffg` and `ffg-core` rules differ."""

from msgspec import Struct

from bot.rules.common.dice import Dice
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.secrecy import Viewer


class Rulings(Struct, frozen=True):
    """A table's rulings, and its dice. Every rule that depends on either is handed this.

    With `must_exceed`, as in the core books, harm puts someone down once it is past their threshold. Without it,
    reaching the threshold is enough. With `auto_crit`, wounds that put someone down also cause a Critical Injury.
    """

    must_exceed: bool
    auto_crit: bool
    dice: Dice
    channel: Viewer = Viewer(numbers_open=True)  # Everyone who reads the table's public cards.

    def hides(self, who: Combatant) -> bool:
        """Tell whether a character's sheet is kept from the players, so that no public control may depend on it."""
        return not self.channel.sees_numbers(Subject.of(who))

    def limit(self, threshold: int) -> int:
        """Return the least harm that puts someone with this threshold down."""
        if self.must_exceed:
            return threshold + 1
        return threshold
