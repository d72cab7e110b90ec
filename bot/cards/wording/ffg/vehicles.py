"""The words for what only an FFG craft does or suffers."""

from bot.cards.text import dotted, escape
from bot.cards.wording.base import NOTHING, About, Words, secret_wording, wording
from bot.rules.ffg.vehicles import events


@secret_wording
def _scanned(event: events.Scanned, about: About) -> Words:
    if event.harm is None:
        tracks = [f"{escape(event.target)}: hull threshold {event.hull_threshold}"]
        if event.strain_threshold is not None:
            tracks.append(f"system strain {event.strain_threshold}")
        return Words("\n".join([dotted(tracks), *map(escape, event.guns)]))
    tracks = [f"{escape(event.target)}: hull {event.harm[0]}/{event.hull_threshold}"]
    if event.strain_threshold is not None:
        tracks.append(f"system strain {event.harm[1]}/{event.strain_threshold}")
    return Words(dotted(tracks))


@wording(public=["cause"])
def _shaken(event: events.CrewShaken, about: About) -> Words:
    whom = "a droid at the engineer's station" if event.only_droids else "all aboard"
    return Words(f"{escape(event.cause)} reaches {whom}.", brief=NOTHING)
