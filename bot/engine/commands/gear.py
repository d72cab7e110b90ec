"""Adding to what a character carries, and handing it over."""

from bot.engine.commands.characters import record_change
from bot.engine.context import Context
from bot.engine.finding import controlled, find
from bot.engine.permissions import require_control
from bot.rules.common.refusal import Refusal
from bot.rules.fight import supplies


def add(context: Context, item: str, count: int | None, character: str | None) -> None:
    """Give a character something, or take it away."""
    who = controlled(context, character)
    changed = supplies.added(context.game.sheets.form, who, item, count)
    if changed == who:
        raise Refusal(f"That leaves {who.name} with just the same.")
    record_change(context, who, changed)


def give(context: Context, item: str, to: str, count: int | None, character: str | None) -> None:
    """Hand something to another PC, or to any character whom the caller controls."""
    giver, taker = controlled(context, character), find(context, to)
    if giver.id == taker.id:
        raise Refusal(f"{giver.name} would be giving that to themself. Name someone else in `to`.")
    if taker.is_npc:
        require_control(context, taker, "Ask a GM, who can hand it over in your character's name.")
    poorer, richer = supplies.given(context.game.sheets.form, giver, taker, item, count)
    record_change(context, giver, poorer)
    record_change(context, taker, richer)
