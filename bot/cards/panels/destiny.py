"""The Destiny pool."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.engine.reports import DestinyPanel
from bot.rules.fight.destiny import COLOUR_OF, Destiny

MOST_PIPS = 12


def lay_out(panel: DestinyPanel, audience: Audience) -> Layout:
    """Show the points, and offer to roll for more or to spend one."""
    pool, table = panel.destiny, audience.viewer.table
    pips = "⚪" * min(pool.light, MOST_PIPS) + "⚫" * min(pool.dark, MOST_PIPS)
    spends = [
        Button(f"Spend {colour}", Click("spend-destiny", table, 0, panel.stamp, colour), ButtonStyle.primary)
        for colour, points in (("light", pool.light), ("dark", pool.dark))
        if points
    ]
    hinder = [
        Button(f"Hinder next {side.upper()} check", Click("hinder", table, 0, panel.stamp, side))
        for side in reversed(COLOUR_OF)
        if pool.can_hinder(side)
    ]
    lines = [pips or "Each player rolls a Force die to fill the pool."]
    lines += hindrances(pool)
    buttons = [Button("Roll", Click("roll-destiny", table)), *spends, *hinder]
    return Layout(f"Destiny: {pool.light} light, {pool.dark} dark", lines, buttons)


def hindrances(pool: Destiny) -> list[str]:
    """Say whose next check has an upgrade waiting for it."""
    return [f"Next {side.upper()} check: difficulty upgraded" for side in pool.hindered]
