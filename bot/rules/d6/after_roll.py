"""What can be done with a check once it is rolled: Character Points, and the GM's choice after a Wild Die of 1."""

from bot.rules.common.values import replace
from bot.rules.d6 import actions
from bot.rules.d6.combat.parry import stand_by, standing_defense
from bot.rules.d6.events import ContestDecided, OwnRoundEnded, TookLower
from bot.rules.d6.force import after_attempt, calling
from bot.rules.d6.points import has_point, spend_point
from bot.rules.d6.recovery import aid
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import after_roll as craft_rolls
from bot.rules.fight.attack import Offer, WorkingCopy
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import Checked
from bot.rules.fight.situation import Situation
from bot.rules.fight.tally import Tally

END_OWN_ROUND = Offer("end-round", "End my round", "", speaks_for_itself=True)


def offers(who: D6Character, tally: Tally, situation: Situation[D6Character]) -> list[Offer]:
    """List what can still be done with a roll."""
    found: list[Offer] = []
    if tally.power:
        if tally == after_attempt.tally_of(who):
            found += after_attempt.offers(who)
        elif tally == calling.tally_of(who):
            found += calling.offers(who)
    elif _still_counts(who, tally, situation):
        treated_already = tally.treatment is not None and tally.succeeds
        if tally.points_left and has_point(who) and not treated_already:
            found.append(Offer("point", "Character Point", "", speaks_for_itself=True))
        if tally.hangs_on_the_wild_die:
            found.append(Offer("lower", "Take lower", str(tally.total - tally.can_lose), "gm", speaks_for_itself=True))
        if tally.aboard:
            found += craft_rolls.offers(tally.aboard, tally, situation.combatants)
    if can_end_own_round(who, situation):
        found.append(END_OWN_ROUND)
    return found


def _still_counts(who: D6Character, tally: Tally, situation: Situation[D6Character]) -> bool:
    """Tell whether a roll can be changed: a defence that still stands, or first aid on an unchanged patient."""
    if tally.aboard:
        return craft_rolls.still_counts(tally.aboard, tally, situation.combatants)
    if tally.defends:
        return standing_defense(who, tally) is not None
    if tally.treatment:
        return aid.can_change(tally.treatment, situation.combatants.get(tally.treatment.patient), tally)
    return True


def can_end_own_round(who: D6Character, situation: Situation[D6Character]) -> bool:
    """Tell whether a character has a round that no turn order is going to end for them."""
    return not situation.encounter.id and not who.dead and actions.has_round_to_end(who)


def end_own_round(who: D6Character) -> D6Outcome:
    """End one character's round. No time passes for stun or the dying: that takes the GM's `/round`."""
    return actions.forget_round(who).noting(OwnRoundEnded())


def take(
    who: D6Character, tally: Tally, key: str, situation: Situation[D6Character], track: Track
) -> Checked[D6Character]:
    """Take one of the `offers`, and let what depends on the total follow it."""
    if key == END_OWN_ROUND.key:
        return Checked(end_own_round(who), replace(tally, points_left=0))
    if key.startswith(calling.PREFIX):
        return Checked(calling.take(who, key), tally)
    if tally.power:
        taken = after_attempt.take(who, key, track.rulings)
        return Checked(taken, after_attempt.tally_of(taken.who) or tally)
    if tally.aboard and key.startswith(craft_rolls.PREFIX):
        return craft_rolls.take(who, tally.aboard, key, situation.combatants, track.rulings)
    shown_difficulty = None if tally.opponent else tally.difficulty
    if key == "lower":
        changed = replace(tally, total=tally.total - tally.can_lose, can_lose=0)
        outcome = Outcome(who, (TookLower("roll", changed.total, shown_difficulty),))
    else:
        outcome, total = spend_point(who, "roll", tally.total, shown_difficulty, track.rulings)
        changed = replace(tally, total=total, points_left=tally.points_left - 1)

    if tally.aboard:
        working = WorkingCopy(situation.combatants)
        working.record(outcome)
        craft_rolls.follow(tally.aboard, tally, changed, working)
        return Checked(outcome, changed, effects=working.outcomes[1:])
    if defense := standing_defense(who, tally):
        outcome = outcome.then(stand_by, replace(defense, total=changed.total, points_left=changed.points_left))
    if tally.opponent:
        outcome = outcome.noting(ContestDecided(tally.opponent, changed.succeeds))
    if tally.treatment:
        return aid.change(outcome, situation.combatants[tally.treatment.patient], tally.treatment, changed, track)
    return Checked(outcome, changed)
