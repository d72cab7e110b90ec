"""Ending one character's round, where no order of turns is going to."""

from collections.abc import Iterator
from functools import partial
from typing import TypeVar

from bot.rules.common.values import replace
from bot.rules.d6 import actions
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.events import OwnRoundEnded
from bot.rules.d6.play import AttackOffer, D6Feature, D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer

T = TypeVar("T", D6Attack, KeptRoll)


def _on_roll(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    if roll.tally is not None:
        yield from _offer(play, who.id, replace(roll, tally=replace(roll.tally, points_left=0)))


def _on_attack(play: D6Play, attack: D6Attack) -> Iterator[AttackOffer]:
    if attack.rolled and attack.state != "pending":
        yield from _offer(play, attack.attacker_id, replace(attack, attack_points_left=0))


def _offer(play: D6Play, roller: int, closed: T) -> Iterator[Offer[T]]:
    """Offer to end a round, which leaves its roll `closed` to more points."""
    for who in play.living(roller):
        if not play.encounter.id and actions.has_round_to_end(who):
            yield Offer("end-round", "End my round", "", partial(_end, who, closed), speaks_for_itself=True)


def _end(who: D6Character, closed: T, play: D6Play, _: Chosen) -> T:
    """End it. No time passes for stun or the dying: that takes the GM's `/round`."""
    play.record(actions.forget_round(who).noting(OwnRoundEnded()))
    return closed


OWN_ROUND = D6Feature(on_roll=_on_roll, on_attack=_on_attack)
