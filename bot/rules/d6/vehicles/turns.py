"""What ticks and what ends on a craft, as rounds and encounters go by."""

from bot.rules.common.events import EffectEnded, Reminded
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.d6 import actions
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.d6.vehicles import systems
from bot.rules.d6.vehicles.state import Handling
from bot.rules.d6.vehicles.vitals import CRASHING, HELD, IONIZED, SHIELDS_UP, SLIPPING, name_of
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed


def end_round(craft: D6Character, _: Track) -> D6Outcome:
    """Count down ionisation, a spin, and whatever will destroy the craft. A collision that waits goes on waiting."""
    state, was = systems.state_of(craft), systems.state_of(craft).handling
    handling = Handling(
        carried_over=was.dice_lost_next, spinning_rounds=max(was.spinning_rounds - 1, 0), crash=was.crash
    )
    after = systems.with_state(
        actions.forget_round(craft).who,
        ionized=tuple(rounds - 1 for rounds in state.ionized if rounds > 1),
        frozen_rounds=max(state.frozen_rounds - 1, 0),
        handling=handling,
        faults=tuple(replace(fault, rounds=max(fault.rounds - 1, 0)) for fault in state.faults),
    )
    if last := [fault for fault in state.faults if fault.rounds == 1]:
        return Outcome(replace(after, dead=True), (CraftActed(name_of(last[0]), "time has run out"),))
    return Outcome(after, tuple(EffectEnded(name) for name in endable(craft) if name not in endable(after)))


def end_encounter(craft: D6Character, _: Track) -> D6Outcome:
    """End all that needs no repair, and warn of what goes on."""
    calm = systems.with_state(
        actions.forget_round(craft).who,
        ionized=(),
        frozen_rounds=0,
        held=False,
        handling=Handling(),
        terrain=0,
        flees=False,
    )
    running = [fault for fault in systems.state_of(craft).faults if fault.rounds]
    warnings = [f"{counted(fault.rounds, 'round')} left. Count the time with `/round`." for fault in running]
    return Outcome(calm, tuple(map(Reminded, map(name_of, running), warnings)))


def endable(craft: D6Character) -> dict[str, D6Character]:
    """List what `/condition remove` can end, each with the craft as it would be without that."""
    state = systems.state_of(craft)
    without = {
        IONIZED: systems.with_state(craft, ionized=()),
        systems.FROZEN: systems.with_state(craft, frozen_rounds=0),
        HELD: systems.with_state(craft, held=False),
        SLIPPING: systems.with_handling(craft, dice_lost=0, dice_lost_next=0, carried_over=0),
        systems.OUT_OF_CONTROL: systems.with_handling(craft, spinning_rounds=0),
        CRASHING: systems.with_handling(craft, crash=None),
        SHIELDS_UP: systems.with_state(craft, shields=()),
    }
    return {name: after for name, after in without.items() if after.craft != state}
