"""The words for what talents and abilities did, where no die shows it."""

from bot.cards.card import Colour
from bot.cards.text import bold, escape
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.rules.ffg import events


def _on_the_small_line(*changes: Change) -> Words:
    working = "\n".join(f"• {change.name} {change.effect}".rstrip() for change in changes)
    return Words(working, brief=Brief(changes=changes))


@wording(public=["name"])
def _acted(event: events.TalentActed, about: About) -> Words:
    return _on_the_small_line(Change(escape(event.name), "" if about.hidden else escape(event.effect)))


@wording(public=["bonuses"])
def _added(event: events.DamageAdded, about: About) -> Words:
    if about.hidden:
        return _on_the_small_line(*(Change(escape(name)) for name, _ in event.bonuses))
    return _on_the_small_line(*(Change(escape(name), f"+{damage}") for name, damage in event.bonuses))


@wording(public=["talent"])
def _ignored(event: events.CriticalIgnored, about: About) -> Words:
    text = f"{bold(event.talent)}: the critical is not suffered."
    return Words(text, about.headline("no injury"), Rank.ROUTINE, Colour.GOOD)
