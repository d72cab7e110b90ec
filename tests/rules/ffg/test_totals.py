"""How a sheet's numbers come together: signed changes, species, defense and the stock NPCs."""

from itertools import permutations

import pytest

from bot.rules.common.options import NewFfg, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import creation, gear, lapsing
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.skills import CHARACTERISTICS
from bot.rules.ffg.vehicles import systems
from tests.rules.ffg.cast import Duel, game, make
from tests.rules.fleet import Fleet


def new(template=None, **options):
    who = creation.draft(NewFfg(name="Ren", **options), creation.STOCK.get(template))
    who.validate()
    return who


def defenses(who):
    return defense(who, close=True), defense(who, close=False)


def armed(who, *weapons):
    for weapon in weapons:
        who = creation.arm(who, WeaponOptions(weapon))
    return who


def six(who):
    return "".join(str(who.characteristic(name)) for name in CHARACTERISTICS)


@pytest.mark.parametrize(
    ("line", "read", "expected"),
    [
        ("soak +1, padded armor, brawn +1, enduring 1", lambda who: who.soak, 8),
        ("soak -1, soak 6, padded armor", lambda who: who.soak, 5),
        ("armor +1, padded armor", lambda who: (who.soak, who.sheet.armor.name), (6, "Padded armor")),
        (
            "soak 5, Plate (+2 Soak and +1 Defence)",
            lambda who: (who.soak, who.sheet.armor.soak, *defenses(who)),
            (5, 2, 1, 1),
        ),
        ("wounds +1, toughened +1, toughened 1", lambda who: who.wound_threshold, 17),
        ("strain -1, grit 2", lambda who: who.strain_threshold, 11),
        ("agility +1, agility 3, agility +1", lambda who: who.characteristic("Agility"), 5),
        ("brawn +1, dedication (brawn)", lambda who: (who.characteristic("Brawn"), who.soak), (4, 5)),
        ("cool +1, cool 2", lambda who: who.sheet.skills, {"Cool": 3}),
        ("force rating +1, force rating 1", lambda who: who.sheet.force_rating, 2),
        ("defense +1, armored clothing, sixth sense", defenses, (2, 3)),
        ("melee defense -1, personal deflector shield", defenses, (1, 2)),
        ("defense 1, ranged defense 2, defense +1", defenses, (2, 3)),
        ("xp +5, xp 20", lambda who: who.sheet.campaign.xp, 25),
        ("obligation +5, obligation debt 10", lambda who: who.sheet.campaign.obligations, {"Debt": 15}),
    ],
)
def test_a_signed_value_comes_on_top_of_the_rest_in_any_order(line, read, expected):
    for order in permutations(line.split(", ")):
        stats = ", ".join(order)
        assert read(make(stats)) == expected, stats
        if "soak 6" not in line and "soak 5" not in line:  # A human's soak is 1 less, and their strain 2 more.
            stats += ", soak +1, strain -2"
        assert read(new(species="human", stats=stats)) == expected, stats


def test_a_signed_value_adds_to_an_option_a_species_and_a_template():
    assert new(wounds=12, strain=10, soak=3, stats="wounds +2, soak +1").soak == 4
    wookiee = new(species="wookiee", stats="brawn +1, brawl +1")
    assert (wookiee.wound_threshold, wookiee.soak, wookiee.sheet.skills) == (18, 4, {"Brawl": 2})
    assert new("Trooper", count=4, stats="count +1, heavy clothing, soak +1").wound_pool == 25


@pytest.mark.parametrize("line", ["defense -1", "cool -1", "soak -4", "padded armor +1", "xp -1"])
def test_a_change_that_makes_no_sense_is_refused(line):
    with pytest.raises(Refusal):
        make(line)


@pytest.mark.parametrize(
    ("qualities", "rating"), [("vicious +1", 4), ("vicious -3", 0), ("vicious +1, vicious 1", 2), ("vicious 1", 1)]
)
def test_a_signed_quality_changes_the_weapons_own(qualities, rating):
    assert make(weapon="Vibro-ax", qualities=qualities).weapon_in_hand.rating("Vicious") == rating
    hit = Duel(game(), make(), make(id_=2)).hit(weapon="Vibro-ax", qualities=qualities)
    assert hit.record.weapon.rating("Vicious") == rating


def test_signed_damage_adds_to_a_blaster_even_beside_its_skill():
    pistol = creation.arm(make(), WeaponOptions("Blaster pistol", "ranged light", "+1")).weapon_in_hand
    assert (pistol.damage, pistol.adds_brawn) == (7, False)


def test_signed_values_on_a_craft_and_its_guns():
    for order in permutations(["armor +1", "armor 4", "aft +1", "defense 2"]):
        ship = Fleet().craft("Ship", "X-wing", stats=", ".join(order))["Ship"]
        assert (ship.soak, systems.defense(ship, "fore"), systems.defense(ship, "aft")) == (5, 2, 3)
    fleet = Fleet().craft("Ties", "TIE/ln", "minion", 3, "count +1, agility +1, agility 3")
    gun = fleet.arm("Ties", "Laser cannons", qualities="linked +1, count +1")["Ties"].sheet.weapons[0]
    assert (fleet["Ties"].sheet.count, fleet["Ties"].characteristic("Agility")) == (4, 4)
    assert (gun.rating("Linked"), gun.mount.count) == (2, 2)


@pytest.mark.parametrize("name", creation.SPECIES)
def test_a_species_is_enough_and_its_free_ranks_count_once(name):
    species, who = creation.SPECIES[name], new(species=name)
    assert six(who) == "".join(map(str, species.characteristics))
    assert who.soak == species.characteristics[0] + ("Enduring" in species.talents)
    free = [f"{each} 1" for each in (*species.skills, *species.talents)]
    assert (who.sheet.skills | who.sheet.talents) == dict.fromkeys([*species.skills, *species.talents], 1)
    assert new(species=name, stats=", ".join(["silhouette 1", *free])) == who


def test_a_droid_that_was_stored_with_no_enduring_has_its_rank_already():
    droid = new(species="droid", brawn=2)
    stored = replace(droid, sheet=replace(droid.sheet, talents={}))
    assert [creation.set_stats(stored, line).soak for line in ("enduring 1", "enduring +1", "enduring 2")] == [3, 4, 4]


def test_defense_is_the_best_that_provides_it_and_all_that_increases_it():
    who = make("armored clothing, sixth sense")
    who = lapsing.take_up(who, "In cover").then(lapsing.take_up, "Guarded stance").who
    assert defenses(who) == (1, 2)
    assert defenses(armed(who, "Cortosis shield", "Blaster pistol")) == (3, 4)
    assert defenses(creation.set_stats(who, "no armor, superior reflexes")) == (2, 2)
    assert defenses(make("heavy battle armor, improved armor master")) == (2, 2)


def test_the_off_hand_needs_a_free_hand_and_a_whole_shield():
    who = armed(make(), "Riot shield", "Vibrosword")
    assert defenses(who) == (3, 2)
    assert defenses(armed(who, "Blaster rifle")) == (0, 0)
    assert defenses(gear.damage(who, who.sheet.weapons[0], 3).who) == (1, 0)


def test_a_second_weapon_stays_in_the_off_hand():
    fight = Duel(game(), make(), armed(make(id_=2), "Vibrosword", "Blaster pistol"))
    assert defenses(fight[2]) == (0, 0)
    assert defenses(fight.attack("f", offhand="Vibrosword")[2]) == (1, 0)


def test_an_imported_total_has_its_shield_in_it_already():
    assert defenses(armed(make("defense 2", origin="a file"), "Riot shield", "Truncheon")) == (2, 2)


@pytest.mark.parametrize(
    ("name", "kind", "characteristics", "soak", "wounds"),
    [
        ("Trooper", "minion", "332231", 5, 5),
        ("Trooper sergeant", "rival", "332231", 5, 15),
        ("Scout trooper", "minion", "332231", 4, 5),
        ("Security droid", "minion", "221211", 5, 14),
    ],
)
def test_a_published_name_has_the_published_numbers(name, kind, characteristics, soak, wounds):
    who = new(name)
    assert (who.kind, six(who), who.soak, who.wound_threshold) == (kind, characteristics, soak, wounds)


def test_a_security_droid_as_a_rival_has_its_ranks():
    assert new("Security droid", kind="rival").sheet.skills == {"Ranged (Light)": 3, "Vigilance": 3}
