"""Who is asking, and from where."""

from msgspec import Struct


class Caller(Struct, frozen=True, kw_only=True):
    """One interaction, with nothing of Discord left in it but ids."""

    user: int
    channel: int
    parent: int | None = None  # A thread's channel.
    guild: int | None = None
    manages_channels: bool = False
    receipt: int | None = None  # A command with a receipt that is already in the journal does nothing.
    at: int = 0  # Unix seconds.
    command: str = ""
    table: int | None = None  # The table that a clicked button belongs to.
    turn: int = 0  # The turn whose card it is on, if it is on one.


class Repeated(Exception):
    """This interaction has been dealt with already."""
