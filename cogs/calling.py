"""`/call`, and the buttons on its card."""

from typing import Annotated

from bot.cards.click import Click
from bot.cards.taking_back import blocked_card
from bot.client.answers import answer
from bot.client.clicks import chosen
from bot.client.connection import Interaction
from bot.engine import undo
from bot.engine.commands import calls
from bot.rules.common.declaring import Option
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.values import replace
from cogs.base import Cog, on_click
from cogs.slash import slash


class Calling(Cog):
    """One check for the whole party, on one card."""

    @slash(
        "skill [difficulty] [fear] [show] [target] [dice]",
        fixed={"out_of_turn": True},
        skill=("Which skill", "target's skills"),
    )
    async def call(
        self,
        interaction: Interaction,
        options: CheckOptions,
        show: Annotated[
            Show, Option("Who sees the results. gm: players roll blind. me: rolled at once, and they never know")
        ] = "everyone",
        target: Annotated[
            str | None,
            Option("Who rolls: a name, or several with commas; every PC who is up if left out", "several of anyone"),
        ] = None,
    ) -> None:
        """For the GM: have everyone roll a skill, on one card."""
        await self.act(interaction, calls.call, target, replace(options, fear=options.fear or None), show)

    @on_click("roll-called")
    async def roll(self, interaction: Interaction, click: Click) -> None:
        """Roll for the clicker's characters."""
        await self.update(interaction, calls.roll_mine, click.id)

    @on_click("roll-rest")
    async def roll_the_rest(self, interaction: Interaction, click: Click) -> None:
        """Roll for those who are absent."""
        await self.update(interaction, calls.roll_the_rest, click.id)

    @on_click("point-called")
    async def add_point(self, interaction: Interaction, click: Click) -> None:
        """Add a Character Point to the clicker's roll."""
        await self.update(interaction, calls.add_point, click.id, click.stamp)

    @on_click("open-roll")
    async def open_roll(self, interaction: Interaction, click: Click) -> None:
        """Post one roll's own card, with all that can be spent from it."""
        await self.send(interaction, await self.look(interaction, calls.open_roll, click.id, chosen(interaction)[0]))

    @on_click("open-call")
    async def reopen(self, interaction: Interaction, click: Click) -> None:
        """Post a call's card again, as its rolls now stand."""
        await self.send(interaction, await self.look(interaction, calls.show_again, click.id))

    @on_click("undo-called")
    async def take_back(self, interaction: Interaction, click: Click) -> None:
        """Undo the clicker's roll. For a GM it is the latest roll, and with none the call itself."""
        try:
            await self.update(interaction, undo.undo_on_call, click.id, click.stamp)
        except undo.Blocked as blocked:
            await answer(interaction, blocked_card(blocked))
