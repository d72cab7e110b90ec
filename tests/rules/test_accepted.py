"""An option's declaration names the rules that take it, and any others refuse it."""

from typing import Annotated

import pytest
from msgspec.structs import fields

from bot.rules.common import options
from bot.rules.common.accepting import Accepted
from bot.rules.common.declaring import D6, FFG, Option, options_of
from bot.rules.common.options import CheckOptions, HealOptions, Options
from bot.rules.common.refusal import Refusal
from bot.rules.games import GAMES

KINDS = [kind for kind in vars(options).values() if isinstance(kind, type) and issubclass(kind, Options)]


def test_an_option_that_is_declared_for_one_game_is_refused_by_the_other():
    class Grown(CheckOptions, frozen=True, kw_only=True):
        luck: Annotated[int | None, Option("How lucky", rules=FFG, instead="Use `dice`.")] = None

    Accepted("ffg").require(Grown(skill="cool", luck=0))
    with pytest.raises(Refusal, match=r"`luck` means nothing.*Use `dice`"):
        Accepted("d6").require(Grown(skill="dodge", luck=0))


@pytest.mark.parametrize("rules", GAMES)
def test_a_switch_that_is_off_is_never_refused(rules):
    for kind in KINDS:
        needed = {field.name: "x" for field in fields(kind) if field.required}
        off = {name: False for name in options_of(kind) if name not in needed}
        Accepted(rules).require(kind(**needed, **off))


def test_several_are_named_at_once():
    with pytest.raises(Refusal, match=r"`actions`, `force_point`.*`dice:p`.*Destiny"):
        Accepted("ffg").require(CheckOptions(actions=2, force_point=True))


@pytest.mark.parametrize(("rules", "advice"), [("ffg", "Use `wounds`."), ("d6-wounds", "Use `wounds`, in levels.")])
def test_the_advice_can_depend_on_the_rules(rules, advice):
    with pytest.raises(Refusal, match=advice):
        Accepted(rules).require(HealOptions(stamina=1))


@pytest.mark.parametrize("kind", KINDS)
def test_an_option_is_taken_by_the_games_that_its_help_names(kind):
    for name, option in options_of(kind).items():
        assert set(option.rules) <= set(GAMES), name
        assert all(isinstance(option.advice(rules), str) for rules in GAMES if rules not in option.rules)
        if option.help.startswith("FFG:") and "D6" not in option.help:
            assert option.rules == FFG, name
        if option.help.startswith("D6:") and "FFG" not in option.help:
            assert set(option.rules) <= set(D6), name
