"""`/reroll`."""

from bot.client.connection import Interaction
from bot.games.ffg import reroll
from bot.rules.ffg.reroll import RerollOptions
from cogs.base import Cog, caller_of
from cogs.slash import anywhere, slash


class Rerolling(Cog):
    """Changing a roll that has been made."""

    @anywhere
    @slash()
    async def reroll(self, interaction: Interaction, options: RerollOptions) -> None:
        """FFG: change your last roll, until it is spent or applied."""
        await self.send(interaction, await reroll.last_roll(self.engine, caller_of(interaction), options))
