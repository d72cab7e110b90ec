"""Telling what pasted text holds: characters, craft or both, and of which game."""

import re
from collections.abc import Callable
from typing import Any, Protocol

from msgspec import Struct

from bot.importers import d6_text, ffg_labels, ffg_text, markup, stat_blocks
from bot.importers.craft import d6_labels as craft_d6_labels
from bot.importers.craft import d6_text as craft_d6_text
from bot.importers.craft import ffg_labels as craft_ffg_labels
from bot.importers.craft import ffg_text as craft_ffg_text
from bot.importers.drafting import Builder, ImportOptions
from bot.importers.notes import Notes
from bot.importers.stat_blocks import Block, without_brackets
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import squash
from bot.rules.d6.sheet import D6Character
from bot.rules.ffg.sheet import FfgCharacter
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.drafts import Draft

# Stats that a craft's block does not have, even for its crew.
_OF_A_CHARACTER = re.compile(
    r"\b(?:soak|cunning|wounds?|wt)\b(?: value| threshold)?[\s:=]{0,3}\d|\bsoak value\b|\bintellect\W{1,3}cunning\b"
    r"|(?<!body\s)(?<!hull\s)\bstr(?:ength)?[\s:=]{1,3}\d ?d|\ball stats\b",
    re.IGNORECASE,
)
_OF_A_CRAFT = re.compile(
    r"\b(sil|silhouette|speed|handling|hull|body|scale|shields|maneuverability|space)\b"
    r"(?: trauma| strength| threshold)?(?::|(?: of)?\s[-+]?\d)",
    re.IGNORECASE,
)
_ENOUGH_FOR_A_CRAFT = 3


class _Reader(Protocol):
    """A module that reads one kind of stat block."""

    ONCE_A_BLOCK: re.Pattern[str]
    END_OF_NAME: re.Pattern[str]

    def read(self, block: Block, /) -> Builder[Any]: ...


class Pasted(Struct, frozen=True):
    """One character's or craft's block, with its game and the module that reads it."""

    game: type[Combatant]
    reader: _Reader
    block: Block

    def draft(self, options: ImportOptions) -> Draft[Any]:
        """Read the block."""
        builder = self.reader.read(self.block)
        if options.name is not None and squash(options.name) != squash(self.block.name):
            builder.notes.unused(self.block.name)
        return builder.draft(options)


class _Family(Struct, frozen=True):
    """Characters or craft: how to find their blocks in some text, and each game's reader of them."""

    blocks_in: Callable[[str], list[Pasted]]
    readers: tuple[_Reader, ...]


def blocks_in(text: str, notes: Notes) -> list[Pasted]:
    """Find each block. `notes` gets the words that come off with the markup."""
    text = markup.plain(text, notes)
    if _OF_A_CHARACTER.search(without_brackets(text)):
        return [block for family, part in _sorted_out(text) for block in family.blocks_in(part)]
    return _craft_in(text) if _has_a_craft(text) else _characters_in(text)


def _has_a_craft(text: str) -> bool:
    return craft_d6_labels.recognises(text) or craft_ffg_labels.recognises(text)


def _family_of(paragraph: str) -> _Family | None:
    """Tell whose a paragraph is, if it says. A character's words about a craft are in brackets, or give few stats."""
    text = without_brackets(paragraph)
    has_enough = len(set(map(squash, _OF_A_CRAFT.findall(text)))) >= _ENOUGH_FOR_A_CRAFT
    if not has_enough or not _has_a_craft(text):
        return _CHARACTERS if _OF_A_CHARACTER.search(text) else None
    if _OF_A_CHARACTER.search(text):
        raise Refusal("That has a character's numbers and a craft's together. Put a blank line between them.")
    return _CRAFT


def _sorted_out(text: str) -> list[tuple[_Family, str]]:
    """Cut text that has both characters and craft into parts, each with its family."""
    parts: list[tuple[_Family, list[str]]] = []
    waiting: list[str] = []  # Paragraphs that do not say whose they are.
    for paragraph in filter(str.strip, text.split("\n\n")):
        waiting.append(paragraph)
        if (family := _family_of(paragraph)) is None:
            continue
        if not parts or parts[-1][0] is not family:
            if parts:
                start = min(stat_blocks.start_of_next(waiting, reader.END_OF_NAME) for reader in family.readers)
                parts[-1][1].extend(waiting[:start])
                waiting = waiting[start:]
            parts.append((family, []))
        parts[-1][1].extend(waiting)
        waiting = []
    if all(family is _CHARACTERS for family, _ in parts):
        return [(_CHARACTERS, text)]
    parts[-1][1].extend(waiting)
    return [(family, "\n\n".join(paragraphs)) for family, paragraphs in parts]


def _craft_in(text: str) -> list[Pasted]:
    if craft_d6_labels.recognises(text):
        return _blocks(D6Character, craft_d6_labels.labelled(text), craft_d6_text)
    return _blocks(FfgCharacter, craft_ffg_labels.labelled(text), craft_ffg_text)


def _characters_in(text: str) -> list[Pasted]:
    as_ffg, as_d6 = ffg_labels.labelled(text), d6_text.labelled(text)
    ffg_stats, d6_stats = len(ffg_text.ANY_STAT.findall(as_ffg)), len(d6_text.ANY_STAT.findall(as_d6))
    if not ffg_stats and not d6_stats:
        return []
    if d6_stats >= ffg_stats:
        return _blocks(D6Character, as_d6, d6_text)
    return _blocks(FfgCharacter, as_ffg, ffg_text)


def _blocks(game: type[Combatant], text: str, reader: _Reader) -> list[Pasted]:
    return [Pasted(game, reader, block) for block in stat_blocks.split(text, reader.ONCE_A_BLOCK, reader.END_OF_NAME)]


_CHARACTERS = _Family(_characters_in, (ffg_text, d6_text))
_CRAFT = _Family(_craft_in, (craft_ffg_text, craft_d6_text))
