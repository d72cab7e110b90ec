import pytest

from tests.questions import asks


async def test_undo_takes_back_my_last_action_and_then_the_one_before(ffg):
    await ffg("/hit target:Kira damage:8", "/hit target:Kira damage:5")
    assert "Wounds 5/12" in await ffg("/undo")
    assert ffg.wounds("Kira") == (5, 12)
    await ffg("/undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_undo_button_works_after_a_restart(ffg):
    await ffg("/hit target:Kira damage:8")
    await ffg.restart()
    await ffg("click Undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_a_double_click_on_undo_acts_once(ffg):
    await ffg("/hit target:Kira damage:5")
    hit = await ffg("/hit target:Kira damage:8")
    await ffg("click Undo")
    assert "undone already" in await ffg.click_as_it_was("gm", hit, "Undo")
    assert ffg.wounds("Kira") == (2, 12)


async def test_an_old_hit_is_undone_past_newer_hits_on_others(ffg):
    await ffg("/hit target:Kira damage:8", "/hit target:Dax damage:8")
    await ffg("/undo action:4")
    assert (ffg.wounds("Kira"), ffg.wounds("Dax")) == ((0, 12), (4, 14))


async def test_undo_names_the_later_action_even_when_the_values_match(ffg):
    await ffg("/hit target:Kira damage:8", "/heal target:Kira wounds:5", "/hit target:Kira damage:8")
    await asks(ffg, "/undo action:4", "Reverse #4 alone, or undo 3 actions together?", "#6 (/hit)", "/undo action:6")


async def test_an_undo_can_be_redone_and_undone_again(ffg):
    await ffg("/hit target:Kira damage:8")
    undone = await ffg("/undo")
    assert undone.buttons == ["Redo"]
    redone = await ffg("click Redo")
    assert ("Redid #4" in redone, ffg.wounds("Kira")) == (True, (5, 12))
    assert (await ffg.click_as_it_was("gm", undone, "Redo")).refused
    await ffg("click Undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_redo_is_refused_once_something_else_has_happened(ffg):
    await ffg("/hit target:Kira damage:8", "/undo", "/hit target:Kira damage:4")
    await ffg.refuses("/undo action:5", "in the way: #6")


async def test_a_player_undoes_only_their_own(ffg):
    await ffg("ana: /wound amount:2", "/hit target:Dax damage:8")
    await ffg.refuses("ana: click Undo", "Only a GM")
    await ffg.refuses("bo: /undo action:4", "Only a GM")
    await ffg("ana: /undo")
    assert (ffg.wounds("Kira"), ffg.wounds("Dax")) == ((0, 12), (4, 14))


async def test_a_former_gm_cannot_undo_what_they_did_as_gm(ffg):
    await ffg("/hit target:Kira damage:8", "/table gm user:@cy", "cy: /table gm user:@gm remove:true")
    await ffg.refuses("gm: /undo", "Only a GM")


async def test_a_player_can_take_back_handing_a_character_over(ffg):
    await ffg("ana: /character transfer character:Kira player:@bo", "ana: /undo")
    await ffg("ana: /wound amount:1")
    assert ffg.wounds("Kira") == (1, 12)


async def test_undoing_a_removal_rechecks_the_name(ffg):
    await ffg("/character remove character:Kira", "/character new-ffg name:KIRA kind:pc wounds:9 strain:9 soak:1")
    await ffg.refuses("/undo action:4", "already")
    await ffg("/undo action:5")
    await ffg("/undo action:4")
    assert ffg.wounds("Kira") == (0, 12)


async def test_undoing_a_removal_rechecks_the_limit(ffg):
    await ffg("/character remove character:Kira", "/character new-ffg name:T template:Officer count:99")
    await ffg.refuses("/undo action:4", "100 characters")


async def test_undoing_a_hit_on_someone_since_removed_names_the_removal(ffg):
    await ffg("/hit target:Kira damage:8", "/character remove character:Kira")
    await asks(ffg, "/undo action:4", "Undo 2 actions together?", "#5 (/character remove)")


async def test_what_cannot_be_undone_says_so(ffg):
    await ffg.refuses("/undo action:1", "cannot be undone")
    await ffg.refuses("/undo action:99999999", "no action #99999999")
    await ffg.refuses("cy: /undo", "nothing to undo")


async def test_undo_passes_over_a_roll_that_changed_nothing(ffg):
    await ffg("ana: /wound amount:2")
    assert "Undo" not in (await ffg("ana: /check skill:Cool")).buttons
    assert "Undid #4" in await ffg("ana: /undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_undo_after_a_harmless_hit_does_not_reach_the_hit_before(ffg):
    await ffg("/hit target:Kira damage:8", "/hit target:Kira damage:1", "/undo")
    assert ffg.wounds("Kira") == (5, 12)


async def test_log_says_who_changed_what(ffg):
    await ffg("/hit target:Kira damage:8", "bo: /strain amount:2", "bo: /undo")
    log = await ffg("ana: /log")
    assert log.private
    assert "#4 Kira: 5 wounds\n@gm /hit" in log
    assert "Dax: 2 strain (undone by #6)" in log
    only_kira = await ffg("ana: /log character:kira")
    assert ("#4" in only_kira, "#5" in only_kira) == (True, False)


async def test_log_pages_back_to_the_start(ffg):
    await ffg(*["ana: /strain amount:1"] * 12)
    assert "#1 " not in await ffg("/log")
    older = await ffg("click Next page")
    assert "#1 The table is ready" in older
    assert older.buttons == ["Previous page"]


@pytest.mark.parametrize("undo", ["/undo", "click Undo"])
async def test_a_private_action_is_undone_and_redone_in_private(ffg, undo):
    assert (await ffg("/character new-ffg name:Spy kind:rival wounds:9 soak:1")).private
    assert (await ffg(undo)).private
    assert "Spy" not in ffg.names()
    assert (await ffg("click Redo")).private
    assert "Spy" in ffg.names()


async def test_a_private_check_is_undone_in_private_and_a_public_action_in_public(ffg):
    await ffg("/crit target:Kira rolled:37", "ana: /check skill:Cool show:me")  # The check uses up the Stinger.
    assert (await ffg("ana: /undo")).private
    assert not (await ffg("/undo")).private


@pytest.mark.parametrize(
    "line", ["/destiny light:2 dark:1", "/table settings apply:auto", "/call skill:Cool", "/encounter start"]
)
async def test_an_undo_that_changes_no_character_still_says_what_it_did(ffg, line):
    assert "took it back" in await ffg(line, "/undo")
    _, *text, _ = (await ffg("click Redo")).text.splitlines()
    assert text
