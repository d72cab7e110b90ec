"""What every Foundry actor and item has, whichever system made it."""

from collections import Counter

from bot.importers.nodes import Node
from bot.rules.common.typed import fold, is_number, squash

_ADD = ("2", "add")  # The mode of an effect's change that adds to a number.


def system_of(document: Node) -> Node:
    """Give the game's own part of an actor or item, which older files call `data`."""
    return document["system"] or document["data"]


def of_type(items: list[Node], wanted: str) -> list[Node]:
    """Keep the items of one type."""
    return [item for item in items if squash(item["type"].text) == wanted]


def changes_of(*documents: Node) -> list[tuple[str, Node]]:
    """List the changes that enabled effects make, each with its effect's name."""
    enabled = (effect for document in documents for effect in document["effects"] if not effect["disabled"].flag)
    return [((effect["name"] or effect["label"]).text, change) for effect in enabled for change in effect["changes"]]


def added_by(*documents: Node) -> Counter[str]:
    """Sum what the enabled effects add, by the squashed path of each number."""
    added: Counter[str] = Counter()
    for _, change in changes_of(*documents):
        if fold(change["mode"].text) in _ADD and is_number(change["value"].text):
            added[squash(change["key"].text.partition(".")[2])] += change["value"].number or 0
    return added


def total(system: Node, path: str, added: Counter[str]) -> int | None:
    """Give the number that is stored at a path, plus what effects add to it."""
    stored = system[path].number
    return None if stored is None else stored + added[squash(path)]
