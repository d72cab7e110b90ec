"""Sending a card: one call to Discord, and a way round when that fails after a commit."""

import asyncio
import io
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import aiohttp
import discord

from bot.cards import card as cards
from bot.cards.actions import POSTED_APART
from bot.cards.card import Card, Colour
from bot.cards.pings import ping_text
from bot.cards.retries import asked_of_a_tap, refusal_card
from bot.client.clicks import click_of, picked
from bot.client.connection import Connection, Interaction
from bot.client.failures import SEND_FAILURES
from bot.client.registration import make_clickable
from bot.client.retries import RETRIED, typed_command
from bot.engine.caller import Repeated
from bot.engine.reports import Ping
from bot.rules.common.refusal import NoneLeft, Refusal

log = logging.getLogger(__name__)

SAVED = "saved"  # The key in `Interaction.extras` for the number of the action that it committed.
ALREADY_ANSWERED = 40060
THREAD_IS_ARCHIVED = 50083

_THINKING = "thinking"
_REDRAWN = "redrawn"  # The card that was clicked.
_PRIVATE = "private"  # The first answer was private, or was meant to be.


@dataclass
class Redraws:
    """Those who are waiting to redraw one message. Discord may apply edits that overlap in any order."""

    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    newest: int = 0  # An interaction's id.


_REDRAWS: WeakValueDictionary[int, Redraws] = WeakValueDictionary()  # By message.


def redraws_of(message: int) -> Redraws:
    """Give a message's queue of edits, which lasts for as long as anyone holds it."""
    return _REDRAWS.setdefault(message, Redraws())


def _contents(interaction: Interaction, card: Card | None) -> dict[str, Any]:
    """Give a card as the arguments for sending a message."""
    if card is None:
        return {}
    contents: dict[str, Any] = {"embed": make_clickable(card.embed(), interaction.client.mentions)}
    if card.buttons or card.menus:
        contents["view"] = card.view()
    if card.file is not None:
        name, data = card.file
        contents["file"] = discord.File(io.BytesIO(data), name)
    return contents


def _replacement(interaction: Interaction, card: Card) -> dict[str, Any]:
    """Give a card as the arguments for editing a message, so that none of its old words or controls stay."""
    contents: dict[str, Any] = {"content": None, "view": None, "attachments": [], **_contents(interaction, card)}
    if "file" in contents:
        contents["attachments"] = [contents.pop("file")]
    return contents


def _notifying(ping: Ping | None) -> dict[str, Any]:
    """Give the arguments with which a new message notifies those who are awaited, and nobody else."""
    if ping is None:
        return {}
    only_them = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, ping.users)))
    return {"content": ping_text(ping), "allowed_mentions": only_them}


async def answer(
    interaction: Interaction, card: Card, *, in_place: bool = False, ping: Ping | None = None
) -> int | None:
    """Answer with a card, as a new message or in place of the one that was clicked. Give its id if it arrived.

    A ping goes with a new public card. Neither an edit nor a private card notifies anyone, so it follows those.
    """
    redraws = in_place and interaction.message is not None and not interaction.response.is_done()
    if card.private and not is_on_private_card(interaction):
        redraws = False  # A public card is never redrawn with what only the clicker may see.
    if card.private or redraws:
        message = await _reply(interaction, card, redraws=redraws)
        if ping is not None:
            await _post_or_follow_up(interaction, None, ping)
        return message
    # A public answer would then hang off a message that the others cannot load, or show what that one hid.
    if _PRIVATE in interaction.extras or is_on_private_card(interaction):
        return await answer_apart(interaction, card, ping)
    return await _reply(interaction, card, ping=ping)


def is_on_private_card(interaction: Interaction) -> bool:
    """Tell whether this is a click on a card that only the clicker sees, as every refusal is."""
    return RETRIED in interaction.extras or (interaction.message is not None and interaction.message.flags.ephemeral)


async def answer_apart(interaction: Interaction, card: Card, ping: Ping | None = None) -> int | None:
    """Answer in private, and post a public card as a message of its own. Give its id if it arrived.

    Discord shows everyone what was typed for a public first answer. So the card is never one, whichever call fails.
    """
    interaction.extras[_PRIVATE] = True
    is_click = interaction.message is not None or RETRIED in interaction.extras
    if _THINKING in interaction.extras or not (is_click or interaction.response.is_done()):
        try:
            await _send(interaction, POSTED_APART)
        except SEND_FAILURES as error:
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
    elif not interaction.response.is_done():
        await acknowledge(interaction)
    return await _post_or_follow_up(interaction, card, ping)


async def _reply(
    interaction: Interaction, card: Card, *, redraws: bool = False, ping: Ping | None = None
) -> int | None:
    """Answer through the interaction. If that is lost after a commit, tell the channel, so that nobody acts twice."""
    try:
        if redraws and interaction.message is not None:
            await _redraw(interaction, interaction.message, card)
            return interaction.message.id
        return await _send(interaction, card, ping)
    except SEND_FAILURES as error:
        if not _already_answered(error):
            log.warning("Could not answer interaction %s: %s", interaction.id, error)
            if SAVED in interaction.extras:
                return await _post_instead(interaction, card, ping)
        return None


async def _send(interaction: Interaction, card: Card, ping: Ping | None = None) -> int | None:
    """Send a new message through the interaction. After a deferral, the first takes the place of "thinking"."""
    thinking = interaction.extras.pop(_THINKING, False)
    if not interaction.response.is_done():
        if card.private:
            interaction.extras[_PRIVATE] = True
        try:
            contents = _contents(interaction, card) | _notifying(ping)
            return (await interaction.response.send_message(**contents, ephemeral=card.private)).message_id
        except discord.HTTPException as error:
            if not (thinking and _already_answered(error)):  # A deferral that seemed to fail may have arrived.
                raise
    if thinking:
        return (await interaction.edit_original_response(**_replacement(interaction, card))).id
    contents = _contents(interaction, card) | _notifying(ping)
    return (await interaction.followup.send(**contents, ephemeral=card.private, wait=True)).id


async def post(interaction: Interaction, channel: int, card: Card | None, ping: Ping | None = None) -> int:
    """Post a card, a ping or both in a channel, with no tie to any command. Give its id, or raise a send's failure."""
    contents = _contents(interaction, card) | _notifying(ping)
    return (await interaction.client.get_partial_messageable(channel).send(**contents)).id


async def post_unasked(bot: Connection, channel: int, card: Card | None, ping: Ping | None) -> int | None:
    """Post with no interaction to fall back on. Give the message's id if it arrived."""
    contents = _notifying(ping)
    if card is not None:
        contents |= {"embed": make_clickable(card.embed(), bot.mentions), "view": card.view()}
    try:
        return (await bot.get_partial_messageable(channel).send(**contents)).id
    except SEND_FAILURES as error:
        log.warning("Could not post in channel %s: %s", channel, error)
        return None


async def tell_players(interaction: Interaction, channel: int, card: Card | None, ping: Ping | None) -> int | None:
    """Post a back room's card and ping where the players are, and give its id. If that fails, the GM is told."""
    if card is None and ping is None:
        return None
    try:
        return await post(interaction, channel, card, ping)
    except SEND_FAILURES as error:
        log.warning("Could not post interaction %s's card to the players: %s", interaction.id, error)
        text = f"I could not post that in <#{channel}>. Check that I have Send Messages and Embed Links there."
        await answer(interaction, Card(title="The players were not told", text=text, private=True))
        return None


async def _post_or_follow_up(interaction: Interaction, card: Card | None, ping: Ping | None) -> int | None:
    """Post in the interaction's channel. Where the bot may not, a follow-up is the only way to reach the table."""
    try:
        return await post(interaction, channel_of(interaction), card, ping)
    except SEND_FAILURES as error:
        log.warning("Could not post for interaction %s: %s", interaction.id, error)
        may_not_post = isinstance(error, discord.Forbidden)
    # With no first answer, a follow-up could become it. After any other failure, only the caller is given the card.
    if interaction.response.is_done() and (may_not_post or card is not None):
        try:
            contents = _contents(interaction, card) | _notifying(ping if may_not_post else None)
            sent = await interaction.followup.send(**contents, ephemeral=not may_not_post, wait=True)
        except SEND_FAILURES as error:
            log.warning("Could not follow up interaction %s either: %s", interaction.id, error)
        else:
            return sent.id if may_not_post else None
    return None


def _already_answered(error: Exception) -> bool:
    """Tell whether an earlier try at the same answer arrived after all."""
    return isinstance(error, discord.HTTPException) and error.code == ALREADY_ANSWERED


async def _redraw(interaction: Interaction, message: discord.Message, card: Card) -> None:
    """Redraw a clicked card.

    A message has one edit in flight at a time. A click that has to wait is acknowledged at once, to meet the three
    seconds. Of those that waited, only the newest is drawn.
    """
    interaction.extras[_REDRAWN] = True
    redraws = redraws_of(message.id)
    redraws.newest = interaction.id
    if redraws.turn.locked():
        await acknowledge(interaction)
    async with redraws.turn:
        if redraws.newest != interaction.id:
            return
        try:
            if interaction.response.is_done():
                await interaction.edit_original_response(**_replacement(interaction, card))
            else:
                await interaction.response.edit_message(**_replacement(interaction, card))
        except SEND_FAILURES as error:
            if _already_answered(error) or message.flags.ephemeral:
                raise
            log.warning("Could not answer click %s, so its card is edited in the channel: %s", interaction.id, error)
            await message.edit(**_replacement(interaction, card))


async def edit_in_channel(bot: Connection, channel: int, message: int, card: Card) -> discord.Message:
    """Redraw a public message with no interaction, whose token dies in 15 minutes, or raise a send's failure.

    Discord archives a quiet thread, and takes no edit until it is reopened.
    """
    target = bot.get_partial_messageable(channel).get_partial_message(message)
    embed = make_clickable(card.embed(), bot.mentions)
    try:
        return await target.edit(content=None, embed=embed, view=card.view())
    except discord.HTTPException as error:
        if error.code != THREAD_IS_ARCHIVED:
            raise
    await bot.http.edit_channel(channel, archived=False)
    return await target.edit(content=None, embed=embed, view=card.view())


async def reset_menu(interaction: Interaction) -> None:
    """Let a pick be made again. A menu shows its pick, and will not send it twice, until its message is edited.

    The edit names no part of the message, so it cannot overwrite a newer redraw. A private card can be reached only
    by the pick's first answer.
    """
    message = interaction.message
    if message is None or "values" not in (interaction.data or ()) or _REDRAWN in interaction.extras:
        return
    try:
        if not message.flags.ephemeral:
            await interaction.client.get_partial_messageable(message.channel.id).get_partial_message(message.id).edit()
        elif not interaction.response.is_done():
            await interaction.response.edit_message()
    except SEND_FAILURES as error:
        log.info("Could not reset the menu of interaction %s: %s", interaction.id, error)


async def think(interaction: Interaction) -> None:
    """Buy time for slow work. The answer will be private, and a public card is posted apart."""
    interaction.extras[_THINKING] = interaction.extras[_PRIVATE] = True
    try:
        await interaction.response.defer(ephemeral=True, thinking=True)
    except SEND_FAILURES as error:
        log.warning("Could not defer interaction %s: %s", interaction.id, error)


@asynccontextmanager
async def drafting(interaction: Interaction) -> AsyncIterator[Callable[[Card], None]]:
    """Buy time for slow work, and give it a way to show drafts of its private card, which the answer will replace.

    The work never waits for Discord: a draft is dropped if it fails, or if the last one is still on its way.
    """
    sending: asyncio.Task[None] | None = None

    async def send(card: Card) -> None:
        try:
            await interaction.edit_original_response(**_replacement(interaction, card))
        except SEND_FAILURES as error:
            log.warning("Could not show a draft for interaction %s: %s", interaction.id, error)

    def show(card: Card) -> None:
        nonlocal sending
        if sending is None or sending.done():
            sending = asyncio.create_task(send(card))

    await think(interaction)
    try:
        yield show
    finally:
        if sending is not None:
            await sending  # Or it could land on top of the answer.


async def _post_instead(interaction: Interaction, card: Card, ping: Ping | None) -> int | None:
    """Tell the channel of an action whose answer was lost, so that nobody does it twice. Give a public card's id."""
    told = card
    if card.private:
        text = f"<@{interaction.user.id}>: that went through, though my answer was lost. See `/log`."
        told = Card(title="Saved", text=text, footer=f"#{interaction.extras[SAVED]}")
    try:
        message = await post(interaction, channel_of(interaction), told, ping)
    except SEND_FAILURES as error:
        log.warning("Could not post action #%s to its channel either: %s", interaction.extras[SAVED], error)
        return None
    return None if card.private else message


def channel_of(interaction: Interaction) -> int:
    """Give the id of an interaction's channel. discord.py has none for a kind of channel that is newer than itself."""
    if interaction.channel_id is None:
        raise Refusal("I do not know this kind of channel. Use a text channel or a thread.")
    return interaction.channel_id


async def acknowledge(interaction: Interaction) -> None:
    """Accept a click with no answer yet, so that Discord shows no error."""
    try:
        await interaction.response.defer()
    except SEND_FAILURES as error:
        log.debug("Could not acknowledge interaction %s: %s", interaction.id, error)


async def answer_error(interaction: Interaction, error: BaseException) -> None:
    """Answer a refusal with its reason. Log anything else, and still answer."""
    if isinstance(error, Repeated):
        if interaction.type is discord.InteractionType.component and not interaction.response.is_done():
            await acknowledge(interaction)
    elif isinstance(error, NoneLeft) and (click := click_of(interaction)):
        await answer(interaction, asked_of_a_tap(error, click, picked(interaction)))
    elif isinstance(error, Refusal):
        await answer(interaction, refusal_card(error, typed_command(interaction)))
    else:
        if isinstance(error, discord.HTTPException | aiohttp.ClientError):  # As when a form could not be opened.
            log.warning("A call to Discord failed for interaction %s: %s", interaction.id, error)
        else:
            log.error("Interaction %s failed", interaction.id, exc_info=error)
        fate = "Nothing was changed."
        if SAVED in interaction.extras:
            fate = f"Action #{interaction.extras[SAVED]} was saved, but I could not show it."
        await answer(interaction, cards.notice("Something went wrong", f"{fate} The fault is in my log.", Colour.GRAVE))
