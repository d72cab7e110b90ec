"""Whatever a card lets someone choose."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

from bot.rules.common.options import AttackOptions
from bot.rules.fight.kept_roll import KeptRoll

T_co = TypeVar("T_co", covariant=True)
Chosen = tuple[int, ...]
"""The ids of those who were picked from an offer's `choices`."""

When = Literal["any time", "before the action", "as the action"]

DO = "Do"  # The turn card's menu. Any other that a turn's offer names is a second list, which that one opens.
CRAFT_MENU = "Craft"
POWERS_MENU = "Powers"
CHARACTER_POINT = "point"  # The key of the offer that a call's card makes for each of its rolls.


class Offer(Struct, Generic[T_co], frozen=True):
    """Something that can be chosen on a roll, an attack or a turn, with the rule that carries it out.

    A click lists the offers again, finds its `key` among them, and calls `take` with the play and whoever was chosen.
    So nothing can be done that was not on offer. `take` records in the play whatever it does to anyone. On an
    attack's card or a roll's, it also returns that attack or roll as it leaves it. An adjustment only
    returns the options of the attack that is lined up.

    It is `by` whoever rolled (the "attacker", on any roll), an attack's "target", the roller's "opponent" (the GM
    against a PC, and any player against an NPC), or the "gm" alone.
    """

    key: str  # It tells the offer from the others on its card, and goes into a button. It has no slash.
    name: str
    price: str
    take: Callable[[Any, Chosen], T_co]
    by: Literal["attacker", "target", "opponent", "gm"] = "attacker"
    menu: str = ""  # The menu that lists it. With none, it is a button.
    command: str = ""  # What the log calls it, if not by its name.
    victim: int = 0  # Whose offer it is, if it is a target's and that is not plain from the card.
    choices: Chosen = ()  # Characters to pick from first.
    question: str = "who is hit?"
    picks: Literal["one", "many"] = "one"
    harms: bool = True  # Those who are picked are victims, whose players or a GM must have their say.
    holds: bool = False  # While it is open, the attack does not land by itself.
    lands: bool = False  # Taking it also applies the attack.
    defends: bool = False  # It raises a defence, which stands against other attacks too.
    when: When = "any time"  # In a turn.
    odds: str = ""  # What a reaction does to the chance of being hit, as in "71% to 38%".
    is_owed: bool = False  # Harm that has been dealt waits for it, so it does not lapse with the turn.
    is_reaction: bool = False  # A dodge, a parry or the like, which a character's orders may take for them.
    is_usual: bool = False  # It is what anyone would choose, and is taken where there is nobody to ask.
    speaks_for_itself: bool = False  # Its outcome says what was bought, so the story need not.


TurnOffer = Offer[None]
RollOffer = Offer[KeptRoll]
Adjustment = Offer[AttackOptions]
AnyOffer = Offer[object]


def setting(options: AttackOptions) -> Callable[[Any, Chosen], AttackOptions]:
    """Make the `take` of an adjustment that leads to these options."""
    return lambda _play, _chosen: options


def with_key(offers: Iterable[Offer[T_co]], key: str) -> Offer[T_co] | None:
    """Find the offer that a click means, if it is still open."""
    return next((offer for offer in offers if offer.key == key), None)
