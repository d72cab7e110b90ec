"""`/recover`: healing by the rules."""

from discord import app_commands
from discord.ext import commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import recovery
from bot.rules.common.options import AidOptions
from cogs.base import Cog, caller_of, on_click, wait_for
from cogs.options import described, talents_for
from cogs.suggestions import ANYONE, MINE, SEVERAL_OF_ANYONE, fixed

_CARER = ("FFG: who cares for them, for their talents. D6: who runs the bacta tank", ANYONE)
_PARTY = ("Which character; the whole party if left out", SEVERAL_OF_ANYONE)


class Recovering(Cog, commands.GroupCog, group_name="recover"):
    """Healing by the rules."""

    @described(healer=("Who gives it, for their talents; your character if left out", MINE))
    @app_commands.command()
    async def stimpack(self, interaction: Interaction, target: str | None = None, healer: str | None = None) -> None:
        """FFG: use a stimpack, which heals 5 wounds, then 4, 3, 2 and 1 in one day."""
        await self.act(interaction, recovery.aid, target, healer, AidOptions(aid="stimpack"))

    @described()
    @app_commands.command()
    async def patch(self, interaction: Interaction, target: str | None = None) -> None:
        """FFG: use a repair patch on a droid, which heals 3 wounds, five times a day."""
        await self.act(interaction, recovery.aid, target, None, AidOptions(aid="patch"))

    @described(use=talents_for("treatment"))
    @app_commands.command()
    async def medicine(
        self,
        interaction: Interaction,
        target: str | None = None,
        healer: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
        use: str | None = None,
    ) -> None:
        """FFG: treat wounds with Medicine, or Mechanics for a droid, once an encounter."""
        await self.act(
            interaction, recovery.aid, target, healer, AidOptions(aid="medicine", dice=dice, rolled=rolled, use=use)
        )

    @described(use=talents_for("treatment"))
    @app_commands.command()
    async def injury(
        self,
        interaction: Interaction,
        target: str | None = None,
        healer: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
        injury: str | None = None,
        use: str | None = None,
    ) -> None:
        """FFG: treat one Critical Injury, once a week."""
        await self.act(
            interaction,
            recovery.aid,
            target,
            healer,
            AidOptions(aid="injury", dice=dice, rolled=rolled, injury=injury, use=use),
        )

    @described(skill=("The better of the two if left out", fixed("Cool", "Discipline")))
    @app_commands.command()
    async def strain(
        self,
        interaction: Interaction,
        target: str | None = None,
        healer: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
        skill: str | None = None,
    ) -> None:
        """FFG: recover strain after an encounter."""
        await self.act(
            interaction, recovery.aid, target, healer, AidOptions(aid="strain", dice=dice, rolled=rolled, skill=skill)
        )

    @described()
    @app_commands.command()
    async def medpac(
        self,
        interaction: Interaction,
        target: str | None = None,
        healer: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
    ) -> None:
        """D6: use a medpac, which is harder each time in a day."""
        await self.act(interaction, recovery.aid, target, healer, AidOptions(aid="medpac", dice=dice, rolled=rolled))

    @described()
    @app_commands.command()
    async def stabilize(
        self,
        interaction: Interaction,
        target: str | None = None,
        healer: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
    ) -> None:
        """D6: stop the death rolls of someone who is Mortally Wounded."""
        await self.act(interaction, recovery.aid, target, healer, AidOptions(aid="stabilize", dice=dice, rolled=rolled))

    @described(target=_PARTY, healer=_CARER, days="How many days; 1 if left out")
    @app_commands.command()
    async def rest(
        self, interaction: Interaction, target: str | None = None, days: int | None = None, healer: str | None = None
    ) -> None:
        """For the GM: pass days at rest, which also renews what is limited by the day or the week."""
        await self._pass_days(interaction, target, days, healer, bacta=False)

    @described(target=_PARTY, healer=_CARER, days="How many days; if left out, 1 in FFG and as long as it takes in D6")
    @app_commands.command()
    async def bacta(
        self, interaction: Interaction, target: str | None = None, days: int | None = None, healer: str | None = None
    ) -> None:
        """For the GM: pass days in a bacta tank, or a droid's oil bath."""
        await self._pass_days(interaction, target, days, healer, bacta=True)

    @on_click("recover-strain")
    async def recover_strain(self, interaction: Interaction, click: Click) -> None:
        """Recover strain, from the card that ends an encounter."""
        await self.act(interaction, recovery.recover_strain)

    async def _pass_days(
        self, interaction: Interaction, target: str | None, days: int | None, healer: str | None, *, bacta: bool
    ) -> None:
        passing = recovery.pass_days(self.engine, caller_of(interaction), target, days, healer, bacta=bacta)
        await self.send(interaction, await wait_for(interaction, passing))
