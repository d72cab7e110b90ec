"""`bacta play` and `bacta demo`."""

import asyncio
import codecs
import contextlib
import io
import itertools
import re
import signal
import sys
import tempfile
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import simcord
from rich.console import Console

from bot.engine.commands.simulation import SeededDice
from bot.engine.core import live_dice
from bot.offline.drawing import draw, draw_form
from bot.offline.lines import GUIDE, BadLine, Players
from bot.offline.server import serve
from bot.rules.common.dice import Dice

DEMO_SEED = 1
_IN_ASCII = {"−": "-", "–": "-", "×": "x", "→": ">", "·": "|", "▰": "#", "▱": ".", "’": "'", "\u00a0": " "}
# A test scenario's own lines: an indented check on the last answer, or an order to restart the bot.
_SCENARIO_ONLY = re.compile(r"\s+[-+~x=?!<] |\s*(crash|upgrade)\s*$")


def _console() -> Console:
    """Make the console. Where it is not Unicode, sums and bars stay readable, and any other symbol is a `?`."""

    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError), "it is only used for writing"
        return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1

    if isinstance(sys.stdout, io.TextIOWrapper):
        codecs.register_error("stand-in", stand_in)
        sys.stdout.reconfigure(errors="stand-in")
    return Console(highlight=False, markup=False, emoji=False)


def play(database: Path, script: Path | None) -> int:
    """Play a file's lines, or whatever is typed, at the table that is kept in `database`."""
    console = _console()
    if script is None:
        return asyncio.run(_run(console, database, live_dice, _typed(console), Path.cwd()))
    try:
        lines = script.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeDecodeError) as error:
        print(f"{script} cannot be read as UTF-8 text ({error}).", file=sys.stderr)  # noqa: T201
        return 1
    return asyncio.run(_run(console, database, live_dice, _echoed(console, lines), script.parent))


def demo() -> int:
    """Play the bundled fights with seeded dice on a throwaway database, then prompt if there is a terminal."""
    console = _console()
    script = (files(__package__) / "demo.txt").read_text(encoding="utf-8").splitlines()
    lines = _echoed(console, script)
    if sys.stdin.isatty():
        lines = itertools.chain(lines, _typed(console))
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_run(console, Path(folder) / "demo.db", SeededDice(DEMO_SEED), lines, Path.cwd()))


def _echoed(console: Console, lines: Iterable[str]) -> Iterator[str]:
    """Show each line as it is played. Comments are narration, and a scenario's checks are passed over."""
    for line in lines:
        if line.lstrip().startswith("#"):
            console.print(f"\n{line.lstrip(' #')}", style="italic")
        elif line.strip() and not _SCENARIO_ONLY.match(line):
            console.print(f"> {line}", style="bold")
            yield line


def _typed(console: Console) -> Iterator[str]:
    """Read lines until the end of input, Ctrl-C or `quit`. The bot is idle meanwhile, so this may block."""
    if not sys.stdin.isatty():
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")  # As a file of lines is read, in any locale.
        yield from _echoed(console, (line.lstrip("\ufeff").rstrip() for line in sys.stdin))
        return
    with contextlib.suppress(ImportError):
        import readline  # noqa: F401 - Importing it gives `input` history and editing.
    console.print(f"\nYour turn. Lines look like these:\n{GUIDE}")
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with contextlib.suppress(EOFError, KeyboardInterrupt):
        while True:
            if line := input("> ").strip():
                yield line


async def _run(console: Console, database: Path, dice: Dice, lines: Iterable[str], folder: Path) -> int:
    """Play lines, and give 1 if a line that was not typed at a prompt could not be sent."""
    failed = False
    async with serve(database, dice) as server:
        players = Players(server, folder)
        for line in itertools.takewhile(lambda line: line.strip().lower() not in ("quit", "exit"), lines):
            await server.catch_up()
            try:
                result = await players.act(line)
            except BadLine as error:
                console.print(str(error), style="red")
                failed = True
            else:
                await _show(console, result, {member.id: name for name, member in server.members.items()}, folder)
    if failed and not sys.stdin.isatty():
        return 1
    return 0


async def _show(console: Console, result: simcord.InteractionResult, names: dict[int, str], folder: Path) -> None:
    if result.modal is not None:
        console.print(draw_form(result.modal))
    for message in filter(None, [result.response, *result.followups]):
        console.print(draw(message, names))
        for attachment in message.attachments:
            (folder / attachment.filename).write_bytes(await attachment.read())
            console.print(f"Saved {folder / attachment.filename}", style="blue")
