from pathlib import Path

import pytest

from bot.rules.common.events import ActedAnyway, Reminded
from bot.rules.common.options import AidOptions, CheckOptions, HealOptions, JoinOptions
from bot.rules.common.refusal import Refusal
from bot.rules.ffg.events import CriticalRolled
from bot.rules.ffg.injuries import ROWS, row_for
from bot.rules.fight.destiny import DestinyLost
from tests.rules.ffg import cast
from tests.rules.ffg.cast import Duel, check_pool, core, critical, dice, game, give_aid, injured, make, told, turn

# Lowest and highest roll, name, severity, and what ends its effect.
TABLE = [
    (1, 5, "Minor Nick", 1, "now"),
    (6, 10, "Slowed Down", 1, "turn"),
    (11, 15, "Sudden Jolt", 1, "now"),
    (16, 20, "Distracted", 1, "turn"),
    (21, 25, "Off-Balance", 1, "check"),
    (26, 30, "Discouraging Wound", 1, "now"),
    (31, 35, "Stunned", 1, "turn"),
    (36, 40, "Stinger", 1, "check"),
    (41, 45, "Bowled Over", 2, "now"),
    (46, 50, "Head Ringer", 2, "encounter"),
    (51, 55, "Fearsome Wound", 2, "encounter"),
    (56, 60, "Agonizing Wound", 2, "encounter"),
    (61, 65, "Slightly Dazed", 2, "encounter"),
    (66, 70, "Scattered Senses", 2, "encounter"),
    (71, 75, "Hamstrung", 2, "encounter"),
    (76, 80, "Overpowered", 2, "now"),
    (81, 85, "Winded", 2, "encounter"),
    (86, 90, "Compromised", 2, "encounter"),
    (91, 95, "At the Brink", 3, "healing"),
    (96, 100, "Crippled", 3, "healing"),
    (101, 105, "Maimed", 3, "nothing"),
    (106, 110, "Horrific Injury", 3, "healing"),
    (111, 115, "Temporarily Lame", 3, "healing"),
    (116, 120, "Blinded", 3, "healing"),
    (121, 125, "Knocked Senseless", 3, "encounter"),
    (126, 130, "Gruesome Injury", 4, "nothing"),
    (131, 140, "Bleeding Out", 4, "healing"),
    (141, 150, "The End is Nigh", 4, "healing"),
    (151, 400, "Dead", 0, "now"),
]


def check(who, skill="Athletics"):
    return cast.check(game(), who, CheckOptions(skill=skill)).outcome


def healed(who):
    return game().heal(who, HealOptions(injury=who.unhealed[0].name)).who


def test_the_table_has_these_29_rows():
    assert len(ROWS) == len(TABLE) == 29
    for lowest, highest, name, severity, _ in TABLE:
        assert {(row_for(n).name, row_for(n).severity) for n in range(lowest, highest + 1)} == {(name, severity)}


@pytest.mark.parametrize(("lowest", "until"), [pytest.param(row[0], row[4], id=row[2]) for row in TABLE[:-1]])
def test_an_effect_ends_on_time_and_its_injury_counts_until_healed(lowest, until):
    who, rules = injured(make(), row_for(lowest).key), game()
    steps = {
        "now": lambda who: who,
        "turn": lambda who: turn(rules, who),
        "encounter": lambda who: rules.at(who, "encounter ends").who,
        "check": lambda who: check(who).who,
        "healing": healed,
    }
    for step, apply in steps.items():
        assert len(who.unhealed) == 1
        who = apply(who)
        if not who.active_injuries:
            assert (step, len(who.unhealed)) == (until, int(step != "healing"))
            break
    else:
        assert (until, who.unhealed) == ("nothing", [])
    if until in ("turn", "encounter"):
        assert check(injured(make(), row_for(lowest).key)).who.active_injuries


@pytest.mark.parametrize(
    ("key", "skills", "pool"),
    [
        ("off-balance", "Athletics Charm", "ggbppk"),
        ("stinger", "Athletics Charm", "ggbppp"),
        ("head-ringer", "Medicine Perception Intellect", "ggbppp"),
        ("head-ringer", "Athletics Stealth Charm Discipline", "ggbpp"),
        ("fearsome-wound", "Charm Discipline", "ggbppp"),
        ("fearsome-wound", "Athletics Stealth Medicine Perception", "ggbpp"),
        ("agonizing-wound", "Athletics Stealth", "ggbppp"),
        ("agonizing-wound", "Medicine Perception Charm Discipline", "ggbpp"),
        ("slightly-dazed", "Athletics Charm", "ggbppk"),
        ("scattered-senses", "Athletics Charm", "ggpp"),
        ("compromised", "Athletics Charm", "ggbppp"),
        ("maimed", "Athletics Charm", "ggbppk"),
        ("blinded", "Athletics Charm", "ggbrr"),
        ("blinded", "Perception Vigilance", "ggbrrp"),
    ],
)
def test_what_an_injury_does_to_an_average_check_with_a_boost(key, skills, pool):
    who = injured(make(), key)
    assert {check_pool(who, skill, difficulty="average", dice="b") for skill in skills.split()} == {dice(pool)}


def test_injuries_add_up_and_difficulty_is_added_before_it_is_upgraded():
    who = injured(injured(injured(make(), "stinger"), "compromised"), "blinded")
    assert check_pool(who, difficulty="easy") == dice("ggrrp")


def test_an_attack_is_a_check():
    fight = Duel(game(), make(), injured(make(id_=2, weapon="Blaster pistol"), "stinger")).attack()
    assert fight[2].active_injuries == []


@pytest.mark.parametrize("key", ["distracted", "hamstrung", "winded", "temporarily-lame"])
def test_what_people_must_honour_is_said_as_the_turn_begins(key):
    assert game().reminders(injured(make(), key)) == (Reminded(ROWS[key].name, ROWS[key].text),)


@pytest.mark.parametrize(("key", "words"), [("overpowered", "attack again"), ("crippled", "limb"), ("maimed", "limb")])
def test_what_needs_judgement_says_what_to_decide(key, words):
    (rolled,) = told(CriticalRolled, critical(game(), make(), ROWS[key].lowest - 1, 1))
    assert words in rolled.decide


def test_crippled_is_recalled_at_each_check():
    assert [event.name for event in told(Reminded, check(injured(make(), "crippled")))] == ["Crippled"]


def test_bare_dice_recall_an_injury_that_depends_on_the_characteristic():
    outcome = cast.check(game(), injured(make(), "head-ringer"), CheckOptions(dice="ggp")).outcome
    assert [event.name for event in told(Reminded, outcome)] == ["Head Ringer"]


@pytest.mark.parametrize(("kind", "harm"), [("pc", (0, 1)), ("rival", (1, 0))])
def test_minor_nick(kind, harm):
    who = injured(make(kind=kind), "minor-nick")
    assert (who.wounds, who.strain) == harm


def test_slowed_down():
    assert (make().acts_last, injured(make(), "slowed-down").acts_last) == (False, True)


def test_sudden_jolt_empties_the_hand_until_the_weapon_is_named():
    fight = Duel(game(), make(), injured(make(id_=2, weapon="Blaster pistol"), "sudden-jolt"))
    with pytest.raises(Refusal, match="nothing in hand"):
        fight.attack()
    assert fight.attack(weapon="Blaster pistol")[2].in_hand == "Blaster pistol"


@pytest.mark.parametrize(("kind", "colour"), [("pc", "light"), ("nemesis", "dark")])
def test_discouraging_wound(kind, colour):
    assert told(DestinyLost, critical(game(), make(kind=kind), 0, 26)) == [DestinyLost(colour)]


@pytest.mark.parametrize("key", ["stunned", "knocked-senseless"])
def test_the_injuries_that_stagger(key):
    who = injured(make(), key)
    assert [status.name for status in game().vitals(who).statuses] == ["Staggered"]
    assert told(ActedAnyway, check(who)) == [ActedAnyway("Staggered")]


def test_an_injury_suffered_during_a_turn_lasts_through_the_next():
    rules = game()
    who = rules.at(injured(rules.at(make(), "turn begins").who, "stunned"), "turn ends").who
    assert (who.has("Staggered"), turn(rules, who).has("Staggered")) == (True, False)


def test_bowled_over():
    who = injured(make(), "bowled-over")
    assert (who.has("Prone"), who.strain) == (True, 1)


def test_winded_forbids_a_parry():
    target, attacker = make("parry 1"), make(id_=2)
    assert list(Duel(game(), target, attacker).attack().offers) == ["Parry · 3 strain"]
    assert not Duel(game(), injured(target, "winded"), attacker).attack().offers


def test_at_the_brink_costs_a_strain_for_each_action_but_not_for_initiative():
    who = injured(make(id_=2), "at-the-brink")
    assert check(who).who.strain == 1
    assert Duel(game(), make(), who).attack()[2].strain == 1
    assert give_aid(game(), AidOptions(aid="medicine"), make(wounds=1), who).outcome.who.strain == 1
    assert game().enter(who, JoinOptions())[0].who.strain == 0


@pytest.mark.parametrize("key", ["horrific-injury", "gruesome-injury"])
def test_a_d10_picks_the_characteristic_that_is_lowered(key):
    picks = ["Brawn"] * 3 + ["Agility"] * 3 + ["Intellect", "Cunning", "Presence", "Willpower"]
    for d10, name in enumerate(picks, 1):
        who = injured(make(), key, d10)
        assert [other for other in dict.fromkeys(picks) if who.characteristic(other) == 1] == [name]
        assert (check_pool(who, name), who.soak) == (dice("g"), 2 if name == "Brawn" else 3)
        assert healed(who).characteristic(name) == (2 if key == "horrific-injury" else 1)


def test_a_characteristic_keeps_its_last_point():
    who = injured(injured(make(), "gruesome-injury", 1), "gruesome-injury", 1)
    assert (who.characteristic("Brawn"), who.soak) == (1, 2)


def test_a_replaced_limb_ends_maimed_for_good():
    assert game().end_effect(healed(injured(make(), "maimed")), "Maimed").who.injuries == ()


def test_bleeding_out_ticks_as_each_turn_begins():
    who = turn(game(), turn(game(), injured(make(), "bleeding-out")))
    assert (who.wounds, who.strain) == (2, 2)


@pytest.mark.parametrize(("wounds", "more", "criticals"), [(15, 1, 0), (16, 1, 1), (17, 4, 0), (11, 11, 2)])
def test_bleeding_out_brings_a_critical_for_every_five_wounds_past_the_threshold(wounds, more, criticals):
    outcome = game(27, 27).wound(injured(make(wounds=wounds), "bleeding-out"), more)
    assert [event.cause for event in told(CriticalRolled, outcome)] == ["bleeding"] * criticals


def test_a_critical_from_bleeding_is_rolled_again_if_it_is_bleeding():
    who = make(wounds=16)
    for key in ("bleeding-out", "stinger", "stinger", "stinger"):
        who = injured(who, key)
    (rolled,) = told(CriticalRolled, game(95, 91, 10).at(who, "turn begins"))
    assert (rolled.roll, rolled.name) == (10, "Head Ringer")


def test_the_end_is_nigh_kills_when_the_next_round_ends_unless_healed():
    rules = game()
    who = rules.at(injured(make(), "the-end-is-nigh"), "round ends").who
    assert not who.dead
    assert "this round" in rules.vitals(who).injuries[0].effect
    assert (rules.at(who, "round ends").who.dead, rules.at(healed(who), "round ends").who.dead) == (True, False)


@pytest.mark.parametrize(("roll", "dead"), [(90, False), (91, True)])
def test_each_unhealed_injury_adds_ten_and_151_is_death(roll, dead):
    who = make()
    for _ in range(6):
        who = injured(who, "overpowered")
    assert critical(game(roll), who, 0, None).who.dead == dead


def test_a_healed_permanent_injury_adds_nothing():
    (rolled,) = told(CriticalRolled, critical(game(), healed(injured(make(), "maimed")), 0, 37))
    assert rolled.total == 37


def test_nothing_more_befalls_the_dead():
    fight = Duel(core(100), make(), make("lethal blows 6", id_=2)).hit(damage="20", triumph=1, qualities="stun 3")
    assert (fight[1].dead, fight[1].strain, fight.offers) == (True, 0, {})


def test_the_manual_has_the_same_table():
    manual = (Path(__file__).parents[3] / "docs/rules-ffg.md").read_text(encoding="utf-8")
    for lowest, highest, name, severity, _ in TABLE[:-1]:
        assert f"| {lowest}–{highest} | {name} | {severity} |" in manual
