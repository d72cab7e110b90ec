"""The fight's types as this game fills them in, and the usual way to write an offer's action."""

from collections.abc import Callable

from bot.rules.d6.combat.attack import D6Attack
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.tracks.track import Track
from bot.rules.fight.combatant import P
from bot.rules.fight.feature import Feature
from bot.rules.fight.offers import Chosen, Offer
from bot.rules.fight.play import Play

D6Play = Play[D6Character, Track]
D6Feature = Feature[D6Character, D6Attack, Track]
AttackOffer = Offer[D6Attack]


def applying(rule: Callable[P, D6Outcome], *args: P.args, **kwargs: P.kwargs) -> Callable[[D6Play, Chosen], None]:
    """Make the action of a turn's offer from a rule that touches one character."""
    return lambda play, _: play.record(rule(*args, **kwargs))
