"""The source of chance, and ordinary numbered dice."""

import re
from collections.abc import Callable

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Fact
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold, number, quoted

Dice = Callable[[int], int]
"""Throw one die with this many sides, giving 1 to that number."""

_TERM = r"(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)"
_TIMES = r" ?[*×] ?"
_PRODUCT = rf"{_TERM}(?:{_TIMES}[0-9]+)?"
_PLAIN = re.compile(rf"(?=.*d){_PRODUCT}(?: ?[-+] ?{_PRODUCT})*")
_MOST_TERMS = 8


class Group(Struct, frozen=True):
    """Like dice in a roll, whose sum counts `times` times: -1 for dice that are subtracted, and 3 for `2d6*3`."""

    count: int
    sides: int
    times: int = 1

    def __str__(self) -> str:
        sign = "-" if self.times < 0 else "+"
        if abs(self.times) == 1:
            return f"{sign}{self.count}d{self.sides}"
        return f"{sign}{self.count}d{self.sides}*{abs(self.times)}"


class PlainDice(Struct, frozen=True):
    """Numbered dice such as `2d10+3`."""

    groups: tuple[Group, ...]
    bonus: int

    def __str__(self) -> str:
        terms = "".join(map(str, self.groups))
        if self.bonus:
            terms += f"{self.bonus:+}"
        return terms.removeprefix("+")


class PlainRolled(Fact, tag="plain-rolled"):
    """Numbered dice were rolled."""

    notation: str
    faces: tuple[int, ...]
    total: int


def within_budget(count: int) -> None:
    """Refuse a roll of too many dice."""
    if count > limits.DICE:
        raise Refusal(f"A roll can have {limits.DICE} dice, and this has {count:,}.")


def count_of_dice(digits: str, what: str, low: int = 0) -> int:
    """Read the number before a die. One too long for any number is refused by the limit on dice, which is lower."""
    if len(digits.lstrip("0")) > len(str(limits.NUMBER)):
        raise Refusal(f"A roll can have {limits.DICE} dice, and {quoted(digits)} is far more.")
    return number(digits, what, low)


def is_plain(text: str) -> bool:
    """Tell whether text names numbered dice."""
    return _PLAIN.fullmatch(fold(text)) is not None


def parse_plain(text: str) -> PlainDice:
    """Read `d100`, `2d10+3` or `2d6*3`."""
    if not is_plain(text):
        raise Refusal(f"{quoted(text)} is not a roll. Try `d100` or `2d10+3`.")
    groups, bonus = [], 0
    for sign, term, multiplier in re.findall(rf"([-+]?) ?({_TERM})(?:{_TIMES}([0-9]+))?", fold(text)):
        times = number(multiplier or "1", "A multiplier", low=1)
        if sign == "-":
            times = -times
        if "d" in term:
            count, sides = term.replace("%", "100").split("d")
            how_many = count_of_dice(count or "1", "A number in a roll", low=1)
            groups.append(Group(how_many, number(sides, "A die's sides", low=2), times))
        else:
            bonus += times * number(term, "A number in a roll")
    within_budget(sum(group.count for group in groups))
    limits.at_most(groups, _MOST_TERMS, "groups of dice in a roll")
    if groups[0].times < 0:
        raise Refusal("Put the dice that are added first, as in `d20-5`.")
    return PlainDice(tuple(groups), limits.bounded(bonus, "A roll's modifier", limits.LOWEST_MODIFIER))


def roll_plain(plain: PlainDice, dice: Dice) -> PlainRolled:
    """Roll numbered dice and add them up. A face that is subtracted is shown with a minus."""
    faces: list[int] = []
    total = plain.bonus
    for group in plain.groups:
        thrown = [dice(group.sides) for _ in range(group.count)]
        total += group.times * sum(thrown)
        if group.times < 0:
            thrown = [-face for face in thrown]
        faces += thrown
    return PlainRolled(str(plain), tuple(faces), total)
