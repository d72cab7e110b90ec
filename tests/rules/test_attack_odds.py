"""Odds of attacks, against every way that the real attack can fall."""

from collections import Counter

import pytest

from bot.rules.common import limits
from bot.rules.common.options import AttackOptions, NewD6, NewFfg, WeaponOptions
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import creation as d6_creation
from bot.rules.d6.events import LevelSuffered, Resisted
from bot.rules.d6.sheet import Defense, StaminaPoints, ThisRound, WoundLevels
from bot.rules.ffg import creation as ffg_creation
from bot.rules.ffg.events import Struck
from bot.rules.ffg.injuries import Injury
from bot.rules.fight.attack_states import moved
from bot.rules.fight.combatant import Condition, Outcome
from bot.rules.games import game_for
from tests.rules.d6.fighters import play_of
from tests.rules.ffg.cast import odds_of
from tests.rules.oracle import every_way

PRONE = (Condition("Prone"),)


def no_dice(sides):
    raise AssertionError("Odds roll nothing.")


def threes(sides):
    return 3


def shooter(weapon, stats="agility 1, brawn 1, ranged light 1", **profile):
    who = ffg_creation.draft(NewFfg(name="Kira", wounds=12, strain=12, soak=2, stats=stats), None)
    return replace(ffg_creation.arm(who, WeaponOptions(weapon, **profile)), id=1)


def foe(kind="rival", harm=0, **sheet):
    return replace(ffg_creation.draft(NewFfg(name="Foe", kind=kind, **sheet), None), id=2, wounds=harm)


FFG_CASES = {
    "soak stops one success": (shooter("Blaster pistol", crit=1), foe(wounds=2, soak=7), {"dice": "b"}),
    "defense and Adversary": (shooter("Blaster pistol"), foe(wounds=7, soak=0, stats="defense 1, adversary 1"), {}),
    "minions": (shooter("Blaster pistol"), foe("minion", wounds=2, soak=5, count=2), {"dice": "b*"}),
    "pierce on the wounded": (shooter("Vibroknife"), foe(harm=7, wounds=10, soak=2), {"dice": "*v"}),
    "stun": (shooter("Blaster pistol"), foe("nemesis", wounds=20, strain=4, soak=3), {"stun": True, "upgrade": 1}),
    "no critical rating": (shooter("Stun grenade"), foe(wounds=5, soak=5), {}),
    "ion on the living": (shooter("Ion blaster"), foe(wounds=5, soak=0), {}),
    "workmanship": (shooter("Blaster pistol", qualities="superior, accurate 1"), foe(wounds=6, soak=3), {}),
    "injured at the prone": (
        replace(shooter("Blaster pistol"), injuries=(Injury("off-balance"),)),
        replace(foe(wounds=5, soak=3), conditions=PRONE),
        {"difficulty": "0"},
    ),
}


@pytest.mark.parametrize("rules", ["ffg", "ffg-core"])
@pytest.mark.parametrize("case", FFG_CASES)
def test_an_ffg_attack_agrees_with_every_roll(case, rules):
    attacker, target, options = FFG_CASES[case]
    order, settings = AttackOptions(**{"difficulty": "1"} | options), Settings(rules)
    game, expected = game_for(settings, threes), Counter()
    rolls = Counter()
    attacks = {}

    def roll(dice):
        rolling = game_for(settings, dice)
        return rolling.attack(play_of(rolling, attacker, target), order, attacker, target)

    for attack, chance in every_way(roll):
        key = (attack.successes, attack.advantage, attack.triumph)
        rolls[key] += chance
        attacks[key] = attack
    for key, chance in rolls.items():
        if attacks[key].hit:
            play = play_of(game, attacker, target)
            offers = game.attack_offers(play, game.land(play, moved(attacks[key], "apply")))
            (beat,) = play.story
            outcome = Outcome(play[target.id], beat.events)
            expected["hit"] += chance
            expected["damage"] += chance * sum(event.taken for event in outcome.events if isinstance(event, Struck))
            expected["critical"] += chance * any(offer.name == "Critical" for offer in offers)
            expected["down"] += chance * bool(game.state(outcome.who))
            expected["minion_falls"] += chance * (game.vitals(outcome.who).standing != game.vitals(target).standing)
    found = odds_of(game_for(settings, no_dice), order, attacker, target, hidden=False)
    assert expected["hit"] > 0
    assert {name: getattr(found, name) or 0 for name in expected} == expected


def test_a_target_who_is_down_cannot_go_down():
    target = foe(harm=5, wounds=5, soak=0)
    found = odds_of(game_for(Settings("ffg"), no_dice), AttackOptions(), shooter("Unarmed"), target, hidden=False)
    assert found.down is None
    assert found.damage > 0


def test_criticals_that_bleeding_rerolls_come_to_an_end():
    injuries = (Injury("bleeding-out"), *[Injury("stinger")] * 12)
    target = replace(foe("nemesis", harm=9, wounds=10, strain=10, soak=0), injuries=injuries)
    game = game_for(Settings("ffg"), no_dice)
    found = odds_of(game, AttackOptions(), shooter("Blaster pistol"), target, hidden=False)
    assert found.down == found.hit


def test_a_hidden_ffg_target_shows_only_that_it_is_prone():
    game, attacker = game_for(Settings("ffg"), no_dice), shooter("Ion blaster")
    weak = foe("minion", wounds=1, soak=0, count=3)
    strong = foe("nemesis", 30, wounds=30, strain=9, soak=12, stats="defense 2, adversary 3, silhouette 4")
    plain, tough, prone = (
        odds_of(game, AttackOptions(), attacker, target, hidden=True)
        for target in (weak, strong, replace(strong, conditions=PRONE))
    )
    assert plain == tough
    assert (plain.down, plain.minion_falls, plain.unit) == (None, None, "unresisted")
    assert prone.hit < plain.hit
    assert plain.damage > 10 * plain.hit


def gunner(damage, weapon="Blaster pistol", code="1D+2"):
    who = d6_creation.draft(NewD6(name="Kira", strength="1D", stats=f"blaster {code}, lightsaber {code}"), None)
    return replace(d6_creation.arm(who, WeaponOptions(weapon, damage=damage)), id=1)


def mark(points=6, strength="1D", armor=None, **state):
    who = d6_creation.draft(NewD6(name="Foe", kind="npc", strength=strength, armor=armor), None)
    return replace(who, id=2, stamina=StaminaPoints(points, 20), **state)


D6_CASES = {
    "a pistol": (gunner("1D+9"), mark(), {"range": "point-blank"}),
    "a lightsaber's least": (gunner("1D", "Lightsaber"), mark(1, armor="+2"), {"difficulty": "6"}),
    "stun": (gunner("1D+1 (stun)"), mark(strength="2D"), {"difficulty": "0", "resist": "4"}),
    "a dodge": (
        gunner("1D+2"),
        mark(levels=WoundLevels("Wounded twice"), round=ThisRound(dodge=Defense("dodge", 7))),
        {},
    ),
    "prone and near": (gunner("1D"), mark(conditions=PRONE), {"range": "short", "damage": "12", "resist": "3"}),
    "prone and far": (gunner("1D", code="1D+14"), mark(conditions=PRONE), {"damage": "16", "resist": "3"}),
    "a stunned target": (gunner("1D+8"), mark(12, levels=WoundLevels("Wounded", stuns=(1,))), {"difficulty": "3"}),
    "dice both ways, held to 1": (
        gunner("1D"),
        mark(conditions=(Condition("Poor light"), Condition("Quarter cover"))),
        {"range": "point-blank", "difficulty": "-1D-3", "damage": "12", "resist": "3"},
    ),
    "a called shot": (gunner("1D"), mark(), {"difficulty": "2", "called": "head", "resist": "9"}),
    "through cover": (
        gunner("1D+14"),
        mark(conditions=(Condition("Full cover (1D)"),)),
        {"range": "point-blank", "resist": "3"},
    ),
    "past or through cover": (
        gunner("1D+2"),
        mark(conditions=(Condition("Quarter cover (1D)"),)),
        {"range": "point-blank", "damage": "20", "resist": "1", "difficulty": "-2"},
    ),
    "two dice of damage": (gunner("2D"), mark(3), {"difficulty": "4", "resist": "2"}),
}


@pytest.mark.parametrize(("rules", "wild_one"), [("d6", "flag"), ("d6", "subtract"), ("d6-wounds", "subtract")])
@pytest.mark.parametrize("case", D6_CASES)
def test_a_d6_attack_agrees_with_every_roll(case, rules, wild_one, monkeypatch):
    attacker, target, options = D6_CASES[case]
    monkeypatch.setattr(limits, "DICE", 2)  # So that the Wild Die explodes once, and every roll can be listed.
    order, settings = AttackOptions(**options), Settings(rules, wild_one=wild_one)
    game, expected, results = game_for(settings, threes), Counter(), Counter()

    def roll(dice):
        rolling = game_for(settings, dice)
        return rolling.attack(play_of(rolling, attacker, target), order, attacker, target)

    for attack, chance in every_way(roll):
        if attack.connects:
            game.land(play := play_of(game, attacker, target), attack)
            (beat,), hurt = play.story, play[target.id]
            (margin,) = (event.damage - event.resistance for event in beat.events if isinstance(event, Resisted))
            levels = [event.level for event in beat.events if isinstance(event, LevelSuffered)]
            out = game.state(hurt) or game.rulings.stunned_as(hurt)
            expected["hit"] += chance
            expected["damage"] += chance * max(target.stamina.points - hurt.stamina.points, margin, 0)
            expected["down"] += chance * bool(out)
            results.update(dict.fromkeys([out] if out else levels, chance))
    game = game_for(settings, no_dice)
    found = game.attack_odds(play_of(game, attacker, target), order, attacker, target, hidden=False)
    assert expected["down"] > 0
    assert {name: getattr(found, name) for name in expected} == expected
    assert dict(found.results) == results


@pytest.mark.parametrize("rules", ["d6", "d6-wounds"])
def test_a_hidden_d6_target_shows_nothing_of_its_body(rules):
    game, attacker = game_for(Settings(rules), no_dice), gunner("5D", code="5D")
    weak, strong = (
        game.attack_odds(play_of(game, attacker, target), AttackOptions(), attacker, target, hidden=True)
        for target in (mark(-3, levels=WoundLevels("Incapacitated")), mark(20, "6D", "2D"))
    )
    assert weak == strong
    assert (weak.down, weak.results, weak.unit) == (None, (), "unresisted")
    assert float(weak.damage / weak.hit) == pytest.approx(4 * 3.5 + 4.2)
