"""Amounts that a campaign tracks, such as credits. They change no dice, so a bad one never stops an import."""

import re

from bot.importers.nodes import Node
from bot.importers.notes import Notes
from bot.rules.common import limits

_WHOLE = re.compile(r"-?[0-9]{1,12}")


def signed_amount(node: Node, what: str, notes: Notes) -> int | None:
    """Read a whole number that may have commas in it. Note anything else, and return None."""
    digits = node.text.replace(",", "")
    if _WHOLE.fullmatch(digits):
        return int(digits)
    if digits:
        notes.add("Not a number, so left out", node.text, f"({what})")
    return None


def clamped(amount: int, what: str, notes: Notes, highest: int = limits.NUMBER) -> int:
    """Bring an amount within what a sheet holds. Generators let a character overspend."""
    kept = max(min(amount, highest), 0)
    if kept != amount:
        notes.say(f"The file has {amount:,} {what}, which was taken as {kept:,}.")
    return kept


def quantity_in(node: Node) -> int | None:
    """Read how many there are of something that is carried, if the file has a count that makes sense."""
    return min(int(node.text), limits.NUMBER) if node.text.isdecimal() and len(node.text) < 10 else None


def credits_in(node: Node, notes: Notes) -> int | None:
    """Read credits. Every tool writes 0 for a table that does not track them, so that says nothing."""
    if amount := signed_amount(node, "credits", notes):
        return clamped(amount, "credits", notes, limits.CREDITS)
    return None
