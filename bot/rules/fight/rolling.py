"""A character's checks: making one, and keeping it."""

from bot.rules.common import limits
from bot.rules.common.events import Bought, Event, Labelled
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.typed import clean
from bot.rules.common.values import replace
from bot.rules.fight import stage
from bot.rules.fight.attack import Offer
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import Checked, KeptRoll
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
    start = fight
    if show == "everyone":
        fight = stage.reveal_all(fight, who, opponent)
    if options.skill is not None and show == "everyone":  # A turn is public, so a secret roll does not begin one.
        fight = take_if_open(fight, who)
    opponent = opponent and fight.combatants[opponent.id]
    checked = fight.game.check(fight.combatants[who.id], options, fight.situation, opponent)
    labelled = replace(checked.outcome, events=(*label_of(options), *checked.outcome.events))
    repeatable = options if options.rolled is None else None
    roll = KeptRoll(who.id, repeatable, show, fight.beats_since(start), opponent=opponent.id if opponent else None)
    return keep(fight, roll, replace(checked, outcome=labelled))


def keep(fight: Fight, roll: KeptRoll, checked: Checked[Combatant]) -> tuple[Fight, int]:
    """Record a new roll, and return its id too."""
    fight, id_ = fight.new_id()
    return add_to(fight.with_roll(id_, roll), id_, checked), id_


def add_to(fight: Fight, id_: int, checked: Checked[Combatant]) -> Fight:
    """Record something that happened to a kept roll, in the fight and in the roll's own story."""
    roll, after = fight.rolls[id_], record(fight, checked)
    story = (*roll.story, *after.beats_since(fight))
    return after.with_roll(id_, replace(roll, story=story, tally=checked.tally, purse=checked.purse))


def record(fight: Fight, checked: Checked[Combatant]) -> Fight:
    """Record what a roll did, to its roller and then to anyone else."""
    fight = fight.after(checked.outcome, with_vitals=False)
    for effect in checked.effects:
        fight = fight.after(effect, with_vitals=bool(effect.events))
    return fight


def offers(fight: Fight, roll: KeptRoll) -> list[Offer]:
    """List what can still be done with a roll. Nothing can, once its roller has gone or died."""
    who = fight.combatants.get(roll.character)
    if who is None or who.dead:
        return []
    return fight.game.roll_offers(who, roll, fight.situation)


def take(fight: Fight, id_: int, offer: Offer, chosen: tuple[int, ...] = ()) -> Fight:
    """Take one of a roll's offers, for those who were `chosen` from its choices."""
    roll = fight.rolls[id_]
    taken = fight.game.take_on_roll(fight.combatants[roll.character], roll, offer.key, chosen, fight.situation)
    if not offer.speaks_for_itself:
        bought = Bought(offer.name, offer.price, tuple(fight.combatants[other].name for other in chosen))
        taken = replace(taken, outcome=replace(taken.outcome, events=(bought, *taken.outcome.events)))
    return add_to(fight, id_, taken)
