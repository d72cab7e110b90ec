"""`/hit` and `/stun`: a hit that is known to have landed."""

from typing import Annotated

from bot.client.connection import Interaction
from bot.engine.commands import attacks
from bot.rules.common.declaring import Option
from bot.rules.common.options import HitOptions
from cogs.base import Cog
from cogs.slash import slash

_Target = Annotated[str, Option("Who was hit: a name, several with commas, a squad or party", "several of anyone")]
_Attacker = Annotated[str | None, Option("Who dealt it, for their Brawn or Strength, talents and weapons", "anyone")]


class Hitting(Cog):
    """Damage against soak or resistance."""

    @slash(
        "target [damage] [successes] [advantage] [triumph] [weapon] [attacker] [qualities] [resist] [grip] [crit] [arc]"
    )
    async def hit(
        self, interaction: Interaction, options: HitOptions, target: _Target, attacker: _Attacker = None
    ) -> None:
        """Apply a hit that has landed."""
        await self.act(interaction, attacks.hit, target, attacker, options)

    @slash(
        "target [damage] [successes] [advantage] [triumph] [weapon] [attacker] [qualities] [resist] [crit]",
        fixed={"stun": True},
    )
    async def stun(
        self, interaction: Interaction, options: HitOptions, target: _Target, attacker: _Attacker = None
    ) -> None:
        """Apply a hit that has landed, on stun."""
        await self.act(interaction, attacks.hit, target, attacker, options)
