"""A difficulty: a number to reach, and dice that are rolled afresh and added to it."""

import re

from msgspec import Struct

from bot.rules.common.dice import Dice
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, is_number
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code, parse_modifier
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.skills import parse_band, parse_difficulty

Against = tuple[tuple[str, int], ...]
"""A difficulty, as the named parts that add up to it."""


class Difficulty(Struct, frozen=True):
    """The `parts` that are known, and the named numbers of plain `dice` still to be added or, below 0, taken off."""

    parts: Against = ()
    dice: Against = ()

    def plus(self, label: str, code: Code) -> "Difficulty":
        """Add a code's dice and pips."""
        added = self
        if code.dice:
            added = replace(added, dice=(*added.dice, (label, code.dice)))
        if code.pips:
            added = replace(added, parts=(*added.parts, (label, code.pips)))
        return added

    def rolled(self, dice: Dice) -> Against:
        """Roll the dice, and give every part."""
        parts = list(self.parts)
        for label, count in self.dice:
            total = throw_plain(Code(abs(count)), dice).total
            parts.append((label, total if count > 0 else -total))
        return tuple(parts)


def total_of(against: Against) -> int:
    """Add up a difficulty's parts."""
    return sum(part for _, part in against)


def at_least_one(against: Against) -> Against:
    """Raise a difficulty that has been lowered to nothing."""
    if len(against) > 1 and total_of(against) < 1:
        return (*against, ("never below 1", 1 - total_of(against)))
    return against


def split_typed(typed: str | None) -> tuple[str | None, Code]:
    """Part `moderate+2D` into the difficulty that is named, if any, and what is added to it."""
    if typed is None:
        return None, Code()
    text = fold(typed)
    sign = re.search(r"[-+] ?[0-9]", text)
    if sign is None:
        return typed, Code()
    return text[: sign.start()].strip() or None, parse_modifier(text[sign.start() :])


def spelled_out(typed: str) -> str:
    """Write a difficulty for those who have not seen the GM's shorthand: `mod+2d` is "moderate+2D"."""
    named, added = split_typed(typed)
    if named is None or is_number(named):
        return typed
    band = parse_band(named).lower()
    if not added:
        return band
    return f"{band}+{added}" if added.dice > 0 else f"{band}{added}"


def for_a_check(typed: str | None, easy: int) -> Difficulty:
    """Read a check's `difficulty`. Unlike an attack, a check has none of its own to add to."""
    if typed is None:
        return Difficulty()
    named, added = split_typed(typed)
    if named is None:
        raise Refusal("A check has no difficulty to add to. Give the whole of it, as in `15` or `moderate+2D`.")
    return Difficulty((("difficulty", parse_difficulty(named, easy)),)).plus("added", added)
