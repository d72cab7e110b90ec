"""A sheet that has just been made or changed."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button
from bot.cards.click import Click
from bot.cards.library import add_buttons
from bot.cards.panels.crews import station_menus
from bot.cards.panels.layout import Layout
from bot.cards.sheets import IN_HAND, kind_name, sheet_blocks
from bot.cards.text import bold, paginate
from bot.engine.reports import SheetPanel
from bot.rules.d6.events import StaminaRolled
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant

SHEET_LENGTH = 1_200


def lay_out(panel: SheetPanel, audience: Audience) -> Layout:
    """Show the start of the sheet, to those who may see it, and what a GM may want to do with a new one."""
    who, table = panel.who, audience.viewer.table
    if not audience.sees(Subject.of(who)):
        return Layout()
    lines, buttons = [] if panel.is_one_of_several else _opening(who, panel.was), []
    if who.has_no_kind:
        lines.append("\n**What kind is this?** The players see nothing of it until you say. In play, it is a PC.")
        buttons += [Button(kind_name(kind), Click("set-kind", table, who.id, argument=kind)) for kind in panel.kinds]
    elif who.offstage:
        filed = f", under {bold(who.scene)}" if who.scene else ""
        lines.append(f"\nOffstage{filed}: unseen by the players until brought on.")
        click = Click("bring-on", table, who.id, argument=str(panel.last_id or who.id))
        buttons.append(Button("Bring on", click, ButtonStyle.primary))
    if not panel.is_one_of_several:
        buttons += add_buttons(who, audience)
    return Layout(lines=lines, buttons=buttons, menus=station_menus(who, table))


def copies(beats: Sequence[Beat], audience: Audience) -> list[str]:
    """Give all that sets numbered copies apart, which is the Stamina Points that each has rolled."""
    seen = [event for beat in beats if audience.sees(beat.subject) for event in beat.events]
    points = ", ".join(str(event.points) for event in seen if isinstance(event, StaminaRolled))
    return [f"Stamina Points, in order: {points}"] if points else []


def _opening(who: Combatant, was: Combatant | None) -> list[str]:
    blocks = sheet_blocks(who)
    if was is not None:
        same = {line.replace(IN_HAND, "") for block in sheet_blocks(was) for line in block}
        blocks = [[line for block in blocks for line in block if line.replace(IN_HAND, "") not in same]]
    first, *more = paginate(blocks, SHEET_LENGTH)
    return [first, "…and more, in `/character show`."] if more else [first] if first else []
