"""Hits and attacks, and every click on their cards. A click with a stale stamp only refreshes the card."""

from collections.abc import Sequence

from msgspec.structs import asdict

from bot.engine import permissions, refunding
from bot.engine.context import Context
from bot.engine.finding import find, several
from bot.engine.reports import AttackPanel, Choosing, Replies
from bot.rules.common import limits
from bot.rules.common.options import AttackOptions, HitOptions
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.typed import possessive, tidy
from bot.rules.common.values import replace
from bot.rules.fight import attacking, refunds, volleying
from bot.rules.fight.attack import Attack
from bot.rules.fight.attack_states import Move, can
from bot.rules.fight.beats import Beat
from bot.rules.fight.combatant import Combatant, people_first
from bot.rules.fight.offers import AnyOffer, with_key
from bot.rules.fight.volley import AttacksDeclared
from bot.rules.orders import reacting
from bot.store import records


async def hit(context: Context, target: str, attacker: str | None, options: HitOptions) -> AttackPanel | None:
    """Apply a hit that has landed. It is kept only if it waits, or is one hit and there is something to buy with it."""
    victims = several(context, target, or_craft=True)
    if len(victims) > 1 and (options.advantage or options.triumph):
        raise Refusal("`advantage` and `triumph` are spent on one hit, so name only one `target`.")
    striker = None if attacker is None else find(context, attacker, or_craft=True)
    if striker is not None and not context.viewer.sees_sheet(striker):
        raise Refusal(f"{possessive(striker.name)} sheet is hidden, so only a GM can name them as `attacker`.")
    if not all(permissions.controls(context, victim) for victim in victims):
        return await _hit_another(context, victims, striker, options)
    for victim in people_first(victims):
        permissions.require_control(context, victim)
        permissions.guard_typed(context, victim, options.resist, options.grip)
        striker = striker and context.characters[striker.id]
        fight, id_ = attacking.hit(context.fight, options, context.characters[victim.id], striker)
        context.fight = replace(fight, attacks=fight.attacks.without(id_))
    made = fight.attacks[id_]
    if len(victims) > 1 or not (attacking.offers(fight, made) or attacking.replies(fight, made)):
        return None
    context.fight = fight
    _sign(context, id_)
    return panel(context, id_)


async def _hit_another(
    context: Context, victims: list[Combatant], striker: Combatant | None, options: HitOptions
) -> AttackPanel:
    """Make a player's hit on someone else's character, which waits for Apply as their attack would."""
    permissions.require_seat(context)
    if len(victims) > 1:
        suggestions = [Suggestion("target", who.name) for who in victims]
        raise Refusal("A hit on someone else's character waits for Apply, so name one `target`.", suggestions)
    context.fight, id_ = attacking.declare_hit(context.fight, options, victims[0], striker)
    context.tell(AttacksDeclared((striker.name if striker else "A hit",), (victims[0].name,)))
    given = [f"{name} {value}" for name, value in asdict(options).items() if value is not None and name != "stun"]
    typed = tidy(", ".join([*given, "on stun"] if options.stun else given))[: limits.LABEL_LENGTH]
    context.fight = context.fight.with_attack(replace(context.fight.attacks[id_], typed=typed or "as on the sheet"))
    return await follow_up(context, id_)


async def make(context: Context, attacker: Combatant, victim: Combatant, options: AttackOptions) -> AttackPanel:
    """Roll an attack between two who have been found, and land it if nobody else has a say."""
    context.fight, id_ = attacking.attack(context.fight, options, attacker, victim)
    return await follow_up(context, id_)


async def follow_up(context: Context, id_: int) -> AttackPanel:
    """Take an attack that has just been rolled as far as it goes without anyone else's say."""
    _sign(context, id_)
    await land_or_wait(context, id_)
    return panel(context, id_)


def _sign(context: Context, id_: int) -> None:
    """Note on a new attack who typed it, and in which action."""
    signed = replace(context.fight.attacks[id_], author=context.caller.user, action=context.ledger.number)
    context.fight = context.fight.with_attack(signed)


async def land_or_wait(context: Context, id_: int) -> None:
    """Land an attack that has just connected, as a second action, unless it needs someone else's say."""
    attack = context.fight.attacks[id_]
    if not can(attack, "apply"):
        return
    if permissions.may_harm_anyone(context) and not reacting.holding(context.fight, context.orders, attack):
        context.close_action()
        context.command = "Apply"
        land_unasked(context, [attack])
    else:
        await require_room(context, 1)
        await react_while_waiting(context, [attack])


def land_unasked(context: Context, hits: Sequence[Attack]) -> None:
    """Land hits that wait for nobody. Each target first reacts by their orders."""
    for hit in hits:
        context.fight = reacting.to_hit(context.fight, context.orders, hit.id)
    still = [context.fight.attacks[hit.id] for hit in hits]
    context.fight = volleying.land(context.fight, [hit for hit in still if hit.state == "pending"])
    for hit in hits:  # Further hits may wait for other victims.
        context.fight = reacting.to_hit(context.fight, context.orders, hit.id)


async def react_while_waiting(context: Context, hits: Sequence[Attack]) -> None:
    """Have those who have orders react to hits that are left waiting for someone else."""
    if any(id_ in context.characters for id_ in context.orders.given):
        await context.fetch_waiting_attacks()  # A Parry of one of those has yet to be paid for.
        for hit in hits:
            context.fight = reacting.to_hit(context.fight, context.orders, hit.id)


async def require_room(context: Context, hits: int) -> None:
    """Refuse hits that would be more than a table may have waiting."""
    if hits and await records.count_pending_attacks(context.db, context.table.id) + hits > limits.WAITING_ATTACKS:
        raise Refusal(
            f"{limits.WAITING_ATTACKS} attacks are waiting already, which is the limit. "
            "Apply or discard some: `/status` opens them."
        )


async def apply(context: Context, id_: int, stamp: int) -> AttackPanel:
    """Land a pending attack."""
    attack = await recall(context, id_)
    if _is_fresh(context, attack, stamp, "apply"):
        permissions.require_move(context, attack, "apply", attack.spread_to)
        context.fight = attacking.land(context.fight, id_)
    return panel(context, id_)


def apply_all(context: Context, hits: Sequence[Attack]) -> None:
    """Land every one of some hits that the caller may: for a GM all of them, and for a player those on their own."""
    if not context.is_gm:
        hits = [hit for hit in hits if not permissions.beyond_control(context, [hit.target.id])] or hits
        for hit in hits:
            permissions.require_move(context, replace(hit, state="pending"), "apply", [*hit.spread_to, *hit.awaiting])
    context.command = "Apply"
    context.fight = volleying.land(context.fight, hits)


async def discard(context: Context, id_: int, stamp: int) -> AttackPanel:
    """Throw a pending attack away."""
    attack = await recall(context, id_)
    if _is_fresh(context, attack, stamp, "discard"):
        permissions.require_move(context, attack, "discard")
        await refunding.keep(context, attacking.discard(context.fight, id_))
    return panel(context, id_)


async def retarget(context: Context, id_: int, stamp: int, chosen: tuple[int, ...]) -> AttackPanel:
    """Turn a pending attack on someone else, after asking whom."""
    attack = await recall(context, id_)
    if not _is_fresh(context, attack, stamp, "retarget"):
        return panel(context, id_)
    permissions.require_move(context, attack, "retarget")
    choices = attacking.other_targets(context.fight, attack)
    if not choices:
        raise Refusal("There is nobody else to aim at. Discard the attack instead.")
    if not chosen or chosen[0] not in choices:
        return _asking(context, id_, None, choices)
    await refunding.keep(context, attacking.retarget(context.fight, id_, context.characters[chosen[0]]))
    return panel(context, id_)


async def take(context: Context, id_: int, stamp: int, key: str, chosen: tuple[int, ...]) -> AttackPanel:
    """Take one of the card's offers, after asking whom it is for if it needs that."""
    attack = await recall(context, id_)
    offer = with_key(attacking.offers(context.fight, attack), key)
    if offer is None or not _is_fresh(context, attack, stamp, move := attacking.move_for(offer)):
        return panel(context, id_)
    if not set(chosen) <= set(offer.choices):
        chosen = ()
    if offer.victim:
        permissions.require_control(context, context.characters[offer.victim], "It is theirs to answer, or a GM's.")
    else:
        permissions.require_move(context, attack, move, [other for other in chosen if other != attack.target.id])
    if offer.choices and not chosen:
        return _asking(context, id_, offer, list(offer.choices))

    context.command = offer.name
    needing_consent = [who.id for who in permissions.beyond_control(context, chosen) if move == "spread"]
    before, after = context.fight, attacking.take(context.fight, id_, offer, chosen)
    taken = replace(after.attacks[id_], spread_to=(*attack.spread_to, *needing_consent))
    context.fight = after.with_attack(taken)
    if offer.defends:  # A dodge stands against other shots too, so its point outlasts this one.
        for defender in [who for who in after.living if who != before.combatants[who.id]]:
            await hold_against_waiting_hits(context, defender.id)
    else:
        context.fight = refunds.note(before, context.fight, id_)
    if offer.lands and _speaks_for_the_victims(context, taken):
        context.fight = attacking.land(context.fight, id_)
    elif attack.state == "missed":
        await land_or_wait(context, id_)
    elif offer.by == "attacker":  # It may have bought a further hit.
        context.fight = reacting.to_hit(context.fight, context.orders, id_)
    return panel(context, id_)


def _speaks_for_the_victims(context: Context, attack: Attack) -> bool:
    return permissions.may_harm_anyone(context) or not permissions.beyond_control(context, attack.spread_to)


async def hold_against_waiting_hits(context: Context, defender: int) -> tuple[Beat, ...]:
    """Judge again the hits that wait for a character, after their defence has changed. Return what came of that."""
    waiting = await records.pending_attacks_on(context.db, context.table.id, defender)
    if not waiting:
        return ()
    await context.fetch(*(("attack", id_) for id_ in waiting))
    before, play = context.fight, context.game.play(context.fight)
    context.game.hold_defense(play, defender)
    context.fight = play.fight
    return context.fight.beats_since(before)


async def close_menu(context: Context, id_: int) -> AttackPanel:
    """Go back from a menu to the attack's buttons."""
    attack = await recall(context, id_)
    if any(offer.by == "opponent" for offer in attacking.offers(context.fight, attack)):
        permissions.require_seat(context)  # The menu may be the other side's.
    else:
        permissions.require_attacker(context, attack)
    return panel(context, id_)


async def reopen(context: Context, id_: int) -> AttackPanel:
    """Describe an attack as it now is."""
    await recall(context, id_)
    return panel(context, id_)


async def recall(context: Context, id_: int) -> Attack:
    """Bring an attack into the fight, as it now is."""
    await context.fetch(("attack", id_))
    if id_ not in context.fight.attacks:
        raise Refusal(f"That attack was undone, or ended more than {limits.ACTIONS_KEPT:,} actions ago.")
    return context.fight.attacks[id_]


def _is_fresh(context: Context, attack: Attack, stamp: int, move: Move) -> bool:
    """Tell whether the clicked card still shows the attack as it is."""
    return stamp == context.stamp(("attack", attack.id)) and can(attack, move)


def panel(context: Context, id_: int) -> AttackPanel:
    """Describe an attack that is in the fight."""
    attack = context.fight.attacks[id_]
    offers, gone = attacking.offers(context.fight, attack), attack.target.id not in context.characters
    caught = [context.characters[each].name for each in attack.blast_catches if each in context.characters]
    replies = replies_to(context, [attack])
    return AttackPanel(attack, context.stamp(("attack", id_)), offers, gone, replies=replies, caught=caught)


def replies_to(context: Context, attacks: Sequence[Attack]) -> Replies:
    """List what the targets of some attacks can do about them. Each is offered a kind of reply only once."""
    found: Replies = {}
    offered: set[tuple[int, str]] = set()
    for attack in attacks:
        theirs = attacking.replies(context.fight, attack)
        found[attack.id] = [offer for offer in theirs if (attack.target.id, offer.command) not in offered]
        offered |= {(attack.target.id, offer.command) for offer in theirs}
    return found


def _asking(context: Context, id_: int, offer: AnyOffer | None, choices: list[int]) -> AttackPanel:
    names = {choice: context.characters[choice].name for choice in choices}
    return replace(panel(context, id_), choosing=Choosing(offer, names))
