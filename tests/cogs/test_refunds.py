"""What was spent from an attack goes with it."""

import pytest

from bot.rules.fight.destiny import Destiny
from bot.rules.fight.reversal import difference, reverse

SHOT = "bo: /attack target:Kira rolled:1 success 6 advantage 2 threat"


@pytest.fixture
async def armed(ffg):
    await ffg(
        "ana: /character weapon name:Blaster pistol",
        "cy: /character new-ffg name:Ren soak:2 wounds:12 strain:12",
        "bo: /strain amount:3",
    )
    return ffg


@pytest.mark.parametrize("spend", ["Disarm", "Recover strain", "Boost next ally", "Setback"])
async def test_discard_leaves_nothing_behind(armed, spend):
    await armed(SHOT)
    before = armed.characters()
    await armed(f"bo: click {spend}")
    assert armed.characters() != before
    card = await armed("click Discard")
    assert (armed.characters(), "▸" in card, "drops" in card) == (before, False, False)
    await armed("click Undo")
    assert armed.characters() != before


async def test_what_has_happened_since_stands(armed):
    await armed(SHOT, "bo: click Disarm", "bo: click Recover strain · 1")
    await armed("/wound target:Kira amount:2", "/strain target:Dax amount:4", "click Discard")
    assert (armed.who("Kira").in_hand, armed.wounds("Kira")[0], armed.strain("Dax")[0]) == ("Blaster pistol", 2, 7)


async def test_retarget_gives_back_what_was_spent_on_the_first_target(armed):
    await armed(SHOT, "bo: click Recover strain · 1")
    left = armed.waiting()[0].purse
    await armed("bo: click Disarm", "bo: click Retarget", "bo: click Ren")
    assert (armed.who("Kira").in_hand, armed.strain("Dax")[0], armed.waiting()[0].purse) == ("Blaster pistol", 2, left)


async def test_a_point_spent_on_resisting_comes_back(d6):
    await d6("ana: /character set stats:cp 3", "bo: /attack target:Kell rolled:30")
    before = d6.who("Kell")
    await d6("ana: click Character Point · resist")
    assert d6.who("Kell") != before
    await d6("click Discard")
    assert d6.who("Kell") == before


@pytest.mark.parametrize("name", ["Dax", "Kira"])
async def test_removing_a_character_discards_what_waits_by_or_on_them(armed, name):
    await armed(SHOT, "bo: click Disarm")
    assert "1 waiting attack" in await armed(f"/character remove character:{name}")
    assert armed.waiting() == []
    if name == "Dax":
        assert armed.who("Kira").in_hand == "Blaster pistol"
    await armed("/undo")
    assert (len(armed.waiting()), armed.who("Kira").in_hand) == (1, None)


def test_a_reversal_moves_counts_and_lists_by_as_much_as_the_change_did():
    change = difference(Destiny(2, 1, rolled=(7,)), Destiny(1, 2, rolled=(8,)))
    assert reverse(Destiny(5, 0, rolled=(8, 9), hindered=("pc",)), change) == Destiny(6, 0, (9, 7), ("pc",))


@pytest.mark.parametrize("discard", ["click Discard", "/character remove character:Kira"])
@pytest.mark.parametrize(
    ("spend", "since", "strain"),
    [
        ("bo: click Recover strain", ["/strain target:Dax amount:1"], 2),
        ("bo: click Recover strain", ["/recover rest"], 0),
        ("bo: click Recover strain", ["/recover rest", "/strain target:Dax amount:3"], 3),
        ("click Suffer strain", ["/recover rest", "/strain target:Dax amount:3"], 3),
    ],
)
async def test_a_late_discard_neither_invents_nor_erases_strain(ffg, spend, since, strain, discard):
    await ffg("/strain target:Dax amount:1")
    await ffg(f"bo: /attack target:Kira rolled:1 success 1 {'advantage' if 'Recover' in spend else 'threat'}")
    await ffg(spend, *since, discard)
    assert ffg.strain("Dax")[0] == strain
