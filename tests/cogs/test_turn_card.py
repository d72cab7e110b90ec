"""A turn on one card: its stages, who may tap what, and what a round costs in messages, controls, taps and calls."""

import pytest

from bot.rules.ffg.events import PoolRolled
from bot.rules.fight.turn import RuleBroken

HIT = (4, 4, 4, 1, 1)  # Dax's rifle: six successes against two blanks.
LINE_UP = ("bo: click Take slot", "bo: click Vorn")


def difficulty(table):
    return table.event(PoolRolled).pool.difficulty


def live(table):
    return [card for card in table.cards() if "End turn" in card.buttons]


async def test_a_turn_is_one_message_from_its_slot_to_its_end(skirmish):
    slot = skirmish.cards()[-1]
    assert (slot.title, slot.green, slot.options) == ("Round 1: PC slot", ["Take slot"], ["Kira", "Dax"])
    choosing = await skirmish("bo: click Take slot")
    assert (choosing.buttons, choosing.green) == (["Aim", "Cover", "End turn"], [])
    assert choosing.options[0] == "Vorn · medium"
    picked = await skirmish("bo: click Vorn")
    assert ("70% to hit" in picked, picked.green, skirmish.attacks()) == (True, ["Roll"], [])
    skirmish.dice.show(*HIT)
    rolled = await skirmish("bo: click Roll")
    assert (rolled.green, "Roll" in rolled.buttons) == (["Apply"], False)
    assert (await skirmish("click Apply")).green == ["End turn"]
    assert (skirmish.wounds("Vorn")[0], skirmish.turn()) == (15, (1, "Dax"))
    await skirmish("bo: click End turn")
    passed, vorns = skirmish.cards()[-2:]
    assert (passed.messages[0].id, passed.buttons, passed.options) == (slot.messages[0].id, ["Details"], [])
    assert vorns.title == "Round 1: Vorn"


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_a_round_of_five_turns_keeps_to_its_budgets(table, rules):
    players = {"Kira": "ana", "Dax": "bo", "Roa": "cy", "Stormtrooper": "gm", "Captain Vorn": "gm"}
    sheet = {"ffg": "wounds:90 soak:2 strain:30 stats:agility 4", "d6": "strength:9D stats:blaster 6D, cp 0"}[rules]
    await table(f"/table setup rules:{rules}", *["/table settings reactions:skip"] * (rules == "d6"))
    for name, user in players.items():
        kind = {"ffg": "kind:nemesis", "d6": "kind:npc"}[rules] if user == "gm" else ""
        await table(f"{user}: /character new-{rules} name:{name} {kind} weapon:Blaster pistol {sheet}")
    await table("/encounter start", "ana: click Join", "bo: click Join", "cy: click Join", "click Add NPCs", "/next")
    while table.turn()[0] == 1:
        await attack_in_taps(table, players, pick=True)

    first = len(table.cards()) - 1
    for _ in players:
        assert table.turn()[0] == 2
        await attack_in_taps(table, players, pick=False)
    *passed, next_rounds = table.cards()[first:]
    assert (table.turn()[0], len(passed)) == (3, 5)
    assert sum(len(card.controls) for card in [*passed, next_rounds]) <= 14
    assert all(card.buttons == ["Details"] and card.phone_lines <= 8 for card in passed), passed
    assert not table.waiting()


async def attack_in_taps(table, players, *, pick):
    """Play a turn. At the last target, a player has three taps at most, and the GM who applies it one."""

    async def tap(user, label):
        calls, turn = len(table.env.http_requests), table.present_turn().id
        await table(f"{user}: click {label}")
        assert len(table.env.http_requests) - calls == 1 + (table.present_turn().id != turn)
        card = table.cards()[-1]
        assert (len(card.controls) <= 8, len(card.green) <= 1) == (True, True), card

    if table.encounter().open_slot:
        name = table.cards()[-1].options[0]
        await tap(players[name], name if players[name] == "gm" else "Take slot")
    user = players[table.turn()[1]]
    if pick:
        await tap(user, "Kira" if user == "gm" else "Stormtrooper")
    await tap(user, "Roll")
    await tap(user, "End turn")
    if table.waiting():
        await tap("gm", "Apply")


@pytest.mark.parametrize("label", ["Roll", "Aim", "End turn", "Guard", "Add boost", "Check"])
@pytest.mark.parametrize("user", ["ana", "cy"])
async def test_anothers_tap_is_refused_in_two_calls_at_most(skirmish, user, label):
    await skirmish(*LINE_UP)
    calls = len(skirmish.env.http_requests)
    await skirmish.refuses(f"{user}: click {label}")
    assert len(skirmish.env.http_requests) - calls <= 2


async def test_only_someone_who_can_take_the_slot_does(skirmish):
    await skirmish.refuses("cy: click Take slot", "This slot is for")
    await skirmish.refuses("click Take slot", "Who acts")
    await skirmish.refuses("ana: click Dax", "another player's")
    await skirmish.refuses("ana: click End turn", "Only a GM")
    await skirmish("click Dax")
    assert skirmish.turn() == (1, "Dax")


async def test_a_gm_adjusts_anyones_pool_and_the_card_names_it(skirmish):
    card = await skirmish(*LINE_UP, "click Add setback", "click Add setback")
    assert ("2 black" in card, "Add setback ×2" in card) == (True, True)
    await skirmish("bo: click Reset", "bo: click Add boost", "bo: click Roll")
    pool = skirmish.event(PoolRolled).pool
    assert (pool.boost, pool.setback) == (1, 0)


async def test_a_check_is_made_from_a_form_and_is_the_action(skirmish):
    await skirmish("bo: click Take slot")
    await skirmish.players.act("bo: click Check")
    card = await skirmish("bo: fill Skill:Athletics Difficulty:hard")
    assert (difficulty(skirmish), "Check" in card.options, "Vorn" in card.options) == (3, False, False)
    assert len(live(skirmish)) == 1


@pytest.mark.parametrize("line", ["bo: /attack target:Vorn", "bo: /check skill:Cool"])
async def test_a_typed_roll_takes_the_slot_and_becomes_the_turns_card(skirmish, line):
    card = await skirmish(line)
    assert [each.messages[0].id for each in live(skirmish)] == [card.messages[0].id]
    assert (skirmish.turn(), skirmish.events(RuleBroken)) == ((1, "Dax"), [])
    assert "second action" in (await skirmish(line)).text.lower()


async def test_undoing_that_roll_opens_the_slot_again(skirmish):
    await skirmish("bo: /check skill:Cool", "bo: /undo")
    assert (skirmish.encounter().open_slot, skirmish.encounter().acted) == ("pc", ())


@pytest.mark.parametrize(
    "line", ["bo: /check skill:Cool show:me", "bo: /roll dice:yy character:Dax", "/attack character:Vorn target:Dax"]
)
async def test_a_secret_roll_bare_dice_or_the_other_sides_roll_take_nothing(skirmish, line):
    assert "End turn" not in (await skirmish(line)).buttons
    assert skirmish.encounter().open_slot == "pc"


async def test_what_a_turn_begins_with_shows_on_the_roll_that_took_it(skirmish):
    await skirmish("/crit target:Dax rolled:100 modifier:35")
    assert "Bleeding Out" in await skirmish("bo: /check skill:Cool")
    assert skirmish.wounds("Dax")[0] == 1


async def test_a_hit_that_waits_holds_the_turn_until_it_is_applied(skirmish):
    card = await skirmish("bo: /attack target:Vorn rolled:s", "bo: click End turn")
    assert ("once the GM has applied" in card, skirmish.turn()) == (True, (1, "Dax"))
    await skirmish.refuses("bo: click Apply")
    await skirmish("click Apply")
    assert (skirmish.wounds("Vorn")[0], skirmish.turn()) == (10, (1, "Vorn"))


@pytest.mark.parametrize("line", ["/next", "/round", "/encounter end", "click End turn"])
async def test_a_gm_who_moves_on_lands_what_waits_first(skirmish, line):
    card = await skirmish("bo: /attack target:Vorn rolled:s")
    await skirmish(line)
    assert (skirmish.wounds("Vorn")[0], skirmish.answer(card.result).buttons) == (10, ["Details"])


async def test_advantage_lapses_and_threat_is_spent_from_details_until_the_rollers_next_turn(skirmish):
    lucky = await skirmish("ana: /check skill:Cool rolled:saa")
    await skirmish("ana: click End turn", "click End turn")
    assert not (await skirmish.tap("ana", skirmish.answer(lucky.result), "Details")).options
    unlucky = await skirmish("bo: /check skill:Cool rolled:sttt")
    await skirmish("bo: click End turn")
    details = await skirmish.tap("gm", skirmish.answer(unlucky.result), "Details")
    assert (await skirmish.tap("bo", await skirmish("bo: click Details"), "Suffer strain · 1")).refused
    assert not (await skirmish.tap("gm", details, "Suffer strain · 1")).private
    assert (skirmish.strain("Dax")[0], len(live(skirmish))) == (1, 1)
    details = await skirmish.tap("gm", skirmish.answer(unlucky.result), "Details")
    await skirmish("bo: click Take slot")
    await skirmish.tap("gm", details, "Suffer strain · 1")
    assert skirmish.strain("Dax")[0] == 1


async def test_details_has_undo_and_reverse_for_those_who_may(skirmish):
    card = await skirmish("bo: /attack target:Vorn rolled:s")
    await skirmish("click Apply", "bo: click End turn", "/wound target:Vorn amount:3")
    passed = skirmish.answer(card.result)
    for user in ("ana", "bo", "cy"):
        assert (await skirmish.tap(user, passed, "Details")).buttons == []
    details = await skirmish.tap("gm", passed, "Details")
    assert details.buttons == ["Undo", "Reverse"]
    await skirmish.tap("gm", details, "Reverse")
    assert (skirmish.wounds("Vorn")[0], skirmish.answer(card.result).title) == (3, "Reversed")
    assert skirmish.turn() == (1, "Vorn")


async def test_undoing_end_turn_brings_that_turn_back_on_one_card(skirmish):
    await skirmish(*LINE_UP, "bo: click End turn", "bo: /undo")
    assert [(card.title, card.green) for card in live(skirmish)] == [("Round 1: Dax", ["Roll"])]


async def test_when_a_side_is_down_the_card_offers_to_end_the_encounter(skirmish):
    await skirmish("/fate target:Vorn outcome:dies")
    await skirmish.refuses("bo: click End encounter", "Only a GM")
    await skirmish("click End encounter")
    assert (skirmish.encounter().id, live(skirmish)) == (0, [])


async def test_a_gm_who_names_nobody_means_the_npc_whose_turn_it_is(skirmish):
    await skirmish("bo: click Take slot")
    await skirmish.refuses("/attack target:Kira", "Name the character")
    await skirmish("bo: click End turn", "/attack target:Kira", "/strain amount:2")
    assert (skirmish.attacks()[-1].attacker.name, skirmish.strain("Vorn")[0]) == ("Vorn", 2)


async def test_a_range_is_picked_once_and_remembered_both_ways_for_the_encounter(skirmish):
    await skirmish(*LINE_UP, "bo: click Range · long", "bo: click Roll")
    assert difficulty(skirmish) == 3
    assert (await skirmish("click End turn")).options[:2] == ["Kira · medium", "Dax · long"]
    await skirmish("/attack target:Dax range:short", "bo: /attack target:Vorn")
    assert difficulty(skirmish) == 1
    await skirmish("/encounter end", "bo: /attack target:Vorn range:long", "bo: /attack target:Vorn")
    assert difficulty(skirmish) == 2


async def test_only_ranges_that_the_weapon_reaches_are_offered(skirmish):
    card = await skirmish("/attack character:Vorn target:Kira range:long", "ana: click Take slot", "ana: click Vorn")
    assert ("Vorn · long" in card.options, "Roll" in card.buttons) == (True, False)
    assert ("Range · medium" in card.options, "Range · extreme" in card.options) == (True, False)
    await skirmish("ana: click Close in", "ana: click Roll")
    assert difficulty(skirmish) == 2


async def test_a_maneuver_and_what_now_holds_are_each_said_once(skirmish):
    card = await skirmish("bo: click Take slot", "bo: click Cover", "bo: click Aim")
    assert [card.text.count(phrase) for phrase in ("Cover · Aim", "In cover", "Aiming", "Strain 2/")] == [1] * 4


async def test_a_maneuver_after_the_shot_is_in_the_do_menu(skirmish):
    card = await skirmish(*LINE_UP, "bo: click Roll")
    assert ("Cover" in card.options, "Aim" in card.options) == (True, False)
    assert (await skirmish("bo: click Cover")).text.count("▸ Cover") == 1
    assert skirmish.who("Dax").has("In cover")


async def test_an_undone_maneuver_can_be_tapped_again(skirmish):
    card = await skirmish("bo: click Take slot", "bo: click Cover", "bo: click Undo")
    assert ("Cover" in card.buttons, "Vorn · medium" in card.options, len(live(skirmish))) == (True, True, 1)


async def test_an_undone_spend_can_be_spent_again(skirmish):
    await skirmish("bo: /check skill:Cool rolled:saa", "bo: click Boost next ally")
    card = await skirmish("bo: click Undo")
    assert ("Undid" in card, "2 advantage left" in card) == (True, True)
    assert "▸ Boost an ally" in await skirmish("bo: click Boost an ally", "bo: click Kira")


@pytest.mark.parametrize("in_encounter", [False, True])
async def test_a_volleys_symbols_are_spent_on_its_own_card_shooter_by_shooter(ffg, in_encounter):
    await ffg("/character new-ffg name:Thug kind:nemesis wounds:9 strain:9 soak:0 count:2 weapon:Blaster pistol")
    if in_encounter:
        await ffg("/encounter start", "click Add NPCs", "click Begin")
    volley = await ffg("/attack character:Thug target:Kira dice:ttttt")
    messages = len(ffg.cards())
    for label in ("Suffer strain · 1", "Thug 2 → Kira", "Suffer strain · 1"):
        await ffg.tap("ana", ffg.answer(volley.result), label)
    assert (ffg.strain("Thug 1")[0], ffg.strain("Thug 2")[0], len(ffg.cards())) == (1, 1, messages)


async def test_everyone_who_is_asked_to_react_is_notified(d6):
    await d6("/table settings pings:true", "/character new-d6 name:Trooper template:Trooper count:2")
    await d6("/encounter start", "click Add NPCs", "click Begin", "click Volley at everyone", "click Roll")
    notice = d6.server.channel("table").history()[-1]
    assert all(f"<@{d6.server.member(name).id}>" in notice.content for name in ("ana", "bo"))


async def test_cover_is_named_as_cover_and_other_defense_as_defense(ffg):
    await ffg("/condition add name:in cover target:Kira")
    assert "Cover +1 black" in await ffg("bo: /attack target:Kira")
    await ffg("ana: /character set stats:defense 2")
    assert "Defense +2 black" in await ffg("bo: /attack target:Kira")
