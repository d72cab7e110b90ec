"""Taking up the conditions that are rows of the effects table, and how they and owed dice come to an end."""

from collections.abc import Callable

from bot.rules.common.events import EffectEnded
from bot.rules.common.values import replace
from bot.rules.ffg import owed
from bot.rules.ffg.effects import CONDITIONS, OWED, USUAL_ROUNDS, Lasts, Loss
from bot.rules.ffg.play import FfgFeature
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.talents.rows import ChosenTalent
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Outcome


def take_up(who: FfgCharacter, condition: str) -> FfgOutcome:
    """Gain a condition for its usual time, without announcing it: the maneuver or spend that gave it is announced."""
    return Outcome(conditions.gain(who, condition, USUAL_ROUNDS.get(condition)).who)


def put_down(who: FfgCharacter, *names: str) -> FfgOutcome:
    """Lose conditions without announcing it."""
    if not names or not who.conditions:
        return Outcome(who)
    return Outcome(replace(who, conditions=tuple(held for held in who.conditions if held.name not in names)))


def lost_by(who: FfgCharacter, loss: Loss) -> list[str]:
    """Name the conditions that a maneuver, acting or taking damage would end."""
    if not who.conditions:
        return []
    names = [held.name for held in who.conditions]
    return [name for name in names if name in CONDITIONS and loss in CONDITIONS[name].lost_by]


def lose_by(who: FfgCharacter, loss: Loss) -> FfgOutcome:
    """End what a maneuver, acting or taking damage ends, and say so."""
    outcome = conditions.lose(who, *lost_by(who, loss))
    if who.in_play:
        return outcome.then(end_talents, lambda effect: loss in effect.lost_by)
    return outcome


def end_talents(who: FfgCharacter, ending: Callable[[ChosenTalent], bool]) -> FfgOutcome:
    """Take talents out of play, and say so."""
    if not who.in_play:
        return Outcome(who)
    kept = tuple(held for held in who.in_play if not ending(held.effect))
    ended = tuple(EffectEnded(held.name) for held in who.in_play if held not in kept)
    return Outcome(replace(who, in_play=kept), ended)


def use_up_talents(who: FfgCharacter, ending: Callable[[ChosenTalent], bool]) -> FfgOutcome:
    """Take talents out of play without announcing it: the roll that used them names them."""
    if not who.in_play:
        return Outcome(who)
    return Outcome(end_talents(who, ending).who)


def lapse(who: FfgCharacter, *spans: Lasts) -> FfgOutcome:
    """End the conditions, owed dice and talents that last for any of these spans."""
    if not (who.conditions or who.owed or who.in_play):
        return Outcome(who)
    names = [held.name for held in who.conditions]
    over = [name for name in names if name in CONDITIONS and CONDITIONS[name].lasts in spans]
    outcome = conditions.lose(who, *over).then(owed.drop, lambda die: OWED[die.key].lasts in spans)
    return outcome.then(end_talents, lambda effect: effect.lasts in spans)


def end_encounter(who: FfgCharacter) -> FfgOutcome:
    """End the stances, owed dice and talents that cannot outlast an encounter, or a rest."""
    return lapse(who, "turn", "until their turn", "round", "encounter")


FEATURE = FfgFeature(at={"round ends": lambda who, _: lapse(who, "round")})
