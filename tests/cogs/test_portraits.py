"""`portrait` in `stats`."""

import pytest

from bot.rules.fight.portraits import split_portrait

FACE = "https://example.com/w_80,h_80/Dax.png?kind=face&v=2"


def shown(answer):
    return answer.messages[-1].embeds[0].thumbnail.url


@pytest.mark.parametrize(
    ("line", "address", "rest"),
    [
        (f"Portrait: <{FACE}>", FACE, None),
        (f"portrait {FACE},soak 3", FACE, "soak 3"),
        (f"soak 3; portrait {FACE};\n", FACE, "soak 3"),
        ("portrait HTTPS://example.com/Zoë.png", "https://example.com/Zo%C3%AB.png", None),
        ("portrait None, soak 3", "", "soak 3"),
        ("note a portrait of her father", None, "note a portrait of her father"),
    ],
)
def test_it_is_read_as_people_type_it(line, address, rest):
    assert split_portrait(line) == (address, rest)


@pytest.mark.parametrize("address", ["http://example.com/a.png", "https://", "https://a b.com", "https://x.com/%", ""])
async def test_only_an_https_address_is_taken(ffg, address):
    await ffg.refuses(f'ana: /character set stats:"portrait {address}"', "https://")


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_it_is_on_that_characters_cards(table, rules):
    new = f"/character new-{rules}"
    await table(f"/table setup rules:{rules}", f"bo: {new} name:Kira template:Bounty hunter kind:pc")
    assert shown(await table(f"ana: {new} name:Dax template:Bounty hunter kind:pc stats:portrait {FACE}")) == FACE
    for line in ("/character show", "/check skill:Perception", "/wound amount:1", "/attack target:Kira"):
        assert shown(await table(f"ana: {line}")) == FACE, line
    assert shown(await table("bo: /character show")) is None
    assert shown(await table(f"ana: /vehicle new name:Krayt template:YT-1300 stats:portrait {FACE}")) == FACE

    assert shown(await table("/encounter start", "ana: click Join", "/next")) == FACE
    await table("/wound target:Dax amount:1")
    redrawn = table.server.channel("table").history()[-2]
    assert ("Dax" in redrawn.embeds[0].title, redrawn.embeds[0].thumbnail.url) == (True, FACE)

    bare = await table("ana: /character set stats:portrait none")
    assert (shown(bare), "Removed portrait" in bare) == (None, True)
    await table("ana: /undo")
    assert table.who("Dax").portrait == FACE


async def test_it_goes_with_a_sheet_through_the_library(ffg):
    await ffg(f"/character new-ffg name:Boss template:Officer stats:portrait {FACE}", "click Add to library")
    assert shown(await ffg("/character remove character:Boss", "/library search:Boss")) == FACE
    await ffg("/character new-ffg name:Copy template:Boss")
    assert ffg.who("Copy").portrait == FACE


async def test_a_blind_roll_does_not_show_it(ffg):
    await ffg(f"ana: /character set stats:portrait {FACE}")
    assert shown(await ffg("/check skill:Perception character:Kira show:gm")) is None
