"""`/table settings pings:true`."""

import pytest

GUARD = "/character new-ffg name:Guard kind:rival wounds:30 soak:0"


@pytest.fixture
async def pinging(ffg):
    await ffg(GUARD, "/stage on:Guard", "/table settings pings:true")
    return ffg


async def notified(table, line):
    """Play a line. Give the names of those whom Discord would notify, and the number of calls that it took."""
    before = len(table.env.http_requests)
    await table(line)
    calls = table.env.http_requests[before:]
    names = {str(member.id): name for name, member in table.server.members.items()}
    people = []
    for call in calls:
        message = call.json.get("data", call.json)
        if message.get("content"):
            assert call.method == "POST", "an edit notifies nobody"
            assert call.json.get("type") != 7, "an edit notifies nobody"
            assert not message.get("flags")
            assert message["allowed_mentions"]["parse"] == []
            for user in message["allowed_mentions"]["users"]:
                assert f"<@{user}>" in message["content"]
                people.append(names[str(user)])
    return people, len(calls)


async def join(table, *rolls):
    await table("/encounter start", *(f"/encounter join character:{name} rolled:{roll}" for name, roll in rolls))


async def test_it_is_off_until_a_gm_turns_it_on(ffg):
    assert await notified(ffg, "bo: /attack target:Kira rolled:s") == ([], 1)
    await ffg.refuses("bo: /table settings pings:true", "Only a GM")
    await ffg("/table settings pings:true", "/table settings pings:false")
    assert await notified(ffg, "bo: /attack target:Kira rolled:s") == ([], 1)


async def test_an_attack_notifies_whoever_applies_it_once(pinging):
    assert await notified(pinging, "bo: /attack target:Kira rolled:s") == (["ana"], 1)
    assert await notified(pinging, "bo: /attack target:Guard rolled:saaa") == (["gm"], 1)
    assert await notified(pinging, "bo: click Critical") == ([], 1)
    assert await notified(pinging, "click Apply") == ([], 1)
    assert await notified(pinging, "bo: /attack target:Guard rolled:f") == ([], 1)


async def test_a_gms_attack_notifies_only_a_player_who_can_react(pinging):
    shot = "/attack character:Guard target:Kira weapon:Blaster pistol rolled:s"
    assert await notified(pinging, shot) == ([], 1)
    await pinging("ana: /character set stats:reflect 1")
    assert await notified(pinging, shot) == (["ana"], 1)


async def test_a_redrawn_card_notifies_in_a_message_of_its_own_and_drops_its_old_ping(pinging):
    card = await pinging("bo: /attack target:Guard rolled:s")
    await pinging("bo: click Retarget")
    assert await notified(pinging, "bo: choose Kira") == (["ana"], 2)
    assert not pinging.answer(card.result).messages[0].content


async def test_an_attack_that_spreads_to_another_s_character_waits_for_a_gm(pinging):
    await pinging("bo: /attack target:Kira weapon:Frag grenade range:short rolled:saa", "bo: click Blast")
    assert await notified(pinging, "bo: choose Guard") == (["gm"], 2)


async def test_a_turn_notifies_all_who_can_take_it_but_never_whoever_moved_it_on(pinging):
    await join(pinging, ("Kira", "sss"), ("Guard", "ss"), ("Dax", "s"))
    assert await notified(pinging, "click Begin") == (["ana", "bo"], 2)  # Either player may take the slot.
    assert await notified(pinging, "ana: click Take slot") == ([], 1)
    assert await notified(pinging, "ana: /next") == (["gm"], 2)  # The second call puts the last card away.
    assert await notified(pinging, "click End turn") == (["bo"], 2)
    assert await notified(pinging, "/encounter leave character:Kira") == ([], 2)


async def test_a_second_gm_does_not_notify_the_first(pinging):
    await pinging("/table gm user:@cy")
    await join(pinging, ("Guard", "ss"), ("Dax", "s"))
    assert await notified(pinging, "cy: /next") == ([], 2)


async def test_d6_tables_have_it_too(d6):
    await d6("/table settings pings:true", "/encounter start", "ana: /encounter join")
    assert await notified(d6, "/next") == (["ana"], 2)
