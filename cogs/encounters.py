"""`/encounter`, `/next` and `/round`."""

from typing import Annotated

from discord.ext import commands

from bot.cards.click import Click
from bot.cards.panels.stage import choose_npcs_card
from bot.cards.panels.turn import order_card
from bot.cards.simulation import simulation_card
from bot.client.answers import answer, think
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import encounters, simulation, turn_card, turns
from bot.engine.reports import TurnPanel
from bot.rules.common.declaring import Option
from bot.rules.common.options import JoinOptions
from cogs.base import Cog, caller_of, chosen, on_click, picked, picked_offer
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
        """Show the order, and whose turn it is."""
        await answer(interaction, order_card(await self.look(interaction, queries.order)))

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
        await think(interaction)
        result = await simulation.simulate(self.engine, caller_of(interaction), question)
        await answer(interaction, simulation_card(result))

    @on_click("join")
    async def clicked_join(self, interaction: Interaction, click: Click) -> None:
        """Join with the clicker's character."""
        await self.update(interaction, encounters.join, None, JoinOptions(skill=click.argument or None), click.id)

    @on_click("join-npcs")
    async def clicked_npcs(self, interaction: Interaction, click: Click) -> None:
        """Bring in all the NPCs."""
        await self.update(interaction, encounters.join_npcs, JoinOptions(), click.id)

    @on_click("choose-npcs")
    async def choose_npcs(self, interaction: Interaction, click: Click) -> None:
        """Ask the GM, privately, which scenes and NPCs join."""
        npcs = await self.look(interaction, encounters.npcs_to_choose, click.id)
        await answer(interaction, choose_npcs_card(npcs, click.table, click.id))

    @on_click("join-chosen")
    async def join_chosen(self, interaction: Interaction, click: Click) -> None:
        """Bring in those who were picked, and post the order afresh."""
        await self.act(interaction, encounters.join_chosen, click.id, picked(interaction))


class Turns(Cog):
    """Moving an encounter on."""

    @slash()
    async def next(
        self, interaction: Interaction, character: Annotated[str | None, Option("Who takes the slot", "mine")] = None
    ) -> None:
        """Go to the next turn. Past the last, the round ends."""
        await self.act(interaction, turns.next_turn, character)

    @slash()
    async def round(self, interaction: Interaction) -> None:
        """For the GM: end the round now. With no encounter, it counts as one turn for everyone."""
        await self.act(interaction, turns.end_round)

    @on_click("next")
    async def clicked_next(self, interaction: Interaction, click: Click) -> None:
        """Move on, or take the open slot."""
        await self.act(interaction, turns.clicked_next, click.id, click.stamp, int(click.argument or 0) or None)

    @on_click("go-last")
    async def clicked_go_last(self, interaction: Interaction, click: Click) -> None:
        """Let the other side go first."""
        await self.act(interaction, turns.go_last, click.id, click.stamp)

    @on_click("turn-attack")
    async def attack(self, interaction: Interaction, click: Click) -> None:
        """Attack the target who was picked on the turn card."""
        await self.act(interaction, turn_card.attack, click.id, click.stamp, chosen(interaction)[0])

    @on_click("turn-offer")
    async def take(self, interaction: Interaction, click: Click) -> None:
        """Take a maneuver, or something from the menu of the rest. A crew action's roll has a card of its own."""
        offer = picked_offer(interaction, click)
        report = await self.engine.act(caller_of(interaction), turn_card.take, click.id, click.stamp, *offer)
        await self.send(interaction, report, in_place=isinstance(report.panel, TurnPanel))

    @on_click("turn")
    async def close_menu(self, interaction: Interaction, click: Click) -> None:
        """Go back from a menu to the turn card."""
        await self.update(interaction, turn_card.close_menu, click.id)
