"""Each game lists the options that it accepts, and refuses the rest."""

import pytest
from msgspec.structs import fields

from bot.rules.common.accepting import Accepted
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.rules.fight.game import Game
from bot.rules.games import GAMES, game_for
from tests.dice import ScriptedDice


def test_an_option_that_a_game_has_never_heard_of_is_refused():
    class Grown(CheckOptions, frozen=True, kw_only=True):
        luck: int | None = None

    with pytest.raises(Refusal, match="`luck` means nothing"):
        Accepted("d6", {Grown: "skill"}, {}).require(Grown(skill="dodge", luck=0))


@pytest.mark.parametrize("rules", GAMES)
def test_a_switch_that_is_off_is_never_refused(rules):
    accepted = game_for(Settings(rules), ScriptedDice()).accepted
    for kind in accepted.names:
        needed = {field.name: "x" for field in fields(kind) if field.required and field.name in accepted.names[kind]}
        accepted.require(kind(**needed, **{field.name: False for field in fields(kind) if field.type == bool | None}))


def test_several_are_named_at_once():
    with pytest.raises(Refusal, match=r"`actions`, `force_point`.*`dice:p`.*Destiny"):
        game_for(Settings("ffg"), ScriptedDice()).accepted.require(CheckOptions(actions=2, force_point=True))


@pytest.mark.parametrize("rules", GAMES)
def test_what_is_listed_exists(rules):
    for options, names in game_for(Settings(rules), ScriptedDice()).accepted.names.items():
        assert set(names.split()) <= {field.name for field in fields(options)}


def test_the_game_interface_stays_small():
    assert sum(callable(member) for member in vars(Game).values()) <= 30
