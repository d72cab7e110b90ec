"""`/help`."""

from typing import Annotated

from bot.cards.guide import help_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.rules.common.declaring import Option
from cogs.base import Cog, caller_of
from cogs.slash import anywhere, slash


class Guide(Cog):
    """The short guide."""

    @anywhere
    @slash()
    async def help(
        self,
        interaction: Interaction,
        topic: Annotated[str | None, Option("A topic, or the name of any rule", "help topics")] = None,
    ) -> None:
        """Read a short guide for this table's rules, or look a rule up."""
        settings = await self.engine.settings(caller_of(interaction))
        await answer(interaction, help_card(settings.rules if settings else None, topic))
