"""The published wound levels."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.common.events import Reminded
from bot.rules.common.options import HitOptions
from bot.rules.common.values import replace
from bot.rules.d6.events import CodeRolled
from bot.rules.d6.sheet import LEVELS
from tests.rules.d6.fighters import check, fighter, hit, only, published, statuses, struck

H, W, W2, I, M, DEAD = *LEVELS, "Dead"  # noqa: E741


def level(who):
    return DEAD if who.dead else who.levels.level


@pytest.mark.parametrize(
    ("before", "afters"),
    [
        (H, [H, W, I, M, DEAD]),
        (W, [W, W2, I, M, DEAD]),
        (W2, [W2, I, I, M, DEAD]),
        (I, [I, M, M, M, DEAD]),
        (M, [M, M, DEAD, DEAD, DEAD]),
    ],
)
def test_the_chart_and_how_its_results_add_up(before, afters):
    for margins, after in zip([(0, 3), (4, 8), (9, 12), (13, 15), (16, 99)], afters, strict=True):
        assert [level(struck(published(), fighter(level=before), margin)) for margin in margins] == [after, after]


@given(st.lists(st.tuples(st.integers(0, 17), st.booleans()), max_size=6))
def test_hits_only_ever_worsen_a_level_and_leave_stamina_alone(hits):
    who, order = fighter(), [*LEVELS, DEAD]
    for margin, stun in hits:
        before, who = who, who if who.dead else struck(published(), who, margin, stun=stun)
        assert order.index(level(who)) >= order.index(level(before))
        assert who.stamina == before.stamina
        who.validate()


@pytest.mark.parametrize(
    ("margin", "options", "faces", "effects"),
    [
        (0, {"qualities": "lightsaber"}, [], {}),
        (1, {}, [], {"Stunned": 2}),
        (4, {}, [], {"Prone": None, "Actions lost": None}),
        (9, {}, [3] * 10, {"Unconscious": 30, "Prone": None}),
        (0, {"stun": True}, [], {}),
        (3, {"stun": True}, [], {"Stunned": 2}),
        (4, {"stun": True}, [6, 1], {"Unconscious": 7, "Prone": None}),
        (40, {"stun": True}, [2, 2], {"Unconscious": 4, "Prone": None}),
    ],
)
def test_what_comes_with_each_result(margin, options, faces, effects):
    game = published(*faces)
    assert statuses(game, struck(game, fighter(), margin, **options)) == effects


def test_a_heavy_blaster_can_stun_if_it_has_the_setting():
    assert hit(published(), HitOptions(damage="8D", stun=True), fighter()).stun


@pytest.mark.parametrize(
    ("before", "stuns", "dice"), [(H, 0, 5), (H, 1, 4), (H, 2, 3), (W, 0, 4), (W2, 0, 3), (W2, 1, 2)]
)
def test_harm_takes_dice_off_checks_and_never_off_resistance_or_damage(before, stuns, dice):
    game, who = published(), fighter("blaster 5D", level=before)
    for _ in range(stuns):
        who = struck(game, who, 1)
    assert only(CodeRolled, *check(game, who, skill="blaster")[1]).throw.code.dice == dice
    attack = hit(game, HitOptions(weapon="Club"), who, who)
    assert (str(attack.damage.code), str(attack.resistance.code)) == ("4D", "3D")


def test_a_stun_costs_its_die_this_round_and_the_next():
    game = published()
    who = struck(game, fighter(), 1)
    assert [len(game.rulings.penalties(who := game.at(who, "round ends").who)) for _ in range(2)] == [1, 0]


@pytest.mark.parametrize(("between", "out"), [("round ends", True), ("encounter ends", False)])
def test_as_many_stuns_as_strength_dice_in_one_fight_are_a_knockout(between, out):
    game, who = published(), fighter()
    for _ in range(2):
        who = game.at(struck(game, who, 1), between).who
        assert "Unconscious" not in statuses(game, who)
    assert ("Unconscious" in statuses(game, struck(game, who, 1))) == out


@pytest.mark.parametrize(("ended", "left"), [("Stunned", "Unconscious"), ("Unconscious", "Stunned")])
def test_ending_one_effect_leaves_the_other(ended, left):
    game = published()
    who = struck(game, fighter("str 1D"), 1)
    assert set(statuses(game, game.end_effect(who, ended).who)) == {left, "Prone"}


@pytest.mark.parametrize(
    ("before", "days", "totals", "afters"),
    [
        (W, 3, [4, 5, 6, 7], [W2, W, W, H]),
        (W2, 3, [4, 5, 6, 7], [I, W2, W2, W]),
        (I, 14, [6, 7, 8, 9], [M, I, I, W2]),
        (M, 35, [6, 7, 8, 9], [DEAD, M, M, I]),
    ],
)
def test_a_spell_of_rest_ends_in_a_strength_roll(before, days, totals, afters):
    nearly = published().rest(fighter(level=before, stable=True), days - 1, bacta=False)
    assert (level(nearly.who), only(Reminded, nearly).effect[:11]) == (before, "1 more day ")
    games = [published(2, (total - 2) // 2, (total - 1) // 2) for total in totals]
    assert [level(game.rest(nearly.who, 1, bacta=False).who) for game in games] == afters


def test_a_long_rest_mends_level_after_level_and_a_new_wound_starts_it_over():
    assert level(published(*[4] * 9).rest(fighter(level=I), 20, bacta=False).who) == H
    rested = published().rest(fighter(level=W), 2, bacta=False).who
    assert (rested.levels.days_rested, struck(published(), rested, 4).levels.days_rested) == (2, 0)


@pytest.mark.parametrize(
    ("before", "faces", "days", "after"),
    [(W2, [6], 1, H), (I, [6] * 4, 1, H), (M, [3], 3, H), (M, [3], 2, M), (M, [6], None, H)],
)
def test_bacta_heals_everything_given_the_time(before, faces, days, after):
    game = published(*[2] * 9, *faces)  # The medical droid rolls first.
    who = game.rest(fighter(level=before), days, bacta=True).who
    assert (level(who), game.rulings.is_dying(who), list(game.dice.script)) == (after, False, [])


def test_the_mortally_wounded_roll_for_death_here_too():
    assert published(1, 1).at(replace(fighter(level=M), rounds_dying=2), "round ends").who.dead
