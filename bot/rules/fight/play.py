"""The one thing that is passed down through a game's rules."""

from collections.abc import Callable, Mapping
from typing import Any, Concatenate, Generic, TypeVar

from bot.rules.common.events import Event
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import C, Outcome, P, craft_among
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.fight_state import FightState
from bot.rules.fight.turn import RuleBroken

R = TypeVar("R")
"""A game's rulings: its house rules and its dice."""


class Play(Generic[C, R]):
    """One step while it is being worked out: the fight so far, the table's rulings, and what has been told.

    It is scratch. A step makes one with `Game.play`, hands it to the rules, and returns its `fight`, so a refusal
    leaves nothing behind. A rule may change anyone, so read a character from here again after each, as `play[who.id]`.
    """

    def __init__(self, fight: FightState[Any], rulings: R) -> None:
        self.fight, self.rulings = fight, rulings
        self.story: tuple[Beat, ...] = ()  # What has been recorded here, for the attack or roll that it belongs to.
        self.lead_in: tuple[Event, ...] = ()  # Told at the head of the next outcome, such as what a roll is for.
        self._acted: set[int] = set()
        self.shows_vitals = False  # Say how each character stands, even if what befell them moved no track.

    @property
    def combatants(self) -> Mapping[int, C]:
        """Everyone, as they now stand."""
        everyone: Mapping[int, Any] = self.fight.combatants
        return everyone

    @property
    def encounter(self) -> Encounter:
        """The order of turns."""
        return self.fight.encounter

    @property
    def destiny(self) -> Destiny:
        """The Destiny pool."""
        return self.fight.destiny

    @property
    def present(self) -> list[C]:
        """Everyone alive and on stage who rolls dice, and whom an offer may name."""
        return [who for who in self.combatants.values() if who.is_present and who.rolls_dice]

    @property
    def craft(self) -> list[C]:
        """Every craft that is whole and on stage."""
        return craft_among(who for who in self.combatants.values() if who.is_present)

    def __getitem__(self, id_: int) -> C:
        return self.combatants[id_]

    def living(self, *ids: int) -> list[C]:
        """Find those of these characters who are still at the table and alive."""
        return [who for who in map(self.combatants.get, ids) if who is not None and not who.dead]

    def take_action(self, id_: int) -> None:
        """Spend a character's action, if it is their turn. Call it before their roll, whose card names a second one.

        One play is one action, however many of its rules call this.
        """
        turn = self.fight.turn
        if id_ in self._acted or id_ not in (self.encounter.current, *turn.sharing):
            return
        self._acted.add(id_)
        if id_ in turn.acted:
            self.breaks("second action")
        else:
            self.fight = self.fight.with_turn(replace(turn, acted=(*turn.acted, id_)))

    def is_action_of(self, id_: int) -> bool:
        """Tell whether this play is an action that a character takes in their own turn."""
        return id_ in self._acted

    def breaks(self, rule: str) -> None:
        """Name, with the next outcome, a rule of counting or of position that a typed command is breaking."""
        self.lead_in += (RuleBroken(rule),)

    def record(self, *outcomes: Outcome[C]) -> None:
        """Take in what rules have done, each to a character as they then stood."""
        for outcome in outcomes:
            self._record(outcome, with_vitals=self.shows_vitals)

    def show(self, *outcomes: Outcome[C]) -> None:
        """Do the same for what a roll did to people, whose card then says how they stand."""
        for outcome in outcomes:
            self._record(outcome, with_vitals=True)

    def _record(self, outcome: Outcome[C], *, with_vitals: bool) -> None:
        if self.lead_in:
            outcome, self.lead_in = Outcome(outcome.who, self.lead_in + outcome.events), ()
        before = self.fight
        self.fight = before.after(outcome, with_vitals=with_vitals and bool(outcome.events))
        if before.narrated:
            self.story += self.fight.beats_since(before)

    def apply(self, id_: int, rule: Callable[Concatenate[C, P], Outcome[C]], *args: P.args, **kwargs: P.kwargs) -> None:
        """Apply a rule to a character, unless they have gone or died."""
        for who in self.living(id_):
            self.record(rule(who, *args, **kwargs))

    def note(self, id_: int, *events: Event) -> None:
        """Say something of a character, unless they have gone or died."""
        self.apply(id_, Outcome, events)

    def put(self, who: C) -> None:
        """Keep a change that nobody is told of, such as an ally's boost being used up."""
        self.fight = replace(self.fight, combatants=self.fight.combatants.put(who.id, who))

    def tell(self, *events: Event, about: Subject | None = None) -> None:
        """Say something of the whole table, or `about` someone. It is no part of the story."""
        self.fight = self.fight.telling(*events, about=about)


AnyPlay = Play[Any, Any]
