"""Falls, and the hazards that act as a turn begins."""

import pytest

from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import falling, hazards
from bot.rules.ffg.events import CriticalRolled, PoolRolled
from bot.rules.ffg.injuries import Injury, row_for
from bot.rules.fight.hazards import HazardOptions, exposures
from bot.rules.fight.purse import Purse
from tests.rules.ffg.cast import Played, core, game, make, play_of


def fall(rules, who, band, rolled="1 failure"):
    play = play_of(rules, who)
    return Played(play, who.id, falling.fall(play, who, HazardOptions(kind="fall", amount=band, rolled=rolled)))


def expose(who, kind, amount=None, breath=None):
    return hazards.expose(who, kind, HazardOptions(kind=kind, amount=amount, breath=breath), game().rulings).who


def turns(rules, who, count):
    """Wounds, strain and Critical Injuries as each of some turns begins."""
    states = []
    for _ in range(count):
        who = rules.at(who, "turn begins").who
        states.append((who.wounds, who.strain, len(who.injuries)))
    return states


def events(checked, kind):
    return [event for event in checked.outcome.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("stats", "band", "rolled", "wounds", "strain"),
    [
        ("soak 4", "short", "2 success 3 advantage", 4, 7),
        ("soak 4", " Short Range ", "1 failure 2 advantage", 6, 8),
        ("soak 4, conditioned 2", "short", "2 success 3 advantage", 2, 5),
        ("soak 4", "short", "12 success 12 advantage", 0, 0),
        ("wounds 40", "medium", "1 success", 26, 20),
        ("wounds 40", "medium", "1 triumph", 6, 10),
    ],
)
def test_successes_and_soak_cut_a_falls_damage_and_advantage_its_strain(stats, band, rolled, wounds, strain):
    who = fall(game(), make(stats), band, rolled).outcome.who
    assert (who.wounds, who.strain) == (wounds, strain)


@pytest.mark.parametrize(("band", "total", "strain"), [("long", 51, 30), ("extreme", 76, 40)])
@pytest.mark.parametrize(("rules", "wounds"), [(game, 12), (core, 13)])
def test_a_great_fall_puts_anyone_down_with_one_critical(rules, wounds, band, total, strain):
    checked = fall(rules(1), make("soak 50"), band)
    assert (checked.outcome.who.wounds, checked.outcome.who.strain) == (wounds, strain)
    assert [critical.total for critical in events(checked, CriticalRolled)] == [total]


def test_the_better_skill_is_rolled_by_anyone_who_is_up_and_only_threat_is_left():
    assert events(fall(game(), make("athletics 1"), "short", None), PoolRolled)[0].skill == "Athletics"
    assert events(fall(game(), make("agility 3, athletics 1"), "short", None), PoolRolled)[0].skill == "Coordination"
    assert not events(fall(game(), make(wounds=12), "short", None), PoolRolled)
    assert fall(game(), make(), "short", "2 threat").kept.purse == Purse(threat=2)
    assert fall(game(), make(), "short", "2 advantage").kept is None


@pytest.mark.parametrize(
    ("kind", "amount", "after_two"),
    [
        ("fire", "3", (6, 0, 0)),
        ("acid", "Industrial", (8, 0, 0)),
        ("heat", "2 (extreme)", (0, 4, 0)),
        ("cold", "1", (0, 2, 0)),
    ],
)
def test_nothing_soaks_what_is_suffered_each_turn(kind, amount, after_two):
    assert turns(game(), expose(make(), kind, amount), 2)[-1] == after_two


def test_every_minion_who_stands_burns():
    assert [wounds for wounds, _, _ in turns(game(), expose(make(kind="minion"), "fire", "2"), 3)] == [8, 14, 18]


def test_breath_lasts_brawn_rounds_then_strain_builds_and_then_come_criticals():
    who = expose(make("strain 5"), "suffocation")
    assert turns(core(37, 37), who, 6) == [(0, 0, 0), (0, 0, 0), (0, 3, 0), (0, 6, 0), (0, 9, 1), (0, 12, 2)]


def test_vacuum_wounds_from_the_start_and_adds_a_critical_for_each_threshold_passed():
    who = expose(make("wounds 5, strain 5, brawn 1"), "vacuum")
    assert turns(core(37, 37, 37, 37), who, 4) == [(3, 0, 0), (6, 3, 1), (9, 6, 2), (10, 9, 4)]


def test_going_from_one_airless_place_to_another_gives_no_fresh_breath():
    gasping = game().at(expose(make(), "suffocation"), "turn begins").who
    assert [(each.kind, each.breath) for each in exposures(expose(gasping, "vacuum"))] == [("vacuum", 1)]
    assert exposures(expose(gasping, "suffocation", breath=5))[0].breath == 5


def test_a_droid_needs_no_air():
    with pytest.raises(Refusal, match="droid"):
        expose(make("droid"), "vacuum")


def test_a_turn_still_begins_for_someone_with_no_room_for_another_injury():
    full = replace(make(wounds=12, strain=10), injuries=(Injury(row_for(37).key, active=False),) * limits.INJURIES)
    assert turns(game(), expose(full, "vacuum", breath=0), 1) == [(15, 13, limits.INJURIES)]
