"""What the crew of an FFG craft do besides shooting: maneuvers, actions, piloting and repairs."""

import pytest

from bot.rules.common.refusal import Refusal
from bot.rules.ffg import ground
from bot.rules.ffg.events import CriticalRolled, PoolRolled
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.events import Scanned
from bot.rules.fight import positions
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.turn import RuleBroken
from tests.dice import face
from tests.rules.ffg.cast import dice
from tests.rules.fleet import Fleet


def ship(template="YT-1300", speed=0, foe="TIE/ln"):
    """The party's Ship, with Kira as its pilot, Dax as its gunner and Tek as its engineer, and a Foe."""
    fleet = Fleet().craft("Ship", template, stats=f"current speed {speed}").craft("Foe", foe, "rival")
    return fleet.person("Kira", "Ship", "pilot").person("Dax", "Ship", "gunner").person("Tek", "Ship", "engineer")


def pool(fleet):
    return fleet.told(PoolRolled)[0].pool


def defense(fleet, zone, name="Ship"):
    return systems.defense(fleet[name], zone)


def test_speed_changes_by_one_and_costs_nothing_outside_an_encounter():
    fleet = ship()
    assert [systems.speed(fleet.act("Kira", step)["Ship"]) for step in ("accelerate", "accelerate", "slow down")] == [
        1,
        2,
        1,
    ]
    assert (fleet["Ship"].strain, fleet["Kira"].strain) == (0, 0)


def test_punching_it_and_a_second_maneuver_cost_system_strain():
    assert ship(speed=1).begin("Kira").act("Kira", "punch it")["Ship"].strain == 2
    fleet = ship().begin("Kira").act("Kira", "accelerate").act("Kira", "punch it")
    assert (fleet["Ship"].strain, fleet["Kira"].strain, systems.speed(fleet["Ship"])) == (4, 2, 3)
    assert "Fly" not in fleet.on_turn("Kira")
    assert RuleBroken("a maneuver too many") in fleet.act("Kira", "fly").told(RuleBroken)
    assert fleet.round().act("Kira", "fly")["Ship"].strain == 6


def test_a_capital_ship_is_warned_off_a_second_maneuver_and_a_flight_cannot_pay_for_one():
    fleet = ship("CR90 corvette").craft("Flight", "TIE/ln", "minion", 2).begin("Kira", "Flight")
    assert "Accelerate" not in fleet.act("Kira", "accelerate").on_turn("Kira")
    assert fleet.act("Kira", "accelerate").told(RuleBroken) == [RuleBroken("a maneuver too many")]
    assert fleet["Ship"].strain == 0
    with pytest.raises(Refusal, match="minions never can"):
        fleet.act("Flight", "accelerate").act("Flight", "accelerate")


@pytest.mark.parametrize(
    ("template", "who", "action", "options", "reason"),
    [
        ("YT-1300", "Dax", "accelerate", {}, "is for Ship's pilot"),
        ("YT-1300", "Kira", "fly", {}, "at speed 0"),
        ("YT-1300", "Kira", "evade", {}, "takes speed 3"),
        ("CR90 corvette", "Kira", "punch it", {}, "too large"),
        ("TIE/ln", "Tek", "boost shields", {"arc": "aft"}, "no defense"),
        ("YT-1300", "Tek", "boost shields", {}, "Name the zone"),
        ("YT-1300", "Kira", "accelerate", {"rolled": "s"}, "no use for `rolled`"),
        ("YT-1300", "Kira", "accelerate", {"target": "Foe"}, "no use for `target`"),
        ("YT-1300", "Kira", "loop", {}, "no action called"),
    ],
)
def test_what_cannot_be_done_is_refused(template, who, action, options, reason):
    with pytest.raises(Refusal, match=reason):
        ship(template).act(who, action, **options)


def test_evasion_lasts_through_the_pilots_next_turn():
    fleet = ship(speed=3).begin("Kira", "Dax").act("Kira", "evade")
    held = ["Evasive Maneuvers" in fleet.next(name).statuses("Ship") for name in ("Dax", "Kira", "Dax")]
    assert held == [True, True, False]


def test_angled_shields_stay_until_they_are_moved():
    fleet = ship().act("Dax", "angle", arc="aft").end()
    assert (defense(fleet, "fore"), defense(fleet, "aft")) == (0, 2)
    with pytest.raises(Refusal, match="No more"):
        fleet.act("Dax", "angle", arc="aft")


@pytest.mark.parametrize(("template", "speed", "expected"), [("TIE/ln", 5, "gg ppprr bbb"), ("YT-1300", 1, "gg pr k")])
def test_a_hazard_is_set_by_speed_and_size(template, speed, expected):
    assert pool(ship(template, speed).act("Kira", "piloting check")) == dice(expected)


def test_handling_joins_the_pilots_own_checks_but_no_shot_and_no_passengers():
    fleet = ship("X-wing")
    rolls = [("Kira", "Piloting (Space)"), ("Kira", "Gunnery"), ("Dax", "Piloting (Space)")]
    assert [pool(fleet.check(*roll)).boost for roll in rolls] == [1, 0, 0]


def test_a_copilot_and_a_plotted_course_help_one_check():
    fleet = (
        ship(speed=3).person("Co", "Ship", "copilot").act("Co", "copilot", rolled="s").act("Tek", "plot", rolled="3s")
    )
    assert pool(fleet.act("Kira", "hazard", dice="kk")) == dice("gg ppr k"), "handling's setback is not terrain's"
    assert pool(fleet.act("Kira", "hazard", dice="kk")) == dice("gg prr kkk")


@pytest.mark.parametrize(("theirs", "purple"), [(3, 1), (4, 2), (5, 3), (6, 4), (9, 4)])
def test_gaining_the_advantage_is_set_by_the_two_speeds(theirs, purple):
    fleet = ship("X-wing", 4).set("Foe", f"speed 9, current speed {theirs}")
    assert pool(fleet.act("Kira", "advantage")).difficulty == purple


def test_the_advantage_ignores_evasion_picks_the_zone_and_is_harder_to_take_back():
    fleet = (
        ship("X-wing", 5, "Lambda shuttle")
        .set("Foe", "speed 5, current speed 5")
        .act("Foe", "evade")
        .act("Kira", "evade")
    )
    assert pool(fleet.attack("Dax", "Foe")) == dice("gg rr kk")
    assert pool(fleet.act("Kira", "advantage", rolled="s").attack("Dax", "Foe")) == dice("gg pp k")
    assert pool(fleet.act("Foe", "advantage", rolled="s")).difficulty == 3
    assert pool(fleet.attack("Dax", "Foe")) == dice("gg rr kk")
    assert "Has the advantage" not in fleet.round().round().statuses("Foe")


def test_the_advantage_counts_against_one_foe_only():
    fleet = ship("X-wing", 5, "Lambda shuttle").craft("Other", "Lambda shuttle", "rival")
    for name in ("Foe", "Other"):
        fleet.set(name, "speed 5, current speed 5").act(name, "evade")
    fleet.act("Kira", "evade").act("Kira", "advantage", "Foe", rolled="s")
    assert (pool(fleet.attack("Dax", "Foe")), fleet.record.zone) == (dice("gg pp k"), "aft")
    assert (pool(fleet.attack("Dax", "Other")), fleet.record.zone) == (dice("gg rr kk"), "fore")


def test_boosted_shields_last_a_turn_for_each_success():
    fleet = ship().begin("Tek", "Kira").act("Tek", "boost", arc="aft", rolled="2s")
    assert (pool(fleet).difficulty, fleet["Ship"].strain) == (3, 1)
    assert [defense(fleet.next(name), "aft") for name in ("Kira", "Tek", "Kira", "Tek")] == [2, 2, 2, 1]
    assert fleet.act("Tek", "boost", arc="aft", rolled="f")["Ship"].strain == 1


def test_fire_discipline_boosts_some_gunners_and_can_add_strain_to_each_hit():
    fleet = ship(foe="Lambda shuttle").act("Tek", "fire discipline", rolled="3s 3a").buy("Hits add strain")
    assert [pool(fleet.attack("Dax", "Foe", rolled="s")).boost for _ in range(3)] == [1, 1, 0]
    assert (fleet.land()["Foe"].wounds, fleet["Foe"].strain) == (3, 1)


def test_slicing_lowers_a_zone_and_its_symbols_do_more():
    fleet = ship(foe="Lambda shuttle").act("Tek", "slice", rolled="2a triumph").buy("Strain its").buy("Shut off")
    assert (defense(fleet, "fore", "Foe"), fleet["Foe"].strain) == (1, 1)
    assert fleet.attack("Foe", "Ship").record.weapon.name == "Fore blasters"
    assert [defense(fleet.round(), "fore", "Foe") for _ in range(2)] == [1, 2]
    assert "Strain its systems · 2 advantage" not in fleet.act("Tek", "slice", rolled="f 2a").offers


def test_spoofing_upgrades_only_guided_attacks():
    fleet = ship(foe="X-wing").act("Tek", "spoof", rolled="s 2a").buy("Spoof harder")
    assert [pool(fleet.attack("Foe", "Ship", weapon=gun)).challenge for gun in ("torpedoes", "laser")] == [2, 0]


def test_a_scan_and_a_jam():
    fleet = ship().set("Foe", wounds=2).act("Tek", "scan", rolled="s 2a")
    assert fleet.told(Scanned) == [Scanned("Foe", ("Laser cannons (6, Linked 1)",), 6, 8)]
    assert fleet.buy("Scan its damage").told(Scanned)[0].harm == (2, 0)
    assert "Jammed" in fleet.act("Tek", "jam", rolled="s").statuses("Foe")
    with pytest.raises(Refusal, match="Name it as `target`"):
        fleet.craft("Other", "TIE/ln", "rival").act("Tek", "scan")


@pytest.mark.parametrize(("stats", "skill", "purple"), [("", "Astrogation", 2), ("perception 3", "Perception", 3)])
def test_an_action_with_two_skills_takes_the_better(stats, skill, purple):
    (rolled,) = ship().set("Tek", stats).act("Tek", "plot course").told(PoolRolled)
    assert (rolled.skill, rolled.pool.difficulty) == (skill, purple)


@pytest.mark.parametrize(
    ("ours", "theirs", "result", "band"),
    [
        ("2s", "s", "gains 1 range band", "close"),
        ("f", "s", "gains 3 range bands", "extreme"),
        ("s", "s", "neither gains", "short"),
    ],
)
def test_a_chase_is_won_by_successes_and_widened_by_speed(ours, theirs, result, band):
    fleet = ship(speed=3).set("Foe", "handling 0, current speed 5").begin("Kira")
    fleet.fight = positions.set_range(fleet.fight, "short")
    fleet.dice.show(face("proficiency", theirs), face("ability", ""), face("ability", ""))
    assert fleet.act("Kira", "chase", rolled=ours).told(CraftActed) == [CraftActed("Chase", result)]
    assert ground.between(fleet.game.play(fleet.fight), fleet["Ship"], fleet["Foe"]) == band
    assert not systems.state_of(fleet["Ship"]).pilot_acted


@pytest.mark.parametrize(("kind", "totals", "strain"), [("minor", [], 0), ("major", [5], 1)])
def test_a_collision_is_a_critical_that_defense_lessens(kind, totals, strain):
    fleet = ship().act("Kira", f"{kind} collision", rolled="10")
    assert ([hit.total for hit in fleet.told(CriticalRolled)], fleet["Ship"].strain, fleet["Ship"].wounds) == (
        totals,
        strain,
        0,
    )
    fleet.dice.show(64)
    assert fleet.act("Kira", f"{kind} collision", "Foe", rolled="70").told(CriticalRolled)[1].total == 64


@pytest.mark.parametrize(("strain", "purple"), [(7, 1), (8, 2), (15, 2), (16, 3)])
def test_damage_control_removes_one_system_strain(strain, purple):
    fleet = ship().set("Ship", strain=strain).repair("Tek", rolled="3s")
    assert (pool(fleet).difficulty, fleet["Ship"].strain) == (purple, strain - 1)


@pytest.mark.parametrize(("what", "skill", "left"), [("hull", "Mechanics", 7), ("manual", "Athletics", 8)])
def test_the_hull_has_one_try_an_encounter(what, skill, left):
    fleet = ship().set("Ship", wounds=10).begin("Tek").repair("Tek", what, rolled="3s")
    assert (fleet.told(PoolRolled)[0].skill, fleet["Ship"].wounds) == (skill, left)
    with pytest.raises(Refusal, match="one try"):
        fleet.repair("Tek", "hull")
    assert fleet.end().repair("Tek", "hull", rolled="s")["Ship"].wounds == left - 1


def test_a_mechanics_talents_mend_more():
    fleet = ship().set("Ship", wounds=10, strain=9).set("Tek", "solid repairs 2, fine tuning 3")
    assert fleet.repair("Tek", "hull", rolled="s")["Ship"].wounds == 7
    assert fleet.repair("Tek", "strain", rolled="s")["Ship"].strain == 5


def test_a_critical_is_repaired_at_its_severity_with_any_number_of_tries():
    fleet = ship().act("Kira", "major collision", rolled="100")
    assert [len(systems.state_of(fleet.repair("Tek", rolled=each)["Ship"]).hits) for each in "fs"] == [1, 0]
    assert pool(fleet).difficulty == 3


def test_an_emergency_repair_leaves_a_craft_limping_until_it_is_docked():
    fleet = ship().set("Ship", wounds=25, strain=4).repair("Tek", rolled="s")
    craft = fleet["Ship"]
    assert (craft.wounds, systems.top_speed(craft), systems.handling(craft), fleet.state("Ship")) == (21, 1, -3, "")
    with pytest.raises(Refusal, match="Jury-rigged"):
        fleet.attack("Dax", "Foe")
    fleet.dice.show(34)
    assert fleet.hit("Ship", damage="4").told(CriticalRolled)[0].total == 64
    assert fleet.repair("Tek", "3 days")["Ship"].strain == 1
    assert fleet.repair("Tek", "dock").told(CraftActed) == [CraftActed("Dock", "weeks, and about 11,000 credits")]
    assert fleet["Ship"] == ship()["Ship"]


def test_each_station_is_offered_its_own_work():
    fleet = ship(speed=3).set("Ship", strain=2).person("Co", "Ship", "copilot").person("Guest", "Ship", "passenger")
    jobs = ["Evasive Maneuvers", "Copilot", "Repair: System strain", "Boost Shields: aft", "Scan", "Cover"]
    offered = {who: [job for job in jobs if job in fleet.on_turn(who)] for who in ("Kira", "Dax", "Tek", "Co", "Guest")}
    assert offered == {
        "Kira": ["Evasive Maneuvers"],
        "Dax": [],
        "Tek": ["Repair: System strain", "Boost Shields: aft"],
        "Co": ["Copilot", "Repair: System strain", "Boost Shields: aft", "Scan"],
        "Guest": ["Repair: System strain", "Scan"],
    }
