"""Who is asking, and from where."""

from msgspec import Struct


class Caller(Struct, frozen=True, kw_only=True):
    """One interaction, with nothing of Discord left in it but ids."""

    user: int
    channel: int
    parent: int | None = None  # A thread's channel.
    guild: int | None = None
    roles: tuple[int, ...] = ()  # Theirs in that server, apart from @everyone.
    manages_channels: bool = False
    receipt: int | None = None  # A command with a receipt that is already in the journal does nothing.
    at: int = 0  # Unix seconds.
    command: str = ""
    table: int | None = None  # The table that a clicked button belongs to.
    anyway: bool = False  # They have been asked whether to go on, and said so.
    turn: int = 0  # The turn whose card it is on, if it is on one.

    def is_among(self, users: tuple[int, ...], role: int | None) -> bool:
        """Tell whether they are one of some users, or have a role."""
        return self.user in users or role in self.roles


class Repeated(Exception):
    """This interaction has been dealt with already."""
