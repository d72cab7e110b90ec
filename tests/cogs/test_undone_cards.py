"""Cards whose action is taken back, and menus that can be picked from twice."""

import pytest

EDIT = ("PATCH", "/channels/*/messages/*")
HIT = "/hit target:Kira damage:8"
UNDONE = "Undone\nThis was taken back."


@pytest.fixture(autouse=True)
def simulated_waits(monkeypatch):
    monkeypatch.setattr("bot.client.posted.RETRY_AFTER_S", (60,) * 5)


def now(table, answer):
    return table.answer(answer.result)


def edits(table):
    return [request for request in table.env.http_requests if request.method == "PATCH"]


async def test_an_undone_card_is_a_stub_until_it_is_redone_across_restarts(ffg):
    hit = await ffg(HIT)
    other = await ffg("/hit target:Dax damage:8")
    assert not edits(ffg)
    await ffg.restart()
    await ffg("/undo action:4")
    assert (now(ffg, hit).text, now(ffg, hit).controls, now(ffg, other).text) == (UNDONE, [], other.text)
    await ffg.restart()
    redone = await ffg("click Redo")
    assert (now(ffg, hit).text, now(ffg, hit).buttons) == (hit.text, hit.buttons)
    await ffg("click Undo")
    assert now(ffg, hit).text == now(ffg, redone).text == UNDONE


async def test_a_chain_reaches_every_card_and_the_copy_for_the_players(ffg):
    await ffg("gm in #back: /table link channel:#table")
    cards = [await ffg(f"gm in #back: {HIT}"), await ffg("gm in #table/side: /wound target:Kira amount:1")]
    copy = ffg.server.channel("table").history()[-1].id
    await ffg.refuses("/undo action:5")
    await ffg("click Undo all")
    assert [now(ffg, card).text for card in cards] == [UNDONE, UNDONE]
    assert [each.embeds[0].title for each in ffg.server.channel("table").history() if each.id == copy] == ["Undone"]


async def test_an_attack_lives_on_in_the_undos_answer_until_its_roll_is_undone_too(ffg):
    attack = await ffg("bo: /attack target:Kira rolled:2 success")
    await ffg("click Apply")
    waiting = await ffg("/undo")
    assert (now(ffg, attack).text, "Apply" in now(ffg, waiting).buttons) == (UNDONE, True)
    await ffg("bo: /undo")
    assert now(ffg, waiting).text == UNDONE


async def test_a_redrawn_card_keeps_hidden_numbers_and_blind_rolls_hidden(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:37 strain:15 soak:3")
    hit = await ffg("/hit target:Vorn damage:9")
    await ffg("/undo", "click Redo")
    assert (now(ffg, hit).text, "37" in hit) == (hit.text, False)
    await ffg("/destiny light:2")
    blind = await ffg("ana: /check skill:Cool destiny:true show:gm")
    await ffg("/undo action:9")
    assert UNDONE in now(ffg, blind)
    await ffg("click Redo")
    assert now(ffg, blind).text == blind.text


async def test_a_call_is_redrawn_as_it_stands_and_is_a_stub_only_once_it_has_gone(ffg):
    call = await ffg("/call skill:Cool difficulty:easy")
    await ffg("ana: click Roll", "ana: /undo")
    assert (now(ffg, call).text, now(ffg, call).buttons) == (call.text, call.buttons)
    await ffg("/undo")
    assert now(ffg, call).text == UNDONE


async def test_one_players_undo_leaves_the_others_their_join_button(ffg):
    start = await ffg("/encounter start")
    await ffg("ana: click Join", "ana: /undo")
    assert now(ffg, start).buttons == [label for label in start.buttons if label != "Undo"]


@pytest.mark.parametrize(
    ("status", "code", "catches_up"), [(400, 30046, True), (403, 50001, False), (404, 10008, False)]
)
async def test_a_failed_edit_is_harmless_and_a_throttled_one_is_tried_again(ffg, status, code, catches_up):
    hit = await ffg(HIT)
    ffg.env.inject_error(*EDIT, status=status, code=code, times=2)
    await ffg("/undo")
    await ffg.refuses("click Undo", "undone already")
    await ffg.env.advance_time(200)
    assert (ffg.wounds("Kira")[0], now(ffg, hit).text == UNDONE) == (0, catches_up)


async def test_only_public_cards_are_noted_and_they_go_with_their_table(ffg):
    hit = await ffg(HIT)
    await ffg("/check character:Kira skill:Cool show:me")
    assert ffg.query("SELECT action, message FROM cards WHERE action > 3") == [(4, hit.messages[0].id)]
    await ffg("/table delete", "click Delete")
    assert ffg.query("SELECT * FROM cards") == []


async def test_a_pick_that_does_not_redraw_its_card_touches_it_and_changes_nothing(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3", "click Bring on")
    card = await ffg("bo: /attack target:Vorn rolled:2 success", "bo: click Retarget")
    await ffg.refuses("cy: choose Kira")
    (touch,) = edits(ffg)
    assert not {"content", "embeds", "components"} & touch.json.keys()
    assert (now(ffg, card).text, now(ffg, card).options) == (card.text, card.options)
    await ffg("bo: choose Kira")
    assert len(edits(ffg)) == 1


async def test_a_refused_pick_resets_a_private_card_too(ffg):
    await ffg("/character new-ffg name:Vorn kind:nemesis wounds:30 strain:15 soak:3", "/table gm user:cy")
    stage = await ffg("cy: /stage")
    await ffg("/table gm user:cy remove:true")
    refused = await ffg.refuses("cy: click Vorn", "Only a GM")
    assert (refused.result._interaction.response_kind, now(ffg, stage).text) == ("update", stage.text)  # noqa: SLF001
