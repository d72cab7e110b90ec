"""The ways in which the target of an attack can still react to it, on foot or through a craft's pilot."""

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.values import replace
from bot.rules.d6 import actions, checks, surprise
from bot.rules.d6.codes import Code
from bot.rules.d6.combat import parry
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import dodging, piloting
from bot.rules.d6.weapons import Weapon
from bot.rules.fight import crews
from bot.rules.fight.volley import Reaction

AVERAGE_DIE = 3.5


class Way(Struct, frozen=True):
    """A dodge or parry that could be made."""

    name: str
    roller: D6Character  # With the actions that it would leave them having declared.
    skill: str
    code: Code = Code()
    uses_an_action: bool = False  # One that they had declared for something else.
    is_extra: bool = False  # They have such an action, and add one in order to keep it.

    def promise(self, weapon: Weapon) -> float:
        """Give the difficulty that it sets, on average. It replaces the attack's own, so is worth it only if higher."""
        is_outmatched = self.skill == "brawling parry" and not weapon.skill.startswith("brawling")
        return AVERAGE_DIE * self.code.dice + self.code.pips - parry.UNARMED_PARRY_PENALTY * is_outmatched


def reaction_to(weapon: Weapon, target: D6Character) -> Reaction:
    """Name what an attack calls for."""
    if weapon.is_close:
        return "parry"
    if parry.is_bolt(weapon) and (parry.can_parry_bolts(target) or _is_parrying_bolts(target)):
        return "deflect"
    return "dodge"


def _is_parrying_bolts(who: D6Character) -> bool:
    return who.round.parry is not None and who.round.parry.stops_bolts


def ways(play: D6Play, target: D6Character, reaction: Reaction) -> list[Way]:
    """List the reactions that leave a die to roll. There are none once a defence stands, as it does for the round."""
    standing = target.round.parry if reaction == "parry" else target.round.dodge
    if standing or (reaction == "deflect" and _is_parrying_bolts(target)) or surprise.is_surprised(play, target):
        return []
    if reaction == "deflect" and not parry.can_parry_bolts(target):  # The power has dropped since they were asked.
        reaction = "dodge"
    roller = crews.at_the_controls(target, play.combatants)
    if roller is None or checks.cannot_act(roller, play.rulings):
        return []
    if target.is_craft and (reaction != "dodge" or dodging.cannot_dodge(target)):
        return []
    found = [] if reaction == "parry" else _either_way("Dodge", roller, "dodge")
    if reaction != "dodge":
        found += _either_way("Parry", roller, parry.best_parry(roller))
    if reaction == "deflect":
        found += _to_redirect(play, roller)
    found = [replace(way, code=_code(play, way, target)) for way in found]
    return [way for way in found if way.code.dice > 0]


def _either_way(name: str, who: D6Character, skill: str) -> list[Way]:
    """Give whoever has a declared action left the choice: to use it up, or to add one at a further die."""
    if not actions.left(who):
        return [Way(name, who, skill)]
    extra = Way(f"Extra {name.lower()}", actions.with_an_extra(who), skill, is_extra=True)
    return [Way(name, who, skill, uses_an_action=True), extra]


def _to_redirect(play: D6Play, who: D6Character) -> list[Way]:
    """Declare a parry and its redirect together, so that both bear the cost of each."""
    for_both = actions.declare(who, min(max(who.round.declared, who.round.actions_taken + 2), limits.DICE))
    if "control" in who.sheet.codes and checks.can_react_with(for_both, "control", play.rulings):
        return [Way("Parry and redirect", for_both, parry.best_parry(who))]
    return []


def _code(play: D6Play, way: Way, target: D6Character) -> Code:
    if not target.is_craft:
        return checks.code_to_react(way.roller, way.skill, play.rulings)
    extra = piloting.at_the_controls(way.roller, target, play.combatants)
    return checks.code_to_react(way.roller, piloting.skill_for(way.roller, target), play.rulings, extra)


def react(play: D6Play, target: int, way: Way) -> None:
    """Roll a reaction."""
    play.put(way.roller)
    if play[target].is_craft:
        dodging.dodge(play, play[target], CheckOptions(), full=False, reacting=True)
    else:
        parry.defend(play, way.roller, CheckOptions(skill=way.skill), full=False, reacting=True)
