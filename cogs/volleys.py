"""The buttons on the card of a volley, or of an attack that has stopped for a reaction."""

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import turn_card, volleys
from cogs.base import Cog, chosen, on_click


class Volleys(Cog):
    """Many attacks on one card."""

    @on_click("turn-volley")
    async def fire(self, interaction: Interaction, click: Click) -> None:
        """Fire a volley at those who were picked on the turn card."""
        await self.act(interaction, turn_card.volley, click.id, click.stamp, chosen(interaction))

    @on_click("react")
    async def react(self, interaction: Interaction, click: Click) -> None:
        """Dodge, parry, or take it."""
        await self.update(interaction, volleys.answer, click.id, click.argument)

    @on_click("roll-volley")
    async def roll(self, interaction: Interaction, click: Click) -> None:
        """Roll without waiting for the rest of the answers."""
        await self.update(interaction, volleys.roll_now, click.id)

    @on_click("apply-volley")
    async def apply(self, interaction: Interaction, click: Click) -> None:
        """Land the hits that wait."""
        await self.update(interaction, volleys.apply, click.id, click.stamp)

    @on_click("discard-volley")
    async def discard(self, interaction: Interaction, click: Click) -> None:
        """Throw away whatever still waits."""
        await self.update(interaction, volleys.discard, click.id, click.stamp)

    @on_click("open-shot")
    async def open_shot(self, interaction: Interaction, click: Click) -> None:
        """Post one shot's own card, with all that can be spent on it."""
        await self.send(interaction, await self.look(interaction, queries.attack, chosen(interaction)[0]))

    @on_click("open-volley")
    async def reopen(self, interaction: Interaction, click: Click) -> None:
        """Post a volley's card again, for one that has scrolled away."""
        await self.send(interaction, await self.look(interaction, queries.volley, click.id))
