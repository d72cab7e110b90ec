"""The controls by which players board a craft and leave it."""

from bot.cards.card import Button, Menu
from bot.cards.click import Click
from bot.cards.text import bold, escape
from bot.engine.reports import BOARD, LEAVE, Boarding
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.crews import STATIONS
from bot.rules.fight.seating import BY_SKILL

MOST_CRAFT = 4  # On an encounter's first card. Any others are boarded from their own cards.


def station_menus(who: Combatant, table: int) -> list[Menu]:
    """Offer the stations of one of the party's craft. Any other combatant has none."""
    if not who.is_the_partys_craft or who.kind == "minion" or who.dead:
        return []
    options = {str(station): station.capitalize() for station in STATIONS}
    options |= {BY_SKILL: "Seat the party by skill (GM)", LEAVE: f"Leave {who.name}"}
    return [Menu("Take a station", Click("crew", table, who.id), options)]


def who_is_aboard(fleet: list[Boarding]) -> list[str]:
    """Say who starts an encounter aboard the party's craft."""
    manned = [craft for craft in fleet if craft.aboard]
    return [f"Aboard {bold(craft.name)}: {escape(', '.join(craft.aboard))}" for craft in manned[:MOST_CRAFT]]


def boarding_buttons(fleet: list[Boarding], table: int, encounter: int) -> list[Button]:
    """Offer to board or leave the party's craft: a player for their own character, and a GM for everyone."""
    buttons = []
    for craft in fleet[:MOST_CRAFT]:
        if craft.can_board:
            click = Click("join-crew", table, encounter, argument=f"{craft.id},{BOARD}")
            buttons.append(Button(f"Board {craft.name}", click))
        if craft.aboard:
            click = Click("join-crew", table, encounter, argument=f"{craft.id},{LEAVE}")
            buttons.append(Button(f"Leave {craft.name}", click))
    return buttons
