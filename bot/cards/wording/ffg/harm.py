"""The words for soak, wounds, strain and fallen minions."""

from bot.cards.text import escape
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.cards.wording.ffg.dice import symbol_count
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import events
from bot.rules.ffg.combat.soak import SCALE

_NOUNS = {"wounds": "wound", "strain": "strain", "hull": "hull trauma", "system strain": "system strain"}


def harm(track: str, amount: int) -> str:
    """Write "5 wounds" or "3 strain"."""
    if track == "wounds":
        return counted(amount, "wound")
    return f"{amount} {_NOUNS[track]}"


def _blow(event: events.Struck) -> str:
    """Write the part of a hit's sum that comes from the attacker."""
    cause = ""
    if event.cause:
        cause = f"{escape(event.cause)}: "
    if not event.successes:
        return f"{cause}{event.damage}"
    sign = "+" if event.successes > 0 else "−"
    return f"{cause}{event.damage} {sign} {symbol_count('success', abs(event.successes))}"


@wording(public=["cause", "damage", "successes"])
def _struck(event: events.Struck, about: About) -> Words:
    if about.hidden:
        text = _blow(event)
        if event.successes:
            text += f" = {event.damage + event.successes}"
        text += {"": " damage", "up": f" damage, × {SCALE}", "down": " personal damage"}[event.scaled]
        if not event.taken:
            text += ", to no effect"
        return Words(text, about.headline("no damage"), Rank.ROUTINE)
    blow, noun = _blow(event), "soak" if event.track in ("wounds", "strain") else "armor"
    if event.scaled == "up":
        blow = f"({blow}) × {SCALE}"
    if event.parried:
        blow += f" − {event.parried} turned aside"
    soak, changes = f"{event.soak} {noun}", []
    if event.pierced:
        soak = f"({event.soak} {noun} − {event.pierced} pierced)"
        changes.append(Change(f"{event.pierced} {noun} pierced"))
    working, short = f"{blow} − {soak}", f"{blow} − {event.soak - event.pierced} {noun}"
    if event.scaled == "down":
        working, short = f"({working}) ÷ {SCALE}", f"({short}) ÷ {SCALE}"
        changes.append(Change("personal scale"))
    working += f" = **{harm(event.track, event.taken)}**"
    short += f" = **{event.taken}**"
    if event.times != 1:
        working += f" for each of {event.times}: {event.taken * event.times}"
        short += f" × {event.times}"
    if event.cortosis:
        working += "\nCortosis stops Pierce and Breach."
        changes.append(Change("Cortosis", "stops piercing"))
    brief = Brief(text=short, changes=tuple(changes), has_working=True)
    return Words(working, about.headline("no damage"), Rank.ROUTINE, brief=brief)


@wording()
def _ion_harmless(event: events.IonHarmless, about: About) -> Words:
    text = "Ion harms only droids. If this is one: `/character set stats:droid`."
    return Words(text, about.headline("no damage"), Rank.ROUTINE)


@wording(public=["cause"])
def _harmed(event: events.Harmed, about: About) -> Words:
    if about.hidden:
        track = "strain" if event.was_strain else event.track
        text, brief = "", Brief(track=track.capitalize())
        suffered = "hull trauma" if track == "hull" else track
        if event.cause:
            text = f"{escape(event.cause)}: suffers {suffered}."
            brief = replace(brief, changes=(Change(escape(event.cause), f"({suffered})"),))
        return Words(text, about.headline(about.left_as), Rank.HARM, brief=brief)
    lines, changes = [], []
    if event.cause:
        lines.append(f"{escape(event.cause)}: **{harm(event.track, event.amount)}**")
        changes.append(Change(escape(event.cause), f"({harm(event.track, event.amount)})"))
    if event.was_strain:
        counts = "strain counts as wounds" if event.track == "wounds" else "strain counts as hull trauma"
        lines.append(f"With no strain threshold, {counts}.")
        changes.append(Change(counts))
    brief = Brief(changes=tuple(changes), track=event.track.capitalize())
    return Words("\n".join(lines), harm=(_NOUNS[event.track], event.amount), brief=brief)


@wording(public=["count"])
def _fell(event: events.MinionsFell, about: About) -> Words:
    falls = f"{event.count} {'falls' if event.count == 1 else 'fall'}"
    return Words(f"**{falls}.**", about.headline(about.left_as), Rank.BODY, brief=Brief(note=falls))


@wording(public=["because"])
def _unafraid(event: events.FearIgnored, about: About) -> Words:
    return Words(
        f"{escape(event.because)}: no fear, whatever the dice.", brief=Brief(note=f"no fear ({escape(event.because)})")
    )
