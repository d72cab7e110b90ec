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
    assert (preview.title, preview.buttons) == ("Update Thug?", ["Save", "Keep both", "Cancel"])
    await ffg("click Keep both")
    assert (ffg.wounds("Thug"), ffg.wounds("Thug 2")) == ((0, 12), (0, 15))


async def test_saving_several_shows_nobodys_sheet_under_anothers_name(ffg):
    blocks = "Thug (Rival)\nBrawn 3, Soak 7, Wounds 12\n\nBoss (Rival)\nBrawn 2, Soak 9, Wounds 15"
    card = await ffg("/character paste", f"fill {blocks}", "click Pick all", "click Save")
    assert ("Thug" in card.title, "Boss" in card.title, "Soak" in card) == (True, True, False)
    await ffg("click Bring on")
    assert not [who for who in ffg.characters() if who.offstage]
