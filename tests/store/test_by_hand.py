"""The SQL that the manual gives to hosts, run as it is written."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"


def scripts(page):
    return re.findall(r"```sql\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


async def run(table, script):
    """Run a script while the bot is stopped, and give the file's bytes afterwards."""
    await table.env.bot.engine.database.aclose()
    with closing(sqlite3.connect(table.path, isolation_level=None)) as connection:
        connection.executescript(script)
    left = table.path.read_bytes()
    await table.restart()
    return left


async def test_deleting_a_table_leaves_none_of_its_words_in_the_file(ffg):
    assert b"Kira" in await run(ffg, "")
    await ffg("/table delete", "click Delete")
    assert b"Kira" not in await run(ffg, "")


async def test_splitting_by_shard_keeps_each_table_in_exactly_one_copy(ffg):
    (split,) = scripts("hosting.md")
    kept = []
    for shards in ("0, 1", "2, 3"):
        with closing(sqlite3.connect(ffg.path)) as whole, closing(sqlite3.connect(":memory:")) as copy:
            whole.backup(copy)
            copy.executescript(split.replace("0, 1", shards))
            kept.append(copy.execute("SELECT count(*) FROM actions").fetchone()[0])
    assert kept == ([3, 0] if (ffg.server.guild.id >> 22) % 4 < 2 else [0, 3])
