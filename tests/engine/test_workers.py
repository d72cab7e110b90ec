import asyncio
import gc
import multiprocessing
import os
import sys
import time
import weakref
from contextlib import ExitStack, suppress

import pytest

from bot.engine import workers
from bot.engine.caller import Caller
from bot.engine.workers import Worker, WorkQueue
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal


async def test_a_worker_starts_when_needed_and_is_replaced_when_overdue_or_dead():
    def started():
        return {child.pid for child in multiprocessing.active_children()} - others

    others = {child.pid for child in multiprocessing.active_children()}
    worker = Worker(deadline_s=1)
    assert not started()
    first = await worker.run(os.getpid)
    with pytest.raises(Refusal, match="Soak must be from 0"):
        await worker.run(limits.bounded, -1, "Soak")
    assert started() == {first}

    overdue, second = await asyncio.gather(worker.run(time.sleep, 60), worker.run(os.getpid), return_exceptions=True)
    assert isinstance(overdue, Refusal)
    assert "took over" in str(overdue)
    assert started() == {second} != {first}

    with pytest.raises(Refusal, match="interrupted"):
        await worker.run(os._exit, 1)
    third = await worker.run(os.getpid)
    assert started() == {third}
    worker.stop()
    assert not started()


BUSY_BOT = """
import asyncio
import gc
from bot.engine.workers import Worker
asyncio.run(Worker(deadline_s=600).run(exec, "print('busy', flush=True)\\nwhile True: pass"))
"""


async def test_a_busy_worker_ends_with_a_killed_bot():
    bot = await asyncio.create_subprocess_exec(sys.executable, "-c", BUSY_BOT, stdout=asyncio.subprocess.PIPE)
    async with asyncio.timeout(60):
        assert (await bot.stdout.readline()).strip() == b"busy"
        bot.kill()
        assert await bot.stdout.read() == b""  # The worker has this pipe too, so it closes only when both are gone.
        await bot.wait()


@pytest.mark.parametrize(
    ("limit", "nth"),
    [
        (1, lambda n: Caller(user=1, channel=n, guild=n)),
        (workers.JOBS_A_CHANNEL, lambda n: Caller(user=n, channel=100 + n, parent=1, guild=1)),
        (workers.JOBS_A_SERVER, lambda n: Caller(user=n, channel=n, guild=1)),
    ],
    ids=["a user", "a channel and its threads", "a server"],
)
def test_whoever_is_at_their_limit_leaves_room_for_others(limit, nth):
    queue = WorkQueue()
    with ExitStack() as held:
        for n in range(limit):
            held.enter_context(queue.join(nth(n)))
        with pytest.raises(Refusal, match="Try"):
            held.enter_context(queue.join(nth(limit)))
        held.enter_context(queue.join(Caller(user=99, channel=99, guild=99)))
    with queue.join(nth(limit)) as worker:
        assert isinstance(worker, Worker)


def test_the_whole_queue_is_bounded():
    queue = WorkQueue()
    with ExitStack() as held:
        for n in range(workers.JOBS_IN_ALL):
            held.enter_context(queue.join(Caller(user=n, channel=n, guild=n)))
        with pytest.raises(Refusal, match="busy"):
            held.enter_context(queue.join(Caller(user=99, channel=99, guild=99)))


async def test_files_take_turns_and_other_jobs_do_not_wait_for_them():
    queue, steps = WorkQueue(), []

    async def upload(user):
        async with queue.join_with_a_file(Caller(user=user, channel=user, guild=user)):
            steps.append(f"fetch {user}")
            await asyncio.sleep(0)
            steps.append(f"done {user}")

    async def odds():
        with queue.join(Caller(user=3, channel=3, guild=3)):
            steps.append("odds")

    await asyncio.gather(upload(1), upload(2), odds())
    assert steps == ["fetch 1", "odds", "done 1", "fetch 2", "done 2"]


async def test_a_refused_job_is_freed_without_the_garbage_collector():
    worker, job = Worker(), {"too", "many"}
    held = weakref.ref(job)
    gc.disable()
    try:
        with suppress(Refusal):
            await worker.run(limits.at_most, job, 1, "words")
        del job
        await worker.run(os.getpid)  # The pool keeps its latest job.
        assert held() is None
    finally:
        gc.enable()
        worker.stop()
