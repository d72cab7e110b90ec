"""Medpacs on both tracks."""

import pytest

from bot.rules.common.options import AidOptions
from bot.rules.d6.events import CodeRolled
from tests.rules.d6.fighters import d6, fighter, only, play_of, published, statuses, struck


def medpac(game, who, rolled=99):
    """The difficulty, and the patient afterwards."""
    game.aid(play := play_of(game, who), AidOptions(aid="medpac", rolled=str(rolled)), who, None)
    return only(CodeRolled, *play.story).against[0][1], play[who.id]


@pytest.mark.parametrize(
    ("before", "faces", "difficulty", "after"),
    [(1, [6, 1], 10, 8), (13, [6, 6], 10, 14), (0, [], 15, 1), (-11, [], 15, 1), (-12, [], 20, 0), (-19, [], 20, 0)],
)
def test_on_stamina_points(before, faces, difficulty, after):
    assert medpac(d6(), fighter(points=before), difficulty - 1)[1].stamina.points == before
    needed, who = medpac(d6(*faces), fighter(points=before), difficulty)
    assert (needed, who.stamina.points) == (difficulty, after)


@pytest.mark.parametrize(
    ("before", "difficulty", "after"),
    [
        ("Wounded", 10, "Healthy"),
        ("Wounded twice", 10, "Wounded"),
        ("Incapacitated", 15, "Wounded twice"),
        ("Mortally Wounded", 20, "Incapacitated"),
    ],
)
def test_on_wound_levels(before, difficulty, after):
    needed, who = medpac(published(), fighter(level=before))
    assert (needed, who.levels.level) == (difficulty, after)


@pytest.mark.parametrize(("margin", "stun", "difficulty"), [(1, False, 5), (9, True, 5), (9, False, 15)])
def test_one_wakes_the_stunned_and_the_incapacitated(margin, stun, difficulty):
    needed, who = medpac(published(), struck(published(), fighter(), margin, stun=stun))
    assert (needed, set(statuses(published(), who)) - {"Prone"}) == (difficulty, set())


def test_each_further_one_in_a_day_is_a_band_harder():
    needed = [medpac(d6(easy=8), fighter(points=1, medpacs_today=used))[0] for used in range(7)]
    assert needed == [8, 15, 20, 30, 31, 41, 51]


@pytest.mark.parametrize(("rolled", "botched"), [(5, False), (4, True)])
def test_a_miss_by_over_ten_is_the_days_last(rolled, botched):
    assert medpac(d6(), fighter(points=0), rolled)[1].medpacs_useless == botched
