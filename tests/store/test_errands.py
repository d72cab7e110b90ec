"""`bacta forget` writes only as the database's one writer."""

import asyncio

import pytest

from bot.__main__ import main
from bot.store import errands, files

SERVER = 2**50


@pytest.fixture
def path(tmp_path, monkeypatch):
    """A database with one table, which `forget` is pointed at."""
    files.prepare(path := tmp_path / "bacta.db")
    with files.connected(path) as connection:
        connection.execute("INSERT INTO tables (guild) VALUES (?)", (SERVER,))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BACTA_DATABASE", str(path))
    monkeypatch.setattr(errands, "LOOK_EVERY_S", 0.01)
    return path


def forget():
    return main(["forget", "--server", str(SERVER)])


def tables(path):
    with files.connected(path) as connection:
        return connection.execute("SELECT count(*) FROM tables").fetchone()[0]


def test_with_no_bot_it_erases_by_itself(path, capsys):
    assert (forget(), capsys.readouterr().out, tables(path)) == (0, "Erased 1 table.\n", 0)


@pytest.mark.parametrize("status", [0, 1])
async def test_beside_a_bot_it_only_asks_and_passes_on_the_answer(path, capsys, status):
    async def run(errand):
        if status:
            raise OSError(f"Asked for {errand.what} {errand.id}")
        return f"Asked for {errand.what} {errand.id}"

    with files.claim(path):
        bot = asyncio.create_task(errands.keep_running(path, run))
        assert await asyncio.to_thread(forget) == status
        bot.cancel()
    assert "".join(capsys.readouterr()) == f"Asked for server {SERVER}\n"
    assert (tables(path), list(path.parent.glob("*/*"))) == (1, [])


async def test_if_the_bot_stops_first_it_finishes_the_work(path):
    asked = asyncio.Event()

    async def run(errand):
        asked.set()
        await asyncio.Future()

    with files.claim(path):
        bot = asyncio.create_task(errands.keep_running(path, run))
        command = asyncio.create_task(asyncio.to_thread(forget))
        await asked.wait()
        bot.cancel()
        assert tables(path) == 1
    assert (await command, tables(path)) == (0, 0)
