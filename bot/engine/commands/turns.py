"""Moving an encounter on: who may, and the attacks that hold a turn until they have landed."""

from bot.engine.commands import volleys
from bot.engine.context import Context
from bot.engine.finding import controlled, own
from bot.engine.permissions import controls, require_control, require_gm
from bot.engine.reports import TurnView
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import either
from bot.rules.common.values import replace
from bot.rules.fight import acting, turn_order, volleying
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.turn import TurnHeld
from bot.rules.fight.volley import Volley
from bot.rules.orders import playing


async def next_turn(context: Context, name: str | None) -> TurnView:
    """`/next`: take the slot that is open, or else end the turn. Whoever is named takes the slot that follows."""
    named = None if name is None else controlled(context, name, or_craft=True)
    if turn_order.candidates(context.fight) and (named is not None or not context.is_gm):
        return take_slot(context, named.id if named else 0)
    return await end_turn(context, named)


def take_slot(context: Context, character: int) -> TurnView:
    """Begin a character's turn in the open slot. With none given, it is the caller's own."""
    candidates = turn_order.candidates(context.fight)
    if not candidates:
        raise Refusal("Somebody has taken that slot already.")
    who = context.characters.get(character) or _volunteer(context, candidates)
    require_control(context, who)
    context.fight = turn_order.take_slot(context.fight, who)
    return TurnView()


def _volunteer(context: Context, candidates: list[Combatant]) -> Combatant:
    chosen, mine = own(context), [who for who in candidates if controls(context, who)]
    if len(mine) > 1 and chosen not in mine:
        raise Refusal(f"Who acts, {either(who.name for who in mine)}? Pick one from the card's menu.")
    if who := chosen if chosen in mine else next(iter(mine), chosen):
        return who
    raise Refusal(f"This slot is for {either(who.name for who in candidates)}.")


async def end_turn(context: Context, volunteer: Combatant | None = None) -> TurnView:
    """End the turn, which only its owner and a GM may. What waits lands first for a GM, and holds a player's turn."""
    encounter, who = turn_order.running(context.fight), turn_order.current(context.fight)
    if who is not None:
        require_control(context, who, "Only they, or a GM, can end their turn.")
    elif encounter.entrants:
        require_gm(context, "pass a slot by" if encounter.round else "begin the first round")
    if who is not None and not context.is_gm and any(await what_waits(context)):
        if not context.fight.turn.is_ending:
            held = context.fight.with_turn(replace(context.fight.turn, is_ending=True))
            context.fight = held.telling(TurnHeld(), about=Subject.of(who))
        return TurnView()
    landed = await land_what_waits(context)
    context.fight = turn_order.next_turn(context.fight, volunteer, insists=volunteer is not None)
    return TurnView(landed=() if context.caller.turn else landed)


async def end_round(context: Context) -> TurnView | None:
    """End the round now."""
    require_gm(context, "end a round")
    landed = await land_what_waits(context)
    context.fight = turn_order.end_round(context.fight)
    return TurnView(landed=landed) if context.is_in_encounter else None


async def what_waits(context: Context) -> tuple[list[Attack], list[Volley]]:
    """Bring into the fight all that could hold the turn, and list what does: see `acting.what_waits`."""
    if not context.is_in_encounter:
        return [], []
    turn = context.fight.turn
    for key in turn.made:
        await context.ledger.fetch(key)
    await context.fetch_waiting_attacks()
    for id_ in [id_ for _, id_ in turn.made if id_ in context.fight.volleys]:
        await volleys.recall(context, id_)  # A shot that has landed may have further hits that wait.
    return acting.what_waits(context.fight)


async def land_what_waits(context: Context) -> list[Attack]:
    """Roll and land all that holds the turn, as an action of its own, so that no hit lands a round late."""
    hits, stopped = await what_waits(context)
    if not hits and not stopped:
        return []
    for volley in stopped:
        try:
            await volleys.roll(context, volley.id)
        except Refusal:  # Nobody is left to fire it, or to be hit.
            context.fight = volleying.discard(context.fight, volley)
    hits, _ = await what_waits(context)
    context.fight = volleying.land(context.fight, hits)
    context.fight = volleying.land(context.fight, acting.what_waits(context.fight)[0])  # Their further hits.
    command, context.command = context.command, "Apply"
    context.close_action()
    context.command = command
    return [context.fight.attacks[hit.id] for hit in hits]


async def pass_if_no_longer_held(context: Context) -> bool:
    """Pass a turn whose player has ended it, once the last attack that held it has landed. Tell whether it passed."""
    if not context.fight.turn.is_ending or context.reverts is not None:
        return False
    if context.kinds_changed().isdisjoint(("attack", "volley")) or any(await what_waits(context)):
        return False
    if context.fight.turn.by_orders:
        context.fight = playing.spend_what_is_left(context.fight, playing.OrderedHands(context.orders, may_land=True))
        if any(acting.what_waits(context.fight)):
            return False
    context.close_action()
    context.command = "End turn"
    context.fight = turn_order.next_turn(context.fight)
    return True
