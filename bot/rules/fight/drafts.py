"""Characters that have been read from a file, and are not yet at a table."""

from typing import Generic

from msgspec import Raw, Struct

from bot.rules.fight.combatant import C


class Draft(Struct, Generic[C], frozen=True):
    """A character as read, with notes on what was not."""

    who: C
    notes: tuple[str, ...] = ()
    kind_stated: bool = True
    silent_on: tuple[str, ...] = ()  # The sheet's fields that are empty only because the file lacks them.


class WholeFile(Struct, frozen=True):
    """All of a file's characters, for the library. They stay JSON, since there may be thousands."""

    entries: tuple[Raw, ...]
    unreadable: int = 0
    left_over: int = 0  # Those that not even an empty library would have room for.


class Reading(Struct, Generic[C], frozen=True):
    """What a file or a pasted block offers. `notes` tell of its characters that are not among `drafts`."""

    source: str
    drafts: tuple[Draft[C], ...]
    notes: tuple[str, ...] = ()
    renamed: bool = False  # The importer chose the name, so only that name can tell whom it updates.
    scene: str = ""  # Under which to file those who are saved as NPCs.
    whole: WholeFile | None = None  # If a GM sent a file of several.
