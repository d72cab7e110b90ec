"""The buttons that lead to more of a card: Details and its pages."""

from bot.cards.actions import action_card
from bot.cards.card import Card
from bot.cards.click import Click
from bot.cards.log import log_card
from bot.cards.party import party_card
from bot.cards.portrait import portrait_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import calls
from bot.rules.common.values import replace
from cogs.base import Cog, on_click


class Pages(Cog):
    """More of a card, for the clicker alone."""

    @on_click("details")
    async def details(self, interaction: Interaction, click: Click) -> None:
        """Show anyone the whole working, and a GM the hidden numbers too."""
        await answer(interaction, await self._view(interaction, click, private=True, in_full=True))

    @on_click("details-page")
    async def details_page(self, interaction: Interaction, click: Click) -> None:
        """Turn the page of Details."""
        await answer(interaction, await self._view(interaction, click, private=True, in_full=True), in_place=True)

    @on_click("page")
    async def public_page(self, interaction: Interaction, click: Click) -> None:
        """Show another page of a public card, leaving that card as it is for everyone else."""
        card = replace(await self._view(interaction, click, private=False), private=True)
        await answer(interaction, card, in_place=bool(interaction.message and interaction.message.flags.ephemeral))

    @on_click("own-page")
    async def private_page(self, interaction: Interaction, click: Click) -> None:
        """Turn the page of a private card."""
        await answer(interaction, await self._view(interaction, click, private=True), in_place=True)

    async def _view(self, interaction: Interaction, click: Click, *, private: bool, in_full: bool = False) -> Card:
        view, page = click.argument, click.page
        if view == "party":
            return party_card(await self.look(interaction, queries.party), private=private, page=page, in_full=in_full)
        if view == "log":
            return log_card(await self.look(interaction, queries.log, click.id or None, page))
        if view in ("status", "sheet"):
            portrait = await self.look(interaction, queries.portrait, click.id)
            return portrait_card(portrait, with_sheet=view == "sheet", private=private, page=page)
        query = {
            "attack": queries.attack,
            "roll": queries.roll,
            "volley": queries.volley,
            "turn": queries.turn,
            "call": calls.to_read,
            "action": queries.action,
        }[view]
        report = await self.look(interaction, query, click.id)
        return action_card(report, self.bot.icons, private=private, page=page, reading=True, in_full=in_full)
