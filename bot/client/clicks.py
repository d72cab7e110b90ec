"""Reading what was clicked, picked or filled in."""

from typing import Any

import discord

from bot.cards.click import PICK, Click
from bot.store.cards import Message


def click_of(interaction: discord.Interaction[Any]) -> Click | None:
    """Read the click behind an interaction, if it is one that is understood. An entry of a menu may be its own."""
    click = Click.parse(interaction.custom_id or "")
    if click is not None and click.verb == PICK:
        return Click.parse(next(iter(_values(interaction)), ""))
    return click


def picked(interaction: discord.Interaction[Any]) -> tuple[str, ...]:
    """Read the values that were picked from a menu. A button has none, and nor has an entry that stands for one."""
    click = Click.parse(interaction.custom_id or "")
    if click is None or click.verb == PICK:
        return ()
    return _values(interaction) if click.anyway is None else click.anyway


def chosen(interaction: discord.Interaction[Any]) -> tuple[int, ...]:
    """Read the ids that were picked from a menu."""
    return tuple(int(value) for value in picked(interaction))


def filled_in(interaction: discord.Interaction[Any]) -> dict[str, str]:
    """Read a form's text boxes, by their ids."""
    data: Any = interaction.data
    boxes = [row.get("component") or row["components"][0] for row in data["components"]]
    return {box["custom_id"]: box.get("value") or "" for box in boxes}


def parent_of(interaction: discord.Interaction[Any]) -> int | None:
    """Give the id of the channel that an interaction's thread is in, if it is in one."""
    return interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None


def message_at(interaction: discord.Interaction[Any], table: int, id_: int) -> Message:
    """Say where a message in an interaction's channel is."""
    return Message(table, interaction.channel_id or 0, parent_of(interaction), id_)


def _values(interaction: discord.Interaction[Any]) -> tuple[str, ...]:
    data: Any = interaction.data
    return tuple(dict.fromkeys(data.get("values", ())))
