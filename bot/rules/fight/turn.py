"""A turn as a record: all that its card shows, from the slot coming up until the turn passes."""

from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Bounded
from bot.rules.common.events import Fact
from bot.rules.common.options import AttackOptions
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat, Subject

Made = tuple[Literal["attack", "roll", "volley"], int]
MOST_STEPS = 20  # Only typed commands can go past these, and the oldest then leave the card.


class RuleBroken(Fact, tag="rule-broken"):
    """A typed command did what no tap could, such as a second action. It went on, and its card names the rule."""

    rule: str


class CouldNotAct(Fact, tag="could-not-act"):
    """Someone's turn was passed for them."""

    reason: str


class Planned(Fact, tag="planned"):
    """A target was picked, or a pool adjusted."""

    choice: str


class TurnHeld(Fact, tag="turn-held"):
    """A player has ended their turn, and it waits for an attack to land."""


class Described(Fact, tag="described"):
    """A player has put their own words on their turn's card, or taken them off."""


class Step(Struct, frozen=True):
    """One thing done in a turn: a maneuver or the like with its story, or else an attack, a roll or a volley."""

    name: str = ""
    story: tuple[Beat, ...] = ()
    made: Made | None = None  # Which has its own story.


class Plan(Bounded, frozen=True):
    """The attack that is being lined up. Nothing is paid for it until it is rolled."""

    targets: Annotated[tuple[int, ...], AtMost(limits.CHARACTERS, "targets")] = ()
    is_volley: bool = False
    options: AttackOptions = AttackOptions()  # They are checked as they are used.
    adjusted: tuple[str, ...] = ()  # The names of the adjustments that made those options.


class Turn(Bounded, frozen=True):
    """One slot of the order, and what was done in it. The time for joining is one too, of round 0.

    Ids only grow, so whatever has a lower id than the present turn's was rolled in one that has passed.
    """

    id: int = 0
    round: int = 0
    pass_number: int = 1
    who: Subject | None = None  # Nobody, while the slot is open.
    story: tuple[Beat, ...] = ()  # What happened between the last turn and this, such as a round's end.
    steps: Annotated[tuple[Step, ...], AtMost(MOST_STEPS, "steps in a turn")] = ()
    sharing: tuple[int, ...] = ()  # Those who fire a volley in it, and have their own turns within it.
    acted: tuple[int, ...] = ()  # Those who have spent their action.
    plan: Plan = Plan()
    is_ending: bool = False  # It passes as soon as no attack waits.
    said: str = ""  # Its player's own words.
    by_orders: bool = False  # Nobody tapped through it.
    spent: tuple[str, ...] = ()  # What the orders paid, such as "2 strain".

    @property
    def made(self) -> list[Made]:
        """Its attacks, rolls and volleys, in order."""
        return [step.made for step in self.steps if step.made]

    def with_step(self, step: Step) -> "Turn":
        """Add something that was done."""
        return replace(self, steps=(*self.steps, step)[-MOST_STEPS:])

    def _validate_the_rest(self) -> None:
        limits.at_most({*self.sharing, *self.acted}, limits.CHARACTERS, "characters in a turn")
