"""Importing a character again loses nothing unasked."""

import pytest

FFG = "fill Rix\nBrawn 2, Agility 3, Soak 2, Wounds 12, Strain 11\nSkills: Cool 1\nXP 40"
D6 = "fill Rix\nDexterity 3D, blaster 4D, Strength 2D, Character Points: 20"
PASTE = "cy: /character paste"


@pytest.fixture
async def advanced(ffg):
    await ffg(PASTE, f"cy: {FFG}", "cy: click Save", "cy: /character set stats:xp 40")
    await ffg(
        "cy: /character advance skill:Cool career:true",
        "cy: /character advance skill:Toughened row:1",
        "cy: /character advance skill:dedication brawn row:1",
        "cy: /character weapon name:Vibroknife",
    )
    return ffg


async def test_what_a_pc_has_gained_since_is_listed_and_kept(advanced):
    before = advanced.who("Rix")
    preview = await advanced(PASTE, f"cy: {FFG}")
    assert all(gain in preview for gain in ("Toughened 1", "Brawn 3", "Cool 2", "Vibroknife"))
    await advanced("cy: click Save")
    assert advanced.who("Rix") == before


async def test_or_the_file_is_taken_as_it_is(advanced):
    await advanced(PASTE, f"cy: {FFG}", "cy: click Use only the file")
    sheet = advanced.who("Rix").sheet
    assert (sheet.skills, sheet.talents, sheet.weapons, sheet.wound_threshold) == ({"Cool": 1}, {}, (), 12)


async def test_a_newer_file_still_raises_a_rank(advanced):
    await advanced(PASTE, f"cy: {FFG.replace('Cool 1', 'Cool 4')}", "cy: click Save")
    assert advanced.who("Rix").sheet.skills == {"Cool": 4}


async def test_a_d6_pc_keeps_their_pips_and_does_not_get_their_price_back(d6):
    await d6(PASTE, f"cy: {D6}", "cy: click Save", "cy: /character advance skill:blaster")
    before = d6.who("Rix")
    assert "blaster 4D+1, 16 Character Points" in await d6(PASTE, f"cy: {D6}")
    await d6("cy: click Save")
    assert d6.who("Rix") == before


async def test_a_first_edition_skill_is_read_as_its_successors(d6):
    await d6(PASTE, f"cy: {D6}, Mechanical 3D, starship piloting 6D", "cy: click Save")
    assert str(d6.who("Rix").sheet.codes["space transports"]) == "6D"


async def test_an_npc_is_replaced_or_joined_by_a_second_as_the_gm_says(ffg):
    block = "fill Thug (Rival)\nBrawn 3, Soak 4, Wounds {}"
    await ffg("/character paste", block.format(12), "click Save")
    preview = await ffg("/character paste", block.format(15))
    assert (preview.title, preview.buttons) == ("Update Thug?", ["Save", "Keep both", "Add to library", "Cancel"])
    await ffg("click Keep both")
    assert (ffg.wounds("Thug"), ffg.wounds("Thug 2")) == ((0, 12), (0, 15))


async def test_saving_several_shows_nobodys_sheet_under_anothers_name(ffg):
    blocks = "Thug (Rival)\nBrawn 3, Soak 7, Wounds 12\n\nBoss (Rival)\nBrawn 2, Soak 9, Wounds 15"
    card = await ffg("/character paste", f"fill {blocks}", "click Pick all", "click Save")
    assert ("Thug" in card.title, "Boss" in card.title, "Soak" in card) == (True, True, False)
    await ffg("click Bring on")
    assert not [who for who in ffg.characters() if who.offstage]


async def again(table, block):
    preview = await table(PASTE, f"cy: fill {block}")
    await table("cy: click Save")
    return preview


@pytest.mark.parametrize(
    ("made", "block", "listed"),
    [
        ("species:droid stats:cortosis, ability Amphibious", "Brawn 1, Soak 2, Wounds 11, Strain 11", "Droid, Amph"),
        (
            "species:human stats:toughened 2, grit 1, dedication (brawn)",
            "Brawn 3, Soak 3, Wounds 16, Strain 13",
            "Grit",
        ),
        ("species:wookiee stats:padded armor", "Brawn 3, Soak 3, Wounds 17, Strain 9", "Padded armor, Soak 5"),
        ("species:wookiee stats:padded armor", "Brawn 3, Soak 5, Wounds 17, Strain 9", "Wookiee, Padded armor"),
        ("species:human stats:wounds +2, defense +1", "Brawn 2, Soak 2, Wounds 12, Strain 12", "Wounds 14, Melee def"),
        ("species:human stats:sixth sense, xp 30", "Brawn 2, Soak 2, Wounds 12, Strain 12, Defense 0/1", "Sixth Sense"),
    ],
)
async def test_a_barer_block_takes_nothing_and_doubles_nothing(ffg, made, block, listed):
    await ffg(f"cy: /character new-ffg name:Rix {made}")
    before = ffg.who("Rix").sheet
    assert listed in await again(ffg, f"Rix [PC] {block}")
    assert ffg.who("Rix").sheet == before


async def test_the_files_higher_brawn_counts_under_the_tables_armour(ffg):
    await ffg("cy: /character new-ffg name:Rix species:wookiee stats:padded armor")
    await again(ffg, "Rix [PC] Brawn 4, Soak 4, Wounds 17, Strain 9")
    assert ffg.who("Rix").soak == 6


async def test_a_weapon_keeps_its_upgrades(ffg):
    block = "Rix [PC] Brawn 3, Soak 3, Wounds 17, Strain 9. Equipment: Blaster pistol"
    await again(ffg, block)
    await ffg("cy: /character weapon name:Blaster pistol damage:8 crit:2 qualities:pierce 2")
    before = ffg.who("Rix")
    assert "Blaster pistol as upgraded" in await again(ffg, block)
    assert ffg.who("Rix") == before


async def test_a_d6_pc_keeps_armour_points_and_upgrades(d6):
    await d6(
        "cy: /character new-d6 name:Rix strength:3D stats:bounty hunter armor, fp 3, cp 7 weapon:Blaster pistol",
        "cy: /character weapon name:Blaster pistol damage:5D+1",
    )
    before = d6.who("Rix").sheet
    block = "Rix. STR 3D. Force Points: 1. Character Points: 5. Equipment: blaster pistol (4D)."
    assert "7 Character Points, 3 Force Points, Blaster pistol as upgraded, Bounty" in await again(d6, block)
    assert d6.who("Rix").sheet == before


async def test_points_that_a_newer_file_has_spent_are_not_given_back(d6):
    await again(d6, "Rix\nDexterity 3D, blaster 4D, Strength 2D, Character Points: 20")
    await again(d6, "Rix\nDexterity 3D, blaster 4D+1, Strength 2D, Character Points: 16")
    assert d6.who("Rix").sheet.character_points == 16


@pytest.mark.parametrize(
    ("rules", "block", "gun", "stats"),
    [
        (
            "ffg",
            "Skua\nSilhouette 4, Speed 3, Handling -1, Defense 1/-/-/1, Armor 3, Hull Trauma 20, System Strain 14",
            "Proton torpedo launcher",
            "armor +1, hull +3, strain +1, speed +1, handling 1, aft +1",
        ),
        (
            "d6",
            "Skua\nScale: Starfighter\nManeuverability: 1D\nSpace: 4\nHull: 4D\nShields: 1D",
            "Spike skill:starship gunnery damage:5D",
            "hull +1D, shields +1, maneuverability +1D, space 6",
        ),
    ],
)
async def test_the_partys_craft_keeps_what_was_fitted(table, rules, block, gun, stats):
    await table(f"/table setup rules:{rules}")
    await again(table, block)
    await table(f"cy: /character weapon character:Skua name:{gun}", f"cy: /character set character:Skua stats:{stats}")
    before = table.who("Skua")
    assert "kept from the table's sheet" in await again(table, block)
    assert table.who("Skua") == before


async def test_a_block_for_a_scene_leaves_a_namesake_with_none_alone(ffg):
    await ffg("/character new-ffg name:Guards kind:rival wounds:12 soak:4", "/stage on:Guards")
    await ffg("/character paste scene:Vault", "fill Guards [Rival] Brawn 2, Soak 2, Wounds 8", "click Save")
    assert [(who.scene, who.soak) for who in ffg.characters() if who.name == "Guards"] == [("", 4), ("Vault", 2)]
