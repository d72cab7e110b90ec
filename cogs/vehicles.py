"""`/vehicle`."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.cards.click import Click
from bot.client.connection import Interaction
from bot.engine.commands import vehicles
from bot.rules.common.options import ActOptions, NewCraft, RepairOptions, Station
from cogs.base import Cog, on_click, picked
from cogs.options import SOME_OF_MINE, described
from cogs.suggestions import CRAFT, craft_words

_VEHICLE = ("Which craft; the one that you are aboard if left out", CRAFT)


class Vehicles(Cog, commands.GroupCog, group_name="vehicle"):
    """Starships and vehicles."""

    @described(
        name="The craft's name",
        template=("Copy a stock craft, or one of this table's", craft_words("template")),
        stats="FFG: silhouette 4, speed 3, armor 3, hull 22, strain 15. D6: scale starfighter, hull 4D",
        weapon=("A gun from the catalogue", craft_words("gun")),
        side="The party's if a player makes it, and an NPC's if a GM does",
        kind="The kind of its stock crew; minion makes a flight",
        count="A flight's size, or this many numbered craft",
    )
    @app_commands.command()
    async def new(
        self,
        interaction: Interaction,
        name: str,
        template: str | None = None,
        stats: str | None = None,
        weapon: str | None = None,
        side: Literal["party", "npc"] | None = None,
        kind: Literal["minion", "rival", "nemesis", "npc"] | None = None,
        count: int | None = None,
        scene: str | None = None,
    ) -> None:
        """Make a starship or a vehicle."""
        options = NewCraft(name=name, kind=kind, count=count, stats=stats, weapon=weapon, template=template)
        await self.act(interaction, vehicles.create, options, side, scene)

    @described(
        vehicle=("Which craft", CRAFT),
        character=SOME_OF_MINE,
        station="The one held last time if left out, or else the first that is free",
        remove="Leave the craft instead",
    )
    @app_commands.command()
    async def crew(
        self,
        interaction: Interaction,
        vehicle: str,
        character: str | None = None,
        station: Station | None = None,
        remove: bool = False,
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

    @described(
        action=("A maneuver or a crew action", craft_words("action")),
        vehicle=_VEHICLE,
        target=("The other craft, for an action that has one", CRAFT),
        arc=("Which zone or arcs, for shields and collisions", craft_words("arc")),
    )
    @app_commands.command(name="act")
    async def take_action(
        self,
        interaction: Interaction,
        action: str,
        vehicle: str | None = None,
        character: str | None = None,
        target: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
        difficulty: str | None = None,
        arc: str | None = None,
    ) -> None:
        """Take a maneuver or a crew action. They are also on the turn card of anyone aboard."""
        options = ActOptions(action=action, dice=dice, rolled=rolled, difficulty=difficulty, arc=arc)
        await self.act(interaction, vehicles.act, vehicle, character, target, options)

    @described(vehicle=_VEHICLE, what=("What to mend; whatever is worst if left out", craft_words("repair")))
    @app_commands.command()
    async def repair(
        self,
        interaction: Interaction,
        vehicle: str | None = None,
        what: str | None = None,
        character: str | None = None,
        dice: str | None = None,
        rolled: str | None = None,
        difficulty: str | None = None,
    ) -> None:
        """Roll damage control, or a repair."""
        options = RepairOptions(what=what, dice=dice, rolled=rolled, difficulty=difficulty)
        await self.act(interaction, vehicles.repair, vehicle, character, options)
