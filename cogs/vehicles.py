"""`/vehicle`."""

from typing import Annotated, Literal

from discord.ext import commands

from bot.cards.click import Click
from bot.client.clicks import picked
from bot.client.connection import Interaction
from bot.engine.commands import vehicles
from bot.rules.common.declaring import Option
from bot.rules.common.options import ActOptions, NewCraft, RepairOptions, Station
from cogs.base import Cog, on_click
from cogs.options import Mine, Scene, SomeOfMine
from cogs.slash import slash

_Vehicle = Annotated[str | None, Option("Which craft; the one that you are aboard if left out", "craft")]


class Vehicles(Cog, commands.GroupCog, group_name="vehicle"):
    """Starships and vehicles."""

    @slash("name [template] [stats] [weapon] [side] [kind] [count] [scene]")
    async def new(
        self,
        interaction: Interaction,
        options: NewCraft,
        side: Annotated[
            Literal["party", "npc"] | None, Option("The party's if a player makes it, and an NPC's if a GM does")
        ] = None,
        scene: Scene = None,
    ) -> None:
        """Make a starship or a vehicle."""
        await self.act(interaction, vehicles.create, options, side, scene)

    @slash()
    async def crew(
        self,
        interaction: Interaction,
        vehicle: Annotated[str, Option("Which craft", "craft")],
        character: SomeOfMine = None,
        station: Annotated[
            Station | None, Option("The one held last time if left out, or else the first that is free")
        ] = None,
        remove: Annotated[bool, Option("Leave the craft instead")] = False,
    ) -> None:
        """Board a craft, change station, or leave."""
        await self.act(interaction, vehicles.crew, vehicle, character, station, remove=remove)

    @on_click("crew")
    async def picked_station(self, interaction: Interaction, click: Click) -> None:
        """Take the station that was picked on a craft's card."""
        await self.act(interaction, vehicles.clicked_crew, click.id, picked(interaction)[0])

    @on_click("join-crew")
    async def clicked_board(self, interaction: Interaction, click: Click) -> None:
        """Board or leave from an encounter's first card."""
        craft, _, choice = click.argument.partition(",")
        await self.update(interaction, vehicles.clicked_crew_at_the_start, click.id, int(craft), choice)

    @slash("action [vehicle] [character] [target] [dice] [rolled] [difficulty] [arc]", called="act")
    async def take_action(
        self,
        interaction: Interaction,
        options: ActOptions,
        vehicle: _Vehicle = None,
        character: Mine = None,
        target: Annotated[str | None, Option("The other craft, for an action that has one", "craft")] = None,
    ) -> None:
        """Take a maneuver or a crew action. They are also on the turn card of anyone aboard."""
        await self.act(interaction, vehicles.act, vehicle, character, target, options)

    @slash("[vehicle] [what] [character] [dice] [rolled] [difficulty]")
    async def repair(
        self, interaction: Interaction, options: RepairOptions, vehicle: _Vehicle = None, character: Mine = None
    ) -> None:
        """Roll damage control, or a repair."""
        await self.act(interaction, vehicles.repair, vehicle, character, options)
