"""The words for encounters, rounds and turns."""

from bot.cards.text import escape
from bot.cards.wording.base import NOTHING, About, Brief, Rank, Words, secret_wording, wording
from bot.rules.common import events
from bot.rules.fight.acting import RangePicked

SIDES = {"pc": "PC", "npc": "NPC"}


@wording()
def _encounter(event: events.EncounterChanged, about: About) -> Words:
    if event.how in ("started", "ended"):
        return Words("", f"Encounter {event.how}", Rank.FRAME)
    return Words(
        f"{event.how.capitalize()} the encounter.",
        about.headline(f"{event.how} the encounter"),
        Rank.FRAME,
        brief=NOTHING,
    )


@secret_wording
def _round(event: events.RoundEnded, about: About) -> Words:
    ends = f"Round {event.number} ends" if event.number else "The round ends"
    return Words(f"*{ends}.*" if event.number else "", ends, Rank.STATE)


@wording(public=["round"])
def _turn(event: events.TurnBegan, about: About) -> Words:
    return Words("", f"Round {event.round}: {about.name}", Rank.FRAME, brief=Brief(whole_state=True))


@secret_wording
def _slot(event: events.SlotOpened, about: About) -> Words:
    return Words("", f"Round {event.round}: {SIDES[event.side]} slot", Rank.FRAME)


@secret_wording
def _sides(event: events.SidesRolled, about: About) -> Words:
    return Words(
        f"Initiative: PCs {event.pcs}, NPCs {event.npcs}. **{'PCs' if event.pcs >= event.npcs else 'NPCs'} win.**"
    )


@secret_wording
def _went_last(event: events.WentLast, about: About) -> Words:
    return Words(f"The {SIDES[event.side]}s choose to go last.")


@wording(public=["band"])
def _range(event: RangePicked, about: About) -> Words:
    return Words("", about.headline(f"next attack at {escape(event.band)} range"), Rank.ROUTINE)
