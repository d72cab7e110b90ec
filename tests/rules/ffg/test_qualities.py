import pytest

from bot.rules.common.refusal import Refusal
from bot.rules.ffg.events import CriticalReturned, CriticalRolled, IonHarmless, Struck
from bot.rules.fight.combatant import Condition
from tests.rules.ffg.cast import Duel, game, injured, make, turn


def armed(weapon, qualities=None, target=None, *others, stats="", script=()):
    """A fight in which 2 holds this weapon."""
    return Duel(game(*script), target or make(), make(stats, id_=2, weapon=weapon, qualities=qualities), *others)


@pytest.mark.parametrize(
    ("stats", "options", "wounds", "strain"),
    [
        ("soak 4", {"damage": "7", "successes": 2}, 5, 0),
        ("soak 4", {"damage": "2", "successes": 1}, 0, 0),
        ("soak 4", {"damage": "7", "qualities": "pierce 2"}, 5, 0),
        ("soak 4", {"damage": "7", "qualities": "pierce 9"}, 7, 0),
        ("soak 12", {"damage": "7", "qualities": "breach 1"}, 5, 0),
        ("soak 12", {"damage": "7", "qualities": "breach 1, pierce 1"}, 6, 0),
        ("soak 4, cortosis", {"damage": "7", "qualities": "breach 1, pierce 2"}, 3, 0),
        ("soak 4", {"damage": "3", "qualities": "stun 3"}, 0, 3),
        ("soak 4", {"damage": "7", "qualities": "stun damage"}, 0, 3),
        ("soak 4", {"damage": "7", "stun": True, "qualities": "pierce 1"}, 0, 4),
        ("soak 4", {"damage": "7", "qualities": "ion"}, 0, 0),
        ("soak 4, droid", {"damage": "7", "qualities": "ion"}, 0, 3),
        ("soak 4", {"damage": "7", "qualities": "linked 2"}, 9, 0),
        ("soak 4", {"damage": "7", "qualities": "superior"}, 4, 0),
        ("soak 4", {"damage": "7", "qualities": "inferior"}, 2, 0),
        ("soak 0", {"weapon": "Combat knife"}, 3, 0),
        ("soak 0", {"damage": "+3"}, 5, 0),
        ("soak 0", {"weapon": "Basic lightsaber"}, 6, 0),
        ("soak 0", {"weapon": "Combat knife", "damage": "9"}, 9, 0),
        ("soak 1", {"weapon": "Unarmed", "successes": 1, "stun": True}, 0, 2),
        ("soak 3", {"weapon": "Vibroknife", "qualities": "pierce 0"}, 0, 0),
        ("soak 3", {"weapon": "Stun grenade"}, 0, 5),
    ],
)
def test_damage(stats, options, wounds, strain):
    target = Duel(game(), make(stats), make(id_=2)).hit(**options)[1]
    assert (target.wounds, target.strain) == (wounds, strain)


@pytest.mark.parametrize(("quality", "wounds", "advantage"), [("superior", 8, 2), ("inferior", 6, 0)])
def test_workmanship_changes_damage_and_symbols(quality, wounds, advantage):
    fight = armed("Blaster rifle", quality).attack("sa").land()
    assert (fight[1].wounds, fight.record.advantage) == (wounds, advantage)


def test_damage_on_top_of_brawn_needs_an_attacker():
    with pytest.raises(Refusal, match=r"Vibroknife damage adds Brawn.* Name the `attacker`"):
        Duel(game(), make()).hit(weapon="Vibroknife")


def test_a_triumph_alone_hits_and_adds_damage():
    assert armed("Blaster rifle").attack("!").land()[1].wounds == 7


@pytest.mark.parametrize(
    ("weapon", "rolled", "offers"),
    [
        ("Blaster rifle", "saa", []),
        ("Blaster rifle", "saaat", []),
        ("Blaster rifle", "faaa!", []),
        ("Blaster rifle", "s6a", ["Critical · 3 advantage", "Critical +10 · 6 advantage"]),
        ("Blaster rifle", "!!", ["Critical · Triumph", "Critical +10 · 2 Triumphs"]),
        (
            "Blaster rifle",
            "!aaa",
            ["Critical · 3 advantage", "Critical · Triumph", "Critical +10 · 3 advantage + Triumph"],
        ),
        ("Stun grenade", "s9a", ["Disorient 3 · 2 advantage", "Blast 8 · 2 advantage"]),
        ("Shock gloves", "sa", []),
        ("Shock gloves", "saa", ["Stun 3 · 2 advantage", "Disorient 1 · 2 advantage", "Knockdown · 2 advantage"]),
        (
            "Shock gloves",
            "!",
            ["Critical · Triumph", "Stun 3 · Triumph", "Disorient 1 · Triumph", "Knockdown · Triumph"],
        ),
        ("Brass knuckles", "saa", ["Disorient 3 · 2 advantage", "Knockdown · 2 advantage"]),
        ("Shock gloves", "aa", []),
        ("Frag grenade", "aa", []),
        ("Frag grenade", "aaa", ["Blast 6 · 3 advantage"]),
        ("Heavy blaster rifle", "saa", []),
    ],
)
def test_what_a_roll_can_buy(weapon, rolled, offers):
    assert list(armed(weapon).attack(rolled).offers) == offers


def test_the_biggest_critical_is_offered_with_and_without_the_triumph():
    offers = list(armed("Vibroknife").attack("9a!").offers)
    assert offers[-2:] == ["Critical +30 · 8 advantage", "Critical +40 · 8 advantage + Triumph"]


def test_nothing_is_spent_unasked_or_twice():
    fight = armed("Shock gloves").attack("s4a").land()
    assert fight[1].strain == 0
    assert (fight.buy("Stun")[1].strain, "Stun 3 · 2 advantage" in fight.offers) == (3, False)


def test_every_modifier_of_a_critical():
    target = injured(make("durable 1, soak 0"), "overpowered")
    fight = armed("Vibro-ax", None, target, stats="lethal blows 2", script=[7]).attack("s4a").land()
    (rolled,) = fight.buy("Critical +10").told(CriticalRolled)
    assert dict(rolled.modifiers) == {"unhealed": 10, "Durable": -10, "extra": 10, "Vicious": 30, "Lethal Blows": 20}
    assert rolled.total == 67


@pytest.mark.parametrize(
    ("weapon", "durable", "roll", "total"),
    [("Blaster pistol", 3, 5, 1), ("Disruptor pistol", 0, 5, 96), ("Disruptor pistol", 0, 77, 117)],
)
def test_a_critical_is_at_least_1_and_a_disruptors_at_least_crippled(weapon, durable, roll, total):
    fight = armed(weapon, None, make(f"durable {durable}"), script=[roll]).attack("!").land().buy("Critical")
    assert fight.told(CriticalRolled)[0].total == total


def test_one_hit_has_one_critical_and_stun_can_have_it():
    fight = armed("Blaster rifle", script=[37]).attack("s6a", stun=True).land().buy("Critical · 3")
    assert (len(fight[1].injuries), fight.offers) == (1, {})


def test_a_critical_needs_damage_past_soak_or_its_cost_comes_back():
    fight = armed("Shock gloves").attack("!").buy("Critical").land()
    assert (fight[1].injuries, fight.told(CriticalReturned)) == ((), [CriticalReturned()])
    assert list(fight.offers) == ["Stun 3 · Triumph", "Disorient 1 · Triumph", "Knockdown · Triumph"]


def test_nothing_more_is_sold_against_a_group_that_has_fallen():
    fight = armed("Bowcaster", None, make("count 1", "minion")).attack("s5a").buy("Critical").land()
    assert (fight.told(CriticalReturned), fight.offers) == ([CriticalReturned(nobody_left=True)], {})


def test_a_group_is_offered_no_bigger_critical():
    assert list(armed("Blaster rifle", None, make(kind="minion")).attack("s9a").offers) == ["Critical · 3 advantage"]


@pytest.mark.parametrize(
    ("quality", "condition"), [("Concussive", "Staggered"), ("Disorient", "Disoriented"), ("Ensnare", "Immobilized")]
)
def test_a_condition_lasts_its_rating_in_the_targets_turns(quality, condition):
    who = armed("Blaster rifle", f"{quality} 2").attack("saa").buy(quality).land()[1]
    assert turn(game(), who).has(condition)
    assert not turn(game(), turn(game(), who)).has(condition)


def test_a_shorter_condition_does_not_cut_a_longer_one():
    who = make(conditions=(Condition("Disoriented", 5),))
    assert Duel(game(), who).hit(damage="0", qualities="disorient 1")[1].conditions == who.conditions


@pytest.mark.parametrize(("silhouette", "cost"), [(0, 2), (1, 2), (3, 4)])
def test_knockdown_costs_more_against_the_large(silhouette, cost):
    fight = armed("Unarmed", None, make(f"silhouette {silhouette}")).attack("s4a")
    assert fight.buy(f"Knockdown · {cost} advantage").land()[1].has("Prone")


@pytest.mark.parametrize("held", [(), (Condition("Burning"),)])
def test_burn_deals_base_damage_less_soak_as_each_of_its_turns_begins(held):
    who = armed("Flame projector", None, make("wounds 40", conditions=held)).attack("sssaa").buy("Burn").land()[1]
    wounds = [who.wounds] + [(who := turn(game(), who)).wounds for _ in range(4)]
    assert wounds == [8, 13, 18, 23, 23]


def test_ion_does_nothing_to_the_living_and_then_offers_nothing():
    fight = armed("Ion blaster").attack("s7a").buy("Disorient").land()
    assert (fight[1], fight.told(IonHarmless)) == (make(), [IonHarmless()])
    assert armed("Ion blaster").attack("s7a").land().offers == {}
    assert armed("Ion blaster", None, make("droid")).attack("saa").land().buy("Disorient")[1].has("Disoriented")


def test_linked_hits_are_paid_and_soaked_each_up_to_the_rating():
    fight = armed("Slugthrower pistol", "linked 2").attack("s6a").buy("Linked").land().buy("Linked")
    assert (fight[1].wounds, fight.offers) == (6, {})


def test_autofire_hits_anyone_but_the_shooter_as_often_as_it_is_paid_for():
    fight = armed("Heavy blaster rifle", None, make("wounds 40"), make("soak 5", id_=3)).attack("s6a", autofire=True)
    assert fight.offers["Auto-fire · 2 advantage"].choices == (1, 3)
    fight.buy("Auto-fire", 1).buy("Auto-fire", 3).land().buy("Auto-fire", 1)
    assert (fight[1].wounds, fight[3].wounds, fight.offers) == (24, 6, {})


def test_each_hit_of_autofire_can_have_its_own_critical():
    fight = armed("Heavy blaster rifle", None, None, make(id_=3), script=[37, 78]).attack("s8a", autofire=True)
    fight.buy("Auto-fire", 3).buy("Critical · 3").buy("Critical on pc 3").land()
    assert [fight[id_].injuries[0].name for id_ in (1, 3)] == ["Stinger", "Overpowered"]


def test_autofire_on_the_target_follows_a_retarget():
    fight = armed("Heavy blaster rifle", None, None, make(id_=3)).attack("saa", autofire=True).buy("Auto-fire", 1)
    fight.retarget(3).land()
    assert (fight[1].wounds, fight[3].wounds) == (0, 16)


def test_blast_adds_successes_is_soaked_by_each_and_is_paid_once():
    fight = armed("Frag grenade", None, None, make("soak 5", id_=3)).attack("ssaa")
    assert set(fight.offers["Blast 6 · 2 advantage"].choices) == {2, 3}
    fight.buy("Blast", 3).land().buy("Blast 6 · more targets", 2)
    assert ([fight[id_].wounds for id_ in (1, 2, 3)], fight.offers) == ([7, 5, 3], {})


def test_blast_on_a_miss_deals_its_rating_to_the_target_too():
    fight = armed("Frag grenade", None, None, make(id_=3)).attack("faaa").buy("Blast", 1, 3).land()
    assert (fight[1].wounds, fight[3].wounds) == (3, 3)


def test_each_minion_soaks_a_blast_apart_but_not_the_one_that_was_hit():
    groups = make("wounds 9", "minion"), make("wounds 9", "minion", id_=3)
    fight = armed("Frag grenade", None, *groups).attack("saa").buy("Blast", 1, 3).land()
    assert (fight[1].wounds, fight[3].wounds) == (6 + 3 * 4, 4 * 4)


def test_someone_who_becomes_the_target_is_hit_and_not_blasted_too():
    fight = armed("Frag grenade", None, None, make(id_=3)).attack("saa").buy("Blast", 3)
    fight.retarget(3).land()
    assert (fight[3].wounds, len(fight.told(Struck))) == (6, 1)


@pytest.mark.parametrize(("weapon", "talent", "wounds"), [("Lightsaber", "Parry", 6), ("Blaster rifle", "Reflect", 3)])
def test_parry_and_reflect_take_off_two_and_their_ranks_for_three_strain(weapon, talent, wounds):
    fight = armed(weapon, None, make("parry 3, reflect 2")).attack()
    assert list(fight.offers) == [f"{talent} · 3 strain"]
    fight.buy(talent).land()
    assert (fight[1].wounds, fight[1].strain, fight.offers) == (wounds, 3, {})


@pytest.mark.parametrize(
    ("target", "rolled"),
    [
        (make("parry 2"), "s"),
        (make("reflect 2"), "f"),
        (make("reflect 2", "minion"), "s"),
        (make("reflect 2", strain=10), "s"),
    ],
)
def test_who_cannot_reflect(target, rolled):
    assert armed("Blaster rifle", None, target).attack(rolled).offers == {}


def test_a_rival_pays_for_a_reflect_in_wounds():
    assert armed("Blaster rifle", None, make("reflect 5", "rival")).attack().buy("Reflect").land()[1].wounds == 3
