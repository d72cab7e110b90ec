"""Mending a craft: damage control, manual and emergency repairs, days without strain, and a dock."""

import re
from collections.abc import Callable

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
from bot.rules.ffg.vehicles.deeds import FfgDeed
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


def repairable(craft: FfgCharacter) -> list[str]:
    """List all that `what` takes."""
    return [*broken(craft), HULL, STRAIN, MANUAL, EMERGENCY, DOCK, A_DAY]


def repair(deed: FfgDeed, typed: str | None) -> None:
    """Carry out the repair that is named, or else the most pressing."""
    craft = deed.craft
    if typed is not None and (days := _DAYS.fullmatch(fold(typed))):
        _stand_idle(deed, number(days[1], "Days", 1, limits.NUMBER))
        return
    if typed is not None:
        hint = f"Try {', '.join(repairable(craft))}."
        what = find(typed, {name: name for name in repairable(craft)}, "repair", hint, _SYNONYMS)
    elif pressing := within_reach(craft, deed.rulings, in_encounter=deed.in_encounter):
        what = pressing[0]
    else:
        raise Refusal(f"{craft.name} has nothing that a roll can mend now. `what:dock` mends everything.")
    deed.name = what
    if what in _BY_NAME:
        _BY_NAME[what](deed)
    else:
        _repair_a_hit(deed, broken(craft)[what])


def _control_strain(deed: FfgDeed) -> None:
    craft = deed.craft
    if not craft.strain or craft.strain_threshold is None:
        raise Refusal(f"{craft.name} has no system strain.")
    deed.name = "Damage Control"
    if deed.successes(Mechanics=damage_control_difficulty(craft.strain, craft.strain_threshold)):
        deed.change(
            heal_with, [each for each in deed.who.elements_on("damage control", Heals) if each.strain], strain=1
        )


def _use_the_try(deed: FfgDeed, skill: str, dice: int) -> int:
    """Roll the one try at a craft's hull that an encounter allows, and count its successes."""
    if not deed.craft.wounds:
        raise Refusal(f"{deed.craft.name} has no hull trauma.")
    if systems.state_of(deed.craft).hull_tried:
        raise Refusal(
            f"{possessive(deed.craft.name)} hull has had its one try for this encounter. A GM may allow `/heal`."
        )
    successes = deed.successes_at(skill, [difficulty_of(dice)])
    deed.working.record(Outcome(systems.with_state(deed.craft, hull_tried=True)))
    return successes


def _mend_hull(deed: FfgDeed, amount: int) -> None:
    deed.change(
        heal_with, [each for each in deed.who.elements_on("damage control", Heals) if each.wounds], wounds=amount
    )


def _control_hull(deed: FfgDeed) -> None:
    deed.name = "Damage Control"
    if successes := _use_the_try(
        deed, "Mechanics", damage_control_difficulty(deed.craft.wounds, deed.craft.wound_pool)
    ):
        _mend_hull(deed, successes)


def _by_hand(deed: FfgDeed) -> None:
    if successes := _use_the_try(deed, "Athletics", HARD):
        _mend_hull(deed, 1 + (successes - 1) // 2)


def _in_an_emergency(deed: FfgDeed) -> None:
    if not wounded_out(deed.craft, deed.rulings):
        raise Refusal(f"An emergency repair is for a crippled craft, and {deed.craft.name} is not. Try `what:hull`.")
    if deed.successes(Mechanics=HARD):
        rig = CraftEffect(JURY_RIGGED)
        deed.change(heal_wounds, deed.craft.wounds - (deed.craft.wound_pool - 1))
        deed.change(systems.renew, rig)
        deed.note(Reminded(rig.name, rig.row.text))


def _repair_a_hit(deed: FfgDeed, hit: CraftEffect) -> None:
    if hit.row.needs_calm and deed.in_encounter:
        raise Refusal(f"{hit.name} cannot be repaired during an encounter.")
    deed.name = f"Repair of {hit.name}"
    if deed.successes(Mechanics=hit.row.severity):
        deed.change(repair_hit, hit)


def _require_time(deed: FfgDeed) -> None:
    if deed.in_encounter:
        raise Refusal("That takes days, and an encounter is running. End it first, or use `/heal`.")
    if any(asdict(deed.options).get(option) for option in ("dice", "rolled", "difficulty")):
        raise Refusal("That has no roll. Leave out `dice`, `rolled` and `difficulty`.")


def _stand_idle(deed: FfgDeed, days: int) -> None:
    _require_time(deed)
    if not deed.craft.strain:
        raise Refusal(f"Days mend only system strain, and {deed.craft.name} has none.")
    deed.change(heal_strain, days)


def _dock(deed: FfgDeed) -> None:
    _require_time(deed)
    craft, state = deed.craft, systems.state_of(deed.craft)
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
    deed.working.record(outcome.then(systems.at_speed, 0))
    deed.tell(_bill(craft) if not deed.rulings.hides(craft) else "")


def _bill(craft: FfgCharacter) -> str:
    if not craft.wounds:
        return "as new"
    time = "days" if 4 * craft.wounds <= craft.sheet.wound_threshold else "weeks"
    return f"{time}, and about {CREDITS_A_HULL_TRAUMA * craft.wounds:,} credits"


_BY_NAME: dict[str, Callable[[FfgDeed], None]] = {
    STRAIN: _control_strain,
    HULL: _control_hull,
    MANUAL: _by_hand,
    EMERGENCY: _in_an_emergency,
    DOCK: _dock,
    A_DAY: lambda deed: _stand_idle(deed, 1),
}
