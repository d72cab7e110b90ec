"""`/attack` by several at once, an attack that stops for reactions, and every click on their cards."""

from collections.abc import Sequence
from typing import NoReturn

from bot.engine import permissions, refunding
from bot.engine.commands import attacks
from bot.engine.context import Context
from bot.engine.finding import all_controlled, controlled, several
from bot.engine.reports import AttackPanel, VolleyPanel
from bot.rules.common import limits
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import either
from bot.rules.common.values import replace
from bot.rules.fight import attacking, supplies, volleying
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.offers import TurnOffer, with_key
from bot.rules.fight.volley import Question, Shot, Volley
from bot.rules.orders import reacting
from bot.store import codec, records

MOST_SUGGESTED = 5

Panel = AttackPanel | VolleyPanel


async def typed_attack(
    context: Context, character: str | None, target: str, leader: str | None, options: AttackOptions
) -> Panel:
    """Make the attack that `/attack` describes: one, a volley, or a combined shot."""
    attackers = all_controlled(context, character, most=limits.SHOTS, or_craft=True)
    targets = several(context, target, or_craft=True)
    attackers, targets = context.bring_on(*attackers), context.bring_on(*targets)
    if context.is_gm:  # What a player types is no secret from the players.
        for victim in targets:
            permissions.guard_typed(context, victim, options.resist)
    if options.combine:
        return await _combine(context, attackers, targets, leader, options)
    if leader is not None or options.command is not None:
        raise Refusal("`leader` and `command` are for combined fire, so give `combine:true` too.")
    options = replace(options, combine=None)
    if len(attackers) > 1:
        return await fire(context, attackers, targets, options)
    if len(targets) > 1:
        _refuse_several_targets(f"{attackers[0].name} attacks one at a time.", attackers, targets)
    has_orders = not reacting.is_asked(context.fight, context.orders, targets[0].id)
    if context.settings.reactions == "ask" or context.game.always_asks or has_orders:
        return await attack_after_reactions(context, attackers[0], targets[0], options)
    return await attacks.make(context, attackers[0], targets[0], options)


def _refuse_several_targets(why: str, attackers: Sequence[Combatant], targets: Sequence[Combatant]) -> NoReturn:
    others = [who.name for who in targets if who not in attackers][:MOST_SUGGESTED]
    raise Refusal(f"{why} Name one `target`.", [Suggestion("target", name) for name in others])


async def attack_after_reactions(
    context: Context, attacker: Combatant, target: Combatant, options: AttackOptions
) -> Panel:
    """Make one attack, stopping before the dice if its target can react."""
    if context.game.could_react(target):
        fight, id_ = volleying.declare(context.fight, options, [attacker], [target])
        fight = volleying.ask(fight, id_)
        if fight.volleys[id_].questions:
            context.fight = fight
            return await _begin(context, id_, [attacker.id])
    return await attacks.make(context, attacker, target, options)


async def fire(
    context: Context, attackers: Sequence[Combatant], targets: Sequence[Combatant], options: AttackOptions
) -> Panel:
    """Declare a volley, and roll it unless it stops for reactions."""
    context.fight, id_ = volleying.declare(context.fight, options, attackers, [alive(who) for who in targets])
    return await _begin(context, id_, [shot.attacker.id for shot in context.fight.volleys[id_].shots])


async def _combine(
    context: Context,
    attackers: Sequence[Combatant],
    targets: Sequence[Combatant],
    leader: str | None,
    options: AttackOptions,
) -> Panel:
    if len(targets) > 1:
        _refuse_several_targets("A combined shot is one shot.", attackers, targets)
    leading = None
    if leader is not None:
        (leading,) = context.bring_on(alive(controlled(context, leader)))
    play = context.game.play(context.fight)
    id_, taking_part = context.game.combine(play, options, attackers, targets[0], leading)
    context.fight = play.fight
    return await _begin(context, id_, taking_part)


async def _begin(context: Context, id_: int, whose_turn: list[int]) -> Panel:
    """Take a declared volley as far as it goes without anyone else's say."""
    fight = context.fight.with_volley(
        replace(context.fight.volleys[id_], author=context.caller.user, by_gm=context.is_gm)
    )
    fight = volleying.begin_turns(fight, id_, whose_turn)
    context.fight = volleying.ask(fight, id_)
    asked = context.fight.volleys[id_].questions
    if not all(reacting.is_asked(context.fight, context.orders, question.target.id) for question in asked):
        await context.fetch_waiting_attacks()  # A dodge stands against those too.
        context.fight = reacting.to_questions(context.fight, context.orders, id_)
    stops = bool(asked and volleying.unanswered(context.fight, context.fight.volleys[id_]))
    for shot in fight.volleys[id_].shots if stops else ():  # Whoever sets off the dice later may be someone else.
        if supplies.is_out_of(attacker := context.characters[shot.attacker.id], shot.weapon):
            context.ask_to_use_anyway(attacker, shot.weapon)
    if not stops:
        await roll(context, id_)
    elif len(await declared(context)) >= limits.WAITING_VOLLEYS:
        raise Refusal(
            f"{limits.WAITING_VOLLEYS} attacks are waiting for reactions already, which is the limit. "
            "Roll or discard some: `/status` opens them."
        )
    if not stops and (asked or len(context.fight.volleys[id_].shots) == 1):
        await _land_unless_awaited(context, id_)
    elif not stops:
        await attacks.react_while_waiting(context, volleying.waiting(context.fight, context.fight.volleys[id_]))
    return panel(context, context.fight.volleys[id_])


async def roll(context: Context, id_: int) -> None:
    """Roll a volley that has been declared."""
    context.fight = volleying.roll(context.fight, id_)
    volley = context.fight.volleys[id_]
    for attack in volleying.attacks_of(context.fight, volley):
        context.fight = context.fight.with_attack(replace(attack, author=volley.author, action=context.ledger.number))
    await attacks.require_room(context, len(volleying.waiting(context.fight, volley)))


async def _land_unless_awaited(context: Context, id_: int) -> None:
    """Land the hits as a second action, as a single attack's would be, unless anyone has something to decide."""
    volley = context.fight.volleys[id_]
    hits = volleying.waiting(context.fight, volley)
    trusted = volley.by_gm or volley.author in context.gms or permissions.may_harm_anyone(context)
    if len(volley.shots) == 1:
        awaited = any(reacting.holding(context.fight, context.orders, hit) for hit in hits)
    else:  # Among many shots one or another has a Wild Die of 1, so only a target's own choice holds them all up.
        awaited = any(reacting.awaited(context.fight, context.orders, hit) for hit in hits)
    if hits and trusted and not awaited:
        context.close_action()
        context.command = "Apply"
        attacks.land_unasked(context, hits)
    else:
        await attacks.react_while_waiting(context, hits)


async def answer(context: Context, id_: int, key: str) -> Panel:
    """Dodge, parry or "take it", for the first target that the caller speaks for. The last answer rolls the dice."""
    volley = await recall(context, id_)
    if volley.state != "declared":
        return panel(context, volley)
    permissions.require_seat(context)
    if still_open := volleying.unanswered(context.fight, volley):
        question, offer = _callers_answer(context, still_open, key)
        context.command = offer.name
        context.fight = volleying.answer(context.fight, id_, question, offer)
        await attacks.hold_against_waiting_hits(context, question.target.id)
    if not volleying.unanswered(context.fight, context.fight.volleys[id_]):
        await _roll_and_land(context, id_)
    return panel(context, context.fight.volleys[id_])


def _callers_answer(
    context: Context, still_open: dict[Question, list[TurnOffer]], key: str
) -> tuple[Question, TurnOffer]:
    """Find what a click answers. A GM answers for a character who has no player before anyone else's."""
    fitting = {question: offer for question, answers in still_open.items() if (offer := with_key(answers, key))}
    asked = {each: permissions.reacts_for(context, context.characters[each.target.id]) for each in still_open}
    mine = [question for question in fitting if permissions.controls(context, asked[question])]
    if not mine:
        names = either(dict.fromkeys(who.name for who in asked.values()))
        raise Refusal(f"That is not yours to answer. This waits for {names}, or for a GM to click Roll.")
    question = min(mine, key=lambda each: asked[each].owner not in (None, context.caller.user))
    permissions.require_control(context, asked[question])
    return question, fitting[question]


async def roll_now(context: Context, id_: int) -> Panel:
    """Roll without waiting for the rest of the answers."""
    volley = await recall(context, id_)
    if volley.state != "declared":
        return panel(context, volley)
    permissions.require_seat(context)
    if volleying.unanswered(context.fight, volley):
        permissions.require_gm(context, "roll without waiting")
    await _roll_and_land(context, id_)
    return panel(context, context.fight.volleys[id_])


async def _roll_and_land(context: Context, id_: int) -> None:
    context.close_action()
    context.command = "Roll"
    context.for_gm = context.fight.volleys[id_].author != context.caller.user
    await roll(context, id_)
    await _land_unless_awaited(context, id_)


async def apply(context: Context, id_: int, stamp: int) -> Panel:
    """Land every waiting hit that the caller may: for a GM all of them, and for a player those on their characters."""
    volley = await recall(context, id_)
    hits = volleying.waiting(context.fight, volley)
    if hits and stamp == _stamp(context, volley):
        attacks.apply_all(context, hits)
    return panel(context, volley)


async def discard(context: Context, id_: int, stamp: int) -> Panel:
    """Throw away whatever of a volley still waits."""
    volley = await recall(context, id_)
    if stamp != _stamp(context, volley):
        return panel(context, volley)
    for shot in volley.shots:
        if (who := context.characters.get(shot.attacker.id)) is None:
            permissions.require_gm(context, "discard this")
        else:
            permissions.require_control(context, who, "Only their player, or a GM, can discard their attack.")
    context.command = "Discard"
    await refunding.keep(context, volleying.discard(context.fight, volley))
    return panel(context, context.fight.volleys.get(id_, volley))


async def declared(context: Context) -> list[Volley]:
    """List the volleys that wait for reactions, newest first."""
    rows = await records.declared_volleys(context.db, context.table.id)
    return [codec.decode(row.body, Volley) for row in rows.values() if row.body]


async def reopen(context: Context, id_: int) -> Panel:
    """Describe a volley as it now is."""
    return panel(context, await recall(context, id_))


async def recall(context: Context, id_: int) -> Volley:
    """Bring a volley and its shots into the fight.

    A rolled volley is history, which is in time forgotten and is left out of an export. Its hits wait for ever, so it
    is then put together again from those.
    """
    await context.fetch(("volley", id_))
    if (volley := context.fight.volleys.get(id_)) is not None:
        await context.fetch(*(("attack", shot.attack) for shot in volley.shots if shot.attack))
        return volley
    waiting = await records.pending_shots(context.db, context.table.id, id_)
    await context.fetch(*(("attack", shot) for shot in waiting))
    hits = [context.fight.attacks[shot] for shot in waiting[: limits.SHOTS]]
    shots = tuple(Shot(hit.attacker, hit.target, "", hit.id) for hit in hits if hit.attacker)
    if not shots:
        raise Refusal(f"That attack was undone, or ended more than {limits.ACTIONS_KEPT:,} actions ago.")
    return Volley(id=id_, shots=shots, options=AttackOptions(), state="rolled")


def _stamp(context: Context, volley: Volley) -> int:
    """Return the number of the action that last changed a volley or any of its shots."""
    return max(context.stamp(("volley", volley.id)), *(context.stamp(("attack", shot.attack)) for shot in volley.shots))


def panel(context: Context, volley: Volley, focus: AttackPanel | None = None) -> Panel:
    """Describe a volley. An attack that only stopped for a reaction is, once rolled, an attack like any other."""
    fight = context.fight
    rolled = volleying.attacks_of(fight, volley)
    if len(rolled) == 1 and not rolled[0].volley:
        return attacks.panel(context, rolled[0].id)
    targets = [fight.combatants.get(attack.target.id) for attack in rolled]
    still_open = volleying.unanswered(fight, volley)
    spending = [attack.id for attack in rolled if attacking.offers(fight, attack)]
    if spending and not (focus and (focus.offers or focus.attack.waits)):  # It goes on to the next shooter.
        focus = attacks.panel(context, spending[0])
    return VolleyPanel(
        volley,
        _stamp(context, volley),
        still_open,
        rolled,
        standing={who.id: fight.game.vitals(who) for who in targets if who is not None},
        open_shots={attack.id for attack in rolled if attack.waits or attack.id in spending},
        focus=focus,
        replies=attacks.replies_to(context, rolled),
    )
