"""Turns that orders play: Play for me, Play NPCs, an order to go, and the turn of someone who is away.

Each is an action of whoever gave the orders, and so theirs to undo, whoever's command set it off.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.engine import permissions
from bot.engine.commands import orders, turns, volleys
from bot.engine.context import Context
from bot.engine.reports import TurnView
from bot.rules.common import limits
from bot.rules.common.events import OrdersChanged, SlotOpened, TurnBegan
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting, turn_order
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.stage import is_the_gms_npc
from bot.rules.orders import playing
from bot.store import records

BY_ORDERS = "Orders"


async def play_for_me(context: Context) -> TurnView:
    """Play the present turn. A GM may do so for a player who has said what to do when they are away."""
    who = turn_order.current(context.fight)
    if who is None:
        return TurnView()
    permissions.require_control(context, who, "It is their turn.")
    is_anothers = who.owner not in (None, context.caller.user)
    if is_anothers and context.orders.of(who).absent == "wait":
        raise Refusal(f"{who.name} has no orders for being away, which only their player can give. End turn passes it.")
    await turns.what_waits(context)
    if acting.is_free(context.fight, who, to_act=True):
        await _require_room(context)
        with on_behalf_of(context, who.owner, context.command):
            play(context, who, in_cover=is_anothers and context.orders.of(who).absent == "cover")
    return TurnView()


async def play_npcs(context: Context) -> TurnView:
    """Play NPCs' turns as one action, until a PC's comes or someone must react."""
    permissions.require_gm(context, "play the NPCs")
    hits, stopped = await turns.what_waits(context)
    if stopped or not any(map(is_the_gms_npc, next_up(context))):
        return TurnView()
    await _require_room(context)
    if hits:
        await turns.land_what_waits(context)
    context.command = "Play NPCs"
    while can_go_on(context) and all(map(is_the_gms_npc, next_up(context))):
        if not context.unattended.may_play(context.fight, who := next_up(context)[0]):
            break
        play(context, who)
    return TurnView()


async def follow(context: Context) -> None:
    """Play the turns that were ordered beforehand, if this command has brought one up. An undo brings up none."""
    fight = context.fight
    if context.reverts is not None or not (fight.encounter.on_orders or context.orders.given):
        return
    if not any(isinstance(event, TurnBegan | SlotOpened) for beat in fight.beats for event in beat.events):
        return
    while ready := [who for who in next_up(context) if _is_ordered(context, who)]:
        who = ready[0]
        await turns.what_waits(context)
        if not can_go_on(context) or not context.unattended.may_play(context.fight, who) or not await has_room(context):
            return
        if _has_begun(context, who) or _use_order_to_go(context, who):
            with on_behalf_of(context, who.owner, BY_ORDERS):
                play(context, who)


def next_up(context: Context) -> list[Combatant]:
    """List whoever's turn it is, or else those who can take the open slot."""
    who = turn_order.current(context.fight)
    return turn_order.candidates(context.fight) if who is None else [who]


def can_go_on(context: Context) -> bool:
    """Tell whether there is a turn to play, a foe to play it against, and nothing to wait for."""
    fight = context.fight
    return bool(next_up(context)) and not turn_order.side_is_down(fight) and not any(acting.what_waits(fight))


def _has_begun(context: Context, who: Combatant) -> bool:
    """Tell whether orders declared more actions than one for them, of which this is a later one."""
    encounter = context.fight.encounter
    return encounter.pass_number > 1 and who.id in encounter.on_orders


def _is_ordered(context: Context, who: Combatant) -> bool:
    return _has_begun(context, who) or context.orders.of(who).go is not None


def _use_order_to_go(context: Context, who: Combatant) -> bool:
    """Take the order off, and tell whether it still held. As an action apart, an undo of the turn leaves it off."""
    given = context.orders.of(who)
    has_lapsed = given.has_lapsed(context.fight, who)
    with on_behalf_of(context, who.owner, BY_ORDERS):
        context.show = "me"
        orders.write(context, who, replace(given, go=None), OrdersChanged("lapsed" if has_lapsed else "used"))
        if has_lapsed:
            context.unattended.lapsed.append(context.caller.user)
    return not has_lapsed


@contextmanager
def on_behalf_of(context: Context, owner: int | None, command: str) -> Iterator[None]:
    """Make an action of a player's own or, with no `owner`, of a GM's."""
    context.close_action()
    was = context.caller, context.command, context.acting_for, context.show
    if owner != context.caller.user and (owner is not None or not context.is_gm):
        context.caller = replace(context.caller, user=owner or next(iter(context.gms), 0), roles=())
    context.command, context.acting_for, context.undoable, context.for_gm = command, set(), True, owner is None
    yield
    context.close_action()
    context.caller, context.command, context.acting_for, context.show = was


def play(context: Context, who: Combatant, *, in_cover: bool = False) -> None:
    """Play one turn, in the open slot if it has yet to begin, and sign the attacks that it makes."""
    before = fight = context.fight
    context.unattended.note(fight, who, context.ledger.number)
    context.acting_for.add(who.id)
    if fight.encounter.current is None:
        fight = turn_order.take_slot(fight, who)
    is_gms = context.is_gm or who.owner is None
    hands = playing.OrderedHands(context.orders, may_land=is_gms or permissions.may_harm_anyone(context))
    fight = playing.take_cover(fight, hands) if in_cover else playing.fight_on(fight, hands)
    for id_ in range(before.next_id, fight.next_id):
        if attack := fight.attacks.get(id_):
            fight = fight.with_attack(replace(attack, author=context.caller.user, action=context.ledger.number))
        elif volley := fight.volleys.get(id_):
            fight = fight.with_volley(replace(volley, author=context.caller.user, by_gm=is_gms))
    context.fight = fight


async def has_room(context: Context) -> bool:
    """Tell whether one more attack could be left waiting."""
    hits = await records.count_pending_attacks(context.db, context.table.id)
    return hits < limits.WAITING_ATTACKS and len(await volleys.declared(context)) < limits.WAITING_VOLLEYS


async def _require_room(context: Context) -> None:
    if not await has_room(context):
        raise Refusal("Too many attacks are waiting already. Apply or discard some: `/status` opens them.")
