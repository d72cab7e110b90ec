"""The published wound levels: the track of `d6-wounds`."""

import math

from bot.rules.common import limits
from bot.rules.common.events import EffectEnded, Healed, Reminded
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import throw, throw_plain
from bot.rules.d6.events import Immersed, KnockedOut, LevelSuffered, Mended, Modifier, NoDamage, PowerActed
from bot.rules.d6.force import upkeep
from bot.rules.d6.force.powers import RESIST_STUN
from bot.rules.d6.sheet import LEVELS, D6Character, D6Outcome, Level, WoundLevels
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED, Track
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.vitals import DEAD, INCAPACITATED, Health, Status, Vitals

STUNNED = "Stunned"
UNCONSCIOUS = "Unconscious"
WOUNDED_AT = 4
CHART = ((16, "Killed"), (13, MORTALLY_WOUNDED), (9, INCAPACITATED), (WOUNDED_AT, "Wounded"), (1, STUNNED))
ROUNDS_A_STUN = 2
ROUNDS_A_MINUTE = 12
HOURS_A_DAY = 24
STUN_MINUTES = Code(2)
INCAPACITATED_MINUTES = Code(10)

_DOWN = (INCAPACITATED, MORTALLY_WOUNDED)
_DICE_LOST = {"Wounded": 1, "Wounded twice": 2}
_HEALTH: dict[str, Health] = {"Healthy": "unhurt", "Wounded": "hurt", "Wounded twice": "badly hurt", DEAD: "dead"}
_MEDPAC_BANDS = {"Wounded": "Easy", "Wounded twice": "Easy", INCAPACITATED: "Moderate", MORTALLY_WOUNDED: "Difficult"}
# Days of rest before Strength is rolled, the most that worsens, and the least that improves.
_MENDING = {"Wounded": (3, 4, 7), "Wounded twice": (3, 4, 7), INCAPACITATED: (14, 6, 9), MORTALLY_WOUNDED: (35, 6, 9)}
# The dice rolled for time in a tank, and the hours in each pip.
_BACTA = {"Wounded": (1, 1), "Wounded twice": (1, 1), INCAPACITATED: (4, 1), MORTALLY_WOUNDED: (1, HOURS_A_DAY)}


def accumulate(level: Level, result: str) -> Level | None:
    """Add a result of Wounded or worse to a level. None is death."""
    if result == "Killed" or (level == MORTALLY_WOUNDED and result != "Wounded"):
        return None
    if result == MORTALLY_WOUNDED or level in (INCAPACITATED, MORTALLY_WOUNDED):
        return "Mortally Wounded"
    if result == INCAPACITATED:
        return "Incapacitated"
    return LEVELS[LEVELS.index(level) + 1]


def _after_rest(level: Level, strength_roll: int) -> Level | None:
    """Give the level after a spell of rest, which may be better, the same or worse. None is death."""
    _, worsens, improves = _MENDING[level]
    if strength_roll >= improves:
        return LEVELS[LEVELS.index(level) - 1]
    if strength_roll > worsens:
        return level
    if level == MORTALLY_WOUNDED:
        return None
    return LEVELS[LEVELS.index(level) + 1]


def _at(who: D6Character, level: Level | None) -> D6Character:
    """Move to a level, or die. Rest starts over, and only the Incapacitated stay out cold for their wounds."""
    if level is None:
        return replace(who, dead=True)
    body = replace(who.levels, level=level, days_rested=0)
    if who.levels.level in _DOWN and level not in _DOWN:
        body = replace(body, unconscious_rounds=0)
    return replace(who, levels=body)


class Wounds(Track):
    """Damage that gets past resistance is read off the chart. `Track` says what each method is for."""

    settings_used = ("wild_one", "easy", "death", "reactions")

    def state(self, who: D6Character) -> str:
        if who.dead:
            return DEAD
        if who.levels.level in _DOWN:
            return who.levels.level
        return ""

    def vitals(self, who: D6Character) -> Vitals:
        body, state = who.levels, self.state(who)
        statuses = []
        if any(body.stuns):
            statuses.append(Status(STUNNED, max(body.stuns)))
        if body.unconscious_rounds:
            statuses.append(Status(UNCONSCIOUS, math.ceil(body.unconscious_rounds / ROUNDS_A_MINUTE), "minute"))
        health = _HEALTH.get(state or self.stunned_as(who) or body.level, "down")
        level: list[str] = []
        if not state and not (statuses and body.level == "Healthy"):
            level.append(body.level)
        if len(body.stuns) > 1 and not who.dead:
            level.append(f"{len(body.stuns)} stuns")
        return Vitals(health, state, statuses=tuple(statuses), level=", ".join(level))

    def stunned_as(self, who: D6Character) -> str:
        return UNCONSCIOUS if who.levels.unconscious_rounds else ""

    def penalties(self, who: D6Character) -> list[Modifier]:
        if upkeep.feels_no_pain(who):
            return []
        body = who.levels
        stuns_felt = [rounds for rounds in body.stuns if rounds]
        lost = {body.level: _DICE_LOST.get(body.level, 0), STUNNED: len(stuns_felt)}
        return [Modifier(label, Code(-dice)) for label, dice in lost.items() if dice]

    def hurt(self, who: D6Character, margin: int, *, lightsaber: bool = False, grip: int | None = None) -> D6Outcome:
        result = next((name for least, name in CHART if margin >= least), None)
        if result is None:
            return Outcome(who, (NoDamage(),))
        if result == STUNNED and who.force.is_up(RESIST_STUN):
            return Outcome(who, (NoDamage(), PowerActed(RESIST_STUN)))
        if result == STUNNED:
            return self._add_stun(who).then(upkeep.drop_all)
        level = accumulate(who.levels.level, result)
        outcome = Outcome(_at(self.unsettled(who), level), (LevelSuffered(result, level or DEAD),))
        if level == INCAPACITATED:
            outcome = outcome.then(self._knock_out, INCAPACITATED_MINUTES)
        return outcome.then(conditions.gain, conditions.PRONE).then(self.lose_actions).then(upkeep.drop_all)

    def stun(self, who: D6Character, margin: int, *, has_acted: bool) -> D6Outcome:
        if margin >= WOUNDED_AT and who.force.is_up(RESIST_STUN):
            return self._add_stun(who).then(upkeep.drop_all)
        if margin >= WOUNDED_AT:
            return self._knock_out(who, STUN_MINUTES).then(upkeep.drop_all)
        return self.hurt(who, margin)

    def severity(self, margin: int, *, stun: bool) -> int:
        if stun:
            margin = min(margin, WOUNDED_AT)
        return next((least for least, _ in CHART if margin >= least), 0)

    def _add_stun(self, who: D6Character) -> D6Outcome:
        """Lose a die for this round and the next. As many stuns as Strength has dice are a knockout."""
        stuns = (*who.levels.stuns, ROUNDS_A_STUN)[-limits.DICE :]
        outcome = Outcome(replace(who, levels=replace(who.levels, stuns=stuns)), (LevelSuffered(STUNNED, STUNNED),))
        if len(stuns) < who.sheet.strength.dice:
            return outcome
        return outcome.noting(Reminded(STUNNED, "That is one stun too many.")).then(self._knock_out, STUN_MINUTES)

    def _knock_out(self, who: D6Character, time: Code) -> D6Outcome:
        minutes = throw_plain(time, self.dice).total
        rounds = max(minutes * ROUNDS_A_MINUTE, who.levels.unconscious_rounds)
        out = replace(who, levels=replace(who.levels, unconscious_rounds=rounds))
        return Outcome(out, (KnockedOut(minutes),)).then(conditions.gain, conditions.PRONE)

    def wake(self, who: D6Character, rounds: int) -> D6Outcome:
        body = who.levels
        if not any(body.stuns) and not body.unconscious_rounds:
            return Outcome(who)
        stuns = tuple(max(left - rounds, 0) for left in body.stuns)
        woken = replace(body, stuns=stuns, unconscious_rounds=max(body.unconscious_rounds - rounds, 0))
        left = {STUNNED: max(body.stuns, default=0), UNCONSCIOUS: body.unconscious_rounds}
        return Outcome(
            replace(who, levels=woken), tuple(EffectEnded(name) for name in left if 0 < left[name] <= rounds)
        )

    def shake_off(self, who: D6Character, status: str) -> D6Outcome:
        if status == STUNNED:
            return self.end_encounter(who)
        return Outcome(replace(who, levels=replace(who.levels, unconscious_rounds=0)), (EffectEnded(UNCONSCIOUS),))

    def end_round(self, who: D6Character) -> D6Outcome:
        return self.wake(who, 1)

    def end_encounter(self, who: D6Character) -> D6Outcome:
        outcome = Outcome(replace(who, levels=replace(who.levels, stuns=())))
        if any(who.levels.stuns):
            return outcome.noting(EffectEnded(STUNNED))
        return outcome

    def heal(self, who: D6Character, options: HealOptions) -> D6Outcome:
        if options.wounds is None and options.stun is None:
            raise Refusal("Say what to heal: `wounds:1` in levels, or `stun:2` in rounds.")
        return self._improve(who, options.wounds or 0)

    def rounds_of_stun(self, who: D6Character) -> int:
        return max((who.levels.unconscious_rounds, *who.levels.stuns))

    def _improve(self, who: D6Character, levels: int) -> D6Outcome:
        place = LEVELS.index(who.levels.level)
        steps = min(levels, place)
        if not steps:
            return Outcome(who)
        return Outcome(_at(who, LEVELS[place - steps]), (Healed("levels", steps),))

    def survive(self, who: D6Character) -> D6Character:
        return _at(who, "Incapacitated")

    def only_wounded(self, who: D6Character) -> D6Outcome:
        outcome = self._improve(who, LEVELS.index(who.levels.level) - LEVELS.index("Wounded"))
        return replace(outcome, who=_at(outcome.who, "Wounded"))

    def medpac_band(self, who: D6Character) -> str | None:
        if who.levels.level in _MEDPAC_BANDS:
            return _MEDPAC_BANDS[who.levels.level]
        if who.levels.stuns or who.levels.unconscious_rounds:
            return "Very Easy"
        return None

    def medpac(self, who: D6Character) -> D6Outcome:
        if who.levels.level != "Healthy":
            return self._improve(who, 1)
        return self.end_encounter(who).then(self.wake, who.levels.unconscious_rounds)

    def rest(self, who: D6Character, days: int) -> D6Outcome:
        outcome = Outcome(who)
        days += who.levels.days_rested
        while (level := outcome.who.levels.level) in _MENDING and not outcome.who.dead:
            spell, _, _ = _MENDING[level]
            if days < spell:
                resting = replace(outcome.who, levels=replace(outcome.who.levels, days_rested=days))
                to_go = Reminded(level, f"{counted(spell - days, 'more day')} of rest before Strength is rolled.")
                return Outcome(resting, (*outcome.events, to_go))
            days -= spell
            outcome = outcome.then(self.heal_naturally, Code())
        return outcome

    def is_hurt(self, who: D6Character) -> bool:
        return who.levels.level != "Healthy"

    def heal_naturally(self, who: D6Character, bonus: Code) -> D6Outcome:
        total = throw(who.sheet.strength + bonus, self).total
        after = _after_rest(who.levels.level, total)
        return Outcome(replace(_at(who, after), stable=True), (Mended(total, after or DEAD),))

    def bacta(self, who: D6Character, days: int | None) -> D6Outcome:
        if who.levels.level not in _BACTA:
            return Outcome(who)
        dice, hours_a_pip = _BACTA[who.levels.level]
        hours = throw_plain(Code(dice), self.dice).total * hours_a_pip
        if days is not None and days * HOURS_A_DAY < hours:
            return Outcome(replace(who, stable=True), (Immersed(hours, healed=False),))
        healed = Healed("levels", LEVELS.index(who.levels.level))
        return Outcome(replace(who, levels=WoundLevels()), (Immersed(hours, healed=True), healed))

    def two_levels_worse(self, who: D6Character) -> D6Outcome:
        place = LEVELS.index(who.levels.level) + 2
        return Outcome(_at(self.unsettled(who), LEVELS[place] if place < len(LEVELS) else None))
