"""Dropped weapons. In an encounter one lies where it fell, until it is picked up or the encounter ends."""

from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome


def drop(who: D6Character) -> D6Outcome:
    """Let go of what is in hand."""
    if who.in_hand and who.is_in_the_order:
        who = replace(who, dropped=(*who.on_the_ground, who.in_hand))
    return conditions.drop(who)


def pick_up(who: D6Character, weapon: str | None) -> D6Character:
    """Take a weapon in hand, from wherever it is."""
    left = tuple(name for name in who.on_the_ground if name != weapon)
    stride = who.stride if left else replace(who.stride, left_weapon_at=None)
    return replace(who, in_hand=weapon, dropped=left, stride=stride)


def gather_up(who: D6Character) -> D6Outcome:
    """Leave an encounter with all that was dropped in it."""
    in_hand = who.in_hand or next(iter(who.on_the_ground), None)
    return Outcome(replace(who, in_hand=in_hand, dropped=(), is_in_the_order=False))
