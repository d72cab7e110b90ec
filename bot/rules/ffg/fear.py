"""A fear check, whose symbols take effect by themselves."""

from bot.rules.common.events import ConditionGained
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.ffg import checks, owed
from bot.rules.ffg.dice import Symbols
from bot.rules.ffg.events import FearIgnored
from bot.rules.ffg.harm import inflict_strain
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.purse import Purse

AFRAID = "Afraid"
TERRIFIED = "Terrified"
FEARLESS = "Fearless"
CONFIDENCE = "Confidence"
THREAT_TO_STAGGER = 3


def _is_confident(who: FfgCharacter, options: CheckOptions) -> bool:
    return CONFIDENCE in who.sheet.acting and checks.skill_named(options.skill or "", who) == "Discipline"


def plan(play: FfgPlay, who: FfgCharacter, options: CheckOptions) -> checks.PlannedCheck:
    """Work out a fear check, in which Confidence is used unasked."""
    if options.difficulty is None:
        raise Refusal("Fear needs a `difficulty`: `easy` for a slight fright, up to `formidable` for utter terror.")
    return checks.plan(play, who, replace(options, use=CONFIDENCE) if _is_confident(who, options) else options)


def check(play: FfgPlay, who: FfgCharacter, options: CheckOptions) -> FfgRoll:
    """Roll against fear, and apply the result. All that is left to spend is advantage after the first."""
    rolled = checks.roll_planned(play, plan(play, who, options), options)
    pool, symbols = rolled.thrown.pool, rolled.symbols
    nothing_to_fear = _is_confident(who, options) and not (pool.difficulty or pool.challenge)
    if who.has(FEARLESS) or nothing_to_fear:
        play.record(rolled.outcome.noting(FearIgnored(FEARLESS if who.has(FEARLESS) else CONFIDENCE)))
        return replace(rolled.kept, purse=Purse())
    play.record(rolled.outcome.then(_take_heart, symbols).then(_take_fright, symbols, play.rulings))
    return replace(rolled.kept, purse=Purse(advantage=max(symbols.net_advantage - 1, 0)))


def _take_heart(who: FfgCharacter, symbols: Symbols) -> FfgOutcome:
    """Apply the good symbols. A Triumph cancels earlier fear or, with none, is proof against more."""
    outcome = Outcome(who)
    earlier = [name for name in (AFRAID, TERRIFIED) if who.has(name)]
    if symbols.triumph and earlier:
        outcome = outcome.then(conditions.lose, *earlier)
    elif symbols.triumph:
        outcome = outcome.then(conditions.gain, FEARLESS)
    if symbols.net_advantage > 0:
        outcome = outcome.then(owed.give, "boost", "adrenaline").noting(ConditionGained("Boost from adrenaline"))
    return outcome


def _take_fright(who: FfgCharacter, symbols: Symbols, rulings: Rulings) -> FfgOutcome:
    """Apply the bad symbols. Failure and Despair last the encounter, and threat strains or staggers."""
    outcome, threat = Outcome(who), -symbols.net_advantage
    if not symbols.passed:
        outcome = outcome.then(conditions.gain, AFRAID)
    if symbols.despair:
        outcome = outcome.then(conditions.gain, TERRIFIED)
    if threat >= THREAT_TO_STAGGER:
        return outcome.then(conditions.gain, conditions.STAGGERED, 1)
    if threat > 0:
        return outcome.then(inflict_strain, threat, rulings)
    return outcome
