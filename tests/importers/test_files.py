import pytest

from bot.rules.common.options import AttackOptions
from bot.rules.common.settings import Settings
from bot.rules.ffg.combat.making import plan
from bot.rules.ffg.combat.pool import defense
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from tests.importers.samples import FILES, draft, parsed, reading, weapons

HOOKED = ["adversaries.json", "hyperdrive.json", "foundry.json", "ffg.txt"]


def damage(who, weapon):
    game = game_for(Settings("ffg"), None)
    return plan(game.play(Fight(game=game)), AttackOptions(weapon=weapon), who, who).record.damage


def totals(who):
    return who.sheet.wound_threshold, who.sheet.strain_threshold, who.soak, who.sheet.characteristics["Brawn"]


@pytest.mark.parametrize(
    ("file", "source", "name", "kind", "expected"),
    [
        ("oggdude.xml", "OggDude", "Zoë D'arn", "pc", (15, 12, 6, 3)),
        ("oggdude-adversary.xml", "OggDude", "Dockhands", "minion", (5, None, 3, 3)),
        ("adversaries.json", "SW Adversaries", "Pit Boss Oré", "nemesis", (16, 13, 6, 4)),
        ("hyperdrive.json", "Hyperdrive", "Tam Orrel", "pc", (15, 12, 5, 3)),
        ("foundry.json", "Foundry", "Isk Varo", "pc", (13, 12, 4, 3)),
        ("ffg.txt", "a stat block", "Warden O'Déa", "rival", (12, None, 5, 3)),
    ],
)
def test_the_format_is_told_from_the_content(file, source, name, kind, expected):
    found = reading(FILES[file])
    who = found.drafts[0].who
    assert (found.source, who.name, who.kind, totals(who)) == (source, name, kind, expected)
    assert (who.wounds, who.strain) == (0, 0)


@pytest.mark.parametrize("file", FILES)
def test_everyone_can_attack_at_once(file):
    game = game_for(Settings("d6" if "d6" in file else "ffg"), lambda sides: sides // 2)
    for found in reading(FILES[file]).drafts:
        who = game.sheets.enlist(found.who).who
        ready = who.in_hand or next(iter(who.weapon_names), "Unarmed")
    assert game.attack(game.play(Fight(game=game)), AttackOptions(), who, who).weapon.name == ready


@pytest.mark.parametrize(
    ("file", "with_talent", "without", "soak"),
    [
        ("oggdude.xml", "<TalentRanks>1</TalentRanks>", "", 6),
        ("foundry.json", '"disabled": false', '"disabled": true', 4),
    ],
)
def test_soak_from_a_talent_is_kept(file, with_talent, without, soak):
    assert draft(FILES[file]).who.soak == soak
    assert draft(FILES[file].replace(with_talent, without)).who.soak == soak - 1


@pytest.mark.parametrize("file", HOOKED)
def test_a_melee_weapon_adds_its_bonus_to_brawn(file):
    who = draft(FILES[file]).who
    assert damage(who, "Cargo hook") == who.sheet.characteristics["Brawn"] + 2


@pytest.mark.parametrize("file", HOOKED)
def test_brawn_is_not_added_to_flat_damage(file):
    assert damage(draft(FILES[file]).who, "Shock prod") == 7


@pytest.mark.parametrize(("file", "melee", "ranged"), [("oggdude.xml", 1, 0), ("adversaries.json", 2, 1)])
def test_a_defensive_weapon_is_not_counted_twice(file, melee, ranged):
    who = draft(FILES[file]).who
    assert weapons(who)[who.in_hand].rating("Defensive") == 1
    assert (defense(who, close=True), defense(who, close=False)) == (melee, ranged)


def test_oggdude_character():
    found = draft(FILES["oggdude.xml"])
    sheet, notes = found.who.sheet, " ".join(found.notes)
    assert sheet.skills == {"Ranged (Light)": 2, "Lightsaber": 1}
    assert sheet.rolled_with == {"Lightsaber": "Willpower"}
    assert sheet.talents == {"Durable": 2, "Toughened": 1, "Enduring": 1}
    assert ([*weapons(found.who)], found.who.in_hand) == (["Holdout blaster", "Old Faithful"], "Old Faithful")
    assert all(word in notes for word in ("ZAPPER9", "Attachments"))
    assert "UNARMED" not in notes


def test_oggdude_adversary():
    found = draft(FILES["oggdude-adversary.xml"])
    sheet = found.who.sheet
    assert (sheet.skills, sheet.talents, sheet.droid, sheet.ranged_defense) == ({"Melee": 1}, {"Adversary": 2}, True, 1)
    assert "“Agility”" in found.notes[0]


def test_an_oggdude_character_is_known_by_its_key():
    origin = draft(FILES["oggdude.xml"]).who.origin
    assert draft(FILES["oggdude.xml"].replace("Zoë", "Captain")).who.origin == origin
    assert draft(FILES["oggdude.xml"].replace("0b1c", "ffff")).who.origin != origin


def test_adversaries():
    boss, guard, captain = reading(FILES["adversaries.json"]).drafts
    sheet, notes = boss.who.sheet, " ".join(boss.notes)
    assert sheet.skills == {"Melee": 3, "Ranged (Light)": 1, "Lightsaber": 2, "Knowledge (Underworld)": 1}
    assert (sheet.rolled_with, sheet.silhouette) == ({"Lightsaber": "Agility"}, 2)
    assert sheet.talents == {"Adversary": 2, "Parry": 3, "Parry (Improved)": 1, "Lethal Blows": 1, "Enduring": 1}
    assert sheet.abilities == ("Bad Temper",)
    assert [*weapons(boss.who)] == ["Cargo hook", "Shock prod", "Boss's pistol", "Blaster pistol"]
    assert weapons(boss.who)["Shock prod"].qualities == {"Stun": 3, "Stun Damage": 1}
    assert weapons(boss.who)["Shock prod"].crit is None
    for left_out in ("Underrworld", "Juggling", "Net caster", "Soup ladle", "Lucky Charm"):
        assert left_out in notes
    assert (guard.who.sheet.skills, guard.who.sheet.droid) == ({"Ranged (Heavy)": 1, "Brawl": 1}, True)
    assert (captain.who.kind, captain.kind_stated, captain.who.sheet.strain_threshold) == ("rival", False, None)


def test_a_superior_weapon_deals_its_printed_damage():
    assert damage(draft(FILES["adversaries.json"]).who, "Boss's pistol") == 7


def test_a_missing_rating_is_not_made_up():
    found = draft(FILES["adversaries.json"])
    assert weapons(found.who)["Boss's pistol"].qualities == {"Superior": 1}
    assert any("rating" in note and "“Stun”" in note for note in found.notes)


def test_hyperdrive():
    who = draft(FILES["hyperdrive.json"]).who
    sheet = who.sheet
    assert sheet.skills == {"Brawl": 3, "Sabacc": 2, "Cool": 1, "Knowledge (Outer Rim)": 1, "Vigilance": 1}
    assert (sheet.rolled_with, sheet.talents) == ({"Sabacc": "Cunning"}, {"Parry": 2, "Enduring": 1})
    assert (sheet.species, sheet.cortosis, sheet.ranged_defense) == ("Human", True, 1)
    assert [*weapons(who)] == ["Pocket gun", "Pocket gun 2", "Cargo hook", "Shock prod", "Unarmed"]
    assert weapons(who)["Pocket gun"].qualities == {"Stun Setting": 1, "Limited Ammo": 2}
    assert weapons(who)["Pocket gun 2"].qualities == {"Stun Damage": 1}
    assert damage(who, "Unarmed") == 3


@pytest.mark.parametrize("key", ["system", "data"])
def test_foundry(key):
    found = draft(FILES["foundry.json"].replace('"system":', f'"{key}":'))
    who, sheet = found.who, found.who.sheet
    assert (sheet.skills, sheet.talents) == ({"Melee": 2, "Ranged (Light)": 2}, {"Durable": 3, "Enduring": 1})
    assert (sheet.species, sheet.cortosis, sheet.count, who.in_hand) == ("Zabrak", False, 1, "Cargo hook")
    assert weapons(who)["Cargo hook"].qualities == {"Pierce": 2, "Knockdown": 1}
    assert weapons(who)["Shock prod"].qualities == {"Stun Damage": 1}
    assert "check them" in found.notes[0]


def test_foundry_minions():
    sheet = draft(parsed("foundry.json") | {"type": "minion"}).who.sheet
    assert (sheet.wound_threshold, sheet.count, sheet.strain_threshold, sheet.skills) == (4, 3, None, {"Melee": 1})


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("pit guard", ["Pit Guard"]),
        ("guard", ["Pit Guard", "Pit Guard Captain"]),
        ("ORE", ["Pit Boss Oré"]),
    ],
)
def test_a_name_narrows_a_file_with_many(name, expected):
    assert [found.who.name for found in reading(FILES["adversaries.json"], name=name).drafts] == expected


def test_a_long_file_offers_a_menu_full_and_names_those_it_cannot_read():
    guard = parsed("adversaries.json")[1]
    found = reading([guard | {"name": "Ghost", "derived": {}}, *(guard | {"name": f"Guard {n}"} for n in range(40))])
    assert len(found.drafts) == 24
    assert "“Ghost”" in found.notes[0]
    assert "first 25 of 41" in found.notes[1]


def test_a_name_names_a_lone_character():
    assert draft(parsed("hyperdrive.json") | {"Name": ""}, name=" Kira ").who.name == "Kira"


def test_what_does_not_fit_a_sheet_is_cut_and_named():
    boss = parsed("adversaries.json")[0]
    rack = [boss["weapons"][0] | {"name": f"Hook {n}"} for n in range(21)]
    found = draft(boss | {"name": "The Most Serene and Terrible Boss of the Lower Pits", "weapons": rack})
    assert (found.who.name, len(found.who.sheet.weapons)) == ("The Most Serene and Terrible Boss of the", 20)
    assert all(cut in " ".join(found.notes) for cut in ("Lower Pits", "Hook 20"))
