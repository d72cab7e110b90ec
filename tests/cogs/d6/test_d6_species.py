"""D6 species and their abilities, through the real bot."""

import pytest

from bot.importers import d6_text
from bot.importers.drafting import ImportOptions
from bot.importers.stat_blocks import Block
from bot.rules.d6.campaign.events import LimitTested
from bot.rules.d6.events import CodeRolled, DamageRolled, StaminaRolled
from bot.rules.d6.skills import ATTRIBUTES, SKILLS
from bot.rules.d6.species import ABILITIES, SPECIES
from tests.cogs.d6.rolls import against, code


async def born(table, species, more=""):
    await table(
        "/table setup rules:d6",
        f"ana: /character new-d6 name:Ren stats:species {species}, str 3D, dex 3D, per 3D, kno 2D{more}",
    )
    return table


def test_every_row_is_whole():
    assert {name for row in SPECIES.values() for name in row.abilities} == set(ABILITIES)
    assert {skill for row in ABILITIES.values() for skill in row.skills} <= {*SKILLS, *ATTRIBUTES}
    for row in SPECIES.values():
        assert all(least.in_pips < most.in_pips for least, most in map(row.limits, ATTRIBUTES))


async def test_a_species_brings_its_move_unless_one_is_typed(table):
    await born(table, "WOOKIE")
    assert "Berserker Rage" in await table("ana: /character show")
    for line, species, move in [
        ("species: ewok", "Ewok", 7),
        ("move 9, species jawa", "Jawa", 9),
        ("no species", "", 9),
    ]:
        await table(f"ana: /character set stats:{line}")
        assert (table.who("Ren").sheet.species, table.who("Ren").sheet.move) == (species, move)
    await table.refuses("ana: /character set stats:species trandosian", "Did you mean Trandoshan?")
    await table("ana: /character set stats:species gungan")
    assert table.who("Ren").sheet.species == "Gungan"


def test_a_pasted_block_names_its_species():
    sheet = d6_text.read(Block("Wicket", "", None, "Species: Ewok\nStrength 2D")).build("Wicket", ImportOptions()).sheet
    assert (sheet.species, sheet.move) == ("Ewok", 7)


async def test_advancement_knows_the_limits(table):
    await born(table, "ewok", ", move 9, cp 60")
    await table.refuses("ana: /character advance skill:move", "maximum of 9")
    await table("ana: /character advance skill:dexterity")
    assert table.event(LimitTested).maximum == "4D+2"


async def test_hardiness_adds_to_checks_and_not_to_stamina_points(table):
    await born(table, "zabrak")
    assert code(table, StaminaRolled) == "3D"
    await table("ana: /check skill:stamina")
    assert code(table) == "4D"


async def test_an_ability_for_some_rolls_is_named_in_use(table):
    await born(table, "sullustan")
    assert await table.suggest("/check skill:search", "use", "kee", "ana") == ["Keen Senses"]
    await table("ana: /check skill:search")
    assert code(table) == "3D"
    await table("ana: /check skill:search use:keen senses")
    assert code(table) == "5D"
    await table.refuses("ana: /check skill:dodge use:keen senses", "only for search")
    await table("ana: /character set stats:species human")
    await table.refuses("ana: /check skill:search use:keen senses", "none to choose")


@pytest.mark.parametrize(("species", "dodge"), [("mon calamari", "2D"), ("human", "3D")])
async def test_dry_air_hinders_those_who_need_it_damp(table, species, dodge):
    await born(table, species)
    await table("/condition add target:Ren name:dry air", "ana: /check skill:dodge")
    assert code(table) == dodge
    await table("ana: /check skill:languages")
    assert code(table) == "2D"


async def test_a_gamorrean_tries_a_failed_stamina_check_again(table):
    await born(table, "gamorrean")
    table.dice.show(2, 2, 2, 5, 5, 5)
    assert "second try" in await table("ana: /check skill:stamina difficulty:moderate")
    assert table.event(CodeRolled).throw.total == 15


async def test_heat_vision_sees_through_darkness_and_not_smoke(table):
    await born(table, "trandoshan")
    await table("/character new-d6 name:Thug template:Thug", "/stage on:all")
    await table("/condition add target:Thug name:darkness", "/condition add target:Thug name:smoke")
    await table("ana: /attack target:Thug weapon:blaster pistol")
    assert list(against(table)) == ["medium range", "light smoke"]


async def test_rage_from_the_turn_card_until_perception_calms_it(table):
    await born(table, "wookiee")
    await table("/character new-d6 name:Thug template:Thug", "/stage on:all")
    await table("/encounter start", "ana: /encounter join rolled:90", "click Add NPCs", "/next")
    await table("ana: click Berserker Rage")
    table.dice.show(2, 2)
    await table("ana: click Calm down")
    assert (code(table), table.who("Ren").has("Berserker Rage")) == ("2D", True)
    await table("/round", "ana: /attack target:Thug weapon:unarmed rolled:20")
    assert code(table, DamageRolled) == "5D"
    await table("/round")
    table.dice.show(6, 5, 5)
    await table("ana: click Calm down")
    assert not table.who("Ren").has("Berserker Rage")
    await table("/encounter end", "/condition add target:Ren name:enraged", "ana: /check skill:dodge")
    assert code(table) == "1D"
