"""Run a bot against the stand-in for Discord: `python launch.py PORT MODULE_OR_SCRIPT`.

SIGUSR1 makes its open database refuse writes, or take them again, as no change of permissions can.
"""

import asyncio
import itertools
import os
import runpy
import signal
import sys

import aiosqlite
import discord
import yarl


async def connect_with_a_switch(*args, connect=aiosqlite.connect, **options):
    connection, states, tasks = await connect(*args, **options), itertools.cycle(["ON", "OFF"]), []

    async def switch(state):
        await connection.execute_fetchall(f"PRAGMA query_only = {state}")
        print(f"query_only is {state}", flush=True)  # noqa: T201

    loop = asyncio.get_running_loop()
    loop.add_signal_handler(signal.SIGUSR1, lambda: tasks.append(loop.create_task(switch(next(states)))))
    return connection


if __name__ == "__main__":  # The worker process imports this file too.
    port, program = sys.argv[1:]
    sys.argv[1:] = []
    discord.http.Route.BASE = f"{os.environ.get('LOOPBACK_SCHEME', 'http')}://127.0.0.1:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
    if hasattr(signal, "SIGUSR1"):
        aiosqlite.connect = connect_with_a_switch
    (runpy.run_path if program.endswith(".py") else runpy.run_module)(program, run_name="__main__")
