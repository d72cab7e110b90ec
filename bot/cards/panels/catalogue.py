"""Which function lays out which panel. A new kind of panel is added to `LAYOUTS`."""

from collections.abc import Callable
from typing import Any

from bot.cards.audience import Audience
from bot.cards.panels import attack, call, destiny, roll, session, sheet, stage, table, volley
from bot.cards.panels.layout import Layout
from bot.engine import reports

LAYOUTS: dict[type, Callable[[Any, Audience], Layout]] = {
    reports.AttackPanel: attack.lay_out,
    reports.CallPanel: call.lay_out,
    reports.CriticalPanel: roll.lay_out_critical,
    reports.DestinyPanel: destiny.lay_out,
    reports.LooseRollPanel: roll.lay_out_loose,
    reports.RollPanel: roll.lay_out,
    reports.SessionPanel: session.lay_out,
    reports.SheetPanel: sheet.lay_out,
    reports.StagePanel: stage.lay_out,
    reports.EncounterEndPanel: stage.lay_out_end,
    reports.TablePanel: table.lay_out,
    reports.VolleyPanel: volley.lay_out,
}


def lay_out(panel: reports.Panel | None, audience: Audience) -> Layout:
    """Give the lines and controls of a report's panel, if it has one."""
    if panel is None:
        return Layout()
    return LAYOUTS[type(panel)](panel, audience)
