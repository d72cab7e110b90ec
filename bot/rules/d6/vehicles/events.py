"""What can happen to a D6 craft that cannot happen to a character."""

from bot.rules.common.events import Fact


class CraftDamaged(Fact, tag="d6.craft-damaged"):
    """The chart gave a `level`, and its table on a `roll` this `result`. Those aboard risk so many dice of damage."""

    level: str
    result: str
    roll: int | None = None
    dice_aboard: int = 0


class GunnersCaught(Fact, tag="d6.gunners-caught"):
    """So many guns of a type blew up. What that does to their gunners is told of them."""

    gun: str
    guns: int
    dice: int
