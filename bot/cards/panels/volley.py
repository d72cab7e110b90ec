"""A volley's card: the reactions that it waits for, or Apply and a way to each shot."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button, Menu
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import MOST_BUTTONS, reply_controls
from bot.cards.text import dotted
from bot.engine.reports import VolleyPanel
from bot.rules.fight.attack import Attack
from bot.rules.fight.volleying import TAKE_IT

_STATES = {"pending": "hit, waiting", "missed": "miss", "landed": "hit"}


def lay_out(panel: VolleyPanel, audience: Audience) -> Layout:
    """Offer what the volley waits for. Spending on one shot is done on that shot's own card, which a menu opens."""

    def click(verb: str, argument: str = "") -> Click:
        return Click(verb, audience.viewer.table, panel.volley.id, panel.stamp, argument)

    discard = Button("Discard", click("discard-volley"))
    if panel.volley.state == "declared":
        reactions = sorted((offer for offer in panel.answers if offer.key != TAKE_IT), key=lambda offer: offer.name)
        buttons = [
            Button(dotted([offer.name, offer.price]), click("react", offer.key), ButtonStyle.primary)
            for offer in reactions[:MOST_BUTTONS]
        ]
        if reactions:
            buttons.append(Button("Take it", click("react", TAKE_IT)))
        roll = Button("Roll", click("roll-volley"), ButtonStyle.success)
        return Layout(buttons=[*buttons, roll, discard], footer="⏳ waiting for reactions")

    shots = {attack.id: _label(attack) for attack in panel.attacks if attack.id in panel.open_shots}
    buttons, menus = reply_controls(panel.replies, audience.viewer.table)
    if shots:
        menus.append(Menu("Open one shot, to spend on it", click("open-shot"), shots))
    if all(attack.state != "pending" for attack in panel.attacks):
        return Layout(buttons=buttons, menus=menus)
    apply = Button("Apply", click("apply-volley"), ButtonStyle.success)
    return Layout(buttons=[apply, *buttons, discard], menus=menus, footer="⏳ waiting for Apply")


def _label(attack: Attack) -> str:
    attacker = attack.attacker.name if attack.attacker else ""
    return f"{attacker} → {attack.target.name} · {_STATES[attack.state]}"
