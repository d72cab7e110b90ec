"""Time `/odds` beside icepool on the same questions: `uv run python -m tests.benchmarks.odds`."""

import platform
import time
from fractions import Fraction
from functools import partial

import icepool

from bot.rules.common.odds import idle_dice
from bot.rules.common.options import AttackOptions, NewD6, NewFfg, WeaponOptions
from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6 import creation as d6_creation
from bot.rules.d6.codes import Code
from bot.rules.d6.odds import code_odds
from bot.rules.d6.sheet import StaminaPoints
from bot.rules.d6.skills import BANDS
from bot.rules.ffg import creation as ffg_creation
from bot.rules.ffg.dice import Pool, Source
from bot.rules.ffg.notation import parse_pool, spell
from bot.rules.ffg.odds import pool_odds
from bot.rules.fight.fight import Fight
from bot.rules.games import game_for
from tests.rules import oracle
from tests.rules.ffg.cast import odds_of

POOLS = {5: "yygpp", 19: "4y3g3b3r3p3k", 100: "30y15g10b20r15p10k"}
DAMAGE, SOAK, THRESHOLD, CRIT, STAMINA = 6, 7, 3, 3, 14
ADVANTAGE = 1_000  # Two symbols share one integer, which icepool adds much faster than a Vector.


def our_pool(pool):
    odds = pool_odds(pool)
    return odds.success, odds.triumph, odds.despair, odds.successes.mean, odds.advantage


def icepool_dice():
    """Build each die's one-symbol views. A die remembers its sums, so reusing these is icepool's best case."""
    return {
        name: {
            "successes": icepool.Die([face[0] for face in faces]),
            "advantage": icepool.Die([face[1] for face in faces]).mean(),
            "ordinary": icepool.Die([not (face[2] or face[3]) for face in faces]).probability(True),
            "no triumph": icepool.Die([face[0] + ADVANTAGE * face[1] for face in faces if not face[2]]),
        }
        for name, faces in oracle.FACES.items()
    }


def summed(pool, dice, view):
    first, *rest = (count @ dice[name][view] for name, count in pool.counts.items())
    return sum(rest, first)


def icepool_pool(pool, dice):
    """Sum successes alone, and take the rest from single dice."""
    successes = summed(pool, dice, "successes")
    return (
        successes.probability(">=", 1),
        1 - dice["proficiency"]["ordinary"] ** pool.proficiency,
        1 - dice["challenge"]["ordinary"] ** pool.challenge,
        successes.mean(),
        sum(count * dice[name]["advantage"] for name, count in pool.counts.items()),
    )


def ffg_attack(pool, crit=CRIT):
    who = ffg_creation.draft(NewFfg(name="A", wounds=9, strain=9, soak=0, stats="agility 0"), None)
    who = ffg_creation.arm(who, WeaponOptions("Blaster pistol", damage=str(DAMAGE), crit=crit))
    target = ffg_creation.draft(NewFfg(name="B", kind="rival", wounds=THRESHOLD, soak=SOAK), None)
    order, game = AttackOptions(dice=spell(Source("", pool)), difficulty="0"), game_for(Settings("ffg"), idle_dice())

    def ask():
        odds = odds_of(game, order, who, target, hidden=False)
        return odds.hit, odds.damage, odds.critical, odds.down

    return ask


def icepool_ffg_attack(pool, dice):
    """Sum two symbols only for the rolls that have no Triumph, and successes alone for the rest."""
    successes, joint = summed(pool, dice, "successes"), summed(pool, dice, "no triumph")
    needed, half = SOAK - DAMAGE + 1, ADVANTAGE // 2
    short = sum(n for both, n in joint.items() if both < CRIT * ADVANTAGE - half and needed <= both % ADVANTAGE < half)
    return (
        successes.probability(">=", 1),
        (successes - (needed - 1)).clip(0, None).mean(),
        successes.probability(">=", needed) - Fraction(short, successes.denominator()),
        successes.probability(">=", needed - 1 + THRESHOLD),
    )


def our_code(dice):
    odds = code_odds(Code(dice), Settings("d6"))
    return [odds.totals.at_least(number) for _, number in odds.bands]


def icepool_totals(dice, wild):
    return (dice - 1) @ icepool.d6 + wild


def icepool_code(dice, wild):
    totals = icepool_totals(dice, wild)
    return [totals.probability(">=", number) for number in BANDS.values()]


def d6_attack(dice, settings):
    who = d6_creation.draft(NewD6(name="A", strength="2D", stats=f"blaster {dice}D"), None)
    who = d6_creation.arm(who, WeaponOptions("Blaster pistol", damage=f"{dice}D"))
    target = d6_creation.draft(NewD6(name="B", strength=f"{dice}D", dexterity=f"{dice}D"), None)
    target, game = replace(target, stamina=StaminaPoints(STAMINA, STAMINA)), game_for(settings, idle_dice())

    def ask():
        odds = game.attack_odds(game.play(Fight(game=game)), AttackOptions(), who, target, hidden=False)
        return odds.hit, odds.damage, odds.down

    return ask


def icepool_d6_attack(dice, wild):
    totals = icepool_totals(dice, wild)
    hit, margin = totals.probability(">=", BANDS["Moderate"]), totals - totals
    return hit, hit * margin.clip(0, None).mean(), hit * margin.probability(">=", STAMINA)


def best_of(ask, seconds=1.0):
    """Give an answer, and the least CPU time that it took in milliseconds."""
    times = []
    while sum(times) < seconds:
        start = time.process_time()
        answer = ask()
        times.append(time.process_time() - start)
    return answer, 1000 * min(times)


def compare(question, ours, theirs):
    answer, our_time = best_of(ours)
    expected, their_time = best_of(theirs)
    assert answer == expected, question
    print(f"{question:<44}{our_time:>10.3f}{their_time:>12.3f}{their_time / our_time:>9.1f}×")


def main():
    print(
        f"Python {platform.python_version()}, icepool {icepool.__version__}. Least CPU time in ms; answers are equal."
    )
    print(f"{'':<44}{'Bacta':>10}{'icepool':>12}")
    dice, wild = icepool_dice(), icepool.d6.explode(depth=99)
    pools = {count: parse_pool(text).pool for count, text in POOLS.items()}
    for count, pool in pools.items():
        compare(f"Pool, {count} dice", partial(our_pool, pool), partial(icepool_pool, pool, dice))
    for count, pool in pools.items():
        compare(f"FFG attack, {count} dice", ffg_attack(pool), partial(icepool_ffg_attack, pool, dice))
    for count in POOLS:
        compare(f"Code, {count}D", partial(our_code, count), partial(icepool_code, count, wild))
    for count in POOLS:
        ours, theirs = d6_attack(count, Settings("d6")), partial(icepool_d6_attack, count, wild)
        compare(f"D6 attack, {count}D for all three rolls", ours, theirs)

    print(f"\n{'The slowest questions':<44}{'Bacta':>10}")
    for question, ask in {
        "FFG attack, 70y30r": ffg_attack(Pool(proficiency=70, challenge=30)),
        "FFG attack, y99r": ffg_attack(Pool(proficiency=1, challenge=99)),
        "FFG attack, 100y, critical rating 200": ffg_attack(Pool(proficiency=100), crit=200),
        "D6 attack, 100D, subtracting ones": d6_attack(100, Settings("d6", wild_one="subtract")),
        "The same, with wound levels": d6_attack(100, Settings("d6-wounds", wild_one="subtract")),
    }.items():
        print(f"{question:<44}{best_of(ask)[1]:>10.3f}")


if __name__ == "__main__":
    main()
