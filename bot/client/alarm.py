"""Waking up when a timer is due. Until then there is no task and no query, only one call that the loop has noted."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.client.connection import Connection
from bot.engine import reminding, timeouts
from bot.engine.timeouts import Fired
from bot.store.database import Unavailable
from bot.store.timers import Timer

log = logging.getLogger(__name__)

RETRY_S = 60


class Alarm:
    """Carries out the timers in the database, one at a time, and has `tell` post what came of each."""

    def __init__(self, bot: Connection, tell: Callable[[Timer, Fired], Awaitable[None]]) -> None:
        self._bot, self._tell = bot, tell
        self._set: tuple[int, asyncio.TimerHandle] | None = None
        self._ringing = asyncio.Lock()

    async def start(self) -> None:
        """Take up the timers that were set before the bot started."""
        await self._bot.wait_until_ready()
        self._ring()

    def ring_by(self, due: int) -> None:
        """See that it rings no later than a Unix time."""
        if self._set is not None:
            if self._set[0] <= due:
                return
            self._set[1].cancel()
        self._set = due, asyncio.get_running_loop().call_later(due - reminding.now(), self._ring)

    def _ring(self) -> None:
        if self._set is not None:
            self._set[1].cancel()
        self._set = None
        if not self._bot.is_stopping:
            self._bot.spawn(self._fire_all_that_are_due())

    async def _fire_all_that_are_due(self) -> None:
        async with self._ringing:
            try:
                while not self._bot.is_stopping and (timer := await timeouts.soonest(self._bot.engine)) and timer.due:
                    if timer.due > reminding.now():
                        self.ring_by(timer.due)
                        return
                    await self._fire(timer)
            except Unavailable as error:
                log.warning("Could not see to the timers, and will try again in a minute: %s", error)
                self.ring_by(reminding.now() + RETRY_S)

    async def _fire(self, timer: Timer) -> None:
        try:
            await self._tell(timer, await timeouts.fire(self._bot.engine, timer))
        except Unavailable:
            raise
        except Exception:  # One table's fault must not stop the timers of all the others.
            log.exception("The timer of table %s failed", timer.table)
            await timeouts.give_up(self._bot.engine, timer)
