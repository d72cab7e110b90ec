"""Which failures of a call to Discord may pass by themselves, and trying again after those."""

import asyncio
import itertools
import logging
from collections.abc import Awaitable, Callable
from http import HTTPStatus

import aiohttp
import discord

log = logging.getLogger(__name__)

SEND_FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
RETRY_AFTER_S = (1, 10, 60, 300, 900)
OLD_MESSAGE_THROTTLED = 30046  # Discord's code for too many edits to messages over an hour old.


def may_pass(error: Exception) -> bool:
    """Tell an outage or throttling from a refusal, which Discord would only repeat."""
    if not isinstance(error, discord.HTTPException):
        return True
    if error.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
        return True
    return error.status == HTTPStatus.TOO_MANY_REQUESTS or error.code == OLD_MESSAGE_THROTTLED


def without_traceback(record: logging.LogRecord) -> bool:
    """Filter the log: make one line of suggestions that were lost or late, which discord.py logs as if a bug."""
    error = record.exc_info[1] if record.exc_info else None
    if record.name == "discord.app_commands.tree" and isinstance(error, SEND_FAILURES):
        record.msg, record.args, record.exc_info = "Could not send suggestions: %s", (error,), None
        record.levelno, record.levelname = logging.WARNING, "WARNING"
    return True


async def keep_trying(what: str, work: Callable[[], Awaitable[None]]) -> None:
    """Do work that is safe to repeat, until it is done or Discord refuses it. `what` follows "Could not" in the log."""
    for delay in itertools.chain(RETRY_AFTER_S, itertools.repeat(RETRY_AFTER_S[-1])):
        try:
            await work()
        except SEND_FAILURES as error:
            if not may_pass(error):
                log.error("Could not %s, and will not try again until the next start: %s", what, error)
                return
            log.warning("Could not %s, and will try again in %d s: %s", what, delay, error)
            await asyncio.sleep(delay)
        else:
            return
