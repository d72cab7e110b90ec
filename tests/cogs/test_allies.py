"""An ally fights for the party, and is an NPC in every other way."""

import pytest

from tests.table import exported, same_game

both_games = pytest.mark.parametrize("rules", ["ffg", "d6"])


async def cast(table, rules):
    new, marked = f"/character new-{rules}", {"ffg": "wounds 71", "d6": "search 7D+1"}[rules]
    await table(
        f"/table setup rules:{rules}",
        f"ana: {new} name:Dax template:Bounty hunter kind:pc",
        f"{new} name:Guide template:Officer stats:{marked}, Side: Ally",
        f"{new} name:Vorn template:Officer",
    )


async def fight(table, *order):
    await cast(table, "ffg")
    joins = [f'/encounter join character:{name} rolled:"{4 - nth} success"' for nth, name in enumerate(order)]
    return await table("/encounter start", *joins, "click Begin")


@both_games
async def test_an_ally_waits_offstage_and_then_keeps_its_numbers(table, rules):
    await cast(table, rules)
    assert "Guide" not in await table("ana: /status")
    await table("/stage on:all")
    assert "Guide" in (await table("ana: /status")).text.partition("Allies")[2].partition("Others")[0]
    for line in ("/status", "/status target:Guide", "/character show character:Guide"):
        seen = await table.attempt(f"ana: {line}")
        assert "71" not in seen
        assert "7D+1" not in seen
    assert "an ally" in await table("/character show character:Guide")


@both_games
async def test_an_ally_is_the_gms_and_no_member_of_the_party(table, rules):
    await cast(table, rules)
    await table("/stage on:all")
    for line in ("/condition add name:prone target:party", "/call skill:Perception", "/session start"):
        assert "Guide" not in await table(line)
    await table.refuses("ana: /attack character:Guide target:Vorn", "GM's")
    await table.refuses("ana: /condition add name:prone target:Guide", "GM")
    aid = {"ffg": "stimpack", "d6": "medpac"}[rules]
    await table.refuses(f"ana: /recover {aid} target:Guide", "Ask a GM")
    await table("/character transfer character:Guide player:bo", "bo: /attack target:Vorn")
    await table.refuses("bo: /character set stats:side enemy", "Only a GM")


@both_games
async def test_only_an_npc_changes_sides(table, rules):
    await cast(table, rules)
    await table.refuses("/character set character:Dax stats:side enemy", "for NPCs")
    await table.refuses(f"bo: /character new-{rules} name:Low template:Officer kind:pc stats:side ally", "for NPCs")
    await table.refuses("/character set character:Vorn stats:side purple")
    assert "ally → enemy" in await table("/character set character:Guide stats:side enemy")
    await table("/character set character:Vorn stats:side ally" + {"ffg": ", strain 12", "d6": ""}[rules])
    await table("/character set character:Vorn stats:kind pc")
    assert (table.who("Guide").side, table.who("Vorn").is_npc, table.who("Vorn").offstage) == ("npc", False, False)


@both_games
async def test_an_ally_is_rolled_for_simulated_exported_and_not_cleared(table, rules, monkeypatch):
    monkeypatch.setattr("bot.engine.commands.simulation.FIGHTS", 5)
    await cast(table, rules)
    await table("/stage on:Guide")
    assert "Vorn" in await table("/encounter simulate")
    await table("/stage on:Vorn", "/encounter start", "ana: click Join", "click Add NPCs", "/next")
    before = await exported(table)
    await table("gm in #elsewhere: /table restore file:table.json")
    assert same_game(before, await exported(table, "elsewhere"))
    await table("/encounter end", "click Clear NPCs")
    assert (table.who("Guide").offstage, table.who("Vorn").offstage) == (False, True)


async def test_an_ally_takes_the_partys_slot_and_light_destiny_and_the_gm_spends_its_threat(table):
    await fight(table, "Dax", "Guide", "Vorn")
    await table("/destiny light:1 dark:0", "/next character:Guide")
    await table('/attack target:Vorn destiny:true rolled:"1 failure 2 threat"')
    assert "⚪0 ⚫1" in await table("/status")
    await table.refuses("ana: click Suffer strain", "Only a GM")


@pytest.mark.parametrize("turned", ["Vorn", "Guard"])
async def test_everybody_has_one_turn_in_the_round_in_which_an_npc_changes_sides(table, turned):
    await cast(table, "ffg")
    await table("/character new-ffg name:Guard template:Officer", "/encounter start")
    for successes, name in enumerate(("Dax", "Guard", "Vorn"), 1):
        await table(f'/encounter join character:{name} rolled:"{successes} success"')
    await table("click Begin", "/next character:Guard", f"/character set character:{turned} stats:side ally")
    assert "Round 1" in (await table("/next character:Vorn")).title
    assert "Round 1" in (await table("/next character:Dax")).title
    assert "Round 2" in (await table("/next")).title


async def test_an_import_keeps_an_ally_on_its_side(table):
    await cast(table, "ffg")
    (table.path.parent / "guide.txt").write_text(
        "Guide [Nemesis]\nBrawn 2 Agility 3 Intellect 2 Cunning 2 Willpower 2 Presence 2\nSoak 3 Wounds 14 Strain 12"
    )
    await table("/character import file:guide.txt", "click Save")
    assert (table.who("Guide").kind, table.who("Guide").is_ally) == ("nemesis", True)
