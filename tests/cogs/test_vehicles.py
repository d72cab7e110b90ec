"""`/vehicle` and its taps, and craft in the commands that take one, through the real bot in both games."""

import pytest

from bot.engine.commands import simulation
from bot.offline.lines import BadLine
from bot.rules.d6.events import CodeRolled
from bot.rules.d6.vehicles.events import CraftDamaged
from bot.rules.fight.combatant import Seat
from tests.table import exported, same_game


@pytest.fixture
async def krayt(ffg):
    """The party's freighter, flown by Kira with Dax at a gun, and a flight of four TIEs offstage."""
    await ffg(
        "ana: /vehicle new name:Krayt template:YT-1300",
        "ana: /vehicle crew vehicle:Krayt",
        "bo: /vehicle crew vehicle:Krayt",
        "/vehicle new name:Flight template:TIE count:4",
    )
    return ffg


@pytest.fixture
async def wing(d6):
    """The party's Y-wing, flown by Kell with Vessa at a gun, and two TIEs offstage."""
    await d6(
        "ana: /character set stats:starfighter piloting 5D, character points 3, perception 5D",
        "ana: /vehicle new name:Wing template:Y-wing",
        "/vehicle crew vehicle:Wing",
        "/vehicle new name:TIE template:TIE count:2",
    )
    return d6


def stations(table):
    return {who.name: who.aboard.station for who in table.characters() if who.aboard}


async def test_a_players_craft_is_the_partys_and_a_gms_waits_offstage(krayt):
    assert [(who.side, who.kind, who.offstage) for who in map(krayt.who, ("Krayt", "Flight"))] == [
        ("pc", "pc", False),
        ("npc", "minion", True),
    ]
    assert "Flight" not in await krayt("ana: /status")
    await krayt("bo: /character set character:Krayt stats:armor 4", "ana: /wound amount:2")
    assert (krayt.who("Krayt").soak, krayt.wounds("Kira")[0]) == (4, 2), "a craft is never a default character"
    await krayt.refuses("ana: /vehicle new name:Mine template:TIE side:npc", "Only a GM")
    await krayt.refuses("cy: /hit target:Krayt damage:9", "no character")


async def test_stations_are_taken_by_command_and_by_taps(krayt):
    assert stations(krayt) == {"Kira": "pilot", "Dax": "gunner"}
    await krayt.refuses("bo: /vehicle crew vehicle:Krayt station:pilot", "Kira is Krayt's pilot already")
    await krayt("bo: /status target:Krayt", "bo: click Engineer")
    assert krayt.who("Dax").aboard == Seat(krayt.who("Krayt").id, "engineer")
    await krayt("/encounter start", "click Leave Krayt")
    assert stations(krayt) == {}
    await krayt("click Board Krayt")
    assert stations(krayt) == {"Kira": "pilot", "Dax": "engineer"}


async def test_the_partys_ship_takes_two_lines_of_the_status(krayt):
    await krayt("/hit target:Krayt damage:5 successes:3", "/strain target:Krayt amount:2")
    lines = (await krayt("ana: /status")).text.splitlines()
    assert lines[-2:] == ["🟡 Krayt", "Hull 5/22 · System strain 2/15"]


@pytest.mark.parametrize(
    "line",
    [
        "/recover rest target:Krayt",
        "/recover stimpack target:Krayt",
        "/recover medicine target:Krayt healer:Dax",
        "/condition add target:Krayt name:prone",
        "/hazard kind:fall amount:short target:Krayt",
        "/check character:Krayt skill:Cool",
        "/character use character:Krayt",
    ],
)
async def test_a_personal_command_refuses_a_craft(krayt, line):
    await krayt.refuses(line, "is a craft")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/vehicle crew vehicle:Kira character:Dax", "not a craft"),
        ("/vehicle repair vehicle:Kira", "not a craft"),
        ("/hit target:Kira damage:5 arc:aft", "is not one"),
        ("/stun target:Krayt damage:5", "stun does nothing"),
        ("/attack character:Krayt target:Flight", "fired by those aboard"),
        ("/vehicle crew vehicle:Flight character:Dax", "its own crews"),
        ("bo: /vehicle act action:accelerate", "is for Krayt's pilot"),
        ("ana: /vehicle act action:major collision target:Flight", "ask a GM"),
        ("/vehicle new name:Hulk stats:silhouette 4", "armor, hull, strain"),
    ],
)
async def test_bad_input_is_refused_with_its_reason(krayt, line, reason):
    await krayt("/stage on:Flight")
    await krayt.refuses(line, reason)


async def test_a_gun_cannot_be_fired_by_someone_who_is_not_aboard(krayt):
    await krayt("bo: /vehicle crew vehicle:Krayt remove:true", "/stage on:Flight")
    await krayt.refuses("bo: /attack target:Flight weapon:dorsal", "Dax is not aboard")


async def test_rest_and_awards_pass_a_craft_by(krayt):
    await krayt(
        "/wound target:Krayt amount:4", "/wound target:Kira amount:1", "/recover rest days:7", "/session award xp:5"
    )
    assert (krayt.who("Krayt").wounds, krayt.who("Krayt").sheet.campaign.xp, krayt.wounds("Kira")[0]) == (4, None, 0)


async def test_removing_or_destroying_a_craft_says_what_becomes_of_those_aboard(krayt):
    assert "Krayt" in await krayt("/character remove character:Krayt")
    assert (stations(krayt), krayt.state("Kira")) == ({}, "")
    lost = await krayt("/undo", "/fate target:Krayt outcome:dies")
    assert "Destroyed" in lost.title
    assert (lost.text.lower().count("lost with krayt"), krayt.state("Kira")) == (2, "Dead")
    await krayt("/undo")
    assert (stations(krayt), krayt.state("Kira")) == ({"Kira": "pilot", "Dax": "gunner"}, "")


async def test_a_round_of_a_dogfight_is_all_taps(krayt):
    await krayt("/encounter start", "ana: /encounter join rolled:3s", "/encounter join character:Flight rolled:2s")
    await krayt("bo: /encounter join rolled:s", "/next character:Kira")
    await krayt("ana: click Start at Full Speed")
    assert "Evasive Maneuvers" in await krayt("ana: click Evasive")
    await krayt("ana: click End turn")
    krayt.dice.show(2, 2, 2, 1, 1, 1)
    hit = await krayt("click Krayt", "click Roll")
    assert (hit.title, "Target's Evasive Maneuvers" in hit) == ("Krayt: 6 hull trauma", True)
    await krayt("click End turn", "bo: click Craft", "bo: click Gun: Ventral")
    krayt.dice.show(4, 4, 4, 1, 1)
    assert "Ventral laser" in await krayt("bo: click Flight", "bo: click Roll")
    landed = await krayt("click Apply")
    assert (landed.title, "armor" in landed, "Hull" in landed) == ("Flight: 3 of 4 left", False, False)


async def test_an_engineers_most_pressing_repair_is_one_tap(krayt):
    await krayt("bo: /vehicle crew vehicle:Krayt station:engineer", "/crit target:Krayt rolled:95")
    await krayt("/encounter start", "bo: /encounter join", "/next")
    krayt.dice.show(4, 4, 1, 1, 1)
    assert (await krayt("bo: click Repair: Engine Damaged")).title == "Krayt: Engine Damaged repaired"
    assert await krayt.suggest("/vehicle repair", "what", "ma") == ["Manual repairs"]


async def test_a_hidden_crafts_controls_give_nothing_away(krayt):
    await krayt("/vehicle new name:Ace template:X-wing kind:nemesis", "/strain target:Ace amount:3")
    turn = await krayt("/encounter start", "/encounter join character:Ace", "/next")
    assert not [
        label
        for label in turn.options + turn.buttons
        if "Repair" in label or "system strain" in label or "torp" in label
    ]
    await krayt("bo: /attack target:Ace rolled:s 3a", "bo: click Disable")
    assert (await krayt("click Apply")).options[:3] == ["Weapon 1", "Weapon 2", "Sensors"]
    await krayt("bo: click Weapon 2")
    assert "Disabled (Proton torpedoes)" in krayt.statuses("Ace")


async def test_craft_and_all_that_holds_of_them_survive_an_export(krayt):
    await krayt("/crit target:Krayt rolled:85", "/encounter start", "ana: /vehicle act action:punch it")
    await krayt("/stage on:Flight", "bo: /attack target:Flight rolled:s")
    game = await exported(krayt)
    await krayt("gm in #elsewhere: /table restore file:table.json")
    assert same_game(await exported(krayt, "elsewhere"), game)


async def test_a_volley_stops_for_the_pilots_dodge(wing):
    asked = await wing("/attack character:TIE target:Wing")
    assert asked.buttons[0].startswith("Dodge · ")
    await wing.refuses("bo: click Dodge", "waits for Kell")
    wing.dice.show(5, 6, 6, 6, 6, 6, 6)
    assert "dodge 41" in await wing("ana: click Dodge")
    assert wing.statuses("Wing")["Dodge"] == 41


async def test_a_pilots_defend_is_the_crafts_dodge_and_holds_against_a_hit_that_waits(wing):
    await wing("ana: /defend rolled:5", "/attack character:TIE 1 target:Wing rolled:20")
    assert len(wing.waiting()) == 1
    await wing.refuses("bo: /defend character:Wing", "another player's")
    await wing("ana: /defend rolled:20")
    assert str(wing.event(CodeRolled).throw.code) == "6D"
    await wing("ana: click Character Point")
    assert (wing.waiting(), wing.who("Kell").round.dodge) == ([], None)


async def test_a_d6_pilots_turn_is_all_taps(wing):
    await wing("/encounter start", "ana: /encounter join", "/next", "ana: click Craft", "ana: click Speed: high")
    wing.dice.show(2, 1, 1, 1, 1, 1, 1)
    assert (await wing("ana: click Craft", "ana: click Move")).title == "Wing: Move · 14 units, slipping −1D"
    wing.dice.show(2)
    assert (await wing("ana: click Character Point")).title == "Wing: Move · 14 units"


async def test_d6_damage_is_mended_by_a_roll_or_by_the_gms_word(wing):
    wing.dice.show(6)
    assert (await wing("/wound target:Wing amount:9")).title == "Wing: Heavily damaged"
    assert wing.event(CraftDamaged).result == "2 Moves lost"
    await wing("/hit target:Wing damage:14 resist:14", "/hit target:Wing damage:14 resist:14 qualities:ion")
    assert "mended" in (await wing("bo: /vehicle repair rolled:15")).title
    await wing("/heal target:Wing injury:shields", "/condition remove target:Wing name:ionized")
    assert wing.statuses("Wing") == {}
    await wing.refuses("/heal target:Wing stamina:3", "heal nothing")


@pytest.mark.parametrize("clicks", [["click Board"], ["ana: click Board", "bo: click Board"]])
async def test_the_helm_is_kept_for_the_best_pilot_as_the_party_boards(ffg, clicks):
    await ffg("bo: /character set stats:agility 6, piloting space 3", "ana: /vehicle new name:Krayt template:YT-1300")
    await ffg("/encounter start", *clicks)
    assert stations(ffg) == {"Kira": "gunner", "Dax": "pilot"}


async def test_with_a_fighter_each_everyone_is_a_pilot(d6):
    await d6("/character set character:Vessa stats:starfighter piloting 9D")
    await d6("ana: /vehicle new name:Red template:X-wing", "ana: /vehicle new name:Blue template:X-wing")
    await d6("/encounter start", "ana: click Board Red")
    assert stations(d6) == {"Kell": "pilot"}


async def test_nobody_lies_prone_at_their_station(ffg):
    await ffg("ana: /condition add name:prone", "ana: /condition add name:staggered")
    await ffg("ana: /vehicle new name:Krayt template:YT-1300", "ana: click Pilot")
    assert [held.name for held in ffg.who("Kira").conditions] == ["Staggered"]


async def test_only_the_pilot_dodges_for_a_craft(wing):
    await wing.refuses("bo: /defend", "Only its pilot can dodge")
    assert "Vessa" in await wing("bo: /defend skill:dodge")


@pytest.mark.parametrize("game", ["ffg", "d6"])
async def test_craft_and_guns_go_by_the_books_names_too(table, game):
    await table(
        f"/table setup rules:{game}", "/vehicle new name:Ace template:TIE fighter weapon:Proton torpedo launcher"
    )
    assert table.who("Ace").weapon_names == ("Laser cannons", "Proton torpedoes")


async def test_a_stock_crew_that_fires_under_a_named_pilot_says_so(krayt):
    await krayt("/character new-ffg name:Vex template:Bounty hunter", "/vehicle new name:Ace template:TIE")
    assert "not the pilot's" not in await krayt("/attack character:Ace target:Krayt")
    await krayt("/vehicle crew vehicle:Ace character:Vex")
    assert "not the pilot's" in await krayt("/attack character:Ace target:Krayt")
    assert "not the pilot's" not in await krayt("/attack character:Vex target:Krayt")


async def test_a_pc_aboard_a_gms_craft_sees_their_scan_and_steps_out_as_it_goes_offstage(krayt):
    await krayt("/vehicle new name:Taxi template:Lambda", "/stage on:Flight")
    await krayt("/vehicle crew vehicle:Taxi character:Dax station:engineer")
    assert "Flight: hull threshold 24" in await krayt("bo: /vehicle act action:Scan target:Flight rolled:1 success")
    assert "Dax" in await krayt("/stage off:Taxi")
    assert stations(krayt) == {"Kira": "pilot"}


async def test_a_despair_empties_a_gun_but_not_a_battery(krayt):
    await krayt("/vehicle new name:Cruiser template:CR90")
    await krayt("/attack character:Cruiser target:Krayt rolled:1 failure 1 despair")
    with pytest.raises(BadLine):
        await krayt("click Out of ammo")
    await krayt("/attack character:Flight target:Krayt rolled:1 failure 1 despair", "click Out of ammo")
    assert krayt.who("Flight").wear[0].empty


async def test_boarders_are_simulated_on_foot(krayt, monkeypatch):
    monkeypatch.setattr(simulation, "FIGHTS", 40)
    await krayt("/character new-ffg name:Boarders template:Trooper count:4")
    await krayt("/vehicle crew vehicle:Krayt character:Boarders station:passenger", "/stage on:Flight")
    card = await krayt("/encounter simulate")
    assert "Against Boarders, on foot" in card
    assert "No result" not in card


@pytest.mark.parametrize(("game", "ship"), [("ffg", "Dorsal laser"), ("d6", "Laser turret")])
async def test_boarders_are_fought_in_taps_with_personal_weapons(table, game, ship):
    await table(
        f"/table setup rules:{game}", f"/character new-{game} name:Ren template:Bounty hunter kind:pc player:ana"
    )
    await table("ana: /vehicle new name:Krayt template:YT-1300", "ana: click Gunner")
    await table(f"/character new-{game} name:Raider template:Bounty hunter", "/vehicle new name:Ace template:TIE")
    await table("/vehicle crew vehicle:Krayt character:Raider station:passenger", "/stage on:Ace")
    await table("/encounter start", "ana: /encounter join", "/next", "ana: click Raider", "ana: click Roll")
    assert table.attacks()[-1].weapon.name == table.who("Ren").in_hand
    await table("/fate target:Raider outcome:dies", "/next", "ana: click Ace", "ana: click Roll")
    assert table.attacks()[-1].weapon.name == ship


async def test_odds_and_the_board_take_craft(krayt):
    await krayt("/stage on:Flight", "bo: /character set stats:agility 3, gunnery 2", "/hit target:Krayt damage:8")
    at_the_flight = await krayt("/odds character:Dax target:Flight")
    assert "Dorsal laser" in at_the_flight
    assert "70.0%" in at_the_flight  # Two yellow and a green, against two purple.
    assert "Hull 5/22" in await krayt("/board")


async def test_the_card_that_starts_an_encounter_has_eight_controls_at_most(krayt):
    card = await krayt("/encounter start", "ana: click Join")
    assert len(card.controls) <= 8
    assert {"Choose NPCs", "Leave Krayt"} <= set(card.options)
