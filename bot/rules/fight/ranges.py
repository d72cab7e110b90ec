"""How far apart two combatants were when one last attacked the other, remembered for the encounter."""

from bot.rules.common.values import replace
from bot.rules.fight.combatant import MOST_RANGES, C, Combatant, Range


def remembered_range(attacker: Combatant, target: Combatant) -> str | None:
    """Return the latest range band between the two, if there is one."""
    latest = _latest(attacker, target)
    return latest.band if latest else None


def remember_range(attacker: C, target: Combatant, band: str) -> C:
    """Note the target and the range of an attack.

    Only the attacker is changed, so that a miss never stands in the way of undoing something done to its target.
    """
    latest = _latest(attacker, target)
    attacker = replace(attacker, last_target=target.id)
    if not band or (latest is not None and latest.band == band):
        return attacker
    others = tuple(known for known in attacker.ranges if known.to != target.id)
    return replace(
        attacker, ranges=(*others, Range(target.id, band, latest.version + 1 if latest else 1))[-MOST_RANGES:]
    )


def forget_ranges(who: C) -> C:
    """Forget every range, as an encounter ends."""
    return replace(who, ranges=(), place=None, last_target=0)


def _latest(one: Combatant, other: Combatant) -> Range | None:
    ours, theirs = _noted(one, other), _noted(other, one)
    if ours is None or (theirs is not None and theirs.version > ours.version):
        return theirs
    return ours


def _noted(by: Combatant, to: Combatant) -> Range | None:
    for known in by.ranges:
        if known.to == to.id:
            return known
    return None
