"""An undo that is blocked, and what is left of a card whose action has been taken back."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.cards.card import Button, Card, Colour, refusal
from bot.cards.click import Click
from bot.engine.posted import Fate
from bot.engine.undo import Blocked, fingerprint
from bot.rules.common.values import replace

STUBS: dict[Fate, Card] = {
    "undone": Card(title="Undone", text="This was taken back.", colour=Colour.FINAL),
    "moved": Card(title="This turn goes on below", colour=Colour.FINAL),
    "reversed": Card(title="Reversed", text="The harm that this did was taken off again.", colour=Colour.FINAL),
}


def reverse_button(table: int, number: int) -> Button:
    """Make the button for an action of which `reversing.can_reverse` holds."""
    return Button("Reverse", Click("reverse", table, number))


def blocked_card(blocked: Blocked, reversible: Sequence[int] = ()) -> Card:
    """Refuse an undo that later actions are in the way of. Offer to reverse its harm alone, or to undo them all."""
    message, buttons, choices = str(blocked), [], []
    if reversible:
        numbers = ", ".join(f"#{number}" for number in reversible)
        message += f"\n\nReverse takes off just the harm of {numbers}, and leaves the rest."
        buttons.append(reverse_button(blocked.table, blocked.number))
        choices.append(f"reverse #{blocked.number} alone")
    if blocked.chain:
        click = Click("undo-all", blocked.table, blocked.number, argument=fingerprint(blocked.chain))
        buttons.append(Button(f"Undo all {len(blocked.chain)}", click, ButtonStyle.danger))
        choices.append(f"undo {len(blocked.chain)} actions together")
    if not choices:
        return refusal(message)
    return replace(refusal(message), title=f"{', or '.join(choices).capitalize()}?", buttons=buttons)
