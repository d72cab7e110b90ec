"""`/force`."""

from discord import app_commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import force, force_d6
from bot.rules.common.options import ForceOptions
from cogs.base import Cog, chosen, on_click
from cogs.options import described
from cogs.suggestions import ANYONE, vocabulary


class Force(Cog):
    """The Force, in either game."""

    @described(
        power=("Which Force power", vocabulary("power", "character")),
        target=("Whom it is used on", ANYONE),
        skill=("FFG: the skill of a combined check. D6: control, sense or alter", vocabulary("skill", "character")),
        difficulty=("A name or a number. In D6, one for each skill: moderate, easy", vocabulary("difficulty")),
        commit="FFG: how many Force dice to commit to the power",
        rolled="What real dice showed: 1 light 1 dark in FFG; in D6 a total for each skill",
    )
    @app_commands.command()
    async def force(
        self,
        interaction: Interaction,
        power: str | None = None,
        target: str | None = None,
        skill: str | None = None,
        difficulty: str | None = None,
        commit: int | None = None,
        character: str | None = None,
        rolled: str | None = None,
    ) -> None:
        """Use the Force: roll for a power, or keep one up."""
        options = ForceOptions(power=power, skill=skill, difficulty=difficulty, commit=commit, rolled=rolled)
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
