"""What has befallen a character, read back from the journal.

The journal has each record as it was before each action. So following a record's stamps back from the present gives
every state that it has been in.
"""

from bot.engine.context import Context
from bot.rules.common.events import Event, Reversed, TimePassed
from bot.rules.common.refusal import Refusal
from bot.rules.fight.aftermath import Aftermath, Step
from bot.rules.fight.combatant import Combatant
from bot.store import codec, journal
from bot.store.journal import Action
from bot.store.records import Key, Row

MOST_ACTIONS = 200  # That one command reads, and the bytes of the records in them.
MOST_BYTES = 2_000_000

BY_HAND = "Mend it by hand, with `/heal` or `/character set`."


class Past:
    """The journal, of which only so much is read."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._read: dict[int, Action] = {}
        self._bytes = 0

    async def action(self, number: int) -> Action:
        """Read one action, or refuse once too many have been read."""
        if number not in self._read:
            found = await journal.fetch(self._context.db, self._context.table.id, number)
            if found is None or len(self._read) >= MOST_ACTIONS or self._bytes > MOST_BYTES:
                raise Refusal(f"Too much has happened since for that to come off alone. {BY_HAND}")
            self._read[number] = found
            self._bytes += sum(len(change.before.body or "") for change in found.changes)
        return self._read[number]


async def aftermath(context: Context, past: Past, who: Combatant, hits: set[int]) -> Aftermath[Combatant]:
    """Go back through all that has befallen a character, to before some hits and any that were reversed since."""
    id_ = who.id
    key: Key = ("character", id_)
    row = context.ledger.row(key)
    # A blow that changed nothing left no stamp, and might have changed something but for the hit.
    told = await journal.about(context.db, context.table.id, id_, MOST_ACTIONS)
    steps: list[Step[Combatant]] = []
    void: set[int] = set()
    while (number := max([row.stamp, *told[:1]])) >= min(hits | void):
        action, before = await past.action(number), who
        told = [each for each in told if each < number]
        if number == row.stamp:
            row = row_before(action, key)
            if row.body is None:
                raise Refusal(f"{who.name} has been made anew since. {BY_HAND}")
            before = codec.decode(row.body, context.game.character_type)
        if taken_off := reversed_in(action):
            void |= {number, *taken_off}
        is_a_rest = any(isinstance(event, TimePassed) for event in events_in(action))
        steps.append(Step(before, who, tuple(events_in(action, id_)), number in hits, number in void, is_a_rest))
        who = before
    return Aftermath(steps[::-1])


def row_before(action: Action, key: Key) -> Row:
    """Give a record as it was before an action that wrote it. A restored table's history does not say."""
    for change in action.changes:
        if (change.kind, change.id) == key:
            return change.before
    raise Refusal(f"The history does not reach back that far. {BY_HAND}")


def events_in(action: Action, about: int | None = None) -> list[Event]:
    """List what an action told, of everyone or of one character."""
    beats = [beat for beat in action.entry.beats if about is None or (beat.subject and beat.subject.id == about)]
    return [event for beat in beats for event in beat.events]


def reversed_in(action: Action) -> list[int]:
    """List the actions whose harm this one took off, if it is a Reverse."""
    events = (event for beat in action.entry.beats for event in beat.events)
    return [number for event in events if isinstance(event, Reversed) for number in event.numbers]
