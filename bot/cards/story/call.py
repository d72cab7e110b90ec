"""What a call's card tells: the results so far, best first, and who has yet to roll."""

from collections.abc import Sequence

from msgspec import Struct

from bot.cards.audience import Audience
from bot.cards.card import Colour
from bot.cards.story import working
from bot.cards.story.narration import Narration, tell
from bot.cards.story.passages import word_beats
from bot.cards.text import bold, dotted, escape, folded, small
from bot.cards.wording.ffg.dice import result_of
from bot.engine.reports import CallPanel
from bot.rules.common.events import Became
from bot.rules.common.typed import capitalised, counted
from bot.rules.ffg.events import FearIgnored, PoolRolled
from bot.rules.fight.beats import Beat
from bot.rules.fight.kept_roll import KeptRoll

_MARKS = {True: "✅", False: "❌", None: "🎲"}


class Result(Struct, frozen=True):
    """A roll as it now stands. `passed` is None where there was no difficulty to pass."""

    roll: KeptRoll
    score: tuple[int, ...]
    words: str
    passed: bool | None


def result_for(roll: KeptRoll) -> Result:
    """Judge a roll. D6 goes by the total, and FFG by successes, then Triumphs, then advantage."""
    if (tally := roll.tally) is not None:
        passed = None if tally.difficulty is None else tally.succeeds
        return Result(roll, (tally.total,), str(tally.total), passed)
    events = [event for beat in roll.story for event in beat.events]
    thrown = next(event for event in events if isinstance(event, PoolRolled))
    symbols = thrown.symbols
    unafraid = any(isinstance(event, FearIgnored) for event in events)
    score = (symbols.net_successes, symbols.triumph, symbols.net_advantage)
    return Result(roll, score, result_of(thrown), symbols.passed or unafraid)


def roller_of(roll: KeptRoll) -> str:
    """Name whoever made a roll, as they were called then."""
    return next(beat.subject.name for beat in roll.story if beat.subject)


def tell_call(panel: CallPanel, audience: Audience, undo: Sequence[Beat] = ()) -> Narration:
    """Tell a call as it now stands, and for Details each roll's working too. `undo` has just changed it."""
    results = sorted(map(result_for, panel.rolls.values()), key=lambda result: result.score, reverse=True)
    blocks = [[_terms(panel, audience)], *(_lines(result, audience) for result in results), _who_else(panel)]
    if undo:
        blocks.insert(0, [small(tell(undo, audience).title)])
    if audience.in_full:
        blocks = [[line for block in blocks for line in block if line]]
        for result in results:
            blocks += working.blocks(word_beats(result.roll.story, audience), "")
    colour = Colour.WARNING if panel.awaited else Colour.PLAIN
    blocks = [list(filter(None, block)) for block in blocks]
    return Narration(_title(panel, results), blocks, colour, hides_numbers=False, has_working=bool(results))


def _title(panel: CallPanel, results: list[Result]) -> str:
    """Ask for the roll until it has been made by all, and then say how it went."""
    skill = capitalised(escape(panel.call.options.skill or ""))
    if panel.call.options.fear:
        skill += " against fear"
    if panel.awaited:
        return f"Roll {skill}"
    if results and all(result.passed is not None for result in results):
        return f"{skill}: {len([result for result in results if result.passed])} of {len(results)} passed"
    return f"{skill}: all rolled"


def _terms(panel: CallPanel, audience: Audience) -> str:
    """Say what the roll is against, unless that is a blind call's secret. Only a GM can open such a call in full."""
    options = panel.call.options
    if panel.call.show == "gm" and not audience.in_full:
        return "Only the GM sees the results."
    terms = []
    if options.difficulty is not None:
        terms.append(f"Difficulty {escape(options.difficulty)}")
    if options.dice is not None:
        terms.append(f"with {escape(options.dice)}")
    return dotted(terms)


def _lines(result: Result, audience: Audience) -> list[str]:
    """Write a result and, in small type, what changed its dice and what came of it."""
    roll = result.roll
    own = [beat for beat in roll.story if beat.subject and beat.subject.id == roll.character]
    remarks = []
    for words in (words for passage in word_beats(own, audience) for words in passage.words):
        if words.brief:
            remarks += [*(change.name for change in words.brief.changes), words.brief.note]
        if words.harm:
            noun, amount = words.harm
            remarks.append(f"{amount} strain" if noun == "strain" else counted(amount, noun))
    remarks += [escape(event.state) for beat in own for event in beat.events if isinstance(event, Became)]
    # An injury that this roll has used up is named already.
    remarks = [remark for remark in remarks if remark.removesuffix(" ends") not in set(remarks) - {remark}]
    line = folded([f"{_MARKS[result.passed]} {bold(roller_of(roll))}", result.words], " ")
    return [line, small(dotted(dict.fromkeys(remarks)))]


def _who_else(panel: CallPanel) -> list[str]:
    """Name those who have no result on the card."""
    groups = {
        "Rolled": [] if panel.rolls else panel.rolled,
        "Waiting for": list(panel.awaited.values()),
        "Cannot roll": list(panel.call.left_out),
    }
    return [f"{label}: {', '.join(map(escape, names))}" for label, names in groups.items() if names]
