"""`/odds`."""

from discord import app_commands

from bot.cards.odds import odds_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine.commands import odds
from bot.rules.common.options import AttackOptions
from cogs.base import Cog, caller_of, wait_for
from cogs.options import anywhere, described, talents_for
from cogs.suggestions import ANYONE, MINE, vocabulary


class Odds(Cog):
    """Exact chances."""

    @anywhere
    @described(
        dice="yygpp, 4D+2 or 2d10; with a target, dice to add to the attack",
        use=talents_for("check"),
        skill=("FFG: work out a check of this skill, from the sheet", vocabulary("skill", "character")),
        target=("Work out an attack on this character", ANYONE),
        character=("Who attacks, or whose injuries and conditions apply to the dice", MINE),
    )
    @app_commands.command()
    async def odds(
        self,
        interaction: Interaction,
        dice: str | None = None,
        difficulty: str | None = None,
        target: str | None = None,
        weapon: str | None = None,
        range: str | None = None,
        character: str | None = None,
        upgrade: int | None = None,
        upgrade_difficulty: int | None = None,
        called: str | None = None,
        skill: str | None = None,
        use: str | None = None,
        arc: str | None = None,
    ) -> None:
        """See the exact chances of a roll or an attack, privately."""
        options = AttackOptions(
            dice=dice,
            difficulty=difficulty,
            weapon=weapon,
            range=range,
            upgrade=upgrade,
            upgrade_difficulty=upgrade_difficulty,
            called=called,
            skill=skill,
            use=use,
            arc=arc,
        )
        forecast = await wait_for(
            interaction, odds.forecast(self.engine, caller_of(interaction), options, character, target)
        )
        await answer(interaction, odds_card(forecast))
