"""The library, and a count with a name."""

import json
import shutil
from pathlib import Path

import pytest

from bot.rules.common import limits
from bot.rules.common.events import LibraryChanged
from bot.store.shapes import chain
from bot.store.shapes.migration import Migration
from bot.store.tables import Place
from tests.table import exported, same_game

FILES = Path(__file__).parents[1] / "importers" / "files"
NUMBERS = {"ffg": "kind:rival wounds:13 soak:4", "d6": "kind:npc strength:4D"}


@pytest.fixture(params=["ffg", "d6"])
async def rules(table, request):
    await table(f"/table setup rules:{request.param}")
    return request.param


@pytest.fixture
async def new(table, rules):
    """The game's command for a new character, at a table whose library has a Dock Enforcer."""
    command = f"/character new-{rules}"
    await table(f"{command} name:Dock Enforcer {NUMBERS[rules]} weapon:Blaster rifle", "click Add to library")
    await table("/character remove character:Dock Enforcer")
    return command


def kept(table, channel="table"):
    return {who.name: who for who in table.at(channel).records("library", table.game().character_type)}


def bestiary(table, names, wounds=10):
    """Write a file of invented adversaries, and give the line that imports it."""
    one = {"type": "Rival", "characteristics": {"Brawn": 3}, "derived": {"soak": 3, "wounds": wounds}}
    (table.path.parent / "foes.json").write_text(json.dumps([one | {"name": name} for name in names]))
    return "/character import file:foes.json"


async def test_an_entry_outlives_its_npc_a_restart_and_an_export(table, new):
    await table.restart()
    whole = await exported(table)
    await table("gm in #other: /table restore file:table.json")
    assert same_game(await exported(table, "other"), whole)
    assert "Blaster rifle" in await table(f"gm in #other: {new} name:Bruiser template:dock")
    assert (table.names(), list(kept(table, "other"))) == ([], ["Dock Enforcer"])


async def test_an_entry_has_the_sheet_of_a_squad_and_none_of_its_harm(table, rules):
    await table(f"/character new-{rules} name:Guard count:2 {NUMBERS[rules]}", "/wound target:Guard 2 amount:3")
    await table("/condition add name:prone target:Guard 2", "/character show character:Guard 2", "click Add to library")
    entry = kept(table)["Guard"]
    assert (entry.id, entry.conditions, entry.offstage, entry.sheet) == (0, (), False, table.who("Guard 1").sheet)
    await table.refuses("click Add to library", "already")


async def test_adding_replacing_and_removing_are_each_undone(table, rules, new):
    before = kept(table)
    await table(f"{new} name:dock enforcer template:Officer", "click Add to library")
    table.told(LibraryChanged, count=1, replaced=1)
    assert list(kept(table)) == ["dock enforcer"]
    await table("click Undo", "/library search:enforcer dock", "click Remove")
    assert (kept(table), (await table("/library")).title) == ({}, "The library is empty")
    await table("/undo")
    assert kept(table) == before


async def test_templates_are_suggested_by_any_word_with_the_library_first(table, new):
    assert (await table.suggest(new, "template", "enf"))[:2] == ["Dock Enforcer", "Enforcer"]
    assert await table.suggest(new, "template", "ENFORCERS, döck") == ["Dock Enforcer"]
    assert (await table.suggest(new, "template", "enforcer"))[0] == "Enforcer"
    assert "Dock Enforcer" not in await table.suggest("/vehicle new", "template")
    assert await table.suggest("/library", "search", "enf") == ["Dock Enforcer"]
    await table.refuses("/library search:dock enforcr", "Did you mean Dock Enforcer?")
    await table(f"{new} name:Stock template:enf")
    assert table.who("Stock").sheet == table.game().sheets.templates["Enforcer"].sheet


async def test_an_entry_is_filed_under_a_scene_by_form(table, new):
    await table("/library", "click Dock Enforcer")
    await table.players.act("click File under a scene")
    await table.refuses("fill Scene:Docks Count:many", "whole number")
    await table.players.act("click File under a scene")
    assert (await table("fill Scene:Docks Count:2")).private
    filed = [(who.name, who.scene, who.offstage) for who in table.characters()]
    assert filed == [("Dock Enforcer 1", "Docks", True), ("Dock Enforcer 2", "Docks", True)]


async def test_a_craft_is_kept_and_copied(table, rules):
    await table("/vehicle new name:Customs Cutter template:Lambda", "click Add to library")
    sheet = table.who("Customs Cutter").sheet
    await table("/character remove character:Customs Cutter", "/vehicle new name:Patrol template:cutter")
    await table("/library search:cutter")
    await table.players.act("click File under a scene")
    await table("fill Scene:Orbit", "/vehicle new name:2 Customs Cutters", "/vehicle new name:3 TIE fighters")
    assert table.who("Patrol").sheet == table.who("Customs Cutter").sheet == sheet
    assert len(table.names()) == {"ffg": 4, "d6": 7}[rules]
    await table.refuses(f"/character new-{rules} name:Odd template:Customs Cutter", "no template")


@pytest.mark.parametrize("name", ["3 Dock Enforcers", "3 dock enforcer", "3x DOCK-ENFORCERS"])
async def test_a_count_and_a_name_need_nothing_else(table, new, name):
    await table(f"{new} name:{name}")
    assert table.names() == ["Dock Enforcer 1", "Dock Enforcer 2", "Dock Enforcer 3"]


async def test_a_count_of_stock_minions_is_one_group(ffg):
    await ffg("/character new-ffg name:4 stormtroopers scene:Docks")
    assert ffg.standing("Stormtroopers") == (4, 4)


async def test_a_name_that_only_begins_with_a_number_is_not_misread(table, rules, new):
    await table(f"{new} name:4 Thugs {NUMBERS[rules]}", f"ana: {new} name:2 Pirates template:Bounty hunter kind:pc")
    assert table.names() == ["4 Thugs", "2 Pirates"]
    for line in (
        f"ana: {new} name:3 Thugs",
        f"{new} name:3 Thugs player:bo",
        f"{new} name:3 Dock",
        f"{new} name:4-LOM",
    ):
        assert "count" not in await table.refuses(line)
    await table.refuses(f"{new} name:101 Thugs", "100")


async def test_one_import_is_kept_as_the_kind_that_was_picked(d6):
    shutil.copy(FILES / "d6.txt", d6.path.parent)
    assert "Add to library" not in (await d6("cy: /character import file:d6.txt")).buttons
    await d6("/character import file:d6.txt", "click NPC", "click Add to library")
    assert ([who.kind for who in kept(d6).values()], d6.names()) == (["npc"], ["Kell", "Vessa"])


async def test_a_whole_file_goes_in_at_once_and_comes_out_again(ffg):
    preview = await ffg(bestiary(ffg, [*(f"Foe {n}" for n in range(60)), "Foe 0", ""]))
    assert "Add to library · all 60" in preview.buttons
    await ffg("click Add to library")
    ffg.told(LibraryChanged, count=60, unreadable=1)
    await ffg("click Undo")
    assert kept(ffg) == {}
    await ffg("click Redo", "/library", "click Next page")
    assert len((await ffg("click Next page")).options) == 10
    await ffg("/library search:foe 5", "click Remove all 15")
    assert len(kept(ffg)) == 45
    await ffg(bestiary(ffg, ["Foe 1", "Foe 5"], wounds=11), "click Add to library")
    ffg.told(LibraryChanged, count=2, replaced=1)


async def test_no_entry_comes_with_the_table_or_leaves_with_the_history(ffg):
    await ffg(bestiary(ffg, ["Ash", "Birch"]), "click Add to library")
    async with ffg.env.bot.engine.database.transaction(Place(ffg.server.channel("table").id), writes=False) as (
        _,
        table,
    ):
        assert "library" not in {kind for kind, _ in table.rows}
    assert ffg.query("SELECT count(*) FROM records WHERE kind = 'library' AND body IS NOT NULL") == [(2,)]


async def test_past_a_limit_the_refusal_counts_those_that_did_not_fit(ffg, monkeypatch):
    await ffg(bestiary(ffg, [f"Foe {n}" for n in range(limits.LIBRARY_ENTRIES + 3)]))
    await ffg.refuses("click Add to library", "3 of 2,003 did not fit")
    await ffg(bestiary(ffg, ["Ash", "Elm", "Fir", "Oak"]), "click Add to library")
    await ffg(bestiary(ffg, ["Bay", "Box", "Yew"]))
    ((size,),) = ffg.query("SELECT sum(length(body)) FROM records WHERE kind = 'library'")
    monkeypatch.setattr(limits, "LIBRARY_BYTES", size * 5 // 4)
    await ffg.refuses("click Add to library", "2 of 3 did not fit")


async def test_an_undo_cannot_take_the_library_past_its_limit(ffg, monkeypatch):
    monkeypatch.setattr(limits, "LIBRARY_ENTRIES", 2)
    await ffg(bestiary(ffg, ["Ash", "Elm"]), "click Add to library", "/library search:Ash")
    removal = await ffg("click Remove")
    await ffg("/character new-ffg name:Oak template:Thug", "click Add to library")
    assert "did not fit" in await ffg.click_as_it_was("gm", removal, "Undo")


async def test_a_migration_reaches_entries_wherever_they_are(ffg, monkeypatch):
    await ffg(bestiary(ffg, ["Ash", "Elm"]), "click Add to library", "/library search:Ash", "click Remove")
    await exported(ffg)
    await ffg(bestiary(ffg, ["Fir", "Oak"]))
    marking = Migration(character=lambda who, _: who | {"origin": "migrated"})
    migrated_export = json.loads((ffg.path.parent / "table.json").read_bytes())
    monkeypatch.setattr(chain, "MIGRATIONS", [*chain.MIGRATIONS, marking])
    await ffg("/undo", "click Add to library · all")
    assert {who.name: who.origin for who in kept(ffg).values()} == dict.fromkeys(
        ["Ash", "Elm", "Fir", "Oak"], "migrated"
    )
    (entry,) = chain.migrate_export(migrated_export, migrated_export["shape"])["library"]
    assert entry["origin"] == "migrated"


@pytest.mark.parametrize("damage", [{}, {"name": "Other", "sheet": None}, {"name": "Other", "portrait": "ftp://a.b"}])
async def test_a_restore_checks_every_entry(table, new, damage):
    whole = await exported(table)
    whole["library"].append(whole["library"][0] | damage)
    (table.path.parent / "table.json").write_text(json.dumps(whole))
    await table.refuses("gm in #other: /table restore file:table.json")
