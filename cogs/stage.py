"""`/stage`, and the buttons that bring NPCs on and clear them away."""

from typing import Annotated, cast

from bot.cards.click import Click
from bot.client.clicks import picked
from bot.client.connection import Interaction
from bot.engine.commands import stage
from bot.rules.common.declaring import Option
from cogs.base import Cog, on_click
from cogs.slash import slash


class Stage(Cog):
    """Which NPCs the players know of."""

    @slash()
    async def stage(
        self,
        interaction: Interaction,
        on: Annotated[str | None, Option("Bring on: names, a scene, or all", "to bring on")] = None,
        off: Annotated[str | None, Option("Send off: names, a scene, or all", "to send off")] = None,
        scene: Annotated[str | None, Option("File those who are sent off under this scene", "scenes")] = None,
    ) -> None:
        """For the GM: see which NPCs are on stage and which wait unseen, or move them."""
        await self.act(interaction, stage.change, on, off, scene)

    @on_click("stage")
    async def picked(self, interaction: Interaction, click: Click) -> None:
        """Bring on, send off or remove those who were picked on the panel."""
        await self.update(interaction, stage.pick, cast(stage.Direction, click.argument), picked(interaction))

    @on_click("bring-on")
    async def bring_on(self, interaction: Interaction, click: Click) -> None:
        """Bring on the NPCs that a card made. Its argument is the last of their ids."""
        await self.act(interaction, stage.bring_on_new, click.id, int(click.argument))

    @on_click("clear-npcs")
    async def clear(self, interaction: Interaction, click: Click) -> None:
        """Remove the fallen, and send the rest off."""
        await self.act(interaction, stage.clear, click.stamp)
