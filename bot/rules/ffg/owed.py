"""Dice that are owed: a passed boost, a setback, an upgrade. Each joins the right check by itself, once."""

from collections import Counter
from collections.abc import Callable

from bot.rules.common.typed import capitalised
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source
from bot.rules.ffg.effects import OWED, Owed
from bot.rules.ffg.play import FfgPlay
from bot.rules.ffg.sheet import MOST_OWED, FfgCharacter, FfgOutcome
from bot.rules.fight.combatant import Outcome
from bot.rules.fight.vitals import Status

NEXT_ALLY = "next-ally"  # Its giver holds it, since nobody knows yet whose it will be.


def give(who: FfgCharacter, key: str, giver: str, count: int = 1) -> FfgOutcome:
    """Owe dice to a character. Past the limit, the oldest lapse."""
    owed = (*who.owed, *[Owed(key, giver)] * count)
    return Outcome(replace(who, owed=owed[-MOST_OWED:]))


def drop(who: FfgCharacter, gone: Callable[[Owed], bool]) -> FfgOutcome:
    """Take away dice that have been used, or have lapsed."""
    if not who.owed:
        return Outcome(who)
    return Outcome(replace(who, owed=tuple(owed for owed in who.owed if not gone(owed))))


def use_own(who: FfgCharacter) -> FfgOutcome:
    """Use up what was owed to a character's next check."""
    return drop(who, lambda owed: owed.key != NEXT_ALLY)


def _givers(play: FfgPlay, who: FfgCharacter) -> list[FfgCharacter]:
    """List the allies who have left a boost for whoever rolls next."""
    owing = [other for other in play.combatants.values() if other.owed and other.is_present]
    if who.offstage or not owing:
        return []
    allies = [other for other in owing if other.side == who.side and other.id != who.id]
    return [ally for ally in allies if any(owed.key == NEXT_ALLY for owed in ally.owed)]


def from_allies(play: FfgPlay, who: FfgCharacter) -> list[Source]:
    """Return the boosts that allies have left for whoever rolls next."""
    return [owed.dice.source() for ally in _givers(play, who) for owed in ally.owed if owed.key == NEXT_ALLY]


def use_allies(play: FfgPlay, who: FfgCharacter) -> None:
    """Take those boosts from the allies who left them."""
    for ally in _givers(play, who):
        play.put(drop(ally, lambda owed: owed.key == NEXT_ALLY).who)


def start_counting(who: FfgCharacter) -> FfgOutcome:
    """Note that a turn has begun, so that its end lapses what lasts through one."""
    if not who.owed:
        return Outcome(who)
    return Outcome(
        replace(who, owed=tuple(replace(owed, counting=OWED[owed.key].lasts == "turn") for owed in who.owed))
    )


def name_of(owed: Owed) -> str:
    """Name an owed die as `/status` shows it."""
    if owed.key == NEXT_ALLY:
        return "Boost for next ally"
    return capitalised(owed.name)


def statuses(who: FfgCharacter) -> list[Status]:
    """List what is owed, for a card."""
    return [Status(times(name, count)) for name, count in Counter(map(name_of, who.owed)).items()]


def times(name: str, count: int) -> str:
    """Write "boost", or "boost ×2"."""
    if count == 1:
        return name
    return f"{name} ×{count}"
