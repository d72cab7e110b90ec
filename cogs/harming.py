"""`/wound`, `/strain`, `/heal`, `/stamina` and `/fate`: changing a body by a stated amount."""

from typing import Annotated, Literal

from bot.client.connection import Interaction
from bot.engine.commands import harm
from bot.games.d6 import stamina
from bot.games.ffg.harm import strain
from bot.rules.common.declaring import Option
from bot.rules.common.options import HealOptions
from cogs.base import Cog
from cogs.options import SomeOfAnyone
from cogs.slash import slash


class Harming(Cog):
    """Harm and healing with no roll."""

    @slash()
    async def wound(
        self,
        interaction: Interaction,
        amount: Annotated[int, Option("FFG: wounds. D6: Damage Points, or the margin to read off the wound chart")],
        target: SomeOfAnyone = None,
    ) -> None:
        """Deal harm that nothing soaks or resists."""
        await self.act(interaction, harm.wound, target, amount)

    @slash()
    async def strain(
        self, interaction: Interaction, amount: Annotated[int, Option("How much strain")], target: SomeOfAnyone = None
    ) -> None:
        """FFG: deal strain that nothing soaks, as from fear or heat."""
        await self.act(interaction, strain, target, amount)

    @slash()
    async def heal(self, interaction: Interaction, *, target: SomeOfAnyone = None, options: HealOptions) -> None:
        """Take away harm by a stated amount, or remove one Critical Injury."""
        await self.act(interaction, harm.heal, target, options)

    @slash()
    async def stamina(
        self,
        interaction: Interaction,
        target: Annotated[str | None, Option("Which character; everyone alive if left out", "anyone")] = None,
        rolled: Annotated[str | None, Option("The total that real dice showed")] = None,
    ) -> None:
        """D6, for the GM: roll Stamina Points afresh for a new adventure."""
        await self.act(interaction, stamina.roll, target, rolled)

    @slash()
    async def fate(
        self,
        interaction: Interaction,
        target: Annotated[str, Option("Whose fate", "anyone")],
        outcome: Annotated[Literal["dies", "survives"], Option("Survival leaves them Incapacitated and stable")],
        reason: Annotated[str | None, Option("What happens in the story; survival needs one")] = None,
    ) -> None:
        """For the GM: have the last word on life and death."""
        await self.act(interaction, harm.fate, target, reason, survives=outcome == "survives")
