"""`/table`."""

from typing import Literal, cast

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.wording.common.table import RULES
from bot.client.bot import Bacta
from bot.client.connection import Interaction
from bot.engine.commands import tables
from bot.rules.common.settings import Rules
from cogs.archives import Archives
from cogs.base import caller_of, person
from cogs.options import described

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

    @described(rules="Which game, and which way of taking damage")
    @app_commands.choices(rules=[app_commands.Choice(name=label, value=str(rules)) for rules, label in RULES.items()])
    @app_commands.command()
    async def setup(self, interaction: Interaction, rules: str) -> None:
        """Start a table here and become its GM, or switch its rules within one game."""
        await self.send(interaction, await tables.setup(self.engine, caller_of(interaction), cast(Rules, rules)))

    @described(
        npc_numbers="Whether players see NPCs' numbers",
        apply="Whether a player's attack waits for a GM's Apply",
        auto_crit="FFG: whether being put down by wounds brings a Critical Injury",
        stamina_floor="D6: whether Stamina Points are at least the code's pips",
        wild_one="D6: flag a 1 on the Wild Die, or subtract it and the highest die",
        easy="D6: the number for an Easy roll, from 6 to 10",
        stun_armor="D6: whether armour counts against stun",
        death="D6: whether the Mortally Wounded roll each round, or the GM decides",
        reactions="D6: whether a typed /attack stops for a PC to dodge or parry",
        pings="Whether to notify the one person whose turn or Apply is awaited",
    )
    @app_commands.command()
    async def settings(
        self,
        interaction: Interaction,
        npc_numbers: Literal["hidden", "open"] | None = None,
        apply: Literal["gm", "auto"] | None = None,
        auto_crit: bool | None = None,
        stamina_floor: bool | None = None,
        wild_one: Literal["flag", "subtract"] | None = None,
        easy: int | None = None,
        stun_armor: bool | None = None,
        death: Literal["roll", "gm"] | None = None,
        pings: bool | None = None,
        reactions: Literal["skip", "ask"] | None = None,
    ) -> None:
        """Show the house rules, or as GM change them."""
        await self.act(interaction, tables.settings, vars(interaction.namespace))

    @described(user="Who", remove="Take the role away instead")
    @app_commands.command()
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """Add or remove a GM."""
        await self.act(interaction, tables.gm, person(user), remove=remove)

    @described(channel="The channel or thread that has the table")
    @app_commands.command()
    async def link(self, interaction: Interaction, channel: app_commands.Transform[Place, PlayablePlace]) -> None:
        """For the GM: let this channel use another channel's table."""
        parent = None
        if isinstance(channel, app_commands.AppCommandThread):
            parent = channel.parent_id
        await self.send(interaction, await tables.link(self.engine, caller_of(interaction), channel.id, parent))

    @app_commands.command()
    async def unlink(self, interaction: Interaction) -> None:
        """For the GM: stop this channel using another channel's table."""
        await self.act(interaction, tables.unlink)
