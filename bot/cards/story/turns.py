"""What a turn card tells, above its order and its controls."""

from collections.abc import Sequence

from bot.cards.audience import Audience
from bot.cards.card import Colour
from bot.cards.panels.turn import turn_title
from bot.cards.story.narration import Narration, tell
from bot.cards.text import dotted, escape
from bot.engine.reports import TurnPanel
from bot.rules.common.events import EncounterChanged, TurnBegan, Undone
from bot.rules.common.typed import capitalised
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat


def tell_turn(panel: TurnPanel, beats: Sequence[Beat], audience: Audience) -> Narration:
    """Tell what has just happened to an encounter. With no title of its own, the card takes the turn's."""
    told = tell(beats, audience)
    happened = {type(event) for beat in beats for event in beat.events}
    if not beats:
        return replace(told, title="")
    if Undone in happened:
        return replace(told, blocks=[*told.blocks, [f"Now: **{turn_title(panel)}**"]])
    if not panel.round and len(beats) > 1:
        # Everyone's initiative is in the order below, and the rolls themselves are behind Details.
        return replace(told, title="", blocks=[], colour=Colour.PLAIN)
    if panel.current and not happened & {TurnBegan, EncounterChanged}:
        return _done_on_the_card(panel, panel.current, told)
    return told


def _done_on_the_card(panel: TurnPanel, name: str, told: Narration) -> Narration:
    """Put a maneuver beneath the turn's title. It takes the last one's place, so say all that now holds."""
    done = told.title.removeprefix(f"{escape(name)}: ")
    heading = f"▸ {capitalised(done)}"
    lines = [heading, *(line for block in told.blocks for line in block if line != heading)]
    statuses = dotted(map(escape, panel.statuses))
    if len(panel.statuses) > 1 and statuses not in lines:
        lines.append(statuses)
    return replace(told, title="", blocks=[lines])
