"""The part of a sheet that a campaign writes, and what a session does to thresholds."""

from typing import Annotated, Literal

import msgspec
from msgspec import field

from bot.rules.common import limits
from bot.rules.common.bounds import AtMost, Between, Bounded, Clean
from bot.rules.common.typed import require_clean

MOST_ENTRIES = 10  # Of Obligations, of Duties and of specialisations.
MOST_SHIFT = 4
LEAST_OBLIGATION = 5
HIGHEST_MORALITY = 100
FALLS_BELOW = 30
REDEEMED_ABOVE = 70

Cause = Literal["Obligation", "Duty", "Morality"]


class Campaign(Bounded, frozen=True, omit_defaults=True):
    """Whatever is None or empty is not used for this character, and so is neither shown nor stored."""

    xp: Annotated[int | None, Between("XP")] = None  # Not yet spent.
    credits: Annotated[int | None, Between("Credits", high=limits.CREDITS)] = None
    # The career skills.
    career: Annotated[tuple[str, ...], AtMost(limits.SKILLS, "career skills on a character"), Clean("A name")] = ()
    specialisations: Annotated[
        tuple[str, ...], AtMost(MOST_ENTRIES, "specialisations on a character"), Clean("A name")
    ] = ()
    # One that was given no name is under "".
    obligations: Annotated[dict[str, int], AtMost(MOST_ENTRIES, "Obligations on a character")] = field(
        default_factory=dict
    )
    duties: Annotated[dict[str, int], AtMost(MOST_ENTRIES, "Duties on a character")] = field(default_factory=dict)
    contribution: Annotated[int | None, Between("Contribution rank")] = None
    morality: Annotated[int | None, Between("Morality", high=HIGHEST_MORALITY)] = None

    def over(self, older: "Campaign") -> "Campaign":
        """Fill in from an older record whatever this one says nothing of."""
        return msgspec.convert(msgspec.to_builtins(older) | msgspec.to_builtins(self), Campaign)

    def _validate_the_rest(self) -> None:
        for name, size in [*self.obligations.items(), *self.duties.items()]:
            if name:
                require_clean(name, "A name")
            limits.bounded(size, "An Obligation or Duty")


class Shift(Bounded, frozen=True):
    """A change to a character's thresholds that lasts for the session. It is kept apart from the sheet's numbers."""

    cause: Cause
    wounds: Annotated[int, Between("A session's change to a threshold", -MOST_SHIFT, MOST_SHIFT)] = 0
    strain: Annotated[int, Between("A session's change to a threshold", -MOST_SHIFT, MOST_SHIFT)] = 0


def is_dark_sider(morality: int, *, was: bool) -> bool:
    """Tell which side a character is on. Between the two marks, they stay as they were."""
    if morality < FALLS_BELOW:
        return True
    return was and morality <= REDEEMED_ABOVE
