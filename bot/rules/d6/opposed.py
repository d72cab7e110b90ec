"""Opposed checks, in which the opponent's roll is the difficulty."""

import data
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.values import replace
from bot.rules.d6 import checks
from bot.rules.d6.dice import throw
from bot.rules.d6.events import ContestDecided, OpponentRolled
from bot.rules.d6.play import D6Play
from bot.rules.d6.points import most_points
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.skills import BANDS, attribute_of, is_advanced, rolled_with, skill_named
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import Tally

USUALLY_OPPOSED_BY = data.load("d6/opposed.toml", dict[str, str])
WILLINGNESS = ("Eager", "Willing", "Indifferent", "Doubtful", "Suspicious", "Hostile")  # For each band in turn.


def is_contest(who: D6Character, opponent: D6Character, options: CheckOptions) -> bool:
    """Tell whether the opponent rolls. Against command they do not, unless a skill is named for them."""
    skill = skill_named(options.skill or "", tuple(who.sheet.codes))
    if skill.partition(":")[0] != "command" or options.against:
        return True
    if options.difficulty is None:
        answers = [
            Suggestion("difficulty", band, label=f"{word} · {band}")
            for word, band in zip(WILLINGNESS, BANDS, strict=True)
        ]
        raise Refusal(f"How willing is {opponent.name} to obey? Command is rolled against that `difficulty`.", answers)
    return False


def check(play: D6Play, who: D6Character, opponent: D6Character, options: CheckOptions) -> KeptRoll:
    """Roll for both. Whoever makes the check wins a tie, and resisting it is not an action."""
    if options.difficulty is not None:
        raise Refusal("The opponent's roll is the difficulty, so give `against` or `difficulty`, not both.")
    skill, track = skill_named(options.skill or "", tuple(who.sheet.codes)), play.rulings
    outcome, thrown = checks.roll(checks.plan(who, skill, options, track), track, opposed=True)

    opposing = _opposing_skill(skill, options.against, who)
    choices = [_rollable_as(opposing, opponent)]
    if opposing == "con" and not options.against:
        choices.append("Perception")
    best = max((checks.for_skill(opponent, each) for each in choices), key=lambda own: checks.combined(own).in_pips)
    reasons = best + track.penalties(opponent)
    code = checks.combined(reasons)
    resisted = throw(replace(code, dice=max(code.dice, 1)), track)

    tally = Tally(
        thrown.total, resisted.total, most_points(skill, who), can_lose=thrown.can_lose, opponent=opponent.name
    )
    play.record(outcome.noting(ContestDecided(opponent.name, tally.succeeds)))
    play.show(Outcome(opponent, (OpponentRolled(opposing, tuple(reasons), resisted),)))
    return KeptRoll(who.id, tally=tally)


def _opposing_skill(skill: str, typed: str | None, who: D6Character) -> str:
    if typed:
        return skill_named(typed, tuple(who.sheet.codes))
    family = skill.partition(":")[0]
    return USUALLY_OPPOSED_BY.get(family, family)


def _rollable_as(skill: str, opponent: D6Character) -> str:
    """Fall back on Perception for a skill that cannot be rolled untrained. Refusing would give the sheet away."""
    if rolled_with(skill, opponent.sheet.codes) is None and (attribute_of(skill) is None or is_advanced(skill)):
        return "Perception"
    return skill
