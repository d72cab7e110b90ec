"""`/attack`, and the buttons on the card of any attack or hit."""

from discord import app_commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import attacks, volleys
from bot.rules.common.options import AttackOptions
from cogs.base import Cog, chosen, on_click, picked_offer
from cogs.options import described, talents_for
from cogs.suggestions import MINE, SEVERAL_OF_ANYONE, SEVERAL_OF_MINE, vocabulary


class Attacking(Cog):
    """The whole attack."""

    @described(
        target=("Who is attacked; for a volley, a list with commas", SEVERAL_OF_ANYONE),
        character=("Who attacks; your character if left out. A squad or a list fires a volley", SEVERAL_OF_MINE),
        combine="D6: a squad fires one combined shot, with a pip for each of them",
        leader=("D6: who rolls command for a combined shot; with nobody, it succeeds", MINE),
        command=("D6: the difficulty of the leader's roll; moderate if left out", vocabulary("difficulty")),
        use=talents_for("attack"),
        stun="Use the weapon's stun setting",
        offhand=("FFG: a second weapon, which 2 advantage make hit too", vocabulary("weapon", "character")),
        autofire="FFG: use Auto-fire, for one more difficulty die",
        difficulty=("In place of the range's, and of any dodge. In D6, +2D adds to it", vocabulary("difficulty")),
    )
    @app_commands.command()
    async def attack(
        self,
        interaction: Interaction,
        target: str,
        weapon: str | None = None,
        range: str | None = None,
        stun: bool | None = None,
        autofire: bool | None = None,
        damage: str | None = None,
        resist: str | None = None,
        difficulty: str | None = None,
        dice: str | None = None,
        character: str | None = None,
        rolled: str | None = None,
        upgrade: int | None = None,
        upgrade_difficulty: int | None = None,
        actions: int | None = None,
        force_point: bool | None = None,
        called: str | None = None,
        destiny: bool | None = None,
        offhand: str | None = None,
        combine: bool | None = None,
        leader: str | None = None,
        command: str | None = None,
        use: str | None = None,
        arc: str | None = None,
    ) -> None:
        """Make a whole attack: pool, defence, roll and damage."""
        options = AttackOptions(
            weapon=weapon,
            range=range,
            stun=stun,
            autofire=autofire,
            damage=damage,
            resist=resist,
            difficulty=difficulty,
            dice=dice,
            rolled=rolled,
            upgrade=upgrade,
            upgrade_difficulty=upgrade_difficulty,
            actions=actions,
            force_point=force_point,
            called=called,
            destiny=destiny,
            offhand=offhand,
            combine=combine,
            command=command,
            use=use,
            arc=arc,
        )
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
        """Go back from a menu to the attack's buttons."""
        await self.update(interaction, attacks.close_menu, click.id)

    @on_click("open-attack")
    async def reopen(self, interaction: Interaction, click: Click) -> None:
        """Post an attack's card again, for one that has scrolled away."""
        await self.send(interaction, await self.look(interaction, queries.attack, click.id))
