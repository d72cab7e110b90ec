"""Using a power: which skills are rolled, against what, and what comes of it."""

import re

from bot.rules.common import limits
from bot.rules.common.events import Event, Reminded
from bot.rules.common.options import CheckOptions, ForceOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import counted, entries, find, fold, lookup, possessive
from bot.rules.common.values import replace
from bot.rules.d6 import actions, bonuses, checks, conditions
from bot.rules.d6.difficulty import at_least_one, for_a_check, total_of
from bot.rules.d6.events import ForceRolled, PowerActed, PowerUsed
from bot.rules.d6.force import calling, dark_side, on_oneself, powers
from bot.rules.d6.force.powers import ACCELERATE_HEALING, CONTROL_PAIN, LIGHTSABER_COMBAT, Power
from bot.rules.d6.force.state import MOST_UP, Attempt, KeptUp, SkillRoll
from bot.rules.d6.sheet import POINTS_ON_A_SKILL, D6Character, D6Outcome
from bot.rules.d6.skills import FORCE_SKILLS, band_number, level_harder
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED, Track
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.secrecy import is_hidden

MOST_SUGGESTED = 5

IN_SIGHT = 2  # What distance adds, for a target who is seen and not touched.
FOR_A_FRIEND, FOR_A_STRANGER = 5, 20
# These do nothing otherwise.
_ALWAYS_KEPT_UP = (LIGHTSABER_COMBAT, CONTROL_PAIN, powers.RESIST_STUN, powers.DANGER_SENSE)
# The bands of the powers that go by harm: for any that is less, for the Incapacitated, and for the Mortally Wounded.
_BY_INJURY = {
    CONTROL_PAIN: ("Very Easy", "Easy", "Difficult"),
    ACCELERATE_HEALING: ("Easy", "Moderate", "Difficult"),
    powers.REMAIN_CONSCIOUS: ("Easy", "Moderate", "Difficult"),
    powers.REDUCE_INJURY: ("Moderate", "Moderate", "Difficult"),
}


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
    who: D6Character,
    power: Power,
    options: ForceOptions,
    track: Track,
    *,
    in_encounter: bool,
    target: D6Character | None = None,
    resisted: int = 0,
    touches: bool = False,
) -> D6Outcome:
    """Roll for a power, which its target has `resisted` with this total.

    Each skill is an action, which in an encounter counts against the round's later rolls too.
    """
    if power.name == powers.DARK_SIDE_POINT:
        if replace(options, power=None) != ForceOptions():
            raise Refusal("Gaining a Dark Side Point rolls no skill, so give only `power` and `character`.")
        return dark_side.gain_point(who, track.dice)
    _require_meaning(who, power, track)
    passed = who.force.passed if who.force.begun == power.name else ()
    if power.name in powers.CALLS_ON_THE_DARK_SIDE:
        power = replace(power, skills=(calling.skill_to_roll(who, options.skill, track),))
        options = replace(options, skill=None)
    skills = skills_to_roll(who, power, options.skill)
    if target and power.resisted in skills and len(skills) < len(skills_left(who, power)):
        raise Refusal(f"{target.name} resists {power.resisted}, so roll that with the last of the skills.")
    if touches:  # Distance then adds nothing.
        power = replace(power, near=())
    needed = _difficulties(who, power, skills, options.difficulty, track, target)
    needed = [(n or 0) + resisted if target and s == power.resisted else n for s, n in zip(skills, needed, strict=True)]
    outcome = conditions.end(who, "aim").noting(*_warnings(who, power, track))
    count = actions_with(who, skills)
    rolls: list[SkillRoll] = []
    for skill, difficulty, by_hand in zip(skills, needed, _totals_by_hand(options.rolled, skills), strict=True):
        reasons = checks.modifiers(outcome.who, skill, CheckOptions(actions=count), track)
        if not rolls:
            reasons += bonuses.concentration(who, count)
        thrown = checks.throw_for(reasons, by_hand, track)
        is_secret = target is not None and skill == power.resisted and is_hidden(target, track.settings)
        roll = SkillRoll(skill, thrown.total, difficulty, POINTS_ON_A_SKILL, thrown.can_lose, is_secret)
        told = ForceRolled(skill, tuple(reasons), thrown, roll.shown_difficulty, alone=len(skills) == 1)
        outcome = outcome.noting(told)
        rolls.append(roll)
    if in_encounter:
        outcome = replace(outcome, who=actions.take_another(outcome.who, len(skills)))
    attempt = Attempt(power.name, power.skills or skills, tuple(rolls), passed, in_encounter=in_encounter)
    if target:
        attempt = replace(attempt, target=target.name, target_id=target.id)
    return outcome.then(settle, attempt, track).then(_pay_the_dark_side, power, attempt, track)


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
    if power.name == LIGHTSABER_COMBAT and who.force.lightsaber_barred:
        raise Refusal(f"{who.name} has failed at that in this fight, and cannot try again until the encounter ends.")
    _require_harm_to_answer(who, power, track)


def _require_harm_to_answer(who: D6Character, power: Power, track: Track) -> None:
    if power.name == CONTROL_PAIN and not is_in_pain(who, track):
        raise Refusal(f"{who.name} is neither hurt nor stunned, so there is no pain to control.")
    if power.name == ACCELERATE_HEALING and not track.is_hurt(who):
        raise Refusal(f"{who.name} has nothing to heal.")
    if power.name == ACCELERATE_HEALING and who.force.healing == "accelerated":
        raise Refusal(f"{possessive(who.name)} healing is accelerated already. A GM's `/recover rest` makes its rolls.")
    if power.name == ACCELERATE_HEALING and who.force.healing == "failed":
        raise Refusal(f"{who.name} has failed at that today, and it is one try a day. `/recover rest` passes a day.")
    if power.name == powers.REMAIN_CONSCIOUS and not track.out_of_action(who):
        raise Refusal(f"{who.name} can act as it is.")
    if power.name == powers.REDUCE_INJURY and not track.state(who):
        raise Refusal(f"{who.name} is no worse than wounded, so there is no injury to reduce.")
    if power.name == powers.REDUCE_INJURY and not who.sheet.force_points:
        raise Refusal(f"That takes a Force Point, and {who.name} has none.")


def is_in_pain(who: D6Character, track: Track) -> bool:
    """Tell whether control pain has anything to work on."""
    return track.is_hurt(who) or track.rounds_of_stun(who) > 0


def _warnings(who: D6Character, power: Power, track: Track) -> list[Event]:
    warnings: list[Event] = [] if power.name in _BY_INJURY else [*checks.warnings(who, track)]
    if power.name not in who.sheet.powers and not power.unlearned:
        warnings.append(Reminded("Not learned", "It is not on the sheet."))
    if dark_side.is_refusing(who) and not power.dark:
        warnings.append(PowerActed("refuses the dark side"))
    return warnings


def skills_to_roll(who: D6Character, power: Power, typed: str | None) -> tuple[str, ...]:
    """List this round's skills: those that are typed, or else all that the power still needs."""
    left = skills_left(who, power)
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
    who: D6Character, power: Power, skills: tuple[str, ...], typed: str | None, track: Track, target: D6Character | None
) -> list[int | None]:
    """Give each roll's difficulty: as typed, one for all or one for each, or else the power's own if it has any.

    A skill that the target resists needs none, so it may be left out of what is typed.
    """
    easy = track.settings.easy
    needed: list[int | None]
    if typed is None:
        needed = [_own_difficulty(who, power, skill, track, target) for skill in skills]
    else:
        each, typed_for = entries(typed), skills
        if target and len(each) < len(skills):
            typed_for = tuple(skill for skill in skills if skill != power.resisted)
        if len(each) == 1:
            each *= len(typed_for)
        _require_one_each(each, typed_for, "`difficulty`", "moderate, easy")
        totals = [total_of(at_least_one(for_a_check(one, easy).rolled(track.dice))) for one in each]
        needed = [dict(zip(typed_for, totals, strict=True)).get(skill) for skill in skills]
    if dark_side.is_refusing(who) and not power.dark:
        return [number and level_harder(number, easy) for number in needed]
    return needed


def _own_difficulty(who: D6Character, power: Power, skill: str, track: Track, target: D6Character | None) -> int | None:
    easy = track.settings.easy
    if power.name in _BY_INJURY:
        return band_number("Very Difficult" if who.dead else _by_injury(who, track, *_BY_INJURY[power.name]), easy)
    if power.name in powers.CALLS_ON_THE_DARK_SIDE:
        return calling.difficulty(who, power.name, easy)
    if power.name == powers.CONTROL_ANOTHERS_PAIN and target and skill == "control":
        return band_number("Very Easy", easy) + (FOR_A_FRIEND if target.side == who.side else FOR_A_STRANGER)
    if power.name == powers.CONTROL_ANOTHERS_PAIN and target:
        return band_number(_by_injury(target, track, "Easy", "Moderate", "Difficult"), easy)
    band = dict(zip(power.skills, power.difficulties, strict=False)).get(skill)
    if not band or (power.on and (target is None or target.is_craft)):
        return None
    return band_number(band, easy) + (IN_SIGHT if skill in power.near else 0)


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


def settle(who: D6Character, attempt: Attempt, track: Track) -> D6Outcome:
    """Leave a character as an attempt's totals have earned, whatever its earlier totals had."""
    return _judged(who, attempt).then(on_oneself.take_effect, attempt, track)


def _judged(who: D6Character, attempt: Attempt) -> D6Outcome:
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
