"""A refusal that suggests something has a button that does it."""

from pathlib import Path

import pytest

from bot.cards.retries import refusal_card
from bot.rules.common.refusal import Refusal
from tests.questions import asks


async def test_a_suggestion_runs_the_command_as_typed_after_a_restart(ffg):
    refusal = await asks(
        ffg, "/hit target:Kria damage:9 qualities:pierce 2", "Did you mean Kira?", "no character called"
    )
    assert refusal.buttons == ["Use Kira"]
    await ffg.restart()
    card = await ffg("click Use Kira")
    assert not card.private
    assert ffg.wounds("Kira") == (8, 12)
    await ffg("click Undo")
    assert ffg.wounds("Kira") == (0, 12)


async def test_a_card_acts_once_whichever_button_is_clicked_and_whenever(ffg):
    await ffg("/character new-ffg name:Kim kind:pc wounds:12 strain:11 soak:3")
    refusal = await ffg.refuses("/wound target:Ki amount:2", "could be")
    assert refusal.buttons == ["Use Kira", "Use Kim"]
    await ffg("click Use Kira")
    assert "run already" not in await ffg.attempt("click Use Kira")
    await ffg.refuses("click Use Kim", "run already")
    await ffg.restart()
    await ffg.refuses("click Use Kira", "run already")
    assert (ffg.wounds("Kira"), ffg.wounds("Kim")) == ((2, 12), (0, 12))


async def test_a_double_click_rolls_loose_dice_once(table):
    await table.refuses('/roll dice:5d6l "Jump *now*"', "D6 Legends")
    assert "Jump *now*" in await table("click Use 5D")
    await table.attempt("click Use 5D")
    assert len([message for message in table.server.channel("table").history() if not message.flags.ephemeral]) == 1


async def test_the_usual_checks_apply_and_a_refused_click_leaves_the_other_buttons(ffg):
    await ffg("bo: /character new-ffg name:Kim wounds:12 strain:11 soak:3")
    await ffg.refuses("ana: /strain target:Ki amount:2")
    await ffg.refuses("ana: click Use Kim", "another player's")
    await ffg("ana: click Use Kira")
    assert ffg.strain("Kira") == (2, 11)


async def test_faults_in_a_list_are_mended_one_by_one_and_the_other_options_kept(ffg):
    line = "/character new-ffg name:agilty wounds:9 strain:9 soak:2 player:cy stats:Agilty 3, cool 1, stelth 2"
    assert (await ffg.refuses(line)).buttons == ["Use Agility", "Use Stealth"]
    assert (await asks(ffg, "click Use Agility", "Did you mean Stealth?")).buttons == ["Use Stealth"]
    await ffg("click Use Stealth")
    made = ffg.who("agilty")
    assert (made.sheet.characteristics, made.sheet.skills) == ({"Agility": 3}, {"Cool": 1, "Stealth": 2})
    assert made.owner == ffg.server.member("cy").id


async def test_the_change_is_made_in_the_option_at_fault(ffg):
    await asks(ffg, "/character new-ffg name:Pirat3 template:Pirat3", "Did you mean Pirate?")
    await ffg("click Use Pirate")
    assert "Pirat3" in ffg.names()
    await ffg("/character new-ffg name:Thug template:thug kind:rival count:2")
    await ffg.refuses("/attack character:Thug 2 target:Thug weapon:fists")
    await ffg("click Use Thug 1")
    assert ffg.attacks()[-1].target.id == ffg.who("Thug 1").id


async def test_a_reach_is_offered_with_the_commands_switches(ffg):
    await ffg.refuses("bo: /attack target:Kira stun:true autofire:false range:long", "Try range:short")
    await ffg("bo: click Use short")
    assert ffg.attacks()[-1].stun


async def test_a_d6_reach_is_offered(d6):
    await d6.refuses("bo: /attack target:Kell weapon:knife range:long", "within reach")
    await d6("bo: click Use point-blank")
    assert len(d6.attacks()) == 1


async def test_a_misspelt_condition_is_offered(ffg):
    await asks(ffg, "ana: /condition add name:stagered rounds:2", "Did you mean name:Staggered?")
    await ffg("ana: click Use Staggered")
    assert "Staggered" in ffg.statuses("Kira")
    assert "Staggered" in await ffg("/log")


async def test_a_private_command_is_answered_privately(d6):
    await asks(d6, "bo: /roll dice:blsater show:me", "Did you mean blaster?")
    assert (await d6("bo: click Use blaster")).private
    await asks(d6, "bo: /odds target:Kel1", "Did you mean Kell?")
    assert "%" in await d6("bo: click Use Kell")


async def test_another_bots_code_is_offered_as_it_is_written_here(d6):
    await d6.refuses("ana: /roll dice:d6s4+1 character:Kell")
    assert "5D+1" in await d6("ana: click Use 5D+1")


async def test_a_command_too_long_for_the_card_has_no_button(ffg):
    refusal = await asks(ffg, f"ana: /character set stats:{'cool 1, ' * 240}agilty 3", "Did you mean Agility?")
    assert not refusal.buttons


async def test_a_command_with_a_file_has_no_button(ffg):
    (ffg.path.parent / "sheet.txt").write_bytes((Path(__file__).parents[1] / "importers/files/ffg.txt").read_bytes())
    refusal = await asks(ffg, "/character import file:sheet.txt stats:agilty 3", "Did you mean Agility?")
    assert not refusal.buttons


@pytest.mark.parametrize(
    ("message", "title", "text"),
    [
        ("Replace Guards? They are hurt.", "Replace Guards?", "They are hurt."),
        ("Replace Dr. Evazan?\nHe is hurt.", "Replace Dr. Evazan?", "He is hurt."),
        ("Which: *A* or B?", r"Which: \*A\* or B?", ""),
        ("No “Who? Me”. Did you mean Dr. Who? Type more.", "Did you mean Dr. Who?", "No “Who? Me”. Type more."),
        ("There is no “Who? Me”.", "Nothing changed", "There is no “Who? Me”."),
        ("Who? is dead, and so is ??? Two.", "Nothing changed", "Who? is dead, and so is ??? Two."),
        ("No A. Did you mean B?\nNo C.", "Nothing changed", "No A. Did you mean B?\nNo C."),
        (f"Is it {'x' * 300}?", f"Is it {'x' * 300}?", f"Is it {'x' * 300}?"),
    ],
)
def test_a_question_is_its_cards_title(message, title, text):
    card = refusal_card(Refusal(message), None)
    assert (card.title, card.text, card.private) == (title, text, True)
