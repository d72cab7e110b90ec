"""Notes for the preview on what a file held and the sheet does not, and matching the names in a file."""

import difflib
import re
from collections.abc import Mapping
from typing import Generic, TypeVar

from bot.rules.common import limits
from bot.rules.common.typed import clean, fold, squash, straighten, tidy

T = TypeVar("T")

NOT_USED = "Not used"
NOT_FOUND = "Not found (give them with `/character set`)"
UNKNOWN_SKILLS = "Skills not recognised"
LISTED_ONCE = "Listed once, since a sheet counts no weapons but grenades"
# Words that only join others, as in `and it has a`. Alone they say nothing that could be lost.
_JOINING = "a|an|and|or|the|with|of|at|in|on|to|it|its|is|are|has|also|plus|none"
_AROUND_WORDS = " \n.,;:|•"
_MODEL = r"(?!(?:a|an|the|and|or|of|for|with|without|to|in|no|not) )[\w'./-]{1,20} "
_MODEL_NUMBER = r"(?: (?:mk\.? \w{1,4}|[a-z]{1,6}-?\d[\w-]{0,6}))?"
_AFTER_A_MODEL = [re.compile(rf"(?:{_MODEL}){{{words}}}(.{{1,40}}?){_MODEL_NUMBER}") for words in range(5)]
_LIKENESS = 0.8
_LETTERS_APART = 3


class Notes:
    """Remarks for the preview, each a sentence or a heading over a list."""

    def __init__(self) -> None:
        self._lists: dict[str, dict[str, None]] = {}

    def say(self, sentence: str) -> None:
        """Make a remark."""
        self._lists.setdefault(sentence, {})

    def add(self, heading: str, name: str, detail: str = "") -> None:
        """List something from the file under a heading. It is quoted whole, however long."""
        if tidy(name):
            self._lists.setdefault(heading, {})[f"“{tidy(name)}” {detail}".strip()] = None

    def unused(self, text: str, *, but_for: str = "") -> None:
        """List words that the sheet has no place for, unless all of them match `but_for` and so were understood."""
        if not has_only(text, but_for):
            self.add(NOT_USED, text.strip(_AROUND_WORDS))

    def sentences(self) -> tuple[str, ...]:
        """Write the remarks out. None is cut short: the preview decides how to show many."""
        sentences = []
        for heading, items in self._lists.items():
            if items:
                sentences.append(f"{heading}: {', '.join(items)}.")
            else:
                sentences.append(heading)
        return tuple(sentences)

    def fit_name(self, text: str) -> str:
        """Make a name fit a sheet, cutting a long one between words and noting that."""
        name, limit = tidy(straighten(text)), limits.NAME_LENGTH
        if len(name) > limit:
            self.add(f"Cut to {limit} characters", name)
            name = (name[: limit + 1].rpartition(" ")[0] or name[:limit]).rstrip(" ,:-(")
        return clean(name)


def profile_in_words(*parts: str) -> str:
    """Write the parts of a profile in a bracket."""
    return f"({'; '.join(filter(None, parts))})"


def has_only(text: str, words: str) -> bool:
    """Tell whether each word of some text matches a pattern, or only joins others."""
    return all(re.fullmatch(f"{_JOINING}|{words}", word) for word in re.findall(r"[^\W_]+", fold(text)))


class Spellings(Generic[T]):
    """Known names, found whatever their case and punctuation."""

    def __init__(self, options: Mapping[str, T]) -> None:
        self._options = {squash(name): value for name, value in options.items()}

    def get(self, text: str) -> T | None:
        """Give what `text` names, if anything."""
        return self._options.get(squash(text))

    def under_a_model(self, text: str) -> T | None:
        """Give what `text` names after a maker or a model, as `KX-9 blaster carbine` does. The longest name wins."""
        for pattern in _AFTER_A_MODEL:
            if (found := pattern.fullmatch(fold(text))) and (known := self.get(found[1])) is not None:
                return known
        return None

    def closest(self, text: str, notes: Notes) -> T | None:
        """Give what `text` names or plainly misspells, noting the latter."""
        if (found := self.get(text)) is not None:
            return found
        wanted = squash(text)
        alike = [name for name in self._options if abs(len(name) - len(wanted)) <= _LETTERS_APART]
        for name in difflib.get_close_matches(wanted, alike, n=1, cutoff=_LIKENESS):
            notes.add("Taken for misspellings", text, f"for {self._options[name]}")
            return self._options[name]
        return None
