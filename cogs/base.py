"""What every cog does: turn an interaction into a caller, run the engine, and send the card."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar

import discord
from discord.ext import commands

from bot.cards.actions import action_card
from bot.cards.click import Click
from bot.client.answers import (
    SAVED,
    acknowledge,
    answer,
    answer_apart,
    channel_of,
    is_on_private_card,
    tell_players,
    think,
)
from bot.client.bot import Bacta
from bot.client.connection import Interaction
from bot.client.failures import SEND_FAILURES
from bot.client.retries import RECEIPT
from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Command
from bot.engine.reports import Report
from bot.rules.common import limits
from bot.rules.common.events import TableChanged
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
    parent = table = None
    if isinstance(interaction.channel, discord.Thread):
        parent = interaction.channel.parent_id
    if interaction.command is not None:
        command = f"/{interaction.command.qualified_name}"
    if click := Click.parse(interaction.custom_id or ""):
        command = command or click.verb.replace("-", " ").capitalize().replace("npcs", "NPCs")
        table = click.table or None
    return Caller(
        user=interaction.user.id,
        channel=channel_of(interaction),
        parent=parent,
        guild=interaction.guild_id,
        manages_channels=interaction.permissions.manage_channels,
        receipt=interaction.extras.get(RECEIPT, interaction.id),
        at=int(interaction.created_at.timestamp()),
        command=command,
        table=table,
    )


def picked(interaction: Interaction) -> tuple[str, ...]:
    """Read the values that were picked from a menu. A button has none."""
    data: Any = interaction.data
    return tuple(dict.fromkeys(data.get("values", ())))


def chosen(interaction: Interaction) -> tuple[int, ...]:
    """Read the ids that were picked from a menu."""
    return tuple(int(value) for value in picked(interaction))


def picked_offer(interaction: Interaction, click: Click) -> tuple[str, tuple[int, ...]]:
    """Read which offer is meant, and who was chosen for it: see `bot.cards.panels.offers`."""
    if key := click.argument.partition("/")[0]:
        return key, chosen(interaction)
    return picked(interaction)[0], ()


def person(user: discord.User | discord.Member) -> int:
    """Give a user's id, refusing a bot, which could never type a command."""
    if user.bot:
        raise Refusal("That is a bot. Pick a person.")
    return user.id


async def download(file: discord.Attachment) -> bytes:
    """Read an upload, after judging its size."""
    if file.size > limits.UPLOAD_BYTES:
        raise Refusal(f"An upload can be {limits.UPLOAD_BYTES // 2**20} MiB, and that file is {file.size:,} bytes.")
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


def _is_play(report: Report) -> bool:
    """Tell whether a report is of an action in the game, and not of a look at it or a change to the table's setup."""
    events = (event for beat in report.beats for event in beat.events)
    return report.number is not None and not any(isinstance(event, TableChanged) for event in events)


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
        """Answer with a report's card, tell the players if they are elsewhere, and then see to the board."""
        if report.number is not None:
            interaction.extras[SAVED] = report.number
        players = self.engine.rooms.players_elsewhere(channel_of(interaction)) if _is_play(report) else None
        ping = report.ping if players is None else None
        try:
            card = action_card(report, self.bot.icons)
            if (report.apart or report.show == "gm") and not in_place and not card.private:
                await answer_apart(interaction, card, ping)
            else:
                await answer(interaction, card, in_place=in_place, ping=ping)
            if players is not None:
                is_private = card.private or (in_place and is_on_private_card(interaction))
                await tell_players(interaction, players, None if is_private else card, report.ping)
        finally:
            if report.stale_board is not None:
                self.bot.boards.refresh(report.stale_board)
        if report.viewer.is_gm and (warning := self.bot.boards.take_warning(report.viewer.table)):
            await answer(interaction, warning)

    async def is_double_click(self, interaction: Interaction) -> bool:
        """Swallow a second click straight after the first. A roll has no stamp to go stale, and may be repeated."""
        key = (interaction.user.id, interaction.message.id if interaction.message else 0)
        if repeated := self.bot.recent.repeats(key, interaction.created_at.timestamp(), DOUBLE_CLICK_S):
            await acknowledge(interaction)
        return repeated
