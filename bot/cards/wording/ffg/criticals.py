"""The words for Critical Injuries: suffering them, and healing them."""

from bot.cards.card import Colour
from bot.cards.text import bold, escape, first_sentence, prose, signed
from bot.cards.wording.base import About, Brief, Change, Rank, Words, wording
from bot.rules.common.typed import counted
from bot.rules.ffg import events
from bot.rules.ffg.notation import DIFFICULTIES

SEVERITIES = {purples: name for name, purples in DIFFICULTIES.items() if purples}
_CAUSES = {
    "rolled": "Critical",
    "bought": "Critical",
    "threshold": "Automatic critical, from wounds",
    "bleeding": "Critical, from Bleeding Out",
    "hazard": "Critical, from a hazard",
    "collision": "Critical, from a collision",
    "crippled": "Automatic critical, from hull trauma",
}


def _sum(event: events.CriticalRolled, by_hand: str) -> str:
    terms = "".join(f" {signed(amount)} {escape(name)}" for name, amount in event.modifiers)
    roll = f"d100 {event.roll}{by_hand}{terms}"
    if event.total != event.roll + sum(amount for _, amount in event.modifiers):
        return f"{roll}, raised to **{event.total}**"
    if terms:
        return f"{roll} = **{event.total}**"
    return roll


@wording(public=["total", "name", "effect", "decide"])
def _critical(event: events.CriticalRolled, about: About) -> Words:
    """Word a Critical Injury: the roll, then the result and what it does."""
    by_hand = ""
    if event.by_hand:
        by_hand = " (entered by hand)"
    severity = ""
    if event.severity in SEVERITIES:
        severity = f" ({SEVERITIES[event.severity]})"
    roll, changes = f"{event.total}{by_hand}", []
    if not about.hidden:  # The sum would give away ranks of Durable.
        roll = _sum(event, by_hand)
        changes = [Change(f"{escape(name)} {signed(amount).replace(' ', '')}") for name, amount in event.modifiers]
    if event.by_hand:
        changes.append(Change("d100 by hand"))
    effect, mark = prose(event.effect), "💥" if event.on_craft else "🩸"
    lines = [f"{_CAUSES[event.cause]}: {roll}", f"{mark} {bold(event.name)}{severity}: {effect}"]
    if event.decide:
        lines.append(f"⚠️ {prose(event.decide)}")
        effect += " " + prose(first_sentence(event.decide))
    kind = "automatic critical" if event.cause in ("threshold", "bleeding", "crippled") else "critical"
    brief = Brief(
        text=f"{mark} {bold(event.name)} ({kind} {event.total}): {effect}",
        under_title=f"{mark} **{kind.capitalize()} {event.total}**{severity}: {effect}",
        changes=tuple(changes),
        has_working=True,
    )
    return Words("\n".join(lines), about.headline(escape(event.name)), Rank.BODY, Colour.GRAVE, brief=brief)


@wording()
def _minion_critical(event: events.MinionCritical, about: About) -> Words:
    text = f"{about.terms.injury_mark} A critical {about.terms.minion_lost}."
    return Words("A critical drops one minion, with no roll.", brief=Brief(text=text))


@wording()
def _returned(event: events.CriticalReturned, about: About) -> Words:
    reason = "No minion is left standing" if event.nobody_left else "No damage got past soak"
    return Words(f"{reason}, so there is no critical, and its cost comes back.")


@wording(public=["name"])
def _injury_healed(event: events.InjuryHealed, about: About) -> Words:
    healed = "repaired" if event.on_craft else "healed"
    text = f"{bold(event.name)} is {healed}{', though its effect is permanent' if event.permanent else ''}."
    brief = Brief(text=text, under_title="Its effect is permanent." if event.permanent else "")
    return Words(text, about.headline(f"{escape(event.name)} {healed}"), Rank.BODY, Colour.GOOD, brief=brief)


@wording(public=["name", "rounds_left"])
def _counted_down(event: events.CountedDown, about: About) -> Words:
    fate = f"{counted(event.rounds_left, 'round')} left to heal it" if event.rounds_left else "time has run out"
    return Words(f"⚠️ {bold(event.name)}: {fate}.")


@wording(public=["tries", "passes"])
def _convalesced(event: events.Convalesced, about: About) -> Words:
    return Words(f"Resilience against injuries: {event.passes} of {counted(event.tries, 'check')} passed.")
