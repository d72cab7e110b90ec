"""The controls for whatever a roll, an attack or a turn offers."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.cards.card import MENU_OPTIONS, Button, Menu
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.text import bold, dotted
from bot.engine.reports import Choosing, Replies
from bot.rules.common.values import replace
from bot.rules.fight.offers import AnyOffer
from bot.rules.fight.purse import Purse

# A message has five rows. These leave room for a card's own buttons, such as Apply and Undo.
MOST_BUTTONS = 7
MOST_MENUS = 2
MOST_REPLIES = 3


def offer_controls(offers: Sequence[AnyOffer], click: Click) -> tuple[list[Button], list[Menu]]:
    """Make a button of each offer, or an entry in the menu that it names. Buttons that do not fit join a menu."""
    buttons, by_menu = sorted_out(offers, click)
    if overflow := buttons[MOST_BUTTONS:]:
        first = next(iter(by_menu), "Other spends")
        by_menu[first] = [*overflow, *by_menu.get(first, [])]
    return buttons[:MOST_BUTTONS], [Menu.of(name, entries) for name, entries in by_menu.items()][:MOST_MENUS]


def sorted_out(offers: Iterable[AnyOffer], click: Click) -> tuple[list[Button], dict[str, list[Button]]]:
    """Part offers into those that want a button, and the entries of each menu."""
    by_menu: dict[str, list[Button]] = {"": []}
    for offer in offers:
        by_menu.setdefault(offer.menu, []).append(button_for(offer, click))
    return by_menu.pop(""), by_menu


def button_for(offer: AnyOffer, click: Click) -> Button:
    """Make the button that takes an offer, whose key is its argument."""
    label = dotted([offer.name, offer.odds, offer.price])
    return Button(label, replace(click, argument=offer.key), ButtonStyle.primary)


def reply_controls(replies: Replies, table: int) -> tuple[list[Button], list[Menu]]:
    """Make the controls for what the targets of some attacks can do about them: a few buttons, and one menu."""
    controls = [offer_controls(offers, Click("reply", table, id_)) for id_, offers in replies.items()]
    buttons = [button for buttons, _ in controls for button in buttons]
    return buttons[:MOST_REPLIES], [menu for _, menus in controls for menu in menus][:1]


def ask_whom(choosing: Choosing, click: Click, back: Click) -> Layout:
    """Ask who. Past 25 characters there are several menus, which the last part of their arguments tells apart."""
    offer, names = choosing.offer, list(choosing.names.items())
    question, key, many = "Who is the new target?", "", False
    if offer is not None:
        question, key, many = f"{offer.name}: {offer.question}", offer.key, offer.picks == "many"
    menus = []
    for start in range(0, len(names), MENU_OPTIONS):
        placeholder = f"More, from {names[start][1]}" if start else question
        options = {str(id_): name for id_, name in names[start : start + MENU_OPTIONS]}
        menus.append(Menu(placeholder, replace(click, argument=f"{key}/{start}"), options, many))
    return Layout(lines=[bold(question)], buttons=[Button("Back", back)], menus=menus, is_question=True)


def left_to_spend(purse: Purse | None) -> str:
    """Write "3 advantage left" for a footer, or nothing."""
    if not purse:
        return ""
    return f"{', '.join(purse.words)} left"
