"""A card as a value, and as the embed and buttons that Discord takes."""

import enum
from collections.abc import Mapping, Sequence

import discord
from msgspec import Struct, field

from bot.cards.click import PICK, Click
from bot.cards.text import MARKDOWN_ELEMENTS, clip, drawable, elements, prose

PAGE_LENGTH = 2_600  # Leaves room in a description for what a card adds beneath its story.
MENU_OPTIONS = 25

_KEPT_GAP = "\n\u200b\n"  # A blank line that no renderer closes up.


class Colour(enum.IntEnum):
    """A card's stripe, from calm to grave."""

    PLAIN = 0x5BC0DE
    GOOD = 0x3BA55D
    WARNING = 0xF1C40F
    BAD = 0xE67E22
    GRAVE = 0xD83C3E
    FINAL = 0x4F545C


class Button(Struct, frozen=True):
    """A button. Its label is plain text."""

    label: str
    click: Click
    style: discord.ButtonStyle = discord.ButtonStyle.secondary


class Menu(Struct, frozen=True):
    """A list to pick from: each option's value, with its plain-text label."""

    placeholder: str
    click: Click
    options: Mapping[str, str] | Mapping[int, str]
    many: bool = False

    @classmethod
    def of(cls, placeholder: str, entries: Sequence[Button]) -> "Menu":
        """Make a menu in which each entry does what that button would."""
        options = {str(entry.click): entry.label for entry in entries[:MENU_OPTIONS]}
        first = entries[0].click
        return cls(placeholder, Click(PICK, first.table, first.id, argument=placeholder[:40]), options)


class Card(Struct, frozen=True, kw_only=True):
    """One answer. `title` and `text` are markdown, so whatever came from a user has been escaped."""

    title: str
    text: str = ""
    colour: Colour = Colour.PLAIN
    footer: str = ""
    portrait: str = ""  # The address of a picture, which is shown small.
    private: bool = False
    buttons: list[Button] = field(default_factory=list)
    menus: list[Menu] = field(default_factory=list)
    file: tuple[str, bytes] | None = None

    def embed(self) -> discord.Embed:
        """Build the embed, within Discord's limits on length and on markdown."""
        title = clip(drawable(self.title, MARKDOWN_ELEMENTS / 2), 256)
        text = drawable(self.text.replace("\n\n", _KEPT_GAP), MARKDOWN_ELEMENTS - elements(title))
        embed = discord.Embed(title=title, description=clip(text, 4096), colour=self.colour.value)
        if self.portrait:
            embed.set_thumbnail(url=self.portrait)
        if self.footer:
            return embed.set_footer(text=self.footer)
        return embed

    def view(self) -> discord.ui.View:
        """Build the controls, in a View that is stopped so that discord.py keeps nothing in memory."""
        view = discord.ui.View(timeout=None)
        for menu in self.menus:
            options = [
                discord.SelectOption(label=clip(name, 100), value=str(id_)) for id_, name in menu.options.items()
            ]
            most = len(options) if menu.many else 1
            placeholder = clip(menu.placeholder, 150)
            view.add_item(
                discord.ui.Select(custom_id=str(menu.click), placeholder=placeholder, options=options, max_values=most)
            )
        for button in self.buttons:
            view.add_item(
                discord.ui.Button(label=clip(button.label, 80), custom_id=str(button.click), style=button.style)
            )
        view.stop()
        return view


def refusal(message: str) -> Card:
    """Say no, privately."""
    return notice("Nothing changed", message, Colour.WARNING)


def notice(title: str, message: str, colour: Colour = Colour.PLAIN) -> Card:
    """Say something short, privately."""
    return Card(title=title, text=prose(message.strip()), colour=colour, private=True)
