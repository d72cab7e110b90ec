"""`/reroll`."""

from discord import app_commands

from bot.client.connection import Interaction
from bot.engine.commands import reroll
from bot.rules.ffg.reroll import RerollOptions
from cogs.base import Cog, caller_of
from cogs.options import anywhere, described


class Rerolling(Cog):
    """Changing a roll that has been made."""

    @anywhere
    @described(
        dice="Dice to roll again, by colour and place: y1 p2. With no options, all of them",
        add="Dice or symbols to add: b, kk",
        remove="Dice to take away: k for any one, k2 for the second",
    )
    @app_commands.command()
    async def reroll(
        self, interaction: Interaction, dice: str | None = None, add: str | None = None, remove: str | None = None
    ) -> None:
        """FFG: change your last roll, until it is spent or applied."""
        options = RerollOptions(dice, add, remove)
        await self.send(interaction, await reroll.last_roll(self.engine, caller_of(interaction), options))
