"""The rows of `data/ffg/craft_effects.toml`: Critical Hits, components, and what a crew's actions leave behind."""

from typing import Literal

import data
from bot.rules.ffg.effects import Effect
from bot.rules.ffg.elements import CountsDown


class CraftRow(Effect, frozen=True, kw_only=True):
    """An effect on a craft, with how it comes about and how it is repaired.

    Of the values of `lasts`, "turn" is through the pilot's next turn, "until their turn" is counted by the turns of
    whoever brought it about, "round" is until so many `rounds` have ended, and "healed" is until it is repaired.
    """

    lowest: int = 0  # The least roll that gives it, if it is a Critical Hit.
    severity: int = 0  # Difficulty dice to repair it.
    decide: str = ""  # What a person has to settle when it is suffered.
    needs_calm: bool = False  # It cannot be repaired during an encounter.
    in_atmosphere: str = ""  # The row that a ground vehicle suffers instead.
    component: Literal["", "any", "small", "large"] = ""
    rounds: int = 0

    @property
    def countdown(self) -> str:
        """What is lost when its time runs out, if anything."""
        return next((each.loses for each in self.elements(CountsDown)), "")


ROWS = data.load("ffg/craft_effects.toml", dict[str, dict[str, CraftRow]])["rows"]
HITS = {key: row for key, row in ROWS.items() if row.lowest}
COMPONENTS = {key: row for key, row in ROWS.items() if row.component}
GUN = "gun"
TRACTOR = "tractor"


def hit_for(total: int) -> str:
    """Look up a modified d100 roll, and return its row's key."""
    return next(key for key, row in reversed(HITS.items()) if row.lowest <= max(total, 1))
