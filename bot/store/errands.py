"""How a host's command has the running bot write for it, so that the database only ever has one writer.

SQLite before 3.51.3 can corrupt a write-ahead log that two connections write to. An errand is an empty file in a
folder beside the database. All that it asks is in its name, so the bot can read it even if root made it.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from bot.store import files

LOOK_EVERY_S = 0.25
_ASKED, _DONE, _FAILED = ".asked", ".done", ".failed"


class Errand(NamedTuple):
    """An erasure: of a "user" or a "server", with its id."""

    what: str
    id: int


class Failed(Exception):
    """The bot could not finish an errand, with its reason."""


def _folder(database: Path) -> Path:
    """Name it so that a host's script that copies or removes `bacta.db*` meets only files."""
    database = database.resolve()
    return database.with_name(f".{database.name}.errands")


def hand_over(database: Path, errand: Errand) -> str | None:
    """Have the running bot do an errand, and give what it says. Give None if no bot is running, or it stops first."""
    folder, ticket = _folder(database), secrets.token_hex(8)
    asked = folder / f"{ticket}-{errand.what}-{errand.id}{_ASKED}"
    done, failed = folder / f"{ticket}{_DONE}", folder / f"{ticket}{_FAILED}"
    with files.explaining(f"The running bot cannot be asked, through {folder}"):
        try:
            while not folder.is_dir():  # A bot that is starting has yet to make it.
                if not files.is_claimed(database):
                    return None
                time.sleep(LOOK_EVERY_S)
            asked.touch()
            while asked.exists() and files.is_claimed(database):
                time.sleep(LOOK_EVERY_S)
            if failed.exists():
                raise Failed(failed.read_text(encoding="utf-8"))
            return done.read_text(encoding="utf-8") if done.exists() else None
        finally:
            for file in (asked, done, failed):
                file.unlink(missing_ok=True)


async def keep_running(database: Path, run: Callable[[Errand], Awaitable[str]]) -> None:
    """In the bot: do errands as they come. `run` gives a sentence for the host, or raises one."""
    folder = _folder(database)
    folder.mkdir(mode=0o700, exist_ok=True)
    while True:
        for asked in folder.glob(f"*-*-*{_ASKED}"):
            ticket, _, wanted = asked.stem.partition("-")
            try:
                what, id_ = wanted.split("-")
                outcome, sentence = _DONE, await run(Errand(what, int(id_)))
            except Exception as error:  # noqa: BLE001 - The host is waiting to be told, whatever it was.
                outcome, sentence = _FAILED, str(error)
            with suppress(OSError):  # The disk is full. With no answer, the host's command asks again.
                (folder / f"{ticket}{outcome}").write_text(sentence, encoding="utf-8")
            asked.unlink(missing_ok=True)
        await asyncio.sleep(LOOK_EVERY_S)
