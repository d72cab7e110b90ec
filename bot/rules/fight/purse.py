"""What is kept of an FFG roll."""

from functools import lru_cache
from typing import Annotated

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.bounds import Between, Bounded
from bot.rules.common.typed import counted

_Count = Annotated[int, Between("A count of symbols", high=3 * limits.NUMBER)]


class Purse(Bounded, frozen=True):
    """Symbols that can be spent: those that a roll has left, or those that something costs."""

    advantage: _Count = 0
    triumph: _Count = 0
    threat: _Count = 0
    despair: _Count = 0

    def __add__(self, other: "Purse") -> "Purse":
        return Purse(
            self.advantage + other.advantage,
            self.triumph + other.triumph,
            self.threat + other.threat,
            self.despair + other.despair,
        )

    def __sub__(self, other: "Purse") -> "Purse":
        return Purse(
            self.advantage - other.advantage,
            self.triumph - other.triumph,
            self.threat - other.threat,
            self.despair - other.despair,
        )

    def __mul__(self, times: int) -> "Purse":
        return Purse(self.advantage * times, self.triumph * times, self.threat * times, self.despair * times)

    def __bool__(self) -> bool:
        return bool(self.advantage or self.triumph or self.threat or self.despair)

    def buys(self, price: "Purse") -> int:
        """Count how many times it could pay a price."""
        return _times_paid(self, price)

    @property
    def for_roller(self) -> "Purse":
        """The part that the roller spends."""
        return Purse(advantage=self.advantage, triumph=self.triumph)

    @property
    def for_opponent(self) -> "Purse":
        """The part that the other side spends."""
        return Purse(threat=self.threat, despair=self.despair)

    @property
    def words(self) -> list[str]:
        """Each kind of symbol that it holds, in words: "3 advantage", "Triumph"."""
        found = []
        for name, count in asdict(self).items():
            if count and name in ("advantage", "threat"):
                found.append(f"{count} {name}")
            elif count:
                found.append(counted(count, name.capitalize()).removeprefix("1 "))
        return found

    @property
    def price(self) -> str:
        """It as a price, in words."""
        return _price_of(self)


@lru_cache(4096)  # Every roll asks it of every spend, and rolls repeat.
def _times_paid(purse: Purse, price: Purse) -> int:
    held: dict[str, int] = asdict(purse)
    wanted: dict[str, int] = asdict(price)
    return min(held[name] // count for name, count in wanted.items() if count)


@lru_cache(256)  # Every offer has one, and there are few.
def _price_of(purse: Purse) -> str:
    return " + ".join(purse.words) or "free"
