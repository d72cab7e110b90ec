"""What a call asks for, spelled out for the table, which has not seen the GM's shorthand."""

from msgspec.structs import asdict

from bot.rules.common.options import CheckOptions
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg.dice import Source
from bot.rules.ffg.notation import DIFFICULTIES, parse_difficulty, parse_pool

_COLOURS = {
    "proficiency": "yellow",
    "ability": "green",
    "boost": "blue",
    "challenge": "red",
    "difficulty": "purple",
    "setback": "black",
    "force": "white",
}
_PLURALS = {"success": "successes", "failure": "failures"}


def spelled_out(options: CheckOptions) -> CheckOptions:
    """Give options that are only for reading: `rpp` is "1 red, 2 purple", and `mod` is "moderate"."""
    difficulty, dice = options.difficulty, options.dice
    return replace(
        options,
        difficulty=difficulty and _in_words(parse_difficulty(difficulty)),
        dice=dice and _in_words(parse_pool(dice)),
    )


def _in_words(source: Source) -> str:
    if source.label in DIFFICULTIES:
        return source.label.lower()
    parts = [f"{count} {_COLOURS[die]}" for die, count in source.pool.counts.items()]
    parts += [counted(n, symbol, _PLURALS.get(symbol, symbol)) for symbol, n in asdict(source.pool.added).items() if n]
    parts += [f"{count} {_COLOURS[die]} off" for die, count in source.removed.counts.items()]
    return ", ".join(parts) or "simple"
