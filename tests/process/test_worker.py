"""The worker process under the real bot."""

import signal

import pytest

from tests.process.host import KILL
from tests.process.loopback import until


@pytest.mark.parametrize("how", [signal.SIGTERM, KILL], ids=["term", "kill"])
async def test_the_worker_answers_and_ends_with_the_bot(host, discord, how):
    await discord.slash(1, "character new-ffg", name="Dax", wounds=12, strain=12, soak=3, weapon="Blaster rifle")
    answer = await discord.slash(1, "odds", character="Dax", target="Tank")
    if not answer.text:  # On a slow machine, the worker's start is long enough for a deferral.
        await until(lambda: discord.edits)
        answer = discord.edits[0]
    assert "43.5% to hit" in answer.text
    # This waits for the log's pipe to close, and the worker holds that too.
    assert await host.stop(how) == (-KILL if how == KILL else 0)
