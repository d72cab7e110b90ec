"""The words for what a D6 craft suffers."""

from bot.cards.text import bold, escape
from bot.cards.wording.base import NOTHING, About, Brief, Change, Rank, Words, wording
from bot.rules.common.typed import capitalised
from bot.rules.d6.vehicles import events


@wording(public=["level", "result", "roll", "dice_aboard"])
def _damaged(event: events.CraftDamaged, about: About) -> Words:
    result = escape(capitalised(event.result))
    rolled = "" if event.roll is None else f", table roll {event.roll}"
    lines, changes = [f"💥 {bold(event.level)}{rolled}: {result}".removesuffix(": ")], []
    if event.dice_aboard:
        lines.append(f"Anyone aboard whom the GM picks takes {event.dice_aboard}D: `/hit damage:{event.dice_aboard}D`.")
        changes.append(Change(f"{event.dice_aboard}D to any aboard", minor=True))
    brief = Brief(
        text=f"💥 {bold(event.level)}: {result}".removesuffix(": "),
        under_title=f"💥 {result}" if result else "",
        changes=tuple(changes),
        has_working=event.roll is not None,
    )
    return Words("\n".join(lines), about.headline(escape(event.level)), Rank.BODY, brief=brief)


@wording(public=["gun", "dice"])
def _caught(event: events.GunnersCaught, about: About) -> Words:
    return Words(f"Whoever was at the {escape(event.gun)} takes {event.dice}D.", brief=NOTHING)
