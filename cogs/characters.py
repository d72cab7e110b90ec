"""`/character`."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.click import Click
from bot.cards.portrait import portrait_card
from bot.client.answers import answer
from bot.client.connection import Interaction
from bot.engine import queries
from bot.engine.commands import characters, creating, sessions
from bot.rules.common.options import AdvanceOptions, NewD6, NewFfg, WeaponOptions
from cogs.base import on_click, person
from cogs.importing import Importing
from cogs.options import SOME_OF_MINE, described
from cogs.suggestions import ANYONE, MINE, PRICE_MARK, PRICED, SEVERAL_OF_MINE, vocabulary

_NAME = "The character's name"
_WHICH = ("Which character", MINE)


class Characters(Importing, commands.GroupCog, group_name="character"):
    """Sheets: making, changing and showing them."""

    @described(
        name=_NAME,
        wounds="Wound threshold; for minions, each one's",
        strain="Strain threshold",
        soak="Soak with armour; Brawn if left out",
        species=("Sets both thresholds, with Brawn and Willpower", vocabulary("species")),
        brawn="Brawn",
        willpower="Willpower",
        kind="A PC if left out; only a GM makes the others",
        count="A minion group's size, or this many numbered NPCs",
    )
    @app_commands.command(name="new-ffg")
    async def new_ffg(
        self,
        interaction: Interaction,
        name: str,
        wounds: int | None = None,
        strain: int | None = None,
        soak: int | None = None,
        species: str | None = None,
        brawn: int | None = None,
        willpower: int | None = None,
        kind: Literal["pc", "minion", "rival", "nemesis"] | None = None,
        count: int | None = None,
        player: discord.User | None = None,
        stats: str | None = None,
        weapon: str | None = None,
        template: str | None = None,
        scene: str | None = None,
    ) -> None:
        """Make a Fantasy Flight character."""
        options = NewFfg(
            name=name,
            wounds=wounds,
            strain=strain,
            soak=soak,
            species=species,
            brawn=brawn,
            willpower=willpower,
            kind=kind,
            count=count,
            stats=stats,
            weapon=weapon,
            template=template,
        )
        await self.act(interaction, creating.create, options, person(player) if player else None, scene)

    @described(
        name=_NAME,
        strength="A die code such as 3D+1",
        stamina="The Stamina skill; Strength if left out",
        dexterity="A die code such as 3D",
        armor="A code such as +1D, or a name such as blast vest",
        armor_energy="Armour against energy, where it differs",
        rolled="The Stamina roll, from real dice",
        kind="A PC if left out; only a GM makes NPCs",
        count="This many numbered NPCs",
    )
    @app_commands.command(name="new-d6")
    async def new_d6(
        self,
        interaction: Interaction,
        name: str,
        strength: str | None = None,
        stamina: str | None = None,
        dexterity: str | None = None,
        armor: str | None = None,
        armor_energy: str | None = None,
        rolled: str | None = None,
        kind: Literal["pc", "npc"] | None = None,
        count: int | None = None,
        player: discord.User | None = None,
        stats: str | None = None,
        weapon: str | None = None,
        template: str | None = None,
        scene: str | None = None,
    ) -> None:
        """Make a D6 character."""
        options = NewD6(
            name=name,
            strength=strength,
            stamina=stamina,
            dexterity=dexterity,
            armor=armor,
            armor_energy=armor_energy,
            rolled=rolled,
            kind=kind,
            count=count,
            stats=stats,
            weapon=weapon,
            template=template,
        )
        await self.act(interaction, creating.create, options, person(player) if player else None, scene)

    @described(character=SOME_OF_MINE)
    @app_commands.command(name="set")
    async def set_stats(self, interaction: Interaction, stats: str, character: str | None = None) -> None:
        """Change any stats, in one line."""
        await self.act(interaction, characters.set_stats, character, stats)

    @described(
        name=("A catalogue weapon, one that is carried, or a new name", vocabulary("weapon", "character")),
        skill=("The skill that it uses", vocabulary("skill")),
        damage="FFG: 7, or +2 on Brawn. D6: 5D, or STR+1D",
        range="FFG: a band. D6: metres such as 3-10/30/120, or a melee difficulty",
        character=SOME_OF_MINE,
        remove="Take it off the sheet instead",
    )
    @app_commands.command()
    async def weapon(
        self,
        interaction: Interaction,
        name: str,
        character: str | None = None,
        skill: str | None = None,
        damage: str | None = None,
        crit: int | None = None,
        range: str | None = None,
        qualities: str | None = None,
        remove: bool = False,
    ) -> None:
        """Give a character a weapon, which becomes the one in hand."""
        options = WeaponOptions(name, skill, damage, crit, range, qualities)
        await self.act(interaction, characters.weapon, character, options, remove=remove)

    @described(
        skill=("What to raise: a skill; in FFG a talent too, and in D6 an attribute or a power", PRICED),
        row="FFG: the talent's row in its tree, from 1 to 5",
        career="FFG: whether it is in the career, if the sheet does not say",
        teacher="D6: False to train alone, which doubles a Force skill's price",
        maximum="D6: the species' maximum for the attribute; 4D if left out",
    )
    @app_commands.command()
    async def advance(
        self,
        interaction: Interaction,
        skill: str,
        character: str | None = None,
        row: int | None = None,
        career: bool | None = None,
        teacher: bool | None = None,
        maximum: str | None = None,
    ) -> None:
        """Spend XP or Character Points, at the rules' price."""
        skill = skill.partition(PRICE_MARK)[0]  # Discord sends a suggestion's label once it has been edited.
        options = AdvanceOptions(skill=skill, row=row, career=career, teacher=teacher, maximum=maximum)
        await self.act(interaction, sessions.advance, character, options)

    @described(character=("Which character; yours if left out", ANYONE))
    @app_commands.command()
    async def show(self, interaction: Interaction, character: str | None = None) -> None:
        """Show a character's sheet."""
        portrait = await self.look(interaction, queries.portrait, character)
        await answer(interaction, portrait_card(portrait, with_sheet=True, private=portrait.is_secret))

    @described(character=_WHICH, name="The new name")
    @app_commands.command()
    async def rename(self, interaction: Interaction, character: str, name: str) -> None:
        """Rename a character."""
        await self.act(interaction, characters.rename, character, name)

    @described(character=("Which character, or several with commas, or a squad", SEVERAL_OF_MINE))
    @app_commands.command()
    async def remove(self, interaction: Interaction, character: str) -> None:
        """Take a character off the table."""
        await self.act(interaction, characters.remove, character)

    @described(character=_WHICH)
    @app_commands.command()
    async def use(self, interaction: Interaction, character: str) -> None:
        """Choose which character is meant when you name none."""
        await self.act(interaction, characters.use, character)

    @described(character=_WHICH)
    @app_commands.command()
    async def transfer(self, interaction: Interaction, character: str, player: discord.User) -> None:
        """Hand a character to another player."""
        await self.act(interaction, characters.transfer, character, person(player))

    @on_click("set-kind")
    async def set_kind(self, interaction: Interaction, click: Click) -> None:
        """Settle the kind of a character who was given none."""
        await self.update(interaction, characters.set_kind, click.id, click.argument)
