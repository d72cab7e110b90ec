"""What an action tells the table: who it touched, what happened, and how that left them."""

from msgspec import Struct

from bot.rules.common.events import Event, Side
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.vitals import Vitals


class Subject(Struct, frozen=True):
    """Enough of a character to name them, and to know who may see their numbers."""

    id: int
    name: str
    npc: bool
    owner: int | None = None
    ally: bool = False

    @property
    def side(self) -> Side:
        """Whom they fight for."""
        return "npc" if self.npc and not self.ally else "pc"

    @classmethod
    def of(cls, character: Combatant) -> "Subject":
        """Describe a character as they are now."""
        return cls(character.id, character.name, character.is_npc, character.owner, character.is_ally)


class Beat(Struct, frozen=True):
    """Events that befell one character, or with no subject the whole table."""

    subject: Subject | None
    events: tuple[Event, ...]
    vitals: Vitals | None = None
