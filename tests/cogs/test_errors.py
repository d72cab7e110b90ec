from unittest import mock

import pytest

from bot.cards.click import Click

CALLBACK = ("POST", "/interactions/*")


@pytest.fixture
def logged(caplog):
    """Take the errors that have been logged, so that the test does not fail on them."""

    def take():
        errors = [str(record.exc_info[1]) for record in caplog.records if record.levelname == "ERROR"]
        caplog.clear()
        return errors

    return take


@pytest.mark.parametrize("line", ["/hit target:Kira damage:9", "click Apply"])
@pytest.mark.parametrize("broken", ["bot.rules.ffg.combat.landing.strike", "bot.store.journal.append"])
async def test_an_unexpected_error_rolls_back_is_logged_and_is_answered(ffg, logged, line, broken):
    await ffg("bo: /attack target:Kira rolled:ss")
    before = ffg.dump()
    with mock.patch(broken, side_effect=RuntimeError("broken")):
        answer = await ffg.attempt(line)
    assert (answer.private, answer.title) == (True, "Something went wrong")
    assert "Nothing was changed" in answer
    assert logged() == ["broken"]
    assert ffg.dump() == before
    await ffg("/wound target:Kira amount:1")
    assert ffg.wounds("Kira") == (1, 12)


async def test_an_error_after_the_commit_says_that_it_was_saved(ffg, logged):
    with mock.patch("bot.client.reporting.action_card", side_effect=RuntimeError("broken")):
        assert "#4 was saved" in await ffg.attempt("/wound target:Kira amount:1")
    assert logged() == ["broken"]


async def test_a_lost_answer_is_posted_to_the_channel(ffg):
    ffg.env.inject_error(*CALLBACK, status=404, code=10062)
    await ffg.players.act("/hit target:Kira damage:8")
    assert "Wounds 5/12" in ffg.server.channel("table").last_message.embeds[0].description
    await ffg("click Undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_a_lost_private_answer_gives_nothing_away(ffg):
    ffg.env.inject_error(*CALLBACK, status=404, code=10062)
    await ffg.players.act("/character new-ffg name:Spy kind:rival wounds:4321 soak:1")
    posted = str(ffg.server.channel("table").last_message.embeds[0].to_dict())
    assert "went through" in posted
    assert "4321" not in posted


@pytest.mark.parametrize("custom_id", [str(Click("teleport")), str(Click("point", 1, 1)), "1:undo:1:4:0:"])
async def test_a_button_that_is_not_understood_says_so_privately_and_points_to_status(ffg, custom_id):
    card = await ffg("/wound target:Kira amount:1")
    card.controls[0]["custom_id"] = custom_id
    answer = await ffg.click_as_it_was("gm", card, "Undo")
    assert answer.private
    assert "no longer understand that button" in answer
    assert "/status" in answer
    assert "Wounds 1/12" in await ffg("/status target:Kira")


async def test_a_lost_deferral_is_no_error_and_the_answer_still_comes(ffg):
    ffg.env.inject_error(*CALLBACK, status=404, code=10062)
    answer = await ffg("/table export")
    assert (answer.private, answer.title) == (True, "Your table, exported")


async def test_nor_is_a_form_that_could_not_be_opened(ffg):
    ffg.env.inject_error(*CALLBACK, status=404, code=10062)
    assert "Nothing was changed" in await ffg.attempt("/character paste")
