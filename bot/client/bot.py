"""The bot: its command tree, and the routing of clicks."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Hashable, Sequence
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.click import NOT_UNDERSTOOD, Click
from bot.client import answers, icons, registration, removals
from bot.client.boards import Boards
from bot.client.clicks import click_of, message_at
from bot.client.connection import Connection, Interaction
from bot.client.failures import keep_trying
from bot.client.posted import PostedCards
from bot.client.reporting import Reporter
from bot.engine.core import Engine, TurnHasPassed
from bot.rules.common.refusal import Refusal

log = logging.getLogger(__name__)

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)
USER_INSTALL_LINK = "https://discord.com/oauth2/authorize?client_id={}&integration_type=1&scope=applications.commands"
REMEMBERED = 4_096

ClickHandler = Callable[[Interaction, Click], Awaitable[None]]


class Recent:
    """The last few thousand things seen, each with its time."""

    def __init__(self) -> None:
        self._seen: OrderedDict[Hashable, float] = OrderedDict()

    def repeats(self, key: Hashable, at: float = 0, within: float = float("inf")) -> bool:
        """Note something, and tell whether it was seen a moment ago."""
        if key in self._seen and at - self._seen[key] < within:
            return True
        self._seen[key] = at
        if len(self._seen) > REMEMBERED:
            self._seen.popitem(last=False)
        return False


class Tree(app_commands.CommandTree["Bacta"]):
    """Sends every slash command through the client's door, and every error to one handler."""

    async def interaction_check(self, interaction: Interaction, /) -> bool:
        """Let an interaction in once."""
        return await self.client.admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer for whatever lay behind discord.py's wrapper."""
        await answers.answer_error(interaction, error.__cause__ or error)


class Bacta(Connection):
    """The bot, which hands each interaction to a cog once.

    Nothing but logging in stands between starting and answering: commands are synced and icons uploaded in the
    background.
    """

    def __init__(
        self,
        engine: Engine,
        cogs: Sequence[Callable[["Bacta"], commands.Cog]],
        *,
        with_icons: bool = True,
        user_install: bool = False,
        erase_after_days: int | None = None,
        **options: Any,  # noqa: ANN401 - They are discord.py's own.
    ) -> None:
        super().__init__(engine, erase_after_days, tree_cls=Tree, **options)
        self.icons: dict[str, str] = {}
        self.clicks: dict[str, ClickHandler] = {}
        self.boards = Boards(self)
        self.cards = PostedCards(self, self.icons)
        self.reporter = Reporter(self, self.cards, self.boards, self.icons)
        self.recent = Recent()
        self._cogs = cogs
        self._with_icons = with_icons
        self._user_install = user_install

    async def setup_hook(self) -> None:
        """Add the cogs, and start the work in the background."""
        for cog in self._cogs:
            await self.add_cog(cog(self))
        log.info("Invite link: %s", discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS))
        if self._user_install:
            registration.offer_to_users(self.tree)
            log.info("Link to install it to a user: %s", USER_INSTALL_LINK.format(self.application_id))
        self.start_chore(keep_trying("sync the commands", lambda: registration.sync(self.tree, self.mentions)))
        if self._with_icons:
            self.start_chore(keep_trying("upload the dice icons", lambda: icons.upload(self, self.icons)))
        self.start_chore(removals.keep_sweeping(self))
        self.start_chore(self.reporter.alarm.start())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        """Spare the tables of a server that has added the bot again."""
        if self.erase_after_days is not None:
            self.spawn(removals.sweep(self))

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Start the clock for a server that has removed the bot."""
        if self.erase_after_days is not None:
            self.spawn(removals.sweep(self))

    async def admit(self, interaction: Interaction) -> bool:
        """Tell whether to handle an interaction: never twice, and not while stopping."""
        if self.recent.repeats(interaction.id):
            return False
        if task := asyncio.current_task():
            self._track(task)
        if self._stopping and interaction.type is not discord.InteractionType.autocomplete:
            await answers.answer_error(interaction, Refusal("I am restarting. Try again in a few seconds."))
        return not self._stopping

    async def on_interaction(self, interaction: Interaction) -> None:
        """Hand a click, a menu choice or a form to the cog that knows its verb."""
        if interaction.custom_id is None or not await self.admit(interaction):
            return
        click = click_of(interaction)
        try:
            if click is None or click.verb not in self.clicks:
                raise Refusal(NOT_UNDERSTOOD)
            await self.clicks[click.verb](interaction, click)
        except Exception as error:  # noqa: BLE001 - It is logged and answered there.
            if answers.is_on_private_card(interaction):
                await answers.reset_menu(interaction)  # Which takes the first answer, so the refusal follows it.
            await answers.answer_error(interaction, error)
            if isinstance(error, TurnHasPassed) and click and interaction.message:  # It was not put away.
                self.cards.put_away(message_at(interaction, click.table, interaction.message.id), click.turn)
                return
        if not answers.is_on_private_card(interaction):
            await answers.reset_menu(interaction)
