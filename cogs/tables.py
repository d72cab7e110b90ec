"""`/table`."""

from typing import Annotated, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.wording.common.table import RULES
from bot.client.bot import Bacta
from bot.client.connection import Interaction
from bot.engine.commands import tables
from bot.rules.common.declaring import Option
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import HouseRules, Rules, Style
from cogs.archives import Archives
from cogs.base import caller_of, person
from cogs.slash import slash

Place = app_commands.AppCommandChannel | app_commands.AppCommandThread


class PlayablePlace(app_commands.Transformer[Bacta]):
    """An option that offers only the channels in which a command can be typed, and so a table set up."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        """A channel."""
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        """No category or forum, though a forum's posts are threads."""
        kinds = discord.ChannelType
        threads = [kinds.public_thread, kinds.private_thread, kinds.news_thread]
        return [kinds.text, kinds.news, kinds.voice, kinds.stage_voice, *threads]

    async def transform(self, interaction: Interaction, value: Place, /) -> Place:
        """Take the channel as Discord sent it, since none is cached for certain."""
        return value


class Tables(Archives, commands.GroupCog, group_name="table"):
    """This channel's game: its rules, GMs and settings."""

    @app_commands.choices(rules=[app_commands.Choice(name=label, value=str(rules)) for rules, label in RULES.items()])
    @slash()
    async def setup(
        self,
        interaction: Interaction,
        rules: Annotated[str, Option("Which game, and which way of taking damage")],
        style: Annotated[
            Style | None, Option("Live if left out. By post, hits land at once, and I ping and remind people")
        ] = None,
    ) -> None:
        """Start a table here and become its GM, or switch its rules within one game."""
        report = await tables.setup(self.engine, caller_of(interaction), cast(Rules, rules), style)
        await self.send(interaction, report)

    @slash()
    async def settings(self, interaction: Interaction, options: HouseRules) -> None:
        """Show the house rules, or as GM change them."""
        changes = {name: getattr(options, name) for name, _ in interaction.namespace}
        await self.act(interaction, tables.settings, changes)

    @slash()
    async def gm(
        self,
        interaction: Interaction,
        user: Annotated[discord.User | None, Option("Who")] = None,
        role: Annotated[discord.Role | None, Option("Or a role: whoever has it is a GM")] = None,
        remove: Annotated[bool, Option("Remove them instead; alone, it takes off the role")] = False,
    ) -> None:
        """Add or remove a GM, or a role whose members are GMs."""
        if user is not None and role is not None:
            raise Refusal("Give a `user` or a `role`, and not both.")
        if user is not None:
            await self.act(interaction, tables.gm, person(user), remove=remove)
        else:
            await self.act(interaction, tables.gm_role, role.id if role else None, remove=remove)

    @slash()
    async def link(
        self,
        interaction: Interaction,
        channel: Annotated[
            app_commands.Transform[Place, PlayablePlace], Option("The channel or thread that has the table")
        ],
    ) -> None:
        """For the GM: let this channel use another channel's table."""
        parent = None
        if isinstance(channel, app_commands.AppCommandThread):
            parent = channel.parent_id
        await self.send(interaction, await tables.link(self.engine, caller_of(interaction), channel.id, parent))

    @slash()
    async def unlink(self, interaction: Interaction) -> None:
        """For the GM: stop this channel using another channel's table."""
        await self.act(interaction, tables.unlink)
