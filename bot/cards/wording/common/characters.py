"""The words for changes to a sheet, and to how a character stands."""

from bot.cards.text import bold, escape, mention, prose
from bot.cards.wording.base import NOTHING, About, Brief, Rank, Words, secret_wording, wording
from bot.rules.common import events
from bot.rules.common.typed import capitalised, counted
from bot.rules.fight import belongings
from bot.rules.fight.supplies import SupplyUsed


@wording(public=["detail"])
def _sheet(event: events.SheetChanged, about: About) -> Words:
    detail = escape(event.detail)
    differences = [*map(_difference, event.differences), *[f"…and {event.more} more"] * bool(event.more)]
    headline, text = {
        "created": ("ready", ""),
        "imported": ("imported", ""),
        "updated": ("sheet updated", "The new sheet is in place, and all harm is kept."),
        "set": ("sheet updated", "\n".join(differences) or f"Set {detail}"),
        "armed": (f"{detail} in hand", ""),
        "disarmed": (f"{detail} removed", ""),
        "renamed": ("renamed", f"Was {detail}."),
        "removed": ("removed", "No longer at the table."),
        "chosen": ("your character", "Meant whenever you name nobody."),
    }[event.how]
    if about.hidden:  # Anyone can see a weapon taken up or put away, but none of the stats that were set.
        return Words("", about.headline(headline), Rank.FRAME, brief=NOTHING)
    logged = {"set": detail or ", ".join(differences[:3]), "updated": "imported again", "renamed": f"was {detail}"}.get(
        event.how, ""
    )
    moves_a_track = any(each.name.endswith(("threshold", "Count", "Kind")) for each in event.differences)
    brief = Brief(text=text, whole_state=moves_a_track or event.how in ("created", "imported", "updated"))
    return Words(text, about.headline(headline), Rank.FRAME, brief=brief, logged=logged)


@secret_wording
def _supply(event: SupplyUsed, _: About) -> Words:
    note = f"{escape(belongings.amount_of(event.name, event.left))} left"
    if event.was_none:
        note = f"⚠️ had no {escape(belongings.plural(event.name))} left"
    return Words(f"{capitalised(note)}.", brief=Brief(note=note))


def _difference(difference: events.Difference) -> str:
    """Write "Agility 3 → 4", "Added Dodge 1" or "Removed Comlink"."""
    name, was, now = difference.name, difference.was, difference.now
    if was is None:
        return escape(f"Added {name} {now}".rstrip())
    if now is None:
        return escape(f"Removed {name} {was}".rstrip())
    return escape(f"{name} {was or '–'} → {now or '–'}")


@wording(public=["player"])
def _transferred(event: events.Transferred, about: About) -> Words:
    return Words(f"Now played by {mention(event.player)}.", about.headline("handed over"), Rank.FRAME)


@wording(public=["name", "rounds"])
def _gained(event: events.ConditionGained, about: About) -> Words:
    lasting = ""
    if event.rounds:
        lasting = f" for {counted(event.rounds, 'round')}"
    gained = escape(event.name) + lasting
    return Words(f"Now {bold(event.name)}{lasting}.", about.headline(gained), Rank.ROUTINE, brief=Brief(note=gained))


@wording(public=["name"])
def _ended(event: events.EffectEnded, about: About) -> Words:
    ends = f"{escape(event.name)} ends"
    return Words(f"{ends}.", about.headline(ends), Rank.ROUTINE, brief=Brief(note=ends))


@wording(public=["weapon"])
def _dropped(event: events.Dropped, about: About) -> Words:
    """Word a dropped weapon. It is the title only when nothing else has happened, as after a disarming shot."""
    text, note = "Drops whatever was in hand.", "drops what is held"
    if event.weapon:
        text, note = f"Drops {bold(event.weapon)}.", f"drops {escape(event.weapon)}"
    return Words(text, about.headline(note), Rank.NONE, brief=Brief(note=note))


@wording(public=["state"])
def _became(event: events.Became, about: About) -> Words:
    if event.state:
        return Words("", about.headline(escape(event.state)), Rank.STATE)
    recovered = about.terms.recovered
    return Words(about.terms.recovered_in_full, about.headline(recovered), Rank.STATE, brief=Brief(note=recovered))


@wording(public=["reason"])
def _fate(event: events.FateDecided, about: About) -> Words:
    text = f"The GM's word: {escape(event.reason)}" if event.reason else "By the GM's word."
    fate = "survives" if event.survives else about.terms.dead
    return Words(text, about.headline(fate), Rank.FRAME, brief=Brief(text=text, whole_state=True))


@wording(public=["state"])
def _anyway(event: events.ActedAnyway, about: About) -> Words:
    return Words(
        f"⚠️ {bold(event.state)}: should not be acting now.", brief=Brief(text=f"⚠️ Acts despite {bold(event.state)}")
    )


@wording(public=["name", "effect"])
def _reminded(event: events.Reminded, about: About) -> Words:
    return Words(f"⚠️ {bold(event.name)}: {prose(event.effect)}")
