"""The card for anything that a command did."""

from collections.abc import Mapping

from bot.cards.audience import HIDDEN_NOTE, Audience
from bot.cards.card import PAGE_LENGTH, Button, Card
from bot.cards.click import Click
from bot.cards.orders import orders_card
from bot.cards.panels.catalogue import lay_out
from bot.cards.panels.grip import grip_buttons
from bot.cards.panels.hazards import hazard_buttons
from bot.cards.panels.layout import Layout
from bot.cards.panels.sheet import copies
from bot.cards.panels.table import first_steps
from bot.cards.story.call import tell_call
from bot.cards.story.made import as_quotes, said_with, tell_made
from bot.cards.story.narration import Narration, tell
from bot.cards.text import dotted, mention, page_number, paginate
from bot.cards.turn.card import details_card, turn_card
from bot.cards.turn.played import played_card
from bot.engine.reports import (
    AttackPanel,
    CallPanel,
    EncounterEndPanel,
    MadePanel,
    OrdersPanel,
    PlayedPanel,
    Report,
    RollPanel,
    SessionPanel,
    SheetPanel,
    TablePanel,
    TurnPanel,
    VolleyPanel,
)
from bot.rules.common.events import TableChanged, Undone
from bot.rules.common.values import replace

POSTED_APART = Card(title="Done", text="Its card is posted apart, so that nobody sees what you typed.", private=True)


def action_card(
    report: Report,
    icons: Mapping[str, str],
    *,
    private: bool = False,
    page: int = 0,
    reading: bool = False,
    in_full: bool = False,
) -> Card:
    """Tell what happened, then what can be done next.

    A copy that is only for `reading` offers nothing to do. One `in_full` has the whole working, for Details.
    """
    audience = Audience(report.viewer, private or report.show == "me", icons, in_full)
    if report.show == "gm":
        return _blind(report, audience)
    if isinstance(report.panel, TurnPanel):
        card = details_card(report.panel, audience, page) if reading else turn_card(report, report.panel, audience)
        return replace(card, portrait=report.portrait)
    if isinstance(report.panel, PlayedPanel):
        return played_card(report.panel, audience)
    if isinstance(report.panel, OrdersPanel):
        return orders_card(report, report.panel)
    told = _narrate(report, audience)
    layout = Layout() if reading else _layout(report, audience)
    pages = paginate(told.blocks, PAGE_LENGTH, "\n\n" if in_full else "\n")
    page = min(page, len(pages) - 1)
    number, undo = _number_and_undo(report)
    view, id_ = report.view

    buttons = list(layout.buttons)
    if not layout.is_question:
        if undo and not reading:
            buttons.append(Button("Undo", Click("undo", report.viewer.table, undo)))
        if report.redo:
            buttons.append(Button("Redo", Click("undo", report.viewer.table, report.redo)))
        if id_ and not in_full and (told.has_working or told.hides_numbers):
            buttons.append(audience.details(view, id_))
        buttons += audience.turn_pages(view, id_, page, has_more=page + 1 < len(pages))

    footer = [f"#{number}" if number else "", layout.footer, page_number(page, len(pages))]
    if in_full and told.hides_numbers:
        footer.append(HIDDEN_NOTE)
    gap = "\n" if isinstance(report.panel, AttackPanel | RollPanel | CallPanel) else "\n\n"
    return Card(
        title=told.title or layout.title,
        text=gap.join(filter(None, [pages[page], "\n".join(layout.lines)])),
        colour=told.colour,
        footer=dotted(footer),
        portrait=report.portrait,
        private=audience.private,
        buttons=buttons,
        menus=layout.menus,
    )


def _number_and_undo(report: Report) -> tuple[int | None, int | None]:
    """Find the action that the footer names, and the one for Undo. If nothing changed, that is the record's last."""
    panel = report.panel
    if isinstance(panel, CallPanel):  # It has an Undo of its own, which goes by who clicks it.
        return report.number or panel.stamp, None
    if report.number is not None or not isinstance(panel, AttackPanel | RollPanel | VolleyPanel):
        return report.number, report.undo
    if isinstance(panel, AttackPanel | VolleyPanel):
        return panel.stamp, panel.stamp
    return panel.stamp, report.undo


def _layout(report: Report, audience: Audience) -> Layout:
    events = [event for beat in report.beats for event in beat.events]
    started = any(isinstance(event, TableChanged) and event.how == "started" for event in events)
    if started and isinstance(report.panel, TablePanel):
        return first_steps(report.panel)
    layout = lay_out(report.panel, audience)
    if layout.is_question:
        return layout
    if isinstance(report.panel, EncounterEndPanel | SessionPanel | None):  # A turn card has its own, among the offers.
        layout = replace(layout, buttons=[*layout.buttons, *hazard_buttons(report.beats, report.viewer.table)])
    return replace(layout, buttons=[*layout.buttons, *grip_buttons(report.beats, report.viewer.table)])


def _narrate(report: Report, audience: Audience) -> Narration:
    """Tell an attack's or a roll's whole story so far, and otherwise what the command did."""
    panel = report.panel
    undoes = any(isinstance(event, Undone) for beat in report.beats for event in beat.events)
    if isinstance(panel, MadePanel):
        told = tell_made(panel, audience, report.beats if undoes else ())
        return replace(told, blocks=[as_quotes(said_with(panel)), *told.blocks])
    if isinstance(panel, CallPanel):
        return tell_call(panel, audience, report.beats if undoes else ())
    told = tell(report.beats, audience)
    are_copies = isinstance(panel, SheetPanel) and panel.last_id > panel.who.id
    if are_copies and not audience.in_full and (lines := copies(report.beats, audience)):
        return replace(told, blocks=[lines], has_working=True)
    if undoes and not any(told.blocks):
        return replace(told, blocks=[[_what_the_undo_did(report)]])
    return told if report.beats else replace(told, title="")


def _what_the_undo_did(report: Report) -> str:
    """Give words to an undo that has changed no character, and so has nobody to show."""
    undone = next(event for beat in report.beats for event in beat.events if isinstance(event, Undone))
    if undone.redone:
        return f"{mention(report.viewer.user)} put it back, and all that it did stands again."
    return f"{mention(report.viewer.user)} took it back, and all that it changed is as it was before."


def _blind(report: Report, audience: Audience) -> Card:
    """Say only that a roll was made."""
    buttons = [audience.details("action", report.number or 0, "Open")]
    if report.undo:
        buttons.append(Button("Undo", Click("undo", report.viewer.table, report.undo)))
    text = f"<@{report.viewer.user}> rolled for the GM's eyes only."
    return Card(title="Blind roll", text=text, footer=f"#{report.number}", buttons=buttons)
