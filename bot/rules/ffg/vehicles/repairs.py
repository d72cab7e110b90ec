"""Mending a craft: damage control, manual and emergency repairs, days without strain, and a dock."""

import re
from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict

from bot.rules.common import limits
from bot.rules.common.events import EffectEnded, Reminded
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold, number, possessive
from bot.rules.ffg import gear
from bot.rules.ffg.elements import Heals
from bot.rules.ffg.notation import difficulty_of
from bot.rules.ffg.recovery.healing import heal_strain, heal_with, heal_wounds
from bot.rules.ffg.rulings import Rulings
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.actions import FfgCrewAction
from bot.rules.ffg.vehicles.harm import JURY_RIGGED, broken, repair_hit
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.ffg.vitals import wounded_out
from bot.rules.fight.combatant import Outcome

HULL, STRAIN, MANUAL, EMERGENCY, DOCK, A_DAY = (
    "Hull",
    "System strain",
    "Manual repairs",
    "Emergency repair",
    "Dock",
    "1 day",
)
HARD = 3
CREDITS_A_HULL_TRAUMA = 500
_SYNONYMS = {
    "trauma": "hull",
    "ht": "hull",
    "hulltrauma": "hull",
    "ss": "strain",
    "shipyard": "dock",
    "everything": "dock",
}
_DAYS = re.compile(r"([0-9]+) ?days?")


Job = Callable[[FfgCrewAction], None]


def damage_control_difficulty(harm: int, threshold: int) -> int:
    """Return how hard a track is to mend: worse from half its threshold, and again once past all of it."""
    if harm > threshold:
        return 3
    if 2 * harm >= threshold:
        return 2
    return 1


def within_reach(craft: FfgCharacter, rulings: Rulings, *, in_encounter: bool) -> list[str]:
    """List what a mechanic could try now, the most pressing first."""
    hits = {name: hit for name, hit in broken(craft).items() if not (in_encounter and hit.row.needs_calm)}
    tracks = {}
    if craft.strain and craft.strain_threshold:
        tracks[STRAIN] = craft.strain / craft.strain_threshold
    if craft.wounds and not systems.state_of(craft).hull_tried:
        tracks[HULL] = craft.wounds / craft.wound_pool
    found = [name for name, hit in hits.items() if hit.active and hit.row.countdown]
    if wounded_out(craft, rulings):
        found.append(EMERGENCY)
    found += [track for track in tracks if tracks[track] >= 1]
    found += [name for name, hit in hits.items() if hit.active]
    found += [*sorted(tracks, key=lambda track: -tracks[track]), *hits]
    if HULL in tracks:
        found.append(MANUAL)
    return list(dict.fromkeys(found))


def jobs(craft: FfgCharacter) -> dict[str, Job]:
    """List all that `what` takes, each with the rule that does it."""
    hits: dict[str, Job] = {name: partial(_repair_a_hit, hit=hit) for name, hit in broken(craft).items()}
    return hits | {
        HULL: _control_hull,
        STRAIN: _control_strain,
        MANUAL: _by_hand,
        EMERGENCY: _in_an_emergency,
        DOCK: _dock,
        A_DAY: partial(_stand_idle, days=1),
    }


def repair(action: FfgCrewAction, typed: str | None) -> None:
    """Carry out the repair that is named, or else the most pressing."""
    craft = action.craft
    if typed is not None and (days := _DAYS.fullmatch(fold(typed))):
        _stand_idle(action, number(days[1], "Days", 1, limits.NUMBER))
        return
    if typed is not None:
        hint = f"Try {', '.join(jobs(craft))}."
        what = find(typed, {name: name for name in jobs(craft)}, "repair", hint, _SYNONYMS)
    elif pressing := within_reach(craft, action.rulings, in_encounter=action.in_encounter):
        what = pressing[0]
    else:
        raise Refusal(f"{craft.name} has nothing that a roll can mend now. `what:dock` mends everything.")
    action.name = what
    jobs(craft)[what](action)


def _control_strain(action: FfgCrewAction) -> None:
    craft = action.craft
    if not craft.strain or craft.strain_threshold is None:
        raise Refusal(f"{craft.name} has no system strain.")
    action.name = "Damage Control"
    if action.successes(Mechanics=damage_control_difficulty(craft.strain, craft.strain_threshold)):
        action.change(
            heal_with, [each for each in action.who.elements_on("damage control", Heals) if each.strain], strain=1
        )


def _use_the_try(action: FfgCrewAction, skill: str, dice: int) -> int:
    """Roll the one try at a craft's hull that an encounter allows, and count its successes."""
    if not action.craft.wounds:
        raise Refusal(f"{action.craft.name} has no hull trauma.")
    if systems.state_of(action.craft).hull_tried:
        raise Refusal(
            f"{possessive(action.craft.name)} hull has had its one try for this encounter. A GM may allow `/heal`."
        )
    successes = action.successes_at(skill, [difficulty_of(dice)])
    action.record(Outcome(systems.with_state(action.craft, hull_tried=True)))
    return successes


def _mend_hull(action: FfgCrewAction, amount: int) -> None:
    action.change(
        heal_with, [each for each in action.who.elements_on("damage control", Heals) if each.wounds], wounds=amount
    )


def _control_hull(action: FfgCrewAction) -> None:
    action.name = "Damage Control"
    if successes := _use_the_try(
        action, "Mechanics", damage_control_difficulty(action.craft.wounds, action.craft.wound_pool)
    ):
        _mend_hull(action, successes)


def _by_hand(action: FfgCrewAction) -> None:
    if successes := _use_the_try(action, "Athletics", HARD):
        _mend_hull(action, 1 + (successes - 1) // 2)


def _in_an_emergency(action: FfgCrewAction) -> None:
    if not wounded_out(action.craft, action.rulings):
        raise Refusal(f"An emergency repair is for a crippled craft, and {action.craft.name} is not. Try `what:hull`.")
    if action.successes(Mechanics=HARD):
        rig = CraftEffect(JURY_RIGGED)
        action.change(heal_wounds, action.craft.wounds - (action.craft.wound_pool - 1))
        action.change(systems.renew, rig)
        action.note(Reminded(rig.name, rig.row.text))


def _repair_a_hit(action: FfgCrewAction, hit: CraftEffect) -> None:
    if hit.row.needs_calm and action.in_encounter:
        raise Refusal(f"{hit.name} cannot be repaired during an encounter.")
    action.name = f"Repair of {hit.name}"
    if action.successes(Mechanics=hit.row.severity):
        action.change(repair_hit, hit)


def _require_time(action: FfgCrewAction) -> None:
    if action.in_encounter:
        raise Refusal("That takes days, and an encounter is running. End it first, or use `/heal`.")
    if any(asdict(action.options).get(option) for option in ("dice", "rolled", "difficulty")):
        raise Refusal("That has no roll. Leave out `dice`, `rolled` and `difficulty`.")


def _stand_idle(action: FfgCrewAction, days: int) -> None:
    _require_time(action)
    if not action.craft.strain:
        raise Refusal(f"Days mend only system strain, and {action.craft.name} has none.")
    action.change(heal_strain, days)


def _dock(action: FfgCrewAction) -> None:
    _require_time(action)
    craft, state = action.craft, systems.state_of(action.craft)
    outcome = Outcome(craft)
    for effect in (*state.hits, *state.passing):
        if effect.row.severity:
            outcome = outcome.then(repair_hit, effect)
        elif effect.key == JURY_RIGGED:
            outcome = outcome.then(systems.change, effect).noting(EffectEnded(effect.name))
    outcome = outcome.then(heal_strain, craft.strain).then(heal_wounds, craft.wounds)
    for gun in craft.sheet.weapons:
        outcome = outcome.then(gear.reload, gun)
    if outcome.who == craft:
        raise Refusal(f"{craft.name} needs no repair.")
    action.record(outcome.then(systems.at_speed, 0))
    action.tell(_bill(craft) if not action.rulings.hides(craft) else "")


def _bill(craft: FfgCharacter) -> str:
    if not craft.wounds:
        return "as new"
    time = "days" if 4 * craft.wounds <= craft.sheet.wound_threshold else "weeks"
    return f"{time}, and about {CREDITS_A_HULL_TRAUMA * craft.wounds:,} credits"
