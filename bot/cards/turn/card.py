"""Putting a turn's words and controls together."""

from collections.abc import Sequence

import discord

from bot.cards.audience import HIDDEN_NOTE, Audience
from bot.cards.card import PAGE_LENGTH, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.modal import TextBox, modal
from bot.cards.panels import attack, volley
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import button_for, left_to_spend
from bot.cards.story.narration import tell
from bot.cards.taking_back import reverse_button
from bot.cards.text import PHONE_COLUMNS, clip, dotted, paginate, unescape
from bot.cards.turn import controls, telling
from bot.cards.turn import order as the_order
from bot.engine.reports import AttackPanel, Order, Report, RollPanel, TurnPanel, VolleyPanel
from bot.rules.common import limits
from bot.rules.common.events import Undone
from bot.rules.fight.beats import Beat
from bot.rules.fight.offers import AnyOffer


def turn_card(report: Report, panel: TurnPanel, audience: Audience) -> Card:
    """Draw a turn as it stands."""
    undo = report.beats if any(isinstance(event, Undone) for beat in report.beats for event in beat.events) else ()
    if panel.order is None:
        return passed_card(panel, audience)
    if panel.joining is not None:
        layout = the_order.lay_out_joining(panel.order, panel.joining, audience.viewer.table, panel.turn.id)
        return _joining_card(report, panel, layout, audience)
    return _live_card(panel, panel.order, audience, undo, report.redo)


def _joining_card(report: Report, panel: TurnPanel, layout: Layout, audience: Audience) -> Card:
    """Show the order so far, beneath whatever has just happened. Many initiative rolls at once are left to Details."""
    told = tell(report.beats, audience)
    is_told = len(report.beats) == 1 or any(isinstance(each, Undone) for beat in report.beats for each in beat.events)
    lines = [line for block in told.blocks for line in block] if is_told else []
    buttons = list(layout.buttons)
    if report.undo or report.redo:
        buttons.append(
            Button(
                "Redo" if report.redo else "Undo", Click("undo", audience.viewer.table, report.redo or report.undo or 0)
            )
        )
    if panel.order and len(panel.order.slots) > the_order.MOST_SLOTS:
        buttons.append(audience.details("turn", panel.turn.id))
    elif report.number and (told.has_working or told.hides_numbers):
        buttons.append(audience.details("action", report.number))
    return Card(
        title=told.title if is_told else layout.title,
        text=paginate([lines, layout.lines], PAGE_LENGTH)[0],
        footer=f"#{report.number}" if report.number else "",
        private=audience.private,
        buttons=buttons,
        menus=layout.menus,
    )


def _live_card(panel: TurnPanel, order: Order, audience: Audience, undo: Sequence[Beat], redo: int | None) -> Card:
    told = telling.under_way(panel, order, audience, undo)
    first, *more = paginate(told.blocks, PAGE_LENGTH)
    has_details = bool(told.has_working or told.hides_numbers or more)
    has_details |= panel.view.with_order and len(order.slots) > the_order.MOST_SLOTS
    layout = controls.lay_out(panel, order, audience, redo, has_details=has_details)
    notes = []
    if isinstance(panel.focus, AttackPanel):
        notes = attack.warnings(panel.focus)
    elif isinstance(panel.focus, VolleyPanel):
        notes = volley.whose_spends(panel.focus)
    return Card(
        title=told.title,
        text="\n".join(filter(None, [first, *notes, *layout.lines])),
        colour=told.colour,
        footer=dotted([f"#{panel.stamp}" if panel.stamp else "", _what_is_left(panel, order)]),
        private=audience.private,
        buttons=layout.buttons,
        menus=layout.menus,
    )


def _what_is_left(panel: TurnPanel, order: Order) -> str:
    """Say what waits or is left to spend, or else what is left of the turn."""
    focus, acting, left = panel.focus, panel.acting, ""
    if isinstance(focus, AttackPanel):
        left = attack.footer(focus)
    elif isinstance(focus, RollPanel):
        left = left_to_spend(focus.purse)
    elif isinstance(focus, VolleyPanel) and panel.is_held:
        left = "⏳ waiting for Apply" if panel.hits_wait else "⏳ waiting for reactions"
    if focus is not None:
        return left or unescape(the_order.title(order))
    if acting is None:
        return ""
    parts = list(filter(None, ["action" if acting.has_action else "", acting.also_left]))
    return f"{', '.join(parts)} left" if parts else "nothing left to do"


def passed_card(panel: TurnPanel, audience: Audience) -> Card:
    """Draw a turn that is over. It keeps only Details."""
    told = telling.passed(panel, audience)
    footer = [f"#{panel.stamp}", unescape(telling.name_of(panel.turn)) if panel.focus else ""]
    return Card(
        title=told.title,
        text="\n".join(line for block in told.blocks for line in block),
        colour=told.colour,
        footer=clip(dotted(footer), PHONE_COLUMNS) if panel.turn.round else "",
        buttons=[audience.details("turn", panel.turn.id)] if panel.turn.round else [],
    )


def details_card(panel: TurnPanel, audience: Audience, page: int) -> Card:
    """Write a turn out for one reader. Once it has passed, this is where its threat is spent and it is taken back."""
    told, table = telling.in_full(panel, audience), audience.viewer.table
    buttons = [Button("Undo", Click("undo", table, panel.stamp))] if panel.may_undo else []
    buttons += [reverse_button(table, panel.stamp)] if panel.may_reverse else []
    spends = {} if panel.order else _spends_left(panel, table)
    menus = [Menu.of(name, entries) for name, entries in spends.items()][: controls.MOST_MENUS]
    card = Card(title=told.title, footer=HIDDEN_NOTE if told.hides_numbers else "", buttons=buttons, menus=menus)
    return audience.paged(card, told.blocks, "turn", panel.turn.id, page)


def _spends_left(panel: TurnPanel, table: int) -> dict[str, list[Button]]:
    """Gather what has outlasted a turn, by menu."""
    found: list[tuple[AnyOffer, Click]] = []
    for made in panel.made.values():
        if isinstance(made, RollPanel):
            found += [(offer, Click("roll-offer", table, made.id, made.stamp)) for offer in made.offers]
        elif shot := made.focus if isinstance(made, VolleyPanel) else made:
            found += [(offer, attack.click_on(shot, "offer", table)) for offer in shot.offers]
    menus: dict[str, list[Button]] = {}
    for offer, click in found:
        name = (offer.menu or "Answer a hit") if offer.is_owed else "Spend threat and Despair"
        menus.setdefault(name, []).append(button_for(offer, click))
    return menus


def describe_form(said: str, click: Click) -> discord.ui.Modal:
    """Ask for a player's own words."""
    words = TextBox("words", "Words for the top of the card", limits.SAID_LENGTH, text=said, is_tall=True)
    return modal("Describe", click, words)


def check_form(name: str, click: Click) -> discord.ui.Modal:
    """Ask for the skill and the difficulty of a check."""
    return modal(
        f"Check: {name}",
        click,
        TextBox("skill", "Skill", limits.LABEL_LENGTH, example="Athletics, or sneak", required=True),
        TextBox("difficulty", "Difficulty", limits.LABEL_LENGTH, example="hard, or 15"),
    )
