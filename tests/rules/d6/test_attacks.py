"""Difficulties, codes to hit, damage and resistance."""

import pytest

from bot.rules.common.events import Reminded
from bot.rules.common.options import AttackOptions, CheckOptions, HitOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6.events import CodeRolled
from bot.rules.d6.game import D6
from bot.rules.d6.sheet import Defense, ThisRound
from bot.rules.fight.attack_states import moved
from bot.rules.fight.combatant import Condition
from tests.rules.d6.fighters import check, d6, fighter, hit, only, play_of

PISTOL = "Blaster pistol"


def attack(game=None, by="", target=None, **options):
    """The attack, with its story."""
    game, order = game or d6(), AttackOptions(**{"weapon": PISTOL} | options)
    play = play_of(game, attacker := fighter(by, id=2), target := target or fighter())
    return replace(game.attack(play, order, attacker, target), story=play.story)


@pytest.mark.parametrize(
    ("options", "difficulty"),
    [
        ({}, 15),
        *(({"range": band}, n) for band, n in [("point-blank", 5), ("short", 10), ("Medium", 15), ("long", 20)]),
        *(
            ({"range": m}, n)
            for m, n in [("2", 5), ("3", 10), ("10m", 10), ("11 m", 15), ("30", 15), ("120 metres", 20)]
        ),
        ({"weapon": "Knife"}, 5),
        ({"weapon": "Vibroblade", "range": "2"}, 15),
        ({"weapon": "Lightsaber"}, 20),
        ({"weapon": "lightsabre"}, 20),
        ({"difficulty": "12", "range": "long"}, 12),
        ({"difficulty": "very difficult"}, 30),
    ],
)
def test_difficulty_comes_from_the_range_or_the_melee_weapon_and_equalling_it_hits(options, difficulty):
    hits = [attack(rolled=str(total), **options).connects for total in (difficulty - 1, difficulty)]
    assert hits == [False, True]


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"range": "121"}, "reaches 120 m"),
        ({"range": "orbit"}, "point-blank"),
        ({"weapon": "Knife", "range": "3"}, "within reach"),
        ({"weapon": "Knife", "range": "short"}, "within reach"),
        ({"weapon": "Blaster pistle"}, "Did you mean Blaster pistol"),
        ({"actions": 4}, "no dice to roll"),
        ({"force_point": True}, "no Force Points"),
        ({"difficulty": "+5x"}, "not a die code"),
        ({"damage": "STR-1D"}, "Damage must be"),  # It would be kept in an attack that no restore accepts.
        ({"autofire": True}, "means nothing"),
        ({"upgrade": 1}, "means nothing"),
    ],
)
def test_attacks_that_are_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        attack(**options)


@pytest.mark.parametrize(
    ("guard", "options", "difficulty"),
    [
        ({"dodge": Defense("dodge", 22)}, {}, 22),
        ({"dodge": Defense("dodge", 4)}, {}, 4),
        ({"dodge": Defense("dodge", 22, full=True)}, {}, 37),
        ({"dodge": Defense("dodge", 22)}, {"difficulty": "9"}, 9),
        ({"dodge": Defense("dodge", 22)}, {"weapon": "Knife"}, 5),
        ({"parry": Defense("melee parry", 22)}, {}, 15),
        ({"parry": Defense("melee parry", 22)}, {"weapon": "Knife"}, 22),
        ({"parry": Defense("lightsaber", 22, full=True)}, {"weapon": "Knife"}, 27),
        ({"parry": Defense("melee parry", 22)}, {"weapon": "Unarmed"}, 27),
        ({"parry": Defense("brawling parry", 22)}, {"weapon": "Knife"}, 12),
        ({"parry": Defense("brawling parry", 22)}, {"weapon": "Unarmed"}, 22),
    ],
)
def test_a_dodge_or_parry_replaces_the_difficulty_and_a_full_one_adds(guard, options, difficulty):
    assert attack(target=fighter(round=ThisRound(**guard)), **options).difficulty == difficulty


@pytest.mark.parametrize(("options", "difficulty"), [({"range": "short"}, 3), ({}, 22), ({"weapon": "Lightsaber"}, 13)])
def test_a_prone_target_is_2d_easier_nearby_and_2d_harder_beyond(options, difficulty):
    target = fighter(conditions=(Condition("Prone"),))
    assert attack(d6(6, 1), target=target, **options).difficulty == difficulty


@pytest.mark.parametrize(
    ("stats", "options", "to_hit", "damage"),
    [
        ("", {}, "3D", "4D"),
        ("blaster 5D+1", {"actions": 3}, "3D+1", "4D"),
        ("blaster 5D", {"dice": "-1D+2"}, "4D+2", "4D"),
        ("blaster 5D, stormtrooper armor", {}, "4D", "4D"),
        ("blaster 4D, blaster: pistols 6D", {}, "6D", "4D"),
        ("blaster 4D, blaster: rifle 6D", {}, "4D", "4D"),
        ("blaster 3D+2, fp 1, armor penalty 1D", {"force_point": True}, "5D+4", "4D"),
        ("str 2D+2", {"weapon": "Vibroblade"}, "3D", "5D+2"),
        ("str 3D+1", {"weapon": "Vibroblade"}, "3D", "6D"),
        ("str 4D, armor penalty 1D", {"weapon": "Unarmed", "actions": 2}, "3D", "4D"),
        ("fp 1", {"weapon": "Force pike", "force_point": True}, "6D", "8D"),
        ("fp 1", {"weapon": "Knife", "force_point": True}, "6D", "6D"),
        ("str 6D", {"weapon": "Lightsaber"}, "3D", "5D"),
        ("", {"weapon": "Club", "damage": "STR +2"}, "3D", "3D+2"),
    ],
)
def test_the_codes_to_hit_and_for_damage(stats, options, to_hit, damage):
    made = attack(by=stats, **options)
    assert (str(only(CodeRolled, *made.story).throw.code), str(made.damage.code)) == (to_hit, damage)


@pytest.mark.parametrize(
    ("options", "settings", "code"),
    [
        ({"damage": "5D"}, {}, "4D"),
        ({"damage": "5D", "qualities": "physical"}, {}, "5D"),
        ({"weapon": "Frag grenade"}, {}, "5D"),
        ({"weapon": "Lightsaber"}, {}, "4D"),
        ({"damage": "5D", "stun": True}, {}, "4D"),
        ({"damage": "5D", "stun": True}, {"stun_armor": False}, "3D"),
        ({"damage": "5D"}, {"stun_armor": False}, "4D"),
        ({"damage": "5D", "resist": "7D+1"}, {}, "7D+1"),
    ],
)
def test_resistance_is_strength_and_the_armour_for_that_damage(options, settings, code):
    made = hit(d6(**settings), HitOptions(**options), fighter("stormtrooper armor"), None)
    assert str(made.resistance.code) == code


def test_a_force_point_doubles_strength_and_not_armour():
    who = fighter("stormtrooper armor", round=ThisRound(force_point=True))
    assert str(hit(d6(), HitOptions(damage="5D"), who, None).resistance.code) == "7D"


@pytest.mark.parametrize(("rolled", "cuts"), [("10", False), ("9", True)])
def test_a_lightsaber_that_misses_by_over_ten_is_flagged(rolled, cuts):
    (outcome,) = attack(weapon="Lightsaber", rolled=rolled).story
    assert any(isinstance(event, Reminded) for event in outcome.events) == cuts


@pytest.mark.parametrize(
    ("stats", "skill", "code", "points"),
    [
        ("", "running", "3D", 2),
        ("", "search", "2D", 2),
        ("tec 4D", "blaster repair", "4D", 2),
        ("mec 3D+1", "walker operation", "3D+1", 2),
        ("dodge 4D", "dodge", "4D", 5),
        ("blaster 4D, blaster: rifle 6D", "Blaster: Rifle", "6D", 5),
        ("blaster 4D", "blaster: rifle", "4D", 2),
        ("per 4D, stormtrooper armor", "search", "4D", 2),
        ("per 4D, heavy battle armor", "search", "2D", 2),
        ("sense 2D", "sense", "2D", 2),
    ],
)
def test_a_skills_code_and_how_many_character_points_it_takes(stats, skill, code, points):
    tally, story = check(d6(), fighter(stats), skill=skill)
    assert (str(only(CodeRolled, *story).throw.code), tally.points_left) == (code, points)


def test_a_force_skill_cannot_be_rolled_untrained():
    with pytest.raises(Refusal, match="untrained"):
        check(d6(), fighter(), skill="alter")


def test_a_miss_on_someone_since_dead_takes_no_points():
    game, missed, attacker = d6(), moved(attack(rolled="1"), "miss"), fighter("cp 1", id=2)
    assert [offer.key for offer in game.attack_offers(play_of(game, fighter(), attacker), missed)] == ["attack"]
    assert game.attack_offers(play_of(game, fighter(dead=True), attacker), missed) == []


def test_declaring_refuses_what_the_roll_would_and_rolls_nothing():
    game = D6(Settings("d6"), lambda _: pytest.fail("a die was rolled"))
    play = play_of(game, attacker := fighter(id=2), target := fighter())
    assert game.declare(play, AttackOptions(weapon=PISTOL, difficulty="+2D"), attacker, target) == (PISTOL, True)
    assert game.declare_check(play, attacker, CheckOptions(skill="SNEAK", difficulty="easy+2D")) == "sneak"
    for options, cause in [({"actions": 4}, "no dice"), ({"weapon": "Knife", "stun": True}, "no stun setting")]:
        with pytest.raises(Refusal, match=cause):
            game.declare(play, AttackOptions(**options), attacker, target)
    with pytest.raises(Refusal, match="untrained"):
        game.declare_check(play, attacker, CheckOptions(skill="alter"))
