"""A fight as one value."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar

from msgspec import Struct, field

from bot.rules.common.events import Became, Event
from bot.rules.common.values import replace
from bot.rules.fight import crews
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.by_id import ById
from bot.rules.fight.combatant import C, Combatant, Outcome, craft_among, people_among
from bot.rules.fight.destiny import Destiny, DestinyLost, DestinyUsed
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.turn import Step, Turn
from bot.rules.fight.vitals import Vitals
from bot.rules.fight.volley import Volley

_OF_DESTINY = (DestinyLost, DestinyUsed)


class HarmRules(ABC, Generic[C]):
    """The little that a fight must know of its game, to record what a rule has done. `Game` has the rest."""

    @abstractmethod
    def state(self, who: C) -> str:
        """Return the rules' word for someone who is out of the fight, or nothing while they are up."""

    @abstractmethod
    def vitals(self, who: C) -> Vitals:
        """Sum up how a character stands."""

    @abstractmethod
    def befalls_crew(self, member: C, craft: C, crew: Sequence[C], events: Sequence[Event]) -> Outcome[C]:
        """Do to one of a `crew` whatever these events of their craft's do to them, such as its destruction."""


G = TypeVar("G", bound=HarmRules[Any])


class FightState(Struct, Generic[G], frozen=True, kw_only=True):
    """Everything that play can change, and what has happened to it.

    A fight knows nothing of users, storage or Discord, and is never changed in place. Each step of play is a function
    that takes a fight and returns the next one, with `beats` saying what happened on the way: see `turn_order`,
    `attacking` and `rolling`. A step that is refused raises `Refusal`, and the fight it was given is as it was.
    The only chance in it comes from the dice that `game` was given.

    A table has one fight for its whole life. Between encounters, its `encounter` is the empty one.
    """

    game: G
    combatants: ById[Combatant] = field(default_factory=ById)
    encounter: Encounter = field(default_factory=Encounter)
    turn: Turn = field(default_factory=Turn)
    past_turns: ById[Turn] = field(default_factory=ById)
    attacks: ById[Attack] = field(default_factory=ById)
    rolls: ById[KeptRoll] = field(default_factory=ById)
    volleys: ById[Volley] = field(default_factory=ById)
    destiny: Destiny = field(default_factory=Destiny)
    next_id: int = 1
    beats: tuple[Beat, ...] = ()
    narrated: bool = True  # A simulated fight has nobody to tell, so it keeps no beats. No rule depends on them.

    @property
    def living(self) -> list[Combatant]:
        """Everyone for whom time passes: those who are alive and on stage."""
        return [who for who in self.combatants.values() if who.is_present]

    @property
    def party(self) -> list[Combatant]:
        """The living PCs, without their craft."""
        return [who for who in people_among(self.living) if not who.is_npc]

    @property
    def craft(self) -> list[Combatant]:
        """Every craft that is whole and on stage."""
        return craft_among(self.living)

    def is_up(self, who: Combatant) -> bool:
        """Tell whether a combatant is still in the fight: neither down nor dead."""
        return not self.game.state(who)

    def new_id(self) -> tuple[Self, int]:
        """Take an id that no combatant, attack, roll or encounter of this fight has had."""
        return replace(self, next_id=self.next_id + 1), self.next_id

    def telling(self, *events: Event, about: Subject | None = None) -> Self:
        """Record events that change no combatant. Unless they are `about` one, they befell the whole table."""
        if not self.narrated:
            return self
        return replace(self, beats=(*self.beats, Beat(about, events)))

    def made_since(self, earlier: "FightState[Any]") -> list[Attack | int]:
        """List the attacks, and the ids of the rolls, that have been made since this fight was an earlier one."""
        ids = range(earlier.next_id, self.next_id)
        return [self.attacks.get(id_, id_) for id_ in ids if id_ in self.attacks or id_ in self.rolls]

    def beats_since(self, earlier: "FightState[Any]") -> tuple[Beat, ...]:
        """List what has happened since this fight was an earlier one."""
        return self.beats[len(earlier.beats) :]

    def after(self, outcome: Outcome[Combatant], *, with_vitals: bool = True) -> Self:
        """Record what a rule did to a combatant, who may be new.

        Going down, dying and getting up are noticed here, so that no rule has to announce them. The beat carries
        the combatant's vitals if they changed, and `with_vitals` even if they did not. What befalls a craft
        may befall those aboard too.
        """
        fight = self._after_one(outcome, with_vitals=with_vitals)
        if (outcome.events or outcome.who.dead) and outcome.who.is_craft:
            return fight._after_those_aboard(outcome)  # noqa: SLF001 - It is another of this class.
        return fight

    def _after_those_aboard(self, outcome: Outcome[Combatant]) -> Self:
        fight, craft = self, outcome.who
        crew = crews.crew_of(craft, self.combatants)
        for member in crew:
            befell = self.game.befalls_crew(member, craft, crew, outcome.events)
            if craft.dead:
                befell = befell.then(crews.leave, craft, "lost")
            fight = fight.after(befell, with_vitals=False)
        return fight

    def _after_one(self, outcome: Outcome[Combatant], *, with_vitals: bool) -> Self:
        who, game = outcome.who, self.game
        fight, events = self._settle_destiny(outcome.events) if outcome.events else (self, [])
        before = self.combatants.get(who.id)
        if not self.narrated:
            return fight if who is before else replace(fight, combatants=fight.combatants.put(who.id, who))
        if who != before:
            fight = replace(fight, combatants=fight.combatants.put(who.id, who))
        if before is not None and game.state(who) != game.state(before):
            events.append(Became(game.state(who)))
        if not events and not with_vitals:
            return fight
        vitals = game.vitals(who)
        if with_vitals or vitals != game.vitals(before or who):
            return replace(fight, beats=(*fight.beats, Beat(Subject.of(who), tuple(events), vitals)))
        return fight.telling(*events, about=Subject.of(who))

    def _settle_destiny(self, events: tuple[Event, ...]) -> tuple[Self, list[Event]]:
        """Turn over the Destiny Points that a rule called for, which it cannot do with only a combatant to hand."""
        fight = self
        settled: list[Event] = []
        for event in events:
            if not isinstance(event, _OF_DESTINY):
                settled.append(event)
            elif isinstance(event, DestinyLost):
                pool, changed = fight.destiny.lose(event.colour)
                fight = replace(fight, destiny=pool)
                settled.append(changed)
            else:
                fight = replace(fight, destiny=fight.destiny.after_check(event))
        return fight, settled

    def without(self, who: Combatant) -> Self:
        """Take a combatant away altogether. Their place in the order is remembered, in case they come back.

        Those aboard a craft stay at the table, unharmed.
        """
        fight = self
        for member in crews.crew_of(who, self.combatants):
            fight = fight.after(crews.leave(member, who, "lost"), with_vitals=False)
        combatants = fight.combatants.without(who.id)
        return replace(fight, combatants=combatants, encounter=fight.encounter.among(combatants))

    def with_encounter(self, encounter: Encounter) -> Self:
        """Replace the encounter."""
        return replace(self, encounter=encounter)

    def with_turn(self, turn: Turn) -> Self:
        """Replace the present turn."""
        return replace(self, turn=turn)

    def on_the_card_of(self, who: int, step: Step) -> Self:
        """Add something that a character has done to the turn's card, if the turn is theirs."""
        if who != self.encounter.current or not self.narrated:
            return self
        return self.with_turn(self.turn.with_step(step))

    def with_destiny(self, pool: Destiny, event: Event) -> Self:
        """Replace the Destiny pool, and say why."""
        return replace(self, destiny=pool).telling(event)

    def with_attack(self, attack: Attack) -> Self:
        """Keep an attack, in place of any with its id."""
        return replace(self, attacks=self.attacks.put(attack.id, attack))

    def with_volley(self, volley: Volley) -> Self:
        """Keep a volley, in place of any with its id."""
        return replace(self, volleys=self.volleys.put(volley.id, volley))

    def with_roll(self, id_: int, roll: KeptRoll) -> Self:
        """Keep a roll, in place of any with this id."""
        return replace(self, rolls=self.rolls.put(id_, roll))
