"""One part of a game, such as its maneuvers or the Force."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, Literal

from msgspec import Struct

from bot.rules.common.options import AttackOptions
from bot.rules.fight.attack import A
from bot.rules.fight.combatant import C, Outcome
from bot.rules.fight.offers import Adjustment, Offer, RollOffer, TurnOffer
from bot.rules.fight.play import Play, R
from bot.rules.fight.volley import Question, Volley

Moment = Literal["encounter begins", "turn begins", "turn ends", "round ends", "encounter ends"]


class Feature(Struct, Generic[C, A, R], frozen=True, kw_only=True):
    """What a feature offers on each card, and what it does as time passes. A game asks its features in order."""

    on_start: Callable[[Play[C, R]], Iterable[TurnOffer]] | None = None  # For the GM, before the first round.
    adjustments: Callable[[Play[C, R], AttackOptions, C, C], Iterable[Adjustment]] | None = None  # Attacker, target.
    on_turn: Callable[[Play[C, R], C], Iterable[TurnOffer]] | None = None
    on_roll: Callable[[Play[C, R], C, Any], Iterable[RollOffer]] | None = None  # The roll is of the game's `roll_type`.
    on_attack: Callable[[Play[C, R], A], Iterable[Offer[A]]] | None = None
    # What an attack's target can do about it that makes a roll or an attack of its own, such as sending a bolt back.
    replies: Callable[[Play[C, R], A], Iterable[TurnOffer]] | None = None
    # Whom a volley has to stop for before its dice, and what each can then do. With no answers, a question lapses.
    questions: Callable[[Play[C, R], Volley], Iterable[Question]] | None = None
    answers: Callable[[Play[C, R], Volley, Question], Iterable[TurnOffer]] | None = None
    at: dict[Moment, Callable[[C, R], Outcome[C]]] = {}
