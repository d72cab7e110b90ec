"""The largest table still fits: `tests.table` holds every answer to Discord's limits."""

import re
import unicodedata

import pytest

NAME = "*_🜁[~" * 7  # Each of these characters takes two of Discord's, once escaped.


@pytest.fixture
async def crowd(ffg):
    await ffg(f"/character new-ffg name:{NAME} template:Bounty hunter count:98 stats:durable 20", "/stage on:all")
    return ffg


async def every_page(table, *lines):
    pages = [await table(*lines)]
    while "Next page" in pages[-1].buttons:
        pages.append(await table("click Next page"))
    return pages


def numbered(pages):
    """Read the NPCs' numbers. On a card with too many escapes, the signs in their names are the wide ones."""
    text = unicodedata.normalize("NFKC", " ".join(page.text for page in pages))
    return set(map(int, re.findall(rf"{re.escape(NAME)} (\d+)", text)))


async def test_details_of_a_squad_page_through_a_hundred(crowd):
    assert f"{NAME} 1–98" in await crowd("/status")
    pages = await every_page(crowd, "click Details")
    assert numbered(pages) == set(range(1, 99))
    assert all(page.private for page in pages)
    assert "0/17" in pages[-1]


@pytest.mark.parametrize("line", ["/status", "/status show:me"])
async def test_status_pages_through_many_who_are_no_squad(ffg, line):
    await ffg(
        *(f"/character new-ffg name:{NAME} {nth}th template:Bounty hunter" for nth in range(1, 70)), "/stage on:all"
    )
    pages = await every_page(ffg, line)
    assert numbered(pages) == set(range(1, 70))
    assert all(page.private for page in pages[1:])
    assert ("0/17" in pages[-1]) == ("show:me" in line)
    assert f"page {len(pages) - 1} of {len(pages)}" in await ffg("click Previous page")


async def test_fifty_injuries_and_twenty_conditions_page(crowd):
    await crowd(*[f"/crit target:{NAME} 1 rolled:98 modifier:{200 - 10 * nth}" for nth in range(50)])
    await crowd(*[f"/condition add target:{NAME} 1 name:{NAME} {nth}" for nth in range(20)])
    await crowd.refuses(f"/crit target:{NAME} 1 modifier:-500", "50 Critical Injuries")
    await crowd.refuses(f"/condition add target:{NAME} 1 name:One more", "20 conditions")
    pages = await every_page(crowd, f"/character show character:{NAME} 1")
    assert sum(page.text.count("Crippled") for page in pages) == 50
    assert "Crippled" in await crowd(f"/check character:{NAME} 1 skill:Cool")
    assert "Crippled" in "".join(page.text for page in await every_page(crowd, "/board", "click Details"))


async def test_an_encounter_of_a_hundred(crowd):
    await crowd("/encounter start", "click Add NPCs")
    assert numbered(await every_page(crowd, "/encounter show", "click Details")) == set(range(1, 99))
    assert "Who takes it?" in await crowd("/next")
    await crowd("/round")
    assert crowd.encounter().round == 2


async def test_a_blast_can_reach_anyone_and_its_card_pages(crowd):
    await crowd("/hit target:Kira weapon:Frag grenade advantage:2")
    assert len((await crowd("click Blast")).options) == 99
    await crowd(f"choose {', '.join(f'{NAME} {nth}' for nth in range(25, 50))}")
    await crowd("click Blast")
    assert numbered(await every_page(crowd, f"choose {NAME} 98")) == {*range(25, 50), 98}


async def test_the_busiest_attack_card_fits(ffg):
    qualities = "stun 1, burn 1, concussive 1, disorient 1, ensnare 1, knockdown, linked 9, blast 5, auto-fire"
    await ffg(f"bo: /character weapon name:Blaster rifle crit:1 qualities:{qualities}")
    await ffg("ana: /character set stats:reflect 1")
    card = await ffg("bo: /attack target:Kira autofire:true dice:90b 9* 99v 5!")
    assert {"Apply", "Discard", "Undo", "Blast 5 · 2 advantage"} <= {*card.buttons, *card.options}


async def test_suggestions_stop_at_25(crowd):
    assert len(await crowd.suggest("/hit", "target")) == 25


async def test_users_text_stays_text(ffg):
    text = "[a](http://b.c) **<@1>** @here'; --"
    cards = [
        await ffg(f'/character new-ffg kind:pc wounds:9 strain:9 soak:0 name:"{text}"'),
        await ffg(f'/character weapon character:Dax skill:melee damage:3 name:"{text}"'),
        await ffg(f'/condition add target:Kira name:"{text}"'),
        await ffg(f'bo: /attack rolled:s target:"{text}"'),
        await ffg(f'/fate target:Kira outcome:dies reason:"{text}"'),
        await ffg.refuses(f'/hit damage:1 target:"x{text}"'),
        await ffg("/status"),
        await ffg("/log"),
    ]
    for card in cards:
        assert text in card
        assert not re.search(r"\[a\]\(|http://|<@1>|@here", card.raw)
