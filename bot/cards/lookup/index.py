"""Finding the rules of a table's game by name."""

from collections.abc import Iterable
from functools import cache

from bot.cards.lookup import d6, ffg
from bot.cards.lookup.entry import Entry
from bot.rules.common.declaring import FFG
from bot.rules.common.settings import Rules
from bot.rules.common.typed import squash
from bot.rules.common.values import replace

Namesakes = tuple[Entry, ...]
"""The rules that share a name, as the quality Knockdown and the talent do."""


def _of_game(game: str, entries: Iterable[Entry]) -> list[Entry]:
    return [replace(entry, kind=f"{game}: {entry.kind}") for entry in entries]


@cache
def by_name(rules: Rules | None) -> dict[str, Namesakes]:
    """List the rules of one game or, with no table, of both."""
    if rules is None:
        entries = _of_game("FFG", ffg.entries()) + _of_game("D6", d6.entries("d6"))
    else:
        entries = list(ffg.entries() if rules in FFG else d6.entries(rules))
    shared: dict[str, list[Entry]] = {}
    for entry in entries:
        shared.setdefault(squash(entry.name), []).append(entry)
    return {namesakes[0].name: tuple(namesakes) for namesakes in shared.values()}


@cache
def by_spelling(rules: Rules | None) -> dict[str, Namesakes]:
    """List the same under their other spellings too, where those are no rule's own name."""
    named = by_name(rules)
    taken = set(map(squash, named))
    others = {other: found for found in named.values() for entry in found for other in entry.also}
    return named | {other: found for other, found in others.items() if squash(other) not in taken}
