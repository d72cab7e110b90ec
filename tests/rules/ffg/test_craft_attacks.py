"""Attacks by and on FFG craft: the rules' worked cases, scale, thresholds, guns and what symbols buy."""

from fractions import Fraction

import pytest

from bot.rules.common.events import Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.events import CriticalReturned, CriticalRolled, MinionsFell, PoolRolled, Struck
from bot.rules.ffg.vehicles import systems
from bot.rules.fight.combatant import Condition
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.turn import RuleBroken
from tests.dice import face
from tests.rules.ffg.cast import dice
from tests.rules.fleet import Fleet

IMPERIAL = "Imperial I Star Destroyer"


def pair(firer, target, rules="ffg-core", kind="pc", **more):
    """A rival's craft, Foe, and its Target."""
    return Fleet(rules).craft("Foe", firer, "rival").craft("Target", target, kind, **more)


def against(fleet):
    """The difficulty, challenge and setback dice of the latest roll."""
    pool = fleet.told(PoolRolled)[0].pool
    return pool.difficulty, pool.challenge, pool.setback


def warnings(fleet):
    return [event.effect for event in fleet.told(Reminded)]


@pytest.mark.parametrize(
    ("firer", "target", "purple"),
    [("X-wing", "TIE/ln", 2), ("X-wing", "CR90 corvette", 1), ("CR90 corvette", "TIE/ln", 3), (IMPERIAL, "TIE/ln", 5)],
)
def test_silhouette_sets_the_difficulty(firer, target, purple):
    assert against(pair(firer, target).attack("Foe", "Target"))[0] == purple


def test_a_walker_finds_a_person_hard_to_hit_and_range_changes_nothing():
    fleet = Fleet().craft("Walker", "AT-AT", "rival").person("Dax", stats="ranged defense 1")
    assert against(fleet.attack("Walker", "Dax")) == against(fleet.attack("Walker", "Dax", range="short")) == (4, 0, 1)
    with pytest.raises(Refusal, match="reaches short range, not long"):
        fleet.attack("Walker", "Dax", range="long")


def test_evasion_upgrades_shots_both_ways_and_staying_on_target_does_the_opposite():
    fleet = pair("TIE/ln", "YT-1300").person("Kira", "Target").set("Target", "current speed 3").act("Kira", "evade")
    assert against(fleet.attack("Foe", "Target")) == (1, 1, 1)
    assert against(fleet.attack("Kira", "Foe")) == (1, 1, 0)
    assert against(fleet.act("Kira", "evade").attack("Kira", "Foe")) == (1, 1, 0), "it renews, and never stacks"
    fleet.act("Kira", "stay on target")
    assert fleet.attack("Kira", "Foe").told(PoolRolled)[0].pool == dice("ygrp")
    assert fleet.attack("Foe", "Target").told(PoolRolled)[0].pool == dice("yygrpk")


def test_a_small_craft_turns_its_best_zone_and_a_large_one_is_struck_where_the_attacker_says():
    assert against(pair("TIE/ln", "Lambda shuttle").attack("Foe", "Target"))[2] == 2
    assert against(pair("TIE/ln", "Lambda shuttle").attack("Foe", "Target", arc="rear"))[2] == 1
    assert against(pair("TIE/ln", "CR90 corvette").attack("Foe", "Target"))[2] == 2
    assert against(pair("TIE/ln", "CR90 corvette").attack("Foe", "Target", arc="port"))[2] == 1
    with pytest.raises(Refusal, match="only zones are fore and aft"):
        pair("TIE/ln", "X-wing").attack("Foe", "Target", arc="port")


def test_the_gunner_brings_skill_conditions_and_talents_and_the_pilot_brings_defense():
    fleet = pair("TIE/ln", "YT-1300").person("Kira", "Target", stats="defensive driving 2, adversary 1, dodge 2")
    fleet.person("Dax", "Target", stats="agility 4, gunnery 2, lethal blows 3").set("Foe", "silhouette 5")
    assert against(fleet.attack("Foe", "Target")) == (1, 1, 3)
    assert against(fleet.set("Kira", "tricky target").attack("Foe", "Target")) == (2, 1, 3)
    fleet.rule(fleet.game.sheets.impose(fleet["Dax"], Condition("Disoriented")))
    assert fleet.attack("Dax", "Foe").told(PoolRolled)[0].pool == dice("yyggppk")
    fleet.attack("Dax", "Foe", rolled="s 3a").buy("Critical").dice.show(5)
    assert fleet.land().told(CriticalRolled)[0].total == 5, "Lethal Blows never counts against a craft"


def test_armor_is_taken_off_each_hit():
    fleet = pair("TIE/ln", "YT-1300").attack("Foe", "Target", rolled="2s 2a").land()
    assert fleet["Target"].wounds == 5
    assert fleet.buy("Linked")["Target"].wounds == 10


@pytest.mark.parametrize(
    ("rules", "successes", "state"), [("ffg-core", 2, ""), ("ffg", 2, "Destroyed"), ("ffg-core", 3, "Destroyed")]
)
def test_a_rivals_fighter_is_destroyed_past_its_threshold(rules, successes, state):
    fleet = pair("X-wing", "TIE/ln", rules, "rival").attack("Foe", "Target", rolled=f"{successes}s").land()
    assert (fleet["Target"].wounds, fleet.state("Target")) == (4 + successes, state)


@pytest.mark.parametrize(("template", "kind"), [("TIE/ln", "pc"), ("TIE/ln", "nemesis"), ("YT-1300", "rival")])
@pytest.mark.parametrize(("rules", "criticals"), [("ffg-core", 1), ("ffg", 0)])
def test_any_other_craft_is_crippled(template, kind, rules, criticals):
    fleet = pair("X-wing", template, rules, kind).set("Target", "current speed 2")
    for nth in (1, 2):
        fleet.dice.show(*[64] * criticals)
        fleet.hit("Target", damage="99")
        assert len(systems.state_of(fleet["Target"]).hits) == nth * criticals
    target = fleet["Target"]
    assert (fleet.state("Target"), target.wounds, systems.speed(target)) == ("Crippled", 2 * target.wound_pool, 0)
    assert against(fleet.attack("Foe", "Target"))[2] == 0


def test_a_rivals_fighter_that_a_pc_has_boarded_is_only_crippled():
    fleet = pair("X-wing", "TIE/ln", "ffg", "rival").person("Kira", "Target", "pilot").hit("Target", damage="20")
    assert (fleet.state("Target"), fleet.state("Kira")) == ("Crippled", "")


def test_those_aboard_an_expendable_craft_die_with_it():
    fleet = pair("X-wing", "TIE/ln", "ffg", "rival").person("Aide", "Target", kind="rival").hit("Target", damage="20")
    assert (fleet.state("Aide"), fleet["Aide"].aboard) == ("Dead", None)


@pytest.mark.parametrize(("target", "trauma", "price"), [("CR90 corvette", 9, 2), (IMPERIAL, 5, 4)])
def test_breach_is_point_for_point_and_massive_makes_criticals_dearer(target, trauma, price):
    fleet = pair("X-wing", target).attack("Foe", "Target", weapon="torpedoes", rolled="s 4a").land()
    assert fleet["Target"].wounds == trauma
    assert f"Critical · {price} advantage" in fleet.offers


@pytest.mark.parametrize(
    ("rules", "successes", "state"), [("ffg-core", 3, "Shut down"), ("ffg-core", 2, ""), ("ffg", 2, "Shut down")]
)
def test_ion_deals_system_strain(rules, successes, state):
    fleet = pair("Y-wing", "Lambda shuttle", rules).set("Target", strain=12)
    fleet.attack("Foe", "Target", weapon="ion", rolled=f"{successes}s").land()
    assert (fleet["Target"].strain, fleet["Target"].wounds, fleet.state("Target")) == (13 + successes, 0, state)


def test_a_craft_that_is_shut_down_cannot_fire_and_stops_as_the_round_ends():
    fleet = pair("X-wing", "TIE/ln").set("Foe", "current speed 4", strain=11)
    with pytest.raises(Refusal, match="no power"):
        fleet.attack("Foe", "Target")
    assert (systems.speed(fleet["Foe"]), systems.speed(fleet.round()["Foe"])) == (4, 0)


@pytest.mark.parametrize(("rules", "falls_at"), [("ffg-core", [7, 13, 19, 25]), ("ffg", [6, 12, 18, 24])])
def test_a_flight_falls_one_at_a_time(rules, falls_at):
    fleet, fell = Fleet(rules).craft("Flight", "TIE/ln", "minion", 4), []
    while not fleet["Flight"].dead:
        if fleet.rule(fleet.game.wound(fleet["Flight"], 1)).told(MinionsFell):
            fell.append(fleet["Flight"].wounds)
    assert fell == falls_at


def test_a_flight_loses_ranks_and_a_critical_drops_exactly_one():
    fleet = (
        pair("X-wing", "TIE/ln", kind="minion", count=4).attack("Foe", "Target", rolled="3s 5a").land().buy("Linked")
    )
    shot = fleet.id
    assert (fleet["Target"].wounds, fleet.game.vitals(fleet["Target"]).standing) == (14, (2, 4))
    assert fleet.attack("Target", "Foe").told(PoolRolled)[0].pool == dice("yggppk")
    fleet.id = shot
    assert (fleet.buy("Critical")["Target"].wounds, fleet.game.vitals(fleet["Target"]).standing) == (20, (1, 4))
    assert fleet.hit("Target", damage="4", qualities="ion")["Target"].wounds == 22, "its strain is hull trauma"


@pytest.mark.parametrize(
    ("weapon", "successes", "target", "trauma"),
    [("Missile tube", 2, "TIE/ln", 1), ("Missile tube", 2, "AT-ST", 0), ("Blaster rifle", 1, "74-Z speeder bike", 1)],
)
def test_a_persons_weapon_deals_a_tenth(weapon, successes, target, trauma):
    fleet = Fleet().craft("Target", target, "nemesis").person("Dax", weapon=weapon)
    fleet.attack("Dax", "Target", rolled=f"{successes}s 3a").buy("Critical").dice.show(*[64] * trauma)
    assert fleet.land()["Target"].wounds == trauma
    assert len(fleet.told(CriticalReturned)) == 1 - trauma


def test_a_talent_that_is_added_later_is_scaled_with_the_blow():
    fleet = (
        Fleet().craft("Bike", "74-Z speeder bike", "nemesis").person("Dax", stats="soft spot", weapon="Blaster pistol")
    )
    fleet.fight = replace(fleet.fight, destiny=Destiny(light=1))
    assert fleet.attack("Dax", "Bike", rolled="2s").land()["Bike"].wounds == 0
    assert fleet.buy("Soft Spot")["Bike"].wounds == 1


def test_a_gun_deals_a_person_ten_times_its_damage_and_a_worse_critical():
    fleet = Fleet().craft("Walker", "AT-ST", "rival").person("Dax", stats="reflect 3", weapon="Lightsaber")
    fleet.attack("Walker", "Dax", weapon="light blaster", rolled="s")
    assert not fleet.offers
    fleet.dice.show(30)
    (struck,), (critical,) = fleet.land().told(Struck), fleet.told(CriticalRolled)
    assert (struck.taken, fleet["Dax"].wounds, critical.total, critical.name) == (46, 26, 80, "Overpowered")


def test_a_mounted_weapon_of_personal_scale_follows_personal_rules():
    fleet = Fleet().craft("Bike", "74-Z speeder bike", "rival").person("Dax")
    assert against(fleet.attack("Bike", "Dax", range="long", rolled="s")) == (3, 0, 0)
    assert fleet.land()["Dax"].wounds == 11 + 1 - 3


def test_a_typed_hit_is_at_the_crafts_own_scale_and_nothing_personal_works_on_it():
    fleet = pair("TIE/ln", "YT-1300").person("Dax", weapon="Blaster pistol")
    fleet.hit("Target", damage="5", successes=1, qualities="pierce 3, burn 2, knockdown, stun 3")
    assert (fleet["Target"].wounds, fleet["Target"].strain, fleet["Target"].conditions) == (3, 0, ())
    assert fleet.hit("Target", weapon="Heavy laser cannon")["Target"].wounds == 6
    assert fleet.hit("Target", weapon="Stun grenade", successes=90)["Target"].strain == 0
    with pytest.raises(Refusal, match="stun does nothing"):
        fleet.attack("Dax", "Target", stun=True)


def test_gunners_share_the_turrets_and_each_gun_fires_once_a_round():
    fleet = (
        pair("TIE/ln", "YT-1300")
        .person("Dax", "Target", "gunner")
        .person("Tek", "Target", "gunner")
        .begin("Dax", "Tek")
    )

    def fire(who):
        return fleet.attack(who, "Foe").record.weapon.name, RuleBroken("gun has fired this round") in fleet.told(
            RuleBroken
        )

    assert [*map(fire, ("Dax", "Tek", "Dax"))] == [
        ("Dorsal laser", False),
        ("Ventral laser", False),
        ("Dorsal laser", True),
    ]
    fleet.round()
    assert fire("Dax") == ("Dorsal laser", False)


def test_torpedoes_are_slow_and_counted():
    fleet = pair("X-wing", "CR90 corvette").begin("Foe").attack("Foe", "Target", weapon="torpedoes")
    assert fleet.statuses("Foe") == {"Proton torpedoes: ammo": 5, "Proton torpedoes: cooling": 2}
    assert warnings(fleet.round().attack("Foe", "Target", weapon="torpedoes")) == [
        "Slow-Firing: not ready for 1 round."
    ]
    assert warnings(fleet.round().attack("Foe", "Target", weapon="torpedoes")) == []


def test_a_guided_miss_tries_again_by_itself_once():
    fleet = pair("X-wing", "TIE/ln", kind="nemesis").attack("Foe", "Target", weapon="torpedoes", rolled="f 3a")
    fleet.dice.show(face("ability", "ss"), face("ability", "aa"), face("difficulty", ""))
    assert fleet.buy("Guided 2").told(PoolRolled)[0].pool == dice("ggp")
    assert (fleet.record.state, fleet.record.successes, fleet.record.purse.advantage) == ("pending", 2, 2)
    assert not [label for label in fleet.offers if label.startswith("Guided")]


def test_a_tractor_beam_holds_until_the_pilot_breaks_free():
    fleet = pair("CR90 corvette", "YT-1300").person("Kira", "Target").arm("Foe", "Medium tractor beam")
    assert fleet.attack("Foe", "Target", rolled="9s").land()["Target"].wounds == 0
    with pytest.raises(Refusal, match="tractor beam"):
        fleet.act("Kira", "accelerate")
    assert against(fleet.act("Kira", "break free", rolled="s"))[0] == 4
    assert systems.speed(fleet.act("Kira", "accelerate")["Target"]) == 1


@pytest.mark.parametrize("when", ["before", "after"])
def test_a_barrage_adds_its_guns_to_one_hit_and_fires_them_all(when):
    fleet = pair(IMPERIAL, "CR90 corvette").begin("Foe").attack("Foe", "Target", rolled="s a")
    fleet = fleet.buy("Barrage +10").land() if when == "before" else fleet.land().buy("Barrage +10")
    assert (fleet["Target"].wounds, sum(fleet["Foe"].wear[0].fired)) == (11 + 1 - 1 + 10, 10)
    assert "Barrage +10 · 1 advantage" not in pair(IMPERIAL, "X-wing").attack("Foe", "Target", rolled="s a").offers


@pytest.mark.parametrize(("rolled", "spend", "lasts"), [("s 3a", "Disable", False), ("s 2 triumph", "Destroy", True)])
def test_a_component_is_struck_in_place_of_the_damage(rolled, spend, lasts):
    fleet = pair("TIE/ln", "X-wing").person("Kira", "Target").attack("Foe", "Target", rolled=rolled).buy(spend).land()
    assert fleet.buy("Laser cannons")["Target"].wounds == 0
    with pytest.raises(Refusal, match="cannot fire"):
        fleet.attack("Kira", "Foe", weapon="laser")
    assert fleet.round().round().attack("Kira", "Foe").record.weapon.name == (
        "Proton torpedoes" if lasts else "Laser cannons"
    )


def test_threat_aboard_costs_system_strain_or_speed_and_a_despair_is_a_collision():
    fleet = pair("TIE/ln", "YT-1300").person("Kira", "Target").set("Target", "current speed 3")
    fleet.attack("Kira", "Foe", rolled="3t despair").buy("System strain · 1").buy("Lose speed · 2")
    assert (fleet["Target"].strain, systems.speed(fleet["Target"]), fleet["Kira"].strain) == (1, 1, 0)
    fleet.dice.show(74)
    assert fleet.buy("Minor Collision").told(CriticalRolled)[0].name == "Navicomputer Failure"


def test_dice_that_are_owed_to_a_craft_go_to_its_pilot_and_advantage_never_mends_it():
    fleet = pair("TIE/ln", "YT-1300").person("Kira", "Target").set("Foe", strain=3).attack("Foe", "Target", rolled="3a")
    assert not [label for label in fleet.offers if label.startswith(("Recover", "Disarm", "Strip", "Gain"))]
    assert len(fleet.buy("Setback on target")["Kira"].owed) == 1


def test_the_odds_follow_the_same_rules_and_hide_what_is_hidden():
    fleet = pair("TIE/ln", "YT-1300").person("Kira", "Target", stats="adversary 2")
    sure = {"difficulty": "simple", "dice": "-kk"}
    odds = fleet.odds("Foe", "Target")
    assert (odds.roll.pool, odds.unit, odds.down) == (dice("yggrrk"), "hull", Fraction(0))
    assert fleet.odds("Foe", "Target", hidden=True).roll.pool == dice("yggpp")
    assert fleet.odds("Kira", "Foe", **sure).damage > 5 * fleet.odds("Kira", "Foe", **sure).hit
