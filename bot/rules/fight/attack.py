"""An attack as a record: rolled once, landed once, and open to later spends."""

from collections.abc import Callable, Mapping
from typing import Concatenate, Generic, Literal, Self, TypeVar

from msgspec import Struct

from bot.rules.fight import crews
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import C, Combatant, Outcome, P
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
    refunds: tuple[Refund, ...] = ()  # Until it lands.
    spread_to: tuple[int, ...] = ()  # Others' characters whom a player has added to it while it waits.
    volley: int = 0  # The id of the volley that it is one shot of, if it is.
    range: str = ""  # The band that it was made at, which an encounter remembers.
    story: tuple[Beat, ...] = ()

    @property
    def on_another(self) -> bool:
        """Whether it is a player's `/hit` on someone else's character, which waits as an attack does."""
        return bool(self.typed)

    @property
    def attacker_id(self) -> int:
        """The attacker's id, or for a `/hit` from nobody 0, which no combatant has."""
        return self.attacker.id if self.attacker else 0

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

    def validate(self) -> None:
        """Refuse values that no command could have made."""


A = TypeVar("A", bound=Attack)


class Offer(Struct, frozen=True):
    """Something that can be chosen on a roll, an attack or a turn. A game lists them, and every card treats them alike.

    It is `by` whoever rolled (the "attacker", on any roll), an attack's "target", the roller's "opponent" (the GM
    against a PC, and any player against an NPC), or the "gm" alone.
    """

    key: str  # It goes into a button, so it never changes. It has no slash.
    name: str
    price: str
    by: Literal["attacker", "target", "opponent", "gm"] = "attacker"
    menu: str = ""  # The menu that lists it. With none, it is a button.
    victim: int = 0  # The one who has to answer a target's offer, if it is someone else who was hit.
    choices: tuple[int, ...] = ()  # Characters to pick from first.
    question: str = "who is hit?"
    picks: Literal["one", "many"] = "one"
    harms: bool = True  # Those who are picked are victims, whose players or a GM must have their say.
    holds: bool = False  # While it is open, the attack does not land by itself. A target's offer always holds.
    lands: bool = False  # Taking it also applies the attack.
    speaks_for_itself: bool = False  # Its outcome says what was bought, so the story need not.


class Resolution(Struct, Generic[C, A], frozen=True):
    """An attack after a step, and what the step did to each character, in order."""

    attack: A
    outcomes: tuple[Outcome[C], ...] = ()


class WorkingCopy(Generic[C]):
    """The characters as they stand while one step of an attack, or of a crew's action, works through them."""

    def __init__(self, combatants: Mapping[int, C]) -> None:
        self._cast = combatants
        self._changed: dict[int, C] = {}
        self.outcomes: tuple[Outcome[C], ...] = ()

    def living(self, *ids: int) -> list[C]:
        """Find those of these characters who are still at the table and alive."""
        found = [self._changed.get(id_) or self._cast.get(id_) for id_ in ids]
        return [who for who in found if who is not None and not who.dead]

    def apply(self, id_: int, rule: Callable[Concatenate[C, P], Outcome[C]], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule to a character, unless they have gone or died."""
        for who in self.living(id_):
            self.record(rule(who, *args, **kwargs))

    def record(self, *outcomes: Outcome[C]) -> None:
        """Take in what has been worked out from the characters as they stand."""
        for outcome in outcomes:
            self._changed[outcome.who.id] = outcome.who
        self.outcomes += outcomes

    @property
    def combatants(self) -> Mapping[int, C]:
        """Everyone, as they stand."""
        return {**self._cast, **self._changed}

    def __getitem__(self, id_: int) -> C:
        return self._changed.get(id_) or self._cast[id_]


def bystanders(attack: Attack, combatants: Mapping[int, Combatant]) -> list[int]:
    """List those present other than the target, the target's own side first. Those aboard a craft are not near."""
    present = [who for who in combatants.values() if who.id != attack.target.id and who.is_present]
    others = [who for who in present if who.is_craft or crews.craft_of(who, combatants) is None]
    return [who.id for who in sorted(others, key=lambda who: (who.side == "npc") != attack.target.npc)]
