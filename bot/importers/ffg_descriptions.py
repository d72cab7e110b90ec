"""Telling the names in a line of talents, abilities or powers from the words that describe them."""

import re

from bot.importers.ffg_labels import LABEL
from bot.importers.ffg_names import is_talent, power_in
from bot.importers.ffg_profiles import is_whole
from bot.importers.markup import BULLET
from bot.importers.notes import Notes
from bot.importers.stat_blocks import BRACKET, split_outside_brackets, without_brackets

_RANKS = re.compile(r"[ :x×]{0,3}\d{1,2}$")
_ONLY_RANKS = re.compile(rf"\d{{1,2}}(?: ?{BRACKET})?")
_A_STAT = re.compile(rf"{LABEL}[ :]{{1,2}}\d{{1,3}}", re.IGNORECASE)
_POWER_TAG = re.compile(r"force powers?", re.IGNORECASE)
_LONGEST_NAME = 6  # In words.


def names_only(line: str, notes: Notes) -> str:
    """Cut `Durable 2: -20 to criticals, Parry 3` down to its names, and list the rest as not used."""
    names: list[str] = []
    descriptions: list[list[str]] = []
    describing = after_a_comma = False
    for written in split_outside_brackets(line, r"(?<=[,;.]) "):
        clause = written.strip(f" ,;.{BULLET}")
        name, description = _described(clause)
        if describing and not _is_known(name) and (after_a_comma or not description):
            descriptions[-1].append(written)
        elif describing := bool(description):
            names.append(f"{name};")
            descriptions.append([description + written[len(written.rstrip(",;.")) :]])
        else:
            names.append(written)
        after_a_comma = written.endswith(",")
    for words in descriptions:
        notes.unused(" ".join(words))
    return " ".join(names)


def _described(clause: str) -> tuple[str, str]:
    """Split a clause at the colon or dash that ends its name. A rank, or a power's tag, belongs to the name."""
    name, *rest = split_outside_brackets(clause, r":(?!\d\b) ?| - ")
    if rest and (_POWER_TAG.fullmatch(name) or _POWER_TAG.fullmatch(rest[0])):
        name = f"{name}: {rest.pop(0)}"
    elif rest and _ONLY_RANKS.fullmatch(rest[0]) and not _RANKS.search(name):
        name = f"{name} {rest.pop(0)}"
    if not any(rest) or len(without_brackets(name).split()) > _LONGEST_NAME:
        return clause, ""
    return name, ": ".join(rest)


def _is_known(name: str) -> bool:
    """Tell whether a clause is surely the next item, and not more of a description."""
    bare = _RANKS.sub("", without_brackets(name).strip())
    is_ranked_or_capitalised = bare != name or name[:1].isupper()
    return bool(
        (is_talent(bare) and is_ranked_or_capitalised) or power_in(name) or _A_STAT.fullmatch(name) or is_whole(name)
    )
