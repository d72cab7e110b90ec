"""Using a power: which skills are rolled, against what, and what comes of it."""

import re

from bot.rules.common import limits
from bot.rules.common.events import Event, Reminded
from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import counted, entries, find, fold, lookup, possessive
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, conditions
from bot.rules.d6.difficulty import at_least_one, for_a_check, total_of
from bot.rules.d6.events import ForceRolled, PowerActed, PowerUsed
from bot.rules.d6.force import calling, dark_side, powers
from bot.rules.d6.force.powers import ACCELERATE_HEALING, CONTROL_PAIN, LIGHTSABER_COMBAT, Power
from bot.rules.d6.force.state import MOST_UP, Attempt, KeptUp, SkillRoll
from bot.rules.d6.sheet import POINTS_ON_A_SKILL, D6Character, D6Outcome
from bot.rules.d6.skills import FORCE_SKILLS, band_number, level_harder
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED, Track
from bot.rules.fight.combatant import Outcome

MOST_SUGGESTED = 5

_ALWAYS_KEPT_UP = (LIGHTSABER_COMBAT, CONTROL_PAIN)  # They do nothing otherwise.
_FOR_THE_FALLEN = (CONTROL_PAIN, ACCELERATE_HEALING)


def power_meant(who: D6Character, options: ForceOptions) -> Power:
    """Find the power that `/force` names. With a `skill`, it may be one that is on no list."""
    if options.power is None:
        suggestions = [Suggestion("power", name) for name in who.sheet.powers[:MOST_SUGGESTED]]
        raise Refusal("Name a `power`, or give a `skill` to roll: control, sense or alter.", suggestions)
    own = {name: name for name in who.sheet.powers}
    known = powers.SPELLINGS | own
    if name := lookup(options.power, known):
        return powers.power_called(name)
    try:
        return powers.power_called(find(options.power, own, "power"))
    except Refusal:
        if options.skill is None:
            hint = "For a power of your own, give its `skill` too."
            return powers.power_called(find(options.power, known, "power", hint))
    name = powers.spelled(options.power)
    powers.refuse_misspelt(name)
    return Power(name)


def use(
    who: D6Character, power: Power, options: ForceOptions, track: Track, *, in_encounter: bool, target: str = ""
) -> D6Outcome:
    """Roll for a power. Each skill is an action, which in an encounter counts against the round's later rolls too."""
    if power.name == powers.DARK_SIDE_POINT:
        if replace(options, power=None) != ForceOptions():
            raise Refusal("Gaining a Dark Side Point rolls no skill, so give only `power` and `character`.")
        return dark_side.gain_point(who, track.dice)
    _require_meaning(who, power, track)
    passed = who.force.passed if who.force.begun == power.name else ()
    if power.name in powers.CALLS_ON_THE_DARK_SIDE:
        power = replace(power, skills=(calling.skill_to_roll(who, options.skill, track),))
        options = replace(options, skill=None)
    skills = _skills_to_roll(power, options.skill, skills_left(who, power))
    needed = _difficulties(who, power, skills, options.difficulty, track)
    outcome = conditions.end(who, "aim").noting(*_warnings(who, power, track))
    count = actions_with(who, skills)
    rolls = []
    for skill, difficulty, by_hand in zip(skills, needed, _totals_by_hand(options.rolled, skills), strict=True):
        reasons = checks.modifiers(outcome.who, skill, CheckOptions(actions=count), track)
        thrown = checks.throw_for(reasons, by_hand, track)
        outcome = outcome.noting(ForceRolled(skill, tuple(reasons), thrown, difficulty, alone=len(skills) == 1))
        rolls.append(SkillRoll(skill, thrown.total, difficulty, POINTS_ON_A_SKILL, thrown.can_lose))
    if in_encounter:
        outcome = replace(outcome, who=actions.take_another(outcome.who, len(skills)))
    attempt = Attempt(power.name, power.skills or skills, tuple(rolls), passed, target, in_encounter)
    return outcome.then(settle, attempt).then(_pay_the_dark_side, power, attempt, track)


def skills_left(who: D6Character, power: Power) -> tuple[str, ...]:
    """List the skills that a power needs, less any that have passed in an earlier round."""
    if who.force.begun != power.name:
        return power.skills
    return tuple(skill for skill in power.skills if skill not in who.force.passed)


def actions_with(who: D6Character, skills: tuple[str, ...]) -> int:
    """Count the round's actions, were these skills rolled now."""
    return min(max(who.round.declared, len(skills) + who.round.actions_taken), limits.DICE)


def _require_meaning(who: D6Character, power: Power, track: Track) -> None:
    if who.force.is_up(power.name):
        raise Refusal(f"{power.name} is up already. `/condition remove` drops it.")
    if power.name in _ALWAYS_KEPT_UP:
        limits.at_most([*who.force.up, power], MOST_UP, "powers up at once")
    if power.name == CONTROL_PAIN and not is_in_pain(who, track):
        raise Refusal(f"{who.name} is neither hurt nor stunned, so there is no pain to control.")
    if power.name == ACCELERATE_HEALING and not track.is_hurt(who):
        raise Refusal(f"{who.name} has nothing to heal.")
    if power.name == ACCELERATE_HEALING and who.force.healing == "accelerated":
        raise Refusal(f"{possessive(who.name)} healing is accelerated already. A GM's `/recover rest` makes its rolls.")
    if power.name == ACCELERATE_HEALING and who.force.healing == "failed":
        raise Refusal(f"{who.name} has failed at that today, and it is one try a day. `/recover rest` passes a day.")
    if power.name == LIGHTSABER_COMBAT and who.force.lightsaber_barred:
        raise Refusal(f"{who.name} has failed at that in this fight, and cannot try again until the encounter ends.")


def is_in_pain(who: D6Character, track: Track) -> bool:
    """Tell whether control pain has anything to work on."""
    return track.is_hurt(who) or track.rounds_of_stun(who) > 0


def _warnings(who: D6Character, power: Power, track: Track) -> list[Event]:
    warnings: list[Event] = [] if power.name in _FOR_THE_FALLEN else [*checks.warnings(who, track)]
    if power.name not in who.sheet.powers and not power.unlearned:
        warnings.append(Reminded("Not learned", "It is not on the sheet."))
    if dark_side.is_refusing(who) and not power.dark:
        warnings.append(PowerActed("refuses the dark side"))
    return warnings


def _skills_to_roll(power: Power, typed: str | None, left: tuple[str, ...]) -> tuple[str, ...]:
    """List this round's skills: those that are typed, or else all that the power still needs."""
    words = [word for word in re.findall(r"\w+", fold(typed or "")) if word != "and"]
    if not words and not left:
        suggestions = [Suggestion("skill", skill) for skill in FORCE_SKILLS]
        raise Refusal(f"Give the `skill` that {power.name} rolls, or several, as in `control, sense`.", suggestions)
    hint = "They are control, sense and alter."
    named = tuple(dict.fromkeys(find(word, {s: s for s in FORCE_SKILLS}, "Force skill", hint) for word in words))
    if power.skills and not set(named) <= set(left):
        raise Refusal(f"{power.name} needs {' and '.join(left)}. Leave `skill` out, or name one of those.")
    return named or left


def _difficulties(
    who: D6Character, power: Power, skills: tuple[str, ...], typed: str | None, track: Track
) -> list[int | None]:
    """Give each roll's difficulty: as typed, one for all or one for each, or else the power's own if it has any."""
    rulings = track
    needed: list[int | None]
    if typed is None:
        needed = [_own_difficulty(who, power, skill, track) for skill in skills]
    else:
        each = entries(typed)
        if len(each) == 1:
            each *= len(skills)
        _require_one_each(each, skills, "`difficulty`", "moderate, easy")
        needed = [total_of(at_least_one(for_a_check(one, rulings.settings.easy).rolled(rulings.dice))) for one in each]
    if dark_side.is_refusing(who) and not power.dark:
        return [number and level_harder(number, rulings.settings.easy) for number in needed]
    return needed


def _own_difficulty(who: D6Character, power: Power, skill: str, track: Track) -> int | None:
    easy = track.settings.easy
    if power.name == CONTROL_PAIN:
        return band_number(_by_injury(who, track, "Very Easy", "Easy", "Difficult"), easy)
    if power.name == ACCELERATE_HEALING:
        return band_number(_by_injury(who, track, "Easy", "Moderate", "Difficult"), easy)
    if power.name in powers.CALLS_ON_THE_DARK_SIDE:
        return calling.difficulty(who, power.name, easy)
    if not power.difficulties:
        return None
    return band_number(power.difficulties[power.skills.index(skill)], easy)


def _by_injury(who: D6Character, track: Track, wounded: str, incapacitated: str, mortally_wounded: str) -> str:
    if track.state(who) == MORTALLY_WOUNDED:
        return mortally_wounded
    if track.state(who):
        return incapacitated
    return wounded


def _totals_by_hand(typed: str | None, skills: tuple[str, ...]) -> list[str | None]:
    if typed is None:
        return [None for _ in skills]
    totals = re.findall(r"[^\s,;/]+", typed)
    _require_one_each(totals, skills, "`rolled`", "16, 12")
    return list(totals)


def _require_one_each(given: list[str], skills: tuple[str, ...], option: str, example: str) -> None:
    if len(given) != len(skills):
        rolls = f"{counted(len(skills), 'skill')} ({', '.join(skills)})"
        raise Refusal(f"This rolls {rolls}, so {option} needs one for each. Part them with commas: `{example}`.")


def settle(who: D6Character, attempt: Attempt) -> D6Outcome:
    """Leave a character as an attempt's totals have earned, whatever its earlier totals had."""
    name = attempt.power
    force = replace(who.force, up=tuple(kept for kept in who.force.up if kept.name != name), begun="", passed=())
    if name == LIGHTSABER_COMBAT:
        force = replace(force, lightsaber_barred=attempt.fails and attempt.in_encounter)
    if name == ACCELERATE_HEALING:
        force = replace(force, healing="failed" if attempt.fails else "accelerated")
    who = replace(who, force=force, round=replace(who.round, attempt=attempt))
    if name == LIGHTSABER_COMBAT and force.lightsaber_barred:
        return Outcome(who, (PowerUsed(name, "barred"),))
    if attempt.fails:
        return Outcome(who, (PowerUsed(name, "failed", attempt.target),))
    if not attempt.is_whole:
        begun = replace(who, force=replace(force, begun=name, passed=attempt.skills_rolled))
        return Outcome(begun, (PowerUsed(name, "begun", attempt.target),))
    if name in _ALWAYS_KEPT_UP:
        return put_up(who, attempt)
    if any(roll.difficulty is None for roll in attempt.rolls):
        return Outcome(who, (PowerUsed(name, "rolled", attempt.target),))
    return Outcome(who, (PowerUsed(name, "worked", attempt.target),))


def put_up(who: D6Character, attempt: Attempt) -> D6Outcome:
    """Keep a power up, at an action for each of its skills."""
    force = replace(who.force, up=(*who.force.up, KeptUp(attempt.power, len(attempt.skills))))
    now = who.round
    if attempt.in_encounter and attempt.power not in now.raised:
        now = replace(now, raised=(*now.raised, attempt.power)[-MOST_UP:])
    return Outcome(replace(who, force=force, round=now), (PowerUsed(attempt.power, "up", attempt.target),))


def _pay_the_dark_side(who: D6Character, power: Power, attempt: Attempt, track: Track) -> D6Outcome:
    """Gain a point for reaching for a dark power, whether or not it works."""
    if not power.dark or attempt.passed_before:
        return Outcome(who)
    outcome = dark_side.gain_point(who, track.dice)
    if power.name in powers.CALLS_ON_THE_DARK_SIDE:
        return outcome.then(calling.settle, track, answered=not attempt.fails)
    return outcome
