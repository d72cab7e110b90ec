"""A form of text boxes, as the modal that Discord takes. `bot.client.clicks.filled_in` reads what was typed."""

import discord
from msgspec import Struct

from bot.cards.click import Click
from bot.cards.text import clip

_TITLE_LENGTH = 45


class TextBox(Struct, frozen=True):
    """One box. The `hint` is shown under its label, and the `example` inside it while it is empty."""

    id: str
    label: str
    longest: int
    hint: str | None = None
    example: str | None = None
    text: str = ""
    required: bool = False
    is_tall: bool = False


def modal(title: str, click: Click, *boxes: TextBox) -> discord.ui.Modal:
    """Build a form that sends `click`. It is stopped, so that discord.py keeps nothing in memory."""
    form = discord.ui.Modal(title=clip(title, _TITLE_LENGTH), custom_id=str(click))
    for box in boxes:
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box.id,
            style=discord.TextStyle.paragraph if box.is_tall else discord.TextStyle.short,
            placeholder=box.example,
            default=box.text or None,
            required=box.required,
            max_length=box.longest,
        )
        form.add_item(discord.ui.Label(text=box.label, description=box.hint, component=field))
    form.stop()
    return form
