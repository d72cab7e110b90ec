"""Looking at a table: the party, one character, the log, the order, and an old card."""

from collections.abc import Iterable
from contextlib import suppress
from itertools import islice

from msgspec import Struct

from bot.engine import reversing, turn_view
from bot.engine.commands import attacks, rolls, volleys
from bot.engine.context import Context
from bot.engine.finding import find
from bot.engine.loading import DESTINY
from bot.engine.permissions import require_gm
from bot.engine.reports import Order, Report
from bot.engine.undo import recall, require_own
from bot.rules.common import limits
from bot.rules.common.options import Show, Station
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import crews
from bot.rules.fight.attack import Attack
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant, people_first
from bot.rules.fight.destiny import Destiny
from bot.rules.fight.secrecy import Viewer
from bot.rules.fight.volley import Volley
from bot.store import codec, journal, records
from bot.store.journal import Action, Entry

LOG_LINES = 12
PENDING_SHOWN = 5


class Post(Struct, frozen=True):
    """A character's station, and on which craft."""

    name: str
    station: Station
    craft: str


class Party(Struct, frozen=True):
    """Everyone at a glance, PCs first, and what the table is waiting for."""

    viewer: Viewer
    members: list[Beat]
    new_command: str
    turn: Order | None
    destiny: Destiny | None
    pending: list[Attack]  # The newest few.
    more_pending: bool
    declared: list[Volley]  # Those that wait for reactions.
    offstage: list[Beat]  # For a GM, and only ever shown in private.
    posts: dict[int, Post]  # Of those who are aboard a craft.


class Portrait(Struct, frozen=True):
    """One character in full."""

    viewer: Viewer
    who: Combatant
    state: Beat
    is_secret: bool  # The whole channel may not see their sheet.
    posts: list[Post]  # A character's own if they are aboard a craft, or those of a craft's crew.


class Log(Struct, frozen=True):
    """One page of history, newest first."""

    viewer: Viewer
    about: Subject | None
    actions: list[Action]
    page: int
    has_more: bool


def _state(context: Context, who: Combatant) -> Beat:
    return Beat(Subject.of(who), (), context.game.vitals(who))


def _posts(context: Context, people: Iterable[Combatant]) -> dict[int, Post]:
    posts = {}
    for who in people:
        if who.aboard is not None and (craft := crews.craft_of(who, context.characters)) is not None:
            posts[who.id] = Post(who.name, who.aboard.station, craft.name)
    return posts


def _identified(context: Context, which: str | int | None) -> Combatant:
    """Find a character by name, or by the id in a button."""
    if not isinstance(which, int):
        return find(context, which, or_craft=True)
    who = context.characters.get(which)
    if who is None or not context.viewer.knows_of(who):
        raise Refusal("That character has been removed, or has left the stage.")
    return who


async def party(context: Context) -> Party:
    """Look at everyone."""
    members = sorted(people_first(context.characters.values()), key=lambda who: who.is_npc)
    pending = await records.newest_pending(context.db, context.table.id, PENDING_SHOWN + 1)
    return Party(
        context.viewer,
        [_state(context, who) for who in members if not who.offstage],
        context.game.sheets.new_command,
        turn_view.order(context) if context.fight.encounter.id else None,
        context.ledger.read(DESTINY, Destiny),
        [codec.decode(body, context.game.attack_type) for body in pending[:PENDING_SHOWN]],
        more_pending=len(pending) > PENDING_SHOWN,
        declared=await volleys.declared(context),
        offstage=[_state(context, who) for who in members if who.offstage and context.viewer.knows_of(who)],
        posts=_posts(context, [who for who in members if not who.offstage]),
    )


async def portrait(context: Context, which: str | int | None) -> Portrait:
    """Look at one character."""
    who = _identified(context, which)
    posts = list(_posts(context, [who, *crews.crew_of(who, context.characters)]).values())
    return Portrait(context.viewer, who, _state(context, who), not context.viewer.in_public.sees_sheet(who), posts)


async def log(context: Context, which: str | int | None, page: int) -> Log:
    """Look at the table's history, or one character's."""
    about = None if which is None else Subject.of(_identified(context, which))
    start, character = page * LOG_LINES, about.id if about else None
    if context.is_gm:
        lines = await journal.lines(context.db, context.table.id, LOG_LINES + 1, start, character)
    else:
        lines = await journal.lines(context.db, context.table.id, limits.ACTIONS_KEPT, 0, character)
        listed = (line for line in lines if _is_listed(context, line, about))
        lines = list(islice(listed, start, start + LOG_LINES + 1))
    actions = [
        Action(line.number, line.user, codec.decode(bytes(line.entry), Entry), undone_by=line.undone_by)
        for line in lines[:LOG_LINES]
    ]
    return Log(context.viewer, about, actions, page, has_more=len(lines) > LOG_LINES)


class _Secrecy(Struct):
    """As much of an `Entry` as says who may know of it."""

    show: Show = "everyone"
    as_gm: bool = False


def _is_listed(context: Context, line: journal.Line, about: Subject | None) -> bool:
    """Tell whether a player's log lists an action at all.

    A GM's preparation is left out. So is whatever the player cannot read from one character's history, where its mere
    presence would tell whose roll it was.
    """
    entry = codec.decode(bytes(line.entry), _Secrecy)
    if context.viewer.sees_action(entry.show, line.user):
        return True
    return about is None and context.viewer.knows_of_action(entry.show, as_gm=entry.as_gm)


async def action(context: Context, number: int) -> Report:
    """Look again at what an action did. A blind roll opens only for a GM."""
    found = await recall(context, number)
    if not context.viewer.sees_action(found.entry.show, found.user):
        require_gm(context, "open this")
    return Report(context.viewer, found.entry.beats, number=number)


async def attack(context: Context, id_: int) -> Report:
    """Look again at an attack."""
    await attacks.recall(context, id_)
    panel = attacks.panel(context, id_)
    return Report(context.viewer, (), panel, portrait=context.portrait_on(panel))


async def roll(context: Context, id_: int) -> Report:
    """Look again at a roll, with every point spent on it. It opens for those who could see its last action."""
    panel = await rolls.to_read(context, id_)
    await action(context, panel.stamp)
    return Report(context.viewer, (), panel, portrait=context.portrait_on(panel))


async def turn(context: Context, id_: int) -> Report:
    """Look at a turn. Once it has passed, this is where those who may can take its last action back."""
    panel = await turn_view.of(context, id_)
    if panel.order is None and panel.stamp:
        with suppress(Refusal):
            last = await recall(context, panel.stamp)
            require_own(context, last, last)
            may_reverse = bool(await reversing.can_reverse(context, last.number))
            panel = replace(panel, may_undo=last.undoable, may_reverse=may_reverse)
    return Report(context.viewer, (), panel, portrait=context.portrait_on(panel))


async def volley(context: Context, id_: int) -> Report:
    """Look again at a volley."""
    panel = volleys.panel(context, await volleys.recall(context, id_))
    return Report(context.viewer, (), panel, portrait=context.portrait_on(panel))
