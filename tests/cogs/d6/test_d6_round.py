"""The D6 round: actions, the turn card, late defences, the Wild Die's choice, contests, and what a round leaves."""

import json

import pytest

from bot.rules.common.events import SidesRolled
from bot.rules.d6.events import OpponentRolled
from tests.cards.test_budgets import fits
from tests.cogs.d6.rolls import against, code, modifiers
from tests.table import exported, same_game

SHOT = "bo: /attack target:Kell range:short damage:12 resist:10"


@pytest.fixture
async def turn(d6):
    """Vessa's turn, against a thug."""
    await d6(
        "/character new-d6 name:Thug template:Thug",
        "bo: /character weapon name:Knife",
        "bo: /character weapon name:Blaster pistol",
        "/encounter start",
        "bo: /encounter join rolled:99",
        "/encounter join",
        "/next",
    )
    return d6


async def test_actions_hold_until_a_player_ends_their_own_round(d6):
    await d6("bo: /attack target:Kell actions:3")
    await d6.restart()
    await d6("bo: /check skill:blaster")
    assert code(d6) == "2D"
    await d6.refuses("ana: click End my round", "another player")
    await d6("bo: click End my round")
    assert "End my round" not in (await d6("bo: /check skill:blaster")).buttons
    assert code(d6) == "4D"


@pytest.mark.parametrize("line", ["/encounter start", "/recover rest"])
async def test_a_force_point_spent_on_a_con_is_gone_by_the_next_fight(d6, line):
    await d6("bo: /character set stats:force points 1", "bo: /check skill:con force_point:true actions:2")
    await d6("/wound target:Vessa amount:1", line, "bo: /attack target:Kell")
    assert (modifiers(d6), d6.statuses("Vessa")) == ({"blaster": "4D"}, {})


async def test_in_an_encounter_nobody_ends_their_own_round(turn):
    assert "End my round" not in (await turn("bo: /check skill:blaster actions:2")).buttons


async def test_the_turn_cards_actions_each_take_a_pass_and_cost_a_die(turn):
    await turn("/condition add target:Vessa name:prone", "/encounter show", "bo: click 3 actions")
    assert "Cover" not in " ".join((await turn("bo: click Stand")).buttons)
    await turn("/next", "/next", "bo: click Cover", "/next")
    assert turn.statuses("Vessa") == {"Half cover": None, "Next roll −2D": None}
    await turn("bo: click Thug", "bo: click Roll")
    assert code(turn) == "2D"
    await turn("/attack character:Thug target:Vessa weapon:Hold-out blaster")
    assert "half cover" in against(turn)


async def test_the_menu_declares_actions_draws_and_switches(turn):
    await turn("/character set character:Vessa stats:dexterity 4D", "bo: click 4 actions", "bo: click Set to stun")
    await turn("/next", "/next", "bo: click Thug", "bo: click Add 1D")
    turn.dice.show(2, 2)
    await turn("bo: click Roll")
    assert code(turn) == "2D"
    assert "stun" in await turn("bo: click Details")
    card = await turn("/next", "bo: click Draw Knife", "/encounter set character:Thug range:2 target:Vessa", "/next")
    assert "Knife at Thug\n1D against" in card


async def test_an_aim_is_for_the_next_round_and_never_for_a_dodge(turn):
    await turn("bo: click Aim", "/round", "bo: /attack target:Thug")
    assert (code(turn), turn.statuses("Vessa")) == ("5D", {})
    await turn("/round", "bo: /condition add name:aiming", "bo: /defend")
    assert (code(turn), "Aiming" in turn.statuses("Vessa")) == ("3D", False)


async def test_conditions_replace_their_kind_say_when_they_are_notes_and_end_with_the_fight(d6):
    assert "note" not in await d6("ana: /condition add name:behind cover")
    await d6("ana: /condition add name:3/4 COVER, metal door", "ana: /condition add name:blinded")
    assert "Only a note" in await d6("ana: /condition add name:staggered")
    assert list(d6.statuses("Kell")) == ["Three-quarter cover (body 3D)", "Blind", "staggered"]
    await d6.refuses("ana: /condition add name:half covr", "Half cover")
    await d6("ana: /condition remove name:cover", "ana: /condition add name:smoke", "/encounter end")
    assert list(d6.statuses("Kell")) == ["Blind", "staggered"]


@pytest.mark.parametrize(
    ("defence", "state"),
    [
        ("rolled:25", "missed"),
        ("rolled:12", "pending"),
        ("rolled:3 full:true", "missed"),
        ("rolled:25 skill:melee parry", "pending"),
    ],
)
async def test_a_defence_is_held_against_a_hit_that_waits(d6, defence, state):
    card = await d6(f"{SHOT} rolled:12")
    await d6(f"ana: /defend {defence}")
    assert d6.attacks()[0].state == state
    await d6("ana: /undo")
    await d6.click_as_it_was("ana", card, "Apply")
    assert d6.stamina("Kell") == (12, 14)


async def test_a_point_on_a_late_dodge_can_stop_the_hit(d6):
    await d6("ana: /character set stats:cp 1", f"{SHOT} rolled:12")
    assert "12 vs 11: still a hit" in await d6("ana: /defend rolled:11")
    d6.dice.show(2)
    assert "12 vs 13: no hit" in await d6("ana: click Character Point")
    assert d6.waiting() == []


async def test_a_point_on_resistance_does_not_bring_in_a_dodge_that_the_gm_set_aside(d6):
    await d6("ana: /character set stats:cp 1", "ana: /defend rolled:25", f"{SHOT} rolled:12 difficulty:10")
    await d6("ana: click Character Point · resist")
    assert len(d6.waiting()) == 1


async def test_a_dodge_lapses_with_the_round_and_takes_no_lines_to_do_so(d6):
    await d6("ana: /defend rolled:4")
    assert "Kell" not in await d6("/round")
    assert d6.statuses("Kell") == {}


async def test_a_second_defence_is_another_action_and_says_so(d6):
    await d6("ana: /defend rolled:4")
    assert "Replaces 4, as one more action" in await d6("ana: /defend actions:1")
    assert code(d6) == "2D"
    await d6("ana: /defend")
    assert code(d6) == "1D"


@pytest.mark.parametrize(("difficulty", "offered"), [(12, False), (13, True), (18, True), (19, False)])
async def test_the_gm_may_take_the_lower_total_where_that_changes_a_check(d6, difficulty, offered):
    d6.dice.show(1, 3, 4, 2, 5, 3)
    card = await d6(f"ana: /check skill:Strength dice:+3D difficulty:{difficulty}")
    assert ("Take lower · 12" in card.buttons) == offered
    if offered:
        await d6.refuses("ana: click Take lower", "Only a GM")
        card = await d6("click Take lower")
        assert (card.title, "Take lower · 12" in card.buttons) == (f"Kell: now failure, 12 against {difficulty}", False)


async def test_a_gms_hit_that_hangs_on_the_wild_die_waits_for_their_word(d6):
    d6.dice.show(1, 4, 4, 4)
    await d6(SHOT.replace("bo: /attack", "/attack character:Vessa"))
    assert (await d6("click Take lower · 8 to hit")).title == "Miss: Vessa → Kell"
    assert d6.stamina("Kell") == (14, 14)


async def test_damage_and_resistance_can_be_taken_lower(d6):
    d6.dice.show(1, 5, 5, 5, 1, 3, 4)
    await d6("bo: /attack target:Kell rolled:20")
    await d6("click Take lower · 10 damage", "click Take lower · 3 to resist", "click Apply")
    assert d6.stamina("Kell") == (7, 14)


async def test_a_grip_that_is_taken_lower_drops_the_weapon_unless_a_point_saves_it(d6):
    d6.dice.show(1, 5, 5)
    await d6("bo: /character set stats:cp 1", "/hit target:Vessa damage:15 resist:10", "click Take lower · 5 to grip")
    assert d6.who("Vessa").in_hand is None
    d6.dice.show(5)
    await d6("bo: click Character Point · grip")
    assert d6.who("Vessa").in_hand == "Blaster pistol"


async def test_no_button_tells_of_an_npcs_resistance(d6):
    await d6("/character new-d6 name:Thug template:Thug", "/stage on:all")
    cards = []
    for resistance in ((1, 2), (1, 6)):
        d6.dice.show(1, 4, 4, 4, *resistance)
        cards.append((await d6("bo: /attack target:Thug rolled:20")).buttons)
    assert cards[0] == cards[1]


async def test_points_on_first_aid_turn_the_same_medpac(d6):
    await d6("/wound target:Kell amount:4", "/round", "bo: /character set stats:cp 5")
    await d6("bo: /recover medpac target:Kell rolled:6")
    d6.dice.show(3)
    await d6("bo: click Character Point")
    d6.dice.show(1, 1, 2)
    card = await d6("bo: click Character Point")
    assert (d6.stamina("Kell"), d6.who("Kell").medpacs_today) == ((13, 14), 1)
    assert "Character Point" not in card.buttons
    await d6("bo: click Undo")
    assert (d6.stamina("Kell"), d6.who("Vessa").sheet.character_points) == ((10, 14), 4)


async def test_a_point_stabilises_but_not_a_patient_who_has_changed_since(d6):
    await d6("/wound target:Kell amount:26", "bo: /character set stats:cp 5")
    card = await d6("bo: /recover stabilize target:Kell rolled:14", "bo: click Character Point")
    assert d6.who("Kell").stable
    card = await d6("/wound target:Kell amount:1", "bo: /recover stabilize target:Kell rolled:14")
    await d6("/wound target:Kell amount:1")
    await d6.click_as_it_was("bo", card, "Character Point")
    assert (d6.who("Kell").stable, d6.who("Vessa").sheet.character_points) == (False, 4)


async def test_first_aid_on_oneself_that_is_taken_lower_heals_nothing(d6):
    await d6("/wound target:Kell amount:4", "/round")
    d6.dice.show(1, 5, 5, 2, 2)
    await d6("ana: /recover medpac dice:+2D")
    assert d6.stamina("Kell") == (14, 14)
    await d6("click Take lower")
    assert (d6.stamina("Kell"), d6.who("Kell").medpacs_today) == ((10, 14), 1)


async def test_points_save_a_grip_after_a_wound(d6):
    await d6("bo: /character set stats:cp 5")
    d6.dice.show(2, 2, 2)
    await d6("/wound target:Vessa amount:5")
    await d6.refuses("ana: click Character Point · Vessa's grip", "another player")
    d6.dice.show(2)
    await d6("bo: click Character Point")
    assert d6.who("Vessa").in_hand is None
    await d6.restart()
    d6.dice.show(2)
    card = await d6("bo: click Character Point")
    assert (d6.who("Vessa").in_hand, "Keeps hold" in card) == ("Blaster pistol", True)
    await d6.refuses("click Character Point", "no failed grip")


async def test_a_point_saves_a_grip_after_a_blast(d6):
    await d6("bo: /character set stats:cp 5", "/hit target:Kell weapon:Frag grenade resist:99", "click Blast 4D")
    d6.dice.show(3, 3, 3, 3, 3, 3, 3, 3, 3)
    await d6("click Vessa")
    assert d6.who("Vessa").in_hand is None
    await d6("bo: click Character Point · Vessa's grip")
    assert d6.who("Vessa").in_hand == "Blaster pistol"


async def test_an_opposed_check_is_won_on_a_tie_and_shows_a_pcs_roll(d6):
    d6.dice.show(3, 4)
    card = await d6("ana: /check skill:sneak against:Vessa rolled:7")
    assert (card.title, d6.event(OpponentRolled).skill, "→ 7" in card) == ("Kell: beats Vessa", "search", True)
    await d6("ana: /check skill:sneak against:Vessa blaster")
    assert code(d6, OpponentRolled) == "4D"
    await d6.refuses("ana: /check skill:sneak against:Vessa difficulty:5", "not both")


async def test_an_opposed_check_keeps_an_npcs_roll_back(d6):
    await d6(
        "/character new-d6 name:Vorn kind:npc strength:2D stats:willpower 1D+700",
        "/stage on:all",
        "ana: /character set stats:cp 5",
    )
    d6.dice.show(3)
    cards = [await d6("ana: /check skill:persuasion against:Vorn rolled:650"), await d6("ana: click Details")]
    d6.dice.show(*[6] * 9, 2)
    cards.append(await d6("ana: click Character Point"))
    assert [card.title for card in cards[::2]] == ["Kell: loses to Vorn", "Kell: beats Vorn"]
    assert not [card for card in [*cards, await d6("ana: /log")] if "703" in card or "700" in card]
    assert "703" in await d6("click Details")
    await d6("ana: /check skill:Strength against:Vorn control")


async def test_dice_add_to_initiative_in_every_round(d6):
    await d6("/character new-d6 name:Thug template:Thug", "/encounter start", "ana: /encounter join")
    await d6("bo: /encounter join dice:+1D+90", "/encounter join", "/next", "/round")
    assert (d6.turn(), d6.event(SidesRolled).pcs > 90) == ((2, "Vessa"), True)


async def test_a_round_survives_an_export_which_checks_its_bounds(turn):
    await turn("bo: click 3 actions", "bo: click Set to stun", "/condition add target:Kell name:full cover 1D")
    await turn("bo: /attack target:Kell rolled:20 damage:90")
    game = await exported(turn)
    await turn("gm in #new: /table restore file:table.json")
    assert same_game(await exported(turn, "new"), game)
    for part, field in [
        (game["characters"][1]["round"], "declared"),
        (game["characters"][1], "rounds_aimed"),
        (game["attacks"][0]["cover"], "added"),
    ]:
        part[field], was = 10**9, part[field]
        (turn.path.parent / "table.json").write_text(json.dumps(game))
        await turn.refuses("gm in #third: /table restore file:table.json", "must be from")
        part[field] = was


@pytest.mark.parametrize(("declared", "expected"), [("", "2D"), ("actions:2", "2D"), ("actions:3", "1D")])
async def test_a_dodge_after_a_shot_is_a_second_action_declared_or_not(turn, declared, expected):
    await turn(f"bo: /attack target:Thug rolled:1 {declared}", "bo: /defend")
    assert code(turn) == expected
    await turn("/round", "bo: /defend")
    assert code(turn) == "3D"


async def test_nobody_is_asked_to_dodge_whose_shots_have_left_no_dice(turn):
    await turn(*["bo: /attack target:Thug rolled:1"] * 3, "/table settings reactions:ask")
    assert "Dodge" not in (await turn("/attack character:Thug target:Vessa weapon:Blaster pistol")).buttons


async def test_a_miss_on_full_cover_names_the_cover(turn):
    await turn("/condition add name:full cover target:Thug")
    assert "full cover" in await turn("bo: /attack target:Thug rolled:40")


async def test_a_disarming_shot_says_so_in_its_title(turn):
    await turn("bo: /attack target:Thug called:weapon rolled:60")
    assert (await turn("click Apply")).title.startswith("Thug: drops ")


async def test_first_aid_that_a_point_has_saved_no_longer_says_that_it_fails(d6):
    await d6("/wound target:Kell amount:2", "bo: /character set stats:cp 3", "bo: /recover medpac target:Kell rolled:9")
    card = await d6("bo: click Character Point")
    assert ("healed" in card, "fails" in card, card.text.count("Vessa")) == (True, False, 1)


async def test_a_hidden_npcs_spare_weapon_is_named_only_once_it_is_drawn(turn):
    await turn("/character weapon character:Thug name:Thermal detonator", "/character weapon character:Thug name:Knife")
    card = await turn("/next")
    draws = [option for option in card.options if option.startswith("Draw")]
    assert draws
    assert all(option.startswith("Draw weapon ") for option in draws)
    assert "Thermal detonator" in await turn(f"click {draws[-1]}", "ana: click Details")


async def test_an_opposed_check_keeps_to_five_lines(d6):
    await d6("ana: /character set stats:sneak 9D+2", "bo: /character set stats:search 8D")
    for _ in range(15):
        fits(await d6("ana: /check skill:sneak against:Vessa actions:2"), 5)


async def test_a_reactions_dodge_can_be_taken_lower_on_the_shot_that_it_stopped(d6):
    await d6("/table settings reactions:ask", "bo: /attack target:Kell")
    d6.dice.show(1, 6, 5, *[2] * 4)
    assert (await d6("ana: click Dodge")).title == "Miss: Vessa → Kell"
    await d6.refuses("bo: click Take lower", "Only a GM")
    await d6("click Take lower · Kell's defence")
    (attack,) = d6.attacks()
    assert (attack.total, attack.difficulty, attack.hit, d6.who("Kell").round.dodge.total) == (8, 5, True, 5)


async def test_an_npcs_resistance_can_be_taken_lower_unseen(d6):
    await d6("/character new-d6 name:Vorn kind:npc strength:3D+700", "/stage on:all")
    d6.dice.show(1, 6, 5)
    card = await d6("bo: /attack target:Vorn rolled:20 damage:9")
    assert "Take lower · resistance" in card.buttons
    card = await d6("click Take lower")
    assert (d6.attacks()[0].resistance.total, "70" in card) == (705, False)


async def test_a_point_on_the_command_roll_wins_the_bonus_back(d6):
    await d6("/character new-d6 name:Trooper template:Trooper count:3", "/character new-d6 name:Sarge template:Officer")
    await d6("/character set character:Sarge stats:cp 3, command 5D", "ana: /defend rolled:9")
    d6.dice.show(*[2] * 5, *[2] * 3)
    card = await d6("/attack character:Trooper target:Kell combine:true leader:Sarge command:12")
    assert card.title.startswith("Miss")
    d6.dice.show(2, 4)
    card = await d6("click Character Point · command")
    (attack,) = d6.attacks()
    assert (attack.total, attack.hit, d6.who("Sarge").sheet.character_points) == (10, True, 2)
    assert "+1D of bonus" in card
