"""The simulator agrees with what can be known exactly, and follows the tactics that the manual states."""

import pickle
from collections import Counter

import pytest

from bot.engine.commands.simulation import SeededDice, Series
from bot.rules.common.options import AttackOptions, NewD6, NewFfg
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import attacking, crews
from bot.rules.fight.combatant import Outcome
from bot.rules.games import GAMES, game_for
from bot.rules.simulation.estimates import estimate, margin_of_error
from bot.rules.simulation.lineup import caveats, line_up
from bot.rules.simulation.trial import tactics_for
from tests.rules.fleet import Fleet
from tests.rules.simulation.cast import lined_up, played, seated, the_usual_cast, the_usual_fight

FIGHTS = 400


@pytest.mark.parametrize("rules", GAMES)
def test_one_attack_agrees_with_the_exact_odds(rules):
    """The target has no answer, and the weapon no quality, so the first turn is the attack that `/odds` works out."""
    if rules.startswith("ffg"):
        shooter = NewFfg(name="Kira", wounds=12, strain=12, soak=3, weapon="Blaster rifle", stats="agility 3")
        mark, options = NewFfg(name="Mark", kind="rival", wounds=7, soak=4), AttackOptions(dice="bb")  # It aims twice.
    else:
        shooter = NewD6(name="Kell", strength="3D", weapon="Blaster rifle", stats="blaster 5D")
        mark, options = NewD6(name="Mark", kind="npc", strength="2D", dexterity="1D"), AttackOptions()
    start = lined_up(seated(rules, [shooter], [mark], auto_crit=False))
    attacker, target = start.living
    exact = start.game.attack_odds(start.game.play(start), options, attacker, target, hidden=False).down
    dice, fell = SeededDice(1), 0
    start = replace(start, game=game_for(start.game.settings, dice))
    tactics = tactics_for(start.game)
    for _ in range(2_000):  # Twice as many, since a margin is passed one time in twenty.
        fell += tactics.is_out(tactics.take_turn(start, attacker, target).combatants[target.id])
    assert 0.1 < exact < 0.9
    assert abs(fell / 2_000 - exact) <= margin_of_error(1_000)


@pytest.mark.parametrize("rules", ["ffg-core", "d6"])
def test_mirrored_sides_come_out_even(rules):
    """PCs win ties for initiative in FFG, which is worth less than the margin."""
    party = the_usual_cast(rules)[0][:2]
    twins = [replace(pc, name=f"Evil {pc.name}", kind="nemesis" if rules == "ffg-core" else "npc") for pc in party]
    table = seated(rules, party, twins)
    for pc, twin in zip(table.living, table.living[2:], strict=False):  # Their Stamina Points were rolled apart.
        table = table.after(Outcome(replace(pc, id=twin.id, name=twin.name, kind=twin.kind, side="npc")))
    start = lined_up(table)
    found = estimate(start, played(start, FIGHTS))
    assert abs(found.won - 0.5) <= found.margin


def test_the_margin_is_wilsons():
    assert [round(100 * margin_of_error(fights), 1) for fights in (1_000, 100, 20)] == [3.1, 9.6, 20.1]


@pytest.mark.parametrize("rules", GAMES)
def test_the_results_do_not_depend_on_where_a_series_is_stopped(rules):
    start = the_usual_fight(rules)
    series, in_pieces = Series(start, 0), []
    while len(in_pieces) < 3:
        series = pickle.loads(pickle.dumps(series))
        in_pieces += series.play(1, seconds=0)
    assert in_pieces == played(start, 3)


def test_a_party_that_is_hurt_already_does_worse():
    table = seated("ffg", *the_usual_cast("ffg"))
    fresh = lined_up(table)
    for who in table.living[:4]:
        table = table.after(table.game.wound(who, 9))
    hurt = lined_up(table)
    assert estimate(hurt, played(hurt, 60)).won < estimate(fresh, played(fresh, 60)).won - 0.3


def test_those_who_cannot_harm_each_other_are_a_stalemate():
    bare = {"wounds": 10, "strain": 10, "soak": 3}
    start = lined_up(seated("ffg", [NewFfg(name="Kira", **bare)], [NewFfg(name="Post", kind="nemesis", **bare)]))
    assert {result.verdict for result in played(start, 2)} == {"stalemate"}
    assert [caveat.trouble for caveat in caveats(start)] == ["never attacks, having no weapon or Brawn"] * 2


def test_what_the_tactics_never_use_is_named():
    left_out = {caveat.name: caveat.left_out for caveat in caveats(the_usual_fight("ffg"))}
    assert [left_out.get(name) for name in ("Kira", "Dax", "Rowwk", "Sela")] == [
        ("Natural Marksman",),
        None,
        ("Sunder",),
        ("Move", "Sunder"),
    ]


def crewed(rules, ship, foe, **foes):
    fleet = Fleet(rules).craft("Ship", ship).craft("Foe", foe, **foes)
    return fleet.person("Kira").person("Dax").person("Tek")


def against(fleet, name):
    return line_up(fleet.fight, [fleet[name]])


@pytest.mark.parametrize(("rules", "kind"), [("ffg-core", "rival"), ("d6", "npc")])
def test_the_party_boards_against_starships_and_is_on_foot_against_anything_else(rules, kind):
    fleet = crewed(rules, "YT-1300", "TIE/ln", kind=kind).craft("Walker", "AT-ST", kind).person("Thug", kind=kind)

    def aboard(start):
        return [crews.station_of(who) for who in start.living if who.aboard]

    assert aboard(against(fleet, "Foe"))[:2] == ["pilot", "gunner"]
    assert aboard(against(fleet, "Walker")) == []
    fleet.rule(crews.board(fleet["Kira"], fleet["Ship"], None, fleet.fight.combatants))
    assert [aboard(against(fleet, name)) for name in ("Walker", "Thug")] == [["pilot"], []]


@pytest.mark.parametrize(
    ("rules", "kind", "gunners"), [("ffg-core", "nemesis", {"Dax", "Tek"}), ("d6", "npc", {"Dax"})]
)
def test_each_gun_has_one_gunner_and_the_craft_is_the_target(rules, kind, gunners, monkeypatch):
    shots, attack = Counter(), attacking.attack

    def watched(fight, options, attacker, target):
        shots[attacker.name, target.name] += 1
        return attack(fight, options, attacker, target)

    monkeypatch.setattr(attacking, "attack", watched)
    start = against(crewed(rules, "YT-1300", "X-wing", kind=kind), "Foe")
    found = estimate(start, played(start, 20))
    assert set(shots) == {("Foe", "Ship"), *((gunner, "Foe") for gunner in gunners)}
    assert [risk.name for risk in found.craft] == ["Ship"]
    assert "Proton torpedoes" in caveats(start)[-1].left_out


@pytest.mark.parametrize(("rules", "kind"), [("ffg-core", "rival"), ("d6-wounds", "npc")])
def test_a_freighter_is_no_match_for_a_star_destroyer(rules, kind):
    fleet = crewed(rules, "YT-1300", "TIE/ln", kind=kind)
    (name,) = [name for name in fleet.game.vehicles.templates if name.startswith("Imperial")]
    start = against(fleet.craft("Giant", name, kind), "Giant")
    assert estimate(start, played(start, 20)).won == 0


def test_there_must_be_two_sides():
    table = seated("ffg", *the_usual_cast("ffg"))
    for who in table.living[4:]:
        table = table.after(table.game.wound(who, 99))
    with pytest.raises(Refusal, match="None of those NPCs is up"):
        lined_up(table)
