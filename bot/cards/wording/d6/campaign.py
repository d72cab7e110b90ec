"""The words for an attribute's roll against its species' maximum."""

from bot.cards.text import escape
from bot.cards.wording.base import About, Rank, Words, secret_wording
from bot.rules.d6.campaign.events import LimitTested


@secret_wording
def _tested(event: LimitTested, about: About) -> Words:
    rolls = f"{escape(event.code)} rolled {event.roll}, and the species' {escape(event.maximum)} rolled {event.against}"
    if event.roll <= event.against:
        return Words(rolls)
    price = f"{event.lost} CP spent, {event.left} left"
    headline = about.headline(f"{escape(event.attribute)} does not rise")
    return Words(f"{price} · half the price\n{rolls}", headline, Rank.FRAME, logged=price)
