"""`/table export`, `restore` and `delete`. They join the rest of `/table` by inheritance."""

from typing import Annotated

import discord

from bot.cards import archives as cards
from bot.cards.click import Click
from bot.cards.party import board_card
from bot.client.answers import answer, think
from bot.client.connection import Interaction
from bot.engine import exports
from bot.engine.commands import archives, boards
from bot.rules.common import limits
from bot.rules.common.declaring import Option
from bot.rules.common.values import replace
from cogs.base import Cog, caller_of, download, on_click, wait_for
from cogs.slash import slash


class Archives(Cog):
    """Taking a whole table away, and bringing it back."""

    @slash()
    async def export(self, interaction: Interaction) -> None:
        """For the GM: get the whole table as a file."""
        await think(interaction)
        await answer(interaction, cards.export_card(*await archives.export(self.engine, caller_of(interaction))))

    @slash()
    async def restore(
        self, interaction: Interaction, file: Annotated[discord.Attachment, Option("A file from /table export")]
    ) -> None:
        """Bring an exported table back, in a channel that has none."""
        caller = caller_of(interaction)
        await think(interaction)
        async with self.engine.work_queue.join_with_a_file(caller) as worker:
            whole = await worker.run(exports.read, await download(file, limits.EXPORT_BYTES))
            report = await archives.restore(self.engine, caller, whole)
        await self.send(interaction, report)
        if whole.board is not None:
            await self._bring_board_back(interaction, whole.board)

    async def _bring_board_back(self, interaction: Interaction, was: exports.BoardMessage) -> None:
        """Take up the old board if it is in this channel, or else post one. A file can name no message elsewhere."""
        message: int | None = was.message
        if was.channel != interaction.channel_id:
            party = await self.look(interaction, boards.first_look)
            message = await answer(interaction, board_card(party, interaction.created_at))
        if message is not None:
            # The restore has used up the interaction's receipt.
            board, _ = await boards.place(self.engine, replace(caller_of(interaction), receipt=None), message)
            self.bot.boards.refresh(board)
            if interaction.app_permissions.pin_messages:
                await self.bot.boards.pin(board)

    @slash()
    async def delete(self, interaction: Interaction) -> None:
        """For the GM: erase this table, after being handed an export."""
        await think(interaction)
        census, file = await archives.export(self.engine, caller_of(interaction))
        await answer(interaction, cards.confirm_delete_card(census, file))  # The button never arrives without the file.

    @on_click("erase-table")
    async def confirmed(self, interaction: Interaction, click: Click) -> None:
        """Erase the table, and tell the channel. The clicked card is left as it is, since it holds the export."""
        report = await wait_for(interaction, self.engine.act(caller_of(interaction), archives.delete, click.id))
        if report.stale_board is not None:
            self.bot.boards.refresh(report.stale_board)
        await answer(interaction, cards.DELETED)
        await self.engine.database.empty_log()

    @on_click("keep-table")
    async def cancelled(self, interaction: Interaction, click: Click) -> None:
        """Leave the table alone."""
        await answer(interaction, cards.KEPT, in_place=True)
