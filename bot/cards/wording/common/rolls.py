"""The words for a roll's label, and for numbered dice."""

from bot.cards.text import escape, unescape
from bot.cards.wording.base import About, Brief, Rank, Words, secret_wording, wording
from bot.rules.common import events
from bot.rules.common.dice import PlainRolled
from bot.rules.fight.calling import Called


@wording(public=["text"])
def _labelled(event: events.Labelled, about: About) -> Words:
    return Words(f"“{escape(event.text)}”")


def label_on(text: str) -> str | None:
    """Read a label back from the text of a roll's card."""
    first = text.partition("\n")[0]
    if first.startswith("“") and first.endswith("”"):
        return unescape(first[1:-1])
    return None


@secret_wording
def _plain(event: PlainRolled, about: About) -> Words:
    dice = f"{escape(event.notation)}: {', '.join(map(str, event.faces))}"
    text = f"{dice} → **{event.total}**"
    return Words(text, f"Rolled {event.total}", Rank.ROLL, brief=Brief(text=text, under_title=dice))


@wording(public=["skill"])
def _called(event: Called, about: About) -> Words:
    return Words(headline=f"Call for {escape(event.skill)}", rank=Rank.FRAME)
