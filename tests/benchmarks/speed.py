"""Time the real process over sockets: `uv run python -m tests.benchmarks.speed [PART...]`. Needs Linux.

The parts are rate, play, hits, tables, characters and memory. `tables` needs about 16 GB in the temporary folder.
"""

import asyncio
import os
import platform
import random
import re
import sqlite3
import sys
import tempfile
import time
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from statistics import median, quantiles

from tests.benchmarks import mixed
from tests.benchmarks.crowds import ATTACK, multiply, play_a_table
from tests.process.host import HIT, hosting

BUSY_TABLES = 64
ROUNDS = 9
HOBBLED_BOT = str(Path(__file__).with_name("hobbled_bot.py"))
IDLE_BOT = str(Path(__file__).with_name("idle_bot.py"))
COMMANDS = {
    "/hit": lambda discord, channel: discord.slash(channel, "hit", **HIT),
    "/attack": lambda discord, channel: discord.slash(channel, "attack", **ATTACK),
    "/status": lambda discord, channel: discord.slash(channel, "status"),
    "autocomplete": lambda discord, channel: discord.slash(channel, "hit", focused="target", target="ex"),
}


@asynccontextmanager
async def running(folder, table=None, copies=1, *, without=None):
    """Run Bacta on copies of a table, perhaps `without` one of its aids. With no table, run the do-nothing bot."""
    program = "bot"
    if table is None:
        program = IDLE_BOT
    elif without:
        program = HOBBLED_BOT
    with tempfile.TemporaryDirectory(dir=folder) as own:
        async with hosting(Path(own), program) as host:
            if table:
                await asyncio.to_thread(multiply, table, host.database, copies)
                await asyncio.to_thread(os.sync)
            await host.start(WITHOUT=without or "")
            yield host


async def timed(command, host, channel):
    start = time.perf_counter()
    answer = await COMMANDS[command](host.discord, channel)
    assert not answer.refused, answer.text
    return (time.perf_counter() - start) * 1000


async def burst(host, commands):
    """Keep every busy table running these commands, one after another. Give answers a second, and each one's ms."""

    async def one_table(channel):
        return [await timed(command, host, channel) for command in commands]

    start = time.perf_counter()
    times = [ms for times in await asyncio.gather(*map(one_table, range(1, BUSY_TABLES + 1))) for ms in times]
    return len(times) / (time.perf_counter() - start), times


def mebibytes(host, measure):
    return int(re.search(rf"{measure}:\s+(\d+)", Path(f"/proc/{host.process.pid}/status").read_text())[1]) / 1024


async def rate(folder, table):
    async with running(folder) as idle, running(folder, table, BUSY_TABLES) as bacta:
        for host in (idle, bacta):
            await burst(host, ["/hit"] * 5)
        bacta.discord.calls.clear()
        pairs = [[await burst(host, ["/hit"] * 20) for host in (idle, bacta)] for _ in range(ROUNDS)]
        for nth, (name, host) in enumerate({"do-nothing bot": idle, "Bacta": bacta}.items()):
            times = [ms for pair in pairs for ms in pair[nth][1]]
            print(
                f"{name}: {median(pair[nth][0] for pair in pairs):.0f} hits/s, median {median(times):.0f} ms,"
                f" p99 {quantiles(times, n=100)[-1]:.0f} ms, peak {mebibytes(host, 'VmHWM'):.0f} MiB"
            )
        ratios = [ours[0] / theirs[0] for theirs, ours in pairs]
        print(f"ratio {median(ratios):.2f} (rounds {min(ratios):.2f} to {max(ratios):.2f})")
        print(f"calls to Discord a hit: {bacta.discord.calls.total() / len(times):.2f}")


async def gains(folder, table, measure, prepare):
    """Measure answers a second, turn about between Bacta as it is and Bacta without its aids to batches."""
    async with AsyncExitStack() as stack:
        hosts = {}
        for aid in (None, "Lookahead", "Backlog", "Lookahead and Backlog"):
            hosts[aid] = await stack.enter_async_context(running(folder, table, BUSY_TABLES, without=aid))
            await prepare(hosts[aid])
        rates = {aid: [] for aid in hosts}
        for seed in range(ROUNDS):
            for aid, host in hosts.items():
                rates[aid].append(await measure(host, seed))
    whole = rates.pop(None)
    print(f"Bacta: {median(whole):.0f} answers/s")
    for aid, without in rates.items():
        gained = [ours / theirs - 1 for ours, theirs in zip(whole, without, strict=True)]
        print(
            f"without {aid}: {median(without):.0f} answers/s,"
            f" a gain of {median(gained):.0%} (rounds {min(gained):.0%} to {max(gained):.0%})"
        )


async def play(folder, table):
    await gains(
        folder,
        table,
        measure=lambda host, seed: mixed.answers_a_second(host.discord, BUSY_TABLES, seed),
        prepare=lambda host: mixed.put_up_boards(host.discord, BUSY_TABLES),
    )


async def hits(folder, table):
    async def measure(host, _):
        return (await burst(host, ["/hit"] * 10))[0]

    await gains(folder, table, measure, prepare=lambda host: burst(host, ["/hit"]))


async def compare(small, large):
    """Time one command at a time, at random tables, turn about. Each side is a host and its number of tables."""
    pick = random.Random(0).randint
    for command in COMMANDS:
        pairs = [[await timed(command, host, pick(1, n)) for host, n in (small, large)] for _ in range(1_000)]
        less, more = map(median, zip(*pairs, strict=True))
        print(f"{command}: median {less:.2f} ms against {more:.2f} ms, {more / less:.2f} times")


async def tables(folder, table):
    async with running(folder, table, 100) as small, running(folder, table, 10_000) as large:
        print(f"100 tables against 10,000, whose file is {large.database.stat().st_size / 1e9:.1f} GB")
        first = [await timed("/hit", large, channel) for channel in range(1, 10_001)]
        print(f"a table's first /hit, read from the disk: median {median(first):.2f} ms")
        await compare((small, 100), (large, 10_000))


async def characters(folder, _):
    few, many = [await play_a_table(folder / str(count), count) for count in (10, 100)]
    async with running(folder, few, 100) as small, running(folder, many, 100) as large:
        print("10 characters against 100")
        await compare((small, 100), (large, 100))


async def memory(folder, table):
    async with running(folder, table, BUSY_TABLES) as bacta:
        answered = 0
        for mark in range(20_000, 100_001, 20_000):
            while answered < mark:
                answered += len((await burst(bacta, list(COMMANDS)))[1])
            print(f"after {answered:,} commands: {mebibytes(bacta, 'VmRSS'):.1f} MiB")
        print(f"peak {mebibytes(bacta, 'VmHWM'):.1f} MiB")


async def main(names):
    parts = {part.__name__: part for part in (rate, play, hits, tables, characters, memory)}
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}")
    with tempfile.TemporaryDirectory() as scratch:
        table = await play_a_table(Path(scratch) / "8", characters=8)
        for name in names or parts:
            print(f"\n{name}")
            await parts[name](Path(scratch), table)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
