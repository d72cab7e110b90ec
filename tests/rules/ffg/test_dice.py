from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.common.refusal import Refusal
from bot.rules.ffg.dice import DICE, FACES, Pool, Source, Symbols, assemble, roll, skill_pool, upgrade_rolled
from bot.rules.ffg.notation import parse_difficulty, parse_pool, parse_symbols
from tests.dice import ScriptedDice, face
from tests.rules.ffg.cast import dice

PRINTED = {
    "boost": "- - s sa aa a",
    "setback": "- - f f t t",
    "ability": "- s s ss a a sa aa",
    "difficulty": "- f ff t t t tt ft",
    "proficiency": "- s s ss ss a sa sa sa aa aa r",
    "challenge": "- f f ff ff t t ft ft tt tt d",
    "force": "n n n n n n nn l l ll ll ll",
}


@pytest.mark.parametrize("die", DICE)
def test_each_die_shows_its_printed_faces(die):
    printed = PRINTED[die].split()
    faces, _ = roll(Pool(**{die: len(printed)}), ScriptedDice(*range(1, len(printed) + 1)))
    assert Counter(shown or "-" for _, shown in faces) == Counter(printed)


@pytest.mark.parametrize(
    ("faces", "successes", "advantage", "passed"),
    [
        ("", 0, 0, False),
        ("sf", 0, 0, False),
        ("ssfatt", 1, -1, True),
        ("sffaaa", -1, 3, False),
        ("r", 1, 0, True),
        ("rf", 0, 0, False),
        ("sd", 0, 0, False),
        ("srd", 1, 0, True),
        ("llnn", 0, 0, False),
    ],
)
def test_symbols_cancel_and_a_triumph_is_a_success(faces, successes, advantage, passed):
    symbols = Symbols.on(faces)
    assert (symbols.net_successes, symbols.net_advantage, symbols.passed) == (successes, advantage, passed)


def test_triumph_and_despair_outlast_their_cancelling_and_added_symbols_count():
    _, symbols = roll(dice("yr*v"), ScriptedDice(face("proficiency", "r"), face("challenge", "d")))
    assert symbols == Symbols(success=1, advantage=1, triumph=1, despair=1)


@pytest.mark.parametrize(
    ("characteristic", "ranks", "pool"), [(3, 0, "ggg"), (3, 2, "yyg"), (2, 4, "yygg"), (2, 2, "yy")]
)
def test_a_skills_pool(characteristic, ranks, pool):
    assert skill_pool(characteristic, ranks) == dice(pool)


@pytest.mark.parametrize(
    ("before", "steps", "after"),
    [
        ("gg", [1], "yg"),
        ("gg", [3], "yyg"),
        ("gg", [4], "yyy"),
        ("y", [1], "yg"),
        ("yg", [-1], "gg"),
        ("gg", [-2], "gg"),
        ("y", [-1, 1], "gg"),
    ],
)
def test_upgrades_come_before_downgrades_on_either_side(before, steps, after):
    assert assemble([parse_pool(before), *(Source("", upgrade=step) for step in steps)]) == dice(after)
    before, after = (text.translate(str.maketrans("gy", "pr")) for text in (before, after))
    assert assemble([parse_pool(before), *(Source("", upgrade_difficulty=step) for step in steps)]) == dice(after)


def test_a_setback_is_removed_wherever_it_came_from_and_never_below_none():
    assert assemble([parse_pool("gx"), parse_pool("kk")]) == dice("gk")
    assert assemble([parse_pool("gkxxx")]) == dice("g")


@given(st.integers(0, 9), st.integers(0, 9), st.integers(0, 20))
def test_upgrading_at_once_is_upgrading_one_at_a_time(green, yellow, steps):
    pool = slowly = Pool(ability=green, proficiency=yellow)
    for _ in range(steps):
        slowly += Pool(ability=-1, proficiency=1) if slowly.ability else Pool(ability=1)
    assert assemble([Source("", pool, upgrade=steps)]) == slowly


def test_upgrades_cannot_pass_the_limit_on_dice():
    with pytest.raises(Refusal, match="100"):
        assemble([Source("", dice("100y"), upgrade=1)])


@pytest.mark.parametrize(
    ("text", "pool"),
    [
        ("4y4r", Pool(proficiency=4, challenge=4)),
        ("2Y g", Pool(proficiency=2, ability=1)),
        ("3pro 2dif", Pool(proficiency=3, difficulty=2)),
        ("acdsf", Pool(ability=1, challenge=1, difficulty=1, setback=1, force=1)),
        ("boo sb blk white", Pool(boost=1, setback=2, force=1)),
        ("*v^!-t%$ln", Pool(added=Symbols(1, 2, 1, 1, 2, 1, 1, 1))),
    ],
)
def test_notation(text, pool):
    assert dice(text) == pool


@pytest.mark.parametrize("text", ["**vvv", "2 success 3 advantage", "ssaaa", "2s 3a"])
def test_real_dice(text):
    assert parse_symbols(text) == Symbols(success=2, advantage=3)


def test_real_dice_are_symbols_only():
    with pytest.raises(Refusal, match="ssaaa"):
        parse_symbols("yyp")


@pytest.mark.parametrize(
    ("text", "purple", "red"),
    [
        *[(name, n, 0) for n, name in enumerate(["simple", "Easy", "av", "HARD", "daunting", "formidable"])],
        ("3", 3, 0),
        ("rpp", 2, 1),
    ],
)
def test_difficulties(text, purple, red):
    assert parse_difficulty(text).pool == Pool(difficulty=purple, challenge=red)


def test_a_purple_die_upgraded_after_the_roll_is_a_fair_red_one_and_loses_no_failure():
    shown = Counter()
    for purple in FACES["difficulty"]:
        for nth in range(9):  # Each face has 3 or 9 ways to turn out.
            ((die, red),) = upgrade_rolled((("difficulty", purple),), lambda sides, nth=nth: nth % sides + 1)
            assert die == "challenge"
            assert Symbols.on(red).net_successes <= Symbols.on(purple).net_successes
            shown[red] += Fraction(1, 8 * 9)
    assert shown == {red: Fraction(count, 12) for red, count in Counter(FACES["challenge"]).items()}
