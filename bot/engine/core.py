"""Running a command: one load, the rules in memory, one commit."""

import inspect
import random
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import Concatenate, ParamSpec, TypeVar

from aiosqlite import Connection
from msgspec import Struct, field

from bot.engine import reminding, turn_view
from bot.engine.caller import Caller, Repeated
from bot.engine.context import Context
from bot.engine.loose_rolls import LooseRolls
from bot.engine.reports import Panel, Report
from bot.engine.rooms import Rooms
from bot.engine.workers import WorkQueue
from bot.rules.common.dice import Dice
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import Settings
from bot.store.database import Database
from bot.store.tables import Place, Table

P = ParamSpec("P")
T = TypeVar("T")

_Result = Panel | Report | None
Command = Callable[Concatenate[Context, P], _Result | Awaitable[_Result]]

_SYSTEM = random.SystemRandom()


def live_dice(sides: int) -> int:
    """Throw a die with the operating system's generator."""
    return _SYSTEM.randint(1, sides)


class TurnHasPassed(Refusal):
    """A card was clicked that should have been put away."""


class Engine(Struct, frozen=True):
    """The database, the dice, and the queue for work that is too slow to do under the lock."""

    database: Database
    dice: Dice = live_dice
    work_queue: WorkQueue = field(default_factory=WorkQueue)
    loose_rolls: LooseRolls = field(default_factory=LooseRolls)
    rooms: Rooms = field(default_factory=Rooms)

    @asynccontextmanager
    async def visit(self, caller: Caller, *, writes: bool) -> AsyncIterator[tuple[Connection, Table | None]]:
        """Open a transaction in the caller's channel, which may have no table. An outdated table is migrated first."""
        place = Place(caller.channel, caller.parent, caller.receipt)
        while True:
            async with self.database.transaction(place, writes=writes) as (db, table):
                if table is None or not table.is_outdated:
                    if writes and table is not None and table.has_receipt:
                        raise Repeated
                    yield db, table
                    if writes and caller.user:  # A timer is nobody.
                        self.rooms.note(self.database.backlog, table, caller)
                    return
            await self.database.migrate(table.id)

    def context(self, db: Connection, table: Table | None, caller: Caller) -> Context:
        """Make a command's context, refusing a channel with no table, and a button of another table or a past turn."""
        if caller.table is not None and (table is None or table.id != caller.table):
            raise Refusal("That button belongs to a table that is no longer used here.")
        if table is None:
            raise Refusal("There is no table here. Start one with `/table setup`, or use another's with `/table link`.")
        context = Context(db, self.database.backlog, table, caller, self.dice)
        if caller.turn and caller.turn != context.fight.turn.id:
            raise TurnHasPassed("That turn has passed. `/encounter show` brings back the card of the present one.")
        return context

    async def act(self, caller: Caller, command: Command[P], *args: P.args, **kwargs: P.kwargs) -> Report:
        """Run a command that may change the table. It is on disk when this returns."""
        async with self.visit(caller, writes=True) as (db, table):
            context = self.context(db, table, caller)
            result = command(context, *args, **kwargs)
            result = await result if inspect.isawaitable(result) else result
            report = result if isinstance(result, Report) else await turn_view.finish(context, result)
            return await reminding.with_timer(context, report)

    async def look(
        self, caller: Caller, query: Callable[Concatenate[Context, P], Awaitable[T]], *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Run a query, which changes nothing."""
        async with self.visit(caller, writes=False) as (db, table):
            return await query(self.context(db, table, caller), *args, **kwargs)

    async def settings(self, caller: Caller) -> Settings | None:
        """Find the rules of the caller's table, for commands that work without one."""
        async with self.visit(caller, writes=False) as (db, table):
            return None if table is None else Context(db, self.database.backlog, table, caller, self.dice).settings
