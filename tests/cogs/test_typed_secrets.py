"""Discord shows everyone the options of a public answer, so a secret that is typed gets a private one."""

from itertools import combinations

import pytest

from tests.table import exported


def seen_by(answer):
    return ["private" if message.ephemeral else "public" for message in answer.messages]


@pytest.mark.parametrize("line", ["/roll dice:yyp label:Ambush", "/check skill:Stealth character:Dax rolled:ss"])
async def test_a_blind_roll_is_answered_privately_and_its_notice_posted_apart(ffg, line):
    answer = await ffg(f"{line} show:gm")
    assert seen_by(answer) == ["private", "public"]
    assert not [word for word in ("Ambush", "Stealth", "Dax") if word in answer]


async def test_a_characters_log_does_not_tell_whose_blind_roll_it_was(ffg):
    await ffg("/check skill:Stealth character:Dax show:gm", "bo: /check skill:Cool show:me")
    assert "/check" not in await ffg("ana: /log character:Dax")
    assert (await ffg("bo: /log character:Dax")).text.count("/check") == 1
    assert (await ffg("/log character:Dax")).text.count("/check") == 2


async def test_nor_does_undoing_it(ffg):
    await ffg("/crit target:Dax rolled:37", "/check skill:Stealth character:Dax show:gm")  # It uses up the Stinger.
    assert "Dax" not in await ffg("/undo")


async def test_an_onlooker_cannot_fill_the_history_with_blind_rolls(ffg):
    await ffg.refuses("cy: /roll dice:d6 show:gm", "no character")


@pytest.mark.parametrize(
    "line", ["/wound amount:3", "/strain amount:2", "/heal wounds:1", "/crit rolled:5", "/crit modifier:10"]
)
async def test_numbers_typed_for_a_hidden_ffg_npc_are_kept_from_view(ffg, line):
    await ffg("/character new-ffg name:Boss template:Dark adept", "/stage on:all", "/wound target:Boss, Kira amount:3")
    assert seen_by(await ffg(f"{line} target:Boss")) == ["private", "public"]
    assert seen_by(await ffg(f"{line} target:Kira")) == ["public"]
    await ffg("/table settings npc_numbers:open")
    assert seen_by(await ffg(f"{line} target:Boss")) == ["public"]


@pytest.mark.parametrize(
    "line", ["/hit damage:9 resist:8", "/hit damage:9 grip:8", "/attack character:Vessa resist:8", "/wound amount:2"]
)
async def test_so_are_those_for_a_hidden_d6_npc(d6, line):
    await d6("/character new-d6 name:Boss template:Dark adept", "/stage on:all")
    assert seen_by(await d6(f"{line} target:Boss")) == ["private", "public"]
    assert seen_by(await d6("/hit damage:1 target:Boss")) == ["public"]


async def test_a_copy_of_a_hidden_sheet_is_made_in_private(ffg):
    await ffg("/character new-ffg name:Boss template:Dark adept")
    assert (await ffg("/character new-ffg name:Twin template:Boss kind:pc player:cy")).private


CALLS = {"answer": "/interactions/*", "post": "/channels/*/messages", "follow-up": "/webhooks/*"}


@pytest.mark.parametrize("status", [403, 404])
@pytest.mark.parametrize("failing", [c for n in (1, 2, 3) for c in combinations(CALLS, n)], ids="+".join)
async def test_what_was_typed_never_shows_whichever_calls_fail(ffg, failing, status):
    await ffg("/character new-ffg name:Boss template:Dark adept", "/stage on:Boss")
    await exported(ffg)
    lines = ["/roll dice:yy show:gm", "/wound target:Boss amount:3", "gm in #new: /table restore file:table.json"]
    for line in lines:
        ffg.env.backend.faults.clear()
        for call in failing:
            ffg.env.inject_error("*", CALLS[call], status=status, times=None if call != "answer" else 1)
        result = await ffg.players.act(line)
        assert result.response is None or result.response.ephemeral
        if "post" not in failing:
            assert [message.ephemeral for message in result.followups] == [False]
        elif result.response is None:
            assert not result.followups
