"""Spending Character Points on skills, attributes, Move and the Force."""

import re
from math import ceil

from msgspec import Struct

from bot.rules.common.dice import Dice
from bot.rules.common.options import AdvanceOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import capitalised, counted, fold, is_signed, lookup, number, possessive, squash, tidy
from bot.rules.common.values import replace
from bot.rules.d6 import stats
from bot.rules.d6.campaign.events import LimitTested
from bot.rules.d6.codes import Code, parse_code
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.force import powers
from bot.rules.d6.sheet import D6Character, D6Outcome, Sheet
from bot.rules.d6.skills import ATTRIBUTES, FORCE_SKILLS, PREREQUISITES, SKILLS, falls_back_on, is_advanced
from bot.rules.d6.species import SPECIES
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.session import Advanced

PIP = Code(pips=1)
FIRST_DIE = Code(1)
HUMAN_LEAST, HUMAN_MOST = Code(2), Code(4)  # Of every attribute.
HUMAN_FASTEST = 12
PREREQUISITE_CODE = Code(5)
POINTS_A_DIE_OF_AN_ATTRIBUTE = 10
POINTS_TO_LEARN_AN_ADVANCED_SKILL = 2
POINTS_TO_LEARN_A_FORCE_SKILL = 10
POINTS_A_SKILL_OF_A_POWER = 5
POINTS_TO_BECOME_SENSITIVE = 20
DAYS_A_WEEK = 7

_OVERRULE = "If the GM allows it all the same, use `/character set`."
_POWER = re.compile(r"(?:force )?power\b[ :=]*(.+)", re.IGNORECASE)


class Purchase(Struct, frozen=True):
    """Something that Character Points can buy, with the sheet as it would leave it."""

    name: str
    cost: int
    sheet: Sheet
    code: str = ""  # The attribute or skill that it raises, if any.
    days: int = 0  # Of training with a teacher.
    terms: str = ""
    obstacle: str = ""  # Why the rules do not let it be bought, if they do not.


def advance(who: D6Character, options: AdvanceOptions, dice: Dice) -> D6Outcome:
    """Buy a pip, a metre of Move, a power or Force-sensitivity."""
    taught = options.teacher is not False
    wanted, points = _purchase(who.sheet, tidy(options.skill), taught=taught), who.sheet.character_points
    is_move = wanted.sheet.move != who.sheet.move
    if options.maximum is not None and wanted.code not in ATTRIBUTES and not is_move:
        raise Refusal("`maximum` is the species' limit for an attribute or Move, so leave it out for anything else.")
    if options.maximum is not None and is_signed(options.maximum):
        raise Refusal("`maximum` is the species' whole limit, as in `4D+2`, so give it with no sign.")
    if wanted.obstacle:
        raise Refusal(wanted.obstacle, hint=_OVERRULE)
    if wanted.code in who.sheet.improved:
        cause = f"{capitalised(wanted.code)} has risen since the last award, and the limit is a pip between adventures."
        raise Refusal(cause, hint=_OVERRULE)
    if wanted.cost > points:
        raise Refusal(f"{wanted.name} costs {counted(wanted.cost, 'Character Point')}, and {who.name} has {points}.")

    if is_move:
        _require_within_reach(who, wanted.sheet.move or 0, options.maximum)

    tests = []
    if wanted.code in ATTRIBUTES:
        tested = _test_limit(wanted, _species_limit(who, wanted, options.maximum), dice)
        if tested.roll > tested.against:
            tested.lost = wanted.cost // 2
            tested.left = points - tested.lost
            return Outcome(replace(who, sheet=replace(who.sheet, character_points=tested.left)), (tested,))
        tests.append(tested)

    sheet = replace(wanted.sheet, character_points=points - wanted.cost)
    if wanted.code:
        sheet = replace(sheet, improved=(*sheet.improved, wanted.code))
    bought = Advanced(
        wanted.name, wanted.cost, sheet.character_points, "points", wanted.terms, _training(wanted, taught=taught)
    )
    return Outcome(replace(who, sheet=sheet), (bought, *tests))


def prices(who: D6Character) -> dict[str, str]:
    """Price a pip in everything that a character could raise, with a teacher. Their own skills come first."""
    sheet, priced = who.sheet, {}
    own = sorted(sheet.codes, key=lambda name: name in ATTRIBUTES)
    for name in dict.fromkeys([*own, *SKILLS]):
        try:
            wanted = _pip(sheet, name, taught=True)
        except Refusal:  # There is no attribute on the sheet for it to start from.
            continue
        if not wanted.obstacle:
            priced[name] = f"{wanted.sheet.codes[name]} for {wanted.cost} CP"
    return priced


def _purchase(sheet: Sheet, typed: str, *, taught: bool) -> Purchase:
    if squash(typed) in ("move", "movement"):
        move = sheet.move or stats.USUAL_MOVE
        return Purchase(f"Move {move + 1}", move, replace(sheet, move=move + 1), days=DAYS_A_WEEK * move)
    if squash(typed) in ("forcesensitive", "forcesensitivity"):
        if sheet.feels_the_force:
            raise Refusal("That character is Force-sensitive already.")
        sensitive = replace(sheet, force_sensitive=True, force_points=sheet.force_points + 1)
        return Purchase("Force-sensitive", POINTS_TO_BECOME_SENSITIVE, sensitive, terms="gives a Force Point")
    if labelled := _POWER.fullmatch(typed):
        return _power(sheet, powers.spelled(labelled[1]))
    if power := lookup(typed, powers.SPELLINGS):
        return _power(sheet, power)
    return _pip(*stats.skill_on(sheet, fold(typed)), taught=taught)


def _pip(sheet: Sheet, name: str, *, taught: bool) -> Purchase:
    """Price one pip by the dice that the code has before it rises."""
    if name not in sheet.codes and (name in FORCE_SKILLS or (is_advanced(name) and ":" not in name)):
        return _learn(sheet, name, taught=taught)
    start = next(iter(falls_back_on(name, sheet.codes)), sheet.based_on.get(name, name))
    if start not in sheet.codes:
        raise Refusal(f"{capitalised(name)} has no code to start from. Give its attribute with `/character set`.")
    dice, raised = sheet.codes[start].dice, stats.changed_by(sheet, name, PIP)
    label = f"{capitalised(name)} {raised.codes[name]}"
    if name in ATTRIBUTES:
        cost = POINTS_A_DIE_OF_AN_ATTRIBUTE * dice
        return Purchase(label, cost, raised, name, DAYS_A_WEEK * cost, "its skills rise too")
    if name in FORCE_SKILLS and taught:
        return Purchase(label, dice, raised, name, dice, "with a teacher")
    if name in FORCE_SKILLS:
        return Purchase(label, 2 * dice, raised, name, 2 * dice, "with no teacher")
    if is_advanced(name) and ":" not in name:
        return Purchase(label, 2 * dice, raised, name, DAYS_A_WEEK * 2 * dice)
    if ":" not in name:
        return Purchase(label, dice, raised, name, dice)
    skill, obstacle = name.partition(":")[0], ""
    if raised.codes[name].in_pips <= sheet.codes.get(skill, Code()).in_pips:
        obstacle = f"{label} would roll no more than {skill} does. Take it off with a code of 0, and buy it afresh."
    return Purchase(label, ceil(dice / 2), raised, name, ceil(dice / 2), obstacle=obstacle)


def _learn(sheet: Sheet, name: str, *, taught: bool) -> Purchase:
    """Price the first die of an advanced skill or a Force skill, neither of which has an attribute to start from."""
    learnt, label = replace(sheet, codes=sheet.codes | {name: FIRST_DIE}), f"{capitalised(name)} {FIRST_DIE}"
    obstacle = ""
    if name in FORCE_SKILLS:
        if not sheet.feels_the_force:
            obstacle = f"Only the Force-sensitive can learn {name}. Buy `force sensitive` first."
        elif not taught:
            obstacle = f"{capitalised(name)} can be learnt only from a teacher."
        return Purchase(label, POINTS_TO_LEARN_A_FORCE_SKILL, learnt, name, DAYS_A_WEEK, obstacle=obstacle)
    needed = PREREQUISITES.get(name) or sheet.based_on.get(name)
    if needed and sheet.codes.get(needed, Code()).in_pips < PREREQUISITE_CODE.in_pips:
        obstacle = f"{capitalised(name)} needs {needed} {PREREQUISITE_CODE} first."
    cost = POINTS_TO_LEARN_AN_ADVANCED_SKILL
    return Purchase(label, cost, learnt, name, DAYS_A_WEEK * cost, obstacle=obstacle)


def _power(sheet: Sheet, name: str) -> Purchase:
    power = powers.power_called(name)
    if name in sheet.powers or power.unlearned:
        raise Refusal(f"{name} can be used already, so there is nothing to buy.")
    if not power.skills:
        powers.refuse_misspelt(name)
        raise Refusal(
            f"A power costs {POINTS_A_SKILL_OF_A_POWER} for each skill that it rolls, which I do not know for {name}. "
            f"Use `/character set`, as in `stats:power {name}, cp -{POINTS_A_SKILL_OF_A_POWER}`."
        )
    cost = POINTS_A_SKILL_OF_A_POWER * len(power.skills)
    lacking = " and ".join(skill for skill in power.skills if skill not in sheet.codes)
    obstacle = f"{name} cannot be rolled without {lacking}. Learn that first." if lacking else ""
    learnt = replace(sheet, powers=(*sheet.powers, name))
    return Purchase(name, cost, learnt, terms=", ".join(power.skills), obstacle=obstacle)


def _require_within_reach(who: D6Character, move: int, typed: str | None) -> None:
    """Refuse a Move past the species' maximum, asking for that once it is past a human's."""
    if typed is None and who.sheet.species in SPECIES:
        typed = str(SPECIES[who.sheet.species].fastest)
    if typed is None and move > HUMAN_FASTEST:
        cause = f"Can {possessive(who.name)} species reach Move {move}? A human's `maximum` is {HUMAN_FASTEST}."
        raise Refusal(cause, [Suggestion("maximum", str(move), label=f"Yes, buy Move {move}")])
    if typed is not None and move > (most := number(typed, "Move's `maximum`")):
        raise Refusal(f"Move cannot rise past the species' maximum of {most}.")


def _species_limit(who: D6Character, wanted: Purchase, typed: str | None) -> Code:
    """Read an attribute's maximum. A human's is assumed only for a sheet that stays within a human's limits."""
    if typed is not None:
        return parse_code(typed, "`maximum`")
    if who.sheet.species in SPECIES:
        return SPECIES[who.sheet.species].limits(wanted.code)[1]
    attributes = [code.in_pips for name, code in wanted.sheet.codes.items() if name in ATTRIBUTES]
    if not who.is_droid and HUMAN_LEAST.in_pips <= min(attributes) and max(attributes) <= HUMAN_MOST.in_pips:
        return HUMAN_MOST
    answers = [
        Suggestion("maximum", f"{dice}D", label=f"{dice}D, as a human" if dice == HUMAN_MOST.dice else f"{dice}D")
        for dice in range(3, 7)
    ]
    raise Refusal(
        f"What is the most {wanted.code} that {possessive(who.name)} species can have? The new code is rolled against "
        f"that `maximum`, and if it rolls higher {counted(wanted.cost // 2, 'Character Point')} are lost.",
        answers,
    )


def _test_limit(wanted: Purchase, limit: Code, dice: Dice) -> LimitTested:
    code = wanted.sheet.codes[wanted.code]
    return LimitTested(
        wanted.code, str(code), throw_plain(code, dice).total, str(limit), throw_plain(limit, dice).total
    )


def _training(wanted: Purchase, *, taught: bool) -> str:
    """Say how long training takes, which is twice as long alone, and no time for a skill that has just been used."""
    if not wanted.days:
        return ""
    days = wanted.days
    if not taught:
        days *= 2
    time = counted(days, "day")
    if days % DAYS_A_WEEK == 0:
        time = counted(days // DAYS_A_WEEK, "week")
    if wanted.code and wanted.code not in (*ATTRIBUTES, *FORCE_SKILLS) and not is_advanced(wanted.code):
        return f"{time}, unless just used"
    return time
