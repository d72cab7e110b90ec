"""The card behind `/character new`, the form that it opens, and that form's refusal."""

import discord

from bot.cards.card import MENU_OPTIONS, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.retries import refusal_card
from bot.cards.text import clip
from bot.engine.commands.forms import Choices, OpenForm, Unsaved
from bot.rules.common import limits
from bot.rules.common.values import replace


def new_character_card(choices: Choices) -> Card:
    """Offer the three ways to begin."""
    table = choices.table
    starts = {label: label for label in choices.starts[:MENU_OPTIONS]}
    return Card(
        title="A new character",
        text=f"{choices.start_prompt} and fill in the rest, or take one who is ready to play.",
        private=True,
        menus=[
            Menu(choices.start_prompt, Click("new-sheet", table, argument="start"), starts),
            Menu(
                "Take a ready-made character", Click("ready-made", table), {each: each for each in choices.ready_made}
            ),
        ],
        buttons=[Button("Type my sheet", Click("new-sheet", table))],
    )


def sheet_form(form: OpenForm) -> discord.ui.Modal:
    """Build the form, stopped so that discord.py keeps nothing in memory."""
    modal = discord.ui.Modal(title=clip(form.title, 45), custom_id=str(Click("save-sheet", form.table, form.id)))
    for box, prompt in form.prompts.items():
        is_name = box == "name"
        text: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id=box,
            style=discord.TextStyle.short if is_name else discord.TextStyle.paragraph,
            placeholder=prompt.example,
            default=form.boxes.get(box) or None,
            required=is_name,
            max_length=2 * limits.NAME_LENGTH if is_name else limits.BOX_LENGTH,  # Discord counts an emoji as two.
        )
        modal.add_item(discord.ui.Label(text=prompt.label, description=prompt.hint, component=text))
    modal.stop()
    return modal


def unsaved_card(refusal: Unsaved) -> Card:
    """Say what is wrong with a form, and offer it again as it was typed."""
    mend = Button("Mend", Click("mend-sheet", refusal.table, refusal.form), discord.ButtonStyle.primary)
    return replace(refusal_card(refusal, None), footer="Mend opens the form as you left it.", buttons=[mend])
