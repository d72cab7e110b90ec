"""Making a character from a form, and editing one in it.

A form is kept from when it opens. So even after a restart, Edit knows what it showed, and Mend what was typed.
"""

from msgspec import Struct

from bot.engine.caller import Caller
from bot.engine.commands import characters, creating
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.permissions import require_control
from bot.engine.reports import Report, SheetPanel
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.forms import Box, Boxes, Entry, Prompt, Start, boxes_of, split_particulars
from bot.store import codec, forms


class Form(Struct, frozen=True):
    """A form as it is kept. It is for a `character` who exists, whose entries were `shown`, or else has a `start`."""

    character: int = 0
    shown: tuple[Entry, ...] = ()
    start: Start = Start("character")
    typed: Boxes = {}  # What came back in it and was refused.


class OpenForm(Struct, frozen=True):
    """A form to show."""

    table: int
    id: int
    title: str
    prompts: dict[Box, Prompt]
    boxes: Boxes


class Choices(Struct, frozen=True):
    """The ways to begin a character."""

    table: int
    start_prompt: str
    starts: list[str]
    ready_made: list[str]


class Unsaved(Refusal):
    """A refusal of a form, which has been kept as it was typed."""

    def __init__(self, refusal: Refusal, table: int, form: int) -> None:
        super().__init__(refusal.cause, hint=refusal.hint)
        self.table, self.form = table, form


async def choices(context: Context) -> Choices:
    """List the table's species or templates, and its ready-made characters."""
    form = context.game.sheets.form
    starts, ready_made = ([start.label for start in each] for each in (form.starts, form.ready_made))
    return Choices(context.table.id, form.start_prompt, starts, ready_made)


async def open_new(engine: Engine, caller: Caller, label: str | None) -> OpenForm:
    """Open the form of a new character: empty, or filled in for a species, a template or a ready-made character."""
    async with engine.visit(caller, writes=True) as (db, table):
        context = engine.context(db, table, caller)
        if label is None:
            return await _opened(context, Form())
        rules = context.game.sheets.form
        start = next((start for start in (*rules.starts, *rules.ready_made) if start.label == label), None)
        if start is None:
            raise Refusal("That is no longer on offer. `/character new` shows what is.")
        return await _opened(context, Form(start=start))


async def open_to_edit(engine: Engine, caller: Caller, character: int) -> OpenForm:
    """Open a character's form, filled in."""
    async with engine.visit(caller, writes=True) as (db, table):
        context = engine.context(db, table, caller)
        shown = context.game.sheets.form.shown(_editable(context, character))
        return await _opened(context, Form(character, tuple(replace(entry, value="") for entry in shown)))


async def reopen(context: Context, id_: int) -> OpenForm:
    """Open a form that was refused, as it was typed."""
    return _to_show(context, id_, await _fetch(context, id_))


async def _opened(context: Context, form: Form) -> OpenForm:
    return _to_show(context, await _keep(context, form), form)


def _to_show(context: Context, id_: int, form: Form) -> OpenForm:
    title, boxes = f"New {form.start.label}", form.start.boxes
    if form.character:
        title, boxes = f"Edit {_editable(context, form.character).name}", boxes_of(form.shown)
    return OpenForm(context.table.id, id_, title, dict(context.game.sheets.form.prompts), form.typed or boxes)


def _editable(context: Context, id_: int) -> Combatant:
    """Find a character whom the caller may change, and so whose whole sheet they may see."""
    who = context.characters.get(id_)
    if who is None:
        raise Refusal("That character has been removed.")
    require_control(context, who)
    return who


async def _keep(context: Context, form: Form, id_: int | None = None) -> int:
    caller = context.caller
    return await forms.keep(context.db, context.table.id, caller.user, codec.encode(form), caller.at, id_)


async def _fetch(context: Context, id_: int) -> Form:
    body = await forms.fetch(context.db, context.table.id, context.caller.user, id_, context.caller.at)
    if body is None:
        raise Refusal("That form has been saved already, or is too old. `/character show` has the sheet, and Edit.")
    return codec.decode(body, Form)


async def submit(engine: Engine, caller: Caller, id_: int, typed: Boxes) -> Report:
    """Save a form. If it is refused, keep what was typed in it."""
    try:
        return await engine.act(caller, _save, id_, typed)
    except Refusal as refusal:
        async with engine.visit(caller, writes=True) as (db, table):
            context = engine.context(db, table, caller)
            await _keep(context, replace(await _fetch(context, id_), typed=typed), id_)
        raise Unsaved(refusal, context.table.id, id_) from None


async def _save(context: Context, id_: int, typed: Boxes) -> SheetPanel | None:
    form, rules = await _fetch(context, id_), context.game.sheets.form
    particulars, typed = split_particulars(typed, form.shown)
    if form.character:
        context.command = "Edit"
        who = _editable(context, form.character)
        changed = characters.with_stats(context, who, particulars) if particulars else who
        changed = rules.edit(changed, form.shown, typed)
        if changed == who:
            raise Refusal("The sheet is like that already.")
        characters.record_change(context, who, changed)
        panel = None
    else:
        context.command = "/character new"
        panel = await creating.create(context, rules.options(typed, f"{particulars}\n{form.start.given}"), None)
    await forms.discard(context.db, id_)
    return panel
