"""The card of `/odds`: the headline chance, the other figures, a chart, and where the dice came from."""

from fractions import Fraction

from bot.cards.card import PAGE_LENGTH, Card
from bot.cards.chances import chart, ladder, percent, tenths
from bot.cards.text import escape, paginate, signed
from bot.cards.wording.ffg.dice import pool_words, source_line
from bot.engine.commands.odds import Forecast
from bot.rules.common.distributions import Distribution
from bot.rules.common.odds import AttackOdds, Odds, PlainOdds
from bot.rules.common.values import replace
from bot.rules.d6.difficulty import total_of
from bot.rules.d6.odds import CodeOdds
from bot.rules.ffg.dice import Pool, Symbols
from bot.rules.ffg.odds import PoolOdds

_UNITS = {
    "wounds": "wounds",
    "strain": "strain",
    "hull": "hull trauma",
    "system strain": "system strain",
    "stamina": "Stamina Points",
    "stun": "rounds of stun",
    "margin": "past resistance",
    "unresisted": "damage",
}

Blocks = list[list[str]]


def odds_card(forecast: Forecast) -> Card:
    """Show odds, privately."""
    odds, name = forecast.odds, escape(forecast.character)
    if isinstance(odds, AttackOdds):
        title = f"{name}: {percent(odds.hit)} to hit {escape(forecast.target)}"
        blocks = _attack(odds, escape(forecast.target))
    else:
        headline, blocks = _roll(odds)
        title = f"{name}: {headline}" if name else headline
    return Card(title=title, text=paginate([*blocks, _reasons(odds)], PAGE_LENGTH)[0], private=True)


def _figure(label: str, chance: Fraction | None) -> list[str]:
    if chance is None:
        return []
    return [f"{label} **{percent(chance)}**"]


def _roll(odds: Odds) -> tuple[str, Blocks]:
    if isinstance(odds, PoolOdds):
        return _pool(odds)
    if isinstance(odds, CodeOdds):
        rows = [(f"{band} ({number})", odds.totals.at_least(number)) for band, number in odds.bands]
        headline, blocks = _total(str(odds.code), odds.totals, None, chart("Against each difficulty", rows))
        if odds.difficulty.parts:
            needed = str(total_of(odds.difficulty.parts)) + "".join(f"{dice:+}D" for _, dice in odds.difficulty.dice)
            headline = f"{percent(odds.success)} to reach {needed} on {odds.code}"
        return headline, blocks
    assert isinstance(odds, PlainOdds)
    return _total(str(odds.dice), odds.totals, odds.difficulty, chart("Total", ladder(odds.totals)))


def _total(dice: str, totals: Distribution, difficulty: int | None, drawn: str) -> tuple[str, Blocks]:
    blocks = [[f"Average total **{tenths(totals.mean)}**"], [drawn]]
    if difficulty is None:
        return f"Odds of {dice}", blocks
    return f"{percent(totals.at_least(difficulty))} to reach {difficulty} on {dice}", blocks


def _pool(odds: PoolOdds) -> tuple[str, Blocks]:
    pool = odds.pool
    points = {"Light": odds.light, "Dark": odds.dark}
    force = [
        [chart(f"{side} side points, {tenths(spread.mean)} on average", ladder(spread, 1))]
        for side, spread in points.items()
        if spread.mean
    ]
    if force and replace(pool, force=0) == Pool(added=Symbols(light=pool.added.light, dark=pool.added.dark)):
        return f"{percent(odds.light.at_least(1))} for a light side point", force
    figures = [
        *_figure("At least one Triumph", odds.triumph),
        *_figure("At least one Despair", odds.despair),
        f"On average {_net(odds.successes.mean, 'successes', 'failures')}, "
        + _net(odds.advantage, "advantage", "threat"),
    ]
    rows = ladder(odds.successes, 1)
    return f"{percent(odds.success)} to succeed", [figures, [chart("Net successes", rows)] if rows else [], *force]


def _net(mean: Fraction, good: str, bad: str) -> str:
    return f"**{tenths(abs(mean))}** {bad if mean < 0 else good}"


def _attack(odds: AttackOdds, target: str) -> Blocks:
    hidden, unit = odds.unit == "unresisted", _UNITS[odds.unit]
    on_a_hit = ""
    if odds.hit:
        on_a_hit = f" ({tenths(odds.damage / odds.hit)} on a hit)"
    figures = [
        f"On average **{tenths(odds.damage)}** {unit}{on_a_hit}",
        *_figure("Critical affordable, if it gets past soak" if hidden else "Critical affordable", odds.critical),
        *_figure("At least one minion falls", odds.minion_falls),
        *_figure("Target goes down" if odds.minion_falls is None else "The whole group falls", odds.down),
    ]
    if isinstance(odds.roll, PoolOdds):
        figures += _figure("At least one Triumph", odds.roll.triumph or None)
        figures += _figure("At least one Despair", odds.roll.despair or None)
    if hidden:
        left_out = "resistance"
        if isinstance(odds.roll, PoolOdds):
            left_out = "soak" if odds.counts_defense else "defense, talents and soak"
        note = f"The numbers of {target} are hidden, so this leaves out their {left_out}."
    else:
        note = f"{target} is down already." if odds.down is None else "One hit, before either side spends anything."
    results = []
    if odds.results:
        results = [chart("Leaves the target", odds.results)]
    return [figures, results, [note]]


def _reasons(odds: Odds) -> list[str]:
    """Say what is rolled, and why."""
    if isinstance(odds, AttackOdds):
        added = [f"• {escape(name)}: +{damage} damage" for name, damage in odds.bonuses]
        return [f"Weapon: {escape(odds.weapon)}", *added, *_reasons(odds.roll)]
    if isinstance(odds, PoolOdds):
        sources = odds.sources if len(odds.sources) > 1 else ()
        return [f"Pool: {pool_words(odds.pool) or 'no dice'}", *map(source_line, sources)]
    if not isinstance(odds, CodeOdds):
        return []
    lines = [f"Roll: {odds.code}"]
    lines += [
        f"• {escape(reason.label)}: {'+' if nth and reason.code.dice > 0 else ''}{reason.code}"
        for nth, reason in enumerate(odds.modifiers)
        if len(odds.modifiers) > 1 or reason.label != "dice"
    ]
    terms = [f"{signed(part)} {escape(label)}".removesuffix(" difficulty") for label, part in odds.difficulty.parts]
    terms += [f"{signed(dice)}D {escape(label)}" for label, dice in odds.difficulty.dice]
    if terms:
        lines += [f"Difficulty: {' '.join(terms).removeprefix('+ ')}"]
    one = "takes itself and the highest die off" if odds.subtracts else "counts as 1"
    return [*lines, f"The Wild Die explodes on a 6, and a 1 {one}."]
