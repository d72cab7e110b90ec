"""`/force`."""

from typing import Annotated

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import rolls
from bot.games import force
from bot.rules.common.declaring import Option
from bot.rules.common.options import ForceOptions
from cogs.base import Cog, on_click, picked_offer
from cogs.options import Mine
from cogs.slash import slash


class Force(Cog):
    """The Force, in either game."""

    @slash("[power] [target] [skill] [difficulty] [commit] [character] [rolled]")
    async def force(
        self,
        interaction: Interaction,
        options: ForceOptions,
        target: Annotated[str | None, Option("Whom it is used on", "anyone")] = None,
        character: Mine = None,
    ) -> None:
        """Use the Force: roll for a power, or keep one up."""
        await self.act(interaction, force.use, character, target, options)

    @on_click("reply")
    async def reply(self, interaction: Interaction, click: Click) -> None:
        """Answer an attack with something that has a card of its own, such as a bolt sent back."""
        if not await self.is_double_click(interaction):
            await self.act(interaction, rolls.reply, click.id, picked_offer(interaction, click)[0])
