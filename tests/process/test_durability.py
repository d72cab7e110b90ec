"""Every answered action is stored once, whatever arrives together and however the process ends."""

import asyncio
from collections import Counter

from tests.process.host import HIT, KILL, wounds_in
from tests.process.loopback import until


async def test_200_hits_at_once_on_one_character_each_land_once(host, discord):
    answers = await asyncio.gather(*(discord.slash(1, "hit", **HIT) for _ in range(200)))
    assert sorted(map(wounds_in, answers)) == list(range(1, 201))
    assert await host.wounds(1) == 200


async def test_a_hit_is_answered_in_one_call_after_its_commit(host, discord):
    discord.answering.clear()
    calls = discord.calls["interactions"]
    answer = await discord.deliver(discord.command(1, "hit", **HIT))
    await until(lambda: discord.calls["interactions"] > calls)
    assert host.query("SELECT body ->> 'wounds' FROM records WHERE kind = 'character'") == [(1,)]
    discord.answering.set()
    assert wounds_in(await answer) == 1
    assert await host.stop() == 0
    assert (discord.calls["interactions"], discord.calls["webhooks"], discord.posts) == (calls + 1, 0, [])


async def test_a_repeated_interaction_is_silent_even_after_a_restart(host, discord):
    hit, calls = discord.command(1, "hit", **HIT), discord.calls["interactions"]
    await asyncio.gather(discord.ask(hit), discord.ask(hit))
    await host.stop(KILL)
    await host.start()
    repeat = await discord.deliver(hit)
    assert await host.wounds(1) == 1
    await host.stop()
    assert not repeat.done()
    assert discord.calls["interactions"] == calls + 2


async def test_a_double_click_acts_once(host, discord):
    card = await discord.slash(1, "hit", target="Tank", damage="1", weapon="Blaster rifle", triumph=2, successes=0)
    for label in ("Critical", "Undo"):
        [(before,)] = host.query("SELECT count(*) FROM actions")
        answers = await asyncio.gather(*(discord.ask(discord.click(1, card.button(label))) for _ in range(5)))
        assert host.query("SELECT count(*) FROM actions") == [(before + 1,)]
        card = answers[0]


async def test_a_kill_under_load_keeps_every_answered_hit_and_half_of_none(host, discord):
    channels, answered = [1, 2, 3, 4], Counter()
    await host.set_up(*channels[1:])

    async def play(channel):
        while True:
            total = wounds_in(await discord.slash(channel, "hit", **HIT))
            answered[channel] = max(answered[channel], total)

    for hits in (20, 90, 170):
        players = [asyncio.create_task(play(channel)) for channel in channels * 5]
        await until(lambda hits=hits: answered.total() >= hits)
        await host.stop(KILL)
        for player in players:
            player.cancel()
        await asyncio.gather(*players, return_exceptions=True)
        await host.start()
        journalled = dict(
            host.query(
                "SELECT table_id, count(*) FROM actions WHERE unpack(packed_entry) ->> 'command' = '/hit' GROUP BY 1"
            )
        )
        for channel in channels:
            assert answered[channel] <= await host.wounds(channel) == journalled[channel] <= answered[channel] + 5
            answered[channel] = journalled[channel]
        assert host.query("PRAGMA integrity_check") == [("ok",)]


async def test_sigterm_finishes_what_is_in_flight_turns_the_rest_away_and_exits_0(host, discord):
    discord.answering.clear()
    calls = discord.calls["interactions"]
    in_flight = [await discord.deliver(discord.command(1, "hit", **HIT)) for _ in range(20)]
    await until(lambda: discord.calls["interactions"] == calls + 20)
    host.process.terminate()
    await until(lambda: "Stopping" in host.log)
    late = await discord.deliver(discord.command(1, "hit", **HIT))
    await until(lambda: discord.calls["interactions"] == calls + 21)
    discord.answering.set()
    assert await host.exit_status() == 0
    assert sorted(wounds_in(answer.result()) for answer in in_flight) == list(range(1, 21))
    assert "restarting" in late.result().text
    await host.start()
    assert await host.wounds(1) == 20
