"""`/odds`."""

from typing import Annotated

from bot.cards.odds import odds_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine.commands import odds
from bot.rules.common.declaring import Option
from bot.rules.common.options import AttackOptions
from cogs.base import Cog, caller_of, wait_for
from cogs.slash import anywhere, slash


class Odds(Cog):
    """Exact chances."""

    @anywhere
    @slash(
        "[dice] [difficulty] [target] [weapon] [range] [character] [upgrade] [upgrade_difficulty] [called] [skill]"
        " [use] [arc]",
        dice="yygpp, 4D+2 or 2d10; with a target, dice to add to the attack",
    )
    async def odds(
        self,
        interaction: Interaction,
        options: AttackOptions,
        target: Annotated[str | None, Option("Work out an attack on this character", "anyone")] = None,
        character: Annotated[
            str | None, Option("Who attacks, or whose injuries and conditions apply to the dice", "mine")
        ] = None,
    ) -> None:
        """See the exact chances of a roll or an attack, privately."""
        forecast = await wait_for(
            interaction, odds.forecast(self.engine, caller_of(interaction), options, character, target)
        )
        await answer(interaction, odds_card(forecast))
