"""An attack's card: what can be done with it."""

from discord import ButtonStyle

from bot.cards.audience import Audience
from bot.cards.card import Button
from bot.cards.click import Click
from bot.cards.panels.layout import Layout
from bot.cards.panels.offers import ask_whom, left_to_spend, offer_controls, reply_controls
from bot.cards.squads import listed
from bot.cards.text import PHONE_COLUMNS, bold, clip, columns, dotted, escape
from bot.engine.reports import (
    AttackPanel,
)


def lay_out(panel: AttackPanel, audience: Audience) -> Layout:
    """Offer what can be bought and, while the attack waits, Apply, Retarget and Discard."""
    table = audience.viewer.table
    if panel.choosing is not None:
        verb = "offer" if panel.choosing.offer else "retarget"
        return ask_whom(panel.choosing, click_on(panel, verb, table), click_on(panel, "attack", table))
    offers, menus = offer_controls(panel.offers, click_on(panel, "offer", table))
    if panel.attack.state != "pending":
        replies, reply_menus = reply_controls(panel.replies, table)
        return Layout(buttons=[*replies, *offers], menus=[*reply_menus, *menus], footer=footer(panel))
    apply = Button("Apply", click_on(panel, "apply", table), ButtonStyle.success)
    buttons = [apply, *offers, *second_thoughts(panel, table)]
    return Layout(lines=warnings(panel), buttons=buttons, menus=menus, footer=footer(panel))


def click_on(panel: AttackPanel, verb: str, table: int) -> Click:
    """Make a click on the attack as the card shows it."""
    return Click(verb, table, panel.attack.id, panel.stamp)


def second_thoughts(panel: AttackPanel, table: int, which: str = "") -> list[Button]:
    """Make Retarget and Discard, for an attack that waits."""
    verbs = ("retarget", "discard") if panel.attack.state == "pending" else ()
    return [Button(verb.capitalize() + which, click_on(panel, verb, table)) for verb in verbs]


def warnings(panel: AttackPanel) -> list[str]:
    """Say why an attack that waits cannot land, or else whom its Blast will catch."""
    if panel.target_gone and panel.attack.state == "pending":
        return [f"⚠️ {bold(panel.attack.target.name)} has been removed. Retarget or discard this attack."]
    if panel.caught and panel.attack.state == "pending":
        return [f"Blast will catch {escape(clip(listed(panel.caught), 300))}."]
    return []


def footer(panel: AttackPanel) -> str:
    """Say what is left to spend, and whether the attack waits."""
    left = left_to_spend(panel.attack.purse) if panel.offers else ""
    return _waiting(left) if panel.attack.state == "pending" else left


def _waiting(left: str) -> str:
    """Say that an attack waits and what is left to spend, on the one line that it shares with the action's number."""
    for footer in (dotted(["⏳ waiting for Apply", left]), dotted(["⏳ waiting", left])):
        if columns(dotted(["#999", footer])) <= PHONE_COLUMNS:
            return footer
    return f"⏳ {left}"
