"""`/force`."""

from typing import Annotated

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import force, force_d6
from bot.rules.common.declaring import Option
from bot.rules.common.options import ForceOptions
from cogs.base import Cog, chosen, on_click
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

    @on_click("redirect")
    async def redirect(self, interaction: Interaction, click: Click) -> None:
        """D6: send a parried bolt at the character whom a button names, or who was picked from a menu."""
        picked = chosen(interaction)
        await self.act(interaction, force_d6.redirect, click.id, picked[0] if picked else int(click.argument))

    @on_click("control-pain")
    async def control_pain(self, interaction: Interaction, click: Click) -> None:
        """D6: control the pain of a hit."""
        if not await self.is_double_click(interaction):
            await self.act(interaction, force_d6.control_pain, click.id)
