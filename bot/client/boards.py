"""Keeping each table's board up to date, off the path of any answer."""

import asyncio
import contextlib
import logging

import discord

from bot.cards.card import Card, Colour, notice
from bot.cards.party import RETIRED_BOARD, board_card
from bot.client.answers import edit_in_channel
from bot.client.connection import Connection
from bot.client.failures import RETRY_AFTER_S, SEND_FAILURES, may_pass
from bot.engine.commands import boards
from bot.rules.common.refusal import Refusal
from bot.store.tables import Board

log = logging.getLogger(__name__)


STOPPED = notice(
    "The board has stopped updating",
    "Discord will not let me edit it, so its numbers are old. Give me View Channel where it is (and Connect, in a "
    "voice channel), unlock its thread, or post a new one with `/board`.",
    Colour.WARNING,
)


class Boards:
    """At most one edit of a board is in flight. Whatever happens meanwhile is merged into the next.

    An edit that meets throttling or an outage is tried again, after longer and longer waits. When those run out, or
    Discord refuses it, the board has stopped: each action still tries it once, and one GM is told.
    """

    def __init__(self, bot: Connection) -> None:
        self._bot = bot
        self._busy: set[Board] = set()  # Being edited, or waiting for another try.
        self._stale: set[Board] = set()  # Changed since their last edit began.
        self._stopped: set[Board] = set()
        self._untold: dict[int, Board] = {}  # By table: the stopped boards that no GM has heard of.

    def refresh(self, board: Board) -> None:
        """Have a board edited soon. One that is no longer kept says so, so that nobody trusts its numbers."""
        self._stale.add(board)
        if board not in self._busy:
            self._busy.add(board)
            self._start(board, failures=0)

    def take_warning(self, table: int) -> Card | None:
        """Give the card that tells a GM that their board has stopped, once."""
        if self._untold.pop(table, None) is None:
            return None
        return STOPPED

    async def pin(self, board: Board) -> None:
        """Pin a board, if Discord allows it."""
        try:
            await self._bot.get_partial_messageable(board.channel).get_partial_message(board.message).pin()
        except SEND_FAILURES as error:
            log.info("Could not pin the board of table %s: %s", board.table, error)

    def _start(self, board: Board, failures: int) -> None:
        self._bot.spawn(self._edit_until_current(board, failures))

    async def _edit_until_current(self, board: Board, failures: int) -> None:
        retry = None
        try:
            while board in self._stale:
                self._stale.remove(board)
                await self._edit(board)
                failures = 0
        except (*SEND_FAILURES, Refusal) as error:
            log.warning("Could not update the board of table %s: %s", board.table, error)
            if may_pass(error) and failures < len(RETRY_AFTER_S):
                self._stale.add(board)
                retry = asyncio.get_running_loop().call_later(RETRY_AFTER_S[failures], self._start, board, failures + 1)
            else:
                await self._give_up(board)
        finally:
            if retry is None:
                self._busy.remove(board)
                self._stale.discard(board)

    async def _edit(self, board: Board) -> None:
        party = await boards.current(self._bot.engine, board)
        if party is None:
            card = RETIRED_BOARD
            self._clear_warning(board)
        else:
            card = board_card(party, discord.utils.utcnow())
        try:
            message = await edit_in_channel(self._bot, board.channel, board.message, card)
            if party is None and message.pinned:
                await message.unpin()
        except discord.NotFound:
            self._stale.discard(board)
            await boards.forget(self._bot.engine, board)
        self._clear_warning(board)

    async def _give_up(self, board: Board) -> None:
        """Have a GM told, unless one has been, or the table has no more use for this board."""
        with contextlib.suppress(Refusal):  # The database is busy. The next action tries again.
            if board not in self._stopped and await boards.current(self._bot.engine, board) is not None:
                self._stopped.add(board)
                self._untold[board.table] = board

    def _clear_warning(self, board: Board) -> None:
        self._stopped.discard(board)
        if self._untold.get(board.table) == board:
            del self._untold[board.table]
