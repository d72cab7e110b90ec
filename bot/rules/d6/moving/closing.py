"""Close in: the move that brings a target within a weapon's reach, or as near as one move goes."""

from bot.rules.d6 import actions, checks
from bot.rules.d6.moving import on_foot
from bot.rules.d6.play import D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.d6.vehicles import stations
from bot.rules.fight import crews
from bot.rules.fight.offers import Chosen, Offer, TurnOffer


def offer(play: D6Play, who: D6Character, target: D6Character, metres: int) -> TurnOffer | None:
    """Offer the slowest move that makes up so many metres. It is never all-out, which would forbid a dodge.

    If that is an action, it also declares the attack as another, to be made in the next pass.
    """
    craft = crews.craft_of(who, play.combatants)
    possible = [*on_foot.possible(play, who, target, away=False)]
    if craft is not None and not possible:
        possible = [*stations.moves_of(play, who, craft, target, away=False)]
    possible = [move for move in possible if move.speed != "all-out"]
    if not possible:
        return None
    move = next((move for move in possible if move.metres >= metres), possible[-1])
    count = who.round.actions_taken + 2
    declares = not move.is_free and move.metres >= metres and play.encounter.pass_number == 1
    declares &= who.round.declared < count
    if declares and craft is None and move.difficulty is not None:  # The run must still have a die to roll.
        declares = checks.can_react_with(actions.declare(who, count), "running", play.rulings)

    def take(play: D6Play, chosen: Chosen) -> None:
        if declares:
            play.put(actions.declare(play[who.id], count))
        move.take(play, chosen)

    price = f"{move.price}, then attack at −{count - 1}D" if declares else move.price
    return Offer("close-in", "Close in", price, take, when=move.when)
