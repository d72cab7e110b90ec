"""Every Critical Hit and every component does what its row says, and stops when it should."""

import pytest

from bot.rules.common.events import Reminded
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.ffg.events import CriticalRolled, PoolRolled
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.rows import COMPONENTS, HITS, hit_for
from bot.rules.fight import crews
from tests.rules.ffg.cast import critical
from tests.rules.fleet import Fleet

LOWEST = [1, 10, 19, 28, 37, 46, 55, 64, 73, 82, 91, 100, 109, 118, 127, 134, 139, 145, 154]


def ship(template="Lambda shuttle", rules="ffg-core"):
    """The party's Ship, with Kira at the controls and Dax at a gun, and a Foe."""
    fleet = Fleet(rules).craft("Ship", template).craft("Foe", "TIE/ln", "rival")
    return fleet.person("Kira", "Ship", "pilot").person("Dax", "Ship", "gunner")


def struck(fleet, key, name="Ship"):
    modifier = HITS[key].lowest - 1 - 10 * len(systems.state_of(fleet[name]).hits)
    return fleet.rule(critical(fleet.game, fleet[name], modifier, 1))


def shields(fleet):
    return [systems.defense(fleet["Ship"], zone) for zone in systems.zones_of(fleet["Ship"])]


def repaired(fleet, name):
    return fleet.rule(fleet.game.heal(fleet["Ship"], HealOptions(injury=name)))


def test_the_table_has_the_books_ranges_and_severities():
    assert [row.lowest for row in HITS.values()] == LOWEST
    assert [row.severity for row in HITS.values()] == [*[1] * 6, *[2] * 3, *[3] * 5, *[4] * 4, 0]
    assert [hit_for(lowest - 1) for lowest in LOWEST[1:]] == list(HITS)[:-1]


@pytest.mark.parametrize(("template", "defense", "strain"), [("X-wing", [0, 0], 0), ("TIE/ln", [0, 0], 4)])
def test_each_unrepaired_hit_and_each_further_payment_adds_ten(template, defense, strain):
    fleet = struck(struck(ship(template), "navicomputer-failure"), "power-fluctuations").set("Ship", "hull 20")
    fleet.attack("Foe", "Ship", rolled="s 6a").buy("Critical +10").dice.show(55)
    (rolled,) = fleet.land().told(CriticalRolled)
    assert (rolled.total, rolled.name, shields(fleet), fleet["Ship"].strain) == (85, "Shields Down", defense, strain)


def test_vicious_counts_only_on_a_gun_and_durable_never():
    fleet = (
        ship().arm("Foe", "Laser cannons", qualities="vicious 2").person("Brute", weapon="Lightsaber", kind="nemesis")
    )
    fleet.set("Kira", "durable 3").attack("Foe", "Ship", rolled="s 3a").buy("Critical").dice.show(44)
    assert fleet.land().told(CriticalRolled)[0].total == 64
    fleet.attack("Brute", "Ship", rolled="30s a").buy("Critical").dice.show(54)
    assert fleet.land().told(CriticalRolled)[0].total == 64


def test_mechanical_stress():
    assert struck(ship(), "mechanical-stress")["Ship"].strain == 1


def test_jostled():
    fleet = struck(ship(), "jostled")
    assert [(fleet[name].strain, fleet.statuses(name)) for name in ("Kira", "Dax")] == [(1, {"Disoriented": 1})] * 2
    assert struck(fleet, "jostled", "Foe").attack("Foe", "Ship").told(PoolRolled)[0].pool.setback == 2 + 1


@pytest.mark.parametrize(
    ("key", "left", "strain_with_none"),
    [
        ("losing-power-to-shields", [1, 1, 1, 2], 1),
        ("shields-failing", [1, 0, 0, 1], 2),
        ("shields-down", [0, 0, 0, 1], 4),
    ],
)
def test_hits_on_the_shields(key, left, strain_with_none):
    fleet = struck(ship("CR90 corvette"), key)
    assert (shields(fleet), fleet["Ship"].strain) == (left, 0)
    assert shields(repaired(fleet, HITS[key].name)) == [2, 1, 1, 2]
    assert struck(ship("TIE/ln"), key)["Ship"].strain == strain_with_none


def test_points_can_be_angled_into_shields_that_are_down():
    assert shields(struck(ship("CR90 corvette"), "shields-down").act("Dax", "angle", arc="fore")) == [1, 0, 0, 0]


def test_knocked_off_course_lasts_through_the_pilots_next_turn():
    fleet = struck(ship().begin("Dax", "Kira"), "knocked-off-course").next("Kira")
    assert [event.name for event in fleet.game.vehicles.reminders(fleet["Ship"])] == ["Knocked Off Course"]
    with pytest.raises(Refusal, match="Knocked Off Course"):
        fleet.act("Kira", "accelerate")
    assert systems.speed(fleet.next().act("Kira", "accelerate")["Ship"]) == 1
    assert len(systems.state_of(fleet["Ship"]).hits) == 1, "it counts until it is repaired"


def test_tailspin():
    fleet = struck(ship(), "tailspin")
    assert fleet.attack("Dax", "Foe").told(PoolRolled)[0].pool.setback == 2
    assert fleet.statuses("Kira") == {"Immobilized": 1}
    assert fleet.round().attack("Dax", "Foe").told(PoolRolled)[0].pool.setback == 0


@pytest.mark.parametrize(("roll", "top_speeds"), [(46, [2, 2, 3]), (118, [2, 2, 2])])
def test_the_attacker_picks_the_component_that_fails(roll, top_speeds):
    fleet = ship().attack("Foe", "Ship", rolled="s 9a").buy("Critical +20")
    fleet.dice.show(roll - 20)
    found = [systems.top_speed(fleet.land().buy("Engines")["Ship"])]
    assert "Sensors" not in fleet.offers
    assert found + [systems.top_speed(fleet.round()["Ship"]) for _ in range(2)] == top_speeds


def test_with_no_attacker_the_dice_pick_the_component():
    fleet = ship("X-wing")
    fleet.dice.show(2)
    assert systems.state_of(struck(fleet, "major-system-failure")["Ship"]).hits[0].gun == "Proton torpedoes"


def failed(template, component):
    fleet = ship(template).person("R2", "Ship", "engineer", "droid").attack("Foe", "Ship", rolled="s 3a")
    return fleet.buy("Disable").land().buy(component)


def test_small_and_large_craft_have_their_own_components():
    names = {row.name: row.component for row in COMPONENTS.values() if row.name != "Weapon"}
    for template, size in (("X-wing", "small"), ("CR90 corvette", "large")):
        offers = ship(template).attack("Foe", "Ship", rolled="s 3a").buy("Disable").land().offers
        assert [name for name in names if name in offers] == [name for name in names if names[name] in ("any", size)]


def test_what_components_do():
    assert shields(failed("X-wing", "Shields")) == [0, 0]
    droid = failed("X-wing", "Support droid")
    assert (droid["R2"].strain, droid["Kira"].strain) == (10, 0)
    assert failed("X-wing", "Sensors").check("Dax", "Perception").told(Reminded)[0].name == "Sensors"
    assert failed("X-wing", "Hyperdrive").check("Dax", "Astrogation").told(Reminded)[0].name == "Hyperdrive"
    with pytest.raises(Refusal, match="lost its bridge"):
        failed("CR90 corvette", "Bridge").act("Dax", "jam", "Foe")


def test_navicomputer_failure():
    fleet = struck(ship(), "navicomputer-failure")
    assert [len(fleet.check("Dax", skill).told(Reminded)) for skill in ("Astrogation", "Cool")] == [1, 0]


def test_power_fluctuations():
    fleet = struck(ship(), "power-fluctuations").begin("Kira")
    with pytest.raises(Refusal, match="Power Fluctuations"):
        fleet.act("Kira", "punch it")
    with pytest.raises(Refusal, match="Power Fluctuations"):
        fleet.act("Kira", "accelerate").act("Kira", "accelerate")


def test_engine_damaged_stacks_down_to_one():
    fleet = ship().set("Ship", "current speed 3")
    assert [systems.speed(struck(fleet, "engine-damaged")["Ship"]) for _ in range(3)] == [2, 1, 1]
    assert systems.speed(repaired(repaired(fleet, "engine"), "engine")["Ship"]) == 1, "a repair does not speed it up"


def test_shield_overload():
    fleet = struck(ship(), "shield-overload")
    assert (shields(fleet), fleet["Ship"].strain, fleet["Ship"].soak) == ([0, 0], 2, 4)
    assert (struck(fleet, "shield-overload")["Ship"].strain, fleet["Ship"].soak) == (4, 3)
    with pytest.raises(Refusal, match="during an encounter"):
        fleet.begin("Kira").repair("Dax", "overload")


def test_engines_down():
    fleet = struck(ship().set("Ship", "current speed 3"), "engines-down")
    assert systems.top_speed(fleet["Ship"]) == 0
    assert not {"Accelerate", "Fly"} & {*fleet.on_turn("Kira")}


def test_a_hull_breach_counts_the_air_down_and_on_the_ground_destabilizes():
    fleet = struck(ship("X-wing"), "major-hull-breach")
    assert [len(fleet.round().told(Reminded)) for _ in range(4)] == [0, 0, 1, 0]
    assert struck(ship("AT-ST"), "major-hull-breach").told(CriticalRolled)[0].name == "Destabilized"


def test_destabilized_halves_both_thresholds_and_tests_them_again():
    fleet = struck(ship(rules="ffg").set("Ship", wounds=13), "destabilized")
    assert (fleet["Ship"].wound_threshold, fleet["Ship"].strain_threshold, fleet.state("Ship")) == (13, 8, "Crippled")
    assert repaired(fleet, "destabilized").state("Ship") == ""
    fleet = ship().set("Ship", wounds=14)
    fleet.dice.show(54)
    assert len(struck(fleet, "destabilized").told(CriticalRolled)) == 2


def test_a_fire_takes_half_the_silhouette_in_rounds_to_put_out():
    fleet = struck(ship(), "fire")
    assert fleet["Ship"].strain == 2
    left = ["Fight the Fire" in fleet.act("Dax", "fight", rolled=rolled).on_turn("Dax") for rolled in "fss"]
    assert left == [True, True, False]


def test_breaking_up_leaves_one_round_to_get_out_or_mend_it():
    fleet = struck(ship(), "breaking-up").round()
    fleet.rule(crews.leave(fleet["Dax"], fleet["Ship"])).round()
    assert [fleet.state(name) for name in ("Ship", "Kira", "Dax")] == ["Destroyed", "Dead", ""]
    assert struck(ship(), "breaking-up").round().repair("Dax", rolled="s").round().state("Ship") == ""


def test_vaporized_and_the_gms_word():
    fleet = struck(ship(), "vaporized")
    assert [fleet.state(name) for name in ("Ship", "Kira", "Dax")] == ["Destroyed", "Dead", "Dead"]
    assert fleet.rule(fleet.game.survive(fleet["Ship"])).state("Ship") == "Crippled"
