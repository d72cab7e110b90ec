"""What a table asks of a game as a session begins and ends."""

from collections.abc import Collection
from typing import ClassVar, Generic

from bot.rules.fight.combatant import C, Outcome
from bot.rules.fight.play import Play, R


class SessionRules(Generic[C, R]):
    """One game's sessions. As it stands, it serves a game in which they change nobody.

    `begin` and `end` return what befalls each PC by id, unrecorded, so that it is told together with the rest.
    """

    opens_with_rolls: ClassVar[bool] = False  # For Destiny, Obligation, Duty and Morality.
    example_award: ClassVar[str] = "points:5"
    most_points_at_once: ClassVar[int] = 15  # Character Points.

    def begin(self, play: Play[C, R], rolled: str | None) -> tuple[dict[int, Outcome[C]], tuple[int, ...]]:
        """Make the opening rolls. Also return the ids of those whose Morality is triggered."""
        return {}, ()

    def has_morality(self, who: C) -> bool:
        """Tell whether a character has a Morality that the session's end will change."""
        return False

    def end(self, play: Play[C, R], doubled: Collection[int]) -> dict[int, Outcome[C]]:
        """Settle what lasted for the session. The Morality of those in `doubled` changes twice as much."""
        return {}

    def renew(self, who: C) -> Outcome[C]:
        """Give back whatever can be used once a session."""
        return Outcome(who)
