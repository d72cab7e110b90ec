"""A table's rules, GMs and settings."""

from bot.cards.audience import Audience
from bot.cards.panels.layout import Layout
from bot.cards.text import mention, small
from bot.cards.wording.common.table import RULES, house_rule
from bot.engine.reports import TablePanel

NO_GM = "none. A member with Manage Channels can add themself with `/table gm`."


def lay_out(panel: TablePanel, audience: Audience) -> Layout:
    """Show how the table is set up."""
    house_rules = [f"- {house_rule(name, str(value).lower())}" for name, value in panel.house_rules.items()]
    return Layout(
        "Table settings", [*_heading(panel), *house_rules, small("A GM changes these with `/table settings`.")]
    )


def first_steps(panel: TablePanel) -> Layout:
    """Lead a new table to its first character."""
    steps = [
        "",
        "**Next, make a character.** `/character new` has ready-made ones, and a form for your own.",
        "If the sheet is in another tool, use `/character import`.",
        "",
        f"The GM makes opponents with `{panel.new_command} name:4 Troopers`. Its `template` lists the stock NPCs.",
        small("`/help` is a short guide, and `/table settings` has the house rules."),
    ]
    return Layout(lines=_heading(panel) + steps)


def _heading(panel: TablePanel) -> list[str]:
    game, colon, rulings = RULES[panel.rules].partition(":")
    gms = [*map(mention, panel.gms), *([f"whoever has <@&{panel.gm_role}>"] if panel.gm_role else [])]
    return [f"**{game}**{colon}{rulings}", f"GM: {', '.join(gms) or NO_GM}"]
