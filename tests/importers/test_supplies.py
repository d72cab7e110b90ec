"""Counts and credits, from each format that has gear."""

import pytest

from tests.importers.samples import FILES, draft, parsed


def test_oggdude():
    rows = [("STIMPACK", 3, ""), ("ERP", 0, ""), ("RELOAD", "many", ""), ("XYZ", 2, "Lucky dice"), ("UNKNOWN", 1, "")]
    gear = "".join(
        f"<CharGear><ItemKey>{key}</ItemKey><Count>{count}</Count><Rename>{name}</Rename></CharGear>"
        for key, count, name in rows
    )
    grenades = "<Weapons><CharWeapon><ItemKey>FRAGGR</ItemKey><Count>4</Count></CharWeapon>"
    sheet = draft(FILES["oggdude.xml"].replace("<Weapons>", f"<Gear>{gear}</Gear>{grenades}", 1)).who.sheet
    assert sheet.supplies == {"Frag grenade": 4, "stimpack": 3, "repair patch": 0, "reload": 1}
    assert sheet.gear == ("Lucky dice x2",)


def test_hyperdrive_lists_each_grenade_or_counts_them():
    grenade = {"Name": "Frag Grenade", "SkillKey": "RANGLT", "Damage": 8, "Range": "Short", "Quantity": 1}
    grenade |= {"Qualities": [{"Key": "LIMITEDAMMO", "Count": 1}]}
    gear = [{"Name": "Stimpack", "Quantity": 2}, {"Name": "Comlink", "Quantity": 1}]
    sheet = draft(parsed("hyperdrive.json") | {"Weapons": [grenade, grenade], "Gear": gear}).who.sheet
    assert (sheet.supplies, sheet.gear) == ({"Frag Grenade": 2, "stimpack": 2}, ("Comlink",))


@pytest.mark.parametrize(
    ("file", "name", "quantity"), [("foundry.json", "Stimpack", {"value": 4}), ("foundry-d6.json", "Medpac", 4)]
)
def test_foundry(file, name, quantity):
    actor = parsed(file)
    actor["items"].append({"name": name, "type": "gear", "system": {"quantity": quantity}})
    assert draft(actor).who.sheet.supplies == {name.lower(): 4}


def test_adversaries():
    record = parsed("adversaries.json")[0] | {"gear": ["Comlink, 2 stimpacks", "Extra reloads", "1,500 credits"]}
    sheet = draft(record).who.sheet
    assert (sheet.supplies, sheet.campaign.credits) == ({"stimpack": 2}, 1500)


def test_stat_blocks_count_only_what_they_number():
    gear = "Equipment: frag grenade, stun grenade x2, three stimpacks, 50 credits"
    sheet = draft(f"Vex [Rival]\nBrawn 2, Soak 3, Wounds 12\n{gear}").who.sheet
    assert (sheet.supplies, sheet.campaign.credits) == ({"Stun grenade": 2, "stimpack": 3}, 50)
    sheet = draft("Bo\nSTRENGTH 3D\nEquipment: grenades (5D), medpac (2), comlink").who.sheet
    assert (sheet.supplies, sheet.gear) == ({"medpac": 2}, ("comlink",))


@pytest.mark.parametrize("file", ["ffg.txt", "d6.txt"])
def test_typed_stats_add_to_a_file(file):
    who = draft(FILES[file], stats="7 thermal detonators").who
    assert (who.sheet.supplies["Thermal detonator"], who.weapon_names[-1]) == (7, "Thermal detonator")
