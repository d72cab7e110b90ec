"""Slow work, done in another process so that it holds up no table.

A thread would not do: threads share the interpreter's lock, and cannot be stopped at a deadline.

    with engine.work_queue.join(caller) as worker:
        reading = await worker.run(formats.read, data, game, options)
"""

import asyncio
import faulthandler
import logging
import multiprocessing
import os
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar, cast

from pebble import ProcessExpired, ProcessPool

from bot.engine.caller import Caller
from bot.rules.common.refusal import Refusal

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

DEADLINE_S = 10
# Jobs that may be waiting or running.
JOBS_A_CHANNEL = 3
JOBS_A_SERVER = 4
JOBS_IN_ALL = 6
LONG_JOBS = 2  # Each from a different server.

_START_S = 10  # Allowed on top of the deadline, for starting the process and passing it the job.


class Worker:
    """One process that runs one job at a time, in the order given. It starts with its first job."""

    def __init__(self, deadline_s: float = DEADLINE_S) -> None:
        self._deadline_s = deadline_s
        self._pool: ProcessPool | None = None
        # Starting, awaiting and stopping a process all block, so they have a thread, whose queue keeps the order.
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="worker")

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Call a function in the process, and return what it returns or raise what it raises.

        The function, its arguments and its result are pickled, so it must be importable, and it changes nothing here.
        If it is overdue or the process dies, this raises a `Refusal` and the next job gets a new process.
        """
        job = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job)

    def _run(self, job: Callable[[], T]) -> T:
        if self._pool is not None and not self._pool.active:
            self.stop()  # It died between jobs.
        if self._pool is None:
            # A forked process would share the database's file, its lock and the connection to Discord.
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(max_workers=1, initializer=_exit_with_parent, context=context)
        patience_s = self._deadline_s + _START_S
        try:
            # The future has no name here. A refusal's traceback would then lead back to it, and keep the job's file.
            result = self._pool.schedule(_run_guarded, (job, patience_s), timeout=self._deadline_s).result(patience_s)
            return cast(T, result)
        except TimeoutError:
            log.warning("A job took over %s seconds, so the worker process is replaced", self._deadline_s)
            self.stop()
            raise Refusal(f"That took over {self._deadline_s} seconds, so I stopped. Try something smaller.") from None
        except (ProcessExpired, BrokenExecutor) as error:
            log.warning("The worker process died, and is replaced: %s", error)
            self.stop()
            raise Refusal("That was interrupted before I had finished. Try again, or try something smaller.") from None

    def stop(self) -> None:
        """End the process. It also ends by itself when the bot's process does."""
        if self._pool is not None:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()
            self._pool = None


def _exit_with_parent() -> None:
    """In the worker: end as soon as the bot does, even if the bot is killed in the middle of a job."""

    def watch() -> None:
        cast(BaseProcess, multiprocessing.parent_process()).join()
        os._exit(0)

    threading.Thread(target=watch, daemon=True).start()


def _run_guarded(job: Callable[[], T], seconds: float) -> T:
    """In the worker: run a job under a timer in C, which ends the process even if no Python thread can run."""
    faulthandler.dump_traceback_later(seconds, exit=True)
    try:
        return job()
    except Refusal as refusal:
        reason = str(refusal)
    finally:
        faulthandler.cancel_dump_traceback_later()
    # A new one, since the pool keeps the last error, and the first one's traceback holds all that the job had parsed.
    raise Refusal(reason)


_WORKER = Worker()  # One for the whole program.


class WorkQueue:
    """Who is waiting for the worker. Its limits leave room for others, whatever one user, table or server asks."""

    def __init__(self) -> None:
        self._callers: list[Caller] = []
        self._long_jobs: list[Caller] = []
        self._file_turn = asyncio.Lock()

    @contextmanager
    def join(self, caller: Caller) -> Iterator[Worker]:
        """Hold a place in the queue, or refuse at once."""
        if any(other.user == caller.user for other in self._callers):
            raise Refusal("I am still working on your last request. Try this again when that has been answered.")
        in_channel = [other for other in self._callers if _channel(other) == _channel(caller)]
        in_server = [other for other in self._callers if other.guild == caller.guild]
        if len(in_channel) >= JOBS_A_CHANNEL or len(in_server) >= JOBS_A_SERVER or len(self._callers) >= JOBS_IN_ALL:
            raise Refusal("I am busy with other people's files and odds. Try again in a few seconds.")
        self._callers.append(caller)
        try:
            yield _WORKER
        finally:
            self._callers.remove(caller)

    @contextmanager
    def join_for_long(self, caller: Caller) -> Iterator[Worker]:
        """Join for a long run of short jobs. Only a few may, and one a server, so that places stay free for others."""
        with self.join(caller) as worker:
            if any(other.guild == caller.guild for other in self._long_jobs):
                raise Refusal("I am simulating another fight for this server. Try again in a few seconds.")
            if len(self._long_jobs) >= LONG_JOBS:
                raise Refusal("I am busy simulating other people's fights. Try again in a few seconds.")
            self._long_jobs.append(caller)
            try:
                yield worker
            finally:
                self._long_jobs.remove(caller)

    @asynccontextmanager
    async def join_with_a_file(self, caller: Caller) -> AsyncIterator[Worker]:
        """Join, and wait until no other job has a file in memory. Defer before this, and fetch the file after it."""
        with self.join(caller) as worker:
            async with self._file_turn:
                yield worker


def _channel(caller: Caller) -> int:
    """Count a thread with its channel, since anyone can open more threads."""
    return caller.parent or caller.channel
