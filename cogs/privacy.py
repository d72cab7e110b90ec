"""`/privacy`."""

import asyncio

from bot.cards import privacy as cards
from bot.cards.card import Colour, notice
from bot.cards.click import Click
from bot.client.answers import answer, think
from bot.client.bot import Bacta
from bot.client.connection import Interaction
from bot.engine.commands import privacy
from bot.rules.common.refusal import Refusal
from cogs.base import Cog, on_click
from cogs.slash import anywhere, slash


class Privacy(Cog):
    """What is stored about a user, and erasing it."""

    def __init__(self, bot: Bacta) -> None:
        super().__init__(bot)
        # An erasure reads the whole database, so one runs at a time, and nobody queues twice.
        self._turn = asyncio.Lock()
        self._queued: set[int] = set()

    @anywhere
    @slash()
    async def privacy(self, interaction: Interaction) -> None:
        """See what is stored about you, and erase your id."""
        await answer(interaction, cards.privacy_card(self.bot.erase_after_days))

    @on_click("ask-to-forget")
    async def ask(self, interaction: Interaction, click: Click) -> None:
        """Say what erasing would do."""
        await answer(interaction, cards.CONFIRM, in_place=True)

    @on_click("remember")
    async def cancelled(self, interaction: Interaction, click: Click) -> None:
        """Erase nothing."""
        await answer(interaction, cards.KEPT, in_place=True)

    @on_click("forget")
    async def confirmed(self, interaction: Interaction, click: Click) -> None:
        """Erase the id of whoever clicked."""
        user = interaction.user.id
        if user in self._queued:
            raise Refusal("I am erasing your id already.")
        self._queued.add(user)
        try:
            await think(interaction)
            async with self._turn:
                card = cards.erased_card(await privacy.forget_user(self.engine, user))
        except Refusal:  # Its usual answer would say that nothing has changed.
            card = notice("Your id is not all erased", "My database was too busy. Click again.", Colour.WARNING)
        finally:
            self._queued.remove(user)
        await answer(interaction, card)
