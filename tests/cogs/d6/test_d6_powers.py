"""The D6 powers that change their user, or someone else, through the real bot."""

import pytest

from bot.rules.d6.events import DamageRolled, ForceRolled, OpponentRolled, ResistanceRolled
from tests.cogs.d6.rolls import against, code, modifiers
from tests.table import exported

POWERS = "force lightning, force push, enhance attribute, reduce injury, remain conscious"


async def seat(table, rules="d6"):
    """Ana's Ren has 20 Stamina, and the Guard 30, with Perception 2D, Strength 2D and armour 2D."""
    stamina = ("rolled:20", "rolled:30") if rules == "d6" else ("", "")
    await table(
        f"/table setup rules:{rules}",
        "/table settings npc_numbers:open",
        f"ana: /character new-d6 name:Ren strength:3D dexterity:3D {stamina[0]}"
        f" stats:blaster 4D, control 4D, sense 4D, alter 5D, fp 1, cp 3, refuses the dark side, {POWERS}",
        f"/character new-d6 name:Guard kind:npc strength:2D armor:2D {stamina[1]} stats:perception 2D",
        "/stage on:all",
    )
    return table


@pytest.fixture
async def jedi(table):
    return await seat(table)


async def fight(table):
    await table("/encounter start", "ana: /encounter join rolled:90", "click Add NPCs")
    return await table("/next")


def needed(table):
    return [event.difficulty for event in table.events(ForceRolled)]


async def test_concentration_is_for_one_roll_and_never_a_dodge(jedi):
    await jedi("ana: /force power:concentration rolled:10", "ana: /check skill:blaster")
    assert code(jedi) == "7D"
    await jedi("ana: /check skill:blaster")
    assert code(jedi) == "4D"
    await jedi("ana: /force power:concentration rolled:10", "ana: /force power:combat sense")
    assert code(jedi, ForceRolled) == "7D"
    await jedi("ana: /force power:concentration rolled:10", "ana: /defend")
    assert "concentration" not in modifiers(jedi)
    await jedi("ana: /force power:concentration rolled:9", "ana: /check skill:search")
    assert "concentration" not in modifiers(jedi)


@pytest.mark.parametrize(("total", "dice", "rounds"), [(28, 1, 3), (29, 2, 2), (41, 3, 1)])
async def test_an_attribute_is_enhanced_by_the_margin(jedi, total, dice, rounds):
    await jedi(f"ana: /force power:enhance attribute rolled:{total}", "ana: click Dexterity")
    assert jedi.statuses("Ren") == {f"Dexterity +{dice}D": rounds}
    await jedi("ana: /check skill:blaster")
    assert code(jedi) == f"{4 + dice}D"
    await jedi("ana: /check skill:lifting")
    assert code(jedi) == "3D"


async def test_a_character_point_adds_a_round_to_an_enhancement(jedi):
    await jedi("ana: /force power:enhance attribute rolled:15", "ana: click Strength")
    await fight(jedi)
    await jedi("ana: click Powers", "ana: click Strength +1D, a round more")
    assert (jedi.statuses("Ren"), jedi.who("Ren").sheet.character_points) == ({"Strength +1D": 4}, 2)


async def test_combat_sense_adds_to_fighting_alone(jedi):
    await jedi("ana: /force power:combat sense rolled:15", "ana: /check skill:dodge")
    assert (code(jedi), jedi.statuses("Ren")) == ("3D+2", {"Combat sense": 10})
    await jedi("ana: /check skill:running")
    assert code(jedi) == "3D"


async def test_resist_stun_cuts_one_stun_to_a_round(jedi):
    await jedi("ana: /force power:resist stun rolled:15", "ana: /stun target:Ren damage:15 resist:5")
    assert (jedi.statuses("Ren")["Stunned"], jedi.who("Ren").force.up) == (1, ())


async def test_under_wound_levels_only_a_knockout_drops_resist_stun(table):
    jedi = await seat(table, "d6-wounds")
    await jedi("ana: /force power:resist stun rolled:15", "ana: /stun target:Ren damage:8 resist:5")
    assert list(jedi.statuses("Ren")) == ["Resist stun"]
    await jedi("ana: /stun target:Ren damage:15 resist:5")
    assert list(jedi.statuses("Ren")) == ["Stunned"]


@pytest.mark.parametrize("rules", ["d6", "d6-wounds"])
async def test_reduce_injury_undoes_even_a_death_for_a_force_point(table, rules):
    jedi = await seat(table, rules)
    await jedi.refuses("ana: /force power:reduce injury", "no injury to reduce")
    await jedi("/wound target:Ren amount:45")
    assert jedi.who("Ren").dead
    await jedi.refuses("ana: /force power:concentration", "dead")
    await jedi("ana: /force power:reduce injury rolled:30")
    ren = jedi.who("Ren")
    assert (needed(jedi), jedi.state("Ren"), ren.sheet.force_points, ren.has("Maimed")) == ([30], "", 0, True)
    assert ren.stamina.points == 1 if rules == "d6" else ren.levels.level == "Wounded"
    await jedi("/wound target:Ren amount:10")
    await jedi.refuses("ana: /force power:reduce injury", "Force Point")


async def test_remain_conscious_buys_one_action_from_the_card_of_the_hit(jedi):
    await jedi("ana: /hit target:Ren damage:27 resist:5")
    jedi.dice.show(5, 5, 5, 5)
    await jedi("ana: click Remain conscious")
    assert needed(jedi) == [15]
    assert jedi.game().state(jedi.who("Ren")) == ""
    await jedi("ana: /check skill:blaster")
    assert jedi.game().state(jedi.who("Ren")) == "Incapacitated"


async def test_anothers_pain_is_controlled(jedi):
    await jedi("bo: /character new-d6 name:Kell strength:3D rolled:10")
    await jedi.refuses("ana: /force power:control another's pain target:Kell", "no pain")
    await jedi("/wound target:Kell amount:12", "ana: /force power:control another's pain target:Kell rolled:10, 15")
    assert needed(jedi) == [10, 15]
    await jedi("ana: click Apply")
    assert jedi.game().state(jedi.who("Kell")) == ""


async def test_lightning_is_resisted_ignores_armour_and_waits_for_the_gm(jedi):
    jedi.dice.show(3, 4)
    card = await jedi("ana: /force power:force lightning target:Guard rolled:22, 7")
    assert (needed(jedi), jedi.event(OpponentRolled).skill) == ([22, 7], "Perception")
    assert (jedi.who("Ren").sheet.dark_side_points, jedi.stamina("Guard")) == (1, (30, 30))
    assert (await jedi.click_as_it_was("ana", card, "Apply")).refused
    await exported(jedi)
    jedi.dice.show(4, 4, 2, 2)
    await jedi.click_as_it_was("gm", card, "Apply")
    assert (code(jedi, DamageRolled), code(jedi, ResistanceRolled), jedi.stamina("Guard")) == ("2D", "2D", (26, 30))
    await jedi.click_as_it_was("gm", card, "Apply")
    assert jedi.stamina("Guard") == (26, 30)


async def test_a_hidden_npcs_roll_to_resist_is_not_shown(jedi):
    await jedi("/table settings npc_numbers:hidden")
    jedi.dice.show(6, 6, 2, 3)
    card = await jedi("ana: /force power:injure/kill target:Guard rolled:9")
    jedi.dice.show(2)
    raised = await jedi("ana: click Character Point")
    assert (card.title, "control or Perception" in card) == ("Ren: Injure/kill on Guard fails", True)
    assert ("17" in card, "17" in raised, jedi.who("Ren").round.attempt.rolls[0].difficulty) == (False, False, 17)


async def test_lightning_can_be_absorbed(jedi):
    await jedi("/character set character:Guard stats:control 4D, absorb energy")
    await jedi("ana: /force power:force lightning target:Guard rolled:22, 90")
    assert jedi.event(OpponentRolled).skill == "control"
    jedi.dice.show(5, 5, 4, 4, 4, 4)
    assert "absorbed" in await jedi("click Apply")
    assert jedi.stamina("Guard") == (30, 30)


@pytest.mark.parametrize(("power", "rolled"), [("injure/kill", "11"), ("telekinetic kill", "12, 12, 11")])
async def test_the_margin_of_a_killing_power_is_its_harm(jedi, power, rolled):
    jedi.dice.show(3, 4)
    await jedi(f"ana: /force power:{power} target:Guard rolled:{rolled}", "click Apply")
    assert jedi.stamina("Guard") == (26, 30)


async def test_a_push_from_the_turn_card_knocks_down_and_a_kill_by_a_wall_is_dark(jedi):
    await fight(jedi)
    await jedi("/encounter set character:Guard range:4 target:Ren", "ana: click Powers", "ana: click Force push")
    jedi.dice.show(2, 2, *[3] * 5)
    await jedi("ana: choose Guard")
    assert "5 m back" in await jedi("click Apply")
    assert "Prone" in jedi.statuses("Guard")
    await jedi("/wound target:Guard amount:49", "ana: /force power:force push target:Guard difficulty:3 rolled:24")
    jedi.dice.show(*[5] * 6, *[2] * 4)
    await jedi("click Into a wall")
    assert (jedi.who("Guard").dead, jedi.who("Ren").sheet.dark_side_points) == (True, 1)


async def test_a_push_is_harder_from_afar_and_moves_its_target(jedi):
    await fight(jedi)
    await jedi("/encounter set character:Guard range:12 target:Ren", "ana: click Powers", "ana: click Force push")
    jedi.dice.show(2, 2, *[3] * 5)
    await jedi("ana: choose Guard")
    assert jedi.event(ForceRolled).difficulty == 4 + 2 * 3
    assert "2 m back" in await jedi("click Apply")
    assert jedi.who("Guard").place.at == 14


async def test_a_mind_resists_sense_and_a_droid_has_none(jedi):
    jedi.dice.show(3, 4)
    card = await jedi("ana: /force power:affect mind target:Guard difficulty:easy, moderate rolled:10, 6, 15")
    assert (needed(jedi), card.title) == ([10, 7, 15], "Ren: Affect mind on Guard fails")
    await jedi.refuses("ana: /force power:affect mind target:Guard skill:sense", "last of the skills")
    await jedi("/character set character:Guard stats:droid")
    await jedi.refuses("ana: /force power:affect mind target:Guard", "is a droid")


async def test_telekinesis_lifts_the_unwilling_with_difficulty_and_hurling_is_dark(jedi):
    jedi.dice.show(3, 4)
    await jedi("ana: /force power:telekinesis target:Guard rolled:30")
    assert needed(jedi) == [15 + 2 + 7]
    await jedi("ana: /attack target:Guard weapon:hurled 100 kg rolled:10")
    assert (against(jedi), code(jedi, DamageRolled)) == ({"hurled": 10}, "4D")
    assert jedi.who("Ren").sheet.dark_side_points == 1


@pytest.mark.parametrize(("total", "surprised"), [(14, True), (15, False)])
async def test_danger_sense_is_never_surprised(jedi, total, surprised):
    await jedi("/table settings reactions:ask", f"ana: /force power:danger sense rolled:{total}")
    await jedi("/encounter start", "ana: /encounter join", "click Add NPCs", "click NPCs have surprise", "/next")
    card = await jedi("/attack character:Guard target:Ren weapon:blaster pistol")
    assert ("Take it" not in card.buttons) == surprised


async def test_the_card_of_a_felling_hit_offers_reduce_injury(jedi):
    await jedi("ana: /hit target:Ren damage:27 resist:5")
    jedi.dice.show(5, 5, 5, 5)
    await jedi("ana: click Reduce injury")
    assert jedi.stamina("Ren") == (1, 20)


@pytest.mark.parametrize(("metres", "control", "touches"), [(2, 20, True), (3, 22, False)])
async def test_a_power_follows_the_distance_to_its_target(jedi, metres, control, touches):
    await jedi("ana: /character set stats:injure/kill")
    await fight(jedi)
    await jedi(f"/encounter set character:Ren range:{metres} target:Guard", "/encounter show")
    assert any(label.startswith("Injure/kill") for label in (await jedi("ana: click Powers")).options) == touches
    assert "out of reach" not in await jedi("ana: /force power:force lightning target:Guard rolled:1, 1")
    assert needed(jedi)[0] == control
    await jedi("ana: /undo")
    assert ("out of reach" in await jedi("ana: /force power:injure/kill target:Guard rolled:1")) != touches
