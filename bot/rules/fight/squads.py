"""A squad is the characters who share a name and differ by a number: Trooper 1 to Trooper 8."""

import re
from collections.abc import Iterable

from bot.rules.common.typed import fold, lookup
from bot.rules.fight.combatant import C, Combatant

NUMBERED = re.compile(r"(.+) ([1-9][0-9]*)")


def squad_of(name: str) -> str | None:
    """Return "Trooper" for "Trooper 3", and None for a name with no number."""
    found = NUMBERED.fullmatch(name)
    return found[1] if found else None


def label_of(who: Combatant) -> str | None:
    """Name someone's squad apart from its namesakes: "Trooper", or "Trooper (Docks)" while it waits under a scene."""
    squad = squad_of(who.name)
    return f"{squad} ({who.scene})" if squad and who.offstage and who.scene else squad


def members(squad: str, among: Iterable[C]) -> list[C]:
    """List the members of a squad, whose name may be typed in the plural. Of two squads, the exact name wins."""
    squads: dict[str, list[C]] = {}
    for who in among:
        if (name := squad_of(who.name)) is not None:
            for label in [name, *([_placed(who)] if who.offstage else [])]:
                squads.setdefault(fold(label), []).append(who)
    return lookup(squad, squads) or lookup(fold(squad).removesuffix("s"), squads) or []


def waiting_apart(squad: Iterable[C]) -> list[str]:
    """Name the squads that some namesakes offstage make up, if they wait under more than one scene."""
    labels = list(dict.fromkeys(_placed(who) for who in squad if who.offstage))
    return labels if len(labels) > 1 else []


def _placed(who: Combatant) -> str:
    return f"{squad_of(who.name)} ({who.scene or 'offstage'})"
