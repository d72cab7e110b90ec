"""`/hit` and `/stun`: a hit that is known to have landed."""

from discord import app_commands

from bot.client.connection import Interaction
from bot.engine.commands import attacks
from bot.rules.common.options import HitOptions
from cogs.base import Cog
from cogs.options import described
from cogs.suggestions import SEVERAL_OF_ANYONE

_TARGET = ("Who was hit: a name, several with commas, a squad or party", SEVERAL_OF_ANYONE)


class Hitting(Cog):
    """Damage against soak or resistance."""

    @described(target=_TARGET, grip="D6: the Dexterity total already rolled to keep hold of an item")
    @app_commands.command()
    async def hit(
        self,
        interaction: Interaction,
        target: str,
        damage: str | None = None,
        successes: int | None = None,
        advantage: int | None = None,
        triumph: int | None = None,
        weapon: str | None = None,
        attacker: str | None = None,
        qualities: str | None = None,
        resist: str | None = None,
        grip: int | None = None,
        crit: int | None = None,
        arc: str | None = None,
    ) -> None:
        """Apply a hit that has landed."""
        options = HitOptions(damage, successes, advantage, triumph, weapon, qualities, resist, grip, crit, arc=arc)
        await self.act(interaction, attacks.hit, target, attacker, options)

    @described(target=_TARGET)
    @app_commands.command()
    async def stun(
        self,
        interaction: Interaction,
        target: str,
        damage: str | None = None,
        successes: int | None = None,
        advantage: int | None = None,
        triumph: int | None = None,
        weapon: str | None = None,
        attacker: str | None = None,
        qualities: str | None = None,
        resist: str | None = None,
        crit: int | None = None,
    ) -> None:
        """Apply a hit that has landed, on stun."""
        options = HitOptions(damage, successes, advantage, triumph, weapon, qualities, resist, crit=crit, stun=True)
        await self.act(interaction, attacks.hit, target, attacker, options)
