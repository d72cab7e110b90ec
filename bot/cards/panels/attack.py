"""An attack's card: what can be done with it."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import ask_whom, left_to_spend, offer_controls, reply_controls
from bot.cards.text import PHONE_COLUMNS, bold, columns, dotted
from bot.engine.reports import (
    AttackPanel,
)


def lay_out(panel: AttackPanel, audience: Audience) -> Layout:
    """Offer what can be bought and, while the attack waits, Apply, Retarget and Discard."""
    attack = panel.attack

    def click(verb: str, argument: str = "") -> Click:
        return Click(verb, audience.viewer.table, attack.id, panel.stamp, argument)

    if panel.choosing is not None:
        return ask_whom(panel.choosing, click("offer" if panel.choosing.offer else "retarget"), click("attack"))
    offers, menus = offer_controls(panel.offers, click("offer"))
    left = left_to_spend(attack.purse) if panel.offers else ""
    if attack.state != "pending":
        replies, reply_menus = reply_controls(panel.replies, audience.viewer.table)
        return Layout(buttons=[*replies, *offers], menus=[*reply_menus, *menus], footer=left)
    lines = []
    if panel.target_gone:
        lines.append(f"⚠️ {bold(attack.target.name)} has been removed. Retarget or discard this attack.")
    buttons = [
        Button("Apply", click("apply"), ButtonStyle.success),
        *offers,
        Button("Retarget", click("retarget")),
        Button("Discard", click("discard")),
    ]
    return Layout(lines=lines, buttons=buttons, menus=menus, footer=_waiting(left))


def _waiting(left: str) -> str:
    """Say that an attack waits and what is left to spend, on the one line that it shares with the action's number."""
    for footer in (dotted(["⏳ waiting for Apply", left]), dotted(["⏳ waiting", left])):
        if columns(dotted(["#999", footer])) <= PHONE_COLUMNS:
            return footer
    return f"⏳ {left}"
