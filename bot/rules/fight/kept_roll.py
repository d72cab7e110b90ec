"""A character's roll, kept so that it can be added to or made again."""

from typing import Generic

from msgspec import Struct

from bot.rules.common.options import CheckOptions, Show
from bot.rules.fight.beats import Beat
from bot.rules.fight.combatant import C_co, Outcome
from bot.rules.fight.purse import Purse
from bot.rules.fight.tally import Tally


class Checked(Struct, Generic[C_co], frozen=True):
    """A roll's result: the roller afterwards, what is kept of the roll, and what it did to anyone."""

    outcome: Outcome[C_co]
    tally: Tally | None = None
    purse: Purse | None = None
    effects: tuple[Outcome[C_co], ...] = ()  # In order, each starting from the character as the last left them.
    opponent: int | None = None  # The other craft, in a crew's action that has one.


class KeptRoll(Struct, frozen=True):
    """A roll with all that has happened to it. With no `options`, it cannot be rolled again."""

    character: int
    options: CheckOptions | None
    show: Show
    story: tuple[Beat, ...] = ()
    tally: Tally | None = None
    purse: Purse | None = None
    opponent: int | None = None  # In an opposed check.
    call: int | None = None  # The call that it answers. Until it is rolled, it has no story.
