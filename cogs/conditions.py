"""`/condition`."""

from typing import Annotated

from discord.ext import commands

from bot.client.connection import Interaction
from bot.engine.commands import conditions
from bot.rules.common.declaring import Option
from cogs.base import Cog
from cogs.options import SomeOfAnyone
from cogs.slash import slash


class Conditions(Cog, commands.GroupCog, group_name="condition"):
    """Prone, staggered, or any other words."""

    @slash()
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("Prone, staggered, immobilized, disoriented, or any other words", "conditions")],
        target: SomeOfAnyone = None,
        rounds: Annotated[int | None, Option("How long it lasts")] = None,
    ) -> None:
        """Put a condition on a character."""
        await self.act(interaction, conditions.add, target, name, rounds)

    @slash()
    async def remove(
        self,
        interaction: Interaction,
        name: Annotated[str, Option("A condition, or an injury whose effect is to end", "effects")],
        target: SomeOfAnyone = None,
    ) -> None:
        """End a condition, or an injury's effect while keeping the injury."""
        await self.act(interaction, conditions.remove, target, name)
