"""One character in full."""

from itertools import groupby

from bot.cards import vitals
from bot.cards.audience import HIDDEN_NOTE, Audience
from bot.cards.card import Button, Card
from bot.cards.click import Click
from bot.cards.library import add_buttons
from bot.cards.panels.crews import station_menus
from bot.cards.sheets import kind_name, sheet_blocks
from bot.cards.squads import listed
from bot.cards.text import bold, escape
from bot.engine.queries import Portrait
from bot.rules.common.values import replace


def portrait_card(portrait: Portrait, *, with_sheet: bool, private: bool = False, page: int = 0) -> Card:
    """Show one character in full, with or without their sheet."""
    audience, who, state = Audience(portrait.viewer, private), portrait.who, portrait.state
    assert state.vitals is not None
    hidden = not audience.sees(state.subject)
    view = "sheet" if with_sheet else "status"
    blocks = vitals.in_full(state.vitals, hidden=hidden)
    posts, whose = _of_a_craft(portrait) if who.is_craft else _of_a_person(portrait)
    blocks[0] += posts
    if with_sheet:
        blocks.append([whose])
        if hidden:
            blocks.append(["The sheet is hidden."])
        else:
            blocks += sheet_blocks(who)
    buttons = add_buttons(who, audience)
    if hidden and not private:
        buttons.append(audience.details(view, who.id))
    if with_sheet and not hidden and not who.is_craft:
        buttons.append(Button("Edit", Click("edit-sheet", portrait.viewer.table, who.id)))
    health = state.vitals.health
    card = Card(title=f"{vitals.MARKS[health]} {escape(who.name)}", colour=vitals.COLOURS[health], buttons=buttons)
    card = replace(card, menus=station_menus(who, portrait.viewer.table), portrait=who.portrait)
    if hidden and private:
        card = replace(card, footer=HIDDEN_NOTE)
    return audience.paged(card, blocks, view, who.id, page)


def _of_a_person(portrait: Portrait) -> tuple[list[str], str]:
    """Say where a character is aboard, and who plays them."""
    who = portrait.who
    posts = [f"{post.station.capitalize()} on {bold(post.craft)}" for post in portrait.posts]
    played_by = "the GM" if who.owner is None else f"<@{who.owner}>"
    ally = ", an ally" if who.is_ally else ""
    return posts, f"{kind_name(who.kind)}{ally}, played by {played_by}"


def _of_a_craft(portrait: Portrait) -> tuple[list[str], str]:
    """Say who is at each of a craft's stations, and whose it is."""
    craft, stations = portrait.who, groupby(portrait.posts, key=lambda post: post.station)
    crew = [f"{station.capitalize()}: {escape(listed(post.name for post in posts))}" for station, posts in stations]
    whose = "The party's craft" if craft.side == "pc" else "An NPC craft"
    if craft.has_stock_crew:
        whose += f", with a stock crew ({kind_name(craft.kind)})"
    return crew, whose
