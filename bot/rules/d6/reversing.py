"""Taking an old hit off a character, on either track, or off a craft."""

from bot.rules.common.values import replace
from bot.rules.d6.dice import throw_plain
from bot.rules.d6.events import KnockedOut, LevelSuffered, StaminaLost, Stunned
from bot.rules.d6.sheet import LEVELS, D6Character, Level, StaminaPoints, WoundLevels
from bot.rules.d6.tracks import stamina, wounds
from bot.rules.d6.tracks.track import MORTALLY_WOUNDED, Track
from bot.rules.d6.vehicles import systems
from bot.rules.fight import conditions
from bot.rules.fight.aftermath import Aftermath, Step
from bot.rules.fight.vitals import DEAD, INCAPACITATED

Since = Aftermath[D6Character]

_DOWN = (INCAPACITATED, MORTALLY_WOUNDED)


def without_hit(since: Since, track: Track) -> D6Character:
    """Take off its harm, and the fall, lost actions and lost powers that no later hit would have brought anyway."""
    who, now = since.common(), since.now
    if who.is_craft:
        return _craft(since, who)
    who = replace(who, stamina=_stamina(since), levels=_levels(since, track))
    if any(step.told(StaminaLost) or step.told(LevelSuffered) or _fells(step) for step in since.rest):
        who = replace(who, round=now.round, force=now.force, stable=now.stable)
    else:
        who = replace(who, force=since.unless_changed(lambda each: each.force))
    if now.has(conditions.PRONE) and any(map(_fells, since.rest)):
        who = conditions.gain(who, conditions.PRONE).who
    if track.state(now) in (MORTALLY_WOUNDED, DEAD) and track.state(who) != MORTALLY_WOUNDED:
        who = replace(who, rounds_dying=0)
    return who


def _fells(step: Step[D6Character]) -> bool:
    """Tell whether a step would have knocked down someone who was standing."""
    heavy = any(lost.points >= stamina.FALLS_AT for lost in step.told(StaminaLost))
    return heavy or bool(_wounds_in(step) or step.told(Stunned) or step.told(KnockedOut))


def _wounds_in(step: Step[D6Character]) -> list[str]:
    return [each.result for each in step.told(LevelSuffered) if each.result != wounds.STUNNED]


def _stamina(since: Since) -> StaminaPoints:
    body = since.now.stamina
    lost = since.count(lambda who: who.stamina.maximum - who.stamina.points)
    body = replace(body, points=body.maximum - lost)
    if not any(hit.told(Stunned) for hit in since.hits):
        return body
    rounds = since.start.stamina.stunned_rounds
    for step in since.rest:
        was, became = step.before.stamina.stunned_rounds, step.after.stamina.stunned_rounds
        if became > was:  # Stuns do not add up: the longest holds.
            rounds = became
        elif step.told(Stunned) and rounds < was and body.stunned_rounds:
            since.refuse("has been stunned again since")
        else:
            rounds = max(rounds + became - was, 0)
    rounds = min(rounds, body.stunned_rounds)
    return replace(body, stunned_rounds=rounds, stun_waits=body.stun_waits and rounds > 0)


def _levels(since: Since, track: Track) -> WoundLevels:
    """Read each later wound off the chart again, since what a result does depends on the level that it meets."""
    body = since.start.levels
    level, out_for = body.level, body.unconscious_rounds
    stuns = since.items(lambda who: who.levels.stuns, lambda _: wounds.STUNNED)
    for step in since.rest:
        was, became = step.before.levels, step.after.levels
        was_down, level = level in _DOWN, _level_after(since, step, level)
        out_for = max(out_for + min(became.unconscious_rounds - was.unconscious_rounds, 0), 0)
        minutes = [knockout.minutes for knockout in step.told(KnockedOut)]
        if minutes and len(became.stuns) > len(was.stuns) and stuns != since.now.levels.stuns:
            since.refuse("has been knocked out since by one stun too many")
        if _wounds_in(step) and level != INCAPACITATED:
            minutes = []
        elif _wounds_in(step) and not minutes:  # With the hit it was worse than that, so no time was rolled.
            minutes = [throw_plain(wounds.INCAPACITATED_MINUTES, track.dice).total]
        out_for = max(out_for, max(minutes, default=0) * wounds.ROUNDS_A_MINUTE)
        if was_down and level not in _DOWN:
            out_for = 0
    rested = since.now.levels.days_rested
    if level != since.now.levels.level:
        rested = since.unless_changed(lambda who: who.levels.days_rested)
    return WoundLevels(level, stuns, out_for, rested)


def _level_after(since: Since, step: Step[D6Character], level: Level) -> Level:
    if results := _wounds_in(step):
        for result in results:
            level = wounds.accumulate(level, result) or since.refuse("has taken a deadly wound since")
        return level
    moved = LEVELS.index(step.after.levels.level) - LEVELS.index(step.before.levels.level)
    return LEVELS[min(max(LEVELS.index(level) + moved, 0), len(LEVELS) - 1)]


def _craft(since: Since, craft: D6Character) -> D6Character:
    """Take off faults and ionisation. What a later hit did was rolled on the table for the level that it met."""
    state = systems.state_of
    if any(systems.level(hit.before) != systems.level(hit.after) for hit in since.hits):
        for step in since.rest:
            worse = len(state(step.after).faults) > len(state(step.before).faults)
            if (
                worse
                and systems.level(step.before) in ("heavy", "severe")
                and systems.level(step.after) != systems.level(step.before)
            ):
                since.refuse("has taken damage since that this made worse")
    return systems.with_state(
        craft,
        faults=since.items(lambda each: state(each).faults, lambda fault: (fault.system, fault.level, fault.gun)),
        ionized=since.items(lambda each: state(each).ionized, lambda _: "die"),
        frozen_rounds=min(since.count(lambda each: state(each).frozen_rounds), state(since.now).frozen_rounds),
        held=since.unless_changed(lambda each: state(each).held),
    )
