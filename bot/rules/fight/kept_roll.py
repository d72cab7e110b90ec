"""A character's roll, kept so that it can be added to or made again."""

from msgspec import Struct

from bot.rules.common.options import CheckOptions, Show
from bot.rules.fight.beats import Beat
from bot.rules.fight.purse import Purse
from bot.rules.fight.tally import Tally


class KeptRoll(Struct, frozen=True):
    """A roll with all that has happened to it. With no `options`, it cannot be rolled again.

    A game's rule fills in who rolled and what is left of the dice, and `rolling` adds the rest.
    """

    character: int
    options: CheckOptions | None = None
    show: Show = "everyone"
    said: str = ""  # The roller's player's own words.
    story: tuple[Beat, ...] = ()
    tally: Tally | None = None
    purse: Purse | None = None
    opponent: int | None = None  # In an opposed check, or the other craft in a crew's action.
    call: int | None = None  # The call that it answers. Until it is rolled, it has no story.
