"""A check: the code that a character rolls, with every reason for it, and the roll against a difficulty."""

from collections.abc import Iterable

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.dice import within_budget
from bot.rules.common.events import ActedAnyway, Event, Reminded
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import number
from bot.rules.d6 import actions, bonuses, conditions
from bot.rules.d6.codes import Code, parse_code, parse_modifier
from bot.rules.d6.dice import Throw, throw, throw_or_take
from bot.rules.d6.difficulty import Against, Difficulty, at_least_one, for_a_check, total_of
from bot.rules.d6.events import CodeRolled, DamageRolled, Modifier, ResistanceRolled, Resisted
from bot.rules.d6.force import dark_side, upkeep
from bot.rules.d6.force.powers import LIGHTSABER_COMBAT
from bot.rules.d6.play import D6Play
from bot.rules.d6.points import most_points, spend_force_point
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import (
    ADVANCED,
    FORCE_SKILLS,
    attribute_of,
    is_advanced,
    rolled_with,
    skill_named,
)
from bot.rules.d6.species import GREAT_STAMINA
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import piloting
from bot.rules.fight import hazards
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import Tally

ASSUMED_ATTRIBUTE = Code(2)
SUFFOCATING = Code(-3)
FULL_DEFENSE = "Full defense"


class NoDiceLeft(Refusal):
    """Penalties have taken every die of a roll."""


class PlannedCheck(Struct, frozen=True):
    """A check that is known to be possible, before any die is rolled."""

    ready: D6Outcome  # The roller, with their actions declared and any Force Point spent.
    skill: str | None
    reasons: tuple[Modifier, ...]
    dice: Code | Throw  # What to roll, or what real dice came to.
    warnings: tuple[ActedAnyway, ...]


def combined(reasons: Iterable[Modifier]) -> Code:
    """Add up the reasons for a code."""
    dice = pips = 0
    for reason in reasons:
        dice += reason.code.dice
        pips += reason.code.pips
    return Code(dice, pips)


def own_code(who: D6Character, skill: str) -> Modifier:
    """Take the code that a skill is rolled with, assuming its attribute if the sheet lacks that too."""
    if name := rolled_with(skill, who.sheet.codes):
        return Modifier(name, who.sheet.codes[name])
    if (attribute := attribute_of(skill)) is None or is_advanced(skill):
        raise Refusal(f"{who.name} has no {skill}, which cannot be rolled untrained. See `/character set`.")
    return Modifier(f"{attribute} (not on the sheet)", ASSUMED_ATTRIBUTE)


def _advanced_dice(who: D6Character, skill: str) -> list[Modifier]:
    """Add each advanced skill of which this one is a prerequisite."""
    return [
        Modifier(ADVANCED + advanced.removeprefix(ADVANCED), who.sheet.codes[advanced])
        for advanced, prerequisite in who.sheet.advanced.items()
        if prerequisite == skill.partition(":")[0]
    ]


def for_skill(who: D6Character, skill: str) -> list[Modifier]:
    """Take a skill's code, doubled by a Force Point, less what armour costs."""
    reasons = [own_code(who, skill)]
    if who.sheet.advanced:
        reasons += _advanced_dice(who, skill)
    for _ in range(who.round.force_points):
        reasons.append(Modifier("Force Point", combined(reasons)))
    if skill.partition(":")[0] in FORCE_SKILLS:
        reasons += dark_side.bonus(who)
    if (armor := who.sheet.armor).penalty:
        attribute = attribute_of(skill, who.sheet.based_on)
        if attribute == "Dexterity" or (armor.dulls and attribute == "Perception"):
            reasons.append(Modifier("armour", -armor.penalty))
    return reasons + bonuses.unasked(who, skill)


def strength(who: D6Character) -> Code:
    """Take Strength for damage or resistance, which no wound or extra action lowers."""
    code = combined(for_skill(who, "Strength"))
    return code if code.dice > 0 else Code(1)  # Dry air may have taken the only die.


def _fights_with_the_force(who: D6Character, skill: str, adding: str) -> bool:
    return skill.partition(":")[0] == "lightsaber" and who.force.is_up(LIGHTSABER_COMBAT) and adding in who.sheet.codes


def _lightsaber_sense(who: D6Character, skill: str) -> list[Modifier]:
    """Add sense to a lightsaber's attacks and parries while lightsaber combat is up."""
    if _fights_with_the_force(who, skill, "sense"):
        return [Modifier(LIGHTSABER_COMBAT, combined(for_skill(who, "sense")))]
    return []


def lightsaber_damage(who: D6Character, skill: str) -> Code:
    """Give what lightsaber combat adds to damage: control less the round's actions, and never less than nothing."""
    if not _fights_with_the_force(who, skill, "control"):
        return Code()
    code = combined(for_skill(who, "control") + upkeep.penalty(who) + actions.penalty(actions.this_round(who)))
    if code.dice < 0 or code.in_pips < 0:
        return Code()
    return code


def _out_of_breath(who: D6Character, skill: str) -> list[Modifier]:
    """Take dice from someone who is suffocating, except to swim for their life."""
    if not who.conditions or skill == "swimming" or who.is_droid:
        return []
    if any(each.is_airless and not each.breath for each in hazards.exposures(who)):
        return [Modifier("suffocating", SUFFOCATING)]
    return []


def modifiers(who: D6Character, skill: str | None, options: CheckOptions, track: Track) -> list[Modifier]:
    """List every reason for the code of a check. With no skill, `dice` is the whole code rather than an addition."""
    if skill is None:
        reasons = [Modifier("dice", parse_code(options.dice or ""))]
        count = 1
    else:
        reasons = for_skill(who, skill) + _lightsaber_sense(who, skill) + upkeep.penalty(who) + actions.aim(who)
        reasons += _out_of_breath(who, skill)
        if who.stride.dice_lost:
            reasons.append(Modifier("stumbling", Code(-who.stride.dice_lost)))
        if options.dice is not None:
            reasons.append(Modifier("added", parse_modifier(options.dice)))
        count = actions.this_round(who)
    if options.actions is not None:
        count = limits.bounded(options.actions, "`actions`", 1, limits.DICE)
    reasons += bonuses.chosen(who, skill, options.use)
    if skill is not None:
        reasons += bonuses.concentration(who, count)
    return reasons + actions.penalty(count) + track.penalties(who)


def rollable(reasons: list[Modifier]) -> Code:
    """Combine a check's codes, refusing one that has no dice left."""
    code = combined(reasons)
    if code.dice < 1:
        taken = ", ".join(f"{reason.label} {reason.code}" for reason in reasons[1:])
        raise NoDiceLeft(f"That leaves no dice to roll ({taken}). Take fewer actions, or give more `dice`.")
    return code


def _dice_for(reasons: list[Modifier], rolled: str | None) -> Code | Throw:
    if rolled is not None:
        return Throw(number(rolled, "`rolled`"), combined(reasons) or None)
    code = rollable(reasons)
    within_budget(code.dice)
    return code


def _thrown(dice: Code | Throw, rulings: Rulings) -> Throw:
    return throw(dice, rulings) if isinstance(dice, Code) else dice


def throw_for(reasons: list[Modifier], rolled: str | None, rulings: Rulings) -> Throw:
    """Roll a check, or take what real dice came to."""
    return _thrown(_dice_for(reasons, rolled), rulings)


def plan(
    who: D6Character, skill: str | None, options: CheckOptions, track: Track, extra: tuple[Modifier, ...] = ()
) -> PlannedCheck:
    """Work out a check, with a warning if the character should not be acting. Refuse one that cannot be rolled."""
    ready = Outcome(who if options.actions is None else actions.declare(who, options.actions))
    if options.force_point:
        ready = ready.then(spend_force_point)
    reasons = [*modifiers(ready.who, skill, options, track), *extra]
    return PlannedCheck(ready, skill, tuple(reasons), _dice_for(reasons, options.rolled), warnings(who, track))


def roll(
    planned: PlannedCheck, rulings: Rulings, against: Against = (), *, opposed: bool = False
) -> tuple[D6Outcome, Throw]:
    """Make a check. Also give its dice."""
    thrown = _thrown(planned.dice, rulings)
    rolled = CodeRolled(planned.skill or "", planned.reasons, thrown, against, opposed)
    outcome = planned.ready.noting(rolled, *planned.warnings)
    return (outcome if planned.skill is None else outcome.then(conditions.end, "aim")), thrown


def damage_against(
    damage: int | Code, resistance: Code, rulings: Rulings, less: int = 0
) -> tuple[tuple[Event, ...], int]:
    """Roll damage that no attack deals, and its resistance. Return the events of that, and the margin."""
    thrown, resisted = throw_or_take(damage, rulings), throw(resistance, rulings)
    total = max(thrown.total - less, 0)
    return (DamageRolled(thrown), ResistanceRolled(resisted), Resisted(total, resisted.total)), total - resisted.total


def cannot_act(who: D6Character, track: Track) -> str:
    """Name what keeps a character from acting, if anything does."""
    if out := track.out_of_action(who):
        return out
    if who.round.actions_lost:
        return "Actions lost"
    for defense in (who.round.dodge, who.round.parry):
        if defense and defense.full:
            return FULL_DEFENSE
    return "All-out speed" if who.stride.speed == "all-out" else ""


def warnings(who: D6Character, track: Track) -> tuple[ActedAnyway, ...]:
    """Say so, if a character is acting when they should not."""
    forbidden = cannot_act(who, track)
    return (ActedAnyway(forbidden),) if forbidden else ()


def code_to_react(who: D6Character, skill: str, track: Track, extra: tuple[Modifier, ...] = ()) -> Code:
    """Give the code that a reaction would roll. Reacting spoils an aim."""
    return combined([*modifiers(conditions.end(who, "aim").who, skill, CheckOptions(), track), *extra])


def can_react_with(who: D6Character, skill: str, track: Track) -> bool:
    """Tell whether a character can act, and has dice left in a skill."""
    return not cannot_act(who, track) and code_to_react(who, skill, track).dice > 0


def as_typed(play: D6Play, who: D6Character, options: CheckOptions) -> tuple[PlannedCheck, Difficulty]:
    """Work out the check that `/check` or `/roll` describes."""
    skill = None if options.skill is None else skill_named(options.skill, tuple(who.sheet.codes))
    difficulty = for_a_check(options.difficulty, play.rulings.settings.easy)
    return plan(who, skill, options, play.rulings, piloting.on_a_check(who, skill, play.combatants)), difficulty


def check(play: D6Play, who: D6Character, options: CheckOptions) -> KeptRoll:
    """Make that check."""
    planned, difficulty = as_typed(play, who, options)
    against = at_least_one(difficulty.rolled(play.rulings.dice))
    outcome, thrown = roll(planned, play.rulings, against)
    if against and thrown.total < total_of(against) and planned.skill == "stamina" and bonuses.has(who, GREAT_STAMINA):
        if thrown.by_hand:
            outcome = outcome.noting(Reminded(GREAT_STAMINA, "May be rolled a second time."))
        else:
            outcome, thrown = roll(planned, play.rulings, against)
            outcome = outcome.noting(Reminded(GREAT_STAMINA, "This is the second try."))
    play.record(outcome)
    needed, points = total_of(against) if against else None, most_points(planned.skill, who)
    return KeptRoll(who.id, tally=Tally(thrown.total, needed, points, can_lose=thrown.can_lose))
