"""The many ways in which a block or a file words one thing about a character."""

import pytest

from bot.rules.d6.weapons import damage_label
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.sheet import Armor
from bot.rules.ffg.stats import read_stats, with_stats
from tests.importers.samples import draft, parsed, reading


def ffg(lines, **request):
    return draft(f"Bo [Nemesis]\nBrawn 2, Soak 4, Wounds 9, Strain 9\n{lines}", **request)


def d6(lines):
    return draft(f"Bo\nDexterity 3D\nStrength 3D\n{lines}").who.sheet


@pytest.mark.parametrize(
    "lines",
    [
        "Talents: Adversary 1.\nDurable 2: -20 on injury rolls.",
        "Talents: Durable 2: -20 on injury rolls, or so, Adversary 1",
        "Talents:\nDurable 2 - 20 less on injury rolls\nAdversary: 1",
        "Talents:\nDurable 2: takes 20 off, as\nhe likes, on injury rolls.\nAdversary 1",
        "Talents: Adversary 1 (once), Durable 2.\nHe shrugs at all injury rolls.",
        "Durable 2: -20 on injury rolls.\nAdversary 1",
    ],
)
def test_a_talents_description_is_no_talent(lines):
    found = ffg(lines)
    assert found.who.sheet.talents == {"Adversary": 1, "Durable": 2}
    assert "injury rolls" in next(note for note in found.notes if note.startswith("Not used"))


@pytest.mark.parametrize(
    "line",
    [
        "Soak: 4 W/S: 17, 18 M/R Def: 0, 1",
        "Wounds/Strain 17/18, Soak 4, Def 0/1, a big man",
        "Soak 4, WT/ST: 17 | 18, Def 0/1",
        "Soak 4, Wound/Strain Threshold: 17, 18, Def 0/1",
        "Soak 4 W: 17 S: 18 Def 0/1",
        "Soak/W/S: 4/17/18, Def 0/1",
    ],
)
def test_paired_labels(line):
    sheet = draft(f"Bo\nBrawn 2\n{line}").who.sheet
    assert (sheet.soak, sheet.wound_threshold, sheet.strain_threshold) == (4, 17, 18)
    assert (sheet.melee_defense, sheet.ranged_defense) == (0, 1)


@pytest.mark.parametrize(
    ("written", "characteristic"),
    [("(Will)", "Willpower"), ("[Ag]", "Agility"), ("- Cun", "Cunning"), ("(Int)", "Intellect"), ("(Pr.)", "Presence")],
)
def test_a_skills_characteristic_may_be_shortened(written, characteristic):
    sheet = ffg(f"Skills: Lightsaber {written} 3\nSaber (Lightsaber {written}; Damage 7; Critical 2)").who.sheet
    assert (sheet.skills, sheet.rolled_with) == ({"Lightsaber": 3}, {"Lightsaber": characteristic})
    assert [(weapon.skill, weapon.damage) for weapon in sheet.weapons] == [("Lightsaber", 7)]


@pytest.mark.parametrize(
    "line",
    [
        "Snare: Ranged (Heavy); Damage -; Crit -; Medium; Ensnare 3.",
        "Snare (Ranged [Heavy]; Damage \N{EM DASH}; Critical \N{EM DASH}; Range [Medium]; Ensnare 3)",
        "Snare - Ranged (Heavy), Dam N/A, Crit none, Medium, Ensnare 3",
        "Snare (Ranged [Heavy]; no damage; Range Medium; Ensnare 3)",
        "|Weapon|Skill|Damage|Crit|Range|Special|\n|-|-|-|-|-|-|\n|Snare|Ranged (Heavy)|-|-|Medium|Ensnare 3|",
    ],
)
def test_a_weapon_with_no_damage(line):
    found = ffg(f"Equipment:\n{line}")
    (snare,) = found.who.sheet.weapons
    assert (snare.name, snare.damage, snare.adds_brawn, snare.crit, snare.range) == ("Snare", 0, False, None, "medium")
    assert snare.qualities == {"Ensnare": 3}
    assert not any(note.startswith("Not used") for note in found.notes)


@pytest.mark.parametrize(
    ("written", "skills"),
    [
        ("Ranged (Heavy) or Gunnery 2", ["Ranged (Heavy)", "Gunnery"]),
        ("Melee 2 or Brawl 2", ["Melee", "Brawl"]),
        ("Melee/Brawl 2", ["Melee", "Brawl"]),
        ("Ranged (Light or Heavy) 2", ["Ranged (Light)", "Ranged (Heavy)"]),
        ("Knowledge (Lore, Outer Rim) 2", ["Knowledge (Lore)", "Knowledge (Outer Rim)"]),
        ("Charm -\nCool 2\nMelee: -", ["Cool"]),
    ],
)
def test_one_skill_or_another(written, skills):
    assert ffg(f"Skills: {written}").who.sheet.skills == dict.fromkeys(skills, 2)
    minion = draft(f"Bo [Minion]\nBrawn 2, Soak 3, Wounds 4\nSkills: Vigilance, {written.replace(' 2', '')}.").who
    assert [*minion.sheet.skills] == ["Vigilance", *skills]


@pytest.mark.parametrize(
    "line",
    [
        "Abilities: Heal (Force Power): mends a friend, by touch.",
        "Abilities: Heal [Force power] - mends a friend",
        "Abilities: Force Power (Heal)",
        "Abilities: Force Power: Heal: mends a friend, by touch.",
        "Talents: Heal Force power",
        "Heal (Force Power): mends a friend",
        "Force Powers: Force Heal",
    ],
)
def test_a_force_power_however_it_is_tagged(line):
    sheet = ffg(line).who.sheet
    assert (sheet.powers, sheet.abilities, sheet.talents) == ({"Heal": 1}, (), {})


def test_a_powers_upgrades():
    found = ffg("Force Powers: Move (Strength 2, hurl, Range 1)")
    assert found.who.sheet.powers == {"Move": 1, "Move strength": 2, "Move hurl": 1}
    assert "Not used: “Range 1”." in found.notes


def test_ffg_weapons_by_model_by_count_and_as_a_choice():
    found = ffg("Equipment: Z-9 blaster rifle, blaster pistol holster, 3 frag grenades, vibroknife or truncheon")
    rifle, grenades, *others = found.who.sheet.weapons
    assert (rifle.name, rifle.damage, found.who.sheet.supplies[grenades.name]) == ("Z-9 blaster rifle", 9, 3)
    assert [weapon.name for weapon in others] == ["Vibroknife", "Truncheon"]


@pytest.mark.parametrize("printed", [4, 6])
def test_feral_strength_counts_once_whether_or_not_printed_damage_has_it(printed):
    found = ffg(f"Talents: Feral Strength 2\nTruncheon (Melee; Damage {printed}; Critical 5)")
    assert found.who.sheet.weapons[0].damage == 4


def wearing_again(who):
    return with_stats(who.sheet, read_stats("armored clothing", who.sheet, minion=False), minion=False)


@pytest.mark.parametrize(
    "gear",
    [
        "Equipment: armored clothing, comlink",
        "Equipment: Armoured clothing (+1 soak, +1 defence)",
        "Armor: flak coat (Defense 1, Soak 1)",
        "Gear: comlink and old armored clothing",
    ],
)
def test_armour_is_part_of_the_printed_soak_and_defense(gear):
    who = ffg(f"Defense 1/1\n{gear}").who
    assert (who.soak, defense(who, close=True), defense(who, close=False)) == (4, 1, 1)
    assert (who.sheet.armor.soak, who.sheet.armor.defense, who.sheet.melee_defense) == (1, 1, 0)
    assert wearing_again(who).soak == 3


def test_a_printed_defense_outranks_the_armours():
    assert defense(ffg("Defense 0/0\nGear: armored clothing").who, close=True) == 0


def test_armour_given_in_stats_is_added_only_to_a_soak_that_has_no_room_for_it():
    assert ffg("", stats="padded armor").who.soak == 4
    assert draft("Bo\nBrawn 2, Soak 2, Wounds 9", stats="padded armor").who.soak == 4


def test_a_soak_given_with_and_without_armour():
    assert draft("Bo\nBrawn 2, Soak 2 (4 with armor), Wounds 9\nGear: padded armor").who.soak == 4


def actor(*items):
    stats = {"wounds": {"max": 12}, "soak": {"value": 4}}
    system = {"stats": stats, "characteristics": {"Brawn": {"value": 2}}}
    return {"name": "Bo", "type": "rival", "system": system, "items": [*items]}


def test_a_files_armour_is_part_of_its_soak():
    worn = {"name": "Vest", "type": "armour", "system": {"soak": {"value": 2}, "equippable": {"equipped": True}}}
    record = {"name": "Bo", "type": "Rival", "characteristics": {"Brawn": 2}, "derived": {"soak": 4, "wounds": 9}}
    hyperdrive = parsed("hyperdrive.json") | {"Soak": 4, "Armor": [{"Name": "Vest", "Soak": 2, "Equipped": True}]}
    for file in (actor(worn), record | {"gear": ["Comlink, vest (+2 soak)"]}, hyperdrive):
        who = draft(file).who
        assert (who.soak, who.sheet.armor) == (4, Armor("Vest", 2))


def test_a_foundry_attachments_active_modifiers_count():
    def modifier(name, active=True, **system):
        return {"name": name, "system": {"rank": 1, "active": active} | system}

    more_damage = {"a": {"mod": "damage", "value": 1}}
    fitted = [
        *map(modifier, ["Pierce Quality", "Accurate Quality", "Knockdown Quality", "Quiet"]),
        modifier("Vicious Quality", active=False),
        modifier("Damage", attributes=more_damage, rank=2),
    ]
    system = {
        "skill": {"value": "Gunnery"},
        "damage": {"value": 8},
        "crit": {"value": 3},
        "range": {"value": "Long"},
        "itemmodifier": [modifier("Pierce Quality"), modifier("Knockdown Quality")],
        "itemattachment": [{"name": "Barrel", "system": {"attributes": more_damage, "itemmodifier": fitted}}],
    }
    found = draft(actor({"name": "Long gun", "type": "weapon", "system": system}))
    (gun,) = found.who.sheet.weapons
    assert (gun.damage, gun.qualities) == (11, {"Pierce": 2, "Accurate": 1, "Knockdown": 1})
    assert "Attachments whose other effects are left to the table: “Quiet”." in found.notes


@pytest.mark.parametrize("name", ["Z-9 blaster carbine", "Dunmar Arms Z-9 blaster carbine", "Blaster carbine Z-9"])
def test_a_d6_weapon_under_its_models_name(name):
    sheet = d6(f"Weapons: {name}, blaster carbine power pack, a case for a blaster carbine")
    assert [(weapon.name, damage_label(weapon), weapon.ranges) for weapon in sheet.weapons] == [
        (name, "5D", (25, 50, 250))
    ]


@pytest.mark.parametrize(
    "lines",
    [
        "Running -\nSneak 4D\nHaggling -\nLifting 4D",
        "running \N{EM DASH}\nsneak 4D\nhaggling: -\nlifting 4D",
        "Running - Sneak 4D Haggling - Lifting 4D",
        "Running\n-\nSneak\n4D\nValue n/a\nLifting\n4D",
        "| Skill | Code |\n|-|-|\n| Running | - |\n| Sneak | 4D |\n| Haggling | - |\n| Lifting | 4D |",
    ],
)
def test_a_dash_is_no_d6_skill(lines):
    codes = {name: str(code) for name, code in d6(lines).codes.items()}
    assert codes == {"Dexterity": "3D", "Strength": "3D", "sneak": "4D", "lifting": "4D"}


@pytest.mark.parametrize("heading", ["Template", "Type", "Who", ""])
@pytest.mark.parametrize("stats", ["DEX | STR |\n| {} | 3D | 2D |", "Br | Soak | WT |\n| {} | 2 | 3 | 9 |"])
def test_a_tables_first_column_names_its_rows(heading, stats):
    header, row = stats.split("\n")
    found = reading("\n".join(["The mine", f"| {heading} | {header}", row.format("Guard"), row.format("R2-Clerk")]))
    assert [one.who.name for one in found.drafts] == ["Guard", "R2-Clerk"]


@pytest.mark.parametrize(
    "damage",
    ["(2D+2/5D stun)", "(2D+2 damage, 5D stun damage)", "(stun 5D; 2D+2)", "(2D+2 kill or 5D on stun)", "2D+2/5D stun"],
)
def test_a_d6_weapon_with_another_damage_on_stun(damage):
    sheet = d6(f"Equipment: needle pistol {damage}")
    assert [(weapon.name, damage_label(weapon), weapon.stun) for weapon in sheet.weapons] == [
        ("Needle pistol", "2D+2", "no"),
        ("Needle pistol (stun)", "5D", "only"),
    ]


def test_the_same_damage_on_stun_is_a_setting_and_a_stun_grenades_codes_are_bands():
    sheet = d6("Equipment: rod (STR+1D/STR+1D stun), flash grenade (4D/2D stun)")
    assert [(damage_label(weapon), weapon.stun) for weapon in sheet.weapons] == [
        ("STR+1D", "setting"),
        ("4D/2D", "only"),
    ]


def test_d6_codes_are_taken_without_armour_and_for_either_skill():
    codes = d6("Dodge 3D (4D without armor), blaster or firearms 5D, blaster - hold-out 6D").codes
    assert [str(codes[name]) for name in ("dodge", "blaster", "firearms", "blaster: hold-out")] == [
        "4D",
        "5D",
        "5D",
        "6D",
    ]


ROSTER = [
    ["Template", "DEX", "STR", "Key Skills"],
    ["Guard", "3D", "2D", "dodge 4D, hide 3D"],
    ["Clerk", "2D", "3D", ""],
]


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROSTER),
        "\n".join(map(";".join, ROSTER)),
        "\n \n".join(map("\t".join, ROSTER)),
        "\n| | | | |\n".join(f"|{'|'.join(row)}&nbsp;|" for row in ROSTER),
        "\n".join(map("\t".join, ROSTER)).removeprefix("Template"),
        "\n".join("\t".join(reversed(row)) for row in ROSTER),
    ],
)
def test_a_roster_as_a_spreadsheet_or_a_page_leaves_it(saved):
    guard, clerk = (one.who for one in reading(saved).drafts)
    assert (guard.name, clerk.name, str(clerk.sheet.strength)) == ("Guard", "Clerk", "3D")
    assert [str(guard.sheet.codes[skill]) for skill in ("dodge", "hide")] == ["4D", "3D"]
