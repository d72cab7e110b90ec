import pytest

from bot.rules.common.events import CouldNotRest
from bot.rules.common.options import AidOptions, HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg.events import Convalesced, PoolRolled
from bot.rules.fight.combatant import Condition
from tests.dice import face
from tests.rules.ffg.cast import core, dice, game, give_aid, injured, make, told

MEDIC = make("intellect 3, medicine 2, mechanics 1", id_=2)
BLANK = 1
PASS = (face("ability", "s"), BLANK, BLANK)  # Two green dice against one purple.
FAIL = (BLANK, BLANK, BLANK)


def aid(kind, patient, healer=MEDIC, **options):
    return give_aid(game(), AidOptions(aid=kind, **options), patient, healer).last_told_of


def aid_pool(kind, patient, healer=MEDIC, **options):
    checked = give_aid(game(), AidOptions(aid=kind, **options), patient, healer)
    return told(PoolRolled, *checked.play.story)[0].pool


def rest(who, days, *script, bacta=False):
    return game(*script).rest(who, days, bacta=bacta).who


@pytest.mark.parametrize(
    ("kind", "stats", "wounds"), [("stimpack", "", [19, 15, 12, 10, 9]), ("patch", "droid", [21, 18, 15, 12, 9])]
)
def test_five_doses_a_day_which_heal_no_injury(kind, stats, wounds):
    who = injured(make(stats, wounds=24), "stinger")
    for left in wounds:
        who = aid(kind, who)
        assert who.wounds == left
    with pytest.raises(Refusal, match="once a day has passed"):
        aid(kind, game().at(who, "encounter ends").who)
    tomorrow = aid(kind, rest(who, 1))
    assert (tomorrow.wounds, len(tomorrow.injuries)) == (8 - (24 - wounds[0]), 1)


@pytest.mark.parametrize(
    ("kind", "patient", "reason"),
    [
        ("stimpack", make("droid", wounds=1), "/recover patch"),
        ("patch", make(wounds=1), "/recover stimpack"),
        ("stimpack", make(strain=3), "no wounds"),
        ("medicine", make(strain=3), "no wounds"),
        ("injury", make(wounds=3), "no Critical Injury"),
        ("injury", injured(injured(make(), "stinger"), "winded"), "Name the `injury`"),
        ("strain", make(wounds=3), "no strain"),
    ],
)
def test_aid_that_cannot_help_is_refused(kind, patient, reason):
    with pytest.raises(Refusal, match=reason):
        aid(kind, patient)


@pytest.mark.parametrize(("wounds", "purple"), [(1, "p"), (6, "p"), (7, "pp"), (12, "pp"), (13, "ppp")])
def test_wounds_set_the_difficulty_of_medicine_or_mechanics(wounds, purple):
    assert aid_pool("medicine", make(wounds=wounds)) == dice(f"yyg {purple}")
    assert aid_pool("medicine", make("droid", wounds=wounds)) == dice(f"ygg {purple}")


@pytest.mark.parametrize("kind", ["medicine", "injury"])
@pytest.mark.parametrize(("stats", "pool"), [("", "ggppp"), ("droid", "ggpp")])
def test_treating_oneself_is_harder(kind, stats, pool):
    who = injured(make(stats, wounds=1), "minor-nick")
    assert aid_pool(kind, who, who) == dice(pool)


@pytest.mark.parametrize(("rolled", "harm"), [("ssaaa", (4, 2)), ("stt", (5, 5)), ("aaa", (6, 5)), ("9s9a", (0, 0))])
def test_medicine_heals_by_its_symbols_once_an_encounter_pass_or_fail(rolled, harm):
    who = aid("medicine", make(wounds=6, strain=5), rolled=rolled)
    assert (who.wounds, who.strain) == harm
    who = replace(who, wounds=6)
    with pytest.raises(Refusal, match="this encounter"):
        aid("medicine", who)
    for later in (
        game().at(who, "encounter ends").who,
        game().at(who, "encounter begins").who,
        replace(rest(who, 1), wounds=6),
    ):
        assert aid("medicine", later, rolled="s").wounds == 5


@pytest.mark.parametrize(("key", "purple"), [("stinger", 1), ("winded", 2), ("blinded", 3), ("bleeding-out", 4)])
def test_an_injury_is_treated_at_its_severity(key, purple):
    who = injured(make(), key)
    assert aid_pool("injury", who) == dice(f"yyg {purple}p")
    assert aid("injury", who, rolled="s").injuries == ()


def test_each_injury_has_one_try_a_week():
    who = aid("injury", injured(injured(make(), "stinger"), "blinded"), injury="blind", rolled="f")
    who = aid("injury", who, injury="stinger", rolled="s")
    with pytest.raises(Refusal, match="again in 1 day,"):
        aid("injury", rest(who, 6))
    assert aid("injury", rest(who, 7, *[BLANK] * 5), rolled="s").injuries == ()


def test_two_injuries_alike_are_treated_one_at_a_time():
    who = aid("injury", injured(injured(make(), "winded"), "winded"), rolled="f")
    assert [injury.days_to_retry for injury in aid("injury", who, rolled="s").injuries] == [7]


def test_treating_ones_own_stinger_uses_it_up_and_can_heal_it():
    who = injured(make(), "stinger")
    assert aid("injury", who, who, rolled="s").injuries == ()
    assert aid("injury", who, who, rolled="f").active_injuries == []


def test_strain_comes_back_once_after_each_encounter_with_the_better_skill():
    who = make("discipline 1", strain=6)
    assert (aid_pool("strain", who), aid_pool("strain", who, skill="cool")) == (dice("yg"), dice("gg"))
    who = aid("strain", who, rolled="ssaaa")
    assert who.strain == 4
    with pytest.raises(Refusal, match="already"):
        aid("strain", who)
    assert aid("strain", game().at(who, "encounter ends").who, rolled="9s").strain == 0


def test_a_night_heals_a_wound_and_all_strain_and_ends_what_is_brief():
    held = (Condition("Prone"), Condition("In cover"), Condition("Staggered", 9), Condition("Cursed"))
    who = rest(injured(make(wounds=5, strain=30, conditions=held), "compromised"), 1)
    assert (who.wounds, who.strain, who.conditions, who.active_injuries, len(who.unhealed)) == (4, 0, held[3:], [], 1)


@pytest.mark.parametrize(("script", "wounds", "left"), [(PASS, 3, ["Winded"]), (FAIL, 2, ["Winded", "Minor Nick"])])
def test_a_week_of_rest_in_any_parts_tries_the_mildest_injury(script, wounds, left):
    who = rest(rest(injured(injured(make(wounds=10), "winded"), "minor-nick"), 3), 4, *script)
    assert (who.wounds, [injury.name for injury in who.injuries]) == (wounds, left)


def test_a_triumph_at_rest_heals_a_second_injury():
    who = injured(injured(make("resilience 1"), "winded"), "minor-nick")
    assert rest(who, 7, face("proficiency", "r"), BLANK, BLANK).injuries == ()


@pytest.mark.parametrize("key", ["bleeding-out", "the-end-is-nigh"])
def test_a_deadly_injury_stops_rest_and_is_stopped_by_bacta(key):
    who = injured(make(wounds=5), key)
    outcome = game().rest(who, 7, bacta=False)
    assert (outcome.who.wounds, told(CouldNotRest, outcome)) == (5, [CouldNotRest(who.injuries[0].name)])
    bathed = rest(who, 1, *[BLANK] * 6, bacta=True)
    assert (bathed.wounds, bathed.active_injuries, len(bathed.unhealed)) == (0, [], 1)


@pytest.mark.parametrize(
    ("stats", "wounds", "reaching", "exceeding"),
    [("", 19, 7, 7), ("", 21, 13, 11), ("", 30, 26, 26), ("droid", 30, 6, 6)],
)
def test_a_day_in_bacta_is_slower_while_down(stats, wounds, reaching, exceeding):
    who = make(f"wounds 20, {stats}", wounds=wounds)
    assert [rules.rest(who, 1, bacta=True).who.wounds for rules in (game(), core())] == [reaching, exceeding]


def test_the_checks_after_a_week_in_bacta_have_the_chances_of_the_dice():
    who = injured(injured(make("brawn 1, resilience 1"), "minor-nick"), "minor-nick")
    failed_week = [BLANK, BLANK] * 7
    thrown = [
        len(rest(who, 1, yellow, purple, bacta=True).injuries) for yellow in range(1, 13) for purple in range(1, 9)
    ]
    drawn = [len(rest(who, 8, *failed_week, side, bacta=True).injuries) for side in range(1, 12 * 8 + 1)]
    assert sorted(drawn) == sorted(thrown)
    assert set(drawn) == {0, 1, 2}


def test_a_hopeless_year_in_bacta_throws_only_a_week_of_dice():
    rules = game(*[BLANK] * 8)
    outcome = rules.rest(injured(make("brawn 0"), "minor-nick"), 365, bacta=True)
    assert told(Convalesced, outcome) == [Convalesced(tries=365, passes=0)]
    assert list(rules.rulings.dice.script) == [BLANK]


def test_bacta_tries_an_injury_each_day():
    outcome = game(*FAIL, *PASS).rest(injured(make(), "minor-nick"), 5, bacta=True)
    assert (outcome.who.injuries, told(Convalesced, outcome)) == ((), [Convalesced(tries=2, passes=1)])


@pytest.mark.parametrize(
    ("who", "order", "reason"),
    [
        (make(wounds=3), HealOptions(), "Say what to heal"),
        (make(wounds=3), HealOptions(stamina=2), "Use `wounds`"),
        (make(kind="rival", wounds=3), HealOptions(strain=2), "`wounds:2`"),
        (injured(make(), "stinger"), HealOptions(injury="Winded"), "has Stinger"),
    ],
)
def test_bad_healing(who, order, reason):
    with pytest.raises(Refusal, match=reason):
        game().heal(who, order)
