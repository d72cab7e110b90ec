"""`/force`, its card and the turn card's menu of powers, through the real bot."""

import pytest

from tests.cards.test_budgets import fits
from tests.cogs.ffg.rolls import pool
from tests.dice import face
from tests.rules.ffg.cast import dice
from tests.table import exported, same_game

SAR = (
    "cy: /character new-ffg name:Sar wounds:12 strain:13 soak:2 weapon:Lightsaber stats:intellect 3, willpower 4,"
    " force rating 3, power heal/harm, power protect/unleash, power sense defence, power foresee"
)
VORN = (
    "/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3 weapon:Blaster rifle"
    " stats:intellect 7, force rating 2, dark-sider, power harm"
)


@pytest.fixture
async def jedi(ffg):
    await ffg(SAR, VORN, "/stage on:Vorn", "/destiny light:1 dark:0")
    return ffg


async def begin_turn(table, name):
    await table("/encounter start", f"/encounter join character:{name} rolled:5 success")
    return await table("/next")


async def test_dark_pips_are_paid_for_by_their_player_after_a_restart_and_can_be_undone(jedi):
    await jedi("cy: /force rolled:1 light 1 dark")
    await jedi.restart()
    await jedi.refuses("ana: click Use dark", "another player's character")
    card = await jedi("cy: click Use dark")
    assert ("1 dark used · 1 Conflict" in card, "Strain 1/13" in card) == (True, True)
    assert (*jedi.destiny(), jedi.who("Sar").force.conflict) == (0, 1, 1)
    assert "Conflict 1" in await jedi("cy: /character show")
    card = await jedi("cy: click Undo")
    assert (jedi.destiny(), jedi.strain("Sar"), jedi.who("Sar").force.conflict) == ((1, 0), (0, 13), 0)
    await jedi("/destiny light:0")
    await jedi.refuses("cy: click Use dark", "no light side Destiny Point")


async def test_a_double_click_pays_once(jedi):
    card = await jedi("cy: /force rolled:2 dark")
    await jedi("cy: click Use dark ·")
    await jedi.click_as_it_was("cy", card, "Use dark ·")
    assert jedi.strain("Sar") == (1, 13)


async def test_unleash_becomes_an_attack_that_waits_and_undo_gives_the_roll_back(jedi):
    fits(await jedi("cy: /force power:unleash target:Vorn rolled:2 success 4 advantage 2 light"), 5)
    assert jedi.attacks() == []
    card = await jedi("cy: click Unleash")
    assert (card.title, "1 Conflict" in card) == ("Hit for 6: Sar → Vorn", True)
    fits(card, 7)
    await jedi("cy: click Undo")
    assert (jedi.attacks(), jedi.who("Sar").force.conflict) == ([], 0)
    await jedi("cy: click Unleash", "cy: click Critical")
    await jedi.refuses("cy: click Apply", "GM")
    card = await jedi("click Apply")
    assert (jedi.wounds("Vorn"), len(jedi.injuries("Vorn")), "soak" in card) == ((3, 30), 1, False)


async def test_heal_is_a_pick_from_the_menu(jedi):
    await jedi("/wound target:Kira amount:5")
    card = await jedi("cy: /force power:heal target:Kira rolled:1 light")
    assert (card.options, jedi.wounds("Kira")) == (["Heal: 3 wounds · 1 Force point"], (5, 12))
    card = await jedi("cy: click Heal")
    assert (card.title, card.options, jedi.wounds("Kira")) == ("Kira: 3 wounds healed", [], (2, 12))


async def test_committed_dice_show_are_exported_and_are_released_by_name(jedi):
    await jedi(
        "cy: /force power:sense commit:1", "cy: /force power:protect target:Kira rolled:s 2 light", "cy: click Protect"
    )
    assert pool(await _rolled(jedi)) == dice("ww")
    assert list(jedi.statuses("Sar")) == ["Sense defence (1 die)", "Protecting Kira"]
    await jedi("cy: /force power:harm target:Vorn rolled:1 light", "cy: click Harm")
    before = await exported(jedi)
    await jedi("gm in #elsewhere: /table restore file:table.json")
    assert same_game(await exported(jedi, "elsewhere"), before)
    await jedi("cy: /condition remove name:sense defense", "cy: /condition remove name:protect")
    assert (jedi.statuses("Sar"), pool(await _rolled(jedi))) == ({}, dice("www"))


async def _rolled(table):
    await table("cy: /force")
    return table


async def test_a_roll_can_be_changed_until_its_pips_are_touched(jedi):
    jedi.dice.show(*[face("force", "n")] * 3, face("force", "ll"))
    await jedi("cy: /force")
    assert "Spend 2 Force points" in (await jedi("cy: /reroll dice:w1")).options
    await jedi("cy: click Spend 1")
    await jedi.refuses("cy: /reroll", "has been applied")


async def test_a_whole_turn_is_picks_from_the_turn_card(jedi):
    await jedi("/wound target:Kira amount:5")
    await begin_turn(jedi, "Sar")
    assert not {"Heal Kira", "Harm Vorn", "Protect Dax"} & {*(await jedi("cy: click Powers")).options}
    await jedi("/encounter set character:Sar, Kira, Dax range:engaged target:Vorn", "/encounter show")
    card = await jedi("cy: click Powers")
    assert {"Heal Kira", "Harm Vorn", "Protect Dax", "Sense defence · commit 1 die", "Foresee"} <= {*card.options}
    assert "Heal Dax" not in card.options
    await jedi.refuses("ana: click Harm Vorn", "It is their turn")
    jedi.dice.show(*[face("force", "l")] * 3)
    await jedi("cy: click Harm Vorn")
    assert "End turn" in (await jedi("cy: click Harm: 3 wounds")).buttons
    assert "Powers" not in (await jedi("click Apply")).options
    await jedi("/round", "cy: click Powers", "cy: click Sense defence")
    assert (jedi.wounds("Vorn"), list(jedi.statuses("Sar"))) == ((3, 30), ["Sense defence (1 die)"])


async def test_a_turn_card_has_no_powers_for_one_without_the_force_nor_offstage_targets(jedi):
    assert "Powers" not in (await begin_turn(jedi, "Dax")).options
    await jedi("/encounter end", "/stage off:Vorn")
    await begin_turn(jedi, "Sar")
    card = await jedi("cy: click Powers")
    assert "Roll Force dice" in card.options
    assert not any("Vorn" in option for option in card.options)


async def test_a_hidden_npc_shows_neither_its_powers_nor_its_numbers(jedi):
    assert "Powers" not in (await begin_turn(jedi, "Vorn")).options
    card = await jedi("/force power:harm target:Kira rolled:1 dark")
    maneuvers = ["Cover", "Move toward", "Move away", "Guarded stance", "Drop prone"]
    assert card.options == ["Harm · 1 Force point", *maneuvers, "Place", "Describe", "Play NPCs"]
    assert "not engaged with Kira" in card
    await jedi("click Harm")
    assert (jedi.wounds("Kira"), jedi.who("Vorn").force.conflict) == ((7, 12), 0)
    await jedi("/table settings npc_numbers:open")
    assert (
        "Harm Kira"
        in (await jedi("/encounter set character:Vorn range:engaged target:Kira", "/round", "click Powers")).options
    )


async def test_powers_are_suggested_from_the_sheet(jedi):
    assert await jedi.suggest("/force", "power", "s", user="cy") == ["Sense", "Sense defence", "Unleash", "Foresee"]


async def test_cards_fit_a_phone(jedi):
    await jedi("/character set character:Vorn stats:adversary 1", "/destiny light:50")
    hits = 0
    for _ in range(25):
        fits(await jedi("cy: /force power:foresee"), 4)
        card = await jedi("cy: /force power:unleash target:Vorn")
        fits(card, 6)  # A check's five, and one for its pips when the title wraps twice.
        if any(label.startswith("Use dark") for label in card.buttons):
            card = await jedi("cy: click Use dark")
            fits(card, 8)
            await jedi("cy: /heal strain:9")
        if any(label.startswith("Unleash") for label in card.options):
            fits(await jedi("cy: click Unleash"), 7)
            fits(await jedi("click Apply"), 9)
            await jedi("/heal target:Vorn wounds:30")
            hits += 1
    assert hits > 5


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana: /force", "no Force rating"),
        ("ana: /force character:Sar", "another player's"),
        ("cy: /force power:unleash", "needs a target"),
        ("cy: /force power:unleash target:Sar", "attacking themself"),
        ("cy: /force power:unlaesh target:Vorn", "Did you mean Unleash"),
        ("cy: /force power:heal/harm", "Heal or Harm"),
        ("cy: /force power:heal", "no wounds"),
        ("cy: /force power:harm target:Vorn skill:cool", "takes no check"),
        ("cy: /force difficulty:hard", "name its skill"),
        ("cy: /force rolled:2 success", "pips too"),
        ("cy: /force rolled:2 success 1 light", "only light and dark"),
        ("cy: /force commit:1", "Name the power"),
        ("cy: /force power:foresee commit:4", "3 Force dice free, not 4"),
        ("cy: /force power:foresee commit:0", "/condition remove"),
        ("cy: /force power:sense commit:2", "takes 1 die"),
        ("cy: /force power:enhance commit:1", "Enhance brawn or Enhance agility"),
        ("cy: /force power:sense commit:1 rolled:1 light", "takes no roll"),
    ],
)
async def test_a_request_with_no_meaning_is_refused(jedi, line, cause):
    await jedi.refuses(line, cause)


async def test_the_stock_dark_adept_can_use_the_force(ffg):
    await ffg("/character new-ffg name:Adept template:Dark adept", "/stage on:Adept", "/table settings apply:auto")
    assert "⚠️" not in await ffg("/force character:Adept power:Unleash target:Kira rolled:2 success 2 dark")
    await ffg("click Unleash")
    assert ffg.who("Kira").wounds == 4 + 2 - ffg.who("Kira").sheet.soak


async def test_a_ward_on_an_ally_is_the_players_to_undo_and_stops_one_hit(jedi):
    await jedi("cy: /force power:protect target:Kira rolled:s 2 light", "cy: click Protect", "cy: /undo")
    assert jedi.statuses("Sar") == {}
    await jedi("cy: click Protect")
    shots = [await jedi("/hit target:Kira weapon:Blaster pistol") for _ in range(2)]
    assert ["Sar's Protect" in card for card in shots] == [True, False]
