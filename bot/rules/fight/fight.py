"""A fight under either game."""

from bot.rules.fight.fight_state import FightState
from bot.rules.fight.game import AnyGame

Fight = FightState[AnyGame]
"""What every step of play takes and returns."""
