"""Con, command, and calling on the dark side."""

import pytest

from bot.rules.d6.events import ForceRolled, OpponentRolled
from tests.cogs.d6.rolls import code

CALL = "ana: /force power:call on the dark side"


@pytest.mark.parametrize(("stats", "resists"), [("per 2D, con 7D", "7D"), ("per 4D, con 3D", "4D"), ("per 3D", "3D")])
async def test_a_con_is_resisted_with_the_better_of_con_and_perception(d6, stats, resists):
    await d6(f"bo: /character set stats:{stats}", "ana: /check skill:con against:Vessa")
    assert code(d6, OpponentRolled) == resists


async def test_command_is_not_opposed_unless_a_skill_is_named(d6):
    assert "How willing is Vessa" in await d6.attempt("ana: /check skill:command against:Vessa")
    card = await d6("ana: click Doubtful")
    assert ("against 20" in card, "Vessa" in card) == (True, False)
    await d6("ana: /check skill:command against:Vessa command")
    assert d6.event(OpponentRolled).skill == "command"


@pytest.mark.parametrize(
    ("stats", "rest", "rolled"),
    [
        ("per 3D", "", ("Perception", 15)),
        ("per 3D", " without harm", ("Perception", 30)),
        ("force sensitive", "", ("Perception", 10)),
        ("per 3D, control 1D", "", ("Perception", 10)),
        ("per 3D, control 1D", " skill:control", ("control", 10)),
    ],
)
async def test_anyone_may_call_on_the_dark_side(d6, stats, rest, rolled):
    await d6(f"ana: /character set stats:{stats}", CALL + rest)
    assert (d6.event(ForceRolled).skill, d6.event(ForceRolled).difficulty) == rolled


@pytest.mark.parametrize("adventure", ["/stamina", "/session award points:3", "ana: /character set stats:cp +3"])
async def test_a_new_adventure_forgets_earlier_calls(d6, adventure):
    await d6(f"{CALL} rolled:30", adventure, f"{CALL} rolled:30")
    assert d6.event(ForceRolled).difficulty == 15


async def test_its_force_point_is_on_top_of_ones_own(d6):
    await d6("ana: /character set stats:fp 1", f"{CALL} rolled:30", "ana: /check skill:dodge force_point:true")
    assert (code(d6), d6.who("Kell").sheet.force_points) == ("12D", 0)


async def test_failure_costs_points_or_a_die_of_the_callers_choice(d6):
    def kell():
        sheet = d6.who("Kell").sheet
        return sheet.character_points, *(str(sheet.codes[name]) for name in ("Dexterity", "Strength", "stamina"))

    await d6("ana: /character set stats:cp 5")
    d6.dice.show(4)
    await d6(f"{CALL} rolled:1")
    assert kell() == (1, "3D", "3D", "4D+2")
    await d6("ana: choose Strength")
    assert kell() == (5, "3D", "2D", "3D+2")
    await d6("ana: choose Dexterity")
    assert kell() == (5, "2D", "3D", "4D+2")


async def test_with_too_few_points_the_highest_code_pays_and_its_last_die_kills(d6):
    await d6("ana: /character set stats:str 1D+2, dex 1D, kno 1D, mec 1D, per 2D, tec 1D", f"{CALL} rolled:1")
    assert (str(d6.who("Kell").sheet.codes["Perception"]), d6.state("Kell")) == ("1D", "")
    await d6(f"{CALL} rolled:1")
    assert d6.state("Kell") == "Dead"


async def test_a_switch_that_is_off_is_no_foreign_option(d6):
    off = "autofire:false destiny:false combine:false stun:false force_point:false"
    await d6(f"bo: /attack target:Kell {off}", "bo: /check skill:dodge destiny:false", "/call skill:dodge fear:false")
    await d6("bo: /character set stats:cp 9", "bo: /character advance skill:blaster career:false")
    assert str(d6.who("Vessa").sheet.codes["blaster"]) == "4D+1"
