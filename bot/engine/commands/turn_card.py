"""The turn card's own controls: its menu of targets, its maneuvers, and its menu of the rest.

In an open slot, a player who uses any of them thereby takes the slot.
"""

from bot.engine.commands import encounters, rolls, vehicles, volleys
from bot.engine.commands.turns import as_it_stands, is_stale
from bot.engine.context import Context
from bot.engine.finding import own
from bot.engine.loading import ENCOUNTER
from bot.engine.permissions import controls, require_control
from bot.engine.reports import EVERYONE, Choosing, Panel, TurnPanel
from bot.rules.common.events import TurnBegan
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either
from bot.rules.common.values import replace
from bot.rules.fight import acting, turn_order, volleying
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.offers import AnyOffer
from bot.store import journal


async def attack(context: Context, id_: int, stamp: int, target: int) -> Panel:
    """Attack with the weapon in hand."""
    if is_stale(context, id_, stamp) or (who := _actor(context)) is None:
        return as_it_stands(context)
    victim = next((foe for foe in acting.foes(context.fight, who) if foe.id == target), None)
    if victim is None:
        raise Refusal("They are out of the fight now. `/encounter show` has a fresh list of targets.")
    context.command = "Attack"
    return await volleys.attack_after_reactions(context, who, victim, AttackOptions())


async def volley(context: Context, id_: int, stamp: int, targets: tuple[int, ...]) -> Panel:
    """Have the acting character's squad fire with them, at the range that they have picked."""
    if is_stale(context, id_, stamp) or (who := _actor(context)) is None:
        return as_it_stands(context)
    squad = volleying.squad_to_fire(context.fight, who)
    victims = [foe for foe in acting.foes(context.fight, who) if foe.id in targets or EVERYONE in targets]
    if not squad or not victims:
        raise Refusal("The squad or its targets are out of the fight now. `/encounter show` has a fresh card.")
    context.command = "Volley"
    for member in squad:
        context.record(Outcome(replace(member, next_range=who.next_range)), with_vitals=False)
    return await volleys.fire(context, [context.characters[member.id] for member in squad], victims, AttackOptions())


async def take(context: Context, id_: int, stamp: int, quote: str, chosen: tuple[int, ...]) -> Panel | None:
    """Take one of the turn's offers, if its price is still the one that the card showed.

    So a double tap on a free maneuver does not pay for a second one: it only redraws the card.
    """
    if not await _is_this_turns_card(context, id_, stamp) or (who := _actor(context)) is None:
        return encounters.panel(context)
    taken = turn_order.take_if_open(context.fight, who)
    who = taken.combatants[who.id]
    offer = next((offer for offer in acting.offers(taken, who) if _is_as_quoted(offer, quote)), None)
    if offer is None and turn_order.current(context.fight) is None:
        raise Refusal(f"That is not open to {who.name} just now. Take the slot to see what is.")
    if offer is None:
        return encounters.panel(context)
    if not set(chosen) <= set(offer.choices):
        chosen = ()
    if offer.choices and not chosen:
        names = {choice: context.characters[choice].name for choice in offer.choices}
        return replace(encounters.panel(context), choosing=Choosing(replace(offer, key=quote), names))
    if offer.harms and chosen:
        vehicles.require_say(context, context.characters[chosen[0]])
    context.command = offer.command or offer.name
    made = await rolls.keep(context, acting.take(taken, offer, chosen))
    if offer.own_card:
        context.undoable = context.has_changed_anything()
        return made
    return made or encounters.panel(context)


async def _is_this_turns_card(context: Context, id_: int, stamp: int) -> bool:
    """Tell whether a card is the newest, or that of an open slot which a roll has taken since.

    Such a roll posts no turn card, so a maneuver after it is tapped on the slot's.
    """
    if not is_stale(context, id_, stamp):
        return True
    latest = await journal.fetch(context.db, context.table.id, context.stamp(ENCOUNTER))
    if latest is None or turn_order.current(context.fight) is None:
        return False
    follows = any(change.kind == "encounter" and change.before.stamp == stamp for change in latest.changes)
    return follows and not any(isinstance(event, TurnBegan) for beat in latest.entry.beats for event in beat.events)


def _is_as_quoted(offer: AnyOffer, quote: str) -> bool:
    """Tell whether an offer costs what its card said, or has become free since, as when advantage buys a maneuver."""
    return encounters.quote(offer) == quote or (not offer.price and quote.startswith(f"{offer.key}~"))


def close_menu(context: Context, id_: int) -> TurnPanel:
    """Go back from a menu to the turn card."""
    encounters.running(context, id_)
    _actor(context)
    return encounters.panel(context)


def _actor(context: Context) -> Combatant | None:
    """Find who acts: whoever's turn it is, or in an open slot the caller's character who can take it."""
    if (who := turn_order.current(context.fight)) is None:
        if not (candidates := turn_order.candidates(context.fight)):
            return None
        who = _volunteer(context, candidates)
    require_control(context, who, "It is their turn.")
    return who


def _volunteer(context: Context, candidates: list[Combatant]) -> Combatant:
    chosen, mine = own(context), [who for who in candidates if controls(context, who)]
    if chosen is not None and chosen in mine:
        return chosen
    if len(mine) == 1:
        return mine[0]
    if mine:
        raise Refusal(f"Who acts, {either(who.name for who in mine)}? Click Take slot for one of them first.")
    raise Refusal(f"This slot is for {either(who.name for who in candidates)}.")
