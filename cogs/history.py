"""`/undo` and `/log`."""

from typing import Annotated

from bot.cards.click import Click
from bot.cards.log import log_card
from bot.cards.taking_back import blocked_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine import queries, reversing, undo
from bot.engine.core import Command
from bot.rules.common import limits
from bot.rules.common.declaring import Option
from cogs.base import Cog, P, on_click
from cogs.slash import slash


class History(Cog):
    """What has happened, and taking it back."""

    @slash()
    async def undo(
        self,
        interaction: Interaction,
        action: Annotated[
            int | None,
            Option("The number on its card or in /log; your last action if left out", high=limits.ACTION_NUMBER),
        ] = None,
    ) -> None:
        """Take back an action."""
        await self._undo(interaction, undo.undo, action)

    @slash()
    async def log(
        self,
        interaction: Interaction,
        character: Annotated[str | None, Option("Only what happened to this character", "anyone")] = None,
    ) -> None:
        """Show who changed what."""
        await answer(interaction, log_card(await self.look(interaction, queries.log, character, 0)))

    @on_click("undo")
    async def clicked_undo(self, interaction: Interaction, click: Click) -> None:
        """Undo, or redo, the action of a card."""
        await self._undo(interaction, undo.undo, click.id)

    @on_click("undo-all")
    async def clicked_undo_all(self, interaction: Interaction, click: Click) -> None:
        """Undo an action together with the later ones that are in its way."""
        await self._undo(interaction, undo.undo_chain, click.id, click.argument)

    @on_click("reverse")
    async def clicked_reverse(self, interaction: Interaction, click: Click) -> None:
        """Take off what an old hit did, and leave all that came after."""
        await self.act(interaction, reversing.reverse, click.id)

    async def _undo(self, interaction: Interaction, command: Command[P], *args: P.args, **kwargs: P.kwargs) -> None:
        try:
            await self.act(interaction, command, *args, **kwargs)
        except undo.Blocked as blocked:
            reversible = await self.look(interaction, reversing.can_reverse, blocked.number)
            await answer(interaction, blocked_card(blocked, reversible))
