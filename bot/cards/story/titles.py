"""A card's title and colour: the outcome that matters most, for everyone whom it befell."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct, field

from bot.cards import vitals
from bot.cards.card import Colour
from bot.cards.squads import listed
from bot.cards.story.passages import Passage
from bot.cards.terms import terms_for
from bot.cards.text import PHONE_COLUMNS, columns, dotted
from bot.cards.wording.base import Rank, Words
from bot.rules.common.typed import counted

LONGEST_TITLE = 2 * PHONE_COLUMNS
_UNCOUNTED = ("strain", "hull trauma", "system strain")
_BODILY = (Rank.HARM, Rank.BODY, Rank.STATE)


class Title(Struct, frozen=True):
    """A title, and by name the headline that it has said for each character, which their lines need not repeat."""

    text: str
    colour: Colour
    said: dict[str, Words] = field(default_factory=dict)


def title_of(passages: Sequence[Passage]) -> Title:
    """Take the headline of highest rank, and of those the last. If others were struck too, name them as well."""
    best = _best_headlines(passages)
    if not best:
        return Title(next((passage.name for passage in passages if passage.name), "Done"), _worst_state(passages))
    name, top = max(reversed(best.items()), key=lambda pair: pair[1].rank)
    colour = top.colour or _worst_state(passages)
    sharing = {
        other: words
        for other, words in best.items()
        if words.headline.startswith(f"{other}: ") and (words.rank == top.rank or {words.rank, top.rank} <= {*_BODILY})
    }
    if name not in sharing or len(sharing) == 1:
        return Title(top.headline, colour, {name: top})
    names_by_outcome = defaultdict(list)
    for other, words in sorted(sharing.items(), key=lambda pair: -pair[1].rank):
        names_by_outcome[words.headline.removeprefix(f"{other}: ")].append(other)
    text = dotted(f"{listed(names)}: {outcome}" for outcome, names in names_by_outcome.items())
    if columns(text) <= LONGEST_TITLE:
        return Title(text, colour, sharing)
    return Title(_head_count([passage for passage in passages if passage.name in sharing]), colour)


def _best_headlines(passages: Sequence[Passage]) -> dict[str, Words]:
    """Find each character's best headline, and under no name the table's, in the order in which they were earned."""
    best: dict[str, Words] = {}
    harms: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for passage in passages:
        for words in passage.words:
            claim = words
            if words.harm:
                harms[passage.name][words.harm[0]] += words.harm[1]
                claim = Words(headline=f"{passage.name}: {harm_in_words(harms[passage.name])}", rank=Rank.HARM)
            if claim.headline and claim.rank >= best.get(passage.name, claim).rank:
                best.pop(passage.name, None)
                best[passage.name] = claim
    return best


def harm_in_words(harm: Counter[str]) -> str:
    """Write "7 wounds, 2 strain"."""
    return ", ".join(
        f"{amount} {noun}" if noun in _UNCOUNTED else counted(amount, noun) for noun, amount in harm.items()
    )


def _head_count(passages: Sequence[Passage]) -> str:
    """Sum up more outcomes than a title has room for."""
    terms = terms_for(*(passage.vitals for passage in passages))
    text = counted(len({passage.name for passage in passages}), terms.one_of_many)
    if any(words.harm or words.rank == Rank.HARM for passage in passages for words in passage.words):
        text += " hit"
    down = [passage for passage in passages if passage.vitals and passage.vitals.health in ("down", "dead")]
    if down:
        return f"{text}, {len(down)} down"
    return text


def _worst_state(passages: Sequence[Passage]) -> Colour:
    healths = [passage.vitals.health for passage in passages if passage.vitals]
    if not healths:
        return Colour.PLAIN
    return vitals.COLOURS[max(healths, key=list(vitals.COLOURS).index)]
