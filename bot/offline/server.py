"""A simulated Discord server with the real bot in it, whose people and channels are known by name."""

import hashlib
from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing, asynccontextmanager, contextmanager
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path
from unittest import mock

import discord
import simcord

from bot.client.bot import Bacta
from bot.engine.core import Engine, live_dice
from bot.rules.common.dice import Dice
from bot.store.database import Database
from cogs import COGS

SETTLE_S = 30


class Played(simcord.InteractionResult):
    """What the bot has just sent for an interaction, counting the cards that it posted apart among its follow-ups."""

    def __init__(self, env: simcord.Env, result: simcord.InteractionResult) -> None:
        interaction = result._interaction  # noqa: SLF001 - simcord has no public name for it.
        super().__init__(env, interaction)
        newest_first = reversed(env.backend.messages[interaction.channel_id].values())
        self._posted = [
            simcord.ResponseMessage(env, message)
            for message in takewhile(lambda message: message.id > interaction.id, newest_first)
            if message.interaction_metadata is None and message.type == discord.MessageType.default.value
        ]

    @property
    def response(self) -> simcord.ResponseMessage | None:
        """The first answer. For a click that was only acknowledged, simcord would give the card that was clicked."""
        if self._posted and self._interaction.response_kind == "deferred_update":
            return None
        return super().response

    @property
    def followups(self) -> list[simcord.ResponseMessage]:
        """Every message after the first answer, in order."""
        by_id = {message.id: message for message in [*super().followups, *self._posted]}
        return [by_id[id_] for id_ in sorted(by_id)]


class Server:
    """People and channels come into being when they are first named, with ids that are the same on every run."""

    def __init__(self, env: simcord.Env) -> None:
        self.env = env
        self.guild = env.create_guild("Bacta")
        self.members: dict[str, simcord.MemberActor] = {}
        self.channels: dict[str, simcord.ChannelHandle] = {}
        self.roles = {"everyone": self.guild.default_role}

    @contextmanager
    def _named(self, name: str) -> Iterator[None]:
        """Give the next thing that simcord makes an id that follows from its name, so that a game can go on."""
        id_ = int.from_bytes(hashlib.sha256(name.encode()).digest()[:7])
        with mock.patch.object(self.env.backend, "snowflake", return_value=id_):
            yield

    def member(self, name: str, *roles: simcord.RoleHandle) -> simcord.MemberActor:
        """Find or make a member."""
        if name not in self.members:
            with self._named(f"@{name}"):
                user = self.env.create_user(name)
            self.members[name] = self.guild.add_member(user, roles=roles)
        return self.members[name]

    def role(self, name: str) -> simcord.RoleHandle:
        """Find or make a role."""
        if name not in self.roles:
            with self._named(f"&{name}"):
                self.roles[name] = self.guild.create_role(name)
        return self.roles[name]

    def channel(self, name: str) -> simcord.ChannelHandle:
        """Find or make a channel or, with a slash in its name, a thread."""
        parent, _, thread = name.partition("/")
        if name not in self.channels and thread:
            inside, owner = self.channel(parent), self.env.backend.bot_user.id
            with self._named(f"#{name}"):
                made = self.env.backend.create_thread(inside.id, thread, owner)
            self.channels[name] = simcord.ChannelHandle(self.env, self.guild, made)
        elif name not in self.channels:
            with self._named(f"#{name}"):
                self.channels[name] = self.guild.create_text_channel(name)
        return self.channels[name]

    def messages_seen_by(
        self, member: simcord.MemberActor, channel: simcord.ChannelHandle
    ) -> list[simcord.ResponseMessage]:
        """List what a member can see, oldest first. simcord's `history` would copy every message, read or not."""
        stored = self.env.backend.messages.get(channel.id, {})
        return [
            simcord.ResponseMessage(self.env, stored[id_])
            for id_ in sorted(stored)
            if stored[id_].visible_to(member.id)
        ]

    def controls_seen_by(
        self, member: simcord.MemberActor, channel: simcord.ChannelHandle
    ) -> Iterator[tuple[discord.Message, discord.Button | discord.SelectMenu]]:
        """List the buttons and menus that a member can see, the newest message's first."""
        for seen in reversed(self.messages_seen_by(member, channel)):
            message = seen.message
            for row in message.components:
                for control in getattr(row, "children", ()):
                    yield message, control

    async def catch_up(self) -> None:
        """Move the simulated clock on to now. Interaction ids come from it, and must not repeat between runs."""
        await self.env.advance_time(max((datetime.now(UTC) - self.env.now()).total_seconds(), 0))


def simulated_bot(database: Database, dice: Dice, *, with_icons: bool = False) -> Bacta:
    """Make the real bot, for simcord to connect."""
    return Bacta(Engine(database, dice), COGS, with_icons=with_icons, shard_count=1, guild_ready_timeout=0)


@asynccontextmanager
async def serve(path: Path, dice: Dice = live_dice, *, with_icons: bool = False) -> AsyncIterator[Server]:
    """Run the bot on a database file, in a server of its own."""
    async with aclosing(await Database.open(path)) as database:
        env = simcord.Env(simulated_bot(database, dice, with_icons=with_icons), settle_timeout=SETTLE_S)
        await env.start()
        try:
            yield Server(env)
        finally:
            await env.shutdown()
