"""What ticks and what ends on a craft, as its crew's turns, rounds and encounters go by."""

from bot.rules.common.events import Event, Reminded
from bot.rules.common.values import replace
from bot.rules.ffg.elements import Burns, Reminds
from bot.rules.ffg.play import FfgFeature
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.harm import end_effects
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vitals import state
from bot.rules.fight.combatant import Outcome, only_for
from bot.rules.fight.craft_rules import CraftActed


def reminders(craft: FfgCharacter) -> tuple[Event, ...]:
    """Say what limits the turns of those aboard."""
    texts = {each.name: each.text for each in systems.state_of(craft).elements(Reminds) if each.at == "turn"}
    return tuple(Reminded(name, text) for name, text in texts.items())


def begin_turn(craft: FfgCharacter, member: FfgCharacter, *, as_pilot: bool) -> FfgOutcome:
    """Count down what someone aboard brought about, and start the clock on what lasts through the pilot's turn."""
    outcome = Outcome(craft)
    for effect in systems.state_of(craft).active:
        if effect.row.lasts == "until their turn" and effect.by == member.id:
            outcome = outcome.then(_count_down, effect)
        elif effect.row.lasts == "turn" and as_pilot:
            outcome = outcome.then(systems.change, effect, replace(effect, counting=True))
    return outcome


def end_turn(craft: FfgCharacter, *, as_pilot: bool) -> FfgOutcome:
    """End what lasted through the pilot's turn."""
    return end_effects(craft, [effect for effect in systems.state_of(craft).active if effect.counting and as_pilot])


def _count_down(craft: FfgCharacter, effect: CraftEffect) -> FfgOutcome:
    if effect.rounds > 1:
        return systems.change(craft, effect, replace(effect, rounds=effect.rounds - 1))
    return end_effects(craft, [effect])


def _end_round(craft: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """Count down what lasts for rounds. A craft with no power comes to a stop."""
    outcome = Outcome(systems.with_state(craft, maneuvers=0, pilot_acted=False))
    if state(craft, rulings):
        outcome = outcome.then(systems.at_speed, 0)
    for effect in systems.state_of(craft).active:
        if effect.row.lasts == "round":
            outcome = outcome.then(_count_down, effect)
        elif effect.row.countdown and effect.rounds:
            outcome = outcome.then(_come_nearer, effect)
    return outcome


def _come_nearer(craft: FfgCharacter, hit: CraftEffect) -> FfgOutcome:
    """Bring the loss of the air, or of the whole craft, a round nearer."""
    outcome = systems.change(craft, hit, replace(hit, rounds=hit.rounds - 1))
    if hit.rounds > 1:
        return outcome.noting(CraftActed(hit.name, f"{hit.rounds - 1} to go"))
    if hit.row.countdown == "air":
        return outcome.noting(Reminded(hit.name, "The air is gone. Name those exposed in `/hazard kind:vacuum`."))
    return Outcome(replace(outcome.who, dead=True), (CraftActed(hit.name, "time has run out"),))


def _begin_encounter(craft: FfgCharacter, _: Rulings) -> FfgOutcome:
    """Allow what may be done once an encounter, or once a round."""
    return Outcome(systems.with_state(craft, hull_tried=False, outflown=(), maneuvers=0, pilot_acted=False))


def _end_encounter(craft: FfgCharacter, rulings: Rulings) -> FfgOutcome:
    """End all that needs no repair, and warn of what goes on."""
    active = systems.state_of(craft).active
    over = [effect for effect in active if effect.row.lasts not in ("healed", "removed")]
    running = [effect for effect in active if effect.row.elements(Burns) or (effect.row.countdown and effect.rounds)]
    warning = "Still running. Repair it, and count the time with `/round`."
    outcome = _begin_encounter(craft, rulings).then(end_effects, over)
    return outcome.noting(*(Reminded(hit.name, warning) for hit in running))


FEATURE = FfgFeature(
    at={
        "encounter begins": only_for("craft", _begin_encounter),
        "round ends": only_for("craft", _end_round),
        "encounter ends": only_for("craft", _end_encounter),
    }
)
