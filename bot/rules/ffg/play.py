"""The shared parts of a fight, as this game has them."""

from msgspec import Struct

from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.events import PoolRolled
from bot.rules.ffg.force.events import ForceUsed, SoFar
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight.feature import Feature
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Offer
from bot.rules.fight.play import Play

FfgPlay = Play[FfgCharacter, Rulings]
FfgFeature = Feature[FfgCharacter, FfgAttack, Rulings]
AttackOffer = Offer[FfgAttack]


class ForcePoints(Struct, frozen=True):
    """What a roll's Force dice are for, and what has come of their pips."""

    used: ForceUsed
    so_far: SoFar = SoFar()
    paid_for: int = 0  # Of the points that are left, those that are pips of the other colour.
    finished: bool = False

    @property
    def is_untouched(self) -> bool:
        """Whether nothing has come of them yet."""
        return self.so_far == SoFar() and not self.finished


class FfgRoll(KeptRoll, frozen=True):
    """A kept roll, with all that its offers depend on."""

    thrown: PoolRolled | None = None  # As its dice now lie.
    changes: int = 0  # By `/reroll` or by a talent.
    speech: str = ""  # The talent that made it one.
    listeners: tuple[int, ...] | None = None  # Whom that speech reached, once the speaker has picked them.
    extras: str = ""  # What a crew's action that passed lets its advantage buy: see `vehicles.spends`.
    force: ForcePoints | None = None


def present(play: FfgPlay, id_: int | None) -> FfgCharacter | None:
    """Return a character as they are now, unless they have died, or left the table or the stage."""
    who = play.combatants.get(id_ or 0)
    return who if who is not None and who.is_present else None


def rolls_this_turn(play: FfgPlay, who: FfgCharacter) -> list[FfgRoll]:
    """List the checks and Force rolls that a character has made in the present turn."""
    kept = [play.fight.rolls.get(id_) for kind, id_ in play.fight.turn.made if kind == "roll"]
    return [roll for roll in kept if isinstance(roll, FfgRoll) and roll.character == who.id]


def allies_of(play: FfgPlay, who: FfgCharacter) -> tuple[int, ...]:
    """List the ids of the others on a character's side whom an offer may name."""
    return tuple(other.id for other in play.present if other.side == who.side and other.id != who.id)
