"""What many simulated fights add up to, and how far that can be trusted."""

from collections import Counter
from collections.abc import Sequence
from math import sqrt

from msgspec import Struct

from bot.rules.fight.fight import Fight
from bot.rules.simulation.trial import Result, tactics_for

Z_95 = 1.96  # A chance lies within so many standard errors of its estimate 19 times in 20.


class Risk(Struct, frozen=True):
    """The chances of one PC, or of a craft of theirs. `down` is None for one who is down already."""

    name: str
    down: float | None
    gravely_hurt: float
    dead: float


class Estimate(Struct, frozen=True):
    """The shares of some fights in which things happened."""

    fights: int
    won: float
    stalemate: float
    rounds: tuple[int, int] | None  # The middle half of those that were decided lasted from one to the other.
    anyone_down: float  # Of those who were up.
    anyone_dead: float
    grave_harm: str  # The game's name for it.
    people: tuple[Risk, ...]
    craft: tuple[Risk, ...]

    @property
    def margin(self) -> float:
        """The most by which any of these shares is likely to be out."""
        return margin_of_error(self.fights)

    def bounds(self, share: float) -> tuple[float, float]:
        """Give Wilson's 95% interval for one of these shares: the least and the most that its chance may well be."""
        weight = self.fights + Z_95**2
        middle = (share * self.fights + Z_95**2 / 2) / weight
        reach = Z_95 * sqrt(share * (1 - share) * self.fights + Z_95**2 / 4) / weight
        return middle - reach, middle + reach


def margin_of_error(fights: int) -> float:
    """Return half of Wilson's 95% interval for an even chance, where it is widest."""
    return Z_95 / (2 * sqrt(fights + Z_95**2))


def estimate(start: Fight, results: Sequence[Result]) -> Estimate:
    """Sum up the fights that were played from one start."""
    tactics, fights = tactics_for(start.game), len(results)
    party = [who for who in start.living if not who.is_npc]
    up = {who.id for who in party if not tactics.is_out(who)}
    people = {who.id for who in start.party}
    verdicts = Counter(result.verdict for result in results)
    down = Counter(id_ for result in results for id_ in result.down)
    hurt = Counter(id_ for result in results for id_ in result.gravely_hurt)
    dead = Counter(id_ for result in results for id_ in result.dead)
    risks = {
        who.id: Risk(
            who.name,
            down=down[who.id] / fights if who.id in up else None,
            gravely_hurt=hurt[who.id] / fights,
            dead=dead[who.id] / fights,
        )
        for who in party
    }
    return Estimate(
        fights,
        won=verdicts["won"] / fights,
        stalemate=verdicts["stalemate"] / fights,
        rounds=_middle_half([result.rounds for result in results if result.verdict != "stalemate"]),
        anyone_down=len([result for result in results if result.down & up & people]) / fights,
        anyone_dead=len([result for result in results if result.dead & people]) / fights,
        grave_harm=tactics.grave_harm,
        people=tuple(risk for id_, risk in risks.items() if id_ in people),
        craft=tuple(risk for id_, risk in risks.items() if id_ not in people),
    )


def _middle_half(values: list[int]) -> tuple[int, int] | None:
    if not values:
        return None
    ordered = sorted(values)
    return ordered[len(values) // 4], ordered[3 * len(values) // 4]
