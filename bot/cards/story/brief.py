"""A story as the table sees it: few enough lines for a phone, with nothing said twice.

Each passage is laid out in the same order, and a line with nothing to say is left out:

    Troopers · Blaster rifle · medium     context
    (dice) 1 success, 3 advantage         each event's own text
    9 + 1 success − 2 soak = 8
    Wounds 8/12 ▰▰▰▰▰▰▰▱▱▱                the tracks that moved
    Prone · drops Blaster pistol          states and notes
    Stinger +1 purple                     the small line
"""

import re
from collections import Counter
from collections.abc import Sequence

from msgspec import Struct, field

from bot.cards import vitals
from bot.cards.story.passages import Passage, needs_headings
from bot.cards.story.titles import Title
from bot.cards.text import PHONE_COLUMNS, bold, columns, dotted, folded, small
from bot.cards.wording.base import Brief, Change
from bot.rules.common.typed import capitalised
from bot.rules.common.values import replace


class Block(Struct, frozen=True):
    """A passage's lines, kept apart so that an attacker's and a target's can share a context and a small line."""

    context: list[str] = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)

    def __add__(self, other: "Block") -> "Block":
        return Block(self.context + other.context, self.body + other.body, self.changes + other.changes)

    def lines(self, heading: str = "") -> list[str]:
        """Lay the block out. One with nothing to say has no heading either."""
        if not (self.context or self.body or self.changes):
            return []
        context = dotted([heading, *dict.fromkeys(self.context)])
        return list(filter(None, [context, *self.body, _small_line(self.changes)]))


def blocks(passages: Sequence[Passage], title: Title, opening: Block | None = None) -> list[list[str]]:
    """Lay passages out, each under its name unless the title has given it. An `opening` is an attack's roll."""
    opening = opening or Block()
    told = [(passage, block_of(passage, title)) for passage in passages]
    if needs_headings(passages, title.text):
        return [opening.lines(), *(block.lines(passage.heading) for passage, block in told)]
    return [sum((block for _, block in told), opening).lines()]


def block_of(passage: Passage, title: Title, *, name_state: bool = False) -> Block:
    """Gather a passage's briefs. With `name_state`, its tracks and notes say whose they are."""
    briefs = _briefs(passage, title)
    headline = ""
    if passage.name in title.said:
        headline = title.said[passage.name].headline.removeprefix(f"{passage.name}: ")
    changes = [change for brief in briefs for change in brief.changes]
    # An effect that is named on the small line, and was used up by that roll, need not be said to end.
    used_up = {f"{change.name} ends" for change in changes}
    noted = Counter(brief.note for brief in briefs if brief.note and brief.note not in used_up)
    notes = [note if times == 1 else f"{note} ×{times}" for note, times in noted.items()]
    state = _state(passage, briefs, notes, headline)
    if name_state and state:
        state[0] = f"{passage.name}: {state[0]}"
    return Block(
        [part for brief in briefs for part in brief.context if part and not _says(headline, part)],
        [line for brief in briefs for line in brief.text.splitlines()] + state,
        changes,
    )


def _briefs(passage: Passage, title: Title) -> list[Brief]:
    """Take each event's brief, less the text that the title or a later event has made needless."""
    briefs: list[Brief] = []
    for words in passage.words:
        brief = words.brief or Brief(text=words.text)
        if title.said.get(passage.name) is words and brief.under_title is not None:
            brief = replace(brief, text=brief.under_title)
        briefs = [replace(earlier, text="") if earlier.topic in brief.outdates else earlier for earlier in briefs]
        briefs.append(brief)
    return briefs


def _state(passage: Passage, briefs: list[Brief], notes: list[str], headline: str) -> list[str]:
    """Show the tracks that moved, and on one line whatever else the character is left with."""
    now, hidden = passage.vitals, passage.hidden
    moved = {brief.track for brief in briefs if brief.track}
    lines, states = [], []
    if now and (passage.unexplained or any(brief.whole_state for brief in briefs)):
        lines = vitals.lines(now, hidden=hidden)
    elif now and moved:
        lines = [vitals.track(gauge) for gauge in now.gauges if gauge.label in moved and not hidden]
        states = vitals.condition(now, hidden=hidden)
    elif now and now.state:
        states = [bold(now.state)]
    remarks = folded([remark for remark in [*states, *notes] if not _says(headline, remark)])
    if remarks:
        lines.append(capitalised(remarks))
    return lines


def _says(headline: str, phrase: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(phrase.replace('**', ''))}(?!\w)", headline) is not None


def _small_line(changes: list[Change]) -> str:
    """Name every change, with what each did if there is room for that."""
    changes = list(dict.fromkeys(changes))
    line = dotted(f"{change.name} {change.effect}".rstrip() for change in changes)
    if len(changes) > 1 and columns(line) > PHONE_COLUMNS:
        line = dotted(dict.fromkeys(change.name for change in changes))
        if columns(line) > PHONE_COLUMNS:
            line = dotted(dict.fromkeys(change.name for change in changes if not change.minor))
    return small(line)
