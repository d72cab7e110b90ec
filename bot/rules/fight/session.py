"""An evening of play, as both games have it: its start and end, awards, and what they buy."""

from collections.abc import Iterable
from typing import Literal

from msgspec import Struct

from bot.rules.common import limits
from bot.rules.common.events import Became, EncounterChanged, Fact, SlotOpened, TurnBegan
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.combatant import Combatant
from bot.rules.fight.fight import Fight

Reward = Literal["xp", "credits", "points", "conflict"]


class Session(Struct, frozen=True):
    """A table's latest session. One that has never had any is at number 0."""

    number: int = 0
    under_way: bool = False
    since: int = 0  # The action that last began or ended a session.
    stamina_rolled: bool = False
    triggered: tuple[int, ...] = ()  # The ids of those whose Morality it triggered.

    def validate(self, last_action: int) -> None:
        """Refuse values that no command could have made."""
        limits.bounded(self.number, "The session's number", high=last_action)
        limits.bounded(self.since, "The session's first action", high=last_action)
        limits.at_most(self.triggered, limits.CHARACTERS, "characters whose Morality is triggered")


class SessionBegan(Fact, tag="session-began"):
    """A session began."""

    number: int


class StillHurt(Fact, tag="still-hurt"):
    """A member of the party begins the session with harm from an earlier one."""


class SessionEnded(Fact, tag="session-ended"):
    """A session ended. A `partial` summary is of only its last part, since the history has no more."""

    number: int
    encounters: int = 0
    rounds: int = 0
    fell: tuple[str, ...] = ()
    defeated: tuple[str, ...] = ()
    partial: bool = False


class AwardsMade(Fact, tag="awards-made"):
    """The GM gave these to each of some characters."""

    amounts: dict[Reward, int]


class Awarded(Fact, tag="awarded"):
    """A character has been given something, and now holds these totals of it."""

    totals: dict[Reward, int]


class Advanced(Fact, tag="advanced"):
    """A character bought something. `terms` is what the price depended on, and `training` the time that it takes."""

    bought: str
    cost: int
    left: int
    paid_in: Literal["xp", "points"]
    terms: str = ""
    training: str = ""


def is_hurt(fight: Fight, who: Combatant) -> bool:
    """Tell whether a combatant carries any harm. An injury or a condition can outlast all their wounds."""
    vitals = fight.game.vitals(who)
    return vitals.health != "unhurt" or bool(vitals.injuries or vitals.statuses)


def summed_up(fight: Fight, number: int, beats: Iterable[Beat], *, partial: bool) -> SessionEnded:
    """Count a session's encounters and their rounds, and name who went down, unless they have since gone offstage."""
    rounds: list[set[int]] = []  # For each encounter, the numbers of those in which anyone had a turn.
    downed: dict[int, Subject] = {}
    for beat in beats:
        for event in beat.events:
            match event:
                case EncounterChanged(how="started"):
                    rounds.append(set())
                case TurnBegan(round=round_) | SlotOpened(round=round_):
                    rounds = rounds or [set()]  # The session began in mid-encounter.
                    rounds[-1].add(round_)
                case Became(state=state) if state and beat.subject:
                    downed[beat.subject.id] = beat.subject
    offstage = {who.id for who in fight.combatants.values() if who.offstage}
    named = [subject for subject in downed.values() if subject.id not in offstage]
    return SessionEnded(
        number,
        encounters=len(rounds),
        rounds=sum(map(len, rounds)),
        fell=tuple(subject.name for subject in named if not subject.npc)[: limits.CHARACTERS],
        defeated=tuple(subject.name for subject in named if subject.side == "npc")[: limits.CHARACTERS],
        partial=partial,
    )
