"""What Character Points buy."""

import pytest

from bot.rules.common.options import AdvanceOptions, AwardOptions
from bot.rules.common.refusal import Refusal
from bot.rules.fight.session import Advanced
from tests.rules.d6.fighters import check, d6, fighter, only


def advanced(who, skill, *faces, **options):
    return d6(*faces).sheets.advance(who, AdvanceOptions(skill=skill, **options), [who])


@pytest.mark.parametrize(
    ("stats", "skill", "teacher", "bought", "cost", "training"),
    [
        ("blaster 4D+2", "Blaster", None, "Blaster 5D", 4, "4 days, unless just used"),
        ("", "dodge", False, "Dodge 3D+1", 3, "6 days, unless just used"),
        ("blaster: riot gun 5D+2", "blaster: riot gun", None, "Blaster: riot gun 6D", 3, "3 days, unless just used"),
        ("blaster 4D", "blaster (riot gun)", None, "Blaster: riot gun 4D+1", 2, "2 days, unless just used"),
        ("(A) medicine 2D+2", "(A) medicine", None, "Medicine 3D", 4, "4 weeks"),
        ("first aid 5D", "medicine", None, "Medicine 1D", 2, "2 weeks"),
        ("control 3D+1", "control", False, "Control 3D+2", 6, "12 days"),
        ("control 3D+1", "control", None, "Control 3D+2", 3, "3 days"),
        ("force sensitive", "sense", None, "Sense 1D", 10, "1 week"),
        ("control 1D, sense 1D", "lightsaber combat", None, "Lightsaber combat", 10, ""),
        ("move 11", "move", None, "Move 12", 11, "11 weeks"),
        ("", "force-sensitive", None, "Force-sensitive", 20, ""),
    ],
)
def test_prices_and_training(stats, skill, teacher, bought, cost, training):
    outcome = advanced(fighter(f"cp 30, {stats}"), skill, teacher=teacher)
    event = only(Advanced, outcome)
    assert (event.bought, event.cost, event.training) == (bought, cost, training)
    assert outcome.who.sheet.character_points == event.left == 30 - cost
    outcome.who.validate()


def test_a_new_advanced_skill_adds_to_its_prerequisite():
    who = advanced(fighter("cp 2, first aid 5D"), "medicine").who
    tally, _ = check(d6(*[2] * 6), who, skill="first aid")
    assert tally.total == 12


def test_a_skill_and_its_specialisation_rise_apart():
    codes = advanced(fighter("cp 9, blaster 4D, blaster: riot gun 5D"), "blaster").who.sheet.codes
    assert (str(codes["blaster"]), str(codes["blaster: riot gun"])) == ("4D+1", "5D")


@pytest.mark.parametrize(
    ("faces", "codes", "left"),
    [([2, 2, 2, 1, 1, 2, 2], ["3D", "5D", "2D"], 5), ([2, 2, 2, 1, 1, 1, 2], ["2D+2", "4D+2", "2D"], 15)],
)
def test_an_attribute_lifts_its_skills_unless_it_outrolls_the_maximum(faces, codes, left):
    sheet = advanced(fighter("cp 25, tec 2D+2, first aid 4D+2, medicine 2D"), "technical", *faces).who.sheet
    assert [str(sheet.codes[name]) for name in ("Technical", "first aid", "medicine")] == codes
    assert sheet.character_points == left


def test_another_species_has_its_own_maximum():
    who = advanced(fighter("cp 30"), "strength", 1, 1, 1, 1, 1, 1, 1, 1, 1, maximum="6D").who
    assert str(who.sheet.strength) == "3D+1"


def test_a_second_pip_waits_for_the_next_award():
    once = advanced(fighter("cp 30"), "dodge").who
    with pytest.raises(Refusal, match="a pip between adventures"):
        advanced(once, "dodge")
    twice = advanced(d6().sheets.award(once, AwardOptions(points=3)).who, "dodge").who
    assert str(twice.sheet.codes["dodge"]) == "3D+2"


@pytest.mark.parametrize(
    ("stats", "skill"),
    [("str 5D", "strength"), ("str 4D", "strength"), ("str 5D", "dex"), ("kno 1D", "dex"), ("droid", "dex")],
)
def test_the_maximum_is_asked_for_unless_a_humans_fits(stats, skill):
    with pytest.raises(Refusal, match=r"^What is the most") as asked:
        advanced(fighter(f"cp 60, {stats}"), skill)
    assert [answer.meant for answer in asked.value.suggestions] == ["3D", "4D", "5D", "6D"]


def test_move_passes_a_humans_only_with_a_maximum():
    assert advanced(fighter("cp 30, move 12"), "move", maximum="15").who.sheet.move == 13


@pytest.mark.parametrize(
    ("stats", "skill", "options", "cause"),
    [
        ("cp 2", "dodge", {}, "costs 3 Character Points, and Kell has 2"),
        ("cp 30", "bargain", {}, "no code to start from"),
        ("cp 30", "dodge", {"maximum": "5D"}, "for an attribute"),
        ("cp 30", "strength", {"maximum": "+1D"}, "no sign"),
        ("cp 30, move 12", "move", {}, "reach Move 13"),
        ("cp 30, move 9", "move", {"maximum": "9"}, "cannot rise past"),
        ("cp 30, first aid 4D+2", "medicine", {}, "needs first aid 5D"),
        ("cp 30", "alter", {}, "Only the Force-sensitive"),
        ("cp 30, force sensitive", "alter", {"teacher": False}, "only from a teacher"),
        ("cp 30, control 2D", "lightsaber combat", {}, "without sense"),
        ("cp 30, control 2D", "force sensitive", {}, "already"),
        ("cp 30, blaster 5D, blaster: riot gun 4D+2", "blaster: riot gun", {}, "no more than blaster"),
        ("cp 30", "dodge", {"row": 1}, "means nothing"),
        ("cp 30, control pain", "control pain", {}, "already"),
        ("cp 30", "power sand whispering", {}, "do not know"),
    ],
)
def test_what_cannot_be_bought(stats, skill, options, cause):
    with pytest.raises(Refusal, match=cause):
        advanced(fighter(stats), skill, **options)


@pytest.mark.parametrize(
    ("line", "held"),
    [
        ("credits 12,500", 12_500),
        ("12,500 Credits, credits -500", 12_000),
        ("credits 5, gear rope, no credits", None),
        ("gear rope, credits", None),
        ("gear rope, credits 20", 20),
    ],
)
def test_credits_on_the_sheet(line, held):
    assert fighter(line).sheet.credits == held
