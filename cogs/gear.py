"""`/gear`."""

from typing import Annotated

from discord.ext import commands

from bot.client.connection import Interaction
from bot.engine.commands import gear as carrying
from bot.games.ffg import gear
from bot.rules.common import limits
from bot.rules.common.declaring import Option
from bot.rules.common.options import CheckOptions
from cogs.base import Cog
from cogs.options import Mine
from cogs.slash import slash

_ITEM = "Such as stimpack, medpac, frag grenade, credits or rope"


class Gear(Cog, commands.GroupCog, group_name="gear"):
    """What is carried: supplies, credits and weapons."""

    @slash()
    async def add(
        self,
        interaction: Interaction,
        item: Annotated[str, Option(_ITEM, "items")],
        count: Annotated[
            int | None,
            Option("How many; 1 if left out. Below zero takes away.", low=-limits.CREDITS, high=limits.CREDITS),
        ] = None,
        character: Mine = None,
    ) -> None:
        """Add supplies, credits or anything else that is carried, or take them away."""
        await self.act(interaction, carrying.add, item, count, character)

    @slash()
    async def give(
        self,
        interaction: Interaction,
        item: Annotated[str, Option(_ITEM, "own items")],
        to: Annotated[str, Option("Who gets it", "anyone")],
        count: Annotated[int | None, Option("How many; 1 if left out", low=1, high=limits.CREDITS)] = None,
        character: Mine = None,
    ) -> None:
        """Hand supplies, credits or anything else that is carried to another character."""
        await self.act(interaction, carrying.give, item, to, count, character)

    @slash()
    async def reload(
        self,
        interaction: Interaction,
        weapon: Annotated[str | None, Option("Which weapon; all that need it if left out", "own weapons")] = None,
        character: Mine = None,
    ) -> None:
        """FFG: take fresh ammunition or grenades. On a turn, the turn card's Reload counts the maneuver."""
        await self.act(interaction, gear.reload, character, weapon)

    @slash("[weapon] [target] [character] [dice] [rolled]")
    async def repair(
        self,
        interaction: Interaction,
        options: CheckOptions,
        weapon: Annotated[str | None, Option("Which weapon; the damaged one if left out", "target's weapons")] = None,
        target: Annotated[str | None, Option("Whose weapon it is; the repairer's own if left out", "anyone")] = None,
        character: Annotated[str | None, Option("Who repairs it; your character if left out", "mine")] = None,
    ) -> None:
        """FFG: roll Mechanics to repair a damaged weapon."""
        await self.act(interaction, gear.mend, character, target, weapon, options)
