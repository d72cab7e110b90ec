"""Where a combatant stands in an encounter."""

from typing import Annotated

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded
from bot.rules.common.events import Fact

FARTHEST = 10_000_000  # From where the party began, which a starship in a chase can come near.


class Place(Bounded, frozen=True):
    """A point on the encounter's line: a step in FFG, and metres in D6. Craft have a line of their own.

    A move changes only the mover's place. So what depends on two people's is noted by whoever moved `since` the other.
    """

    at: Annotated[int, Between("A place on the line", -FARTHEST, FARTHEST)]
    since: int = 0
    engagement: int = 0  # In FFG, those on one step who have the same number are engaged. With 0 it is their own id.
    # In FFG, where a distance could be either of two bands: those at the farther.
    far_from: Annotated[tuple[int, ...], AtMost(limits.CHARACTERS, "ranges to others")] = ()
    has_shot: bool = False  # In FFG, from inside that engagement, which gives the foes in it an opening.


class Placed(Fact, tag="placed"):
    """Someone was put at a range from another, at no cost: by a GM, or by a range that was typed."""

    range: str
    target: str


class SceneSet(Fact, tag="scene-set"):
    """A GM said how far apart the sides begin, how dark it is, or what the ground is like."""

    what: str
    value: str
