"""`/roll`, `/check` and `/defend`."""

from discord import app_commands

from bot.cards.click import Click
from bot.cards.wording.common.rolls import label_on
from bot.client.connection import Interaction
from bot.engine.commands import defenses, rolls
from bot.rules.common.options import CheckOptions, Show
from bot.rules.d6.skills import PARRIES
from cogs.base import Cog, caller_of, on_click, picked_offer
from cogs.options import anywhere, described, talents_for
from cogs.suggestions import ANYONE, MINE, fixed

_SHOW = "Who sees it; gm is a blind roll, which only a GM can open"


class Rolling(Cog):
    """Dice."""

    @anywhere
    @described(
        dice="yygpp, 2y 1g 2p, 4D+2, d100",
        show=_SHOW,
        character=("Apply this character's injuries and conditions", MINE),
    )
    @app_commands.command()
    async def roll(
        self,
        interaction: Interaction,
        dice: str,
        label: str | None = None,
        show: Show = "everyone",
        character: str | None = None,
        upgrade: int | None = None,
        upgrade_difficulty: int | None = None,
    ) -> None:
        """Roll any dice."""
        options = CheckOptions(dice=dice, label=label, upgrade=upgrade, upgrade_difficulty=upgrade_difficulty)
        await self.send(interaction, await rolls.roll(self.engine, caller_of(interaction), options, character, show))

    @described(
        against=("An opposed check: a name, or a name and their skill, as in Vorn discipline", ANYONE),
        use=talents_for("check"),
        counter="FFG: a talent that the opponent pays for, as in intimidating 2",
        assist=("FFG: who helps, lending a better characteristic or ranks, or else a boost", ANYONE),
        show=_SHOW,
    )
    @app_commands.command()
    async def check(
        self,
        interaction: Interaction,
        skill: str,
        difficulty: str | None = None,
        dice: str | None = None,
        character: str | None = None,
        rolled: str | None = None,
        show: Show = "everyone",
        upgrade: int | None = None,
        upgrade_difficulty: int | None = None,
        actions: int | None = None,
        force_point: bool | None = None,
        against: str | None = None,
        destiny: bool | None = None,
        assist: str | None = None,
        use: str | None = None,
        counter: str | None = None,
    ) -> None:
        """Roll a skill from the sheet, with injuries and conditions applied."""
        options = CheckOptions(
            skill=skill,
            difficulty=difficulty,
            dice=dice,
            rolled=rolled,
            upgrade=upgrade,
            upgrade_difficulty=upgrade_difficulty,
            actions=actions,
            force_point=force_point,
            against=against,
            destiny=destiny,
            assist=assist,
            use=use,
            counter=counter,
        )
        await self.act(interaction, rolls.check, character, options, show)

    @described(
        skill=("Dodge if left out, or a parry", fixed("dodge", *PARRIES)),
        full="The round's only action: it adds to the difficulty instead of replacing it",
        rolled="The total that real dice showed",
        dice="Dice to add or take away: +1D, -2",
    )
    @app_commands.command()
    async def defend(
        self,
        interaction: Interaction,
        skill: str | None = None,
        full: bool = False,
        character: str | None = None,
        rolled: str | None = None,
        dice: str | None = None,
        actions: int | None = None,
        force_point: bool | None = None,
    ) -> None:
        """D6: dodge or parry, to set how hard you are to hit this round."""
        options = CheckOptions(skill=skill, rolled=rolled, dice=dice, actions=actions, force_point=force_point)
        await self.act(interaction, rolls.defend, character, options, full=full)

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
        upgrade, upgrade_difficulty, dice = click.argument.split(",")
        options = CheckOptions(
            dice=dice,
            label=label_on("".join(embed.description or "" for embed in interaction.message.embeds)),
            upgrade=int(upgrade) if upgrade else None,
            upgrade_difficulty=int(upgrade_difficulty) if upgrade_difficulty else None,
        )
        show: Show = "me" if interaction.message.flags.ephemeral else "everyone"
        await self.send(interaction, await rolls.roll(self.engine, caller_of(interaction), options, None, show))
