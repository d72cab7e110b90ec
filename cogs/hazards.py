"""`/hazard`."""

from discord import app_commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import hazards
from bot.rules.fight.exposure import Hazard
from bot.rules.fight.hazards import HazardOptions
from cogs.base import Cog, on_click
from cogs.options import SOME_OF_ANYONE, described
from cogs.suggestions import HAZARD_AMOUNTS


class Hazards(Cog):
    """Harm from the surroundings."""

    @described(
        kind="All but a fall go on each round, until they are ended",
        amount=("A fall's range band, or in D6 metres. Otherwise the harm each round: 3, or in D6 2D", HAZARD_AMOUNTS),
        target=SOME_OF_ANYONE,
        rolled="What real dice showed for the check that breaks a fall",
        breath="Suffocation and vacuum: rounds of breath held; from the sheet if left out",
    )
    @app_commands.command()
    async def hazard(
        self,
        interaction: Interaction,
        kind: Hazard,
        amount: str | None = None,
        target: str | None = None,
        rolled: str | None = None,
        breath: int | None = None,
    ) -> None:
        """Suffer a fall, fire, acid, suffocation, vacuum, heat or cold."""
        options = HazardOptions(kind=kind, amount=amount, rolled=rolled, breath=breath)
        await self.act(interaction, hazards.hazard, target, options)

    @on_click("end-hazard")
    async def end(self, interaction: Interaction, click: Click) -> None:
        """Get out of a hazard."""
        await self.act(interaction, hazards.end, click.argument, click.id)
