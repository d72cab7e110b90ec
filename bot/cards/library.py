"""The library's cards, which are all private, and the button that adds to it."""

import discord

from bot.cards.audience import Audience
from bot.cards.card import MENU_OPTIONS, PAGE_LENGTH, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.modal import TextBox, modal
from bot.cards.sheets import kind_name, sheet_blocks
from bot.cards.text import dotted, escape, page_number, paginate
from bot.engine.commands.library import Found, Opened
from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.fight.combatant import Combatant

SCENE, COUNT, NAME = "scene", "count", "name"  # The ids of the form's boxes.
ADD = "Add to library"
_EMPTY = Card(
    title="The library is empty",
    text=f"Tap **{ADD}** on an NPC's private card, or on the preview from `/character import` to add a whole file.\n"
    "The stock NPCs need no adding: `template` lists them when you make an NPC.",
    private=True,
)


def is_worth_keeping(who: Combatant) -> bool:
    """Tell whether a card offers to add someone to the library, which is for NPCs and craft."""
    return who.is_npc or who.is_craft


def add_buttons(who: Combatant, audience: Audience) -> list[Button]:
    """Offer a GM to keep an NPC or a craft, on a card that nobody else sees."""
    if audience.private and audience.viewer.is_gm and is_worth_keeping(who):
        return [Button(ADD, Click("library-add", audience.viewer.table, who.id))]
    return []


def library_card(shown: Found | Opened, page: int = 0) -> Card:
    """Show one entry, or a page of those that were found."""
    return _entry_card(shown, page) if isinstance(shown, Opened) else _list_card(shown, page)


def _list_card(found: Found, page: int) -> Card:
    entries, table = found.entries, found.table
    if not entries:
        return _EMPTY
    pages = [entries[start : start + MENU_OPTIONS] for start in range(0, len(entries), MENU_OPTIONS)]
    page = min(page, len(pages) - 1)
    labels = {each.id: f"{each.name} ({'craft' if each.is_craft else each.kind})" for each in pages[page]}
    remove = Button(
        f"Remove all {len(entries):,}", Click("library-remove-found", table, stamp=len(entries), argument=found.search)
    )
    return Card(
        title=f"Library: {escape(found.search)}" if found.search else "Library",
        text="\n".join(map(escape, labels.values())),
        footer=dotted([f"{len(entries):,} found", page_number(page, len(pages))]),
        private=True,
        menus=[Menu("Open an entry", Click("library-pick", table), labels)],
        buttons=[*_turn_pages(Click("library-list", table, argument=found.search), page, len(pages)), remove],
    )


def _entry_card(opened: Opened, page: int) -> Card:
    who, table = opened.who, opened.table
    pages = paginate(sheet_blocks(who), PAGE_LENGTH)
    page = min(page, len(pages) - 1)
    return Card(
        title=escape(who.name),
        text=pages[page],
        footer=dotted([kind_name(who.kind), "in the library", page_number(page, len(pages))]),
        portrait=who.portrait,
        private=True,
        buttons=[
            Button("File under a scene", Click("library-ask", table, opened.id), discord.ButtonStyle.primary),
            Button("Remove", Click("library-remove", table, opened.id)),
            *_turn_pages(Click("library-open", table, opened.id), page, len(pages)),
        ],
    )


def _turn_pages(click: Click, page: int, pages: int) -> list[Button]:
    turns = {"Previous page": page - 1, "Next page": page + 1}
    return [Button(label, replace(click, page=to)) for label, to in turns.items() if 0 <= to < pages]


def scene_form(opened: Opened) -> discord.ui.Modal:
    """Ask where copies of an entry are to wait, how many, and under what name."""
    return modal(
        f"File {opened.who.name}",
        Click("library-file", opened.table, opened.id),
        TextBox(SCENE, "Scene", limits.NAME_LENGTH, "They wait under it until /stage brings them on", required=True),
        TextBox(COUNT, "Count", limits.NAME_LENGTH, "A minion group's size, or this many numbered NPCs"),
        TextBox(NAME, "Name", limits.NAME_LENGTH, "If you want another"),
    )
