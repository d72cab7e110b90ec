"""`/encounter`."""

from typing import Annotated

from discord.ext import commands

from bot.cards.click import Click
from bot.cards.panels.stage import choose_npcs_card
from bot.cards.simulation import simulation_card
from bot.client.answers import answer, drafting
from bot.client.clicks import picked
from bot.client.connection import Interaction
from bot.engine.commands import encounters, simulation
from bot.engine.core import Command, P
from bot.rules.common.declaring import Option
from bot.rules.common.options import JoinOptions
from cogs.base import Cog, caller_of, on_click
from cogs.options import SomeOfMine
from cogs.slash import slash


class Encounters(Cog, commands.GroupCog, group_name="encounter"):
    """Initiative, and who is in the fight."""

    @slash()
    async def start(self, interaction: Interaction) -> None:
        """For the GM: start an encounter, which everyone joins with a click."""
        await self.act(interaction, encounters.start)

    @slash("[character] [skill] [rolled] [dice] [use]")
    async def join(
        self,
        interaction: Interaction,
        options: JoinOptions,
        character: Annotated[
            str | None, Option("Who joins; yours if left out, or for a GM all the NPCs", "several of mine")
        ] = None,
    ) -> None:
        """Join the encounter, and roll initiative."""
        await self.act(interaction, encounters.join, character, options)

    @slash()
    async def leave(self, interaction: Interaction, character: SomeOfMine = None) -> None:
        """Take a character out of the order."""
        await self.act(interaction, encounters.leave, character)

    @slash()
    async def show(self, interaction: Interaction) -> None:
        """Show the order, and bring back the card of whoever's turn it is."""
        await self.act(interaction, encounters.show)

    @slash()
    async def end(self, interaction: Interaction) -> None:
        """For the GM: end the encounter, and every effect that lasts until then."""
        await self.act(interaction, encounters.end)

    @slash()
    async def simulate(
        self,
        interaction: Interaction,
        scene: Annotated[str | None, Option("The NPCs to fight; those on stage if left out", "scenes")] = None,
    ) -> None:
        """For the GM: play the fight a thousand times, and see privately how deadly it would be."""
        question = await self.look(interaction, simulation.ask, scene)
        async with drafting(interaction) as show:
            result = await simulation.simulate(
                self.engine, caller_of(interaction), question, lambda so_far: show(simulation_card(so_far))
            )
        card = simulation_card(result)
        if await answer(interaction, card) is None:
            await answer(interaction, card)  # The edit failed, so this goes as a message of its own.

    @on_click("end-encounter")
    async def clicked_end(self, interaction: Interaction, click: Click) -> None:
        """End the encounter from the turn's card."""
        await self.act(interaction, encounters.end)

    @on_click("join")
    async def clicked_join(self, interaction: Interaction, click: Click) -> None:
        """Join with the clicker's character."""
        await self._join(interaction, encounters.join, None, JoinOptions(skill=click.argument or None), click.id)

    @on_click("join-npcs")
    async def clicked_npcs(self, interaction: Interaction, click: Click) -> None:
        """Bring in all the NPCs."""
        await self._join(interaction, encounters.join_npcs, JoinOptions(), click.id)

    async def _join(self, interaction: Interaction, command: Command[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Redraw the card that starts the encounter. Whoever is a moment too late for it gets a card of their own."""
        report = await self.engine.act(caller_of(interaction), command, *args, **kwargs)
        await self.send(interaction, report, in_place=report.panel is not None)

    @on_click("choose-npcs")
    async def choose_npcs(self, interaction: Interaction, click: Click) -> None:
        """Ask the GM, privately, which scenes and NPCs join."""
        npcs = await self.look(interaction, encounters.npcs_to_choose, click.id)
        await answer(interaction, choose_npcs_card(npcs, click.table, click.id))

    @on_click("join-chosen")
    async def join_chosen(self, interaction: Interaction, click: Click) -> None:
        """Bring in those who were picked, and post the order afresh."""
        await self.act(interaction, encounters.join_chosen, click.id, picked(interaction))
