"""`/privacy`: what is stored, and erasing it."""

from discord import ButtonStyle

from bot.cards.card import Button, Card, Colour
from bot.cards.click import Click
from bot.rules.common.typed import counted

_STORED = """\
**About you**: your Discord id, wherever you are a GM, play a character, or appear in a table's recent history.

**About a table**: its characters and history with the words that were typed for them, and the ids of its server, \
channels, board and cards.

I keep no usernames, messages or uploaded files, and I cannot read your messages. Whoever hosts me can read all that I \
keep."""

_CONSEQUENCES = """\
This takes your id out of every table, in every server, and cannot be undone.

Your characters pass to their GMs. To erase one too, first use `/character remove`; it then leaves with the history.

You stop being a GM. Where you are the last, the table waits until a member with Manage Channels claims it, so \
first name another with `/table gm`, or use `/table delete`."""


def privacy_card(erase_after_days: int | None) -> Card:
    """Say what is stored and for how long, and offer to erase the reader's id."""
    kept = "A table is kept until a GM uses `/table delete`"
    if erase_after_days is None:
        kept += ", even if its server removes me."
    else:
        kept += f", or until {counted(erase_after_days, 'day')} after its server removes me and play stops."
    return Card(
        title="What I store",
        text=f"{_STORED}\n\n{kept}",
        private=True,
        buttons=[Button("Erase my id", Click("ask-to-forget"))],
    )


def erased_card(tables: int) -> Card:
    """Say that an id is gone."""
    text = (
        f"It was in {counted(tables, 'table')}. Old messages, exports and the host's backups keep what they hold. "
        "If you play again, it is stored again."
    )
    return Card(title="Your id is erased", text=text, colour=Colour.FINAL, private=True)


CONFIRM = Card(
    title="Erase your id?",
    text=_CONSEQUENCES,
    colour=Colour.GRAVE,
    private=True,
    buttons=[Button("Erase it everywhere", Click("forget"), ButtonStyle.danger), Button("Cancel", Click("remember"))],
)
KEPT = Card(title="Your id is kept", text="Nothing was erased.", private=True)
