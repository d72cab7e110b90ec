"""Telling a GM's back room from the channels where the players are."""

from bot.engine.caller import Caller
from bot.engine.loading import GM_ROLE, GMS
from bot.store import codec, tables
from bot.store.backlog import Backlog
from bot.store.records import Row
from bot.store.tables import Table


class Rooms:
    """A channel of a table is a back room until someone who is not a GM acts in it.

    The database says which those are. This keeps what the latest command in each back room found there, so that
    sending its card takes no second query.
    """

    def __init__(self) -> None:
        self._players_channels: dict[int, int] = {}  # By back room, or thread of one.

    def note(self, backlog: Backlog, table: Table | None, caller: Caller) -> None:
        """Take in a command that has been accepted, before its commit."""
        self._players_channels.pop(caller.channel, None)
        if table is None or table.players_channel is None:
            return
        gms, role = table.rows[GMS].body, table.rows.get(GM_ROLE, Row()).body
        if not caller.is_among(codec.decode(gms or "[]", tuple[int, ...]), codec.decode(role, int) if role else None):
            tables.note_players(backlog, table)
        elif table.players_channel != table.channel:
            self._players_channels[caller.channel] = table.players_channel

    def players_elsewhere(self, channel: int) -> int | None:
        """Give the channel where the players are, if the command just run in this one came from a back room."""
        return self._players_channels.get(channel)
