"""A character's checks: making one, and keeping it."""

from bot.rules.common import limits
from bot.rules.common.events import Bought, Event, Labelled
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.typed import clean, tidy
from bot.rules.common.values import replace
from bot.rules.fight import lapsing, stage
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, RollOffer
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.turn import Step
from bot.rules.fight.turn_order import take_if_open


def label_of(options: CheckOptions) -> tuple[Event, ...]:
    """Return the event that says what a roll was for, if its roller said."""
    if options.label is None:
        return ()
    return (Labelled(clean(options.label, "A label", limits.LABEL_LENGTH)),)


def check(
    fight: Fight, who: Combatant, options: CheckOptions, show: Show = "everyone", opponent: Combatant | None = None
) -> tuple[Fight, int]:
    """Make a check from a character's sheet. Also return the id under which the roll is kept."""
    if show == "everyone":
        fight = stage.reveal_all(fight, who, opponent)
    is_action = options.skill is not None and show == "everyone"  # A turn is public, so a secret roll is no part of it.
    play = fight.game.play(take_if_open(fight, who) if is_action else fight)
    play.lead_in = label_of(options)
    if is_action:
        play.take_action(who.id)
    roll = fight.game.check(play, play[who.id], options, opponent and play[opponent.id])
    repeatable = options if options.rolled is None else None
    roll = replace(roll, options=repeatable, show=show, opponent=opponent.id if opponent else None)
    id_ = keep(play, replace(roll, said=tidy(options.say or "")), in_turn=is_action)
    return play.fight, id_


def keep(play: AnyPlay, roll: KeptRoll, *, in_turn: bool = True) -> int:
    """Keep a new roll, with all that the play has told as its story. Return its id."""
    play.fight, id_ = play.fight.new_id()
    play.fight = with_story(play, id_, roll)
    if in_turn:
        play.fight = play.fight.on_the_card_of(roll.character, Step(made=("roll", id_)))
    return id_


def with_story(play: AnyPlay, id_: int, roll: KeptRoll) -> Fight:
    """Return the play's fight with a roll in it, whose story goes on with all that the play has told."""
    return play.fight.with_roll(id_, replace(roll, story=(*roll.story, *play.story)))


def offers(fight: Fight, id_: int) -> list[RollOffer]:
    """List what can still be done with a roll. Nothing can, once its roller has gone or died."""
    roll = fight.rolls[id_]
    who = fight.combatants.get(roll.character)
    if who is None or who.dead:
        return []
    found = fight.game.roll_offers(fight.game.play(fight), who, roll)
    if roll.call is not None:  # It is rolled in its own time, and belongs to no turn.
        return found
    return lapsing.left_of(found, fight, id_, who.id)


def take(fight: Fight, id_: int, offer: RollOffer, chosen: Chosen = ()) -> Fight:
    """Take one of a roll's offers, for those who were `chosen` from its choices."""
    play = fight.game.play(fight)
    if not offer.speaks_for_itself:
        play.lead_in = (Bought(offer.name, offer.price, tuple(play[other].name for other in chosen)),)
    return with_story(play, id_, offer.take(play, chosen))
