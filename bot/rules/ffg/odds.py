"""The exact odds of a pool of narrative dice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, zip_longest
from math import lcm, prod
from operator import mul

from bot.rules.common.distributions import Distribution, add_up, bytes_for, unpack
from bot.rules.common.odds import Odds
from bot.rules.ffg.dice import FACES, Die, Pool, Source, Symbols, assemble

_SHOWN = {die: [Symbols.on(face) for face in faces] for die, faces in FACES.items()}
_SUCCESSES = {die: Distribution.of(face.net_successes for face in faces) for die, faces in _SHOWN.items()}
_LIGHT = Distribution.of(face.light for face in _SHOWN["force"])
_DARK = Distribution.of(face.dark for face in _SHOWN["force"])
_PARTS = lcm(*map(len, FACES.values()))
_ADVANTAGE_PARTS = {
    die: sum(face.net_advantage for face in faces) * _PARTS // len(faces) for die, faces in _SHOWN.items()
}
_NO_TRIUMPH = Fraction(len([face for face in _SHOWN["proficiency"] if not face.triumph]), len(FACES["proficiency"]))
_NO_DESPAIR = Fraction(len([face for face in _SHOWN["challenge"] if not face.despair]), len(FACES["challenge"]))

_HELPING: tuple[Die, ...] = ("proficiency", "ability", "boost")
_HINDERING: tuple[Die, ...] = ("challenge", "difficulty", "setback")


class PoolOdds(Odds, frozen=True):
    """What a pool may show. Successes and advantage are net, so failure and threat count below zero."""

    pool: Pool
    successes: Distribution
    advantage: Fraction  # Expected.
    triumph: Fraction  # At least one.
    despair: Fraction
    sources: tuple[Source, ...] = ()

    @property
    def success(self) -> Fraction:
        """The chance that a success is left uncancelled."""
        return self.successes.at_least(1)

    @property
    def light(self) -> Distribution:
        """Light side points."""
        return add_up([(_LIGHT, self.pool.force)], self.pool.added.light)

    @property
    def dark(self) -> Distribution:
        """Dark side points."""
        return add_up([(_DARK, self.pool.force)], self.pool.added.dark)


def pool_odds(pool: Pool, sources: tuple[Source, ...] = ()) -> PoolOdds:
    """Work out a pool. No figure here needs two kinds of symbol at once."""
    counts, added = pool.counts, pool.added
    advantage = sum(_ADVANTAGE_PARTS[die] * count for die, count in counts.items())
    return PoolOdds(
        pool,
        add_up([(_SUCCESSES[die], count) for die, count in counts.items() if die != "force"], added.net_successes),
        advantage=Fraction(advantage + added.net_advantage * _PARTS, _PARTS),
        triumph=_at_least_one(added.triumph, _NO_TRIUMPH, pool.proficiency),
        despair=_at_least_one(added.despair, _NO_DESPAIR, pool.challenge),
        sources=sources,
    )


def percent_to_pass(pool: Pool) -> int:
    """Give a pool's chance in whole percent. Only what is certain is 100, and only what is impossible 0."""
    chance = pool_odds(pool).success
    return min(max(round(100 * chance), 1), 99) if 0 < chance < 1 else int(100 * chance)


def _at_least_one(added: int, chance_of_none: Fraction, dice: int) -> Fraction:
    """Work out the chance of a symbol that only one kind of die shows."""
    if added:
        return Fraction(1)
    return 1 - chance_of_none**dice


def success_without_triumph(pool: Pool) -> Fraction:
    """Work out the chance that a pool succeeds and shows no Triumph."""
    if pool.added.triumph:
        return Fraction(0)
    ordinary = _SUCCESSES | {
        "proficiency": Distribution.of(face.net_successes for face in _SHOWN["proficiency"] if not face.triumph)
    }
    thrown = [(ordinary[die], count) for die, count in pool.counts.items() if die != "force"]
    return _NO_TRIUMPH**pool.proficiency * add_up(thrown, pool.added.net_successes).at_least(1)


def assembled_odds(sources: Iterable[Source]) -> PoolOdds:
    """Build a pool from its reasons, and work it out."""
    sources = tuple(sources)
    return pool_odds(assemble(sources), sources)


def chance_to_afford(odds: PoolOdds, successes: int, cost: int | None) -> Fraction:
    """Give the chance of so many net successes with either a Triumph or `cost` advantage, if advantage will do."""
    pool, added = odds.pool, odds.pool.added
    enough = odds.successes.at_least(successes)
    if added.triumph:
        return enough
    helping = {die: count for die, count in pool.counts.items() if die in _HELPING}
    hindering = {die: count for die, count in pool.counts.items() if die in _HINDERING}
    # With no price in advantage, every roll without a Triumph falls short, whatever its threat.
    against = _joint(hindering, with_advantage=cost is not None)
    short_of = 1 if cost is None else cost - added.net_advantage
    helped = _joint(helping, with_advantage=cost is not None, below=max(short_of + len(against) - 1, 0))

    # at_most[t][f] is the ways to get t threat or more with f failures or fewer.
    at_most = list(accumulate(reversed(against), lambda a, b: tuple(map(sum, zip_longest(a, b, fillvalue=0)))))
    at_most = [tuple(accumulate(row)) for row in reversed(at_most)]
    needed, falling_short = successes - added.net_successes, 0
    for advantage, row in enumerate(helped):
        failures = at_most[max(advantage - short_of + 1, 0)]
        spared = failures[max(-needed, 0) :] + failures[-1:] * len(row)
        falling_short += sum(map(mul, row[max(needed, 0) :], spared))
    return enough - Fraction(falling_short, _ways(helping | hindering))


def _ways(counts: Mapping[Die, int]) -> int:
    return prod(len(FACES[die]) ** count for die, count in counts.items())


def _joint(counts: Mapping[Die, int], *, with_advantage: bool, below: int | None = None) -> list[tuple[int, ...]]:
    """Count one side's rolls with no Triumph: a row for each advantage or threat, of ways by success or failure."""
    size = bytes_for(_ways(counts))
    rows = [1][:below]  # Each is packed into an integer of a few kilobytes, so no one step holds up other threads.
    for die, count in counts.items():
        faces = Counter(
            (abs(face.net_advantage) if with_advantage else 0, abs(face.net_successes) * size * 8)
            for face in _SHOWN[die]
            if not face.triumph
        )
        for _ in range(count):
            grown = [0] * (len(rows) + max(faces)[0])
            for (advantage, shift), ways in faces.items():
                for place, row in enumerate(rows, advantage):
                    grown[place] += (row * ways if ways > 1 else row) << shift
            rows = grown[:below]
    return [unpack(row, size) for row in rows]
