"""A crew's action in this game: its roll, and the shape of a row in the lists of maneuvers and actions."""

from collections.abc import Callable, Iterable
from typing import Concatenate, Literal

from msgspec import Struct

from bot.rules.common.options import Station
from bot.rules.common.values import replace
from bot.rules.ffg import checks
from bot.rules.ffg.dice import Source, Symbols, pool_of
from bot.rules.ffg.notation import parse_difficulty
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.fight.combatant import P
from bot.rules.fight.crew_action import CrewAction


class FfgCrewAction(CrewAction[FfgCharacter, Rulings]):
    """A maneuver, action or repair while it is being carried out."""

    extras = ""  # What its advantage can buy if it passes: see `spends`.

    @property
    def rulings(self) -> Rulings:
        """The table's."""
        return self.play.rulings

    def apply(
        self, id_: int, rule: Callable[Concatenate[FfgCharacter, P], FfgOutcome], *args: P.args, **kwargs: P.kwargs
    ) -> None:
        """Apply a rule to anyone, unless they have gone or died."""
        self.record(*(rule(who, *args, **kwargs) for who in self.play.living(id_)))

    def roll(self, skill: str, task: Iterable[Source], *, is_action: bool = True) -> Symbols:
        """Make its check. A `difficulty` that is typed takes the place of the rule's."""
        if self.options.difficulty is not None:
            task = [parse_difficulty(self.options.difficulty)]
        if is_action:
            self.play.take_action(self.who.id)
        rolled = checks.roll(self.play, self.who, skill, self.options, task)
        self.record(rolled.outcome.then(checks.pay_for_action, self.rulings) if is_action else rolled.outcome)
        other_craft = self.target.id if self.has_target else None
        self.kept = replace(rolled.kept, opponent=other_craft, extras=self.extras if rolled.symbols.passed else "")
        return rolled.symbols

    def successes(self, **ways: int) -> int:
        """Do as `successes_at`, with whichever of these skills is best, each at its own difficulty."""
        skill = max(ways, key=lambda skill: sum(checks.ratings(self.who, skill, self.rulings)) - ways[skill])
        return self.successes_at(skill, [difficulty(ways[skill])])

    def successes_at(self, skill: str, task: Iterable[Source]) -> int:
        """Roll a skill and count the successes, and tell of a failure."""
        symbols = self.roll(skill, task)
        if not symbols.passed:
            self.tell("fails")
        return max(symbols.net_successes, 0)


def difficulty(dice: int) -> Source:
    """Return so many difficulty dice, which may be more than any named difficulty has."""
    return Source("Difficulty", pool_of(difficulty=dice))


def _always(craft: FfgCharacter) -> str:
    return ""


class ActionRow(Struct, frozen=True):
    """Something that `/vehicle act` takes.

    Anyone aboard may type it, unless it is the pilot's alone. It is on the turn cards of its `stations`.
    """

    name: str
    do: Callable[[FfgCrewAction], None]
    takes: Literal["maneuver", "action", "free roll", "nothing"]
    stations: tuple[Station, ...] = ()
    pilot_only: bool = False
    aimed_at: Literal["", "foe", "zone", "collision"] = ""
    obstacle: Callable[[FfgCharacter], str] = _always  # Says why a craft cannot do it now, after the craft's name.
    spellings: tuple[str, ...] = ()
    is_a_talent: bool = False  # Only someone with the talent of its name can take it.
    extras: str = ""  # The key in `spends` of what its advantage can buy.
