"""`/odds` through the real bot."""

from unittest.mock import AsyncMock

import pytest

from bot.engine.caller import Caller
from bot.engine.workers import Worker
from cogs import base
from tests.process.loopback import until


async def test_a_pool_needs_no_table(table):
    answer = await table("ana: /odds dice:yygpp")
    assert answer.private
    assert answer.title == "70.0% to succeed"
    assert "At least one Triumph 16.0%" in answer
    assert "At least one Despair 0.0%" in answer
    assert "On average 1.3 successes, 0.5 advantage" in answer
    assert "▰▰▰▰▰▰▰▱▱▱" in answer


async def test_it_works_in_a_dm(table):
    member = table.server.member("ana")
    answer = table.answer(await member.user.slash("odds", dice="yygpp"))
    assert answer.title == "70.0% to succeed"


async def test_difficulty_and_upgrades_build_the_pool(table):
    answer = await table("ana: /odds dice:ggg difficulty:easy upgrade:2 upgrade_difficulty:1")
    assert "Pool: 2 yellow, 1 green, 1 red" in answer
    assert answer.title == (await table('ana: /odds dice:yygr "a label"')).title


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ("dice:100y", ">99.9% to succeed"),
        ("dice:g99r", "<0.1% to succeed"),
        ("dice:g*", "100.0% to succeed"),
        ("dice:pp", "0.0% to succeed"),
        ("dice:w", "41.7% for a light side point"),
        ("dice:2D difficulty:7", "58.3% to reach 7 on 2D"),
        ("dice:1D difficulty:500", "<0.1% to reach 500 on 1D"),
        ("dice:2d10 difficulty:20", "1.0% to reach 20 on 2d10"),
        ("dice:d4-9", "Odds of 1d4-9"),
    ],
)
async def test_the_headline(table, options, title):
    answer = await table(f"ana: /odds {options}")
    assert answer.title == title
    assert answer.text.count("\n") < 25


async def test_a_wide_chart_goes_up_in_round_steps(table):
    assert "81.0% 20 or more" in await table("ana: /odds dice:d100")
    assert "20.1% 800 or more" in await table("ana: /odds dice:d1000")


async def test_a_code_follows_the_tables_settings(d6):
    assert "58.3% Easy (7)" in await d6("/table settings easy:7", "ana: /odds dice:2D")
    assert (await d6("ana: /odds dice:2d6 difficulty:easy")).title == "58.3% to reach 7 on 2D"
    answer = await d6("/table settings wild_one:subtract", "ana: /odds dice:2D difficulty:easy")
    assert answer.title == "55.6% to reach 7 on 2D"


async def test_a_characters_injuries_apply_and_are_not_used_up(ffg):
    await ffg("/crit target:Kira rolled:37")
    before = ffg.dump()
    answer = await ffg("ana: /odds dice:yygp character:Kira")
    assert answer.title == "Kira: 70.0% to succeed"
    assert "Stinger: 1 purple" in answer
    assert ffg.dump() == before


async def test_a_characters_wounds_lower_a_code(table):
    await table(
        "/table setup rules:d6-wounds", "ana: /character new-d6 name:Kell strength:3D", "/wound target:Kell amount:4"
    )
    answer = await table("ana: /odds dice:3D difficulty:7 character:Kell")
    assert answer.title == "Kell: 58.3% to reach 7 on 2D"


async def test_an_ffg_attack(ffg):
    answer = await ffg("bo: /odds target:Kira")
    assert answer.private
    assert answer.title == "Dax: 70.0% to hit Kira"
    assert "Weapon: Blaster rifle" in answer
    assert "Target goes down 0.1%" in answer
    assert "Target goes down 70.0%" in await ffg("/wound target:Kira amount:5", "bo: /odds target:Kira")
    assert "Kira is down already" in await ffg("/wound target:Kira amount:7", "bo: /odds target:Kira")
    assert "Pool: 2 yellow, 1 green, 1 blue, 3 purple" in await ffg("bo: /odds target:Kira range:long dice:b")


async def test_a_gm_sees_minions_fall(ffg):
    await ffg("/character new-ffg name:Squad kind:minion count:3 wounds:5 soak:5")
    answer = await ffg("/odds target:Squad character:Dax")
    assert "At least one minion falls 70.0%" in answer
    assert "The whole group falls 0.0%" in answer


async def test_a_d6_attack(d6):
    answer = await d6("bo: /odds target:Kell range:short")
    assert answer.title == "Vessa: 90.4% to hit Kell"
    assert all(phrase in answer for phrase in ("Stamina Points", "Incapacitated", "Difficulty: 10 short range"))
    assert "rounds of stun" in await d6("bo: /odds target:Kell weapon:Stun pistol")
    assert "past resistance" in await d6("/table setup rules:d6-wounds", "bo: /odds target:Kell")


FFG_PAIR = (
    "/character new-ffg name:Boss kind:minion count:4 wounds:3 soak:0",
    "/character new-ffg name:Boss kind:nemesis wounds:30 strain:9 soak:14 stats:defense 2, adversary 3, silhouette 4",
)
D6_PAIR = (
    "/character new-d6 name:Boss kind:npc strength:2D",
    "/character new-d6 name:Boss kind:npc strength:7D armor:2D stats:dodge 9D",
)


@pytest.mark.parametrize(("rules", "pair"), [("ffg", FFG_PAIR), ("d6", D6_PAIR), ("d6-wounds", D6_PAIR)])
async def test_two_hidden_npcs_give_a_player_the_same_card(table, rules, pair):
    sheet = "new-ffg wounds:9 strain:9 soak:2" if rules == "ffg" else "new-d6 strength:3D"
    await table(f"/table setup rules:{rules}", f"ana: /character {sheet} name:Kira weapon:Blaster pistol")
    players, gms = [], []
    for harm, npc in enumerate(pair, 1):
        await table(npc, "/stage on:Boss", f"/wound target:Boss amount:{harm}")
        players.append((await table("ana: /odds target:Boss")).raw)
        gms.append((await table("/odds target:Boss character:Kira")).raw)
        opened = await table("/table settings npc_numbers:open", "ana: /odds target:Boss")
        assert opened.raw == gms[-1]
        await table("/table settings npc_numbers:hidden", "/character remove character:Boss")
    assert players[0] == players[1]
    assert "are hidden" in players[0]
    assert "down" not in players[0]
    assert gms[0] != gms[1]


async def test_a_player_cannot_ask_with_somebody_elses_character(ffg):
    await ffg("/character new-ffg name:Boss template:Officer", "/stage on:all")
    await ffg.refuses("ana: /odds target:Kira character:Boss", "a GM's character")
    await ffg.refuses("ana: /odds dice:yy character:Dax", "another player's character")


async def test_what_means_nothing_is_refused(d6):
    for options, phrase in {
        "": "Give dice",
        "difficulty:15": "Give dice",
        "dice:4D weapon:Knife": "name a target",
        "dice:4D range:short": "name a target",
        "dice:4D upgrade:1": "can be upgraded",
        "dice:4D character:Vessa upgrade:1": "means nothing",
        "target:Kell upgrade_difficulty:1": "means nothing",
        "dice:d100 character:Vessa": "plain dice",
        "dice:d100 difficulty:hard": "for plain dice",
        "dice:100d100": "1,000 different totals",
        "dice:101D": "100 dice",
        "dice:yyq": "yyq",
        "target:Vessa": "themself",
        "target:Kell range:500": "reaches 120 m",
    }.items():
        await d6.refuses(f"bo: /odds {options}", phrase)


async def test_an_attack_needs_a_table(table):
    await table.refuses("ana: /odds target:Kira", "no table")


async def test_small_odds_are_answered_in_one_call_and_late_ones_are_deferred(ffg, monkeypatch):
    think = AsyncMock(wraps=base.think)
    monkeypatch.setattr(base, "think", think)
    monkeypatch.setattr(base, "DEFER_AFTER_S", 20)
    assert "70.0%" in await ffg("bo: /odds target:Kira")
    think.assert_not_awaited()

    async def run_once_deferred(worker, job):
        await until(lambda: think.await_count)
        return job()

    monkeypatch.setattr(Worker, "run", run_once_deferred)
    monkeypatch.setattr(base, "DEFER_AFTER_S", 0)
    late = await ffg("bo: /odds target:Kira")
    assert late.private
    assert "70.0%" in late


async def test_an_attack_is_worked_out_in_another_process(ffg, monkeypatch):
    monkeypatch.delattr("bot.rules.ffg.combat.odds.assembled_odds")
    assert "70.0%" in await ffg("bo: /odds target:Kira")


async def test_only_an_attack_needs_a_place_in_the_queue(ffg):
    with ffg.env.bot.engine.work_queue.join(Caller(user=ffg.server.member("bo").id, channel=1)):
        await ffg.refuses("bo: /odds target:Kira", "still working on your last request")
        assert "70.0%" in await ffg("bo: /odds dice:yygpp")
