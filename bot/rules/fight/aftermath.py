"""What has befallen a combatant since a hit, and how they would stand had it never landed.

Each track is worked out again from where it stood before, by every later step but the hit. So healing that the hit
soaked up is not counted against a later wound, and nothing goes below zero.
"""

from collections.abc import Callable, Hashable, Sequence
from typing import Generic, NoReturn, TypeVar

from msgspec import Struct

from bot.rules.common.events import ConditionGained, Event
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.combatant import C, Condition
from bot.rules.fight.reversal import difference, reverse

T = TypeVar("T")
E = TypeVar("E", bound=Event)


class Step(Struct, Generic[C], frozen=True):
    """What one action did to a combatant."""

    before: C
    after: C
    events: tuple[Event, ...] = ()
    is_the_hit: bool = False
    is_void: bool = False  # An earlier Reverse, or what that took off.
    is_a_rest: bool = False

    def told(self, kind: type[E]) -> list[E]:
        """List its events of one kind."""
        return [event for event in self.events if isinstance(event, kind)]


class Aftermath(Struct, Generic[C], frozen=True):
    """Every step that has befallen a combatant, from the first that is being or has been taken off."""

    steps: Sequence[Step[C]]

    @property
    def start(self) -> C:
        """The combatant before any of it."""
        return self.steps[0].before

    @property
    def now(self) -> C:
        """The combatant as they are."""
        return self.steps[-1].after

    @property
    def hits(self) -> list[Step[C]]:
        """The steps that are being taken off."""
        return [step for step in self.steps if step.is_the_hit]

    @property
    def rest(self) -> list[Step[C]]:
        """The steps that stand."""
        return [step for step in self.steps if not (step.is_the_hit or step.is_void)]

    def refuse(self, why: str) -> NoReturn:
        """Give up, where there is no telling how they would stand."""
        raise Refusal(f"{self.now.name} {why}, so this cannot come off alone. Undo that first, or mend it by hand.")

    def count(self, read: Callable[[C], int]) -> int:
        """Work out a number that steps add to and take from."""
        value = read(self.start)
        for step in self.rest:
            value = max(value + read(step.after) - read(step.before), 0)
        return value

    def items(self, read: Callable[[C], Sequence[T]], kind: Callable[[T], Hashable]) -> tuple[T, ...]:
        """Work out a list that steps add to at its end. An item is known by its `kind`, since time changes the rest."""
        now, gone = read(self.now), set()
        for wanted in {kind(item) for item in now}:
            places = [place for place, item in enumerate(now) if kind(item) == wanted]

            def how_many(who: C, wanted: Hashable = wanted) -> int:
                return [kind(item) for item in read(who)].count(wanted)

            left = self.count(how_many)
            gains = [how_many(hit.before) for hit in self.hits if how_many(hit.after) > how_many(hit.before)]
            if gains:
                first = min(gains[0], left)
                gone.update(places[first : first + len(places) - left])
        return tuple(item for place, item in enumerate(now) if place not in gone)

    def unless_changed(self, read: Callable[[C], T]) -> T:
        """Work out a value that steps replace. Whatever has replaced it since stands."""
        if any(read(step.before) != read(step.after) for step in self.rest):
            return read(self.now)
        return read(self.start)

    def common(self) -> C:
        """Take off what a hit can do in any game, and by plain arithmetic whatever a game does not then work out."""
        who = now = self.now
        for hit in reversed(self.hits):
            who = reverse(who, difference(hit.before, hit.after))
        deaths = [step for step in self.steps if step.after.dead and not step.before.dead]
        if now.dead and not (deaths and deaths[-1].is_the_hit):
            self.refuse("has been destroyed since" if now.is_craft else "has died since")
        in_hand = self.unless_changed(lambda each: each.in_hand)
        return replace(
            who,
            dead=False,
            conditions=self._conditions(),
            in_hand=in_hand if in_hand in now.weapon_names else now.in_hand,
            offstage=now.offstage,  # The players have seen whoever the hit brought on.
            sent_off=now.sent_off,
        )

    def _conditions(self) -> tuple[Condition, ...]:
        """End the conditions that the hit gave, or put back a weaker one that it replaced, less the rounds since."""
        given = {
            held.name
            for step in self.steps
            if step.is_the_hit
            for held in step.after.conditions
            if held not in step.before.conditions
        }
        given -= {event.name for step in self.rest for event in step.told(ConditionGained)}
        earlier = {held.name: held for held in self.start.conditions}
        kept = []
        for held in self.now.conditions:
            if held.name not in given:
                kept.append(held)
            elif (was := earlier.get(held.name)) is not None:

                def rounds(who: C, name: str = held.name) -> int:
                    return sum(each.rounds or 0 for each in who.conditions if each.name == name)

                if was.rounds is None:
                    kept.append(was)
                elif left := self.count(rounds):
                    kept.append(replace(was, rounds=left, counting=held.counting))
        return tuple(kept)
