"""Four ordinary characters, written as their players would, through the real bot."""

import pytest

from tests.cards.test_budgets import fits
from tests.cogs.ffg.rolls import pool
from tests.dice import face
from tests.rules.ffg.cast import dice
from tests.table import exported, same_game

CAST = (
    (
        "ana: /character new-ffg name:Low species:wookiee brawn:4 willpower:2 weapon:Vibro-ax stats:Melee 2, "
        "Feral Strength 2, Frenzied Attack 2, Toughened x2, Natural Brawler, Know Somebody, note owes Teemo 500"
    ),
    (
        "bo: /character new-ffg name:Pash species:human brawn:2 willpower:2 weapon:Blaster pistol stats:Agility 4, "
        "Cunning 3, Ranged - Light 2, Point Blank 2, Dodge 2, Side Step 2, Rapid Reaction 2, Soft Spot, Congenial 1"
    ),
    (
        "ana: /character new-ffg name:Sar species:Kel Dor brawn:2 willpower:3 weapon:Basic lightsaber stats:"
        "Presence 4, Lightsaber 2, Leadership 2, Makashi Technique, Improved Reflect 2, "
        "Inspiring Rhetoric, Natural Charmer"
    ),
    (
        "bo: /character new-ffg name:Doc species:droid brawn:1 willpower:2 stats:Intellect 4, Medicine 3, Surgeon 2, "
        "Stimpack Specialisation 1, Bacta Specialist 1, Master Doctor"
    ),
    "/character new-ffg name:Mark kind:nemesis wounds:90 strain:20 soak:4 weapon:Blaster rifle",
    "/stage on:Mark",
    "/table settings apply:auto",
    "/destiny light:1 dark:1",
    "ana: /character use character:Low",
    "bo: /character use character:Pash",
)


@pytest.fixture
async def party(ffg):
    await ffg("/character remove character:Kira, Dax", *CAST)
    return ffg


async def test_the_sheet_says_what_acts_and_what_is_left_to_the_table(party):
    card = await party("ana: /character show")
    for words in ("Feral Strength 2", "Abilities Wookiee Rage", "Left to the table Know Somebody", "owes Teemo 500"):
        assert words in card


async def test_a_paid_talent_is_suggested_named_and_undone(party):
    assert await party.suggest("/attack", "use", user="ana") == ["Frenzied Attack 1", "Frenzied Attack 2"]
    assert await party.suggest("/check skill:Charm", "use", user="bo") == ["Congenial 1"]
    assert await party.suggest("/check character:Pash", "use", user="ana") == []
    await party("/table settings npc_numbers:open", "ana: /wound amount:3")
    await party.refuses("ana: /attack target:Mark use:frenzied attack 3", "from 1 to 2")
    card = await party("ana: /attack target:Mark use:frenzied attack 2 rolled:1 success")
    for words in ("Wounds 9/90", "Strain 2/10", "Frenzied Attack", "Feral Strength", "Wookiee Rage"):
        assert words in card
    fits(card, 9)
    await party("ana: /undo", "ana: /undo")
    assert party.who("Low").strain == 0


async def test_soft_spot_is_a_button_for_the_attacker_alone(party):
    await party("bo: /attack target:Mark range:short rolled:2 success")
    await party.refuses("ana: click Soft Spot", "Only their player")
    await party.restart()
    fits(await party("bo: click Soft Spot"), 9)
    assert (party.who("Mark").wounds, "0 light" in await party("/destiny")) == (9, True)
    await party("bo: /undo")
    assert (party.who("Mark").wounds, "1 light" in await party("/destiny")) == (6, True)


async def test_a_waiting_hits_title_follows_its_damage(party):
    await party("/table settings apply:gm", "bo: /character set stats:prey on the weak 1")
    await party("/condition add name:disoriented target:Mark")
    assert "Hit for 11" in await party("bo: /attack target:Mark range:short rolled:2 success")
    assert "Hit for 14" in await party("bo: click Soft Spot")
    assert "Hit for 13" in await party("click Retarget", "click Doc")


@pytest.mark.parametrize(
    "lines",
    [
        ["bo: /attack target:Mark weapon:Unarmed use:pressure point rolled:1 success"],
        ["bo: /force power:Harm target:Mark rolled:1 light", "bo: click Harm"],
    ],
)
async def test_what_hurts_only_the_living_cannot_be_turned_on_a_droid(party, lines):
    await party("/table settings apply:gm", "bo: /character set stats:pressure point, force rating 1, power harm")
    await party(*lines, "click Retarget")
    await party.refuses("click Doc", "Doc is a droid")


async def test_claws_can_be_named_as_the_weapon(party):
    await party("cy: /character new-ffg name:Ssk species:Trandoshan brawn:4 willpower:2 weapon:Blaster carbine")
    assert "Claws" in await party("cy: /odds target:Mark weapon:claws")
    await party("cy: /attack target:Mark weapon:claws rolled:1 success")
    assert party.who("Mark").wounds == 2
    await party("/hit target:Mark attacker:Ssk weapon:Claws successes:1")
    assert party.who("Mark").wounds == 4
    await party.refuses("bo: /attack target:Mark weapon:claws", "no weapon called")


async def test_an_attack_stops_for_a_dodge(party):
    card = await party("/attack character:Mark target:Pash")
    assert card.buttons[:3] == ["Dodge · 44% to 36% · 1 strain", "Dodge · 44% to 30% · 2 strain", "Take it"]
    await party.refuses("ana: click Dodge", "not yours")
    await party.restart()
    card = await party("bo: click Dodge · 44% to 30%")
    assert (pool(party), party.who("Pash").strain, party.who("Pash").in_play, "Dodge" in card) == (
        dice("ggrr"),
        2,
        (),
        True,
    )


async def test_a_hidden_npc_reacts_without_naming_a_talent_first(party):
    await party("/character set character:Mark stats:dodge 2", "/table settings apply:gm")
    party.dice.show(*[face("proficiency", "ss")] * 2, *[face("ability", "ss")] * 2)
    card = await party("bo: /attack target:Mark")
    assert ("React" in card.buttons, "dodge" in card, "Dodge" in card) == (True, False, False)
    await party("click React")
    assert (pool(party), party.who("Mark").strain) == (dice("yyggrr"), 2)


async def test_a_stance_from_the_turn_card_shows_and_survives_an_export(party):
    await party("/encounter start", "bo: /encounter join use:rapid reaction 2 rolled:s", "click Begin")
    await party("bo: click Side Step · 2")
    assert (party.who("Pash").strain, list(party.statuses("Pash"))) == (4, ["Side Step"])
    before = await exported(party)
    await party("gm in #again: /table restore file:table.json")
    assert same_game(before, await exported(party, "again"))
    await party("/attack character:Mark target:Pash rolled:f")
    assert pool(party) == dice("ggrr")
    await party("bo: /condition remove name:side step")
    assert party.statuses("Pash") == {}


async def test_a_bolt_is_reflected_back(party):
    await party("/attack character:Mark target:Sar rolled:1 success 3 threat", "ana: click Reflect")
    card = await party("ana: click Reflect (Improved)", "ana: choose Mark")
    assert (party.who("Sar").wounds, party.who("Mark").wounds, "Reflect (Improved)" in card) == (4, 6, True)


async def test_rerolls_are_buttons_on_a_check_and_on_a_miss(party):
    await party("ana: /check character:Sar skill:Charm")
    card = await party("ana: click Natural Charmer")
    assert ("Natural Charmer" in card, party.who("Sar").used) == (True, ("Natural Charmer",))
    party.dice.show(*[1] * 6, *[4] * 4, 1, 1)
    assert "Feral Strength" not in await party("ana: /attack target:Mark")
    card = await party("ana: click Natural Brawler")
    assert ("Feral Strength" in card, party.who("Mark").wounds) == (True, 4 + 3 + 2 + 8 - 2)


async def test_a_speech_reaches_those_who_are_picked(party):
    await party("bo: /strain amount:3", "ana: /check character:Sar skill:Leadership use:inspiring rolled:s")
    await party("ana: click Inspiring Rhetoric", "ana: choose Pash")
    assert party.who("Pash").strain == 2


async def test_only_the_opponents_player_pays_for_a_counter(party):
    await party.refuses("ana: /check skill:Charm against:Pash counter:congenial", "Only their player")
    await party("/check character:Mark skill:Charm against:Pash counter:congenial")
    assert (pool(party), party.who("Pash").strain) == (dice("ggrp"), 1)


async def test_a_doctors_talents(party):
    await party("ana: /wound amount:20")
    assert "Stimpack Specialization" in await party("bo: /recover stimpack target:Low healer:Doc")
    assert "Surgeon" in await party("bo: /recover medicine target:Low healer:Doc use:master doctor rolled:ss")
    assert (pool(party), party.who("Low").wounds, party.who("Doc").strain) == (dice("yyygp"), 10, 2)
    await party("/recover rest target:Low days:2 healer:Doc")
    assert party.who("Low").wounds == 6


async def test_a_treatment_is_headed_by_its_wounds_and_not_its_strain(party):
    await party("ana: /wound amount:6", "ana: /strain amount:2")
    card = await party("bo: /recover medicine target:Low healer:Doc rolled:2 success 1 advantage")
    assert ("Low: 4 wounds healed" in card, "1 strain healed" in card) == (True, True)


async def test_odds_count_talents_and_spend_nothing(party):
    card = await party("ana: /odds target:Mark use:frenzied attack 2")
    assert ("Feral Strength: +2 damage" in card, "Frenzied Attack" in card, party.who("Low").strain) == (True, True, 0)
    assert "Dark Vision" in await party("ana: /odds character:Sar skill:Perception dice:kk use:dark vision")


async def test_odds_name_a_technique(party):
    assert "Presence 4 by Makashi Technique" in await party("ana: /odds character:Sar target:Mark")


async def test_d6_has_no_talents(d6):
    await d6.refuses("ana: /check skill:dodge use:stalker", "use names a species' ability, and Kell has none")


async def test_the_talents_of_a_turn_are_on_its_card(ffg):
    await ffg(
        "ana: /character weapon name:Vibroknife",
        "ana: /character weapon name:Vibro-ax",
        "ana: /character set stats:quick draw, fearsome 1, stim application, force rating 1, power sense",
        "/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3",
        "/encounter start range:engaged",
        "ana: /encounter join rolled:5 success",
        "/encounter join character:Vorn rolled:1 success",
        "click Begin",
    )
    assert "Quick Draw" in await ffg("ana: click Draw Vibro")
    ffg.dice.show(*[face("ability", "")] * 2, face("difficulty", ""))
    assert "Afraid" in await ffg("ana: click Fearsome")
    ffg.dice.show(face("ability", "s"), face("ability", ""), *[face("difficulty", "")] * 2)
    await ffg("ana: click Stim Application", "ana: click Brawn +1", "ana: click Kira")
    assert (ffg.who("Kira").strain, ffg.who("Kira").turn.maneuvers) == (4, 0)
    await ffg("ana: /force power:Sense rolled:2 light")
    assert "2 Force points lapsed unspent" in await ffg("/next")
    assert "Field Commander" in await ffg("/help topic:field commander")
