"""The Force, as a feature of the game."""

from collections.abc import Iterator
from functools import partial

from bot.rules.common.options import ForceOptions
from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.force import absorbing, after_attempt, calling, redirecting, turn, upkeep
from bot.rules.d6.force.powers import CONTROL_PAIN, POWERS, REDUCE_INJURY, REMAIN_CONSCIOUS
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.sheet import D6Character
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import Chosen, Offer, RollOffer, TurnOffer


def _on_roll(play: D6Play, who: D6Character, roll: KeptRoll) -> Iterator[RollOffer]:
    """Offer what can be done with a power's roll, while it is still its roller's latest."""
    if roll.tally and roll.tally == after_attempt.tally_of(who):
        yield from after_attempt.on_its_card(play, who, roll)
    elif roll.tally and roll.tally == calling.tally_of(who):
        yield from calling.offers(who, roll)


def _replies(play: D6Play, attack: D6Attack) -> Iterator[TurnOffer]:
    """Offer to redirect a bolt, and the powers that answer harm. The fallen have no turn on which to use those."""
    who = play[attack.target.id]
    yield from redirecting.offers(play, attack)
    if attack.state != "landed" or who.is_npc:
        return
    for name in (CONTROL_PAIN, REMAIN_CONSCIOUS, REDUCE_INJURY):
        if name in who.sheet.powers and turn.is_of_use(who, POWERS[name], play.rulings):
            yield Offer(name.lower().replace(" ", "-"), name, who.name, partial(_answer_harm, who, name), command=name)


def _answer_harm(who: D6Character, power: str, play: D6Play, _: Chosen) -> None:
    after_attempt.use_and_keep(play, who, POWERS[power], ForceOptions())


THE_FORCE = D6Feature(
    on_turn=turn.offers,
    on_roll=_on_roll,
    on_attack=absorbing.offers,
    replies=_replies,
    at={"encounter ends": lambda who, _: upkeep.end_fight(who)},
)
