"""Stamina Points: rolling them, losing them, falling, and stun."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.common.events import Dropped
from bot.rules.common.options import HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.events import DeathRolled, GripRolled
from bot.rules.d6.tracks.stamina import roll_stamina
from tests.rules.d6.fighters import d6, fighter, hit, only, statuses, struck

FELL = {"Prone", "Actions lost"}


@pytest.mark.parametrize(
    ("stats", "faces", "floor", "points"),
    [
        ("", [1, 1, 1], True, 9),  # The source's 3D = 9, from Strength for want of the skill.
        ("stamina 4D+2", [1, 2, 3, 4], True, 14),  # And its 4D+2 = 14.
        ("stamina 4D+2", [1, 2, 3, 4], False, 12),
        ("", [6, 6, 6], True, 18),
        ("", [1, 6, 5], True, 12),
        ("stamina 1D-3", [1], False, 1),
    ],
)
def test_stamina_is_rolled_with_no_wild_die_and_never_below_its_pips(stats, faces, floor, points):
    body = roll_stamina(fighter(stats), None, d6(*faces, stamina_floor=floor, wild_one="subtract").rulings).who.stamina
    assert (body.points, body.maximum) == (points, points)


@pytest.mark.parametrize(
    ("before", "damage", "resist", "qualities", "after", "state", "effects"),
    [
        (14, 15, 10, "", 9, "", FELL),
        (14, 14, 10, "", 10, "", {"Actions lost"}),
        (14, 10, 10, "", 14, "", set()),
        (14, 3, 10, "", 14, "", set()),
        (14, 8, 20, "lightsaber", 13, "", {"Actions lost"}),
        (14, 10, 10, "lightsabre", 13, "", {"Actions lost"}),
        (14, 13, 10, "lightsaber", 11, "", {"Actions lost"}),
        (9, 8, 0, "", 1, "", FELL),
        (9, 9, 0, "", 0, "Incapacitated", {"Prone"}),
        (9, 20, 0, "", -11, "Incapacitated", {"Prone"}),
        (9, 21, 0, "", -12, "Mortally Wounded", {"Prone"}),
        (9, 28, 0, "", -19, "Mortally Wounded", {"Prone"}),
        (9, 29, 0, "", -20, "Dead", set()),
        (-19, 1, 30, "lightsaber", -20, "Dead", set()),
    ],
)
def test_damage_less_resistance_comes_off_stamina(before, damage, resist, qualities, after, state, effects):
    game = d6()
    who = struck(game, fighter(points=before), damage, resist, qualities=qualities)
    assert (who.stamina.points, game.state(who), set(statuses(game, who))) == (after, state, effects)


@given(st.integers(-19, 14), st.integers(0, 60), st.integers(0, 60), st.booleans())
def test_a_hit_never_heals_and_a_stun_never_harms(points, damage, resist, stun):
    who = struck(d6(), fighter(points=points), damage, resist, stun=stun)
    margin = max(damage - resist, 0)
    assert (who.stamina.points, who.stamina.stunned_rounds) == ((points, margin) if stun else (points - margin, 0))
    who.validate()


@pytest.mark.parametrize(
    ("stats", "easy", "faces", "keeps"),
    [
        ("", 10, [3, 3, 4], True),
        ("", 10, [3, 3, 3], False),
        ("", 6, [2, 2, 2], True),
        ("armor penalty 1D", 10, [4, 5], False),
        ("armor penalty 3D", 6, [], False),
    ],
)
def test_five_points_call_for_easy_dexterity_to_keep_hold(stats, easy, faces, keeps):
    who = d6(*faces, easy=easy).wound(fighter(stats, weapon="Knife"), 5).who
    assert who.in_hand == ("Knife" if keeps else None)


def test_with_no_dexterity_the_roll_is_asked_for():
    outcome = d6().wound(fighter("dex 0", weapon="Knife"), 5)
    assert (only(GripRolled, outcome).throw, outcome.who.in_hand) == (None, "Knife")


def test_the_incapacitated_drop_it_with_no_roll_and_only_once():
    down = d6().wound(fighter(weapon="Knife"), 14)
    assert only(Dropped, down).weapon == "Knife"
    later = d6().wound(down.who, 5)
    assert not any(isinstance(event, GripRolled) for event in down.events)
    assert not any(isinstance(event, GripRolled | Dropped) for event in later.events)


@pytest.mark.parametrize(
    ("options", "refusal"),
    [
        ({"damage": "6D+2"}, None),
        ({"damage": "40"}, None),
        ({"weapon": "Light repeating blaster"}, None),
        ({"weapon": "Riot gun"}, None),
        ({"damage": "9D", "qualities": "stun only"}, None),
        ({"damage": "8D (stun)", "stun": False}, None),
        ({"weapon": "Stun pistol", "stun": False}, None),
        ({"damage": "7D"}, "below 7D"),
        ({"damage": "6D+3"}, "below 7D"),
        ({"weapon": "E-Web", "damage": "12"}, "below 7D"),
        ({"weapon": "Blaster pistol", "damage": "7D"}, "below 7D"),
        ({"weapon": "Lightsaber"}, "no stun setting"),
        ({"weapon": "Bowcaster"}, "no stun setting"),
    ],
)
def test_only_light_blasters_and_stun_weapons_stun(options, refusal):
    order = HitOptions(**{"stun": True} | options)
    if refusal is None:
        assert hit(d6(), order, fighter()).stun
    else:
        with pytest.raises(Refusal, match=refusal):
            hit(d6(), order, fighter())


@pytest.mark.parametrize(("second", "rounds"), [(2, 5), (7, 7), (0, 5)])
def test_a_second_stun_keeps_the_longer(second, rounds):
    who = struck(d6(), struck(d6(), fighter(), 15, 10, stun=True), second, stun=True)
    assert statuses(d6(), who) == {"Stunned": rounds, "Prone": None}


@pytest.mark.parametrize(("acted", "counts"), [((), [1, 0, 0]), ((1,), [2, 1, 0])])
def test_stun_counts_the_hits_round_unless_its_target_had_acted(acted, counts):
    who = struck(d6(), fighter(), 2, acted=acted, stun=True)
    assert [(who := d6().at(who, "round ends").who).stamina.stunned_rounds for _ in counts] == counts


@pytest.mark.parametrize(
    ("lain", "faces", "dies"),
    [(0, [1, 1], False), (1, [1, 1], False), (2, [1, 1], True), (11, [6, 6], False), (12, [6, 6], True)],
)
def test_the_dying_die_when_plain_2d_is_below_their_rounds(lain, faces, dies):
    outcome = d6(*faces).at(fighter(points=-12, rounds_dying=lain), "round ends")
    assert (outcome.who.dead, only(DeathRolled, outcome).rounds) == (dies, lain + 1)


@pytest.mark.parametrize("who", [fighter(points=-11), fighter(points=-12, stable=True)])
def test_nobody_else_rolls_for_death(who):
    assert d6().at(who, "round ends").events == ()


def test_new_damage_undoes_stabilising_and_the_count_goes_on():
    stable = fighter(points=-12, stable=True, rounds_dying=4)
    assert struck(d6(), stable, 5, 5).stable
    assert only(DeathRolled, d6().at(struck(d6(), stable, 1), "round ends")).rounds == 5


def test_the_count_starts_over_for_someone_who_had_recovered():
    recovered = replace(fighter(points=0), rounds_dying=9)
    assert only(DeathRolled, d6().at(struck(d6(), recovered, 12), "round ends")).rounds == 1
