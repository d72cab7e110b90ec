"""A squad is the characters who share a name and differ by a number: Trooper 1 to Trooper 8."""

import re
from collections.abc import Iterable

from bot.rules.common.typed import fold, lookup
from bot.rules.fight.combatant import C

NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


def squad_of(name: str) -> str | None:
    """Return "Trooper" for "Trooper 3", and None for a name with no number."""
    found = NUMBERED.fullmatch(name)
    return found[1] if found else None


def members(squad: str, among: Iterable[C]) -> list[C]:
    """List the members of a squad, whose name may be typed in the plural. Of two squads, the exact name wins."""
    squads: dict[str, list[C]] = {}
    for who in among:
        if (name := squad_of(who.name)) is not None:
            squads.setdefault(fold(name), []).append(who)
    return lookup(squad, squads) or lookup(fold(squad).removesuffix("s"), squads) or []
