"""`/roll`, `/check`, `/defend` and `/attack` at a D6 table."""

import pytest

from bot.rules.common.events import ActedAnyway
from bot.rules.d6.events import Resisted
from tests.cogs.d6.rolls import against, modifiers


@pytest.mark.parametrize(
    ("wild_one", "total", "warning"), [("flag", 15, "Wild 1 (or 9)"), ("subtract", 9, "takes the highest die off")]
)
async def test_five_dice_are_five_dice_and_a_wild_one_follows_the_table(d6, wild_one, total, warning):
    await d6(f"/table settings wild_one:{wild_one}")
    d6.dice.show(1, 2, 3, 4, 5)
    card = await d6("ana: /roll dice:5D")
    assert (card.title, "5D: 2 3 4 5 Wild 1" in card, warning in card) == (f"Rolled {total}", True, True)


async def test_a_check_says_where_each_die_came_from(d6):
    await d6("bo: /character set stats:armor penalty 1D")
    d6.dice.show(6, 3, 4)
    card = await d6("bo: /check skill:blaster difficulty:moderate dice:+2 actions:2")
    assert "success, 15 against 15" in card
    assert modifiers(d6) == {"blaster": "4D", "armour": "-1D", "added": "+2", "2 actions": "-1D"}
    assert all(reason in card for reason in ("armour", "2 actions"))


async def test_a_whole_attack_is_one_command_and_one_click(d6):
    d6.dice.show(*(3, 3, 2, 2), *(4, 4, 3, 3), *(4, 3, 3))
    pending = await d6("bo: /attack target:Kell range:10")
    assert all(name in pending for name in ("Vessa", "Kell"))
    assert (len(d6.waiting()), against(d6), d6.stamina("Kell")) == (1, {"short range": 10}, (14, 14))
    landed = await d6("ana: click Apply")
    assert ("4 Damage Points" in landed, d6.stamina("Kell")) == (True, (10, 14))
    await d6("ana: click Undo", "ana: click Apply")
    assert d6.stamina("Kell") == (10, 14)


async def test_a_miss_shows_no_damage_and_waits_for_nothing(d6):
    card = await d6("bo: /attack target:Kell rolled:14")
    assert ("miss" in card.title.lower(), "Damage" in card, "Apply" in card.buttons) == (True, False, False)
    assert not d6.waiting()


async def test_an_attack_on_stun(d6):
    await d6("/attack character:Vessa target:Kell stun:true rolled:15 damage:13 resist:10")
    assert (d6.statuses("Kell")["Stunned"], d6.stamina("Kell")) == (3, (14, 14))


async def test_a_dodge_sets_the_difficulty_and_costs_an_action_until_the_round_ends(d6):
    assert "dodge 21" in await d6("ana: /defend rolled:21")
    await d6("bo: /attack target:Kell")
    assert against(d6) == {"dodge": 21}
    await d6("ana: /check skill:running")
    assert modifiers(d6)["2 actions"] == "-1D"
    await d6("ana: /defend skill:melee parry rolled:9", "ana: /check skill:running")
    assert modifiers(d6)["3 actions"] == "-2D"
    await d6("/round", "bo: /attack target:Kell")
    assert against(d6) == {"medium range": 15}


async def test_a_full_dodge_adds_and_is_the_only_action(d6):
    await d6.refuses("ana: /defend full:true actions:2", "only action")
    await d6.refuses("ana: /defend skill:blaster", "Defend with")
    await d6("ana: /defend full:true rolled:12")
    await d6("bo: /attack target:Kell")
    assert against(d6) == {"medium range": 15, "full dodge": 12}
    assert "Full defense" in await d6("ana: /check skill:running")
    d6.told(ActedAnyway, state="Full defense")


async def test_a_grenade_catches_others_by_band_before_or_after_it_lands(d6):
    await d6("/character new-d6 name:Ren kind:pc strength:1D rolled:20")
    await d6("bo: /attack target:Kell weapon:Frag grenade rolled:15 damage:12 resist:10", "bo: click Blast 3D")
    await d6("bo: choose Ren")
    d6.dice.show(2, 2, 2, 3)
    await d6("click Apply")
    assert (d6.stamina("Kell"), d6.stamina("Ren")) == ((12, 14), (17, 20))
    assert (await d6("bo: click Blast 2D · within 10 m")).options == ["Vessa"]
    d6.dice.show(3, 2, 2, 2)
    card = await d6("bo: choose Vessa")
    assert (d6.stamina("Vessa"), d6.stamina("Ren")) == ((11, 12), (17, 20))
    assert set(card.buttons) - {"Details", "End my round"} == {"Undo"}


async def test_a_grenade_that_misses_can_still_catch_its_target(d6):
    await d6("bo: /attack target:Kell weapon:Stun grenade rolled:3", "bo: click Blast 2D", "bo: choose Kell")
    d6.dice.show(5, 5, 2, 2, 2)
    await d6("click Apply")
    assert d6.statuses("Kell")["Stunned"] == 4


@pytest.mark.parametrize(("dodge", "stopped"), [(16, False), (17, True)])
async def test_a_new_target_resists_for_themself_and_their_dodge_counts(d6, dodge, stopped):
    await d6("/character new-d6 name:Ren strength:1D rolled:20", f"/defend character:Ren rolled:{dodge}")
    await d6("bo: /attack target:Kell rolled:16 damage:7 resist:30", "bo: click Retarget")
    d6.dice.show(4)
    await d6("bo: choose Ren")
    assert (not d6.waiting()) == stopped
    if not stopped:
        await d6("click Apply")
        assert d6.stamina("Ren") == (17, 20)


async def test_resistance_is_rolled_again_if_the_armour_changes_while_it_waits(d6):
    await d6("bo: /attack target:Kell rolled:15 damage:12", "ana: /character set stats:armor 1D")
    d6.dice.show(3, 3, 3, 2)
    await d6("click Apply")
    d6.told(Resisted, damage=12, resistance=11)
    assert d6.stamina("Kell") == (13, 14)


async def test_a_hidden_npcs_resistance_and_grip_show_only_in_details(d6):
    await d6(
        "/character new-d6 name:Boss kind:npc strength:1D+700 dexterity:1D+1 rolled:900 stats:cp 9", "/stage on:all"
    )
    d6.dice.show(2)
    cards = [await d6("bo: /attack target:Boss rolled:15 damage:800")]
    for face, line in [(3, "Character Point · resist"), (4, "Apply"), (2, "Character Point · grip")]:
        d6.dice.show(face)
        cards.append(await d6(f"click {line}"))
    secrets = ["Resistance 702", "resistance 705", "= 95", "Rolled 5 ", "grip 7"]
    details = await d6("click Details")
    assert all(secret in details for secret in secrets)
    assert not [secret for card in cards for secret in ["70", "95", "Rolled 5 ", " 7 ", " 7."] if secret in card]
