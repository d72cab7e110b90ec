"""What can happen as an FFG session begins and ends."""

from typing import Literal

from bot.rules.common.events import Fact


class ChartRolled(Fact, tag="ffg.chart-rolled"):
    """A d100 was rolled against the party's `total`. With no `owner`, it triggered nobody's entry."""

    chart: Literal["Obligation", "Duty"]
    roll: int
    total: int
    owner: str = ""
    entry: str = ""
    doubles: bool = False


class MoralityRolled(Fact, tag="ffg.morality-rolled"):
    """A die was rolled to see whose Morality is triggered."""

    roll: int
    triggered: tuple[str, ...]


class DestinyGathered(Fact, tag="ffg.destiny-gathered"):
    """A new pool was rolled. Paragons `added` light points to it, and dark-siders `turned` some."""

    light: int
    dark: int
    rolls: tuple[tuple[str, Literal["light", "dark"], int], ...] = ()
    added: int = 0
    turned: int = 0


class ThresholdsShifted(Fact, tag="ffg.thresholds-shifted"):
    """A character's thresholds for this session, and how far each is from the sheet's."""

    wounds: int
    wounds_by: int
    strain: int
    strain_by: int


class ThresholdsRestored(Fact, tag="ffg.thresholds-restored"):
    """The session's changes to the party's thresholds are over."""


class MoralityChanged(Fact, tag="ffg.morality-changed"):
    """Conflict was weighed against a d10."""

    before: int
    after: int
    roll: int
    conflict: int
    doubled: bool = False
    became: Literal["", "dark-sider", "paragon", "redeemed"] = ""


class ConflictCleared(Fact, tag="ffg.conflict-cleared"):
    """A character with no Morality lost their Conflict, to no effect."""

    conflict: int


class ContributionRose(Fact, tag="ffg.contribution-rose"):
    """The party's Duty came to enough for a new Contribution rank, and went back to nothing."""

    duty: int
    rank: int
