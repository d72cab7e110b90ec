"""What follows from a crew's roll once its total has changed, and what can still be chosen on it."""

from collections.abc import Callable, Iterator
from typing import Literal

from bot.rules.common.values import replace
from bot.rules.d6.combat.parry import stand_by, standing_defense
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import collisions, movement, repairs, shields, systems
from bot.rules.d6.vehicles.vitals import by_system
from bot.rules.fight.combatant import craft_among
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer
from bot.rules.fight.tally import CraftTask, Tally


def _shortfall(tally: Tally) -> int:
    return max((tally.difficulty or 0) - tally.total, 0)


def still_counts(play: D6Play, task: CraftTask, tally: Tally) -> bool:
    """Tell whether a roll can be changed: nothing that has happened since depends on it."""
    if not craft_among(play.living(task.craft)):
        return False
    craft, target = play[task.craft], play.combatants.get(task.target)
    match task.task:
        case "dodge":
            return standing_defense(craft, tally) is not None
        case "move":
            return systems.state_of(craft).handling.missed_by == _shortfall(tally)
        case "ram":
            return target is not None and target.is_present
        case "shields":
            return not tally.succeeds and shields.can_set(craft, task.detail)
        case "repair":
            return not tally.succeeds and task.detail in by_system(craft)


def follow(play: D6Play, task: CraftTask, was: Tally, now: Tally) -> None:
    """Let what came of a roll follow its new total."""
    craft = play[task.craft]
    if defense := standing_defense(craft, was):
        play.show(stand_by(craft, replace(defense, total=now.total, points_left=now.points_left)))
    elif task.task == "move":
        play.show(movement.judged(craft, _shortfall(now)))
    elif task.task == "ram":
        play.show(movement.rammed(craft, play[task.target], hit=now.succeeds))
    elif task.task == "shields" and now.succeeds:
        play.show(shields.raised(craft, task.detail))
    elif task.task == "repair" and now.succeeds:
        play.show(repairs.mended(craft, task.detail, failures=1))


def offers(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    """Offer the collision that a roll has led to, after which the roll is settled."""
    tally = roll.tally
    if tally is None or (task := tally.aboard) is None or not still_counts(play, task, tally):
        return
    craft = play[task.craft]

    def offer(key: str, name: str, by: Literal["attacker", "gm"], rule: Callable[[D6Play], None]) -> RollOffer:
        def take(play: D6Play, _: Chosen) -> KeptRoll:
            rule(play)
            return replace(roll, tally=None)

        return Offer(key, name, "", take, by, speaks_for_itself=True)

    if task.task == "ram" and tally.succeeds:
        yield offer("craft.ram", "Apply the ram", "gm", lambda play: collisions.ram(play, craft, play[task.target]))
    if task.task == "move" and systems.state_of(craft).handling.crash is not None:
        yield offer("craft.collide", "Collide with terrain", "attacker", lambda play: collisions.crash(play, craft))
        yield offer("craft.spin", "Nothing to hit", "gm", lambda play: play.show(collisions.nothing_to_hit(craft)))
