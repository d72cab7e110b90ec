"""The fight's types as this game fills them in, and the usual ways to write an offer's action or a timed rule."""

from collections.abc import Callable

from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import Outcome, P
from bot.rules.fight.feature import Feature
from bot.rules.fight.offers import Chosen, Offer
from bot.rules.fight.play import Play

D6Play = Play[D6Character, Track]
D6Feature = Feature[D6Character, D6Attack, Track]
AttackOffer = Offer[D6Attack]
TimedRule = Callable[[D6Character, Track], D6Outcome]


def applying(rule: Callable[P, D6Outcome], *args: P.args, **kwargs: P.kwargs) -> Callable[[D6Play, Chosen], None]:
    """Make the action of a turn's offer from a rule that touches one character."""
    return lambda play, _: play.record(rule(*args, **kwargs))


def _nothing(who: D6Character, _: Track) -> D6Outcome:
    return Outcome(who)


def only_for(*, people: TimedRule = _nothing, craft: TimedRule = _nothing) -> TimedRule:
    """Limit what happens at some moment to people, or to craft."""
    return lambda who, track: (craft if who.is_craft else people)(who, track)
