"""Exporting, restoring and deleting a whole table."""

from typing import Any

import msgspec
from msgspec import Struct

from bot.engine import exports, library, reminding
from bot.engine.caller import Caller
from bot.engine.commands import sessions, volleys
from bot.engine.commands.tables import describe, found
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.exports import BoardMessage, Export, GmRole, Restorable
from bot.engine.loading import DESTINY, ENCOUNTER, GM_ROLE, GMS, SESSION, SETTINGS, TURN
from bot.engine.permissions import require_gm
from bot.engine.reports import Report
from bot.rules.common import limits
from bot.rules.common.events import TableChanged
from bot.rules.common.refusal import Refusal
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.turn import Turn
from bot.store import codec, journal, records, tables
from bot.store import library as stored_library
from bot.store.journal import Action


class Census(Struct, frozen=True):
    """How much a table holds, and how far its history has come."""

    table: int
    characters: int
    attacks: int  # Pending.
    actions: int  # Still in the history.
    last_action: int


async def export(engine: Engine, caller: Caller) -> tuple[Census, exports.ExportFile]:
    """Write the table as a file that can be uploaded again. The file may hold less than the census counts."""
    async with engine.work_queue.join_with_a_file(caller) as worker:
        census, whole = await engine.look(caller, _gather)
        return census, await worker.run(exports.write, whole, limits.UPLOAD_BYTES)


async def _gather(context: Context) -> tuple[Census, Export[Any, Any, Any]]:
    require_gm(context, "export or delete a table")
    counted = Census(
        table=context.table.id,
        characters=len(context.characters),
        attacks=await records.count_pending_attacks(context.db, context.table.id),
        actions=await journal.count(context.db, context.table.id),
        last_action=context.table.last_action,
    )
    pending = await records.pending_attacks(context.db, context.table.id, exports.MOST_ATTACKS)
    history = await journal.lines(context.db, context.table.id, limits.ACTIONS_KEPT, most_bytes=limits.UPLOAD_BYTES)
    seats = {user: codec.decode(body, int) for user, body in context.ledger.bodies("seat").items()}
    board = context.table.board
    return counted, Export(
        settings=context.settings,
        gms=context.gms,
        characters=tuple(context.characters.values()),
        chosen={user: id_ for user, id_ in seats.items() if id_ in context.characters},
        encounter=context.fight.encounter,
        turn=context.fight.turn,
        destiny=context.fight.destiny,
        last_action=context.table.last_action,
        attacks=tuple(msgspec.Raw(row.body) for row in pending.values() if row.body),
        history=tuple(history),
        volleys=tuple(await volleys.declared(context)),
        session=sessions.latest(context),
        orders={id_: orders for id_, orders in context.orders.given.items() if id_ in context.characters},
        board=None if board is None else BoardMessage(board.channel, board.message),
        gm_role=None if context.gm_role is None else GmRole(context.caller.guild or 0, context.gm_role),
        library=tuple(map(msgspec.Raw, await stored_library.bodies(context.db, context.table.id))),
    )


async def restore(engine: Engine, caller: Caller, whole: Restorable) -> Report:
    """Make a table from what `exports.read` gave, all or nothing, with the caller among its GMs."""
    gms = tuple(dict.fromkeys((*whole.gms, caller.user)))[-limits.GMS :]
    history = [Action(past.number, past.user, past.entry, undone_by=past.undone_by) for past in whole.history]
    async with engine.visit(caller, writes=True) as (db, table):
        if table is not None and table.channel == caller.channel:
            raise Refusal("There is a table here already. Restore in a channel with none, or `/table delete` first.")
        context = await found(engine, db, table, caller, whole.last_action)
        for key, value in ((SETTINGS, whole.settings), (GMS, gms), (ENCOUNTER, whole.encounter)):
            context.ledger.write(key, value)
        context.ledger.write(DESTINY, whole.destiny if whole.destiny != Destiny() else None)
        context.ledger.write(TURN, whole.turn if whole.turn != Turn() else None)
        context.ledger.write(SESSION, whole.session if whole.session.number else None)
        if whole.gm_role is not None and whole.gm_role.server == caller.guild:
            context.ledger.write(GM_ROLE, whole.gm_role.role)
        await library.put(context, whole.library)
        for who in whole.characters:
            context.ledger.write(("character", who.id), who)
        for attack in whole.attacks:
            context.ledger.write(("attack", attack.id), attack)
        for volley in whole.volleys:
            context.ledger.write(("volley", volley.id), volley)
        for id_, orders in whole.orders.items():
            context.ledger.write(("orders", id_), orders)
        for user, id_ in whole.chosen.items():
            context.ledger.write(("seat", user), id_)
        journal.append(
            engine.database.backlog, context.table.id, None, sorted(history, key=lambda action: action.number)
        )
        context.tell(TableChanged("restored", whole.settings.rules))
        return await reminding.with_timer(context, context.finish(describe(context)))


async def delete(context: Context, last_exported: int) -> Report:
    """Erase a table, provided that nothing has happened since the last action in the export that was handed over."""
    require_gm(context, "export or delete a table")
    if context.table.last_action != last_exported:
        raise Refusal("The table has changed since that export, so nothing was erased. Run `/table delete` again.")
    await tables.delete(context.db, context.table.id)
    return Report(context.viewer, (), stale_board=context.table.board)
