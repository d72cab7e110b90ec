"""Which files are taken for a database, and what a backup promises."""

import sqlite3
import stat
import sys
from contextlib import aclosing, closing

import pytest

from bot.store import files, partials
from bot.store.database import Database
from bot.store.tables import Place


@pytest.fixture
def path(tmp_path):
    return tmp_path / "bacta.db"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("", "is empty"),
        ("CREATE TABLE recipes (x)", "not a database of Bacta's"),
        ("CREATE TABLE recipes (x); PRAGMA user_version = 1", "not a database of Bacta's"),
        ("CREATE TABLE recipes (x); PRAGMA user_version = 2", "not a database of Bacta's"),
        ("PRAGMA journal_mode = WAL", "not a database of Bacta's"),
    ],
)
async def test_an_empty_or_foreign_file_is_neither_adopted_nor_backed_up(path, script, words):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)
    before = contents(path.parent)
    with pytest.raises(files.UnusableDatabase, match=words):
        await Database.open(path)
    with pytest.raises(files.UnusableDatabase, match=words):
        files.back_up(path, path.with_name("copy.db"))
    assert contents(path.parent) == before


def test_a_database_that_cannot_be_finished_is_not_left_half_made(path, monkeypatch):
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, "DROP TABLE nothing_at_all"])
    with pytest.raises(files.UnusableDatabase):
        files.prepare(path)
    assert contents(path.parent) == {}


def test_no_database_is_made_beside_the_log_of_one_that_has_gone(path):
    path.with_name("bacta.db-wal").write_bytes(b"newest actions")
    with pytest.raises(files.UnusableDatabase, match="put it back"):
        files.prepare(path)
    assert contents(path.parent) == {"bacta.db-wal": b"newest actions"}


async def test_an_old_sqlite_is_refused_before_anything_is_made(path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(files.UnusableDatabase, match=r"needs SQLite 3\.35"):
        await Database.open(path)
    assert contents(path.parent) == {}


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege there")
async def test_a_database_is_claimed_under_any_name_until_it_is_closed(path):
    (link := path.with_name("link.db")).symlink_to(path)
    async with aclosing(await Database.open(path)):
        with pytest.raises(files.UnusableDatabase, match="Another Bacta"):
            await Database.open(link)
    await (await Database.open(link)).aclose()


async def test_the_bot_asks_macos_for_a_real_sync(path):
    async with aclosing(await Database.open(path)) as database, database.transaction(Place(1), writes=False) as (db, _):
        assert await db.execute_fetchall("SELECT * FROM pragma_fullfsync, pragma_synchronous") == [(1, 2)]


@pytest.mark.skipif(sys.platform == "win32", reason="its files have no such modes")
def test_a_new_database_and_its_copies_are_private(path, monkeypatch):
    files.prepare(path)
    files.back_up(path, path.with_name("copy.db"))
    monkeypatch.setattr(files, "MIGRATIONS", [*files.MIGRATIONS, "CREATE TABLE later (x)"])
    files.prepare(path)
    assert [stat.S_IMODE(file.stat().st_mode) for file in path.parent.iterdir()] == [0o600] * 3


def test_one_copy_leaves_another_that_is_being_written_alone(path):
    files.prepare(path)
    with partials.written_whole(path.with_name("slow.db")) as partial:
        files.back_up(path, path.with_name("quick.db"))
        partial.write_text("done")
    assert contents(path.parent).keys() == {"bacta.db", "slow.db", "quick.db"}


def wipe_a_page(table):
    [(page,)] = table.query("SELECT rootpage FROM sqlite_master WHERE name = 'receipts'")
    with table.path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))


def garble_history(table):
    [(packed,)] = table.query("SELECT packed_entry FROM actions WHERE number = 2")
    table.path.write_bytes(table.path.read_bytes().replace(packed, packed[:20] + bytes(len(packed) - 20)))


def garble_a_sheet(table):
    table.path.write_bytes(table.path.read_bytes().replace(b'"name":"Kira"', b"?" * 13))


@pytest.mark.parametrize("damage", [wipe_a_page, garble_history, garble_a_sheet])
async def test_a_damaged_database_is_not_copied(ffg, damage):
    await ffg.env.bot.engine.database.aclose()
    damage(ffg)
    before = contents(ffg.path.parent)
    with pytest.raises(files.UnusableDatabase, match="is damaged"):
        files.back_up(ffg.path, ffg.path.with_name("copy.db"))
    assert contents(ffg.path.parent) == before
