import pytest

from bot.rules.d6.codes import Code
from bot.rules.d6.sheet import Armor
from bot.rules.d6.weapons import damage_label
from tests.importers.gm_notes import GM_NOTES, expected, summed_up
from tests.importers.samples import FILES, draft, reading, weapons

THUG = "Dock Thug: All stats are 2D except: Strength 3D, brawling 4D. Move: 10. Knife (STR+1D)."
KETT = "Lt. Kett. DEX 3D, dodge 4D+1, KNO 2D, MEC 2D, PER 3D, STR 3D+1, TEC 1D. Equipment: blaster rifle (5D)."


def codes(who):
    return {name: str(code) for name, code in who.sheet.codes.items()}


def test_d6_attribute_lines():
    found = draft(FILES["d6.txt"])
    who, sheet = found.who, found.who.sheet
    assert who.name == "Néa O'Vessa"
    assert codes(who) == {
        "Dexterity": "3D+1",
        "Knowledge": "2D",
        "Mechanical": "3D",
        "Perception": "4D",
        "Strength": "2D+2",
        "Technical": "3D",
        "blaster": "5D",
        "blaster: hold-out": "6D",
        "brawling parry": "4D+2",
        "stamina": "4D",
        "melee combat": "4D",
        "repulsorlift operation": "4D",
        "swoop operation": "3D+2",
        "medicine": "1D",
        "first aid": "5D",
    }
    assert sheet.armor == Armor("Riot armor", Code(2), Code(1), Code(1))
    assert (sheet.character_points, sheet.force_points) == (7, 1)
    assert [(weapon.name, weapon.skill, damage_label(weapon), weapon.ranges) for weapon in sheet.weapons] == [
        ("Hold-out blaster", "blaster: hold-out", "3D", (4, 8, 12)),
        ("Merr-Sonn heavy blaster pistol", "blaster", "5D+1", (8, 20, 40)),
        ("Vibroblade", "melee combat", "STR+3D (max 6D)", ()),
        ("Frag grenade", "grenade", "5D/4D/3D/2D", (7, 20, 40)),
    ]
    assert (sheet.move, sheet.gear) == (10, ("comlink",))
    assert sheet.supplies == {"Frag grenade": 2, "medpac": 1}
    assert found.notes == ("Not used: “+1D first aid”.", "Gear whose dice are left to the table: “medpac”.")


def test_d6_default_with_exceptions():
    who = draft(THUG).who
    assert (who.name, who.in_hand) == ("Dock Thug", "Knife")
    assert [codes(who)[name] for name in ("Dexterity", "Strength", "brawling")] == ["2D", "3D", "4D"]


def test_d6_paragraph():
    who = draft(KETT).who
    assert (who.name, who.in_hand) == ("Lt. Kett", "Blaster rifle")
    assert [*codes(who).values()] == ["3D", "4D+1", "2D", "2D", "3D", "3D+1", "1D"]


def test_d6_interleaved_columns_and_codes_in_armour():
    who = draft("Guard\nDEXTERITY 3D (2D) PERCEPTION 2D + 1\nDodge Search 4D\nBlaster 4D (3D) STRENGTH 3D").who
    assert codes(who) == {"Dexterity": "3D", "Perception": "2D+1", "search": "4D", "blaster": "4D", "Strength": "3D"}


@pytest.mark.parametrize(
    ("item", "skill", "damage", "stun"),
    [
        ("blaster pistol", "blaster", "4D", "setting"),
        ("lightsaber 5D", "lightsaber", "5D", "no"),
        ("claws (STR+2)", "brawling", "STR+2", "no"),
        ("boat hook (STR + 1D+1)", "melee combat", "STR+1D+1", "no"),
        ("crowd blaster (6D stun damage)", "blaster", "6D", "only"),
        ("zapper (damage 4D)", "Dexterity", "4D", "no"),
    ],
)
def test_d6_weapons(item, skill, damage, stun):
    (weapon,) = draft(f"Bo. Strength 3D. Equipment: {item}").who.sheet.weapons
    assert (weapon.skill, damage_label(weapon), weapon.stun) == (skill, damage, stun)


@pytest.mark.parametrize(
    ("item", "physical", "energy", "penalty"),
    [
        ("stormtrooper armour", "2D", "1D", "1D"),
        ("plate (+1D+2 physical and energy)", "1D+2", "1D+2", "0D"),
        ("old armor (+1D to Strength to resist damage, −2 to Dexterity)", "1D", "1D", "+2"),
        ("macrobinoculars (+1D to search)", "0D", "0D", "0D"),
    ],
)
def test_d6_armour(item, physical, energy, penalty):
    sheet = draft(f"Bo. Strength 3D. Equipment: {item}").who.sheet
    assert [str(code) for code in (sheet.armor.physical, sheet.armor.energy, sheet.armor.penalty)] == [
        physical,
        energy,
        penalty,
    ]
    assert sheet.codes == {"Strength": Code(3)}


def test_blocks_between_blank_lines_are_a_choice():
    found = reading("\n\n".join([FILES["d6.txt"].replace("\nKNOW", "\n\nKNOW"), THUG, KETT]))
    assert [one.who.name for one in found.drafts] == ["Néa O'Vessa", "Dock Thug", "Lt. Kett"]


@pytest.mark.parametrize(
    ("text", "by_gm", "kind"),
    [
        (KETT, False, "pc"),
        (KETT, True, "npc"),
        (f"[PC] {KETT}", True, "pc"),
        ("Bo: Brawn 2, soak 3, wounds 9, strain 8", False, "pc"),
        ("Bo: Brawn 2, soak 3, wounds 9, strain 8", True, "nemesis"),
        ("Bo: Brawn 2, soak 3, wounds 9", True, "rival"),
        ("Bo\nType: Rival\nBrawn 2, soak 3, wounds 9, strain 8", True, "rival"),
        ("Bo: Brawn 2, soak 3, wounds 5. Skills (group only): Melee, Ranged (Light).", True, "minion"),
    ],
)
def test_kind(text, by_gm, kind):
    assert draft(text, by_gm=by_gm).who.kind == kind


def test_ffg_block():
    found = draft(FILES["ffg.txt"])
    sheet = found.who.sheet
    assert [*sheet.characteristics.values()] == [3, 2, 2, 2, 3, 1]
    assert sheet.skills == {"Melee": 2, "Ranged (Heavy)": 2, "Knowledge (Outer Rim)": 1, "Vigilance": 1}
    assert sheet.talents == {"Adversary": 1, "Lethal Blows": 2, "Enduring": 1}
    assert (sheet.melee_defense, sheet.ranged_defense, sheet.silhouette, sheet.droid) == (1, 0, 2, True)
    assert [*weapons(found.who)] == ["Blaster rifle", "Cargo hook", "Shock prod", "Heavy blaster pistol"]
    rifle = sheet.weapons[0]
    assert (rifle.skill, rifle.damage, rifle.crit, rifle.range) == ("Ranged (Heavy)", 9, 3, "long")
    assert rifle.qualities == {"Stun Setting": 1}
    assert "comlink" in " ".join(found.notes)


def test_ffg_lines_may_come_in_any_order():
    name, *lines = FILES["ffg.txt"].splitlines()
    clean = draft(FILES["ffg.txt"]).who
    for turn in range(len(lines)):
        who = draft("\n".join([*lines[turn:], *lines[:turn], f"Name: {name}"])).who
        assert (who.name, weapons(who), who.sheet.skills) == (clean.name, weapons(clean), clean.sheet.skills)
        assert (who.soak, who.sheet.talents) == (clean.soak, clean.sheet.talents)


def test_ffg_labels_need_no_commas():
    sheet = draft("**Bo**\nBRAWN 3 AGILITY 4 SOAK VALUE\n5 W. THRESHOLD 12 S. THRESHOLD 11 RANGED DEFENCE 1").who.sheet
    assert sheet.characteristics == {"Brawn": 3, "Agility": 4}
    assert (sheet.soak, sheet.wound_threshold, sheet.strain_threshold, sheet.ranged_defense) == (5, 12, 11, 1)


def test_a_range_of_endless_punctuation_is_read_as_a_quality():
    # The second mark becomes four when the text is normalised. `tests.benchmarks.patterns` times such texts.
    found = draft(
        "X\nBrawn 3, Soak 4, Wounds 12\nKnife (Melee; Damage 1; range " + ":" * 5000 + "\u2057" * 4900 + "a!a)"
    )
    assert [weapon.range for weapon in found.who.sheet.weapons] == ["engaged"]
    assert any(note.startswith("Weapon qualities left to the table: “range :::") for note in found.notes)


@pytest.mark.parametrize("layout", GM_NOTES)
def test_ffg_blocks_as_gms_note_them(layout):
    assert summed_up(draft(GM_NOTES[layout]["text"]).who) == expected(GM_NOTES[layout])


def test_headings_above_their_tables_begin_each_character():
    layouts = [
        "Markdown tables",
        "capital headings",
        "bold bullets with descriptions",
        "the books' boxes",
        "wiki marks",
    ]
    found = reading("\n\n".join(GM_NOTES[layout]["text"] for layout in layouts))
    assert [summed_up(one.who) for one in found.drafts] == [expected(GM_NOTES[layout]) for layout in layouts]


def test_each_row_of_a_roster_is_a_character():
    found = reading("| Name | Br | Soak | WT |\n|-|-|-|-|\n| Bo | 2 | 3 | 9 |\n| Jo | 4 | 5 | 14 |")
    assert [(one.who.name, one.who.soak, one.who.sheet.wound_threshold) for one in found.drafts] == [
        ("Bo", 3, 9),
        ("Jo", 5, 14),
    ]


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Bo\n3 2 2 2 2 1\nSoak 3, Wounds 9", "was taken for Brawn, Agility"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9, Def 1/2", "melee defense, then ranged"),
        ("Bo\nBrawn 2, Soak 3, Wounds 4/9", "a threshold of 9"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nSkills: Melee", "Taken for a minion"),
        ("Bo [Minion]\nBrawn 2, Soak 3, Wounds 9\nSkills: Melee 2", "ranks come from the size of the group"),
        ("Bo x3 [Rival]\nBrawn 2, Soak 3, Wounds 9", "one character and not 3"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nOld rifle (Dam 8, Crit 4, Long)", "“Old rifle” uses Ranged (Heavy)"),
        ("Bo\nBrawn 2, Soak 3, Wounds 9\nGear: blaster pistol (scoped)", "without what is in brackets"),
    ],
)
def test_ffg_assumptions_are_noted(text, note):
    assert note in " ".join(draft(text).notes)


def test_a_skill_after_a_defense_is_a_skill():
    sheet = draft("Bo\nBrawn 2 Soak 3 Wounds 9 Defense 1 Melee 2").who.sheet
    assert (sheet.melee_defense, sheet.ranged_defense, sheet.skills) == (1, 1, {"Melee": 2})


@pytest.mark.parametrize("stats", ["Brawn 2, Soak 3, Wounds 9", "Strength 3D"])
@pytest.mark.parametrize(
    "name", ["Agent Int 7", "AT-ST 2 Pilot", "BR-72", "ST-321", "Droid X4", "Shock Attack", "Heavy Armor", "The Source"]
)
def test_a_name_may_look_like_a_label(name, stats):
    assert draft(f"{name}\n{stats}").who.name == name


@pytest.mark.parametrize(
    "words", ["Capsule: A thug.", "Special Abilities:\nSlippery: Hard to hold.", "Force Powers: Rage"]
)
def test_d6_skills_and_equipment_may_follow_words(words):
    who = draft(f"Bo\nStrength 3D\n{words}\nBlaster 5D, dodge 4D\nBlaster pistol (4D)\nArmor: Blast vest").who
    assert codes(who) == {"Strength": "3D", "blaster": "5D", "dodge": "4D"}
    assert (weapons(who)["Blaster pistol"].skill, who.sheet.armor.name) == ("blaster", "Blast vest")


def test_a_number_that_wrapped_is_not_a_list():
    assert draft("Bo: Strength 3D. Character Points:\n2. Knife (STR+1D).").who.sheet.character_points == 2


def test_a_count_after_a_defense_is_a_count():
    who = draft("Bo\nBrawn 2, Soak 3, Wounds 9, Defense 1, 2 frag grenades").who
    assert (who.sheet.ranged_defense, who.in_hand) == (1, "Frag grenade")


def test_ffg_talents_abilities_and_the_force():
    found = draft(
        "Ila [Nemesis]\nA quiet farmer, with a past.\nBrawn 2, Soak 3, Wounds 14, Strain 12, Force Rating 2\n"
        "Talents: Feral Strength 2, Old Debts 1\nQuick Draw: draws a weapon, once a round\n"
        "Abilities: Night eyes: sees in the dark, and in fog\nForce Powers: Move, Sense (thoughts)"
    )
    sheet = found.who.sheet
    assert sheet.talents == {"Feral Strength": 2, "Old Debts": 1, "Quick Draw": 1}
    assert (sheet.abilities, sheet.force_rating, [*sheet.powers]) == (("Night eyes",), 2, ["Move", "Sense"])
    unused = "“draws a weapon, once a round”, “sees in the dark, and in fog”, “A quiet farmer”, “with a past”"
    assert f"Not used: {unused}, “thoughts”." in found.notes
