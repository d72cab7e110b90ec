"""How a character stands, in full or at a glance."""

from bot.cards.card import Colour
from bot.cards.terms import terms_for
from bot.cards.text import bar, bold, dotted, escape, prose
from bot.cards.wording.ffg.criticals import SEVERITIES
from bot.rules.common.typed import counted
from bot.rules.ffg.injuries import STEP
from bot.rules.fight.vitals import Ailment, Gauge, Health, Status, Vitals

COLOURS: dict[Health, Colour] = {
    "unhurt": Colour.GOOD,
    "hurt": Colour.WARNING,
    "badly hurt": Colour.BAD,
    "down": Colour.GRAVE,
    "dead": Colour.FINAL,
}
MARKS: dict[Health, str] = {"unhurt": "🟢", "hurt": "🟡", "badly hurt": "🟠", "down": "🔴", "dead": "💀"}


def health_word(vitals: Vitals) -> str:
    """Give the vague word that stands in for hidden numbers."""
    return terms_for(vitals).health[vitals.health]


def marked(name: str, vitals: Vitals | None) -> str:
    """Write a name in bold, after a mark of their health if that is known."""
    return f"{MARKS[vitals.health]} {bold(name)}" if vitals else bold(name)


def _status(status: Status, *, hidden: bool) -> str:
    if status.amount is None or (hidden and status.secret):
        return escape(status.name)
    return f"{escape(status.name)} {counted(status.amount, status.unit) if status.unit else status.amount}"


def left_as(vitals: Vitals) -> str:
    """Say how a character stands in a few words that give no hidden number away."""
    return _standing(vitals) or escape(vitals.state or vitals.level) or health_word(vitals)


def _standing(vitals: Vitals) -> str:
    if vitals.standing is None:
        return ""
    return "{} of {} {}".format(*vitals.standing, terms_for(vitals).standing)


def condition(vitals: Vitals, *, hidden: bool) -> list[str]:
    """List the words for how hurt a character is. With the tracks hidden, a vague one stands in for them."""
    words = [_standing(vitals), bold(vitals.state) if vitals.state else "", escape(vitals.level)]
    if hidden and not any(words):
        return [health_word(vitals)]
    return list(filter(None, words))


def states(vitals: Vitals, *, hidden: bool) -> list[str]:
    """List everything but the tracks and the injuries."""
    return [*condition(vitals, hidden=hidden), *(_status(status, hidden=hidden) for status in vitals.statuses)]


def _next_critical(injuries: tuple[Ailment, ...]) -> str:
    unhealed = sum(bool(injury.severity) for injury in injuries)
    if unhealed:
        return f"next critical +{STEP * unhealed}"
    return "healed, but permanent"


def _injury_mark(injury: Ailment, vitals: Vitals) -> str:
    terms = terms_for(vitals)
    return terms.injury_mark if injury.effect else terms.spent_injury_mark


def injury_name(injury: Ailment, vitals: Vitals) -> str:
    """Name an injury, after its mark."""
    return f"{_injury_mark(injury, vitals)} {escape(injury.name)}"


def _injury_names(vitals: Vitals) -> str:
    if not vitals.injuries:
        return ""
    names = ", ".join(injury_name(injury, vitals) for injury in vitals.injuries)
    return f"{names} ({_next_critical(vitals.injuries)})"


def figure(gauge: Gauge) -> str:
    """Write "Wounds 8/12"."""
    return f"{escape(gauge.label)} {gauge.value}/{gauge.maximum}"


def track(gauge: Gauge) -> str:
    """Write a track with its bar."""
    return f"{figure(gauge)} {bar(gauge.value, gauge.maximum)}"


def _tracks_and_states(vitals: Vitals, *, hidden: bool) -> list[str]:
    tracks = [] if hidden else map(track, vitals.gauges)
    return list(filter(None, [*tracks, dotted(states(vitals, hidden=hidden))]))


def lines(vitals: Vitals, *, hidden: bool) -> list[str]:
    """Write the tracks with their bars, the states, and the injuries' names."""
    return list(filter(None, [*_tracks_and_states(vitals, hidden=hidden), _injury_names(vitals)]))


def glance(vitals: Vitals, *, hidden: bool) -> list[str]:
    """Write the same without bars, for a list of many."""
    tracks = [] if hidden else map(figure, vitals.gauges)
    return list(filter(None, [dotted([*tracks, *states(vitals, hidden=hidden)]), _injury_names(vitals)]))


def _injury_in_full(injury: Ailment, vitals: Vitals) -> str:
    mark, severity = _injury_mark(injury, vitals), SEVERITIES.get(injury.severity, "healed")
    if injury.effect:
        return f"{mark} {bold(injury.name)} ({severity}): {prose(injury.effect)}"
    return f"{mark} {escape(injury.name)} ({severity}): no effect now, but not {terms_for(vitals).healed}."


def in_full(vitals: Vitals, *, hidden: bool) -> list[list[str]]:
    """Write the same with each injury's severity, and its effect while that holds."""
    blocks = [_tracks_and_states(vitals, hidden=hidden)]
    if vitals.injuries:
        each = [_injury_in_full(injury, vitals) for injury in vitals.injuries]
        blocks.append([f"{terms_for(vitals).injuries} ({_next_critical(vitals.injuries)})", *each])
    return blocks
