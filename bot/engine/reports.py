"""What the engine hands back for a card: what happened, and what can be done next."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct, field

from bot.rules.common.events import Side
from bot.rules.common.options import Kind, Show
from bot.rules.common.settings import Rules
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat
from bot.rules.fight.calling import Call
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.game import Means, Preview
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import AnyOffer
from bot.rules.fight.positions import Spot
from bot.rules.fight.purse import Purse
from bot.rules.fight.secrecy import Viewer
from bot.rules.fight.squads import label_of
from bot.rules.fight.turn import Made, Turn
from bot.rules.fight.vitals import Vitals
from bot.rules.fight.volley import Question, Volley
from bot.rules.orders.orders import Orders, React
from bot.store.tables import Board

BOARD, LEAVE = "board", "leave"  # What a card offers to do with a craft, besides taking a station.
EVERYONE = 0  # Stands for all of them in a menu of characters, none of whom has this id.


class Choosing(Struct, frozen=True):
    """A menu of characters is open, for an offer or, with no `offer`, for a new target."""

    offer: AnyOffer | None
    names: dict[int, str]


Replies = dict[int, Sequence[AnyOffer]]
"""What the targets of some attacks can do about them on a card of their own, by the attack's id."""


class AttackPanel(Struct, frozen=True):
    """An attack, with all that has happened to it."""

    attack: Attack
    stamp: int
    offers: Sequence[AnyOffer]
    target_gone: bool = False
    choosing: Choosing | None = None
    replies: Replies = field(default_factory=dict)
    caught: Sequence[str] = ()  # Whom its Blast will hit.


class VolleyPanel(Struct, frozen=True):
    """A volley: the questions that it waits on, or else its shots and how its targets now stand."""

    volley: Volley
    stamp: int
    questions: Mapping[Question, Sequence[AnyOffer]]  # Each with its answers.
    attacks: list[Attack]
    standing: dict[int, Vitals]
    open_shots: set[int]  # The attacks with which something can still be done.
    focus: AttackPanel | None = None  # The one of those whose spends the card offers.
    replies: Replies = field(default_factory=dict)


class RollPanel(Struct, frozen=True):
    """A character's roll, with all that has happened to it."""

    id: int
    stamp: int
    story: tuple[Beat, ...]
    again: bool
    offers: Sequence[AnyOffer]
    purse: Purse | None = None
    choosing: Choosing | None = None
    call: int | None = None  # The call that it answers.
    said: str = ""


class CallPanel(Struct, frozen=True):
    """A call: who has yet to roll, who has, and those of their rolls that the card's readers may see."""

    call: Call
    stamp: int  # The latest among its rolls.
    awaited: dict[int, str]
    rolled: list[str]
    rolls: dict[int, KeptRoll]
    open_rolls: set[int]  # Those with which something can still be done.
    takes_points: bool


class LooseRollPanel(Struct, frozen=True):
    """A roll that belongs to nobody, and so is kept nowhere but in its button."""

    dice: str
    upgrade: int | None
    upgrade_difficulty: int | None


class CriticalPanel(Struct, frozen=True):
    """A critical that was rolled for nobody."""

    roll: int
    modifier: int
    by_hand: bool


class Slot(Struct, frozen=True):
    """A place in the order: who rolled it, and who has taken it this round."""

    side: Side
    rolled_by: str
    score: tuple[int, ...]
    used: bool
    now: bool


class Boarding(Struct, frozen=True):
    """One of the party's craft as an encounter starts: who is aboard, and whether any PC is on foot."""

    id: int
    name: str
    aboard: list[str]
    can_board: bool


class Order(Struct, frozen=True):
    """An encounter's order."""

    id: int
    round: int
    pass_number: int
    slots: list[Slot]
    slots_are_open: bool
    current: str | None
    current_id: int | None
    waiting: list[str]
    candidates: dict[int, str]  # Who can take the slot that is open.
    open_to: Side | None
    line: list[Spot]
    scene: list[str]
    is_for_players: bool  # One of those has a player, whose tap says who acts.


class Joining(Struct, frozen=True):
    """What can be done before an encounter's first round."""

    skills: tuple[str, ...]
    range: str
    boarding: list[Boarding]
    offers: Sequence[AnyOffer]


class LinedUp(Struct, frozen=True):
    """The attack that Roll would make. With no `preview` it cannot be made, and `trouble` says why."""

    targets: list[str]
    preview: Preview | None
    trouble: str
    adjustments: Sequence[AnyOffer]
    close_in: AnyOffer | None = None


class Acting(Struct, frozen=True):
    """Whoever's turn it is: how they stand, and what they can still do."""

    state: Beat  # Its events are what they must honour.
    craft: Beat | None  # How the craft stands that they are aboard.
    weapon: str
    has_action: bool
    also_left: str
    offers: Sequence[AnyOffer]  # Their keys are quotes: see `turn_view.quote`.
    foes: dict[int, str]  # Each with its range, while they can attack.
    squad: list[str]  # Who would fire a volley with them.
    lined_up: LinedUp | None


class TurnView(Struct, frozen=True):
    """Asks for the turn's card as a command's answer, and says what is open on it."""

    second_list: str = ""
    choosing: Choosing | None = None
    with_order: bool = False
    landed: Sequence[Attack] = ()  # The hits that had to land before the last turn could pass.


MadePanel = AttackPanel | RollPanel | VolleyPanel


class TurnPanel(Struct, frozen=True):
    """A turn's card. With no `order`, the turn has passed."""

    turn: Turn
    stamp: int  # Of the latest action that the card shows.
    made: dict[Made, MadePanel]
    focus: MadePanel | None = None  # The one that is told in full, with its spends.
    order: Order | None = None
    joining: Joining | None = None
    acting: Acting | None = None
    hits_wait: bool = False
    is_held: bool = False  # By those hits, or by an attack that waits for a reaction.
    side_is_down: bool = False
    view: TurnView = TurnView()
    may_undo: bool = False  # These two are for the Details of a turn that has passed.
    may_reverse: bool = False


class PlacingPanel(Struct, frozen=True):
    """A GM's panel for putting anybody anywhere: who is moved, from whom it is measured, and the choices."""

    names: dict[int, str]
    who: int
    target: int
    between: str
    ranges: Sequence[str]
    concealments: Sequence[str]
    terrains: Sequence[str]
    line: list[Spot]
    scene: list[str]


class PlayedPanel(Struct, frozen=True):
    """The turns that orders have played to their end in one action."""

    number: int
    turns: list[TurnPanel]


class OrdersPanel(Struct, frozen=True):
    """A character's standing orders, for whoever gives them."""

    who: Combatant
    orders: Orders
    react: React  # As the table's settings leave it.
    means: Means
    foes: dict[int, str]
    remind: str
    others: list[str]  # Who have just been given the same.


class DestinyPanel(Struct, frozen=True):
    """The Destiny pool."""

    destiny: Destiny
    stamp: int


class TablePanel(Struct, frozen=True):
    """A table's rules, settings and GMs."""

    rules: Rules
    new_command: str
    house_rules: dict[str, str | int | bool]
    gms: tuple[int, ...]
    gm_role: int | None = None


class SheetPanel(Struct, frozen=True):
    """A sheet that has just been made or changed."""

    who: Combatant
    last_id: int = 0  # Of the last numbered copy that was made with it.
    kinds: tuple[Kind, ...] = ()  # Offered if it has none yet.
    was: Combatant | None = None  # With this, only the lines that differ from it are shown.
    is_one_of_several: bool = False  # Different sheets were saved together, so none of them is shown.


class StagePanel(Struct, frozen=True):
    """The GM's NPCs, on stage and off."""

    npcs: list[Combatant]

    @staticmethod
    def groups_of(who: Combatant) -> list[str]:
        """List the values by which a menu picks an NPC together with others."""
        groups = {"scene": who.scene, "squad": label_of(who)}
        return [f"{kind}:{name}" for kind, name in groups.items() if name]


class EncounterEndPanel(Struct, frozen=True):
    """An encounter has ended, and may have left NPCs on stage, or PCs with strain to recover."""

    stamp: int
    has_npcs: bool
    has_strain: bool


class SessionPanel(Struct, frozen=True):
    """A session has begun."""

    number: int
    has_destiny: bool
    offers_stamina: bool


Panel = (
    StagePanel
    | EncounterEndPanel
    | SessionPanel
    | SheetPanel
    | AttackPanel
    | VolleyPanel
    | RollPanel
    | CallPanel
    | LooseRollPanel
    | CriticalPanel
    | TurnView
    | TurnPanel
    | PlayedPanel
    | OrdersPanel
    | DestinyPanel
    | TablePanel
)


class Ping(Struct, frozen=True):
    """Whom to notify, and what the table is waiting for from them."""

    user: int
    reason: Literal["turn", "apply", "react", "roll", "reminder", "lapsed", "unattended"]
    others: tuple[int, ...] = ()

    @property
    def users(self) -> tuple[int, ...]:
        """Everyone who is notified."""
        return (self.user, *self.others)


class Report(Struct, frozen=True):
    """What a command did. With no `number`, it changed nothing."""

    viewer: Viewer
    beats: tuple[Beat, ...]
    panel: Panel | None = None
    show: Show = "everyone"
    number: int | None = None
    undo: int | None = None  # The action that the card's Undo button is for.
    redo: int | None = None
    stale_board: Board | None = None
    ping: Ping | None = None
    before: Panel | None = None  # The command's own card, if it has passed the turn and `panel` is the next.
    portrait: str = ""  # Of the one character whose card it is.
    played: Sequence[PlayedPanel] = ()  # The turns that orders played between that and `panel`.
    lapsed: Ping | None = None  # For those whose order to go has lapsed.
    timer_due: int | None = None  # It has set a timer for this Unix time.
    stale_turn: bool = False  # A turn's card may no longer be true.
    apart: bool = False  # What was typed is a secret, so the public card follows a private answer.
    actions: tuple[int, ...] = ()  # All that the command made, other than an undo or redo.
    revised: tuple[int, ...] = ()  # Earlier ones that it took back or put back, whose cards are no longer true.

    @property
    def view(self) -> tuple[str, int]:
        """The kind and id by which its card can be looked up again. Loose dice are kept nowhere, so their id is 0."""
        if isinstance(self.panel, AttackPanel):
            return "attack", self.panel.attack.id
        if isinstance(self.panel, RollPanel):
            return "roll", self.panel.id
        if isinstance(self.panel, VolleyPanel):
            return "volley", self.panel.volley.id
        if isinstance(self.panel, TurnPanel):
            return "turn" if self.panel.order else "past turn", self.panel.turn.id
        if isinstance(self.panel, CallPanel):
            return "call", self.panel.call.id
        return "action", self.number or 0
