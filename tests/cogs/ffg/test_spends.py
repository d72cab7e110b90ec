"""Spent symbols, owed dice, worn weapons and Destiny on the roll, through the real bot."""

import pytest

from bot.rules.ffg.dice import Pool
from tests.cards.test_budgets import fits
from tests.cogs.ffg.rolls import pool, sources
from tests.rules.ffg.cast import dice
from tests.table import exported, same_game

VORN = (
    "/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3 weapon:Vibrosword"
    " stats:brawn 2, willpower 3, discipline 1"
)


async def test_a_passed_boost_shows_survives_and_joins_the_next_allys_roll(ffg):
    card = await ffg("bo: /attack target:Kira rolled:1 failure 3 advantage")
    assert "3 advantage left" in card
    await ffg.refuses("ana: click Boost next ally", "Only their player")
    card = await ffg("bo: click Boost next ally · 1")
    assert ("▸ Boost next ally" in card, "2 advantage left" in card) == (True, True)
    fits(card, 7)
    assert "Boost for next ally" in await ffg("/status")
    await ffg.restart()
    card = await ffg("ana: /check skill:Cool difficulty:easy")
    assert ("boost from Dax" in card, pool(ffg), ffg.statuses("Dax")) == (True, dice("ggbp"), {})
    fits(card, 5)
    await ffg("ana: click Undo")
    assert list(ffg.statuses("Dax")) == ["Boost for next ally"]
    await ffg("bo: /condition remove name:boost")
    assert ffg.statuses("Dax") == {}


async def test_an_ally_is_picked_from_a_menu(ffg):
    await ffg("ana: /check skill:Cool rolled:s 2a")
    assert (await ffg("ana: click Boost an ally")).options == ["Kira", "Dax"]
    card = await ffg("ana: choose Dax")
    assert (card.title, card.options, "left" in card) == ("Kira: 1 success, 2 advantage on Cool", [], False)
    assert list(ffg.statuses("Dax")) == ["Boost from Kira"]


async def test_the_gm_spends_a_pcs_threat_and_players_an_npcs(ffg):
    await ffg("ana: /check skill:Cool rolled:s 2t")
    await ffg.refuses("ana: click Suffer strain", "Only a GM")
    assert "Strain 2/11" in await ffg("click Suffer strain · 2")
    await ffg("click Undo")
    assert ffg.strain("Kira") == (0, 11)
    await ffg(VORN, "/check character:Vorn skill:Cool rolled:3t")
    card = await ffg("ana: click Suffer strain · 3")
    assert (ffg.strain("Vorn"), "/15" in card) == ((3, 15), False)


async def test_a_hit_has_a_menu_only_with_symbols(ffg):
    assert (await ffg("/hit target:Kira damage:4")).options == []
    await ffg("/hit target:Kira damage:4 advantage:2", "click Setback on target", "ana: /check skill:Cool")
    assert sources(ffg)["setback from a hit"] == Pool(setback=1)


async def test_medicine_leaves_the_advantage_that_strain_did_not_need(ffg):
    await ffg("/wound target:Dax amount:3", "/strain target:Dax amount:1", "/strain target:Kira amount:4")
    assert "2 advantage left" in await ffg("ana: /recover medicine target:Dax rolled:s 3a")
    await ffg("ana: click Recover strain · 2")
    assert (ffg.strain("Dax"), ffg.strain("Kira")) == ((0, 12), (2, 11))


async def test_a_patients_own_boost_is_used_up_by_their_treatment(ffg):
    await ffg("/wound target:Dax amount:3", "bo: /check skill:Cool rolled:a", "bo: click Boost next ally")
    await ffg("ana: /recover medicine target:Dax rolled:s")
    assert (pool(ffg).boost, ffg.statuses("Dax"), ffg.wounds("Dax")) == (1, {}, (2, 14))


async def test_what_is_owed_worn_and_spent_survives_an_export(ffg):
    await ffg("/destiny light:1 dark:1", "click Hinder next NPC")
    await ffg("bo: /attack target:Kira offhand:Holdout blaster rolled:3s 5a $", "bo: click Second hit")
    await ffg("bo: click Setback on target", "click Out of ammo")
    game = await exported(ffg)
    await ffg("gm in #elsewhere: /table restore file:table.json")
    assert same_game(await exported(ffg, "elsewhere"), game)
    assert (game["destiny"]["hindered"], game["attacks"][0]["spent"]["despair"]) == (["npc"], 1)
    assert [(len(who["owed"]), len(who["wear"])) for who in game["characters"]] == [(1, 0), (0, 1)]


@pytest.mark.parametrize(
    ("typed", "on", "change"),
    [("behind cover", "Kira", "k"), ("Taking Cover", "Kira", "k"), ("aiming", "Dax", "b"), ("guarded", "Dax", "k")],
)
async def test_typed_conditions_act(ffg, typed, on, change):
    assert "note" not in await ffg(f"/condition add target:{on} name:{typed}")
    await ffg("bo: /attack target:Kira")
    assert pool(ffg) == dice("yygpp" + change)


async def test_a_condition_that_does_nothing_says_so(ffg):
    assert "Only a note" in await ffg("ana: /condition add name:hungry")


async def test_a_second_grenade_is_warned_of_until_a_reload(ffg):
    await ffg.refuses("bo: /gear reload", "no weapon to reload")
    await ffg("bo: /character weapon name:Frag grenade")
    assert "⚠" not in await ffg("bo: /attack target:Kira rolled:0")
    assert list(ffg.statuses("Dax")) == ["Frag grenade: empty"]
    assert "None left" in await ffg("bo: /attack target:Kira rolled:0")
    await ffg.refuses("ana: /gear reload character:Dax", "another player")
    await ffg.refuses("bo: /gear reload weapon:rifle", "can reload Frag grenade")
    assert "reloaded" in await ffg("bo: /gear reload")
    assert ffg.statuses("Dax") == {}


async def test_a_sundered_weapon_is_repaired_with_mechanics(ffg):
    await ffg(VORN, "/attack character:Vorn target:Dax weapon:Vibro-ax rolled:2a", "click Sunder ×2")
    assert list(ffg.statuses("Dax")) == ["Blaster rifle: moderate damage"]
    await ffg.refuses("ana: /gear repair target:Vorn", "a GM's character")
    assert "not repaired" in await ffg("bo: /gear repair rolled:f")
    card = await ffg("ana: /gear repair target:Dax rolled:s a")
    assert (pool(ffg), ffg.statuses("Dax"), "1 advantage left" in card) == (dice("ggpp"), {}, True)


async def test_destiny_on_the_roll_and_left_for_the_next(ffg):
    await ffg("/destiny light:1 dark:1")
    await ffg.refuses("ana: click Hinder next PC", "Only a GM")
    card = await ffg("click Hinder next PC")
    assert (card.title, "Next PC check: difficulty upgraded" in card) == ("Destiny: 2 light, 0 dark", True)
    assert "Next PC check" in await ffg("/status")
    await ffg("ana: /check skill:Cool difficulty:easy destiny:true")
    assert pool(ffg) == dice("ygr")
    await ffg("ana: click Roll again")
    assert (pool(ffg), (await ffg("/destiny")).title) == (dice("ggp"), "Destiny: 1 light, 1 dark")
    await ffg("bo: /attack target:Kira destiny:true")
    await ffg.refuses("bo: /attack target:Kira destiny:true", "no light side")
    await ffg("bo: /undo")
    assert (await ffg("/destiny")).title == "Destiny: 1 light, 1 dark"


async def test_an_opposed_check_keeps_the_opponents_ratings_out_of_the_words(ffg):
    await ffg(VORN, "/check character:Vorn skill:Cool")
    card = await ffg("ana: /check skill:Deception against:Vorn")
    assert (pool(ffg), "Vorn's Discipline" in card) == (dice("ggrpp"), True)
    assert "Willpower" not in await ffg("ana: click Details")
    await ffg.refuses("ana: /check skill:Charm against:Vorn difficulty:hard", "is the difficulty")
    await ffg("ana: /check skill:Ranged heavy assist:dax")
    assert pool(ffg) == dice("yyg")


async def test_dice_add_to_initiative(ffg):
    await ffg("/encounter start", "ana: /encounter join dice:bb")
    assert pool(ffg) == dice("ggbb")


async def test_d6_refuses_them_all(d6):
    for line in (
        "/check skill:dodge destiny:true",
        "/attack target:Kell offhand:Knife",
        "/gear reload",
        "/gear repair",
    ):
        await d6.refuses(f"bo: {line}", "means nothing")


@pytest.mark.parametrize(
    "line",
    [
        "/attack character:Dax target:Vorn rolled:s 3a",
        "/hit target:Vorn weapon:Blaster rifle advantage:3",
        "/check character:Kira skill:Charm against:Vorn rolled:3a",
        "/check character:Vorn skill:Charm against:Kira rolled:3a",
    ],
)
async def test_the_roll_that_brings_an_npc_on_stage_has_all_its_offers(ffg, line):
    await ffg(VORN)
    assert "Setback on target · 2 advantage" in (await ffg(line)).options


async def test_a_turn_of_maneuvers_in_taps(ffg):
    await ffg(VORN, "/encounter start", "bo: /encounter join rolled:3s", "/encounter join character:Vorn rolled:s")
    await ffg("/encounter set character:Kira range:engaged target:Dax", "/next")
    await ffg.refuses("ana: click Aim", "another player")
    card = await ffg("bo: click Aim")
    assert ("Aiming" in card, "Cover · 2 strain" in card.buttons) == (True, True)
    await ffg("bo: click Assist", "bo: choose Kira")
    assert (ffg.strain("Dax"), list(ffg.statuses("Kira"))) == ((2, 12), ["Help from Dax"])
    await ffg("bo: /undo")
    await ffg.restart()
    assert "aim" in await ffg("bo: /attack target:Vorn rolled:2a")
    await ffg("bo: click Free maneuver", "bo: click Cover")
    assert (ffg.strain("Dax"), list(ffg.statuses("Dax")), ffg.statuses("Kira")) == ((0, 12), ["In cover"], {})


async def test_a_plural_name_takes_only_an_apostrophe(ffg):
    await ffg("/character new-ffg name:Guards template:Trooper count:2", "/stage on:Guards")
    assert "Guards' Discipline" in await ffg("ana: /check skill:Deception against:Guards")
