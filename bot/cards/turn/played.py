"""One card for all the turns that orders have played in a row."""

from bot.cards.audience import Audience
from bot.cards.card import PAGE_LENGTH, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.story.made import tell_made
from bot.cards.text import bold, dotted, escape, paginate, unescape
from bot.cards.turn import telling
from bot.engine.reports import PlayedPanel, TurnPanel

MOST_IN_FULL = 3


def played_card(panel: PlayedPanel, audience: Audience) -> Card:
    """Tell a few turns in full, and more in a line each. Each has its own Details, where its threat is spent."""
    turns = panel.turns
    blocks = [_told(each, audience, in_full=len(turns) <= MOST_IN_FULL) for each in turns]
    details = [
        audience.details("turn", each.turn.id, f"Details · {unescape(telling.name_of(each.turn))}") for each in turns
    ]
    buttons = [Button("Undo", Click("undo", audience.viewer.table, panel.number))]
    if len(turns) == 1:
        buttons.append(audience.details("turn", turns[0].turn.id))
    return Card(
        title=f"{telling.name_of(turns[0].turn) if len(turns) == 1 else f'{len(turns)} turns'}, by orders",
        text=paginate(blocks, PAGE_LENGTH, "\n\n" if len(turns) <= MOST_IN_FULL else "\n")[0],
        footer=f"#{panel.number}",
        buttons=buttons,
        menus=[Menu.of("Details", details)] if len(turns) > 1 else [],
    )


def _told(panel: TurnPanel, audience: Audience, *, in_full: bool) -> list[str]:
    turn = panel.turn
    told = tell_made(panel.focus, audience) if panel.focus else None
    steps = [escape(step.name) for step in turn.steps if step.made is None]
    name = bold(turn.who.name) if turn.who else ""
    heading = [name, *steps, telling.spent(turn, audience)]
    if not in_full:
        return [dotted([*heading, told.title if told else "no attack"])]
    result = [told.title, *(line for block in told.blocks for line in block)] if told else ["No attack."]
    return list(filter(None, [*telling.own_words(panel), *telling.opening(turn, audience), dotted(heading), *result]))
