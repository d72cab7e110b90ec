"""`/hazard`."""

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import hazards
from bot.rules.fight.hazards import HazardOptions
from cogs.base import Cog, on_click
from cogs.options import SomeOfAnyone
from cogs.slash import slash


class Hazards(Cog):
    """Harm from the surroundings."""

    @slash("kind [amount] [target] [rolled] [breath]")
    async def hazard(self, interaction: Interaction, options: HazardOptions, target: SomeOfAnyone = None) -> None:
        """Suffer a fall, fire, acid, suffocation, vacuum, heat or cold."""
        await self.act(interaction, hazards.hazard, target, options)

    @on_click("end-hazard")
    async def end(self, interaction: Interaction, click: Click) -> None:
        """Get out of a hazard."""
        await self.act(interaction, hazards.end, click.argument, click.id)
