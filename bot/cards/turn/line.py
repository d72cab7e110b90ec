"""The line that everybody stands on, as text, and a GM's panel for changing it."""

import textwrap
from collections.abc import Sequence

from bot.cards.card import Button, Card, Menu
from bot.cards.click import Click
from bot.cards.squads import listed
from bot.cards.text import PHONE_COLUMNS, bold, clip, dotted, escape, small
from bot.engine.reports import PlacingPanel
from bot.rules.fight.positions import Spot

MOST_LINES = 3
NAMES_LENGTH = 24


def strip(line: Sequence[Spot], around: int | None = None, scene: Sequence[str] = ()) -> str:
    """Draw "Kira ─short─ [Dax + Vorn] ─medium─ Troopers", in at most three lines of a phone.

    A crowd is counted instead of named. If it is still too long, the spots farthest from one character are left out.
    """
    centre = next((nth for nth, spot in enumerate(line) if any(who.id == around for who in spot.members)), 0)
    first, last, is_brief = 0, len(line), False
    while True:
        text = dotted([_drawn(line, first, last, is_brief=is_brief), *scene])
        if len(textwrap.wrap(text, PHONE_COLUMNS)) <= MOST_LINES or last - first <= 1:
            return small(escape(text))
        if not is_brief:
            is_brief = True
        elif centre - first > last - 1 - centre:
            first += 1
        else:
            last -= 1


def _drawn(line: Sequence[Spot], first: int, last: int, *, is_brief: bool) -> str:
    parts = ["…"] if first else []
    for nth, spot in enumerate(line[first:last], first + 1):
        parts.append(_members(spot, is_brief=is_brief))
        if nth < last:
            parts.append(f"─{spot.to_the_next}─")
    return " ".join([*parts, "…"] if last < len(line) else parts)


def _members(spot: Spot, *, is_brief: bool) -> str:
    sides = [[who.name for who in spot.members if who.side == side] for side in ("pc", "npc")]
    names = [_few(side) if is_brief else listed(side) for side in sides if side]
    return f"[{' + '.join(names)}]" if spot.are_engaged else ", ".join(names)


def _few(names: list[str]) -> str:
    whole = listed(names)
    if len(whole) <= NAMES_LENGTH or len(names) == 1:
        return clip(whole, NAMES_LENGTH)
    return f"{clip(names[0], NAMES_LENGTH // 2)} and {len(names) - 1} more"


def placing_card(panel: PlacingPanel, table: int) -> Card:
    """Let a GM pick who is moved, from whom it is measured, and the range. A click's `stamp` holds the second."""

    def entry(label: str, verb: str, argument: str = "", who: int = panel.who, target: int = panel.target) -> Button:
        return Button(label, Click(verb, table, who, target, argument))

    mover, other = panel.names[panel.who], panel.names[panel.target]
    others = {id_: name for id_, name in panel.names.items() if id_ != panel.who}
    menus = [
        Menu.of(f"Move: {mover}", [entry(f"Move {name}", "placing", who=id_) for id_, name in others.items()]),
        Menu.of(f"From: {other}", [entry(f"From {name}", "placing", target=id_) for id_, name in others.items()]),
        Menu.of("To which range?", [entry(apart.capitalize(), "place", apart) for apart in panel.ranges]),
        Menu.of(
            "Light and ground",
            [entry(f"Concealment: {each}", "concealment", each) for each in panel.concealments]
            + [entry(f"Ground: {each}", "terrain", each) for each in panel.terrains],
        ),
    ]
    text = (
        f"{bold(mover)} is at {escape(panel.between)} from {bold(other)}.\n{strip(panel.line, panel.who, panel.scene)}"
    )
    return Card(title="Place", text=text, private=True, menus=menus)
