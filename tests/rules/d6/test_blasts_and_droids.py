"""Who escapes a hit: a dodger from a blast, flesh from ion, a droid from stun. And whom a lightsaber's miss cuts."""

import pytest

from bot.rules.common.options import AidOptions, CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.d6.combat import parry, reactions
from bot.rules.d6.events import CodeRolled, DeathRolled, Unaffected
from bot.rules.d6.vehicles.events import CraftDamaged
from tests.rules.d6.fighters import only
from tests.rules.fleet import Fleet

HUGE = {"damage": "20", "resist": "10"}


def scene(rules="d6", weapon="Frag grenade"):
    return Fleet(rules).person("Rix", weapon=weapon).person("Kell").person("Artoo", stats="droid")


def dodging(fleet, name, total, *, full=False):
    play = fleet.game.play(fleet.fight)
    parry.defend(play, fleet[name], CheckOptions(rolled=str(total)), full=full)
    reactions.hold_defense(play, fleet[name].id)
    fleet.fight = play.fight
    return fleet


def is_hurt(fleet, name):
    return fleet.game.rulings.is_hurt(fleet[name]) or fleet[name].dead


@pytest.mark.parametrize(
    ("dodge", "full", "escapes"), [(12, False, False), (13, False, True), (2, True, False), (3, True, True)]
)
@pytest.mark.parametrize("late", [False, True])
def test_a_dodge_above_the_throw_escapes_and_changes_no_difficulty(dodge, full, escapes, late):
    fleet = scene() if late else dodging(scene(), "Kell", dodge, full=full)
    fleet.attack("Rix", "Kell", range="5", rolled="12")
    if late:
        dodging(fleet, "Kell", dodge, full=full)
    assert (fleet.record.difficulty, fleet.record.state) == (10, "missed" if escapes else "pending")


@pytest.mark.parametrize(("dodge", "hurt"), [(11, True), (12, False)])
def test_so_does_anyone_in_the_blast_of_a_miss_even_once_the_round_is_over(dodge, hurt):
    fleet = dodging(scene().arm("Rix", "Frag grenade", damage="30D/2D"), "Kell", dodge)
    fleet.attack("Rix", "Artoo", range="20", rolled="11").buy("Blast 30D", "Kell").round().land()
    assert is_hurt(fleet, "Kell") == hurt


def test_a_point_on_the_throw_can_beat_the_dodge():
    fleet = dodging(scene().set("Rix", "cp 1"), "Kell", 13).attack("Rix", "Kell", range="5", rolled="12")
    fleet.dice.show(1)
    assert fleet.buy("Character Point · attack").record.state == "pending"


@pytest.mark.parametrize(("dodge", "as_if"), [(2, "10"), (14, "14")])
def test_the_odds_know_of_a_dodged_blast(dodge, as_if):
    dodged = dodging(scene(), "Kell", dodge).odds("Rix", "Kell", range="5")
    assert dodged.hit == scene().odds("Rix", "Kell", difficulty=as_if).hit


@pytest.mark.parametrize("rules", ["d6", "d6-wounds"])
@pytest.mark.parametrize(
    "how",
    [
        {"weapon": "Ion pistol"},
        {"weapon": "Ion rifle"},
        {"weapon": "Ion grenade"},
        {"qualities": "ion"},
        {"damage": "20D ionization"},
    ],
)
def test_ion_harms_only_droids(rules, how):
    fleet = scene(rules).hit("Kell", **HUGE | how).hit("Artoo", **HUGE | how)
    assert (is_hurt(fleet, "Kell"), is_hurt(fleet, "Artoo")) == (False, True)


def test_ion_by_a_weapons_name_in_an_attack_a_blast_and_the_odds():
    fleet = scene().arm("Rix", "Jawa ionization gun", skill="grenade", damage="30D/2D")
    assert (fleet.odds("Rix", "Kell").damage, fleet.odds("Rix", "Kell", hidden=True).damage) == (0, 0)
    fleet.attack("Rix", "Kell", rolled="30").buy("Blast 30D", "Rix", "Artoo").land()
    assert [is_hurt(fleet, name) for name in ("Kell", "Rix", "Artoo")] == [False, False, True]


def test_a_name_that_only_holds_the_letters_is_no_ion_weapon():
    fleet = scene().arm("Rix", "Concussion rifle", skill="blaster", damage="5D")
    assert is_hurt(fleet.attack("Rix", "Kell", rolled="30", **HUGE).land(), "Kell")


def test_ion_between_people_and_craft():
    fleet = scene().craft("Bike", "74-Z speeder bike").hit("Bike", weapon="Ion rifle", **HUGE)
    assert [event.result for event in fleet.told(CraftDamaged)] == ["3D ionized"]
    assert is_hurt(fleet.hit("Artoo", weapon="Ion turret", **HUGE), "Artoo")
    with pytest.raises(Refusal, match="only on a craft"):
        fleet.hit("Kell", weapon="Ion turret", **HUGE)


def test_only_ion_stuns_a_droid():
    fleet = scene()
    assert fleet.hit("Artoo", stun=True, **HUGE).told(Unaffected)[-1] == Unaffected("stun")
    assert fleet.statuses("Artoo") == {}
    assert fleet.hit("Artoo", weapon="Ion pistol", stun=True, **HUGE).statuses("Artoo")["Stunned"] == 10


@pytest.mark.parametrize(
    ("name", "stats", "droid"),
    [
        ("Probe droid 2", "", True),
        ("Droid hunter", "", False),
        ("Probe droid", "not a droid", False),
        ("Kell", "species droid", True),
        ("Kell", "gear comlink, droid", False),
    ],
)
def test_who_is_a_droid(name, stats, droid):
    assert Fleet("d6").person(name, stats=stats)[name].is_droid == droid


def test_a_droid_neither_bleeds_nor_heals_but_is_repaired():
    fleet = scene().hit("Artoo", damage="28", resist="0")
    droid, game = fleet["Artoo"], fleet.game
    assert (fleet.state("Artoo"), fleet.round().told(DeathRolled)) == ("Mortally Wounded", [])
    assert [game.rest(droid, 9, bacta=bacta).who.stamina.points for bacta in (False, True)] == [-14, -14]
    game.aid(play := game.play(fleet.fight), AidOptions(aid="medpac", rolled="20"), droid, fleet["Rix"])
    assert only(CodeRolled, *play.story).skill == "droid repair"
    assert play[droid.id].stamina.points == 0


def test_a_lightsaber_that_misses_by_more_than_ten_cuts_its_wielder():
    fleet = scene(weapon="Lightsaber")
    assert fleet.attack("Rix", "Kell", rolled="10").record.state == "missed"
    fleet.attack("Rix", "Kell", rolled="9").land()
    assert (is_hurt(fleet, "Rix"), is_hurt(fleet, "Kell")) == (True, False)


def test_a_point_saves_the_wielder():
    fleet = scene(weapon="Lightsaber").set("Rix", "cp 1").attack("Rix", "Kell", rolled="9")
    fleet.dice.show(1)
    assert fleet.buy("Character Point · attack").record.state == "missed"
