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
    firepower: int  # What a weapon like theirs is known to do. It is 0 if they have none out, or cannot act.
    is_sheltered: bool
    is_a_minion: bool = False


def choose(foes: list[Seen], last_target: int, pick: Dice) -> int:
    """Give the id of the best target. Dice choose between equals, so that nobody is always the first to be shot."""
    ranks = [
        (
            foe.moves_away,
            not foe.is_a_minion,  # One hit silences a gun.
            _WORST_FIRST[foe.health],  # A foe who is nearly out hits as hard as any, so finish them.
            -foe.firepower,
            foe.is_sheltered,
            foe.id != last_target,
        )
        for foe in foes
    ]
    first = min(ranks)
    best = [foe.id for foe, rank in zip(foes, ranks, strict=True) if rank == first]
    return best[pick(len(best)) - 1] if len(best) > 1 else best[0]
