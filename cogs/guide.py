"""`/help`."""

from discord import app_commands

from bot.cards.guide import help_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from cogs.base import Cog, caller_of
from cogs.options import anywhere, described
from cogs.suggestions import HELP_TOPICS


class Guide(Cog):
    """The short guide."""

    @anywhere
    @described(topic=("What about", HELP_TOPICS))
    @app_commands.command()
    async def help(self, interaction: Interaction, topic: str | None = None) -> None:
        """Read a short guide for this table's rules."""
        settings = await self.engine.settings(caller_of(interaction))
        await answer(interaction, help_card(settings.rules if settings else None, topic))
