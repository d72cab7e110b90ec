"""Telling an attack, a roll or a volley, whichever it is."""

from collections.abc import Sequence

from bot.cards.audience import Audience
from bot.cards.story.narration import Narration, tell_attack, tell_roll
from bot.cards.story.volley import tell_volley
from bot.cards.text import escape
from bot.engine.reports import AttackPanel, MadePanel, RollPanel, VolleyPanel
from bot.rules.common.typed import tidy
from bot.rules.fight.beats import Beat


def tell_made(panel: MadePanel, audience: Audience, undo: Sequence[Beat] = ()) -> Narration:
    """Tell it as it now stands. `undo` has just changed it."""
    match panel:
        case AttackPanel():
            return tell_attack(panel.attack, audience, undo)
        case VolleyPanel():
            return tell_volley(panel, audience, undo)
        case RollPanel():
            return tell_roll((*panel.story, *undo), audience)


def said_with(panel: MadePanel) -> str:
    """Give the words that its player typed with it, if any."""
    match panel:
        case AttackPanel():
            return panel.attack.said
        case VolleyPanel():
            return tidy(panel.volley.options.say or "")
        case RollPanel():
            return panel.said


def as_quotes(*said: str) -> list[str]:
    """Set a player's own words apart from the bot's."""
    return [f"> {escape(words)}" for words in dict.fromkeys(said) if words]


def story_of(panel: MadePanel) -> Sequence[Beat]:
    """List all that has happened to it."""
    match panel:
        case AttackPanel():
            return panel.attack.story
        case VolleyPanel():
            return [beat for shot in panel.attacks for beat in shot.story]
        case RollPanel():
            return panel.story
