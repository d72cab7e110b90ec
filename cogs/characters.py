"""`/character`."""

from typing import Annotated

import discord
from discord.ext import commands

from bot.cards.click import Click
from bot.cards.forms import new_character_card
from bot.cards.portrait import portrait_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import characters, creating, forms, orders, sessions
from bot.rules.common.declaring import Option
from bot.rules.common.options import STATS, AdvanceOptions, NewD6, NewFfg, WeaponOptions
from bot.rules.common.values import replace
from bot.rules.orders.orders import Absent, React
from cogs.base import on_click, person
from cogs.importing import Importing
from cogs.options import Anyone, Mine, Scene, SomeOfMine
from cogs.slash import slash
from cogs.suggestions import PRICE_MARK

_Player = Annotated[discord.User | None, Option("Who plays this character")]
_Which = Annotated[str, Option("Which character", "mine")]


class Characters(Importing, commands.GroupCog, group_name="character"):
    """Sheets: making, changing and showing them."""

    @slash()
    async def orders(
        self,
        interaction: Interaction,
        react: Annotated[
            React | None, Option("Whether to dodge and parry unasked; wise is when it is worth it")
        ] = None,
        reserve: Annotated[int | None, Option("Strain, or Character Points, that orders never touch")] = None,
        absent: Annotated[Absent | None, Option("What your turn does when time runs out")] = None,
        target: Annotated[str | None, Option("The foe to attack when a turn is played for you", "anyone")] = None,
        go: Annotated[bool | None, Option("Take your next turn as soon as it comes")] = None,
        character: SomeOfMine = None,
    ) -> None:
        """Say in private what to do when you are not there, so that nobody waits for you."""
        changes = {"react": react, "reserve": reserve, "absent": absent, "go": go}
        await self.act(interaction, orders.give, character, target, changes)

    @on_click("orders")
    async def pick_an_order(self, interaction: Interaction, click: Click) -> None:
        """Change one order from its menu."""
        name, _, value = click.argument.partition("=")
        await self.update(interaction, orders.pick, click.id, name, value)

    @slash()
    async def new(self, interaction: Interaction) -> None:
        """Make a character: a ready-made one, or your own from a form."""
        await answer(interaction, new_character_card(await self.look(interaction, forms.choices)))

    @slash(
        "name [wounds] [strain] [soak] [species] [brawn] [willpower] [kind] [count] [player] [stats] [weapon]"
        " [template] [scene]",
        called="new-ffg",
    )
    async def new_ffg(
        self, interaction: Interaction, options: NewFfg, player: _Player = None, scene: Scene = None
    ) -> None:
        """Make a Fantasy Flight character."""
        await self.act(interaction, creating.create, options, person(player) if player else None, scene)

    @slash(
        "name [strength] [stamina] [dexterity] [armor] [armor_energy] [rolled] [kind] [count] [player] [stats]"
        " [weapon] [template] [scene]",
        called="new-d6",
    )
    async def new_d6(
        self, interaction: Interaction, options: NewD6, player: _Player = None, scene: Scene = None
    ) -> None:
        """Make a D6 character."""
        await self.act(interaction, creating.create, options, person(player) if player else None, scene)

    @slash(called="set")
    async def set_stats(
        self, interaction: Interaction, stats: Annotated[str, STATS], character: SomeOfMine = None
    ) -> None:
        """Change any stats, in one line."""
        await self.act(interaction, characters.set_stats, character, stats)

    @slash("name [character] [skill] [damage] [crit] [range] [qualities] [remove]")
    async def weapon(
        self,
        interaction: Interaction,
        options: WeaponOptions,
        character: SomeOfMine = None,
        remove: Annotated[bool, Option("Take it off the sheet instead")] = False,
    ) -> None:
        """Give a character a weapon, which becomes the one in hand."""
        await self.act(interaction, characters.weapon, character, options, remove=remove)

    @slash("skill [character] [row] [career] [teacher] [maximum]")
    async def advance(self, interaction: Interaction, options: AdvanceOptions, character: Mine = None) -> None:
        """Spend XP or Character Points, at the rules' price."""
        skill = options.skill.partition(PRICE_MARK)[0]  # Discord sends a suggestion's label once it has been edited.
        await self.act(interaction, sessions.advance, character, replace(options, skill=skill))

    @slash()
    async def show(self, interaction: Interaction, character: Anyone = None) -> None:
        """Show a character's sheet."""
        portrait = await self.look(interaction, queries.portrait, character)
        await answer(interaction, portrait_card(portrait, with_sheet=True, private=portrait.is_secret))

    @slash()
    async def rename(
        self, interaction: Interaction, character: _Which, name: Annotated[str, Option("The new name")]
    ) -> None:
        """Rename a character."""
        await self.act(interaction, characters.rename, character, name)

    @slash()
    async def remove(
        self,
        interaction: Interaction,
        character: Annotated[str, Option("Which character, or several with commas, or a squad", "several of mine")],
    ) -> None:
        """Take a character off the table."""
        await self.act(interaction, characters.remove, character)

    @slash()
    async def use(self, interaction: Interaction, character: _Which) -> None:
        """Choose which character is meant when you name none."""
        await self.act(interaction, characters.use, character)

    @slash()
    async def transfer(
        self,
        interaction: Interaction,
        character: _Which,
        player: Annotated[discord.User, Option("Who plays this character")],
    ) -> None:
        """Hand a character to another player."""
        await self.act(interaction, characters.transfer, character, person(player))

    @on_click("set-kind")
    async def set_kind(self, interaction: Interaction, click: Click) -> None:
        """Settle the kind of a character who was given none."""
        await self.update(interaction, characters.set_kind, click.id, click.argument)
