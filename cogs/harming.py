"""`/wound`, `/strain`, `/heal`, `/stamina` and `/fate`: changing a body by a stated amount."""

from typing import Literal

from discord import app_commands

from bot.client.connection import Interaction
from bot.engine.commands import harm
from bot.rules.common.options import HealOptions
from cogs.base import Cog
from cogs.options import SOME_OF_ANYONE, described
from cogs.suggestions import ANYONE


class Harming(Cog):
    """Harm and healing with no roll."""

    @described(
        target=SOME_OF_ANYONE, amount="FFG: wounds. D6: Damage Points, or the margin to read off the wound chart"
    )
    @app_commands.command()
    async def wound(self, interaction: Interaction, amount: int, target: str | None = None) -> None:
        """Deal harm that nothing soaks or resists."""
        await self.act(interaction, harm.wound, target, amount)

    @described(target=SOME_OF_ANYONE, amount="How much strain")
    @app_commands.command()
    async def strain(self, interaction: Interaction, amount: int, target: str | None = None) -> None:
        """FFG: deal strain that nothing soaks, as from fear or heat."""
        await self.act(interaction, harm.strain, target, amount)

    @described(
        target=SOME_OF_ANYONE,
        wounds="FFG: wounds. Published D6: wound levels",
        strain="FFG: strain",
        stamina="D6: Stamina Points",
        stun="D6: rounds of stun",
    )
    @app_commands.command()
    async def heal(
        self,
        interaction: Interaction,
        target: str | None = None,
        wounds: int | None = None,
        strain: int | None = None,
        stamina: int | None = None,
        stun: int | None = None,
        injury: str | None = None,
    ) -> None:
        """Take away harm by a stated amount, or remove one Critical Injury."""
        await self.act(interaction, harm.heal, target, HealOptions(wounds, strain, stamina, stun, injury))

    @described(target=("Which character; everyone alive if left out", ANYONE), rolled="The total that real dice showed")
    @app_commands.command()
    async def stamina(self, interaction: Interaction, target: str | None = None, rolled: str | None = None) -> None:
        """D6, for the GM: roll Stamina Points afresh for a new adventure."""
        await self.act(interaction, harm.stamina, target, rolled)

    @described(
        target=("Whose fate", ANYONE),
        outcome="Survival leaves them Incapacitated and stable",
        reason="What happens in the story; survival needs one",
    )
    @app_commands.command()
    async def fate(
        self, interaction: Interaction, target: str, outcome: Literal["dies", "survives"], reason: str | None = None
    ) -> None:
        """For the GM: have the last word on life and death."""
        await self.act(interaction, harm.fate, target, reason, survives=outcome == "survives")
