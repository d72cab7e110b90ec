"""`/library`, and the buttons that add to it."""

from typing import Annotated

from bot.cards import library as cards
from bot.cards.click import Click
from bot.client.answers import answer
from bot.client.clicks import chosen, filled_in
from bot.client.connection import Interaction
from bot.engine.commands import library
from bot.rules.common.declaring import Option
from cogs.base import Cog, on_click
from cogs.slash import slash


class Library(Cog):
    """The NPCs and craft that a table keeps for later."""

    @slash(called="library")
    async def find(
        self,
        interaction: Interaction,
        search: Annotated[str | None, Option("Any words of a name; the whole library if left out", "library")] = None,
    ) -> None:
        """For the GM: find the NPCs and craft that you have kept, file them under a scene, or remove them."""
        await answer(interaction, cards.library_card(await self.look(interaction, library.find, search)))

    @on_click("library-list")
    async def turned_list(self, interaction: Interaction, click: Click) -> None:
        """Turn a page of what was found."""
        found = await self.look(interaction, library.find, click.argument or None)
        await answer(interaction, cards.library_card(found, click.page), in_place=True)

    @on_click("library-pick")
    async def picked(self, interaction: Interaction, click: Click) -> None:
        """Open an entry beneath the list."""
        opened = await self.look(interaction, library.open_entry, chosen(interaction)[0])
        await answer(interaction, cards.library_card(opened))

    @on_click("library-open")
    async def turned_sheet(self, interaction: Interaction, click: Click) -> None:
        """Turn a page of an entry."""
        opened = await self.look(interaction, library.open_entry, click.id)
        await answer(interaction, cards.library_card(opened, click.page), in_place=True)

    @on_click("library-ask")
    async def asked_to_file(self, interaction: Interaction, click: Click) -> None:
        """Ask which scene."""
        opened = await self.look(interaction, library.open_entry, click.id)
        await interaction.response.send_modal(cards.scene_form(opened))

    @on_click("library-file")
    async def filed(self, interaction: Interaction, click: Click) -> None:
        """Read that form."""
        boxes = filled_in(interaction)
        typed = [boxes.get(box, "") for box in (cards.SCENE, cards.COUNT, cards.NAME)]
        await self.act(interaction, library.file_under, click.id, *typed)

    @on_click("library-remove")
    async def removed(self, interaction: Interaction, click: Click) -> None:
        """Remove the entry that is open."""
        await self.update(interaction, library.remove, click.id)

    @on_click("library-remove-found")
    async def removed_found(self, interaction: Interaction, click: Click) -> None:
        """Remove all that were found."""
        await self.update(interaction, library.remove_found, click.argument, click.stamp)

    @on_click("library-add")
    async def added(self, interaction: Interaction, click: Click) -> None:
        """Add the character or craft of a card."""
        await self.act(interaction, library.add_character, click.id)

    @on_click("library-add-draft")
    async def added_draft(self, interaction: Interaction, click: Click) -> None:
        """Add the one whom an import's preview shows."""
        nth, kind = click.argument.split(",")
        await self.act(interaction, library.add_draft, click.id, int(nth), kind)

    @on_click("library-add-file")
    async def added_file(self, interaction: Interaction, click: Click) -> None:
        """Add all of an import's file."""
        await self.act(interaction, library.add_file, click.id)
