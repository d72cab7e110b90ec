"""The buttons on a refusal, which run its command again with a suggested change or with a yes."""

from discord import app_commands

from bot.cards.click import Click
from bot.cards.retries import VERB, Edit, TypedCommand
from bot.client.answers import acknowledge, answer_error
from bot.client.connection import Interaction
from bot.client.retries import CONFIRMED, RECEIPT, as_if_typed
from bot.engine.caller import Repeated
from bot.rules.common.refusal import Refusal
from cogs.base import DOUBLE_CLICK_S, Cog, on_click


def confirmed(interaction: Interaction) -> int | None:
    """Give the stamp of the `Unconfirmed` question whose button has run this command, if one has."""
    return interaction.extras.get(CONFIRMED)


class Retrying(Cog):
    """Suggestions that are taken."""

    @on_click(VERB)
    async def retry(self, interaction: Interaction, click: Click) -> None:
        """Run the command on the card as the clicker, through the same checks as if they had typed it."""
        card = interaction.message
        if card is None or not card.embeds:
            raise Refusal("That card has lost its command. Type it again.")
        if self.bot.recent.repeats((card.id, click), interaction.created_at.timestamp(), DOUBLE_CLICK_S):
            await acknowledge(interaction)
            return
        command = TypedCommand.parse(card.embeds[0].footer.text or "")
        if click.argument:
            typed = as_if_typed(interaction, Edit.parse(click.argument).made_to(command))
        else:
            typed = as_if_typed(interaction, command)
            typed.extras[CONFIRMED] = click.stamp
        # The card stands for one command, so it is the receipt: whichever of its buttons acts, no other will.
        typed.extras[RECEIPT] = card.id
        assert isinstance(typed.command, app_commands.Command)
        try:
            # discord.py has no public way to run a command with its checks and its options' conversions.
            await typed.command._invoke_with_namespace(typed, typed.namespace)  # noqa: SLF001
        except app_commands.AppCommandError as error:
            if isinstance(error.__cause__, Repeated):
                raise Refusal("That command has been run already. To do it again, type it again.") from None
            await answer_error(typed, error.__cause__ or error)
