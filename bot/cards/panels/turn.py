"""An encounter's cards: joining it, each turn, and the whole order."""

from collections import Counter
from collections.abc import Iterable

from discord import ButtonStyle

from bot.cards import vitals
from bot.cards.audience import Audience
from bot.cards.card import MENU_OPTIONS, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.panels import crews
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import MOST_BUTTONS, ask_whom, offer_controls
from bot.cards.squads import listed
from bot.cards.text import bold, clip, dotted, escape
from bot.cards.wording.common.turns import SIDES
from bot.cards.wording.ffg.dice import symbol_count
from bot.engine.queries import TurnOrder
from bot.engine.reports import (
    EVERYONE,
    Slot,
    TurnPanel,
)
from bot.rules.common.values import replace
from bot.rules.fight.offers import MORE

MOST_CANDIDATES = 10
BESIDE_FOUR_MENUS = 2  # Offers as buttons. One row is left, which Next, Undo and Details share.
MOST_SLOTS = 10
MOST_NAMES = 6
NAMES_LENGTH = 60


def lay_out(panel: TurnPanel, audience: Audience) -> Layout:
    """Show who has joined before the first round, and who is still to act after it."""
    if not panel.round:
        return Layout(
            turn_title(panel), [*_joined(panel), *crews.who_is_aboard(panel)], _joining_buttons(panel, audience)
        )
    offer = _click("turn-offer", panel, audience)
    if panel.choosing is not None:
        return replace(ask_whom(panel.choosing, offer, _click("turn", panel, audience)), title=turn_title(panel))
    has_four_menus = len({each.menu for each in panel.offers if each.menu}) > 1 and panel.targets and panel.squad
    buttons, menus = offer_controls(panel.offers, offer, BESIDE_FOUR_MENUS if has_four_menus else MOST_BUTTONS)
    menus.sort(key=lambda menu: menu.placeholder == MORE)
    if panel.targets:
        placeholder = f"Attack with {panel.weapon}" if panel.weapon else "Attack"
        targets = dict(list(panel.targets.items())[:MENU_OPTIONS])
        menus.insert(0, Menu(placeholder, _click("turn-attack", panel, audience), targets))
    if panel.targets and panel.squad:
        menus.insert(1, _volley_menu(panel, audience))
    takers = MOST_CANDIDATES - len(buttons)  # They share the rows.
    lines = [*_craft_line(panel, audience), *_still_to_act(panel)]
    return Layout(turn_title(panel), lines, [*buttons, *_next_buttons(panel, audience, takers)], menus)


def _craft_line(panel: TurnPanel, audience: Audience) -> list[str]:
    """Say how the acting character's craft stands, since its speed and its damage decide what they can do."""
    if panel.craft is None or panel.craft.subject is None or panel.craft.vitals is None:
        return []
    craft = panel.craft.subject
    states = vitals.states(panel.craft.vitals, hidden=not audience.sees(craft))
    if not states or craft.id == panel.current_id:  # A stock crew's own lines have said it.
        return []
    return [dotted([bold(craft.name), *states])]


def _volley_menu(panel: TurnPanel, audience: Audience) -> Menu:
    targets = {id_: f"Volley at {name}" for id_, name in list(panel.targets.items())[: MENU_OPTIONS - 1]}
    if len(targets) > 1:
        targets = {EVERYONE: "Volley at everyone", **targets}
    return Menu(f"Volley by {listed(panel.squad)}", _click("turn-volley", panel, audience), targets, many=True)


def order_card(order: TurnOrder, *, private: bool = False, page: int = 0) -> Card:
    """Show an encounter's whole order."""
    audience, panel = Audience(order.viewer, private), order.panel
    blocks = [[_slot_line(slot, panel) for slot in panel.slots] or ["Nobody has joined yet."]]
    if panel.round and panel.slots_are_open and panel.waiting:
        blocks.append(["**Yet to act**", *map(escape, panel.waiting)])
    controls = lay_out(panel, audience)
    card = Card(title=turn_title(panel), buttons=controls.buttons, menus=controls.menus)
    return audience.paged(card, blocks, "order", 0, page)


def turn_title(panel: TurnPanel) -> str:
    """Say how far an encounter has come."""
    if not panel.round:
        return "Encounter: roll initiative"
    return f"Round {panel.round}" + (f": {escape(panel.current)}" if panel.current else "")


def _joined(panel: TurnPanel) -> list[str]:
    if not panel.slots:
        return ["Players click **Join**, and the GM adds the NPCs."]
    if not panel.slots_are_open:  # Each round decides which side goes first, so there is no one order to show.
        joined = {side: [slot.rolled_by for slot in panel.slots if slot.side == side] for side in SIDES}
        return [f"**{SIDES[side]}s**: {_names(names)}" for side, names in joined.items() if names]
    lines = [_slot_line(slot, panel) for slot in panel.slots[:MOST_SLOTS]]
    if len(panel.slots) > MOST_SLOTS:
        lines.append("…and more, in `/encounter show`.")
    return lines


def _still_to_act(panel: TurnPanel) -> list[str]:
    to_come = _slots_to_come(panel)
    if panel.candidates:
        lines = [f"**Who takes it?** {_names(panel.candidates.values())}"]
    elif to_come:
        lines = [f"Yet to act: {_names(panel.waiting)}"]
    else:
        lines = ["The round ends after this."]
    if panel.slots_are_open and to_come:
        lines.append(f"Slots to come: {_few(to_come)}")
    return lines


def _slot_line(slot: Slot, panel: TurnPanel) -> str:
    """Write one place in the order."""
    if slot.now:
        mark = "▶"
    elif slot.used:
        mark = "✓"
    else:
        mark = "•"
    if not panel.slots_are_open:
        return f"{mark} {escape(slot.rolled_by)} ({SIDES[slot.side]})"
    return f"{mark} **{SIDES[slot.side]}** · {_score(*slot.score[:2])} ({escape(slot.rolled_by)})"


def _score(successes: int = 0, advantage: int = 0) -> str:
    score = symbol_count("success" if successes >= 0 else "failure", abs(successes))
    if advantage > 0:
        return f"{score}, {advantage} adv."
    if advantage < 0:
        return f"{score}, {-advantage} threat"
    return score


def _slots_to_come(panel: TurnPanel) -> list[str]:
    """List the sides of the slots that somebody is left to fill, once the open one has been taken."""
    waiting = set(panel.waiting)
    left = Counter(slot.side for slot in panel.slots if slot.rolled_by in waiting)
    left.subtract(slot.side for slot in panel.slots if slot.now and panel.candidates)
    sides = []
    for slot in panel.slots:
        if not slot.used and left[slot.side] > 0:
            left[slot.side] -= 1
            sides.append(SIDES[slot.side])
    return sides


def _names(names: Iterable[str]) -> str:
    return escape(clip(listed(names), NAMES_LENGTH))


def _few(names: list[str]) -> str:
    more = ""
    if len(names) > MOST_NAMES:
        more = f" and {len(names) - MOST_NAMES} more"
    return escape(", ".join(names[:MOST_NAMES])) + more


def _click(verb: str, panel: TurnPanel, audience: Audience, argument: str = "") -> Click:
    return Click(verb, audience.viewer.table, panel.id, panel.stamp, argument)


def _joining_buttons(panel: TurnPanel, audience: Audience) -> list[Button]:
    joins = [
        Button(dotted(["Join", skill]), _click("join", panel, audience, skill), ButtonStyle.primary)
        for skill in panel.skills or [""]
    ]
    return [
        *joins,
        *crews.boarding_buttons(panel, audience.viewer.table),
        Button("Add NPCs", _click("join-npcs", panel, audience)),
        Button("Choose NPCs", _click("choose-npcs", panel, audience)),  # Always there, so it tells the players nothing.
        Button("Next · begin", _click("next", panel, audience), ButtonStyle.success),
    ]


def _next_buttons(panel: TurnPanel, audience: Audience, most_takers: int) -> list[Button]:
    buttons = [
        Button(f"Take slot · {name}", _click("next", panel, audience, str(id_)), ButtonStyle.primary)
        for id_, name in list(panel.candidates.items())[:most_takers]
    ]
    if panel.candidates:
        buttons.append(Button("Next · skip slot", _click("next", panel, audience)))
    else:
        buttons.append(Button("Next", _click("next", panel, audience), ButtonStyle.success))
    if panel.may_yield:
        buttons.append(Button("Go last", _click("go-last", panel, audience)))
    return buttons
