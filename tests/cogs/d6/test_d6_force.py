"""The Force in D6, through the real bot."""

import pytest

from bot.rules.d6.events import Absorbed, DamageRolled, ForceRolled, Mended
from tests.cards.test_budgets import fits
from tests.cogs.d6.rolls import against, code, modifiers
from tests.table import exported, same_game

RAISE = "ana: /force power:lightsaber combat rolled:15, 10"
POWERS = "lightsaber combat, control pain, accelerate healing, absorb energy, telekinesis, injure/kill"


async def seat(table, rules):
    await table(
        f"/table setup rules:{rules}",
        "ana: /character new-d6 name:Ren strength:3D dexterity:3D weapon:Lightsaber"
        f" stats:lightsaber 4D, control 5D, sense 4D+2, alter 3D, stamina 6D+2, {POWERS}"
        + {"d6": " rolled:20"}.get(rules, ""),
        "/character new-d6 name:Trooper template:Trooper count:2",
        "/stage on:all",
    )
    return table


@pytest.fixture
async def jedi(table):
    """A `d6-wounds` table with ana's Ren (lightsaber 4D, control 5D, sense 4D+2) and two troopers."""
    return await seat(table, "d6-wounds")


async def fight(table):
    """Begin an encounter with Ren's turn, and give its card."""
    await table("/encounter start", "ana: /encounter join rolled:90", "click Add NPCs")
    return await table("/next")


def up(table):
    return [kept.name for kept in table.who("Ren").force.up]


def thrown(table):
    return [(event.skill, str(event.throw.code), event.difficulty) for event in table.events(ForceRolled)]


@pytest.mark.usefixtures("quick_clicks")
async def test_lightsaber_combat_from_raising_it_to_redirecting_a_bolt(jedi):
    await fight(jedi)
    jedi.dice.show(*[4] * 7)
    await jedi("ana: click Powers", "ana: click Lightsaber combat")
    assert (thrown(jedi), up(jedi)) == ([("control", "4D", 15), ("sense", "3D+2", 10)], ["Lightsaber combat"])
    await jedi("ana: /check skill:lightsaber")
    assert code(jedi) == "6D+2", "its two rolls were this round's upkeep"

    await jedi("/round", "ana: /attack target:Trooper 2 rolled:30")
    assert (code(jedi), code(jedi, DamageRolled)) == ("6D+2", "8D")
    assert modifiers(jedi) == {"lightsaber": "4D", "Lightsaber combat": "4D+2", "kept up": "-2D"}

    await jedi("/round", "/table settings reactions:ask")
    asked = await jedi("/attack character:Trooper 1 target:Ren range:short")
    names = [label.partition(" · ")[0] for label in asked.buttons + asked.options]
    assert {"Dodge", "Parry", "Parry and redirect", "Take it"} <= set(names)
    jedi.dice.show(*[4] * 5, *[2] * 3)
    missed = await jedi("ana: click Parry and redirect")
    assert (jedi.who("Ren").round.parry.total, missed.title) == (22, "Miss: Trooper 1 → Ren")
    assert (await jedi.click_as_it_was("bo", missed, "Redirect")).refused
    await jedi.restart()
    jedi.dice.show(5, 5)
    sent = await jedi.click_as_it_was("ana", missed, "Redirect")
    assert (code(jedi), against(jedi), code(jedi, DamageRolled)) == ("2D", {"3 m, short range": 10}, "5D")
    assert sent.title == "Hit: Ren → Trooper 1"
    assert "no longer" in await jedi.click_as_it_was("ana", missed, "Redirect")
    await jedi("ana: /undo")
    assert not (await jedi.click_as_it_was("ana", missed, "Redirect")).refused


@pytest.mark.parametrize(
    ("defence", "redirects"), [("actions:2", True), ("", False), ("full:true", False), ("actions:6", False)]
)
async def test_a_redirect_takes_a_declared_action_and_dice_and_no_full_parry(jedi, defence, redirects):
    await jedi(RAISE, f"ana: /defend skill:lightsaber rolled:25 {defence}")
    card = await jedi("/attack character:Trooper 1 target:Ren rolled:12")
    assert any(label.startswith("Redirect") for label in card.buttons) == redirects


async def test_a_parry_stops_bolts_only_with_the_power_and_never_a_grenade(jedi):
    await jedi("ana: /defend skill:lightsaber rolled:25", "/attack character:Trooper 1 target:Ren rolled:1")
    assert against(jedi) == {"medium range": 15}
    await jedi("/round", RAISE, "ana: /defend skill:lightsaber rolled:25", "ana: /defend rolled:9")
    await jedi("/attack character:Trooper 1 target:Ren rolled:1")
    assert against(jedi) == {"lightsaber": 25}
    await jedi("/attack character:Trooper 1 target:Ren rolled:1 weapon:Frag grenade")
    assert (against(jedi), jedi.attacks()[-1].blast_dodge) == ({"medium range": 15}, 9)


async def test_a_volley_offers_the_parry_and_then_any_target_for_a_bolt(jedi):
    await jedi(RAISE, "/attack character:Trooper target:Ren")
    jedi.dice.show(*[5] * 5, *[2] * 3)
    card = await jedi("ana: click Parry and redirect")
    assert "Redirect · Ren at Trooper 1" in card.buttons
    assert (await jedi("ana: click Redirect at Trooper 2")).title.endswith("Ren → Trooper 2")


async def test_odds_are_those_of_the_same_codes_typed_by_hand(jedi):
    await jedi("bo: /character new-d6 name:Bo strength:3D stats:lightsaber 6D+2", RAISE)
    await jedi("bo: /character weapon name:Lightsaber damage:8D")
    figures = []
    for name in ("Ren", "Bo"):
        card = await jedi(f"/odds character:{name} target:Trooper 1")
        figures.append([word for word in card.text.split() if "%" in word])
    assert figures[0] == figures[1] != []


async def test_a_failure_bars_lightsaber_combat_for_the_fight_unless_a_point_saves_it(jedi):
    await jedi("ana: /character set stats:cp 1")
    await fight(jedi)
    assert "No second try" in await jedi("ana: /force power:lightsaber combat rolled:14 10")
    jedi.dice.show(2)
    assert (await jedi("ana: click Character Point")).title == "Ren: Lightsaber combat is up"
    await jedi("ana: /undo")
    assert not any("Lightsaber combat" in label for label in (await jedi("/round")).buttons)
    await jedi.refuses("ana: /force power:lightsaber combat rolled:1 1", "cannot try again")
    await jedi("/encounter end")
    assert (await jedi(RAISE)).title == "Ren: Lightsaber combat is up"


async def test_skills_can_be_rolled_a_round_each_at_no_penalty(jedi):
    await fight(jedi)
    jedi.dice.show(*[4] * 5)
    await jedi("ana: click Powers", "ana: click Begin lightsaber combat")
    assert (thrown(jedi), up(jedi)) == ([("control", "5D", 15)], [])
    await jedi("/round")
    jedi.dice.show(*[4] * 4)
    await jedi("ana: /force power:lightsaber combat")
    assert (thrown(jedi), up(jedi)) == ([("sense", "4D+2", 10)], ["Lightsaber combat"])


async def test_the_gm_can_take_a_wild_one_lower(jedi):
    jedi.dice.show(1, 5, 5, 5, 4, 4, 4)
    await jedi("ana: /force power:lightsaber combat")
    await jedi.refuses("ana: click Take lower")
    await jedi("click Take lower")
    assert up(jedi) == []


@pytest.mark.parametrize("rules", ["d6", "d6-wounds"])
@pytest.mark.parametrize(
    ("line", "stays"),
    [
        ("/hit target:Ren damage:5 resist:5", True),
        ("/hit target:Ren damage:6 resist:5", False),
        ("/stun target:Ren damage:6 resist:5", False),
        ("/stun target:Ren damage:15 resist:5", False),
        ("/wound target:Ren amount:4", False),
        ("/condition remove target:Ren name:lightsaber combat", False),
        ("/recover rest target:Ren", False),
    ],
)
async def test_what_drops_a_power(table, rules, line, stays):
    await seat(table, rules)
    await table(RAISE, line)
    assert bool(up(table)) == stays
    if not stays:
        await table("/undo")
        assert up(table) == ["Lightsaber combat"]


@pytest.mark.parametrize(("rules", "harm"), [("d6", 22), ("d6-wounds", 10)])
async def test_control_pain_lets_the_fallen_act_from_the_next_round_until_hurt_again(table, rules, harm):
    await seat(table, rules)
    await fight(table)
    await table(f"/hit target:Ren damage:{harm} resist:0")
    table.dice.show(*[3] * 5)
    await table("ana: click Control pain")
    assert thrown(table) == [("control", "5D", 10)]
    assert "Acts despite" in await table("ana: /check skill:dodge")
    assert "Ren" in await table("/round")
    assert "Acts despite" not in await table("ana: /check skill:dodge")
    await table("/wound target:Ren amount:1")
    assert "Acts despite" in await table("ana: /check skill:dodge")


async def test_control_pain_lifts_wound_penalties_and_costs_an_action(jedi):
    await jedi(
        "/wound target:Ren amount:4", "/wound target:Ren amount:4", "/round", "ana: /force power:control pain rolled:5"
    )
    await jedi("ana: /check skill:lightsaber")
    assert modifiers(jedi) == {"lightsaber": "4D", "kept up": "-1D"}


@pytest.mark.parametrize(
    ("faces", "damage", "stopped"),
    [((5, 4, 4, 4, 4), 20, True), ((5, 4, 4, 4, 4), 21, False), ((2, 3, 3, 3, 3), 5, False)],
)
async def test_absorbing_must_reach_moderate_and_exceed_the_damage(jedi, faces, damage, stopped):
    await jedi(f"/attack character:Trooper 1 target:Ren rolled:20 damage:{damage} resist:0")
    jedi.dice.show(*faces)
    card = await jedi("ana: click Absorb")
    assert jedi.event(Absorbed).throw.total == sum(faces)
    assert (card.title.startswith("Absorbed"), "Apply" in card.buttons) == (stopped, not stopped)
    assert not any(label.startswith("Absorb") for label in card.buttons)
    assert jedi.who("Ren").round.actions_taken == 1


async def test_accelerated_healing_is_two_rolls_at_plus_two(jedi):
    await jedi("/wound target:Ren amount:10", "ana: /force power:accelerate healing rolled:15")
    assert thrown(jedi) == [("control", "5D", 15)]
    await jedi.refuses("ana: /force power:accelerate healing", "already")
    jedi.dice.show(2, 3, 3, 2, 2, 3)
    assert "Accelerate healing" in await jedi("/recover rest target:Ren")
    assert [(event.total, event.level) for event in jedi.events(Mended)] == [(10, "Wounded twice"), (9, "Wounded")]
    await jedi("/recover rest target:Ren")
    assert not jedi.events(Mended)


async def test_accelerated_healing_of_stamina_points(table):
    await seat(table, "d6")
    await table("/wound target:Ren amount:4", "/wound target:Ren amount:19", "ana: /force power:accelerate rolled:15")
    table.dice.show(1, 1, 1, 2, 2, 2)
    await table("/recover rest target:Ren")
    assert table.who("Ren").stamina.points == -3 + 5 + 8


@pytest.mark.parametrize(("die", "control"), [(1, "4D"), (2, "4D"), (3, "7D")])
async def test_a_third_dark_side_point_turns_on_a_one_or_two_and_otherwise_lends_dice(jedi, die, control):
    await jedi("ana: /character set stats:control 4D, dark side points 2")
    jedi.dice.show(die)
    card = await jedi("/force character:Ren power:dark side point")
    assert ("turns to the dark side" in card) == (die < 3)
    await jedi("ana: /force skill:control")
    assert code(jedi) == control


async def test_a_dark_power_gives_a_point_and_refusing_its_die_makes_powers_harder(jedi):
    card = await jedi("ana: /force power:injure target:Trooper 1 rolled:90")
    assert (card.title, jedi.who("Ren").sheet.dark_side_points) == ("Ren: Injure/kill on Trooper 1 works", 1)
    await jedi("ana: /character set stats:refuses the dark side", RAISE)
    assert thrown(jedi) == [("control", "4D", 20), ("sense", "3D+2", 15)]


async def test_each_call_on_the_dark_side_is_harder(jedi):
    await jedi("ana: /force power:call on the dark side rolled:10")
    assert "Force Point" in jedi.statuses("Ren")
    await jedi("/round")
    jedi.dice.show(6)
    await jedi("ana: /force power:call on the dark side without harm rolled:22")
    assert thrown(jedi) == [("control", "6D", 23)]
    assert (jedi.who("Ren").round.force_points, jedi.who("Ren").sheet.dark_side_points) == (0, 2)


async def test_any_other_power_is_a_roll_and_a_name_and_can_be_kept_up(jedi):
    card = await jedi("ana: /force power:Beast trick skill:sense and alter difficulty:easy, 12 rolled:10, 12")
    assert card.title == "Ren: Beast trick works"
    assert "Not learned" in card
    assert "left to the table" in card
    await jedi("ana: click Keep up", "ana: /check skill:dodge")
    assert code(jedi) == "1D"
    assert await jedi.suggest("/condition remove", "name", "be", "ana") == ["Beast trick"]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("", "Name a power"),
        ("power:lightsaber combt", "Did you mean Lightsaber combat"),
        ("power:lightsaber combat rolled:20", "one for each"),
        ("power:lightsaber combat difficulty:1, 2, 3", "one for each"),
        ("power:lightsaber combat skill:alter", "needs control and sense"),
        ("power:lightsaber combat target:Trooper 1", "user alone"),
        ("power:telekinesis commit:1", "means nothing"),
        ("power:control pain", "no pain"),
        ("power:accelerate healing", "nothing to heal"),
        ("skill:blaster", "no Force skill"),
        ("power:telekinesis character:Trooper 1", "GM"),
    ],
)
async def test_refusals(jedi, options, reason):
    await jedi.refuses(f"ana: /force {options}", reason)


async def test_a_hidden_npcs_codes_and_points_stay_hidden(jedi):
    await jedi("/character new-d6 name:Vorn template:Dark adept stats:control 13D, dark side points 37, injure/kill")
    cards = [await jedi("/force character:Vorn power:lightsaber combat rolled:20 20"), await jedi("ana: click Details")]
    cards += [await jedi("/condition remove target:Vorn name:lightsaber combat")]
    cards += [await jedi("/force character:Vorn power:injure rolled:9"), await jedi("ana: click Details")]
    assert not any(secret in card for card in cards for secret in ("13D", "12D", "38", "dark side +"))


async def test_powers_up_and_the_whole_sheet_survive_an_export(jedi):
    await jedi("ana: /character set stats:move 10, gear comlink, note owes Teemo, cooking (knowledge) 3D")
    await fight(jedi)
    await jedi(RAISE, "ana: /defend skill:lightsaber", "ana: /force power:telekinesis rolled:9")
    game = await exported(jedi)
    await jedi("gm in #elsewhere: /table restore file:table.json")
    assert same_game(await exported(jedi, "elsewhere"), game)
    sheet = await jedi("gm in #elsewhere: /character show character:Ren")
    assert all(text in sheet for text in ("Move 10", "comlink", "owes Teemo", "cooking 3D", "Left to the table"))


async def test_a_table_with_no_jedi_is_offered_a_force_point_and_no_powers(d6):
    await d6("/character set character:Kell stats:fp 1", "/encounter start", "ana: /encounter join")
    card = await d6("/next")
    assert "Powers" not in card.options
    assert not any("Force" in label for label in (await d6("ana: click Force Point")).options)
    assert (d6.who("Kell").sheet.force_points, d6.statuses("Kell")) == (0, {"Force Point": None})


async def test_cards_keep_to_their_budgets(jedi):
    await jedi("bo: /character new-d6 name:Stormtrooper strength:3D")
    for _ in range(15):
        for power in ("lightsaber combat", "telekinesis difficulty:moderate"):
            fits(await jedi(f"ana: /force power:{power}"), 5)
            await jedi("ana: /undo")
    await jedi(RAISE)
    for _ in range(15):
        fits(await jedi("ana: /attack target:Stormtrooper actions:2"), 7)


async def test_a_hidden_npcs_turn_card_names_no_power_but_that_of_the_blade_in_hand(jedi):
    await jedi("/character new-d6 name:Vorn template:Dark adept stats:control pain", "/wound target:Vorn amount:4")
    await jedi("/encounter start", "/encounter join character:Vorn")
    card = await jedi("/next")
    labels = " ".join(card.buttons + card.options + (await jedi("click Powers")).options)
    assert "Lightsaber combat" in labels
    assert not any(secret in labels for secret in ("Telekinesis", "Control pain", "Force Point"))


async def test_absorbing_counts_the_rounds_attack_as_a_dodge_would(jedi):
    await fight(jedi)
    await jedi("ana: /attack target:Trooper 1 rolled:15", "/attack character:Trooper 1 target:Ren rolled:20")
    await jedi("ana: click Absorb")
    assert code(jedi, Absorbed) == "4D"
