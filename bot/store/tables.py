"""Tables, the channels that use them, and their boards."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from aiosqlite import Connection
from msgspec import Struct
from msgspec.structs import astuple

from bot.store import codec
from bot.store.backlog import Backlog
from bot.store.records import LOADED_KINDS, Key, Row
from bot.store.shapes import chain


class Board(Struct, frozen=True):
    """The message that shows a table's party."""

    table: int
    through: int  # The channel by which it reaches the table: its own, or a thread's parent.
    channel: int
    message: int


class Table(Struct, frozen=True):
    """A table as it is found from a channel, with the records that every command needs."""

    id: int
    channel: int  # The one that led to it: the channel itself, or a thread's parent.
    linked: bool
    board: Board | None
    last_action: int
    has_receipt: bool
    rows: dict[Key, Row]
    size: int = 0  # In bytes, with its history.
    players_channel: int | None = None  # Where the players are taken to be, if none has acted through `channel`.
    is_outdated: bool = False  # Its JSON is of an old shape, and no rule may read it before `Database.migrate`.


class Place(NamedTuple):
    """Where a command comes from."""

    channel: int
    parent: int | None = None
    interaction: int | None = None


NO_TABLE = Place(channel=0)  # For work that is not done from any channel.

# The parameter is a JSON list of places. Each row answers one of them, and a place with no table gets no row.
# Records come one to a line, which is safe since our JSON has no line breaks, and spares escaping it as JSON again.
_LOAD = f"""
    WITH places AS (
        SELECT key AS position,
            json_extract(value, '$[0]') AS channel,
            json_extract(value, '$[1]') AS parent,
            json_extract(value, '$[2]') AS interaction
        FROM json_each(?)
    )
    SELECT places.position, channels.table_id, channels.id, channels.linked,
        boards.through, boards.channel, boards.message,
        iif(channels.has_players, NULL, (
            SELECT id FROM channels AS other WHERE other.table_id = channels.table_id
            ORDER BY other.has_players DESC, other.linked, other.id LIMIT 1
        )) AS players_channel,
        tables.size, tables.shape,
        (SELECT coalesce(max(number), 0) FROM actions WHERE table_id = channels.table_id) AS last_action,
        EXISTS (SELECT 1 FROM actions WHERE interaction = places.interaction) AS has_receipt,
        (
            SELECT group_concat(kind || ' ' || id || ' ' || stamp || ' ' || body, char(10)) FROM records
            WHERE table_id = channels.table_id AND kind IN {LOADED_KINDS} AND body IS NOT NULL
        ) AS records
    FROM places
    CROSS JOIN channels ON channels.id = coalesce((SELECT id FROM channels WHERE id = places.channel), places.parent)
    CROSS JOIN tables ON tables.id = channels.table_id
    LEFT JOIN boards USING (table_id)
"""


async def load(db: Connection, places: Sequence[Place]) -> dict[Place, Table | None]:
    """Find each channel's table, or else its parent's, in one query."""
    found: dict[Place, Table | None] = dict.fromkeys(places)
    for position, *columns in await db.execute_fetchall(_LOAD, (codec.encode(places),)):
        found[places[position]] = _table(columns)
    return found


def _table(columns: Sequence[Any]) -> Table:
    id_, channel, linked, through, board_channel, board_message = columns[:6]
    players_channel, size, shape, last_action, has_receipt, records = columns[6:]
    board = None
    if board_message is not None:
        board = Board(id_, through, board_channel, board_message)
    rows: dict[Key, Row] = {}
    for line in records.split("\n") if records else ():
        kind, record, stamp, body = line.split(" ", 3)
        rows[kind, int(record)] = Row(int(stamp), body)
    outdated = shape < chain.newest()
    return Table(
        id_, channel, bool(linked), board, last_action, bool(has_receipt), rows, size, players_channel, outdated
    )


async def create(db: Connection, guild: int, channel: int) -> int:
    """Start an empty table in a channel, and give its id."""
    ((table,),) = await db.execute_fetchall(
        "INSERT INTO tables (guild, shape) VALUES (?, ?) RETURNING id", (guild, chain.newest())
    )
    await db.execute("INSERT INTO channels (id, table_id, linked) VALUES (?, ?, FALSE)", (channel, table))
    return int(table)


async def link(db: Connection, table: int, channel: int) -> None:
    """Let another channel use a table."""
    await db.execute("INSERT INTO channels (id, table_id, linked) VALUES (?, ?, TRUE)", (channel, table))


def note_players(backlog: Backlog, table: Table) -> None:
    """Note, with the commit, that a player has acted through the channel that led to a table."""
    backlog.add("UPDATE channels SET has_players = TRUE WHERE table_id = ? AND id = ?", table.id, [(table.channel,)])


async def unlink(db: Connection, channel: int) -> None:
    """Stop a linked channel using its table."""
    await db.execute("DELETE FROM channels WHERE id = ? AND linked", (channel,))


async def delete(db: Connection, table: int) -> None:
    """Erase a table. Its channels, board, records, actions, cards, forms and previews go with it."""
    await db.execute("DELETE FROM tables WHERE id = ?", (table,))


async def set_board(db: Connection, board: Board) -> None:
    """Remember a table's board, in place of any other."""
    await db.execute("REPLACE INTO boards (table_id, through, channel, message) VALUES (?, ?, ?, ?)", astuple(board))


async def forget_board(db: Connection, board: Board) -> None:
    """Forget a board, unless another has replaced it."""
    await db.execute("DELETE FROM boards WHERE table_id = ? AND message = ?", (board.table, board.message))
