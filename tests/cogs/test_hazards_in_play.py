"""`/hazard`, and the taps that end one."""

import json

import pytest

from bot.rules.ffg.events import PoolRolled
from tests.dice import face
from tests.table import exported, same_game

GUARD = "/character new-ffg name:Guard kind:rival wounds:37 soak:1 stats:brawn 5"


async def test_a_fall_is_headed_by_its_harm_and_can_be_undone(ffg):
    card = await ffg("bo: /hazard kind:fall amount:short rolled:2 success 3 advantage")
    assert (card.title, ffg.wounds("Dax"), ffg.strain("Dax")) == ("Dax: 4 wounds, 7 strain", (4, 14), (7, 12))
    await ffg("bo: click Undo")
    assert (ffg.wounds("Dax"), ffg.strain("Dax")) == ((0, 14), (0, 12))


async def test_a_falls_threat_is_the_gms_to_spend_but_it_cannot_be_rolled_again(ffg):
    ffg.dice.show(*[face("ability", "s")] * 3, face("difficulty", "tt"), face("difficulty", "t"))
    await ffg("bo: /hazard kind:fall amount:short")
    await ffg.refuses("bo: /reroll", "has been applied")
    await ffg("click Fall prone")
    assert ffg.statuses("Dax") == {"Prone": None}


async def test_a_party_and_a_squad_fall_in_one_action_each_with_their_own_check(ffg):
    await ffg("/character new-ffg name:Thug kind:rival wounds:20 soak:1 count:2")
    await ffg("/hazard kind:fall amount:short target:party, Thug")
    assert (len(ffg.entries()), len(ffg.events(PoolRolled))) == (1, 4)
    assert all(who.wounds for who in ffg.characters())


async def test_fire_ticks_with_round_shows_in_status_and_ends_by_name(ffg):
    await ffg("/hazard kind:fire amount:3 target:Kira")
    await ffg.restart()
    await ffg("/round", "/round")
    assert ffg.wounds("Kira") == (6, 12)
    assert "Fire 3" in await ffg("/status")
    await ffg("ana: /condition remove name:fire", "/round")
    assert (ffg.wounds("Kira"), ffg.statuses("Kira")) == ((6, 12), {})


async def test_a_tap_ends_it_for_those_whom_the_clicker_controls(ffg):
    await ffg("/hazard kind:vacuum target:party")
    await ffg.refuses("ana: click End vacuum · Dax", "another player's")
    await ffg("ana: click End vacuum · everyone")
    assert (ffg.statuses("Kira"), ffg.statuses("Dax")) == ({}, {"Vacuum": 3, "Breath": 2})
    await ffg.refuses("ana: click End vacuum · Kira", "over already")
    assert "End vacuum · Dax" in (await ffg("/round")).buttons
    await ffg("click End vacuum")
    assert ffg.statuses("Dax") == {}


async def test_fire_ticks_as_a_turn_begins_and_a_check_on_the_turn_card_puts_it_out(ffg):
    await ffg("/hazard kind:fire amount:2 target:Kira", "/encounter start", "ana: /encounter join", "/next")
    assert ffg.wounds("Kira") == (2, 12)
    ffg.dice.show(*[face("ability", "")] * 2, *[face("difficulty", "")] * 2)
    assert "Still burning" in await ffg("ana: click Put out fire")
    await ffg("/next")
    ffg.dice.show(*[face("ability", "s")] * 2, *[face("difficulty", "")] * 2)
    await ffg("ana: click Put out fire", "/next")
    assert (ffg.wounds("Kira"), ffg.statuses("Kira")) == ((4, 12), {})


async def test_the_turn_card_ends_any_hazard_and_the_end_of_an_encounter_warns_of_the_rest(d6):
    await d6("/hazard kind:cold amount:1 target:party", "/encounter start", "ana: /encounter join", "/next")
    await d6("ana: click End cold")
    assert "Cold goes on" in await d6("/encounter end")
    assert (d6.statuses("Kell"), d6.statuses("Vessa")) == ({}, {"Cold": 1})
    await d6("bo: click End cold · Vessa")
    assert d6.statuses("Vessa") == {}


async def test_a_falls_sum_names_the_successes_that_broke_it(ffg):
    assert "10 − 2 successes − " in await ffg("/hazard kind:fall amount:short target:Dax rolled:2 success")


async def test_the_fullest_turn_card_has_room_for_them(ffg):
    await ffg("/table settings npc_numbers:open")
    stats = "force rating 2, power sense, power enhance"
    await ffg(f"/character new-ffg name:Adept kind:rival wounds:90 soak:1 count:2 weapon:Blaster rifle stats:{stats}")
    await ffg(*(f"/hazard kind:{kind} amount:1 target:Adept" for kind in ("fire", "acid", "vacuum", "heat", "cold")))
    await ffg("/condition add name:prone target:Adept", "/encounter start", "/encounter join character:Adept", "/next")
    card = await ffg("/next character:Adept 1")
    assert len(card.controls) <= 8
    assert {"Put out fire · action", "End fire", "End cold"} <= {*card.buttons, *card.options}


async def test_a_condition_of_its_name_sets_how_long_it_lasts(ffg):
    card = await ffg("/hazard kind:acid amount:2 target:Kira", "/condition add name:acid target:Kira rounds:2")
    assert "Only a note" not in card
    await ffg("/round", "/round", "/round")
    assert (ffg.wounds("Kira"), ffg.statuses("Kira")) == ((4, 12), {})


@pytest.mark.parametrize("line", ["/recover rest days:1", "/fate target:{} outcome:survives reason:rescued"])
@pytest.mark.parametrize(("game", "name"), [("ffg", "Kira"), ("d6", "Kell")])
async def test_rest_and_rescue_end_it(table, game, name, line):
    stats = {"ffg": "wounds:12 strain:10 soak:1", "d6": "strength:3D rolled:12"}[game]
    await table(f"/table setup rules:{game}", f"ana: /character new-{game} name:{name} {stats}")
    await table(f"/wound target:{name} amount:12", f"/hazard kind:vacuum target:{name}", line.format(name))
    assert "Vacuum" not in [condition.name for condition in table.who(name).conditions]


async def test_a_hidden_npcs_numbers_stay_hidden(ffg):
    card = await ffg(GUARD, "/stage on:Guard", "/hazard kind:vacuum amount:17 target:Guard")
    assert [message.ephemeral for message in card.messages] == [True, False]
    seen = [card, await ffg("/round"), await ffg("ana: click Details"), await ffg("ana: /status")]
    assert not [
        answer for answer in seen if any(secret in answer for secret in ("17", "37", "5 rounds", "4 rounds", "4 more"))
    ]
    assert ffg.wounds("Guard") == (17, 37)


async def test_a_droid_in_the_party_is_passed_over(ffg):
    await ffg("/character set character:Dax stats:droid", "/hazard kind:suffocation target:party")
    assert (ffg.statuses("Kira"), ffg.statuses("Dax")) == ({"Suffocation": 3, "Breath": 2}, {})


async def test_a_d6_fall_knocks_down_and_a_point_can_save_the_grip(d6):
    await d6("/character set character:Vessa stats:cp 1")
    d6.dice.show(4, 4, 4, 3, 3, 2, 2, 2)
    card = await d6("bo: /hazard kind:fall amount:10")
    assert (card.title, d6.stamina("Vessa")) == ("Vessa: 6 Damage Points", (6, 12))
    assert "Character Point · Vessa's grip" in card.buttons


async def test_it_survives_an_export_and_a_forged_one_is_refused(d6):
    await d6("/hazard kind:vacuum amount:2D+1 target:Kell")
    game = await exported(d6)
    await d6("gm in #new: /table restore file:table.json")
    assert same_game(await exported(d6, "new"), game)
    game["characters"][0]["conditions"][0]["exposure"]["dice"] = 5000
    (d6.path.parent / "table.json").write_text(json.dumps(game))
    await d6.refuses("gm in #forged: /table restore file:table.json", "hazard's dice")


@pytest.mark.parametrize("game", ["ffg", "d6"])
async def test_every_suggested_amount_is_accepted(table, game):
    stats = {"ffg": "wounds:900 strain:900 soak:1", "d6": "strength:30D"}[game]
    await table(f"/table setup rules:{game}", f"ana: /character new-{game} name:Ren {stats}")
    for kind in ("fall", "fire", "acid", "suffocation", "vacuum", "heat", "cold"):
        amounts = await table.suggest(f"/hazard kind:{kind}", "amount")
        assert amounts
        for amount in amounts:
            await table(f"ana: /hazard kind:{kind} amount:{amount}", "ana: /undo")


async def test_faults_are_named_in_ffg(ffg):
    for options, cause in {
        "kind:fall": "Say how far",
        "kind:fall amount:10": "short, medium, long or extreme",
        "kind:fall amount:short breath:2": "only for suffocation and vacuum",
        "kind:fire": "campfire",
        "kind:fire amount:0": "from 1",
        "kind:fire amount:2D": "whole number",
        "kind:fire amount:2 rolled:ss": "breaks a fall",
        "kind:fire amount:2 target:Dax": "another player's",
    }.items():
        await ffg.refuses(f"ana: /hazard {options}", cause)
    await ffg.refuses("/hazard kind:fall amount:short target:party rolled:ss", "only one")


async def test_faults_are_named_in_d6(d6):
    for options, cause in {
        "kind:fall amount:short": "in metres",
        "kind:fall amount:30 ft": "in metres",
        "kind:fall amount:2": "does no damage",
        "kind:acid": "2D+1",
        "kind:fire amount:0": "would do nothing",
        "kind:fire amount:500D": "100",
    }.items():
        await d6.refuses(f"ana: /hazard {options}", cause)
