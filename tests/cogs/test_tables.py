import discord
import pytest


def make_manager(table, name):
    role = table.server.guild.create_role("Managers", permissions=discord.Permissions(manage_channels=True))
    table.server.member(name, role)


async def test_whoever_sets_up_is_gm(table):
    card = await table("ana: /table setup rules:ffg-core")
    assert not card.private
    assert "GM: @ana" in card
    assert "Undo" not in card.buttons


@pytest.mark.parametrize("line", ["/hit target:Kira damage:5", "/status", "/undo", "/roll dice:y show:gm", "/round"])
async def test_with_no_table_the_refusal_says_how_to_start_one(table, line):
    await table.refuses(line, "no table here", "/table setup")


async def test_setup_again_switches_within_a_game_and_wipes_nothing(ffg):
    await ffg("/wound target:Kira amount:12")
    assert ffg.state("Kira") == "Incapacitated"
    await ffg("/table setup rules:ffg-core")
    assert (ffg.wounds("Kira"), ffg.state("Kira")) == ((12, 12), "")
    await ffg.refuses("/table setup rules:d6", "plays FFG")
    await ffg.refuses("ana: /table setup rules:ffg", "Only a GM")


async def test_a_thread_shares_its_channels_table_and_another_channel_does_not(ffg):
    await ffg("gm in #table/side: /wound target:Kira amount:3")
    assert ffg.wounds("Kira") == (3, 12)
    await ffg.refuses("gm in #elsewhere: /status target:Kira", "no table here")


async def test_a_thread_gets_its_own_table_from_the_gm_or_a_manager(ffg):
    make_manager(ffg, "mod")
    await ffg.refuses("ana in #table/side: /table setup rules:d6", "Only a GM")
    await ffg("gm in #table/side: /table setup rules:d6", "mod in #table/other: /table setup rules:ffg")
    assert "Nobody is here yet" in await ffg("ana in #table/side: /status")
    assert "Kira" in await ffg("ana: /status")


async def test_settings_show_for_anyone_and_change_for_a_gm(ffg):
    assert "waits for Apply" in await ffg("ana: /table settings")
    await ffg.refuses("ana: /table settings apply:auto", "Only a GM")
    assert "lands at once" in await ffg("/table settings apply:auto auto_crit:true")
    assert (ffg.settings().apply, ffg.settings().auto_crit) == ("auto", True)
    await ffg("click Undo")
    assert (ffg.settings().apply, ffg.settings().auto_crit) == ("gm", None)


async def test_a_setting_of_the_other_game_is_refused(ffg):
    await ffg.refuses("/table settings easy:8 apply:auto", "easy", "means nothing")


async def test_gms_come_and_go_but_never_the_last(ffg):
    await ffg.refuses("/table gm user:@gm remove:true", "at least one GM")
    await ffg.refuses("ana: /table gm user:@ana", "Only a GM")
    await ffg.refuses("/table gm user:@ana remove:true", "not a GM")
    await ffg("/table gm user:@ana", "ana: /hit target:Dax damage:9", "ana: /table gm user:@gm remove:true")
    await ffg.refuses("gm: /wound target:Dax amount:9", "another player's")


async def test_a_manager_may_make_only_themself_gm(ffg):
    make_manager(ffg, "mod")
    await ffg.refuses("mod: /table gm user:@ana", "Only a GM")
    assert "@mod is now a GM" in await ffg("mod: /table gm user:@mod")


async def test_a_bot_is_no_gm(ffg):
    ffg.server.members["droid"] = ffg.server.guild.add_member(ffg.env.create_user("droid", bot=True))
    await ffg.refuses("/table gm user:@droid", "bot")


async def test_a_linked_channel_and_its_threads_use_the_table_until_unlinked(ffg):
    assert "everyone here can see it" in await ffg("gm in #back: /table link channel:#table")
    hit = await ffg("gm in #back/notes: /wound target:Kira amount:3")
    assert ffg.wounds("Kira") == (3, 12)
    await ffg.refuses("ana in #back: /table unlink", "Only a GM")
    await ffg("gm in #back: /table unlink")
    await ffg.refuses("gm in #back: /status", "no table here")
    assert "no longer used here" in await ffg.click_as_it_was("gm", hit, "Undo", "back/notes")


async def test_linking_takes_that_tables_gm_and_an_empty_channel(ffg):
    await ffg("cy in #other: /table setup rules:d6")
    await ffg.refuses("ana in #back: /table link channel:#table", "Only a GM")
    await ffg.refuses("gm in #other: /table link channel:#table", "table here already")
    await ffg.refuses("gm in #back: /table link channel:#nowhere", "no table")
    await ffg.refuses("/table unlink", "not linked")


async def test_a_button_cannot_reach_a_new_table_in_the_same_channel(ffg):
    hit = await ffg("/wound target:Kira amount:3")
    await ffg("/table delete", "click Delete", "/table setup rules:ffg")
    await ffg(*(f"/character new-ffg name:{name} wounds:9 strain:9 soak:1" for name in "ABC"))
    assert "no longer used here" in await ffg.click_as_it_was("gm", hit, "Undo")
    assert ffg.names() == ["A", "B", "C"]
