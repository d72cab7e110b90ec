"""The tactics' priorities, what they may not know, and what they may not do."""

import pytest

from bot.engine.commands.simulation import SeededDice
from bot.rules.common.options import JoinOptions, NewD6, NewFfg
from bot.rules.common.values import replace
from bot.rules.fight import acting, turn_order
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.play import Play
from bot.rules.games import game_for
from bot.rules.orders import playing
from bot.rules.orders.orders import Book, Orders
from bot.rules.simulation.hands import Hands
from bot.rules.simulation.trial import MOST_ROUNDS, tactics_for
from tests.benchmarks.tactics import D6_LINE_UPS, FFG_LINE_UPS, mirrored
from tests.rules.simulation.cast import lined_up, seated


class Watching(Hands):
    """Notes each choice. An attack is noted, and not made."""

    def __init__(self):
        self.chosen = []

    def take(self, fight, who, offer, chosen=()):
        self.chosen.append(offer.name)
        return super().take(fight, who, offer, chosen)

    def attack(self, choices, fight, options, who, target):
        self.chosen.append(f"{who.in_hand} at {target.name}" + f" with {options.use}" * bool(options.use))
        return replace(fight)


def named(fight, name):
    return next(who for who in fight.combatants.values() if who.name == name)


def scene(rules, party, opponents, apart="medium", turn_of="Kira"):
    """An encounter in which one character's turn has come. Nobody else is in the order."""
    fight = turn_order.start(lined_up(seated(rules, party, opponents)))
    fight = fight.with_encounter(replace(fight.encounter, range=fight.game.ground.read_range(apart)))
    fight = turn_order.next_turn(turn_order.join(fight, named(fight, turn_of), JoinOptions()))
    return fight if fight.encounter.open_slot is None else turn_order.give_slot_to_first(fight)


def wounded(fight, name, amount):
    return fight.after(fight.game.wound(named(fight, name), amount))


def choices(fight, seed=0):
    hands, who = Watching(), turn_order.current(fight)
    tactics = tactics_for(fight.game, hands)
    tactics.play(fight, who, tactics.choose_target(fight, who, acting.foes(fight, who), SeededDice(seed)))
    return hands.chosen


def ffg(name="Kira", stats="", weapon="Blaster pistol", **more):
    sheet = {"wounds": 12, "strain": 12, "soak": 3} | more
    return NewFfg(name=name, weapon=weapon, stats=f"brawn 2, agility 3, {stats}".strip(", "), **sheet)


def d6(name="Kira", stats="blaster 3D", weapon="Blaster rifle", **more):
    return NewD6(name=name, weapon=weapon, stats=f"dex 3D, per 3D, {stats}", **({"strength": "3D"} | more))


VORN, THUG = ffg("Vorn", kind="nemesis"), d6("Thug", kind="npc")


@pytest.mark.parametrize("rules", ["ffg", "d6", "d6-wounds"])
def test_an_npc_chooses_the_same_whatever_its_foes_numbers_are(rules):
    if rules == "ffg":
        npc = VORN
        frail, tough = {"wounds": 6, "soak": 1}, {"wounds": 30, "soak": 9, "stats": "ranged light 5, dodge 3"}
    else:
        npc = d6("Vorn", "blaster 6D", kind="npc")
        frail, tough = {"strength": "1D"}, {"strength": "6D", "stats": "blaster 9D, dodge 9D, cp 9"}
    pc = ffg if rules == "ffg" else d6

    def turns(kira, dax):
        fight = scene(rules, [pc("Kira", **kira), pc("Dax", **dax)], [npc], turn_of="Vorn")
        return [choices(fight, seed) for seed in range(8)]

    assert turns(frail, tough) == turns(tough, frail) == turns(frail, frail)
    assert {turn[-1].split()[-1] for turn in turns(frail, tough)} == {"Kira", "Dax"}


def test_targets_are_minions_then_the_worst_hurt_then_the_best_armed():
    foes = [VORN, ffg("Gunner", kind="nemesis", weapon="Blaster rifle")]
    fight = scene("ffg", [ffg()], foes)
    assert choices(fight)[-1].endswith("Gunner")
    assert choices(wounded(fight, "Vorn", 1))[-1].endswith("Vorn")
    with_a_minion = scene("ffg", [ffg()], [*foes, NewFfg(name="Squad", template="Trooper")])
    assert choices(wounded(with_a_minion, "Vorn", 1))[-1].endswith("Squad")


def test_ffg_takes_cover_from_guns_and_uses_talents():
    assert choices(scene("ffg", [ffg(stats="true aim 1")], [VORN])) == ["Cover", "True Aim", "Blaster pistol at Vorn"]
    brawler = ffg(stats="frenzied attack 2", weapon="Vibro-ax")
    assert choices(scene("ffg", [brawler], [VORN])) == ["Close in", "Vibro-ax at Vorn with Frenzied Attack 2"]


@pytest.mark.parametrize(("strain", "is_used"), [(1, False), (2, True)])
def test_second_wind_waits_until_none_of_it_is_wasted(strain, is_used):
    fight = scene("ffg", [ffg(stats="second wind 2")], [VORN])
    fight = fight.after(Outcome(replace(named(fight, "Kira"), strain=strain)))
    assert ("Second Wind" in choices(fight)) == is_used


@pytest.mark.parametrize(("stats", "is_used"), [("2 stimpacks", True), ("0 stimpacks", False), ("", False)])
def test_only_a_stimpack_that_is_counted_is_used(stats, is_used):
    assert ("Stimpack · Kira" in choices(wounded(scene("ffg", [ffg(stats=stats)], [VORN]), "Kira", 8))) == is_used


@pytest.mark.parametrize(("stats", "is_used"), [("2 medpacs", True), ("0 medpacs", False), ("blaster 3D", False)])
def test_only_a_medpac_that_is_counted_is_used(stats, is_used):
    fight = scene("d6", [d6(stats=f"tec 3D, first aid 4D, {stats}"), d6("Dax")], [THUG])
    assert ("Medpac" in choices(wounded(fight, "Dax", named(fight, "Dax").stamina.points))) == is_used


def test_an_ffg_grenade_is_for_a_group_with_no_friend_in_it():
    squad = NewFfg(name="Squad", template="Trooper", count=4)
    fight = scene("ffg", [ffg(stats="2 frag grenades", weapon="Holdout blaster"), ffg("Dax")], [squad], "short")
    assert choices(fight)[-1] == "Frag grenade at Squad"
    play = fight.game.play(fight)
    fight.game.ground.put(play, named(fight, "Dax"), named(fight, "Squad"), "engaged")
    assert choices(play.fight)[-1] == "Holdout blaster at Squad"


def test_a_d6_grenade_is_thrown_only_where_no_miss_could_reach_a_friend():
    party, foes = [d6(stats="2 frag grenades"), d6("Dax")], [THUG, replace(THUG, name="Other")]
    far = scene("d6", party, foes, "35")
    assert choices(far)[-1] == "Draw Frag grenade"
    assert "Draw Frag grenade" not in choices(scene("d6", party, foes, "20"))
    play = far.game.play(far.after(Outcome(replace(named(far, "Kira"), in_hand="Frag grenade"))))
    far.game.ground.put(play, named(far, "Dax"), named(far, "Thug"), "15")
    assert choices(play.fight)[-1] == "Draw Blaster rifle"


def test_d6_declares_a_second_action_only_with_dice_to_spare():
    assert choices(scene("d6", [d6()], [THUG])) == ["Crouch", "Blaster rifle at Thug"]
    assert choices(scene("d6", [d6(stats="blaster 6D")], [THUG])) == ["Crouch", "2 actions", "Blaster rifle at Thug"]


def test_d6_takes_cover_once_hurt_with_its_second_action():
    fight = scene("d6", [d6(stats="blaster 4D", strength="5D")], [d6("Thug", kind="npc", strength="9D")])
    hurt = named(fight, "Kira")
    fight = fight.after(Outcome(replace(hurt, stamina=replace(hurt.stamina, points=hurt.stamina.points - 1))))
    tactics = tactics_for(fight.game)
    fight = turn_order.next_turn(tactics.play(fight, named(fight, "Kira"), named(fight, "Thug")))
    assert (fight.encounter.pass_number, choices(fight)) == (2, ["Cover"])


def test_character_points_go_on_near_misses_and_never_past_the_reserve():
    start = scene("d6", [d6(stats="blaster 3D, cp 3")], [THUG])
    kira = named(start, "Kira")

    def points_left(reserve):
        book = Book({kira.id: Orders(reserve=reserve)} | {named(start, "Thug").id: Orders(react="never")})
        fights = (replace(start, game=game_for(start.game.settings, SeededDice(seed))) for seed in range(20))
        played = (playing.fight_on(fight, playing.OrderedHands(book, may_land=True)) for fight in fights)
        return {fight.combatants[kira.id].sheet.character_points for fight in played}

    assert (points_left(2), points_left(3)) == ({2, 3}, {3})


@pytest.mark.parametrize(
    ("rules", "line_up"),
    [
        *(("ffg", each) for each in FFG_LINE_UPS.values()),
        *(("d6-wounds", each) for each in D6_LINE_UPS.values()),
    ],
)
def test_orders_close_in_and_end_a_fight_without_breaking_a_rule(rules, line_up, monkeypatch):
    broken = []
    monkeypatch.setattr(Play, "breaks", lambda _, rule: broken.append(rule))
    fight = mirrored(rules, *line_up)
    hands = playing.OrderedHands(Book({who.id: Orders(react="wise") for who in fight.living}), may_land=True)
    for who in fight.living:
        fight = turn_order.join(fight, who, JoinOptions())
    fight = turn_order.next_turn(fight)
    while len({who.side for who in fight.living if not tactics_for(fight.game).is_out(who)}) == 2:
        assert fight.encounter.round <= MOST_ROUNDS
        if fight.encounter.open_slot is not None:
            fight = turn_order.give_slot_to_first(fight)
        turn = fight.turn.id
        fight = playing.fight_on(fight, hands)
        assert fight.turn.id != turn
    assert broken == []
