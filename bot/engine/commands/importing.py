"""Holding an import as a preview, and saving it as new characters or over old ones."""

import zlib
from collections import Counter
from collections.abc import Iterable
from typing import Any, Literal

from msgspec import Struct

from bot.engine.caller import Caller
from bot.engine.commands.characters import as_kind, record_sheet
from bot.engine.commands.creating import admit, new_sheet_panel
from bot.engine.commands.stage import scene_named
from bot.engine.context import Context
from bot.engine.core import Engine
from bot.engine.permissions import controls, require_control, require_gm
from bot.engine.reports import SheetPanel
from bot.rules.common.events import SheetChanged
from bot.rules.common.options import Kind
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold, quoted
from bot.rules.common.values import replace
from bot.rules.fight import names
from bot.rules.fight.combatant import Combatant, Outcome
from bot.rules.fight.drafts import Draft, Reading
from bot.rules.fight.stage import is_the_gms_npc
from bot.store import codec, previews

_CHANGED = "The table's characters have changed since this preview. Import again to see what it would do."
_RENAME = "Import it under another `name`, or use `/character rename` first."


class Destination(Struct, frozen=True):
    """What must be known of a table before a file is read for it."""

    table: int
    character_type: type[Combatant]
    by_gm: bool


Instead = Literal["replace", "add"]
"""What else a preview can do about a character who is here: keep nothing of their sheet, or leave them as they are."""


class Picked(Struct, frozen=True):
    """One of a preview's drafts, as Save would leave it. It updates the character whose id `who` has, if any."""

    nth: int
    who: Combatant
    notes: tuple[str, ...]
    chosen_kind: Kind | None = None
    kind_is_assumed: bool = False
    kept: tuple[str, ...] = ()  # What a PC or the party's craft has gained at the table, and the file lacks.


class Preview(Struct, frozen=True):
    """An import that is waiting. Nothing is `picked` until some of many are chosen.

    A GM may choose among `kinds` for one character, and may pick several.
    """

    table: int
    id: int
    reading: Reading[Any]
    picked: tuple[Picked, ...]
    by_gm: bool
    kinds: tuple[Kind, ...]


async def destination(context: Context, scene: str | None = None) -> Destination:
    """Look at the table that an import is for, and refuse a bad `scene` before anything is read or typed."""
    if scene is not None:
        scene_named(context, scene)
    return Destination(context.table.id, context.game.character_type, context.is_gm)


async def offer(engine: Engine, caller: Caller, to: Destination, reading: Reading[Any], scene: str | None) -> Preview:
    """Keep what was read until it is saved, cancelled or a day old."""
    async with engine.visit(caller, writes=True) as (db, table):
        context = engine.context(db, table, replace(caller, table=to.table))
        if all(map(_is_npc, reading.drafts)):
            require_gm(context, "import NPCs")
        if scene is not None:
            reading = replace(reading, scene=scene_named(context, scene))
        picked = []
        if len(reading.drafts) == 1:
            picked.append(_pick(context, reading, 0))
        id_ = await previews.keep(db, to.table, caller.user, codec.encode(reading), caller.at)
        return _preview(context, id_, reading, picked)


async def choose(context: Context, id_: int, nth: int, kind: str | None = None) -> Preview:
    """Look at one of a file's characters, as the file has them or as another kind."""
    reading = await waiting_reading(context, id_)
    return _preview(context, id_, reading, [_pick(context, reading, nth, kind)])


async def choose_several(context: Context, id_: int, nths: Iterable[int]) -> Preview:
    """Look at several of a file's characters, to save them together."""
    reading = await waiting_reading(context, id_)
    return _preview(context, id_, reading, _pick_several(context, reading, nths))


def _preview(context: Context, id_: int, reading: Reading[Any], picked: list[Picked]) -> Preview:
    return Preview(context.table.id, id_, reading, tuple(picked), context.is_gm, context.game.sheets.kinds)


async def save(
    context: Context, id_: int, nth: int, updating: int, kind: str | None = None, instead: Instead | None = None
) -> SheetPanel:
    """Save a draft, provided that it still updates whom its preview said, which is 0 for nobody."""
    reading = await waiting_reading(context, id_)
    if _pick(context, reading, nth, kind).who.id != updating:
        raise Refusal(_CHANGED)
    who = _keep(context, _pick(context, reading, nth, kind, instead))
    await previews.discard(context.db, id_)
    return new_sheet_panel(context, [who])


async def save_several(context: Context, id_: int, nths: Iterable[int], updating: int) -> SheetPanel | None:
    """Save drafts in one action, provided that `updating` is still the `mark` of whom they update."""
    picked = _pick_several(context, await waiting_reading(context, id_), nths)
    if mark(picked) != updating:
        raise Refusal(_CHANGED)
    saved = [_keep(context, one) for one in picked]
    await previews.discard(context.db, id_)
    context.show = "me"
    if waiting := [who for who in saved if who.is_npc and who.id not in context.characters.start]:
        return SheetPanel(waiting[0], last_id=waiting[-1].id, is_one_of_several=len(saved) > 1)
    return None


def mark(picked: Iterable[Picked]) -> int:
    """Sum up whom some drafts would update, briefly enough for a button to hold."""
    return zlib.crc32(",".join(str(one.who.id) for one in picked).encode())


def _keep(context: Context, picked: Picked) -> Combatant:
    who = picked.who
    if not who.id:
        return admit(context, replace(who, offstage=picked.kind_is_assumed), SheetChanged("imported"))
    old = context.characters[who.id]
    changes_side = who.is_npc != old.is_npc and who.kind != old.kind
    if changes_side or (old.has_no_kind and picked.chosen_kind):  # The stage and the order of turns must hear of that.
        moved = as_kind(context, replace(who, kind=old.kind, side=old.side), who.kind)
        who = replace(moved, scene=who.scene)
    record_sheet(context, Outcome(who, (SheetChanged("updated"),)))
    return who


async def cancel(context: Context, id_: int) -> None:
    """Forget a preview."""
    await waiting_reading(context, id_)
    await previews.discard(context.db, id_)


async def waiting_reading(context: Context, id_: int) -> Reading[Any]:
    """Read the caller's import that is waiting."""
    body = await previews.fetch(context.db, context.table.id, context.caller.user, id_, context.caller.at)
    if body is None:
        raise Refusal(
            "That is not an import of yours that is still waiting: it was saved, cancelled, replaced by a newer one, "
            "or left for over a day. `/log` shows what was saved."
        )
    shape: Any = Reading
    reading: Reading[Any] = codec.decode(body, shape[context.game.character_type])
    return reading


def _pick_several(context: Context, reading: Reading[Any], nths: Iterable[int]) -> list[Picked]:
    require_gm(context, "save several characters at once")
    picked = [_pick(context, reading, nth) for nth in sorted(nths)]
    namesakes = Counter(fold(one.who.name) for one in picked)
    for one in picked:
        if namesakes[fold(one.who.name)] > 1:
            raise Refusal(f"More than one of those would be {quoted(one.who.name)}. Pick only one of them.")
    return picked


def _pick(
    context: Context, reading: Reading[Any], nth: int, kind: str | None = None, instead: Instead | None = None
) -> Picked:
    """Work out what saving a draft would do, refusing what the caller may not."""
    draft, sheets = reading.drafts[nth], context.game.sheets
    if _is_npc(draft):
        require_gm(context, "import NPCs")
    who = draft.who
    old = _same(context, who, reading.scene, by_origin=not reading.renamed and _is_one_of_a_kind(draft))
    if old is not None and old.noun != who.noun:
        raise Refusal(f"{old.name} is a {old.noun} here, and this is not. {_RENAME}")
    chosen = None
    if kind is not None:
        require_gm(context, "choose a character's kind")
        chosen = find(kind, {name: name for name in sheets.kinds}, "kind")
        who = sheets.change_kind(who, chosen)
    elif old is not None and not draft.kind_stated:
        who = sheets.change_kind(who, old.kind)
    kept: list[str] = []
    if old is not None and instead == "add":
        who = replace(who, name=names.apart_from(who.name, context.characters.values()))
    elif old is not None:
        may_change_side = chosen is not None or not draft.kind_stated
        who = _updated(context, old, replace(draft, who=who), may_change_side=may_change_side)
        if not (old.is_npc or who.is_npc) and instead is None:
            who, kept = sheets.keep_gains(old, who)
    who = replace(who, scene="" if who.kind == "pc" else reading.scene or who.scene)
    who.validate()
    is_assumed = context.is_gm and chosen is None and not draft.kind_stated
    return Picked(nth, who, draft.notes, chosen, is_assumed, tuple(kept))


def _is_npc(draft: Draft[Any]) -> bool:
    return draft.kind_stated and draft.who.is_npc


def _is_one_of_a_kind(draft: Draft[Any]) -> bool:
    """Tell whether a file stands for one PC or ship. An NPC's, or a craft's that a GM sends, may be used many times."""
    if draft.who.is_craft:
        return not draft.who.is_npc
    return not _is_npc(draft)


def _same(context: Context, new: Combatant, scene: str, *, by_origin: bool) -> Combatant | None:
    """Find the character with this name, or else the one PC from this file. A renamed NPC is left as a copy.

    If a scene is given, an NPC who is not filed under it is another NPC.
    """
    everyone = list(filter(context.viewer.knows_of, context.characters.values()))
    namesakes = [who for who in everyone if fold(who.name) == fold(new.name)]
    if scene:
        namesakes = [who for who in namesakes if who.scene == scene or not is_the_gms_npc(who)]
    elif len(namesakes) > 1:
        namesakes = [who for who in namesakes if names.will_meet(who, new)]
    if namesakes:
        return min(namesakes, key=lambda who: (who.scene != scene, who.offstage))
    kin = [who for who in everyone if who.origin == new.origin and not who.is_npc and controls(context, who)]
    if by_origin and len(kin) == 1 and kin[0].noun == new.noun:
        return kin[0]
    return None


def _updated(context: Context, old: Combatant, draft: Draft[Any], *, may_change_side: bool) -> Combatant:
    new = draft.who
    require_control(context, old, _RENAME)
    if not may_change_side and new.is_npc != old.is_npc:
        raise Refusal(f"{old.name} is {'no PC here' if old.is_npc else 'a PC here, and this is not'}. {_RENAME}")
    return replace(
        context.game.sheets.refit(old, new, draft.silent_on), origin=new.origin, scene=new.scene or old.scene
    )
