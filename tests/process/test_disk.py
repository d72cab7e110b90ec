"""The database is full, locked or read-only: commands are refused, and work again once it is mended."""

import asyncio
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import pytest

from bot.store import database
from tests.process.host import HIT, KILL, wounds_in
from tests.process.loopback import until

DISCORDS_DEADLINE_S = 3


@asynccontextmanager
async def full(host):
    """Let no file of the process grow."""
    import resource  # Windows has no such module.

    size = host.database.with_name("bacta.db-wal").stat().st_size
    _, most = limits = resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (size, most))
    yield
    resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, limits)


@asynccontextmanager
async def locked(host):
    with closing(sqlite3.connect(host.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@asynccontextmanager
async def read_only(host):
    host.process.send_signal(signal.SIGUSR1)
    await until(lambda: "query_only is ON" in host.log)
    yield
    host.process.send_signal(signal.SIGUSR1)
    await until(lambda: "query_only is OFF" in host.log)


@pytest.mark.parametrize(
    ("trouble", "cause"),
    [
        pytest.param(full, "full", marks=pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")),
        (locked, "locked"),
        (read_only, "read-only"),
    ],
)
async def test_hits_are_refused_with_the_cause_and_the_bot_recovers(host, discord, trouble, cause):
    async with trouble(host):
        answers = await asyncio.gather(*(discord.slash(1, "hit", **HIT) for _ in range(30)))
        assert all(answer.refused and cause in answer.text for answer in answers), {answer.text for answer in answers}
        assert await host.wounds(1) == 0
    assert cause in host.log
    assert wounds_in(await discord.slash(1, "hit", **HIT)) == 1
    await host.stop(KILL)
    await host.start()
    assert await host.wounds(1) == 1


def test_the_longest_wait_for_the_database_leaves_time_to_refuse():
    assert database.QUEUE_PATIENCE_S + database.LOCK_PATIENCE_S <= DISCORDS_DEADLINE_S - 0.5
