"""What it takes to put an event into words: one function, marked `@wording` or `@secret_wording`."""

import enum
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from bot.cards.card import Colour
from bot.cards.terms import PERSON, Terms
from bot.rules.common.events import Event
from bot.rules.common.typed import capitalised

MOST_ICONS = 24  # Each takes about forty characters of a line.
LEVELS = "Levels"  # Stands for the track of a character who has wound levels, and so no gauge.


class Rank(enum.IntEnum):
    """Which headline becomes a card's title: the one of highest rank, and of those the last."""

    NONE = enum.auto()
    ROUTINE = enum.auto()
    HARM = enum.auto()
    ROLL = enum.auto()
    BODY = enum.auto()
    STATE = enum.auto()
    FRAME = enum.auto()


class Change(Struct, frozen=True):
    """Something that changed a pool or the damage, for the small line.

    If the line is full every `effect` gives way, and after them whatever is `minor`. Details has them all.
    """

    name: str
    effect: str = ""
    minor: bool = False


class Brief(Struct, frozen=True, kw_only=True):
    """An event's share of the card that the table sees, which has to fit a phone.

    Only `text` costs lines of its own. Every event's `context` shares the first line, their `note`s share the line of
    states, and their `changes` share the small line. A note that the title has already said is left out.
    """

    text: str = ""
    under_title: str | None = None  # Takes the place of `text` when the event's headline is in the title.
    context: tuple[str, ...] = ()
    note: str = ""
    changes: tuple[Change, ...] = ()
    track: str = ""  # The label of the track that it moved. The others are not shown.
    whole_state: bool = False  # Show every track, condition and injury all the same.
    topic: str = ""
    outdates: tuple[str, ...] = ()  # The topics whose earlier `text` this event makes needless.
    has_working: bool = False  # Details has more to show.


NOTHING = Brief()


class Words(Struct, frozen=True):
    """An event in words: its whole working for Details, its claim to the title, and its `brief` for the table.

    With no `brief`, the table sees `text` too. `harm` is added up across a card's hits, to make a title. `logged`
    follows the headline in `/log`, where there is no card beneath it.
    """

    text: str = ""
    headline: str = ""
    rank: Rank = Rank.NONE
    colour: Colour | None = None
    harm: tuple[str, int] | None = None
    brief: Brief | None = None
    logged: str = ""


class About(Struct, frozen=True):
    """Whom an event is about, already escaped, and what its words may need to know of the card that they are on."""

    name: str
    icons: Mapping[str, str]
    left_as: str = ""  # How the card leaves them, in words that anyone may read: "badly hurt", "3 of 4 standing".
    in_attack: bool = False  # The card is of a rolled attack, where lines are scarcest.
    terms: Terms = PERSON
    hidden: bool = False  # The readers may not see their numbers.

    def headline(self, outcome: str) -> str:
        """Head an outcome with the name, in a form that suits a group as well as a person."""
        if self.name:
            return f"{self.name}: {outcome}"
        return capitalised(outcome)


class Wording(Struct, frozen=True):
    """How one kind of event is worded. A `secret` one says nothing of a hidden NPC."""

    write: Callable[[Any, About], Words]
    public: Sequence[str] = ()
    secret: bool = False


WORDINGS: dict[type[Event], Wording] = {}
Writer = TypeVar("Writer", bound=Callable[[Any, About], Words])


def wording(*, public: Sequence[str] = ()) -> Callable[[Writer], Writer]:
    """Make a function the wording of the type of its `event`, for all readers.

    `public` names each number or text that it may show when `about.hidden`, as `"total"`, or `"throw.code"` for a part
    of a field. A test marks every field of every event, and fails if one shows that is not named here.
    """

    def register(write: Writer) -> Writer:
        _register(Wording(write, public))
        return write

    return register


def secret_wording(write: Writer) -> Writer:
    """Make a function the wording of the type of its `event`, which is left off the card of a hidden NPC."""
    _register(Wording(write, secret=True))
    return write


def _register(new: Wording) -> None:
    event_type = get_type_hints(new.write)["event"]
    if event_type in WORDINGS:
        raise TypeError(f"{event_type.__name__} has two wordings.")
    WORDINGS[event_type] = new
