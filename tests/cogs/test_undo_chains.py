"""Undoing an action that later ones are in the way of, and undo at the edges of the history."""

import sqlite3
from contextlib import closing

import pytest

from bot.engine import undo


@pytest.fixture
async def tangled(ffg):
    """#4 wounds Kira, #5 both PCs, #6 Dax, and #7 touches neither."""
    await ffg("ana: /wound amount:1", "/wound target:party amount:2", "bo: /wound amount:3", "/destiny light:1")
    return ffg


async def test_every_action_in_the_way_is_named_and_only_a_gm_is_offered_the_chain(tangled):
    refused = await tangled.refuses("ana: /undo action:4", "2 later actions", "#6 (/wound), #5 (/wound)", "A GM can")
    assert (refused.buttons, "#7" in refused) == (["Reverse"], False)


async def test_one_click_takes_the_chain_back_and_one_puts_it_back(tangled):
    await tangled.refuses("/undo action:4", "#6")
    card = await tangled("click Undo all 3")
    assert all(f"#{number} " in card for number in (4, 5, 6))
    assert (tangled.wounds("Kira")[0], tangled.wounds("Dax")[0], tangled.destiny()[0]) == (0, 0, 1)
    await tangled.refuses("click Undo all", "undone already")
    await tangled.refuses("bo: /undo action:6", "undone already")
    await tangled.refuses("ana: click Redo", "Only a GM")
    await tangled("click Redo")
    assert (tangled.wounds("Kira")[0], tangled.wounds("Dax")[0]) == (3, 5)
    await tangled("bo: /undo")
    assert tangled.wounds("Dax")[0] == 2


async def test_a_chain_that_has_grown_is_offered_again(tangled):
    await tangled.refuses("/undo action:4")
    await tangled("ana: /strain amount:1")
    assert (await tangled.refuses("click Undo all 3", "#8")).buttons == ["Reverse", "Undo all 4"]


async def test_a_chain_is_bounded(tangled, monkeypatch):
    monkeypatch.setattr(undo, "LONGEST_CHAIN", 1)
    assert (await tangled.refuses("/undo action:4", "More than 1")).buttons == ["Reverse"]


async def test_a_redo_across_the_edge_of_the_history_gives_the_true_reason(ffg):
    await ffg("/wound target:Kira amount:1", "/undo")
    with closing(sqlite3.connect(ffg.path)) as db, db:
        db.execute("DELETE FROM actions WHERE number <= 4")
    await ffg.refuses("click Redo", "#4 has left the history")


async def test_a_redo_names_what_it_builds_on(ffg):
    await ffg("/wound target:Kira amount:1", "/wound target:Kira amount:2", "/undo", "/undo")
    await ffg.refuses("/undo action:6", "#5 builds on #4")


async def test_someone_whose_removal_is_undone_is_back_in_the_order(ffg):
    await ffg("/encounter start", "ana: /encounter join rolled:ss", "bo: /encounter join rolled:s")
    await ffg("/character remove character:Dax", "/next", "/undo action:7", "/next")
    assert ffg.turn() == (1, "Dax")
