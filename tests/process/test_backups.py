"""`bacta backup` and other processes beside the bot, and the restore as docs/hosting.md describes it."""

import asyncio
import shutil
import signal

import pytest

from bot.store import files
from tests.process.host import HIT, KILL, wounds_in
from tests.process.loopback import GM, until


async def test_a_backup_under_load_is_one_instant_and_can_be_restored(host, discord):
    copy = host.folder / "copy.db"
    before = wounds_in(await discord.slash(1, "hit", **HIT))
    backup = asyncio.create_task(host.bacta("backup", copy))
    while not backup.done():
        await asyncio.gather(*(discord.slash(1, "hit", **HIT) for _ in range(3)))
    assert backup.result() == (0, f"Copied {host.database} to {copy}.\n")
    after = wounds_in(await discord.slash(1, "hit", **HIT))

    await host.stop(KILL)
    for leftover in host.folder.glob("bacta.db*"):
        leftover.unlink()
    shutil.copy(copy, host.database)
    await host.start()

    assert before <= (restored := await host.wounds(1)) < after
    assert wounds_in(await discord.slash(1, "undo")) == restored - 1
    assert host.query("PRAGMA integrity_check") == [("ok",)]


async def test_a_backup_that_cannot_be_made_says_why_and_overwrites_nothing(host):
    assert await host.bacta("backup", "copy.db") == (
        1,
        f"There is no database at {host.database}; see BACTA_DATABASE.\n",
    )
    await host.start()
    (host.folder / "copy.db").write_text("precious")
    for path, words in [("copy.db", "exists already"), ("nowhere/copy.db", "could not be copied")]:
        status, said = await host.bacta("backup", path)
        assert (status, words in said, said.count("\n")) == (1, True, 1)
    assert (host.folder / "copy.db").read_text() == "precious"


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT, KILL], ids=["term", "int", "kill"])
async def test_a_stopped_backup_leaves_no_copy_and_after_the_next_nothing_at_all(host, how):
    files.prepare(host.database)
    with files.connected(host.database) as connection:  # Enough for the copy to take a moment.
        connection.executescript("CREATE TABLE ballast (x); INSERT INTO ballast VALUES (zeroblob(100000000))")
    (folder := host.folder / "backups").mkdir()
    backup = await host._spawn("-m", "bot", "backup", folder / "monday.db")  # noqa: SLF001
    await until(lambda: list(folder.glob("*/partial")))
    backup.send_signal(how)
    assert await backup.communicate() == (b"", None)
    assert backup.returncode != 0
    assert len(list(folder.iterdir())) == {KILL: 1}.get(how, 0)

    files.prepare(small := host.folder / "small.db")
    files.back_up(small, folder / "tuesday.db")
    assert [path.name for path in folder.iterdir()] == ["tuesday.db"]


async def test_a_second_bot_is_refused_but_forget_is_served(host, discord):
    status, said = await host.bacta()
    assert (status, said.count("\n")) == (1, 1)
    assert "Another Bacta is using the database" in said
    assert wounds_in(await discord.slash(1, "hit", **HIT)) == 1

    assert await host.bacta("forget", "--user", GM) == (0, "Erased that id from 1 table.\n")
    assert (await discord.slash(1, "hit", **HIT)).refused  # They are no GM now.
