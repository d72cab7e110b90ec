"""Between a slash command's interaction and the text of it that a refusal's card carries."""

import copy
from typing import Any

import discord
from discord import AppCommandOptionType as OptionType
from discord import app_commands

from bot.cards.click import NOT_UNDERSTOOD
from bot.cards.retries import TypedCommand
from bot.client.connection import Interaction
from bot.rules.common.refusal import Refusal

RECEIPT = "receipt"  # The key in `Interaction.extras` for a receipt to use in place of the interaction's own id.
CONFIRMED = "confirmed"  # The key for the stamp of the `Unconfirmed` question whose button has run a command.
RETRIED = "retried"  # The key that marks a command as run by a button on its refusal.


def typed_command(interaction: Interaction) -> TypedCommand | None:
    """Give the command behind an interaction. A click has none, and an attachment cannot be written as text."""
    if not isinstance(interaction.command, app_commands.Command):
        return None
    options = {}
    for name, value in interaction.namespace:
        if isinstance(value, discord.User | discord.Member) and not value.bot:
            options[name] = str(value.id)
        elif isinstance(value, str | int):
            options[name] = str(value)
        else:
            return None
    return TypedCommand(interaction.command.qualified_name, options)


def as_if_typed(click: Interaction, typed: TypedCommand) -> Interaction:
    """Make the interaction that Discord would have sent had the clicker typed a command. Its answer is the click's."""
    commands = {command.qualified_name: command for command in click.client.tree.walk_commands()}
    command = commands.get(typed.name)
    if not isinstance(command, app_commands.Command) or not all(map(command.get_parameter, typed.options)):
        raise Refusal(NOT_UNDERSTOOD)
    options: list[dict[str, Any]] = []
    users = {}
    for parameter in command.parameters:
        if (text := typed.options.get(parameter.name)) is None:
            continue
        options.append({"name": parameter.name, "type": parameter.type.value, "value": _value(text, parameter.type)})
        if parameter.type is OptionType.user:
            # Commands ask only for a user's id, and whether they are a bot: `typed_command` let none through.
            users[text] = {"id": text, "username": "", "discriminator": "0", "avatar": None}
    name, *subcommands = typed.name.split()
    for subcommand in reversed(subcommands):
        options = [{"name": subcommand, "type": OptionType.subcommand.value, "options": options}]
    data: Any = {"name": name, "options": options, "resolved": {"users": users}}

    _ = click.response  # Made before the copy, so that the two share it and the click is answered once.
    click.extras[RETRIED] = True
    interaction = copy.copy(click)
    interaction.type, interaction.data, interaction.message = discord.InteractionType.application_command, data, None
    return interaction


def _value(text: str, kind: OptionType) -> str | int | bool:
    if kind is OptionType.integer:
        return int(text)
    if kind is OptionType.boolean:
        return text == str(True)
    return text
