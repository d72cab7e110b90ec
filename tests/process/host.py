"""The bot as its own process, connected to the stand-in for Discord."""

import asyncio
import os
import re
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing
from pathlib import Path

from bot.store import packing
from tests.process.loopback import PATIENCE_S, Discord, until

TOKEN = "loopback.test.token"
PYTHON = os.environ.get("BACTA_TEST_PYTHON", sys.executable)  # `.ci/run` sets this to try an installed copy.
LAUNCH = Path(__file__).with_name("launch.py")
KILL = getattr(signal, "SIGKILL", None)  # Windows has none.
TANK = {"name": "Tank", "wounds": 9000, "strain": 10, "soak": 0}
HIT = {"target": "Tank", "damage": "1"}


class Host:
    """Starts and stops one bot in a folder, and keeps its log."""

    def __init__(self, discord, folder, program="bot"):
        self.discord, self.folder, self.program = discord, folder, program
        self.database = folder / "bacta.db"
        self.process, self.log = None, ""

    async def _spawn(self, *arguments, **settings):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("BACTA_")}
        return await asyncio.create_subprocess_exec(
            PYTHON,
            *map(str, arguments),
            cwd=self.folder,
            env=inherited | {"DISCORD_TOKEN": TOKEN, "BACTA_DATABASE": str(self.database)} | settings,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )

    async def launch(self, **settings):
        """Start the process, without waiting for it to connect."""
        self.discord.ready.clear()
        self.process = await self._spawn(LAUNCH, self.discord.port, self.program, **settings)
        self._logging = asyncio.create_task(self._keep_log())

    async def _keep_log(self):
        async for line in self.process.stdout:
            self.log += line.decode()

    async def start(self, **settings):
        await self.launch(**settings)
        await until(lambda: self.discord.ready.is_set() or self.process.returncode is not None)
        assert self.process.returncode is None, self.log

    async def exit_status(self):
        async with asyncio.timeout(PATIENCE_S):
            await self._logging
            return await self.process.wait()

    async def stop(self, how=signal.SIGTERM):
        if self.process.returncode is None:
            self.process.send_signal(how)
        return await self.exit_status()

    async def bacta(self, *arguments, **settings):
        """Run another `bacta` command beside the bot, and give its exit status and output."""
        process = await self._spawn("-m", "bot", *arguments, **settings)
        output, _ = await process.communicate()
        return process.returncode, output.decode()

    def query(self, sql):
        with closing(sqlite3.connect(self.database)) as connection:
            packing.add_sql_functions(connection)
            return connection.execute(sql).fetchall()

    async def set_up(self, *channels):
        """Start a table in each channel, with a character who takes 1 wound from each `HIT`."""
        for channel in channels:
            await self.discord.slash(channel, "table setup", rules="ffg")
            await self.discord.slash(channel, "character new-ffg", **TANK)

    async def wounds(self, channel):
        return wounds_in(await self.discord.slash(channel, "status", target="Tank"))


def wounds_in(answer):
    found = re.search(r"Wounds (\d+)/9000", answer.text)
    assert found, answer.text
    return int(found[1])


@asynccontextmanager
async def hosting(folder, program="bot"):
    """Give a host with its own Discord, and kill whatever it has left running."""
    async with Discord().serving() as discord:
        host = Host(discord, folder, program)
        try:
            yield host
        finally:
            if host.process is not None:
                await host.stop(KILL)
