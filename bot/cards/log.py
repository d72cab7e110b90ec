"""`/log`: a table's history."""

from collections.abc import Sequence

from bot.cards.audience import Audience
from bot.cards.card import Card
from bot.cards.squads import listed
from bot.cards.story.passages import word_beats
from bot.cards.story.titles import title_of
from bot.cards.text import clip, dotted, escape, mention
from bot.engine.queries import Log
from bot.rules.common.events import Attacked
from bot.rules.fight.beats import Beat
from bot.store.journal import Action

LOG_HEADLINE_LENGTH = 140
LOG_COMMAND_LENGTH = 60


def log_card(log: Log) -> Card:
    """Show a page of history, privately."""
    audience = Audience(log.viewer, private=True)
    return Card(
        title="History" + (f": {escape(log.about.name)}" if log.about else ""),
        text="\n\n".join(_log_line(action, audience) for action in log.actions) or "Nothing has happened yet.",
        footer="Take one back with /undo and its number",
        private=True,
        buttons=audience.turn_pages("log", log.about.id if log.about else 0, log.page, has_more=log.has_more),
    )


def _log_line(action: Action, audience: Audience) -> str:
    """Say who did what. A blind or private roll's result is only for those who could see it."""
    entry, viewer = action.entry, audience.viewer
    headline = "In private"
    if viewer.sees_action(entry.show, action.user):
        passages = word_beats(entry.beats, audience)
        logged = [words.logged for passage in passages for words in passage.words]
        headline = clip(
            dotted([_volley_headline(entry.beats) or title_of(passages).text, *logged]), LOG_HEADLINE_LENGTH
        )
    undone = "" if action.undone_by is None else f" (undone by #{action.undone_by})"
    command = clip(escape(entry.command), LOG_COMMAND_LENGTH)
    return f"**#{action.number}** {headline}{undone}\n{mention(action.user)} {command} <t:{entry.at}:R>"


def _volley_headline(beats: Sequence[Beat]) -> str:
    """Sum up an action that rolled several attacks, or say nothing of any other."""
    shots = [(beat.subject, event) for beat in beats for event in beat.events if isinstance(event, Attacked)]
    if len(shots) < 2:
        return ""
    attackers = listed(attacker.name for attacker, _ in shots if attacker)
    return f"{escape(attackers)}: {len([shot for _, shot in shots if shot.hit])} of {len(shots)} hit"
