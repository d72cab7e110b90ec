"""Making and changing a craft: the stock craft, and mounting guns."""

from msgspec import Struct

import data
from bot.rules.common.options import Kind, NewCraft, WeaponOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.d6.codes import Code
from bot.rules.d6.creation import with_weapons
from bot.rules.d6.sheet import D6Character, Sheet
from bot.rules.d6.vehicles import stats, systems
from bot.rules.d6.vehicles.guns import make_gun
from bot.rules.d6.vehicles.sheet import CraftSheet
from bot.rules.d6.vehicles.state import CraftState
from bot.rules.fight.combatant import usual_side
from bot.rules.fight.weapons import carrying, still_held

USUAL_CREW = dict.fromkeys(stats.CREW_ATTRIBUTES, Code(3))


def blank(name: str, kind: Kind) -> D6Character:
    """Return a craft with no numbers yet, and the usual crew."""
    sheet = Sheet(codes=USUAL_CREW, craft=CraftSheet(scale="starfighter", hull=Code()))
    return D6Character(name=name, kind=kind, side=usual_side(kind), sheet=sheet, craft=CraftState())


def draft(options: NewCraft, template: D6Character | None) -> D6Character:
    """Build a craft from `/vehicle new`. What is typed wins over a template."""
    craft = blank(options.name, options.kind or "npc")
    if template is not None:
        craft = replace(craft, sheet=template.sheet)
    elif not stats.names_scale(options.stats or ""):
        raise Refusal("A craft needs a `template`, or `stats` with at least its scale and hull.", hint=stats.HINT)
    if options.stats is not None:
        craft = replace(craft, sheet=stats.with_stats(craft.sheet, options.stats))
    if options.weapon is not None:
        craft = arm(craft, WeaponOptions(options.weapon))
    if not systems.sheet_of(craft).hull:
        raise Refusal("A craft needs its hull or body strength.", hint=stats.HINT)
    return replace(craft, in_hand=still_held(craft, craft.sheet.weapons))


def arm(craft: D6Character, options: WeaponOptions) -> D6Character:
    """Mount a gun, or change one."""
    gun = make_gun(options, craft.sheet.weapons, systems.sheet_of(craft).scale)
    return with_weapons(craft, carrying(craft.sheet.weapons, gun), gun.name)


def without_lost_guns(craft: D6Character) -> D6Character:
    """Forget the damage to guns that are no longer on the sheet, and the shots that they fired."""
    state = systems.state_of(craft)
    faults = tuple(fault for fault in state.faults if not fault.gun or fault.gun in craft.weapon_names)
    fired = tuple((gun, shots) for gun, shots in state.fired if gun in craft.weapon_names)
    return replace(craft, craft=replace(state, faults=faults, fired=fired))


class _Stock(Struct, frozen=True):
    stats: str
    guns: list[WeaponOptions]


def _stock(name: str, row: _Stock) -> D6Character:
    craft = draft(NewCraft(name=name, stats=row.stats), None)
    for gun in row.guns:
        craft = arm(craft, gun)
    return replace(craft, in_hand=next(iter(craft.weapon_names), None))


STOCK = {name: _stock(name, row) for name, row in data.load("d6/craft.toml", dict[str, _Stock]).items()}
