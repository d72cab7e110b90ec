"""What is left on a roll or an attack once its turn has passed."""

from typing import TypeVar

from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import Offer

T = TypeVar("T")


def has_passed(fight: Fight, id_: int) -> bool:
    """Tell whether a turn has passed, or an encounter begun or ended, since a roll or an attack was made."""
    return id_ < fight.turn.id


def left_of(offers: list[Offer[T]], fight: Fight, id_: int, roller: int) -> list[Offer[T]]:
    """Keep only what the other side can spend on a passed roll, and that only until its roller's next turn.

    What is owed never lapses.
    """
    if not has_passed(fight, id_):
        return offers
    is_recent = id_ >= max(fight.encounter.id, fight.encounter.latest_turns.get(roller, 0))
    return [offer for offer in offers if offer.is_owed or (is_recent and offer.by == "opponent")]
