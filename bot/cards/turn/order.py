"""An encounter's order in words, and the card on which it is joined."""

from collections import Counter
from collections.abc import Iterable

from discord import ButtonStyle

from bot.cards.card import Button, Menu
from bot.cards.click import Click
from bot.cards.panels import crews
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import sorted_out
from bot.cards.squads import listed
from bot.cards.text import clip, dotted, escape, small
from bot.cards.turn.line import strip
from bot.cards.wording.common.turns import SIDES
from bot.cards.wording.ffg.dice import symbol_count
from bot.engine.reports import Joining, Order, Slot

MOST_SLOTS = 10
NAMES_LENGTH = 60


def title(order: Order) -> str:
    """Say how far an encounter has come."""
    if not order.round:
        return "Encounter: roll initiative"
    whose = f"{SIDES[order.open_to]} slot" if order.open_to else escape(order.current or "")
    return turn_title(order.round, order.pass_number, whose)


def turn_title(round_: int, pass_number: int, whose: str) -> str:
    """Write "Round 2: Dax", with which of their actions it is if it is not the first."""
    return dotted([": ".join(filter(None, [f"Round {round_}", whose])), f"action {pass_number}" * (pass_number > 1)])


def lay_out_joining(order: Order, joining: Joining, table: int, turn: int) -> Layout:
    """Show who has joined, and offer to join, to set the scene and to begin."""
    buttons = [
        Button(dotted(["Join", skill]), Click("join", table, order.id, argument=skill), ButtonStyle.primary)
        for skill in joining.skills or [""]
    ]
    buttons += [
        Button("Add NPCs", Click("join-npcs", table, order.id)),
        Button("Begin", Click("end-turn", table, turn=turn), ButtonStyle.success),
    ]
    _, by_menu = sorted_out(joining.offers, Click("prepare", table, turn=turn))
    (how_far, ranges), *others = by_menu.items()
    rare = [
        Button("Choose NPCs", Click("choose-npcs", table, order.id)),  # Always there, so it tells the players nothing.
        *crews.boarding_buttons(joining.boarding, table, order.id),
        *(entry for _, entries in others for entry in entries),
    ]
    menus = [Menu.of(how_far, ranges), Menu.of("Board or leave, and more" if joining.boarding else "More", rare)]
    apart = [f"The sides begin at **{escape(joining.range)}**.", strip(order.line, scene=order.scene)]
    return Layout(title(order), [*_joined(order), *crews.who_is_aboard(joining.boarding), *apart], buttons, menus)


def _joined(order: Order) -> list[str]:
    if not order.slots:
        return ["Players click **Join**, and the GM adds the NPCs."]
    if not order.slots_are_open:  # Each round decides which side goes first, so there is no one order to show.
        joined = {side: [slot.rolled_by for slot in order.slots if slot.side == side] for side in SIDES}
        return [f"**{SIDES[side]}s**: {_names(names)}" for side, names in joined.items() if names]
    return first_slots(order)


def first_slots(order: Order) -> list[str]:
    """List as much of the order as a card has room for."""
    more = [f"…and {len(order.slots) - MOST_SLOTS} more, in **Details**."] if len(order.slots) > MOST_SLOTS else []
    return [*(_slot_line(slot, order) for slot in order.slots[:MOST_SLOTS]), *more]


def whole(order: Order) -> list[list[str]]:
    """List every slot, and who has yet to act."""
    blocks = [[_slot_line(slot, order) for slot in order.slots]]
    if order.round and order.slots_are_open and order.waiting:
        blocks.append(["**Yet to act**", *map(escape, order.waiting)])
    return blocks


def who_may_take_it(order: Order) -> str:
    """Name those who can take the open slot."""
    return f"**Who takes it?** {_names(order.candidates.values())}"


def what_follows(order: Order) -> str:
    """Say in small type who comes next."""
    to_come = _slots_to_come(order)
    if order.slots_are_open and to_come:
        return small(f"Then: {clip(', '.join(to_come), NAMES_LENGTH)}")
    if order.waiting and not order.slots_are_open:
        return small(f"Then: {_names(order.waiting)}")
    return ""


def _slot_line(slot: Slot, order: Order) -> str:
    """Write one place in the order."""
    if slot.now:
        mark = "▶"
    elif slot.used:
        mark = "✓"
    else:
        mark = "•"
    if not order.slots_are_open:
        return f"{mark} {escape(slot.rolled_by)} ({SIDES[slot.side]})"
    return f"{mark} **{SIDES[slot.side]}** · {_score(*slot.score[:2])} ({escape(slot.rolled_by)})"


def _score(successes: int = 0, advantage: int = 0) -> str:
    score = symbol_count("success" if successes >= 0 else "failure", abs(successes))
    if advantage > 0:
        return f"{score}, {advantage} adv."
    if advantage < 0:
        return f"{score}, {-advantage} threat"
    return score


def _slots_to_come(order: Order) -> list[str]:
    """List the sides of the slots that somebody is left to fill, once the open one has been taken."""
    waiting = set(order.waiting)
    left = Counter(slot.side for slot in order.slots if slot.rolled_by in waiting)
    left.subtract(slot.side for slot in order.slots if slot.now and order.candidates)
    sides = []
    for slot in order.slots:
        if not slot.used and left[slot.side] > 0:
            left[slot.side] -= 1
            sides.append(SIDES[slot.side])
    return sides


def _names(names: Iterable[str]) -> str:
    return escape(clip(listed(names), NAMES_LENGTH))
