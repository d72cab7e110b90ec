"""Adding to the library, and `/library`. All of it is a GM's private business."""

from collections.abc import Sequence

import msgspec
from msgspec import Raw, Struct

from bot.engine import library, templates
from bot.engine.commands import creating, vehicles
from bot.engine.commands.importing import waiting_reading
from bot.engine.context import Context
from bot.engine.permissions import require_gm
from bot.engine.reports import SheetPanel
from bot.rules.common import limits, typed
from bot.rules.common.events import LibraryChanged
from bot.rules.common.options import NewCraft
from bot.rules.common.refusal import Refusal, Suggestion
from bot.rules.common.values import replace
from bot.rules.fight import squads
from bot.rules.fight.combatant import Combatant
from bot.store.library import Listed

_NAMED = 5  # Of many that are added or removed together.


class Found(Struct, frozen=True):
    """The entries that a search has found. With no `search`, they are the whole library."""

    table: int
    search: str
    entries: list[Listed]


class Opened(Struct, frozen=True):
    """One entry."""

    table: int
    id: int
    who: Combatant


def _begin(context: Context) -> None:
    require_gm(context, "use the library")
    context.show = "me"


async def add_character(context: Context, id_: int) -> None:
    """Keep a character's or a craft's sheet, with none of their harm. One of a squad goes in under its name."""
    _begin(context)
    if (who := context.characters.get(id_)) is None:
        raise Refusal("That character has been removed.")
    name, game = who.name, context.game
    if (squad := squads.squad_of(name)) and len(squads.members(squad, context.characters.values())) > 1:
        name = squad
    if who.is_craft:
        fresh = game.vehicles.draft(NewCraft(name=name, kind=who.kind), who)
    else:
        fresh = game.sheets.draft(game.sheets.new_options(name=name), who)
    await _add(context, [_encoded(replace(fresh, portrait=who.portrait))])


async def add_draft(context: Context, preview: int, nth: int, kind: str) -> None:
    """Keep one of an import's characters, as the kind that its preview shows."""
    _begin(context)
    who, sheets = (await waiting_reading(context, preview)).drafts[nth].who, context.game.sheets
    if kind != who.kind:
        who = sheets.change_kind(who, typed.find(kind, {name: name for name in sheets.kinds}, "kind"))
    await _add(context, [_encoded(who)])


async def add_file(context: Context, preview: int) -> None:
    """Keep all of an import's characters, in one action."""
    _begin(context)
    whole = (await waiting_reading(context, preview)).whole
    if whole is None:
        raise Refusal("That preview does not hold a whole file. Import it again.")
    await _add(context, whole.entries, whole.unreadable, whole.left_over)


def _encoded(who: Combatant) -> Raw:
    who.validate()
    return Raw(msgspec.json.encode(who))


async def _add(context: Context, entries: Sequence[Raw], unreadable: int = 0, left_over: int = 0) -> None:
    names, replaced = await library.put(context, entries)
    await library.require_room(context, left_over)
    if not names:
        raise Refusal("That is in the library already. `/library` finds it.")
    context.tell(LibraryChanged("added", len(names), tuple(names[:_NAMED]), replaced, unreadable))


async def suggested(context: Context, search: str) -> list[str]:
    """List the names that a search would find."""
    return typed.having_words(search, (each.name for each in await library.listing(context)))


async def _found(context: Context, search: str) -> list[Listed]:
    entries = {each.name: each for each in await library.listing(context)}
    return [entries[name] for name in typed.having_words(search, entries)]


async def find(context: Context, search: str | None) -> Found | Opened:
    """List the entries that have some words. If there is one, or one has just that name, open it."""
    _begin(context)
    search = "" if search is None else typed.clean(search, "A search")
    found = await _found(context, search)
    if not search:
        return Found(context.table.id, search, found)
    if not found:
        near = typed.nearest(search, (each.name for each in await library.listing(context)))
        hint = f"Did you mean {typed.either(near)}?" if near else "`/library` alone lists it all."
        suggestions = [Suggestion("search", name) for name in near]
        raise Refusal(f"Nothing in the library is called {typed.quoted(search)}. {hint}", suggestions)
    if len(found) == 1:
        return await open_entry(context, found[0].id)
    return Found(context.table.id, search, sorted(found, key=lambda each: typed.fold(each.name) != typed.fold(search)))


async def open_entry(context: Context, id_: int) -> Opened:
    """Look at one entry."""
    return Opened(context.table.id, id_, await library.entry(context, id_))


async def file_under(context: Context, id_: int, scene: str, count: str, name: str) -> SheetPanel:
    """Make NPCs from an entry, to wait offstage under a scene. The last three are a form's boxes, as typed."""
    _begin(context)
    template = await library.entry(context, id_)
    copies = typed.number(count, "How many", 1, limits.CHARACTERS) if count.strip() else None
    name, under = typed.clean(name if name.strip() else template.name), scene if scene.strip() else None
    if copies not in (None, 1):
        name = templates.stem_of(name)
    if template.is_craft:
        kind = template.kind if template.has_stock_crew and copies is None else None
        return vehicles.create_from(context, NewCraft(name=name, count=copies, kind=kind), template, under)
    sheets = context.game.sheets
    # A sheet that was imported as a PC's becomes the game's fullest kind of NPC, since only an NPC has a scene.
    kind = sheets.kinds[-1] if template.kind == "pc" else None
    return creating.create_from(context, sheets.new_options(name=name, count=copies, kind=kind), template, scene=under)


async def remove(context: Context, id_: int) -> None:
    """Take an entry out. Characters who were copied from it stay as they are."""
    _begin(context)
    who = await library.entry(context, id_)
    context.ledger.write(("library", id_), None)
    context.tell(LibraryChanged("removed", 1, (who.name,)))


async def remove_found(context: Context, search: str, count: int) -> None:
    """Take out all that a search finds, provided that they are still as many as its card said."""
    _begin(context)
    found = await _found(context, search)
    if len(found) != count:
        raise Refusal("The library has changed since that card. Search it again with `/library`.")
    await context.ledger.fetch_many(("library", each.id) for each in found)
    for each in found:
        context.ledger.write(("library", each.id), None)
    context.tell(LibraryChanged("removed", count, tuple(each.name for each in found[:_NAMED])))
