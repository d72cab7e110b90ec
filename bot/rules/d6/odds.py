"""The exact odds of a die code, its Wild Die exploding as often as the roller lets it."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import accumulate

from msgspec import field

from bot.rules.common import limits
from bot.rules.common.dice import within_budget
from bot.rules.common.distributions import Distribution, add_up
from bot.rules.common.odds import Odds
from bot.rules.common.settings import Settings
from bot.rules.d6.codes import Code
from bot.rules.d6.dice import SIDES
from bot.rules.d6.difficulty import Difficulty, for_a_check, total_of
from bot.rules.d6.events import Modifier
from bot.rules.d6.skills import BANDS, band_number

DIE = Distribution(1, (1,) * SIDES)
NOTHING = Distribution(0)
_ROUGH_WAYS = 1_000_000


class CodeOdds(Odds, frozen=True):
    """A code's totals, against a difficulty if it has one."""

    code: Code
    totals: Distribution
    bands: tuple[tuple[str, int], ...]
    subtracts: bool  # A Wild Die of 1 takes itself and the highest die away.
    difficulty: Difficulty = field(default_factory=Difficulty)
    modifiers: tuple[Modifier, ...] = ()
    least: Distribution = NOTHING  # What must be reached whatever the difficulty is, such as a dodge against a grenade.

    @property
    def success(self) -> Fraction:
        """The chance of reaching the difficulty."""
        return self.reaching(self.difficulty)

    def reaching(self, difficulty: Difficulty, cover_dice: int = 0, defense: Distribution = NOTHING) -> Fraction:
        """Give the chance of reaching a difficulty and a `defense` that is yet to be rolled, with cover on top."""
        # Taking a die off is the same as adding one and taking 7 off.
        taken_off = sum(-count for _, count in difficulty.dice if count < 0)
        dice = sum(abs(count) for _, count in difficulty.dice)
        needed = add_up([(DIE, dice), (defense, 1)], total_of(difficulty.parts) - (SIDES + 1) * taken_off)
        if len(difficulty.parts) + len(difficulty.dice) > 1:
            needed = Distribution.tally((max(total, 1), ways) for total, ways in needed.items())
        needed = add_up([(needed, 1), (DIE, cover_dice)])
        at_least = [*reversed([*accumulate(reversed(self.totals.ways))]), 0]
        reached = 0
        for total, ways in needed.items():
            for least, its_ways in self.least.items():
                place = min(max(max(total, least) - self.totals.low, 0), len(at_least) - 1)
                reached += ways * its_ways * at_least[place]
        return Fraction(reached, needed.total * self.least.total * self.totals.total)


def in_percent(chance: Fraction) -> str:
    """Round a chance. Only what is certain reads 100%, and only what is impossible 0%."""
    rounded = round(100 * chance)
    return {0: "<1%", 100: ">99%"}.get(rounded, f"{rounded}%") if 0 < chance < 1 else f"{rounded}%"


def code_odds(code: Code, settings: Settings, difficulty: str | None = None) -> CodeOdds:
    """Work out a code at a table."""
    bands = tuple((band, band_number(band, settings.easy)) for band in BANDS)
    subtracts = settings.wild_one == "subtract"
    return CodeOdds(code, totals(code, subtracts=subtracts), bands, subtracts, for_a_check(difficulty, settings.easy))


def totals(code: Code, *, subtracts: bool) -> Distribution:
    """Count the ways to each total of a code, which is never below 0."""
    within_budget(code.dice)
    others = add_up([(DIE, code.dice - 1)])
    if subtracts:
        after_a_one = _without_highest(code.dice - 1)
    else:
        after_a_one = ((sum_ + 1, ways) for sum_, ways in others.items())
    unthrown = SIDES ** (limits.DICE - 1)  # Every roll is counted as if its Wild Die were thrown to the limit.
    counted = [*((total, ways * unthrown) for total, ways in after_a_one), *_with_wild_above_one(others, limits.DICE)]
    return Distribution.tally((max(total + code.pips, 0), ways) for total, ways in counted if ways)


def roughly(exact: Distribution) -> Distribution:
    """Count ways in millionths, which is quick to work with and close enough for a whole percent."""
    whole = exact.total
    scaled = ((total, ways * _ROUGH_WAYS // whole) for total, ways in exact.items())
    return Distribution.tally((total, ways) for total, ways in scaled if ways)


def _with_wild_above_one(others: Distribution, throws: int) -> Iterator[tuple[int, int]]:
    """Add a Wild Die that does not begin with a 1. After a 6 it is the same die again, with a sixth of the ways."""
    ending = add_up([(others, 1), (Distribution(1, (1,) * (SIDES - 1)), 1)])
    unthrown = SIDES ** (throws - 1)
    ways = [0, *(count * unthrown for count in ending.ways)] + [0] * (SIDES * (throws - 1) + 1)
    cut_short = [0] * (SIDES * throws + 1) + list(ending.ways)  # Rolls with more sixes than the roller allows.
    for place in range(SIDES, len(ways)):
        ways[place] += (ways[place - SIDES] - cut_short[place]) // SIDES
    for place, count in enumerate(others.ways):
        ways[place + 1] -= count * unthrown
        ways[place + SIDES * throws] += count  # Nothing but sixes, until the roller stops.
    return enumerate(ways, others.low)


def _without_highest(dice: int) -> Iterator[tuple[int, int]]:
    """Total some dice less their highest. Rolls whose highest is n are those up to n, less those up to n - 1."""
    if not dice:
        yield 0, 1
        return
    lower: dict[int, int] = {}
    for highest in range(1, SIDES + 1):
        up_to = dict(add_up([(Distribution(1, (1,) * highest), dice)]).items())
        yield from ((total - highest, ways - lower.get(total, 0)) for total, ways in up_to.items())
        lower = up_to
