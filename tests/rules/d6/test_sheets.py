"""Lines of stats, armour, weapons and the stock NPCs."""

import pytest

from bot.rules.common.options import WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6.creation import STOCK
from bot.rules.d6.weapons import WEAPONS, damage_label, make_weapon
from tests.rules.d6.fighters import d6, fighter


@pytest.mark.parametrize(
    "line",
    [
        "blaster 5D+1, dodge 4D, character points 5",
        "Blaster 5d + 1 Dodge 4d CP 5",
        "BLASTER: 5d6+1; dodge=4D\ncharacter point 5.",
        "search 3D, blaster 5D+1, dodge 4D, cp 5, search 0",
    ],
)
def test_a_line_of_stats_reads_however_it_is_typed(line):
    sheet = d6().sheets.set_stats(fighter(), line).sheet
    codes = {name: str(code) for name, code in sheet.codes.items()}
    assert codes == {"Strength": "3D", "Dexterity": "3D", "blaster": "5D+1", "dodge": "4D"}
    assert sheet.character_points == 5


@pytest.mark.parametrize(
    ("line", "codes"),
    [
        ("armour 1D+1", "1D+1 1D+1 0D"),
        ("armor physical 2D, energy armor +2, armor penalty -1D", "2D +2 1D"),
        ("blast vest", "1D +1 0D"),
        ("combat jumpsuit", "1D +2 0D"),
        ("scout armour", "+2 +2 0D"),
        ("bounty hunter armor", "2D 1D 1D"),
        ("heavy battle armor", "2D 2D 2D"),
        ("stormtrooper armor, no armor", "0D 0D 0D"),
    ],
)
def test_armour_is_physical_energy_and_a_penalty(line, codes):
    armor = fighter(line).sheet.armor
    assert f"{armor.physical} {armor.energy} {armor.penalty}" == codes


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("blastr 5D", "Did you mean blaster"),
        ("blaster 5", "at least one die"),
        ("blaster", "needs its code"),
        ("cp 5D", "whole number"),
        ("strength 0", "needs Strength"),
        ("armor -1D", "Armour must be"),
        (", ,", "no stats"),
    ],
)
def test_bad_stats_are_refused(line, reason):
    with pytest.raises(Refusal, match=reason):
        d6().sheets.set_stats(fighter(), line).validate()


@pytest.mark.parametrize(
    ("typed", "label", "stun"),
    [
        ("STR +1", "STR+1", "no"),
        ("Strength+1D+2 (maximum: 6D)", "STR+1D+2 (max 6D)", "no"),
        ("8D (stun)", "8D", "only"),
        ("5D/4D/3D/2D", "5D/4D/3D/2D", "no"),
    ],
)
def test_damage_reads_as_the_books_write_it(typed, label, stun):
    weapon = make_weapon(WeaponOptions("Thing", skill="thrown weapons", damage=typed), ())
    assert (damage_label(weapon), weapon.stun) == (label, stun)


def test_lightsabre_means_a_characters_own_lightsaber_however_that_is_spelled():
    own = make_weapon(WeaponOptions("lightsabre", damage="6D"), ())
    assert (own.name, own.lightsaber) == ("Lightsaber", True)
    assert make_weapon(WeaponOptions("Lightsabre"), (own,)) == own
    assert d6().sheets.disarm(fighter(weapon="Lightsaber"), "lightsabre").who.sheet.weapons == ()


def test_no_catalogue_weapon_of_7d_or_more_has_a_stun_setting():
    with_setting = [weapon for weapon in WEAPONS.values() if weapon.stun == "setting"]
    assert {weapon.skill for weapon in with_setting} == {"blaster"}
    assert max(weapon.damage.dice for weapon in with_setting) == 6


@pytest.mark.parametrize("name", STOCK)
def test_a_stock_npc_is_whole_and_armed(name):
    who = STOCK[name]
    who.validate()
    assert (who.kind, who.in_hand) == ("npc", who.sheet.weapons[0].name)
    assert sum(code[0].isupper() for code in who.sheet.codes) == (3 if name == "Rancor" else 6)  # A beast has three.
