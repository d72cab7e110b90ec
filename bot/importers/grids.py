"""Numbers that stand apart from their labels: in a row above or below them, or as in `Soak/Wounds 4/12`."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import groupby, pairwise

from msgspec import Struct

from bot.rules.common.refusal import Refusal
from bot.rules.common.typed import counted, quoted

_BETWEEN = " ,;:/|=•"
_REST_OF_A_STAT = re.compile(r"\d|threshold|value", re.IGNORECASE)


class Grid(Struct, frozen=True, dict=True):
    """How one game's labels and values look.

    `label` and `value` are patterns. `spread` gives the labels of as many single values as it can, when there are
    more values than labels: a defense may be one number or two.
    """

    label: str
    value: str
    spread: Callable[[list[str], int], list[str]] = lambda labels, _: labels

    @cached_property
    def token(self) -> re.Pattern[str]:
        """A label, as the group `label`, or else a value."""
        return re.compile(rf"(?P<label>{self.label})|{self.value}", re.IGNORECASE)

    @cached_property
    def _slashed(self) -> re.Pattern[str]:
        label, value = f"(?:{self.label})", f"(?:{self.value}|-)"
        values = rf"{value}(?:(?: ?[/|] ?{value}){{1,7}}|(?:, ?{value}){{1,7}})"
        return re.compile(rf"{label}(?: ?/ ?{label}){{1,7}}[ :=]{{1,3}}{values}", re.IGNORECASE)

    def paired(self, text: str) -> str:
        """Rewrite each run of lines that holds only labels and values, so that each value follows its label."""
        text = self._slashed.sub(self._paired_in_a_line, text)
        groups = ["\n".join(lines) for _, lines in groupby(text.split("\n"), self._is_only_tokens)]
        around = zip(["", *groups], groups, [*groups[1:], ""], strict=False)
        return "\n".join(
            run if self._ends_a_sentence(before, run) else self._paired_run(run, after) for before, run, after in around
        )

    def _ends_a_sentence(self, before: str, run: str) -> bool:
        """Tell whether a run begins with the value of a label that a sentence left on the line above."""
        last_word = before.rpartition(" ")[2]
        label = self.token.fullmatch(last_word)
        return bool(label and label["label"] and last_word.islower() and re.match(r"[-+]?\d", run))

    def _paired_in_a_line(self, found: re.Match[str]) -> str:
        """Rewrite `Wounds/Strain: 17, 18`, if there is a value for each label."""
        labels, values = _labels_and_values([*self.token.finditer(found[0])])
        if len(labels) != len(values):
            return found[0]
        return ", ".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))

    def _is_only_tokens(self, line: str) -> bool:
        return bool(line) and not self.token.sub("", line).strip(_BETWEEN)

    def _paired_run(self, run: str, following: str) -> str:
        """Give the first value to the first label, and so on, whichever of them comes first on the page."""
        if not self._is_only_tokens(run.partition("\n")[0]):
            return run
        tokens = [*self.token.finditer(run)]
        labels, values = _labels_and_values(tokens)
        if len(labels) < 2 or not values or _each_has_its_value(tokens, following):
            return run
        labels = self.spread(labels, len(values))
        if len(labels) != len(values):
            raise Refusal(
                f"I can't tell which number is which in {quoted(run)}: it has {counted(len(labels), 'label')} "
                f"and {counted(len(values), 'number')}. Put each number after its label."
            )
        return "\n".join(f"{label}: {value}" for label, value in zip(labels, values, strict=True))


def _labels_and_values(tokens: list[re.Match[str]]) -> tuple[list[str], list[str]]:
    return [token[0] for token in tokens if token["label"]], [token[0] for token in tokens if not token["label"]]


def _each_has_its_value(tokens: list[re.Match[str]], following: str) -> bool:
    """Tell whether a value comes after each label. The last one's may have wrapped onto the following line."""
    if any(one["label"] and after["label"] for one, after in pairwise(tokens)):
        return False
    return bool(tokens[0]["label"] or not tokens[-1]["label"] or _REST_OF_A_STAT.match(following))
