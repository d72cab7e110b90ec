"""A crew's action in this game, and its roll."""

from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.difficulty import Against, Difficulty, at_least_one, split_typed, total_of
from bot.rules.d6.events import Modifier
from bot.rules.d6.points import most_points
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import parse_difficulty
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.crew_action import CrewAction
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import CraftTask, Tally


class D6CrewAction(CrewAction[D6Character, Track]):
    """A crew action that can roll a code."""

    @property
    def easy(self) -> int:
        """The table's number for Easy."""
        return self.play.rulings.settings.easy

    def difficulty(self, usual: Against) -> Against:
        """Settle a difficulty. One that is typed takes the place of the rule's, or with a sign adds to it."""
        named, added = split_typed(self.options.difficulty)
        parts = usual if named is None else (("difficulty", parse_difficulty(named, self.easy)),)
        return at_least_one(Difficulty(parts).plus("added", added).rolled(self.play.rulings.dice))

    def roll(self, skill: str, against: Against, task: CraftTask, extra: tuple[Modifier, ...] = ()) -> Tally:
        """Make its check, as an action. The craft and the roller may change, so it comes before all else."""
        self.play.take_action(self.who.id)
        who, track = self.who, self.play.rulings
        outcome, thrown = checks.roll(checks.plan(who, skill, self.options, track, extra), track, against)
        self.record(outcome)
        self.count_action()
        difficulty = total_of(against) if against else None
        tally = Tally(thrown.total, difficulty, most_points(skill, who), can_lose=thrown.can_lose, aboard=task)
        self.kept = KeptRoll(who.id, tally=tally)
        return tally

    def count_action(self) -> None:
        """Count an action against the later rolls of whoever acts."""
        self.play.take_action(self.who.id)
        if self.in_encounter:
            self.record(Outcome(actions.take_another(self.who)))

    def keep_what_is_won(self) -> None:
        """Let the total be raised but not lowered, since what a success brings cannot be taken back."""
        if self.kept and self.kept.tally:
            self.kept = replace(self.kept, tally=replace(self.kept.tally, can_lose=0))
