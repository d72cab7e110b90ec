"""A sign changes what is there, a first-edition skill finds its successors, and stock NPCs are as published."""

import pytest

from bot.rules.common.options import NewD6
from bot.rules.common.refusal import Refusal
from bot.rules.d6.creation import STOCK, draft
from bot.rules.d6.skills import skill_named
from bot.rules.d6.weapons import damage_label
from tests.rules.d6.fighters import fighter
from tests.rules.fleet import Fleet


def trooper(**options):
    return draft(NewD6(name="TK", **options), STOCK["Trooper"]).sheet


def codes(sheet, *names):
    return " ".join(str(sheet.codes[name]) for name in names)


@pytest.mark.parametrize(
    ("options", "worn"),
    [
        ({"stats": "armor +1D"}, "3D 2D 1D"),
        ({"stats": "physical armor -1, armor energy +2, armor penalty +1D"}, "1D+2 1D+2 2D"),
        ({"stats": "armor +1, blast vest"}, "1D+1 +2 0D"),
        ({"stats": "armor +1", "armor": "blast vest"}, "1D+1 +2 0D"),
        ({"armor": "+1D"}, "3D 2D 1D"),
        ({"armor_energy": "+1"}, "2D 1D+1 1D"),
        ({"armor": "+1D", "armor_energy": "+1"}, "3D 1D+1 1D"),
        ({"armor": "1D", "armor_energy": "+1"}, "1D +1 1D"),
    ],
)
def test_signed_armour(options, worn):
    armor = trooper(**options).armor
    assert f"{armor.physical} {armor.energy} {armor.penalty}" == worn


def test_a_penalty_with_a_minus_beside_another_is_asked_about():
    with pytest.raises(Refusal, match="to be 1D, or 0D"):
        trooper(stats="armor penalty -1D")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"strength": "+1D"}, "3D 4D 3D 4D"),
        ({"dexterity": "-1"}, "2D 3D 2D+2 3D+2"),
        ({"strength": "3D", "stats": "strength +1"}, "3D+1 3D+1 3D 4D"),
        ({"stats": "blaster +1, blaster 6D"}, "2D 3D 3D 6D+1"),
        ({"stats": "dexterity +1D, blaster 4D"}, "2D 3D 4D 4D"),
        ({"stats": "blaster 4D, dexterity +1D"}, "2D 3D 4D 5D"),
    ],
)
def test_signed_codes(options, expected):
    assert codes(trooper(**options), "Strength", "brawling", "Dexterity", "blaster") == expected


@pytest.mark.parametrize(
    ("weapon", "change", "damage"),
    [("Blaster pistol", "+1D", "5D"), ("Club", "+2", "STR+1D+2"), ("Frag grenade", "-1D", "4D/3D/2D/1D")],
)
def test_signed_damage(weapon, change, damage):
    assert damage_label(Fleet("d6").person("Kell").arm("Kell", weapon, damage=change)["Kell"].weapon_in_hand) == damage


def test_a_new_weapon_has_no_damage_to_add_to():
    with pytest.raises(Refusal, match="no damage to add to"):
        Fleet("d6").person("Kell").arm("Kell", "Slugger", skill="firearms", damage="+1D")


def test_signed_resistance():
    assert str(Fleet("d6").person("Kell").hit("Kell", damage="1", resist="+1D").record.resistance.code) == "4D"


def test_signs_on_a_craft_and_its_guns():
    fleet = Fleet("d6").craft("Ship", "X-wing", "npc", stats="hull +1, hull 5D, crew +1, crew skill +1D, price +50000")
    fleet.arm("Ship", "Proton torpedoes", damage="+1D", qualities="fire control +1, ammo +2, count +1")
    sheet, gun = fleet["Ship"].sheet, fleet["Ship"].weapon_in_hand
    assert (str(sheet.craft.hull), sheet.craft.crew, sheet.craft.price) == ("5D+1", 2, 50_000)
    assert codes(sheet, "Mechanical", "starfighter piloting") == "4D 6D"
    assert f"{gun.damage} {gun.mount.fire_control} {gun.mount.ammunition} {gun.mount.count}" == "10D 2D+1 8 2"


@pytest.mark.parametrize(
    ("old", "successors"),
    [
        ("Starship Piloting", ["space transports", "starfighter piloting", "capital ship piloting"]),
        ("starship pilot", ["space transports", "starfighter piloting", "capital ship piloting"]),
        ("starship repair", ["space transports repair", "starfighter repair", "capital ship repair"]),
        ("heavy weapons", ["blaster artillery", "vehicle blasters", "missile weapons"]),
        ("hide/sneak", ["hide", "sneak"]),
        ("droid prog./repair", ["droid programming", "droid repair"]),
        ("alien races", ["alien species"]),
        ("technology", ["scholar: technology"]),
        ("archaic starship piloting", ["archaic starship piloting"]),
    ],
)
def test_a_first_edition_skill_sets_its_successors_and_a_roll_asks_which(old, successors):
    assert [name for name, code in fighter(f"{old} 6D").sheet.codes.items() if code.dice == 6] == successors
    if len(successors) == 1:
        assert [skill_named(old)] == successors
    else:
        with pytest.raises(Refusal, match=r"^Which skill") as asked:
            skill_named(old)
        assert [answer.meant for answer in asked.value.suggestions] == successors


def test_medicine_alone_may_be_the_first_editions_first_aid():
    with pytest.raises(Refusal, match="basic skill, or the advanced"):
        fighter("medicine 4D")


@pytest.mark.parametrize(
    ("name", "expected", "weapon"),
    [
        ("Trooper", "3D 2D 4D", "5D"),
        ("Scout trooper", "2D 2D 4D", "5D"),
        ("Officer", "2D+2 2D+1 4D+2", "4D"),
        ("Thug", "2D 2D 2D+1", "STR+1D"),
        ("Enforcer", "2D+2 2D+2 4D+2", "4D"),
        ("Pirate", "4D 2D 5D+2", "5D"),
        ("Bounty hunter", "2D 2D 6D", "5D"),
    ],
)
def test_a_published_name_has_the_published_numbers(name, expected, weapon):
    who = STOCK[name]
    assert (codes(who.sheet, "Dexterity", "Strength", "blaster"), who.kind) == (expected, "npc")
    assert damage_label(who.weapon_in_hand) == weapon
