"""Whom to attack, judged only by what anyone in the fight can see."""

from msgspec import Struct

from bot.rules.common.dice import Dice
from bot.rules.fight.vitals import Health

_WORST_FIRST: dict[Health, int] = {"badly hurt": 0, "hurt": 1, "unhurt": 2, "down": 3, "dead": 4}


class Seen(Struct, frozen=True):
    """A foe, as they look. It has none of their numbers, so a choice that is made from it cannot use any."""

    id: int
    health: Health
    moves_away: int  # From being within reach of the attacker's weapon.
    is_a_threat: bool  # In FFG they have a weapon out, and in D6 they have not lost the round's actions.
    is_sheltered: bool


def choose(foes: list[Seen], last_target: int, pick: Dice) -> int:
    """Give the id of the best target. Dice choose between equals, so that nobody is always the first to be shot."""
    ranks = [
        (
            foe.moves_away,
            _WORST_FIRST[foe.health],  # A foe who is nearly out hits as hard as any, so finish them.
            not foe.is_a_threat,
            foe.is_sheltered,
            foe.id != last_target,
        )
        for foe in foes
    ]
    first = min(ranks)
    best = [foe.id for foe, rank in zip(foes, ranks, strict=True) if rank == first]
    return best[pick(len(best)) - 1] if len(best) > 1 else best[0]
