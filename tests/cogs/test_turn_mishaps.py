"""The turn card on Discord's bad days, and when the table changes under it."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.engine.commands.privacy import forget_user
from tests.table import exported

EDIT = ("PATCH", "/channels/*/messages/*")
HIT = (4, 4, 4, 1, 1)  # Dax's rifle: six successes against two blanks.
LINE_UP = ("bo: click Take slot", "bo: click Vorn")
WHOLE_TURN = (*LINE_UP, "bo: click Add setback", "bo: click Reset", "bo: click Roll", "bo: click End turn")
FIXTURES = Path(__file__).parents[1] / "fixtures"


def live(table, channel="table"):
    return [card.title for card in table.cards(channel) if "End turn" in card.buttons]


async def test_of_two_who_take_a_slot_at_once_the_second_is_told(skirmish):
    slot = skirmish.cards()[-1]
    await skirmish.tap("ana", slot, "Take slot")
    assert "taken that slot" in await skirmish.tap("bo", slot, "Take slot")
    assert skirmish.turn() == (1, "Kira")


@pytest.mark.parametrize("meanwhile", ["click Guard", "click Add setback", "click Aim", "bo: click Undo"])
async def test_roll_on_a_card_that_has_changed_only_redraws_it(skirmish, meanwhile):
    card = await skirmish("bo: click Take slot", "bo: click Guard", "bo: click Cover", "bo: click Vorn")
    await skirmish(meanwhile)
    redrawn = await skirmish.tap("bo", card, "Roll")
    assert (skirmish.attacks(), redrawn.green) == ([], ["Roll"])
    await skirmish("bo: click Roll")
    assert len(skirmish.attacks()) == 1


async def test_a_double_tap_does_nothing_twice(skirmish):
    await skirmish(*LINE_UP)
    for user, label in (("bo", "Cover"), ("bo", "Roll"), ("gm", "Apply"), ("gm", "End turn")):
        skirmish.dice.show(*HIT if label == "Roll" else ())
        card = skirmish.cards()[-1]
        await skirmish.tap(user, card, label)
        once = skirmish.snapshot()
        await skirmish.tap(user, card, label)
        assert skirmish.snapshot() == once, label
    assert (skirmish.wounds("Vorn")[0], skirmish.turn()) == (15, (1, "Vorn"))


async def test_a_roll_at_someone_who_has_fallen_since_only_redraws(skirmish):
    card = await skirmish(*LINE_UP)
    await skirmish("/fate target:Vorn outcome:dies")
    assert "Roll" not in (await skirmish.tap("bo", card, "Roll")).buttons
    assert skirmish.attacks() == []


@pytest.mark.parametrize("line", ["bo: click Vorn", "ana: click Vorn", "bo: click Check"])
async def test_every_pick_edits_its_card_so_that_it_can_be_made_again(skirmish, line):
    await skirmish(*LINE_UP)
    before = len(skirmish.env.http_requests)
    await skirmish.players.act(line)
    calls = skirmish.env.http_requests[before:]
    assert sum(call.method == "PATCH" or call.json.get("type") == 7 for call in calls) == 1


async def test_a_deleted_card_is_brought_back_as_it_stood(skirmish):
    card = await skirmish(*LINE_UP, "bo: click Add boost")
    skirmish.env.backend.delete_message(skirmish.server.channel("table").id, card.messages[0].id)
    await skirmish("/wound target:Dax amount:1")
    assert "Add boost" in await skirmish("cy: /encounter show")
    await skirmish("bo: click Roll", "click End turn")
    assert live(skirmish) == ["Round 1: Vorn"]


async def test_showing_the_card_again_puts_the_earlier_one_away(skirmish):
    card = await skirmish(*LINE_UP)
    await skirmish("/encounter show", "/encounter show")
    assert (live(skirmish), skirmish.answer(card.result).controls) == (["Round 1: Dax"], [])


@pytest.mark.parametrize("label", ["Roll", "Aim", "Vorn", "Add boost", "End turn"])
async def test_a_card_that_could_not_be_put_away_refuses_its_taps_and_then_is(skirmish, label):
    card = await skirmish(*LINE_UP)
    skirmish.env.inject_error(*EDIT, status=403, code=50001, times=1)
    await skirmish("/next")
    assert live(skirmish) == ["Round 1: Dax", "Round 1: Vorn"]
    before, calls = skirmish.snapshot(), len(skirmish.env.http_requests)
    assert "That turn has passed" in await skirmish.tap("gm", card, label)
    assert (skirmish.snapshot(), live(skirmish)) == (before, ["Round 1: Vorn"])
    assert len(skirmish.env.http_requests) - calls == 2


async def test_so_is_one_that_was_never_noted_as_after_a_kill(skirmish):
    card = await skirmish(*LINE_UP)
    with closing(sqlite3.connect(skirmish.path)) as connection, connection:
        connection.execute("DELETE FROM cards")
    await skirmish("/next")
    assert (await skirmish.tap("bo", card, "Roll")).refused
    assert live(skirmish) == ["Round 1: Vorn"]


async def test_a_throttled_edit_is_tried_again(skirmish, monkeypatch):
    monkeypatch.setattr("bot.client.posted.RETRY_AFTER_S", (60,) * 5)
    skirmish.env.inject_error(*EDIT, status=400, code=30046, times=2)
    await skirmish("bo: /check skill:Cool")
    await skirmish.env.advance_time(200)
    assert len(live(skirmish)) == 1


async def test_a_tap_whose_answer_is_lost_still_passes_the_turn_on_the_cards(skirmish):
    await skirmish(*LINE_UP)
    skirmish.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    await skirmish.players.act("bo: click End turn")
    assert live(skirmish) == ["Round 1: Vorn"]


@pytest.mark.parametrize("between", ["a restart", "a week"])
async def test_a_turn_goes_on_whatever_comes_between_its_taps(skirmish, between):
    skirmish.dice.show(*HIT)
    for line in (*WHOLE_TURN, "click Apply", "/next"):
        await (skirmish.restart() if between == "a restart" else skirmish.env.advance_time(7 * 24 * 3600))
        await skirmish(line)
    assert (skirmish.wounds("Vorn")[0], live(skirmish)) == (15, ["Round 1: Kira"])


@pytest.mark.parametrize("place", ["back", "table/side"])
async def test_a_gm_elsewhere_plays_on_their_own_card_and_the_players_keeps_up(skirmish, place):
    await skirmish("gm in #back: /table link channel:#table", *LINE_UP, f"gm in #{place}: /encounter show")
    await skirmish(f"gm in #{place}: click Add setback")
    assert "Add setback" in [card for card in skirmish.cards() if card.green == ["Roll"]][-1]
    await skirmish(f"gm in #{place}: click End turn")
    assert live(skirmish, place) == ["Round 1: Vorn"]
    assert "Round 1: Dax" not in live(skirmish)
    if place == "back":
        assert live(skirmish) == ["Round 1: Vorn"]


@pytest.mark.parametrize("taps", [1, 3, 5, 6])
async def test_an_export_in_mid_turn_goes_on_where_it_is_restored(skirmish, taps):
    skirmish.dice.show(*HIT)
    await skirmish(*WHOLE_TURN[:taps])
    await exported(skirmish)
    await skirmish("gm in #new: /table restore file:table.json", "gm in #new: /encounter show")
    await skirmish(*(line.replace(":", " in #new:", 1) for line in WHOLE_TURN[taps:]), "gm in #new: click Apply")
    assert (skirmish.at("new").wounds("Vorn")[0], live(skirmish, "new")) == (15, ["Round 1: Vorn"])


@pytest.mark.parametrize("game", ["ffg", "d6"])
async def test_an_encounter_that_format_2_stored_goes_on(table, game):
    shutil.copy(FIXTURES / f"format-2-{game}.json", table.path.parent)
    await table(f"/table restore file:format-2-{game}.json")
    round_, _ = table.turn()
    assert round_ > 0
    card = await table("/encounter show")
    await table("click End turn")
    assert (table.answer(card.result).buttons, len(live(table))) == (["Details"], 1)
    for _ in range(2 * len(table.encounter().entrants)):
        await table("click End turn")
    assert table.turn()[0] > round_


@pytest.mark.parametrize(
    "line",
    [
        "/character remove character:Vorn",
        "/stage off:Vorn",
        "/wound target:Vorn amount:99",
        "/fate target:Vorn outcome:dies",
        "/encounter leave character:Vorn",
    ],
)
async def test_someone_who_is_out_in_their_own_turn_does_no_more_and_play_goes_on(skirmish, line):
    card = await skirmish("bo: click Take slot", "bo: click End turn", "click Kira")
    await skirmish(line)
    assert "Roll" not in skirmish.answer(card.result).buttons
    await skirmish.tap("gm", card, "Roll")
    await skirmish.tap("gm", card, "Aim")
    assert (skirmish.attacks(), skirmish.present_turn().steps) == ([], ())
    await skirmish("click End turn")
    assert live(skirmish) == ["Round 1: Kira"]


async def test_joining_late_changes_nobodys_card(skirmish):
    card = await skirmish(*LINE_UP)
    await skirmish("/encounter join character:Guard rolled:ssssss")
    assert (skirmish.answer(card.result).text, live(skirmish)) == (card.text, ["Round 1: Dax"])
    await skirmish.tap("bo", card, "Roll")
    assert len(skirmish.attacks()) == 1


async def test_a_forgotten_user_is_in_no_turn_and_the_gm_plays_on(skirmish):
    await skirmish(*LINE_UP, "bo: click Aim", "/next", "/next", "/next", "bo: click Take slot", "bo: click Cover")
    bo = skirmish.server.member("bo").id
    assert str(bo) in str([row for row in skirmish.snapshot() if row[0] == "past_turn"])
    await forget_user(skirmish.env.bot.engine, bo)
    assert str(bo) not in str(skirmish.snapshot())
    await skirmish("click Vorn", "click Roll", "click End turn")
    assert live(skirmish) == ["Round 2: Vorn"]


@pytest.mark.parametrize("rules", ["ffg", "d6"])
async def test_a_hundred_combatants_with_long_names_fit_on_every_card(table, rules):
    await table(f"/table setup rules:{rules}", f"ana: /character new-{rules} name:Kira template:Bounty hunter kind:pc")
    squads = [f"Imperial Naval Trooper {letter * 5}" for letter in "ABCDE"]
    for squad, count in zip(squads, (20, 20, 20, 20, 19), strict=True):
        await table(f"/character new-{rules} name:{squad} template:Officer count:{count}")
    first = {"ffg": "20 success", "d6": "99"}[rules]
    await table("/encounter start", f"ana: /encounter join rolled:{first}", "click Add NPCs", "click Begin")
    await table("ana: click Imperial", "ana: click Roll", "click End turn")
    if rules == "ffg":
        await table("click Imperial")
    await table("click Volley at", "click Roll", "click Details", "click End turn", "/encounter show", "/round")
    assert (len(table.characters()), table.turn()[0]) == (100, 2)
    assert all(len(card.controls) <= 8 for card in table.cards())
