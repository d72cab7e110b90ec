"""The words for a D6 move, and for where a grenade comes down."""

from bot.cards.squads import listed
from bot.cards.text import escape
from bot.cards.wording.base import About, Brief, Rank, Words, wording
from bot.rules.common.typed import capitalised
from bot.rules.d6.combat.zones import GrenadeBurst
from bot.rules.d6.moving.moves import Moved


@wording(public=["distance", "away", "target", "gap", "mishap"])
def _moved(event: Moved, about: About) -> Words:
    """Word a move. A craft's own event has said how far it went."""
    now = f"Now **{escape(event.gap)}** from {escape(event.target)}."
    if not event.distance:
        return Words(f"{'Pulls away' if event.away else 'Closes'}. {now}")
    went = f"moves {escape(event.distance)} {'away' if event.away else 'closer'}"
    mishap = f"\n{capitalised(escape(event.mishap))}." if event.mishap else ""
    return Words(now + mishap, about.headline(went), Rank.ROUTINE)


@wording(public=["deviation", "caught"])
def _burst(event: GrenadeBurst, about: About) -> Words:
    where = (
        f"{abs(event.deviation)} m {'long' if event.deviation > 0 else 'short'}" if event.deviation else "on the spot"
    )
    text = f"Lands {where}, and catches {escape(listed(list(event.caught))) or 'nobody else'}."
    return Words(text, brief=Brief(text=text, topic="burst", outdates=("burst",)))
