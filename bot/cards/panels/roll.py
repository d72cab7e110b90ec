"""A roll's card: a character's check, loose dice, or a critical rolled for nobody."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import ask_whom, left_to_spend, offer_controls
from bot.engine.reports import CriticalPanel, LooseRollPanel, RollPanel

ID_LENGTH = 100


def lay_out(panel: RollPanel, audience: Audience) -> Layout:
    """Offer what can be done with the roll, and the same check again."""
    table = audience.viewer.table
    click = Click("roll-offer", table, panel.id, panel.stamp)
    if panel.choosing is not None:
        return ask_whom(panel.choosing, click, Click("roll", table, panel.id))
    buttons, menus = offer_controls(panel.offers, click)
    if panel.again:
        buttons.append(Button("Roll again", Click("again", table, panel.id)))
    if panel.call is not None:
        buttons.append(Button("All results", Click("open-call", table, panel.call)))
    return Layout(buttons=buttons, menus=menus, footer=left_to_spend(panel.purse))


def lay_out_loose(panel: LooseRollPanel, audience: Audience) -> Layout:
    """Offer the same dice again, if they fit in a button."""
    click = Click("reroll", argument=f"{panel.upgrade or ''},{panel.upgrade_difficulty or ''},{panel.dice}")
    if len(str(click)) > ID_LENGTH:
        return Layout()
    return Layout(buttons=[Button("Roll again", click)])


def lay_out_critical(panel: CriticalPanel, audience: Audience) -> Layout:
    """Offer the roll to whoever it was for."""
    source = "hand" if panel.by_hand else "bot"
    click = Click("take-critical", audience.viewer.table, argument=f"{panel.roll},{panel.modifier},{source}")
    lines = ["Not recorded. **Apply to me** puts this roll on your character, with their own +10s."]
    return Layout(lines=lines, buttons=[Button("Apply to me", click, ButtonStyle.primary)])
