"""The Destiny pool, which belongs to the table rather than to any character."""

from typing import Annotated, Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded
from bot.rules.common.events import Event, Fact, Side
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace

Colour = Literal["light", "dark"]
OTHER_COLOUR: dict[Colour, Colour] = {"light": "dark", "dark": "light"}
COLOUR_OF: dict[Side, Colour] = {"pc": "light", "npc": "dark"}


class Destiny(Bounded, frozen=True):
    """Light and dark points, and the users who have rolled for them since the GM last set the pool.

    A side is `hindered` when the other has spent a point to upgrade the difficulty of its next check.
    """

    light: Annotated[int, Between("Light side points", high=2 * limits.NUMBER)] = 0
    dark: Annotated[int, Between("Dark side points", high=2 * limits.NUMBER)] = 0
    rolled: tuple[int, ...] = ()
    hindered: Annotated[tuple[Side, ...], AtMost(len(COLOUR_OF), "sides that Destiny hinders")] = ()

    def points(self, colour: Colour) -> int:
        """Count the points of one colour."""
        return self.light if colour == "light" else self.dark

    def set_to(self, light: int | None, dark: int | None) -> tuple["Destiny", "DestinyChanged"]:
        """Set either colour or both, which lets everyone roll again."""
        pool = Destiny(self.light, self.dark)
        if light is not None:
            pool = replace(pool, light=light)
        if dark is not None:
            pool = replace(pool, dark=dark)
        return pool, DestinyChanged("set", pool.light, pool.dark)

    def add_roll(self, colour: Colour, points: int, user: int) -> tuple["Destiny", "DestinyChanged"]:
        """Add what a user's Force die showed. Each user rolls once."""
        if user in self.rolled:
            raise Refusal("You have rolled for this pool. A GM starts a new one with `/destiny light:0 dark:0`.")
        pool = replace(self._plus(colour, points), rolled=(*self.rolled, user))
        return pool, DestinyChanged("rolled", pool.light, pool.dark, colour, points, user)

    def spend(self, colour: Colour, user: int | None = None) -> tuple["Destiny", "DestinyChanged"]:
        """Turn a point over by choice."""
        self.require(colour)
        pool = self._turned(colour)
        return pool, DestinyChanged("spent", pool.light, pool.dark, colour, 1, user)

    def require(self, colour: Colour) -> None:
        """Refuse to spend a point that is not there."""
        if not self.points(colour):
            raise Refusal(f"There is no {colour} side Destiny Point to spend. `/destiny` shows the pool.")

    def can_hinder(self, side: Side) -> bool:
        """Tell whether the other side has a point to spend on this one's next check, which can take only one."""
        return side not in self.hindered and self.points(OTHER_COLOUR[COLOUR_OF[side]]) > 0

    def hinder(self, side: Side, user: int) -> tuple["Destiny", "Hindered"]:
        """Spend the other side's point to upgrade the difficulty of this side's next check."""
        pool, _ = self.spend(OTHER_COLOUR[COLOUR_OF[side]])
        return replace(pool, hindered=(*self.hindered, side)), Hindered(side, pool.light, pool.dark, user)

    def after_check(self, used: "DestinyUsed") -> "Destiny":
        """Turn over the points that were spent on a check, and use up the upgrade that waited for it."""
        pool = self
        if used.spent:
            pool, _ = pool.spend(COLOUR_OF[used.side])
        if used.opposed:
            pool, _ = pool.spend(OTHER_COLOUR[COLOUR_OF[used.side]])
        if used.hindered:
            pool = replace(pool, hindered=tuple(side for side in pool.hindered if side != used.side))
        return pool

    def lose(self, colour: Colour) -> tuple["Destiny", "DestinyChanged"]:
        """Turn a point over because an injury says so, if there is one."""
        if not self.points(colour):
            return self, DestinyChanged("none to lose", self.light, self.dark, colour)
        pool = self._turned(colour)
        return pool, DestinyChanged("lost", pool.light, pool.dark, colour)

    def _turned(self, colour: Colour) -> "Destiny":
        return self._plus(colour, -1)._plus(OTHER_COLOUR[colour], 1)  # noqa: SLF001 - It is of this class.

    def _plus(self, colour: Colour, points: int) -> "Destiny":
        if colour == "light":
            return replace(self, light=self.light + points)
        return replace(self, dark=self.dark + points)


class DestinyLost(Event, Struct, frozen=True):
    """An injury calls for a point of this colour to be turned over. What is stored is the `DestinyChanged`."""

    colour: Colour


class DestinyUsed(Event, Struct, frozen=True):
    """A check was upgraded by Destiny, one way or both. It is not stored: the roll's sources say so."""

    side: Side
    spent: bool
    hindered: bool
    opposed: bool = False  # The other side pays for its upgrade now, and had not left it waiting.


class Hindered(Fact, tag="destiny-hindered"):
    """A point was spent to upgrade the difficulty of a side's next check."""

    side: Side
    light: int
    dark: int
    user: int


class DestinyChanged(Fact, tag="destiny-changed"):
    """The pool changed, and now stands at `light` and `dark`."""

    how: Literal["set", "rolled", "spent", "lost", "none to lose"]
    light: int
    dark: int
    colour: Colour = "light"
    points: int = 0
    user: int | None = None
