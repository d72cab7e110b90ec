"""The one way to say no."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from msgspec import Struct

from bot.rules.common.values import replace

MOST_FAULTS = 15  # As many as fit on a card. It also bounds the work that a line of nonsense can cause.


class Suggestion(Struct, frozen=True):
    """One change to a command that may mend it: `meant` in place of `typed`, or else as the whole of `option`.

    Rules seldom know which option their text came from, so `typed` is looked for in all of them, and `option` settles
    a tie. An entry `in_list` is looked for only in `option`. A `label` replaces the usual words on its button.
    """

    option: str
    meant: str
    typed: str | None = None
    in_list: bool = False
    label: str = ""


class Refusal(Exception):
    """A request that changes nothing. The message names the cause, with a form that works in `backticks`.

    A `hint` is general advice that follows the cause, and is given once however many faults share it. Each of the
    `suggestions` becomes a button that runs the command again with that change. A sentence that ends in "?" becomes
    the card's title.
    """

    def __init__(self, cause: str, suggestions: Iterable[Suggestion] = (), hint: str = "") -> None:
        super().__init__(f"{cause} {hint}".rstrip())
        self.cause = cause
        self.suggestions = tuple(suggestions)
        self.hint = hint


class Unconfirmed(Refusal):
    """A question to ask before a command goes on. Its button, which has the `label`, runs the command again as it is.

    That run is given the `stamp`, by which it can tell that the table is still as it was when the question was asked.
    """

    def __init__(self, question: str, label: str, stamp: int) -> None:
        super().__init__(question)
        self.label, self.stamp = label, stamp


class NoneLeft(Unconfirmed):
    """The question to someone who uses what they have run out of. A tap is asked it as well as a command."""

    def __init__(self, question: str) -> None:
        super().__init__(question, "Use anyway", 0)


class Faults:
    """Gathers what is wrong with the entries of one option, so that a single refusal names it all.

    Read each entry inside `with faults.noted():`, and call `refuse_any` after the last.
    """

    def __init__(self, option: str) -> None:
        self._option = option
        self._found: list[Refusal] = []

    def __bool__(self) -> bool:
        return bool(self._found)

    @contextmanager
    def noted(self) -> Iterator[None]:
        """Keep a refusal for later, and go on."""
        try:
            yield
        except Refusal as refusal:
            if len(self._found) == MOST_FAULTS:
                raise self._together(f"`{self._option}` has more faults than these.") from None
            self._found.append(refusal)

    def refuse_any(self) -> None:
        """Refuse if anything was noted."""
        if self._found:
            raise self._together()

    def _together(self, *closing: str) -> Refusal:
        causes = dict.fromkeys(fault.cause for fault in self._found)
        hints = dict.fromkeys(fault.hint for fault in self._found if fault.hint)
        suggestions = [
            replace(suggestion, option=self._option, in_list=True)
            for fault in self._found
            for suggestion in fault.suggestions
        ]
        if len(self._found) == 1:
            return Refusal(self._found[0].cause, suggestions, self._found[0].hint)
        return Refusal("\n".join([*causes, *closing, *hints]), suggestions)
