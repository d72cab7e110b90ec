"""`/status` and `/board`."""

from typing import Annotated, Literal

from bot.cards.card import notice
from bot.cards.party import board_card, party_card
from bot.cards.portrait import portrait_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import boards
from bot.rules.common.declaring import Option
from cogs.base import Cog, caller_of
from cogs.slash import slash


class Status(Cog):
    """How everyone stands."""

    @slash()
    async def status(
        self,
        interaction: Interaction,
        target: Annotated[str | None, Option("One character in full; the whole party if left out", "anyone")] = None,
        show: Annotated[Literal["everyone", "me"], Option("Who sees the answer")] = "everyone",
    ) -> None:
        """Show the party at a glance, or one character in full."""
        if target is None:
            card = party_card(await self.look(interaction, queries.party), private=show == "me")
        else:
            portrait = await self.look(interaction, queries.portrait, target)
            card = portrait_card(portrait, with_sheet=False, private=show == "me" or portrait.who.offstage)
        await answer(interaction, card)

    @slash()
    async def board(self, interaction: Interaction) -> None:
        """Post a party board that keeps itself up to date."""
        party = await self.look(interaction, boards.first_look)
        if (message := await answer(interaction, board_card(party, interaction.created_at))) is None:
            return
        board, replaced = await boards.place(self.engine, caller_of(interaction), message)
        self.bot.boards.refresh(board)  # Something may have happened while it was being posted.
        if replaced is not None:
            self.bot.boards.refresh(replaced)
        if interaction.app_permissions.pin_messages:
            await self.bot.boards.pin(board)
        if not interaction.app_permissions.view_channel:
            await answer(interaction, notice("The board cannot update", "Give me View Channel here, and it will."))
