"""Pasted craft in prose, in a column and in a table, and the ways in which books name guns."""

import pytest

from tests.importers.craft_layouts import D6, FFG
from tests.importers.samples import draft, reading
from tests.importers.test_craft import ALL_ROUND, guns, numbers

PICKET = "Picket\nSilhouette 5, Speed 3, Handling -1, Armor 5, Hull Trauma 48, System Strain 24\n"


def mounts(text):
    return [(gun.name, gun.mount.count, gun.mount.arcs) for gun in draft(PICKET + text).who.sheet.weapons]


@pytest.mark.parametrize("layout", FFG)
def test_an_ffg_craft(layout):
    craft = draft(FFG[layout]).who
    assert (craft.name.removeprefix("The "), numbers(craft)) == ("Skua", (4, 3, -1, (2, 0, 0, 1), 3, 20, 14))
    ((name, *profile),) = guns(craft)
    assert ("laser" in name.lower(), profile) == (True, [6, 3, "close", {"Linked": 1}, 1])
    assert craft.sheet.weapons[0].mount.arcs == ALL_ROUND


@pytest.mark.parametrize("layout", D6)
def test_a_d6_craft(layout):
    craft = draft(D6[layout]).who
    built, (gun,) = craft.sheet.craft, craft.sheet.weapons
    assert (craft.name.removeprefix("The "), built.scale, built.space) == ("Mule", "starfighter", 5)
    assert [str(code) for code in (built.hull, built.shields, built.maneuverability)] == ["4D+1", "1D", "2D"]
    assert gun.name.lower().endswith("laser cannon")
    assert (str(gun.damage), str(gun.mount.fire_control), gun.mount.arcs) == ("5D", "2D", (("turret", 1),))


@pytest.mark.parametrize(
    "written",
    [
        "Hull Threshold: 19\nSystem Threshold: 11",
        "Hull Integrity 19, Sys. Strain 11",
        "Trauma 19, Systems 11",
        "H.T. 19 S.S. 11",
        "Hull/System: 19, 11",
    ],
)
def test_labels_of_the_thresholds(written):
    assert numbers(draft(f"Tug\nSilhouette 4, Speed 2, Handling -2, Armor 2\n{written}").who)[-2:] == (19, 11)


@pytest.mark.parametrize(
    ("written", "defense"),
    [
        ("Defense: 2 Fore, 1 Aft", (2, 0, 0, 1)),
        ("Defense 1 aft 2 fore", (2, 0, 0, 1)),
        ("Shields: 2 (forward) / 1 (rear)", (2, 0, 0, 1)),
        ("Defense: 3 fore, 1 port and starboard, 2 aft", (3, 1, 1, 2)),
        ("Defense: Fore 2, Aft 1", (2, 0, 0, 1)),
        ("Defense 1", (1, 1, 1, 1)),
    ],
)
def test_defense_with_its_number_on_either_side(written, defense):
    assert numbers(draft(PICKET + written).who)[3] == defense


def test_guns_counted_by_arc_are_one_battery_if_each_arc_has_as_many():
    assert mounts(
        "Weapons:\nThree Forward, Three Port, and Three Starboard Light Ion Cannons: "
        "Fire Arc Forward or Port or Starboard; Damage 5; Crit 4; Close; Ion."
    ) == [("Light Ion Cannons", 9, ("fore", "port", "starboard"))]


def test_guns_that_are_not_shared_evenly_keep_their_own_arcs():
    assert mounts(
        "Weapons: Three forward and one rear-mounted launchers (Fire Arc Forward or Aft; Damage 6; Critical 3; Short)"
    ) == [("Launchers (fore)", 3, ("fore",)), ("Launchers (aft)", 1, ("aft",))]


def test_guns_that_are_only_named_as_the_books_name_them():
    assert mounts(
        "Weapons: Forward-mounted proton torpedo launchers, aft medium tractor beam emitter, "
        "five port and five starboard heavy turbolaser batteries"
    ) == [
        ("Proton torpedoes", 1, ("fore",)),
        ("Medium tractor beam", 1, ("aft",)),
        ("Heavy turbolaser", 10, ("port", "starboard")),
    ]


def test_a_table_of_guns_may_count_them_and_have_one_with_no_damage():
    table = "\n| Gun | Qty | Arc | Dam | Crit | Range | Qualities |\n|-|-|-|-|-|-|-|\n"
    craft = draft(
        f"{PICKET}{table}| Flak | 4 | Aft | 5 | 3 | Short | - |\n| Grab | 1 | All | - | - | Close | Tractor 2 |"
    )
    assert guns(craft.who) == [("Flak", 5, 3, "short", {}, 4), ("Grab", 0, None, "close", {"Tractor": 2}, 1)]


@pytest.mark.parametrize("between", [" and a ", ", ", "; "])
def test_d6_guns_in_a_sentence_are_told_apart(between):
    craft = draft(
        "Mule\nA walker-scale hauler with a body strength of 4D. It is armed with two blaster cannons "
        f"(front, damage 5D){between}grenade launcher (fire control 1D, damage 3D, rear)."
    ).who
    assert [
        (gun.name, str(gun.damage), str(gun.mount.fire_control), gun.mount.arcs) for gun in craft.sheet.weapons
    ] == [
        ("Blaster cannons", "5D", "0D", (("front", 2),)),
        ("Grenade launcher", "3D", "1D", (("back", 1),)),
    ]


def test_a_table_may_have_a_column_for_each_craft():
    rows = ["| | Skua | Tern |", "|-|-|-|", "|Silhouette|4|3|", "|Handling|-1|+1|", "|Armor|3|2|", "|Hull|20|9|"]
    found = reading("\n".join([*rows, "|Strain|14|8|"]))
    assert [(one.who.name, one.who.sheet.wound_threshold) for one in found.drafts] == [("Skua", 20), ("Tern", 9)]


@pytest.mark.parametrize(
    ("person", "craft"),
    [("Brawn 2, Soak 3, Wounds 11", FFG["a gun after a colon"]), ("Dexterity 3D, Strength 2D", D6["a column"])],
)
def test_characters_and_craft_in_one_paste_are_each_read_as_they_are_alone(person, craft):
    blocks = [f"Bo\n\n{person}", craft, f"Jo\n\n{person}"]
    assert [*reading("\n\n".join(blocks)).drafts] == [*map(draft, blocks)]


@pytest.mark.parametrize("name", ["HT-2200", "SS-54 Assault Ship", "AT-ST", "Dart Class Courier"])
def test_a_crafts_name_may_look_like_a_label(name):
    assert draft(PICKET.replace("Picket", name)).who.name == name


def test_no_gun_is_lost_when_batteries_turn_out_alike():
    listed = " ".join(f"Laser (Fire Arc {arc}; Damage 5; Crit 3; Close)." for arc in ["Port", "Aft", "Port", "Aft"])
    assert mounts(f"Weapons: {listed}") == [("Laser", 4, ("port", "aft"))]


@pytest.mark.parametrize(
    "block",
    [
        "Bo\nDexterity 3D, Strength 2D\nNotes: flies a skiff with hull 2D.",
        "Bo\nBrawn 2, Soak 3, Wounds 10, Silhouette 1\n\nTalents: Solid Repairs 1: mends hull trauma, and handling",
    ],
)
def test_a_character_may_speak_of_a_hull(block):
    assert [(one.who.name, one.who.is_craft) for one in reading(block).drafts] == [("Bo", False)]


def test_a_crews_skills_in_the_books_short_forms():
    assert str(draft(D6["the books' short form"]).who.sheet.codes["space transports"]) == "4D"
    flight = draft(
        PICKET.replace("Picket\nSilhouette 5", "Darts [Minion]\nSilhouette 3")
        + "Skills (group only): Vigilance, Gunnery"
    )
    assert "Vigilance" in flight.who.sheet.skills
