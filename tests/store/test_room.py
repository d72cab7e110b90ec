"""How much of the disk a table may take, and which of its history goes first."""

import json
import random
from contextlib import aclosing

import pytest

from bot.rules.common import limits
from bot.rules.common.events import Labelled
from bot.rules.common.refusal import Refusal
from bot.rules.fight.beats import Beat
from bot.store import cards, files, journal, previews, records, tables, trimming
from bot.store.database import Database
from bot.store.journal import Action, Change, Entry
from bot.store.records import Row
from bot.store.tables import Place

PROMISED_BYTES = 25_000_000
HERE = Place(1)


def noise(size):
    """Text that packs to about `size` bytes."""
    return random.Random(size).randbytes(size).hex()


class Store:
    """One table, written to with no rules in the way."""

    def __init__(self, database, path):
        self.database, self.path = database, path

    async def act(self, times=1, *, undoable=True, label="", before=None, rows=lambda _: {}):
        """Add actions in one commit. `rows` gives the records that each writes, from its number."""
        entry = Entry("/test", 0, (Beat(None, (Labelled(label),)),))
        changes = (Change("character", 1, Row(0, before), 0),)
        async with self.database.transaction(HERE, writes=True) as (_, table):
            numbers = range(table.last_action + 1, table.last_action + 1 + times)
            for number in numbers:
                records.write(self.database.backlog, table.id, rows(number))
            actions = [Action(number, 1, entry, undoable, changes=changes) for number in numbers]
            journal.append(self.database.backlog, table.id, None, actions)

    def column(self, sql):
        with files.connected(self.path) as connection:
            return [value for (value,) in connection.execute(sql)]

    def numbers(self):
        return self.column("SELECT number FROM actions ORDER BY number")

    def file_bytes(self):
        return self.column("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0]


@pytest.fixture
async def store(tmp_path):
    async with aclosing(await Database.open(tmp_path / "bacta.db")) as database:
        async with database.transaction(HERE, writes=True) as (db, _):
            await tables.create(db, 1, HERE.channel)
        yield Store(database, tmp_path / "bacta.db")


def attacks(state, size):
    body = json.dumps({"state": state, "story": noise(size)})
    return lambda number: {("attack", number): Row(number, body)}


async def test_a_history_is_the_last_1000_actions(store):
    await store.act(limits.ACTIONS_KEPT + 150, rows=attacks("landed", 1))
    assert store.numbers() == list(range(151, 1151))
    assert 100 <= min(store.column("SELECT id FROM records")) <= 151  # These are swept every 100 actions.


async def test_actions_that_changed_nothing_push_out_none_that_can_be_undone(store):
    await store.act(3, rows=attacks("landed", 1))
    await store.act(2_497, undoable=False, rows=lambda number: {("roll", number): Row(number, "{}")})
    assert store.numbers() == [1, 2, 3, *range(1_501, 2_501)]
    assert store.column("SELECT id FROM records ORDER BY id") == store.numbers()
    await store.act()
    assert store.numbers()[:3] == [2, 3, 1_502]


async def test_huge_actions_push_out_the_oldest_history(store):
    await store.act(rows=attacks("pending", 10))
    for _ in range(30):
        await store.act(before=noise(500_000), rows=attacks("landed", 500_000))
    kept = store.numbers()
    assert kept == list(range(32 - len(kept), 32))
    assert 5 < len(kept) < 15
    assert store.column("SELECT id FROM records ORDER BY id") == [1, *kept]
    assert store.file_bytes() < PROMISED_BYTES


async def test_pending_attacks_that_waste_half_of_every_page_and_previews_still_fit(store):
    for user in range(3):
        async with store.database.transaction(HERE, writes=True) as (db, table):
            await previews.keep(db, table.id, user, "x" * (previews.TABLE_BYTES // 2), 0)
    assert store.column("SELECT user FROM previews") == [1, 2]
    for _ in range(60):
        await store.act(100, rows=attacks("pending", 1_010))
    assert store.column("SELECT min(id) > 1 AND max(id) = 6000 FROM records") == [True]
    assert store.file_bytes() < PROMISED_BYTES


async def test_a_preview_too_large_to_keep_is_refused(store):
    with pytest.raises(Refusal, match="fewer characters"):
        async with store.database.transaction(HERE, writes=True) as (db, table):
            await previews.keep(db, table.id, 1, "é" * (previews.TABLE_BYTES // 2 + 1), 0)


async def test_a_table_that_is_too_large_is_trimmed_as_the_bot_starts(store):
    await store.act(12, before=noise(1_000_000))
    await store.database.aclose()
    await (await Database.open(store.path)).aclose()
    assert store.column("SELECT size FROM tables")[0] <= trimming.TRIM_TO_BYTES
    assert store.numbers()[-1] == 12


async def test_the_log_shrinks_again_after_a_large_commit(store):
    log = store.path.with_name("bacta.db-wal")
    await store.act(9, before=noise(1_000_000))
    assert log.stat().st_size > files.LOG_BYTES
    await store.act()
    assert log.stat().st_size <= files.LOG_BYTES


async def test_reading_history_stops_before_it_fills_the_memory(store):
    await store.act(30, label="x" * (journal.LINES_BYTES // 10))
    async with store.database.transaction(HERE, writes=False) as (db, table):
        assert [line.number for line in await journal.lines(db, table.id, 30)] == list(range(30, 20, -1))


async def test_play_goes_on_at_a_trimmed_table_and_its_size_stays_true(ffg, monkeypatch):
    await ffg("/hit target:Kira damage:5", "bo: /attack target:Kira rolled:s", "click Apply", "/undo")
    monkeypatch.setattr(trimming, "TRIM_ABOVE_BYTES", 0)
    monkeypatch.setattr(trimming, "TRIM_TO_BYTES", 0)
    await ffg("/wound target:Kira amount:1", "/wound target:Kira amount:4", "/undo", "/log")
    assert ffg.wounds("Kira") == (3, 12)
    assert ffg.query("SELECT count(*) FROM actions") == [(2,)]
    counted = "SELECT (SELECT sum(size) FROM records) + (SELECT sum(size) FROM actions) + ? * count(*) FROM cards"
    assert ffg.query("SELECT size FROM tables") == ffg.query(counted, cards.ROW_BYTES)
