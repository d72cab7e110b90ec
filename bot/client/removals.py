"""Erasing a server's tables some days after it removes the bot, for a host who asks for that."""

import asyncio
import logging

import discord

from bot.client.connection import Connection
from bot.engine.commands import privacy
from bot.rules.common.refusal import Refusal

log = logging.getLogger(__name__)

SWEEP_EVERY_S = 60 * 60


async def keep_sweeping(bot: Connection) -> None:
    """Sweep once the servers are known, and then hourly for as long as there can be anything to erase."""
    await bot.wait_until_ready()
    await sweep(bot)
    while bot.erase_after_days is not None:
        await asyncio.sleep(SWEEP_EVERY_S)
        await sweep(bot)


async def sweep(bot: Connection) -> None:
    """Compare the servers that have tables with those that the bot is in, and erase the tables whose time is up.

    Comparing, rather than counting events, also finds what happened while the bot was down. Discord lists a server
    that is in an outage as unavailable, so that is no removal. While the list may be incomplete, nothing is done.
    """
    our_shards = bot.shards
    if not bot.is_ready() or any(shard.is_closed() for shard in our_shards.values()):
        return

    def is_spared(guild: int) -> bool:
        if bot.erase_after_days is None:
            return True  # This stops any clock that was started under an earlier setting.
        shard = (guild >> 22) % (bot.shard_count or 1)  # Discord's formula.
        return shard not in our_shards or bot.get_guild(guild) is not None

    now = int(discord.utils.utcnow().timestamp())
    try:
        for guild in await privacy.note_servers(bot.engine, is_spared, now):
            log.warning(
                "I am not in server %s, so its tables go after %s days with no play", guild, bot.erase_after_days
            )
        if bot.erase_after_days is not None:
            while server := await privacy.erase_one_abandoned(bot.engine, is_spared, bot.erase_after_days, now):
                log.info("Erased a table of server %s, which removed me", server)
    except Refusal as refusal:
        log.warning("Could not see to the servers that removed me, and will try again within the hour: %s", refusal)
