"""The words for NPCs' comings and goings."""

from bot.cards.squads import listed
from bot.cards.text import clip, escape
from bot.cards.wording.base import About, Rank, Words, secret_wording
from bot.rules.common.typed import counted
from bot.rules.fight.stage import StageChanged

NAMES_LENGTH = 300


@secret_wording
def _changed(event: StageChanged, about: About) -> Words:
    done = {"on": "Brought on", "off": "Sent off", "removed": "Removed"}[event.how]
    text = f"{done}: {escape(clip(listed(event.names), NAMES_LENGTH))}"
    if event.scene:
        text += f", under {escape(event.scene)}"
    if event.discarded:
        text += f"\n{counted(event.discarded, 'waiting attack')} discarded."
    return Words(text, "Stage changed", Rank.FRAME, logged=text.partition("\n")[0])
