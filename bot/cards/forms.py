"""The card behind `/character new`, the form that it opens, and that form's refusal."""

import discord

from bot.cards.card import MENU_OPTIONS, Button, Card, Menu
from bot.cards.click import Click
from bot.cards.modal import TextBox, modal
from bot.cards.retries import refusal_card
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
    """Ask for a sheet, in the game's own boxes."""
    boxes = [
        TextBox(
            box,
            prompt.label,
            2 * limits.NAME_LENGTH if box == "name" else limits.BOX_LENGTH,  # Discord counts an emoji as two.
            hint=prompt.hint,
            example=prompt.example,
            text=form.boxes.get(box, ""),
            required=box == "name",
            is_tall=box != "name",
        )
        for box, prompt in form.prompts.items()
    ]
    return modal(form.title, Click("save-sheet", form.table, form.id), *boxes)


def unsaved_card(refusal: Unsaved) -> Card:
    """Say what is wrong with a form, and offer it again as it was typed."""
    mend = Button("Mend", Click("mend-sheet", refusal.table, refusal.form), discord.ButtonStyle.primary)
    return replace(refusal_card(refusal, None), footer="Mend opens the form as you left it.", buttons=[mend])
