"""Databases for the speed benchmark: one table played through the real bot, then copied many times over."""

import sqlite3
from contextlib import closing

from bot.rules.common import limits
from tests.process.host import HIT, hosting

SHEET = {"wounds": 9000, "strain": 10, "soak": 0, "weapon": "Blaster rifle", "stats": "agility 3, ranged heavy 2"}
ATTACK = {"character": "Extra 1", "target": "Tank", "damage": "1"}


async def seat(discord, channel, characters):
    await discord.slash(channel, "table setup", rules="ffg")
    for name in ["Tank", *(f"Extra {n}" for n in range(1, characters))]:
        assert not (await discord.slash(channel, "character new-ffg", name=name, **SHEET)).refused


async def play_a_table(folder, characters):
    """Fill the history of a table in channel 1, with one attack to four hits, and give its database."""
    folder.mkdir()
    async with hosting(folder) as host:
        await host.start()
        await seat(host.discord, 1, characters)
        for nth in range(limits.ACTIONS_KEPT):
            await (host.discord.slash(1, "hit", **HIT) if nth % 5 else host.discord.slash(1, "attack", **ATTACK))
        await host.stop()
    return host.database


def multiply(original, copy, tables):
    """Copy the table into channels 1 to `tables`. Their rows are interleaved on disk, as real play leaves them."""
    with closing(sqlite3.connect(original)) as source, closing(sqlite3.connect(copy, isolation_level=None)) as db:
        source.backup(db)
        triggers = db.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
        db.executescript(f"""
            PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000;
            {"".join(f"DROP TRIGGER {name};" for name, _ in triggers)}
            CREATE TEMP TABLE history AS SELECT * FROM actions ORDER BY number;
            CREATE TEMP TABLE game AS SELECT * FROM records ORDER BY rowid;
            DELETE FROM actions; DELETE FROM records;
            WITH RECURSIVE n (id) AS (SELECT 2 UNION ALL SELECT id + 1 FROM n WHERE id < {tables})
            INSERT INTO tables (id, guild, size, shape) SELECT n.id, n.id, size, shape FROM n, tables;
            INSERT INTO channels (id, table_id, linked) SELECT id, id, FALSE FROM tables WHERE id > 1;
            INSERT INTO records SELECT tables.id, kind, game.id, stamp, body, packed_body FROM game CROSS JOIN tables;
            INSERT INTO actions
            SELECT id, number, number * {tables} + id, user, undoable, undone_by, subjects, packed_entry, packed_changes
            FROM history CROSS JOIN tables;
            {"".join(f"{sql};" for _, sql in triggers)}
            PRAGMA journal_mode = WAL;
        """)
