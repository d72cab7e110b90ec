"""Beats in words, gathered by whom they are about."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from bot.cards import vitals
from bot.cards.audience import Audience
from bot.cards.terms import terms_for
from bot.cards.text import escape
from bot.cards.wording.base import About, Words
from bot.cards.wording.catalogue import word
from bot.rules.common.events import Event
from bot.rules.common.values import replace
from bot.rules.ffg.events import MinionsFell
from bot.rules.fight.beats import Beat, Subject
from bot.rules.fight.vitals import Vitals


class Passage(Struct, frozen=True):
    """A run of beats about one character, or about the table, worded for an audience.

    `vitals` are given only in a character's last passage that has any. If they came with no event, as after an undo,
    nothing says what moved, and they are `unexplained`.
    """

    subject: Subject | None
    words: list[Words]
    hidden: bool
    vitals: Vitals | None = None
    unexplained: bool = False

    @property
    def name(self) -> str:
        """The subject's name, escaped."""
        if self.subject:
            return escape(self.subject.name)
        return ""

    @property
    def heading(self) -> str:
        """The name in bold, after a mark of their health if that is known."""
        return vitals.marked(self.subject.name, self.vitals) if self.subject else ""


def word_beats(beats: Sequence[Beat], audience: Audience, *, in_attack: bool = False) -> list[Passage]:
    """Word beats in order. This is the one place where a story's numbers are hidden or shown."""
    last = {beat.subject.id: beat for beat in beats if beat.subject and beat.vitals}
    thinned = {beat.subject for beat in beats for event in beat.events if isinstance(event, MinionsFell)}
    passages = []
    for subject, grouped in groupby(beats, key=lambda beat: beat.subject):
        run, hidden = list(grouped), not audience.sees(subject)
        final = last.get(subject.id) if subject else None
        state = final.vitals if final else None
        left_as = vitals.left_as(state) if state else "hurt"
        about = About(
            escape(subject.name) if subject else "", audience.icons, left_as, in_attack, terms_for(state), hidden
        )
        events = [event for beat in run for event in beat.events]
        if not audience.in_full:
            events = _with_the_fallen_summed(events)
        words = [word(event, about) for event in events]
        if state and state.standing and subject not in thinned:
            words = [_without_head_count(each, about, state) for each in words]
        if final is not None and any(beat is final for beat in run):
            passages.append(Passage(subject, words, hidden, state, unexplained=not final.events))
        else:
            passages.append(Passage(subject, words, hidden))
    return passages


def _with_the_fallen_summed(events: list[Event]) -> list[Event]:
    """Count the minions who fell to several hits once, where the last of them fell."""
    falls = [event for event in events if isinstance(event, MinionsFell)]
    if len(falls) < 2:
        return events
    in_all = replace(falls[-1], count=sum(fall.count for fall in falls))
    return [
        in_all if event is falls[-1] else event
        for event in events
        if event is falls[-1] or not isinstance(event, MinionsFell)
    ]


def _without_head_count(words: Words, about: About, group: Vitals) -> Words:
    """Head harm that felled none of a group with how hurt it is. "4 of 4 standing" would read as a miss."""
    if words.headline != about.headline(about.left_as):
        return words
    return replace(words, headline=about.headline(vitals.health_word(group)))


def needs_headings(passages: Sequence[Passage], title: str) -> bool:
    """Tell whether passages go under their names: always, unless they are about one alone whom the title names."""
    names = {passage.name for passage in passages if passage.subject}
    return len(names) > 1 or any(name not in title for name in names)
