"""What the end of a craft does to those aboard, and what a hidden craft keeps back."""

import pytest

from bot.rules.d6.events import DamageRolled


@pytest.fixture
async def krayt(d6):
    """Kell flies the party's freighter, and two TIEs wait."""
    await d6(
        "ana: /vehicle new name:Krayt template:YT-1300",
        "ana: /vehicle crew vehicle:Krayt",
        "/vehicle new name:Raider template:TIE count:2",
    )
    return d6


@pytest.mark.parametrize(
    ("faces", "lines"),
    [
        ((), ["/wound target:Krayt amount:20"]),
        ((), ["/wound target:Krayt, Kell amount:16"]),
        ((6,), ["/wound target:Krayt amount:13"]),
        ((1,), ["/wound target:Krayt amount:13", "/wound target:Krayt amount:4"]),
        ((5, 1), ["/wound target:Krayt amount:13", "/round", "/round"]),
        ((6, 6), ["/wound target:Krayt amount:4"] * 2 + ["/hit target:Krayt damage:13 resist:0 qualities:tractor"]),
        ((), ["/hit target:Krayt damage:40 resist:1"]),
        ((), ["/fate target:Krayt outcome:dies"]),
        ((), ["/vehicle act vehicle:Krayt action:Collision rolled:99"]),
        ((), ["/attack character:Raider 1 target:Krayt damage:30D difficulty:1"]),
        ((), ["/attack character:Raider target:Krayt damage:30D difficulty:1", "click Apply"]),
    ],
)
async def test_however_a_craft_is_destroyed_its_crew_take_12d_and_the_card_says_so(krayt, faces, lines):
    krayt.dice.show(*faces)
    card = await krayt(*lines)
    if krayt.waiting():
        card = await krayt("click Apply")
    assert [str(event.throw.code) for event in krayt.events(DamageRolled, of="Kell")] == ["12D"]
    points, _ = krayt.stamina("Kell")
    assert (krayt.state("Krayt"), krayt.who("Kell").aboard, points < 14) == ("Destroyed", None, True)
    assert ("Kell" in card, f"Stamina {points}/14" in card) == (True, True)


async def test_a_volleys_card_tells_of_a_gunner_whose_gun_blew_up(krayt):
    await krayt("/attack character:Raider target:Krayt damage:4 resist:0 difficulty:1")
    krayt.dice.show(2, 1, *(6, 5), *(2, 1, 1), 4)
    assert "Kell · 7 Damage Points" in await krayt("click Apply")


async def test_a_hidden_crafts_shields_stay_hidden(krayt):
    """Two craft that differ only in their shields look the same to a player."""
    seen = []
    await krayt("/stage on:Raider")
    for shields in ("1D", "5D+2"):
        await krayt(f"/character set character:Raider 1 stats:shields {shields}")
        cards = [await krayt("/vehicle act character:Raider 1 action:Raise Shields rolled:30")]
        cards += [await krayt(line) for line in ("ana: /status target:Raider 1", "ana: /odds target:Raider 1")]
        seen.append([card.text.partition("#")[0] for card in cards])
    assert seen[0] == seen[1]
    assert "Shields up" in seen[0][1]


async def test_a_hidden_crafts_turn_card_offers_shields_whether_or_not_it_has_any(krayt):
    await krayt("/stage on:Raider", "/encounter start", "/encounter join character:Raider 1")
    assert any(option.startswith("Shields: front") for option in (await krayt("click Begin", "click Craft")).options)
