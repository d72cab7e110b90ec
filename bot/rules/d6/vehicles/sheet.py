"""What a craft's sheet has that a character's has not: its profile, and how each of its guns is mounted."""

from typing import Annotated, Literal, get_args

from bot.rules.common import limits
from bot.rules.common.bounds import Between, Bounded, Clean
from bot.rules.common.refusal import Refusal
from bot.rules.d6.codes import Code, Standing
from bot.rules.d6.vehicles.scales import Scale, is_for_space

Arc = Literal["front", "left", "right", "back"]
FireArc = Literal[Arc, "turret"]
ARCS: tuple[Arc, ...] = get_args(Arc)
Cover = Literal["none", "1/4", "1/2", "3/4", "full"]
Effect = Literal["damage", "ion", "tractor"]

LONGEST_RANGE = 9_999_999
LARGEST_CREW = 9_999_999

_USUAL_SKILLS: dict[Scale, str] = {
    "character": "repulsorlift operation",
    "speeder": "repulsorlift operation",
    "walker": "walker operation",
    "starfighter": "starfighter piloting",
    "capital": "capital ship piloting",
    "death star": "capital ship piloting",
}
_A_RANGE = Between("A gun's range", high=LONGEST_RANGE)


class Mount(Bounded, frozen=True, kw_only=True):
    """What makes a `Weapon` a craft's gun. Guns that are fire-linked are one gun."""

    fire_control: Annotated[Code, Standing("Fire control")] = Code()
    arcs: tuple[tuple[FireArc, int], ...] = (("front", 1),)  # How many of these guns face each way.
    effect: Effect = "damage"
    missile: bool = False  # A missile, bomb or torpedo, which a fast target outruns.
    ammunition: Annotated[int | None, Between("Ammunition")] = None  # Shots when fully loaded, if they are counted.
    nearest: Annotated[int, _A_RANGE] = 0  # The 3 of `3-15/35/75`.
    # Where that range ends, for a gun with four ranges: the 10 of `3-10/50/100/200`.
    point_blank: Annotated[int, _A_RANGE] = 0
    price: Annotated[int, Between("A price", high=limits.CREDITS)] = 0

    @property
    def count(self) -> int:
        """How many of these guns there are."""
        return sum(count for _, count in self.arcs)

    def _validate_the_rest(self) -> None:
        if not self.arcs or len(dict(self.arcs)) < len(self.arcs):
            raise Refusal("A gun needs a fire arc, and each arc only once.")
        for _, count in self.arcs:
            limits.bounded(count, "A count of guns", 1)


class CraftSheet(Bounded, frozen=True, kw_only=True):
    """A craft's profile. Its guns are its sheet's weapons, and its sheet's codes are those of its stock crew."""

    scale: Scale
    hull: Annotated[Code, Standing("Hull", 1)]  # Or body strength.
    shields: Annotated[Code, Standing("Shields")] = Code()
    maneuverability: Annotated[Code, Standing("Maneuverability")] = Code()
    space: Annotated[int | None, Between("Space")] = None
    move: Annotated[int | None, Between("Move")] = None  # In metres. A starship's is its speed in atmosphere.
    cover: Cover = "full"
    # What it is flown with, perhaps with its model: "space transports: yt-1300".
    skill: Annotated[str, Clean("A skill's name")] = ""
    crew: Annotated[int, Between("A crew", 1, LARGEST_CREW)] = 1
    # Added to its piloting difficulties. Set only while a skeleton crew is flying it.
    skeleton: Annotated[int, Between("A skeleton crew's difficulty")] = 0
    hyperdrive: bool = True  # Only a starship's is ever struck.
    price: Annotated[int, Between("A price", high=limits.CREDITS)] = 0

    @property
    def is_starship(self) -> bool:
        """Whether it uses the starships' damage tables, and counts distance in Space units."""
        return self.space is not None or (self.move is None and is_for_space(self.scale))

    @property
    def piloting(self) -> str:
        """The skill that it is flown with: its own, or the usual one for its scale."""
        return self.skill or _USUAL_SKILLS[self.scale]
