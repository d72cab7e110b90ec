"""`/gear`."""

from discord import app_commands
from discord.ext import commands

from bot.client.connection import Interaction
from bot.engine.commands import gear
from bot.rules.common.options import CheckOptions
from cogs.base import Cog
from cogs.options import described
from cogs.suggestions import ANYONE, MINE, vocabulary


class Gear(Cog, commands.GroupCog, group_name="gear"):
    """FFG: looking after weapons."""

    @described(weapon=("Which weapon; all that need it if left out", vocabulary("weapon", "character")))
    @app_commands.command()
    async def reload(self, interaction: Interaction, weapon: str | None = None, character: str | None = None) -> None:
        """FFG: take fresh ammunition or grenades. On a turn, the turn card's Reload counts the maneuver."""
        await self.act(interaction, gear.reload, character, weapon)

    @described(
        weapon=("Which weapon; the damaged one if left out", vocabulary("weapon", "target", "character")),
        target=("Whose weapon it is; the repairer's own if left out", ANYONE),
        character=("Who repairs it; your character if left out", MINE),
    )
    @app_commands.command()
    async def repair(
        self,
        interaction: Interaction,
        weapon: str | None = None,
        target: str | None = None,
        character: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
    ) -> None:
        """FFG: roll Mechanics to repair a damaged weapon."""
        await self.act(interaction, gear.mend, character, target, weapon, CheckOptions(dice=dice, rolled=rolled))
