"""`/crit`."""

from typing import Annotated

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.games.ffg import criticals
from bot.rules.common import limits
from bot.rules.common.declaring import Option
from bot.rules.common.typed import number
from bot.rules.common.values import replace
from cogs.base import Cog, caller_of, on_click
from cogs.slash import anywhere, slash


class Criticals(Cog):
    """Critical Injuries."""

    @anywhere
    @slash()
    async def crit(
        self,
        interaction: Interaction,
        target: Annotated[str | None, Option("Who suffers it; if left out, it is only rolled", "anyone")] = None,
        modifier: Annotated[
            int,
            Option("Added to the roll; unhealed injuries and Durable are counted for you", low=limits.LOWEST_MODIFIER),
        ] = 0,
        rolled: Annotated[str | None, Option("The bare d100, from real dice")] = None,
    ) -> None:
        """FFG: roll and record a Critical Injury."""
        roll = None if rolled is None else number(rolled, "`rolled`, the bare d100,", 1, 100)
        if target is None:
            await self.send(
                interaction, await criticals.loose_critical(self.engine, caller_of(interaction), modifier, roll)
            )
        else:
            await self.act(interaction, criticals.critical, target, modifier, roll, by_hand=roll is not None)

    @on_click("take-critical")
    async def apply_to_me(self, interaction: Interaction, click: Click) -> None:
        """Put a loose roll on the clicker's character. The card itself is the receipt, so it is taken once."""
        caller = replace(caller_of(interaction), receipt=interaction.message.id if interaction.message else None)
        roll, modifier, source = click.argument.split(",")
        by_hand = source == "hand"
        report = await self.engine.act(caller, criticals.critical, None, int(modifier), int(roll), by_hand=by_hand)
        await self.send(interaction, report, in_place=True)
