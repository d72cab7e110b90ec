"""`/encounter`."""

from typing import Annotated

from discord.ext import commands

from bot.cards.click import Click
from bot.cards.panels.stage import choose_npcs_card
from bot.cards.simulation import simulation_card
from bot.cards.turn.line import placing_card
from bot.client.answers import answer, drafting
from bot.client.clicks import picked
from bot.client.connection import Interaction
from bot.engine.commands import encounters, placing, simulation
from bot.engine.core import Command, P
from bot.rules.common.declaring import Option
from bot.rules.common.options import JoinOptions
from cogs.base import Cog, caller_of, on_click
from cogs.options import SomeOfMine
from cogs.slash import slash


class Encounters(Cog, commands.GroupCog, group_name="encounter"):
    """Initiative, and who is in the fight."""

    @slash()
    async def start(
        self,
        interaction: Interaction,
        range: Annotated[
            str | None, Option("How far apart the sides begin: medium if left out, or in D6 20 metres", "distances")
        ] = None,
    ) -> None:
        """For the GM: start an encounter, which everyone joins with a click."""
        await self.act(interaction, encounters.start, range)

    @slash(called="set")
    async def set_(
        self,
        interaction: Interaction,
        character: Annotated[
            str | None, Option("Who is put there: a name, a list or a squad", "several of anyone")
        ] = None,
        range: Annotated[str | None, Option("How far from the target: a band, or in D6 metres", "distances")] = None,
        target: Annotated[str | None, Option("Whom it is measured from", "anyone")] = None,
        concealment: Annotated[
            str | None, Option("Darkness, fog or smoke, over the whole scene", "concealments")
        ] = None,
        terrain: Annotated[str | None, Option("What the ground is like, over the whole scene", "terrains")] = None,
    ) -> None:
        """For the GM: put characters at a range from another, or set the light and the ground."""
        scene = {"concealment": concealment, "terrain": terrain}
        await self.act(interaction, placing.set_typed, character, range, target, scene)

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

    @on_click("open-placing")
    async def open_placing(self, interaction: Interaction, click: Click) -> None:
        """Open a GM's panel for putting anybody anywhere."""
        await answer(interaction, placing_card(await self.look(interaction, placing.panel, 0, 0), click.table))

    @on_click("placing")
    async def redraw_placing(self, interaction: Interaction, click: Click) -> None:
        """Redraw that panel, for the two whom a click names."""
        panel = await self.look(interaction, placing.panel, click.id, click.stamp)
        await answer(interaction, placing_card(panel, click.table), in_place=True)

    @on_click("place")
    async def place(self, interaction: Interaction, click: Click) -> None:
        """Put one at a range from the other."""
        await self._change(interaction, click, placing.put, click.id, click.stamp, click.argument)

    @on_click("concealment")
    async def concealment(self, interaction: Interaction, click: Click) -> None:
        """Set the light."""
        await self._change(interaction, click, placing.set_scene, "concealment", click.argument)

    @on_click("terrain")
    async def terrain(self, interaction: Interaction, click: Click) -> None:
        """Set the ground."""
        await self._change(interaction, click, placing.set_scene, "terrain", click.argument)

    async def _change(
        self, interaction: Interaction, click: Click, command: Command[P], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Act from the panel, which stays open. The table sees the change on the turn's card."""
        report = await self.engine.act(caller_of(interaction), command, *args, **kwargs)
        self.bot.cards.refresh_turn(click.table, report.actions, but_for=())
        await self.redraw_placing(interaction, click)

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
