"""What a fear check's symbols do."""

import pytest

from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.ffg.events import FearIgnored
from bot.rules.fight.combatant import Condition
from bot.rules.fight.purse import Purse
from tests.rules.ffg.cast import check, game, make


def fear(who, rolled, difficulty="hard", skill="Discipline"):
    options = CheckOptions(skill=skill, difficulty=difficulty, rolled=rolled, fear=True, out_of_turn=True)
    return check(game(), who, options)


def statuses(checked):
    return [status.name for status in game().vitals(checked.outcome.who).statuses]


@pytest.mark.parametrize(
    ("rolled", "strain", "left_with", "advantage"),
    [
        ("1 failure 2 threat", 2, ["Afraid"], 0),
        ("1 success 1 threat", 1, [], 0),
        ("1 success 3 threat", 0, ["Staggered"], 0),
        ("1 despair", 0, ["Afraid", "Terrified"], 0),
        ("2 success 1 despair", 0, ["Terrified"], 0),
        ("1 success 3 advantage", 0, ["Boost from adrenaline"], 2),
        ("1 triumph", 0, ["Fearless"], 0),
    ],
)
def test_each_symbol_has_its_effect_and_is_used_up(rolled, strain, left_with, advantage):
    checked = fear(make(), rolled)
    assert (checked.outcome.who.strain, statuses(checked)) == (strain, left_with)
    assert checked.kept.purse == Purse(advantage=advantage)


def test_fear_hampers_later_checks_until_a_triumph_cancels_it():
    checked = fear(fear(make(), "1 despair").outcome.who, "1 triumph")
    pool = checked.outcome.events[0].pool
    assert (pool.setback, pool.difficulty, statuses(checked)) == (1, 4, [])


def test_the_fearless_pass_whatever_they_roll():
    who = replace(make(), conditions=(Condition("Fearless"),))
    assert fear(who, "2 failure 2 threat").outcome.who == who


def test_confidence_lowers_discipline_unasked_and_at_no_difficulty_there_is_nothing_to_fear():
    who = make("confidence 2")
    assert fear(who, "1 failure").outcome.events[0].pool.difficulty == 1
    assert fear(who, "1 failure", skill="Cool").outcome.events[0].pool.difficulty == 3
    spared = fear(who, "1 advantage", "average")
    assert (spared.outcome.who, spared.outcome.events[-1]) == (who, FearIgnored("Confidence"))
