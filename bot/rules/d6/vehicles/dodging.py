"""A pilot's dodge, which stands for their craft against every shot for the rest of the round."""

from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks
from bot.rules.d6.combat import parry
from bot.rules.d6.events import DefendedAgain
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import POINTS_ON_A_DEFENSE, D6Character, Defense
from bot.rules.d6.vehicles import piloting, systems
from bot.rules.fight import crews
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.tally import CraftTask, Tally

DODGE = "dodge"


def cannot_dodge(craft: D6Character) -> str:
    """Say why a craft cannot dodge, if so, in words that follow its name."""
    state = systems.state_of(craft)
    if frozen := systems.frozen_as(craft):
        return f"cannot dodge: {frozen.lower()}"
    if state.handling.spinning_rounds:
        return f"is {systems.OUT_OF_CONTROL.lower()}"
    if state.held or systems.top_speed(craft) == "stopped":
        return "cannot move"
    return "is flying all-out, which leaves no dodge" if systems.speed(craft) == "all-out" else ""


def dodge(play: D6Play, craft: D6Character, options: CheckOptions, *, full: bool, reacting: bool = False) -> KeptRoll:
    """Roll the pilot's skill and the craft's maneuverability, in place of any dodge made this round."""
    pilot, track = crews.pilot_of(craft, play.combatants), play.rulings
    if pilot is None:
        raise Refusal(f"{craft.name} has no pilot to dodge for it. Board it with `/vehicle crew`.")
    if reason := cannot_dodge(craft):
        raise Refusal(f"{craft.name} {reason}.")
    if full and options.actions not in (None, 1):
        raise Refusal("A `full` defense is the round's only action, so leave `actions` out.")
    replaced = craft.round.dodge
    parry.count(play, pilot, full=full)
    extra = piloting.at_the_controls(pilot, craft, play.combatants)
    rolled, thrown = checks.roll(checks.plan(pilot, piloting.skill_for(pilot, craft), options, track, extra), track)
    play.record(replace(rolled, events=(DefendedAgain(replaced.total), *rolled.events)) if replaced else rolled)
    if replaced or pilot.id != craft.id:  # A standing dodge counts as an action by itself, for whoever holds it.
        play.record(Outcome(actions.take_another(rolled.who)))
    defense = Defense(DODGE, thrown.total, full, POINTS_ON_A_DEFENSE, thrown.can_lose if reacting else 0)
    play.show(parry.stand_by(play[craft.id], defense))
    tally = Tally(thrown.total, None, POINTS_ON_A_DEFENSE, DODGE, thrown.can_lose, aboard=CraftTask("dodge", craft.id))
    return KeptRoll(pilot.id, tally=tally)
