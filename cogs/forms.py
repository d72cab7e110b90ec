"""The clicks that open a character's form, and the form itself."""

from bot.cards.click import Click
from bot.cards.forms import sheet_form, unsaved_card
from bot.client.answers import answer
from bot.client.clicks import filled_in, picked
from bot.client.connection import Interaction
from bot.engine.commands import forms
from bot.rules.fight.forms import BOXES, Boxes
from cogs.base import Cog, caller_of, on_click


class Forms(Cog):
    """`/character new`'s menus, Edit and Mend."""

    @on_click("new-sheet")
    async def new(self, interaction: Interaction, _: Click) -> None:
        """Open the form, empty or filled in for what was picked."""
        form = await forms.open_new(self.engine, caller_of(interaction), next(iter(picked(interaction)), None))
        await interaction.response.send_modal(sheet_form(form))

    @on_click("ready-made")
    async def ready_made(self, interaction: Interaction, _: Click) -> None:
        """Save a ready-made character's form unseen. If their name is taken, it can be mended like any other."""
        form = await forms.open_new(self.engine, caller_of(interaction), picked(interaction)[0])
        await self._submit(interaction, form.id, form.boxes)

    @on_click("edit-sheet")
    async def edit(self, interaction: Interaction, click: Click) -> None:
        """Open a character's form."""
        form = await forms.open_to_edit(self.engine, caller_of(interaction), click.id)
        await interaction.response.send_modal(sheet_form(form))

    @on_click("mend-sheet")
    async def mend(self, interaction: Interaction, click: Click) -> None:
        """Open a refused form again."""
        await interaction.response.send_modal(sheet_form(await self.look(interaction, forms.reopen, click.id)))

    @on_click("save-sheet")
    async def save(self, interaction: Interaction, click: Click) -> None:
        """Take a form that has been filled in."""
        typed = filled_in(interaction)
        await self._submit(interaction, click.id, {box: typed.get(box, "") for box in BOXES})

    async def _submit(self, interaction: Interaction, id_: int, typed: Boxes) -> None:
        try:
            report = await forms.submit(self.engine, caller_of(interaction), id_, typed)
        except forms.Unsaved as refusal:
            await answer(interaction, unsaved_card(refusal))
        else:
            await self.send(interaction, report)
