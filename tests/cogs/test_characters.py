import pytest

SHEET = "wounds:10 strain:10 soak:2"


async def test_a_player_owns_what_they_make_and_a_gm_gives_it_away_or_keeps_it(ffg):
    await ffg(f"/character new-ffg name:Given {SHEET} player:@cy", f"/character new-ffg name:Kept {SHEET}")
    assert "played by @ana" in await ffg("/character show character:Kira")
    assert "played by @cy" in await ffg("cy: /character show")
    assert "played by the GM" in await ffg("/character show character:Kept")


async def test_a_player_makes_only_pcs_for_themself(ffg):
    await ffg.refuses(f"ana: /character new-ffg name:Pet kind:rival {SHEET}", "Only a GM")
    await ffg.refuses(f"ana: /character new-ffg name:Gift player:@bo {SHEET}", "Only a GM")
    await ffg.refuses(f"/character new-ffg name:Twins count:2 kind:pc {SHEET}", "kind")


@pytest.mark.parametrize(
    "line",
    [
        "/crit target:Dax",
        "/wound target:Dax amount:1",
        "/strain target:Dax amount:1",
        "/heal target:Dax wounds:1",
        "/condition add name:prone target:Dax",
        "/condition remove name:prone target:Dax",
        "/check skill:Cool character:Dax",
        "/roll dice:yy character:Dax",
        "/attack target:Kira character:Dax",
        "/recover strain target:Dax",
        "/character set stats:brawn 9 character:Dax",
        "/character weapon name:Vibroknife character:Dax",
        "/character rename character:Dax name:Fool",
        "/character remove character:Dax",
        "/character use character:Dax",
        "/character transfer character:Dax player:@ana",
    ],
)
async def test_nobody_changes_someone_elses_character(ffg, line):
    await ffg.refuses(f"ana: {line}", "another player's character")


@pytest.mark.parametrize(
    "line",
    [
        "/fate target:Kira outcome:dies",
        "/round",
        "/stamina",
        "/encounter start",
        "/encounter end",
        "/recover rest",
        "/recover bacta",
        "/destiny light:9",
        "/table export",
        "/table delete",
    ],
)
async def test_some_commands_are_the_gms(ffg, line):
    await ffg.refuses(f"ana: {line}", "Only a GM")


@pytest.mark.parametrize("typed", ["Séla Vo'rn", "sela vo’rn", "  SELA   VO'RN ", "\ufeffsela", "se", "Se\u0301la"])
async def test_names_ignore_case_accents_and_spacing_and_accept_a_unique_prefix(ffg, typed):
    await ffg(f"/character new-ffg name:Séla Vo'rn {SHEET}")
    await ffg(f'/wound amount:1 target:"{typed}"')
    assert ffg.wounds("Séla Vo'rn") == (1, 10)


async def test_an_ambiguous_or_unknown_name_is_never_guessed(ffg):
    await ffg(f"/character new-ffg name:Kiran kind:pc {SHEET}")
    await ffg.refuses("/wound amount:1 target:ki", "Kira or Kiran")
    await ffg.refuses("/wound amount:1 target:Kyra", "Did you mean Kira")
    await ffg("/wound amount:1 target:kira")
    assert (ffg.wounds("Kira"), ffg.wounds("Kiran")) == ((1, 12), (0, 10))


async def test_a_name_is_unique_and_within_its_limit(ffg):
    await ffg.refuses(f"/character new-ffg name:kíra {SHEET}", "Kira already")
    await ffg.refuses("/character rename character:Dax name:KIRA", "already")
    await ffg.refuses(f"/character new-ffg name:{'x' * 41} {SHEET}", "40 characters")
    await ffg.refuses(f"/character new-ffg name:\u200b {SHEET}", "cannot be empty")


async def test_count_makes_numbered_npcs_after_those_already_there(ffg):
    await ffg(*["/character new-ffg name:Guard template:Officer count:2"] * 2)
    assert await ffg.suggest("/status", "target", "guard") == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]


async def test_a_table_holds_a_hundred(ffg):
    await ffg.refuses("/character new-ffg name:Guard template:Officer count:99", "100 characters")


async def test_a_template_copies_the_sheet_and_not_the_harm(ffg):
    await ffg("/wound target:Dax amount:5")
    await ffg("/character new-ffg name:Twin template:dax")
    assert (ffg.wounds("Twin"), ffg.who("Twin").in_hand) == ((0, 14), "Blaster rifle")


async def test_whose_character_is_meant(ffg):
    await ffg.refuses("/wound amount:1", "/character use")
    await ffg.refuses("cy: /wound amount:1", "You have no character")
    await ffg(f"ana: /character new-ffg name:Spare {SHEET}")
    await ffg.refuses("ana: /wound amount:1", "Kira or Spare")
    await ffg("ana: /character use character:Spare", "/character use character:Dax")
    await ffg("ana: /wound amount:1")
    assert ffg.wounds("Spare") == (1, 10)
    await ffg("/wound amount:1")
    assert ffg.wounds("Dax") == (1, 14)
    await ffg("ana: /character transfer character:Spare player:@bo")
    await ffg("ana: /wound amount:1")
    assert ffg.wounds("Kira") == (1, 12)


async def test_rename_keeps_everything_else(ffg):
    await ffg("ana: /wound amount:4", "ana: /character rename character:Kira name:Kira Sol")
    assert (ffg.names(), ffg.wounds("Kira Sol")) == (["Kira Sol", "Dax"], (4, 12))


async def test_a_removed_character_comes_back_whole(ffg):
    await ffg("ana: /wound amount:4", "ana: /character remove character:Kira")
    assert ffg.names() == ["Dax"]
    await ffg("ana: /undo")
    assert ffg.wounds("Kira") == (4, 12)


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("/wound target:Kira amount:-3", "from 0 to 9,999"),
        ("/wound target:Kira amount:10000", "from 0 to 9,999"),
        ("/hit target:Kira damage:-3", "from 0 to 9,999"),
        (f"/hit target:Kira damage:{'9' * 150}", "from 0 to 9,999"),
        ("/crit target:Kira modifier:-1000", "from -999"),
        (f"/fate target:Kira outcome:dies reason:{'x' * 201}", "200"),
    ],
)
async def test_a_number_or_text_past_its_limit_names_the_limit(ffg, line, limit):
    await ffg.refuses(line, limit)


async def test_suggestions(ffg):
    await ffg("/crit target:Kira rolled:37", "/condition add name:Soaked target:Kira")
    assert await ffg.suggest("/hit", "target") == ["Kira", "Dax", "party"]
    assert await ffg.suggest("/check", "character", user="bo") == ["Dax"]
    assert (await ffg.suggest("/attack", "weapon", "BLAST", user="bo"))[0] == "Blaster rifle"
    assert await ffg.suggest("/character new-ffg", "species", "twilek") == ["Twi'lek"]
    assert await ffg.suggest("/character new-ffg", "template", "dark") == ["Dark adept", "Gundark"]
    assert await ffg.suggest("/check", "skill", "ranged") == ["Ranged (Light)", "Ranged (Heavy)"]
    assert await ffg.suggest("/condition add", "name", "pr") == ["Prone"]
    assert await ffg.suggest("/condition remove target:kira", "name") == ["Stinger", "Soaked"]
    assert await ffg.suggest("/heal", "injury", user="ana") == ["Stinger"]
    assert await ffg.suggest("/heal target:nobody", "injury") == []
    assert await ffg.suggest("/encounter join", "skill", "c") == ["Cool", "Vigilance"]


async def test_with_no_table_there_are_no_suggestions(table):
    assert await table.suggest("/hit", "target") == []
