import json
import sqlite3
from contextlib import closing
from unittest.mock import AsyncMock

import discord
import pytest

from bot.engine.caller import Caller
from bot.importers import formats
from bot.rules.common import limits
from bot.rules.common.events import Attacked
from bot.rules.ffg.talents.learning import sheet_defense
from bot.store import previews
from cogs import importing
from tests.importers.samples import FILES, parsed

IMPORT_ZOE = "cy: /character import file:oggdude.xml"


@pytest.fixture(autouse=True)
def files(tmp_path):
    def write(name, content):
        (tmp_path / name).write_text(content if isinstance(content, str) else json.dumps(content), "utf-8")

    for name, text in FILES.items():
        write(name, text)
    return write


async def test_a_private_preview_shows_what_was_read_and_what_was_not(ffg):
    preview = await ffg(IMPORT_ZOE)
    assert (preview.private, preview.title, preview.buttons) == (True, "Import Zoë D'arn?", ["Save", "Cancel"])
    assert all(part in preview for part in ("OggDude", "wounds 15", "Soak 6", "Old Faithful (in hand)", "ZAPPER9"))
    assert ffg.names() == ["Kira", "Dax"]


@pytest.mark.parametrize("file", ["oggdude.xml", "hyperdrive.json", "foundry.json"])
async def test_a_player_saves_their_character_and_attacks_at_once(ffg, file):
    saved = await ffg(f"cy: /character import file:{file}", "cy: click Save")
    assert saved.buttons == ["Undo"]
    await ffg("cy: /attack target:Dax")
    ffg.told(Attacked, target="Dax")
    assert not ffg.query("SELECT * FROM previews")


async def test_an_import_can_be_undone(ffg):
    await ffg(IMPORT_ZOE, "cy: click Save", "cy: click Undo")
    await ffg.refuses("/status target:Zoe", "no character")


async def test_cancel_saves_nothing(ffg):
    preview = await ffg(IMPORT_ZOE)
    cancelled = await ffg("cy: click Cancel")
    assert (cancelled.title, cancelled.buttons) == ("Import cancelled", [])
    assert (await ffg.click_as_it_was("cy", preview, "Save")).refused
    assert ffg.names() == ["Kira", "Dax"]


@pytest.mark.parametrize("second", ["Save", "Cancel"])
async def test_a_double_click_acts_once(ffg, second):
    preview = await ffg(IMPORT_ZOE)
    await ffg("cy: click Save")
    before = ffg.dump()
    assert (await ffg.click_as_it_was("cy", preview, second)).refused
    assert ffg.dump() == before


@pytest.mark.parametrize("button", ["Save", "Cancel"])
async def test_only_the_importer_may_click(ffg, button):
    await ffg(IMPORT_ZOE)
    with closing(sqlite3.connect(ffg.path)) as db, db:
        db.execute("UPDATE previews SET user = ?", (ffg.server.member("bo").id,))
    await ffg.refuses(f"cy: click {button}", "not an import of yours")


async def test_a_preview_expires(ffg):
    await ffg(IMPORT_ZOE)
    with closing(sqlite3.connect(ffg.path)) as db, db:
        db.execute("UPDATE previews SET expires = expires - ?", (previews.LIFETIME_S,))
    await ffg.refuses("cy: click Save", "over a day")


async def test_the_menu_and_buttons_survive_a_restart(ffg):
    await ffg("/character import file:adversaries.json")
    await ffg.restart()
    await ffg("choose Pit Guard Captain")
    await ffg.restart()
    await ffg("click Save")
    assert ffg.names() == ["Kira", "Dax", "Pit Guard Captain"]


async def test_a_file_with_many_offers_a_choice(ffg):
    choice = await ffg("/character import file:adversaries.json")
    assert {*choice.options} == {"Pit Boss Oré (Nemesis)", "Pit Guard (Minion)", "Pit Guard Captain (Rival)"}
    assert (choice.private, choice.buttons) == (True, ["Pick all 3", "Add to library · all 3", "Cancel"])
    picked = await ffg("choose Pit Boss")
    assert picked.title == "Import Pit Boss Oré?"
    assert {*picked.options} == {*choice.options, "PC", "Minion", "Rival", "Nemesis"}
    assert (await ffg("click Save")).private
    assert "16" not in await ffg("click Bring on", "ana: /status target:Pit Boss")
    assert "Soak" not in await ffg("ana: /log")


async def test_name_narrows_the_choice(ffg):
    assert len({*(await ffg("/character import file:adversaries.json name:guard")).options}) == 2
    assert (await ffg("/character import file:adversaries.json name:ore")).title == "Import Pit Boss Oré?"


async def test_a_missing_name_or_number_is_asked_for(ffg, files):
    files("bare.json", parsed("hyperdrive.json") | {"Name": "", "Strain": 0})
    await ffg.refuses("cy: /character import file:bare.json", "no name")
    await ffg.refuses("cy: /character import file:bare.json name:Tam", "no strain")
    await ffg("cy: /character import file:bare.json name:Tam stats:strain 9", "cy: click Save")
    assert ffg.strain("Tam") == (0, 9)


async def test_importing_again_updates_the_sheet_and_keeps_the_harm(ffg, files):
    await ffg(IMPORT_ZOE, "cy: click Save", "cy: /wound amount:4", "cy: /strain amount:2", "/crit target:Zoe rolled:42")
    injured = ffg.who("Zoë D'arn").injuries
    files("oggdude.xml", FILES["oggdude.xml"].replace("<TalentRanks>2", "<TalentRanks>4"))
    assert (await ffg(IMPORT_ZOE)).title == "Update Zoë D'arn?"
    await ffg("cy: click Save")
    assert (ffg.wounds("Zoë D'arn"), ffg.strain("Zoë D'arn")) == ((4, 17), (2, 12))
    assert ffg.who("Zoë D'arn").injuries == injured != ()
    assert ffg.names() == ["Kira", "Dax", "Zoë D'arn"]


async def test_a_renamed_character_is_updated_and_not_copied(ffg, files):
    await ffg(IMPORT_ZOE, "cy: click Save", "cy: /character rename character:Zoe name:Zed")
    files("oggdude.xml", FILES["oggdude.xml"].replace("Zoë", "Captain"))
    await ffg(IMPORT_ZOE, "cy: click Save")
    assert ffg.names() == ["Kira", "Dax", "Zed"]
    await ffg(f"{IMPORT_ZOE} name:Twin", "cy: click Save")
    assert ffg.names() == ["Kira", "Dax", "Zed", "Twin"]


async def test_a_gm_updates_a_players_character_who_stays_theirs(ffg):
    await ffg("/character paste", "fill kira: Brawn 2, soak 4, wounds 14, strain 10", "click Save")
    assert ffg.wounds("Kira") == (0, 14)
    await ffg("ana: /wound amount:1")
    assert ffg.wounds("Kira") == (1, 14)


async def test_what_the_caller_may_not_import(ffg):
    await ffg.refuses("cy: /character import file:adversaries.json", "Only a GM can import NPCs")
    await ffg.refuses(f"{IMPORT_ZOE} name:Kira", "another player's character")
    await ffg.refuses("/character import file:ffg.txt name:Kira", "Kira is a PC here")


async def test_save_never_overwrites_someone_whom_the_preview_did_not_name(ffg):
    await ffg("/character import file:hyperdrive.json", "ana: /character rename character:Kira name:Tam Orrel")
    await ffg.refuses("click Save", "changed since this preview")


async def test_save_checks_again_who_may(ffg):
    await ffg("ana: /character import file:hyperdrive.json name:Kira", "/character transfer character:Kira player:bo")
    await ffg.refuses("ana: click Save", "another player's character")


@pytest.mark.parametrize(
    ("content", "reason"),
    [("", "nothing in that"), ('{"Name": "Ta', "cut short"), ("Milk", "I read OggDude"), (FILES["d6.txt"], "West End")],
    ids=["empty", "truncated", "unrelated", "the other game"],
)
async def test_a_bad_file_changes_nothing(ffg, files, content, reason):
    files("bad.txt", content)
    await ffg.refuses("/character import file:bad.txt", reason)


async def test_size_is_judged_before_downloading(ffg, files, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    files("large.xml", " " * (limits.UPLOAD_BYTES + 1))
    await ffg.refuses("/character import file:large.xml", "5 MiB")


async def test_a_file_is_deferred_and_read_in_another_process(ffg, monkeypatch):
    monkeypatch.delattr(formats, "contents")
    think = AsyncMock(wraps=importing.think)
    monkeypatch.setattr(importing, "think", think)
    assert "Save" in (await ffg(IMPORT_ZOE)).buttons
    think.assert_awaited_once()


@pytest.mark.parametrize("command", ["character import", "table restore"])
async def test_nothing_is_downloaded_without_a_place_in_the_queue(ffg, monkeypatch, command):
    monkeypatch.delattr(discord.Attachment, "read")
    with ffg.env.bot.engine.work_queue.join(Caller(user=ffg.server.member("gm").id, channel=1)):
        await ffg.refuses(f"/{command} file:oggdude.xml", "still working on your last request")


@pytest.mark.parametrize("command", ["import file:oggdude.xml", "paste"])
async def test_both_need_a_table(table, command):
    await table.refuses(f"/character {command}", "no table here")


async def test_importing_a_d6_block_again_keeps_what_play_has_written(d6):
    await d6("cy: /character paste", "cy: fill d6.txt", "cy: click Save")
    await d6("cy: /character set stats:dark side points 2, note owes Teemo")
    await d6("cy: /character paste", "cy: fill d6.txt", "cy: click Save")
    sheet = d6.who("Néa O'Vessa").sheet
    assert (sheet.dark_side_points, sheet.notes) == (2, ("owes Teemo",))


async def test_a_pasted_d6_block_gets_stamina_once_and_can_attack(d6):
    preview = await d6("cy: /character paste", "cy: fill d6.txt")
    assert (preview.private, preview.title) == (True, "Import Néa O'Vessa?")
    d6.dice.show(6, 6, 1, 1)
    await d6("cy: click Save")
    assert d6.stamina("Néa O'Vessa") == (14, 14)
    await d6("cy: /wound amount:3", "cy: /character paste", "cy: fill d6.txt")
    await d6("cy: click Save")
    assert d6.stamina("Néa O'Vessa") == (11, 14)
    await d6("cy: /attack target:Kell range:short")
    d6.told(Attacked, weapon="Hold-out blaster")


async def test_the_form_takes_a_name_and_survives_a_restart(d6):
    form = (await d6("/character paste")).result
    await d6.restart()
    filled = await d6.server.member("gm").submit_modal(form, {"block": "Strength 3D", "name": "Thug"})
    assert d6.answer(filled).title == "Import Thug?"
    assert "(NPC)" in d6.answer(filled)


async def test_text_from_a_file_stays_text(ffg, files):
    odd = "**@everyone** `x` [a](http://b)"
    boss = parsed("adversaries.json")[0] | {"name": odd, "weapons": [odd], "abilities": [], "talents": []}
    files("odd.json", boss)
    preview = await ffg("/character import file:odd.json")
    assert preview.text.replace("\u200b", "").count(odd) == 2
    assert "@everyone" not in preview.raw


async def test_the_longest_sheet_leaves_room_for_its_notes(ffg, files):
    boss = parsed("adversaries.json")[0]
    qualities = [f"{name} 9" for name in ("Accurate", "Blast", "Breach", "Concussive", "Cumbersome", "Limited Ammo")]
    weapons = [boss["weapons"][0] | {"name": f"{n} {'*' * 35}", "qualities": qualities} for n in range(20)]
    files("long.json", boss | {"weapons": weapons})
    preview = await ffg("/character import file:long.json")
    assert "/character show" in preview
    assert "Bad Temper" in preview


async def test_a_gm_chooses_the_kind_and_the_scene_then_applies(ffg):
    preview = await ffg("/character import file:oggdude.xml scene:Docks")
    assert "only if you change the kind" in preview
    assert "(Nemesis)" in await ffg("choose Nemesis")
    await ffg("click Save")
    who = ffg.who("Zoë D'arn")
    assert (who.kind, who.scene, who.offstage) == ("nemesis", "Docks", True)


async def test_a_pc_is_filed_under_no_scene(ffg):
    await ffg("/character import file:oggdude.xml scene:Docks", "click Save")
    assert (ffg.who("Zoë D'arn").kind, ffg.who("Zoë D'arn").scene) == ("pc", "")


async def test_an_assumed_kind_is_said_to_be_until_one_is_chosen(ffg):
    assert "Rival is assumed" in await ffg("/character import file:adversaries.json name:captain")
    assert "assumed" not in await ffg("choose Minion")
    await ffg.refuses("choose PC", "needs a strain threshold")


async def test_an_update_can_make_a_pc_an_npc_and_keeps_the_harm(ffg):
    await ffg("/character import file:foundry.json", "click Save", "/hit target:Isk damage:9")
    await ffg("/character import file:foundry.json scene:Docks", "choose Nemesis", "click Save")
    who = ffg.who("Isk Varo")
    assert (who.kind, who.side, who.scene, who.offstage, who.wounds) == ("nemesis", "npc", "Docks", True, 5)


async def test_a_gm_saves_a_whole_file_in_one_action(ffg):
    preview = await ffg("/character import file:adversaries.json scene:Pit", "click Pick all 3")
    assert all(part in preview for part in ("Pit Guard (Minion)", "Rival is assumed", "Soup ladle"))
    saved = await ffg("click Save 3")
    assert saved.private
    assert [ffg.who(name).scene for name in ("Pit Boss Oré", "Pit Guard", "Pit Guard Captain")] == ["Pit"] * 3
    assert (await ffg.click_as_it_was("gm", preview, "Save 3")).refused
    await ffg.click_as_it_was("gm", saved, "Undo")
    assert ffg.names() == ["Kira", "Dax"]


async def test_some_of_a_file_are_saved_and_an_update_keeps_the_harm(ffg):
    await ffg("/character import file:adversaries.json name:boss", "click Save", "/hit target:Pit Boss damage:9")
    preview = await ffg("/character import file:adversaries.json", "choose Pit Boss Oré, Pit Guard Captain")
    assert preview.text.count(": update") == 1
    await ffg("click Save 2")
    assert (ffg.names(), ffg.who("Pit Boss Oré").wounds) == (["Kira", "Dax", "Pit Boss Oré", "Pit Guard Captain"], 3)


async def test_saving_several_overwrites_nobody_whom_the_preview_did_not_name(ffg):
    preview = await ffg("/character import file:adversaries.json", "click Pick all 3")
    await ffg("/character new-ffg name:Pit Guard kind:rival wounds:9 soak:2")
    assert "have changed" in await ffg.click_as_it_was("gm", preview, "Save 3")
    assert ffg.names() == ["Kira", "Dax", "Pit Guard"]


async def test_two_of_one_name_are_not_saved_together(ffg, files):
    files("twins.json", [parsed("adversaries.json")[1]] * 2)
    await ffg("/character import file:twins.json")
    await ffg.refuses("click Pick all 2", "More than one")


async def test_a_full_menu_of_long_names_is_saved_whole_or_not_at_all(ffg, files, monkeypatch):
    boss = parsed("adversaries.json")[0]
    files("many.json", [boss | {"name": f"{n} {'*_' * 18}"} for n in range(30)])
    preview = await ffg("/character import file:many.json", "click Pick all 25")
    with monkeypatch.context() as patch:
        patch.setattr(limits, "CHARACTERS", 20)
        await ffg.refuses("click Save 25", "characters at a table")
    await ffg.click_as_it_was("gm", preview, "Save 25")
    assert len(ffg.names()) == 27


async def test_importing_again_mends_a_rival_who_came_in_as_a_minion_and_keeps_harm_and_notes(ffg, files):
    actor = parsed("foundry.json") | {"type": "minion"}
    actor["system"] |= {"quantity": {"max": 1}, "unit_wounds": {"value": 13}, "skills": {"Cool": {"rank": 2}}}
    files("foreman.json", actor)
    await ffg("/character new-ffg name:Isk Varo kind:minion wounds:13 soak:4 stats:note owes Teemo")
    await ffg("/hit target:Isk damage:9", "/character import file:foreman.json", "click Save")
    who = ffg.who("Isk Varo")
    assert (who.kind, who.wounds, who.sheet.notes) == ("rival", 5, ("owes Teemo",))
    assert (who.sheet.skills, who.sheet.talent("Enduring")) == ({"Cool": 2}, 1)


async def test_a_player_imports_the_partys_ship_and_fires_it_at_a_gms_import(ffg):
    preview = await ffg("ana: /character import file:craft-ffg.txt")
    assert "This makes a new craft" in preview
    await ffg("ana: click Save", "gm: /character import file:craft-oggdude.xml", "gm: click Save")
    await ffg("gm: /stage on:Bastion", "ana: /vehicle crew vehicle:Skua station:gunner")
    await ffg("ana: /attack target:Bastion weapon:Laser cannons")
    ffg.told(Attacked, target="Bastion")


async def test_importing_a_craft_again_keeps_its_damage_and_its_crew(ffg):
    await ffg("ana: /character import file:craft-ffg.txt", "ana: click Save", "ana: /vehicle crew vehicle:Skua")
    await ffg("gm: /hit target:Skua damage:8")
    await ffg("ana: /character import file:craft-foundry.json", "ana: click Save")
    skua = ffg.who("Skua")
    assert (skua.wounds, skua.weapon_names) == (5, ("Lasers", "Laser cannons", "Torpedo launcher"))
    assert ffg.who("Kira").aboard.craft == skua.id


async def test_a_craft_never_replaces_a_character_of_its_name(ffg):
    await ffg.refuses("ana: /character import file:craft-ffg.txt name:Kira", "Kira is a character here")


async def test_a_d6_craft_is_imported_with_its_crew(d6):
    await d6("gm: /character import file:craft-d6.txt", "gm: click Save")
    courier = d6.who("Dunmar Courier")
    assert (courier.has_stock_crew, courier.offstage, str(courier.sheet.codes["starship gunnery"])) == (
        True,
        True,
        "4D",
    )


async def test_the_preview_warns_of_gear_only_where_there_is_some_to_lose(ffg):
    assert "Gear is not imported" in await ffg(IMPORT_ZOE)
    assert "Gear is not imported" not in await ffg("ana: /character import file:craft-ffg.txt")


async def test_imported_armours_defense_comes_off_and_a_talents_stays(ffg):
    block = (
        "Rix [PC] Brawn 2, Soak 3, Wounds 12, Strain 12, Defense 1/2. Talents: Sixth Sense. Equipment: Armored clothing"
    )
    await ffg("cy: /character paste", f"cy: fill {block}", "cy: click Save")
    worn = ffg.who("Rix").sheet
    await ffg("cy: /character set stats:no armor")
    defenses = [sheet_defense(sheet, close=close) for sheet in (worn, ffg.who("Rix").sheet) for close in (True, False)]
    assert defenses == [1, 2, 0, 1]


@pytest.mark.parametrize(
    ("detail", "is_droid"),
    [("Type: Assassin Droid", True), ("Species: Droid (astromech)", True), ("Type: Droid hunter", False)],
)
async def test_a_d6_block_says_by_its_type_that_it_is_a_droid(d6, detail, is_droid):
    await d6("/character paste", f"fill IG-88. {detail}. STR 4D.", "click Save")
    assert d6.who("IG-88").is_droid == is_droid


async def test_a_d6_droid_stays_one_when_copied_or_renamed(d6):
    await d6("/character new-d6 name:Battle droid kind:npc strength:2D")
    await d6(
        "/character new-d6 name:Viper template:Battle droid", "/character rename character:Battle droid name:Roger"
    )
    assert (d6.who("Viper").is_droid, d6.who("Roger").is_droid) == (True, True)


@pytest.mark.parametrize(
    ("item", "skill"),
    [
        ("Jawa ionization gun (3D ionization damage)", "blaster"),
        ("Tail laser cannon (4D)", "blaster"),
        ("Jaws (STR+1D)", "brawling"),
    ],
)
async def test_a_gun_is_not_taken_for_a_part_of_the_body(d6, item, skill):
    await d6("/character paste", f"fill Jawa: All stats are 2D except: blaster 4D. Equipment: {item}.", "click Save")
    assert d6.who("Jawa").weapon_in_hand.skill == skill
