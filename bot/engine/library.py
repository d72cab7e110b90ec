"""The library: sheets that a GM keeps for later, each a record of its own.

An entry has the shape of a character, and is none until it is copied. Every way to one goes through `listing` or
`entry`, which give a player nothing.
"""

import hashlib
from collections.abc import Iterable

from msgspec import Raw, Struct

from bot.engine.context import Context
from bot.engine.permissions import require_gm
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import fold
from bot.rules.fight.combatant import Combatant
from bot.store import codec, library
from bot.store.library import Listed
from bot.store.records import Key, Row

_ID_BYTES = 7


class _Named(Struct):
    name: str


def key_for(name: str) -> Key:
    """Give the record that holds the entry of a name. So no two share a name, whatever is undone."""
    return "library", int.from_bytes(hashlib.blake2s(fold(name).encode(), digest_size=_ID_BYTES).digest())


async def listing(context: Context) -> list[Listed]:
    """List the entries that the caller may know of, which for a player is none."""
    return await library.listing(context.db, context.table.id) if context.is_gm else []


async def entry(context: Context, id_: int) -> Combatant:
    """Read one entry."""
    require_gm(context, "use the library")
    await context.ledger.fetch(("library", id_))
    who: Combatant | None = context.ledger.read(("library", id_), context.game.character_type)
    if who is None:
        raise Refusal("That is no longer in the library. `/library` shows what is.")
    return who


async def put(context: Context, entries: Iterable[Raw]) -> tuple[list[str], int]:
    """Write entries that have been validated, without decoding their sheets.

    Return the names of those that were not there just so already, and how many of these replace another.
    """
    bodies = [bytes(each).decode() for each in entries]
    names = [codec.decode(body, _Named).name for body in bodies]
    keys, ledger = list(map(key_for, names)), context.ledger
    await ledger.fetch_many(keys)
    written, replaced = [], 0
    for key, name, body in zip(keys, names, bodies, strict=True):
        if (was := ledger.row(key).body) != body:
            ledger.restore(key, Row(ledger.number, body))
            written.append(name)
            replaced += was is not None
    return written, replaced


async def require_room(context: Context, left_over: int = 0) -> None:
    """Refuse an action that takes the library past a limit. `left_over` more are known not to fit."""
    changed = {key[1]: context.ledger.row(key).body for key in context.ledger.changed() if key[0] == "library"}
    sizes = [len(body.encode()) for body in changed.values() if body]
    if not sizes and not left_over:
        return
    staying = [each.size for each in await listing(context) if each.id not in changed]
    places, room = limits.LIBRARY_ENTRIES - len(staying), limits.LIBRARY_BYTES - sum(staying)
    misfits = left_over
    for size in sizes:
        if places > 0 and size <= room:
            places, room = places - 1, room - size
        else:
            misfits += 1
    if misfits:
        raise Refusal(
            f"{misfits:,} of {len(sizes) + left_over:,} did not fit, so none was added. The library holds "
            f"{limits.LIBRARY_ENTRIES:,} entries, within {limits.LIBRARY_BYTES:,} bytes. "
            "Remove some with `/library`, or add fewer."
        )
