"""The conditions that change a roll: cover, smoke, darkness, posture and sight. Any other is only a note."""

import re
from functools import lru_cache
from typing import Literal

from msgspec import Struct

import data
from bot.rules.common.events import Reminded
from bot.rules.common.typed import squash
from bot.rules.common.values import replace
from bot.rules.d6.force import powers
from bot.rules.d6.sheet import D6Character, D6Outcome
from bot.rules.d6.species import ABILITIES, RAGE
from bot.rules.fight import conditions
from bot.rules.fight.combatant import Condition, Outcome
from bot.rules.fight.conditions import PRONE

AIMING = "Aiming"
CROUCHING = "Crouching"
CROUCHING_AND_MOVING = "Crouching and moving"
HALF_COVER = "Half cover"
FULL_COVER = "Full cover"

Kind = Literal["cover", "smoke", "darkness", "posture", "sight", "facing", "aim"]


class Circumstance(Struct, frozen=True):
    """What a condition means: the dice that it adds to a difficulty and, for cover, the dice of its `body` if known."""

    kind: Kind
    dice: int
    also: tuple[str, ...] = ()
    name: str = ""
    body: int = 0


class _File(Struct, frozen=True):
    conditions: dict[str, Circumstance]
    protection: dict[str, int]


_FILE = data.load("d6/conditions.toml", _File)
KNOWN = {name: replace(row, name=name) for name, row in _FILE.conditions.items()}
# These are not circumstances. They act through `bonuses`, and Prone in an attack's difficulty.
_OTHERS = {name: name for name in (PRONE, *(name for name, row in ABILITIES.items() if row.lasts))} | {"Enraged": RAGE}
SPELLINGS = _OTHERS | {spelling.capitalize(): name for name, row in KNOWN.items() for spelling in (name, *row.also)}
_OTHERS_BY_SPELLING = {squash(spelling): name for spelling, name in _OTHERS.items()}
_BY_SPELLING = {squash(spelling): KNOWN[name] for spelling, name in SPELLINGS.items() if name in KNOWN}
_BODIES = {
    squash(spelling): dice for door, dice in _FILE.protection.items() for spelling in (door, door.removesuffix(" door"))
}
_COVER_AND_BODY = re.compile(r"(.*cover)(?:behind|by|body)?(?:an?)?(.+)")


@lru_cache(1024)  # Every roll asks about the same few names.
def circumstance(name: str) -> Circumstance | None:
    """Read a condition's name, which for cover may go on to its body: `half cover metal door`, `half cover 3D`."""
    if known := _BY_SPELLING.get(squash(name)):
        return known
    found = _COVER_AND_BODY.fullmatch(squash(name))
    if found is None or found[1] not in _BY_SPELLING:
        return None
    if found[2] in _BODIES:
        return replace(_BY_SPELLING[found[1]], body=_BODIES[found[2]])
    if dice := re.fullmatch(r"([1-9][0-9]?)d", found[2]):
        return replace(_BY_SPELLING[found[1]], body=int(dice[1]))
    return None


def spelled(typed: str) -> str | None:
    """Spell a condition as cards do, if it is one that acts."""
    if other := _OTHERS_BY_SPELLING.get(squash(typed)):
        return other
    meant = circumstance(typed)
    if meant is None:
        return None
    if meant.body:
        return f"{meant.name} (body {meant.body}D)"
    return meant.name


def worst(kind: Kind, *characters: D6Character, scene: Circumstance | None = None) -> Circumstance | None:
    """Find the condition of a kind that adds most to a difficulty, among the scene's and these characters'."""
    found = scene if scene and scene.kind == kind else None
    for who in characters:
        for condition in who.conditions:
            meant = circumstance(condition.name)
            if meant and meant.kind == kind and (found is None or meant.dice > found.dice):
                found = meant
    return found


def end(who: D6Character, *kinds: Kind) -> D6Outcome:
    """End every condition of these kinds. Whatever spoils an aim also uses up a power that is for one action."""
    if not who.conditions and not who.rounds_aimed:
        return Outcome(who)
    names = [held.name for held in who.conditions if (meant := circumstance(held.name)) and meant.kind in kinds]
    if "aim" in kinds:
        names += [held.name for held in who.conditions if held.name in powers.FOR_ONE_ACTION]
    outcome = conditions.lose(who, *names)
    if "aim" in kinds and who.rounds_aimed:
        return replace(outcome, who=replace(outcome.who, rounds_aimed=0))
    return outcome


def impose(who: D6Character, condition: Condition) -> D6Outcome:
    """Put a condition on a character in place of any of its kind, saying so if it will do nothing."""
    outcome = Outcome(who)
    if meant := circumstance(condition.name):
        outcome = Outcome(end(who, meant.kind).who)
    outcome = outcome.then(conditions.impose, condition)
    if spelled(condition.name) is None and condition.exposure is None:
        return outcome.noting(Reminded(condition.name, "Only a note: it changes no dice."))
    return outcome


def leave_the_scene(who: D6Character) -> D6Outcome:
    """End what belongs to one place and one fight. Blindness goes with the character."""
    return end(who, "cover", "smoke", "darkness", "posture", "facing", "aim")
