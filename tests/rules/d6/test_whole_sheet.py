"""What a sheet keeps besides codes, and the rules for specialisations, advanced skills and a table's own."""

import pytest

from bot.rules.common.options import CheckOptions, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6 import checks
from bot.rules.d6.combat.pool import skill_for
from bot.rules.d6.weapons import make_weapon
from tests.rules.d6.fighters import check, d6, fighter


def rolls(who, skill):
    return str(checks.combined(checks.modifiers(who, skill, CheckOptions(), d6().rulings)))


def changed(who, line):
    who = d6().sheets.set_stats(who, line)
    who.validate()
    return who


def test_a_sheet_keeps_what_players_write_on_it():
    sheet = fighter(
        "Move: 11/12 Dark Side Points 1, Force Sensitive? Yes, Force powers: Lightsabre combat, control pain, "
        "power Beast Trick, talent Old Debts 2, note owes Teemo 500 credits, Equipment: comlink, 2 medpacs, blast vest"
    ).sheet
    assert (sheet.move, sheet.dark_side_points, sheet.force_sensitive) == (11, 1, True)
    assert sheet.powers == ("Lightsaber combat", "Control pain", "Beast Trick")
    assert (sheet.abilities, sheet.notes) == (("Old Debts 2",), ("owes Teemo 500 credits",))
    assert (sheet.gear, sheet.supplies, sheet.armor.name) == (("comlink",), {"medpac": 2}, "Blast vest")


def test_no_takes_an_entry_off_and_an_entry_is_kept_once():
    who = fighter("gear comlink, rope, note owes Teemo, control pain, force sensitive")
    sheet = changed(who, "gear Comlink, no gear rope, no note owes, no power control pain, not force-sensitive").sheet
    assert (sheet.gear, sheet.notes, sheet.powers, sheet.force_sensitive) == (("comlink",), (), (), False)


def test_a_minus_takes_away_as_a_plus_adds():
    who = changed(fighter("cp 9, fp 2, dsp 2, blaster 5D"), "cp -4, fp −1, dsp -1, blaster -1, move +1")
    sheet = who.sheet
    assert (sheet.character_points, sheet.force_points, sheet.dark_side_points, sheet.move) == (5, 1, 1, 11)
    assert rolls(who, "blaster") == "4D+2"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("cp -1", "is at 0"),
        ("gear comlink, blastr 4D", "Did you mean blaster"),
        ("gear comlink, mvoe 10", "no skill"),
        ("power lightsaber combt", "Did you mean Lightsaber combat"),
        ("note", "cannot be empty"),
        ("note " + "x" * 201, "200 characters"),
        ("dark side points 51", "0 to 50"),
        (", ".join(f"note {nth}" for nth in range(41)), "limit is 40 notes"),
        ("no gear rope", "no entry"),
        ("dex -3D", "from 1D"),
        ("medicine +1D", "no code to add to"),
        ("strength (knowledge) 3D", "cannot be based on"),
        ("control (knowledge) 3D", "cannot be based on"),
    ],
)
def test_bad_entries_are_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        changed(fighter("tec 3D"), line)


def test_a_pip_of_an_attribute_lifts_its_skills_and_specialisations_but_no_advanced_skill():
    who = fighter("tec 2D+2, security 4D+2, security: locks 5D, (A) medicine 1D, shipwright (tec) 3D, blaster 4D")
    codes = {name: str(code) for name, code in changed(who, "technical +1").sheet.codes.items()}
    lifted = {"Technical": "3D", "security": "5D", "security: locks": "5D+1", "shipwright": "3D+1"}
    assert codes == {"Strength": "3D", "Dexterity": "3D", "medicine": "1D", "blaster": "4D", **lifted}


@pytest.mark.parametrize(
    ("specialisation", "weapon", "fits"),
    [
        ("blaster pistol", "Blaster pistol", True),
        ("blaster pistols", "DH-17 blaster pistol", True),
        ("blaster pistol", "Heavy blaster pistol", False),
        ("pistol", "Heavy blaster pistol", False),
        ("heavy blaster pistol", "Blaster pistol", False),
        ("heavy blaster", "DL-44 heavy blaster pistol", True),
        ("DL-44", "DL-44 heavy blaster pistol", True),
        ("hold-out", "Hold-out blaster", True),
        ("holdout blaster", "Hold-out blaster", True),
        ("rifle", "Blaster rifle", True),
        ("rifle", "Blaster carbine", False),
    ],
)
def test_a_specialisation_fits_its_own_weapon_only(specialisation, weapon, fits):
    who = fighter(f"blaster 4D, blaster ({specialisation}) 6D")
    skill = skill_for(make_weapon(WeaponOptions(weapon, "blaster", "4D"), ()), who)
    assert rolls(who, skill) == ("6D" if fits else "4D")


def test_a_specialisation_never_lowers_a_roll_and_neither_raises_the_other():
    who = changed(fighter("blaster 4D, blaster: pistol 5D", weapon="Blaster pistol"), "blaster +2D")
    assert str(who.sheet.codes["blaster: pistol"]) == "5D"
    assert (skill_for(who.weapon_in_hand, who), rolls(who, "blaster: pistol")) == ("blaster", "6D")


def test_an_advanced_skill_adds_to_its_prerequisite_and_never_falls_back():
    who = fighter("tec 4D, first aid 5D, (A) medicine 1D, droid repair 5D, (A) droid design (droid repair) 2D")
    assert [rolls(who, skill) for skill in ("first aid", "medicine", "droid repair")] == ["6D", "1D", "7D"]
    assert str(check(d6(2, 2), who, skill="droid design")[0].total) == "4"
    with pytest.raises(Refusal, match="cannot be rolled untrained"):
        rolls(fighter("tec 4D"), "medicine")


def test_a_skill_of_the_tables_own_is_hampered_like_its_attributes_others():
    who = fighter("juggling (dexterity) 5D, armor penalty 1D")
    assert rolls(who, "juggling") == "4D"
    assert changed(who, "juggling 0").sheet.based_on == {}


def test_a_jedi_reads_as_the_books_print_one():
    sheet = fighter(
        "Force Skills: Control 4D, Sense 3D+2, Force Powers: Control: accelerate healing, concentration, "
        "Sense: beast trick, Control and Sense: lightsaber combat, This character is Force-sensitive, Force Points: 2"
    ).sheet
    assert sheet.powers == ("Accelerate healing", "Concentration", "Beast trick", "Lightsaber combat")
    assert (str(sheet.codes["control"]), sheet.force_sensitive, sheet.force_points) == ("4D", True, 2)


def test_brackets_thousands_and_model_numbers_end_no_entry():
    sheet = fighter(
        "Special Abilities: Rage (+2D Strength, -2D all else), Natural armor, Medicine (A) 2D, "
        "space transports: YT-1300 transports 6D, gear: bowcaster (4D), Stock YT-1300, note: owes 25,000 credits, cp+4"
    ).sheet
    assert sheet.abilities == ("Rage (+2D Strength, -2D all else)", "Natural armor")
    assert (sheet.gear, sheet.notes) == (("bowcaster (4D)", "Stock YT-1300"), ("owes 25,000 credits",))
    assert (list(sheet.codes)[2:], sheet.character_points) == (["medicine", "space transports: yt-1300 transports"], 4)
