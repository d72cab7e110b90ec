import re

import discord
import pytest

from bot.store.tables import Board

EDIT = ("PATCH", "/channels/*/messages/*")
STOPPED = "The board has stopped updating"


@pytest.fixture
async def board(ffg):
    posted = await ffg("ana: /board")
    return lambda: ffg.answer(posted.result)


@pytest.fixture(autouse=True)
def simulated_waits(monkeypatch):
    """simcord sits out a short wait in real time, and leaves a long one to `advance_time`."""
    monkeypatch.setattr("bot.client.boards.RETRY_AFTER_S", (60,) * 5)


def edits(table):
    return sum(request.method == "PATCH" for request in table.env.http_requests)


async def test_it_follows_every_change_across_a_restart(ffg, board):
    await ffg("/hit target:Kira damage:8")
    assert "Wounds 5/12" in board()
    await ffg.restart()
    await ffg("gm in #table/side: /undo", "/destiny light:2", "/encounter start")
    assert "Wounds 0/12" in board()
    assert "⚪2 ⚫0" in board()
    assert "Encounter" in board()


async def test_it_is_left_alone_when_nothing_on_it_changed(ffg, board):
    before = edits(ffg)
    await ffg("/roll dice:yy", "ana: /check skill:Cool", "/status")
    assert edits(ffg) == before


async def test_it_is_pinned_if_it_may_be(ffg, board):
    assert [message.id for message in ffg.server.channel("table").pinned_messages()] == [board().messages[0].id]


async def test_without_permission_to_pin_it_still_works(ffg):
    no_pins = {ffg.env.bot.user: discord.PermissionOverwrite(pin_messages=False, manage_messages=False)}
    channel = ffg.server.channels["plain"] = ffg.server.guild.create_text_channel("plain", overwrites=no_pins)
    posted = await ffg("gm in #plain: /table link channel:#table", "gm in #plain: /board")
    await ffg("/wound target:Kira amount:2")
    assert "Wounds 2/12" in ffg.answer(posted.result)
    assert not channel.pinned_messages()


async def test_a_refused_pin_fails_nothing(ffg):
    ffg.env.inject_error("PUT", "/channels/*", status=403, code=50013)
    assert (await ffg("/board")).title == "Party board"


async def test_a_new_board_retires_the_old(ffg, board):
    newer = await ffg("/board")
    await ffg("/wound target:Kira amount:2")
    assert "replaced" in board()
    assert "Wounds 2/12" in ffg.answer(newer.result)
    assert len(ffg.server.channel("table").pinned_messages()) == 1


async def test_a_deleted_board_is_forgotten(ffg, board):
    ffg.env.backend.delete_message(ffg.server.channel("table").id, board().messages[0].id)
    await ffg("/wound target:Kira amount:2")
    before = edits(ffg)
    await ffg("/wound target:Kira amount:2")
    assert edits(ffg) == before
    assert ffg.query("SELECT * FROM boards") == []


async def test_it_says_when_it_was_updated(ffg, board):
    def updated():
        return int(re.search(r"Updated <t:(\d+):R>", board().raw)[1])

    before = updated()
    await ffg.env.advance_time(600)
    await ffg("/wound target:Kira amount:2")
    assert 600 <= updated() - before < 660


@pytest.mark.parametrize(("status", "code"), [(400, 30046), (429, 0), (503, 0)])
async def test_a_throttled_edit_is_tried_again_with_no_further_action(ffg, board, status, code):
    ffg.env.inject_error(*EDIT, status=status, code=code, times=3)
    await ffg("/wound target:Kira amount:2", "/wound target:Kira amount:1")
    assert "Wounds 0/12" in board()
    await ffg.env.advance_time(200)
    assert "Wounds 3/12" in board()
    assert STOPPED not in await ffg("/wound target:Kira amount:1")


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (400, 30046)])
async def test_a_gm_is_told_once_and_privately_that_it_has_stopped(ffg, board, status, code):
    ffg.env.inject_error(*EDIT, status=status, code=code, times=None)
    await ffg("ana: /wound amount:1")
    await ffg.env.advance_time(400)
    assert len((await ffg("ana: /wound amount:1")).messages) == 1
    card, warning = (await ffg("/wound target:Kira amount:1")).messages
    assert (card.ephemeral, warning.ephemeral, warning.embeds[0].title) == (False, True, STOPPED)
    await ffg.env.advance_time(400)
    assert len((await ffg("/wound target:Kira amount:1")).messages) == 1


async def test_no_gm_is_told_of_a_board_that_has_caught_up_or_been_replaced(ffg, board):
    ffg.env.inject_error(*EDIT, status=403, code=50001)
    await ffg("ana: /wound amount:1", "ana: /wound amount:1")
    assert STOPPED not in await ffg("/wound target:Kira amount:1")
    ffg.env.inject_error("PATCH", f"/channels/*/messages/{board().messages[0].id}", status=403, times=None)
    await ffg("ana: /wound amount:1", "ana: /board")
    assert STOPPED not in await ffg("/wound target:Kira amount:1")


async def test_a_failed_edit_fails_no_command_and_the_next_action_catches_up(ffg, board):
    ffg.env.inject_error(*EDIT, status=403, code=50001)
    assert "Wounds 2/12" in await ffg("/wound target:Kira amount:2")
    assert "Wounds 0/12" in board()
    await ffg("/wound target:Dax amount:1")
    assert "Wounds 2/12" in board()


async def test_a_board_in_a_channel_that_is_unlinked_stops(ffg):
    posted = await ffg("gm in #back: /table link channel:#table", "gm in #back: /board")
    await ffg("gm in #back: /table unlink", "/wound target:Kira amount:2")
    assert "table has gone" in ffg.answer(posted.result)
    assert not ffg.server.channel("back").pinned_messages()


async def test_a_deleted_tables_board_shows_nothing_of_it(ffg, board):
    await ffg("/table delete", "click Delete")
    assert ("table has gone" in board(), "Kira" in board()) == (True, False)


async def test_a_late_refresh_does_not_revive_a_replaced_board(ffg, board):
    old = Board(*ffg.query("SELECT * FROM boards")[0])
    await ffg("/board")
    ffg.env.bot.boards.refresh(old)
    await ffg("/status")
    assert "replaced" in board()


async def test_an_onlooker_cannot_move_the_board(ffg):
    await ffg.refuses("cy: /board", "no character")


@pytest.mark.parametrize("locked", [False, True])
async def test_an_archived_thread_is_reopened_for_it_unless_that_is_refused(ffg, locked):
    posted = await ffg("gm in #table/side: /board")
    thread = ffg.env.backend.get_channel(ffg.server.channel("table/side").id)
    thread.thread_metadata.archived = True
    ffg.env.inject_error(*EDIT, status=400, code=50083)  # simcord itself allows the edit.
    if locked:
        ffg.env.inject_error("PATCH", f"/channels/{thread.id}", status=403, code=160005)
    await ffg("ana: /wound amount:2")
    assert ("Wounds 0/12" in ffg.answer(posted.result), thread.thread_metadata.archived) == (locked, locked)
    assert (STOPPED in await ffg("/wound target:Dax amount:1")) == locked
