"""Characters' names, which need differ only among those who are on stage together."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count

from bot.rules.common import limits
from bot.rules.common.typed import fold
from bot.rules.fight.combatant import C, Combatant
from bot.rules.fight.squads import NUMBERED


def labelled(characters: Iterable[C]) -> dict[str, C]:
    """Give each character a name of their own to type: "Guards", or "Guards (Docks)" for a namesake offstage."""
    everyone = list(characters)
    namesakes = Counter(fold(who.name) for who in everyone)
    taken = set(namesakes)
    labels = {}
    for who in everyone:
        label = who.name
        if who.offstage and namesakes[fold(who.name)] > 1:
            label = next(each for each in _labels_for(who) if fold(each) not in taken)
            taken.add(fold(label))
        labels[label] = who
    return labels


def _labels_for(who: Combatant) -> Iterator[str]:
    place = who.scene or "offstage"
    yield f"{who.name} ({place})"
    yield from (f"{who.name} ({place} #{nth})" for nth in count(2))


def will_meet(one: Combatant, other: Combatant) -> bool:
    """Tell whether two characters are on stage together, or are prepared so that they would come on together."""
    if one.sent_off or other.sent_off:
        return False
    return _waits_under(one) == _waits_under(other)


def _waits_under(who: Combatant) -> str:
    return who.scene if who.offstage else ""


def numbered(name: str, others: Iterable[Combatant], first: int) -> Iterator[str]:
    """Count up through "Guard 1", "Guard 2" and so on, leaving out the names that others have."""
    taken = {fold(who.name) for who in others}
    return (f"{name} {nth}" for nth in count(first) if fold(f"{name} {nth}") not in taken)


def apart_from(name: str, others: Iterable[Combatant]) -> str:
    """Add a number to a name that is taken: a second "Guards" is "Guards 2", and so is a second "Guards 1"."""
    stem, nth = (found[1], int(found[2])) if (found := NUMBERED.fullmatch(name)) else (name, 1)
    room = limits.NAME_LENGTH - len(f" {nth + limits.CHARACTERS}")
    return next(numbered(stem[:room].rstrip(), others, nth + 1))


def first_repeated(characters: Iterable[Combatant]) -> Combatant | None:
    """Find someone on stage whose name another there has too."""
    seen: dict[str, Combatant] = {}
    on_stage = (who for who in characters if not who.offstage)
    return next((first for who in on_stage if (first := seen.setdefault(fold(who.name), who)) is not who), None)
