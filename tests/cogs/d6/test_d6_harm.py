"""`/hit`, `/stun`, `/wound`, `/heal` and `/fate` with Stamina Points."""

import pytest

from bot.rules.common.events import ActedAnyway, Healed
from bot.rules.d6.dice import Throw
from bot.rules.d6.events import DeathRolled, GripRolled, ResistanceRolled, Resisted
from tests.cogs.d6.rolls import code


async def test_a_hit_rolls_damage_resistance_and_grip_and_shows_its_sums(d6):
    d6.dice.show(4, 4, 4, 3, 3, *(5, 5), *(2, 2, 2))
    card = await d6("/hit target:Vessa weapon:Blaster rifle")
    assert card.title == "Vessa: 8 Damage Points"
    assert all(part in card for part in ("18", "Blaster pistol", "Stamina 4/12", "Prone"))
    assert "18 on 5D (4 4 3 3 Wild 4)" in await d6.working(card)
    d6.told(Resisted, damage=18, resistance=10)
    grip = d6.event(GripRolled)
    assert (grip.throw.total, grip.difficulty, d6.who("Vessa").in_hand) == (6, 10, None)
    assert (d6.stamina("Vessa"), list(d6.statuses("Vessa"))) == ((4, 12), ["Prone", "Actions lost"])
    await d6.refuses("bo: /attack target:Kell", "nothing in hand")
    await d6("bo: /attack target:Kell weapon:Blaster pistol")
    d6.told(ActedAnyway, state="Actions lost")
    assert d6.who("Vessa").in_hand == "Blaster pistol"


async def test_the_states_on_the_way_down(d6):
    for options, title, points, state in [
        ("damage:9 resist:10", "no damage", 14, ""),
        ("damage:8 resist:20 weapon:Lightsabre", "1 Damage Point", 13, ""),
        ("damage:23 resist:10", "Incapacitated", 0, "Incapacitated"),
        ("damage:22 resist:10", "Mortally Wounded", -12, "Mortally Wounded"),
        ("damage:18 resist:10", "Dead", -20, "Dead"),
    ]:
        assert title in (await d6(f"/hit target:Kell {options}")).title
        assert (d6.stamina("Kell"), d6.state("Kell")) == ((points, 14), state)
    for line in ("/hit damage:5", "/heal stamina:5", "/recover medpac rolled:30", "/recover bacta"):
        await d6.refuses(f"{line} target:Kell", "is dead")


@pytest.mark.parametrize(("easy", "in_hand"), [(10, None), (7, "Blaster pistol")])
async def test_a_grip_from_real_dice_against_the_tables_easy(d6, easy, in_hand):
    card = await d6(f"/table settings easy:{easy}", "/hit target:Vessa damage:15 resist:10 grip:7")
    assert "by hand" in card
    d6.told(GripRolled, throw=Throw(7), difficulty=easy)
    assert d6.who("Vessa").in_hand == in_hand


async def test_lost_actions_last_the_round_and_lying_prone_until_ended(d6):
    await d6("ana: /wound amount:5", "/round")
    assert d6.statuses("Kell") == {"Prone": None}
    await d6("ana: /check skill:dodge")
    assert not d6.events(ActedAnyway)


async def test_the_sources_stun_example_counts_down(d6):
    card = await d6("/stun target:Kell damage:15 resist:10")
    assert "Stunned 5 rounds" in card
    assert (d6.stamina("Kell"), d6.statuses("Kell")) == ((14, 14), {"Stunned": 5, "Prone": None})
    await d6("ana: /check skill:dodge")
    d6.told(ActedAnyway, state="Stunned")
    await d6("/round")
    assert d6.statuses("Kell")["Stunned"] == 4
    await d6("ana: /heal stun:3")
    assert d6.statuses("Kell")["Stunned"] == 1
    assert "Stunned ends" in await d6("/round")
    assert "Stunned" not in d6.statuses("Kell")
    await d6("/undo", "ana: /condition remove name:stunned")
    assert "Stunned" not in d6.statuses("Kell")


async def test_stun_armor_off_leaves_strength_alone_against_stun(d6):
    await d6("ana: /character set stats:armor 2D")
    await d6("/stun target:Kell damage:0")
    assert code(d6, ResistanceRolled) == "5D"
    await d6("/table settings stun_armor:false", "/stun target:Kell damage:0")
    assert code(d6, ResistanceRolled) == "3D"


async def test_the_dying_roll_each_round_and_the_gm_has_the_last_word(d6):
    await d6("/wound target:Kell amount:30")
    for rounds, state in [(1, "Mortally Wounded"), (2, "Mortally Wounded"), (3, "Dead")]:
        d6.dice.show(1, 1)
        card = await d6("/round")
        d6.told(DeathRolled, total=2, rounds=rounds)
        assert d6.state("Kell") == state
    assert "Dead" in card.title
    await d6.refuses("/fate target:Kell outcome:survives", "reason")
    await d6("/fate target:Kell outcome:survives reason:The droid drags him clear")
    assert (d6.stamina("Kell"), d6.state("Kell")) == ((-11, 14), "Incapacitated")
    assert list(d6.statuses("Kell")) == ["Prone", "Stable"]
    await d6.refuses("/fate target:Vessa outcome:survives reason:luck", "no danger")


async def test_under_death_gm_nothing_is_rolled(d6):
    card = await d6("/table settings death:gm", "/wound target:Kell amount:30", "/round", "/round", "/round")
    assert "GM decides" in card
    d6.told(DeathRolled, total=None, rounds=3)
    await d6("/fate target:Kell outcome:dies")
    assert d6.state("Kell") == "Dead"


async def test_heal_brings_someone_back_up_and_stops_at_the_maximum(d6):
    card = await d6("ana: /wound amount:16", "ana: /heal stamina:99")
    assert "back up" in card
    assert (d6.event(Healed).amount, d6.stamina("Kell"), d6.state("Kell")) == (16, (14, 14), "")


async def test_what_is_refused(d6):
    for line, reason in [
        ("/hit target:Kell", "Give the damage"),
        ("/hit target:Kell damage:4D+", "not a die code"),
        ("/hit target:Kell damage:-3", "adds to a weapon"),
        ("/hit target:Kell weapon:Knife", "Name the attacker"),
        ("/hit target:Kell damage:5D successes:2", "means nothing"),
        ("/stun target:Kell damage:7D", "below 7D"),
        ("/strain target:Kell amount:2", "means nothing"),
        ("/crit target:Kell", "means nothing"),
        ("/heal target:Kell", "Say what to heal"),
        ("/heal target:Kell wounds:1", "Use stamina"),
        ("/heal target:Kell stamina:1", "heal nothing"),
        ("/table settings easy:5", "6 to 10"),
        ("/table settings auto_crit:true", "means nothing"),
    ]:
        await d6.refuses(line, reason)


async def test_what_is_typed_for_a_hidden_npc_is_marked_and_not_shown(d6):
    await d6("/character new-d6 name:Guard kind:npc strength:3D dexterity:2D", "/stage on:all")
    card = await d6("bo: /attack target:Guard rolled:20 damage:9 resist:77")
    assert ("resistance by hand" in card, "77" in card) == (True, False)
    card = await d6("/hit target:Guard damage:6 resist:1 grip:12")
    assert ("keeps hold" in card, "grip by hand" in card, "12" in card) == (True, True, False)
    assert (await d6("/stamina target:Guard rolled:14")).private


async def test_the_stunned_are_marked_as_down(d6):
    assert "🔴 Kell" in await d6("/stun target:Kell damage:15 resist:10", "/status")


async def test_a_dodge_takes_no_die_from_loose_dice(d6):
    await d6("ana: /defend rolled:9", "ana: /roll dice:4D character:Kell")
    assert code(d6) == "4D"
