"""`/table gm role`."""

import json

import pytest

from tests.table import exported


@pytest.fixture
async def staffed(ffg):
    """A table at which cy is a GM only by having a role."""
    ffg.server.member("cy", ffg.server.role("referee"))
    await ffg.refuses("cy: /stage", "Only a GM")
    await ffg.refuses("cy: /table gm role:referee", "Only a GM")
    assert f"<@&{ffg.server.role('referee').id}>" in (await ffg("/table gm role:referee")).raw
    return ffg


@pytest.mark.parametrize("removal", ["role:referee remove:true", "remove:true", "role:other"])
async def test_whoever_has_the_role_is_a_gm_until_it_is_taken_off(staffed, removal):
    await staffed.restart()
    await staffed("cy: /character new-ffg name:Guard template:Officer")
    await staffed.refuses("ana: /stage", "Only a GM")
    await staffed(f"cy: /table gm {removal}")
    await staffed.refuses("cy: /stage", "Only a GM")


@pytest.mark.parametrize(
    ("options", "phrase"),
    [
        ("role:@everyone", "Everyone has that role"),
        ("role:referee", "already"),
        ("role:other remove:true", "No such role"),
        ("user:ana role:other", "not both"),
        ("", "Give the user"),
        ("user:cy remove:true", "in Discord"),
        ("user:gm remove:true", "at least one GM"),
    ],
)
async def test_what_is_refused(staffed, options, phrase):
    await staffed.refuses(f"/table gm {options}", phrase)


async def test_their_channel_stays_a_back_room(staffed):
    await staffed("cy in #back: /table link channel:table", "cy in #back: /wound target:Kira amount:1")
    assert staffed.query("SELECT has_players FROM channels WHERE linked") == [(0,)]


async def test_a_ping_goes_to_the_named_gm_unless_one_with_the_role_is_acting(staffed):
    await staffed("/table settings pings:true", "/character new-ffg name:Guard template:Officer", "/stage on:Guard")
    waiting = await staffed("bo: /attack target:Guard rolled:ss")
    assert f"<@{staffed.server.member('gm').id}>" in waiting.messages[0].content
    await staffed("/encounter start", "/encounter join character:Guard")
    assert not any(message.content for message in (await staffed("cy: /next")).messages)


async def test_the_role_is_restored_only_in_its_own_server(staffed):
    whole = await exported(staffed)
    await staffed("gm in #same: /table restore file:table.json", "cy in #same: /stage")
    whole["gm_role"]["server"] += 1
    (staffed.path.parent / "table.json").write_text(json.dumps(whole))
    assert "whoever has" not in await staffed("gm in #far: /table restore file:table.json")
    await staffed.refuses("cy in #far: /stage", "Only a GM")
