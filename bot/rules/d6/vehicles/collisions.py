"""Collisions and ramming: damage by speed, against hull alone."""

from bot.rules.common.refusal import Refusal
from bot.rules.d6.checks import damage_against
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import total_or_code
from bot.rules.d6.play import D6Play
from bot.rules.d6.rulings import Rulings
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.vehicles import harm, movement, scales, systems
from bot.rules.d6.vehicles.crew_action import D6CrewAction
from bot.rules.d6.vehicles.state import Speed
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.craft_rules import CraftActed

DICE_AT: dict[Speed, int] = {"stopped": 0, "cautious": 2, "cruising": 4, "high": 6, "all-out": 10}
HEAD_ON, GLANCING = 3, -3
RAMMER_SPARED = 3


def dice_of(craft: D6Character) -> int:
    """Count the dice of a collision at a craft's speed, with what a failed move has added or taken off."""
    return DICE_AT[systems.speed(craft)] + (systems.state_of(craft).handling.crash or 0)


def collide(
    craft: D6Character, dice: int, other: D6Character | None, rulings: Rulings, by_hand: str | None = None
) -> D6Outcome:
    """Hit another craft or, with none, terrain, which is of the craft's own scale."""
    craft = systems.with_handling(craft, crash=None, missed_by=None)
    if dice <= 0:
        return Outcome(craft, (CraftActed("Collision", "no harm"),))
    own, theirs = systems.scale_of(craft), systems.scale_of(other or craft)
    code = Code(dice + scales.dice_larger(theirs, own))
    hull = systems.sheet_of(craft).hull + Code(scales.dice_larger(own, theirs))
    rolls, margin = damage_against(code if by_hand is None else total_or_code(by_hand, "rolled"), hull, rulings)
    return Outcome(craft, (CraftActed("Collision"), *rolls)).then(harm.suffer, margin, "damage", rulings)


def collision(action: D6CrewAction, angle: int) -> None:
    """Have a craft hit terrain, or the craft that was named. At an `angle`, it can only be a craft."""
    dice, rulings = dice_of(action.craft) + angle, action.play.rulings
    other = action.target if angle or action.has_target else None
    action.change(collide, dice, other, rulings, action.options.rolled)
    if other is not None:
        action.play.apply(other.id, collide, dice, action.craft, rulings)


def nothing_to_hit(craft: D6Character) -> D6Outcome:
    """Turn a collision that waits into a spin."""
    if systems.state_of(craft).handling.crash is None:
        raise Refusal(f"{craft.name} is not about to collide.")
    spinning = systems.with_handling(movement.spin(craft), missed_by=None)
    return Outcome(spinning, (CraftActed("Nothing to hit", systems.OUT_OF_CONTROL.lower()),))


def crash(play: D6Play, craft: D6Character) -> None:
    """Hit the terrain that a failed move has put in the way."""
    play.show(collide(craft, dice_of(craft), None, play.rulings))


def ram(play: D6Play, craft: D6Character, target: D6Character) -> None:
    """Deal the target a collision at the rammer's speed, and the rammer a lesser one."""
    dice = DICE_AT[systems.speed(craft)]
    play.show(collide(target, dice, craft, play.rulings))
    play.show(collide(craft, dice - RAMMER_SPARED, target, play.rulings))
