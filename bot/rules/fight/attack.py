"""An attack as a record: rolled once, landed once, and open to later spends."""

from collections.abc import Mapping
from typing import Literal, Self, TypeVar

from msgspec import Struct

from bot.rules.common.events import Event
from bot.rules.fight import crews
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.purse import Purse
from bot.rules.fight.reversal import Difference

State = Literal["missed", "pending", "landed", "discarded"]


class Refund(Struct, frozen=True):
    """What one choice on a waiting attack cost, told and changed, kept so that it can be taken back."""

    price: Purse
    told: tuple[Beat, ...]
    characters: dict[int, Difference]
    destiny: Difference | None = None


class Attack(Struct, frozen=True, kw_only=True):
    """What both games keep about an attack.

    Rolling it and landing it are separate steps, so that undoing the damage leaves the same roll waiting. A game adds
    its roll and what has been bought with it. Only `attack_states` sets `state`.
    """

    target: Subject
    attacker: Subject | None
    state: State = "pending"
    id: int = 0
    action: int = 0  # The number of the action that made it.
    author: int = 0  # The user who typed it.
    rolled: bool = False  # Made by `/attack`, which may harm anyone, rather than by `/hit`.
    typed: str = ""  # The options of a player's `/hit` on someone else's character, for whoever has to apply it.
    said: str = ""  # The attacker's player's own words.
    refunds: tuple[Refund, ...] = ()  # Until it lands.
    spread_to: tuple[int, ...] = ()  # Others' characters whom a player has added to it while it waits.
    volley: int = 0  # The id of the volley that it is one shot of, if it is.
    range: str = ""  # The band that it was made at.
    story: tuple[Beat, ...] = ()

    @property
    def blast_catches(self) -> tuple[int, ...]:
        """Those whom a blast that was bought for it has yet to hit."""
        return ()

    @property
    def on_another(self) -> bool:
        """Whether it is a player's `/hit` on someone else's character, which waits as an attack does."""
        return bool(self.typed)

    @property
    def attacker_id(self) -> int:
        """The attacker's id, or for a `/hit` from nobody 0, which no combatant has."""
        return self.attacker.id if self.attacker else 0

    @property
    def waits(self) -> bool:
        """Whether it has harm still to do, which holds the turn."""
        return self.state == "pending" or bool(self.awaiting)

    @property
    def awaiting(self) -> list[int]:
        """The victims of its further hits who have yet to answer them, once it has landed."""
        return []

    @property
    def connects(self) -> bool:
        """Whether landing it would do anything: it hit, or it missed and its blast caught someone."""
        raise NotImplementedError

    @property
    def purse(self) -> Purse:
        """The symbols that have not been spent, in a game that has any."""
        return Purse()

    def repaid(self, price: Purse) -> Self:
        """Have symbols to spend again, in a game that has any."""
        return self

    def after(self, preamble: tuple[Event, ...]) -> Self:
        """Keep whatever a later choice needs of its volley's preamble, such as a leader's roll."""
        return self

    def validate(self) -> None:
        """Refuse values that no command could have made."""


A = TypeVar("A", bound=Attack)


def bystanders(attack: Attack, combatants: Mapping[int, Combatant]) -> list[int]:
    """List those present other than the target, the target's own side first. Those aboard a craft are not near."""
    present = [who for who in combatants.values() if who.id != attack.target.id and who.is_present]
    others = [who for who in present if crews.ridden_by(who, combatants) is None]
    return [who.id for who in sorted(others, key=lambda who: who.side != attack.target.side)]
