"""Setting a table up: its rules, house rules, GMs and channels."""

from collections.abc import Mapping
from typing import Any

from aiosqlite import Connection

from bot.engine import reminding
from bot.engine.caller import Caller
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.loading import GM_ROLE, GMS, SETTINGS
from bot.engine.permissions import require_gm
from bot.engine.reports import Report, TablePanel
from bot.rules.common import durations, limits
from bot.rules.common.accepting import refuse_foreign
from bot.rules.common.events import GmChanged, GmRoleChanged, SettingChanged, TableChanged
from bot.rules.common.refusal import Refusal
from bot.rules.common.settings import STYLES, Rules, Settings, Style
from bot.rules.common.values import replace
from bot.rules.games import GAMES
from bot.store import tables
from bot.store.tables import Place, Table


def describe(context: Context) -> TablePanel:
    """Describe the table as it now is."""
    context.reload()
    return TablePanel(
        context.settings.rules,
        context.game.sheets.new_command,
        context.game.house_rules(),
        context.gms,
        context.gm_role,
    )


async def found(engine: Engine, db: Connection, parents: Table | None, caller: Caller, last_action: int = 0) -> Context:
    """Make an empty table here. In a thread of a channel that has one, that takes its GM or Manage Channels."""
    if parents is not None and not caller.manages_channels:
        to = "give this thread a table of its own, or a member who manages channels"
        require_gm(engine.context(db, parents, caller), to)
    id_ = await tables.create(db, caller.guild or 0, caller.channel)
    context = engine.context(db, Table(id_, caller.channel, False, None, last_action, False, {}), caller)
    context.undoable = False
    return context


async def setup(engine: Engine, caller: Caller, rules: Rules, style: Style | None = None) -> Report:
    """Start a table, or switch one within its game."""
    async with engine.visit(caller, writes=True) as (db, table):
        if table is not None and table.channel == caller.channel:
            context = engine.context(db, table, caller)
            _switch(context, rules)
        else:
            context = await found(engine, db, table, caller)
            context.ledger.write(SETTINGS, Settings(rules))
            context.ledger.write(GMS, (caller.user,))
            context.tell(TableChanged("started", rules))
        if style is not None:
            _take_style(context, style)
        return await reminding.with_timer(context, context.finish(describe(context)))


def _take_style(context: Context, style: Style) -> None:
    context.reload()
    settings(
        context, {name: value for name, value in STYLES[style].items() if getattr(context.settings, name) != value}
    )


def _switch(context: Context, rules: Rules) -> None:
    require_gm(context, "change the rules of the table that is here already")
    if GAMES[rules].name != context.game.name:
        raise Refusal(
            f"This table plays {context.game.name}, and its sheets cannot become {GAMES[rules].name} sheets. "
            "Run `/table setup` in another channel or a thread, or `/table delete` this one first."
        )
    if rules != context.settings.rules:
        context.undoable = False
        context.ledger.write(SETTINGS, replace(context.settings, rules=rules))
        context.tell(TableChanged("switched", rules))


def settings(context: Context, typed: Mapping[str, Any]) -> TablePanel:
    """Show the house rules, after changing any that are given."""
    if changes := {name: value for name, value in typed.items() if value is not None}:
        require_gm(context, "change the table's settings")
        for name in changes.keys() - context.game.house_rules().keys():
            refuse_foreign(context.settings.rules, f"`{name}`", "`/table settings` alone shows the ones that apply.")
        if "remind" in changes:
            changes["remind"] = durations.in_words(durations.seconds_in(changes["remind"]))
        changed = replace(context.settings, **changes)
        changed.validate()
        context.ledger.write(SETTINGS, changed)
        context.tell(*(SettingChanged(name, str(value).lower()) for name, value in changes.items()))
    return describe(context)


def gm(context: Context, user: int, *, remove: bool) -> TablePanel:
    """Add or remove a GM. A member with Manage Channels may make themself one."""
    if remove or user != context.caller.user or not context.caller.manages_channels:
        require_gm(context, "choose GMs, though a member with Manage Channels can add themself")
    if remove != (user in context.gms):
        by_role = " If they have the GM role, take it from them in Discord." if context.gm_role else ""
        raise Refusal(f"They are not a GM here.{by_role}" if remove else "They are a GM here already.")
    gms = tuple(other for other in context.gms if other != user) if remove else (*context.gms, user)
    if not gms:
        raise Refusal("A table keeps at least one GM. Add another first, with `/table gm`.")
    limits.at_most(gms, limits.GMS, "GMs at a table")
    context.undoable = False
    context.ledger.write(GMS, gms)
    context.tell(GmChanged(user, added=not remove))
    return describe(context)


def gm_role(context: Context, role: int | None, *, remove: bool) -> TablePanel:
    """Make GMs of all who have a role, in place of any other role. Removing needs none named, as it may be deleted."""
    require_gm(context, "choose GMs")
    was = context.gm_role
    if remove:
        if was is None or role not in (None, was):
            raise Refusal("No such role makes GMs here. `/table settings` shows who they are.")
        context.tell(GmRoleChanged(was, added=False))
    elif role is None:
        raise Refusal("Give the `user` who is to be a GM, or a `role`.")
    elif role == context.caller.guild:  # A server's @everyone has the server's id.
        raise Refusal("Everyone has that role, so nothing would be hidden from anyone. Pick a role for GMs alone.")
    elif role == was:
        raise Refusal("That role makes GMs here already.")
    else:
        context.tell(GmRoleChanged(role, added=True))
    context.undoable = False
    context.ledger.write(GM_ROLE, None if remove else role)
    return describe(context)


async def link(engine: Engine, caller: Caller, channel: int, parent: int | None) -> Report:
    """Let the caller's channel use another channel's table."""
    while True:
        async with engine.visit(caller, writes=True) as (db, here):
            if here is not None:
                raise Refusal("There is a table here already. Run `/table link` in a channel that has none.")
            if (there := await engine.database.load(Place(channel, parent))) is None:
                raise Refusal("That channel has no table. Name the channel where `/table setup` was run.")
            if not there.is_outdated:
                return await _link_to(engine.context(db, there, caller))
        await engine.database.migrate(there.id)


async def _link_to(context: Context) -> Report:
    if not context.is_gm:
        raise Refusal("Only a GM of that channel's table can link it here.")
    context.undoable = False
    context.tell(TableChanged("linked", context.settings.rules))
    await tables.link(context.db, context.table.id, context.caller.channel)
    return context.finish()


async def unlink(context: Context) -> Report:
    """Stop a linked channel using its table."""
    require_gm(context, "unlink a channel")
    if not context.table.linked or context.table.channel != context.caller.channel:
        raise Refusal("This channel is not linked to another's table. Run `/table unlink` where `/table link` was run.")
    context.undoable = False
    context.tell(TableChanged("unlinked", context.settings.rules))
    await tables.unlink(context.db, context.caller.channel)
    return replace(context.finish(), stale_board=context.table.board)
