"""What being at a craft's controls does to a pilot's rolls."""

from collections.abc import Mapping

from bot.rules.common.events import ActedAnyway
from bot.rules.common.typed import squash
from bot.rules.d6.codes import Code
from bot.rules.d6.events import Modifier
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import systems
from bot.rules.fight import crews

Combatants = Mapping[int, D6Character]


def skill_for(who: D6Character, craft: D6Character) -> str:
    """Name the skill with which someone flies a craft: their specialisation in its model, if they have one."""
    skill, _, model = systems.sheet_of(craft).piloting.partition(":")
    for name in who.sheet.codes:
        theirs = squash(name.partition(":")[2])
        if model and theirs and name.startswith(f"{skill}:") and (theirs in squash(model) or squash(model) in theirs):
            return name
    return skill


def distractions(who: D6Character, craft: D6Character, combatants: Combatants) -> tuple[Modifier, ...]:
    """Take off a pilot's every roll what fighting the controls costs."""
    handling = systems.state_of(craft).handling
    lost = handling.dice_lost + handling.carried_over
    return (Modifier("slipping", Code(-lost)),) if lost and crews.flies(who, craft, combatants) else ()


def objections(who: D6Character, craft: D6Character, combatants: Combatants) -> tuple[ActedAnyway, ...]:
    """Warn a pilot who does anything else while flying all-out, or in a full dodge."""
    if not crews.flies(who, craft, combatants):
        return ()
    if systems.speed(craft) == "all-out":
        return (ActedAnyway("All-out speed"),)
    return (ActedAnyway("Full defense"),) if craft.round.dodge and craft.round.dodge.full else ()


def at_the_controls(who: D6Character, craft: D6Character, combatants: Combatants) -> tuple[Modifier, ...]:
    """List what a craft adds to a roll to fly it. No Force Point doubles its maneuverability."""
    code = systems.maneuverability(craft)
    return (*([Modifier("maneuverability", code)] if code else []), *distractions(who, craft, combatants))


def on_a_check(who: D6Character, skill: str | None, combatants: Combatants) -> tuple[Modifier, ...]:
    """List the same for a `/check` by a craft's pilot, if it is of the skill that flies it."""
    craft = crews.craft_of(who, combatants)
    if craft is None or skill is None or not crews.flies(who, craft, combatants):
        return ()
    if skill.partition(":")[0] == systems.sheet_of(craft).piloting.partition(":")[0]:
        return at_the_controls(who, craft, combatants)
    return distractions(who, craft, combatants)
