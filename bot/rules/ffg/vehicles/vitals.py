"""How a craft's Critical Hits and passing effects are shown."""

from collections.abc import Iterator

from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg.elements import Burns, ShiftsDefense
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.ffg.vehicles import systems
from bot.rules.ffg.vehicles.rows import COMPONENTS
from bot.rules.ffg.vehicles.state import CraftEffect
from bot.rules.fight.vitals import Ailment, Status, Vitals


def added_to(vitals: Vitals, craft: FfgCharacter) -> Vitals:
    """Add a craft's own statuses and its Critical Hits to what is shown of anyone."""
    own = () if craft.dead else tuple(_statuses(craft))
    hits = tuple(Ailment(hit.name, hit.row.severity, _effect(hit, craft)) for hit in systems.state_of(craft).hits)
    return replace(vitals, statuses=(*own, *vitals.statuses), injuries=hits, is_craft=True)


def _statuses(craft: FfgCharacter) -> Iterator[Status]:
    """List its speed, each zone whose defense is not as built, and its passing effects."""
    if speed := systems.speed(craft):
        yield Status("Speed", speed, unit="")
    for zone in systems.zones_of(craft):
        if (now := systems.defense(craft, zone)) != systems.frame_of(craft).defense[zone]:
            yield Status(f"{zone.capitalize()} defense", now, unit="", secret=True)
    shown = [effect for effect in systems.state_of(craft).passing if not effect.row.elements(ShiftsDefense)]
    yield from map(Status, dict.fromkeys(effect.name for effect in shown))


def _effect(hit: CraftEffect, craft: FfgCharacter) -> str:
    if craft.dead or not hit.active:
        return ""
    if hit.row.countdown == "air":
        return f"Air for {counted(hit.rounds, 'round')}." if hit.rounds else "The air is gone."
    if hit.row.countdown and hit.rounds == 1:
        return "Destroyed with all aboard when this round ends, unless this is repaired first."
    if hit.row.elements(Burns):
        return f"Burning. It takes {counted(hit.amount, 'more round')} to put out."
    if hit.awaits_a_pick:
        return "The attacker picks the component that fails, on the attack's card."
    if hit.component:
        until = "through the next round" if hit.rounds > 1 else "until this round ends"
        if hit.row.lasts == "healed":
            until = "until repaired"
        return f"Out {until}. {COMPONENTS[hit.component].text}".rstrip()
    return hit.row.text
