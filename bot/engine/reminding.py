"""Timing what an encounter waits for, at a table that has `remind`. `timeouts` acts when the time is up."""

import time

from bot.engine.commands import ordered_turns, turns
from bot.engine.context import Context
from bot.engine.loading import TURN
from bot.engine.pings import People
from bot.engine.reports import Report
from bot.rules.common import durations
from bot.rules.common.values import replace
from bot.rules.fight import volleying
from bot.rules.orders import reacting
from bot.store import timers
from bot.store.timers import Timer


def now() -> int:
    """Give the time in Unix seconds. It is the only clock that timers read."""
    return int(time.time())


def is_timed(context: Context) -> bool:
    """Tell whether a table has anything to time."""
    return context.settings.remind != durations.OFF and context.is_in_encounter


def next_due(context: Context) -> int:
    """Give the time at which a wait that begins now runs out."""
    return now() + durations.seconds_in(context.settings.remind)


async def with_timer(context: Context, report: Report) -> Report:
    """Set the timer after an action. It runs on for as long as the table waits for the same thing."""
    if report.number is None or not is_timed(context):
        return report
    awaits, running = await _awaits(context), await timers.of_table(context.db, context.table.id)
    if running is not None and running.awaits == awaits:
        timer = replace(running, unattended=context.unattended.rounds)
    else:
        table, caller = context.table, context.caller
        is_back_room = table.players_channel not in (None, table.channel)
        channel, parent = (table.players_channel, None) if is_back_room else (caller.channel, caller.parent)
        timer = Timer(table.id, channel or 0, parent, awaits, next_due(context), False, context.unattended.rounds)
    if timer != running:
        timers.write(context.ledger.backlog, timer)
    return replace(report, timer_due=timer.due)


async def _awaits(context: Context) -> str:
    """Sum up a wait. Whoever is awaited begins a new one by doing anything in the turn, or by saying what to do."""
    hits, stopped = await turns.what_waits(context)
    waiting = [*(context.stamp(("attack", hit.id)) for hit in hits), *(volley.id for volley in stopped)]
    ordered = any(context.orders.of(who).absent != "wait" for who in ordered_turns.next_up(context))
    return f"{context.fight.turn.id} {context.stamp(TURN)} {waiting} {ordered} {context.settings.remind}"


async def awaited(context: Context) -> list[int]:
    """List the users whom the encounter waits for. With nobody else, it is the GM."""
    hits, stopped = await turns.what_waits(context)
    fight, people = context.fight, People(context.characters, context.gms, caller=0)
    characters = [question.target.id for volley in stopped for question in volleying.unanswered(fight, volley)]
    characters += [victim for hit in hits for victim in reacting.awaited(fight, context.orders, hit)]
    if ordered_turns.can_go_on(context):
        characters = [who.id for who in ordered_turns.next_up(context)]
    return [user for user in dict.fromkeys([*map(people.player_of, characters)] or [people.gm()]) if user]
