"""The line: what moving costs, what follows from where people stand, craft, and chases."""

import random
from itertools import pairwise, permutations

import pytest

from bot.rules.common.events import Reminded
from bot.rules.common.options import AidOptions, AttackOptions, ForceOptions, JoinOptions
from bot.rules.common.values import replace
from bot.rules.ffg import gear, ground, harm, reroll
from bot.rules.ffg.combat.pool import defense
from bot.rules.ffg.events import PoolRolled, Struck
from bot.rules.ffg.force import using
from bot.rules.ffg.force.using import reach_of
from bot.rules.ffg.recovery import repair
from bot.rules.ffg.vehicles.flying import gap_after
from bot.rules.ffg.weapons import RANGES
from bot.rules.fight import attacking, conditions, planning, positions, rolling, turn_order
from bot.rules.fight.combatant import Condition
from bot.rules.fight.fight import Fight
from bot.rules.fight.place import Placed, SceneSet
from bot.rules.fight.turn import CouldNotAct, RuleBroken
from tests.dice import face
from tests.rules.ffg.cast import dice, game, make, told
from tests.rules.ffg.test_turn import ACTOR, ALLY, FOE, Turn, armed, check
from tests.rules.fleet import Fleet

OTHER = 4
BOOK = dict(zip(pairwise(RANGES), (1, 1, 2, 2), strict=True))


class Scene(Turn):
    """The same encounter, with a second foe, and with the sides at some range."""

    def __init__(self, apart="medium", actor=None, foe=None):
        super().__init__(actor, foe)
        play = self.play
        play.put(make("wounds 99", "rival", OTHER, weapon="Blaster pistol"))
        self.fight = positions.set_range(play.fight, apart)
        self.fight = planning.pick(self.fight, self[ACTOR], [self[FOE]], is_volley=False)

    def range(self, one=ACTOR, other=FOE):
        return ground.between(self.play, self[one], self[other])

    def put(self, who, band, target=FOE):
        self.fight = positions.put(self.fight, [self[who]], self[target], band)
        return self

    def turns(self, *moves):
        """Make each move in a turn of its own, and list the ranges that they leave."""
        return [self.next().do(move).range() for move in moves]

    def by(self, who, target, rolled="0", **options):
        self.step(*attacking.attack(self.fight, AttackOptions(rolled=rolled, **options), self[who], self[target]))
        return self.told(PoolRolled)[-1].pool

    @property
    def preview(self):
        return planning.preview(self.fight, self[ACTOR], self[FOE])

    def close_in(self):
        offer, play = self.preview.close_in, self.play
        offer.take(play, ())
        self.fight = play.fight
        return offer.price

    def force(self, rolled, power=None, target=None):
        play = self.play
        self.roll = using.use(play, self[ACTOR], target and self[target], ForceOptions(power=power, rolled=rolled))
        self.fight = play.fight
        return self

    def scene(self, what, value):
        self.fight = positions.set_scene(self.fight, what, value)
        return self


def test_from_extreme_range_to_engaged_and_back():
    fight = Scene("extreme")
    assert fight.turns(*["Move toward"] * 5, "Engage") == ["extreme", "long", "long", "medium", "short", "engaged"]
    assert fight.turns("Disengage", *["Move away"] * 5) == ["short", "medium", "medium", "long", "long", "extreme"]


@pytest.mark.parametrize(("start", "end"), list(permutations(RANGES, 2)))
def test_every_trip_costs_what_the_book_says_whoever_else_moves(start, end):
    low, high = sorted(map(RANGES.index, (start, end)))
    book, is_closing = sum(BOOK[pair] for pair in pairwise(RANGES[low : high + 1])), RANGES.index(end) == low
    for seed in range(10):
        pick, play, cost = random.Random(seed), Scene().put(ACTOR, start).play, 0
        while (band := ground.between(play, play[ACTOR], play[FOE])) != end and cost <= book:
            mover, other = pick.sample([ACTOR, FOE], 2)  # Either of them makes each maneuver.
            before, back = dict(play.combatants), ground.way_back(play, play[mover], play[other])
            if band == "short" and is_closing:
                ground.engage(play, mover, play[other])
            else:
                ground.move(play, mover, 0 if band == "engaged" else -back if is_closing else back)
            assert [id_ for id_ in before if before[id_] != play[id_]] == [mover]
            ground.move(play, pick.choice([ALLY, OTHER]), pick.choice([-1, 0, 1]))
            assert ground.between(play, play[ACTOR], play[FOE]) == ground.between(play, play[FOE], play[ACTOR])
            cost += 1
        assert cost == book


def test_half_a_move_leaves_the_band_and_spans_turns():
    fight = Scene("long", make(weapon="Blaster rifle"))
    assert (fight.do("Move toward").shot().difficulty, fight.turns("Move toward")) == (3, ["medium"])


def test_the_hangar_has_troopers_on_either_side():
    fight = Scene()
    play = fight.play
    ground.move(play, OTHER, -2)
    fight.fight = play.fight
    assert (fight.range(), fight.range(ACTOR, OTHER)) == ("medium", "medium")
    # She is two steps from the others now, and so keeps her band.
    assert (fight.do("Move toward").range(), fight.range(ACTOR, OTHER)) == ("short", "medium")


def test_shooting_while_engaged_is_harder_and_leaves_one_opening():
    fight = Scene(actor=make(weapon="Blaster rifle")).put(ACTOR, "engaged").put(OTHER, "medium", ACTOR)
    assert fight.by(ACTOR, OTHER).difficulty == 4
    shot = fight.fight
    assert [fight.by(FOE, ACTOR, weapon="Unarmed").boost for _ in range(2)] == [1, 0]
    fight.fight = shot
    assert fight.do("Disengage", "Engage").by(FOE, ACTOR, weapon="Unarmed").boost == 0


def test_gunnery_is_barred_while_engaged():
    fight = Scene("engaged", make(weapon="Missile tube")).do("Prepare Missile tube")
    assert fight.preview.breaks == "Gunnery cannot be fired while engaged"
    assert fight.attack("0").told(RuleBroken) == [RuleBroken("Gunnery cannot be fired while engaged")]


def test_a_despair_on_a_shot_into_a_melee_hits_the_ally():
    fight = Scene("short").put(ALLY, "engaged")
    assert fight.shot(rolled="2s $") == dice("ggr")
    assert (fight.land()[ALLY].wounds, fight[FOE].wounds, fight.record.purse.despair) == (4, 0, 0)
    assert (fight.attack("$").record.target.id, fight.record.purse.despair) == (FOE, 1)


def test_the_gm_picks_among_several_for_a_stray_hit():
    fight = Scene("short").put(ALLY, "engaged").put(OTHER, "engaged").attack("2s $")
    assert [offer.name for offer in fight.everything.values() if offer.holds] == ["Stray hit"]
    assert (fight.buy("Stray hit", OTHER).land()[OTHER].wounds, fight[ALLY].wounds) == (4, 0)


@pytest.mark.parametrize(("rolled", "damage"), [("2s 2a", [10, 8]), ("3a", [6, 6])])
def test_blast_catches_those_engaged_with_the_target(rolled, damage):
    fight = Scene("short", make(weapon="Frag grenade")).put(ALLY, "engaged").attack(rolled).buy("Blast").land()
    assert [struck.damage + struck.successes for struck in fight.told(Struck)] == damage
    assert [fight[id_].wounds for id_ in (FOE, ALLY, OTHER, ACTOR)] == [damage[0] - 3, damage[1] - 3, 0, 0]


def test_a_blast_follows_its_attack_to_another_target():
    fight = Scene("short", make(weapon="Frag grenade")).put(ALLY, "engaged").attack("2s 2a").buy("Blast")
    assert (fight.retarget(OTHER).land()[ALLY].wounds, fight.record.purse.advantage) == (0, 2)


@pytest.mark.parametrize(
    ("apart", "who", "prices"),
    [
        ("short", make(weapon="Vibro-ax"), ["1 maneuver"]),
        ("medium", make(weapon="Vibro-ax"), ["2 maneuvers, 2 strain"]),
        ("long", make(weapon="Vibro-ax"), ["2 maneuvers, 2 strain, part of the way"]),
        ("long", make(weapon="Blaster pistol"), ["2 maneuvers, 2 strain"]),
        ("short", make(weapon="Vibro-ax", conditions=(Condition("Prone"),)), ["2 maneuvers, 2 strain"]),
        ("medium", make(weapon="Vibro-ax", conditions=(Condition("Immobilized"),)), []),
    ],
)
def test_close_in_names_its_price(apart, who, prices):
    fight, paid = Scene(apart, who), []
    while fight.preview.close_in:
        paid.append(fight.close_in())
    assert (paid, fight[ACTOR].strain) == (prices, 2 * ("strain" in "".join(prices)))
    assert bool(fight.preview.breaks) == (not prices or "part" in prices[0])


def test_closing_in_takes_the_action_only_as_a_tap_of_its_own():
    fight = Scene(actor=replace(make(kind="minion", weapon="Vibro-ax"), side="pc"))
    assert [fight.close_in(), fight.close_in()] == ["1 maneuver, part of the way", "1 maneuver, takes the action"]


@pytest.mark.parametrize(("stats", "price"), [("", "2 maneuvers, 2 strain"), ("Swift", "")])
def test_difficult_ground_doubles_a_move(stats, price):
    assert Scene(actor=make(stats)).scene("terrain", "difficult").maneuvers["Move toward"].price == price


def test_a_move_on_difficult_ground_can_span_turns():
    fight = Scene().scene("terrain", "difficult").do("Cover", "Start a move")
    assert (fight.range(), fight[ACTOR].has("In cover")) == ("medium", False)
    assert (fight.turns("Move toward"), fight[ACTOR].turn.maneuvers, fight[ACTOR].conditions) == (["short"], 1, ())


def test_closing_in_on_difficult_ground_uses_an_odd_maneuver():
    fight = Scene(actor=make(weapon="Vibroknife")).scene("terrain", "difficult").do("Guarded stance")
    assert (fight.close_in(), fight.range()) == ("1 maneuver, 2 strain, part of the way", "medium")
    assert (fight.next().close_in(), fight.range()) == ("2 maneuvers, 2 strain, part of the way", "short")
    assert (fight.next().close_in(), fight.range()) == ("1 maneuver", "engaged")


@pytest.mark.parametrize(("band", "price"), [("engaged", "1 Force point"), ("short", "2 Force points")])
def test_a_range_upgrade_costs_a_force_point_when_it_is_needed(band, price):
    fight = Scene(band, make("force rating 2, power harm range 1")).force("2 light", "Harm", FOE)
    assert [offer.price for offer in rolling.offers(fight.fight, fight.roll)] == [f"{price}, 1 Conflict"]


@pytest.mark.parametrize(("rolled", "said"), [("2 light", ["2 Force points lapsed unspent."]), ("2 dark", [])])
def test_the_end_of_a_turn_names_force_points_that_lapse(rolled, said):
    fight = Scene("engaged", make("force rating 2, power harm")).force(rolled, "Harm", FOE)
    before = fight.fight
    assert fight.next().warnings(before) == said


def test_a_despair_that_a_reroll_brings_hits_the_ally():
    fight = Scene("short").put(ALLY, "engaged")
    fight.rules.dice.show(face("ability", "ss"), face("ability", "s"), face("challenge", ""))
    play = fight.attack(None).play
    fight.rules.dice.show(12)
    fight.step(attacking.revise(play, reroll.of_attack(play, fight.record, reroll.RerollOptions(dice="r1"))))
    assert (fight.land()[ALLY].wounds, fight[FOE].wounds, fight.record.purse.despair) == (5, 0, 0)
    assert "Despair" in [event.name for event in told(Reminded, *fight.record.story)]


def test_a_despair_that_a_late_dodge_brings_hits_the_ally():
    fight = Scene("medium", foe=make("dodge 1", "nemesis", FOE)).put(ALLY, "engaged")
    fight.rules.dice.show(face("ability", "ss"), face("ability", "ss"), face("challenge", ""), face("difficulty", "ft"))
    fight.attack(None)
    fight.rules.dice.show(1)  # Of the red faces that the purple one can turn into, this is the Despair.
    fight.buy("React").land()
    assert (fight[ALLY].wounds, fight[FOE].wounds, fight[FOE].strain, fight.record.purse.despair) == (6, 0, 1, 0)


def test_the_staggered_and_immobilized_go_last_and_are_passed_over():
    fight = Scene()
    fight.fight = turn_order.join(fight.fight, fight[ALLY], JoinOptions(rolled="0"))
    for name in ("Staggered", "Immobilized"):
        fight.fight = fight.fight.after(conditions.gain(fight[ACTOR], name, 1))
    assert [fight.next().fight.encounter.current for _ in range(3)] == [ALLY, ALLY, None]
    assert (fight.told(CouldNotAct), fight[ACTOR].conditions) == ([CouldNotAct("Staggered and Immobilized")], ())


def test_a_typed_reload_is_a_maneuver_only_in_ones_own_turn():
    fight = Scene(actor=make(weapon="Missile tube"), foe=make("", "nemesis", FOE, weapon="Missile tube"))
    fight.by(FOE, ACTOR)
    play = fight.do("Cover").attack("0").play
    for id_ in (ACTOR, FOE):
        repair.reload(play, play[id_], None)
    assert [(play[id_].turn.maneuvers, play[id_].strain) for id_ in (ACTOR, FOE)] == [(2, 2), (0, 0)]


def test_concealment_hinders_shots_and_looking_and_helps_hiding():
    fight = Scene().scene("concealment", "fog")
    assert (fight.shot(), fight.shot(weapon="Unarmed")) == (dice("ggppkk"), dice("ggpp"))
    assert (check(fight, ALLY, "Perception"), check(fight, ALLY, "Stealth")) == (dice("ggkk"), dice("ggbb"))


def test_a_typed_range_is_believed_and_a_typed_blow_engages():
    fight = Scene(actor=make(weapon="Blaster rifle")).attack("0", range="long").attack("0", weapon="Unarmed")
    assert fight.told(Placed) == [Placed("long", "nemesis 1"), Placed("engaged", "nemesis 1")]
    assert (fight.range(), fight[FOE].place) == ("engaged", None)


def test_point_blank_needs_short_range():
    fight = Scene(actor=make("Point Blank 1", weapon="Blaster pistol"))
    assert [fight.attack().record.first_hit, fight.next().do("Move toward").attack().record.first_hit] == [6, 7]


def test_aid_needs_an_engaged_ally_and_a_typed_one_names_the_rule():
    fight = Scene()
    play = fight.play
    play.apply(ALLY, harm.suffer_wounds, 5, fight.rules.rulings)
    fight.fight = play.fight
    assert not {"Stimpack", "Medpac", "Assist"} & set(fight.maneuvers)
    fight.rules.aid(play, AidOptions(aid="stimpack"), play[ALLY], play[ACTOR])
    assert RuleBroken("not engaged with pc 3") in [event for beat in play.story for event in beat.events]
    assert {"Stimpack", "Medpac", "Assist"} <= set(fight.do("Go to an ally", chosen=(ALLY,)).maneuvers)


@pytest.mark.parametrize(
    ("stats", "power", "reach"),
    [
        ("power harm", "Harm", "engaged"),
        ("power heal/harm range 1", "Harm", "short"),
        ("power move hurl", "Hurl", "short"),
        ("power move hurl, power move range 2", "Hurl", "long"),
    ],
)
def test_how_far_a_power_reaches(stats, power, reach):
    assert reach_of(make(f"force rating 2, {stats}"), power) == reach


def test_a_dropped_weapon_lies_at_its_step():
    fight = Scene()
    play = fight.play
    play.apply(ACTOR, gear.let_go)
    fight.fight = play.fight
    assert "Pick up Blaster pistol" not in fight.do("Move away").maneuvers
    assert "Pick up Blaster pistol" in fight.next().do("Move toward").maneuvers


@pytest.mark.parametrize(("shield", "expected"), [((), (2, 1)), (("Cortosis shield",), (4, 3))])
def test_what_provides_defense_does_not_stack_and_what_adds_it_does(shield, expected):
    who = armed("armored clothing, Sixth Sense", "Blaster pistol", *shield)
    who = Scene(actor=who).do("Cover", "Guarded stance")[ACTOR]
    assert (defense(who, close=False), defense(who, close=True)) == expected


@pytest.mark.parametrize(
    ("speed", "costs"), [(1, [2, 4, 6, 8]), (2, [1, 2, 4, 6]), (4, [1, 2, 4, 6]), (5, [1, 1, 2, 4])]
)
def test_what_a_craft_pays_to_close_from_each_band(speed, costs):
    def maneuvers(gap):
        return 1 + maneuvers(gap_after(gap, speed, away=False)) if gap else 0

    assert [maneuvers(gap) for gap in (2, 4, 6, 8)] == costs


def dogfight(apart):
    fleet = Fleet()
    fleet.craft("Red", "X-wing")
    fleet.craft("Tie", "TIE/ln", "rival")
    fleet.person("Ana", "Red", "pilot")
    fleet.begin("Ana", "Tie")
    fleet.fight = positions.set_range(fleet.fight, apart)
    return fleet


def test_a_pilot_closes_in_until_the_guns_reach():
    fleet = dogfight("medium")
    preview = planning.preview(fleet.fight, fleet["Ana"], fleet["Tie"])
    assert (preview.range, preview.breaks, preview.close_in.price) == ("medium", "beyond close range", "1 maneuver")
    play = fleet.fight.game.play(fleet.fight)
    preview.close_in.take(play, ())
    assert planning.preview(play.fight, play[fleet["Ana"].id], fleet["Tie"]).breaks == ""


@pytest.mark.parametrize(
    ("quarry", "pursuer", "told"),
    [
        ("s", "", ["pc 2 gains 1 band, to long range", "pc 2 gains 1 band, to extreme range", "pc 2 gets away"]),
        ("", "s", ["rival 1 gains 1 band, to short range", "rival 1 catches pc 2"]),
    ],
)
def test_a_chase_on_foot_is_rolled_each_round_until_it_is_won(quarry, pursuer, told):
    rolls = [face("ability", quarry)] * 2 + [face("ability", pursuer)] * 2
    rules = game(*rolls * len(told))
    fight = turn_order.start(Fight(game=rules, next_id=100))
    play = rules.play(fight)
    for who in (make(kind="rival"), make(id_=ACTOR)):
        play.put(who)
        play.fight = turn_order.join(play.fight, who, JoinOptions(rolled="s"))
    next(offer for offer in rules.start_offers(play) if offer.name == "PCs flee").take(play, ())
    fight = turn_order.next_turn(play.fight)
    while fight.encounter.fleeing:
        fight = turn_order.end_round(fight)
    assert [event.value for beat in fight.beats for event in beat.events if isinstance(event, SceneSet)][1:] == told
