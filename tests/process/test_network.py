"""Discord drops the gateway, rate-limits, fails, or loses an answer."""

import asyncio

import pytest

from tests.process.host import HIT, wounds_in
from tests.process.loopback import IDENTIFY, RESUME, Fault, until

CALLBACK = "callback$"
RATE_LIMITED = {"message": "You are being rate limited.", "retry_after": 0.05, "global": False}


async def test_a_reconnect_resumes_and_replayed_hits_land_once(host, discord):
    seen, missed = discord.command(1, "hit", **HIT), discord.command(1, "hit", **HIT)
    await discord.ask(seen)
    await discord.hang_up(4000)
    await discord.deliver(seen)
    assert wounds_in(await discord.ask(missed)) == 2
    assert await host.wounds(1) == 2
    assert [greeting["op"] for greeting in discord.greetings] == [IDENTIFY, RESUME]


@pytest.mark.parametrize("fault", [Fault(CALLBACK, 429, RATE_LIMITED), Fault(CALLBACK, 502)], ids=["429", "502"])
async def test_an_answer_that_is_turned_back_is_sent_again_and_hits_once(host, discord, fault):
    discord.faults.append(fault)
    assert wounds_in(await discord.slash(1, "hit", **HIT)) == 1
    assert await host.wounds(1) == 1
    assert (discord.faults, discord.posts) == ([], [])


async def test_an_answer_that_arrived_behind_a_500_is_not_posted_again(host, discord):
    calls = discord.calls["interactions"]
    discord.faults.append(Fault(CALLBACK, 500, after_acting=True))
    assert wounds_in(await discord.slash(1, "hit", **HIT)) == 1
    assert await host.stop() == 0
    assert (discord.calls["interactions"], discord.posts) == (calls + 2, [])


@pytest.mark.parametrize(
    "fault", [Fault(CALLBACK, 404, {"code": 10062}), Fault(CALLBACK, None)], ids=["too late", "connection cut"]
)
async def test_an_answer_lost_after_its_commit_is_posted_to_the_channel(host, discord, fault):
    discord.faults.append(fault)
    await discord.deliver(discord.command(1, "hit", **HIT))
    await until(lambda: discord.posts)
    assert wounds_in(discord.posts[0]) == await host.wounds(1) == 1
    assert wounds_in(await discord.ask(discord.click(1, discord.posts[0].button("Undo")))) == 0


async def test_a_hit_that_can_be_told_to_nobody_is_still_in_the_log(host, discord):
    discord.faults += [Fault(CALLBACK, 404, {"code": 10062}), Fault("messages$", 403, {"code": 50001})]
    await discord.deliver(discord.command(1, "hit", **HIT))
    await until(lambda: "Could not post action #3" in host.log)
    assert "**#3** Tank: 1 wound" in (await discord.slash(1, "log")).text


async def test_clicks_behind_a_slow_redraw_are_acknowledged_at_once_and_the_newest_is_drawn_last(host, discord):
    card = await discord.slash(1, "destiny", light=9)
    clicks = [discord.click(1, card.button("Spend light")) for _ in range(4)]
    discord.calls.clear()
    discord.answering.clear()
    answers = []
    for light, click in zip((8, 7, 6, 5), clicks, strict=True):
        await discord.deliver(discord.command(1, "destiny", light=light))  # So that each click has more to draw.
        await until(lambda: discord.calls["interactions"] == 2 * len(answers) + 1)
        answers.append(await discord.deliver(click | {"message": clicks[0]["message"]}))
        await until(lambda: discord.calls["interactions"] == 2 * len(answers))
    assert discord.calls["webhooks"] == 0
    discord.answering.set()
    first, *others = await asyncio.gather(*answers)
    assert await host.stop() == 0
    assert "8 light" in first.text
    assert [other.text for other in others] == ["", "", ""]
    [last] = discord.edits
    assert "5 light" in last.text
    assert discord.posts == []


async def test_a_click_whose_answer_is_lost_edits_its_card_and_posts_no_other(host, discord):
    card = await discord.slash(1, "destiny", light=2)
    discord.faults += [Fault(CALLBACK, 404, {"code": 10062}), Fault("messages$", 403)]
    await discord.deliver(discord.click(1, card.button("Spend light")))
    await until(lambda: discord.posts)
    assert await host.stop() == 0
    assert "1 light" in discord.posts[0].text
    assert [fault.path for fault in discord.faults] == ["messages$"]


async def test_an_unknown_kind_of_channel_is_refused_and_shares_no_table(host, discord):
    def in_a_new_kind(interaction):
        return interaction | {"channel": interaction["channel"] | {"type": 99}}

    refusal = await discord.ask(in_a_new_kind(discord.command(7, "table setup", rules="ffg")))
    assert refusal.refused
    assert "kind of channel" in refusal.text
    suggested = await discord.ask(in_a_new_kind(discord.command(7, "hit", "target", target="")))
    assert suggested.data["choices"] == []
    assert host.query("SELECT id FROM channels") == [(1,)]


async def test_a_deferral_that_arrived_behind_a_cut_connection_gets_its_answer(host, discord):
    discord.faults.append(Fault(CALLBACK, None, after_acting=True))
    await discord.slash(2, "table export")
    await until(lambda: discord.edits)
    assert "no table here" in discord.edits[0].text
    assert "Could not defer" in host.log


async def test_late_suggestions_are_one_line_of_the_log(host, discord):
    discord.faults.append(Fault(CALLBACK, 404, {"code": 10062}))
    await discord.deliver(discord.command(1, "hit", "target", target=""))
    await until(lambda: "Could not send suggestions" in host.log)
    assert "ERROR" not in host.log
