"""The one check on all that orders choose: a choice is rehearsed, and turned down if it would cost too much.

A rehearsal has dice of its own that always fall the same way. So it tells nothing of what the real ones will show.
"""

from collections.abc import Callable

from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import attacking
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from bot.rules.orders.orders import Book


def _plain_dice(sides: int) -> int:
    """Show a face that sets nothing off: a Wild Die has its rules for 1 and for 6."""
    return min(sides, 2)


def allows(fight: Fight, book: Book, who: int, step: Callable[[Fight], Fight]) -> bool:
    """Tell whether a character's orders may take a step.

    They may not pass the reserve or put the character down, nor spend Destiny, a Force Point, dark pips or the last
    stimpack. Nor may they do what the rules refuse.
    """
    game = game_for(fight.game.settings, _plain_dice)
    rehearsal = replace(fight, game=game)
    try:
        without, with_ = _once_paid(rehearsal, who), _once_paid(step(rehearsal), who)
    except Refusal:
        return False
    before, after = without.combatants[who], with_.combatants[who]
    had, has = game.means(before), game.means(after)
    return not (
        has.spare < min(had.spare, book.of(before).reserve)
        or (without.is_up(before) and not with_.is_up(after))
        or with_.destiny != without.destiny
        or has.precious < had.precious
        or (had.stimpacks and not has.stimpacks)
    )


def _once_paid(fight: Fight, who: int) -> Fight:
    """Land the hits that wait for someone, since a Parry is paid for only then."""
    for id_ in sorted(fight.attacks):
        hit = fight.attacks[id_]
        if hit.state == "pending" and hit.target.id == who and not fight.combatants[who].dead:
            fight = attacking.land(fight, id_)
    return fight
