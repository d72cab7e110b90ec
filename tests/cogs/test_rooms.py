"""Where cards and pings go: from a GM's back room, and after a private answer."""

import discord
import pytest

from bot.offline.drawing import markdown

POST = ("POST", "/channels/*/messages")


@pytest.fixture
async def back(ffg):
    await ffg(
        "/table settings pings:true",
        "gm in #back: /table link channel:#table",
        "gm in #back: /character new-ffg name:Boss template:Dark adept",
    )
    return ffg


async def public(table, line, *channels):
    """Play a line, and give for each channel the public messages that it added."""
    stores = [table.env.backend.messages[table.server.channel(name).id] for name in channels]
    before = {id_ for store in stores for id_ in store}
    await table.players.act(line)
    hidden = discord.MessageFlags.ephemeral.flag
    return [[m for m in store.values() if m.id not in before and not m.flags & hidden] for store in stores]


def words(message):
    return markdown(" ".join(f"{e['title']} {e.get('description', '')}" for e in message.embeds), {}).plain


def stands_alone(message):
    return message.interaction_metadata is None and message.reference is None


@pytest.mark.parametrize("room", ["back", "back/notes"])
async def test_a_back_rooms_card_and_ping_reach_the_players(back, room):
    await back("/encounter start", "ana: /encounter join")
    await back.restart()
    [there], [here] = await public(back, f"gm in #{room}: /next", "table", room)
    assert (stands_alone(there), words(there)) == (True, words(here))
    assert (there.mention_user_ids, here.content) == ([back.server.member("ana").id], "")
    assert there.components == here.components != []


async def test_so_does_what_a_click_there_does(back):
    await back("ana: /character set stats:reflect 1")
    await back("gm in #back: /attack character:Boss target:Kira weapon:Blaster pistol rolled:s")
    [there], [] = await public(back, "gm in #back: click Apply", "table", "back")
    assert "Wounds 4/12" in words(there)


@pytest.mark.parametrize(
    "line",
    [
        "/status",
        "/roll dice:yy",
        "/check skill:Cool character:Boss show:me",
        "/character new-ffg name:Spy template:Officer",
        "/table unlink",
        "/board",
    ],
)
async def test_what_is_private_or_only_a_look_stays_in_the_back_room(back, line):
    assert await public(back, f"gm in #back: {line}", "table") == [[]]


async def test_a_linked_channel_where_players_play_is_no_back_room(back):
    await back("ana in #back: /wound amount:1")
    await back.restart()
    assert await public(back, "gm in #back: /wound target:Kira amount:1", "table") == [[]]
    assert await public(back, "/wound target:Kira amount:1", "back") == [[]]


async def test_the_back_room_can_be_where_the_table_was_set_up(table):
    await table("gm in #prep: /table setup rules:ffg", "gm in #game: /table link channel:#prep")
    await table("ana in #game: /character new-ffg name:Kira wounds:12 strain:11 soak:3")
    [[there]] = await public(table, "gm in #prep: /wound target:Kira amount:2", "game")
    assert "Wounds 2/12" in words(there)


async def test_the_gm_is_told_if_the_players_were_not(back):
    back.env.inject_error(*POST, status=403, code=50013)
    assert "The players were not told" in await back("gm in #back: /wound target:Kira amount:1")


@pytest.mark.parametrize(
    "lines",
    [
        ["/roll dice:yy show:gm"],
        ["/character new-ffg name:Boss template:Dark adept", "/stage on:Boss", "/wound target:Boss amount:3"],
        ["/table delete", "click Delete"],
        ["/wound target:Kiar amount:3", "click Use"],
    ],
    ids=["blind roll", "hidden number", "private card", "refusal's button"],
)
async def test_a_public_card_never_hangs_off_a_private_one(ffg, lines):
    for line in lines[:-1]:
        await ffg.attempt(line)
    [[card]] = await public(ffg, lines[-1], "table")
    assert stands_alone(card)


async def test_where_the_bot_may_not_post_the_card_follows_the_private_answer(ffg):
    ffg.env.inject_error(*POST, status=403, code=50001)
    assert [message.ephemeral for message in (await ffg("/roll dice:yy show:gm")).messages] == [True, False]
