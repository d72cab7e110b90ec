"""What a combatant can do on their turn: whom to attack, at what range, and whatever their game offers."""

from functools import partial

from bot.rules.fight import conditions, crewing, crews, hazards, turn_order
from bot.rules.fight.attack import Attack
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight
from bot.rules.fight.offers import DO, Chosen, Offer, TurnOffer
from bot.rules.fight.play import AnyPlay
from bot.rules.fight.turn import Step
from bot.rules.fight.volley import Volley


def foes(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """List a combatant's obvious targets: everyone on stage and up on the other side, those in the order first.

    A manned craft stands for those aboard. But while there are foes in the attacker's own craft, it is only them.
    """
    standing = [who for who in fight.living if who.side != attacker.side and fight.is_up(who)]
    exposed = foes_aboard(fight, attacker) or [who for who in standing if crews.is_in_the_open(who, fight.combatants)]
    return sorted(exposed, key=lambda who: not fight.encounter.includes(who.id))


def targets(fight: Fight, attacker: Combatant) -> list[Combatant]:
    """List those of them whom a combatant has anything to attack with."""
    play = fight.game.play(fight)
    return [foe for foe in foes(fight, attacker) if fight.game.can_attack(play, attacker, foe)]


def foes_aboard(fight: Fight, who: Combatant) -> list[Combatant]:
    """List the foes who are up, and in the same craft."""
    craft = crews.ridden_by(who, fight.combatants)
    if craft is None:
        return []
    return [other for other in crews.crew_of(craft, fight.combatants) if other.side != who.side and fight.is_up(other)]


def usual_weapon(fight: Fight, who: Combatant) -> str | None:
    """Name what a combatant attacks with if they name nothing."""
    boarder = next(iter(foes_aboard(fight, who)), None)
    craft = crews.firing_from(who, None, boarder, fight.combatants)
    return (fight.game.vehicles.gun_for(who, craft) if craft else None) or who.in_hand


def what_waits(fight: Fight) -> tuple[list[Attack], list[Volley]]:
    """List what holds the turn: its hits that have yet to land, and its attacks that have stopped for a reaction."""
    hits = [fight.attacks[id_] for id_ in sorted(fight.attacks) if id_ > fight.turn.id]
    volleys = [fight.volleys[id_] for id_ in sorted(fight.volleys) if id_ > fight.turn.id]
    return [hit for hit in hits if hit.waits], [volley for volley in volleys if volley.state == "declared"]


def is_free(fight: Fight, who: Combatant, *, to_act: bool = False) -> bool:
    """Tell whether someone can still do anything in their turn or, `to_act`, take its action."""
    turn, (hits, stopped) = fight.turn, what_waits(fight)
    if not fight.is_up(who) or not fight.encounter.includes(who.id) or (to_act and who.id in turn.acted):
        return False
    is_asking = any(("volley", volley.id) in turn.made for volley in stopped)
    return not is_asking and not (turn.is_ending and (hits or stopped))


def offers(fight: Fight, who: Combatant) -> list[TurnOffer]:
    """List what a combatant can still do in their turn besides attacking."""
    found = [*fight.game.turn_offers(fight.game.play(fight), who), *crewing.offers(fight, who)]
    found += [
        Offer(f"end-hazard.{each.name}", f"End {each.kind}", "", partial(_escape, who, each.name))
        for each in hazards.exposures(who)
    ]
    if turn_order.can_go_last(fight):
        found.append(Offer("go-last", "Go last", "", _go_last, menu=DO))
    return [offer for offer in found if offer.when == "any time" or who.id not in fight.turn.acted]


def _go_last(play: AnyPlay, _: Chosen) -> None:
    play.fight = turn_order.go_last(play.fight)


def _escape(who: Combatant, hazard: str, play: AnyPlay, _: Chosen) -> None:
    play.record(conditions.lose(who, hazard))


def take(fight: Fight, who: int, offer: TurnOffer, chosen: Chosen = ()) -> Fight:
    """Have a character take one of their offers, for those who were `chosen` from its choices."""
    play = fight.game.play(fight)
    if offer.when == "as the action":
        play.take_action(who)
    offer.take(play, chosen)
    if not fight.narrated or play.fight.turn.id != fight.turn.id or play.fight.made_since(fight):
        return play.fight
    return play.fight.on_the_card_of(who, Step(offer.name, play.story))
