"""`/condition`."""

from discord import app_commands
from discord.ext import commands

from bot.client.connection import Interaction
from bot.engine.commands import conditions
from cogs.base import Cog
from cogs.options import SOME_OF_ANYONE, described
from cogs.suggestions import vocabulary


class Conditions(Cog, commands.GroupCog, group_name="condition"):
    """Prone, staggered, or any other words."""

    @described(
        target=SOME_OF_ANYONE,
        name=("Prone, staggered, immobilized, disoriented, or any other words", vocabulary("condition")),
        rounds="How long it lasts",
    )
    @app_commands.command()
    async def add(
        self, interaction: Interaction, name: str, target: str | None = None, rounds: int | None = None
    ) -> None:
        """Put a condition on a character."""
        await self.act(interaction, conditions.add, target, name, rounds)

    @described(
        target=SOME_OF_ANYONE, name=("A condition, or an injury whose effect is to end", vocabulary("effect", "target"))
    )
    @app_commands.command()
    async def remove(self, interaction: Interaction, name: str, target: str | None = None) -> None:
        """End a condition, or an injury's effect while keeping the injury."""
        await self.act(interaction, conditions.remove, target, name)
