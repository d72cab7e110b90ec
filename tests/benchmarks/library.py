"""Time a full library: `uv run python -m tests.benchmarks.library [FILE]`.

FILE is a file of adversaries. Without one, the importers' sample is repeated until the library is full. Each figure is
the CPU time of the bot's process in simcord, apart from the worker's.
"""

import asyncio
import gc
import json
import sys
import tempfile
import time
from pathlib import Path

from bot.engine.core import live_dice
from bot.offline.server import serve
from bot.rules.common import limits
from tests.table import Table, exported

SAMPLE = Path(__file__).parents[1] / "importers" / "files" / "adversaries.json"
REPEATS = 20


def invented():
    one = json.loads(SAMPLE.read_bytes())[1]
    return json.dumps([one | {"name": f"Dock Trooper {nth}"} for nth in range(limits.LIBRARY_ENTRIES)]).encode()


async def timed(label, work, repeats=1):
    times = []
    for _ in range(repeats):
        start = time.process_time()
        await work()
        times.append(1000 * (time.process_time() - start))
    print(f"{label}: median {sorted(times)[repeats // 2]:.0f} ms, at most {max(times):.0f} ms")


async def main(folder, file):
    (folder / "foes.json").write_bytes(file)
    async with serve(folder / "bacta.db", live_dice) as server:
        table = Table(server, folder / "bacta.db", None)

        gc.freeze()  # As the bot does once it has started.

        async def play(line, repeats=1):
            await timed(line, lambda: table(line), repeats)

        await table("/table setup rules:ffg", "ana: /character new-ffg name:Kira wounds:99 strain:9 soak:3")
        await play("/wound target:Kira amount:1", REPEATS)
        for line in ("/character import file:foes.json", "click Add to library", "click Undo", "click Redo"):
            await play(line)
        print(table.query("SELECT count(*), sum(length(body)) FROM records WHERE kind = 'library'"), "entries, bytes")
        await play("/wound target:Kira amount:1", REPEATS)
        for typed in ("", "t", "trooper", "zzz"):
            await timed(
                f"suggest {typed!r}", lambda t=typed: table.suggest("/character new-ffg", "template", t), REPEATS
            )
        for line in ("/library", "/character new-ffg name:4 Troopers", "/character new-ffg name:A template:Thug"):
            await play(line)
        await timed("a misspelt template", lambda: table.attempt("/character new-ffg name:B template:dock troper 7x"))
        await timed("export", lambda: exported(table))
        await play("gm in #other: /table restore file:table.json")
        await server.env.bot.engine.database.aclose()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), Path(sys.argv[1]).read_bytes() if sys.argv[1:] else invented()))
