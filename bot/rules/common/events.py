"""What can happen in either game. Rules return these; cards word them for an audience.

Events are stored in the journal, so a new field needs a default, and any other change a migration.
"""

from typing import Literal

from msgspec import Struct

Side = Literal["pc", "npc"]

NOBODY = 0  # Stands in the history for a user who has had their id erased.


class Event:
    """Something that happened. Stored fields name this plain type, which the store resolves by each event's tag."""

    __slots__ = ()


class Fact(Event, Struct):
    """The base of every event that can be stored. The store finds them all as its subclasses."""


class Difference(Struct, frozen=True):
    """One thing on a sheet, as it was and as it is. None means that it is not there, and "" that it has no number."""

    name: str
    was: str | None
    now: str | None


class SheetChanged(Fact, tag="sheet-changed"):
    """A character was made, edited or removed. `detail` is the stats, the weapon or the former name."""

    how: Literal["created", "imported", "updated", "set", "armed", "disarmed", "renamed", "removed", "chosen"]
    detail: str = ""
    differences: tuple[Difference, ...] = ()
    more: int = 0  # Differences that are not listed.


class Transferred(Fact, tag="transferred"):
    """A character was handed to another player."""

    player: int


class ConditionGained(Fact, tag="condition-gained"):
    """A condition began."""

    name: str
    rounds: int | None = None


class EffectEnded(Fact, tag="effect-ended"):
    """A condition, or an injury's effect, is over."""

    name: str


class Dropped(Fact, tag="dropped"):
    """A character let go of what they held."""

    weapon: str | None


class Became(Fact, tag="became"):
    """A character went down, died or, with no `state`, got back up."""

    state: str


class FateDecided(Fact, tag="fate-decided"):
    """The GM had the last word."""

    survives: bool
    reason: str


class Healed(Fact, tag="healed"):
    """Harm was taken away."""

    track: Literal["wounds", "strain", "stamina", "stun", "levels", "hull", "system strain"]
    amount: int


class Treated(Fact, tag="treated"):
    """Aid was given. `nth` counts the day's doses."""

    aid: Literal["stimpack", "patch", "medicine", "injury", "strain", "medpac", "stabilize"]
    worked: bool = True
    nth: int = 0


class TimePassed(Fact, tag="time-passed"):
    """Days were spent resting or in a tank."""

    days: int
    bacta: bool


class CouldNotRest(Fact, tag="could-not-rest"):
    """Something must be treated before rest does any good."""

    cause: str


class ActedAnyway(Fact, tag="acted-anyway"):
    """A character rolled while in a state that forbids acting."""

    state: str


class Reminded(Fact, tag="reminded"):
    """An effect applies that people, not the bot, have to honour."""

    name: str
    effect: str


class Labelled(Fact, tag="labelled"):
    """What a roll was for, in the roller's words."""

    text: str


class Attacked(Fact, tag="attacked"):
    """An attack roll hit or missed. `damage` is before soak, where the roll itself settles it."""

    target: str
    weapon: str
    hit: bool
    qualities: tuple[str, ...] = ()
    stun: bool = False
    damage: int | None = None


class Retargeted(Fact, tag="retargeted"):
    """A pending attack was turned on someone else."""

    target: str


class Discarded(Fact, tag="discarded"):
    """A pending attack was thrown away."""


class Bought(Fact, tag="bought"):
    """An offer on an attack's card was taken."""

    name: str
    price: str
    targets: tuple[str, ...] = ()


class EncounterChanged(Fact, tag="encounter-changed"):
    """An encounter began or ended, or a character came or went."""

    how: Literal["started", "ended", "joined", "left"]


class RoundEnded(Fact, tag="round-ended"):
    """A round is over. Outside an encounter it has no number."""

    number: int


class TurnBegan(Fact, tag="turn-began"):
    """A character's turn began."""

    round: int


class OrdersChanged(Fact, tag="orders-changed"):
    """Orders were given, or one for the next turn is over. What they say is in no event, and so in no log."""

    how: Literal["given", "used", "lapsed"]


class PlayedByOrders(Fact, tag="played-by-orders"):
    """Nobody taps through the turn that follows."""


class SlotOpened(Fact, tag="slot-opened"):
    """It is a side's turn, for any of them to take."""

    round: int
    side: Side


class SidesRolled(Fact, tag="sides-rolled"):
    """The two sides rolled for the round's initiative."""

    pcs: int
    npcs: int


class WentLast(Fact, tag="went-last"):
    """The side that won initiative let the other go first."""

    side: Side


class TableChanged(Fact, tag="table-changed"):
    """The table itself was set up or moved."""

    how: Literal["started", "switched", "linked", "unlinked", "restored"]
    rules: str


class SettingChanged(Fact, tag="setting-changed"):
    """A house rule was set."""

    name: str
    value: str


class GmChanged(Fact, tag="gm-changed"):
    """Someone became a GM, or stopped being one."""

    user: int
    added: bool


class GmRoleChanged(Fact, tag="gm-role-changed"):
    """A Discord role began to make its members GMs, or stopped."""

    role: int
    added: bool


class LibraryChanged(Fact, tag="library-changed"):
    """Entries were added to the library or removed. `names` are the first few."""

    how: Literal["added", "removed"]
    count: int
    names: tuple[str, ...]
    replaced: int = 0  # Those that took the place of an entry with the same name.
    unreadable: int = 0  # Those of a file that were passed over.


class Reversed(Fact, tag="reversed"):
    """The harm that some actions did was taken off, and all that came after was left."""

    numbers: tuple[int, ...]


class Undone(Fact, tag="undone"):
    """An action was taken back or, with `redone`, put back."""

    number: int
    command: str
    redone: bool = False
