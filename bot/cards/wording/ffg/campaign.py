"""The words for Destiny, Obligation, Duty and Morality as a session begins and ends."""

from bot.cards.text import dotted, escape, signed
from bot.cards.wording.base import About, Brief, Words, secret_wording
from bot.rules.common.typed import possessive
from bot.rules.ffg.campaign import events

_BECAME = {"": "", "dark-sider": "falls to the dark side", "paragon": "now a paragon", "redeemed": "redeemed"}


@secret_wording
def _chart(event: events.ChartRolled, about: About) -> Words:
    result = "not triggered"
    if event.owner:
        result = escape(f"{possessive(event.owner)} {event.entry or event.chart}")
    if event.doubles:
        result += ", doubles"
    line = f"**{event.chart}** {event.roll}: {result}"
    return Words(f"{line} (the party's total is {event.total})", brief=Brief(text=line, has_working=True), logged=line)


@secret_wording
def _morality_rolled(event: events.MoralityRolled, about: About) -> Words:
    if not event.triggered:
        return Words(f"**Morality** {event.roll}: not triggered")
    return Words(f"**Morality** {event.roll}: triggers {escape(', '.join(event.triggered))}")


@secret_wording
def _destiny(event: events.DestinyGathered, about: About) -> Words:
    line = f"**Destiny** {event.light} light, {event.dark} dark"
    working = [line, *(f"{escape(name)} rolled {points} {colour}." for name, colour, points in event.rolls)]
    if event.added:
        working.append(f"Paragons add {event.added} light.")
    if event.turned:
        working.append(f"Dark-siders turn {event.turned} dark.")
    return Words("\n".join(working), brief=Brief(text=line, has_working=True))


@secret_wording
def _shifted(event: events.ThresholdsShifted, about: About) -> Words:
    thresholds = (("wound", event.wounds, event.wounds_by), ("strain", event.strain, event.strain_by))
    moved = [(track, value, signed(by).replace(" ", "")) for track, value, by in thresholds if by]
    text = "\n".join(f"This session's {track} threshold is {value} ({by})." for track, value, by in moved)
    return Words(text, brief=Brief(context=tuple(f"{track} threshold {value} ({by})" for track, value, by in moved)))


@secret_wording
def _restored(event: events.ThresholdsRestored, about: About) -> Words:
    return Words("Thresholds are back to normal.")


@secret_wording
def _morality_changed(event: events.MoralityChanged, about: About) -> Words:
    change = f"Morality {event.before} → {event.after}"
    working = f"d10 {event.roll}"
    if event.conflict:
        working += f" − {event.conflict} Conflict"
    if event.doubled:
        working += ", doubled"
    line = f"{change} ({working})"
    became = _BECAME[event.became]
    return Words(dotted([line, became]), brief=Brief(text=line, note=became), logged=f"{about.name}: {change}")


@secret_wording
def _conflict_cleared(event: events.ConflictCleared, about: About) -> Words:
    return Words(f"{event.conflict} Conflict cleared: has no Morality")


@secret_wording
def _contribution(event: events.ContributionRose, about: About) -> Words:
    return Words(f"**Contribution rank {event.rank}**: Duty {event.duty} → 0")
