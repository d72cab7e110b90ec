"""Reverse: taking off one old hit, and leaving the rest."""

import random
from types import SimpleNamespace

import pytest

from bot.engine import past


def last(table):
    return table.query("SELECT max(number) FROM actions")[0][0]


async def hit_then(table, hit, *later):
    """Play a hit and some later lines, and ask to undo the hit. Give its number."""
    await table(hit)
    number = last(table)
    await table(*later)
    await table.refuses(f"/undo action:{number}")
    return number


async def test_it_happens_once_stubs_the_card_and_can_be_undone(ffg):
    hit = await ffg("ana: /hit target:Kira damage:8")
    await ffg("/wound target:Kira amount:2")
    offer = await ffg.refuses("ana: /undo")
    assert (offer.title, offer.buttons) == ("Reverse #4 alone?", ["Reverse"])
    assert "Reversed #4" in await ffg("ana: click Reverse")
    assert (ffg.wounds("Kira")[0], ffg.answer(hit.result).title, ffg.answer(hit.result).controls) == (2, "Reversed", [])
    await ffg.refuses("ana: click Reverse", "reversed already")
    assert "Reverse" not in (await ffg.refuses("/undo action:4")).buttons
    await ffg("ana: /undo")
    assert (ffg.wounds("Kira")[0], ffg.answer(hit.result).text) == (7, hit.text)
    await ffg("ana: click Reverse")
    assert ffg.wounds("Kira")[0] == 2


async def test_it_is_only_for_harm_and_for_whoever_may_undo_it(ffg):
    await ffg("ana: /wound amount:5", "ana: /heal wounds:1", "ana: /wound amount:1")
    assert (await ffg.refuses("ana: /undo action:5")).buttons == []
    await ffg.refuses("ana: /undo action:4")
    await ffg("/character transfer character:Kira player:bo")
    await ffg.refuses("ana: click Reverse", "Ask a GM")


async def test_healing_that_the_hit_used_up_is_not_taken_from_a_later_one(ffg):
    await hit_then(ffg, "ana: /wound amount:5", "ana: /heal wounds:5", "ana: /wound amount:3")
    await ffg("click Reverse")
    assert ffg.wounds("Kira")[0] == 3


async def test_an_attack_takes_its_later_critical_with_it_and_offers_no_more(ffg):
    await ffg("/crit target:Kira rolled:12")
    earlier = ffg.injuries("Kira")
    await hit_then(
        ffg, "/attack character:Dax target:Kira rolled:1 success 6 advantage", "click Crit", "ana: /wound amount:1"
    )
    assert len(ffg.injuries("Kira")) == 2
    assert "Reversed #6, #7" in await ffg("click Reverse")
    assert (ffg.wounds("Kira")[0], ffg.injuries("Kira"), ffg.attacks()[0].state) == (1, earlier, "discarded")


async def test_a_volley_and_a_fall_come_off_whole(ffg):
    await ffg("/character new-ffg name:Thug kind:rival count:2 wounds:9 soak:2 weapon:Blaster pistol")
    await ffg("/attack character:Thug target:Kira dice:9y")
    await hit_then(ffg, "click Apply", "ana: /strain amount:1")
    await ffg("click Reverse")
    assert (ffg.wounds("Kira")[0], ffg.strain("Kira")[0]) == (0, 1)
    await hit_then(ffg, "bo: /hazard kind:fall amount:short rolled:1 failure", "bo: /wound amount:1")
    await ffg("click Reverse")
    assert (ffg.wounds("Dax")[0], ffg.strain("Dax")[0]) == (1, 0)


async def test_whoever_it_killed_or_dropped_gets_up(d6):
    await hit_then(d6, "/hit target:Vessa damage:50 resist:1", "/character rename character:Vessa name:Ves")
    await d6("click Reverse")
    assert (d6.stamina("Ves"), d6.state("Ves"), d6.statuses("Ves")) == ((12, 12), "", {})
    await hit_then(d6, "/hit target:Ves damage:9 resist:1 grip:1", "/character rename character:Ves name:Vessa")
    await d6("click Reverse")
    assert (d6.statuses("Vessa"), d6.who("Vessa").in_hand) == ({}, "Blaster pistol")


async def test_it_refuses_where_there_is_no_telling(d6, monkeypatch):
    await hit_then(
        d6, "/stun target:Kell damage:9 resist:1", "/stun target:Kell damage:4 resist:1", "/wound target:Kell amount:1"
    )
    await d6.refuses("click Reverse", "stunned again")
    await hit_then(d6, "/wound target:Vessa amount:3", "/wound target:Vessa amount:40")
    await d6.refuses("click Reverse", "has died since")
    monkeypatch.setattr(past, "MOST_ACTIONS", 1)
    await d6.refuses("click Reverse", "Too much has happened")


async def test_a_destroyed_craft_comes_back_with_its_crew(d6):
    await d6("ana: /vehicle new name:Wing template:Y-wing", "ana: /vehicle crew vehicle:Wing")
    crew = d6.who("Kell")
    await hit_then(d6, "/wound target:Wing amount:30", "/character rename character:Wing name:Gold")
    await d6("click Reverse")
    assert (d6.state("Gold"), d6.who("Kell")) == ("", crew)


FFG = ["/wound target:{} amount:{}", "/strain target:{} amount:{}", "/heal target:{} wounds:{}"]
STAMINA = ["/wound target:{} amount:{}", "/wound target:{} amount:{}", "/heal target:{} stamina:{}"]
LEVELS = ["/hit target:{} damage:1{} resist:9", "/hit target:{} damage:1{} resist:7", "/heal target:{} wounds:1"]
CASES = {
    "person": ("ffg", "/character new-ffg name:{} kind:pc wounds:8 strain:20 soak:2", FFG, "wounds strain"),
    "core": ("ffg-core", "/character new-ffg name:{} kind:pc wounds:8 strain:20 soak:2", FFG, "wounds"),
    "minions": ("ffg-core", "/character new-ffg name:{} kind:minion count:3 wounds:4 soak:2", FFG, "wounds"),
    "craft": ("ffg", "/vehicle new name:{} template:YT-1300", FFG, "wounds strain"),
    "stamina": ("d6", "/character new-d6 name:{} kind:pc strength:3D rolled:40", STAMINA, "stamina dead"),
    "levels": ("d6-wounds", "/character new-d6 name:{} kind:pc strength:9D", LEVELS, "levels dead"),
}


@pytest.mark.parametrize("case", CASES)
async def test_whoever_has_hits_reversed_stands_as_a_twin_who_never_took_them(table, case):
    rules, new, lines, fields = CASES[case]
    table.dice.seeded = SimpleNamespace(randint=lambda *_: 2)  # So that the twins' dice agree.
    await table(f"/table setup rules:{rules}")
    compared = 0
    for seed in range(6):
        seeded, who, twin = random.Random(seed), f"Own{'abcdef'[seed]}", f"Twin{'abcdef'[seed]}"
        await table(new.format(who), new.format(twin))
        spared, hits = seeded.sample(range(4), 2), []
        for step in range(6):
            line, amount = seeded.choice(lines[:2] if step in spared else lines), seeded.randint(1, 7)
            await table.attempt(line.format(who, amount))
            if step in spared:
                hits.append(last(table))
            else:
                await table.attempt(line.format(twin, amount))
        await table(f"/character rename character:{who} name:{who}x")
        refusals = []
        for number in seeded.sample(hits, 2):
            await table.refuses(f"/undo action:{number}")
            if (answer := await table.attempt("click Reverse")).refused:
                refusals.append(answer.text)
        assert all("since, so this cannot" in text for text in refusals), refusals
        mended = table.who(f"{who}x")
        mended.validate()
        if not refusals:
            compared += 1
            assert [getattr(mended, name) for name in fields.split()] == [
                getattr(table.who(twin), name) for name in fields.split()
            ], seed
    assert compared >= 3
