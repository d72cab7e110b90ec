"""A craft's speed, handling and defense, as damage and its crew leave them, and keeping its effects."""

from typing import Any

from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.values import replace
from bot.rules.ffg.elements import LimitsHandling, LimitsSpeed, RaisesTopSpeed, ShiftsDefense, Slows
from bot.rules.ffg.sheet import FfgCharacter, FfgOutcome
from bot.rules.ffg.vehicles.rows import ROWS
from bot.rules.ffg.vehicles.state import LARGEST_SMALL_CRAFT, MOST_PASSING, MOST_SPEED, CraftEffect, CraftState, Frame
from bot.rules.ffg.vehicles.zones import FORE_AND_AFT, MOST_DEFENSE, ZONES, Zone, zone_named
from bot.rules.fight.combatant import Outcome


def frame_of(craft: FfgCharacter) -> Frame:
    """Return how a craft was built."""
    assert craft.sheet.craft is not None, "only a craft is asked"
    return craft.sheet.craft


def state_of(craft: FfgCharacter) -> CraftState:
    """Return what play has done to a craft."""
    assert craft.craft is not None, "only a craft is asked"
    return craft.craft


def with_state(craft: FfgCharacter, **changes: Any) -> FfgCharacter:  # noqa: ANN401 - They are `CraftState`'s fields.
    """Change some of what play has done to a craft."""
    return replace(craft, craft=replace(state_of(craft), **changes))


def is_small(craft: FfgCharacter) -> bool:
    """Tell whether a craft is no capital ship."""
    return craft.sheet.silhouette <= LARGEST_SMALL_CRAFT


def top_speed(craft: FfgCharacter) -> int:
    """Return how fast a craft can go. Damaged engines leave it speed 1 at least."""
    built_for, state = frame_of(craft).top_speed, state_of(craft)
    slowed = max(built_for - sum(each.amount for each in state.elements(Slows)), min(built_for, 1))
    pushed = min(slowed + sum(each.amount for each in state.elements(RaisesTopSpeed)), MOST_SPEED)
    return min([pushed, *(limit.most for limit in state.elements(LimitsSpeed))])


def speed(craft: FfgCharacter) -> int:
    """Return how fast a craft is going."""
    return min(state_of(craft).speed, top_speed(craft))


def at_speed(craft: FfgCharacter, wanted: int) -> FfgOutcome:
    """Go at a speed, or as near to it as the craft can."""
    return Outcome(with_state(craft, speed=max(min(wanted, top_speed(craft)), 0)))


def handling(craft: FfgCharacter) -> int:
    """Return a craft's handling."""
    imposed = [limit.most for limit in state_of(craft).elements(LimitsHandling)]
    return min([frame_of(craft).handling, *imposed])


def zones_of(craft: FfgCharacter) -> tuple[Zone, ...]:
    """List a craft's zones."""
    return FORE_AND_AFT if is_small(craft) else ZONES


def zone_on(craft: FfgCharacter, typed: str) -> Zone:
    """Read the name of one of a craft's zones."""
    zone = zone_named(typed)
    if zone not in zones_of(craft):
        suggestions = [Suggestion("arc", other) for other in FORE_AND_AFT]
        raise Refusal(f"{craft.name} is small, so its only zones are fore and aft.", suggestions)
    return zone


def zone_wanted(craft: FfgCharacter, typed: str | None) -> Zone:
    """Read the zone that a crew puts shields on, which has to be named."""
    if typed is None:
        raise Refusal("Name the zone as `arc`.", [Suggestion("arc", zone) for zone in zones_of(craft)])
    return zone_on(craft, typed)


def lasting_defense(craft: FfgCharacter, zone: Zone) -> int:
    """Return a zone's defense, as angled and as damaged. It is these points that can be angled, or lost."""
    state = state_of(craft)
    if state.denied_by("defense"):
        return 0
    drained = sum(effect.drained[zone] for effect in state.active)
    return min(max(frame_of(craft).defense[zone] + state.angled[zone] - drained, 0), MOST_DEFENSE)


def defense(craft: FfgCharacter, zone: Zone) -> int:
    """Return a zone's defense, with what has boosted or sliced it, for as long as the craft has power."""
    state = state_of(craft)
    if state.denied_by("defense"):
        return 0
    there = [effect.row for effect in state.active if effect.zone == zone]
    shifted = sum(shift.amount for row in there for shift in row.elements(ShiftsDefense))
    return min(max(lasting_defense(craft, zone) + shifted, 0), MOST_DEFENSE)


def has_defense(craft: FfgCharacter) -> bool:
    """Tell whether any zone has defense left."""
    return any(lasting_defense(craft, zone) for zone in zones_of(craft))


def usual_zone(craft: FfgCharacter) -> Zone:
    """Name the zone that is struck if nobody says. A small craft turns its best to the attacker."""
    if is_small(craft):
        return max(FORE_AND_AFT, key=lambda zone: defense(craft, zone))
    return "fore"


def gain(craft: FfgCharacter, effect: CraftEffect) -> FfgOutcome:
    """Put a passing effect on a craft. Past the limit, the oldest lapse."""
    effect = replace(effect, rounds=effect.rounds or ROWS[effect.key].rounds)
    return Outcome(with_state(craft, passing=(*state_of(craft).passing, effect)[-MOST_PASSING:]))


def lose(craft: FfgCharacter, *keys: str) -> FfgOutcome:
    """Take passing effects off a craft, without announcing it."""
    kept = tuple(effect for effect in state_of(craft).passing if effect.key not in keys)
    return Outcome(with_state(craft, passing=kept))


def renew(craft: FfgCharacter, effect: CraftEffect) -> FfgOutcome:
    """Put a passing effect on a craft, in place of any like it."""
    return lose(craft, effect.key).then(gain, effect)


def change(craft: FfgCharacter, old: CraftEffect, *new: CraftEffect) -> FfgOutcome:
    """Replace or remove one effect, even where a craft has two alike."""
    state = state_of(craft)
    if old in state.hits:
        return Outcome(with_state(craft, hits=_swapped(state.hits, old, new)))
    return Outcome(with_state(craft, passing=_swapped(state.passing, old, new)))


def _swapped(held: tuple[CraftEffect, ...], old: CraftEffect, new: tuple[CraftEffect, ...]) -> tuple[CraftEffect, ...]:
    place = held.index(old)
    return (*held[:place], *new, *held[place + 1 :])
