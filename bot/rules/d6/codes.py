"""Die codes such as `4D+2`: reading, writing and combining them."""

import re

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.bounds import each_of
from bot.rules.common.dice import count_of_dice, within_budget
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, is_signed, number, quoted

PIPS_A_DIE = 3

_TERM = r"[0-9]+(?: ?d(?:6w?)?)?"  # Some write `4d6w` for four dice, of which one is wild.
_CODE = re.compile(rf"(?:[-+] ?)?{_TERM}(?: ?[-+] ?{_TERM})*")


class Code(Struct, frozen=True):
    """Dice and pips. Pips do not carry into dice when codes are combined."""

    dice: int = 0
    pips: int = 0

    def __str__(self) -> str:
        if not self.pips:
            return f"{self.dice}D"
        if not self.dice:
            return f"{self.pips:+}"
        return f"{self.dice}D{self.pips:+}"

    def __bool__(self) -> bool:
        return bool(self.dice or self.pips)

    def __add__(self, other: "Code") -> "Code":
        return Code(self.dice + other.dice, self.pips + other.pips)

    def __neg__(self) -> "Code":
        return Code(-self.dice, -self.pips)

    @property
    def in_pips(self) -> int:
        """Its size, by which codes are compared: 4D+2 is 14."""
        return self.dice * PIPS_A_DIE + self.pips

    def validate(self, what: str, fewest_dice: int = 0) -> None:
        """Refuse a code that cannot stand on a sheet."""
        if not fewest_dice <= self.dice <= limits.DICE or self.in_pips < 0 or abs(self.pips) > limits.NUMBER:
            raise Refusal(
                f"{what} must be a die code from {fewest_dice}D to {limits.DICE}D, such as `3D+1`, not {self}."
            )


class Standing(Struct, frozen=True):
    """Declares that a field holds a code that can stand on a sheet, or a tuple of them."""

    what: str
    fewest_dice: int = 0

    def __call__(self, value: Code | tuple[Code, ...]) -> None:
        """Refuse any other code."""
        for code in each_of(value):
            code.validate(self.what, self.fewest_dice)


def is_code(text: str) -> bool:
    """Tell whether text is a die code, or bare pips."""
    return _CODE.fullmatch(fold(text)) is not None


def in_whole_dice(code: Code) -> Code:
    """Turn each three pips into a die, as happens when a code on a sheet is raised or lowered."""
    return Code(*divmod(code.in_pips, PIPS_A_DIE))


def set_or_changed(held: Code, typed: str) -> Code:
    """Read a code that replaces the one `held` or, with a sign, changes it."""
    code = parse_modifier(typed)
    return in_whole_dice(held + code) if held and is_signed(typed) else code


def number_after(held: int, typed: str, what: str, low: int = 0, high: int = limits.NUMBER) -> int:
    """Read a number in the same way."""
    if not is_signed(typed):
        return number(typed, what, low, high)
    return limits.bounded(held + number(typed, what, -high, high), what, low, high)


def parse_modifier(text: str) -> Code:
    """Read dice or pips that are added or taken away: `+1D`, `-2`, `3D+1D+2`."""
    if not is_code(text):
        raise Refusal(f"{quoted(text)} is not a die code. Try `4D`, `4D+2` or `3D-1`.")
    code = Code()
    for sign, digits, die in re.findall(r"([-+]?) ?([0-9]+) ?(d6?)?", fold(text)):
        if die:
            term = Code(dice=count_of_dice(digits, "A number in a die code"))
        else:
            term = Code(pips=number(digits, "A number in a die code"))
        if sign == "-":
            term = -term
        code += term
    within_budget(abs(code.dice))
    limits.bounded(code.pips, "A die code's pips", limits.LOWEST_MODIFIER)
    return code


def parse_code(text: str, what: str = "A roll") -> Code:
    """Read a code that can be rolled, which takes at least one die."""
    code = parse_modifier(text)
    if code.dice < 1:
        raise Refusal(f"{what} needs at least one die, as in `3D` or `4D+2`; {quoted(text)} has none.")
    return code
