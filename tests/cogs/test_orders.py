"""Standing orders: giving them, reacting by them, and the turns that they play. Timers are in `test_reminders.py`."""

import pytest

from bot.rules.common.events import PlayedByOrders
from bot.rules.fight.turn import Turn
from bot.rules.orders.orders import Orders
from bot.rules.orders.unattended import MOST_TURNS
from tests.table import exported, same_game

JEDI = "ana: /character new-ffg name:Naro wounds:90 strain:10 soak:3 stats:reflect 2 weapon:basic lightsaber"
GUNNER = "/character new-ffg name:Gunner kind:rival wounds:90 soak:3 weapon:Blaster rifle"
SHOT = "/attack character:Gunner target:Naro rolled:s"
SURE = "agility 6, ranged heavy 5"
PC = {
    "ffg-core": f"new-ffg wounds:900 strain:12 soak:3 weapon:Blaster rifle stats:{SURE}",
    "d6": "new-d6 strength:20D stamina:60D weapon:Blaster pistol stats:blaster 12D, dodge 5D, cp 0",
}
NPC = {
    "ffg-core": f"new-ffg kind:nemesis wounds:900 strain:30 soak:3 weapon:Blaster rifle stats:{SURE}",
    "d6": "new-d6 kind:npc strength:20D stamina:60D weapon:Blaster pistol stats:blaster 12D",
}
both_games = pytest.mark.parametrize("rules", PC)


async def duel(table, rules, *, style="live", foes=1, before=()):
    """Begin round 1, in which the Hunters go before ana's Dax."""
    first, last = ("sss", "f") if rules == "ffg-core" else ("30", "1")
    await table(
        f"/table setup rules:{rules} style:{style}",
        f"ana: /character {PC[rules]} name:Dax",
        f"/character {NPC[rules]} name:Hunter" + f" count:{foes}" * (foes > 1),
        "/stage on:all",
        *(
            ["/character weapon character:Hunter name:Blaster rifle crit:30"]
            if rules == "ffg-core" and foes == 1
            else []
        ),
        *before,
        "/encounter start",
        f"ana: /encounter join rolled:{last}",
    )
    for name in table.names()[1:]:
        await table(f"/encounter join character:{name} rolled:{first}")
    return await table("click Begin")


def given(table):
    return table.records("orders", Orders)


def said(answer):
    return " ".join(message.content or "" for message in answer.messages)


# Giving orders


async def test_the_card_is_private_and_has_a_menu_for_each_order(skirmish):
    card = await skirmish("bo: /character orders")
    assert (card.private, len(card.controls), given(skirmish)) == (True, 4, [])
    for entry in ("Always react", "Keep 5 strain", "Fight on", "Go at Vorn"):
        card = await skirmish(f"bo: click {entry}")
    (orders,) = given(skirmish)
    assert (orders.react, orders.reserve, orders.absent) == ("always", 5, "fight")
    assert (card.private, "as soon as it comes, against Vorn" in card) == (True, True)
    await skirmish("bo: click Leave it to me")
    assert given(skirmish)[0].go is None


async def test_orders_are_their_players_own(skirmish):
    await skirmish("bo: /character orders react:always reserve:7")
    await skirmish.refuses("ana: /character orders character:Dax", "another player")
    await skirmish.refuses("/character orders character:Dax", "only they")
    await skirmish.refuses("bo: /character orders target:Kira", "a foe of Dax")
    await skirmish.refuses("bo: /character orders reserve:-1", "reserve")
    assert not any(
        "always" in card for card in [*skirmish.cards(), await skirmish("ana: /log"), await skirmish("/log")]
    )
    await skirmish("/character transfer character:Dax player:cy")
    assert "ask me" in await skirmish("cy: /character orders")


async def test_orders_block_no_undo_and_can_be_undone(ffg):
    await ffg("/hit target:Dax damage:9", "bo: /character orders absent:cover", "/undo")
    assert (ffg.wounds("Dax")[0], given(ffg)[0].absent) == (0, "cover")
    assert (await ffg("bo: /undo")).private
    assert given(ffg) == []


async def test_orders_survive_an_export(skirmish):
    await skirmish("bo: /character orders react:wise target:Vorn go:true")
    was = await exported(skirmish)
    await skirmish("gm in #new: /table restore file:table.json")
    assert same_game(was, await exported(skirmish, "new"))
    assert given(skirmish.at("new")) == given(skirmish) != []


# Reactions


@pytest.mark.parametrize(
    ("orders", "strain"), [("react:always", 9), ("react:always reserve:5", 3), ("react:wise", 6), ("react:never", 0)]
)
async def test_reflect_by_orders_never_waits_and_keeps_the_reserve(table, orders, strain):
    await table("/table setup rules:ffg-core", JEDI, GUNNER, f"ana: /character orders {orders}", *[SHOT] * 4)
    assert (table.strain("Naro")[0], table.waiting()) == (strain, [])
    assert table.wounds("Naro")[0] == 4 * 7 - 4 * strain // 3


async def test_the_reserve_counts_parries_that_have_yet_to_be_paid_for(ffg):
    await ffg(JEDI.replace("ana:", "cy:"), "cy: /character orders react:always reserve:5")
    await ffg(*["bo: /attack target:Naro rolled:s"] * 2)
    assert [bool(hit.parried) for hit in ffg.waiting()] == [True, False]


async def test_a_dodge_falls_back_to_the_ranks_that_the_reserve_allows(ffg):
    await ffg(GUNNER, "bo: /character set stats:dodge 3", "bo: /character orders react:wise reserve:10")
    shot = await ffg("/attack character:Gunner target:Dax")
    assert ("Take it" in shot.buttons, ffg.strain("Dax")[0]) == (False, 2)


@pytest.mark.parametrize(
    ("react", "skill", "dodges"),
    [("always", "1D", True), ("wise", "1D", False), ("wise", "9D", True), ("never", "9D", False)],
)
async def test_a_d6_dodge_by_orders(d6, react, skill, dodges):
    await d6(f"ana: /character set stats:dexterity 1D, dodge {skill}", f"ana: /character orders react:{react}")
    await d6("/attack character:Vessa target:Kell")
    assert (d6.who("Kell").round.dodge is not None, len(d6.attacks())) == (dodges, 1)


async def test_a_volley_waits_only_for_those_with_no_orders(d6):
    await d6("ana: /character orders react:always", "/character new-d6 name:Trooper template:Trooper count:2")
    await d6("/attack character:Trooper target:Kell, Vessa")
    assert (d6.who("Kell").round.dodge is not None, d6.attacks()) == (True, [])
    await d6("bo: click Take it")
    assert len(d6.attacks()) == 2


# Turns


@both_games
async def test_play_npcs_is_one_card_and_one_undo(table, rules):
    await duel(table, rules, foes=4, before=["ana: /character orders react:never"])
    before, posted = table.snapshot(), len(table.cards())
    await table("click Play NPCs")
    played, live = table.cards()[-2:]
    assert (played.title, live.title, len(table.cards())) == ("4 turns, by orders", "Round 1: Dax", posted + 1)
    assert (len(table.entries()), [hit.state for hit in table.attacks()]) == (1, ["landed"] * 4)
    assert "Hunter 2" in await table.tap("ana", played, "Details · Round 1: Hunter 2")
    assert (await table.tap("ana", played, "Undo")).refused
    await table.tap("gm", played, "Undo")
    assert table.snapshot() == before
    assert not any("by orders" in card for card in table.cards())


@both_games
async def test_play_npcs_stops_for_a_reaction_and_the_answer_finishes_the_turn(table, rules):
    await duel(table, rules, style="post", foes=2, before=["ana: /character set stats:dodge 1"] * (rules != "d6"))
    await table.refuses("ana: click Play NPCs", "Only a GM")
    asked = await table("click Play NPCs")
    assert ("Take it" in asked.buttons, "By orders" in asked, table.attacks()) == (True, True, [])
    assert "waiting for your reaction" in said(asked)
    await table("ana: click Take it")
    assert ([hit.state for hit in table.attacks()], table.turn()) == (["landed"], (1, "Hunter 2"))
    assert rules == "d6" or table.attacks()[0].purse.advantage == 0


async def test_one_tap_plays_only_so_many_turns(table):
    await table("/table setup rules:d6", f"ana: /character {PC['d6']} name:Dax", "ana: /character orders react:never")
    await table("/character new-d6 name:Droid kind:npc strength:1D count:30 weapon:Blaster pistol", "/stage on:all")
    await table("/encounter start", "ana: click Join", "click Add NPCs", "click Begin")
    if table.turn()[1] == "Dax":
        await table("/next")
    await table("click Play NPCs")
    assert len(table.events(PlayedByOrders)) == MOST_TURNS


@both_games
async def test_play_for_me_leaves_its_hit_for_the_gm_whose_apply_passes_the_turn(table, rules):
    await duel(table, rules)
    await table("click End turn")
    await table.refuses("bo: click Play for me", "another player")
    await table.refuses("click Play for me", "no orders for being away")
    card = await table("ana: click Play for me")
    assert (card.green, len(table.waiting()), table.turn()) == (["Apply"], 1, (1, "Dax"))
    await table(*["click Apply"] * (2 if rules == "d6" else 1))  # With dice to spare, Dax shoots twice.
    assert (table.waiting(), table.turn()[0]) == ([], 2)


@pytest.mark.parametrize(("absent", "attacks"), [("fight", 1), ("cover", 0)])
async def test_a_gm_plays_an_absent_player_as_they_ordered(table, absent, attacks):
    await duel(table, "ffg-core", style="post", before=[f"ana: /character orders absent:{absent}"])
    await table("click End turn", "click Play for me")
    assert (len(table.attacks()), table.turn()[0], table.who("Dax").has("In cover")) == (attacks, 2, True)
    await table("ana: /undo")
    assert (table.attacks(), table.turn()) == ([], (1, "Dax"))


@pytest.mark.parametrize(("reserve", "strain"), [(0, 2), (11, 0)])
async def test_a_turn_names_what_it_spent_and_keeps_the_reserve(table, reserve, strain):
    before = [f"ana: /character orders reserve:{reserve}", "ana: /character weapon name:Blaster pistol"]
    await duel(table, "ffg-core", before=before)
    await table("click End turn", "ana: click Cover")
    await table("ana: /character weapon name:Blaster pistol qualities:prepare 1")
    await table("ana: /character weapon name:Blaster rifle qualities:prepare 1", "ana: click Play for me")
    assert table.strain("Dax")[0] == strain
    assert any("spent 2 strain" in card for card in table.cards()) == bool(strain)


@both_games
async def test_go_plays_the_next_turn_once_and_its_owner_can_undo_it(table, rules):
    await duel(table, rules, style="post", foes=2)
    await table("ana: /character orders target:Hunter 2 go:true", "/next", "/next")
    passes = 2 if rules == "d6" else 1  # With dice to spare, Dax shoots twice.
    assert ([attack.target.name for attack in table.attacks()], table.turn()[0]) == (["Hunter 2"] * passes, 2)
    played = [card for card in table.cards() if card.title.startswith("Round 1: Dax") and "orders" in card.title]
    assert len(played) == passes
    for card in reversed(played):
        await table.tap("ana", card, "Undo")
    assert (table.attacks(), table.turn(), given(table)[0].go) == ([], (1, "Dax"), None)
    await table("ana: click End turn", "/round", "/round")
    assert table.attacks() == []


@both_games
@pytest.mark.parametrize("mishap", ["/wound target:Dax amount:4", "/character remove character:Guard"])
async def test_go_lapses_and_says_so_without_pings(table, rules, mishap):
    await duel(table, rules, before=[f"/character {NPC[rules]} name:Guard", "/stage on:all"])
    await table("/encounter leave character:Guard", "ana: /character orders target:Guard go:true", mishap)
    for _ in range(3):  # In D6 the wound costs a turn.
        if table.turn()[1] != "Dax":
            passed = await table("/next")
    assert (table.attacks(), table.turn()[1], given(table)[0].go) == ([], "Dax", None)
    assert f"<@{table.server.member('ana').id}>, your order to go has lapsed" in said(passed)


async def test_d6_orders_that_have_to_stand_up_first_take_the_second_pass_too(table):
    before = [
        "ana: /character weapon name:Vibroblade",
        "/attack character:Dax target:Hunter weapon:Vibroblade rolled:1",
    ]
    await duel(table, "d6", style="post", before=[*before, "/round", "/condition add target:Dax name:prone"])
    await table("ana: /character orders go:true", "/next")
    played = [turn.pass_number for turn in table.records("past_turn", Turn) if turn.by_orders]
    assert (played[:2], table.who("Dax").has("Prone")) == ([1, 2], False)


# The player's own words


WORDS = "Dax leans out. @everyone **down**! [a](b)"


@pytest.mark.parametrize("line", ["/attack target:Kira", "/check skill:cool"])
async def test_say_is_at_the_top_of_a_card_as_text(ffg, line):
    card = await ffg(f"bo: {line} say:{WORDS}")
    assert card.raw.splitlines()[1] == r"> Dax leans out. @" + "\u200b" + r"everyone \*\*down\*\*! \[a\](b)"
    await ffg.refuses(f"bo: {line} say:{'x' * 301}", "300")


async def test_say_outlasts_a_reaction(d6):
    await d6("/table settings reactions:ask")
    assert "Eat this" in await d6("bo: /attack target:Kell say:Eat this")
    assert "Eat this" in await d6("ana: click Take it")


async def test_describe_is_for_the_turns_owner_and_stays_on_the_card(skirmish):
    await skirmish("bo: click Take slot")
    await skirmish.refuses("ana: click Describe", "their turn")
    assert "**down**! [a](b)" in await skirmish("bo: click Describe", f"bo: fill {WORDS}")
    await skirmish("bo: click End turn")
    assert "Dax leans out" in skirmish.cards()[-2]
