"""A volley as a record: attacks that are declared together, rolled together and applied together."""

from collections.abc import Container
from typing import Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Event, Fact
from bot.rules.common.options import AttackOptions
from bot.rules.common.refusal import Refusal
from bot.rules.common.values import replace
from bot.rules.fight.beats import Beat, Subject

Reaction = Literal["dodge", "parry", "deflect", "react"]
"""What an attack calls for. A bolt at someone whose lightsaber can parry it calls for "deflect"."""


class Shot(Struct, frozen=True):
    """One attacker's part in a volley. Once it is rolled, it is an ordinary attack with the id `attack`."""

    attacker: Subject
    target: Subject
    weapon: str
    attack: int = 0


MOST_WITH_ODDS = 6  # Past so many targets, their reactions' odds would crowd the card, and be slow to work out.


class Question(Struct, frozen=True):
    """A target who has yet to say whether they react."""

    target: Subject
    reaction: Reaction


class Volley(Struct, frozen=True, kw_only=True):
    """Who attacks whom, with which options.

    While it is "declared" no dice have been rolled, and it waits for the answers to its `questions`. After that each
    shot has a life of its own, and the volley only says which belong together. A single attack that stops for its
    target's reaction is a volley of one.
    """

    id: int
    shots: tuple[Shot, ...]
    options: AttackOptions
    state: Literal["declared", "rolled", "discarded"] = "declared"
    author: int = 0  # The user who typed it.
    by_gm: bool = False  # Whether they were one then. Only a member's own command shows their roles.
    questions: tuple[Question, ...] = ()
    unable: tuple[str, ...] = ()  # Those who were named, and could not attack.
    preamble: tuple[Event, ...] = ()  # Told at the head of each shot's own story.
    story: tuple[Beat, ...] = ()  # The reactions.

    @property
    def targets(self) -> list[Subject]:
        """Each target once, in order."""
        return list(dict.fromkeys(shot.target for shot in self.shots))

    def involves(self, characters: Container[int]) -> bool:
        """Tell whether any of these characters attacks or is attacked."""
        return any(shot.attacker.id in characters or shot.target.id in characters for shot in self.shots)

    def first_shot_at(self, target: int) -> Shot | None:
        """Find it, if they are a target at all."""
        return next((shot for shot in self.shots if shot.target.id == target), None)

    def discarded(self) -> "Volley":
        """Give up a volley that has not been rolled."""
        return replace(self, state="discarded", questions=())

    def validate(self) -> None:
        """Refuse values that no command could have made. The options are checked as the shots are rolled."""
        limits.bounded(len(self.shots), "A volley's shots", 1, limits.SHOTS)
        limits.at_most(self.questions, limits.SHOTS, "reactions to a volley")
        limits.at_most(self.unable, limits.CHARACTERS, "attackers in a volley")
        limits.at_most(self.story, 2 * limits.SHOTS, "reactions to a volley")
        limits.at_most(self.preamble, 1, "notes on a volley")
        if self.state != "declared" or any(shot.attack for shot in self.shots):
            raise Refusal("An export holds only volleys that have yet to be rolled.")


class AttacksDeclared(Fact, tag="attacks-declared"):
    """Some characters are about to attack others."""

    attackers: tuple[str, ...]
    targets: tuple[str, ...]
