"""`/privacy`, and erasing a user's id."""

import discord
import pytest

from bot.__main__ import main
from bot.engine.commands import privacy
from bot.rules.common.refusal import Refusal
from bot.store import erasing, files, packing
from tests.table import exported

ERASE = ("{0}: /privacy", "{0}: click Erase my id", "{0}: click Erase it")


def everything(table):
    cells = [cell for rows in table.dump().values() for row in rows for cell in row]
    return str([packing.unpack(cell) if isinstance(cell, bytes) else cell for cell in cells])


def id_of(table, name):
    return str(table.server.member(name).id)


async def erase(table, name):
    return await table(*(line.format(name) for line in ERASE))


async def test_it_says_privately_what_is_stored_and_for_how_long(table):
    card = await table("ana: /privacy")
    assert card.private
    assert "even if its server removes me" in card
    table.env.bot.erase_after_days = 30
    assert "until 30 days after its server removes me" in await table("ana: /privacy")


async def test_cancelling_erases_nothing(ffg):
    before = ffg.dump()
    assert "Nothing was erased" in await ffg("bo: /privacy", "bo: click Erase my id", "bo: click Cancel")
    assert ffg.dump() == before


async def test_the_id_is_left_nowhere_and_the_game_goes_on(ffg):
    bo = id_of(ffg, "bo")
    (ffg.path.parent / "block.txt").write_text("Ren\nBrawn 2, Soak 3, Wound Threshold 13, Strain Threshold 11")
    await ffg(
        "bo: /character use character:Dax",
        "bo: /attack target:Kira rolled:s",
        "click Apply",
        "bo: /attack target:Kira rolled:s",
        "bo: /destiny",
        "bo: click Roll",
        "bo: /check skill:Cool",
        f"ana: /roll dice:y label:for <@{bo}>",
        "ana: /character transfer character:Kira player:@bo",
        "bo: /character transfer character:Kira player:@ana",
        "/table gm user:@bo",
        "bo in #other: /table setup rules:d6",
        "gm in #third: /table setup rules:d6",
    )
    await ffg.players.act("bo: /character paste")
    await ffg("bo: fill block.txt", "/wound target:Dax amount:2")

    done = await erase(ffg, "bo")
    assert done.private
    assert "It was in 2 tables" in done
    assert bo not in everything(ffg)
    assert ffg.who("Kira").owner == int(id_of(ffg, "ana"))
    assert ffg.query("SELECT * FROM previews") == []

    await ffg("/undo")
    assert (ffg.wounds("Dax"), ffg.who("Dax").owner) == ((0, 14), None)
    await ffg.refuses("bo: /wound target:Dax amount:1")
    log = await ffg("/log")
    assert "someone" in log
    assert "<@0>" not in log.raw
    await ffg("/status", "click Open", "click Apply", "/character transfer character:Dax player:@cy")
    assert (await exported(ffg))["gms"] == [int(id_of(ffg, "gm"))]
    await ffg("gm in #copy: /table restore file:table.json")
    assert bo not in everything(ffg)


async def test_a_table_that_loses_its_last_gm_can_be_claimed_and_shows_no_secret_meanwhile(ffg):
    await ffg("/character new-ffg name:Guard kind:rival wounds:37 soak:0")
    board = await ffg("/board")
    assert "Manage Channels" in await ffg("/privacy", "click Erase my id")
    await ffg("click Erase it", "ana: /wound amount:1")
    assert "/37" not in ffg.answer(board.result)
    assert "Manage Channels" in await ffg("ana: /table settings")
    await ffg.refuses("ana: /table gm user:@ana", "Only a GM")
    managers = ffg.server.guild.create_role("Managers", permissions=discord.Permissions(manage_channels=True))
    ffg.server.member("mod", managers)
    await ffg("mod: /table gm user:@mod", "mod: /wound target:Guard amount:1")


async def test_an_id_that_play_copies_meanwhile_is_erased_too_in_small_commits(ffg, monkeypatch):
    monkeypatch.setattr(erasing, "ROWS_AT_A_TIME", 2)
    await ffg(*["bo: /wound amount:1"] * 5)
    sizes = []

    async def write(statements):
        if not sizes:
            await ffg("/wound target:Dax amount:1")  # After the search, so its rows are not among those found.
        sizes.append(len(statements))
        with files.connected(ffg.path) as connection:
            for sql, values in statements:
                connection.execute(sql, values)

    assert await erasing.forget_user(ffg.path, int(id_of(ffg, "bo")), write) == 1
    assert id_of(ffg, "bo") not in everything(ffg)
    assert ffg.wounds("Dax") == (6, 14)
    assert max(sizes) == 2


async def test_an_erasure_that_the_database_cuts_short_says_so_and_can_be_repeated(ffg, monkeypatch):
    async def busy(engine, user):
        raise Refusal("My database is locked.")

    with monkeypatch.context() as patched:
        patched.setattr(privacy, "forget_user", busy)
        assert (await erase(ffg, "bo")).title == "Your id is not all erased"
    assert (await ffg("bo: click Erase it")).title == "Your id is erased"


@pytest.mark.parametrize("typed", ["12", "-1", str(2**63), "ana"])
def test_the_host_is_told_of_a_number_that_is_no_id(typed, capsys):
    with pytest.raises(SystemExit):
        main(["forget", "--user", typed])
    assert "not a Discord id" in capsys.readouterr().err


async def test_a_table_in_play_is_never_erased_although_its_server_lacks_the_bot(ffg):
    async def sweep_after(days):
        await ffg.env.advance_time(days * privacy.DAY_S)
        engine, now = ffg.env.bot.engine, int(ffg.env.now().timestamp())
        await privacy.note_servers(engine, lambda guild: False, now)
        while await privacy.erase_one_abandoned(engine, lambda guild: False, 30, now):
            pass
        return [id_ for (id_,) in ffg.query("SELECT id FROM tables")]

    await ffg("gm in #idle: /table setup rules:d6")
    assert await sweep_after(0) == await sweep_after(29) == [1, 2]
    await ffg("ana: /wound amount:1", "gm in #later: /table setup rules:d6")
    assert await sweep_after(2) == await sweep_after(27) == [1, 3]
    assert await sweep_after(2) == [3]
    assert await sweep_after(2) == []


async def test_an_erased_id_is_not_left_in_the_write_ahead_log(ffg):
    log, bo = ffg.path.with_name("bacta.db-wal"), id_of(ffg, "bo").encode()
    assert bo in log.read_bytes()
    await erase(ffg, "bo")
    assert bo not in log.read_bytes()
