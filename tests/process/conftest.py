import sys

import pytest

from tests.process.host import TOKEN, hosting


@pytest.fixture
async def host(tmp_path):
    """A bot that has not been started. Its log must never hold a token or a traceback."""
    if sys.platform == "win32":
        pytest.skip("these tests stop and steer the bot with signals that Windows does not have")
    async with hosting(tmp_path) as host:
        yield host
    assert not [phrase for phrase in (TOKEN, "secret-", "Traceback") if phrase in host.log], host.log


@pytest.fixture
async def discord(host):
    """Discord with the bot connected, and in channel 1 a table with Tank."""
    await host.start()
    await host.set_up(1)
    return host.discord
