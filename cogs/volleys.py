"""The buttons on the card of a volley, or of an attack that has stopped for a reaction."""

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import volleys
from cogs.base import Cog, on_click


class Volleys(Cog):
    """Many attacks on one card."""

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

    @on_click("open-volley")
    async def reopen(self, interaction: Interaction, click: Click) -> None:
        """Post a volley's card again, for one that has scrolled away."""
        await self.act(interaction, volleys.reopen, click.id)

    @on_click("back-to-volley")
    async def turn_to(self, interaction: Interaction, click: Click) -> None:
        """Turn a turn's card to a volley that was fired earlier in it."""
        await self.update(interaction, volleys.reopen, click.id)
