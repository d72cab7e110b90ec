"""`/destiny`."""

from typing import Annotated

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.games.ffg import destiny
from bot.rules.common.declaring import Option
from cogs.base import Cog, on_click
from cogs.slash import slash


class Destiny(Cog):
    """The Destiny pool."""

    @slash()
    async def destiny(
        self,
        interaction: Interaction,
        light: Annotated[int | None, Option("For the GM: set the light side points")] = None,
        dark: Annotated[int | None, Option("For the GM: set the dark side points")] = None,
    ) -> None:
        """FFG: show the Destiny pool, with buttons to roll for it and spend it."""
        await self.act(interaction, destiny.show, light, dark)

    @on_click("roll-destiny")
    async def roll(self, interaction: Interaction, click: Click) -> None:
        """Add the clicker's Force die to the pool."""
        await self.update(interaction, destiny.roll)

    @on_click("spend-destiny")
    async def spend(self, interaction: Interaction, click: Click) -> None:
        """Turn a point over."""
        await self.update(interaction, destiny.spend, "dark" if click.argument == "dark" else "light", click.stamp)

    @on_click("hinder")
    async def hinder(self, interaction: Interaction, click: Click) -> None:
        """Leave an upgrade on the difficulty of a side's next check."""
        if click.argument == "pc":
            await self.update(interaction, destiny.spend, "dark", click.stamp, hindering="pc")
        else:
            await self.update(interaction, destiny.spend, "light", click.stamp, hindering="npc")
