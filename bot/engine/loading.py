"""A table's records into a `Fight`, and what has changed in the fight back into records."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from msgspec import Struct

from bot.engine.ledger import Ledger
from bot.rules.common import limits
from bot.rules.common.typed import fold, fold_known
from bot.rules.fight.beats import Subject
from bot.rules.fight.by_id import ById
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.fight import Fight
from bot.rules.fight.game import AnyGame
from bot.rules.fight.turn import Turn
from bot.rules.fight.volley import Volley
from bot.store import codec
from bot.store.records import Key, Kind

T = TypeVar("T")

SETTINGS: Key = ("settings", 0)
GMS: Key = ("gms", 0)
GM_ROLE: Key = ("gm_role", 0)
ENCOUNTER: Key = ("encounter", 0)
TURN: Key = ("turn", 0)
DESTINY: Key = ("destiny", 0)
SESSION: Key = ("session", 0)


class Stored(Mapping[int, T]):
    """Records of one kind, each decoded only if a command looks at it."""

    def __init__(self, bodies: dict[int, str], shape: type[T]) -> None:
        self._bodies, self._shape = bodies, shape
        self._decoded: dict[int, T] = {}

    def __getitem__(self, id_: int) -> T:
        if id_ not in self._decoded:
            self._decoded[id_] = codec.decode(self._bodies[id_], self._shape)
        return self._decoded[id_]

    def __contains__(self, id_: object) -> bool:
        return id_ in self._bodies

    def __iter__(self) -> Iterator[int]:
        return iter(self._bodies)

    def __len__(self) -> int:
        return len(self._bodies)


def load_fight(ledger: Ledger, game: AnyGame) -> Fight:
    """Build the fight. Of its attacks and rolls, which may be many, it has those that the ledger has fetched."""
    combatants = ById(Stored(ledger.bodies("character"), game.character_type))
    encounter = (ledger.read(ENCOUNTER, Encounter) or Encounter()).among(combatants)
    return Fight(
        game=game,
        combatants=combatants,
        encounter=encounter,
        turn=ledger.read(TURN, Turn) or _untouched_turn(encounter, combatants),
        past_turns=ById(Stored(ledger.bodies("past_turn"), Turn)),
        attacks=ById(Stored(ledger.bodies("attack"), game.attack_type)),
        rolls=ById(Stored(ledger.bodies("roll"), game.roll_type)),
        volleys=ById(Stored(ledger.bodies("volley"), Volley)),
        destiny=ledger.read(DESTINY, Destiny) or Destiny(),
        # A stored counter would make every action depend on the last, and so block undo. Instead each action has a
        # block of ids to itself, above all those of earlier actions.
        next_id=ledger.number * limits.IDS_AN_ACTION,
    )


def _untouched_turn(encounter: Encounter, combatants: Mapping[int, Combatant]) -> Turn:
    """Stand in for a turn that has no record: there has been no encounter, or format 2 stored one under way."""
    who = combatants.get(encounter.current or 0)
    return Turn(encounter.id, encounter.round, who=Subject.of(who) if who else None)


def changes(before: Fight, after: Fight) -> Iterator[tuple[Key, object | None]]:
    """List the records in which a fight differs from an earlier state of itself, each with its new value."""
    yield from _changes_among("character", before.combatants, after.combatants)
    yield from _changes_among("attack", before.attacks, after.attacks)
    yield from _changes_among("roll", before.rolls, after.rolls)
    yield from _changes_among("volley", before.volleys, after.volleys)
    yield from _changes_among("past_turn", before.past_turns, after.past_turns)
    if after.turn is not before.turn:
        yield TURN, after.turn
    # Loading sets aside whoever has been removed, so a removal need not be written here, where it would block undo.
    if after.encounter is not before.encounter and after.encounter != before.encounter.among(after.combatants):
        yield ENCOUNTER, after.encounter
    if after.destiny is not before.destiny:  # Setting a pool to what it was still shows that the table uses one.
        yield DESTINY, after.destiny


def _changes_among(kind: Kind, before: ById[T], after: ById[T]) -> Iterator[tuple[Key, T | None]]:
    for id_, value in after.changes.items():
        if id_ not in before.changes or before.changes[id_] is not value:
            yield (kind, id_), value


class _Named(Struct):
    name: str


def ids_named(ledger: Ledger, name: str) -> list[int]:
    """Find the stored characters with this whole name, case and accents aside, without decoding anyone's sheet."""
    wanted, bodies = fold(name), ledger.bodies("character").items()
    return [id_ for id_, body in bodies if fold_known(codec.decode(body, _Named).name) == wanted]
