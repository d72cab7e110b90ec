"""Telling a file's format from its content, and reading the characters that are wanted from it."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

import msgspec
from charset_normalizer import from_bytes
from msgspec import Struct

from bot.importers import adversaries, hyperdrive, nodes, oggdude, pasted, stat_blocks
from bot.importers.drafting import Builder, ImportOptions
from bot.importers.foundry import d6, d6_craft, ffg, ffg_craft
from bot.importers.nodes import Node
from bot.importers.notes import Notes
from bot.rules.common import limits
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import clean, either, fold, nearest, quoted, squash, tidy
from bot.rules.common.values import replace
from bot.rules.d6.sheet import D6Character
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.drafts import Draft, Reading, WholeFile

MOST_CHOICES = 25
MOST_RECORDS = 5_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]  # What editors on Windows, macOS and Linux save.
_FENCE = re.compile(r"`++(?:json|js|xml)?\s*+(?=[\[{<])", re.IGNORECASE)

_FORMATS = (
    "I read OggDude XML, SW Adversaries JSON, Hyperdrive JSON, a Foundry actor (StarWarsFFG or od6s), "
    "and stat blocks such as `Brawn 3, Soak 4, Wounds 12` or `Dexterity 3D, Strength 2D+1`."
)
_GAMES: dict[type[Combatant], str] = {FfgCharacter: "Fantasy Flight", D6Character: "West End D6"}


class Entry(Struct, frozen=True):
    """One character in a file, who is read only if they are wanted."""

    name: str
    read: Callable[[ImportOptions], Draft[Any]]
    words: str = ""  # The rest of a pasted block, to list if it cannot be read.


class _Reader(Struct, frozen=True):
    """How to tell one kind of record, read it, and find its name without reading it."""

    recognises: Callable[[Node], bool]
    read: Callable[[Node], Builder[Any]]
    name: Callable[[Node], str] = lambda record: record["name"].text

    def entry(self, record: Node) -> Entry:
        return Entry(self.name(record), lambda options: self.read(record).draft(options))


# Each tool and game, with the readers of its characters and of its craft.
_Formats = dict[tuple[str, type[Combatant]], list[_Reader]]
_XML_FORMATS: _Formats = {
    ("OggDude", FfgCharacter): [
        _Reader(oggdude.is_character, oggdude.read_character, oggdude.name),
        _Reader(oggdude.is_vehicle, oggdude.read_vehicle, oggdude.name),
    ]
}
_JSON_FORMATS: _Formats = {
    ("SW Adversaries", FfgCharacter): [
        _Reader(adversaries.is_adversary, adversaries.read_adversary),
        _Reader(adversaries.is_vehicle, adversaries.read_vehicle, adversaries.vehicle_name),
    ],
    ("Hyperdrive", FfgCharacter): [_Reader(hyperdrive.recognises, hyperdrive.read)],
    ("Foundry", FfgCharacter): [_Reader(ffg.recognises, ffg.read), _Reader(ffg_craft.recognises, ffg_craft.read)],
    ("Foundry", D6Character): [_Reader(d6.recognises, d6.read), _Reader(d6_craft.recognises, d6_craft.read)],
}


class Contents(Struct, frozen=True):
    """A file's format, its game's kind of character, who is in it, and notes on words that belong to nobody."""

    source: str
    game: type[Combatant]
    entries: list[Entry]
    notes: tuple[str, ...] = ()


def read(data: bytes, game: type[Combatant], options: ImportOptions) -> Reading[Any]:
    """Read a file or a paste into drafts, for a table whose characters are of type `game`.

    If it holds one character, the name in `options` renames them. If it holds several, the name narrows them, and as
    many are read as a menu can offer. Any bytes at all give either valid drafts or a `Refusal` that says what to do.
    """
    found = contents(data)
    if found.game is not game:
        raise Refusal(f"That is a {_GAMES[found.game]} sheet, and this table plays {_GAMES[game]}.")
    name = None
    if options.name is not None:
        name = clean(options.name, limit=limits.LABEL_LENGTH)
    if len(found.entries) == 1:
        return Reading(found.source, (found.entries[0].read(options),), found.notes, renamed=name is not None)
    wanted = found.entries
    if name is not None:
        wanted = _narrowed(wanted, name)
    several = _read_several(found.source, wanted, replace(options, name=None))
    whole = _read_whole(wanted, replace(options, name=None)) if options.by_gm and len(wanted) > 1 else None
    return replace(several, notes=several.notes + found.notes, whole=whole)


def contents(data: bytes) -> Contents:
    """Tell a file's format, and list its characters."""
    if len(data) > limits.UPLOAD_BYTES:
        raise Refusal(f"The limit is {limits.UPLOAD_BYTES // 2**20} MiB for a file.")
    text = _unfenced(decoded(data).strip())
    if not text:
        raise Refusal(f"There is nothing in that. {_FORMATS}")
    if text.startswith("<"):
        found = _tool_contents([nodes.from_xml(text.encode())], _XML_FORMATS)
    elif re.match(r"\{|\[\s*+(?![^\W\d]+\])", text):  # A stat block may begin with `[Rival]`.
        records = nodes.from_json(text.encode()).value
        if not isinstance(records, list):
            records = [records]
        limits.at_most(records, MOST_RECORDS, "characters in a file")
        found = _tool_contents([Node(record) for record in records], _JSON_FORMATS)
    else:
        found = _text_contents(text)
    if found is None:
        raise Refusal(f"I found no character or craft in that. {_FORMATS}")
    return found


def decoded(data: bytes) -> str:
    """Turn bytes into text, by the first encoding in which all of them are valid.

    The library would also judge a sample by how much it looks like prose. A stat block does not, so its UTF-8 would
    sometimes lose to Windows-1252. Hence the smallest sample, and no limit to how odd it may look.
    """
    text = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=1, threshold=math.inf, preemptive_behaviour=False
    ).best()
    if text is None:
        raise Refusal(f"That file is not text. {_FORMATS}")
    return str(text)


def _unfenced(text: str) -> str:
    """Take JSON or XML out of the code fence in which a chat shows it."""
    if fence := _FENCE.match(text):
        return text[fence.end() :].rstrip("`").rstrip()
    return text


def _tool_contents(records: list[Node], formats: _Formats) -> Contents | None:
    for (source, game), readers in formats.items():
        if entries := [reader.entry(record) for record in records for reader in readers if reader.recognises(record)]:
            return Contents(source, game, entries)
    return None


def _text_contents(text: str) -> Contents | None:
    notes = Notes()
    found = pasted.blocks_in(text[: stat_blocks.LENGTH], notes)
    if not found:
        return None
    if len(text) > stat_blocks.LENGTH:
        raise Refusal(f"The limit is {stat_blocks.LENGTH:,} characters of stat blocks. Keep only those you want.")
    if len({one.game for one in found}) > 1:
        raise Refusal("That has stat blocks of both games. Keep only those of the game that this table plays.")
    entries = [Entry(one.block.name, one.draft, one.block.body) for one in found]
    return Contents("a stat block", found[0].game, entries, notes.sentences())


def _narrowed(entries: list[Entry], name: str) -> list[Entry]:
    """Keep the entries with exactly this name, or else those whose names contain it."""
    wanted = squash(name)
    containing = [entry for entry in entries if wanted in squash(entry.name)]
    if not containing:
        near = nearest(name, (entry.name[: limits.NAME_LENGTH] for entry in entries))
        hint = "Leave `name` out to see who is."
        if near:
            hint = f"Did you mean {either(map(quoted, near))}?"
        raise Refusal(f"Nobody in that file is called {quoted(name)}. {hint}")
    return [entry for entry in containing if squash(entry.name) == wanted] or containing


def _read_whole(entries: list[Entry], options: ImportOptions) -> WholeFile:
    """Read as many as a library holds. An exact copy is dropped, and any other namesake is numbered."""
    by_name: dict[str, bytes] = {}
    seen: set[bytes] = set()
    numbers: dict[str, Iterator[int]] = defaultdict(lambda: count(2))
    unreadable = size = 0
    for nth, entry in enumerate(entries):
        try:
            who = entry.read(options).who
        except Refusal:
            unreadable += 1
            continue
        if (body := msgspec.json.encode(who)) in seen:
            continue
        seen.add(body)
        stem = who.name[: limits.NAME_LENGTH - len(f" {MOST_RECORDS}")].rstrip()
        while fold(who.name) in by_name:
            who = replace(who, name=f"{stem} {next(numbers[fold(stem)])}")
        body = msgspec.json.encode(who)
        size += len(body)
        if len(by_name) == limits.LIBRARY_ENTRIES or size > limits.LIBRARY_BYTES:
            return WholeFile(tuple(map(msgspec.Raw, by_name.values())), unreadable, left_over=len(entries) - nth)
        by_name[fold(who.name)] = body
    return WholeFile(tuple(map(msgspec.Raw, by_name.values())), unreadable)


def _read_several(source: str, entries: list[Entry], options: ImportOptions) -> Reading[Any]:
    """Read as many as a menu holds. Those that cannot be read are named, unless that is all of them."""
    drafts: list[Draft[Any]] = []
    refusals, notes = [], Notes()
    for entry in entries[:MOST_CHOICES]:
        try:
            drafts.append(entry.read(options))
        except Refusal as refusal:
            refusals.append(refusal)
            notes.add("Could not be read (give one as `name` to see why)", entry.name or "no name", tidy(entry.words))
    if not drafts:
        raise refusals[0]
    if len(entries) > MOST_CHOICES:
        notes.say(f"These are the first {MOST_CHOICES} of {len(entries):,}. Give `name` to find the others.")
    return Reading(source, tuple(drafts), notes.sentences())
