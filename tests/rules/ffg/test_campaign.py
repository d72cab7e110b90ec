"""Obligation, Duty, Morality and experience."""

import pytest

from bot.rules.common.options import AdvanceOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import vitals
from bot.rules.ffg.campaign import session
from bot.rules.ffg.campaign.state import Campaign
from bot.rules.ffg.creation import set_stats
from bot.rules.ffg.force.lasting import gain_conflict
from tests.dice import ScriptedDice, face
from tests.rules.ffg.cast import game, make


def party(*lines):
    return [make(line, id_=nth) for nth, line in enumerate(lines, 1)]


def begun(pcs, rolled=None):
    charts = session.roll_charts(pcs, rolled, ScriptedDice())
    return [session.begin(who, charts, game().rulings).who for who in pcs]


def ended(stats, conflict, d10, doubled=False):
    return session.resolve_conflict(gain_conflict(make(stats), conflict).who, ScriptedDice(d10), doubled=doubled).who


def advanced(who, skill, **options):
    return game().sheets.advance(who, AdvanceOptions(skill=skill, **options), [who])


@pytest.mark.parametrize(
    ("roll", "changes"), [(20, [2, 1]), (21, [1, 2]), (33, [2, 4]), (35, [1, 2]), (36, [0, 0]), (44, [0, 0])]
)
def test_obligation_lowers_strain_and_duty_raises_wounds(roll, changes):
    owing = begun(party("obligation debt 20", "obligation bounty 15"), str(roll))
    assert [(10 - who.strain_threshold, who.wound_threshold) for who in owing] == [(by, 12) for by in changes]
    dutiful = begun(party("duty sabotage 20", "duty support 15"), str(roll))
    assert [(who.wound_threshold - 12, who.strain_threshold) for who in dutiful] == [(by, 10) for by in changes]
    assert {(who.sheet.wound_threshold, who.sheet.strain_threshold) for who in owing + dutiful} == {(12, 10)}


def test_entries_lie_largest_first_and_then_by_name():
    pcs = party("obligation oath 5, obligation debt 10", "obligation bounty 10", "obligation crime 30")
    assert [name for _, name, _ in session.entries_on("Obligation", pcs)] == ["Crime", "Debt", "Bounty", "Oath"]


@pytest.mark.parametrize("typed", ["100", "00"])
def test_a_hundred_is_not_doubles(typed):
    assert begun(party("obligation 100"), typed)[0].strain_threshold == 8


def test_each_chart_has_its_own_roll_and_a_missing_one_is_thrown():
    pcs = party("obligation 10, duty 10")
    assert [rolled.roll for rolled in session.roll_charts(pcs, " 7 ,71", ScriptedDice())] == [7, 71]
    assert [rolled.roll for rolled in session.roll_charts(pcs, "7", ScriptedDice(9))] == [7, 9]


@pytest.mark.parametrize(("stats", "typed"), [("xp 1", "5"), ("duty 5", "5 6"), ("duty 5", "101"), ("duty 5", "ss")])
def test_a_roll_that_means_nothing_is_refused(stats, typed):
    with pytest.raises(Refusal, match="`rolled`"):
        begun(party(stats), typed)


def test_a_threshold_keeps_its_last_point_and_duty_keeps_someone_standing():
    assert begun(party("strain 2, obligation 50"), "11")[0].strain_threshold == 1
    (who,) = begun([make("duty 50", wounds=13)], "5")
    assert (vitals.state(who, game().rulings), vitals.standing(who, game().rulings)) == ("", 1)


@pytest.mark.parametrize(
    ("morality", "thresholds"),
    [(9, (14, 8)), (10, (13, 9)), (19, (13, 9)), (20, (12, 10)), (80, (12, 10)), (81, (12, 11)), (91, (12, 12))],
)
def test_moralitys_thresholds(morality, thresholds):
    (who,) = begun(party(f"morality {morality}"))
    assert (who.wound_threshold, who.strain_threshold) == thresholds


def test_a_dark_sider_stays_one_until_above_seventy():
    fallen = ended("morality 32", 7, 3)
    assert (fallen.sheet.campaign.morality, fallen.sheet.dark_sider, fallen.force.conflict) == (28, True, 0)
    assert [set_stats(fallen, f"morality {score}").sheet.dark_sider for score in (70, 71)] == [True, False]


def test_a_paragon_gains_strain_threshold():
    (who,) = begun([ended("morality 78", 2, 6)])
    assert (who.sheet.campaign.morality, who.strain_threshold) == (82, 11)


@pytest.mark.parametrize(("morality", "conflict", "after"), [(50, 0, 58), (50, 9, 40), (97, 0, 100), (3, 9, 0)])
def test_a_doubled_change_stays_within_the_scale(morality, conflict, after):
    assert ended(f"morality {morality}", conflict, 4, doubled=True).sheet.campaign.morality == after


@pytest.mark.parametrize(
    ("roll", "triggered"), [(60, ("pc 1",)), (61, ("pc 2",)), (1, ("pc 1",)), (81, ("pc 2", "pc 3")), (100, ("pc 3",))]
)
def test_a_d100_triggers_the_closest_morality_and_all_who_tie(roll, triggered):
    (rolled,) = session.roll_morality(party("morality 50", "morality 71", "morality 91", "xp 1"), ScriptedDice(roll))
    assert rolled.triggered == triggered


@pytest.mark.parametrize(("lines", "pool"), [(["xp 1"], (0, 1)), (["morality 71"], (1, 1)), (["morality 29"], (0, 1))])
def test_a_paragon_adds_light_and_a_dark_sider_can_turn_only_what_is_there(lines, pool):
    destiny, _ = session.gather_destiny(party(*lines), ScriptedDice(face("force", "n")))
    assert (destiny.light, destiny.dark) == pool


def test_a_dark_sider_turns_a_light_point():
    destiny, _ = session.gather_destiny(party("dark-sider"), ScriptedDice(face("force", "ll")))
    assert (destiny.light, destiny.dark) == (1, 1)


WHOLE_CAREER = "cool, charm, lore, medicine, stealth, vigilance"


@pytest.mark.parametrize(("career", "cost"), [("career melee", 25), (f"career {WHOLE_CAREER}", 35)])
def test_a_skill_from_one_rank_to_three(career, cost):
    who = advanced(advanced(make(f"melee 1, xp 40, {career}"), "melee").who, " MELEE ").who
    assert (who.sheet.skills["Melee"], who.sheet.campaign.xp) == (3, 40 - cost)


def test_the_sheet_remembers_that_a_skill_is_in_the_career():
    assert advanced(make("xp 5"), "lore", career=True).who.sheet.campaign == Campaign(0, career=("Knowledge (Lore)",))


def test_a_talent_costs_by_its_row_and_changes_the_totals():
    who = advanced(advanced(make("xp 60, grit 1"), "grit", row=2).who, "dedication brawn", row=5).who
    sheet = advanced(who, "force rating", row=5).who.sheet
    assert (sheet.talent("Grit"), sheet.strain_threshold, sheet.characteristics["Brawn"]) == (2, 12, 3)
    assert (sheet.force_rating, sheet.campaign.xp) == (1, 0)


def test_a_specialisation_costs_by_how_many_are_owned():
    who = advanced(make("xp 60, specialisation pilot"), "specialization thief", career=True).who
    campaign = advanced(who, "specialisation doctor", career=False).who.sheet.campaign
    assert (who.sheet.campaign.xp, campaign.xp, campaign.specialisations) == (40, 0, ("Pilot", "Thief", "Doctor"))


@pytest.mark.parametrize(
    ("stats", "skill", "options", "cause"),
    [
        ("xp 9", "melee", {"career": False}, "costs 10 XP"),
        ("xp 99, career cool", "melee", {}, "5 XP, or 10 outside"),
        ("xp 99, melee 5", "melee", {}, "past 5"),
        ("xp 99", "brawn", {}, "only at creation"),
        ("xp 99", "dedication", {"row": 5}, "name it"),
        ("xp 99", "grit", {}, "`row`"),
        ("xp 99", "grit", {"row": 6}, "from 1 to 5"),
        ("xp 99", "melee", {"row": 1}, "is a skill"),
        ("xp 99", "melee", {"teacher": True}, "means nothing"),
        ("xp 99, quick draw", "quick draw", {"row": 1}, "no ranks"),
        ("xp 99", "specialisation thief", {"career": True}, "lists none"),
        ("xp 99, specialisation pilot", "specialisation thief", {}, "20 XP, or 30"),
    ],
)
def test_what_cannot_be_bought(stats, skill, options, cause):
    with pytest.raises(Refusal, match=cause):
        advanced(make(stats), skill, **options)


def test_nobody_spends_xp_under_too_much_obligation():
    assert advanced(make("xp 10, obligation 100"), "cool", career=True).who.sheet.skills == {"Cool": 1}
    with pytest.raises(Refusal, match="nobody may spend XP"):
        advanced(make("xp 10, obligation 101"), "cool", career=True)


@pytest.mark.parametrize(
    "line", ["obligation debt -10, obligation oath -1", "obligation debt 0, obligation oath 4", "no obligation debt"]
)
def test_obligation_is_never_paid_below_5(line):
    with pytest.raises(Refusal, match="never below 5"):
        set_stats(make("obligation debt 10, obligation oath 3"), line)


HELD = Campaign(xp=25, credits=1500, career=("Melee",), obligations={"Debt": 10}, duties={"Sabotage": 5}, morality=50)


@pytest.mark.parametrize(
    "line",
    [
        "xp 25, credits 1500, career melee, obligation debt 10, duty sabotage 5, morality 50",
        "25 XP, 1,500 Credits; Career skills: MELEE, Obligation (Debt): 10, Duty: Sabotage (5), Morality=50",
        "xp 20, xp +5, credits: +2,000, credits − 500, career melee, obligation debt 10 duty sabotage 5 morality +0",
    ],
)
def test_stats_as_people_type_them(line):
    assert make(line).sheet.campaign == HELD


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        ("obligation +5", {"obligations": {"Debt": 15}}),
        ("obligation DEBT -5", {"obligations": {"Debt": 5}}),
        ("obligation debt -10, obligation oath 5", {"obligations": {"Oath": 5}}),
        ("no obligation", {"obligations": {}}),
        ("obligation oath 5", {"obligations": {"Debt": 10, "Oath": 5}}),
        ("duty 0", {"duties": {"Sabotage": 0}}),
        ("no duty sab, no morality, no xp", {"duties": {}, "morality": None, "xp": None}),
        ("career cool, lore, agility 3", {"career": ("Melee", "Cool", "Knowledge (Lore)")}),
        ("no career melee", {"career": ()}),
    ],
)
def test_changing_and_removing(line, changes):
    who = make()
    changed = set_stats(replace(who, sheet=replace(who.sheet, campaign=HELD)), line).sheet.campaign
    assert {
        name: value for name in HELD.__struct_fields__ if (value := getattr(changed, name)) != getattr(HELD, name)
    } == changes


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("credits 5, credits -6", "at 5"),
        ("morality 101", "0 to 100"),
        ("obligation debt", "needs a number"),
        ("obligation debt 5, obligation oath 5, obligation +1", "Debt or Oath"),
        ("career smuggler", "no skill called"),
        ("career melee 2", "no number"),
        ("no obligation 5", "use a minus"),
    ],
)
def test_stats_that_are_refused(line, cause):
    with pytest.raises(Refusal, match=cause):
        make(line)


def test_a_new_import_keeps_what_its_file_is_silent_on_and_the_sessions_thresholds():
    (who,) = begun(party("xp 25, credits 90, obligation debt 10, morality 25"), "5")
    again = game().sheets.refit(who, make("strain 13, xp 0"))
    assert again.sheet.campaign == Campaign(xp=0, credits=90, obligations={"Debt": 10}, morality=25)
    assert (again.sheet.strain_threshold, again.strain_threshold, again.sheet.dark_sider) == (13, 11, True)
    assert not game().sheets.refit(who, make("morality 75")).sheet.dark_sider
