"""Changing a roll that has been made: rolling its dice again, adding dice, or taking some away."""

import re
from collections import Counter
from typing import Annotated, Any

from msgspec import Struct

from bot.rules.common.declaring import Option
from bot.rules.common.dice import Dice, within_budget
from bot.rules.common.events import Event
from bot.rules.common.limits import STATS_LENGTH
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted, fold, number, quoted
from bot.rules.common.values import replace
from bot.rules.ffg import checks, dice
from bot.rules.ffg.combat import bonuses, footing, making
from bot.rules.ffg.combat.attack import FfgAttack
from bot.rules.ffg.dice import DICE, Die, Faces, Pool, Source, Symbols
from bot.rules.ffg.events import PoolRolled, Rerolled
from bot.rules.ffg.notation import parse_pool, spell
from bot.rules.ffg.play import FfgPlay, FfgRoll
from bot.rules.fight.beats import Beat

MOST_CHANGES = 20  # To one roll, whose card lists them all.

_SPENT = "Symbols have been spent from that roll. Undo that first, and then `/reroll`."
_BY_PLACE = re.compile(r"(?<![a-z])([a-z]++) ?([0-9]+)")


class RerollOptions(Struct, frozen=True):
    """`/reroll`. With none of these, every die is rolled again."""

    dice: Annotated[
        str | None,
        Option("Dice to roll again, by colour and place: y1 p2. With no options, all of them", longest=STATS_LENGTH),
    ] = None
    add: Annotated[str | None, Option("Dice or symbols to add: b, kk")] = None
    remove: Annotated[str | None, Option("Dice to take away: k for any one, k2 for the second")] = None
    talent: str = ""  # The one that allows it.


def _only_dice(text: str, option: str) -> Pool:
    source = parse_pool(text)
    if source.removed != Pool() or source.pool.added != Symbols():
        raise Refusal(f"`{option}` takes dice, as in `y1 p2` or `gg`, and {quoted(text)} has something else.")
    return source.pool


def _places(faces: Faces, die: Die, needed: int) -> list[int]:
    """List where the dice of one kind lie, refusing if there are too few."""
    places = [place for place, (kind, _) in enumerate(faces) if kind == die]
    if len(places) < needed:
        raise Refusal(f"That roll has {counted(len(places), f'{die} die', f'{die} dice')}, not {needed}.")
    return places


def _named(faces: Faces, text: str, option: str, throw: Dice) -> set[int]:
    """Find dice by colour and place, as in `y1 p2`. Those named by colour alone, as in `gg`, are picked by chance."""
    typed = fold(text).replace(",", " ")
    chosen: set[int] = set()
    if not _BY_PLACE.sub("", typed).strip() and typed.strip():
        for word, digits in _BY_PLACE.findall(typed):
            kinds = _only_dice(word, option).counts
            if sum(kinds.values()) != 1:
                raise Refusal(f"{quoted(word + digits)} is not one die. Name each by colour and place: `y1 p2`.")
            nth = number(digits, "A die's place", low=1)
            chosen.add(_places(faces, next(iter(kinds)), nth)[nth - 1])
        return chosen
    for die, count in _only_dice(text, option).counts.items():
        places = _places(faces, die, count)
        while len(places) > count:
            del places[throw(len(places)) - 1]
        chosen.update(places)
    return chosen


def _pool_of(faces: Faces, added: Symbols) -> Pool:
    counts: dict[str, Any] = dict(Counter(die for die, _ in faces))
    return Pool(**counts, added=added)


def _name_at(faces: Faces, place: int) -> str:
    """Name a die as it is typed: "y2" for the second yellow."""
    die = faces[place][0]
    letter = spell(Source("", _pool_of((faces[place],), Symbols()))).removeprefix("1")
    return f"{letter}{_places(faces, die, 1).index(place) + 1}"


def change(thrown: PoolRolled, options: RerollOptions, throw: Dice) -> tuple[PoolRolled, Rerolled]:
    """Change a roll. Places are those that the dice had before anything was changed."""
    if thrown.by_hand:
        raise Refusal("That roll was entered by hand, so I do not know its dice. Undo it, or enter it again.")
    faces = thrown.faces
    gone, again, extra, named = set[int](), set[int](), Pool(), ""
    if options.remove is not None:
        gone = _named(faces, options.remove, "remove", throw)
    if options.add is not None:
        source = parse_pool(options.add)
        if source.removed != Pool():
            raise Refusal("To take a setback die away, use `remove:k`.")
        extra = source.pool
    if options == RerollOptions(talent=options.talent) or fold(options.dice or "") in ("all", "same"):
        again, named = set(range(len(faces))), "all"
    elif options.dice is not None:
        again = _named(faces, options.dice, "dice", throw) - gone
        named = " ".join(_name_at(faces, place) for place in sorted(again))
    within_budget(len(faces) - len(gone) + sum(extra.counts.values()))

    kept = []
    for place, (die, face) in enumerate(faces):
        if place not in gone:
            kept.append((die, dice.roll_one(die, throw) if place in again else face))
    now = tuple(sorted([*kept, *dice.roll(extra, throw)[0]], key=lambda pair: DICE.index(pair[0])))
    pool = _pool_of(now, thrown.pool.added + extra.added)
    symbols = Symbols.on("".join(face for _, face in now)) + pool.added
    removed = _pool_of(tuple(faces[place] for place in gone), Symbols())
    return replace(thrown, pool=pool, faces=now, symbols=symbols), Rerolled(
        named, extra, removed, thrown.symbols, options.talent
    )


def upgraded(thrown: PoolRolled, source: Source, throw: Dice) -> PoolRolled:
    """Give a roll that has been made a source's upgrades to its difficulty."""
    faces = thrown.faces
    for _ in range(source.upgrade_difficulty):
        faces = dice.upgrade_rolled(faces, throw)
    pool = _pool_of(faces, thrown.pool.added)
    symbols = Symbols.on("".join(face for _, face in faces)) + pool.added
    return replace(thrown, sources=(*thrown.sources, source), pool=pool, faces=faces, symbols=symbols)


def require_changeable(thrown: PoolRolled | None, changes: int) -> PoolRolled:
    """Refuse a roll that has no narrative dice, or has been changed too often."""
    if thrown is None:
        raise Refusal("`/reroll` changes narrative dice, and your last roll had none. Click Roll again.")
    if changes >= MOST_CHANGES:
        raise Refusal(f"That roll has been changed {MOST_CHANGES} times, which is the limit. Roll afresh.")
    return thrown


def retold(story: tuple[Beat, ...], thrown: PoolRolled, how: Rerolled | None, *verdict: Event) -> tuple[Beat, ...]:
    """Put a changed roll in the place of the old one, with an attack's new `verdict`, and say how it was changed."""
    replacing: dict[type, Event] = {PoolRolled: thrown, **{type(event): event for event in verdict}}
    beats = []
    for beat in story:
        events = tuple(replacing.get(type(event)) or event for event in beat.events)
        if how is not None and any(event is thrown for event in events):
            events += (how,)
        beats.append(replace(beat, events=events))
    return tuple(beats)


def of_check(play: FfgPlay, roll: FfgRoll, options: RerollOptions) -> FfgRoll:
    """Change a kept check, unless something has come of it."""
    before = require_changeable(roll.thrown, roll.changes)
    if roll.options is None and not before.by_hand and not (roll.force and roll.force.is_untouched):
        raise Refusal("That roll has been applied. Undo it, and make it again.")
    if roll.purse not in (None, checks.purse_of(before.symbols)) and not before.by_hand:
        raise Refusal(_SPENT)
    if roll.listeners is not None:
        raise Refusal("That speech has been heard. Undo that first, and then `/reroll`.")
    thrown, how = change(before, options, play.rulings.dice)
    play.tell(thrown, how, about=roll.story[0].subject)
    story, purse = retold(roll.story, thrown, how), checks.purse_of(thrown.symbols)
    return replace(roll, story=story, purse=purse, thrown=thrown, changes=roll.changes + 1)


def of_attack(play: FfgPlay, attack: FfgAttack, options: RerollOptions) -> FfgAttack:
    """Change an attack's roll, unless something has come of it. A miss can become a hit, and a hit a miss."""
    if attack.state == "landed":
        raise Refusal("That attack has been applied. Click its Undo, which leaves it waiting, and then `/reroll`.")
    if attack.state == "discarded":
        raise Refusal("That attack was discarded.")
    if attack.is_spent_from:
        raise Refusal(_SPENT)
    thrown, how = change(require_changeable(attack.thrown, attack.changes), options, play.rulings.dice)
    changed = footing.with_stray_hit(play, replace(making.scored(attack, thrown), changes=attack.changes + 1))
    if play.lead_in:  # It has strayed, and nothing else is recorded that would say so.
        play.note(attack.attacker_id)
    verdict = making.announced(changed)
    play.tell(verdict, thrown, how, about=attack.attacker)
    return replace(changed, story=retold(attack.story, thrown, how, verdict, bonuses.damage_added(changed)))
