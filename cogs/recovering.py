"""`/recover`: healing by the rules."""

from typing import Annotated

from discord.ext import commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import recovery
from bot.rules.common.declaring import Option
from bot.rules.common.options import AidOptions
from cogs.base import Cog, caller_of, on_click, wait_for
from cogs.options import Anyone
from cogs.slash import slash

_Healer = Annotated[str | None, Option("Who makes the check; your character if left out", "mine")]
_Party = Annotated[str | None, Option("Which character; the whole party if left out", "several of anyone")]
_Carer = Annotated[
    str | None, Option("FFG: who cares for them, for their talents. D6: who runs the bacta tank", "anyone")
]


class Recovering(Cog, commands.GroupCog, group_name="recover"):
    """Healing by the rules."""

    @slash()
    async def stimpack(
        self,
        interaction: Interaction,
        target: Anyone = None,
        healer: Annotated[
            str | None, Option("Who gives it, for their talents; your character if left out", "mine")
        ] = None,
    ) -> None:
        """FFG: use a stimpack, which heals 5 wounds, then 4, 3, 2 and 1 in one day."""
        await self.act(interaction, recovery.aid, target, healer, AidOptions(aid="stimpack"))

    @slash()
    async def patch(self, interaction: Interaction, target: Anyone = None) -> None:
        """FFG: use a repair patch on a droid, which heals 3 wounds, five times a day."""
        await self.act(interaction, recovery.aid, target, None, AidOptions(aid="patch"))

    @slash("[target] [healer] [dice] [rolled] [use]", fixed={"aid": "medicine"})
    async def medicine(
        self, interaction: Interaction, options: AidOptions, target: Anyone = None, healer: _Healer = None
    ) -> None:
        """FFG: treat wounds with Medicine, or Mechanics for a droid, once an encounter."""
        await self.act(interaction, recovery.aid, target, healer, options)

    @slash("[target] [healer] [dice] [rolled] [injury] [use]", fixed={"aid": "injury"})
    async def injury(
        self, interaction: Interaction, options: AidOptions, target: Anyone = None, healer: _Healer = None
    ) -> None:
        """FFG: treat one Critical Injury, once a week."""
        await self.act(interaction, recovery.aid, target, healer, options)

    @slash("[target] [healer] [dice] [rolled] [skill]", fixed={"aid": "strain"})
    async def strain(
        self, interaction: Interaction, options: AidOptions, target: Anyone = None, healer: _Healer = None
    ) -> None:
        """FFG: recover strain after an encounter."""
        await self.act(interaction, recovery.aid, target, healer, options)

    @slash("[target] [healer] [dice] [rolled]", fixed={"aid": "medpac"})
    async def medpac(
        self, interaction: Interaction, options: AidOptions, target: Anyone = None, healer: _Healer = None
    ) -> None:
        """D6: use a medpac, which is harder each time in a day."""
        await self.act(interaction, recovery.aid, target, healer, options)

    @slash("[target] [healer] [dice] [rolled]", fixed={"aid": "stabilize"})
    async def stabilize(
        self, interaction: Interaction, options: AidOptions, target: Anyone = None, healer: _Healer = None
    ) -> None:
        """D6: stop the death rolls of someone who is Mortally Wounded."""
        await self.act(interaction, recovery.aid, target, healer, options)

    @slash()
    async def rest(
        self,
        interaction: Interaction,
        target: _Party = None,
        days: Annotated[int | None, Option("How many days; 1 if left out")] = None,
        healer: _Carer = None,
    ) -> None:
        """For the GM: pass days at rest, which also renews what is limited by the day or the week."""
        await self._pass_days(interaction, target, days, healer, bacta=False)

    @slash()
    async def bacta(
        self,
        interaction: Interaction,
        target: _Party = None,
        days: Annotated[
            int | None, Option("How many days; if left out, 1 in FFG and as long as it takes in D6")
        ] = None,
        healer: _Carer = None,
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
