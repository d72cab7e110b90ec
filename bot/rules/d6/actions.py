"""A round's actions: each after the first costs a die, and time spent aiming gives dice back."""

from bot.rules.common import limits
from bot.rules.common.values import replace
from bot.rules.d6 import conditions
from bot.rules.d6.codes import Code
from bot.rules.d6.events import Modifier
from bot.rules.d6.sheet import NEW_ROUND, D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome

# The rounds that a shot has taken, its own among them, for each die that aiming adds.
AIMING_DICE = ((8, 3), (4, 2), (2, 1))


def declare(who: D6Character, actions: int) -> D6Character:
    """Say how many actions the round has, which holds until it ends."""
    limits.bounded(actions, "`actions`", 1, limits.DICE)
    return replace(who, round=replace(who.round, declared=actions))


def take_another(who: D6Character, count: int = 1) -> D6Character:
    """Count an action that has no roll standing for it."""
    taken = min(who.round.other_actions + count, limits.DICE)
    return replace(who, round=replace(who.round, other_actions=taken))


def note_attack(who: D6Character) -> D6Character:
    """Count an attack that is made in an encounter's round."""
    return replace(who, round=replace(who.round, attacks=min(who.round.attacks + 1, limits.DICE)))


def left(who: D6Character) -> int:
    """Count the actions that have been declared, and not yet taken."""
    return max(who.round.declared - who.round.actions_taken, 0)


def with_an_extra(who: D6Character) -> D6Character:
    """Add an action to those declared, so that a reaction uses none of them up."""
    return declare(who, min(who.round.declared + 1, limits.DICE))


def give_up(who: D6Character, *, all_of_them: bool) -> D6Outcome:
    """Let a declared action go by. None can be held for later, and its penalty stays."""
    if who.round.declared <= 1 or not left(who):
        return Outcome(who)
    return Outcome(take_another(who, left(who) if all_of_them else 1))


def this_round(who: D6Character) -> int:
    """Count the round's actions at the next roll: as many as were declared, or else that roll and those before it."""
    return max(who.round.declared, 1 + who.round.actions_taken)


def penalty(actions: int) -> list[Modifier]:
    """Take a die off for each action after the first."""
    if actions <= 1:
        return []
    return [Modifier(f"{actions} actions", Code(1 - actions))]


def aim(who: D6Character) -> list[Modifier]:
    """Add a die for each doubling of the time taken. An aim that was typed as a condition has taken a round already."""
    if conditions.worst("aim", who) is None or who.round.began_aiming:
        return []
    rounds = max(who.rounds_aimed, 1) + 1
    return [Modifier("aiming", Code(next(dice for least, dice in AIMING_DICE if rounds >= least)))]


def keep_aiming(who: D6Character) -> D6Character:
    """Count a round that has ended towards an aim that is still held."""
    if conditions.worst("aim", who) is None:
        return replace(who, rounds_aimed=0) if who.rounds_aimed else who
    return replace(who, rounds_aimed=min(who.rounds_aimed + 1, limits.NUMBER))


def has_round_to_end(who: D6Character) -> bool:
    """Tell whether anything of this round would change a later roll."""
    now = who.round
    return bool(now.force_points or now.character_points or now.actions_lost or this_round(who) > 1)


def forget_round(who: D6Character) -> D6Outcome:
    """End a Force Point, lost and declared actions, and a dodge or parry."""
    return Outcome(who if who.round is NEW_ROUND else replace(who, round=NEW_ROUND))
