"""`/session`."""

from typing import Annotated

from discord.ext import commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import sessions
from bot.games.d6 import stamina
from bot.games.ffg import destiny
from bot.rules.common.declaring import Option
from bot.rules.common.options import AwardOptions
from cogs.base import Cog, on_click
from cogs.retrying import confirmed
from cogs.slash import slash


class Sessions(Cog, commands.GroupCog, group_name="session"):
    """The start and end of an evening's play."""

    @slash()
    async def start(
        self,
        interaction: Interaction,
        rolled: Annotated[
            str | None, Option("FFG: the d100 for Obligation or Duty, from real dice; with both, as in 33, 71")
        ] = None,
    ) -> None:
        """For the GM: see who is still hurt, and in FFG roll Destiny, Obligation, Duty and Morality."""
        await self.act(interaction, sessions.start, rolled, confirmed(interaction))

    @slash("[xp] [credits] [points] [doubled]")
    async def end(
        self,
        interaction: Interaction,
        options: AwardOptions,
        doubled: Annotated[
            str | None,
            Option("FFG: whose triggered Morality was played on, which doubles its change", "several of anyone"),
        ] = None,
    ) -> None:
        """For the GM: sum up the evening, give the party its awards, and in FFG settle Conflict."""
        await self.act(interaction, sessions.end, options, doubled, confirmed(interaction))

    @slash()
    async def award(
        self,
        interaction: Interaction,
        *,
        target: Annotated[
            str | None, Option("Who: a name, or several with commas; the party if left out", "several of anyone")
        ] = None,
        options: AwardOptions,
    ) -> None:
        """For the GM: give experience, credits, Character Points or Conflict."""
        await self.act(interaction, sessions.award, target, options)

    @on_click("roll-stamina")
    async def roll_stamina(self, interaction: Interaction, click: Click) -> None:
        """Begin a new adventure."""
        await self.act(interaction, stamina.roll_for_session, click.id)

    @on_click("show-destiny")
    async def show_destiny(self, interaction: Interaction, click: Click) -> None:
        """Post the pool's own card, so that spending from it does not redraw the recap."""
        await self.act(interaction, destiny.show, None, None)
