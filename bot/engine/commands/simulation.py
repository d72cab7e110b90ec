"""`/encounter simulate`: read the table under the lock, then play the fights in the worker process."""

import random
import time
from collections.abc import Callable

from msgspec import Struct

from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.permissions import require_gm
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import either, find
from bot.rules.common.values import replace
from bot.rules.fight import stage
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from bot.rules.simulation.estimates import Estimate, estimate
from bot.rules.simulation.lineup import Caveat, caveats, line_up
from bot.rules.simulation.trial import Result, Trial
from bot.store import records

FIGHTS = 1_000
FIRST_FIGHTS = 100  # Enough for a margin of ten points.
REFRESH_S = 3  # The longest wait for the first figures, and the time between later ones.
DEADLINE_S = 15
SLICE_S = 0.5  # Other tables' jobs take their turn in the worker between slices.
SEEDS = 2**32
MOST_SUGGESTED = 5


class Question(Struct, frozen=True):
    """A fight to play many times, and what the card says of it whatever the result."""

    start: Fight
    seed: int
    scene: str
    waiting_hits: int
    put_on_foot: bool  # Some PCs are aboard a craft at the table, and not in this fight.


class Simulation(Struct, frozen=True):
    """All that the card shows."""

    estimate: Estimate
    scene: str
    opponents: tuple[str, ...]
    from_round: int  # Of an encounter that is running, or else 0.
    caveats: tuple[Caveat, ...]
    waiting_hits: int
    put_on_foot: bool
    cut_short: bool = False
    goes_on: bool = False  # Better figures will follow.


class SeededDice:
    """Dice that can be pickled, are several times quicker than `randint`, and are fair to one part in 10¹²."""

    def __init__(self, seed: int) -> None:
        self._random = random.Random(seed)

    def __call__(self, sides: int) -> int:
        """Throw one die."""
        return int(self._random.random() * sides) + 1


class Series:
    """Plays one fight again and again. It can stop between any two turns, and the results do not depend on where."""

    def __init__(self, start: Fight, seed: int) -> None:
        self._dice = SeededDice(seed)
        self._start = replace(start, game=game_for(start.game.settings, self._dice))
        self._trial: Trial | None = None

    def play(self, fights: int, seconds: float) -> list[Result]:
        """Finish so many more fights, or those that there is time for. It always gets at least a turn further."""
        deadline = time.monotonic() + seconds
        results: list[Result] = []
        while len(results) < fights:
            self._trial = self._trial or Trial(self._start, self._dice)
            if self._trial.verdict is None:
                self._trial.play_turn()
            else:
                results.append(self._trial.finish())
                self._trial = None
            if time.monotonic() >= deadline:
                break
        return results


def _play_a_slice(series: Series, fights: int, seconds: float) -> tuple[Series, list[Result]]:
    """In the worker: play on. It has only a copy of the series, so that is sent back too."""
    return series, series.play(fights, seconds)


async def simulate(
    engine: Engine, caller: Caller, question: Question, show: Callable[[Simulation], None]
) -> Simulation:
    """Play the fights in the worker process until there are enough or the deadline has passed, and sum them up.

    On the way, `show` is given the first figures as soon as they mean something, and better ones now and then.
    """
    series, began = Series(question.start, question.seed), time.monotonic()
    results: list[Result] = []
    goal, next_showing = min(FIRST_FIGHTS, FIGHTS), began + REFRESH_S
    with engine.work_queue.join_for_long(caller) as worker:
        while True:
            series, played = await worker.run(_play_a_slice, series, goal - len(results), SLICE_S)
            results += played
            now = time.monotonic()
            if len(results) == FIGHTS or now >= began + DEADLINE_S:
                break
            if len(results) == goal or (results and now >= next_showing):
                show(replace(_summed_up(question, results), goes_on=True))
                goal, next_showing = FIGHTS, now + REFRESH_S
    if not results:
        raise Refusal(f"I could not finish even one fight in {DEADLINE_S} seconds. Try a smaller `scene`, or later.")
    return replace(_summed_up(question, results), cut_short=len(results) < FIGHTS)


def _summed_up(question: Question, results: list[Result]) -> Simulation:
    start = question.start
    return Simulation(
        estimate(start, results),
        question.scene,
        opponents=tuple(who.name for who in start.living if who.side == "npc"),
        from_round=start.encounter.round,
        caveats=tuple(caveats(start)),
        waiting_hits=question.waiting_hits,
        put_on_foot=question.put_on_foot,
    )


async def ask(context: Context, scene: str | None) -> Question:
    """Line the party up against a scene, or against the NPCs on stage."""
    require_gm(context, "simulate a fight")
    named, opponents = _opponents(context, scene)
    start = line_up(context.fight, opponents)
    waiting_hits = await records.count_pending_attacks(context.db, context.table.id)
    put_on_foot = any(context.characters[who.id].aboard and not who.aboard for who in start.living)
    return Question(start, context.game.dice(SEEDS), named, waiting_hits, put_on_foot)


def _opponents(context: Context, typed: str | None) -> tuple[str, list[Combatant]]:
    """Find a scene's name and its NPCs. With none named and nobody on stage, they are those whom Add NPCs would add."""
    npcs = [who for who in context.characters.values() if stage.is_the_gms_npc(who) and not who.dead]
    if not npcs:
        raise Refusal(f"There are no NPCs to fight. Make some with `{context.game.sheets.new_command}`.")
    scenes = {who.scene: who.scene for who in npcs if who.scene}
    if typed is not None:
        scene = find(typed, scenes, "scene", "`/stage` lists them.")
        return scene, [who for who in npcs if who.scene == scene]
    standing = [who for who in npcs if context.fight.is_up(who) and not who.is_ally]
    opponents = [who for who in standing if not who.offstage] or [who for who in standing if not who.is_held_back]
    if opponents or not scenes:
        return "", opponents
    suggestions = [Suggestion("scene", scene) for scene in scenes][:MOST_SUGGESTED]
    raise Refusal(f"No NPC is up and on stage, so name a `scene`: {either(scenes)}.", suggestions)
