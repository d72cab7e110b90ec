"""What a combatant can do on their turn: whom to attack, at what range, and whatever their game offers."""

from collections.abc import Sequence
from functools import partial

from bot.rules.common.events import Fact
from bot.rules.common.values import replace
from bot.rules.fight import conditions, crewing, crews, hazards
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import MORE, Chosen, Offer, TurnOffer
from bot.rules.fight.play import AnyPlay


class RangePicked(Fact, tag="range-picked"):
    """A combatant said how far away their next target is."""

    on_the_turn_card = True

    band: str


def foes(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """List a combatant's obvious targets: everyone on stage and up on the other side, those in the order first.

    A manned craft stands for those aboard. But while there are foes in the attacker's own craft, it is only them.
    """
    standing = [who for who in fight.living if who.side != attacker.side and fight.is_up(who)]
    exposed = _foes_aboard(fight, attacker) or [who for who in standing if crews.is_in_the_open(who, fight.combatants)]
    return sorted(exposed, key=lambda who: not fight.encounter.includes(who.id))


def _foes_aboard(fight: Fight, who: Combatant) -> list[Combatant]:
    craft = crews.ridden_by(who, fight.combatants)
    if craft is None:
        return []
    return [other for other in crews.crew_of(craft, fight.combatants) if other.side != who.side and fight.is_up(other)]


def weapon_and_reach(fight: Fight, who: Combatant) -> tuple[str | None, Sequence[str]]:
    """Name what a combatant attacks with if they name nothing, and list the range bands that it reaches."""
    boarder = next(iter(_foes_aboard(fight, who)), None)
    craft = crews.firing_from(who, None, boarder, fight.combatants)
    if craft is not None and (gun := fight.game.vehicles.gun_for(who, craft)) is not None:
        return gun, fight.game.vehicles.ranges_in_reach(craft, gun)
    return who.in_hand, fight.game.ranges_in_reach(who)


def offers(fight: Fight, who: Combatant) -> list[TurnOffer]:
    """List what a combatant can do besides attacking, a craft's first."""
    _, reach = weapon_and_reach(fight, who)
    ranges = [
        Offer(f"next-range.{band}", f"Range: {band}", "", partial(_pick_range, who, band), menu=MORE)
        for band in reach
        if band != who.next_range and len(reach) > 1
    ]
    escapes = [
        Offer(f"end-hazard.{each.name}", f"End {each.kind}", "", partial(_escape, who, each.name))
        for each in hazards.exposures(who)
    ]
    return [*crewing.offers(fight, who), *ranges, *fight.game.turn_offers(fight.game.play(fight), who), *escapes]


def _pick_range(who: Combatant, band: str, play: AnyPlay, _: Chosen) -> None:
    play.record(Outcome(replace(who, next_range=band), (RangePicked(band),)))


def _escape(who: Combatant, hazard: str, play: AnyPlay, _: Chosen) -> None:
    play.record(conditions.lose(who, hazard))


def take(fight: Fight, offer: TurnOffer, chosen: Chosen = ()) -> Fight:
    """Take one of a turn's offers, for those who were `chosen` from its choices."""
    play = fight.game.play(fight)
    offer.take(play, chosen)
    return play.fight
