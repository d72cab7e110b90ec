"""`/roll`, `/check` and `/defend`."""

from typing import Annotated

from bot.cards.click import Click
from bot.cards.wording.common.rolls import label_on
from bot.client.connection import Interaction
from bot.engine.commands import dice, rolls
from bot.games.d6 import defenses
from bot.rules.common.declaring import Option
from bot.rules.common.options import CheckOptions, Show
from bot.rules.d6.skills import PARRIES
from cogs.base import Cog, caller_of, on_click, picked_offer
from cogs.options import Mine
from cogs.slash import anywhere, slash

_Show = Annotated[Show, Option("Who sees it; gm is a blind roll, which only a GM can open")]


class Rolling(Cog):
    """Dice."""

    @anywhere
    @slash("dice [label] [show] [character] [upgrade] [upgrade_difficulty]", dice="yygpp, 2y 1g 2p, 4D+2, d100")
    async def roll(
        self,
        interaction: Interaction,
        options: CheckOptions,
        show: _Show = "everyone",
        character: Annotated[str | None, Option("Apply this character's injuries and conditions", "mine")] = None,
    ) -> None:
        """Roll any dice."""
        await self.send(interaction, await dice.roll(self.engine, caller_of(interaction), options, character, show))

    @slash(
        "skill [difficulty] [dice] [character] [rolled] [show] [upgrade] [upgrade_difficulty] [actions]"
        " [force_point] [against] [destiny] [assist] [use] [counter] [say]"
    )
    async def check(
        self, interaction: Interaction, options: CheckOptions, character: Mine = None, show: _Show = "everyone"
    ) -> None:
        """Roll a skill from the sheet, with injuries and conditions applied."""
        await self.act(interaction, rolls.check, character, options, show)

    @slash(
        "[skill] [full] [character] [rolled] [dice] [actions] [force_point]",
        skill=("Dodge if left out, or a parry", ("dodge", *PARRIES)),
        rolled="The total that real dice showed",
        dice="Dice to add or take away: +1D, -2",
    )
    async def defend(
        self,
        interaction: Interaction,
        options: CheckOptions,
        full: Annotated[
            bool, Option("The round's only action: it adds to the difficulty instead of replacing it")
        ] = False,
        character: Mine = None,
    ) -> None:
        """D6: dodge or parry, to set how hard you are to hit this round."""
        await self.act(interaction, defenses.defend, character, options, full=full)

    @on_click("grip")
    async def save_grip(self, interaction: Interaction, click: Click) -> None:
        """Add a Character Point to a grip roll that followed a wound or a blast."""
        if not await self.is_double_click(interaction):
            await self.act(interaction, defenses.save_grip, click.id)

    @on_click("roll-offer")
    async def take(self, interaction: Interaction, click: Click) -> None:
        """Spend from a roll, or add to it."""
        await self.update(interaction, rolls.take, click.id, click.stamp, *picked_offer(interaction, click))

    @on_click("roll")
    async def close_menu(self, interaction: Interaction, click: Click) -> None:
        """Go back from a menu to the roll's buttons."""
        await self.update(interaction, rolls.refresh, click.id)

    @on_click("again")
    async def check_again(self, interaction: Interaction, click: Click) -> None:
        """Make a character's roll again."""
        if not await self.is_double_click(interaction):
            await self.act(interaction, rolls.again, click.id)

    @on_click("reroll")
    async def roll_again(self, interaction: Interaction, click: Click) -> None:
        """Roll loose dice again. They are in the button, and their label is on the card."""
        if interaction.message is None or await self.is_double_click(interaction):
            return
        upgrade, upgrade_difficulty, pool = click.argument.split(",")
        options = CheckOptions(
            dice=pool,
            label=label_on("".join(embed.description or "" for embed in interaction.message.embeds)),
            upgrade=int(upgrade) if upgrade else None,
            upgrade_difficulty=int(upgrade_difficulty) if upgrade_difficulty else None,
        )
        show: Show = "me" if interaction.message.flags.ephemeral else "everyone"
        await self.send(interaction, await dice.roll(self.engine, caller_of(interaction), options, None, show))
