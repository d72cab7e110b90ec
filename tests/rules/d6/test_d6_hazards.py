"""Falls, and the hazards that act as a round ends."""

import pytest

from bot.rules.common.options import CheckOptions
from bot.rules.d6 import checks, hazards
from bot.rules.d6.codes import Code
from bot.rules.d6.events import ActionsLost, CodeRolled, DamageRolled, Resisted, SuffocationRolled
from bot.rules.fight.hazards import HazardOptions
from tests.rules.d6.fighters import d6, fighter, only, published, statuses


def fall(game, who, amount, rolled=None):
    return hazards.fall(who, HazardOptions(kind="fall", amount=amount, rolled=rolled), game.rulings)


def expose(who, kind, amount=None, breath=None):
    return hazards.expose(who, kind, HazardOptions(kind=kind, amount=amount, breath=breath)).who


@pytest.mark.parametrize(
    ("heights", "dice"),
    [
        (("3", "6.5m"), 2),
        (("7 M", "12 metres"), 3),
        (("13 m (4D)", "18 meters"), 4),
        (("19", "30"), 5),
        (("31", "50"), 7),
        (("51", "9999"), 9),
    ],
)
def test_the_height_sets_the_damage(heights, dice):
    assert {only(DamageRolled, fall(d6(), fighter(), height)).throw.code for height in heights} == {Code(dice)}


def test_acrobatics_of_21_takes_3_off_a_fall_of_10_metres_and_armour_nothing():
    outcome = fall(d6(5, 5, 5, 3, 3, 3), fighter("armor 2D"), "10", rolled="21")
    assert (only(Resisted, outcome), outcome.who.stamina.points) == (Resisted(12, 9), 11)
    assert [hazards.taken_off_by(total) for total in (9, 10, 14, 15)] == [0, 1, 1, 2]


@pytest.mark.parametrize(("stats", "points", "rolls"), [("", 14, 0), ("acrobatics 4D", 14, 1), ("acrobatics 4D", 0, 0)])
def test_acrobatics_is_rolled_for_those_who_have_it_and_can_act(stats, points, rolls):
    events = fall(d6(), fighter(stats, points=points), "5").events
    assert len([event for event in events if isinstance(event, CodeRolled)]) == rolls


def test_fire_is_rolled_against_strength_and_leaves_the_next_round_to_escape_it():
    game = d6(5, 5, 2, 2, 3)
    outcome = game.at(expose(fighter(), "fire", "2d+1"), "round ends")
    assert (outcome.who.stamina.points, statuses(game, outcome.who)) == (10, {"Fire 2D+1": None})
    assert ActionsLost() not in outcome.events


def test_under_the_published_rules_a_total_is_read_off_the_chart():
    assert published(2, 2, 2).at(expose(fighter(), "acid", "11"), "round ends").who.levels.level == "Wounded"


def test_breath_lasts_a_round_a_die_of_stamina_and_then_2d_must_reach_the_rounds_without():
    game, who, rolls = d6(*[1, 1] * 3), expose(fighter("stamina 4D"), "suffocation"), []
    while not who.dead:
        outcome = game.at(who, "round ends")
        who = outcome.who
        rolls.append([event.rounds for event in outcome.events if isinstance(event, SuffocationRolled)])
    assert rolls == [[], [], [], [], [1], [2], [3]]
    assert who.stamina.points == 14


def test_a_table_that_leaves_death_to_the_gm_rolls_nothing():
    outcome = d6(death="gm").at(expose(fighter(), "suffocation", breath=0), "round ends")
    assert only(SuffocationRolled, outcome) == SuffocationRolled(None, 1)


def test_vacuum_does_damage_while_breath_lasts_and_suffocation_only_after():
    assert only(DamageRolled, d6().at(expose(fighter(), "vacuum"), "round ends")).throw.code == Code(4)
    held = d6().at(expose(fighter(), "suffocation", "30", breath=1), "round ends").who
    assert held.stamina.points == 14
    assert only(DamageRolled, d6().at(held, "round ends")).throw.total == 30


@pytest.mark.parametrize(("skill", "breath", "dice"), [("dodge", 1, 5), ("dodge", 0, 2), ("swimming", 0, 3)])
def test_with_no_breath_left_all_but_swimming_loses_3d(skill, breath, dice):
    who = expose(fighter("dodge 5D"), "suffocation", breath=breath)
    assert checks.combined(checks.modifiers(who, skill, CheckOptions(), d6().rulings)) == Code(dice)
