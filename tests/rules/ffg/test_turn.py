"""Maneuvers, two weapons, the state of weapons, Destiny, and opposed and assisted checks."""

import pytest

from bot.rules.common.events import ActedAnyway, Reminded
from bot.rules.common.options import AttackOptions, CheckOptions, JoinOptions, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import creation, maneuvers
from bot.rules.ffg.events import CountedTwice, CriticalRolled, PoolRolled, Struck
from bot.rules.ffg.weapons import Wear
from bot.rules.fight import acting, attacking, rolling, turn_order
from bot.rules.fight.combatant import Condition
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.turn import RuleBroken
from tests.rules.ffg.cast import Duel, dice, game, injured, make

FOE, ACTOR, ALLY = 1, 2, 3


class Turn(Duel):
    """An encounter in which it is the turn of 2, against 1."""

    def __init__(self, actor=None, foe=None, rules=None):
        actor = replace(actor or make(weapon="Blaster pistol"), id=ACTOR)
        super().__init__(rules or game(), foe or make("wounds 99", "nemesis", FOE), actor, make(id_=ALLY))
        self.fight = turn_order.join(turn_order.start(self.fight), actor, JoinOptions(rolled="s"))
        self.next()

    def next(self):
        self.fight = turn_order.next_turn(self.fight)
        return self

    @property
    def maneuvers(self):
        return {offer.name: offer for offer in acting.offers(self.fight, self[ACTOR])}

    def do(self, *names, chosen=()):
        for name in names:
            self.fight = acting.take(self.fight, ACTOR, self.maneuvers[name], chosen)
        return self

    def shot(self, **options):
        return self.attack(**options).told(PoolRolled)[-1].pool

    def warnings(self, since):
        events = [event for beat in self.fight.beats_since(since) for event in beat.events]
        return [event.effect for event in events if isinstance(event, Reminded)]

    def fire(self):
        """Attack, and return the warnings."""
        before = self.fight
        return self.attack("0").warnings(before)


def check(fight, id_, skill, opponent=None, **options):
    who, options = fight[id_], CheckOptions(skill=skill, rolled="0", **options)
    fight.fight, _ = rolling.check(fight.fight, who, options, opponent=opponent and fight[opponent])
    return fight.told(PoolRolled)[-1].pool


def armed(stats, *weapons):
    who = make(stats)
    for weapon in reversed(weapons):
        who = creation.arm(who, WeaponOptions(weapon))
    return replace(who, id=ACTOR)


def test_a_pistol_and_a_knife_on_an_engaged_foe():
    who = armed("agility 4, ranged light 3, brawn 2, melee 1", "Blaster pistol", "Vibroknife")
    assert Turn(who).shot(offhand="Vibroknife") == dice("ygpppp")


def test_two_pistols_hit_twice_and_are_soaked_apart():
    fight = Turn()
    assert fight.shot(offhand="Blaster pistol", rolled="2s 2a") == dice("ggppp")
    assert [struck.taken for struck in fight.buy("Second hit").land().told(Struck)] == [5, 5]
    assert fight.offers == {}


def test_the_second_hit_has_its_own_damage_qualities_and_critical():
    fight = Turn(armed("", "Slugthrower pistol", "Vibroknife"), rules=game(20))
    fight.attack("s 4a", offhand="Vibroknife").land()
    assert list(fight.offers) == ["Second hit · 2 advantage"]
    assert list(fight.buy("Second hit").offers) == ["Critical (2nd) · 2 advantage"]
    fight.buy("Critical")
    assert [(struck.damage, struck.pierced) for struck in fight.told(Struck)] == [(4, 0), (3, 2)]
    assert [rolled.modifiers for rolled in fight.told(CriticalRolled)] == [(("Vicious", 10),)]


def test_a_miss_has_no_second_hit_and_a_rifle_is_warned_of():
    fight = Turn()
    before = fight.fight
    assert fight.attack("4a", offhand="Blaster rifle").offers == {}
    assert fight.warnings(before) == ["Needs both hands, so cannot be one of two weapons."]


@pytest.mark.parametrize(
    ("maneuvers", "pool", "strain"),
    [
        (["Aim"], "ggppb", 0),
        (["Aim", "Aim"], "ggppbb", 2),
        (["Called shot"], "ggppkk", 0),
        (["Called shot", "Called shot"], "ggppk", 2),
        (["Called shot", "Aim"], "ggppb", 2),
        (["Aim", "Cover"], "ggpp", 2),
        (["Cover", "Aim"], "ggppb", 2),
        (["Called shot", "Drop prone"], "ggpp", 2),
        (["Aim", "Move away"], "ggpp", 2),
    ],
)
def test_aiming_lasts_for_one_attack(maneuvers, pool, strain):
    fight = Turn().do(*maneuvers)
    assert (fight.shot(), fight.shot(), fight[ACTOR].strain) == (dice(pool), dice("ggpp"), strain)


@pytest.mark.parametrize(("rolled", "boost"), [("s", 1), ("9s", 0)])
def test_an_aim_is_lost_to_damage_past_soak(rolled, boost):
    fight = Turn(make("soak 4", weapon="Blaster pistol")).do("Aim")
    fight.step(*attacking.attack(fight.fight, AttackOptions(rolled=rolled), fight[FOE], fight[ACTOR])).land()
    assert fight.shot(range="short").boost == boost


def test_an_aim_is_lost_to_another_action():
    fight = Turn().do("Aim")
    assert (check(fight, ACTOR, "Cool").boost, fight.shot().boost) == (0, 0)


def test_a_third_maneuver_is_not_offered_and_a_new_turn_starts_afresh():
    fight = Turn()
    assert [fight.maneuvers["Aim"].price, fight.do("Aim").maneuvers["Cover"].price] == ["", "2 strain"]
    assert fight.do("Cover").maneuvers == {}
    assert maneuvers.pay(fight[ACTOR], fight.rules.rulings).events == (RuleBroken("a maneuver too many"),)
    assert (fight[ACTOR].strain, fight.next().maneuvers["Aim"].price) == (2, "")


def test_advantage_or_the_action_pays_for_the_second():
    fight = Turn().do("Aim").attack("4a").buy("Free maneuver")
    assert not any(label.startswith("Free maneuver") for label in fight.menu())
    assert fight.do("Cover")[ACTOR].strain == 0
    fight = Turn().do("Aim", "Give up the action", "Cover").attack()
    assert (fight[ACTOR].strain, fight.told(ActedAnyway)) == (0, [ActedAnyway("Action given up")])


@pytest.mark.parametrize(
    ("who", "prices"),
    [
        (injured(make(), "hamstrung"), ["2 strain", "2 strain"]),
        (injured(make(), "temporarily-lame"), [""]),
        (injured(make(), "winded"), ["", "takes the action"]),
        (make(kind="minion"), ["", "takes the action"]),
        (make(conditions=(Condition("Immobilized"),)), []),
    ],
)
def test_what_limits_maneuvers(who, prices):
    fight, paid = Turn(who), []
    while "Move away" in fight.maneuvers:
        paid.append(fight.maneuvers["Move away"].price)
        fight.do("Move away")
    assert (paid, fight.fight.turn.acted) == (prices, (ACTOR,) * ("takes the action" in prices))


def test_a_maneuver_that_takes_the_action_is_not_offered_once_that_is_spent():
    assert Turn(make(kind="minion", weapon="Blaster pistol")).do("Move away").attack("0").maneuvers == {}


def test_only_the_buttons_that_make_sense_are_offered():
    def buttons(fight):
        return [name for name, offer in fight.maneuvers.items() if not offer.menu]

    fight = Turn()
    assert buttons(fight) == ["Aim", "Cover"]
    assert buttons(fight.do("Cover", "Drop prone").next()) == ["Aim"]
    assert buttons(fight.do("Stand", "Move away").next()) == ["Aim", "Cover"]
    assert buttons(fight.attack("0")) == ["Cover"]


def test_a_guarded_stance_lasts_through_the_next_turn():
    fight = Turn().do("Guarded stance")
    fight.step(*attacking.attack(fight.fight, AttackOptions(), fight[FOE], fight[ACTOR]))
    assert fight.told(PoolRolled)[-1].pool.setback == 1
    assert [fight.shot().setback, fight.next().shot().setback, fight.next().shot().setback] == [1, 1, 0]


def test_assisting_stacks_and_lapses_after_the_allys_turn():
    fight = Turn().do("Go to an ally", chosen=(ALLY,)).next().do("Assist", "Assist", chosen=(ALLY,))
    helped = fight.fight
    assert check(fight, ALLY, "Cool") == dice("ggbb")
    fight.fight = helped
    assert check(fight.next(), ALLY, "Cool") == dice("gg")


@pytest.mark.parametrize(("numbers", "name"), [("open", "Draw Vibroknife"), ("hidden", "Draw weapon 1")])
def test_drawing_a_weapon_does_not_show_a_hidden_sheet(numbers, name):
    npc = replace(armed("", "Blaster pistol", "Vibroknife"), kind="rival", side="npc")
    assert Turn(npc, rules=game(npc_numbers=numbers)).do(name)[ACTOR].in_hand == "Vibroknife"


def test_slow_firing_2_fired_in_round_1_next_fires_in_round_4():
    fight = Turn(make(weapon="Blaster pistol", qualities="slow-firing 2"))
    assert fight.fire() == []
    for round_, warned in ((2, True), (3, True), (4, False)):
        waiting = fight.next().fight
        assert (waiting.encounter.round, bool(fight.fire())) == (round_, warned)
        fight.fight = waiting


def test_limited_ammo_counts_misses_and_warns_but_still_fires():
    fight = Turn(make(weapon="Blaster pistol", qualities="limited ammo 2"))
    assert [bool(fight.fire()) for _ in range(3)] == [False, False, True]
    assert fight.attack("s").record.hit
    assert fight.do("Reload Blaster pistol").fire() == []


def test_a_grenade_that_is_not_on_the_sheet_is_not_counted():
    fight = Turn().attack(weapon="Frag grenade").attack(weapon="Frag grenade")
    assert (fight.told(Reminded), fight[ACTOR].wear) == ([], ())


def test_a_weapon_is_prepared_once():
    fight = Turn(make(weapon="Blaster pistol", qualities="prepare 2"))
    assert fight.do("Prepare Blaster pistol").fire() == ["Needs 1 maneuver to prepare first."]
    assert (fight.do("Prepare Blaster pistol").fire(), fight.next().fire()) == ([], [])


def test_a_despair_empties_a_gun_for_the_encounter_and_damages_a_blade():
    fight = Turn().attack("$").buy("Out of ammo")
    assert fight.fire() == ["Out of ammo for this encounter."]
    assert turn_order.end(fight.fight).combatants[ACTOR].wear == ()
    fight = Turn(make(weapon="Combat knife"))
    pools = [fight.attack("$").buy("Damage weapon").shot() for _ in range(2)]
    assert pools == [dice("ggppk"), dice("ggppp")]


def test_sunder_costs_1_a_step_works_on_a_miss_and_spares_cortosis():
    def sundering(**foe):
        return Turn(make(weapon="Vibro-ax"), make(kind="rival", weapon="Vibrosword", **foe)).attack("6a")

    fight = sundering()
    assert list(fight.offers) == ["Sunder · 1 advantage", "Sunder ×4 · 4 advantage"]
    assert (fight.buy("Sunder").record.state, fight[FOE].wear) == ("pending", ())
    assert (fight.land()[FOE].wear, fight[FOE].wounds) == ((Wear("Vibrosword", damage=1),), 0)
    assert (fight.buy("Sunder ×3")[FOE].in_hand, fight.offers) == (None, {})
    assert creation.arm(fight[FOE], WeaponOptions("Vibrosword")).wear == ()
    assert sundering(qualities="cortosis").offers == {}


def test_a_typed_range_lasts_and_a_shot_beyond_reach_names_the_rule():
    fight = Turn(make(weapon="Blaster rifle"))
    assert [fight.shot(range="long").difficulty, fight.shot().difficulty] == [3, 3]
    assert fight.shot(weapon="Holdout blaster").difficulty == 3
    assert fight.told(RuleBroken)[-1] == RuleBroken("beyond short range")


def test_deception_against_discipline_and_with_the_gms_destiny_point():
    fight = Turn(foe=make("willpower 3, discipline 1", "nemesis", FOE))
    assert check(fight, ACTOR, "Deception", FOE, against="") == dice("ggrpp")
    fight.fight = replace(fight.fight, destiny=Destiny(dark=1).hinder("pc", user=1)[0])
    assert check(fight, FOE, "Cool", difficulty="1") == dice("ggp")
    assert check(fight, ACTOR, "Deception", FOE, against="") == dice("ggrrp")
    assert (check(fight, ACTOR, "Deception", FOE, against="cool"), fight.fight.destiny) == (dice("ggpp"), Destiny(1, 0))


def test_cover_hinders_spotting():
    fight = Turn().do("Cover")
    assert [check(fight, FOE, skill, ACTOR, against="").setback for skill in ("Perception", "Charm")] == [1, 0]


def test_each_side_spends_its_own_colour_on_a_roll():
    fight = Turn()
    fight.fight = replace(fight.fight, destiny=Destiny(light=1))
    with pytest.raises(Refusal, match="no dark side"):
        check(fight, FOE, "Cool", destiny=True)
    assert (fight.shot(destiny=True), fight.fight.destiny) == (dice("ygpp"), Destiny(dark=1))


def test_the_best_assistant_lends_a_rating_and_the_others_a_boost():
    cast = [make("intellect 4", id_=1), make("mechanics 2", id_=2), make("mechanics 1", id_=3), make(id_=4)]
    fight = Duel(game(), *cast)
    assert check(fight, 1, "Mechanics", assist="pc 4") == dice("ggggb")
    assert check(fight, 1, "Mechanics", assist="pc 3, PC 2, pc 4, pc 3") == dice("yyggbb")
    fight.fight = turn_order.start(fight.fight)
    assert check(fight, 1, "Mechanics", assist="pc 2") == dice("ggggb")
    with pytest.raises(Refusal, match="others on pc 1's side"):
        check(fight, 1, "Mechanics", assist="pc 1")


@pytest.mark.parametrize(
    ("weapon", "typed", "damage"),
    [
        ("Blaster pistol", "+2", 8),
        ("Blaster pistol", "-2", 4),
        ("Blaster pistol", "7", 7),
        ("Blaster pistol", "brawn+2", 5),
        ("Lightsaber", "+2", 12),
        ("Vibro-ax", "+2", 8),
        ("Vibro-ax", "brawn+2", 5),
    ],
)
def test_signed_damage_adds_to_any_weapons_own(weapon, typed, damage):
    fight = Turn(make("brawn 3", weapon=weapon))
    assert fight.attack(damage=typed).record.damage == fight.hit(damage=typed, weapon=weapon).record.damage == damage


def test_signed_damage_adds_to_the_weapon_in_hand_and_on_the_sheet():
    assert Turn().hit(damage="+2").record.damage == 8
    weapon = creation.arm(make(), WeaponOptions("Blaster pistol", damage="+2")).weapon_in_hand
    assert (weapon.damage, weapon.adds_brawn) == (8, False)


def test_a_typed_triumph_says_how_it_was_read():
    fight = Turn().attack("2 successes, 1 Triumph")
    assert (fight.record.successes, fight.told(CountedTwice)) == (3, [CountedTwice(1, 0)])
    assert Turn().attack("2 successes").told(CountedTwice) == []


def test_the_odds_count_no_critical_on_a_hit_that_drops_the_last_minion():
    def critical(count):
        fight = Turn(make(weapon="Blaster rifle"), make(f"count {count}", "minion", FOE))
        return game().attack_odds(fight.play, AttackOptions(dice="bb"), fight[2], fight[1], hidden=False)

    assert critical(1).critical == 0 < critical(4).critical
