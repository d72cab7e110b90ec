"""Narrative dice on a card: in icons once they are uploaded, in Unicode until then, and always in words."""

from collections.abc import Iterable, Mapping

from msgspec.structs import asdict

from bot.cards.card import Colour
from bot.cards.text import dotted, escape, folded
from bot.cards.wording.base import MOST_ICONS, About, Brief, Change, Rank, Words, wording
from bot.rules.common.typed import counted
from bot.rules.common.values import replace
from bot.rules.ffg import events
from bot.rules.ffg.dice import LETTERS, Die, Faces, Pool, Source, Symbols
from bot.rules.ffg.force.using import FORCE_DICE
from bot.rules.ffg.notation import DIFFICULTIES
from bot.rules.ffg.vehicles.gunnery import SILHOUETTE

_DICE: dict[Die, tuple[str, str]] = {
    "proficiency": ("🟨", "yellow"),
    "ability": ("🟩", "green"),
    "boost": ("🟦", "blue"),
    "challenge": ("🟥", "red"),
    "difficulty": ("🟪", "purple"),
    "setback": ("⬛", "black"),
    "force": ("⬜", "white"),
}
_GLYPHS = dict(zip(LETTERS, "✓▲★✗▼ϟ✦☾", strict=True))
# The labels of a pool's ordinary sources, beside its skill and its range. Any other is named on the small line.
_ORDINARY = {*DIFFICULTIES, "Difficulty", "Close combat", "Dice", "Healer", FORCE_DICE, SILHOUETTE}
_TYPED = ("Added", "Asked for")  # These labels tell the reader nothing, so their effect stands alone.
_ONE_DIE = {"boost": Pool(boost=1), "setback": Pool(setback=1)}
_RANGE = " range"
_DICE_OF_A_SOURCE = [f"sources.{part}" for part in ("label", "pool", "upgrade", "upgrade_difficulty", "removed")]
_NOUNS = {
    "success": ("success", "successes"),
    "failure": ("failure", "failures"),
    "triumph": ("Triumph", "Triumphs"),
    "despair": ("Despair", "Despairs"),
}


def symbol_count(name: str, count: int) -> str:
    """Write "2 successes" or "3 advantage"."""
    return counted(count, *_NOUNS.get(name, (name, name)))


def pool_words(pool: Pool) -> str:
    """Write "2 yellow, 1 green, 1 success"."""
    dice = [f"{count} {_DICE[die][1]}" for die, count in pool.counts.items()]
    return ", ".join(dice + [symbol_count(name, count) for name, count in asdict(pool.added).items() if count])


def net_symbols(symbols: Symbols) -> dict[str, int]:
    """Cancel symbols, leaving those that remain."""
    successes, advantage = symbols.net_successes, symbols.net_advantage
    left = {"success": successes, "failure": -successes, "advantage": advantage, "threat": -advantage}
    left |= {name: getattr(symbols, name) for name in ("triumph", "despair", "light", "dark")}
    return {name: count for name, count in left.items() if count > 0}


def source_line(source: Source, *, with_detail: bool = True) -> str:
    """Say what one thing did to the pool."""
    effects = [pool_words(source.pool)]
    for steps, whose in ((source.upgrade, "skill"), (source.upgrade_difficulty, "difficulty")):
        if steps:
            effects.append(f"{counted(abs(steps), 'upgrade' if steps > 0 else 'downgrade')} to {whose}")
    effects += ["no blue" if die == "boost" else f"{n} {_DICE[die][1]} off" for die, n in source.removed.counts.items()]
    detail = ""
    if source.detail and with_detail:
        detail = f" ({escape(source.detail)})"
    return f"• {escape(source.label)}{detail}: {', '.join(filter(None, effects)) or 'no dice'}"


def _faces(faces: Faces, icons: Mapping[str, str]) -> str:
    names = [f"{die}_{face or 'blank'}" for die, face in faces]
    if len(faces) <= MOST_ICONS and all(name in icons for name in names):
        return "".join(icons[name] for name in names)
    return " ".join(_DICE[die][0] + "".join(_GLYPHS.get(letter, "") for letter in face) for die, face in faces)


def _cancelling(symbols: Symbols) -> str:
    """Show the sums, where anything cancelled."""
    sums = (
        ("success", symbols.success + symbols.triumph, "failure", symbols.failure + symbols.despair),
        ("advantage", symbols.advantage, "threat", symbols.threat),
    )
    return dotted(f"{symbol_count(good, g)} − {symbol_count(bad, b)}" for good, g, bad, b in sums if g and b)


def result_of(event: events.PoolRolled) -> str:
    """Write what is left once symbols cancel. A check with no success left has failed, even with no failure left."""
    left = [symbol_count(name, count) for name, count in net_symbols(event.symbols).items()]
    if not _only_force(event) and not event.symbols.net_successes:
        left.insert(0, "failure")
    return ", ".join(left) or "nothing"


def _only_force(event: events.PoolRolled) -> bool:
    return event.pool == Pool(force=event.pool.force) and not event.skill


def _working(event: events.PoolRolled, about: About) -> str:
    """Write the result, the faces, the sums, and where each die came from."""
    icons = " ".join(about.icons[name] for name in net_symbols(event.symbols) if name in about.icons)
    result = f"{icons} **{result_of(event)}**".lstrip()
    if event.by_hand:
        result += " (entered by hand)"
    lines = [result, _faces(event.faces, about.icons), _cancelling(event.symbols)]
    lines.append(f"Pool: {pool_words(event.pool) or 'no dice'}")
    lines += [source_line(source, with_detail=not about.hidden) for source in event.sources]
    return "\n".join(filter(None, lines))


def _change(source: Source) -> Change:
    """Say briefly what one thing did to the pool: "Stinger +1 purple"."""
    effects = [f"+{count} {_DICE[die][1]}" for die, count in source.pool.counts.items()]
    effects += [f"+{symbol_count(name, count)}" for name, count in asdict(source.pool.added).items() if count]
    for steps, whose in ((source.upgrade, ""), (source.upgrade_difficulty, "difficulty ")):
        if steps:
            effects.append(counted(abs(steps), whose + ("upgrade" if steps > 0 else "downgrade")))
    effects += ["no blue" if die == "boost" else f"−{n} {_DICE[die][1]}" for die, n in source.removed.counts.items()]
    if any(source == Source(source.label, pool) and die in source.label.lower() for die, pool in _ONE_DIE.items()):
        return Change(escape(source.label))  # "Boost from Dax" has said it all.
    if source.label in _TYPED:
        return Change(", ".join(effects))
    return Change(escape(source.label), ", ".join(effects))


def _changes(skill: str, sources: Iterable[Source]) -> tuple[Change, ...]:
    """List what changed the pool beyond skill and difficulty, and whatever was typed that the faces do not show."""
    changes = []
    for source in sources:
        if source.label not in (skill, *_ORDINARY) and not source.label.endswith(_RANGE):
            changes.append(_change(source))
        elif unseen := _change(Source("", Pool(added=source.pool.added), removed=source.removed)).effect:
            changes.append(Change(unseen))
    return tuple(changes)


def _brief(event: events.PoolRolled, about: About) -> Brief:
    if about.in_attack and any(source.label == FORCE_DICE for source in event.sources):
        return _brief_of_power(event, about)
    if event.by_hand:
        dice, text = "Entered by hand", f"**{result_of(event)}** (by hand)"
    else:
        dice = _faces(event.faces, about.icons)
        text = folded([dice, f"**{result_of(event)}**"], " ").strip()
    if about.in_attack:
        labels = [source.label for source in event.sources]
        context = tuple(escape(label.removesuffix(_RANGE).lower()) for label in labels if label.endswith(_RANGE))
    else:
        context = (escape(event.skill),)
    return Brief(
        text=text, under_title=dice, context=context, changes=_changes(event.skill, event.sources), has_working=True
    )


def _brief_of_power(event: events.PoolRolled, about: About) -> Brief:
    """Show the roll of a Force attack. Its pips have been spent, so the result leaves them out."""
    sources = tuple(source for source in event.sources if source.label != FORCE_DICE)
    if _only_force(event):
        return Brief(text=_faces(event.faces, about.icons), has_working=True)
    return _brief(replace(event, sources=sources, symbols=replace(event.symbols, light=0, dark=0)), about)


@wording(public=["skill", "pool", "chance", "choices", *_DICE_OF_A_SOURCE])
def _previewed(event: events.PoolPreviewed, about: About) -> Words:
    """Word a pool that is lined up. The card has a line of its own for the dice that were added by hand."""
    pool, chance = pool_words(event.pool) or "No dice", f"**{event.chance}% to hit**"
    sources = event.sources if about.hidden else event.working
    working = [f"Pool: {pool}", *(source_line(source, with_detail=not about.hidden) for source in sources), chance]
    unnamed = [source for source in event.sources if source.label not in (*_TYPED, "Harder", "Easier")]
    changes = (*_changes(event.skill, unnamed), *(Change(escape(choice)) for choice in event.choices))
    return Words("\n".join(working), brief=Brief(text=folded([pool, chance]), changes=changes, has_working=True))


@wording(public=["skill", "pool", "symbols", *_DICE_OF_A_SOURCE])
def _rolled(event: events.PoolRolled, about: About) -> Words:
    """Word a roll. A hidden NPC's dice lie on the table for all to see, but the ratings behind them do not."""
    outcome = result_of(event)
    if event.skill:
        outcome += f" on {escape(event.skill)}"
    colour = None
    if not _only_force(event):
        colour = Colour.GOOD if event.symbols.passed else Colour.BAD
    return Words(_working(event, about), about.headline(outcome), Rank.ROLL, colour, brief=_brief(event, about))
