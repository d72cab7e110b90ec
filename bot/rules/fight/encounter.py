"""Initiative. Each entrant makes a slot for their side; the games differ in how slots are ordered and filled."""

from collections.abc import Container
from functools import lru_cache

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Side
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace


class Entrant(Struct, frozen=True, cache_hash=True):
    """A character in the encounter. A higher `score` goes first."""

    character: int
    side: Side
    score: tuple[int, ...]
    by_hand: int | None = None  # Their side's next initiative total, from real dice.
    added: tuple[int, int] = (0, 0)  # In D6, the dice and pips that they add to initiative.


class Ambush(Struct, frozen=True):
    """A side that lies in wait. It is rolled for as the first round begins, unless the GM has made it certain."""

    side: Side
    is_certain: bool = False


@lru_cache(64)  # Every step of a turn asks for it.
def _in_order(entrants: tuple[Entrant, ...], leading: Side | None) -> tuple[Entrant, ...]:
    return tuple(sorted(entrants, key=lambda each: (each.side == leading, each.score, each.side == "pc"), reverse=True))


class Encounter(Struct, frozen=True):
    """The order of a fight, and how far it has come. With `id` 0 there is none, and round 0 is the time for joining.

    A slot and a turn are not the same thing. Each entrant's roll makes a slot for their side, and in FFG any ally may
    take it: so `used` lists whose slots have come up, and `acted` who has had a turn. `turn_order` moves it on.
    """

    id: int = 0
    round: int = 0
    entrants: tuple[Entrant, ...] = ()
    range: str = ""  # How far apart the sides began, if a GM said.
    concealment: int = 0  # These two are for the whole scene. Each counts along a list in the game's `Ground`.
    terrain: int = 0
    fleeing: Side | None = None  # In an FFG chase, until it has a winner.
    pass_number: int = 1  # In D6, everybody's first action comes before anybody's second.
    leading: Side | None = None  # The side whose slots all come first this round.
    may_yield: bool = False  # That side won initiative, and may still choose to go last.
    ambush: Ambush | None = None  # Until it is spotted, or the first round ends.
    used: tuple[int, ...] = ()  # Entrants whose slots have come up in this pass.
    acted: tuple[int, ...] = ()  # Characters who have begun a turn in it.
    latest_turns: dict[int, int] = {}  # The id of each character's latest turn.
    on_orders: tuple[int, ...] = ()  # Those whose orders have begun this round for them, and take its later passes too.
    current: int | None = None  # Whose turn it is.
    open_slot: Side | None = None  # A slot that has come up and that nobody has taken yet.
    away: tuple[Entrant, ...] = ()  # Those who were removed from the table, which an undo may take back.

    @property
    def slots(self) -> tuple[Entrant, ...]:
        """The order of the round. PCs win ties."""
        return _in_order(self.entrants, self.leading)

    def includes(self, character: int) -> bool:
        """Tell whether a character has joined."""
        return character in [entrant.character for entrant in self.entrants]

    def has_had_a_turn(self, character: int) -> bool:
        """Tell whether a character's first turn of this round has begun."""
        return character in self.acted or (self.pass_number > 1 and self.includes(character))

    def next_slot(self, sides_waiting: set[Side]) -> Entrant | None:
        """Find the first slot still to come whose side has someone left to act."""
        for slot in self.slots:
            if slot.side in sides_waiting and slot.character not in self.used:
                return slot
        return None

    def with_turn_shared(self, character: int, turn: int) -> "Encounter":
        """Give an entrant a turn within another's. It uses their slot or, if that is gone, their side's last."""
        side = next(entrant.side for entrant in self.entrants if entrant.character == character)
        to_come = [slot.character for slot in self.slots if slot.side == side and slot.character not in self.used]
        spent = [character] if character in to_come else to_come[-1:]
        # The last of `used` is the slot that is in play, and stays so.
        shared = replace(self, used=(*spent, *self.used), acted=(*self.acted, character), may_yield=False)
        return replace(shared, latest_turns=self.latest_turns | {character: turn})

    def from_the_top(self, leading: Side | None, pass_number: int = 1) -> "Encounter":
        """Go back to the start of the order, when nobody has acted."""
        top = replace(self, may_yield=False, used=(), acted=(), current=None, open_slot=None)
        return replace(top, leading=leading, pass_number=pass_number)

    def next_round(self) -> "Encounter":
        """Begin the next round. A total from real dice counts for one round only."""
        entrants = tuple(one if one.by_hand is None else replace(one, by_hand=None) for one in self.entrants)
        ambush = None if self.round else self.ambush
        return replace(self.from_the_top(None), round=self.round + 1, entrants=entrants, ambush=ambush, on_orders=())

    def without(self, character: int) -> "Encounter":
        """Take a character out, with one slot: one that has come up if they have acted, and otherwise one to come."""
        side = next(entrant.side for entrant in self.entrants if entrant.character == character)
        allies = [slot.character for slot in self.slots if slot.side == side and slot.character != character]
        used = [id_ for id_ in self.used if id_ != character]
        if character in self.used and character not in self.acted:  # An ally took their slot, so gives one back.
            used += [id_ for id_ in allies if id_ not in used][:1]
        elif character in self.acted and character not in self.used:  # They took an ally's, which comes up again.
            latest = [id_ for id_ in used if id_ in allies][-1:]
            used = [id_ for id_ in used if id_ not in latest]
        entrants = tuple(entrant for entrant in self.entrants if entrant.character != character)
        return replace(self, entrants=entrants, used=tuple(used))

    def with_side(self, character: int, side: Side) -> "Encounter":
        """Take an entrant over to another side, with one slot, so that everybody still has one turn in the round."""
        was = next(entrant.side for entrant in self.entrants if entrant.character == character)
        if was == side:
            return self
        entrants = tuple(replace(one, side=side) if one.character == character else one for one in self.entrants)
        if self.open_slot == was and character not in self.acted and self.next_slot({was}) is None:
            return replace(self, entrants=entrants, open_slot=side)  # Nobody else is left to take it.
        used = self.without(character).used
        if character in self.acted:  # The last of `used` is the slot that is in play.
            used = (*used, character) if character == self.current else (character, *used)
        return replace(self, entrants=entrants, used=used)

    def among(self, present: Container[int]) -> "Encounter":
        """Set aside the entrants who are no longer present, and give those who are back the place that they had."""
        encounter = self
        for entrant in self.entrants:
            if entrant.character not in present:
                away = (*encounter.away, entrant)[-limits.CHARACTERS :]
                encounter = replace(encounter.without(entrant.character), away=away)
        for entrant in self.away:
            if entrant.character in present:
                encounter = encounter._welcome_back(entrant)  # noqa: SLF001 - It is of this class.
        return encounter

    def _welcome_back(self, entrant: Entrant) -> "Encounter":
        used = self.used
        if entrant.character in self.acted:  # Their slot went with them, and comes back spent.
            used = (entrant.character, *used)
        away = tuple(other for other in self.away if other != entrant)
        return replace(self, entrants=(*self.entrants, entrant), used=used, away=away)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.round, "The round", high=2**31)
        limits.at_most(self.entrants, limits.CHARACTERS, "characters in an encounter")
        limits.bounded(self.pass_number, "The pass", 1)
        limits.at_most(self.away, limits.CHARACTERS, "characters removed from an encounter")
        everyone = (*self.entrants, *self.away)
        if len({entrant.character for entrant in everyone}) < len(everyone):
            raise Refusal("A character is in the encounter twice.")
        for entrant in everyone:
            limits.at_most(entrant.score, 3, "numbers in an initiative score")
            for part in (*entrant.score, entrant.by_hand or 0, *entrant.added):
                limits.bounded(part, "An initiative score", -10 * limits.NUMBER, 10 * limits.NUMBER)
