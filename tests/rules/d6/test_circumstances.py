"""Cover, smoke, darkness, posture, sight, called shots, aiming, and what is typed to add."""

import pytest

from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import conditions, maneuvers
from bot.rules.d6.codes import Code
from bot.rules.d6.combat.cover import damage_through
from bot.rules.d6.events import CodeRolled, Resisted
from bot.rules.d6.sheet import Defense, ThisRound
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Condition
from bot.rules.fight.offers import with_key
from tests.rules.d6.fighters import check, d6, fighter, hit, only, play_of


def under(*names, **fields):
    return fighter(conditions=tuple(map(Condition, names)), **fields)


def shoot(game=None, target=None, by=None, **options):
    options = AttackOptions(**{"weapon": "Blaster rifle", "rolled": "99"} | options)
    game = game or d6(*[1] * 16)
    play = play_of(game, by := by or fighter(id=2), target := target or fighter())
    return game.attack(play, options, by, target), play


def shot(*args, **options):
    return shoot(*args, **options)[0]


def landed(game, attack, target):
    game.land(play := play_of(game, target), attack)
    return play


def after_maneuver(who, key):
    play = play_of(d6(), who)
    with_key(maneuvers.offers(play, who), key).take(play, ())
    return play[who.id]


@pytest.mark.parametrize(("total", "result"), [(22, "miss"), (23, "cover"), (29, "cover"), (30, "hit")])
def test_difficulty_13_with_moonlight_rolling_10_and_half_cover_rolling_7(total, result):
    target = under("Moonlight", "Half cover", round=ThisRound(dodge=Defense("dodge", 13)))
    attack = shot(d6(4, 6, 3, 4), target, rolled=str(total))
    assert (attack.hit, attack.hits_cover) == (result == "hit", result == "cover")
    assert attack.connects == attack.hit, "cover of no stated kind stops the shot"


def test_damage_of_20_against_the_covers_7_leaves_the_target_4d():
    target = under("half cover wooden door")
    game = d6(3, 4, *[4] * 5, *[2] * 3, 3, 4, *[2] * 4)  # Cover, damage, resistance, its body, and what gets through.
    attack = shot(game, target, rolled="15")
    assert (attack.damage.total, attack.cover.body.total, attack.blow.code) == (20, 7, Code(4))
    assert only(Resisted, *landed(game, attack, target).story) == Resisted(8, 6)
    turned = game.retarget(play_of(game, fighter()), replace(attack, target=Subject.of(fighter())))
    assert (turned.cover, turned.blow) == (None, attack.blow)


@pytest.mark.parametrize(
    ("margin", "dice"), [(3, None), (4, 1), (8, 1), (9, 3), (12, 3), (13, 4), (15, 4), (16, 5), (-9, None)]
)
def test_what_is_left_of_5d_beyond_cover(margin, dice):
    assert damage_through(Code(5, 1), margin) == (dice and Code(dice, 1))
    assert damage_through(Code(4, 2), 8) is None


def test_full_cover_can_only_be_shot_through_and_no_cover_stops_a_blow():
    assert not shot(target=under("Full cover")).connects
    through = shot(target=under("full cover 1D"), damage="90")
    assert (through.hit, through.blow.code) == (False, Code(5))
    assert shot(target=under("Full cover"), weapon="Knife").hit


@pytest.mark.parametrize(
    ("on_target", "on_attacker", "dice"),
    [
        (["1/4 cover"], [], 1),
        (["In cover"], [], 2),
        (["three quarters cover"], [], 4),
        (["smoke"], ["thick smoke"], 2),
        (["very thick smoke", "poor light"], [], 5),
        ([], ["darkness", "half cover", "crouching"], 4),
        (["crouching"], ["blind"], 5),
        (["crouching and moving"], [], 2),
        (["crouching", "Prone"], [], 2),
        (["blind", "from behind"], [], -4),
        (["from behind"], [], -4),
        (["hungry", "undercover", "cover story"], [], 0),
    ],
)
def test_circumstances_add_their_dice_to_the_difficulty(on_target, on_attacker, dice):
    assert shot(target=under(*on_target), by=under(*on_attacker, id=2)).difficulty == 15 + dice


@pytest.mark.parametrize(
    ("typed", "difficulty"), [("+2D", 17), ("+ 5", 20), ("−1D", 14), ("easy+1D+2", 13), ("very-easy", 5), ("-20", 1)]
)
def test_a_signed_difficulty_adds_and_never_falls_below_1(typed, difficulty):
    assert shot(difficulty=typed).difficulty == difficulty


def test_a_check_has_no_difficulty_to_add_to():
    tally, _ = check(d6(3, 4), fighter(), skill="sneak", difficulty="moderate+2D")
    assert tally.difficulty == 22
    with pytest.raises(Refusal, match="no difficulty to add to"):
        check(d6(), fighter(), skill="sneak", difficulty="+2D")


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"damage": "+1D"}, "6D"),
        ({"damage": "+2"}, "5D+2"),
        ({"damage": "-1D"}, "4D"),
        ({"damage": "STR+1D"}, "4D"),
        ({"damage": "+2D", "stun": True}, "7D"),
        ({"damage": "+1D", "weapon": "Vibroblade"}, "7D"),
    ],
)
def test_signed_damage_adds_to_the_weapons(options, code):
    assert str(shot(**options).damage.code) == code


@pytest.mark.parametrize(("damage", "resists"), [("STR+1D", "5D"), ("4D", "4D")])
def test_damage_that_is_added_to_strength_is_physical(damage, resists):
    made = hit(d6(), HitOptions(damage=damage), fighter("stormtrooper armor"), fighter(id=2))
    assert str(made.resistance.code) == resists


@pytest.mark.parametrize(
    ("mark", "dice", "damage"),
    [
        ("small", 1, "6D"),
        ("tiny", 4, "6D"),
        ("pinpoint", 8, "6D"),
        ("Head", 1, "5D+12"),
        ("heart", 4, "5D+12"),
        ("arm", 1, "5D-2"),
        ("leg", 1, "5D-1"),
        ("hand", 4, "5D-2"),
    ],
)
def test_called_shots(mark, dice, damage):
    attack = shot(called=mark)
    assert (attack.difficulty, str(attack.damage.code)) == (15 + dice, damage)


def test_a_shot_at_the_weapon_disarms_and_does_no_harm():
    target = fighter(weapon="Knife")
    play = landed(d6(), shot(target=target, called="disarm", damage="50"), target)
    assert play[target.id] == replace(target, in_hand=None)


def aim_bonus(who):
    rolled = only(CodeRolled, *shoot(by=who)[1].story)
    return sum(reason.code.dice for reason in rolled.modifiers if reason.label == "aiming")


def test_aiming_adds_a_die_for_each_doubling_of_the_time():
    game = d6()
    who, bonuses = after_maneuver(fighter(id=2), "aim"), []
    for _ in range(17):
        bonuses.append(aim_bonus(who))
        who = game.at(who, "round ends").who
    assert bonuses == [0, 1, 1, 2, 2, 2, 2, *[3] * 10]
    assert aim_bonus(shoot(by=who)[1][who.id]) == 0
    assert aim_bonus(game.wound(who, 1).who) == 0
    assert aim_bonus(after_maneuver(who, "cover")) == 0
    assert aim_bonus(conditions.impose(who, Condition("Aiming")).who) == 1
