"""The connection to Discord, and the work that it does in the background."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.engine.core import Engine

log = logging.getLogger(__name__)

DRAIN_S = 8


class Connection(commands.AutoShardedBot):
    """What answers, boards and sweeps need of the bot. `Bacta` adds the commands and clicks.

    It keeps no cache of members or messages, and asks only for the `guilds` intent. Call `drain` before closing it.
    """

    def __init__(self, engine: Engine, erase_after_days: int | None, **options: Any) -> None:  # noqa: ANN401
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            member_cache_flags=discord.MemberCacheFlags.none(),
            max_messages=None,
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
            **options,
        )
        self.engine = engine
        self.erase_after_days = erase_after_days
        self.mentions: dict[str, str] = {}
        self._chores: list[asyncio.Task[None]] = []  # Stopping cancels these.
        self._in_flight: set[asyncio.Task[Any]] = set()  # Stopping waits for these.
        self._stopping = False

    @property
    def is_stopping(self) -> bool:
        """Whether it takes no more work."""
        return self._stopping or self.is_closed()

    async def drain(self) -> None:
        """Turn new interactions away, and finish those in flight."""
        log.info("Stopping, with %d answers and board edits in flight", len(self._in_flight))
        self._stopping = True
        self._cancel_chores()
        deadline = self.loop.time() + DRAIN_S
        while self._in_flight and (left := deadline - self.loop.time()) > 0:
            await asyncio.wait(self._in_flight, timeout=left)

    async def close(self) -> None:
        """Close the connection. discord.py calls this itself, ahead of any `drain`, when the gateway refuses it."""
        self._cancel_chores()
        await super().close()

    def _cancel_chores(self) -> None:
        for chore in self._chores:
            chore.cancel()

    def spawn(self, work: Coroutine[None, None, None]) -> None:
        """Do short work in the background, and finish it before stopping."""
        task = asyncio.create_task(work)
        task.add_done_callback(_log_failure)
        self._track(task)

    def start_chore(self, work: Coroutine[None, None, None]) -> None:
        """Do long work in the background, which the next start can take up again."""
        task = asyncio.create_task(work)
        task.add_done_callback(_log_failure)
        self._chores.append(task)

    def _track(self, task: asyncio.Task[Any]) -> None:
        self._in_flight.add(task)
        task.add_done_callback(self._in_flight.discard)


Interaction = discord.Interaction[Connection]


def _log_failure(task: asyncio.Task[None]) -> None:
    """Log the exception of a task that nothing awaits."""
    if not task.cancelled() and task.exception() is not None:
        log.error("Work in the background failed", exc_info=task.exception())
