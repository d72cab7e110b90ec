"""`/stage`, and the buttons that bring NPCs on and clear them away."""

from typing import cast

from discord import app_commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import stage
from cogs.base import Cog, on_click, picked
from cogs.options import described
from cogs.suggestions import SCENES, TO_BRING_ON, TO_SEND_OFF


class Stage(Cog):
    """Which NPCs the players know of."""

    @described(
        on=("Bring on: names, a scene, or all", TO_BRING_ON),
        off=("Send off: names, a scene, or all", TO_SEND_OFF),
        scene=("File those who are sent off under this scene", SCENES),
    )
    @app_commands.command()
    async def stage(
        self, interaction: Interaction, on: str | None = None, off: str | None = None, scene: str | None = None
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
