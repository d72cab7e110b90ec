"""Powers that are up: what they cost each round, and what drops them."""

from bot.rules.common.events import EffectEnded
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.events import Modifier
from bot.rules.d6.force.powers import CONTROL_PAIN, LIGHTSABER_COMBAT, STILL_CONSCIOUS
from bot.rules.d6.force.state import NOTHING_UP, ForceState
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.fight.combatant import Outcome

KEPT_UP = "kept up"


def actions(who: D6Character) -> int:
    """Count the actions that go on keeping powers up. In the round that raised one, its rolls were those actions."""
    return sum(kept.actions for kept in who.force.up if kept.name not in who.round.raised)


def penalty(who: D6Character) -> list[Modifier]:
    """Take a die off for each action that goes on keeping powers up."""
    if count := actions(who):
        return [Modifier(KEPT_UP, Code(-count))]
    return []


def feels_no_pain(who: D6Character) -> bool:
    """Tell whether control pain is working, as it does from the round after it was raised."""
    return who.force.is_up(CONTROL_PAIN) and CONTROL_PAIN not in who.round.raised and not who.dead


def acts_through_harm(who: D6Character) -> bool:
    """Tell whether a power keeps a character going, however hurt or stunned."""
    return feels_no_pain(who) or (who.has(STILL_CONSCIOUS) and not who.dead)


def drop(who: D6Character, *names: str) -> D6Outcome:
    """Let go of those of these powers that are up."""
    dropped = [kept.name for kept in who.force.up if kept.name in names]
    if not dropped:
        return Outcome(who)
    force = replace(who.force, up=tuple(kept for kept in who.force.up if kept.name not in names))
    let_go = replace(who, force=force, round=replace(who.round, attempt=None))
    return Outcome(let_go, tuple(EffectEnded(name) for name in dropped))


def drop_all(who: D6Character) -> D6Outcome:
    """Lose every power that is up or half raised, as any harm makes one do."""
    if who.force == NOTHING_UP and who.round.attempt is None:
        return Outcome(who)
    shaken = replace(who, force=replace(who.force, begun="", passed=()), round=replace(who.round, attempt=None))
    return drop(shaken, *(kept.name for kept in who.force.up))


def end_fight(who: D6Character) -> D6Outcome:
    """End lightsaber combat, and let one who failed at it try again."""
    return drop(replace(who, force=replace(who.force, lightsaber_barred=False)), LIGHTSABER_COMBAT)


def end_day(who: D6Character) -> D6Outcome:
    """Drop every power, and forget all but the calls on the dark side."""
    outcome = drop_all(who)
    return replace(outcome, who=replace(outcome.who, force=ForceState(dark_calls=who.force.dark_calls)))
