"""What a timer does: first it reminds whoever is awaited, and after as long again it plays on without them."""

from msgspec import Struct

from bot.engine import reminding, turn_view
from bot.engine.caller import Caller
from bot.engine.commands import attacks, ordered_turns, turns, volleys
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.reports import Ping, Report, TurnView
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import acting, volleying
from bot.rules.fight.attack import Attack
from bot.rules.fight.volley import Volley
from bot.store import timers
from bot.store.tables import NO_TABLE
from bot.store.timers import Timer


class Fired(Struct, frozen=True):
    """What there is to tell the table."""

    reminder: Ping | None = None
    report: Report | None = None


async def soonest(engine: Engine) -> Timer | None:
    """Find the timer that is due first."""
    async with engine.database.transaction(NO_TABLE, writes=False) as (db, _):
        return await timers.soonest(db)


async def give_up(engine: Engine, timer: Timer) -> None:
    """Drop a timer that cannot be carried out. The table's next action sets another."""
    async with engine.database.transaction(NO_TABLE, writes=True) as (db, _):
        await timers.stop(db, timer)


async def fire(engine: Engine, timer: Timer) -> Fired:
    """Carry out a timer that is due. That is on disk before anyone is told, so it never happens twice.

    The next wait counts from now, so however long the bot was down, a table is sent one thing.
    """
    caller = Caller(user=0, channel=timer.channel, parent=timer.parent, at=reminding.now())
    async with engine.visit(caller, writes=True) as (db, table):
        context = engine.context(db, table, caller) if table is not None and table.id == timer.table else None
        if context is None or not reminding.is_timed(context):
            await timers.stop(db, timer)
            return Fired()
        if await timers.of_table(db, timer.table) != timer:  # Someone has just acted.
            return Fired()
        if timer.has_reminded:
            return await _play_on(context, timer)
        users = await reminding.awaited(context)
        timers.write(context.ledger.backlog, replace(timer, has_reminded=True, due=reminding.next_due(context)))
        return Fired(Ping(users[0], "reminder", tuple(users[1:])) if users else None)


async def _play_on(context: Context, timer: Timer) -> Fired:
    context.unattended.rounds = dict(timer.unattended)
    hits, stopped = await turns.what_waits(context)
    if hits or stopped:
        with ordered_turns.on_behalf_of(context, None, "Time ran out"):
            await _take_it(context, stopped)
            await turns.pass_if_no_longer_held(context)
    elif ordered_turns.can_go_on(context) and await ordered_turns.has_room(context):
        away = [who for who in ordered_turns.next_up(context) if context.orders.of(who).absent != "wait"]
        if who := next((who for who in away if context.unattended.may_play(context.fight, who)), None):
            with ordered_turns.on_behalf_of(context, who.owner, ordered_turns.BY_ORDERS):
                ordered_turns.play(context, who, in_cover=context.orders.of(who).absent == "cover")
        elif away:  # Orders have had their round. Anything that a person does sets the timer again.
            timers.write(context.ledger.backlog, replace(timer, awaits="", due=None))
            gm = next(iter(context.gms), None)  # Only someone who is away has been told so far.
            return Fired(Ping(gm, "unattended") if gm else None)
    report = None
    if context.ledger.actions:
        report = await reminding.with_timer(context, await turn_view.finish(context, TurnView()))
    if report is None or report.timer_due in (None, timer.due):
        timers.write(context.ledger.backlog, replace(timer, due=None))
    return Fired(report=report)


async def _take_it(context: Context, stopped: list[Volley]) -> None:
    """Roll what waits for an answer, and land the hits that need no GM's Apply."""
    for volley in stopped:
        for question, answers in volleying.unanswered(context.fight, volley).items():
            context.fight = volleying.answer(context.fight, volley.id, question, answers[-1])
        try:
            await volleys.roll(context, volley.id)
        except Refusal:  # Nobody is left to fire it, or to be hit.
            context.fight = volleying.discard(context.fight, context.fight.volleys[volley.id])
    attacks.land_unasked(context, [hit for hit in acting.what_waits(context.fight)[0] if _needs_no_gm(context, hit)])
    context.fight = volleying.land(context.fight, [hit for hit in acting.what_waits(context.fight)[0] if hit.awaiting])


def _needs_no_gm(context: Context, hit: Attack) -> bool:
    is_a_gms = hit.author in context.gms or (hit.rolled and hit.attacker is not None and hit.attacker.owner is None)
    return is_a_gms or context.settings.apply == "auto"
