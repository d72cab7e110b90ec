"""What names say: of a craft, that it is no starship, and of a gun, how many there are. And where prose has them."""

import re

from bot.rules.common.typed import fold

GROUND_VEHICLE = re.compile(
    r"speeder|swoop|walker|\b(?:tank|crawler|skiff|cloud car|groundcar|AT-[A-Z]{2})\b", re.IGNORECASE
)
# What follows a craft's name in a sentence, and what comes before a gun's.
AFTER_A_CRAFT = r"(?-i: (?:is|was|has|are|have|with|carries|mounts)\s|,\san?\s)"
BEFORE_A_GUN = (
    r"\b(?:(?:armed|equipped|fitted)\swith|carries|carrying|mounts|(?:weapons?|guns?|armament)\s(?:is|are))\s"
)

_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
_NUMBERS = {word: nth for nth, word in enumerate(_WORDS, start=1)} | {
    "thirteen": 13,
    "fourteen": 14,
    "fifteen": 15,
    "sixteen": 16,
    "eighteen": 18,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "seventy": 70,
    "eighty": 80,
    "ninety": 90,
}
_NUMBERS |= {
    f"{tens}-{unit}": _NUMBERS[tens] + _NUMBERS[unit] for tens in ("twenty", "thirty", "forty") for unit in _WORDS[:9]
}
NUMBER_WORD = f"(?:{'|'.join(sorted(_NUMBERS, key=len, reverse=True))})"
# A number counts only at the start or after `and`, so that `VL-6` and `Mark 2` stay names.
_COUNT = re.compile(rf"(?:^|(?<=\band )|(?<=, ))(\d{{1,4}}|{NUMBER_WORD})(?: ?[x×])? ", re.IGNORECASE)
_COUNT_AFTER = re.compile(r" (?:\(?[x×] ?(\d{1,4})\)?|\((\d{1,4})\))$")  # A capital X is part of a name.


def value_of(count: str) -> int:
    """Read `6` or `six`."""
    return _NUMBERS.get(fold(count)) or int(count)


def counts_in(name: str) -> list[int]:
    """List the numbers in `Two forward and one aft missile launchers`, or in `Laser cannon ×2`."""
    if after := _COUNT_AFTER.search(name):
        return [int(after[1] or after[2])]
    return [value_of(found) for found in _COUNT.findall(name)]


def without_counts(name: str) -> str:
    """Drop those numbers."""
    return _COUNT.sub("", _COUNT_AFTER.sub("", name))
