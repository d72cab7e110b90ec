"""The words for healing, aid and rest."""

from bot.cards.card import Colour
from bot.cards.text import bold
from bot.cards.wording.base import LEVELS, NOTHING, About, Brief, Rank, Words, wording
from bot.rules.common import events
from bot.rules.common.typed import counted

_TRACKS = {"wounds": "Wounds", "strain": "Strain", "stamina": "Stamina", "stun": "", "levels": LEVELS}
_TRACKS |= {"hull": "Hull", "system strain": "System strain"}
_AIDS = {
    "stimpack": "Stimpack",
    "patch": "Repair patch",
    "medicine": "Treatment",
    "injury": "Treatment",
    "strain": "Recovery",
    "medpac": "Medpac",
    "stabilize": "First aid",
}


@wording()
def _healed(event: events.Healed, about: About) -> Words:
    if about.hidden:
        return Words(
            "", about.headline(_better(about)), Rank.BODY, Colour.GOOD, brief=Brief(track=_TRACKS[event.track])
        )
    amount = {
        "wounds": counted(event.amount, "wound"),
        "strain": f"{event.amount} strain",
        "stamina": counted(event.amount, "Stamina Point"),
        "stun": f"{counted(event.amount, 'round')} of stun",
        "levels": counted(event.amount, "wound level"),
        "hull": f"{event.amount} hull trauma",
        "system strain": f"{event.amount} system strain",
    }[event.track]
    if event.track in ("hull", "system strain"):
        mended = f"{amount} mended"
        brief = Brief(note=mended, track=_TRACKS[event.track])
        return Words(f"Mends **{amount}**.", about.headline(mended), Rank.BODY, Colour.GOOD, brief=brief)
    healed = f"{amount} healed"
    headline = _better(about) if event.track == "levels" else healed
    brief = Brief(note=healed, track=_TRACKS[event.track])
    return Words(f"Heals **{amount}**.", about.headline(headline), Rank.BODY, Colour.GOOD, brief=brief)


def _better(about: About) -> str:
    """Say "healed" only of someone who is now well."""
    if about.left_as in ("unhurt", "Healthy"):
        return "healed"
    if about.left_as == "undamaged":
        return "repaired"
    if about.left_as.endswith(("standing", "left")):
        return f"better, with {about.left_as}"
    return f"better, but still {about.left_as}"


@wording(public=["nth"])
def _treated(event: events.Treated, about: About) -> Words:
    aid = _AIDS[event.aid] + (f" {event.nth} of the day" if event.nth else "")
    if event.worked:
        stable = event.aid == "stabilize"
        text = {
            "stabilize": "No more death rolls, unless hurt again. Needs a medpac or bacta soon.",
            "medicine": "The treatment works.",
            "injury": "The treatment works.",
            "strain": "",
        }.get(event.aid, f"{aid}.")
        if stable:
            return Words(text, about.headline("stabilised"), Rank.BODY, Colour.GOOD)
        brief = NOTHING if event.aid in ("medicine", "injury", "strain") else Brief(context=(aid,))
        return Words(text, about.headline("treated"), Rank.BODY, Colour.GOOD, brief=brief)
    again = {
        "medicine": " One try an encounter.",
        "injury": " The next try is in a week.",
        "strain": " One try after each encounter.",
    }.get(event.aid, "")
    return Words(f"{aid} fails.{again}", about.headline("no better"), Rank.BODY, Colour.WARNING)


@wording(public=["days"])
def _time(event: events.TimePassed, about: About) -> Words:
    days = counted(event.days, "day") if event.days else "Time"
    return Words("", f"{days} {'in bacta' if event.bacta else 'of rest'}", Rank.FRAME, Colour.GOOD)


@wording(public=["cause"])
def _restless(event: events.CouldNotRest, about: About) -> Words:
    return Words(f"⚠️ {bold(event.cause)}: rest heals nothing until that is treated.")
