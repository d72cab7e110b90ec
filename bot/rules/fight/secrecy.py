"""What is hidden from whom. The rules, the engine and the cards all ask here, and decide none of it themselves.

Three things can be secret: that a character exists, an NPC's numbers, and what an action did.
"""

from msgspec import Struct

from bot.rules.common.options import Show
from bot.rules.common.settings import Settings
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant


class Viewer(Struct, frozen=True):
    """Someone at a table. With no `user`, it is the whole channel."""

    table: int = 0
    user: int = 0
    is_gm: bool = False
    numbers_open: bool = False

    @classmethod
    def under(cls, settings: Settings, table: int = 0, user: int = 0, *, is_gm: bool = False) -> "Viewer":
        """Describe a viewer at a table with these settings."""
        return cls(table, user, is_gm, settings.npc_numbers == "open")

    @property
    def in_public(self) -> "Viewer":
        """Everyone who can read this viewer's channel."""
        return Viewer(self.table, numbers_open=self.numbers_open)

    def knows_of(self, who: Combatant) -> bool:
        """Tell whether they may learn that a character exists."""
        return self.is_gm or not who.offstage

    def sees_numbers(self, subject: Subject) -> bool:
        """Tell whether they may see the numbers of a character whom they know of."""
        return not subject.npc or self.numbers_open or self.is_gm or subject.owner == self.user

    def sees_sheet(self, who: Combatant) -> bool:
        """Tell whether they may see all that there is to a character."""
        return self.knows_of(who) and self.sees_numbers(Subject.of(who))

    def sees_action(self, show: Show, user: int) -> bool:
        """Tell whether they may see what a user's action did. Not even its roller sees a blind roll."""
        return show == "everyone" or self.is_gm or (show == "me" and user == self.user)

    def knows_of_action(self, show: Show, *, as_gm: bool) -> bool:
        """Tell whether they may learn that an action was taken at all. A GM's preparation is not for them."""
        return self.is_gm or not (show == "me" and as_gm)


def is_hidden(who: Combatant, settings: Settings) -> bool:
    """Tell whether a character's numbers are kept off public cards, and so off the labels of their controls."""
    return not Viewer.under(settings).sees_numbers(Subject.of(who))
