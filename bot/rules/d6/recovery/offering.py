"""First aid on the turn card."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.rules.common.options import AidOptions
from bot.rules.common.values import replace
from bot.rules.d6 import checks, ground
from bot.rules.d6.play import D6Feature, D6Play
from bot.rules.d6.recovery import aid
from bot.rules.d6.sheet import D6Character
from bot.rules.fight import crews, rolling
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer


def offers(play: D6Play, who: D6Character) -> Iterator[TurnOffer]:
    """Offer each aid that somebody needs."""
    track, near = play.rulings, [other for other in play.present if may_treat(play, who, other)]
    if not near or not checks.can_react_with(who, "first aid", track):
        return
    hurt = [other for other in near if track.medpac_band(other) and not other.medpacs_useless]
    yield from _for(hurt, "Medpac", partial(_give, AidOptions(aid="medpac"), who))
    dying = [other for other in near if track.is_dying(other)]
    yield from _for(dying, "Stabilize", partial(_give, AidOptions(aid="stabilize"), who))


def may_treat(play: D6Play, who: D6Character, other: D6Character) -> bool:
    """Tell whether someone is an ally within reach. No player's tap aids a GM's NPC."""
    if not crews.may_tend(who, other, play.combatants):
        return False
    return bool(crews.ridden_by(who, play.combatants) or ground.is_within_reach(play, who, other))


def _for(patients: list[D6Character], name: str, give: Callable[[int, D6Play], None]) -> Iterator[TurnOffer]:
    """Name the only patient, or else ask which."""

    def take(play: D6Play, chosen: Chosen) -> None:
        give(chosen[0] if chosen else patients[0].id, play)

    offer = Offer(name.lower(), name, "", take, menu=DO, question="for whom?", harms=False, when="as the action")
    if len(patients) == 1:
        yield replace(offer, price=patients[0].name)
    elif patients:
        yield replace(offer, choices=tuple(patient.id for patient in patients))


def _give(options: AidOptions, healer: D6Character, patient: int, play: D6Play) -> None:
    treat = aid.medpac if options.aid == "medpac" else aid.stabilize
    rolling.keep(play, treat(play, options, play[patient], healer))


FIRST_AID = D6Feature(on_turn=offers)
