"""What hazards have in common in both games: how one that lasts begins, uses up breath, and ends."""

import re
from collections.abc import Mapping
from typing import Annotated

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.declaring import Option
from bot.rules.common.events import Event, Fact
from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import find, fold
from bot.rules.common.values import replace
from bot.rules.fight import conditions
from bot.rules.fight.combatant import C, Combatant, Condition, Outcome
from bot.rules.fight.exposure import AIRLESS, Exposure, Hazard, Lasting

Examples = Mapping[str, str]
"""Things that a hazard can be, each with its `amount`."""


class Exposed(Fact, tag="exposed"):
    """A hazard began, which will deal its `strength` in `harm` each round. In D6 that is damage, to be resisted."""

    kind: Lasting
    strength: str
    harm: str
    breath: int = 0


class HazardActed(Fact, tag="hazard-acted"):
    """A hazard had its round. The events after it say what it did."""

    kind: Lasting


class HazardGoesOn(Fact, tag="hazard-goes-on"):
    """A hazard has not ended, though no turns are being taken in which it could act."""

    kind: Lasting


class BreathHeld(Fact, tag="breath-held"):
    """A round went by on a held breath."""

    kind: Lasting
    left: int


class Fell(Fact, tag="fell"):
    """A character fell from a `height`. The harm is the sum of what the events after it tell."""

    height: str
    wounds: int = 0
    strain: int = 0
    damage_points: int = 0


class HazardOptions(Struct, frozen=True, kw_only=True):
    """`/hazard`."""

    kind: Annotated[Hazard, Option("All but a fall go on each round, until they are ended")]
    amount: Annotated[
        str | None,
        Option("A fall's range band, or in D6 metres. Otherwise the harm each round: 3, or in D6 2D", "hazard amounts"),
    ] = None
    rolled: Annotated[str | None, Option("What real dice showed for the check that breaks a fall")] = None
    breath: Annotated[
        int | None, Option("Suffocation and vacuum: rounds of breath held; from the sheet if left out")
    ] = None

    def validate(self) -> None:
        """Refuse an option that means nothing for this kind of hazard."""
        if self.rolled is not None and self.kind != "fall":
            raise Refusal(f"`rolled` is the check that breaks a fall, and nobody rolls to avoid {self.kind}.")
        if self.breath is not None and self.kind not in AIRLESS:
            raise Refusal("`breath` is only for suffocation and vacuum.")


def suggestions(examples: Examples) -> list[str]:
    """List examples as `amount_in` reads them back: "2 (campfire)"."""
    return [f"{amount} ({name})" for name, amount in examples.items()]


def amount_in(typed: str, examples: Examples) -> str:
    """Read `amount` as a figure, with or without a remark in brackets, or as the name of an example."""
    text = fold(typed).partition("(")[0].strip()
    if re.search(r"[0-9]", text):
        return text
    hint = f"Give a figure, as in `amount:{next(iter(examples.values()))}`."
    return find(typed, examples, "amount", hint)


def exposures(who: Combatant) -> list[Exposure]:
    """List the hazards that a character is in."""
    return [held.exposure for held in who.conditions if held.exposure]


def expose(who: C, exposure: Exposure, harm: str, *, full_breath: int, breath: int | None) -> Outcome[C]:
    """Begin a hazard, in place of any of its kind. Someone who was without air already gets no fresh breath."""
    outcome = Outcome(who)
    if exposure.is_airless:
        exposure = replace(exposure, breath=full_breath)
        if before := next((each for each in exposures(who) if each.is_airless), None):
            exposure = replace(exposure, breath=before.breath, rounds_without_air=before.rounds_without_air)
            outcome = Outcome(conditions.lose(who, before.name).who)
        if breath is not None:
            exposure = replace(exposure, breath=breath)
    exposure.validate()
    exposed = outcome.then(conditions.impose, Condition(exposure.name, exposure=exposure)).who
    limits.at_most(exposed.conditions, limits.CONDITIONS, "conditions on a character")
    return Outcome(exposed, (Exposed(exposure.kind, exposure.strength, harm, exposure.breath),))


def use_air(who: C, exposure: Exposure) -> Outcome[C]:
    """Pass a round on a held breath or, with none left, without air."""
    events: tuple[Event, ...] = ()
    if exposure.breath:
        later = replace(exposure, breath=exposure.breath - 1)
        events = (BreathHeld(exposure.kind, later.breath),)
    else:
        later = replace(exposure, rounds_without_air=min(exposure.rounds_without_air + 1, limits.NUMBER))
    held = tuple(replace(each, exposure=later) if each.exposure == exposure else each for each in who.conditions)
    return Outcome(replace(who, conditions=held), events)


def end_all(who: C) -> Outcome[C]:
    """Get out of every hazard."""
    return conditions.lose(who, *(exposure.name for exposure in exposures(who)))


def warn(who: C) -> Outcome[C]:
    """Say, as an encounter ends or a session begins, which hazards go on."""
    return Outcome(who, tuple(HazardGoesOn(exposure.kind) for exposure in exposures(who)))
