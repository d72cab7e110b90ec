"""What every cog does: turn an interaction into a caller, run the engine, and send the card."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.cards.click import Click
from bot.client.answers import (
    acknowledge,
    channel_of,
    think,
)
from bot.client.bot import Bacta
from bot.client.clicks import chosen, click_of, parent_of
from bot.client.connection import Interaction
from bot.client.failures import SEND_FAILURES
from bot.client.retries import CONFIRMED, RECEIPT
from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Command
from bot.engine.reports import Report
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal

P = ParamSpec("P")
T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Awaitable[None]])

DEFER_AFTER_S = 1.5  # Of the three seconds that Discord allows for a first answer.
DOUBLE_CLICK_S = 2
DOWNLOAD_S = 20  # Other files wait for a download.


def on_click(verb: str) -> Callable[[F], F]:
    """Mark a cog's method as the answer to buttons, menus and forms with this verb."""

    def mark(method: F) -> F:
        vars(method)["verb"] = verb
        return method

    return mark


def caller_of(interaction: Interaction, command: str = "") -> Caller:
    """Describe an interaction to the engine. `command` names a click in the log."""
    table = None
    if interaction.command is not None:
        command = f"/{interaction.command.qualified_name}"
    if click := click_of(interaction):
        command = command or click.verb.replace("-", " ").capitalize().replace("npcs", "NPCs")
        table = click.table or None
    return Caller(
        user=interaction.user.id,
        channel=channel_of(interaction),
        parent=parent_of(interaction),
        guild=interaction.guild_id,
        # `Member.roles` has only those in the cache, which lacks a server that has the commands without the bot's user.
        roles=tuple(interaction.user._roles) if isinstance(interaction.user, discord.Member) else (),  # noqa: SLF001
        manages_channels=interaction.permissions.manage_channels,
        receipt=interaction.extras.get(RECEIPT, interaction.id),
        at=int(interaction.created_at.timestamp()),
        command=command,
        table=table,
        turn=click.turn if click else 0,
        anyway=CONFIRMED in interaction.extras or (click is not None and click.anyway is not None),
    )


def picked_offer(interaction: Interaction, click: Click) -> tuple[str, tuple[int, ...]]:
    """Read which offer is meant, and who was chosen for it: see `bot.cards.panels.offers`."""
    return click.argument.partition("/")[0], chosen(interaction)


def person(user: discord.User | discord.Member) -> int:
    """Give a user's id, refusing a bot, which could never type a command."""
    if user.bot:
        raise Refusal("That is a bot. Pick a person.")
    return user.id


async def download(file: discord.Attachment, most_bytes: int = limits.UPLOAD_BYTES) -> bytes:
    """Read an upload, after judging its size."""
    if file.size > most_bytes:
        raise Refusal(f"An upload can be {most_bytes // 2**20} MiB, and that file is {file.size:,} bytes.")
    try:
        async with asyncio.timeout(DOWNLOAD_S):
            return await file.read()
    except SEND_FAILURES as error:
        raise Refusal("Discord did not hand over that file. Upload it again.") from error


async def wait_for(interaction: Interaction, work: Coroutine[None, None, T]) -> T:
    """Await work that is usually quick. If it is not, defer privately before Discord gives up."""
    task = asyncio.create_task(work)
    try:
        await asyncio.wait([task], timeout=DEFER_AFTER_S)
        if not task.done():
            await think(interaction)
        return await task
    finally:
        task.cancel()


class Cog(commands.Cog):
    """The base of Bacta's cogs.

    A subclass marks its commands with `slash` and its answers to clicks with `on_click`.
    Each method only calls `act`, `update` or `look`. It need catch nothing: a `Refusal` from any depth becomes a
    private answer.
    """

    def __init__(self, bot: Bacta) -> None:
        super().__init__()
        self.bot, self.engine = bot, bot.engine
        for _, method in inspect.getmembers(self, inspect.ismethod):
            if verb := getattr(method, "verb", None):
                bot.clicks[verb] = method

    async def act(self, interaction: Interaction, command: Command[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a command and answer with a new card."""
        await self.send(interaction, await self.engine.act(caller_of(interaction), command, *args, **kwargs))

    async def update(self, interaction: Interaction, command: Command[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Run a command and redraw the card that was clicked."""
        report = await self.engine.act(caller_of(interaction), command, *args, **kwargs)
        await self.send(interaction, report, in_place=True)

    async def look(
        self,
        interaction: Interaction,
        query: Callable[Concatenate[Context, P], Awaitable[T]],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run a query."""
        return await self.engine.look(caller_of(interaction), query, *args, **kwargs)

    async def send(self, interaction: Interaction, report: Report, *, in_place: bool = False) -> None:
        """Answer with a report's card."""
        await self.bot.reporter.send(interaction, report, in_place=in_place)

    async def is_double_click(self, interaction: Interaction) -> bool:
        """Swallow a second click straight after the first. A roll has no stamp to go stale, and may be repeated."""
        key = (interaction.user.id, interaction.message.id if interaction.message else 0)
        if repeated := self.bot.recent.repeats(key, interaction.created_at.timestamp(), DOUBLE_CLICK_S):
            await acknowledge(interaction)
        return repeated
