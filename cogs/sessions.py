"""`/session`."""

from discord import app_commands
from discord.ext import commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import destiny, sessions
from bot.rules.common.options import AwardOptions
from cogs.base import Cog, on_click
from cogs.options import described
from cogs.retrying import confirmed
from cogs.suggestions import SEVERAL_OF_ANYONE

_XP = "FFG: experience for each"
_CREDITS = "Credits for each; with a minus, what each pays"
_POINTS = "D6: Character Points for each"


class Sessions(Cog, commands.GroupCog, group_name="session"):
    """The start and end of an evening's play."""

    @described(rolled="FFG: the d100 for Obligation or Duty, from real dice; with both, as in 33, 71")
    @app_commands.command()
    async def start(self, interaction: Interaction, rolled: str | None = None) -> None:
        """For the GM: see who is still hurt, and in FFG roll Destiny, Obligation, Duty and Morality."""
        await self.act(interaction, sessions.start, rolled, confirmed(interaction))

    @described(
        xp=_XP,
        credits=_CREDITS,
        points=_POINTS,
        doubled=("FFG: whose triggered Morality was played on, which doubles its change", SEVERAL_OF_ANYONE),
    )
    @app_commands.command()
    async def end(
        self,
        interaction: Interaction,
        xp: int | None = None,
        credits: int | None = None,
        points: int | None = None,
        doubled: str | None = None,
    ) -> None:
        """For the GM: sum up the evening, give the party its awards, and in FFG settle Conflict."""
        await self.act(interaction, sessions.end, AwardOptions(xp, credits, points), doubled, confirmed(interaction))

    @described(
        target=("Who: a name, or several with commas; the party if left out", SEVERAL_OF_ANYONE),
        xp=_XP,
        credits=_CREDITS,
        points=_POINTS,
        conflict="FFG: Conflict for each",
    )
    @app_commands.command()
    async def award(
        self,
        interaction: Interaction,
        target: str | None = None,
        xp: int | None = None,
        credits: int | None = None,
        points: int | None = None,
        conflict: int | None = None,
    ) -> None:
        """For the GM: give experience, credits, Character Points or Conflict."""
        await self.act(interaction, sessions.award, target, AwardOptions(xp, credits, points, conflict))

    @on_click("roll-stamina")
    async def roll_stamina(self, interaction: Interaction, click: Click) -> None:
        """Begin a new adventure."""
        await self.act(interaction, sessions.roll_stamina, click.id)

    @on_click("show-destiny")
    async def show_destiny(self, interaction: Interaction, click: Click) -> None:
        """Post the pool's own card, so that spending from it does not redraw the recap."""
        await self.act(interaction, destiny.show, None, None)
