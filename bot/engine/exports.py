"""The export file: writing one that fits in an upload, and reading one with every bound checked."""

import codecs
from collections.abc import Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.typed import fold, quoted
from bot.rules.common.values import replace
from bot.rules.fight import names
from bot.rules.fight.attack import Attack
from bot.rules.fight.combatant import Combatant, people_among
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.encounter import Encounter
from bot.rules.fight.session import Session
from bot.rules.fight.turn import Turn
from bot.rules.fight.volley import Volley
from bot.rules.games import GAMES
from bot.rules.orders.orders import Orders
from bot.store import codec
from bot.store.journal import Entry
from bot.store.shapes import chain

FORMAT = "bacta-table"
VERSION = 3
MOST_ATTACKS = 1_000  # Only a table from before `limits.WAITING_ATTACKS` can have more.

_LARGEST_ID = 2**63 - 1
_LONGEST_TEXT = 400
_LONGEST_LIST = 2_000

C = TypeVar("C")
A = TypeVar("A")
H = TypeVar("H")


class Past(Struct, frozen=True):
    """An action as the log shows it."""

    number: int
    user: int
    undone_by: int | None
    entry: Entry


class BoardMessage(Struct, frozen=True):
    """Where a table's board was."""

    channel: int
    message: int


class GmRole(Struct, frozen=True):
    """The role whose members were GMs, which means nothing in another server."""

    server: int
    role: int


class Export(Struct, Generic[C, A, H], frozen=True, kw_only=True):
    """A whole table. `docs/exports.md` describes each field."""

    format: str = FORMAT
    version: int = VERSION
    shape: int = msgspec.field(default_factory=chain.newest)
    settings: Settings
    gms: tuple[int, ...]
    characters: tuple[C, ...]
    chosen: dict[int, int]
    encounter: Encounter
    destiny: Destiny
    last_action: int
    attacks: tuple[A, ...]
    history: tuple[H, ...]
    volleys: tuple[Volley, ...] = ()
    turn: Turn = Turn()
    session: Session = Session()
    orders: dict[int, Orders] = {}
    board: BoardMessage | None = None
    gm_role: GmRole | None = None
    library: tuple[msgspec.Raw, ...] = ()  # Each is a character's JSON, which only the worker process decodes.


Restorable = Export[Combatant, Attack, Past]


class _Heading(Struct):
    format: str = ""
    version: int = 0
    shape: int = 0


class _Game(Struct):
    settings: Settings


class ExportFile(Struct, frozen=True):
    """An export as bytes, and how many pending attacks and past actions went into it."""

    contents: bytes
    attacks: int
    actions: int


def write(export: Export[Any, Any, Any], most_bytes: int) -> ExportFile:
    """Write an export. To fit in `most_bytes`, it leaves out the oldest history, and then the oldest attacks.

    The library has room of its own, besides those bytes.
    """
    room = most_bytes - len(msgspec.json.encode(replace(export, attacks=(), history=(), library=())))
    attacks, room = _fitting(export.attacks, room)
    history, _ = _fitting(export.history, room)
    contents = msgspec.json.encode(replace(export, attacks=attacks, history=history))
    return ExportFile(contents, len(attacks), len(history))


def _fitting(newest_first: Sequence[H], room: int) -> tuple[tuple[H, ...], int]:
    """Take as many as fit in `room` bytes, and return them with the room that is left."""
    for count, item in enumerate(newest_first):
        if (size := len(msgspec.json.encode(item)) + 1) > room:
            return tuple(newest_first[:count]), room
        room -= size
    return tuple(newest_first), room


def read(file: bytes) -> Restorable:
    """Read an export, refusing anything that no table could hold."""
    try:
        text = file.removeprefix(codecs.BOM_UTF8)  # As a `str`, it could take four times the memory.
        heading = codec.decode(text, _Heading)
        if heading.format != FORMAT or heading.version < 1 or heading.shape < 0:
            raise Refusal("That is not a file from `/table export`. For a character's file, use `/character import`.")
        if heading.version > VERSION:
            raise Refusal(
                f"That export is in version {heading.version}, from a newer Bacta. "
                f"This one reads up to version {VERSION}, so ask whoever hosts me to upgrade."
            )
        if heading.shape > chain.newest():
            raise Refusal(
                f"That export is in version {heading.version}.{heading.shape}, from a newer Bacta. "
                f"This one reads up to version {VERSION}.{chain.newest()}, so ask whoever hosts me to upgrade."
            )
        if heading.shape < chain.newest():
            text = _migrated(text, heading.shape)
        game = GAMES[codec.decode(text, _Game).settings.rules]
        export: Restorable = codec.decode(text, Export[game.character_type, game.attack_type, Past])  # type: ignore[name-defined]
        limits.at_most(export.library, limits.LIBRARY_ENTRIES, "entries in a library")
        entries = [codec.decode(bytes(entry), game.character_type) for entry in export.library]
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        raise Refusal(f"That file is damaged, or is not from `/table export`: {quoted(str(error))}.") from error
    _check(export)
    return replace(export, library=_checked_library(entries))


def _checked_library(entries: list[Combatant]) -> tuple[msgspec.Raw, ...]:
    for who in entries:
        _check_leaves(who)
        who.validate()
    if len({fold(who.name) for who in entries}) < len(entries):
        raise Refusal("Two entries in that export's library have the same name.")
    bodies = [msgspec.json.encode(who) for who in entries]
    limits.at_most(b",".join(bodies), limits.EXPORTED_LIBRARY_BYTES, "bytes in an export's library")
    return tuple(map(msgspec.Raw, bodies))


def _migrated(text: bytes, shape: int) -> bytes:
    try:
        return msgspec.json.encode(chain.migrate_export(msgspec.json.decode(text), shape))
    except (LookupError, TypeError, AttributeError, ValueError) as error:  # Migrations trust what they are given.
        raise msgspec.DecodeError("a field is missing or of the wrong type") from error


def _check_leaves(value: object) -> None:
    for leaf in _leaves(value):
        if isinstance(leaf, int):
            limits.bounded(leaf, "A number in an export", -_LARGEST_ID, _LARGEST_ID)
        elif isinstance(leaf, str):
            limits.at_most(leaf, _LONGEST_TEXT, "characters in a text")


def _check(export: Restorable) -> None:
    _check_leaves(export)
    export.settings.validate()
    export.encounter.validate()
    export.turn.validate()
    export.destiny.validate()
    if not export.orders.keys() <= {who.id for who in export.characters}:
        raise Refusal("That export has orders for a character who is not in it.")
    for orders in export.orders.values():
        orders.validate()
    records: list[Combatant | Attack | Volley] = [*export.characters, *export.attacks, *export.volleys]
    for record in records:
        record.validate()
    limits.at_most(export.volleys, limits.WAITING_VOLLEYS, "volleys that wait for reactions")
    limits.at_most(export.characters, limits.CHARACTERS, "characters at a table")
    limits.at_most(export.gms, limits.GMS, "GMs at a table")
    limits.at_most(export.history, limits.ACTIONS_KEPT, "actions in a table's history")
    last = limits.bounded(export.last_action, "`last_action`", high=limits.ACTION_NUMBER)
    export.session.validate(last)
    highest_id = (last + 1) * limits.IDS_AN_ACTION - 1
    _unique([who.id for who in export.characters], "character's id", highest_id)
    _unique([attack.id for attack in export.attacks], "attack's id", highest_id)
    for attack in export.attacks:
        limits.bounded(attack.volley, "The id of an attack's volley", high=highest_id)
    _unique([volley.id for volley in export.volleys], "volley's id", highest_id)
    _unique([past.number for past in export.history], "action's number", last)
    limits.bounded(export.turn.id, "The turn's id", high=highest_id)
    limits.bounded(export.encounter.id, "The encounter's id", high=highest_id)
    aboard = {who.aboard.craft for who in export.characters if who.aboard}
    if any(who.id in aboard for who in people_among(export.characters)):
        raise Refusal("Someone in that export is aboard a character, and not a craft.")
    if names.first_repeated(export.characters):
        raise Refusal("Two characters on stage in that export have the same name.")
    if any(attack.state != "pending" for attack in export.attacks):
        raise Refusal("An export holds only attacks that are pending.")


def _unique(numbers: list[int], what: str, highest: int) -> None:
    for number in numbers:
        limits.bounded(number, f"Each {what}", 1, highest)
    if len(set(numbers)) < len(numbers):
        raise Refusal(f"Each {what} must be different, and in that export two are the same.")


def _leaves(value: object) -> Iterator[object]:
    """Walk down to every number and text in a value, refusing any list that is absurdly long."""
    parts: Sequence[object]
    if isinstance(value, Struct):
        parts = msgspec.structs.astuple(value)
    elif isinstance(value, dict | tuple):
        limits.at_most(value, _LONGEST_LIST, "entries in a list")
        parts = [*value, *value.values()] if isinstance(value, dict) else value
    else:
        yield value
        return
    for part in parts:
        yield from _leaves(part)
