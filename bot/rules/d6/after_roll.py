"""Changing a check's total once it is rolled, as a Character Point or the GM's Take lower does."""

from bot.rules.common.values import replace
from bot.rules.d6.combat.parry import stand_by, standing_defense
from bot.rules.d6.events import ContestDecided
from bot.rules.d6.moving import on_foot
from bot.rules.d6.play import D6Play
from bot.rules.d6.recovery import aid
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.vehicles import after_roll as craft_rolls
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import Tally


def open_tally(play: D6Play, who: D6Character, roll: KeptRoll) -> Tally | None:
    """Give a check's total if it can still be changed: a defence that stands, or aid or a move with nothing since."""
    tally = roll.tally
    if tally is None or tally.power:
        return None
    if tally.aboard:
        is_open = craft_rolls.still_counts(play, tally.aboard, tally)
    elif tally.run:
        is_open = on_foot.can_change(play, who, tally.run)
    elif tally.defends:
        is_open = standing_defense(who, tally) is not None
    else:
        is_open = not tally.treatment or aid.can_change(play, tally.treatment, tally)
    return tally if is_open else None


def shown_difficulty(tally: Tally) -> int | None:
    """Give a check's difficulty, unless it is an opponent's roll, which may be a secret."""
    return None if tally.opponent else tally.difficulty


def change_total(play: D6Play, roll: KeptRoll, outcome: D6Outcome, was: Tally, now: Tally) -> KeptRoll:
    """Record the `outcome` that changed a check's total, and let all that depends on the total follow it."""
    if not was.aboard and (defense := standing_defense(outcome.who, was)):
        outcome = outcome.then(stand_by, replace(defense, total=now.total, points_left=now.points_left))
    if was.opponent:
        outcome = outcome.noting(ContestDecided(was.opponent, now.succeeds))
    play.record(outcome)
    if was.aboard:
        craft_rolls.follow(play, was.aboard, was, now)
    if was.run:
        now = replace(now, run=on_foot.change(play, roll.character, was.run, now))
    if was.treatment:
        now = aid.change(play, was.treatment, now)
    return replace(roll, tally=now)
