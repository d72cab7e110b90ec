"""The guard turns down whatever orders must never spend, and throws none of the table's dice to find out."""

import inspect
import re

import pytest

from bot.rules.common.settings import Settings
from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.sheet import Sheet as D6Sheet
from bot.rules.ffg.sheet import FfgCharacter, Sheet
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.fight_state import FightState
from bot.rules.games import game_for
from bot.rules.orders import guard
from bot.rules.orders.orders import Book, Orders
from bot.rules.simulation import d6, ffg

KIRA = FfgCharacter(
    id=1, name="Kira", side="pc", sheet=Sheet(wound_threshold=12, strain_threshold=10, soak=3, supplies={"stimpack": 2})
)
KELL = D6Character(
    id=1, name="Kell", side="pc", sheet=D6Sheet(codes={}, character_points=5, force_points=2, supplies={"medpac": 1})
)


def no_dice(sides):
    raise AssertionError("the guard threw a real die")


def allows(who, step, reserve=0):
    game = game_for(Settings("ffg" if who is KIRA else "d6"), no_dice)
    fight = FightState(game=game, destiny=Destiny(light=1))
    fight = replace(fight, combatants=fight.combatants.put(1, who))
    return guard.allows(fight, Book({1: Orders(reserve=reserve)}), 1, step)


def becoming(who):
    return lambda fight: replace(fight, combatants=fight.combatants.put(1, who))


def with_sheet(who, **fields):
    return becoming(replace(who, sheet=replace(who.sheet, **fields)))


@pytest.mark.parametrize(
    ("who", "step", "reserve", "allowed"),
    [
        (KIRA, becoming(replace(KIRA, strain=5)), 5, True),
        (KIRA, becoming(replace(KIRA, strain=6)), 5, False),
        (KIRA, becoming(replace(KIRA, strain=10)), 0, False),
        (KIRA, becoming(KIRA), 99, True),
        (KIRA, with_sheet(KIRA, supplies={"stimpack": 1}), 0, True),
        (KIRA, with_sheet(KIRA, supplies={"stimpack": 0}), 0, False),
        (KIRA, becoming(replace(KIRA, force=replace(KIRA.force, conflict=1))), 0, False),
        (KIRA, lambda fight: replace(fight, destiny=Destiny(dark=1)), 0, False),
        (KELL, with_sheet(KELL, character_points=3), 3, True),
        (KELL, with_sheet(KELL, character_points=2), 3, False),
        (KELL, with_sheet(KELL, force_points=1), 0, False),
        (KELL, with_sheet(KELL, supplies={"medpac": 0}), 0, False),
    ],
)
def test_what_the_guard_allows(who, step, reserve, allowed):
    assert allows(who, step, reserve) is allowed


@pytest.mark.parametrize("tactics", [ffg, d6])
def test_tactics_carry_nothing_out_behind_the_back_of_their_hands(tactics):
    """Such a step would pass the guard by. Use `self.hands.take`, `buy`, `attack` or `attempt`."""
    assert not re.findall(r"\b(?:acting\.take|attacking\.(?:take|attack|land))\(", inspect.getsource(tactics))


def test_a_step_that_rolls_is_rehearsed_with_other_dice():
    assert allows(KIRA, lambda fight: fight.after(Outcome(replace(KIRA, strain=fight.game.dice(6)))), reserve=8)
