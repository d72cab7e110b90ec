"""Raising shields, and sharing their dice among the arcs."""

import re

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import entries, fold, possessive
from bot.rules.d6.codes import PIPS_A_DIE, Code, parse_modifier
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.skills import band_number
from bot.rules.d6.vehicles import gunnery, scales, systems
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.sheet import ARCS, Arc
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed
from bot.rules.fight.tally import CraftTask

ALL_ROUND = "all"
_BANDS = ("Easy", "Moderate", "Difficult", "Very Difficult")  # For one arc, two, three and four.
_ARC_AND_CODE = re.compile(r"([a-z]++)[ :=]*+([-+0-9d ]*)")

Setting = tuple[tuple[Arc, Code], ...]


def cannot_raise(craft: D6Character) -> str:
    """Say why a craft's shields cannot be set, if so, in words that follow its name."""
    if frozen := systems.frozen_as(craft):
        return f"cannot raise shields: {frozen.lower()}"
    return "" if systems.lasting_shields(craft) else "has no shields"


def setting(craft: D6Character, typed: str | None) -> Setting:
    """Read `front`, `front, back`, `all` or `front 1D, back +2`. Arcs with no dice given share what is left."""
    text = fold(typed or "front")
    if text in (ALL_ROUND, "all round"):
        text = ",".join(ARCS)
    given: dict[Arc, Code | None] = {}
    for entry in entries(re.sub(r" and |/| (?=[a-z]{3})", ",", text)) or [text]:
        found = _ARC_AND_CODE.fullmatch(entry)
        code = parse_modifier(found[2]) if found and found[2].strip() else None
        given[gunnery.arc_named(found[1] if found else entry)] = code
    total = systems.lasting_shields(craft)
    left = total.in_pips - sum(code.in_pips for code in given.values() if code)
    if left < 0 or any(code and (code.dice < 0 or code.pips < 0) for code in given.values()):
        raise Refusal(f"{possessive(craft.name)} shields have {total} to share. Try `arc:front, back`.")
    sharing = [arc for arc, code in given.items() if code is None]
    for place, arc in enumerate(sharing):
        pips = (left + len(sharing) - 1 - place) // len(sharing)  # The first arcs get any odd pips.
        given[arc] = Code(*divmod(pips, PIPS_A_DIE))
    return tuple((arc, code) for arc, code in given.items() if code)


def _spelled(arcs: Setting) -> str:
    return ", ".join(f"{arc} {code}" for arc, code in arcs)


def raise_shields(action: D6CrewAction) -> None:
    """Roll for a setting, which is harder the more arcs it covers. A failure changes nothing."""
    craft = action.craft
    arcs = setting(craft, action.arc)
    if not arcs:
        raise Refusal("Give at least one `arc` some dice.")
    is_capital = scales.dice_larger(systems.scale_of(craft), "starfighter") > 0
    against = action.difficulty((("difficulty", band_number(_BANDS[len(arcs) - 1], action.easy)),))
    task = CraftTask("shields", craft.id, _spelled(arcs))
    if action.roll("capital ship shields" if is_capital else "starship shields", against, task).succeeds:
        action.change(raised, task.detail)
    action.keep_what_is_won()


def can_set(craft: D6Character, spelled: str) -> bool:
    """Tell whether the shields still have the dice for a setting that was rolled for."""
    wanted = sum(parse_modifier(entry.split()[1]).in_pips for entry in entries(spelled))
    return not cannot_raise(craft) and wanted <= systems.lasting_shields(craft).in_pips


def raised(craft: D6Character, typed: str) -> D6Outcome:
    """Set the shields, which stay so until they are set again."""
    arcs = setting(craft, typed)
    told = CraftActed("Shields up", ", ".join(arc for arc, _ in arcs))
    return Outcome(systems.with_state(craft, shields=arcs), (told,))
