"""`/character import` and `paste`. They join the rest of `/character` by inheritance."""

from typing import Annotated, Any, cast

import discord

from bot.cards import imports as cards
from bot.cards.click import Click
from bot.client.answers import answer, think
from bot.client.clicks import chosen, picked
from bot.client.connection import Interaction
from bot.engine.commands import importing
from bot.importers import formats
from bot.importers.drafting import ImportOptions
from bot.rules.common.declaring import Option
from bot.rules.common.limits import STATS_LENGTH
from bot.rules.common.typed import clean
from bot.rules.fight.drafts import Reading
from cogs.base import Cog, caller_of, download, on_click, wait_for
from cogs.options import Scene
from cogs.slash import slash


class Importing(Cog):
    """Bringing a character from another tool, or from a book."""

    @slash(called="import")
    async def import_file(
        self,
        interaction: Interaction,
        file: Annotated[
            discord.Attachment, Option("From OggDude, SW Adversaries, Hyperdrive or Foundry, or a stat block as text")
        ],
        name: Annotated[str | None, Option("Which of the file's characters, or a name for its only one")] = None,
        stats: Annotated[
            str | None,
            Option("Numbers that the file lacks or has wrong: wounds 12, soak 4; or strength 3D", longest=STATS_LENGTH),
        ] = None,
        scene: Scene = None,
    ) -> None:
        """Import a character from another tool's file, or update one and keep their harm."""
        to = await self.look(interaction, importing.destination, scene)
        options = ImportOptions(name, stats, to.by_gm)
        await think(interaction)
        async with self.engine.work_queue.join_with_a_file(caller_of(interaction)) as worker:
            reading = await worker.run(formats.read, await download(file), to.character_type, options)
        await self._preview(interaction, to, reading, scene)

    @slash()
    async def paste(self, interaction: Interaction, scene: Scene = None) -> None:
        """Import a character from a pasted stat block."""
        to = await self.look(interaction, importing.destination, scene)
        await interaction.response.send_modal(
            cards.paste_form(to.table, "" if scene is None else clean(scene, "A scene's name"))
        )

    @on_click("paste-import")
    async def pasted(self, interaction: Interaction, click: Click) -> None:
        """Read the form."""
        to = await self.look(interaction, importing.destination)
        data: Any = interaction.data
        typed = {row["component"]["custom_id"]: row["component"].get("value") or "" for row in data["components"]}
        options = ImportOptions(typed.get(cards.NAME, "").strip() or None, by_gm=to.by_gm)
        block = typed[cards.BLOCK].encode(errors="replace")
        with self.engine.work_queue.join(caller_of(interaction)) as worker:
            reading = await wait_for(interaction, worker.run(formats.read, block, to.character_type, options))
        await self._preview(interaction, to, reading, click.argument or None)

    @on_click("pick-import")
    async def picked_one(self, interaction: Interaction, click: Click) -> None:
        """Show the character who was picked from a file with many."""
        preview = await self.look(interaction, importing.choose, click.id, chosen(interaction)[0])
        await answer(interaction, cards.preview_card(preview), in_place=True)

    @on_click("pick-imports")
    async def picked_several(self, interaction: Interaction, click: Click) -> None:
        """List the characters who were picked from the menu, or all of them from the button."""
        nths = cards.ticked(click.argument) or chosen(interaction)
        preview = await self.look(interaction, importing.choose_several, click.id, nths)
        await answer(interaction, cards.preview_card(preview), in_place=True)

    @on_click("pick-import-kind")
    async def picked_kind(self, interaction: Interaction, click: Click) -> None:
        """Show the character as the kind that was picked."""
        preview = await self.look(interaction, importing.choose, click.id, int(click.argument), picked(interaction)[0])
        await answer(interaction, cards.preview_card(preview), in_place=True)

    @on_click("save-import")
    async def saved(self, interaction: Interaction, click: Click) -> None:
        """Save what the preview shows, or what one of its other buttons says."""
        nth, updating, kind, instead, *_ = f"{click.argument},,".split(",")
        how = cast(importing.Instead | None, instead or None)
        await self.update(interaction, importing.save, click.id, int(nth), int(updating), kind or None, how)

    @on_click("save-imports")
    async def saved_several(self, interaction: Interaction, click: Click) -> None:
        """Save all whom the preview lists."""
        ticks, updating = click.argument.split(",")
        await self.update(interaction, importing.save_several, click.id, cards.ticked(ticks), int(updating))

    @on_click("cancel-import")
    async def cancelled(self, interaction: Interaction, click: Click) -> None:
        """Drop the preview."""
        await self.engine.act(caller_of(interaction), importing.cancel, click.id)
        await answer(interaction, cards.CANCELLED, in_place=True)

    async def _preview(
        self, interaction: Interaction, to: importing.Destination, reading: Reading[Any], scene: str | None
    ) -> None:
        preview = await importing.offer(self.engine, caller_of(interaction), to, reading, scene)
        await answer(interaction, cards.preview_card(preview))
