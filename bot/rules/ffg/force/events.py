"""What can happen when the Force is used."""

from msgspec import Struct

from bot.rules.common.events import Fact
from bot.rules.fight.destiny import Colour


class SoFar(Struct, frozen=True):
    """All that has been paid and spent on one roll, which its card says in one line."""

    light: int = 0  # Pips that were paid for.
    dark: int = 0
    points: int = 0
    conflict: int = 0


class ForceUsed(Fact, tag="ffg.force-used"):
    """Force dice were rolled, for a power if one was named. Pips of the user's `own` colour are Force points."""

    power: str
    own: Colour
    target: str = ""
    target_id: int = 0
    needs: int = 1  # Force points.
    combined: bool = False
    silhouette: int = 0  # Of what is hurled.


class PipsTaken(Fact, tag="ffg.pips-taken"):
    """Pips of the other colour were made Force points. A roll's first also turned a Destiny Point."""

    colour: Colour
    count: int
    destiny: bool
    conflict: int = 0
    so_far: SoFar = SoFar()


class ForceSpent(Fact, tag="ffg.force-spent"):
    """Force points were spent. If that `finishes` the power, any others are lost."""

    name: str
    points: int
    conflict: int = 0
    finishes: bool = False
    so_far: SoFar = SoFar()


class DiceCommitted(Fact, tag="ffg.dice-committed"):
    """Force dice were set aside to keep something up."""

    name: str
    dice: int


class Warded(Fact, tag="ffg.warded"):
    """Someone's Protect took damage off a hit."""

    by: str
