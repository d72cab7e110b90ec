import pytest

from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.events import PoolRolled
from bot.rules.fight.combatant import Condition
from tests.rules.ffg.cast import Duel, check_pool, core, dice, game, make, odds_of

PRONE, COVER = (Condition("Prone"),), (Condition("In cover"),)


def attack_pool(weapon, target=None, attacker=None, **options):
    fight = Duel(game(), target or make(), attacker or make(id_=2)).attack(weapon=weapon, **options)
    return fight.told(PoolRolled)[0].pool


@pytest.mark.parametrize(
    ("weapon", "options", "pool"),
    [
        ("Blaster rifle", {}, "pp"),
        ("Blaster rifle", {"range": "short"}, "p"),
        ("Blaster rifle", {"range": "long"}, "ppp"),
        ("Blaster rifle", {"range": "engaged"}, "ppp"),
        ("Blaster pistol", {"range": "engaged"}, "pp"),
        ("Holdout blaster", {}, "p"),
        ("Blaster rifle", {"stun": True}, "p"),
        ("Blaster rifle", {"range": "long", "difficulty": "easy"}, "p"),
        ("Blaster rifle", {"dice": "bb", "upgrade_difficulty": 1}, "bbrp"),
        ("Heavy blaster rifle", {}, "pp p"),
        ("Heavy blaster rifle", {"autofire": True}, "pp p p"),
        ("Heavy repeating blaster", {}, "pp ppp"),
        ("Missile tube", {"range": "extreme"}, "pppp p"),
        ("Vibroknife", {}, "pp"),
        ("Unarmed", {}, "pp"),
        ("Lightsaber", {}, "pp"),
    ],
)
def test_range_and_weapon_set_the_difficulty(weapon, options, pool):
    assert attack_pool(weapon, **options) == dice(f"gg {pool}")


@pytest.mark.parametrize(
    ("weapon", "options", "reason"),
    [
        ("Blaster pistol", {"range": "long"}, "reaches medium range, not long"),
        ("Vibroknife", {"range": "short"}, "reaches engaged"),
        ("Blaster rifle", {"range": "medium", "stun": True}, "short range on stun"),
        ("Missile tube", {"range": "engaged"}, "while engaged"),
        ("Bowcaster", {"stun": True}, "no stun setting"),
        ("Blaster rifle", {"autofire": True}, "no Auto-fire"),
        ("Blaster riffle", {}, "Did you mean Blaster rifle"),
        ("Blaster rifle", {"damage": "5D"}, "such as `7`"),
        ("Blaster rifle", {"resist": "12"}, "means nothing"),
        ("Blaster rifle", {"actions": 2}, "means nothing"),
    ],
)
def test_an_impossible_attack_is_refused_with_the_reason(weapon, options, reason):
    with pytest.raises(Refusal, match=reason):
        attack_pool(weapon, **options)


@pytest.mark.parametrize(
    ("target", "melee", "ranged"),
    [
        (make("defense 1"), "ppk", "ppk"),
        (make("melee defense 2, ranged defense 1"), "ppkk", "ppk"),
        (make("melee defense 2, armored clothing"), "ppkk", "ppk"),
        (make("defense 9"), "pp4k", "pp4k"),
        (make("armored clothing", weapon="Vibrosword"), "ppkk", "ppk"),
        (make(weapon="Lightsaber", qualities="deflection 2"), "pp", "ppkk"),
        (replace(make(weapon="Vibrosword"), in_hand=None), "pp", "pp"),
        (make(conditions=COVER), "pp", "ppk"),
        (make("armored clothing", conditions=COVER), "ppk", "ppk"),
        (make(conditions=PRONE), "ppb", "ppk"),
        (make("adversary 1", "rival"), "rp", "rp"),
        (make("adversary 3", "nemesis"), "rrp", "rrp"),
        (make("silhouette 2"), "pp", "pp"),
        (make("silhouette 3"), "p", "p"),
        (make("silhouette 3, adversary 2"), "rp", "rp"),
    ],
)
def test_what_the_target_brings(target, melee, ranged):
    assert attack_pool("Vibroknife", target) == dice(f"gg {melee}")
    assert attack_pool("Blaster rifle", target) == dice(f"gg {ranged}")


@pytest.mark.parametrize(
    ("attacker", "melee", "ranged"),
    [
        (make("brawn 3, melee 1, agility 4, ranged heavy 2", id_=2), "yggpp", "yyggpp"),
        (make(id_=2, conditions=PRONE), "ggppk", "ggpp"),
        (make(id_=2, conditions=(Condition("Disoriented", 1),)), "ggppk", "ggppk"),
        (make("silhouette 3", id_=2), "ggppp", "ggppp"),
    ],
)
def test_what_the_attacker_brings(attacker, melee, ranged):
    assert attack_pool("Vibroknife", attacker=attacker) == dice(melee)
    assert attack_pool("Blaster rifle", attacker=attacker) == dice(ranged)


@pytest.mark.parametrize(
    ("quality", "added"),
    [
        ("accurate 2", "bb"),
        ("inaccurate 1", "k"),
        ("superior", "v"),
        ("inferior", "t"),
        ("cumbersome 4", "pp"),
        ("cumbersome 2", ""),
        ("unwieldy 3", "p"),
    ],
)
def test_qualities_that_change_the_pool(quality, added):
    attacker = make(id_=2, weapon="Blaster rifle", qualities=quality)
    assert attack_pool(None, attacker=attacker) == dice(f"ggpp {added}")


@pytest.mark.parametrize(("count", "wounds", "pool"), [(4, 0, "yyg"), (4, 5, "yy"), (4, 15, "gg"), (9, 0, "yyggg")])
def test_a_groups_ranks_fall_with_its_size_and_stop_at_five(count, wounds, pool):
    group = make(f"count {count}, athletics", "minion", wounds=wounds)
    assert (check_pool(group, "Athletics"), check_pool(group, "Stealth")) == (dice(pool), dice("gg"))


def test_a_check_takes_typed_dice_and_upgrades():
    who = make("agility 3, stealth 1")
    assert check_pool(who, "stea", difficulty="hard", dice="bk x", upgrade=1, upgrade_difficulty=1) == dice("yygbrpp")
    assert check_pool(who, "Stealth", upgrade=-1) == dice("ggg")


def test_a_skill_is_found_by_its_short_name_or_refused_with_the_nearest():
    assert check_pool(make("lore 1"), "Knowledge: Lore") == dice("yg")
    with pytest.raises(Refusal, match="Did you mean Athletics"):
        check_pool(make(), "Atheltics")


def test_a_players_odds_count_cover_which_anyone_can_see():
    order, attacker = AttackOptions(weapon="Blaster rifle"), make(id_=2)
    hidden, known = (odds_of(core(), order, attacker, make(conditions=COVER), hidden=hide) for hide in (True, False))
    assert hidden.hit == known.hit < odds_of(core(), order, attacker, make(), hidden=True).hit
