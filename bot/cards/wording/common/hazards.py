"""The words for falls, and for hazards that last."""

from bot.cards.text import dotted, escape
from bot.cards.wording.base import About, Brief, Rank, Words, wording
from bot.rules.common.typed import capitalised, counted
from bot.rules.d6.events import FallBroken, SuffocationRolled
from bot.rules.fight import hazards
from bot.rules.fight.exposure import AIRLESS

_STATES = {
    "fire": "on fire",
    "acid": "burnt by acid",
    "suffocation": "without air",
    "vacuum": "in vacuum",
    "heat": "in the heat",
    "cold": "in the cold",
}


@wording()
def _exposed(event: hazards.Exposed, about: About) -> Words:
    if about.hidden:  # Leave out the breath, which is their Brawn, and harm that nothing would soak.
        return Words("It acts each round.", about.headline(_STATES[event.kind]), Rank.BODY)
    harm = ""
    if event.strength:
        noun = "wound" if (event.strength, event.harm) == ("1", "wounds") else event.harm
        harm = f"{escape(event.strength)} {escape(noun)} each round"
    breath = ""
    if event.breath:
        breath = f"breath for {counted(event.breath, 'round')}"
    elif event.kind in AIRLESS:
        breath = "no breath left"
    parts = [breath, harm and f"then {harm}"] if event.kind == "suffocation" else [harm, breath]
    return Words(capitalised(dotted(parts)), about.headline(_STATES[event.kind]), Rank.BODY)


@wording()
def _acted(event: hazards.HazardActed, about: About) -> Words:
    name = event.kind.capitalize()
    return Words(f"**{name}**", brief=Brief(context=(name,)))


@wording()
def _goes_on(event: hazards.HazardGoesOn, about: About) -> Words:
    return Words(f"⚠️ **{event.kind.capitalize()}** goes on, with each `/round`.")


@wording()
def _breath(event: hazards.BreathHeld, about: About) -> Words:
    if about.hidden:
        return Words("Holds their breath.", brief=Brief(note="holds their breath"))
    note = f"breath for {counted(event.left, 'more round')}" if event.left else "out of breath"
    return Words(f"{note.capitalize()}.", brief=Brief(note=note))


@wording(public=["height"])
def _fell(event: hazards.Fell, about: About) -> Words:
    """Head the card with what the fall did, which would otherwise give way to the check that broke it."""
    harm = []
    if event.wounds:
        harm.append(counted(event.wounds, "wound"))
    if event.strain:
        harm.append(f"{event.strain} strain")
    if event.damage_points:
        harm.append(counted(event.damage_points, "Damage Point"))
    outcome = about.left_as if about.hidden else ", ".join(harm) or "no damage"
    height = capitalised(f"{escape(event.height)} fall")
    return Words(f"**{height}**", about.headline(outcome), Rank.BODY, brief=Brief(context=(height,)))


@wording(public=["damage"])
def _broken(event: FallBroken, about: About) -> Words:
    if not event.damage:
        return Words("Acrobatics does not break the fall.")
    return Words(f"Acrobatics takes {event.damage} off the damage.")


@wording()
def _suffocating(event: SuffocationRolled, about: About) -> Words:
    if about.hidden:
        return Words("Suffocating.")
    without = f"{counted(event.rounds, 'round')} without air"
    if event.total is None:
        return Words(f"⚠️ {without}. The GM decides, with `/fate`.")
    return Words(f"{without}: 2D is **{event.total}**, {'dies' if event.total < event.rounds else 'lives'}")
