"""What combatants of both games have in common, and the shape of a rule's result."""

from collections.abc import Callable, Iterable
from typing import Annotated, Concatenate, Generic, Literal, ParamSpec, Self, TypeVar

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.events import Event, Side
from bot.rules.common.options import Kind, Station
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.exposure import Exposure
from bot.rules.fight.place import Place
from bot.rules.fight.portraits import require_address

Noun = Literal["character", "craft"]

MOST_CONDITIONS = 2 * limits.CONDITIONS  # Hits add theirs past the typed limit.
_Label = Annotated[str, Clean("A character's origin, scene or range")]


class Condition(Bounded, frozen=True, cache_hash=True):
    """Prone, Staggered or any other words. It lasts `rounds`, or until removed."""

    name: Annotated[str, Clean("A condition's name")]
    rounds: Annotated[int | None, Between("A condition's rounds", 1)] = None
    counting: bool = False  # A turn has begun since it was gained, so that turn's end counts.
    damage: Annotated[int, Between("A condition's damage", high=3 * limits.NUMBER)] = 0  # Dealt as each turn begins.
    exposure: Exposure | None = None  # If it is a hazard.

    def _validate_the_rest(self) -> None:
        if self.exposure is not None and self.name != self.exposure.name:
            raise Refusal(f"The condition of {self.exposure.kind} must be called {self.exposure.name}.")


class Seat(Bounded, frozen=True):
    """A character's place aboard a craft, and the gun that they have chosen, if they have."""

    craft: int
    station: Station
    gun: Annotated[str, Clean("A gun's name")] = ""


class Combatant(Bounded, frozen=True, kw_only=True):
    """Anyone who can be in a fight: a PC, an NPC, a minion group or a craft. Each game adds its sheet and its harm.

    `side` is whom they fight for: it decides their slots, their foes and their colour of Destiny. `is_npc` says who
    is outside the party, and has numbers to hide. An ally is an NPC on the party's side. With no `owner`, a
    combatant belongs to the GMs.

    A craft is of the same type as its game's characters, so that it is attacked, staged, undone and exported by the
    same code. Its `kind` is that of its stock crew, whose skills are on its sheet. The party's own has no stock crew,
    and is a "pc". See `crews` and `CraftRules`.
    """

    id: int = 0
    name: Annotated[str, Clean("A character's name")]
    kind: Kind = "pc"
    side: Side
    owner: int | None = None
    dead: bool = False
    in_hand: str | None = None
    conditions: Annotated[tuple[Condition, ...], AtMost(MOST_CONDITIONS, "conditions")] = ()
    origin: _Label = ""  # Marks the file they were imported from, so that it still finds them once renamed.
    offstage: bool = False  # The GM has prepared them, and the players know nothing of them.
    sent_off: bool = False  # They are offstage because their part is over, and come back only if they are picked.
    scene: _Label = ""  # What an NPC is filed under.
    portrait: Annotated[str, require_address] = ""  # A picture's address.
    place: Place | None = None  # Once they have moved in this encounter. Ask the game's `Ground` where they are.
    last_target: int = 0  # In this encounter.
    aboard: Seat | None = None
    last_seat: Seat | None = None  # Where they sat before they left.

    @property
    def is_npc(self) -> bool:
        """Whether this is neither a PC nor one of the party's craft."""
        return self.side == "npc" or self.is_ally

    @property
    def is_ally(self) -> bool:
        """Whether this is an NPC who fights for the party. A craft that does so is the party's own."""
        return self.side == "pc" and self.kind != "pc" and not self.is_craft

    @property
    def is_present(self) -> bool:
        """Whether they are alive and on stage."""
        return not self.dead and not self.offstage

    @property
    def is_held_back(self) -> bool:
        """Whether they stay offstage when all the NPCs are called on: they wait under a scene, or were sent off."""
        return self.offstage and (self.sent_off or bool(self.scene))

    @property
    def has_no_kind(self) -> bool:
        """Whether a GM has yet to say what they are. They wait offstage, and are a PC if they are brought into play."""
        return self.offstage and not self.is_npc

    @property
    def is_craft(self) -> bool:
        """Whether this is a starship or a vehicle."""
        return False

    @property
    def noun(self) -> Noun:
        """What a sentence calls this. Two combatants with the same noun are alike."""
        return "craft" if self.is_craft else "character"

    @property
    def rolls_dice(self) -> bool:
        """Whether this can act, as every character can, and a craft can through a stock crew."""
        return self.kind != "pc" or not self.is_craft

    @property
    def is_the_partys_craft(self) -> bool:
        """Whether this is a craft that any player may board, fly and mend."""
        return self.side == "pc" and self.is_craft

    @property
    def has_stock_crew(self) -> bool:
        """Whether this is a craft that flies and fires with no character aboard."""
        return self.is_craft and self.kind != "pc"

    @property
    def on_the_ground(self) -> tuple[str, ...]:
        """The names of the weapons that they would have to pick up before using."""
        return ()

    @property
    def weapon_names(self) -> tuple[str, ...]:
        """The names of the weapons that are carried, or of a craft's guns."""
        raise NotImplementedError

    @property
    def acts_last(self) -> bool:
        """Whether they must wait for their side's last slot."""
        return False

    def has(self, condition: str) -> bool:
        """Tell whether a condition holds."""
        return bool(self.conditions) and condition in [held.name for held in self.conditions]

    def renamed(self, name: str) -> Self:
        """Give them another name."""
        return replace(self, name=name)

    def _validate_the_rest(self) -> None:
        if self.kind == "pc" and self.side != "pc":
            raise Refusal(f"{self.name} is a {self.kind} on the wrong side.")
        if self.has_no_kind and self.owner is not None:
            raise Refusal(f"{self.name} is a player's PC, and cannot be offstage.")
        if self.sent_off and not self.offstage:
            raise Refusal(f"{self.name} cannot be both sent off and on stage.")
        if self.is_craft and (self.aboard or self.last_seat):
            raise Refusal(f"{self.name} is a craft, and cannot be aboard another.")
        if self.in_hand is not None and self.in_hand not in self.weapon_names:
            raise Refusal(f"{self.name} holds a weapon that is not on the sheet.")


C = TypeVar("C", bound=Combatant)
C_co = TypeVar("C_co", bound=Combatant, covariant=True)
P = ParamSpec("P")
T = TypeVar("T")


def people_among(combatants: Iterable[C]) -> list[C]:
    """Leave out the craft."""
    return [who for who in combatants if not who.is_craft]


def craft_among(combatants: Iterable[C]) -> list[C]:
    """Leave out the people."""
    return [who for who in combatants if who.is_craft]


def people_first(combatants: Iterable[C]) -> list[C]:
    """Put craft last. Harm goes in this order, since what befalls a craft can harm or kill those aboard."""
    return sorted(combatants, key=lambda who: who.is_craft)


def usual_side(kind: Kind) -> Side:
    """Return the side on which a character of this kind fights."""
    return "pc" if kind == "pc" else "npc"


def with_kind(who: C, kind: Kind) -> C:
    """Make a character another kind, on that kind's side. An NPC or a stock crew that stays one keeps its side."""
    if "pc" not in (who.kind, kind):
        return replace(who, kind=kind)
    return replace(who, kind=kind, side=usual_side(kind))


def with_side(who: C, side: Side) -> C:
    """Have an NPC fight for the party, or against it."""
    if who.is_craft:
        raise Refusal("`side` in `stats` is for characters. A craft's side is an option of `/vehicle new`.")
    if who.kind == "pc":
        raise Refusal("`side` is for NPCs, so give a `kind` other than pc too.")
    return replace(who, side=side)


def may_offer_aid(who: Combatant, other: Combatant) -> bool:
    """Tell whether a turn card may offer one character's aid to another. No player's tap aids one of the GM's NPCs.

    Nor does a PC's card list any NPC, since it is public, and what it offers depends on the patient's numbers.
    """
    if other.side != who.side:
        return False
    return not other.is_npc or (who.is_npc and who.owner in (None, other.owner))


def off_the_line(who: C) -> C:
    """Forget where someone stood and whom they attacked, as an encounter begins or ends for them."""
    return replace(who, place=None, last_target=0)


def alive(who: C) -> C:
    """Refuse to do anything to, or with, the dead."""
    if who.dead:
        state = "destroyed" if who.is_craft else "dead"
        raise Refusal(f"{who.name} is {state}. Only `/undo`, or a GM's `/fate outcome:survives`, can change that.")
    return who


class Outcome(Struct, Generic[C_co], frozen=True):
    """A combatant after a rule, and what happened to them.

    Nearly every rule takes a combatant and returns one of these, so rules chain with `then`. Events are facts and
    not sentences: the cards word them.
    """

    who: C_co
    events: tuple[Event, ...] = ()

    def then(
        self: "Outcome[C]", rule: "Callable[Concatenate[C, P], Outcome[C]]", *args: P.args, **kwargs: P.kwargs
    ) -> "Outcome[C]":
        """Apply another rule to the combatant as they now are."""
        after = rule(self.who, *args, **kwargs)
        if not self.events:
            return after
        return Outcome(after.who, self.events + after.events)

    def noting(self, *events: Event) -> "Outcome[C_co]":
        """Add events that change nothing."""
        return Outcome(self.who, self.events + events)


def only_for(noun: Noun, rule: Callable[[C, T], Outcome[C]]) -> Callable[[C, T], Outcome[C]]:
    """Limit what happens at some moment to characters, or to craft."""
    return lambda who, rulings: rule(who, rulings) if who.noun == noun else Outcome(who)
