"""The seven narrative dice, pools of them, and cancelling their symbols."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import asdict

from bot.rules.common.dice import Dice, within_budget
from bot.rules.common.values import replace

Die = Literal["proficiency", "ability", "boost", "challenge", "difficulty", "setback", "force"]
DICE: tuple[Die, ...] = get_args(Die)

_POOLS_KEPT = 1024

LETTERS = {  # In the order of the fields of `Symbols`.
    "s": "success",
    "a": "advantage",
    "r": "triumph",
    "f": "failure",
    "t": "threat",
    "d": "despair",
    "l": "light",
    "n": "dark",
}
FACES: dict[Die, tuple[str, ...]] = {
    "proficiency": ("", "s", "s", "ss", "ss", "a", "sa", "sa", "sa", "aa", "aa", "r"),
    "ability": ("", "s", "s", "ss", "a", "a", "sa", "aa"),
    "boost": ("", "", "s", "sa", "aa", "a"),
    "challenge": ("", "f", "f", "ff", "ff", "t", "t", "ft", "ft", "tt", "tt", "d"),
    "difficulty": ("", "f", "ff", "t", "t", "t", "tt", "ft"),
    "setback": ("", "", "f", "f", "t", "t"),
    "force": ("n", "n", "n", "n", "n", "n", "nn", "l", "l", "ll", "ll", "ll"),
}


class Symbols(Struct, frozen=True):
    """Symbols as the dice show them, before any cancel."""

    success: int = 0
    advantage: int = 0
    triumph: int = 0
    failure: int = 0
    threat: int = 0
    despair: int = 0
    light: int = 0
    dark: int = 0

    def __add__(self, other: "Symbols") -> "Symbols":
        if other is NO_SYMBOLS:
            return self
        return Symbols(**{name: count + getattr(other, name) for name, count in asdict(self).items()})

    @classmethod
    def on(cls, faces: str) -> "Symbols":
        """Count the symbols in faces spelled with LETTERS."""
        return cls(*map(faces.count, LETTERS))

    @property
    def net_successes(self) -> int:
        """Successes less failures. A Triumph is also a success, and a Despair a failure."""
        return self.success + self.triumph - self.failure - self.despair

    @property
    def net_advantage(self) -> int:
        """Advantage less threat."""
        return self.advantage - self.threat

    @property
    def passed(self) -> bool:
        """Whether a success is left uncancelled."""
        return self.net_successes > 0


NO_SYMBOLS = Symbols()


class Pool(Struct, frozen=True, cache_hash=True):
    """Dice to roll, and symbols added to whatever they show."""

    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0
    added: Symbols = NO_SYMBOLS

    def __add__(self, other: "Pool") -> "Pool":
        return _total([self, other])

    @property
    def counts(self) -> dict[Die, int]:
        """How many there are of each die that is present."""
        return {die: count for die in DICE if (count := getattr(self, die))}


NO_DICE = Pool()


class Source(Struct, frozen=True):
    """One reason that a pool is as it is: a skill, a range, an injury.

    A roll lists its sources and `assemble` makes the pool from them, so that a card can show its working and the
    odds are those of the real roll. Negative upgrades downgrade.
    """

    label: str
    pool: Pool = NO_DICE
    upgrade: int = 0
    upgrade_difficulty: int = 0
    removed: Pool = NO_DICE
    detail: str = ""  # The sheet's numbers behind it, which are kept back for an NPC.

    @property
    def changes_pool(self) -> bool:
        """Whether it does anything at all."""
        return (self.pool, self.upgrade, self.upgrade_difficulty, self.removed) != (NO_DICE, 0, 0, NO_DICE)


@lru_cache(_POOLS_KEPT)
def pool_of(boost: int = 0, setback: int = 0, difficulty: int = 0, success: int = 0, advantage: int = 0) -> Pool:
    """Return the pool of what circumstances add. The same few are asked for again and again, so they are kept."""
    added = Symbols(success=success, advantage=advantage) if success or advantage else NO_SYMBOLS
    pool = Pool(boost=boost, setback=setback, difficulty=difficulty, added=added)
    return NO_DICE if pool == NO_DICE else pool


@lru_cache(_POOLS_KEPT)
def skill_pool(characteristic: int, ranks: int) -> Pool:
    """Take the higher number in green dice, and turn the lower number of them yellow."""
    yellow = min(characteristic, ranks)
    return Pool(proficiency=yellow, ability=max(characteristic, ranks) - yellow)


def assemble(sources: Iterable[Source]) -> Pool:
    """Build a pool in the rules' order: add, upgrade, downgrade, remove. A lower difficulty is set before all that."""
    return _assembled(tuple(sources))


@lru_cache(_POOLS_KEPT)
def _assembled(sources: tuple[Source, ...]) -> Pool:
    pool = _total([source.pool for source in sources])
    removed = _total([source.removed for source in sources if source.removed is not NO_DICE])
    lowered = max(pool.difficulty - removed.difficulty, 0)
    green, yellow = _regrade(pool.ability, pool.proficiency, [source.upgrade for source in sources])
    purple, red = _regrade(lowered, pool.challenge, [source.upgrade_difficulty for source in sources])
    pool = replace(
        pool,
        ability=green,
        proficiency=yellow,
        challenge=red,
        difficulty=purple,
        boost=max(pool.boost - removed.boost, 0),
        setback=max(pool.setback - removed.setback, 0),
    )
    within_budget(sum(pool.counts.values()))
    return pool


def _total(pools: list[Pool]) -> Pool:
    """Add pools up, without making one for each step of the sum."""
    if not pools:
        return NO_DICE
    proficiency = ability = boost = challenge = difficulty = setback = force = 0
    added = NO_SYMBOLS
    for pool in pools:
        proficiency += pool.proficiency
        ability += pool.ability
        boost += pool.boost
        challenge += pool.challenge
        difficulty += pool.difficulty
        setback += pool.setback
        force += pool.force
        added += pool.added
    return Pool(proficiency, ability, boost, challenge, difficulty, setback, force, added)


def _regrade(lesser: int, greater: int, steps: list[int]) -> tuple[int, int]:
    """Upgrade, then downgrade. With no lesser die left an upgrade adds one, which the next converts."""
    if not any(steps):
        return lesser, greater
    upgrades = sum(step for step in steps if step > 0)
    converted = min(upgrades, lesser)
    pairs, odd = divmod(upgrades - converted, 2)
    lesser, greater = lesser - converted + odd, greater + converted + pairs
    downgraded = min(-sum(step for step in steps if step < 0), greater)
    return lesser + downgraded, greater - downgraded


Faces = tuple[tuple[Die, str], ...]


def roll_one(die: Die, dice: Dice) -> str:
    """Roll a die, and return its face."""
    faces = FACES[die]
    return faces[dice(len(faces)) - 1]


def roll(pool: Pool, dice: Dice) -> tuple[Faces, Symbols]:
    """Roll a pool, giving each die's face and all the symbols."""
    faces = [(die, roll_one(die, dice)) for die, count in pool.counts.items() for _ in range(count)]
    return tuple(faces), Symbols.on("".join([face for _, face in faces])) + pool.added


# Each face of the two dice as so many 24ths, from the mildest to the worst.
_PURPLE_PARTS = [face for face in ("", "t", "t", "t", "tt", "f", "ft", "ff") for _ in range(3)]
_RED_PARTS = [face for face in ("", "t", "t", "tt", "tt", "f", "f", "ft", "ft", "d", "ff", "ff") for _ in range(2)]


def upgrade_rolled(faces: Faces, dice: Dice) -> Faces:
    """Upgrade the difficulty of dice that lie on the table, with just the odds of having done so before the roll.

    The first purple die turns red, and shows a face from the same place in the order of mildest to worst. So each red
    face is as likely as ever, and no failure is lost. With no purple die, one is added.
    """
    kinds = [die for die, _ in faces]
    changed = list(faces)
    if "difficulty" in kinds:
        _, shown = changed.pop(kinds.index("difficulty"))
        reds = [red for purple, red in zip(_PURPLE_PARTS, _RED_PARTS, strict=True) if purple == shown]
        changed.append(("challenge", reds[dice(len(reds)) - 1]))
    else:
        changed.append(("difficulty", roll_one("difficulty", dice)))
    return tuple(sorted(changed, key=lambda pair: DICE.index(pair[0])))


def roll_for_destiny(dice: Dice) -> tuple[Literal["light", "dark"], int]:
    """Roll one Force die, and return the colour that it shows and how many points of it."""
    _, symbols = roll(Pool(force=1), dice)
    if symbols.light:
        return "light", symbols.light
    return "dark", symbols.dark
