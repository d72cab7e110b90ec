import copy
import gc
import logging
import shutil
from types import NoneType, SimpleNamespace

import pytest
from hypothesis import settings

from bot.engine import reminding
from bot.store import files

pytest.register_assert_rewrite("tests.table", "tests.stored", "tests.dice")

from bot.offline.server import serve  # noqa: E402
from tests.dice import ScriptedDice  # noqa: E402
from tests.table import Table  # noqa: E402

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=100)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Spare the garbage collector what has been imported, as the bot does."""
    gc.freeze()
    gc.set_threshold(20_000)


def copy_json(value):
    """Give what `deepcopy` would, several times sooner for the plain lists and dicts of Discord's payloads."""
    kind = type(value)
    if kind is dict:
        return {key: copy_json(each) for key, each in value.items()}
    if kind is list:
        return [copy_json(each) for each in value]
    return value if kind in (str, int, bool, NoneType) else copy.deepcopy(value)


@pytest.fixture(scope="session", autouse=True)
def quick_copies():
    """Speed up simcord, which copies each payload at every step of its way."""
    with pytest.MonkeyPatch.context() as patch:
        for module in ("components", "results"):
            patch.setattr(f"simcord.{module}.deepcopy", copy_json)
        for module in ("gateway", "http.router"):
            patch.setattr(f"simcord.{module}.copy", SimpleNamespace(deepcopy=copy_json))
        yield


@pytest.fixture(scope="session")
def new_database(tmp_path_factory):
    """A database as the bot creates it. To copy it is quicker than to run every migration again."""
    path = tmp_path_factory.mktemp("new") / "bacta.db"
    files.prepare(path)
    return path


@pytest.fixture
async def table(tmp_path, caplog, monkeypatch, new_database):
    """A server with no table yet. A test fails if the bot logs an error, unless it clears `caplog`.

    Its commits do not wait for the disk, which only a power cut would show. Those of `tests/process` do.
    """
    monkeypatch.setattr(files, "PRAGMAS", f"{files.PRAGMAS} PRAGMA synchronous = OFF;")
    path, dice = shutil.copy(new_database, tmp_path / "bacta.db"), ScriptedDice()
    async with serve(path, dice) as server:
        yield Table(server, path, dice)
        await server.env.bot.engine.database.aclose()
    logged = caplog.get_records("setup") + caplog.get_records("call")
    assert not [record.exc_text or record.message for record in logged if record.levelno >= logging.ERROR]
    assert not dice.script, f"these were never rolled: {list(dice.script)}"


@pytest.fixture
def quick_clicks(monkeypatch):
    """Take every click on one button as meant, however soon it follows the last."""
    monkeypatch.setattr("cogs.base.DOUBLE_CLICK_S", 0)


@pytest.fixture
def wait(table, monkeypatch):
    """`await wait(hours=12)` moves on the clock that timers read, and gives the messages that were posted meanwhile."""
    monkeypatch.setattr(reminding, "now", lambda: int(table.env.now().timestamp()))

    async def wait(hours):
        seen = len(table.cards())
        await table.env.advance_time(hours * 3600)
        return table.cards()[seen:]

    return wait


@pytest.fixture
async def ffg(table):
    """An `ffg` table with ana's Kira (wounds 12, strain 11, soak 3) and bo's Dax, who has a rifle (14, 12, 4)."""
    await table(
        "/table setup rules:ffg",
        "ana: /character new-ffg name:Kira wounds:12 strain:11 soak:3",
        "bo: /character new-ffg name:Dax wounds:14 strain:12 soak:4 weapon:Blaster rifle"
        " stats:agility 3, ranged heavy 2",
    )
    return table


@pytest.fixture
async def skirmish(ffg):
    """Round 1 there, with a slot open to Kira and Dax, then Vorn's turn, then the other PC's. Guard has not joined."""
    await ffg(
        "ana: /character weapon name:Blaster pistol",
        "/character new-ffg name:Vorn kind:nemesis wounds:90 strain:30 soak:0 weapon:Blaster rifle",
        "/character new-ffg name:Guard kind:rival wounds:90 soak:0",
        "/stage on:all",
        "/encounter start",
        "ana: /encounter join rolled:sss",
        "/encounter join character:Vorn rolled:ss",
        "bo: /encounter join rolled:s",
        "click Begin",
    )
    return ffg


@pytest.fixture
async def d6(table):
    """A `d6` table with ana's Kell (Stamina 14, Strength 3D) and bo's Vessa (12, 2D), who has a pistol."""
    await table(
        "/table setup rules:d6",
        "ana: /character new-d6 name:Kell strength:3D stamina:4D+2 dexterity:3D rolled:8",
        "bo: /character new-d6 name:Vessa strength:2D dexterity:3D rolled:12 stats:blaster 4D weapon:Blaster pistol",
    )
    return table
