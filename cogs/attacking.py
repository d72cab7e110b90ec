"""`/attack`, and the buttons on the card of any attack or hit."""

from typing import Annotated

from bot.cards.click import Click
from bot.client.clicks import chosen
from bot.client.connection import Interaction
from bot.engine.commands import attacks, volleys
from bot.rules.common.declaring import Option
from bot.rules.common.options import TALENTS, AttackOptions
from cogs.base import Cog, on_click, picked_offer
from cogs.slash import slash


class Attacking(Cog):
    """The whole attack."""

    @slash(
        "target [weapon] [range] [stun] [autofire] [damage] [resist] [difficulty] [dice] [character] [rolled]"
        " [upgrade] [upgrade_difficulty] [actions] [force_point] [called] [destiny] [offhand] [combine] [leader]"
        " [command] [use] [arc] [say]",
        difficulty="In place of the range's, and of any dodge. In D6, +2D adds to it",
        use=(TALENTS, "attack talents"),
    )
    async def attack(
        self,
        interaction: Interaction,
        options: AttackOptions,
        target: Annotated[str, Option("Who is attacked; for a volley, a list with commas", "several of anyone")],
        character: Annotated[
            str | None,
            Option("Who attacks; your character if left out. A squad or a list fires a volley", "several of mine"),
        ] = None,
        leader: Annotated[
            str | None, Option("D6: who rolls command for a combined shot; with nobody, it succeeds", "mine")
        ] = None,
    ) -> None:
        """Make a whole attack: pool, defence, roll and damage."""
        await self.act(interaction, volleys.typed_attack, character, target, leader, options)

    @on_click("apply")
    async def apply(self, interaction: Interaction, click: Click) -> None:
        """Land a pending attack."""
        await self.update(interaction, attacks.apply, click.id, click.stamp)

    @on_click("discard")
    async def discard(self, interaction: Interaction, click: Click) -> None:
        """Throw a pending attack away."""
        await self.update(interaction, attacks.discard, click.id, click.stamp)

    @on_click("retarget")
    async def retarget(self, interaction: Interaction, click: Click) -> None:
        """Open the menu of new targets, or take the choice from it."""
        await self.update(interaction, attacks.retarget, click.id, click.stamp, chosen(interaction))

    @on_click("offer")
    async def take(self, interaction: Interaction, click: Click) -> None:
        """Buy a quality or a critical, react, or spend a Character Point."""
        await self.update(interaction, attacks.take, click.id, click.stamp, *picked_offer(interaction, click))

    @on_click("attack")
    async def close_menu(self, interaction: Interaction, click: Click) -> None:
        """Go back from a menu to the attack's buttons, or turn a card to this attack."""
        await self.update(interaction, attacks.close_menu, click.id)

    @on_click("open-attack")
    async def reopen(self, interaction: Interaction, click: Click) -> None:
        """Post an attack's card again, for one that has scrolled away."""
        await self.act(interaction, attacks.reopen, click.id)
