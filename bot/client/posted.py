"""Remembering the public cards, and redrawing them off the path of any answer."""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Collection, Mapping
from functools import partial

from bot.cards.actions import action_card
from bot.cards.card import Card
from bot.cards.taking_back import STUBS
from bot.client.answers import edit_in_channel, redraws_of
from bot.client.connection import Connection
from bot.client.failures import RETRY_AFTER_S, SEND_FAILURES, may_pass
from bot.engine import posted
from bot.engine.reports import Report
from bot.rules.common.refusal import Refusal
from bot.store.cards import Message, Note

log = logging.getLogger(__name__)

LATELY = 256

Draw = Callable[[], Awaitable[Card | None]]


class PostedCards:
    """Knows which message shows what.

    Nothing depends on a redraw: a card that keeps its old face is harmless, since each click is checked afresh.
    """

    def __init__(self, bot: Connection, icons: Mapping[str, str]) -> None:
        self._bot, self._icons = bot, icons
        self._unstored: list[Note] = []
        self._storing = asyncio.Lock()
        self._queued: set[int] = set()
        # A table and an action. One can be undone before Discord has said which message shows it.
        self._revised_lately: deque[tuple[int, int]] = deque(maxlen=LATELY)

    def note(self, message: Message, report: Report, *, in_place: bool = False) -> None:
        """Remember that a public message shows a report."""
        notes = posted.notes_for(report, message, in_place=in_place)
        if notes and not self._unstored:
            self._bot.spawn(self._store())
        self._unstored += notes
        if any((message.table, action) in self._revised_lately for action in report.actions):
            self.refresh(message)

    def refresh_turn(self, table: int, actions: Collection[int], *, but_for: Collection[int | None]) -> None:
        """Bring the turn's card up to date and put earlier ones away, `but_for` those that have just been drawn."""
        self._bot.spawn(self._refresh_turn(table, actions, but_for))

    async def _refresh_turn(self, table: int, actions: Collection[int], but_for: Collection[int | None]) -> None:
        await self._store()
        try:
            messages = await posted.turn_cards(self._bot.engine, table, actions)
        except Refusal as error:
            log.warning("Could not find the turn cards of table %s: %s", table, error)
            return
        for message in messages:
            if message.id not in but_for:
                self.refresh(message)

    def refresh(self, message: Message) -> None:
        """Redraw a message as it now should be. Whatever happens before that begins is drawn with it."""
        if message.id not in self._queued:
            self._queued.add(message.id)
            self.redraw(message, partial(self._as_it_stands, message))

    def put_away(self, message: Message, turn: int) -> None:
        """Redraw the card of a turn that has passed, even if it was never noted."""
        self.redraw(message, partial(self._as_it_stands, message, turn))

    def revise(self, table: int, actions: Collection[int], *, but_for: int | None = None) -> None:
        """Redraw the cards of actions that have been taken back or put back, `but_for` the message that says so."""
        self._revised_lately.extend((table, action) for action in actions)
        self._bot.spawn(self._revise(table, actions, but_for))

    def redraw(self, message: Message, draw: Draw, failures: int = 0) -> None:
        """Edit a message soon, in turn with its clicks. `draw` runs when its turn has come, and may give None."""
        self._bot.spawn(self._redraw(message, draw, failures))

    async def _store(self) -> None:
        """Store all that has been noted. Whatever is noted during one commit goes together in the next."""
        async with self._storing:
            notes, self._unstored = self._unstored, []
            try:
                if notes:
                    await posted.store(self._bot.engine, notes)
            except Refusal as error:
                log.warning("Could not note %d cards: %s", len(notes), error)

    async def _revise(self, table: int, actions: Collection[int], but_for: int | None) -> None:
        await self._store()
        try:
            messages = await posted.outdated_by(self._bot.engine, table, actions)
        except Refusal as error:
            log.warning("Could not find the outdated cards of table %s: %s", table, error)
            return
        for message in messages:
            if message.id != but_for:
                self.refresh(message)

    async def _as_it_stands(self, message: Message, turn: int = 0) -> Card | None:
        self._queued.discard(message.id)
        await self._store()
        shown = await posted.as_it_stands(self._bot.engine, message, turn)
        if isinstance(shown, Report):
            return action_card(shown, self._icons)
        return None if shown is None else STUBS[shown]

    async def _redraw(self, message: Message, draw: Draw, failures: int) -> None:
        redraws = redraws_of(message.id)
        try:
            async with redraws.turn:
                if (card := await draw()) is not None and not card.private:
                    await edit_in_channel(self._bot, message.channel, message.id, card)
        except (*SEND_FAILURES, Refusal) as error:
            log.info("Could not redraw a card of table %s: %s", message.table, error)
            if may_pass(error) and failures < len(RETRY_AFTER_S):
                asyncio.get_running_loop().call_later(RETRY_AFTER_S[failures], self.redraw, message, draw, failures + 1)
