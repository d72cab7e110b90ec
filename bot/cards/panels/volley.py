"""A volley's card: the reactions that it waits for, or Apply and a way to each shot."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button, Menu
from bot.cards.click import Click
from bot.cards.panels import attack
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import MOST_BUTTONS, button_for, offer_controls, reply_controls
from bot.cards.text import dotted, escape, small
from bot.engine.reports import VolleyPanel
from bot.rules.common.values import replace
from bot.rules.fight.attack import Attack
from bot.rules.fight.volleying import TAKE_IT

SHOTS = "Shot by shot"
MOST_SPENDS = 2  # As buttons, beside the replies and the volley's own.
MOST_MENUS = 2  # Besides that of the shots.
_STATES = {"pending": "hit, waiting", "missed": "miss", "landed": "hit", "discarded": "discarded"}


def lay_out(panel: VolleyPanel, audience: Audience) -> Layout:
    """Offer what the volley waits for, and the spends of one shooter at a time."""
    table = audience.viewer.table
    if panel.volley.state == "declared":
        roll = Button("Roll", click_on(panel, "roll-volley", table), ButtonStyle.success)
        return Layout(buttons=[*answers(panel, table), roll, discard(panel, table)], footer="⏳ waiting for reactions")
    if panel.focus is not None and panel.focus.choosing is not None:
        return attack.lay_out(panel.focus, audience)
    buttons, menus = reply_controls(panel.replies, table)
    entries = other_shots(panel, table)
    if panel.focus is not None:
        spends, spend_menus = offer_controls(panel.focus.offers, attack.click_on(panel.focus, "offer", table))
        buttons, menus = [*buttons, *spends[:MOST_SPENDS]], [*menus, *spend_menus][:MOST_MENUS]
        entries = [*spends[MOST_SPENDS:], *attack.second_thoughts(panel.focus, table, " this shot"), *entries]
    if entries:
        menus.append(Menu.of(SHOTS, entries))
    if all(shot.state != "pending" for shot in panel.attacks):
        return Layout(lines=whose_spends(panel), buttons=buttons, menus=menus)
    apply = Button("Apply", click_on(panel, "apply-volley", table), ButtonStyle.success)
    buttons = [apply, *buttons, discard(panel, table)]
    return Layout(lines=whose_spends(panel), buttons=buttons, menus=menus, footer="⏳ waiting for Apply")


def click_on(panel: VolleyPanel, verb: str, table: int, argument: str = "") -> Click:
    """Make a click on the volley as a whole."""
    return Click(verb, table, panel.volley.id, panel.stamp, argument)


def answers(panel: VolleyPanel, table: int) -> list[Button]:
    """Make a button of each reaction that anyone who is asked can make."""
    click = click_on(panel, "react", table)
    each = [offer for offers in panel.questions.values() for offer in offers if offer.key != TAKE_IT]
    if len(panel.questions) > 1:  # They share the buttons, so each one's odds are under their name.
        each = [replace(offer, odds="") for offer in each]
    reactions = sorted({offer.key: offer for offer in each}.values(), key=lambda offer: offer.name)
    buttons = [button_for(offer, click) for offer in reactions[:MOST_BUTTONS]]
    return [*buttons, Button("Take it", click_on(panel, "react", table, TAKE_IT))] if buttons else []


def discard(panel: VolleyPanel, table: int) -> Button:
    """Make the button that throws away all of it that waits."""
    return Button("Discard", click_on(panel, "discard-volley", table))


def other_shots(panel: VolleyPanel, table: int) -> list[Button]:
    """Make the entries that turn the card to another shooter's spends."""
    in_focus = panel.focus.attack.id if panel.focus else 0
    shots = [shot for shot in panel.attacks if shot.id in panel.open_shots - {in_focus}]
    return [Button(_label(shot), Click("attack", table, shot.id)) for shot in shots]


def whose_spends(panel: VolleyPanel) -> list[str]:
    """Say whose spends the card is offering."""
    if panel.focus is None or not panel.focus.offers:
        return []
    return [small(escape(f"Spending for {_label(panel.focus.attack)}"))]


def _label(shot: Attack) -> str:
    attacker = shot.attacker.name if shot.attacker else ""
    return dotted([f"{attacker} → {shot.target.name}", _STATES[shot.state], *shot.purse.words])
