"""A character's checks, and what can be added to them."""

from bot.engine.commands import attacks
from bot.engine.context import Context
from bot.engine.finding import controlled, name_and_rest
from bot.engine.permissions import require_control, require_offer, require_seat
from bot.engine.reports import AttackPanel, Choosing, Report, RollPanel
from bot.rules.common import limits
from bot.rules.common.options import CheckOptions, Show
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import possessive
from bot.rules.common.values import replace
from bot.rules.fight import acting, attacking, rolling
from bot.rules.fight.attack import Attack
from bot.rules.fight.combatant import Combatant, alive
from bot.rules.fight.fight import Fight
from bot.rules.fight.kept_roll import KeptRoll
from bot.rules.fight.offers import with_key
from bot.store import journal


def check(context: Context, name: str | None, options: CheckOptions, show: Show) -> RollPanel:
    """Make a check from a character's sheet."""
    return check_by(context, alive(controlled(context, name)), options, show)


def check_by(context: Context, who: Combatant, options: CheckOptions, show: Show) -> RollPanel:
    """Do the same for a character who has been found."""
    opponent = None
    if options.against is not None:
        opponent, skill = name_and_rest(context, options.against)
        if alive(opponent).id == who.id:
            raise Refusal(f"{who.name} would be opposing themself. Name someone else in `against`.")
        if show == "me" and not context.viewer.sees_sheet(opponent):
            raise Refusal(
                f"{possessive(opponent.name)} numbers are hidden, so roll against them in the open, or with `show:gm`."
            )
        if options.counter is not None:
            require_control(context, opponent, "Only their player, or a GM, can use their talents with `counter`.")
        options = replace(options, against=skill)
    context.fight, id_ = rolling.check(context.fight, who, options, show, opponent)
    return recorded(context, id_)


async def hold_defense(context: Context, id_: int) -> None:
    """If a roll is a dodge or parry, hold it against the hits that wait, and say on its card what came of that."""
    roll = context.fight.rolls[id_]
    if roll.tally is not None and roll.tally.defends:
        defender = roll.tally.aboard.craft if roll.tally.aboard else roll.character
        told = await attacks.hold_against_waiting_hits(context, defender)
        context.fight = context.fight.with_roll(id_, replace(roll, story=(*roll.story, *told)))


def recorded(context: Context, id_: int) -> RollPanel:
    """Settle how a roll goes into the journal: it is an action to undo only if it changed its character."""
    context.undoable = context.has_changed_anything()
    return panel(context, id_)


def panel(context: Context, id_: int) -> RollPanel:
    """Describe a roll that is in the fight. Whatever is done with it is as private as it was."""
    roll = context.fight.rolls[id_]
    context.show = roll.show
    offers = rolling.offers(context.fight, id_)
    again = roll.options is not None and roll.call is None
    return RollPanel(
        id_, context.stamp(("roll", id_)), roll.story, again, offers, roll.purse, call=roll.call, said=roll.said
    )


async def to_read(context: Context, id_: int) -> RollPanel:
    """Describe a roll with nothing on offer, which can be done even after its roller has gone."""
    roll = await _fetch(context, id_)
    return RollPanel(id_, context.stamp(("roll", id_)), roll.story, again=False, offers=[])


async def _fetch(context: Context, id_: int) -> KeptRoll:
    await context.fetch(("roll", id_))
    if (roll := context.fight.rolls.get(id_)) is None or not roll.story:
        raise Refusal(f"That roll was undone, or is more than {limits.ACTIONS_KEPT:,} actions old. Use `/check`.")
    return roll


async def recall(context: Context, id_: int) -> tuple[KeptRoll, Combatant]:
    """Bring a roll into the fight. Also return its roller, as they now are."""
    roll = await _fetch(context, id_)
    if (who := context.characters.get(roll.character)) is None:
        raise Refusal("The character who made that roll has been removed.")
    context.require_known(who)
    return roll, alive(who)


async def again(context: Context, id_: int) -> RollPanel:
    """Make the same check again, with the character as they are now."""
    roll, who = await recall(context, id_)
    require_control(context, who)
    if roll.options is None:
        raise Refusal("That roll cannot be made again.")
    opponent = context.characters.get(roll.opponent or 0)
    if roll.opponent is not None and opponent is None:
        raise Refusal("The character who opposed that roll has been removed.")
    if opponent is not None:
        context.require_known(opponent)
        context.named.add(opponent.id)  # The card names them.
    options = replace(roll.options, force_point=None, destiny=None, use=None, counter=None, say=None)
    context.fight, id_ = rolling.check(context.fight, who, options, roll.show, opponent)
    return recorded(context, id_)


async def take(
    context: Context, id_: int, stamp: int, key: str, chosen: tuple[int, ...]
) -> RollPanel | AttackPanel | Report:
    """Take one of a roll's offers, after asking whom it is for if it needs that."""
    _, who = await recall(context, id_)
    shown = panel(context, id_)
    offer = with_key(rolling.offers(context.fight, id_), key)
    if offer is None or stamp != shown.stamp:
        return await refresh(context, id_)
    require_offer(context, offer, who)
    if not set(chosen) <= set(offer.choices):
        chosen = ()
    if offer.choices and not chosen:
        names = {choice: context.characters[choice].name for choice in offer.choices}
        return replace(shown, choosing=Choosing(offer, names))
    context.command = offer.name
    if made := await keep(context, rolling.take(context.fight, id_, offer, chosen)):
        return made
    await hold_defense(context, id_)
    return panel(context, id_)


async def reply(context: Context, id_: int, key: str) -> AttackPanel | RollPanel | None:
    """Have an attack's target do something about it that makes a roll or an attack of its own."""
    attack = await attacks.recall(context, id_)
    offer = with_key(attacking.replies(context.fight, attack), key)
    if offer is None:
        raise Refusal(f"{attack.target.name} can no longer do that.")
    require_control(context, context.characters[attack.target.id])
    context.command = offer.command
    return await keep(context, acting.take(context.fight, attack.target.id, offer))


async def keep(context: Context, after: Fight) -> AttackPanel | RollPanel | None:
    """Keep what a step has done, and describe the attack or the roll that it made, if it made one."""
    made, context.fight = after.made_since(context.fight), after
    match made:
        case [*_, Attack() as attack]:
            return await attacks.follow_up(context, attack.id)
        case [*_, int(roll)]:
            await hold_defense(context, roll)
            return panel(context, roll)
    return None


async def refresh(context: Context, id_: int) -> Report | RollPanel:
    """Draw a roll's card again, after a stale click or to close a menu. That may be the turn's card."""
    await recall(context, id_)
    require_seat(context)
    return panel(context, id_) if ("roll", id_) in context.fight.turn.made else await as_it_stands(context, id_)


async def as_it_stands(context: Context, id_: int) -> Report:
    """Report a roll that is in the fight, with all that can still be done with it."""
    shown = panel(context, id_)
    latest = await journal.fetch(context.db, context.table.id, shown.stamp)
    undo = shown.stamp if latest is not None and latest.undoable else None
    return Report(context.viewer, (), shown, context.show, undo=undo, portrait=context.portrait_on(shown))
