"""The part of a sheet that a campaign writes, and what a session does to thresholds."""

from typing import Literal

import msgspec
from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.typed import require_clean

MOST_ENTRIES = 10  # Of Obligations, of Duties and of specialisations.
MOST_SHIFT = 4
LEAST_OBLIGATION = 5
HIGHEST_MORALITY = 100
FALLS_BELOW = 30
REDEEMED_ABOVE = 70

Cause = Literal["Obligation", "Duty", "Morality"]


class Campaign(Struct, frozen=True, omit_defaults=True):
    """Whatever is None or empty is not used for this character, and so is neither shown nor stored."""

    xp: int | None = None  # Not yet spent.
    credits: int | None = None
    career: tuple[str, ...] = ()  # The career skills.
    specialisations: tuple[str, ...] = ()
    obligations: dict[str, int] = {}  # One that was given no name is under "".
    duties: dict[str, int] = {}
    contribution: int | None = None
    morality: int | None = None

    def over(self, older: "Campaign") -> "Campaign":
        """Fill in from an older record whatever this one says nothing of."""
        return msgspec.convert(msgspec.to_builtins(older) | msgspec.to_builtins(self), Campaign)

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.xp or 0, "XP")
        limits.bounded(self.credits or 0, "Credits", high=limits.CREDITS)
        limits.bounded(self.contribution or 0, "Contribution rank")
        limits.bounded(self.morality or 0, "Morality", high=HIGHEST_MORALITY)
        limits.at_most(self.career, limits.SKILLS, "career skills on a character")
        limits.at_most(self.specialisations, MOST_ENTRIES, "specialisations on a character")
        limits.at_most(self.obligations, MOST_ENTRIES, "Obligations on a character")
        limits.at_most(self.duties, MOST_ENTRIES, "Duties on a character")
        for name in [*self.career, *self.specialisations, *filter(None, [*self.obligations, *self.duties])]:
            require_clean(name, "A name")
        for size in [*self.obligations.values(), *self.duties.values()]:
            limits.bounded(size, "An Obligation or Duty")


class Shift(Struct, frozen=True):
    """A change to a character's thresholds that lasts for the session. It is kept apart from the sheet's numbers."""

    cause: Cause
    wounds: int = 0
    strain: int = 0

    def validate(self) -> None:
        """Refuse values that no command could have made."""
        for change in (self.wounds, self.strain):
            limits.bounded(change, "A session's change to a threshold", -MOST_SHIFT, MOST_SHIFT)


def is_dark_sider(morality: int, *, was: bool) -> bool:
    """Tell which side a character is on. Between the two marks, they stay as they were."""
    if morality < FALLS_BELOW:
        return True
    return was and morality <= REDEEMED_ABOVE
