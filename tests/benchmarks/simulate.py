"""Time 1,000 simulated fights under each set of rules: `uv run python -m tests.benchmarks.simulate`."""

import asyncio
import platform
import statistics
import time
from types import SimpleNamespace

from bot.engine.caller import Caller
from bot.engine.commands.simulation import FIGHTS, Question, simulate
from bot.engine.workers import WorkQueue
from bot.rules.games import GAMES
from bot.rules.simulation.estimates import estimate
from tests.rules.simulation.cast import played, the_usual_fight

RUNS = 3


async def waits(start):
    """Give the seconds until the first figures and until the last, through the real worker."""
    engine, shown = SimpleNamespace(work_queue=WorkQueue()), []
    question, began = Question(start, 0, "", 0, put_on_foot=False), time.monotonic()
    await simulate(engine, Caller(user=1, channel=1), question, lambda _: shown.append(time.monotonic()))
    return shown[0] - began, time.monotonic() - began


def main():
    print(f"Python {platform.python_version()}. CPU seconds for {FIGHTS:,} fights, in {RUNS} runs.")
    print(f"{'':<12}{'least':>8}{'most':>8}{'rounds':>8}{'won':>8}")
    for rules in GAMES:
        start, times = the_usual_fight(rules), []
        for seed in range(RUNS):
            began = time.process_time()
            results = played(start, FIGHTS, seed)
            won = estimate(start, results).won
            times.append(time.process_time() - began)
        rounds = statistics.mean(result.rounds for result in results)
        print(f"{rules:<12}{min(times):>8.2f}{max(times):>8.2f}{rounds:>8.1f}{won:>8.0%}")
    print("Seconds until the first figures, and the last. The first row also starts the worker.")
    for rules in GAMES:
        first, last = asyncio.run(waits(the_usual_fight(rules)))
        print(f"{rules:<12}{first:>8.2f}{last:>8.2f}")


if __name__ == "__main__":
    main()
