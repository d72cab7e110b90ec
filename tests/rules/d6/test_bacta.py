"""Who runs a bacta tank, and what their failure does."""

import pytest

from bot.rules.common.refusal import Refusal
from bot.rules.d6.events import TankRun
from tests.rules.d6.fighters import d6, fighter, only, published


@pytest.mark.parametrize(
    ("stats", "faces", "difficulty", "points"),
    [("(A) medicine 1D", [5], 5, 14), ("(A) medicine 1D", [4], 5, 0), ("first aid 3D", [5, 6, 6], 31, 0)],
)
def test_the_healer_rolls(stats, faces, difficulty, points):
    treated = d6(*faces).rest(fighter(points=9), None, bacta=True, carer=fighter(stats, id=2))
    assert (only(TankRun, treated).difficulty, treated.who.stamina.points) == (difficulty, points)


@pytest.mark.parametrize(
    ("before", "after"),
    [("Wounded", "Incapacitated"), ("Wounded twice", "Mortally Wounded"), ("Incapacitated", "Dead")],
)
def test_failure_is_two_levels_worse(before, after):
    game = published(2, 2)
    assert game.state(game.rest(fighter(level=before), None, bacta=True, carer=fighter(id=2)).who) == after


def test_failure_kills_those_with_no_stamina_points():
    assert d6(2, 2).rest(fighter(points=0), None, bacta=True, carer=fighter(id=2)).who.dead


@pytest.mark.parametrize(
    ("healer", "cause"), [(fighter(), "their own tank"), (fighter(id=2, points=0), "cannot treat")]
)
def test_who_cannot_run_it(healer, cause):
    with pytest.raises(Refusal, match=cause):
        d6().rest(fighter(points=9), None, bacta=True, carer=healer)
