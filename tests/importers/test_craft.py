"""Starships and vehicles, from each tool's file and from pasted text. Every file here is invented."""

import json

import pytest

from bot.importers import formats
from bot.importers.drafting import ImportOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6.sheet import D6Character
from bot.rules.ffg.sheet import FfgCharacter
from tests.importers.samples import FILES

ALL_ROUND = ("fore", "port", "starboard", "aft")


def read(file, game=FfgCharacter, **options):
    if not isinstance(file, str):
        file = json.dumps(file)
    (draft,) = formats.read(file.encode(), game, ImportOptions(**options)).drafts
    return draft


def numbers(craft):
    sheet, frame = craft.sheet, craft.sheet.craft
    defense = tuple(frame.defense[zone] for zone in ALL_ROUND)
    built = (sheet.silhouette, frame.top_speed, frame.handling)
    return (*built, defense, sheet.soak, sheet.wound_threshold, sheet.strain_threshold)


def guns(craft):
    return [(gun.name, gun.damage, gun.crit, gun.range, gun.qualities, gun.mount.count) for gun in craft.sheet.weapons]


def notes(draft):
    return " ".join(draft.notes)


SKUA = (4, 3, -1, (1, 0, 0, 1), 3, 20, 14)
LASERS = "Twin laser cannons (Fire Arc Forward; Damage 6; Critical 3; Range [Close]; Linked 1)."
DETAILS = "Hull Type/Class: Freighter/Skua.\nManufacturer: Dunmar Yards.\nSensor Range: Short.\nPassenger Capacity: 6."
PASTED = {
    "as a book has it": "Skua\nSilhouette 4 Speed 3 Handling -1 Def: Fore/Port/Starboard/Aft 1/-/-/1 Armor 3 "
    f"HT Threshold 20 SS Threshold 14\n{DETAILS}\nWeapons: {LASERS}",
    "labels before numbers": "Skua\nSILHOUETTE SPEED HANDLING DEF: FORE/PORT/STARBOARD/AFT ARMOR HT THRESHOLD "
    f"SS THRESHOLD\n4 3 \N{EN DASH}1 1 - - 1 3 20 14\n{DETAILS}\nWeapons: {LASERS}",
    "a GM's line": f"Skua: sil 4, speed 3, handling -1, def 1/1, armour 3, hull 20, strain 14. Guns: {LASERS}",
    "one to a line": "\ufeff**Skua**\r\nSilhouette: 4\r\nSpeed: 3\r\nHandling: -1\r\n"
    f"Fore defense: 1\r\nAft defense: 1\r\nArmor: 3\r\nHull Trauma: 20\r\nSystem Strain: 14\r\nWeapons:\r\n- {LASERS}",
    "a table": "# Skua\n| Silhouette | Speed | Handling | Defense | Armor | Hull Trauma | System Strain |\n"
    f"|-|-|-|-|-|-|-|\n| 4 | 3 | -1 | 1/-/-/1 | 3 | 20 | 14 |\n\nWeapons: {LASERS}",
    "wrapped by a PDF": "Skua\nSilhouette 4 Speed 3 Handling -1 Defense 1/1 Armor 3 Hull Trauma 20 System Strain 14\n"
    "Weapons: Twin laser\ncannons (Fire Arc Forward; Damage 6;\nCritical 3; Range [Close]; Linked 1).",
}


@pytest.mark.parametrize("layout", PASTED)
def test_a_pasted_ffg_craft_is_the_same_in_every_layout(layout):
    draft = read(PASTED[layout])
    assert (draft.who.name, numbers(draft.who)) == ("Skua", SKUA)
    assert guns(draft.who) == [("Twin laser cannons", 6, 3, "close", {"Linked": 1}, 1)]
    details = "Not used: " + ", ".join(f"“{line.rstrip('.')}”" for line in DETAILS.splitlines()) + "."
    assert [note for note in draft.notes if note.startswith("Not used")] == [details] * (DETAILS in PASTED[layout])


def test_pasted_guns_are_counted_from_their_names_and_may_be_of_personal_scale():
    draft = read(
        "Crawler\nSilhouette 3 Speed 2 Handling 0 Armor 3 Hull 15 Strain 12\nVehicle Type/Model: Walker.\n"
        "Weapons: Two port and starboard turret-mounted light blasters (Fire Arc Port or Starboard; Damage 4; "
        "Critical 4; Range [Close]).\nChin-mounted repeater (Fire Arc All; Damage 11; Critical 3; Range [Long]; "
        "Auto-fire). This weapon uses personal scale.\nLight tractor beam"
    )
    blasters, repeater, tractor = draft.who.sheet.weapons
    assert (blasters.name, blasters.mount.count, blasters.mount.arcs) == ("Light blasters", 4, ("port", "starboard"))
    assert (repeater.name, repeater.is_planetary, repeater.mount.arcs) == ("Repeater", False, ALL_ROUND)
    assert blasters.is_planetary
    assert tractor.qualities == {"Tractor": 2}
    assert not draft.who.sheet.craft.starship
    assert "“Light blasters” ×4" in notes(draft)


def test_a_players_craft_is_the_partys_and_a_gms_has_a_stock_crew():
    block = PASTED["a GM's line"]
    assert (read(block).who.kind, read(block).who.sheet.skills) == ("pc", {})
    rival = read(block, by_gm=True)
    assert (rival.who.kind, rival.who.sheet.skills["Gunnery"], rival.kind_stated) == ("rival", 1, False)
    flight = read(block.replace("Skua", "Skua [Minion] x4"), by_gm=True).who
    assert (flight.kind, flight.sheet.count) == ("minion", 4)


def test_a_craft_without_its_hull_is_asked_for_it_and_typed_stats_win():
    block = "Skua\nSilhouette 4, Speed 3, Handling -1, Armor 3, System Strain 14"
    with pytest.raises(Refusal, match=r"I found no hull for “Skua”.*`stats:hull 10`"):
        read(block)
    assert numbers(read(block, stats="hull 20, defense 1/1, speed 3").who) == SKUA


def test_two_pasted_craft_are_two_drafts_and_need_a_blank_line_between_them():
    one, other = PASTED["a GM's line"], PASTED["a GM's line"].replace("Skua", "Tern")
    reading = formats.read(f"{one}\n\n{other}".encode(), FfgCharacter, ImportOptions())
    assert [draft.who.name for draft in reading.drafts] == ["Skua", "Tern"]
    with pytest.raises(Refusal, match="put a blank line between them"):
        read(f"{one}\n{other}")


def test_a_character_who_speaks_of_a_craft_is_still_a_character():
    who = read("Pilot [Rival]\nBrawn 2, Agility 3, Soak 3, Wounds 12\nEquipment: a swoop (Handling +1)", by_gm=True).who
    assert (who.is_craft, who.sheet.wound_threshold) == (False, 12)


def test_sw_adversaries():
    laser = {"arc": "All", "damage": 6, "critical": 3, "range": "Close"}
    draft = read(
        {
            "name": "Skua",
            "info": {"type": "Freighter/Skua"},
            "characteristics": {"Silhouette": 4, "Speed": 3, "Handling": "-1"},
            "derived": {"armour": 3, "hull": 20, "system": 14, "defence": {"fore": 1, "port": None, "aft": 1}},
            "weapons": [
                laser | {"name": "Dorsal and ventral turret-mounted laser cannon"},
                laser | {"name": "Grapple", "damage": None, "critical": None, "qualities": ["Tractor 2"]},
                laser | {"name": "Flare", "damage": None},
            ],
        }
    )
    assert numbers(draft.who) == SKUA
    assert guns(draft.who) == [("Laser cannon", 6, 3, "close", {}, 2), ("Grapple", 0, None, "close", {"Tractor": 2}, 1)]
    assert "“Flare” has no usable damage" in notes(draft)
    assert draft.who.sheet.craft.starship


OGGDUDE = FILES["craft-oggdude.xml"]


def test_oggdude_leaves_out_zeros_and_names_its_guns_by_key():
    draft = read(OGGDUDE)
    assert (numbers(draft.who), draft.who.sheet.craft.massive) == ((6, 2, 0, (2, 1, 1, 0), 0, 60, 30), 1)
    battery, torpedoes = draft.who.sheet.weapons
    assert (battery.name, battery.mount.count, battery.mount.arcs) == ("Light turbolaser", 6, ("port", "starboard"))
    assert (torpedoes.rating("Limited Ammo"), torpedoes.rating("Breach")) == (8, 6)
    assert "“MOONSPLITTER”" in notes(draft)


def foundry_gun(name, key="", **changes):
    system = {"damage": {"value": 6}, "crit": {"value": 3}, "range": {"value": "Close"}, "firingarc": {"fore": True}}
    flags = {"starwarsffg": {"ffgimportid": key}}
    return {"name": name, "type": "shipweapon", "flags": flags, "system": system | changes}


def foundry_vehicle(*items, **changes):
    stats = {
        "silhouette": {"value": 4},
        "speed": {"value": 1, "max": 3},
        "handling": {"value": -1},
        "armour": {"value": 3},
        "hullTrauma": {"value": 7, "max": 20},
        "systemStrain": {"value": 2, "max": 14},
        "shields": {"fore": 1, "port": 0, "starboard": 0, "aft": 1},
    }
    return {"name": "Skua", "type": "vehicle", "system": {"stats": stats}, "items": [*items]} | changes


def test_foundry_gives_thresholds_and_top_speed_and_not_the_state_of_play():
    linked = [{"name": "Linked Quality", "system": {"rank": 2}}]
    draft = read(
        foundry_vehicle(foundry_gun("Lasers", itemmodifier=linked), foundry_gun("Lasers", itemmodifier=linked))
    )
    assert (numbers(draft.who), draft.who.wounds, draft.who.craft.speed) == (SKUA, 0, 0)
    assert guns(draft.who) == [("Lasers", 6, 3, "close", {"Linked": 2}, 2)]
    assert "taken for a starship" in notes(draft)


def test_foundrys_effects_add_to_a_vehicles_numbers():
    plating = {"changes": [{"key": "system.stats.armour.value", "mode": 2, "value": "1"}]}
    assert read(foundry_vehicle(effects=[plating])).who.sheet.soak == 4
    assert read(foundry_vehicle(effects=[plating | {"disabled": True}])).who.sheet.soak == 3


def test_what_foundrys_import_of_oggdude_doubles_or_loses_is_mended_or_named():
    listed = [foundry_gun("Laser", "LASERMED", range={"value": "Short"}), foundry_gun("Grenades", "CONGRENLAUNCH")]
    flags = {"starwarsffg": {"ffgimportid": "SKUA"}, "core": {"sourceId": "Compendium.oggdudevehiclesplanetary.x"}}
    draft = read(foundry_vehicle(*listed, *listed, flags=flags))
    laser, grenades = draft.who.sheet.weapons
    assert (laser.mount.count, laser.range, grenades.is_planetary) == (1, "short", False)
    assert not draft.who.sheet.craft.starship
    for said in ("lacks Massive", "twice over", "“Laser” is close there"):
        assert said in notes(draft)


def test_a_small_craft_keeps_no_side_defense_and_says_so():
    actor = foundry_vehicle()
    actor["system"]["stats"]["shields"]["port"] = 1
    draft = read(actor)
    assert numbers(draft.who) == SKUA
    assert "only fore and aft defense: “Port”" in notes(draft)


COURIER = FILES["craft-d6.txt"]


def d6_guns(craft):
    return [
        (gun.name, str(gun.damage), str(gun.mount.fire_control), gun.ranges, dict(gun.mount.arcs), gun.mount.effect)
        for gun in craft.sheet.weapons
    ]


@pytest.mark.parametrize(
    "saved", [str, str.upper, lambda text: text.replace("\n", " "), lambda text: f"\ufeff{text}\r\n"]
)
def test_a_pasted_d6_starship(saved):
    draft = read(saved(COURIER), D6Character, by_gm=True)
    craft, built = draft.who, draft.who.sheet.craft
    assert (craft.name.title(), built.scale, built.space, built.crew) == ("Dunmar Courier", "starfighter", 5, 2)
    assert [str(code) for code in (built.hull, built.shields, built.maneuverability)] == ["3D+2", "1D", "1D"]
    assert (built.piloting, str(craft.sheet.codes["space transports"])) == ("space transports: courier", "4D+2")
    assert [gun[1:] for gun in d6_guns(craft)] == [
        ("4D", "2D", (3, 12, 25), {"turret": 1}, "damage"),
        ("3D", "1D+1", (3, 7, 36), {"front": 1, "back": 1}, "ion"),
    ]
    assert [(gun.name.title(), gun.scale) for gun in craft.sheet.weapons] == [
        ("Laser Cannons", None),
        ("Ion Cannons", "capital"),
    ]
    assert [note.lower() for note in draft.notes] == [
        (
            "not used: “type: light freighter”, “gunners: 1”, “atmosphere: 295; 850 kmh”, “passive: 10/0d”, "
            "“scan: 25/1d”, “crew: 1”, “atmosphere range: 100-300/1.2/2.5 km”."
        )
    ]


def test_a_pasted_d6_vehicle_has_a_body_a_move_and_ranges_that_drop_into_kilometres():
    draft = read(
        "Marsh Strider\nScale: Walker\nCrew: 5,156, gunners: 2\nCrew Skill: All skills typically at 4D\nCover: 1/2\n"
        "Move: 30; 90 kmh\nBody Strength: 3D\nWeapons:\n2 Concussion Missile Launchers\nFire Arc: Front\n"
        "Fire Control: 1D\nRange: 50-500/1.5/3 Km\nAmmo: 6\nDamage: 5D\nJammer\nFire Arc: All\nDamage: blinds sensors",
        D6Character,
    )
    built, (missiles,) = draft.who.sheet.craft, draft.who.sheet.weapons
    assert (built.is_starship, built.move, built.cover, built.crew, bool(built.shields)) == (
        False,
        30,
        "1/2",
        5156,
        False,
    )
    assert (missiles.ranges, missiles.mount.count, missiles.mount.ammunition) == ((500, 1500, 3000), 2, 6)
    assert (missiles.mount.missile, missiles.skill) == (True, "vehicle blasters")
    assert str(draft.who.sheet.codes["Mechanical"]) == "4D"
    assert "no usable damage (add them with `/character weapon`): “Jammer”" in notes(draft)


def test_a_d6_craft_is_asked_for_its_scale_and_told_of_weapons_that_are_cut_off():
    block = "Skiff\nScale: Personal Starship\nHull: 2D\nSpace: 4\nWeapons:"
    with pytest.raises(Refusal, match=r"I found no scale for “Skiff”.*`stats:scale starfighter`"):
        read(block, D6Character)
    draft = read(block, D6Character, stats="scale starfighter")
    assert draft.who.sheet.craft.scale == "starfighter"
    assert "ends before its weapons" in notes(draft)


def test_foundry_d6_counts_pips_and_adds_the_pilots_skills_to_their_attribute():
    draft = read(FILES["craft-foundry-d6.json"], D6Character, by_gm=True)
    built = draft.who.sheet.craft
    assert (built.scale, built.space, str(built.hull), str(built.maneuverability)) == ("starfighter", 8, "3D+2", "1D+1")
    assert d6_guns(draft.who) == [("Light Ion Cannons", "4D+2", "2D", (3, 12, 25), {"turret": 1}, "ion")]
    assert str(draft.who.sheet.codes["starship gunnery"]) == "4D+1"
    assert draft.notes == ("Not used: “Booster Ring”.",)


@pytest.mark.parametrize(("file", "game"), [(COURIER, FfgCharacter), (OGGDUDE, D6Character)])
def test_a_craft_of_the_other_game_is_refused(file, game):
    with pytest.raises(Refusal, match="and this table plays"):
        read(file, game)


@pytest.mark.parametrize(
    "written", ["Hull Trauma 0/20, System Strain 0/14", "HT: 5 of 20 | SS: 3 of 14", "HT/SS 20/14"]
)
def test_harm_so_far_is_not_taken_for_a_threshold(written):
    assert numbers(read(f"Skua\nSil 4, Speed 3, Handling -1, Def 1/1, Armor 3\n{written}").who) == SKUA


@pytest.mark.parametrize("name", ["Laser ×2", "Laser x2", "Laser (2)", "Laser (x2)", "2x Laser", "Two Laser"])
def test_a_guns_count_may_stand_on_either_side_of_its_name(name):
    block = (
        f"Skua\nSil 4, Handling 0, Armor 3, Hull 20, Strain 14\nWeapons: {name} (Damage 6; Critical 3; Range [Close])"
    )
    assert guns(read(block).who) == [("Laser", 6, 3, "close", {}, 2)]


def test_a_line_of_ratings_is_the_stock_crews():
    block = PASTED["a GM's line"] + "\nCrew: Agility 4, Gunnery 3, Adversary 2, Juggling 1"
    draft = read(block, by_gm=True)
    sheet = draft.who.sheet
    assert (sheet.characteristics["Agility"], sheet.skills["Gunnery"], sheet.talents) == (4, 3, {"Adversary": 2})
    assert "Not used: “Juggling 1”" in notes(draft)
    assert "“Gunnery 3”" in notes(read(block))  # The party's craft has no crew of its own.


def test_a_d6_block_keeps_its_model_price_hyperdrive_and_ammunition():
    craft = read(
        "Craft: Mule Scale: Starfighter Skill: Space transports: YT-1300 transport Cost: 100,000 (new), 25,000 (used) "
        "Hyperdrive Multiplier: None Space: 4 Hull: 4D Weapons: 2 Torpedo Launchers (3 torpedoes each) "
        "Fire Arc: Front Space Range: 1/3/7 Damage: 9D",
        D6Character,
    ).who
    built = craft.sheet.craft
    assert (built.piloting, built.price, built.hyperdrive) == ("space transports: yt-1300 transport", 100_000, False)
    assert craft.sheet.weapons[0].mount.ammunition == 6


def test_what_a_d6_gun_is_may_stand_in_its_brackets():
    block = "Skiff\nScale: Starfighter Hull: 2D Weapons:\nWarhead Launcher (6 missiles) Fire Arc: Front Damage: 7D"
    (gun,) = read(block, D6Character).who.sheet.weapons
    assert (gun.name, gun.mount.missile, gun.mount.ammunition) == ("Warhead Launcher", True, 6)
