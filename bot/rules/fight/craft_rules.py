"""What a fight asks of a game about its starships and vehicles."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, Literal

from bot.rules.common.accepting import Accepted
from bot.rules.common.events import Event, Fact
from bot.rules.common.options import ActOptions, NewCraft, RepairOptions
from bot.rules.fight.combatant import C, Outcome
from bot.rules.fight.offers import TurnOffer
from bot.rules.fight.play import Play, R

TurnMoment = Literal["turn begins", "turn ends"]


class CraftActed(Fact, tag="craft-acted"):
    """A crew did something, or something befell their craft, with a `result` that anyone can see."""

    name: str
    result: str = ""


class CraftRules(ABC, Generic[C, R]):
    """One game's craft.

    A craft is a combatant of the game's own type, so attacks, harm, vitals and sheets all go through `Game` and
    `SheetRules`, as a character's do. Only what no character has is asked here.

    Wherever a method takes `who` and `craft`, `who` is a character aboard or, for its stock crew, the craft itself.
    """

    templates: Mapping[str, C]  # The stock craft.
    guns: ClassVar[Sequence[str]]  # The catalogue of them.
    actions: ClassVar[Sequence[str]]  # What `/vehicle act` takes.
    arcs: ClassVar[Sequence[str]]  # What `arc` takes.

    def __init__(self, accepted: Accepted, rulings: R) -> None:
        self._accepted, self._rulings = accepted, rulings

    @abstractmethod
    def draft(self, options: NewCraft, template: C | None) -> C:
        """Build a craft from `/vehicle new`. Its side and kind are settled, and `template` may be the table's own."""

    @abstractmethod
    def piloting(self, who: C, craft: C) -> int:
        """Rate how well someone would fly a craft, for comparing them with others."""

    @abstractmethod
    def gunnery(self, who: C, craft: C) -> int:
        """Rate how well they would fire its guns, on the same scale."""

    @abstractmethod
    def mechanics(self, who: C, craft: C) -> int:
        """Rate how well they would mend it, on the same scale."""

    @abstractmethod
    def gun_for(self, who: C, craft: C) -> str | None:
        """Name the gun that someone fires when they name none."""

    @abstractmethod
    def offers(self, play: Play[C, R], who: C, craft: C) -> list[TurnOffer]:
        """List what someone's station can do on their turn."""

    @abstractmethod
    def harms_target(self, action: str) -> bool:
        """Tell whether an action, as typed, damages the craft that it is aimed at, which takes its owner's say."""

    @abstractmethod
    def act(self, play: Play[C, R], options: ActOptions, who: C, craft: C, target: C | None) -> None:
        """Take a maneuver or a crew action, and keep its roll if it has one."""

    @abstractmethod
    def repairable(self, craft: C) -> Iterable[str]:
        """List what `/vehicle repair` could mend on a craft."""

    @abstractmethod
    def repair(self, play: Play[C, R], options: RepairOptions, who: C, craft: C) -> None:
        """Try a repair, and keep its roll. The mechanic need not be aboard."""

    def boarded_by(self, craft: C, who: C) -> C:
        """Return a craft as it is once someone has boarded it."""
        return craft

    def keep_time(self, craft: C, member: C, moment: TurnMoment, *, as_pilot: bool) -> Outcome[C]:
        """Apply whatever happens to a craft as the turn of someone aboard begins or ends."""
        return Outcome(craft)

    def reminders(self, craft: C) -> tuple[Event, ...]:
        """Say what those aboard a craft must honour on their turns."""
        return ()

    @abstractmethod
    def befalls_crew(self, member: C, craft: C, crew: Sequence[C], events: Sequence[Event]) -> Outcome[C]:
        """Do to one of a `crew` whatever these events of their craft's do to them, such as its destruction.

        `Fight.after` asks this after every outcome of a craft, so no rule needs the crew to hand.
        """
