"""Taking back any action, by putting its records back as they were.

Each record carries the number of the action that last wrote it. An action can be undone while its own number is still
on all of its records, and otherwise the later actions that wrote them have to be undone first.
"""

from bot.engine import library, turn_view
from bot.engine.commands import attacks, calls, rolls, volleys
from bot.engine.context import Context
from bot.engine.past import reversed_in
from bot.engine.permissions import require_control, require_gm
from bot.engine.reports import Panel, Report, TurnView
from bot.rules.common import limits
from bot.rules.common.events import SheetChanged, Undone
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight import names
from bot.rules.fight.combatant import Outcome
from bot.store import journal
from bot.store.journal import Action

LONGEST_CHAIN = 30
_HISTORY = f"the last {limits.ACTIONS_KEPT:,} actions are kept"


class Blocked(Refusal):
    """Later actions are in the way of an undo. If `chain` is set, the caller may take them all back with it."""

    def __init__(self, message: str, table: int, number: int, chain: tuple[int, ...]) -> None:
        super().__init__(message)
        self.table, self.number, self.chain = table, number, chain


async def undo(context: Context, number: int | None) -> Report:
    """Take back the caller's last action, or one by its number. Taking back an undo redoes what it undid."""
    if number is None:
        number = await journal.last_undoable(context.db, context.table.id, context.caller.user)
        if number is None:
            raise Refusal("You have nothing to undo. `/log` lists everyone's actions, for `/undo action:12`.")
    action = await recall(context, number)
    if action.entry.reverts is not None:
        return await _redo(context, action)
    return await _undo(context, action, confirmed=None)


async def undo_chain(context: Context, number: int, confirmed: str) -> Report:
    """Take back an action and all that is in its way, provided that this is still what the GM was shown."""
    require_gm(context, "undo several actions at once")
    return await _undo(context, await recall(context, number), confirmed)


async def undo_on_call(context: Context, id_: int, stamp: int) -> Report:
    """Take back what Undo on a call's card means for the caller, unless that card had yet to show it."""
    call = await calls.recall(context, id_)
    number = calls.last_action_of_caller(context, call)
    latest = calls.panel(context, call)
    if number > stamp or (context.is_gm and stamp != latest.stamp):
        return context.finish(latest)
    report = await undo(context, number)
    if await calls.find(context, id_) is None:
        return report
    return replace(report, panel=calls.panel(context, call))


def fingerprint(chain: tuple[int, ...]) -> str:
    """Sum up a chain of actions briefly enough for a button."""
    return f"{len(chain)}.{max(chain)}.{sum(chain)}"


async def recall(context: Context, number: int) -> Action:
    """Find an action in the journal."""
    if (action := await _fetch(context, number)) is None:
        raise Refusal(f"There is no action #{number}. At most {_HISTORY}, and `/log` lists them.")
    return action


async def _fetch(context: Context, number: int) -> Action | None:
    if number > context.table.last_action:  # It may also be too large for SQLite.
        return None
    return await journal.fetch(context.db, context.table.id, number)


async def _undo(context: Context, action: Action, confirmed: str | None) -> Report:
    require_own(context, action, action)
    if not action.undoable:
        raise Refusal(
            f"{_named(context, action)} cannot be undone. Setup, GM changes, links, a restored table's history and "
            "rolls that changed nothing stay as they are."
        )
    if action.undone_by is not None:
        raise Refusal(f"#{action.number} is undone already. `/undo action:{action.undone_by}` puts it back.")
    _require_still_theirs(context, action)
    chain = await _unwind(context, action)
    numbers = tuple(undone.number for undone in chain)
    if len(chain) > 1 and confirmed != fingerprint(numbers):
        raise _blocked(context, chain)
    report = await _finish(context, chain, redone=False)
    return replace(report, redo=report.number)


async def _unwind(context: Context, action: Action) -> list[Action]:
    """Put an action's records back, after those of every later action in its way. List them all, newest first."""
    waiting, undone = [action], []
    while waiting:
        later = await _in_the_way(context, waiting[-1])
        if later is None:
            undone.append(waiting.pop())
            _put_back(context, undone[-1])
        elif not later.undoable:
            message = f"A later action is in the way: {_named(context, later)}. It cannot be undone."
            raise Blocked(message, context.table.id, action.number, ())
        elif len(waiting) + len(undone) > LONGEST_CHAIN:
            newest = max((*waiting, *undone, later), key=lambda other: other.number)
            raise Blocked(
                f"More than {LONGEST_CHAIN} later actions are in the way, such as {_named(context, newest)}. "
                "Undo a nearer one first, or mend this by hand with `/heal` or `/character set`.",
                context.table.id,
                action.number,
                (),
            )
        else:
            waiting.append(later)
    return sorted(undone, key=lambda other: -other.number)


async def _in_the_way(context: Context, action: Action) -> Action | None:
    """Find the newest action that has written any of this one's records since, if there is one."""
    own_number = action.entry.reverts or action.number
    await context.ledger.fetch_many((change.kind, change.id) for change in action.changes)
    stamps = {change: context.ledger.row((change.kind, change.id)).stamp for change in action.changes}
    moved = {change: stamp for change, stamp in stamps.items() if stamp != change.stamp}
    if not moved:
        return None
    if max(moved.values()) > own_number and (later := await _fetch(context, max(moved.values()))):
        return later
    needed = await _fetch(context, max(change.stamp for change in moved))
    if needed is not None and needed.undone_by is not None:
        raise Refusal(f"#{own_number} builds on #{needed.number}, which has been undone since.")
    raise Refusal(f"#{own_number} builds on something that is no longer in the history: at most {_HISTORY}.")


def _put_back(context: Context, action: Action) -> None:
    for change in action.changes:
        context.ledger.restore((change.kind, change.id), change.before)


def _blocked(context: Context, chain: list[Action]) -> Blocked:
    *later, action = chain
    listed = ", ".join(_named(context, other) for other in later)
    newest = f"`/undo action:{later[0].number}`"
    if len(later) == 1:
        message = f"A later action is in the way: {listed}. Undo that first, with {newest}."
    else:
        message = f"{len(later)} later actions are in the way: {listed}. Undo them in that order, from {newest}."
    if not context.is_gm:
        return Blocked(f"{message} A GM can take them all back at once.", context.table.id, action.number, ())
    return Blocked(message, context.table.id, action.number, tuple(other.number for other in chain))


def _named(context: Context, action: Action) -> str:
    """Name an action by its number, and by its command unless that was a GM's private business."""
    if not context.viewer.knows_of_action(action.entry.show, as_gm=action.entry.as_gm):
        return f"#{action.number}"
    return f"#{action.number} ({action.entry.command})"


async def _redo(context: Context, undoing: Action) -> Report:
    """Take back an undo."""
    require_own(context, undoing, undoing)
    numbers = [event.number for beat in undoing.entry.beats for event in beat.events if isinstance(event, Undone)]
    chain = []
    for number in numbers:
        if (action := await _fetch(context, number)) is None:
            raise Refusal(f"#{number} has left the history, so it cannot be put back: at most {_HISTORY}.")
        chain.append(action)
    first = chain[-1]
    if first.undone_by is None:
        raise Refusal(f"#{first.number} stands again already. `/undo action:{first.number}` takes it back.")
    if first.undone_by != undoing.number:
        raise Refusal(f"#{first.number} is undone already. `/undo action:{first.undone_by}` puts it back.")
    require_own(context, undoing, first)
    _require_still_theirs(context, first)
    if later := await _in_the_way(context, undoing):
        fix = f"Undo that first, with `/undo action:{later.number}`." if later.undoable else "It cannot be undone."
        raise Refusal(f"A later action is in the way: {_named(context, later)}. {fix}")
    _put_back(context, undoing)
    return replace(await _finish(context, chain, redone=True), undo=first.number)


def require_own(context: Context, action: Action, original: Action) -> None:
    """Allow a GM, or the user who took the action as a player."""
    if original.entry.as_gm or {action.user, original.user} != {context.caller.user}:
        require_gm(context, "undo someone else's action, or one taken as a GM")


def _require_still_theirs(context: Context, action: Action) -> None:
    """Refuse a player who could no longer have taken an action, because its character is now another's."""
    # The stamps vouch for characters that the action changed, so handing one over can be taken back.
    changed = {change.id for change in action.changes if change.kind == "character"}
    for id_ in context.characters.keys() & set(action.entry.owned) - changed:
        require_control(context, context.characters[id_], "Ask a GM to undo this.")


async def _finish(context: Context, chain: list[Action], *, redone: bool) -> Report:
    """Check the table as the restored records leave it, and journal the undo or redo."""
    context.reload()
    limits.at_most(context.characters, limits.CHARACTERS, "characters at a table")
    await library.require_room(context)
    if twin := names.first_repeated(context.characters.values()):
        raise Refusal(f"There is a character called {twin.name} already. Use `/character rename` first.")
    for entrant in context.fight.encounter.entrants:
        if (who := context.characters[entrant.character]).offstage:
            raise Refusal(f"That would put {who.name} offstage in mid-encounter. Use `/encounter leave` first.")

    context.command, context.undoable, context.reverts = "Redo" if redone else "Undo", False, chain[-1].number
    if any(action.entry.show == "me" for action in chain):
        context.show = "me"
    context.tell(*(Undone(action.number, action.entry.command, redone) for action in chain))
    _tell_states(context, chain)
    for action in chain:
        await journal.mark_undone(
            context.db, context.table.id, action.number, None if redone else context.ledger.number
        )
    revised = [number for action in chain for number in (action.number, *reversed_in(action))]
    return replace(await turn_view.finish(context, await _way_on(context, chain)), revised=tuple(revised))


async def _way_on(context: Context, chain: list[Action]) -> Panel | None:
    """Show the call, attack, volley, roll or turn that was changed, as it now stands and with its buttons."""
    changes = [change for action in chain for change in action.changes]
    if call := await calls.waiting_for_any(context, [change.id for change in changes if change.kind == "roll"]):
        return calls.panel(context, call)
    if context.is_in_encounter and context.show == "everyone" and any(change.kind == "turn" for change in changes):
        return TurnView()
    if len(chain) == 1 and (volley := _volley_changed(context, chain[0])) is not None:
        return volleys.panel(context, await volleys.recall(context, volley))
    attack_ids = {change.id for change in changes if change.kind == "attack" and change.id in context.fight.attacks}
    if len(attack_ids) == 1 and len(chain) == 1:
        return attacks.panel(context, *attack_ids)
    if len(chain) > 1 or chain[0].entry.show != "everyone":
        return None
    roll = _roll_changed(context, chain[0])
    return None if roll is None else rolls.panel(context, roll)


def _roll_changed(context: Context, action: Action) -> int | None:
    """Find the public roll that an action changed, if it and its roller are still there."""
    for change in action.changes:
        if change.kind == "roll" and (roll := context.fight.rolls.get(change.id)) is not None:
            roller = context.characters.get(roll.character)
            if roll.show == "everyone" and roll.story and roller is not None and roller.is_present:
                return change.id
    return None


def _volley_changed(context: Context, action: Action) -> int | None:
    """Find the volley that an action changed, or several of whose shots it did, if that is still there."""
    fight = context.fight
    for change in action.changes:
        if change.kind == "volley" and change.id in fight.volleys:
            return change.id
    shots = [fight.attacks[each.id] for each in action.changes if each.kind == "attack" and each.id in fight.attacks]
    if shots and all(shot.volley for shot in shots) and (len(shots) > 1 or shots[0].state == "pending"):
        return shots[0].volley
    return None


def _tell_states(context: Context, chain: list[Action]) -> None:
    """Show how the characters whom the actions changed now stand. A blind roll's roller stays unnamed."""
    told = [action for action in chain if action.entry.show != "gm"]
    changed = {change.id for action in told for change in action.changes if change.kind == "character"}
    subjects = {beat.subject.id: beat.subject for action in told for beat in action.entry.beats if beat.subject}
    for id_, subject in subjects.items():
        if id_ in changed and (who := context.characters.get(id_)) is not None:
            context.record(Outcome(who))
        elif id_ in changed:
            context.fight = context.fight.telling(SheetChanged("removed"), about=subject)
