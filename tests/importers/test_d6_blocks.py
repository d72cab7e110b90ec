"""D6 creatures, droids and Jedi, as a PDF, a wiki or a table leaves them."""

import textwrap

import pytest

from bot.rules.d6.codes import Code
from bot.rules.d6.sheet import Armor
from bot.rules.d6.weapons import damage_label
from tests.importers.samples import draft, weapons

CREATURE = """\uf0a2 RIDGE MAULER
Type: Cliff predator DEXTERITY 3D PERCEPTION 2D
Search: tracking 4D STRENGTH 5D Special Abilities:
Talons: Do STR+2D damage Keen sense of smell: Adds +1D to its
search: tracking skill. Bony Plates: +2D against physical and +1D against energy attacks. Spit: 3D stun damage
Tail: STR -1D damage Grip: Its coils have Strength 7D. Move: 12; 30 km/h (diving) Size: 2.5 meters long Orneriness: 2D
"""
DROID = """Yard Droid
Type: Kessler 8D loader DEXTERITY 2D
Blasters 4D, melee combat, 3D KNOWLEDGE 1D
Cargo lore 3D STRENGTH 3D TECHNICAL 2D
(A) Hull diagnosis 1D Equipped With:
• Wrist blaster (3D damage, range: 3- 10/20/30) • two arms, four legs • Plating (+1D to resist damage)
• A socket for one of these skills: search 3D, sensors 3D Move: 8 Cost: 2,000 credits
"""
JEDI = """Ila Renn
DEXTERITY 3D
Lightsaber 5D, blaster (hold-out) 4D
STRENGTH 2D
Special Abilities:
Force Skills: Control 3D, sense 2D+1
Force Powers:
Control: Accelerated healing, control pain
Control and Sense: Lightsaber combat, star reading
This character is Force-sensitive.
Force Points: 2 Dark Side Points: 1 Character Points: 9
Move: 10
Equipment: Lightsaber (5D), robes
Capsule: Hides on a farm, and owns a blaster rifle.
"""


def codes(sheet):
    return {name: str(code) for name, code in sheet.codes.items()}


def damages(sheet):
    return {weapon.name: damage_label(weapon) for weapon in sheet.weapons}


def test_a_creature():
    found = draft(CREATURE)
    sheet = found.who.sheet
    assert (found.who.name, sheet.move) == ("RIDGE MAULER", 12)
    assert codes(sheet) == {"Dexterity": "3D", "Perception": "2D", "search: tracking": "4D", "Strength": "5D"}
    assert damages(sheet) == {"Talons": "STR+2D", "Spit": "3D", "Tail": "4D"}
    assert {(weapon.skill, weapon.difficulty) for weapon in sheet.weapons} == {("brawling", "Very Easy")}
    assert weapons(found.who)["Spit"].stun == "only"
    assert sheet.armor == Armor("Bony Plates", Code(2), Code(1))
    assert sheet.abilities[1] == "Keen sense of smell: Adds +1D to its search: tracking skill."
    assert len(sheet.abilities) == 6
    notes = " ".join(found.notes)
    assert all(words in notes for words in ("“Tail” deals 4D", "“Keen sense of smell”", "diving", "Orneriness: 2D"))


def test_a_droid():
    sheet = draft(DROID).who.sheet
    skills = {name: code for name, code in codes(sheet).items() if not name.istitle()}
    assert skills == {"blaster": "4D", "melee combat": "3D", "cargo lore": "3D", "(A) hull diagnosis": "1D"}
    assert sheet.based_on == {"cargo lore": "Knowledge"}
    assert [(weapon.name, weapon.ranges) for weapon in sheet.weapons] == [("Wrist blaster", (10, 20, 30))]
    assert sheet.armor == Armor("Plating", Code(1), Code(1))
    assert (len(sheet.gear), sheet.gear[0], sheet.move) == (2, "two arms, four legs", 8)


@pytest.mark.parametrize("width", [30, 45, 200])
def test_a_jedi(width):
    sheet = draft("\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in JEDI.splitlines())).who.sheet
    assert [codes(sheet)[name] for name in ("control", "sense", "blaster: hold-out")] == ["3D", "2D+1", "4D"]
    assert sheet.powers == ("Accelerate healing", "Control pain", "Lightsaber combat", "star reading")
    assert (sheet.force_sensitive, sheet.force_points, sheet.dark_side_points, sheet.character_points) == (
        True,
        2,
        1,
        9,
    )
    assert (damages(sheet), sheet.gear, sheet.abilities) == ({"Lightsaber": "5D"}, ("robes",), ())


def test_counts_and_plurals():
    who = draft("Bo\n'''STRENGTH''' 3D\nEquipment: 3 grenades (5D), 2 knives (STR+1D), 2,000 credits").who
    assert damages(who.sheet) == {"Frag grenade": "5D/4D/3D/2D", "Knife": "STR+1D"}
    assert (weapons(who)["Knife"].difficulty, who.sheet.gear, who.sheet.credits) == ("Very Easy", (), 2000)
    assert who.sheet.supplies == {"Frag grenade": 3}


@pytest.mark.parametrize(
    "text",
    [
        "# Bo\n\n| DEX | STR |\n|---|---|\n| 3D+1 | 2D |",
        "```\nBo\nDEX   STR\n3D+1  2D\n```",
        "```ansi\n\x1b[1;32mBo\x1b[0m\n\x1b[34mDexterity\x1b[0m 3D+1, Strength 2D\n```",
        "Bo\nDex/Str: 3D+1/2D",
        "Bo\nDexterity\t3D+1\nStrength\t2D",
        "Bo\nType: Pack animal, Dexterity 3D+1, Strength 2D",
    ],
)
def test_layouts(text):
    who = draft(text).who
    assert (who.name, codes(who.sheet)) == ("Bo", {"Dexterity": "3D+1", "Strength": "2D"})


def test_an_attribute_of_pips_alone_is_raised_with_a_note():
    found = draft("Moss Grub\nType: Grub DEXTERITY +2 PERCEPTION 1D+1 STRENGTH +2")
    assert codes(found.who.sheet) == {"Dexterity": "1D", "Perception": "1D+1", "Strength": "1D"}
    assert "“Dexterity +2”, “Strength +2”" in " ".join(found.notes)


def test_a_weapon_that_gear_only_speaks_of_is_not_carried():
    sheet = draft("Bo\nStrength 3D\nEquipped With:\n• Sockets. They often hold a lamp, knife, or drill.").who.sheet
    assert (sheet.weapons, len(sheet.gear)) == ((), 1)
