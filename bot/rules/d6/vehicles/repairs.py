"""Mending a craft: one roll for each system, with its time and its cost, or everything at a dock."""

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import EffectEnded
from bot.rules.common.options import HealOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find
from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import band_number
from bot.rules.d6.vehicles import scales, systems
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.harm import MOVES_THAT_DESTROY
from bot.rules.d6.vehicles.state import MOST_FAULTS, CraftState, Fault
from bot.rules.d6.vehicles.vitals import IONIZED, by_system, together
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.tally import CraftTask

DOCK, RELOAD = "Dock", "Reload"
_BANDS = ("Easy", "Moderate", "Difficult", "Very Difficult")
# For each die or Move that was lost, the percentage of the price that mending costs.
_BY_AMOUNT = {"maneuverability": (10, 15, 20), "moves": (10, 15, 20, 25), "shields": (5, 5, 5, 10)}
_OF_A_GUN = {"light": ("Easy", 15), "heavy": ("Moderate", 25), "severe": ("Very Difficult", 35)}
_FIXED = {
    "hyperdrive": ("Moderate", 0),
    "drive": ("Difficult", 35),
    "generator": ("Difficult", 35),
    "controls": ("Difficult", 0),
}
_BY_LEVEL = {"": "Easy", "light": "Easy", "heavy": "Moderate", "severe": "Difficult"}
_SYNONYMS = {"engine": "move", "speed": "move", "hull": "battered", "weapon": "out", "gun": "out", "everything": "dock"}


def job(fault: Fault) -> tuple[str, int]:
    """Give the difficulty of mending a system, and the percentage of the price that it costs."""
    if costs := _BY_AMOUNT.get(fault.system):
        step = min(max(fault.amount, 1), len(costs)) - 1
        return _BANDS[step], costs[step]
    if fault.system in ("weapon", "weapons"):
        return _OF_A_GUN[fault.level or "light"]
    return _FIXED.get(fault.system, (_BY_LEVEL[fault.level], 0))


def usual_skill(craft: D6Character) -> str:
    """Name the skill that mends all of a craft but its guns."""
    flown_with = systems.sheet_of(craft).piloting.partition(":")[0]
    return f"{flown_with.removesuffix(' piloting').removesuffix(' operation')} repair"


def skill_for(craft: D6Character, fault: Fault) -> str:
    """Name the skill that mends a system."""
    scale = systems.scale_of(craft)
    if fault.system not in ("weapon", "weapons"):
        return usual_skill(craft)
    if not scales.is_for_space(scale):
        return "blaster repair"
    return "starship weapon repair" if scale == "starfighter" else "capital ship weapon repair"


def _time_taken(craft: D6Character, fault: Fault) -> str:
    if fault.system == "hyperdrive":
        return "an hour"
    times = ("15 minutes", "six hours" if systems.scale_of(craft) == "walker" else "an hour", "a day", "two days")
    return times[min(fault.tries, len(times) - 1)]


def _cost(craft: D6Character, fault: Fault) -> str:
    percent, price = job(fault)[1], systems.sheet_of(craft).price
    if fault.system in ("weapon", "weapons"):
        price = sum(systems.mount_of(gun).price for gun in craft.sheet.weapons if fault.gun in ("", gun.name))
    if not percent:
        return ""
    return f"{price * percent // 100:,} credits" if price else f"{percent}% of its price"


def can_shut_down(craft: D6Character) -> bool:
    """Tell whether a craft has an overloading generator that can be stopped, as only a starship's can."""
    overloads = any(fault.system == "generator" and fault.rounds for fault in systems.state_of(craft).faults)
    return overloads and systems.sheet_of(craft).is_starship


def repairable(craft: D6Character) -> list[str]:
    """List all that `what` takes."""
    return [*by_system(craft), RELOAD, DOCK]


def repair(action: D6CrewAction, typed: str | None) -> None:
    """Carry out the repair that is named, or else that of the worst damage."""
    craft, groups = action.craft, by_system(action.craft)
    what = next((name for name, faults in groups.items() if not faults[0].destroyed), None)
    if typed is not None:
        names = {name: name for name in repairable(craft)}
        what = find(typed, names, "repair", f"Try {', '.join(names)}.", _SYNONYMS)
    if what is None:
        raise Refusal(f"{craft.name} has nothing that a roll can mend. `what:dock` mends everything.")
    if what in (DOCK, RELOAD):
        _with_no_roll(action, what)
        return
    fault = together(groups[what])
    if fault.destroyed:
        raise Refusal(f"{what}, which no roll can mend. `/heal injury:` replaces it, and so does `what:dock`.")
    if any(each.rounds for each in groups[what]):
        way_out = "Take `/vehicle act action:Shut Down Generator`, or get out" if can_shut_down(craft) else "Get out"
        raise Refusal(f"{what}: a repair takes minutes, and only rounds are left. {way_out}. `/heal` overrules this.")
    against = action.difficulty((("difficulty", band_number(job(fault)[0], action.easy)),))
    if action.roll(skill_for(craft, fault), against, CraftTask("repair", craft.id, what)).succeeds:
        action.change(mended, what)
    else:
        action.change(_failed, what)
    action.keep_what_is_won()


def mended(craft: D6Character, what: str, failures: int = 0) -> D6Outcome:
    """Take away a system's faults, and say what it took. So many of its `failures` have turned out not to be."""
    fault = together(by_system(craft)[what])
    took = [_time_taken(craft, replace(fault, tries=max(fault.tries - failures, 0))), _cost(craft, fault)]
    return Outcome(_without(craft, what), (CraftActed(f"{what}: mended", ", ".join(filter(None, took))),))


def _without(craft: D6Character, what: str) -> D6Character:
    gone = by_system(craft)[what]
    return systems.with_faults(craft, (fault for fault in systems.state_of(craft).faults if fault not in gone))


def _failed(craft: D6Character, what: str) -> D6Outcome:
    tried = by_system(craft)[what]
    faults = [
        replace(fault, tries=min(fault.tries + 1, limits.NUMBER)) if fault in tried else fault
        for fault in systems.state_of(craft).faults
    ]
    told = CraftActed(f"{what}: not mended", _time_taken(craft, together(tried)))
    return Outcome(systems.with_faults(craft, faults), (told,))


def _with_no_roll(action: D6CrewAction, what: str) -> None:
    if any(asdict(action.options)[option] for option in ("dice", "rolled", "difficulty")):
        raise Refusal("That has no roll. Leave out `dice`, `rolled` and `difficulty`.")
    if what == DOCK and action.in_encounter:
        raise Refusal("That takes days, and an encounter is running. End it first, or use `/heal`.")
    craft, state = action.craft, systems.state_of(action.craft)
    after = replace(craft, craft=CraftState(shields=state.shields) if what == DOCK else replace(state, fired=()))
    if after == craft:
        raise Refusal(f"{craft.name} has no need of that.")
    action.record(Outcome(after, (CraftActed(what, "as new" if what == DOCK else ""),)))


def heal(craft: D6Character, options: HealOptions) -> D6Outcome:
    """Apply `/heal`, with no roll: `injury` names a system, an amount mends so many, and `stun` clears the controls."""
    count = options.wounds or options.stamina or 0
    if options.strain is not None or not (count or options.stun or options.injury):
        raise Refusal(f"{craft.name} has no track. Name what to mend as `injury`, or give `stun:1` for ionisation.")
    groups = by_system(craft)
    names = list(groups)[:count]
    if options.injury is not None:
        hint = f"{craft.name} has {', '.join(groups) or 'none'}."
        names = [find(options.injury, {name: name for name in groups}, "damage", hint, _SYNONYMS)]
    outcome = Outcome(craft)
    for name in names:
        outcome = Outcome(_without(outcome.who, name), (*outcome.events, CraftActed(f"{name}: mended")))
    if options.stun and (systems.state_of(craft).ionized or systems.state_of(craft).frozen_rounds):
        return Outcome(
            systems.with_state(outcome.who, ionized=(), frozen_rounds=0), (*outcome.events, EffectEnded(IONIZED))
        )
    return outcome


def survive(craft: D6Character) -> D6Outcome:
    """Be left whole but adrift, with nothing running that would destroy it."""
    faults = systems.state_of(craft).faults
    if not craft.dead and not any(fault.rounds for fault in faults):
        return Outcome(craft)
    torn = systems.lost(craft, "moves") >= MOVES_THAT_DESTROY
    kept = [replace(fault, rounds=0) for fault in faults[1 - MOST_FAULTS :] if not (torn and fault.system == "moves")]
    adrift = systems.with_faults(replace(craft, dead=False), [*kept, Fault("drive", "severe")])
    return Outcome(adrift, (CraftActed("Adrift"),))
