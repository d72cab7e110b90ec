"""The words for Force powers, their points and their committed dice."""

from bot.cards.text import bold, dotted, escape
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.rules.common.typed import counted, possessive
from bot.rules.ffg.force import events
from bot.rules.ffg.force.points import price_of_pips


@wording(public=["power", "target", "needs", "silhouette"])
def _used(event: events.ForceUsed, about: About) -> Words:
    power = escape(event.power)
    if event.needs > 1:
        power += f" (needs {event.needs})"
    if event.target and escape(event.target) != about.name:
        power = f"{power or 'The Force'} on {escape(event.target)}"
    text = power
    if event.silhouette:
        text += f", with an object of silhouette {event.silhouette}"
    if event.combined and power:  # A check's card has no line to spare.
        return Words(text, brief=Brief(changes=(Change(power),)), logged=power)
    return Words(text, brief=Brief(context=(power,)), logged=power)


def _conflict(amount: int) -> str:
    if amount:
        return f"{amount} Conflict"
    return ""


def _summary(so_far: events.SoFar) -> Brief:
    """Say all that a roll has cost in one line, which takes the place of the last."""
    parts = [f"{count} {colour} used" for colour, count in (("light", so_far.light), ("dark", so_far.dark)) if count]
    if so_far.points and parts:
        parts.append(f"{so_far.points} spent")
    elif so_far.points:
        parts.append(f"{counted(so_far.points, 'Force point')} spent")
    text = f"▸ {dotted([*parts, _conflict(so_far.conflict)])}"
    return Brief(text=text, topic="force", outdates=("force",), has_working=True)


@wording(public=["count", "conflict", "so_far"])
def _pips_taken(event: events.PipsTaken, about: About) -> Words:
    used = f"{event.count} {event.colour} used"
    brief = Brief(has_working=True) if about.in_attack else _summary(event.so_far)
    return Words(dotted([f"▸ {bold(used)}", price_of_pips(event)]), about.headline(used), Rank.ROUTINE, brief=brief)


@wording(public=["name", "points", "conflict", "so_far"])
def _spent(event: events.ForceSpent, about: About) -> Words:
    points = ""
    if event.points and "Force point" not in event.name:
        points = counted(event.points, "Force point")
    brief = _summary(event.so_far)
    if about.in_attack and event.finishes:
        brief = Brief(context=(_conflict(event.so_far.conflict),), has_working=True)
    elif about.in_attack:
        brief = Brief(has_working=True)
    text = dotted([f"▸ {bold(event.name)}", points, _conflict(event.conflict)])
    return Words(text, about.headline(escape(event.name)), Rank.ROUTINE, brief=brief)


@wording(public=["name", "dice"])
def _committed(event: events.DiceCommitted, about: About) -> Words:
    dice = counted(event.dice, "Force die", "Force dice")
    return Words(f"{dice} committed, until `/condition remove`.", about.headline(escape(event.name)), Rank.ROLL)


@wording(public=["by"])
def _warded(event: events.Warded, about: About) -> Words:
    ward = f"{possessive(escape(event.by))} Protect"
    return Words(f"{ward} turns some of it aside, and ends.", brief=Brief(changes=(Change(ward),)))
