"""D6 craft: the rules' worked cases, every row of the charts, movement, shields and repairs."""

from fractions import Fraction

import pytest

from bot.rules.common.events import ActedAnyway, Reminded
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6.combat import reactions
from bot.rules.d6.events import CodeRolled, DamageRolled, ResistanceRolled
from bot.rules.d6.vehicles import systems
from bot.rules.d6.vehicles.events import CraftDamaged
from bot.rules.d6.vehicles.sheet import ARCS
from bot.rules.d6.vehicles.vitals import by_system
from bot.rules.fight.craft_rules import CraftActed
from tests.rules.fleet import Fleet

PILOT = "starfighter piloting 5D, space transports 5D, repulsorlift operation 4D, character points 5"


def ship(template="X-wing", foe="TIE/ln", rules="d6", stats=None):
    """The party's Ship, with Kira as its pilot, and a Foe."""
    return (
        Fleet(rules).craft("Ship", template, stats=stats).craft("Foe", foe, "npc").person("Kira", "Ship", stats=PILOT)
    )


def margin(fleet, by, *script, name="Ship", **options):
    fleet.dice.show(*script)
    return fleet.hit(name, damage=str(14 + by), resist="14", **options)


def rolled(fleet):
    """The code and the difficulty of the latest check."""
    event = fleet.told(CodeRolled)[0]
    return str(event.throw.code), sum(part for _, part in event.against)


def codes(fleet):
    return str(fleet.record.damage.code), str(fleet.record.resistance.code)


def faults(fleet, name="Ship"):
    return list(by_system(fleet[name]))


def test_a_dogfight():
    fleet = ship()
    assert (rolled(fleet.attack("Foe", "Ship")), codes(fleet)) == (("6D", 15), ("5D", "4D"))
    assert rolled(fleet.act("Kira", "dodge", rolled="27"))[0] == "8D"
    fleet.act("Kira", "shields", arc="back", rolled="10")
    assert (rolled(fleet.attack("Foe", "Ship", arc="aft")), codes(fleet)) == (("6D", 27), ("5D", "5D"))
    assert codes(fleet.attack("Foe", "Ship")) == ("5D", "4D")
    assert rolled(fleet.round().act("Kira", "full dodge", rolled="20").attack("Foe", "Ship"))[1] == 35


@pytest.mark.parametrize(
    ("damage", "level"),
    [
        (13, None),
        (14, "Shields blown"),
        (17, "Shields blown"),
        (18, "Lightly damaged"),
        (22, "Lightly damaged"),
        (23, "Heavily damaged"),
        (26, "Heavily damaged"),
        (27, "Severely damaged"),
        (29, "Severely damaged"),
    ],
)
@pytest.mark.parametrize("rules", ["d6", "d6-wounds"])
def test_the_chart(damage, level, rules):
    fleet = margin(ship(rules=rules), damage - 14, *[1] * (damage > 17))
    assert [event.level for event in fleet.told(CraftDamaged)] == [level] * bool(level)
    assert (fleet.state("Ship"), fleet["Ship"].conditions, fleet["Kira"]) == ("", (), ship(rules=rules)["Kira"])


def test_scale_joins_the_smaller_weapons_roll_and_the_larger_ones_damage():
    fleet = ship("Snowspeeder", "AT-AT").set("Kira", "vehicle blasters 4D").set("Foe", "gunnery 5D")
    assert (rolled(fleet.attack("Kira", "Foe"))[0], codes(fleet)) == ("8D", ("4D+2", "8D"))
    assert rolled(fleet.act("Kira", "dodge", rolled="20"))[0] == "7D"
    fleet.dice.show(5, 6)
    assert (rolled(fleet.attack("Foe", "Ship")), codes(fleet)) == (("7D", 31), ("8D", "3D"))


@pytest.mark.parametrize(("rules", "state"), [("d6", "Incapacitated"), ("d6-wounds", "Dead")])
def test_people_against_craft(rules, state):
    fleet = Fleet(rules).craft("Walker", "AT-ST", "npc").person("Kell", stats="blaster 4D", weapon="Blaster rifle")
    assert (rolled(fleet.attack("Kell", "Walker"))[0], codes(fleet)) == ("8D", ("5D", "7D"))
    assert codes(fleet.attack("Walker", "Kell")) == ("8D", "3D")
    assert fleet.attack("Walker", "Kell", rolled="30", damage="28", resist="10").land().state("Kell") == state


def test_a_late_dodge_gains_the_gap_in_scale_too():
    fleet = ship("Snowspeeder", "AT-AT").attack("Foe", "Ship", rolled="22")
    fleet.act("Kira", "dodge", rolled="21")
    reactions.hold_defense(play := fleet.game.play(fleet.fight), fleet["Ship"].id)
    held = play.fight
    (attack,) = held.attacks.values()
    assert (attack.state, attack.difficulty - attack.for_a_dodge) == ("missed", 21)
    assert 2 <= attack.for_a_dodge <= 12


def test_a_torpedo_is_outrun_and_counted():
    fleet = ship(foe="CR90 corvette").set("Kira", "starship gunnery 4D+2")
    assert (rolled(fleet.attack("Kira", "Foe", weapon="torpedoes", range="3")), codes(fleet)) == (
        ("12D+2", 35),
        ("9D", "10D"),
    )
    fleet.act("Foe", "shields", rolled="10").act("Foe", "cautious")
    assert (rolled(fleet.attack("Kira", "Foe", weapon="torpedoes", range="1 unit"))[1], codes(fleet)[1]) == (15, "12D")
    for _ in range(4):
        fleet.attack("Kira", "Foe", weapon="torpedoes")
    with pytest.raises(Refusal, match="no shots left"):
        fleet.attack("Kira", "Foe", weapon="torpedoes")
    assert systems.state_of(fleet.repair("Kira", "reload")["Ship"]).fired == ()


@pytest.mark.parametrize(("distance", "difficulty"), [("2", 30), ("10", 5), ("50 m", 10), ("100", 15), ("200", 20)])
def test_a_gun_with_four_ranges(distance, difficulty):
    fleet = ship("74-Z speeder bike", "X-34 landspeeder").arm("Ship", "Gun", damage="3D", range="3-10/50/100/200")
    assert rolled(fleet.attack("Kira", "Foe", weapon="Gun", range=distance))[1] == difficulty


def test_a_force_point_doubles_only_the_skill():
    fleet = ship().set("Kira", "starship gunnery 4D, force points 1")
    assert (rolled(fleet.attack("Kira", "Foe", force_point=True))[0], codes(fleet)[0]) == ("11D", "6D")
    assert rolled(fleet.act("Kira", "dodge"))[0] == "13D"


def test_the_pilots_points_raise_a_dodge_and_none_raise_a_hull():
    fleet = ship().act("Kira", "dodge", rolled="12")
    fleet.dice.show(2)
    assert fleet.buy("Character Point")["Ship"].round.dodge.total == 14
    assert [*fleet.attack("Foe", "Ship", rolled="16", damage="20", resist="10").offers] == ["Character Point · dodge"]
    fleet.dice.show(3)
    assert (fleet.buy("Character Point").record.state, fleet["Kira"].sheet.character_points) == ("missed", 3)


@pytest.mark.parametrize(("template", "added"), [("74-Z speeder bike", 1), ("X-34 landspeeder", 2)])
def test_a_craft_gives_cover_to_those_aboard(template, added):
    fleet = ship(template).person("Thug", kind="npc", weapon="Blaster pistol")
    fleet.dice.show(*[6] * added)
    assert rolled(fleet.attack("Thug", "Kira"))[1] == 15 + 6 * added
    with pytest.raises(Refusal, match="full cover"):
        ship().attack("Foe", "Kira")


def test_ionisation_lasts_this_round_and_the_next():
    fleet = margin(ship().act("Kira", "shields", rolled="10"), 6, qualities="ion").set("Kira", "starship gunnery 4D")
    for _ in range(2):
        assert (str(systems.maneuverability(fleet["Ship"])), str(systems.shields_on(fleet["Ship"], "front"))) == (
            "1D",
            "0D",
        )
        assert (rolled(fleet.attack("Kira", "Foe"))[0], codes(fleet)[0]) == ("5D", "4D")
        fleet.round()
    assert codes(fleet.attack("Kira", "Foe"))[0] == "6D"


def test_frozen_controls_last_two_more_rounds():
    fleet = margin(ship("TIE/ln"), 6, qualities="ion")
    for _ in range(3):
        for forbidden in (
            lambda: fleet.attack("Kira", "Foe"),
            lambda: fleet.act("Kira", "dodge"),
            lambda: fleet.act("Kira", "faster"),
        ):
            with pytest.raises(Refusal, match="frozen"):
                forbidden()
        fleet.round()
    assert fleet.statuses("Ship") == {}


@pytest.mark.parametrize(
    ("by", "status"), [(-1, None), (0, "Ionized −1D"), (9, "Ionized −3D"), (13, "Ionized −4D"), (16, "Controls dead")]
)
def test_the_ion_column(by, status):
    assert next(iter(margin(ship(), by, qualities="ion").statuses("Ship")), None) == status


@pytest.mark.parametrize(
    ("by", "held", "moves"), [(-1, False, 0), (0, True, 0), (4, True, 1), (9, True, 2), (13, True, 3), (16, True, 4)]
)
def test_the_tractor_column(by, held, moves):
    fleet = margin(margin(ship(), 0, qualities="tractor"), by, qualities="tractor")
    assert (systems.state_of(fleet["Ship"]).held, systems.lost(fleet["Ship"], "moves")) == (held, moves)


def test_shields_do_nothing_against_ion():
    fleet = ship(foe="Y-wing").act("Kira", "shields", rolled="10")
    assert [codes(fleet.attack("Foe", "Ship", weapon=gun))[1] for gun in ("laser", "ion")] == ["5D", "4D"]


@pytest.mark.parametrize(("template", "left"), [("X-wing", "0D"), ("Y-wing", "+2")])
def test_blown_shields_and_then_ionisation(template, left):
    fleet = margin(ship(template), 2)
    assert (str(systems.lasting_shields(fleet["Ship"])), systems.level(fleet["Ship"])) == (left, "")
    assert len(systems.state_of(margin(fleet, 2)["Ship"]).ionized) == 1


def test_damage_adds_up_to_destruction():
    fleet = margin(ship("YT-1300"), 10, 6)
    assert (fleet.told(CraftDamaged)[0].dice_aboard, systems.top_speed(fleet["Ship"])) == (3, "cruising")
    assert margin(fleet, 5, 3).told(CraftDamaged) == [CraftDamaged("Severely damaged", "No hyperdrive", 3, 6)]
    assert (systems.frozen_as(margin(fleet, 2)["Ship"]), systems.level(fleet["Ship"])) == ("Controls frozen", "severe")
    assert (margin(fleet, 4).state("Ship"), fleet["Kira"].aboard) == ("Destroyed", None)
    assert [str(event.throw.code) for event in fleet.told(DamageRolled) if event.throw.code] == ["12D"]
    assert fleet["Kira"].stamina.points < 14


STARSHIP = {
    4: [
        "Maneuverability −1D",
        "Blaster cannon destroyed",
        "Blaster cannon out",
        "Hyperdrive slow",
        "Shields −1D",
        "1 Move lost",
    ],
    9: [
        "Maneuverability −2D",
        "Blaster cannon ×2 out",
        "Blaster cannon ×2 destroyed",
        "Hyperdrive +10",
        "Shields −2D",
        "2 Moves lost",
    ],
    13: ["Drive destroyed", "Generator overloading", "No hyperdrive", "All guns out", "Breaking up", None],
}
VEHICLE = {
    4: [*["Maneuverability −1D"] * 3, "Laser cannons destroyed", *["1 Move lost"] * 2],
    9: [*["Maneuverability −2D"] * 3, *["2 Moves lost"] * 3],
    13: [*["Drive destroyed"] * 2, "Generator overloading", "All guns out", "Breaking up", None],
}


@pytest.mark.parametrize(("template", "table"), [("Lambda shuttle", STARSHIP), ("Snowspeeder", VEHICLE)])
@pytest.mark.parametrize("by", [4, 9, 13])
@pytest.mark.parametrize("roll", range(1, 7))
def test_every_row_of_the_tables(template, table, by, roll):
    fleet, expected = Fleet("d6").craft("Ship", template), table[by][roll - 1]
    fleet.dice.script.append(roll)
    fleet.dice.seeded.randint = lambda low, high: low
    fleet.hit("Ship", damage=str(14 + by), resist="14")
    if expected is None:
        assert fleet.state("Ship") == "Destroyed"
    else:
        assert faults(fleet) == [expected.replace("Laser cannons", fleet["Ship"].weapon_names[0])]


def test_results_with_nothing_to_strike():
    assert faults(margin(ship("AT-AT"), 9, 1)) == ["2 Moves lost"]
    assert faults(margin(ship("X-34 landspeeder"), 4, 4)) == faults(margin(ship("TIE/ln"), 4, 4)) == ["Battered"]
    fleet = margin(ship("YT-1300"), 9, 5)
    assert (systems.level(fleet["Ship"]), len(systems.state_of(fleet["Ship"]).ionized)) == ("heavy", 2)
    assert faults(margin(ship(), 13, 4, 5)) == ["All guns destroyed"]


def test_lost_moves_add_up():
    fleet = Fleet("d6").craft("Ship", "X-wing")
    assert [systems.top_speed(margin(fleet, 4, 6)["Ship"]) for _ in range(4)] == [
        "high",
        "cruising",
        "cautious",
        "stopped",
    ]
    assert margin(fleet, 4, 6).state("Ship") == "Destroyed"
    assert (fleet.rule(fleet.game.survive(fleet["Ship"])).state("Ship"), faults(fleet)) == ("", ["Drive destroyed"])


def test_a_gun_that_blows_up_hurts_its_gunner_alone():
    fleet = ship("YT-1300").person("Dax", "Ship", "gunner", "starship gunnery 4D")
    margin(fleet, 4, 2, 1, 6, 5, 2, 1, 1)
    assert (fleet["Dax"].stamina.points, fleet["Kira"].stamina.points) == (14 - (11 - 4), 14)
    with pytest.raises(Refusal, match="out of action"):
        fleet.attack("Dax", "Foe")


def test_a_countdown_begins_with_the_next_round_and_a_generator_can_be_shut_down():
    fleet = margin(ship(), 13, 5, 2)
    assert [fleet.round().state("Ship") for _ in range(3)] == ["", "", "Destroyed"]
    fleet = margin(ship(), 13, 2, 1).act("Kira", "shut down").round().round()
    assert (fleet.state("Ship"), systems.speed(fleet["Ship"])) == ("", "stopped")
    assert margin(ship(), 13, 5, 2).end().told(Reminded)[0].name == "Breaking up"


@pytest.mark.parametrize(
    ("speed", "terrain", "difficulty"),
    [
        ("cautious", "moderate", None),
        ("cautious", "difficult", 15),
        ("cruising", "moderate", None),
        ("cruising", "difficult", 20),
        ("high", "easy", 10),
        ("high", "difficult", 30),
        ("all-out", "moderate", 20),
        ("all-out", "very difficult", 41),
    ],
)
def test_speed_changes_the_terrains_difficulty(speed, terrain, difficulty):
    fleet = ship() if speed == "cruising" else ship().act("Kira", speed)
    fleet.act("Kira", "move", difficulty=terrain)
    assert [rolled(fleet)[1] for _ in fleet.told(CodeRolled)] == [difficulty] * bool(difficulty)


def speeding(total, speed="high"):
    fleet = ship("74-Z speeder bike", "X-34 landspeeder").act("Kira", speed)
    return fleet.act("Kira", "move", difficulty="difficult", rolled=str(total))


@pytest.mark.parametrize(
    ("total", "result", "now", "next_round"),
    [
        (30, "350 metres", "7D+2", "7D+2"),
        (27, "350 metres, slipping −1D", "6D+2", "7D+2"),
        (24, "175 metres, slipping −3D", "4D+2", "6D+2"),
    ],
)
def test_a_near_miss_costs_the_pilot_dice(total, result, now, next_round):
    fleet = speeding(total)
    assert fleet.told(CraftActed) == [CraftActed("Move", result)]
    assert rolled(fleet.check("Kira", "repulsorlift operation"))[0] == now
    assert rolled(fleet.round().check("Kira", "repulsorlift operation"))[0] == next_round


def test_a_spin_lasts_through_the_next_round():
    for fleet in (speeding(20), speeding(17).buy("Nothing to hit")):
        with pytest.raises(Refusal, match="out of control"):
            fleet.round().act("Kira", "dodge")
        assert "Out of control" not in fleet.round().statuses("Ship")


@pytest.mark.parametrize(("total", "damage"), [(17, "3D"), (10, "6D"), (9, "10D")])
def test_a_bad_miss_is_a_collision(total, damage):
    fleet = speeding(total).buy("Collide")
    assert (str(fleet.told(DamageRolled)[0].throw.code), str(fleet.told(ResistanceRolled)[0].throw.code)) == (
        damage,
        "2D",
    )
    assert not [label for label in fleet.offers if label.startswith(("Collide", "Character"))]


def test_a_head_on_collision_strikes_both():
    fleet = speeding(10, "all-out").act("Kira", "head-on")
    assert [str(event.throw.code) for event in fleet.told(DamageRolled)] == ["17D", "12D", "17D"]


def test_a_character_point_can_save_a_move():
    fleet = speeding(19)
    fleet.dice.show(5)
    assert {*fleet.buy("Character Point").statuses("Ship")} == {"Slipping −3D", "High speed"}


def test_a_ram_can_be_dodged_and_waits_for_the_gm():
    fleet = ship(foe="AT-AT", stats="skeleton crew 5")
    assert rolled(fleet.act("Kira", "ram", rolled="25")) == ("8D", 25)
    assert fleet.offers["Apply the ram"].by == "gm"
    fleet.buy("Apply the ram")
    assert [str(event.throw.code) for event in fleet.told(DamageRolled)][:2] == ["6D", "1D"]
    assert [str(event.throw.code) for event in fleet.told(ResistanceRolled)][:2] == ["6D", "6D"]
    assert "Apply the ram" not in ship().act("Foe", "dodge", rolled="31").act("Kira", "ram", rolled="30").offers


def test_speed_changes_a_level_a_round_and_all_out_leaves_no_other_action():
    fleet = ship().begin("Kira").act("Kira", "faster")
    assert (len(fleet.told(Reminded)), len(fleet.act("Kira", "faster").told(Reminded))) == (0, 1)
    assert fleet.attack("Kira", "Foe").told(ActedAnyway) == [ActedAnyway("All-out speed")]
    with pytest.raises(Refusal, match="all-out"):
        fleet.act("Kira", "dodge")


def test_flying_and_dodging_are_actions():
    fleet = ship().set("Kira", "starship gunnery 4D").begin("Kira").act("Kira", "move").act("Kira", "dodge")
    assert (rolled(fleet)[0], rolled(fleet.attack("Kira", "Foe"))[0]) == ("7D", "5D")


@pytest.mark.parametrize(
    ("arc", "difficulty", "expected"),
    [
        (None, 10, ["2D", "0D", "0D", "0D"]),
        ("Fore and aft", 15, ["1D", "0D", "0D", "1D"]),
        ("front 1D+1, left, right", 20, ["1D+1", "+1", "+1", "0D"]),
        ("all", 30, ["+2", "+2", "+1", "+1"]),
    ],
)
def test_shields_are_shared_among_arcs(arc, difficulty, expected):
    fleet = ship(stats="shields 2D").act("Kira", "shields", arc=arc, rolled=str(difficulty - 1))
    assert (rolled(fleet)[1], systems.state_of(fleet["Ship"]).shields) == (difficulty, ())
    fleet.buy("Character Point").round()
    assert [str(systems.shields_on(fleet["Ship"], each)) for each in ARCS] == expected


def test_shields_cannot_be_given_more_than_they_have():
    with pytest.raises(Refusal, match="have 1D to share"):
        ship().act("Kira", "shields", arc="front 1D, back 1D")


def test_a_repair_has_its_difficulty_its_time_and_its_cost():
    fleet = margin(ship(stats="price 150000"), 9, 1)
    assert rolled(fleet.repair("Kira", difficulty="+15", rolled="29"))[1] == 30
    assert fleet.told(CodeRolled)[0].skill == "starfighter repair"
    assert rolled(fleet.repair("Kira", rolled="15"))[1] == 15
    assert fleet.told(CraftActed) == [CraftActed("Maneuverability −2D: mended", "an hour, 22,500 credits")]
    assert systems.level(fleet["Ship"]) == ""


@pytest.mark.parametrize(
    ("script", "skill", "difficulty"),
    [
        ([(4, 6), (4, 6), (4, 6)], "starfighter repair", 20),
        ([(4, 5)], "starfighter repair", 10),
        ([(4, 3, 1)], "starship weapon repair", 10),
        ([(9, 2, 1)], "starship weapon repair", 15),
        ([(13, 4, 1)], "starship weapon repair", 30),
        ([(4, 4)], "starfighter repair", 15),
        ([(13, 1)], "starfighter repair", 20),
    ],
)
def test_each_systems_difficulty(script, skill, difficulty):
    fleet = ship()
    for hit in script:
        margin(fleet, *hit)
    assert (rolled(fleet.repair("Kira", rolled="1"))[1], fleet.told(CodeRolled)[0].skill) == (difficulty, skill)
    fleet.dice.show(6, 6, 6, 6, 5)
    assert faults(fleet.buy("Character Point")) == []


def test_a_destroyed_gun_is_replaced_and_not_mended():
    fleet = margin(Fleet("d6").craft("Ship", "X-wing"), 4, 2, 1).person("Kira", "Ship")
    with pytest.raises(Refusal, match="no roll can mend"):
        fleet.repair("Kira", "laser")
    assert faults(fleet.rule(fleet.game.heal(fleet["Ship"], HealOptions(injury="laser")))) == []
    assert faults(margin(fleet, 9, 6).repair("Kira", "dock")) == []


def test_the_odds_put_the_chart_and_its_tables_together():
    odds = ship().odds("Foe", "Ship", difficulty="1", damage="27", resist="14")
    assert (odds.hit, odds.down) == (1, Fraction(1, 6))
    assert odds.results == (("Severely damaged", Fraction(5, 6)), ("Destroyed", Fraction(1, 6)))
    blind = ship("Snowspeeder", "AT-AT").odds("Kira", "Foe", hidden=True)
    assert (str(blind.roll.code), blind.unit, blind.results) == ("7D", "unresisted", ())


@pytest.mark.parametrize(
    ("options", "reason"), [({"stun": True}, "stun does nothing"), ({"called": "head"}, "is a craft")]
)
def test_what_is_for_people_is_refused(options, reason):
    with pytest.raises(Refusal, match=reason):
        ship().person("Kell", weapon="Blaster pistol").attack("Kell", "Foe", **options)


@pytest.mark.parametrize(
    ("name", "effect", "missile"),
    [("Ion cannon", "ion", False), ("Light blaster cannon", "damage", False), ("Cluster missiles", "damage", True)],
)
def test_a_new_gun_is_of_its_crafts_scale_and_is_what_its_name_says(name, effect, missile):
    fleet = ship()
    fleet.arm("Ship", name, damage="4D")
    gun = fleet["Ship"].sheet.weapons[-1]
    assert (gun.scale, gun.skill, gun.mount.effect, gun.mount.missile) == (None, "starship gunnery", effect, missile)


def test_no_repair_is_quick_enough_for_a_countdown():
    fleet = margin(ship(), 13, 2, 3)
    assert faults(fleet) == ["Generator overloading"]
    with pytest.raises(Refusal, match=r"only rounds are left.*Shut Down Generator"):
        fleet.repair("Kira", rolled="40")


def test_a_tractor_beam_lets_go_when_the_encounter_ends():
    fleet = ship(foe="Imperial I Star Destroyer").begin("Kira", "Foe")
    margin(fleet, 1, qualities="tractor")
    with pytest.raises(Refusal, match=r"held by a tractor beam.*`/condition remove`"):
        fleet.act("Kira", "Move")
    fleet.end()
    assert not systems.state_of(fleet["Ship"]).held
