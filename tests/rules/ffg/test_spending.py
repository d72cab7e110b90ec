"""What any roll's symbols can buy, and the dice that they leave owed."""

import pytest

from bot.rules.common.options import AttackOptions, CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.effects import Owed
from bot.rules.ffg.events import CriticalRolled, MinionsFell, PoolRolled
from bot.rules.ffg.sheet import MOST_OWED
from bot.rules.fight import attacking, rolling, turn_order
from bot.rules.fight.combatant import Condition
from bot.rules.fight.purse import Purse
from tests.rules.ffg.cast import Duel, dice, game, make

FOE, SHOOTER, ALLY = 1, 2, 3


def duel(*script, weapon="Slugthrower pistol", foe="", **shooter):
    cast = [
        make(foe, "nemesis", FOE, weapon="Blaster pistol"),
        make(id_=SHOOTER, weapon=weapon, **shooter),
        make(id_=ALLY),
    ]
    return Duel(game(*script), *cast)


def next_check(fight, id_):
    """Roll Average Athletics, and return the pool."""
    fight.fight, _ = rolling.check(fight.fight, fight[id_], CheckOptions(skill="Athletics", difficulty="2", rolled="0"))
    return fight.told(PoolRolled)[-1].pool


def test_the_rollers_menu_has_one_and_all_of_what_repeats():
    assert duel(strain=2).attack("f 4a").menu() == [
        "Recover strain · 1 advantage",
        "Recover strain · 2 advantage",
        "Boost next ally · 1 advantage",
        "Boost next ally · 4 advantage",
        "Notice something · 1 advantage",
        "Boost an ally · 2 advantage",
        "Boost an ally ×2 · 4 advantage",
        "Setback on target · 2 advantage",
        "Setback on target ×2 · 4 advantage",
        "Gain melee defense · 3 advantage",
        "Gain ranged defense · 3 advantage",
        "Ignore surroundings · 3 advantage",
        "Strip target's defense · 3 advantage",
        "Disarm target · 3 advantage",
    ]


def test_the_other_side_spends_threat_and_despair():
    fight = duel(conditions=(Condition("In cover"),)).attack("3t $")
    assert fight.menu() == []
    assert fight.menu("opponent") == [
        "Out of ammo · Despair",
        "Upgrade next difficulty · Despair",
        "Suffer strain · 1 threat",
        "Suffer strain · 3 threat",
        "Lose cover · 1 threat",
        "Setback on roller or ally · 2 threat",
        "Boost the target · 2 threat",
        "A foe maneuvers · 2 threat",
        "Fall prone · 3 threat",
        "Give the enemy an edge · 3 threat",
    ]
    fight.buy("Lose cover").buy("Suffer strain · 2").buy("Fall prone · Despair")
    assert (fight[SHOOTER].strain, fight[SHOOTER].conditions) == (2, (Condition("Prone"),))
    assert (fight.record.purse, fight.everything) == (Purse(), {})


def test_the_fullest_menu_fits_in_one():
    fight = duel(strain=5).attack("s 9a 3!")
    assert 20 <= len(fight.menu()) <= 24  # Free maneuver makes one more, on one's own turn.


def test_a_triumph_buys_any_one_thing_that_advantage_can():
    fight = duel(strain=4).attack("!ff").buy("Recover strain · Triumph")
    assert (fight[SHOOTER].strain, fight.everything) == (3, {})


def test_symbols_are_shared_between_the_menu_and_the_weapon():
    fight = duel(weapon="Blaster pistol").attack("s 3a")
    assert list(fight.offers) == ["Critical · 3 advantage"]
    assert fight.buy("Notice").offers == {}


@pytest.mark.parametrize(
    ("rolled", "label", "chosen", "gets", "pool"),
    [
        ("f 2a", "Boost next ally · 2", (), ALLY, "ggppbb"),
        ("f 2a", "Boost an ally", (ALLY,), ALLY, "ggppb"),
        ("f 2a", "Boost an ally", (SHOOTER,), SHOOTER, "ggppb"),
        ("f 4a", "Setback on target ×2", (), FOE, "ggppkk"),
        ("ff !", "Upgrade an ally", (ALLY,), ALLY, "ygpp"),
        ("ff !", "Upgrade target's", (), FOE, "ggrp"),
        ("2t", "Boost the target", (), FOE, "ggppb"),
        ("2t", "Setback on roller", (SHOOTER,), SHOOTER, "ggppk"),
        ("$", "Upgrade next difficulty", (ALLY,), ALLY, "ggrp"),
    ],
)
def test_an_owed_die_joins_the_right_check_once_or_lapses(rolled, label, chosen, gets, pool):
    fight = duel().attack(rolled).buy(label, *chosen)
    owing = fight.fight
    for other in {FOE, SHOOTER, ALLY} - {gets}:
        assert next_check(fight, other) == dice("ggpp")
    assert [next_check(fight, gets), next_check(fight, gets)] == [dice(pool), dice("ggpp")]
    fight.fight = turn_order.end(owing)
    assert next_check(fight, gets) == dice("ggpp")


def test_the_odds_have_the_owed_dice_of_the_real_roll():
    fight = duel().attack("f 3a").buy("Boost next ally · 1").buy("Boost an ally", ALLY)
    odds = fight.rules.attack_odds(fight.play, AttackOptions(), fight[ALLY], fight[FOE], hidden=True)
    fight.step(*attacking.attack(fight.fight, AttackOptions(rolled="0"), fight[ALLY], fight[FOE]))
    rolled = fight.told(PoolRolled)[-1]
    assert (odds.roll.sources, rolled.pool) == (rolled.sources, dice("ggppbb"))
    assert rolled.sources[-1].label == "boost from pc 2 ×2"


def test_a_stripped_defense_comes_back_as_the_round_ends():
    fight = duel(foe="defense 2").attack("f 3a").buy("Strip")
    assert fight.attack().told(PoolRolled)[-1].pool.setback == 0
    fight.fight = turn_order.end_round(fight.fight)
    assert fight.attack().told(PoolRolled)[-1].pool.setback == 2


def test_a_gained_defense_counts_against_that_kind_of_attack():
    fight = duel().attack("f 3a").buy("Gain ranged defense")
    for weapon, setback in (("Blaster pistol", 1), ("Unarmed", 0)):
        fight.step(*attacking.attack(fight.fight, AttackOptions(weapon=weapon), fight[FOE], fight[SHOOTER]))
        assert fight.told(PoolRolled)[-1].pool.setback == setback


def test_disarming_disabling_and_destroying():
    assert duel().attack("f 3a").buy("Disarm")[FOE].in_hand is None
    disabled = duel().attack("s 3a").buy("Disable").land()[FOE]
    assert (disabled.wounds, disabled.has("Disabled")) == (0, True)
    assert [wear.damage for wear in duel().attack("2!").buy("Destroy").land()[FOE].wear] == [4]
    soaked = duel(foe="soak 9").attack("2!").buy("Destroy").land()
    assert (soaked[FOE].wear, soaked.record.purse) == ((), Purse(triumph=2))


def test_threat_wounds_a_minion_group():
    fight = Duel(game(), make(), make(kind="minion", id_=2)).attack("5t").buy("Suffer strain · 5")
    assert (fight[2].wounds, fight.told(MinionsFell)) == (5, [MinionsFell(1, 3)])


def test_an_npcs_menu_does_not_give_its_strain_away():
    menus = [Duel(game(), make(), make(kind="nemesis", id_=2, strain=n)).attack("4a").menu() for n in (0, 2, 9)]
    assert menus[0] == menus[1] == menus[2]


def test_no_menu_names_or_touches_someone_offstage():
    lurker = make(kind="rival", id_=3, offstage=True)
    fight = Duel(game(), make(), make(kind="rival", id_=2), lurker, make(kind="rival", id_=4)).attack("3a")
    assert fight.everything["Boost an ally · 2 advantage"].choices == (2, 4)
    fight.buy("Boost next ally")
    fight.fight, id_ = rolling.check(fight.fight, lurker, CheckOptions(skill="Cool", rolled="2a"), "me")
    assert [offer.name for offer in rolling.offers(fight.fight, id_)] == ["Notice something"]
    assert [fight.told(PoolRolled)[-1].pool, next_check(fight, 4)] == [dice("gg"), dice("ggppb")]


def test_a_waiting_critical_can_be_topped_up():
    fight = duel(20, weapon="Force pike").attack("s 4a").buy("Critical · 2")
    assert list(fight.offers) == ["Critical +10 more · 2 advantage"]
    (rolled,) = fight.buy("Critical +10 more").land().told(CriticalRolled)
    assert (rolled.total, fight.record.purse) == (30, Purse())


def test_what_is_owed_is_bounded_and_checked():
    fight = duel().attack("99a").buy("Boost next ally · 20").buy("Boost an ally ×20", SHOOTER)
    assert len(fight[SHOOTER].owed) == MOST_OWED
    for owed in ((Owed("luck", "Dax"),), (Owed("boost", " Dax"),), (Owed("boost", "Dax"),) * (MOST_OWED + 1)):
        with pytest.raises(Refusal):
            replace(make(), owed=owed).validate()
    with pytest.raises(Refusal):
        replace(fight.record, spent=Purse(threat=1)).validate()
