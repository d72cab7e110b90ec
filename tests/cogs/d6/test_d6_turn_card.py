"""The D6 turn card: the preview, Adjust, passes, reactions, surprise, first aid, dropped weapons and craft."""

import pytest

from bot.rules.common.events import SidesRolled
from bot.rules.d6.events import AmbushTried, SquadDefended
from bot.rules.fight.turn import CouldNotAct, RuleBroken
from tests.cogs.d6.rolls import against, code

pytestmark = pytest.mark.usefixtures("quick_clicks")


@pytest.fixture
async def joining(d6):
    """Vessa, then Kell, against two troopers."""
    await d6(
        "bo: /character set stats:blaster 6D, dodge 6D, perception 4D, first aid 4D, force points 1",
        "/character new-d6 name:Trooper template:Trooper count:2",
        "/encounter start",
        "bo: /encounter join rolled:99",
        "ana: /encounter join",
        "click Add NPCs",
    )
    return d6


@pytest.fixture
async def turn(joining):
    await joining("click Begin")
    return joining


def labels(card):
    return [label.partition(" · ")[0] for label in card.buttons + card.options]


async def test_the_preview_is_the_roll_and_nothing_is_paid_before_it(turn):
    await turn("bo: click Trooper 1", "bo: click Add 1D", "bo: click Add 1D", "bo: click Take 1D", "bo: click Stun")
    card = await turn("bo: click Called shot · arm", "bo: click Force Point")
    assert "12D against 15+1D" in card  # Setting it to stun is a second action.
    assert turn.who("Vessa").sheet.force_points == 1
    await turn("bo: click Roll")
    assert (code(turn), list(against(turn))) == ("12D", ["20 m, medium range", "called shot"])
    assert (turn.who("Vessa").sheet.force_points, turn.attacks()[0].stun) == (0, True)


async def test_the_previews_chance_is_that_of_odds(turn):
    assert "6D against 15 · 94% to hit" in await turn("bo: click Trooper 1")
    assert "94." in await turn("bo: /odds target:Trooper 1")


async def test_a_hidden_attackers_preview_gives_no_reasons(turn):
    card = await turn("/next", "/next", "click Kell")
    assert "3D against 10" in card
    assert "armour" not in card.text + (await turn("ana: click Details")).text
    card = await turn("click 4 actions")
    assert ("no dice" in card, "armour" in card, "Roll" in card.buttons) == (True, False, False)


async def test_an_action_that_is_given_up_keeps_its_penalty(turn):
    assert "2 more" in await turn("bo: click 3 actions")
    card = await turn("bo: click Trooper 1", "bo: click End turn", "/next", "/next", "/next")
    assert (turn.turn(), "2 actions" in labels(card)) == ((1, "Vessa"), False)
    assert "4D against" in await turn("bo: click Trooper 1")


async def test_a_wound_cancels_the_actions_that_are_left(turn):
    await turn("bo: click 3 actions", "bo: click Cover", "/next", "/wound target:Vessa amount:1", *["/next"] * 3)
    assert (turn.turn()[0], [each.reason for each in turn.events(CouldNotAct)]) == (2, ["Actions lost"])


async def test_a_full_dodge_is_the_rounds_only_action(turn):
    await turn("ana: /defend full:true", "/next")
    assert (turn.turn(), turn.event(CouldNotAct).reason) == ((1, "Trooper 1"), "Full defense")


async def test_a_check_is_an_action_only_in_ones_own_turn(turn):
    await turn("ana: /check skill:dodge", "ana: /check skill:dodge")
    assert code(turn) == "3D"
    await turn("bo: /check skill:dodge", "bo: /check skill:dodge")
    assert code(turn) == "5D"


@pytest.mark.parametrize(("answer", "dodge", "then"), [("Dodge", "5D", 2), ("Extra dodge", "4D", 1)])
async def test_a_reaction_uses_up_an_action_or_adds_one(turn, answer, dodge, then):
    await turn("bo: click 2 actions", "bo: click Reload", "/next", "/next", "click Vessa")
    asked = await turn("click Roll")
    assert "Dodge · 64% to 13% · uses an action" in asked.buttons
    turn.dice.show(*[5] * int(dodge[0]), 2, 2, 2)
    await turn(f"bo: click {answer}")
    assert turn.who("Vessa").round.dodge.total == 5 * int(dodge[0])
    assert "Dodge" not in labels(await turn("/next", "click Vessa", "click Take 1D", "click Roll"))
    card = await turn("/next")
    assert turn.turn()[0] == then, card


async def test_a_reaction_before_declaring_is_an_action_taken(turn):
    card = await turn("bo: /defend", "/encounter show", "bo: click Trooper 1")
    assert ("5D against" in card, "2 actions" in labels(card), "3 actions" in labels(card)) == (True, False, True)


async def test_an_npcs_dodge_is_on_the_hit_and_is_the_gms(turn):
    card = await turn("bo: /attack target:Trooper 1 rolled:15")
    assert {"Dodge", "Squad dodge"} <= set(card.buttons + card.options)
    await turn.refuses("bo: click Dodge")
    await turn.refuses("bo: click Squad dodge")
    turn.dice.show(5, 6, 6)
    await turn("click Dodge")
    assert (turn.waiting(), turn.who("Trooper 2").round.dodge) == ([], None)


async def test_a_squads_dodge_is_held_against_each_hit_that_waits(turn):
    await turn("bo: /attack target:Trooper 2 rolled:15", "bo: /attack target:Trooper 1 rolled:15")
    turn.dice.show(2, 2, 2, 5, 6, 6)
    await turn("click Squad dodge")
    assert (turn.event(SquadDefended).totals, [hit.target.name for hit in turn.waiting()]) == ((17,), ["Trooper 1"])


@pytest.mark.parametrize(
    ("options", "dodges"), [("range:point-blank", True), ("range:long", False), ("range:point-blank rolled:30", False)]
)
async def test_where_hits_do_not_wait_an_npc_dodges_if_that_is_worth_it(turn, options, dodges):
    await turn("/table settings apply:auto")
    turn.dice.show(*[] if "rolled" in options else [5] * 6)
    await turn(f"bo: /attack target:Trooper 1 damage:1 resist:9 {options}")
    assert bool(turn.who("Trooper 1").round.dodge) == dodges


async def test_combined_fire_spends_everyones_action(turn):
    await turn("/next", "/next", "/attack character:Trooper target:Kell combine:true difficulty:99")
    assert [turn.who(f"Trooper {nth}").round.actions_taken for nth in (1, 2)] == [1, 1]
    await turn("/next")
    assert turn.turn()[0] == 2


async def test_drawing_under_adjust_is_an_action_and_leaves_the_weapon_in_hand(turn):
    await turn("bo: /character weapon name:Blaster rifle", "bo: /character weapon name:Blaster pistol")
    await turn("/encounter show", "bo: click Trooper 1", "bo: click Blaster rifle", "bo: click Roll")
    assert (code(turn), turn.who("Vessa").in_hand, turn.who("Vessa").round.actions_taken) == ("5D", "Blaster rifle", 2)


async def test_the_previews_working_is_under_do(turn):
    card = await turn("bo: click Trooper 1")
    assert ("Details" in card.options, len(card.controls)) == (True, 7)
    details = await turn("bo: click Details")
    assert (details.private, "Counted as 1 action" in details) == (True, True)


async def test_several_who_are_asked_each_see_their_own_odds(joining):
    await joining("click NPCs have surprise", "click Begin", "/round", "/next")
    card = await joining("/attack character:Trooper target:Vessa, Kell")
    assert card.buttons[:2] == ["Dodge", "Take it"]
    assert len({line for line in card.text.splitlines() if line.startswith("Dodge · ") and "% to " in line}) == 2


async def test_a_grenade_names_whom_it_would_catch_and_asks_them_to_dodge(turn):
    await turn("bo: /character weapon name:Frag grenade", "/encounter set character:Kell range:3 target:Trooper 1")
    assert "A hit also catches Kell, Trooper 2." in await turn("/encounter show", "bo: click Trooper 1")
    assert "Kell · in the blast · ⏳ dodge?" in await turn("bo: click Roll")
    turn.dice.show(5, 5, 5, 4, 4, 4)
    await turn("ana: click Dodge")
    await turn("/next")
    assert turn.stamina("Kell") == (14, 14)


async def test_a_passed_grenade_keeps_each_result_beside_its_name(turn):
    await turn("bo: /attack target:Trooper 1 weapon:Frag grenade rolled:30", "/next")
    passed = turn.cards()[-2]
    assert (passed.phone_lines <= 8, "Vessa · Frag grenade" in passed) == (True, True), passed
    assert any(line.partition(" ")[2].startswith("Trooper 2 · 5D · ") for line in passed.text.splitlines())


async def test_ambushers_lead_only_the_first_pass(joining):
    await joining("click NPCs have surprise", "click Begin", "click 2 actions", "click Cover", "/next", "/next")
    await joining("bo: click 2 actions", "bo: click Cover", "/next")
    joining.dice.show(5, 5, 5, 5, 2, 2)
    await joining("/next")
    assert joining.event(SidesRolled) == SidesRolled(20, 4)
    assert (joining.turn(), joining.encounter().pass_number) == ((1, "Vessa"), 2)


async def test_a_pilot_leaves_the_only_gun_to_the_gunner(d6):
    await d6("/vehicle new name:Raider template:TIE", "bo: /vehicle new name:Krayt template:YT-1300")
    await d6("bo: /vehicle crew vehicle:Krayt", "ana: /vehicle crew vehicle:Krayt station:gunner")
    await d6("/encounter start", "bo: /encounter join rolled:99", "click Add NPCs")
    card = await d6("click Begin")
    assert ("Aboard Krayt" in card, "No gun to fire" in card, "Raider" in labels(card)) == (True, True, False)
    assert "Raider" in labels(await d6("ana: /vehicle crew vehicle:Krayt station:engineer", "/encounter show"))


async def test_the_surprised_go_second_and_cannot_react(joining):
    await joining.refuses("bo: click NPCs have surprise", "Only a GM")
    card = await joining("click NPCs have surprise", "click Begin")
    assert (joining.turn(), "Go last" in card.options) == ((1, "Trooper 1"), False)
    assert "Take it" not in (await joining("click Vessa", "click Roll")).buttons
    await joining("ana: /defend")
    assert joining.event(RuleBroken).rule == "surprised"
    await joining("/round")
    assert joining.encounter().ambush is None


@pytest.mark.parametrize(("face", "works"), [(5, True), (4, False)])
async def test_an_ambush_needs_every_sneak_to_beat_every_search(joining, face, works):
    await joining("click PCs ambush")
    joining.dice.show(5, 5, 5, 5, 4, face, 4, 4, 2, 2)
    await joining("click Begin")
    assert joining.event(AmbushTried) == AmbushTried("pc", works, (4 + face, 8))
    assert bool(joining.encounter().ambush) == works


async def test_first_aid_is_for_ones_own_side_and_is_the_action(turn):
    assert "Medpac" not in labels(await turn("/wound target:Trooper 1 amount:1", "/encounter show"))
    await turn("/wound target:Kell amount:27", "/encounter show")
    turn.dice.show(5, 5, 5, 5)
    card = await turn("bo: click Stabilize · Kell")
    assert ("Stable" in turn.statuses("Kell"), "Medpac" in labels(card)) == (True, False)
    await turn("bo: /undo", "/encounter show")
    turn.dice.show(5, 5, 5, 5)
    await turn("bo: click Medpac · Kell")
    assert turn.stamina("Kell") == (0, 14)


async def test_a_dropped_weapon_lies_until_it_is_picked_up(turn):
    disarm = "/attack character:Trooper 1 target:Vessa called:weapon rolled:99"
    await turn(disarm)
    assert "Dropped Blaster pistol" in await turn("bo: /status")
    card = await turn("/encounter show", "bo: click Trooper 1")
    assert not {"Roll", "Blaster pistol", "Draw Blaster pistol"} & set(labels(card))
    assert "Unarmed at Trooper 1" in await turn("bo: click Unarmed")
    await turn("bo: click Pick up")
    assert (turn.who("Vessa").in_hand, turn.who("Vessa").dropped) == ("Blaster pistol", ())
    await turn(disarm, "bo: /attack target:Kell weapon:Blaster pistol rolled:1")
    assert "weapon dropped" in [each.rule for each in turn.events(RuleBroken)]
    await turn(disarm, "/encounter end")
    assert (turn.who("Vessa").in_hand, turn.statuses("Vessa")) == ("Blaster pistol", {})


async def test_a_fractional_fire_rate_binds(turn):
    assert "fire rate 1/2" in await turn("bo: /character weapon name:Blaster pistol qualities:Fire Rate 1/2")
    await turn("bo: /attack target:Trooper 1 rolled:1")
    for is_ready in (False, True):
        turn.dice.show(5, 5, 5, 5, 2, 2)
        card = await turn("/round")
        assert ("Roll" in card.buttons, "fire rate 1/2" in card) == (is_ready, not is_ready)


@pytest.fixture
async def aboard(d6):
    """Vessa's turn at the only gun of the freighter that Kell flies, against a TIE."""
    await d6(
        "ana: /vehicle new name:Krayt template:YT-1300",
        "ana: /vehicle crew vehicle:Krayt",
        "bo: /vehicle crew vehicle:Krayt station:gunner",
        "bo: /character set stats:perception 4D, character points 2",
        "ana: /character set stats:character points 2, space transports 5D",
        "/vehicle new name:Raider template:TIE",
        "/encounter start",
        "bo: /encounter join rolled:99",
        "ana: /encounter join",
        "click Add NPCs",
        "click Begin",
    )
    return d6


async def test_a_gun_fires_once_a_round_whoever_is_at_it(aboard):
    await aboard("bo: /attack target:Raider rolled:1", "bo: click Character Point")
    assert aboard.who("Vessa").sheet.character_points == 1
    card = await aboard("ana: /vehicle crew vehicle:Krayt station:gunner", "/next", "ana: click Raider")
    assert ("gun already fired" in card, "Roll" in card.buttons) == (True, False)
    await aboard("ana: /attack target:Raider rolled:1")
    assert aboard.event(RuleBroken).rule == "gun already fired"


async def test_each_station_has_its_own_actions(aboard):
    assert labels(await aboard("bo: click Craft")) == ["Back", "Leave Krayt"]
    card = await aboard("/encounter set character:Raider range:3 target:Krayt", "/next")
    assert {"Move toward", "Move away"} <= set(labels(card))
    card = await aboard("ana: click Craft")
    assert {"Dodge", "Full Dodge", "Ram", "Speed: high"} <= set(labels(card))
    await aboard("ana: click Dodge", "ana: click Character Point")
    assert aboard.who("Kell").sheet.character_points == 1
    assert (await aboard("ana: click Move away")).options == ["Cautious · 2 units, free"]


async def test_a_pilots_dodge_has_its_odds_and_a_hidden_crafts_has_none(aboard):
    assert "Dodge" in (await aboard("bo: /attack target:Raider rolled:30")).buttons
    asked = await aboard("click Discard", "/next", "/next", "click Krayt", "click Roll")
    assert any(label.startswith("Dodge · ") and "% to " in label for label in asked.buttons)
