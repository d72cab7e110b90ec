"""`/next`, `/round`, and the turn card's own controls."""

from typing import Annotated

from bot.cards.click import Click
from bot.cards.turn.card import check_form, describe_form
from bot.client.clicks import filled_in
from bot.client.connection import Interaction
from bot.engine.commands import ordered_turns, turn_card, turns
from bot.rules.common.declaring import Option
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from cogs.base import Cog, on_click, picked_offer
from cogs.slash import slash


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

    @on_click("prepare")
    async def prepare(self, interaction: Interaction, click: Click) -> None:
        """Set the scene, before the first round."""
        await self.update(interaction, turn_card.prepare, click.argument)

    @on_click("end-turn")
    async def end_turn(self, interaction: Interaction, click: Click) -> None:
        """End the turn, or begin the first."""
        await self.update(interaction, turns.end_turn)

    @on_click("take-slot")
    async def take_slot(self, interaction: Interaction, click: Click) -> None:
        """Take the open slot."""
        await self.update(interaction, turns.take_slot, click.id)

    @on_click("target")
    async def target(self, interaction: Interaction, click: Click) -> None:
        """Pick whom to attack."""
        await self.update(interaction, turn_card.pick, click.id, is_volley=False)

    @on_click("volley")
    async def volley(self, interaction: Interaction, click: Click) -> None:
        """Pick whom a squad fires at."""
        await self.update(interaction, turn_card.pick, click.id, is_volley=True)

    @on_click("adjust")
    async def adjust(self, interaction: Interaction, click: Click) -> None:
        """Change the pool."""
        await self.update(interaction, turn_card.adjust, click.argument)

    @on_click("turn-roll")
    async def roll(self, interaction: Interaction, click: Click) -> None:
        """Roll the attack that is lined up."""
        await self.update(interaction, turn_card.roll, click.stamp)

    @on_click("turn-apply")
    async def apply(self, interaction: Interaction, click: Click) -> None:
        """Land the hits that hold the turn."""
        await self.update(interaction, turn_card.apply, click.stamp)

    @on_click("turn-offer")
    async def take(self, interaction: Interaction, click: Click) -> None:
        """Take a maneuver, or something else from the Do menu."""
        await self.update(interaction, turn_card.take, *picked_offer(interaction, click))

    @on_click("turn-list")
    async def open_list(self, interaction: Interaction, click: Click) -> None:
        """Open a second list, or go back from one."""
        await self.update(interaction, turn_card.open_list, click.argument)

    @on_click("play-for-me")
    async def play_for_me(self, interaction: Interaction, click: Click) -> None:
        """Play the turn by the tactics."""
        await self.update(interaction, ordered_turns.play_for_me)

    @on_click("play-npcs")
    async def play_npcs(self, interaction: Interaction, click: Click) -> None:
        """Play all the NPCs' turns that come next."""
        await self.update(interaction, ordered_turns.play_npcs)

    @on_click("describe-form")
    async def ask_for_words(self, interaction: Interaction, click: Click) -> None:
        """Open the form for a player's own words."""
        said = await self.look(interaction, turn_card.words_so_far)
        await interaction.response.send_modal(describe_form(said, replace(click, verb="describe")))

    @on_click("describe")
    async def describe(self, interaction: Interaction, click: Click) -> None:
        """Put them on the card."""
        await self.update(interaction, turn_card.describe, filled_in(interaction)["words"])

    @on_click("check-form")
    async def ask_for_check(self, interaction: Interaction, click: Click) -> None:
        """Open the form for a check."""
        name = await self.look(interaction, turn_card.may_check)
        await interaction.response.send_modal(check_form(name, replace(click, verb="turn-check")))

    @on_click("turn-check")
    async def check(self, interaction: Interaction, click: Click) -> None:
        """Make the check that was typed into it."""
        typed = filled_in(interaction)
        options = CheckOptions(skill=typed["skill"], difficulty=typed["difficulty"].strip() or None)
        await self.update(interaction, turn_card.check, options)
