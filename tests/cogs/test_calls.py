"""`/call`: one card on which everyone rolls."""

import asyncio

import pytest

from bot.cards.click import Click
from bot.engine.caller import Caller
from bot.engine.commands import calls
from bot.rules.common.refusal import Refusal
from bot.rules.fight.kept_roll import KeptRoll
from tests.cogs.d6.rolls import modifiers
from tests.cogs.ffg.rolls import pool, sources
from tests.dice import face
from tests.questions import asks
from tests.table import exported

ROA = "ana: /character new-ffg name:Roa wounds:10 strain:10 soak:2"


def greens(*faces):
    return [face("ability", symbols) for symbols in faces]


def purples(*faces):
    return [face("difficulty", symbols) for symbols in faces]


def rolled(table):
    """The names of those who have a roll that stands."""
    return [roll.story[0].subject.name for roll in table.records("roll", KeptRoll) if roll.story]


def results(answer):
    return [line for line in answer.text.splitlines() if line[0] in "✅❌🎲"]


async def test_results_gather_on_one_card_best_first_across_a_restart(ffg):
    card = await ffg("/call skill:perc difficulty:easy")
    assert (card.title, card.private) == ("Roll Perception", False)
    assert "Waiting for: Kira, Dax" in card
    ffg.dice.show(*greens("a", ""), *purples("f"))
    assert "Waiting for: Dax" in await ffg("ana: click Roll")
    await ffg.restart()
    ffg.dice.show(*greens("ss", "a"), *purples(""))
    done = await ffg("bo: click Roll")
    assert done.messages[0].id == card.messages[0].id
    assert done.title == "Perception: 1 of 2 passed"
    assert results(done) == ["✅ Dax 2 successes, 1 advantage", "❌ Kira 1 failure, 1 advantage"]
    assert "Roll" not in done.buttons


async def test_a_tie_goes_to_the_triumph_and_then_to_advantage(ffg):
    await ffg(ROA, "/character set character:Roa stats:cool 1", "/call skill:cool")
    ffg.dice.show(*greens("s", ""), *greens("sa", "aa"), face("proficiency", "r"), *greens(""))
    assert [line.split()[1] for line in results(await ffg("click Roll for the rest"))] == ["Roa", "Dax", "Kira"]


async def test_it_is_the_real_check_but_neither_an_action_nor_a_turn(ffg):
    await ffg("/encounter start", "/encounter join character:party", "/next", "/condition add name:aiming target:Kira")
    await ffg("/crit target:Kira rolled:37", "/character set character:Kira stats:uncanny senses 2")
    await ffg("/call skill:perception difficulty:easy dice:k", "ana: click Roll")
    assert {"Stinger", "Uncanny Senses", "Added"} <= set(sources(ffg))
    assert (ffg.turn(), ffg.statuses("Kira")) == ((1, "pc slot"), {"Aiming": None})
    assert not ffg.who("Kira").active_injuries


async def test_a_second_click_never_rolls_again(ffg):
    await ffg("/call skill:cool", "ana: click Roll")
    await ffg.refuses("ana: click Roll", "rolled for this already")


async def test_clicks_at_the_same_moment_all_count_once(ffg):
    """simcord sends one click at a time, so these go straight to the engine, where they share a commit."""
    card = await ffg("/call skill:cool")
    call, channel = Click.parse(card.controls[0]["custom_id"]).id, ffg.server.channel("table").id
    callers = [Caller(user=ffg.server.member(name).id, channel=channel) for name in ("ana", "bo", "ana")]
    clicks = [ffg.env.bot.engine.act(caller, calls.roll_mine, call) for caller in callers]
    first, second, third = await asyncio.gather(*clicks, return_exceptions=True)
    assert (first.panel.rolled, second.panel.rolled, type(third)) == (["Kira"], ["Kira", "Dax"], Refusal)
    assert rolled(ffg) == ["Kira", "Dax"]


async def test_one_click_rolls_for_all_of_a_players_characters_and_the_gm_rolls_for_the_absent(ffg):
    await ffg(ROA, "/call skill:cool", "ana: click Roll")
    assert rolled(ffg) == ["Kira", "Roa"]
    await ffg.refuses("ana: click Roll for the rest", "Only a GM")
    await ffg.refuses("gm: click Roll", "waits for the player of Dax")
    await ffg.refuses("cy: click Roll", "no character")
    await ffg("click Roll for the rest")
    assert rolled(ffg) == ["Kira", "Dax", "Roa"]


async def test_each_roll_is_undone_alone_and_the_call_only_with_them_all(ffg):
    start = ffg.snapshot()
    card = await ffg("/call skill:cool")
    await ffg("ana: click Roll", "bo: click Roll")
    assert "Waiting for: Kira" in await ffg("ana: click Undo")
    assert rolled(ffg) == ["Dax"]
    await ffg.refuses("ana: click Undo", "no roll here")
    await ffg("ana: click Redo")
    assert rolled(ffg) == ["Kira", "Dax"]
    assert "Waiting for: Dax" in await ffg("bo: /undo")
    await asks(ffg, "/undo action:4", "Undo 2 actions together?", "in the way")
    await ffg("click Undo all")
    assert (ffg.snapshot(), ffg.records("roll", KeptRoll)) == (start, [])
    assert "That call was undone" in await ffg.click_as_it_was("bo", card, "Roll")


async def test_the_gms_undo_takes_the_latest_roll_once_and_then_the_call(ffg):
    card = await ffg("/call skill:cool", "click Roll for the rest")
    await ffg("click Undo")
    await ffg.click_as_it_was("gm", card, "Undo")
    assert rolled(ffg) == ["Kira"]
    assert "Redo" in (await ffg("click Undo", "click Undo")).buttons
    assert ffg.records("roll", KeptRoll) == []


async def test_symbols_are_spent_on_a_rolls_own_card(ffg):
    await ffg("/strain target:Kira amount:3", "/call skill:cool")
    ffg.dice.show(*greens("aa", "s"))
    assert (await ffg("ana: click Roll")).options == ["Kira · 2 advantage left"]
    own = await ffg("ana: click Kira")
    assert own.buttons == ["All results", "Undo", "Details"]
    await ffg.refuses("bo: click Recover strain", "another player's")
    await ffg("ana: click Recover strain")
    assert ffg.strain("Kira") == (2, 11)
    assert (await ffg("ana: click All results")).options == ["Kira · 1 advantage left"]


async def test_a_reroll_changes_the_called_roll(ffg):
    ffg.dice.show(*greens("", ""), *greens("ss", "s"))
    await ffg("/call skill:cool", "ana: click Roll", "ana: /reroll")
    assert results(await ffg("ana: click All results")) == ["✅ Kira 3 successes"]


async def test_a_character_point_is_added_on_the_card_once_for_a_double_click(d6):
    await d6("/character set character:Kell stats:cp 3", "/call skill:dodge difficulty:12")
    d6.dice.show(3, 3, 3, 4, 3, 3)
    card = await d6("click Roll for the rest")
    assert results(card) == ["❌ Vessa 10", "❌ Kell 9"]
    await d6.refuses("bo: click Character Point", "no roll here")
    d6.dice.show(4)
    await d6("ana: click Character Point")
    assert results(await d6.click_as_it_was("ana", card, "Character Point")) == ["✅ Kell 13", "❌ Vessa 10"]
    assert d6.who("Kell").sheet.character_points == 2
    assert results(await d6("ana: click Undo")) == ["❌ Vessa 10", "❌ Kell 9"]


async def test_wounds_count_and_whoever_cannot_roll_is_named(d6):
    await d6(
        "/table setup rules:d6-wounds", "/character set character:Kell stats:sense 3D", "/wound target:Kell amount:4"
    )
    assert "Cannot roll: Vessa" in await d6("/call skill:sense")
    assert results(await d6("ana: click Roll"))[0].startswith("🎲 Kell")
    assert modifiers(d6) == {"sense": "3D", "Wounded": "-1D"}
    await d6.refuses("/call skill:alter", "cannot be rolled untrained")


async def test_nobody_waits_for_the_fallen_the_dead_or_the_removed(ffg):
    card = await ffg(ROA, "/wound target:Roa amount:10", "/call skill:cool")
    assert "Waiting for: Kira, Dax\nCannot roll: Roa" in card
    await ffg("/character remove character:Dax")
    assert "Waiting" not in await ffg("ana: click Roll")
    assert "Waiting for: Roa" in await ffg("/call skill:resilience target:Roa")


async def test_a_blind_call_hides_what_was_typed_and_what_was_rolled(ffg):
    card = await ffg("/call skill:perception difficulty:hard show:gm")
    assert [message.ephemeral for message in card.messages] == [True, False]
    ffg.dice.show(*greens("ss", "aa"), *purples("", "", ""))
    seen = [card, await ffg("ana: click Roll"), await ffg("ana: /log"), await ffg("ana: /undo")]
    seen += [await ffg("ana: click Redo"), await ffg("ana: /log character:Kira")]
    assert "Rolled: Kira" in seen[1]
    assert not [answer for answer in seen if "success" in answer or "hard" in answer.text.lower() or answer.options]
    await ffg.refuses("ana: click Open", "Only a GM")
    opened = await ffg("click Open")
    assert opened.private
    assert "Difficulty hard\n✅ Kira 2 successes, 2 advantage" in opened


async def test_a_private_call_is_rolled_at_once_and_players_never_hear_of_it(ffg):
    card = await ffg("/call skill:vigilance difficulty:easy show:me")
    assert (card.private, len(results(card))) == (True, 2)
    assert "Vigilance" not in await ffg("ana: /log")
    assert (await ffg("click Undo")).private
    assert rolled(ffg) == []


async def test_a_failed_fear_check_strains_and_hampers_until_the_encounter_ends(ffg):
    await ffg("/call skill:discipline difficulty:hard fear:true")
    ffg.dice.show(*greens("", ""), *purples("f", "tt", ""))
    assert "Afraid · 2 strain" in await ffg("ana: click Roll")
    assert ffg.strain("Kira") == (2, 11)
    await ffg.refuses("ana: /reroll", "has been applied")
    await ffg("/encounter start", "ana: /check skill:athletics")
    assert pool(ffg).setback == 1
    await ffg("/encounter end")
    assert ffg.statuses("Kira") == {}


async def test_pings_go_to_every_player_who_is_called_once(ffg):
    await ffg("/table settings pings:true", ROA)
    before = len(ffg.env.http_requests)
    await ffg("/call skill:cool", "ana: click Roll", "/call skill:cool show:me")
    sent = [call.json.get("data", call.json) for call in ffg.env.http_requests[before:]]
    (ping,) = [message for message in sent if message.get("content")]
    players = [ffg.server.member(name).id for name in ("ana", "bo")]
    assert list(map(int, ping["allowed_mentions"]["users"])) == players


async def test_its_history_is_exported_and_restored(ffg):
    await ffg("/call skill:cool", "ana: click Roll")
    await exported(ffg)
    assert "Call for Cool" in await ffg("gm in #new: /table restore file:table.json", "gm in #new: /log")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("ana: /call skill:cool", "Only a GM"),
        ("/call skill:juggling", "no skill called"),
        ("/call skill:cool difficulty:steep", "no difficulty called"),
        ("/call skill:cool dice:200b", "100"),
        ("/call skill:discipline fear:true", "needs a difficulty"),
        ("/call skill:cool target:Kira, Guard", "is for PCs"),
    ],
)
async def test_a_fault_is_the_gms_to_hear_at_once(ffg, line, cause):
    await ffg("/character new-ffg name:Guard kind:rival wounds:10 soak:2")
    await ffg.refuses(line, cause)


async def test_fear_is_refused_in_d6(d6):
    await d6.refuses("/call skill:willpower difficulty:moderate fear:true", "fear means nothing", "willpower")


async def test_skills_are_suggested(ffg):
    assert await ffg.suggest("/call", "skill", "perc") == ["Perception"]


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("difficulty:rpp", "Difficulty 1 red, 2 purple"),
        ("difficulty:3 dice:bbx**", "Difficulty 3 purple · with 2 blue, 2 successes, 1 black off"),
        ("difficulty:avg", "Difficulty average"),
        ("difficulty:0", "Difficulty simple"),
    ],
)
async def test_narrative_dice_are_spelled_out(ffg, typed, terms):
    assert (await ffg(f"/call skill:Cool {typed}")).text.splitlines()[1] == terms
    assert (await ffg("ana: click Roll")).text.splitlines()[1] == terms


@pytest.mark.parametrize(
    ("typed", "terms"), [("d", "difficult"), ("mod + 2d", "moderate+2D"), ("easy-1", "easy-1"), ("12+1D", "12+1D")]
)
async def test_a_d6_difficulty_is_spelled_out(d6, typed, terms):
    assert (await d6(f"/call skill:dodge difficulty:{typed}")).text.splitlines()[1] == f"Difficulty {terms}"
