"""The turn card's own controls. Each is for whoever's turn it is, or a GM, and can break no rule.

A click on what the card no longer offers, such as a second tap on Roll, only redraws it.
"""

from collections.abc import Sequence

from bot.engine import permissions, turn_view
from bot.engine.commands import attacks, rolls, turns, vehicles, volleys
from bot.engine.context import Context
from bot.engine.reports import EVERYONE, Choosing, Panel, TurnView
from bot.engine.turn_view import quote
from bot.rules.common import limits
from bot.rules.common.options import CheckOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import tidy
from bot.rules.common.values import replace
from bot.rules.fight import acting, planning, positions, turn_order, volleying
from bot.rules.fight.beats import Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.offers import Adjustment, TurnOffer
from bot.rules.fight.stage import is_the_gms_npc
from bot.rules.fight.turn import Described


def _current(context: Context) -> Combatant:
    who = turn_order.current(context.fight)
    if who is None:
        raise Refusal("It is nobody's turn. `/encounter show` has a fresh card.")
    return who


async def _actor(context: Context, *, to_act: bool = False) -> Combatant | None:
    """Find whoever's turn it is, refusing anyone who does not play them. It is nobody if they can do no more."""
    who = _current(context)
    permissions.require_control(context, who, "It is their turn.")
    await turns.what_waits(context)
    return who if acting.is_free(context.fight, who, to_act=to_act) else None


async def _is_fresh(context: Context, stamp: int) -> bool:
    """Tell whether the clicked card showed the turn as it is. An undo lowers the stamp, so any other is stale."""
    return stamp == await turn_view.stamp(context)


async def pick(context: Context, target: int, *, is_volley: bool) -> TurnView:
    """Pick whom to attack, alone or with one's squad."""
    who = await _actor(context, to_act=True)
    if who is None or (is_volley and not volleying.squad_to_fire(context.fight, who)):
        return TurnView()
    at_everyone = is_volley and target == EVERYONE
    if foes := [foe for foe in acting.targets(context.fight, who) if at_everyone or foe.id == target]:
        context.command = "Target"
        context.fight = planning.pick(context.fight, who, foes, is_volley=is_volley)
    return TurnView()


async def adjust(context: Context, key: str) -> TurnView:
    """Change the pool of the attack that is lined up."""
    who = _current(context)
    await turns.what_waits(context)
    targets = planning.targets(context.fight, who) if acting.is_free(context.fight, who, to_act=True) else []
    fitting = [each for foe in targets[:1] for each in planning.adjustments(context.fight, who, foe) if each.key == key]
    if not fitting:
        permissions.require_seat(context)
        return TurnView()
    offer = _callers_own(context, fitting, who)
    permissions.require_offer(context, offer, who)
    context.command = "Adjust"
    context.fight = planning.adjust(context.fight, who, offer)
    return TurnView()


def _callers_own(context: Context, offers: Sequence[Adjustment], roller: Combatant) -> Adjustment:
    """Settle an entry that each side has its own of, such as Destiny. A GM opposes those whom players play."""
    if context.is_gm:
        is_opponent = roller.side == "pc" and not is_the_gms_npc(roller) and roller.owner != context.caller.user
    else:
        is_opponent = roller.side == "npc" and roller.owner != context.caller.user
    return next((offer for offer in offers if (offer.by == "opponent") == is_opponent), offers[0])


async def roll(context: Context, stamp: int) -> Panel:
    """Make the attack that is lined up, if it is still the one that the card showed."""
    who = await _actor(context, to_act=True)
    targets = planning.targets(context.fight, who) if who and await _is_fresh(context, stamp) else []
    if who is None or not targets or planning.preview(context.fight, who, targets[0]).breaks:
        return TurnView()
    plan, squad = context.fight.turn.plan, volleying.squad_to_fire(context.fight, who)
    if plan.is_volley and squad:
        context.command = "Volley"
        targets = [foe for foe in targets if planning.can_make(context.fight, who, foe)]
        farthest = positions.nearest_first(context.fight, who, targets)[-1]
        squad = [member for member in squad if planning.can_make(context.fight, member, farthest)]
        return await volleys.fire(context, squad, targets, plan.options)
    context.command = "Attack"
    return await volleys.attack_after_reactions(context, who, targets[0], plan.options)


async def take(context: Context, quoted: str, chosen: tuple[int, ...]) -> Panel:
    """Take one of the turn's offers, if its price is still the one that the card showed.

    So a double tap on a free maneuver does not pay for a second one.
    """
    who = await _actor(context)
    offer = _quoted(planning.offers(context.fight, who), quoted) if who else None
    if who is None or offer is None:
        return TurnView()
    if not set(chosen) <= set(offer.choices):
        chosen = ()
    if offer.choices and not chosen:
        names = {choice: context.characters[choice].name for choice in offer.choices}
        return TurnView(choosing=Choosing(replace(offer, key=quoted), names))
    if offer.harms and chosen:
        vehicles.require_say(context, context.characters[chosen[0]])
    context.command = offer.command or offer.name
    return await rolls.keep(context, acting.take(context.fight, who.id, offer, chosen)) or TurnView()


def _quoted(offers: Sequence[TurnOffer], quoted: str) -> TurnOffer | None:
    return next((offer for offer in offers if quote(offer) == quoted), None)


def prepare(context: Context, quoted: str) -> TurnView:
    """Take one of the offers on the card that starts an encounter."""
    permissions.require_gm(context, "set the scene")
    play = context.game.play(context.fight)
    if not play.encounter.round and (offer := _quoted(positions.start_offers(play.fight), quoted)):
        context.command = offer.command or offer.name
        offer.take(play, ())
        context.fight = play.fight
    return TurnView()


async def may_check(context: Context) -> str:
    """Name whoever would make a check from the card, refusing a caller who could not have them make one."""
    who = await _actor(context, to_act=True)
    if who is None:
        raise Refusal("This turn's action is spent. To make a check anyway, type `/check`.")
    return who.name


async def check(context: Context, options: CheckOptions) -> Panel:
    """Make the check that was typed into the card's form."""
    await may_check(context)
    context.command = "Check"
    return rolls.check_by(context, _current(context), options, "everyone")


async def words_so_far(context: Context) -> str:
    """Give the words that are on the card, refusing a caller who could not change them."""
    permissions.require_control(context, _current(context), "It is their turn.")
    return context.fight.turn.said


async def describe(context: Context, words: str) -> TurnView:
    """Put a player's own words at the top of the card or, with none, take them off."""
    limits.at_most(said := tidy(words), limits.SAID_LENGTH, "characters in a description")
    if said != await words_so_far(context):
        described = context.fight.with_turn(replace(context.fight.turn, said=said))
        context.fight = described.telling(Described(), about=Subject.of(_current(context)))
    return TurnView()


async def open_list(context: Context, name: str) -> TurnView:
    """Open one of the Do menu's second lists or, with no name, go back to the card."""
    permissions.require_control(context, _current(context), "It is their turn.")
    return TurnView(second_list=name)


async def apply(context: Context, stamp: int) -> TurnView:
    """Land the hits that hold the turn: for a GM all of them, and for a player those on their characters."""
    if await _is_fresh(context, stamp):
        hits, _ = await turns.what_waits(context)
        attacks.apply_all(context, hits)
    return TurnView()
