"""`/session` and `/character advance`, through the real bot."""

import pytest

from bot.engine.commands import sessions
from bot.rules.fight.session import SessionEnded
from tests.dice import face
from tests.questions import asks
from tests.table import exported, same_game


@pytest.fixture
async def owing(ffg):
    await ffg("ana: /character set stats:obligation debt 20", "bo: /character set stats:obligation bounty 15")
    return ffg


def campaign(table, name):
    return table.who(name).sheet.campaign


async def test_a_table_that_uses_none_of_it_sees_none_of_it(ffg):
    await ffg("/wound target:Dax amount:5")
    ffg.dice.show(face("force", "ll"), face("force", "n"))
    started = await ffg("/session start")
    assert started.text.split("\n")[:2] == ["Session 1 begins", "Destiny 2 light, 1 dark"]
    assert ("Wounds 5/14" in started, "Kira" in started) == (True, False)
    assert (await ffg("ana: click Destiny")).title == "Destiny: 2 light, 1 dark"
    await ffg.refuses("ana: click Roll", "You have rolled")
    assert (await ffg("/session end")).text == "Session 1 ends\n#6"
    sheet = await ffg("ana: /character show")
    assert not any(word in sheet for word in ("XP", "Credits", "Morality", "Obligation", "Career"))


async def test_thresholds_last_for_the_session_and_leave_the_sheet_alone(owing):
    assert "Obligation 33: Dax's Bounty, doubles" in await owing("/session start rolled:33")
    assert (owing.strain("Kira"), owing.strain("Dax")) == ((0, 9), (0, 8))
    assert "Strain threshold 11 → 12" in await owing("ana: /character set stats:strain +1")
    assert "strain 10 (12 − 2 Obligation)" in await owing("ana: /character show")
    await owing.restart()
    await owing.attempt("/session start rolled:20")
    await owing("click Start session 2")
    assert (owing.strain("Kira"), owing.strain("Dax")) == ((0, 10), (0, 11))
    assert "back to normal" in await owing("/session end")
    assert (owing.strain("Kira"), owing.strain("Dax")) == ((0, 12), (0, 12))


async def test_a_lowered_threshold_can_put_someone_down_until_it_ends(owing):
    assert "Incapacitated" in await owing("/strain target:Kira amount:10", "/session start rolled:1")
    assert "Back up" in await owing("/session end")
    assert owing.injuries("Kira") == []


async def test_the_dead_and_those_who_leave_the_party_lose_their_changes_and_get_no_awards(owing):
    await owing("/session start rolled:1", "/fate target:Dax outcome:dies")
    await owing("/character set character:Kira stats:kind nemesis")
    await owing.refuses("/session end xp:5", "no living PCs")
    ended = await owing("/session end")
    assert (owing.who("Kira").shifts, owing.who("Dax").shifts, "Kira" in ended) == ((), (), False)


async def test_a_session_survives_an_export_and_is_undone_whole(owing):
    before = owing.snapshot()
    await owing("/session start rolled:33")
    game = await exported(owing)
    await owing("/undo")
    assert owing.snapshot() == before
    await owing("gm in #other: /table restore file:table.json")
    assert same_game(await exported(owing, "other"), game)
    assert (await owing("gm in #other: /session end")).title == "Session 1 ends"


async def test_talents_come_back_with_a_session_or_else_with_a_rest(ffg):
    use = "ana: /check skill:Charm difficulty:easy", "ana: click Natural Charmer"
    await ffg("ana: /character set stats:natural charmer", *use, "/recover rest")
    assert ffg.who("Kira").used == ()
    await ffg("/session start", *use, "/recover rest", "/recover bacta")
    assert ffg.who("Kira").used == ("Natural Charmer",)
    await ffg("/session end", "/session start")
    assert ffg.who("Kira").used == ()


async def test_an_offstage_npcs_talent_comes_back_unseen(ffg):
    await ffg("/character new-ffg name:Vorn kind:rival wounds:9 soak:2 stats:natural charmer")
    await ffg("/table settings npc_numbers:open", "/check character:Vorn skill:Charm", "click Natural Charmer")
    started = await ffg("/stage off:Vorn", "/session start")
    assert (ffg.who("Vorn").used, ffg.who("Vorn").offstage, "Vorn" in started) == ((), True, False)


async def test_the_end_settles_conflict_and_duty_and_gives_awards(ffg):
    await ffg("ana: /character set stats:morality 32, duty sabotage 60", "bo: /character set stats:duty 40, xp 5")
    await ffg("/session award conflict:7")
    ffg.dice.show(3)
    ended = await ffg("/session end xp:10 credits:25000 doubled:Kira")
    for phrase in ("Morality 32 → 24", "Falls to the dark side", "7 Conflict cleared", "Contribution rank 1"):
        assert phrase in ended
    kira, dax = campaign(ffg, "Kira"), campaign(ffg, "Dax")
    assert (kira.xp, dax.xp, dax.credits, kira.duties, dax.contribution) == (10, 15, 25_000, {"Sabotage": 0}, 1)
    assert [who.force.conflict for who in ffg.characters()] == [0, 0]
    assert "Morality 32 → 24" in await ffg("ana: /log character:Kira")
    await asks(ffg, "/session end xp:10", "End another session?", "/session award")


async def test_the_summary_has_only_what_the_table_saw_in_this_session_and_still_stands(ffg):
    for name in ("Early", "Vorn", "Spared", "Spy"):
        await ffg(f"/character new-ffg name:{name} kind:rival wounds:9 soak:2")
    await ffg(
        "/stage on:all", "/wound target:Early amount:9", "/session start", "/encounter start", "ana: /encounter join"
    )
    await ffg("/next", "/round", "/wound target:Spared amount:9", "/undo")
    assert ffg.encounter().round == 2
    await ffg("/wound target:Vorn, Spy, Dax amount:14", "/encounter end", "/stage off:Spy")
    await ffg("/session end")
    assert ffg.event(SessionEnded) == SessionEnded(1, encounters=1, rounds=2, fell=("Dax",), defeated=("Vorn",))


async def test_a_summary_says_when_it_could_not_read_everything(ffg, monkeypatch):
    monkeypatch.setattr(sessions, "SUMMARY_BYTES", 1)
    ended = await ffg("/session start", "/wound target:Kira amount:12", "/wound target:Dax amount:14", "/session end")
    assert ("Went down: Dax\n" in ended, "latest history only" in ended) == (True, True)


async def test_an_award_to_a_hidden_npc_is_private(d6):
    await d6("/character new-d6 name:Vorn kind:npc strength:3D stats:cp 41")
    assert (await d6("/session award target:Vorn points:2")).private
    assert (await d6("/character advance character:Vorn skill:brawling")).private
    assert (d6.who("Vorn").sheet.character_points, d6.who("Vorn").offstage) == (40, True)
    assert "Vorn" not in await d6("ana: /log")
    assert await d6.suggest("/character advance skill:x character:Vorn", "skill", user="ana") == []


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana: /session start", "Only a GM"),
        ("ana: /session end", "Only a GM"),
        ("ana: /session award xp:5", "Only a GM"),
        ("ana: /character advance skill:Cool character:Dax", "another player"),
        ("ana: /character advance skill:Cool career:false", "costs 10 XP"),
        ("/session award", "xp:10"),
        ("/session award points:5", "Use xp"),
        ("/session end points:5", "Use xp"),
        ("/session end doubled:Kira", "no Morality"),
        ("/session start rolled:12", "no PC has any"),
    ],
)
async def test_refusals(ffg, line, cause):
    await ffg.refuses(line, cause)


async def test_an_award_past_the_limit_names_who_cannot_hold_it(ffg):
    await ffg("/session award target:Dax xp:9999")
    await ffg.refuses("/session award xp:1", "Dax", "9,999")


async def test_advancing_says_the_price_and_what_is_left(ffg):
    await ffg("bo: /character set stats:xp 20, career ranged heavy")
    member, channel = ffg.server.member("bo"), ffg.server.channel("table")
    first, second, *_ = await member.autocomplete(channel, "character advance", "skill", "")
    assert (first["name"], first["value"]) == ("Ranged (Heavy) · rank 3 for 15 XP", "Ranged (Heavy)")
    assert second["name"].endswith("rank 1 for 5 or 10 XP")
    bought = await ffg(f"bo: /character advance skill:{first['name']}")
    assert (bought.title, "15 XP spent, 5 left" in bought) == ("Dax: Ranged (Heavy) 3", True)
    await ffg("bo: click Undo")
    assert campaign(ffg, "Dax").xp == 20


async def test_a_d6_evening(d6):
    await d6("/wound target:Kell amount:3")
    assert "Stamina 11/14" in await d6("/session start")
    await d6.attempt("/session start")
    started = await d6("click Start session 2")
    await d6.refuses("ana: click Roll Stamina", "Only a GM")
    d6.dice.show(6, 6, 6, 6, 5, 5)
    await d6("click Roll Stamina")
    assert (d6.stamina("Kell"), d6.stamina("Vessa")) == ((26, 26), (10, 10))
    assert "has been rolled" in await d6.click_as_it_was("gm", started, "Roll Stamina")
    await d6.refuses("/session end xp:5", "Use points")
    await d6.refuses("/session start rolled:5", "/stamina")
    assert "at most 15" in await d6("/session end points:16 credits:300")
    assert "is over" in await d6.click_as_it_was("gm", started, "Roll Stamina")
    assert (await d6.suggest("/character advance skill:x", "skill", user="bo"))[0] == "blaster"
    assert "4 CP spent, 12 left" in await d6("bo: /character advance skill:blaster")
    assert "Credits 300" in await d6("bo: /character show")


async def test_published_d6_has_no_stamina_to_roll(d6):
    await d6("/table setup rules:d6-wounds")
    assert (await d6("/session start")).buttons == ["Undo"]


@pytest.mark.parametrize(("line", "points"), [("", 7), ("Character Points: 0", 0)])
async def test_a_new_import_keeps_the_points_and_credits_that_it_is_silent_on(d6, line, points):
    (d6.path.parent / "kell.txt").write_text(f"Kell\nDEXTERITY 3D\nSTRENGTH 4D\n{line}", encoding="utf-8")
    await d6(
        "/session award points:7 credits:300", "ana: /character import file:kell.txt", "ana: click Use only the file"
    )
    sheet = d6.who("Kell").sheet
    assert (str(sheet.strength), sheet.character_points, sheet.credits) == ("4D", points, 300)


async def test_a_price_that_the_sheet_cannot_tell_is_one_tap(ffg):
    await ffg("/session award xp:30")
    asked = await asks(ffg, "ana: /character advance skill:Cool", "Which is it?")
    assert asked.buttons == ["In career · 5 XP", "Outside it · 10 XP"]
    await ffg("ana: click In career")
    await asks(ffg, "ana: /character advance skill:Grit", "Which row is it in?", "5 XP for each row")
    await ffg("ana: click Row 2", "ana: /character advance skill:Cool")
    sheet = ffg.who("Kira").sheet
    assert (sheet.skills["Cool"], sheet.talent("Grit"), sheet.campaign.xp) == (2, 1, 5)


async def test_the_recap_has_injuries_and_hazards_that_have_outlasted_all_wounds(ffg):
    await ffg("/crit target:Kira rolled:37", "/hazard kind:fire amount:2 target:Dax")
    started = await ffg("/session start")
    assert ("Stinger" in started, "Fire goes on" in started) == (True, True)
    await ffg.click_as_it_was("bo", started, "End fire · Dax")
    assert ffg.statuses("Dax") == {}


async def test_a_minus_takes_away_but_never_more_than_is_there(ffg):
    await ffg("/session award credits:1500 conflict:3")
    assert (await ffg("/session award xp:5 credits:-1200 conflict:-1")).title == (
        "Awarded 5 XP · Took 1,200 credits, 1 Conflict"
    )
    assert (campaign(ffg, "Dax").credits, ffg.who("Dax").force.conflict) == (300, 2)
    for award in ("credits:-301", "xp:-6", "conflict:-3"):
        await ffg.refuses(f"/session award {award}", "Kira", "not -1")


async def test_character_points_are_never_taken_below_nothing(d6):
    await d6.refuses("/session award points:-99", "too little")


async def test_the_card_that_ends_an_encounter_recovers_strain_in_a_tap(ffg):
    assert (await ffg("/encounter end")).buttons == ["Undo"]
    ended = await ffg("/strain target:party amount:5", "/encounter end")
    ffg.dice.show(face("ability", "ss"), face("ability", "s"))
    await ffg.click_as_it_was("ana", ended, "Recover strain")
    assert (ffg.strain("Kira")[0], ffg.strain("Dax")[0]) == (2, 5)
    assert (await ffg.click_as_it_was("ana", ended, "Recover strain")).refused
    await ffg.click_as_it_was("gm", ended, "Recover strain")
    assert (ffg.strain("Kira")[0], ffg.who("Dax").care.caught_breath) == (2, True)


@pytest.mark.parametrize(("answer", "morality"), [("Double · Kira", 59), ("Not played on", 56)])
async def test_a_triggered_morality_is_asked_about_as_the_session_ends(ffg, answer, morality):
    await ffg("ana: /character set stats:morality 53")
    ffg.dice.show(3)
    assert "triggers Kira" in await ffg("/session start")
    await ffg.restart()
    await asks(ffg, "/session end xp:5", "Was Morality played on?", "triggered for Kira")
    ffg.dice.show(3)
    await ffg(f"click {answer}")
    assert (campaign(ffg, "Kira").morality, campaign(ffg, "Kira").xp) == (morality, 5)


async def test_a_second_end_asks_and_its_button_pays_once(ffg):
    await ffg("/session start", "/session end xp:10", "ana: /character set stats:credits +20")
    asked = await asks(ffg, "/session end xp:5", "End another session?", "Session 1 has ended")
    assert asked.buttons == ["End session 2"]
    await ffg.restart()
    ended = await ffg("click End session 2")
    assert (ended.title, ended.private, campaign(ffg, "Kira").xp) == ("Session 2 ends", False, 15)
    await ffg.restart()
    await ffg.refuses("click End session 2", "run already")


async def test_a_table_that_never_starts_a_session_ends_one_each_week(d6):
    assert (await d6("/session end points:3")).title == "Session 1 ends"
    for week in (2, 3):
        await asks(d6, "/session end points:3", "End another session?")
        assert (await d6(f"click End session {week}")).title == f"Session {week} ends"
    assert "has 10 CP" in await d6("/session award target:Kell points:1")


async def test_a_start_in_a_session_asks_before_it_rolls(owing):
    await owing("/session start rolled:5")
    asked = await asks(owing, "/session start rolled:90", "Start another session?", "/session end")
    assert (asked.buttons, owing.strain("Kira")) == (["Start session 2"], (0, 9))
    assert ((await owing("click Start session 2")).title, owing.strain("Kira")) == ("Session 2 begins", (0, 11))


@pytest.mark.parametrize(
    ("line", "since"),
    [("/session end points:3", ["/session start"]), ("/session start", ["/session end", "/session start"])],
)
async def test_a_yes_is_only_for_the_session_that_was_asked_about(d6, line, since):
    await d6(line)
    (yes,) = (await d6.attempt(line)).buttons
    await d6(*since)
    await d6.refuses(f"click {yes}", "since that was asked")


async def test_an_end_that_was_undone_is_made_again_unasked(ffg):
    assert (await ffg("/session start", "/session end", "/undo", "/session end")).title == "Session 1 ends"


async def test_the_summary_leaves_out_who_fell_in_private(ffg):
    await ffg("/character new-ffg name:Vorn kind:rival wounds:9 soak:2", "/stage on:Vorn", "/session start")
    await ffg("/wound target:Vorn amount:5", "/wound target:Dax amount:14")
    felled = await ffg("/character set character:Vorn stats:wounds 3")
    assert (felled.private, ffg.state("Vorn"), ffg.who("Vorn").offstage) == (True, "Incapacitated", False)
    await ffg("/session end")
    assert ffg.event(SessionEnded) == SessionEnded(1, fell=("Dax",))
