"""Play by post: the style, reminders, what happens when time runs out, and the promises that orders keep."""

import random

import pytest

from bot.rules.fight.turn import Turn
from bot.rules.orders import guard
from tests.cogs.test_orders import JEDI, PC, both_games, duel, said
from tests.table import exported


def reminded(table, cards):
    names = {f"<@{member.id}>": name for name, member in table.server.members.items()}
    texts = [said(card) for card in cards if "still waiting" in said(card)]
    return [name for text in texts for mention, name in names.items() if mention in text]


async def test_the_post_style_says_what_it_turns_on_and_live_turns_it_off(table):
    card = await table("/table setup rules:d6 style:post")
    assert (card.title, "24 hours" in card, "lands at once" in card) == ("The table is ready", True, True)
    settings = table.settings()
    assert (settings.pings, settings.apply, settings.remind) == (True, "auto", "24 hours")
    await table.refuses("ana: /table setup rules:d6 style:live", "Only a GM")
    await table.refuses("/table settings remind:soon", "30 days")
    await table("/table setup rules:d6-wounds")
    assert table.settings().remind == "24 hours"
    await table("/table setup rules:d6 style:live")
    assert (table.settings().pings, table.settings().remind) == (False, "off")


async def test_a_table_without_remind_has_no_timer(skirmish, wait):
    assert (await wait(hours=100), skirmish.query("SELECT * FROM timers")) == ([], [])


async def test_everyone_who_can_take_the_slot_is_reminded_once_and_without_pings(skirmish, wait):
    await skirmish("/table settings remind:12h")
    assert await wait(hours=11) == []
    await skirmish("ana: /roll dice:d10")  # It is not what the table is waiting for.
    assert reminded(skirmish, await wait(hours=1.1)) == ["ana", "bo"]
    assert await wait(hours=100) == []
    await skirmish("bo: click Take slot")
    assert reminded(skirmish, await wait(hours=13)) == ["bo"]


@pytest.mark.parametrize("line", ["/table settings remind:off", "/encounter end"])
async def test_a_timer_goes_when_there_is_nothing_to_time(skirmish, wait, line):
    await skirmish("/table settings remind:2 minutes", line)
    assert (await wait(hours=1), skirmish.query("SELECT * FROM timers")) == ([], [])


async def test_a_long_outage_brings_one_reminder_and_then_the_whole_wait(skirmish, wait):
    await skirmish("/table settings remind:12 hours", "bo: /character orders absent:cover")
    await skirmish.env.bot.drain()
    assert await wait(hours=500) == []
    seen = len(skirmish.cards())
    await skirmish.restart()
    await skirmish.restart()
    await wait(hours=11)
    assert [reminded(skirmish, [card]) for card in skirmish.cards()[seen:]] == [["ana", "bo"]]
    played, _ = await wait(hours=1.1)
    assert (played.title, skirmish.turn()) == ("Round 1: Dax, by orders", (1, "Vorn"))
    await skirmish.tap("bo", played, "Undo")
    assert (await wait(hours=11), skirmish.turn()) == ([], (1, "pc slot"))


@both_games
async def test_an_unanswered_reaction_is_take_it(table, wait, rules):
    await duel(table, rules, style="post", before=["ana: /character set stats:dodge 1"] * (rules != "d6"))
    await table("click Play NPCs")
    assert reminded(table, await wait(hours=25)) == ["ana"]
    await wait(hours=24)
    assert ([hit.state for hit in table.attacks()], table.turn()) == (["landed"], (1, "Dax"))


async def test_a_further_hit_that_orders_buy_after_the_time_ran_out_is_timed_too(table, wait):
    gunner = "/character new-ffg name:Gunner kind:rival wounds:9 soak:3 weapon:Heavy repeating blaster stats:brawn 6"
    await table("/table setup rules:ffg-core style:post", JEDI, gunner, "/encounter start")
    await table("ana: /encounter join rolled:f", "/encounter join character:Gunner rolled:s", "click Begin")
    table.dice.show(4, 4, 5, 1, 1, 1)  # Four successes, and two advantage from the aim.
    await table("click Play NPCs")
    await wait(hours=49)
    assert (table.attacks()[0].awaiting, table.turn()) == ([table.who("Naro").id], (1, "Gunner"))
    await wait(hours=49)
    assert table.turn() == (1, "Naro")


async def test_time_never_applies_a_hit_that_is_the_gms_to_apply(skirmish, wait):
    await skirmish("/table settings remind:1 hour", "bo: /attack target:Vorn rolled:s", "bo: click End turn")
    assert reminded(skirmish, await wait(hours=9)) == ["gm"]
    assert len(skirmish.waiting()) == 1


async def test_a_reminder_goes_to_the_players_and_not_to_a_back_room(skirmish, wait):
    await skirmish("gm in #den: /table link channel:table", "gm in #den: /table settings remind:1 hour")
    assert reminded(skirmish, await wait(hours=1.5)) == ["ana", "bo"]


async def test_a_restored_table_is_timed_again(skirmish, wait):
    await skirmish("/table settings remind:1 hour")
    await exported(skirmish)
    await skirmish("gm in #new: /table restore file:table.json")
    await wait(hours=1.5)
    assert reminded(skirmish, skirmish.cards("new")) == ["ana", "bo"]


@both_games
async def test_three_rounds_by_post_with_one_player_away_and_restarts_between_turns(table, wait, rules):
    before = [f"cy: /character {PC[rules]} name:Roa", "cy: /character orders react:wise"]
    before += ["ana: /character orders absent:fight", *["ana: /character set stats:dodge 1"] * (rules != "d6")]
    await duel(table, rules, style="post", before=before)
    for _ in range(30):  # From here on, ana does nothing.
        round_, whose = table.turn()
        if round_ > 3:
            break
        await table.restart()
        live = table.cards()[-1] if table.cards()[-1].buttons else table.cards()[-2]
        if "Play NPCs" in live.options:
            await table("click Play NPCs")
        elif whose == "Roa":
            await table("cy: click Play for me")
        elif whose == "pc slot":
            await table("cy: click Take slot")
        else:
            assert reminded(table, await wait(hours=24.1)) == ["ana"]
            await table.restart()
            await wait(hours=24.1)
    assert (table.turn()[0], table.waiting()) == (4, [])
    turns = [(turn.round, turn.who.name) for turn in table.records("past_turn", Turn) if turn.made]
    assert set(turns) == {(round_, name) for round_ in (1, 2, 3) for name in ("Dax", "Hunter", "Roa")}
    assert [round_ for round_, name in turns if name == "Dax"] == [1, 2, 3]  # In D6, the others may shoot twice.


@both_games
async def test_the_gm_is_told_once_when_orders_have_had_their_round(table, wait, rules):
    orders = ["ana: /character orders absent:cover", "/character orders character:Hunter absent:cover"]
    await duel(table, rules, style="post", before=orders)
    told = [card for card in await wait(hours=1000) if "nobody at the table" in said(card)]
    assert [said(card).split(",")[0] for card in told] == [f"<@{table.server.members['gm'].id}>"]
    assert (table.turn()[0], await wait(hours=1000)) == (2, [])
    await table("/next")
    assert reminded(table, await wait(hours=25))


def actions_after(table, number):
    return table.query("SELECT number, user FROM actions WHERE number > ? ORDER BY number DESC", number)


@both_games
@pytest.mark.parametrize("seed", range(3))
async def test_orders_keep_their_promises(table, wait, monkeypatch, rules, seed):
    """They never pass a reserve, never play anyone in two rounds unattended, and can always be undone."""
    chance, is_ffg = random.Random(seed), rules == "ffg-core"
    table.dice.seeded.seed(seed)
    rehearse = guard.allows

    def without_peeking(*args):
        dice = table.dice.seeded.getstate()
        allowed = rehearse(*args)
        assert table.dice.seeded.getstate() == dice
        return allowed

    monkeypatch.setattr(guard, "allows", without_peeking)
    reserves = {"Dax": chance.randint(3, 9), "Naro": chance.randint(3, 9)}
    naro = (
        "new-ffg wounds:900 strain:12 soak:3 weapon:basic lightsaber stats:brawn 1, reflect 1" if is_ffg else PC[rules]
    )
    before = [f"bo: /character {naro} name:Naro", f"ana: /character set stats:{'dodge 3' if is_ffg else 'cp 6'}"]
    for user, name in (("ana", "Dax"), ("bo", "Naro")):
        before.append(f"{user}: /character orders react:always absent:fight reserve:{reserves[name]}")
    if is_ffg:  # With no skill and a high crit rating, nothing that the Hunter does costs anyone strain.
        before += ["/character set character:Hunter stats:ranged heavy 0"]
        before += ["ana: /character set stats:agility 1, ranged heavy 0, dodge 1"]
    await duel(table, rules, style="post", before=[*before, "/character orders character:Hunter absent:fight"])
    users = {member.id: name for name, member in table.server.members.items()}
    floor = {name: min(reserve, table.game().means(table.who(name)).spare) for name, reserve in reserves.items()}
    played = 0
    for _ in range(8):
        user = chance.choice(["ana", "bo", "gm"])
        whose = " character:Hunter target:" + chance.choice([*reserves]) if user == "gm" else ""
        await table(f"{user}: /character orders go:{chance.choice(['true', 'false'])}{whose}")
        await table("/encounter show", f"/roll dice:d{chance.randint(2, 20)}")
        ((last,),), was = table.query("SELECT max(number) FROM actions"), table.snapshot()
        since = table.present_turn().id
        if chance.random() < 0.5:
            await table("/next")
        await wait(hours=chance.choice([50, 1000]))
        turns = [turn for turn in table.records("past_turn", Turn) if turn.by_orders and turn.id >= since]
        played += len(turns)
        assert len({(turn.who.id, turn.round) for turn in turns}) == len({turn.who.id for turn in turns})
        assert all(table.game().means(table.who(name)).spare >= least for name, least in floor.items())
        if chance.random() < 0.4:
            for number, actor in actions_after(table, last):
                await table(f"{users[actor]}: /undo action:{number}")
            assert sorted(table.snapshot()) == sorted(was)
    assert played >= 8
