"""One rule, in a few lines."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

from bot.cards.text import bold, prose
from bot.rules.common.typed import capitalised


class Entry(Struct, frozen=True):
    """A rule's `lines`, whether the bot has `applied` it, and any part that is `left` to the table all the same."""

    name: str
    kind: str
    lines: Sequence[str]
    applied: bool = True
    left: str = ""
    also: Sequence[str] = ()  # Other ways to type its name.

    @property
    def text(self) -> str:
        """It, as markdown."""
        verdict = "the bot applies it" if self.applied else "left to the table"
        lines = [*self.lines, f"For the table: {self.left}" if self.left else ""]
        return "\n".join([f"{bold(self.kind)} · {verdict}", *(prose(line) for line in lines if line)])


class Words(Struct, frozen=True, forbid_unknown_fields=True):
    """A row of a game's `words.toml`."""

    text: str = ""
    left: str = ""
    condition: str = ""
    also: tuple[str, ...] = ()

    def entry(
        self, name: str, kind: str, *more: str, also: Sequence[str] = (), numbers: Mapping[str, object] = {}
    ) -> Entry:
        """Make an entry of these words and `more` lines, with the rules' numbers in their places."""
        return Entry(name, kind, [self.text.format(**numbers), *more], left=self.left, also=(*also, *self.also))


def joined(words: Iterable[str], last: str = "and") -> str:
    """Join however many words there are: "Brawl, Melee or Lightsaber"."""
    *first, final = [word for word in words if word] or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def sentence(*parts: str) -> str:
    """Make a sentence of those parts that say something."""
    text = ", ".join(filter(None, parts))
    return f"{capitalised(text)}." if text else ""
