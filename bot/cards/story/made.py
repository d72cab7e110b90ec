"""Telling an attack, a roll or a volley, whichever it is."""

from collections.abc import Sequence

from bot.cards.audience import Audience
from bot.cards.story.narration import Narration, tell_attack, tell_roll
from bot.cards.story.volley import tell_volley
from bot.engine.reports import AttackPanel, MadePanel, RollPanel, VolleyPanel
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


def story_of(panel: MadePanel) -> Sequence[Beat]:
    """List all that has happened to it."""
    match panel:
        case AttackPanel():
            return panel.attack.story
        case VolleyPanel():
            return [beat for shot in panel.attacks for beat in shot.story]
        case RollPanel():
            return panel.story
