"""The `bacta` command.

The rules and the cogs take most of a second to import, so only the commands that play or erase import them.
"""

import argparse
import asyncio
import contextlib
import gc
import importlib.util
import io
import logging
import signal
import sys
import time
from functools import partial
from pathlib import Path

import aiohttp
import discord

from bot import settings
from bot.client.failures import without_traceback
from bot.rules.common.refusal import Refusal
from bot.store import errands, files
from bot.store.errands import Errand

if sys.platform == "win32":
    from asyncio import run as run_loop
else:
    from uvloop import run as run_loop  # It answers about a tenth more commands a second than asyncio's own loop.

log = logging.getLogger("bot")

NEW_OBJECTS_A_COLLECTION = 20_000  # At the usual 700, a batch of commands is walked many times while it waits.
FAILED = 1
NEEDS_SETTING_UP = 2
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
TOKEN_REJECTED = 4004  # The gateway's close code.
NO_TOKEN = """\
Bacta needs a Discord bot token:

  1. Make an application at https://discord.com/developers/applications
  2. On its Bot page, click Reset Token and copy the token.
  3. Put the line DISCORD_TOKEN=that-token in a file called .env in this folder.
  4. Run this again, and open the invite link that it prints.

To try it with no token, run `bacta demo`."""


class _Redacting(logging.Formatter):
    """Keeps the token out of every line of the log, tracebacks included."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "[token]")


async def _serve(host: settings.HostSettings) -> None:
    """Run the bot until it is told to stop, then finish what is in flight."""
    from bot.client.bot import Bacta
    from bot.engine.commands import privacy
    from bot.engine.core import Engine
    from bot.store.database import Database
    from cogs import COGS

    stop = asyncio.Event()
    loop = asyncio.get_running_loop()
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))
    async with contextlib.aclosing(await Database.open(host.database)) as database:
        log.info("Database: %s", host.database)
        bot = Bacta(
            Engine(database),
            COGS,
            user_install=host.user_install,
            erase_after_days=host.erase_after_days,
            shard_count=host.shard_count,
            shard_ids=host.shard_ids,
        )
        gc.freeze()  # What has been imported lives for ever, so the collector need not keep walking it.
        gc.set_threshold(NEW_OBJECTS_A_COLLECTION)
        async with bot:
            running = asyncio.create_task(bot.start(host.token))
            stopping = asyncio.create_task(stop.wait())
            bot.start_chore(errands.keep_running(host.database, partial(privacy.run_errand, bot.engine)))
            await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
            await bot.drain()
            if running.done():
                running.result()
            running.cancel()


def _run_bot(host: settings.HostSettings) -> int:
    if not host.token:
        print(NO_TOKEN, file=sys.stderr)
        return NEEDS_SETTING_UP
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(host.token))
    handler.addFilter(without_traceback)
    logging.basicConfig(level=host.log_level, handlers=[handler])
    # At DEBUG these two would log interaction tokens, and all that users type.
    for chatty in ("discord", "aiosqlite"):
        logging.getLogger(chatty).setLevel(max(logging.INFO, logging.root.level))
    try:
        run_loop(_serve(host))
    except files.UnusableDatabase:
        raise  # It has not logged in, so there is no need to pause.
    except Exception as error:
        _exit_when_stopped()
        if isinstance(error, aiohttp.ClientError | OSError | discord.DiscordException):
            _fail(_explain(error))
        else:
            log.exception("The bot crashed")
        # A supervisor with no back-off of its own could log in often enough for Discord to reset the token.
        time.sleep(host.failure_pause_s)
        return FAILED
    return 0


def _exit_when_stopped() -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: sys.exit(FAILED))


def _explain(error: Exception) -> str:
    """Say in one sentence why the bot could not connect, and what to do about it."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            f"Discord's certificate could not be verified ({error.certificate_error}), so check this machine's clock "
            "and root certificates: on macOS run Python's Install Certificates.command, and behind a proxy that "
            "inspects traffic point SSL_CERT_FILE at its certificate."
        )
    if isinstance(error, aiohttp.ClientError | OSError | discord.GatewayNotFound):
        return "Discord cannot be reached, so check this machine's network connection."
    if isinstance(error, discord.LoginFailure) or getattr(error, "code", None) == TOKEN_REJECTED:
        return "Discord rejected the token, so reset it on the Bot page and update DISCORD_TOKEN."
    return f"Discord turned the bot away ({' '.join(str(error).split())[:200]})."


def _run_terminal(host: settings.HostSettings, arguments: argparse.Namespace) -> int:
    if not all(map(importlib.util.find_spec, ("simcord", "rich"))):
        return _fail('The terminal table needs the "offline" extra: in a clone, pip install ".[offline]".')
    from bot.offline import terminal

    if arguments.command == "demo":
        return terminal.demo()
    return terminal.play(host.play_database, arguments.file)


def _forget(path: Path, errand: Errand) -> str:
    """Erase a user or a server, and say what was done. If a bot is running, it does the writing."""
    from bot.engine.commands import privacy
    from bot.engine.core import Engine
    from bot.store.database import Database

    async def alone() -> str:
        async with contextlib.aclosing(await Database.open(path)) as database:
            return await privacy.run_errand(Engine(database), errand)

    if files.format_of(path) < len(files.MIGRATIONS):
        raise files.UnusableDatabase(f"The database {path} is in an older format, so restart the bot to upgrade it.")
    while True:
        try:
            return asyncio.run(alone())
        except files.Claimed:
            if said := errands.hand_over(path, errand):
                return said


def _discord_id(text: str) -> int:
    from bot.store import erasing

    if not text.strip().isdecimal() or not erasing.SMALLEST_ID <= int(text) < 2**63:
        raise argparse.ArgumentTypeError(f"{text} is not a Discord id; copy one with Developer Mode on")
    return int(text)


def _fail(sentence: object) -> int:
    print(sentence, file=sys.stderr)
    return FAILED


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="bacta", description="With no command, run the Discord bot.")
    commands = parser.add_subparsers(dest="command")
    play = commands.add_parser("play", help="play at a table in the terminal, which is kept for next time")
    play.add_argument("file", nargs="?", type=Path, metavar="FILE", help="play these lines instead of prompting")
    commands.add_parser("demo", help="watch a short fight in each game, then try it yourself")
    backup = commands.add_parser("backup", help="copy the database, even while the bot is running")
    backup.add_argument("path", type=Path, metavar="PATH", help="a new file")
    forget = commands.add_parser("forget", help="erase a user or a server, even while the bot is running")
    whom = forget.add_mutually_exclusive_group(required=True)
    whom.add_argument("--user", type=_discord_id, metavar="ID", help="take this user's id out of every table")
    whom.add_argument("--server", type=_discord_id, metavar="ID", help="erase all of this server's tables")
    return parser


def main(argv: list[str] | None = None) -> int:
    """Run the `bacta` command, and give its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Cards and paths hold characters that only Unicode has.
    arguments = _parser().parse_args(argv)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    try:
        host = settings.load()
        if arguments.command is None:
            return _run_bot(host)
        if arguments.command == "backup":
            _exit_when_stopped()  # Unwinding removes the unfinished copy.
            files.back_up(host.database, arguments.path)
            print(f"Copied {host.database} to {arguments.path}.")
            return 0
        if arguments.command == "forget":
            errand = Errand("user", arguments.user) if arguments.user else Errand("server", arguments.server)
            print(_forget(host.database, errand))
            return 0
        return _run_terminal(host, arguments)
    except (settings.BadSetting, files.UnusableDatabase, errands.Failed, Refusal) as error:
        return _fail(error)


if __name__ == "__main__":
    sys.exit(main())
