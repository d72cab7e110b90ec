"""Days of rest, bacta, and a droid's oil bath."""

from math import ceil, prod

from bot.rules.common.events import CouldNotRest
from bot.rules.common.values import replace
from bot.rules.ffg import checks, dice, gear, lapsing, maneuvers
from bot.rules.ffg.elements import Heals
from bot.rules.ffg.events import Convalesced
from bot.rules.ffg.force import lasting
from bot.rules.ffg.harm import end_effects
from bot.rules.ffg.injuries import DAYS_A_WEEK
from bot.rules.ffg.notation import difficulty_of
from bot.rules.ffg.odds import pool_odds, success_without_triumph
from bot.rules.ffg.recovery.healing import heal_injury, heal_strain, heal_with, heal_wounds
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import Care, FfgCharacter, FfgOutcome
from bot.rules.ffg.talents.paying import renew
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome

HOURS_A_DAY = 24
BACTA_HOURS_A_WOUND = 2
BACTA_HOURS_A_WOUND_WHILE_DOWN = 6
CHECKS_THROWN = 7  # In one rest. The checks after these are drawn from their exact odds, which is far less work.


def stand_down(who: FfgCharacter) -> FfgOutcome:
    """End the stances, owed dice and trouble with weapons that cannot outlast a rest."""
    return lasting.stand_down(who).then(lapsing.end_encounter).then(gear.end_encounter).then(maneuvers.forget_turn)


def rest(who: FfgCharacter, days: int, rulings: Rulings, carer: FfgCharacter | None = None) -> FfgOutcome:
    """Heal all strain and a wound a night. Each full week brings a Resilience check; a failure heals a wound."""
    if deadly := [injury for injury in who.active_injuries if injury.row.is_deadly]:
        return _pass_days(who, days, days_rested=0).noting(CouldNotRest(deadly[0].name))
    weeks, days_over = divmod(who.care.days_rested + days, DAYS_A_WEEK)
    outcome, failures = _convalesce(_pass_days(who, days, days_over if who.unhealed else 0), weeks, rulings)
    return outcome.then(_mend, days + failures, _helping(who, carer)).then(heal_strain, who.strain)


def bacta(who: FfgCharacter, days: int, rulings: Rulings, carer: FfgCharacter | None = None) -> FfgOutcome:
    """Heal wounds by the hour, with a Resilience check each day. A droid's oil bath heals a wound an hour."""
    hours = days * HOURS_A_DAY
    outcome = _pass_days(who, days, who.care.days_rested).then(end_effects, lambda injury: injury.row.is_deadly)
    if who.sheet.droid:
        return outcome.then(heal_wounds, hours).then(heal_strain, who.strain)
    talents = _helping(who, carer)
    at_a_time = 1 + sum(talent.wounds for talent in talents)
    to_wake = ceil(max(who.wounds - rulings.limit(who.wound_pool) + 1, 0) / at_a_time)
    slowly = min(to_wake, hours // BACTA_HOURS_A_WOUND_WHILE_DOWN)
    quickly = (hours - slowly * BACTA_HOURS_A_WOUND_WHILE_DOWN) // BACTA_HOURS_A_WOUND if slowly == to_wake else 0
    outcome, _ = _convalesce(outcome, days, rulings)
    return outcome.then(_mend, slowly + quickly, talents).then(heal_strain, who.strain)


def _helping(who: FfgCharacter, carer: FfgCharacter | None) -> list[Heals]:
    """List the patient's abilities that speed their healing, and the talents of whoever cares for them."""
    if carer is None or who.sheet.droid:
        return who.elements_on("resting", Heals)
    return who.elements_on("resting", Heals) + carer.elements_on("giving care", Heals)


def _mend(who: FfgCharacter, times: int, talents: list[Heals]) -> FfgOutcome:
    """Heal a wound so many times, and each time what these talents add."""
    return heal_with(who, [talent.times(times) for talent in talents], wounds=times)


def _pass_days(who: FfgCharacter, days: int, days_rested: int) -> FfgOutcome:
    """Move the daily and weekly counters on, and end everything that lasts less than a day."""
    injuries = tuple(replace(injury, days_to_retry=max(injury.days_to_retry - days, 0)) for injury in who.injuries)
    outcome = conditions.get_up(replace(who, injuries=injuries, care=Care(days_rested=days_rested)))
    outcome = outcome.then(renew, "round", "encounter")
    return outcome.then(end_effects, lambda injury: injury.row.lasts in ("turn", "encounter"))


def _convalesce(outcome: FfgOutcome, tries: int, rulings: Rulings) -> tuple[FfgOutcome, int]:
    """Roll Resilience against the mildest injury, a Triumph healing a second. Also count the failures."""
    made = passes = 0
    while made < tries and outcome.who.unhealed:
        who = outcome.who
        mildest = sorted(who.unhealed, key=lambda injury: injury.row.severity)
        own = [checks.training(who, "Resilience", rulings), *checks.effect_dice(who, "check", "Resilience")]
        pool = dice.assemble([*own, difficulty_of(mildest[0].row.severity)])
        if made < CHECKS_THROWN:
            taken, healed = 1, _throw_check(pool, rulings)
        else:  # Whatever lasted for one check has ended, so the pool stays the same until an injury heals.
            taken, healed = _draw_checks(pool, tries - made, rulings)
        made += taken
        if healed:
            passes += 1
        for injury in mildest[:healed]:
            outcome = outcome.then(heal_injury, injury)
        outcome = outcome.then(end_effects, lambda injury: injury.row.lasts == "check")
    if made:
        outcome = Outcome(outcome.who, (Convalesced(made, passes), *outcome.events))
    return outcome, made - passes


def _throw_check(pool: dice.Pool, rulings: Rulings) -> int:
    """Roll one check, and return how many injuries it heals."""
    _, symbols = dice.roll(pool, rulings.dice)
    if not symbols.passed:
        return 0
    if symbols.triumph:
        return 2
    return 1


def _draw_checks(pool: dice.Pool, tries: int, rulings: Rulings) -> tuple[int, int]:
    """Make checks until one passes, and return how many were made and how many injuries heal.

    Each check is a single die, with a side for every way that the pool can fall, so the chances are the pool's own.
    """
    ways = prod(len(dice.FACES[die]) ** count for die, count in pool.counts.items())
    passing = int(ways * pool_odds(pool).success)
    with_triumph = passing - int(ways * success_without_triumph(pool))
    if passing:
        for made in range(1, tries + 1):
            side = rulings.dice(ways)
            if side <= with_triumph:
                return made, 2
            if side <= passing:
                return made, 1
    return tries, 0
